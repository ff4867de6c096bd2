#include "reference/machine/object.h"

#include "reference/machine/heap.h"
#include "reference/machine/stack.h"

enum {
    FIRST_CAPACITY = 64,
    // The table grows until a collection costs no more than this for each record it can free.
    TAGS_SCANNED_PER_RECORD = 32,
};

TrackedBytes tracked_allocate(Arena *arena, size_t size) {
    uint8_t *memory = arena_allocate(arena, 3, size);
    return (TrackedBytes){memory, memory + size, (void *)(memory + 2 * size)};
}

void tracked_release(Arena *arena, TrackedBytes tracked, size_t size) {
    arena_release(arena, tracked.bytes, 3 * size);
}

// Threads the unused records, so that the lowest is taken first.
static void list_unused(ObjectTable *table) {
    table->unused = 0;
    for (uint32_t tag = table->mask; tag > 0; tag--) {
        if (table->records[tag].kind == OBJECT_UNUSED) {
            table->records[tag].link = table->unused;
            table->unused = tag;
        }
    }
}

void objects_start(Machine *machine, size_t least_count) {
    size_t capacity = FIRST_CAPACITY;
    while (capacity <= least_count) {
        capacity *= 2;
    }
    machine->objects.records = ARENA_ARRAY(machine->arena, Object, capacity);
    machine->objects.mask = (uint32_t)capacity - 1;
    list_unused(&machine->objects);
}

// Anything that could be a tag counts as one. Returns how many were looked at.
static uint64_t mark_reachable(Machine *machine) {
    uint64_t work = (uint64_t)(machine->registers_end - machine->registers);
    for (const Cell *cell = machine->registers; cell != machine->registers_end; cell++) {
        machine_object(machine, cell->object)->is_marked = true;
    }
    for (uint32_t tag = 1; tag <= machine->objects.mask; tag++) {
        const Object *object = &machine->objects.records[tag];
        const size_t count = (object->readable + (object->start & 3)) / 4;
        for (size_t i = 0; object->readable && i < count; i++) {
            machine_object(machine, object->tracked.tags[i])->is_marked = true;
        }
        work += count;
    }
    const Pool *const pools[] = {&machine->heap, &machine->hidden};
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        for (size_t slot = 0; slot < pools[i]->slots.count; slot++) {
            machine_object(machine, pools[i]->slots.items[slot].object)->is_marked = true;
        }
    }
    return work;
}

void objects_make_room(Machine *machine) {
    ObjectTable *table = &machine->objects;
    const uint64_t work = mark_reachable(machine);
    size_t freed = 0;
    for (uint32_t tag = table->mask; tag > 0; tag--) {
        Object *object = &table->records[tag];
        if (object->is_dead && !object->is_marked) {
            *object = (Object){.link = table->unused};
            table->unused = tag;
            freed++;
        }
        object->is_marked = false;
    }
    const size_t capacity = (size_t)table->mask + 1;
    if (freed < capacity / 2 || freed < work / TAGS_SCANNED_PER_RECORD) {
        table->records = arena_resize(machine->arena, table->records, capacity * sizeof(Object),
                                      2 * capacity * sizeof(Object));
        table->mask = 2 * table->mask + 1;
        list_unused(table);
    }
}

static uint32_t if_holding(const Machine *machine, uint32_t tag, uint64_t address) {
    const Object *object = machine_object(machine, tag);
    return address == object->start || address - object->start < object->size ? tag : 0;
}

static uint32_t find_in_frame(const Machine *machine, const Frame *frame, uint64_t address) {
    const size_t end =
        frame == machine->frame ? machine->stack.objects.count : frame[1].first_object;
    for (size_t i = frame->first_object; i < end; i++) {
        const uint32_t tag = machine->stack.objects.items[i];
        if (machine_object(machine, tag)->size && if_holding(machine, tag, address)) {
            return tag;
        }
    }
    return 0;
}

static uint32_t find_fixed(const Machine *machine, uint64_t address) {
    size_t low = 0;
    size_t high = machine->fixed_objects.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (machine_object(machine, machine->fixed_objects.items[middle])->start <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? if_holding(machine, machine->fixed_objects.items[low - 1], address) : 0;
}

uint32_t objects_find(const Machine *machine, uint64_t address) {
    const Frame *frame = stack_frame_at(machine, address);
    if (frame) {
        return find_in_frame(machine, frame, address);
    }
    const uint32_t fixed = find_fixed(machine, address);
    if (fixed) {
        return fixed;
    }
    const Pool *pool = address < ADDRESS_HIDDEN ? &machine->heap : &machine->hidden;
    return if_holding(machine, pool_find(pool, address), address);
}

const Variable *object_variable(const Object *object) {
    const bool is_variable = object->kind == OBJECT_STATIC || object->kind == OBJECT_LOCAL ||
                             object->kind == OBJECT_DYNAMIC_LOCAL;
    return is_variable ? object->variable : NULL;
}

Region object_region(const Object *object) {
    switch (object->kind) {
    case OBJECT_FUNCTION:
        return REGION_CODE;
    case OBJECT_STATIC:
        return object->variable->region;
    case OBJECT_BLOCK:
    case OBJECT_HIDDEN:
        return REGION_HEAP;
    default:
        return REGION_STACK;
    }
}
