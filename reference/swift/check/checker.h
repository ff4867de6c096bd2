// The parts of the Swift type checker. It works one statement at a time: types that the statement
// leaves open are unknowns, which unification fills in and the statement's end gives defaults.
#ifndef REFERENCE_SWIFT_CHECK_CHECKER_H
#define REFERENCE_SWIFT_CHECK_CHECKER_H

#include "reference/base/table.h"
#include "reference/swift/tree.h"

#define REFUSE(checker, position, ...) report_error((checker)->reporter, (position), __VA_ARGS__)
#define UNSUPPORTED(checker, position, ...) \
    report_unsupported((checker)->reporter, (position), __VA_ARGS__)
// Where the fault may be ours, since swiftc infers more and has a larger library.
#define DOUBT(checker, position, ...) \
    swift_report_doubt((checker)->reporter, (position), __VA_ARGS__)

typedef struct Visible {
    Declaration *declaration;
    const struct Visible *next;
} Visible;

// A statement that `break` or `continue` can name.
typedef struct Enclosing {
    const Node *statement;
    const struct Enclosing *next;
} Enclosing;

// A `do` with `catch`, a `try?` or a `try!`.
typedef struct Handler {
    SwiftType *thrown; // what reaches it; NULL if nothing can
} Handler;

typedef struct Context {
    Declaration *declaration; // the innermost function or type
    const Visible *locals;
    const Visible *outer_locals; // those from before the innermost block
    const Enclosing *enclosing;
    bool is_global; // the top level, outside any block
    bool is_deferred;
    bool is_tried;
    Handler *handler;
    int depth;
} Context;

typedef struct Change {
    SwiftType *unknown;
    LiteralKind literal; // as it was
} Change;

// A requirement on a type that was still unknown.
typedef struct Promise {
    Requirement requirement;
    SourcePosition position;
} Promise;

typedef struct Inference {
    SwiftTypeList unknowns;
    LIST_OF(Change) changes;
    LIST_OF(Promise) promises;
    int level; // of checks that were started on demand inside one another
} Inference;

typedef struct Checkpoint {
    size_t unknowns;
    size_t changes;
    size_t promises;
} Checkpoint;

// What a protocol says of the associated types of all that adopt it, or a `some P` of itself.
typedef struct Rule {
    Requirement requirement;
    Declaration *holder;
    bool is_being_tested;
} Rule;

typedef struct Checker {
    const Reporter *reporter;
    Arena *arena;
    Module *module;
    Table names[2];  // to DeclarationLists: the program's, then the library's
    Table operators; // likewise, wherever they are declared
    DeclarationList types;
    DeclarationList local_types;
    Table associated_names;
    LIST_OF(Rule) rules;
    bool reveals; // what each `some P` hides, now that the program has been checked
    Context context;
    Inference inference;
    uint64_t work;
    uint64_t most_work;
    uint64_t statement_count;
    SourcePosition position; // of the program's statement that is being checked
} Checker;

// A declaration, with what the generic parameters of its type stand for.
typedef struct Candidate {
    Declaration *declaration;
    const Binding *bindings;
} Candidate;

typedef LIST_OF(Candidate) CandidateList;

// types.c
void swift_spend(Checker *checker);
SwiftType *swift_type(Checker *checker, SwiftTypeKind kind, SwiftType *base);
Declaration *swift_library(const Checker *checker, const char *name);
// A library type, with its generic argument or NULL.
SwiftType *swift_named(Checker *checker, const char *name, SwiftType *argument);
// The type of a type's or a generic parameter's values, as its own members see it.
SwiftType *swift_own_type(Checker *checker, Declaration *declaration);
SwiftType *swift_self_type(Checker *checker, const Declaration *member);
// Looks through whatever is known of unknowns, associated types and `where` clauses.
SwiftType *swift_resolved(Checker *checker, SwiftType *type);
bool swift_is(Checker *checker, SwiftType *type, const char *library_name);
bool swift_is_void(Checker *checker, SwiftType *type);
bool swift_is_class(Checker *checker, SwiftType *type);
// The first generic argument, if the type is that one of the library; else NULL.
SwiftType *swift_argument(Checker *checker, SwiftType *type, const char *library_name);
const Binding *swift_bind(Checker *checker, const Declaration *parameter, SwiftType *type,
                          const Binding *next);
