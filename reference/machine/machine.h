// The state of one run: memory, frames and counters. An engine executes a program on it.
#ifndef REFERENCE_MACHINE_MACHINE_H
#define REFERENCE_MACHINE_MACHINE_H

#include "reference/locate.h"
#include "reference/machine/object.h"

// For code that runs at nearly every step, and for its ways out that hardly ever do.
#define HOT static inline __attribute__((always_inline))
#define RARE static __attribute__((noinline, cold))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

// The address space. Everything fits in 32 bits; the convention places the stack.
enum {
    ADDRESS_CODE = 0x400000, // then rodata, data and bss
    ADDRESS_HEAP = 0x10000000,
    ADDRESS_HIDDEN = 0x70000000,
    ADDRESS_KEPT = 0x78000000,
    ADDRESS_KEPT_END = 0x7fffffff,
    PAGE_SIZE_IN_BYTES = 0x1000,
    ADDRESS_DISPLACEMENT = 0x1131150, // changes every byte of an address, but not its alignment
};

typedef struct Frame {
    const Function *function; // NULL only in the base frame, which lies under all others
    const void *place;        // the engine's instruction that is running, or calling
    Cell *registers;
    uint64_t frame_pointer;
    uint64_t stack_pointer;
    uint64_t serial;       // differs for every call
    uint32_t first_object; // in the stack's objects
    uint32_t depth;        // frames up to this one, without the library's
    uint32_t stack_bytes;  // likewise
    int line;              // of the last line event
} Frame;

// A popped frame, of which the bytes below `limit` have not been claimed again.
typedef struct StaleFrame {
    Frame frame;
    uint64_t limit;
} StaleFrame;

// What earlier frames did to a byte of the stack.
enum {
    WRITTEN_EVER = 1,
    WRITTEN_ARBITRARY = 2,
    WRITTEN_SECRET = 4, // by a canary or the library, so that not even a run can say what it holds
};

typedef struct Stack {
    uint64_t top;
    uint64_t end; // `top`, or somewhat above it
    uint64_t low; // the tracked bytes cover low to end, and move when that grows
    TrackedBytes tracked;
    uint8_t *written; // when watched: WRITTEN_ flags for each byte
    Frame *frames;
    Frame *frames_end;
    LIST_OF(uint32_t) objects; // those that die with a frame, oldest first
    LIST_OF(StaleFrame) stale; // when watched; lowest first
} Stack;

// A stretch of addresses that blocks of one size class take in turn.
typedef struct PoolSlot {
    uint8_t *memory; // NULL while a large slot is free
    uint32_t address;
    uint32_t object; // the latest
    uint32_t next_free;
} PoolSlot;

enum {
    POOL_SIZE_CLASSES = 128
};

typedef struct Pool {
    uint64_t next_address;
    uint64_t end;
    LIST_OF(PoolSlot) slots; // by address
    struct PoolQueue {
        uint32_t first;
        uint32_t last;
        uint32_t count;
    } free[POOL_SIZE_CLASSES];
} Pool;

// Something in memory, of a type whose size is known.
typedef struct Stored {
    const Type *type;
    uint64_t address;
    TrackedBytes tracked;
} Stored;

// What differs between the ways of executing a program. `frame` is never the base frame.
typedef struct Engine {
    // Ends by machine_exit or a fault.
    void (*execute)(Machine *machine);
    SourcePosition (*position)(const Machine *machine, const Frame *frame);
    ValueList (*arguments)(Arena *arena, const Machine *machine, const Frame *frame);
    // During EVENT_RETURN; NULL if there is none.
    const Value *(*result)(Arena *arena, const Machine *machine);
    // Fills in the view's top and slots. A stale frame has no registers.
    void (*view_frame)(Arena *arena, const Machine *machine, const Frame *frame, FrameView *view);
    void (*view_registers)(Arena *arena, const Machine *machine, Snapshot *snapshot);
    // Finds a local in a live frame of its function. False if its block is not being run.
    bool (*find_local)(Arena *arena, const Machine *machine, const Frame *frame,
                       const Variable *variable, Stored *stored);
    // If set, it reads heap blocks and statics in place of their types. False leaves one out.
    bool (*view_object)(Arena *arena, const Machine *machine, const Object *object, Value *value);
    // If set, it is told of each write that the library makes.
    void (*note_write)(Machine *machine, uint64_t address, uint64_t size);
} Engine;

