// A compiled Swift program: the layouts of its types, and a routine for each function with each
// set of generic arguments.
#ifndef REFERENCE_SWIFT_CODE_H
#define REFERENCE_SWIFT_CODE_H

#include "reference/program.h"
#include "reference/swift/tree.h"

enum {
    WORD_BYTES = 8,
    HEADER_BYTES = 16,        // of every heap block
    BUFFER_HEADER_BYTES = 32, // with a count and a capacity
    CONTAINER_BYTES = 24,     // an existential's inline buffer
    SMALL_STRING_BYTES = 15,
    // No reference is less, so that an optional can use the numbers below. It also stands for an
    // empty collection, and is added to the index of a type or a routine to make a word of it.
    LEAST_REFERENCE = 4096,
};

typedef struct Layout Layout;
typedef struct Routine Routine;

typedef enum LayoutKind {
    LAYOUT_INTEGER,
    LAYOUT_BOOL,
    LAYOUT_REAL,
    LAYOUT_STRING, // also Character
    LAYOUT_ARRAY,  // of `element`
    LAYOUT_STRUCT, // `fields`
    LAYOUT_TUPLE,  // `fields`; also what a closure captures
    LAYOUT_ENUM,   // a field for each case, with a layout if it has a payload
    LAYOUT_CLASS,  // a reference; `fields` are the instance's, inherited ones first
    LAYOUT_FUNCTION,
    LAYOUT_EXISTENTIAL,
    LAYOUT_METATYPE, // of `element`
    LAYOUT_WEAK,     // `element` without keeping it alive; weak or unowned
    LAYOUT_BOX,      // a reference to one `element`
} LayoutKind;

typedef struct Field {
    const char *name; // or NULL
    Layout *layout;
    uint32_t offset;
    Declaration *declaration;
} Field;

// Numbers that some bytes of a value never hold, and that an enum can use for its other cases.
typedef struct Spare {
    uint32_t offset;
    uint32_t width;
    uint32_t first;
    uint32_t count;
} Spare;

struct Layout {
    LayoutKind kind;
    uint32_t index;
    const char *name;           // as a programmer writes it: [Int]
    const char *printed_name;   // as print does: Array<Int>
    const char *qualified_name; // as debugPrint does: Swift.Array<Swift.Int>
    SwiftType *source;
    Declaration *declaration;
    SourcePosition position; // of its first use
    uint32_t size;
    uint32_t alignment;
    bool is_signed;
    bool is_plain;     // holds no counted reference
    bool is_pinned;    // cannot be moved by copying its bytes
    bool is_uncertain; // the compiler may pack it tighter
    bool is_optional;
    bool is_dictionary;
    bool is_set;
    bool is_entry; // of a dictionary or a set: a struct that starts with the key and the value
    bool is_class_bound; // an existential that holds only a reference
    bool is_error;       // `any Error`, which is only a reference to a box
    bool is_unowned;
    bool is_pointer;
    bool is_stand_in;  // it is or names one of the library's own types, which Swift does not have
    bool names_module; // its qualified name does
    const char *range_operator; // of a Range or a ClosedRange
    bool is_complete;
    Spare spare;
    LIST_OF(Field) fields;
    Layout *element;
    Layout *superclass; // also the class that an existential demands
    uint32_t instance_size;
    // An enum with one payload numbers its other cases in `tag`, a spare of the payload or a byte
    // after it; one with any other count numbers them all there.
    Spare tag;
    int only_payload; // the case, or -1
    // Of an existential, those with a witness table; else those that the type conforms to.
    DeclarationList protocols;
    LIST_OF(Routine *) methods; // by selector; NULL where the type has no such member
    Routine *deinitialiser;
    Type type;
};

static inline uint32_t layout_stride(const Layout *layout) {
    return layout->size ? (uint32_t)align_up(layout->size, layout->alignment) : 1;
}

// A number, a Bool or a string.
static inline bool layout_is_primitive(const Layout *layout) {
    return layout->kind <= LAYOUT_STRING;
}

static inline bool layout_is_collection(const Layout *layout) {
    return layout->kind == LAYOUT_ARRAY || layout->is_dictionary || layout->is_set;
}

static inline bool layout_is_own_struct(const Layout *layout) {
    return layout->kind == LAYOUT_STRUCT && !swift_has(layout->declaration, IS_LIBRARY);
}

static inline Layout *layout_wrapped(const Layout *optional) {
    return optional->fields.items[1].layout->fields.items[0].layout;
}

static inline uint64_t layout_largest(const Layout *integer) {
    return UINT64_MAX >> (64 - 8 * integer->size + integer->is_signed);
}

static inline bool layout_holds(const Layout *integer, bool is_negative, uint64_t magnitude) {
    return is_negative ? magnitude <= (integer->is_signed ? layout_largest(integer) + 1 : 0)
                       : magnitude <= layout_largest(integer);
}

static inline bool layout_fits_inline(const Layout *layout) {
    return layout->size <= CONTAINER_BYTES && !layout->is_pinned;
}

// A closure whose only capture is in a box needs no other context.
static inline bool context_is_box(const Layout *context) {
    return context->fields.count == 1 && context->fields.items[0].layout->kind == LAYOUT_BOX;
}

// The selectors that the library itself calls.
enum {
    SELECTOR_DESCRIPTION,
    SELECTOR_DEBUG_DESCRIPTION,
    SELECTOR_EQUAL,
    SELECTOR_HASH,
    LIBRARY_SELECTORS,
};

typedef enum Base {
    BASE_TEMPORARY, // the routine's own bytes, which no picture shows
    BASE_LOCAL,     // `index` in the routine's locals
    BASE_STATIC,    // `index` in the program's statics
    BASE_INDIRECT,  // the temporary at `index` holds the address
} Base;

