// The objects of a run, each with its bytes and with what the machine knows of them.
#ifndef REFERENCE_MACHINE_OBJECT_H
#define REFERENCE_MACHINE_OBJECT_H

#include "reference/machine/native.h"

enum {
    BYTE_UNSET = 0,
    BYTE_SET = 1,
    BYTE_POINTER = 3, // set, and part of a pointer whose object is in the tags
};

// Three views of the same addresses. There is a tag for every address that is a multiple of 4, so
// a pointer stored anywhere else forgets its object.
typedef struct TrackedBytes {
    uint8_t *bytes;
    uint8_t *states;
    uint32_t *tags;
} TrackedBytes;

// All unset. The first address must be a multiple of 4, and so must `size`.
TrackedBytes tracked_allocate(Arena *arena, size_t size);
void tracked_release(Arena *arena, TrackedBytes tracked, size_t size);

// The tracked bytes of `address`, given those of `start`.
static inline TrackedBytes tracked_at(TrackedBytes tracked, uint64_t start, uint64_t address) {
    const size_t offset = (size_t)(address - start);
    return (TrackedBytes){tracked.bytes + offset, tracked.states + offset,
                          tracked.tags + (size_t)((address >> 2) - (start >> 2))};
}

typedef enum ObjectKind {
    OBJECT_UNUSED,
    OBJECT_FUNCTION,
    OBJECT_STATIC,
    OBJECT_ARGUMENTS, // argv, the environment and their strings
    OBJECT_LOCAL,
    OBJECT_DYNAMIC_LOCAL, // placed by moving SP
    OBJECT_ALLOCA,
    OBJECT_BLOCK,
    OBJECT_HIDDEN, // the library's own, or a temporary
} ObjectKind;

// Of the temporary that holds an argument which is no lvalue.
enum {
    TEMPORARY_OPEN = 1, // its argument is worked out again at the next read
    TEMPORARY_SETTLED,
};

// The record outlives the object for as long as a pointer to it exists, so that a fault can say
// what the pointer led to even after its address has been reused.
typedef struct Object {
    uint64_t start;
    uint32_t readable; // the size, or 0 once dead
    uint32_t writable; // likewise, and 0 if read-only
    TrackedBytes tracked;
    uint32_t size;
    // A block's or hidden object's slot; how far a dynamic local moved SP; the frame that a
    // function is tied to; the next unused record.
    uint32_t link;
    union {
        const Variable *variable; // of a static or a local
        const Function *function;
        const Type *element; // what a block was first used as, or NULL
        const char *name;    // of any other kind
    };
    uint32_t number; // of a block
    int created_line;
    int died_line;
    uint8_t kind;
    bool is_dead;
    bool is_marked;
    uint8_t temporary; // else 0
} Object;

typedef struct ObjectTable {
    Object *records; // the first stands for no object
    uint32_t mask;   // one less than the capacity, a power of two
    uint32_t unused; // the head of a list, or 0
} ObjectTable;

void objects_start(Machine *machine, size_t least_count);
// Frees the records of dead objects that no pointer leads to, or else grows the table.
void objects_make_room(Machine *machine);
// The live or freed object that holds the address; else 0.
uint32_t objects_find(const Machine *machine, uint64_t address);
Region object_region(const Object *object);
// NULL unless the object is a static or a local.
const Variable *object_variable(const Object *object);

static inline bool object_is_local(const Object *object) {
    return object->kind >= OBJECT_LOCAL && object->kind <= OBJECT_ALLOCA;
}

static inline void object_end(Object *object, int line) {
    object->readable = 0;
    object->writable = 0;
    object->is_dead = true;
    object->died_line = line;
}

#endif