// A pointer that a static object starts with.
typedef struct StaticPointer {
    uint64_t offset;
    Cell value;
} StaticPointer;

typedef struct StaticImage {
    uint64_t size;
    const uint8_t *bytes; // NULL for all zeros
    LIST_OF(StaticPointer) pointers;
} StaticImage;

typedef struct Executable {
    const Engine *engine;
    const void *code;               // the engine's own
    const StaticImage *images;      // by Variable.index
    Extent regions[REGION_BSS + 1]; // ascending, each from a page boundary
    uint64_t displacement;          // 0, or ADDRESS_DISPLACEMENT if CompileOptions.is_displaced
    bool keeps_frames;              // it must be run as if watched
    // If set, it does program_locate's work, for a language whose names are not C's.
    bool (*locate)(Arena *arena, const Program *program, const RunOptions *options,
                   const char *name, const Moment *moment, Location *location,
                   const char **problem);
} Executable;

// Functions and statics have the first records of the object table.
static inline uint32_t function_object(const Function *function) {
    return 1 + function->index;
}

static inline uint32_t static_object(const Program *program, const Variable *variable) {
    return 1 + (uint32_t)program->functions.count + variable->index;
}

struct Machine {
    Frame *frame; // the newest
    ObjectTable objects;
    Stack stack;
    int64_t steps_left;
    uint64_t *calls; // by Function.index
    Cell *registers;
    Cell *registers_end;
    bool is_watched;  // there is an observer, so frames are kept whole in memory
    int calling_line; // while the program itself calls a native; else 0
    uint64_t event_count;
    bool continues;           // by RULE_CONTINUES
    bool tells_writes;        // of the library's to the stack, by EVENT_OVERRUN
    uint32_t next_link;       // for the frame that is about to be pushed
    uint64_t diverted_serial; // of the frame that an overwritten return address led into

    Arena *arena; // the run's own
    Arena *result_arena;
    RunResult *result;
    const Program *program;
    const RunOptions *options;
    Limits limits;
    Pool heap;
    Pool hidden;
    Pool kept; // for a watcher, apart so that watching moves nothing that the program can see
    uint64_t heap_bytes;
    uint32_t block_count;
    LIST_OF(uint32_t) fixed_objects; // functions, statics and arguments, by address
    Cell argument_vector;
    Cell environment;
    Extent arguments;
    void *library_state;
    void *engine_state;
};

static inline Object *machine_object(const Machine *machine, uint32_t tag) {
    return &machine->objects.records[tag & machine->objects.mask];
}

// The object that the pointer was derived from or, if that is unknown, that it points into.
static inline Object *object_of(const Machine *machine, Cell pointer) {
    const uint32_t tag = pointer.object ? pointer.object : objects_find(machine, pointer.bits);
    return machine_object(machine, tag);
}

// The record must be filled in before the next one is taken, which may move the table.
static inline uint32_t objects_take(Machine *machine) {
    if (!machine->objects.unused) {
        objects_make_room(machine);
    }
    const uint32_t tag = machine->objects.unused;
    machine->objects.unused = machine->objects.records[tag].link;
    return tag;
}

// Sets up memory, with the program's statics in it.
void machine_load(Machine *machine);

// The newest frame at or under `frame` that is the program's own; NULL if there is none.
const Frame *machine_visible_frame(const Machine *machine, const Frame *frame);
// Where the program's own code stands.
SourcePosition machine_position(const Machine *machine);
// Tells the observer, if it wants events of this kind, and ends the run if it says so.
void machine_notify(Machine *machine, EventKind kind, int line, const char *text, size_t length);
// The same for EVENT_OVERRUN.
void machine_notify_overrun(Machine *machine, uint64_t buffer, uint64_t address, uint64_t length);
// For a fault that has more to say than machine_fault's. The stack is filled in, and so is the
// position if it is empty. Its strings must be in the result arena.
_Noreturn void machine_raise(Machine *machine, Fault fault);
_Noreturn void machine_run_out_of_steps(Machine *machine);

HOT void machine_take_steps(Machine *machine, int64_t steps) {
    if (UNLIKELY((machine->steps_left -= steps) < 0)) {
        machine_run_out_of_steps(machine);
    }
}

// The program orders or subtracts pointers into two objects.
void machine_relate_addresses(Machine *machine, Cell first, Cell second);

#endif