typedef struct Place {
    Base base;
    uint32_t index;
    uint32_t offset;
    Layout *layout;
    bool is_shared; // other code can reach it, so its accesses are checked as the program runs
} Place;

typedef LIST_OF(Place) PlaceList;

typedef enum BlockKind {
    BLOCK_INSTANCE,
    BLOCK_BUFFER,
    BLOCK_TEXT,
    BLOCK_VALUE_BOX,    // an existential's
    BLOCK_VARIABLE_BOX, // a captured variable's
    BLOCK_CASE_BOX,     // an indirect case's
    BLOCK_CONTEXT,
    BLOCK_MANUAL, // from a pointer's `allocate`
} BlockKind;

// Results go to `a`, which holds no value before, unless an operation says otherwise.
typedef enum Opcode {
    OP_CONSTANT, // number
    OP_STRING,   // `text` of `number` bytes, or the literal b
    OP_COPY,     // of b
    OP_MOVE,     // b, which then holds no value
    OP_ASSIGN,   // moves b over the value in a
    OP_DESTROY,
    OP_CLEAR,      // zeros, which can be destroyed like a value; marked unset if `number`
    OP_DEFINE,     // marks it set
    OP_CHECK,      // that it is set, and that no call is changing it
    OP_LOCK,       // for such a call
    OP_ADDRESS,    // of b
    OP_ALLOCATE,   // a block of kind `number` for b's layout
    OP_BUFFER,     // an array of `number` elements, yet to be set
    OP_ELEMENT,    // the address of b[arguments[0]], after making b unique if `number`
    OP_SET_CASE,   // `number`, over its payload
    OP_LOAD_WEAK,  // b
    OP_STORE_WEAK, // b
    OP_CAST,       // a copy of b; if that fails, jumps or, without a target, traps
    OP_OPEN,       // the address and the type of the value in b, after unsharing it if `number`
    OP_JUMP,
    OP_JUMP_UNLESS,      // a is true
    OP_JUMP_UNLESS_CASE, // a is case `number`
    OP_JUMP_IF_SET,
    OP_CATCH,    // the error that the call has thrown; jumps if there is none
    OP_THROW,    // a, to the caller; if `number`, nothing can catch it and the program traps
    OP_CALL,     // `routine`
    OP_DISPATCH, // selector `number` of the type b
    OP_APPLY,    // the function value b
    OP_BUILTIN,
    OP_RETURN,
    OP_TRAP, // for unwrapping nil
    OP_CALLED,
    OP_RETURNING,
    OP_UNWINDING,
    OP_LINE,   // even if it is the same line, when `number`
    OP_MARKER, // text
} Opcode;

typedef struct Instruction {
    Opcode opcode;
    Place a;
    Place b;
    uint64_t number;
    size_t target; // a label of the routine
    const char *text;
    const Routine *routine;
    const struct Builtin *builtin;
    PlaceList arguments;
    const Node *site; // the call or access in the program's text
    SourcePosition position;
} Instruction;

typedef enum Holding {
    HOLDS_VALUE,
    HOLDS_ADDRESS,
    HOLDS_BOX,
} Holding;

typedef struct Local {
    const Declaration *declaration;
    Variable *variable; // NULL if no picture shows it
    Place home;
    Holding holding;
    Layout *layout; // of the value
    int64_t frame_offset;
    size_t start; // the instructions during which it is in scope
    size_t end;
    size_t declared; // the one that declares it
} Local;

struct Routine {
    uint32_t index;
    Function *function;
    Declaration *declaration;
    const Binding *bindings;
    SourcePosition position; // of the program's first use
    // A thunk passes a call of `declaration` on to the code that this type has for it.
    Layout *thunk_type;
    Accessor accessor; // ACCESSOR_COUNT unless it is a thunk for a property
    SwiftType *erased; // these two are those of a thunk's selector
    size_t opened;
    Layout *context; // what it captures, if it is a closure or a nested function
    Layout *result;
    PlaceList parameters; // any context, any self, and then the declared ones
    LIST_OF(Local) locals;
    LIST_OF(Instruction) code;
    LIST_OF(size_t) labels;
    uint32_t temporary_bytes; // the first word holds the address of the result
    FrameLayout frame;
};

static inline Place routine_result(const Routine *routine) {
    return (Place){BASE_INDIRECT, 0, 0, routine->result, false};
}

// A word of a vtable or a witness table.
typedef struct TableSlot {
    const char *name;  // "area", "name.getter"
    const char *owner; // the type or protocol extension whose code it leads to; or NULL
} TableSlot;

// A type's metadata, with a class's vtable in it, or a witness table.
typedef struct TypeTable {
    const Layout *layout;
    const Declaration *protocol; // NULL for metadata
    LIST_OF(TableSlot) slots;
    bool is_uncertain; // so its slots cannot be asked
} TypeTable;

// What one of the program's statics is.
typedef struct Static {
    const Declaration *declaration; // of a variable
    Layout *layout;
    const char *text; // of a literal
    const TypeTable *table;
} Static;

typedef struct SwiftCode {
    LIST_OF(Layout *) layouts;
    LIST_OF(Routine *) routines; // the first is the top-level code
    LIST_OF(Static) statics;     // by Variable.index
    const Module *module;
    const char *module_name;
    bool has_deinitialisers;
    bool has_descriptions;
    unsigned choice; // see CompileOptions.open_choice
} SwiftCode;

// `operation` is one of + - * / %, and a divisor is not 0.
bool swift_overflows(int operation, int64_t left, int64_t right, int64_t *result);
// NULL for an unknown name.
const struct Builtin *swift_find_builtin(const char *name);

#endif
