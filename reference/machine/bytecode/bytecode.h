// The code that front ends compile to. Each call has a window of registers, which starts with its
// arguments; those are never written, so a frame can always say how it was called.
#ifndef REFERENCE_MACHINE_BYTECODE_BYTECODE_H
#define REFERENCE_MACHINE_BYTECODE_BYTECODE_H

#include "reference/machine/machine.h"

// a, b and c are registers unless it says otherwise. Integers are kept extended to 64 bits.
typedef enum Opcode {
    // Each goes k instructions on, and then spends `a` steps.
    OP_JUMP,
    OP_JUMP_IF_EQUAL, // b == c
    OP_JUMP_IF_NOT_EQUAL,
    OP_JUMP_IF_LESS,
    OP_JUMP_IF_LESS_EQUAL,
    OP_JUMP_IF_BELOW, // unsigned
    OP_JUMP_IF_BELOW_EQUAL,
    OP_JUMP_IF_EQUAL_TO, // b == n
    OP_JUMP_IF_NOT_EQUAL_TO,
    OP_JUMP_IF_LESS_THAN,
    OP_JUMP_IF_AT_LEAST,
    OP_JUMP_IF_GREATER_THAN,
    OP_JUMP_IF_AT_MOST,

    OP_MOVE,     // a = b, unless it is a long double
    OP_CONSTANT, // a = wide
    OP_ADDRESS,  // a = a pointer to the function or static with tag k
    OP_STEP,     // a = the pointer b + c * n + k

    OP_ADD_INT, // a = b + c in 32 bits, which must not overflow
    OP_SUBTRACT_INT,
    OP_MULTIPLY_INT,
    OP_DIVIDE_INT,
    OP_REMAINDER_INT,
    OP_ADD_INT_CONSTANT, // a = b + k
    OP_MULTIPLY_INT_CONSTANT,
    OP_DIVIDE_INT_CONSTANT, // k is positive
    OP_REMAINDER_INT_CONSTANT,
    OP_ADD_LONG, // in 64 bits
    OP_SUBTRACT_LONG,
    OP_MULTIPLY_LONG,
    OP_DIVIDE_LONG,
    OP_REMAINDER_LONG,
    OP_ADD_UNSIGNED, // a = (b + c) & wide
    OP_SUBTRACT_UNSIGNED,
    OP_MULTIPLY_UNSIGNED,
    OP_DIVIDE_UNSIGNED,
    OP_REMAINDER_UNSIGNED,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_AND_CONSTANT, // a = b & wide
    OP_SHIFT_LEFT,   // a = b << c, where c must be below k
    OP_SHIFT_RIGHT_SIGNED,
    OP_SHIFT_RIGHT_UNSIGNED,
    OP_EXTRACT_SIGNED, // a = b << k >> n
    OP_EXTRACT_UNSIGNED,

    OP_ADD_REAL,
    OP_SUBTRACT_REAL,
    OP_MULTIPLY_REAL,
    OP_DIVIDE_REAL,
    OP_NEGATE_REAL,
    OP_EQUAL_REAL, // a = 1 or 0
    OP_LESS_REAL,
    OP_LESS_EQUAL_REAL,
    OP_ROUND_TO_FLOAT,
    OP_SIGNED_TO_REAL,

    OP_LOAD_INT8, // a = what is at b + c * n + k
    OP_LOAD_UINT8,
    OP_LOAD_INT16,
    OP_LOAD_UINT16,
    OP_LOAD_INT32,
    OP_LOAD_UINT32,
    OP_LOAD_64,
    OP_LOAD_POINTER, // of 8 bytes
    OP_STORE_8,      // a, at the same address
    OP_STORE_16,
    OP_STORE_32,
    OP_STORE_64,
    OP_STORE_POINTER,
    // C lets a program move unset bytes about as characters, so only their use is a fault.
    OP_LOAD_BYTE,  // a = the byte at b + k, set or not, and c = its mark
    OP_STORE_BYTE, // a, with the mark c

    OP_CHECK_SET,      // b is the mark of the Variable in `detail`; if c, it may be a copy's
    OP_CHECK_INDEX,    // b must be below k
    OP_OPEN_ORDER,     // notes line k, and if c that compilers differ there
    OP_RELATE,         // the pointers b and c are about to be ordered or subtracted
    OP_CALL,           // a = the Routine in `detail`, with its window from b; c has CALL_ flags
    OP_RETURN,         // a, on line k
    OP_RETURN_NOTHING, // on line k
    OP_CALL_NATIVE,    // as OP_CALL_CHECKED, if the arguments are known to fit

    // The rest are too rare to need a place in the interpreter's loop.
    OP_RETURN_EXTENDED, // as OP_RETURN, for a long double
    OP_MOVE_EXTENDED,
    OP_RESULT_PLACE,      // a = where the caller wants a struct result
    OP_CALL_CHECKED,      // as OP_CALL, with a CallSite in `detail`
    OP_NEXT_ARGUMENT,     // a = the next of the list b, which moves on, as the Type in `detail`
    OP_SET_JUMP,          // a = 0 now, into the buffer b
    OP_LONG_JUMP,         // to the buffer b, with the value c
    OP_EXTENDED_CONSTANT, // a = the long double in `detail`
    OP_EXTENDED,          // as the OP_..._REAL in k, on long doubles
    OP_CONVERT,           // a = b, by the Conversion in `detail`
    OP_LOAD,              // a = what is at b, of the Type in `detail`
    OP_STORE,             // a, at b
    OP_LOAD_BITS,         // a = the BitField in `detail`, at b
    OP_STORE_BITS,        // a, at b
    OP_COPY,              // `wide` bytes from b to a
    OP_ZERO,              // `wide` bytes at a
    OP_TOUCH,             // checks that `wide` bytes at a are there
    OP_CREATE,            // a = a pointer to a new object for the Local in `detail`
    OP_EXTEND,            // likewise, of b bytes below SP; with no Local, as alloca
    OP_SCRATCH,           // a = `wide` hidden bytes that last until the return
    OP_END_BLOCK, // ends the objects from the one that a points at, on line k; SP rises if c
    OP_EXPOSE, // the program may see the pointer b as a number if c, and else those that b leads to
    OP_FAULT,  // raises the Fault in `detail`

    // Only nested functions and other Semantics need these. A link is the number of a frame.
    OP_PASS_LINK,      // the next call is tied to the frame that lies k links away
    OP_TAKE_LINK,      // a = that link, or 0
    OP_OUTER,          // a = register b of the frame that lies k links away
    OP_CLOSE,          // a = a pointer to function k, tied to this frame
    OP_SEEK,           // a = a pointer to what the NameSearch in `detail` finds
    OP_FORCE,          // if a is a thunk, a = what it returns, with its window from b
    OP_NEW_TEMPORARY,  // a = one of the Type in `detail`, which lasts until the return
    OP_OPEN_TEMPORARY, // a waits for a value again
    OP_FILL_TEMPORARY, // a gets b, of the Type in `detail`; if c, that settles it
    OP_IS_SETTLED,     // a = whether the temporary b is
    OP_CHECK_FRAME,    // before a return on line k, for what an overrun has done to it

    // These are left out of a run that nobody watches.
    OP_WATCH_ENTER,  // builds the frame in memory
    OP_WATCH_STORE,  // copies a to the slot of the Variable in `detail`; if c, b is its mark
    OP_WATCH_UNSET,  // that slot
    OP_WATCH_KEEP,   // points the argument a at a copy of its `wide` bytes, as they were passed
    OP_WATCH_BLOCK,  // a points at things of the Type in `detail`
    OP_WATCH_CALL,   // the events
    OP_WATCH_LINE,   // line k, unless that is the last one told and c is 0
    OP_WATCH_MARKER, // named in `detail`
    OP_WATCH_RETURN, // on line k, with the result a if c
} Opcode;

