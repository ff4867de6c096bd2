#include "sandbox/process/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    CODE_BYTES = 8 << 20, // with the constants that follow it
    LEAST_WITHHELD_BYTES = 64 << 10,
};

// The linker's name for the start of the program's image.
extern char program_start[] __asm__("__ehdr_start");

bool pages_join(void *bytes, size_t size) {
    return madvise(bytes, size, PAGES_COLLAPSE) == 0;
}

void pages_join_code(void) {
    static bool has_asked;
    if (!has_asked) {
        has_asked = true;
        pages_join(program_start, CODE_BYTES);
    }
}

void *pages_map(size_t size) {
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

// The kernel does not align shared memory, so a gap with room to spare is found first.
void *pages_map_shared(size_t size) {
    char *gap = pages_map(size + PAGES_HUGE_BYTES);
    pages_unmap(gap, size + PAGES_HUGE_BYTES);
    void *bytes = mmap(gap ? gap + -(uintptr_t)gap % PAGES_HUGE_BYTES : NULL, size,
                       PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void pages_unmap(void *bytes, size_t size) {
    if (bytes) {
        munmap(bytes, size);
    }
}

void pages_fault_in(void *bytes, size_t size) {
    madvise(bytes, size, PAGES_POPULATE_FOR_READING);
}

void pages_withhold(void *bytes, size_t size, bool is_withheld) {
    const size_t page = (size_t)getpagesize();
    const size_t skipped = -(uintptr_t)bytes % page;
    if (size >= LEAST_WITHHELD_BYTES + page) {
        madvise((char *)bytes + skipped, (size - skipped) / page * page,
                is_withheld ? MADV_DONTFORK : MADV_DOFORK);
    }
}
