// A Swift program as a tree. The checker never changes parsed nodes, since it may try one several
// ways; it makes checked copies.
#ifndef REFERENCE_SWIFT_TREE_H
#define REFERENCE_SWIFT_TREE_H

#include "reference/base/list.h"
#include "reference/base/source.h"
#include "reference/swift/facts.h"

#include <stdint.h>

enum {
    SWIFT_MOST_NESTING = 200, // of expressions, statements and declarations
    SWIFT_MOST_TYPE_PARTS = 400,
    SWIFT_MOST_TYPE_DEPTH = 32,
};

typedef struct Node Node;
typedef struct Declaration Declaration;
typedef struct SwiftType SwiftType;
typedef LIST_OF(Node *) NodeList;
typedef LIST_OF(Declaration *) DeclarationList;
typedef LIST_OF(SwiftType *) SwiftTypeList;

typedef enum SwiftTypeKind {
    SWIFT_NOMINAL,     // `declaration`, with generic arguments in `items`
    SWIFT_TUPLE,       // `items` and `labels`
    SWIFT_FUNCTION,    // `items` -> `base`
    SWIFT_INOUT,       // `base`, as a function's parameter
    SWIFT_EXISTENTIAL, // `protocols`, and any class in `base`
    SWIFT_METATYPE,    // of `base`
    SWIFT_PARAMETER, // the generic parameter `declaration`; or `some P`, with the generic arguments
                     // in force in `items`
    SWIFT_ASSOCIATED, // `base`.`name`
    SWIFT_UNKNOWN,    // being inferred; `base` once it is known
} SwiftTypeKind;

// Of each pair, the second fits fewer types.
typedef enum LiteralKind {
    LITERAL_NONE,
    LITERAL_INTEGER,
    LITERAL_REAL,
    LITERAL_CHARACTER,
    LITERAL_STRING,
} LiteralKind;

struct SwiftType {
    SwiftTypeKind kind;
    Declaration *declaration;
    SwiftTypeList items;
    const char **labels; // NULL, or one for each item, which may be NULL
    SwiftType *base;
    DeclarationList protocols;
    const char *name;
    LiteralKind literal; // what an unknown must be able to hold
    bool throws;
    size_t serial; // of an unknown
    SourcePosition position;
};

// What generic parameters stand for.
typedef struct Binding {
    const Declaration *parameter;
    SwiftType *type;
    const struct Binding *next;
} Binding;

// `subject` is `other` or, if not `is_same`, conforms to it or inherits from it.
typedef struct Requirement {
    SwiftType *subject;
    SwiftType *other;
    bool is_same;
} Requirement;