enum {
    OP_FIRST_RARE = OP_RETURN_EXTENDED,
    OPCODE_COUNT = OP_WATCH_RETURN + 1,
};

static inline bool opcode_is_jump(Opcode opcode) {
    return opcode <= OP_JUMP_IF_AT_MOST;
}

enum {
    CALL_IS_COUNTED = 1,
    CALL_USES_RESULT = 2,
};

// A variable in a register has a second one, its mark, which says whether it has been set. A byte
// that was copied from unset memory is marked with the place of that read, counted on from these.
enum {
    MARK_UNSET,
    MARK_SET,
    MARK_COPIED_UNSET
};

typedef struct Instruction {
    uint16_t opcode;
    uint16_t a;
    uint16_t b;
    uint16_t c;
    union {
        struct {
            int32_t k;
            int32_t n;
        };
        uint64_t wide;
        const void *detail;
    };
    // bytecode_thread works these out, to spare the interpreter's loop. Offsets are in bytes.
    const void *handler;
    uint32_t a_offset;
    uint32_t b_offset;
    uint32_t c_offset;
    union {
        int32_t jump_offset;
        // Is given instead, and only from OP_LOAD_INT8 to OP_STORE_POINTER: the tag of the static
        // whose address stands in for b; or 0.
        uint32_t static_object;
    };
} Instruction;

