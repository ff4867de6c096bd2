// Array buffers, which copies share until one of them changes, and what collections are built on.
#include "reference/swift/run/runtime.h"

enum {
    SPARE_ELEMENTS = 64
};

static Address buffer_of(const Runtime *runtime, Datum array) {
    const uint8_t *bytes = swift_peek(runtime, array.address, WORD_BYTES).bytes;
    return bytes ? word_at(bytes, WORD_BYTES) : 0;
}

static BufferHeader *header_of(const Runtime *runtime, Address buffer) {
    Header *header = swift_header(runtime, buffer);
    return header && header->kind == BLOCK_BUFFER ? (BufferHeader *)header : NULL;
}

Elements swift_elements(const Runtime *runtime, Datum collection) {
    const Layout *array = collection.layout;
    while (array->kind != LAYOUT_ARRAY) {
        array = array->fields.items[0].layout;
    }
    const Address buffer = buffer_of(runtime, collection);
    const BufferHeader *header = header_of(runtime, buffer);
    return (Elements){buffer + BUFFER_HEADER_BYTES, header ? header->count : 0, array->element};
}

static Address new_buffer(Runtime *runtime, const Layout *element, uint64_t count,
                          uint64_t capacity) {
    const Address buffer = swift_allocate(runtime, BLOCK_BUFFER, element,
                                          BUFFER_HEADER_BYTES + smaller(capacity, UINT32_MAX) *
                                                                    layout_stride(element));
    BufferHeader *header = (BufferHeader *)swift_header(runtime, buffer);
    header->count = count;
    header->capacity = capacity;
    return buffer;
}

void swift_make_array(Runtime *runtime, Datum array, uint64_t count) {
    const Address buffer =
        count ? new_buffer(runtime, array.layout->element, count, count) : LEAST_REFERENCE;
    put_word(swift_bytes(runtime, array), buffer);
}

// How many elements fit in what the allocator gives for so many. The first way is glibc's.
static uint64_t usable_capacity(const Runtime *runtime, const Layout *element, uint64_t capacity) {
    const unsigned choice = runtime->code->choice;
    if (capacity > UINT32_MAX || choice > 1) {
        return choice == 3 ? capacity + SPARE_ELEMENTS : capacity;
    }
    const uint64_t overhead = choice ? 0 : WORD_BYTES;
    const uint64_t bytes =
        align_up(BUFFER_HEADER_BYTES + capacity * layout_stride(element) + overhead, 16) - overhead;
    return (bytes - BUFFER_HEADER_BYTES) / layout_stride(element);
}

void swift_own_buffer(Runtime *runtime, Datum array, uint64_t capacity, bool is_appending) {
    const Address old = buffer_of(runtime, array);
    BufferHeader *header = header_of(runtime, old);
    const bool is_unique = header && header->header.references == 1;
    if (is_unique && header->capacity >= capacity) {
        header->header.layout = array.layout->element->index;
        return;
    }
    const Elements elements = swift_elements(runtime, array);
    const uint64_t room = header ? header->capacity : 0;
    const bool is_tight = runtime->code->choice == 2 && capacity < SPARE_ELEMENTS;
    const uint64_t least = !is_appending || is_tight ? elements.count
                           : capacity > room         ? 2 * room
                                                     : room;
    capacity = usable_capacity(runtime, elements.layout, larger(capacity, least));
    const Address buffer = new_buffer(runtime, elements.layout, elements.count, capacity);
    put_word(swift_bytes(runtime, array), buffer);
    if (!header) {
        return;
    }
    memcpy(header_of(runtime, buffer) + 1, header + 1,
           (size_t)(elements.count * layout_stride(elements.layout)));
    if (is_unique) {
        swift_take_block_number(runtime, buffer, old);
        swift_free(runtime, old);
        return;
    }
    swift_note_copy(runtime);
    for (uint64_t i = 0; !elements.layout->is_plain && i < elements.count; i++) {
        swift_retain(runtime, element_at(elements, i));
    }
    swift_release(runtime, old);
}

