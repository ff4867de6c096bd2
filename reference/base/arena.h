// Memory that is released all at once, and the one way to unwind out of work that uses it.
#ifndef REFERENCE_BASE_ARENA_H
#define REFERENCE_BASE_ARENA_H

#include <stddef.h>

typedef struct Arena Arena;

typedef enum ArenaOutcome {
    ARENA_DONE,
    ARENA_ABANDONED, // the work called arena_abandon
    ARENA_EXHAUSTED, // the arena's limit or the host's memory ran out
} ArenaOutcome;

// Returns NULL if the host has no memory. `limit` caps the bytes held at once.
Arena *arena_create(size_t limit);
// The same, with the locale of `parent`.
Arena *arena_create_for(const Arena *parent, size_t limit);
// One with the locale of `arena` and the room that it has left. Exhausts `arena` if it cannot be
// made.
Arena *arena_create_scratch(Arena *arena);
// Has a new arena take blocks, large ones too, from this memory first. It stays the caller's, and
// must be aligned for any type. NULL lends nothing.
void arena_lend(Arena *arena, void *bytes, size_t size);
// Has `prepare` called before lent memory is first used, with the end of what is about to be. It
// returns how far that memory is now ready.
void arena_prepare_lent(Arena *arena, const void *(*prepare)(const void *end));

// The memory that its next small blocks will come from.
void *arena_unused(const Arena *arena, size_t *size);
// Calls `visit` for each piece of memory that the arena holds.
void arena_visit(Arena *arena, void (*visit)(void *bytes, size_t size));
void arena_destroy(Arena *arena);

// An arena serves one job, so it also knows the language of that job's messages. NULL is English,
// which a new arena starts with.
const struct Locale *arena_locale(const Arena *arena);
void arena_set_locale(Arena *arena, const struct Locale *locale);

// Runs `work`, and comes back here if it abandons or exhausts the arena. Guards nest. Work under
// a guard must hold nothing but arena memory across an allocation, since unwinding frees nothing.
ArenaOutcome arena_guard(Arena *arena, void (*work)(void *context), void *context);
_Noreturn void arena_abandon(Arena *arena);
// Passes exhaustion on to the innermost guard, such as from a second arena that ran out.
_Noreturn void arena_exhaust(Arena *arena);

// Zeroed and aligned for any type. Never NULL: failure unwinds to the innermost guard, and aborts
// if there is none.
void *arena_allocate(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
// Gives a block `new_size` bytes, zeroed past the old end, and may move it. `block` may be NULL.
void *arena_resize(Arena *arena, void *block, size_t old_size, size_t new_size)
    __attribute__((returns_nonnull));
// Gives a large block back early; a small one stays until the arena goes.
void arena_release(Arena *arena, void *block, size_t size);

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate((arena), 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate((arena), (count), sizeof(Type)))

#endif
