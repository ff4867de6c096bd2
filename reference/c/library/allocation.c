// The malloc family.
#include "reference/c/library/guest.h"

#include <string.h>

static Cell checked(Machine *machine, Cell block) {
    return block.bits ? block : error_result(machine, ERROR_NO_MEMORY, 0);
}

// UINT64_MAX, which no heap can give, if the product is too large.
static uint64_t array_size(uint64_t count, uint64_t size) {
    return size && count > UINT64_MAX / size ? UINT64_MAX : count * size;
}

static Cell native_malloc(const NativeCall *call) {
    return checked(call->machine, heap_allocate(call->machine, call->arguments[0].bits));
}

static Cell native_calloc(const NativeCall *call) {
    const uint64_t size = array_size(call->arguments[0].bits, call->arguments[1].bits);
    const Cell block = checked(call->machine, heap_allocate(call->machine, size));
    if (block.bits && size) {
        memset(memory_write(call->machine, block, size), 0, size);
    }
    return block;
}

static Cell reallocate(Machine *machine, Cell block, uint64_t size) {
    const Cell moved = heap_reallocate(machine, block, size);
    return size ? checked(machine, moved) : moved;
}

static Cell native_realloc(const NativeCall *call) {
    return reallocate(call->machine, call->arguments[0], call->arguments[1].bits);
}

static Cell native_reallocarray(const NativeCall *call) {
    return reallocate(call->machine, call->arguments[0],
                      array_size(call->arguments[1].bits, call->arguments[2].bits));
}

static Cell native_free(const NativeCall *call) {
    if (call->arguments[0].bits) {
        heap_free(call->machine, call->arguments[0]);
    }
    return cell_of(0);
}

static Cell native_aligned_alloc(const NativeCall *call) {
    const uint64_t alignment = call->arguments[0].bits;
    if (!alignment || (alignment & (alignment - 1))) {
        return error_result(call->machine, ERROR_INVALID, 0);
    }
    return checked(call->machine,
                   heap_allocate_aligned(call->machine, call->arguments[1].bits, alignment));
}

const LibraryEntry allocation_entries[] = {
    NATIVE("void *", "malloc", "__size_t", native_malloc),
    NATIVE("void", "free", "void *", native_free),
    NATIVE("void *", "calloc", "__size_t, __size_t", native_calloc),
    NATIVE("void *", "realloc", "void *, __size_t", native_realloc),
    NATIVE("void *", "reallocarray", "void *, __size_t, __size_t", native_reallocarray),
    NATIVE("void *", "aligned_alloc", "__size_t, __size_t", native_aligned_alloc),
    NATIVE("void *", "memalign", "__size_t, __size_t", native_aligned_alloc),
    DEFINED("int", "posix_memalign", "void **result, __size_t alignment, __size_t size",
            "if (alignment < sizeof(void *) || (alignment & (alignment - 1))) { return 22; }"
            "void *block = aligned_alloc(alignment, size);"
            "if (!block) { return 12; }"
            "*result = block;"
            "return 0;"),
    END_OF_ENTRIES,
};
