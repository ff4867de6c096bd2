#include "sandbox/pages.h"

#include <sys/mman.h>

// Advice that older C libraries have no name for. A kernel that does not know it just refuses.
enum {
    POPULATE_FOR_WRITING = 23,
    COLLAPSE = 25,
};

enum {
    CODE_BYTES = 8 << 20, // with the constants that follow it
    LENT_BYTES = 512 << 10,
};

// The linker's name for the start of the program's image.
extern char program_start[] __asm__("__ehdr_start");

void pages_join_code(void) {
    madvise(program_start, CODE_BYTES, COLLAPSE);
}

void pages_lend_fresh(Arena *arena, size_t ready_bytes) {
    void *bytes =
        mmap(NULL, LENT_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (bytes != MAP_FAILED) {
        madvise(bytes, ready_bytes, POPULATE_FOR_WRITING);
        arena_lend(arena, bytes, LENT_BYTES);
    }
}