SwiftType *swift_bound(const Binding *bindings, const Declaration *parameter);
// For the members of `owner`: the type itself, one of its superclasses, or a protocol.
const Binding *swift_owner_bindings(Checker *checker, SwiftType *type, const Declaration *owner);
SwiftType *swift_substitute(Checker *checker, SwiftType *type, const Binding *bindings);
SwiftType *swift_superclass(Checker *checker, SwiftType *type);
bool swift_mentions(Checker *checker, SwiftType *type, const SwiftType *part);
void swift_limit_type(Checker *checker, SwiftType *type, SourcePosition position);

// spelling.c
// `module` goes before the names of the program's own types. With one, no sugar is used.
const char *swift_spell(Checker *checker, SwiftType *type, const char *module);
const char *swift_type_name(Checker *checker, SwiftType *type);

// associated.c
// What `name` is for a struct, an enum or a class; NULL if it has no such type.
SwiftType *swift_associated(Checker *checker, SwiftType *type, const char *name);
SwiftType *swift_associated_of(Checker *checker, SwiftType *base, const char *name);
// The other side of the rule, if the rule is about the type; else NULL.
SwiftType *swift_ruled(Checker *checker, size_t rule, SwiftType *type);
void swift_check_requirements(Checker *checker, Declaration *holder);
SwiftType *swift_opaque_type(Checker *checker, const Node *written);
// False unless `opaque` is a `some P` that the value is to be hidden in.
bool swift_hide(Checker *checker, const Node *value, SwiftType *opaque);

// infer.c
SwiftType *swift_unknown(Checker *checker, LiteralKind literal, SourcePosition position);
Checkpoint swift_checkpoint(const Checker *checker);
void swift_undo(Checker *checker, Checkpoint checkpoint);
// These three change nothing if they fail. `cost` grows by the conversions needed.
bool swift_unify(Checker *checker, SwiftType *left, SwiftType *right);
bool swift_fits(Checker *checker, SwiftType *from, SwiftType *to);
bool swift_fits_at_cost(Checker *checker, SwiftType *from, SwiftType *to, int *cost);
Node *swift_convert(Checker *checker, Node *value, SwiftType *to);
// An optional is given back as it is.
Node *swift_as_optional(Checker *checker, Node *value);
// The type, after giving a literal its default.
SwiftType *swift_decided(Checker *checker, SwiftType *type);
// How many literals have been given a type other than their default.
int swift_unusual_literals(Checker *checker, Checkpoint since);
void swift_require(Checker *checker, Requirement requirement, SourcePosition position);
void swift_conclude(Checker *checker, Checkpoint since);
// False if the work reports an error, which stays in the diagnostic. Either way it is undone.
bool swift_attempt(Checker *checker, void (*work)(void *context), void *context);
// Does work on a declaration apart from whatever is being inferred.
void swift_apart(Checker *checker, Declaration *declaration,
                 void (*work)(Checker *checker, Declaration *declaration));

