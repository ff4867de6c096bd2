#include "reference/machine/heap.h"

#include "reference/machine/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    GRAIN = 16, // blocks are aligned to this, and this far apart at least
    SMALL_CLASSES = 32,
    SMALL_BITS = 9,
    BYTES_PER_STEP = 256,
    // A freed slot waits until this much of its class is free, so that pictures go on showing it
    // and a pointer that has been through an integer still finds it freed.
    WAITING_BYTES = 64 * 1024,
    LARGE_BYTES = 64 * 1024, // the size of a class
};

// Classes are a grain apart at first, and then four to each doubling.
static size_t class_size(uint32_t size_class) {
    if (size_class < SMALL_CLASSES) {
        return (size_t)(size_class + 1) * GRAIN;
    }
    const uint32_t step = size_class - SMALL_CLASSES;
    return (size_t)(5 + step % 4) << (SMALL_BITS - 2 + step / 4);
}

static inline uint32_t class_of(uint64_t size) {
    if (size <= class_size(SMALL_CLASSES - 1)) {
        return size ? (uint32_t)(size - 1) / GRAIN : 0;
    }
    uint32_t size_class = SMALL_CLASSES;
    while (class_size(size_class) < size) {
        size_class++;
    }
    return size_class;
}

_Noreturn static void run_out_of_memory(Machine *machine) {
    machine_fail(machine, FAULT_LIMIT,
                 SAY(machine_arena(machine), "the program needs more than {limit} bytes of heap",
                     WITH("limit", machine->limits.heap_bytes)));
}

// A displaced run hands addresses out downwards, and further apart.
static uint64_t take_address(Machine *machine, Pool *pool, size_t size, uint64_t alignment) {
    const uint64_t lowest = align_up(pool->next_address, alignment);
    if (lowest > pool->end - size - GRAIN) {
        run_out_of_memory(machine);
    }
    if (machine->program->executable->displacement) {
        const uint64_t address = (pool->end - size - GRAIN) / alignment * alignment;
        pool->end = address - GRAIN;
        return address;
    }
    pool->next_address = lowest + size + GRAIN;
    return lowest;
}

RARE uint32_t add_slot(Machine *machine, Pool *pool, size_t size, uint64_t alignment) {
    const uint64_t address = take_address(machine, pool, size, alignment);
    LIST_APPEND(machine->arena, &pool->slots, (PoolSlot){.address = (uint32_t)address});
    return (uint32_t)pool->slots.count - 1;
}

HOT uint32_t take_slot(Machine *machine, Pool *pool, uint32_t size_class, uint64_t alignment) {
    const size_t size = class_size(size_class);
    struct PoolQueue *queue = &pool->free[size_class];
    if ((uint64_t)queue->count * size > WAITING_BYTES &&
        (alignment <= GRAIN || pool->slots.items[queue->first].address % alignment == 0)) {
        const uint32_t index = queue->first;
        queue->first = pool->slots.items[index].next_free;
        queue->count--;
        __builtin_prefetch(&pool->slots.items[queue->first]);
        return index;
    }
    return add_slot(machine, pool, size, alignment);
}

HOT Cell pool_allocate(Machine *machine, Pool *pool, uint64_t size, uint64_t alignment) {
    if (size > LIMITS_HEAP_BYTES) {
        run_out_of_memory(machine);
    }
    const uint32_t size_class = class_of(size);
    const uint32_t index = take_slot(machine, pool, size_class, alignment);
    PoolSlot *slot = &pool->slots.items[index];
    const size_t room = class_size(size_class);
    if (slot->memory) {
        memset(slot->memory + room, BYTE_UNSET, (size_t)size);
    } else {
        slot->memory = tracked_allocate(machine->arena, room).bytes;
    }
    const uint32_t tag = slot->object = objects_take(machine);
    machine->objects.records[tag] = (Object){
        .start = slot->address,
        .readable = (uint32_t)size,
        .writable = (uint32_t)size,
        .tracked = {slot->memory, slot->memory + room, (void *)(slot->memory + 2 * room)},
        .size = (uint32_t)size,
        .link = index,
        .kind = pool == &machine->heap ? OBJECT_BLOCK : OBJECT_HIDDEN,
    };
    if (size >= BYTES_PER_STEP) {
        machine_spend(machine, size / BYTES_PER_STEP);
    }
    return (Cell){.bits = slot->address, .object = tag};
}

RARE void release_memory(Machine *machine, Pool *pool, Object *object) {
    tracked_release(machine->arena, object->tracked, class_size(class_of(object->size)));
    object->tracked = (TrackedBytes){0};
    pool->slots.items[object->link].memory = NULL;
}

HOT void pool_free(Machine *machine, Pool *pool, Object *object, int line) {
    const uint32_t size_class = class_of(object->size);
    struct PoolQueue *queue = &pool->free[size_class];
    if (queue->count++) {
        pool->slots.items[queue->last].next_free = object->link;
    } else {
        queue->first = object->link;
    }
    queue->last = object->link;
    object_end(object, line);
    if (object->size > LARGE_BYTES) {
        release_memory(machine, pool, object);
    }
}

