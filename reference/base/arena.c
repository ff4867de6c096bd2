#include "reference/base/arena.h"

#include "reference/base/unwind.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#define ARENA_IS_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_IS_SANITIZED
#endif
#endif

// ASan is told which bytes of a chunk are in use, so it sees the edges of every block.
#ifdef ARENA_IS_SANITIZED
#include <sanitizer/asan_interface.h>
#define FORBID_BYTES __asan_poison_memory_region
#define ALLOW_BYTES __asan_unpoison_memory_region
#define GAP_BYTES 32
#else
#define FORBID_BYTES(bytes, size) ((void)0)
#define ALLOW_BYTES(bytes, size) ((void)0)
#define GAP_BYTES 0
#endif

enum {
    CHUNK_SIZE = 32 * 1024,
    LARGE_BLOCK = CHUNK_SIZE / 8,
};

typedef struct Chunk {
    struct Chunk *previous;
    struct Chunk *next;
    size_t size;
    alignas(max_align_t) unsigned char bytes[];
} Chunk;

struct Arena {
    Chunk *chunks;
    unsigned char *free_start;
    size_t free_size;
    unsigned char *lent_start;
    size_t lent_size;
    const void *(*prepare_lent)(const void *end);
    uintptr_t prepared_end;
    size_t room; // bytes left under the limit
    Landing *guard;
    const struct Locale *locale;
};

Arena *arena_create(size_t limit) {
    Arena *arena = calloc(1, sizeof *arena);
    if (arena) {
        arena->room = limit < SIZE_MAX / 2 ? limit : SIZE_MAX / 2;
        arena->prepared_end = UINTPTR_MAX;
    }
    return arena;
}

Arena *arena_create_for(const Arena *parent, size_t limit) {
    Arena *arena = arena_create(limit);
    if (arena) {
        arena->locale = parent->locale;
    }
    return arena;
}

Arena *arena_create_scratch(Arena *arena) {
    Arena *scratch = arena_create_for(arena, arena->room);
    if (!scratch) {
        arena_exhaust(arena);
    }
    return scratch;
}

const struct Locale *arena_locale(const Arena *arena) {
    return arena->locale;
}

void arena_set_locale(Arena *arena, const struct Locale *locale) {
    arena->locale = locale;
}

void arena_destroy(Arena *arena) {
    if (!arena) {
        return;
    }
    ALLOW_BYTES(arena->lent_start, arena->lent_size);
    for (Chunk *chunk = arena->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk);
    }
    free(arena);
}

ArenaOutcome arena_guard(Arena *arena, void (*work)(void *context), void *context) {
    Landing *const outer = arena->guard;
    const ArenaOutcome outcome = (ArenaOutcome)unwind_catch(&arena->guard, work, context);
    arena->guard = outer;
    return outcome;
}

static _Noreturn void unwind(Arena *arena, ArenaOutcome outcome) {
    if (!arena->guard) {
        abort();
    }
    unwind_to(arena->guard, (int)outcome);
}

void arena_abandon(Arena *arena) {
    unwind(arena, ARENA_ABANDONED);
}

void arena_exhaust(Arena *arena) {
    unwind(arena, ARENA_EXHAUSTED);
}

static unsigned char *add_chunk(Arena *arena, size_t size, bool is_zeroed) {
    Chunk *chunk = size > arena->room ? NULL
                   : is_zeroed        ? calloc(1, sizeof *chunk + size)
                                      : malloc(sizeof *chunk + size);
    if (!chunk) {
        arena_exhaust(arena);
    }
    arena->room -= size;
    *chunk = (Chunk){.next = arena->chunks, .size = size};
    if (chunk->next) {
        chunk->next->previous = chunk;
    }
    arena->chunks = chunk;
    return chunk->bytes;
}

// Small blocks are zeroed as they are taken, so that a page which is never used is never touched.
static void refill(Arena *arena) {
    arena->free_start = add_chunk(arena, CHUNK_SIZE, false);
    arena->free_size = CHUNK_SIZE;
    arena->prepared_end = UINTPTR_MAX;
    FORBID_BYTES(arena->free_start, CHUNK_SIZE);
}