// Types and patterns are written with the nodes of the expressions that they look like.
typedef enum NodeKind {
    NODE_INTEGER, // bits, is_negative
    NODE_REAL,    // name
    NODE_STRING,  // name, of `bits` bytes
    NODE_BOOLEAN, // bits
    NODE_NIL,
    NODE_INTERPOLATION, // items
    NODE_NAME,          // name<items>
    NODE_MEMBER,        // left.name; left is NULL in `.name`
    NODE_SUPER,
    NODE_CALL,      // left(items); checked: `declaration`, with any self in left
    NODE_SUBSCRIPT, // left[items]
    NODE_OPERATOR,  // name, on items; is_postfix
    NODE_INOUT,     // &left
    NODE_ASSIGN,    // left = right
    NODE_AND,
    NODE_OR,
    NODE_COALESCE,
    NODE_CONDITIONAL, // extra ? left : right
    NODE_TUPLE,
    NODE_ARRAY,
    NODE_DICTIONARY,  // items, each a tuple of two
    NODE_CLOSURE,     // declaration; checked, items declare its capture list
    NODE_FORCE,       // left!
    NODE_BIND,        // left?, which leaves the NODE_CHAIN around it if nil
    NODE_CHAIN,       // left
    NODE_IS,          // left is right; left is NULL in a pattern
    NODE_AS,          // left as right
    NODE_AS_OPTIONAL, // as?
    NODE_AS_FORCED,   // as!
    NODE_WILDCARD,
    NODE_LET,           // the pattern left, whose names are new; is_mutable
    NODE_FUNCTION_TYPE, // (items) -> right
    NODE_COMPOSITION,   // items, joined by &
    NODE_SOME,          // some left
    NODE_TRY,           // try left
    NODE_TRY_OPTIONAL,  // try?
    NODE_TRY_FORCED,    // try!
    NODE_SOURCE,        // #name, such as #line
    NODE_KEY_PATH,      // left is the path from $0, and right any type of that

    // Only in checked trees.
    NODE_TYPE,      // a value of the metatype `type`
    NODE_TYPE_OF,   // left
    NODE_VARIABLE,  // the local `declaration`; in a pattern, it is bound
    NODE_PROPERTY,  // `declaration`: a global, or a property or subscript (items) of left
    NODE_ELEMENT,   // number `bits` of the tuple left
    NODE_CONVERT,   // left, to `type`
    NODE_CASE,      // the enum case `declaration`, with the values or patterns in items
    NODE_IS_NIL,    // left
    NODE_CONSTRUCT, // a new value, set up by the initialiser `declaration` from items
    NODE_APPLY,     // calls the function value left with items
    NODE_TEST,      // a pattern: the condition left holds of the subject, named `declaration`
    NODE_PLACE,     // the generator's: something already evaluated

    NODE_BLOCK,       // items; `end`
    NODE_DECLARE,     // the pattern left: extra = right
    NODE_DECLARATION, // a nested function, or a global with accessors
    NODE_MATCH,       // a condition: the pattern left: extra = right
    NODE_IF,          // the conditions in items, left, else right
    NODE_GUARD,       // items, else right
    NODE_WHILE,       // items, left
    NODE_REPEAT,      // left, items
    NODE_FOR,         // for extra in right where items, left
    NODE_SWITCH,      // on left; items are clauses
    NODE_CLAUSE,      // items, each a NODE_MATCH of the pattern left where extra; the body left
    NODE_BREAK,       // label; checked: leaves the statement numbered `bits`
    NODE_CONTINUE,
    NODE_FALLTHROUGH,
    NODE_RETURN, // left; `name` is a marker passed just before leaving
    NODE_DEFER,  // left
    NODE_THROW,  // left
    NODE_DO,     // left, and the switch right on the error, which is `declaration` once checked
    NODE_MARKER, // name
} NodeKind;

struct Node {
    NodeKind kind;
    SourcePosition position;
    SourcePosition end;
    const char *name;
    const char *label; // of an argument, an element or a loop
    uint64_t bits;
    Node *left;
    Node *right;
    Node *extra;
    NodeList items;
    Declaration *declaration;
    const StringList *labels; // of a function that is named as in f(a:_:); NULL for `_`
    bool throws;              // a function type, or a checked call, that can
    bool is_negative;
    bool is_postfix;
    bool is_mutable;
    bool is_library_name;  // looked for only there, as `Swift.min` is
    bool is_trailing;      // a closure after the parentheses
    bool is_parenthesised; // so no chain or operator reaches into it
    bool is_implicit;      // not in the source
    bool is_forced;        // a call with `!` after it; a type written `T!`

    SwiftType *type;
    SwiftType *tested; // the type after `is` or `as`
    const Binding *bindings;
    bool is_direct;       // reaches the very declaration, and no override
    bool is_discarded;    // a statement naming something changeable, which is then not read
    bool is_unobserved;   // runs no willSet or didSet
    bool is_initialising; // an assignment that gives a variable its first value
    bool is_overloaded;   // a call that had several functions to choose from
    bool is_transient;    // a closure that cannot outlive the call that it is given to
    bool is_failure;      // an initialiser's `return nil`
    bool binds_names;     // a clause
    bool always_matches;  // a pattern that casts
    Dispatch dispatch;
    const struct Place *place;
};

typedef enum DeclarationKind {
    DECLARATION_VARIABLE, // also a parameter or a property
    DECLARATION_SUBSCRIPT,
    DECLARATION_FUNCTION, // also a closure, an accessor or a default value
    DECLARATION_INITIALISER,
    DECLARATION_CASE,
    DECLARATION_EXTENSION,
    DECLARATION_STRUCT,
    DECLARATION_ENUM,
    DECLARATION_CLASS,
    DECLARATION_PROTOCOL,
    DECLARATION_ALIAS,
    DECLARATION_GENERIC,
    DECLARATION_ASSOCIATED,
} DeclarationKind;