// conform.c
bool swift_refines(const Declaration *protocol, const Declaration *other);
bool swift_has_witness_table(const Checker *checker, const Declaration *protocol);
// The protocols that a type is known to adopt, with those that they inherit.
DeclarationList swift_protocols(Checker *checker, SwiftType *type);
bool swift_conforms(Checker *checker, SwiftType *type, const Declaration *protocol);
// Whether a value of the type can be put in an `any` of the protocol.
bool swift_adopts(Checker *checker, SwiftType *type, const Declaration *protocol);
bool swift_holds(Checker *checker, Requirement requirement);
Requirement swift_requirement(Checker *checker, Requirement general, const Binding *bindings);
bool swift_applies(Checker *checker, const Declaration *extension, const Binding *bindings);
bool swift_same_signature(Checker *checker, Candidate left, Candidate right);
// Whether they are of one kind, with the same labels.
bool swift_same_labels(const Declaration *first, const Declaration *second);
// The higher, the more general.
int swift_generality(const Declaration *declaration);
// No declaration if the type has none, as where the compiler supplies the operation.
Candidate swift_witness(Checker *checker, SwiftType *type, Declaration *requirement);
// What a class runs for a member that it declares or inherits.
Declaration *swift_override(const Declaration *type, Declaration *member);
void swift_check_conformances(Checker *checker, Declaration *type);
// The parameter, from 1, whose `any P` must be opened to give a generic parameter its type; or 0.
size_t swift_opened_parameter(Checker *checker, const Declaration *function,
                              const Binding *bindings);

// names.c
void swift_register(Checker *checker, Table *table, Declaration *declaration);
bool swift_in_library(const Checker *checker);
Declaration *swift_enclosing_type(const Checker *checker);
Declaration *swift_find_local(const Checker *checker, const char *name);
Declaration *swift_find_type_among(const DeclarationList *list, const char *name);
// A generic parameter, an alias or a nested type that the type or an extension of it declares.
Declaration *swift_find_inner_type(const Declaration *type, const char *name);
CandidateList swift_find_globals(Checker *checker, const char *name);
// The same, but `Swift.name` is looked for only in the library.
CandidateList swift_look_up(Checker *checker, const Node *name);
// Whether the code that is being checked lies in the type or in one of its extensions.
bool swift_is_within(const Checker *checker, const Declaration *type);
// A type's members, its extensions' included.
DeclarationList swift_members(Checker *checker, const Declaration *type);
CandidateList swift_find_members(Checker *checker, SwiftType *type, const char *name);
void swift_declare(Checker *checker, Declaration *variable);

// written_types.c
// Of the protocols, less those that others imply.
SwiftType *swift_existential(Checker *checker, const DeclarationList *protocols);
// NULL if the expression is not a type.
SwiftType *swift_as_type(Checker *checker, const Node *node);
// Whether it is `Self` in a class that may have subclasses.
bool swift_is_dynamic_self(const Checker *checker, const Node *node);
SwiftType *swift_written_type(Checker *checker, const Node *node);

// declarations.c and derive.c
void swift_check_module(Checker *checker);
void swift_check_signature(Checker *checker, Declaration *declaration);
void swift_check_parameters(Checker *checker, Declaration *function);
void swift_check_accessor(Checker *checker, Declaration *accessor);
void swift_check_definition(Checker *checker, Declaration *function);
void swift_check_weak(Checker *checker, const Declaration *variable);
SwiftType *swift_function_type(Checker *checker, const Declaration *function);
void swift_derive_members(Checker *checker, Declaration *type);
void swift_check_inheritance(Checker *checker, Declaration *type);

// properties.c
// Turns a lazy or wrapped property into a field and a computed property, and gives an override
// that only observes the accessors that it implies.
void swift_expand_properties(Checker *checker, Declaration *type);
// The call that makes the wrapper of `field` around the value.
Node *swift_wrap_value(Checker *checker, const Declaration *field, const Node *value);

// errors.c
SwiftType *swift_error_type(Checker *checker);
// Marks a call that can throw, and requires a `try` and somewhere for the error to go.
void swift_note_call(Checker *checker, Node *call);
Node *swift_check_try(Checker *checker, const Node *node, SwiftType *expected);
Node *swift_check_throw(Checker *checker, const Node *node);