void arena_lend(Arena *arena, void *bytes, size_t size) {
    arena->lent_size = !bytes ? 0 : size < arena->room ? size : arena->room;
    arena->lent_start = arena->free_start = bytes;
    arena->free_size = arena->lent_size;
    arena->room -= arena->lent_size;
    FORBID_BYTES(bytes, arena->lent_size);
}

void arena_prepare_lent(Arena *arena, const void *(*prepare)(const void *end)) {
    arena->prepare_lent = prepare;
    arena->prepared_end = 0;
}

static void use_up_to(Arena *arena, unsigned char *end) {
    arena->free_size -= (size_t)(end - arena->free_start);
    arena->free_start = end;
    if ((uintptr_t)end > arena->prepared_end) {
        arena->prepared_end = (uintptr_t)arena->prepare_lent(end);
    }
}

static bool is_lent(const Arena *arena, const void *block) {
    return (uintptr_t)block - (uintptr_t)arena->lent_start < arena->lent_size;
}

void *arena_unused(const Arena *arena, size_t *size) {
    *size = arena->free_size;
    return arena->free_start;
}

void arena_visit(Arena *arena, void (*visit)(void *bytes, size_t size)) {
    if (arena->lent_start) {
        visit(arena->lent_start, arena->lent_size);
    }
    for (Chunk *chunk = arena->chunks; chunk; chunk = chunk->next) {
        visit(chunk->bytes, chunk->size);
    }
}

static size_t size_taken(size_t size) {
    const size_t unit = alignof(max_align_t);
    return (size ? (size + unit - 1) / unit * unit : unit) + GAP_BYTES;
}

void *arena_allocate(Arena *arena, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total)) {
        arena_exhaust(arena);
    }
    if (total > LARGE_BLOCK &&
        !(is_lent(arena, arena->free_start) && total < arena->free_size / 2)) {
        return add_chunk(arena, total, true);
    }
    const size_t taken = size_taken(total);
    if (taken > arena->free_size) {
        refill(arena);
    }
    void *block = arena->free_start + GAP_BYTES;
    use_up_to(arena, arena->free_start + taken);
    arena->room += GAP_BYTES;
    ALLOW_BYTES(block, total);
    return memset(block, 0, total);
}

void arena_release(Arena *arena, void *block, size_t size) {
    if (!block) {
        return;
    }
    if (size <= LARGE_BLOCK || is_lent(arena, block)) {
        FORBID_BYTES(block, size);
        return;
    }
    Chunk *chunk = (Chunk *)((unsigned char *)block - offsetof(Chunk, bytes));
    *(chunk->previous ? &chunk->previous->next : &arena->chunks) = chunk->next;
    if (chunk->next) {
        chunk->next->previous = chunk->previous;
    }
    arena->room += chunk->size;
    free(chunk);
}

// The newest small or lent block changes size where it lies. Under ASan it moves, so that stale
// pointers show.
static bool resize_in_place(Arena *arena, unsigned char *block, size_t old_size, size_t new_size) {
    const bool is_small = old_size <= LARGE_BLOCK && new_size <= LARGE_BLOCK;
    if (GAP_BYTES || !block ||
        !(is_small || (is_lent(arena, block) && new_size < arena->lent_size))) {
        return false;
    }
    const size_t room = size_taken(old_size) + arena->free_size;
    if (block + size_taken(old_size) != arena->free_start || size_taken(new_size) > room) {
        return false;
    }
    use_up_to(arena, block + size_taken(new_size));
    memset(block + old_size, 0, new_size > old_size ? new_size - old_size : 0);
    return true;
}

void *arena_resize(Arena *arena, void *block, size_t old_size, size_t new_size) {
    if (resize_in_place(arena, block, old_size, new_size)) {
        return block;
    }
    void *moved = arena_allocate(arena, 1, new_size);
    if (block) {
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
        arena_release(arena, block, old_size);
    }
    return moved;
}