// Readies finished instructions to be run.
void bytecode_thread(Instruction *instructions, size_t count);

typedef struct Body {
    const Instruction *instructions;
    const SourcePosition *positions;
    size_t count;
} Body;

// How a function keeps one of its variables. Places count instructions of the watched body.
typedef struct Local {
    const Variable *variable;
    uint64_t size;
    uint64_t alignment;
    uint16_t location; // the register with its value, or with a pointer to it
    size_t scope_start;
    size_t scope_end;
    size_t declared;
    size_t initialised;
} Local;

typedef struct Routine {
    const Function *function;
    const Type *type; // as it receives its arguments
    Native *native;
    Body bodies[2]; // by Machine.is_watched
    uint32_t register_count;
    uint32_t weight;          // in counts of frames and their bytes: 1, or 0 for the library's
    Local *locals;            // by Variable.index
    uint16_t first_size_slot; // the register of size slot 1
    bool has_link;
    uint16_t link;          // its register
    uint16_t first_closure; // the registers of the temporaries follow theirs
    // Only of a thunk:
    const char *spelling;
    bool is_in_temporary;
    uint16_t temporary; // its register in the caller's frame
} Routine;

typedef struct CallSite {
    const Routine *callee; // or NULL, and then the register before the window's has the pointer
    const Type *result;
    const Type *const *types;
    size_t count;
    size_t first_type;          // where `types` stand among the Bytecode's
    uint64_t extra_stack_bytes; // of arguments that no parameter names
    int line;                   // or 0 inside the library
} CallSite;

// Of the two registers before a window, the nearer says where a struct result goes.
enum {
    WINDOW_RESULT_PLACE = 1,
    WINDOW_CALLEE = 2
};

typedef struct NameSearch {
    const char *name;
    const Type *type;       // that the use was read with
    const Variable *global; // for when no frame has the name; or NULL
} NameSearch;

typedef struct Conversion {
    const Type *from;
    const Type *to;
} Conversion;

typedef struct Bytecode {
    Routine *routines; // by Function.index
    const Routine *start;
    LIST_OF(const Type *) argument_types;
} Bytecode;

// Making a frame or a local takes a step for each so many of its bytes.
enum {
    CLEARED_BYTES_PER_STEP = 2048
};

// Each instruction takes this much of the code region.
enum {
    INSTRUCTION_ADDRESS_BYTES = 4
};

extern const Engine bytecode_engine;

#endif