// expressions.c
Node *swift_checked(Checker *checker, NodeKind kind, const Node *written, SwiftType *type);
// `expected` is a hint, and may be NULL.
Node *swift_check(Checker *checker, const Node *node, SwiftType *expected);
Node *swift_check_as(Checker *checker, const Node *node, SwiftType *type);
// Whether the expression can only be checked once its type is expected.
bool swift_needs_context(const Node *node);
// The value of a `T!`, unwrapped; any other is given back as it is.
Node *swift_unwrapped(Checker *checker, Node *value);
Node *swift_check_source(Checker *checker, const Node *node, SourcePosition position);

// members.c
Node *swift_type_node(Checker *checker, const Node *written, SwiftType *type);
Node *swift_check_name(Checker *checker, const Node *node, SwiftType *expected);
Node *swift_check_member(Checker *checker, const Node *node, SwiftType *expected);
Node *swift_check_call(Checker *checker, const Node *node, SwiftType *expected);
CandidateList swift_initialisers(Checker *checker, SwiftType *type, const Node *written);
Node *swift_check_construction(Checker *checker, const Node *node, SwiftType *type,
                               SwiftType *expected);
// base.init(...), whether the base is a type, a value that is one, `self` or `super`.
Node *swift_check_init(Checker *checker, const Node *node, Node *base, SwiftType *expected);
Node *swift_check_subscript(Checker *checker, const Node *node, SwiftType *expected);
// operators.c
Node *swift_check_operator(Checker *checker, const Node *node, SwiftType *expected);
// mutation.c
void swift_require_mutable(Checker *checker, const Node *place, bool is_assignment);
Node *swift_inout(Checker *checker, Node *place);
bool swift_is_mutable(Checker *checker, const Node *place);
void swift_refuse_overlap(Checker *checker, const Node *call);

// calls.c. Picks the overload, and gives a NODE_CALL with an item for each of its parameters.
Node *swift_choose(Checker *checker, const Node *call, const CandidateList *candidates,
                   SwiftType *expected);

// closures.c
Node *swift_check_closure(Checker *checker, const Node *node, SwiftType *expected);
Node *swift_check_key_path(Checker *checker, const Node *node, SwiftType *expected);
// One of the functions or methods as a value. `found` is NULL for an operator.
Node *swift_check_reference(Checker *checker, const Node *node, const CandidateList *found,
                            SwiftType *expected);
Node *swift_wrap_in_closure(Checker *checker, const Node *expression);

// patterns.c and coverage.c
Node *swift_check_pattern(Checker *checker, const Node *pattern, SwiftType *type);
bool swift_is_exhaustive(Checker *checker, const Node *checked_switch);

// statements.c
// Checks the body in the present context, which it extends with the parameters.
void swift_check_body(Checker *checker, Declaration *function);

// flow.c and captures.c, on a checked function that is inside no other.
void swift_check_flow(Checker *checker, Declaration *function);
void swift_find_captures(Checker *checker, Declaration *function);

static inline bool swift_same_label(const char *left, const char *right) {
    return left && right ? string_equal(left, right) : left == right;
}

// The library's type that a literal has unless another is wanted.
static inline const char *swift_default_type(LiteralKind literal) {
    return literal == LITERAL_INTEGER ? "Int" : literal == LITERAL_REAL ? "Double" : "String";
}

// A second one that it can have; or NULL.
static inline const char *swift_other_type(LiteralKind literal) {
    return literal == LITERAL_INTEGER     ? "Double"
           : literal == LITERAL_CHARACTER ? "Character"
                                          : NULL;
}

static inline bool swift_is_type(const Declaration *declaration) {
    return declaration->kind >= DECLARATION_STRUCT;
}

static inline bool swift_is_abstract(const SwiftType *type) {
    return type->kind == SWIFT_PARAMETER || type->kind == SWIFT_ASSOCIATED;
}

static inline bool swift_is_opaque(const SwiftType *type) {
    return type->kind == SWIFT_PARAMETER && type->declaration->written;
}

static inline bool swift_is_self(const Node *node) {
    return node && node->kind == NODE_VARIABLE && node->declaration->parent &&
           node->declaration->parent->self == node->declaration;
}

#endif