enum {
    IS_STATIC = 1 << 0,
    IS_FINAL = 1 << 1,
    IS_OVERRIDE = 1 << 2,
    IS_MUTATING = 1 << 3,
    IS_PRIVATE = 1 << 4,
    IS_PRIVATELY_SET = 1 << 5,
    IS_CONVENIENCE = 1 << 6,
    IS_REQUIRED = 1 << 7,
    IS_WEAK = 1 << 8,
    IS_UNOWNED = 1 << 9,
    IS_INDIRECT = 1 << 10,
    IS_MUTABLE = 1 << 11,
    IS_INOUT = 1 << 12,
    IS_VARIADIC = 1 << 13,
    IS_ESCAPING = 1 << 14,
    IS_AUTOCLOSURE = 1 << 15,
    IS_FAILABLE = 1 << 16,
    IS_OPERATOR = 1 << 17,
    IS_POSTFIX = 1 << 18,
    IS_CLOSURE = 1 << 19,
    IS_LIBRARY = 1 << 20,
    IS_HIDDEN = 1 << 21, // the source does not show it, so it has no frame
    IS_LOCAL = 1 << 22,
    IS_PARAMETER = 1 << 23,
    IS_BOXED = 1 << 24,
    IS_SURELY_BOXED = 1 << 25, // no compiler could keep it on the stack
    IS_PERHAPS_BOXED = 1 << 26,
    IS_SET_LATER = 1 << 27, // declared without a value
    IS_OVERRIDDEN = 1 << 28,
    IS_OPEN_TO_OVERRIDE = 1 << 29, // `class func`
    IS_DERIVED = 1 << 30,          // a memberwise or inherited initialiser, which has no body
};

typedef enum Accessor {
    ACCESSOR_GET,
    ACCESSOR_SET,
    ACCESSOR_TAKE, // moves the value out until the setter puts it back, so that it stays unique
    ACCESSOR_WILL_SET,
    ACCESSOR_DID_SET,
    ACCESSOR_COUNT,
} Accessor;

typedef enum Progress {
    PROGRESS_NONE,
    PROGRESS_BEGUN,
    PROGRESS_DONE,
} Progress;

typedef struct Conformance {
    Declaration *protocol;
    Declaration *source; // the type or extension that states it
} Conformance;

struct Declaration {
    DeclarationKind kind;
    unsigned flags;
    const char *name;
    const char *label;   // of a parameter; NULL for `_`
    const char *builtin; // the operation that stands for a library function's body
    SourcePosition position;
    Declaration *parent;
    Node *written; // a variable's type, a result, a payload, what is extended or aliased
    // A raw value; what a capture list's entry or a local constant holds; the statement with which
    // a closure takes a tuple apart; what gives a lazy or wrapped property its type.
    Node *value;
    Node *body;
    NodeList inherited;
    NodeList conditions; // NODE_IS and NODE_ASSIGN, from `where` and from generic parameters
    DeclarationList generics;
    DeclarationList parameters;
    DeclarationList members;  // of a closure, its capture list
    Declaration *initialiser; // gives the initial or default value
    Declaration *accessors[ACCESSOR_COUNT];
    Declaration *storage; // what an accessor belongs to; the lazy property that a field serves
    Declaration *deinitialiser;
    bool takes_any_arguments; // a closure with no parameter list
    bool reads_old_value;     // a didSet
    bool throws;
    bool rethrows;
    Node *thrown; // the E of `throws(E)`
    bool is_lazy;
    bool is_file_private;
    Node *wrapper;         // the call that a property's `@Wrapper` stands for
    bool is_exact;         // a library type that is laid out as the real one is
    size_t outer_generics; // how many of a nested type's generics are those of the types around it
    const Node *scope;     // the block in which a local type is declared

    Progress signature;
    Progress definition;
    SwiftType *type; // of a variable; a result; a payload or NULL; what a type's name means
    LIST_OF(Requirement) requirements;
    Declaration *nominal; // the type that an extension extends; a type itself
    DeclarationList extensions;
    LIST_OF(Conformance) conformances; // inherited protocols included
    SwiftType *superclass;
    SwiftType *raw_type;
    SwiftType *underlying;    // what a `some P` hides
    DeclarationList inferred; // aliases for the associated types that a type does not state
    Declaration *overridden;
    Declaration *self;
    Node *checked;
    DeclarationList uses; // the outer locals and the nested functions that a body names
    DeclarationList captures;
    Declaration *named_closure; // that a local starts as; the function that a closure stands for
    uint64_t flow_bit;          // of a variable that starts without a value
    size_t index;               // of a case
};

static inline bool swift_has(const Declaration *declaration, unsigned flags) {
    return (declaration->flags & flags) != 0;
}