uint64_t swift_arbitrary_order(unsigned choice, uint64_t position, uint64_t count) {
    return !choice       ? position
           : choice == 1 ? count - 1 - position
                         : (position + (choice == 2 ? 1 : count - 1)) % count;
}

static void count(const BuiltinCall *call) {
    builtin_give(call, swift_elements(call->runtime, builtin_argument(call, 0)).count);
}

static void reserve(const BuiltinCall *call) {
    const int64_t capacity = builtin_integer(call, 1);
    swift_own_buffer(call->runtime, builtin_argument(call, 0),
                     capacity < 0 ? 0 : (uint64_t)capacity, call->variant);
}

static void give_capacity(const BuiltinCall *call) {
    const BufferHeader *header =
        header_of(call->runtime, buffer_of(call->runtime, builtin_argument(call, 0)));
    // Even a literal's is the library's affair.
    builtin_give(call, header ? header->capacity + (swift_choose_openly(call->runtime) == 3) : 0);
}

static void append(const BuiltinCall *call) {
    Runtime *runtime = call->runtime;
    const Datum array = builtin_argument(call, 0);
    const uint64_t index = swift_elements(runtime, array).count;
    swift_own_buffer(runtime, array, index + 1, true);
    header_of(runtime, buffer_of(runtime, array))->count++;
    swift_copy(runtime, element_at(swift_elements(runtime, array), index),
               builtin_argument(call, 1).address);
}

static void remove_at(const BuiltinCall *call) {
    Runtime *runtime = call->runtime;
    const Datum array = builtin_argument(call, 0);
    const uint64_t index = (uint64_t)builtin_integer(call, 1);
    if (index >= swift_elements(runtime, array).count) {
        swift_fault(runtime, FAULT_OUT_OF_BOUNDS, SAY(runtime->words, "Index out of range"));
    }
    swift_own_buffer(runtime, array, 0, false);
    BufferHeader *header = header_of(runtime, buffer_of(runtime, array));
    const size_t stride = layout_stride(array.layout->element);
    uint8_t *removed = (uint8_t *)(header + 1) + index * stride;
    const size_t after = (size_t)(--header->count - index) * stride;
    memcpy(swift_bytes(runtime, call->result), removed, call->result.layout->size);
    memmove(removed, removed + stride, after);
    machine_spend(runtime->machine, after / 64);
}

static void exchange(const BuiltinCall *call) {
    uint8_t *first = builtin_bytes(call, 0);
    uint8_t *second = builtin_bytes(call, 1);
    for (size_t i = 0; i < builtin_argument(call, 0).layout->size; i++) {
        const uint8_t byte = first[i];
        first[i] = second[i];
        second[i] = byte;
    }
}

// Leaves zeros, which the caller overwrites.
static void take(const BuiltinCall *call) {
    memcpy(swift_bytes(call->runtime, call->result), builtin_bytes(call, 0),
           call->result.layout->size);
    memset(builtin_bytes(call, 0), 0, call->result.layout->size);
}

static void hash(const BuiltinCall *call) {
    builtin_give(call, swift_hash(call->runtime, builtin_argument(call, 0)) >> 1);
}

static void order(const BuiltinCall *call) {
    const uint64_t total = (uint64_t)builtin_integer(call, 1);
    const unsigned choice = total > 1 ? swift_choose_openly(call->runtime) : 0;
    builtin_give(call, swift_arbitrary_order(choice, (uint64_t)builtin_integer(call, 0), total));
}

const Builtin swift_array_builtins[] = {
    {"count", count, 0},
    {"reserve", reserve, false},
    {"grow", reserve, true},
    {"capacity", give_capacity, 0},
    {"append", append, 0},
    {"removeAt", remove_at, 0},
    {"exchange", exchange, 0},
    {"take", take, 0},
    {"hash", hash, 0},
    {"order", order, 0},
    {0},
};