// The slot that is number `rank` from the lowest address.
static const PoolSlot *slot_by_rank(const Pool *pool, size_t rank) {
    const size_t last = pool->slots.count - 1;
    const bool descends = pool->slots.items[0].address > pool->slots.items[last].address;
    return &pool->slots.items[descends ? last - rank : rank];
}

uint32_t pool_find(const Pool *pool, uint64_t address) {
    size_t low = 0;
    size_t high = pool->slots.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (slot_by_rank(pool, middle)->address <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? slot_by_rank(pool, low - 1)->object : 0;
}

static Cell allocate_named(Machine *machine, Pool *pool, uint64_t size, const char *name) {
    const Cell pointer = pool_allocate(machine, pool, size, GRAIN);
    machine_object(machine, pointer.object)->name = name;
    return pointer;
}

Cell hidden_allocate(Machine *machine, uint64_t size, const char *name) {
    return allocate_named(machine, &machine->hidden, size, name);
}

Cell hidden_allocate_kept(Machine *machine, uint64_t size, const char *name) {
    return allocate_named(machine, &machine->kept, size, name);
}

void hidden_free(Machine *machine, Object *object, int line) {
    pool_free(machine, object->start < ADDRESS_KEPT ? &machine->hidden : &machine->kept, object,
              line);
}

Cell library_allocate(Machine *machine, uint64_t size, const char *name) {
    const Cell pointer = hidden_allocate(machine, size, name);
    if (size) {
        memset(memory_write(machine, pointer, size), 0, (size_t)size);
    }
    return pointer;
}

// What a block counts against the limit: an allocator's header too, so that tiny ones add up.
static uint64_t footprint(uint64_t size) {
    return align_up(size ? size : 1, GRAIN) + GRAIN;
}

static int current_line(const Machine *machine) {
    return machine->calling_line ? machine->calling_line : machine_position(machine).line;
}

static bool is_impossible(const Machine *machine, uint64_t size) {
    return size >> (machine->program->convention->word_size == 4 ? 31 : 40) != 0;
}

HOT Cell allocate_block(Machine *machine, uint64_t size, uint64_t alignment) {
    if (is_impossible(machine, size | alignment)) {
        return (Cell){0};
    }
    if (machine->heap_bytes + size > machine->limits.heap_bytes) {
        run_out_of_memory(machine);
    }
    machine->heap_bytes += footprint(size);
    const Cell pointer = pool_allocate(machine, &machine->heap, size, alignment ? alignment : 1);
    Object *block = &machine->objects.records[pointer.object];
    block->number = ++machine->block_count;
    block->created_line = current_line(machine);
    return pointer;
}

Cell heap_allocate(Machine *machine, uint64_t size) {
    return allocate_block(machine, size, GRAIN);
}

Cell heap_allocate_aligned(Machine *machine, uint64_t size, uint64_t alignment) {
    return allocate_block(machine, size, alignment);
}

HOT Object *live_block(Machine *machine, Cell pointer) {
    Object *object = object_of(machine, pointer);
    if (object->kind != OBJECT_BLOCK || object->is_dead || object->start != pointer.bits) {
        fault_free(machine, pointer);
    }
    return object;
}

void heap_free(Machine *machine, Cell pointer) {
    if (pointer.bits) {
        Object *block = live_block(machine, pointer);
        machine->heap_bytes -= footprint(block->size);
        pool_free(machine, &machine->heap, block, current_line(machine));
    }
}

// The block always moves, since a program may not rely on its staying.
Cell heap_reallocate(Machine *machine, Cell pointer, uint64_t size) {
    if (!pointer.bits) {
        return heap_allocate(machine, size);
    }
    pointer.object = (uint32_t)(live_block(machine, pointer) - machine->objects.records);
    const Cell moved = size ? heap_allocate(machine, size) : (Cell){0};
    if (moved.bits) {
        const Object *old = machine_object(machine, pointer.object);
        machine_object(machine, moved.object)->element = old->element;
        memory_copy(machine, moved, pointer, size < old->size ? size : old->size);
    }
    if (moved.bits || !size) {
        heap_free(machine, pointer);
    }
    return moved;
}

static int compare_leaks(const void *left, const void *right) {
    return ((const Leak *)left)->line - ((const Leak *)right)->line;
}

void heap_report_leaks(Machine *machine) {
    RunResult *result = machine->result;
    for (size_t i = 0; i < machine->heap.slots.count; i++) {
        const Object *block = machine_object(machine, machine->heap.slots.items[i].object);
        if (block->is_dead) {
            continue;
        }
        const Leak leak = {block->created_line, 1, block->size};
        Leak *same = result->leaks.count ? bsearch(&leak, result->leaks.items, result->leaks.count,
                                                   sizeof leak, compare_leaks)
                                         : NULL;
        if (same) {
            same->blocks++;
            same->bytes += leak.bytes;
        } else {
            LIST_APPEND(machine->result_arena, &result->leaks, leak);
            // Moves it to its place, which is mostly the end already.
            Leak *place = &result->leaks.items[result->leaks.count - 1];
            for (; place > result->leaks.items && place[-1].line > leak.line; place--) {
                *place = place[-1];
            }
            *place = leak;
        }
    }
}