static inline bool swift_listed(const DeclarationList *list, const Declaration *declaration) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == declaration) {
            return true;
        }
    }
    return false;
}

static inline bool swift_is_expression(const Node *node) {
    return node->kind < NODE_BLOCK;
}

// A variable or a subscript, which may have accessors.
static inline bool swift_is_storage(const Declaration *declaration) {
    return declaration->kind <= DECLARATION_SUBSCRIPT;
}

static inline bool swift_is_stored(const Declaration *declaration) {
    return declaration->kind == DECLARATION_VARIABLE && !declaration->accessors[ACCESSOR_GET] &&
           !declaration->builtin;
}

static inline bool swift_is_field(const Declaration *declaration) {
    return swift_is_stored(declaration) && !swift_has(declaration, IS_STATIC);
}

// An array's element, or what a pointer leads to: its address is worked out, and no code runs.
static inline bool swift_is_addressed(const Declaration *declaration) {
    return declaration->builtin && (declaration->kind == DECLARATION_SUBSCRIPT ||
                                    string_equal(declaration->builtin, "pointee"));
}

static inline bool swift_is_settable(const Declaration *storage) {
    return swift_is_stored(storage) ? swift_has(storage, IS_MUTABLE)
                                    : storage->accessors[ACCESSOR_SET] != NULL;
}

static inline bool swift_is_designated(const Declaration *member) {
    return member->kind == DECLARATION_INITIALISER && !swift_has(member, IS_CONVENIENCE);
}

static inline bool swift_is_observed(const Declaration *declaration) {
    return declaration->accessors[ACCESSOR_WILL_SET] || declaration->accessors[ACCESSOR_DID_SET];
}

// The type that it is a member of, or NULL.
static inline Declaration *swift_owner(const Declaration *declaration) {
    return declaration->parent ? declaration->parent->nominal : NULL;
}

// The function that gives a property its initial value has none.
static inline bool swift_takes_self(const Declaration *function) {
    return swift_owner(function) &&
           !(function->storage && function->storage->initialiser == function);
}

static inline bool swift_is_requirement(const Declaration *declaration) {
    return declaration->parent && declaration->parent->kind == DECLARATION_PROTOCOL;
}

typedef struct Module {
    DeclarationList declarations; // at the top level, and types declared in functions
    Declaration *main;            // the top-level code
    Declaration *own_main; // a `func main()` that takes its place as the first frame; or NULL
    StringList markers;
    bool starts_at_call;
    bool imports_foundation;
    bool uses_errors;    // it has a `try` or a `throw`
    bool uses_unwrapped; // it has a `T!`
    bool tests_platform; // it has an `#if`
} Module;

// Adds the file to the module. Its declarations get `flags`.
void swift_parse(const Reporter *reporter, const SourceFile *source, unsigned flags,
                 Module *module);
// Adds members that the compiler writes to a type or an extension. They all lie at the position,
// and `$value` in the text stands for `value`.
void swift_parse_members(const Reporter *reporter, const char *text, Declaration *parent,
                         SourcePosition position, const Node *value);
// A body in the library is only text until this is called.
void swift_parse_library_body(const Reporter *reporter, Declaration *function, Module *module);
// For what looks wrong, but may be Swift that we do not know.
_Noreturn void swift_report_doubt(const Reporter *reporter, SourcePosition position,
                                  const char *format, ...) PRINTF_LIKE(3, 4);

Node *swift_node(Arena *arena, NodeKind kind, SourcePosition position, Node *left);
Node *swift_name_node(Arena *arena, const char *name, SourcePosition position);
// base.name, which may be one of the library's hidden members.
Node *swift_member_node(Arena *arena, Node *base, const char *name);
// With one argument, or none if that is NULL.
Node *swift_call_node(Arena *arena, Node *callee, const char *label, const Node *argument);
Node *swift_copy_node(Arena *arena, const Node *node);
Node *swift_library_node(Arena *arena, const char *name, SourcePosition position);
Declaration *swift_copy_declaration(Arena *arena, const Declaration *declaration);
// With parameters of its own.
Declaration *swift_copy_function(Arena *arena, const Declaration *function);
// A function with no frame, whose body is the one statement.
Declaration *swift_hidden_function(Arena *arena, Node *statement, Declaration *parent);
void swift_set_initial_value(Arena *arena, Declaration *variable, Node *value);
// As it is written; or NULL.
Node *swift_initial_value(const Declaration *variable);

#endif
