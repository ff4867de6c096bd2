// Most of what a confined child costs is page faults, its own and its parent's. These avoid many.
#ifndef SANDBOX_PROCESS_PAGES_H
#define SANDBOX_PROCESS_PAGES_H

#include <stdbool.h>
#include <stddef.h>

// Advice that older C libraries have no name for. A kernel that does not know it just refuses.
enum {
    PAGES_POPULATE_FOR_READING = 22,
    PAGES_COLLAPSE = 25,
};

enum {
    PAGES_HUGE_BYTES = 2 << 20,
};

// Asks for memory that is in use to become huge pages. False if the kernel declines.
bool pages_join(void *bytes, size_t size);
// Asks, once, for the program's code in huge pages, which later runs then find ready. A child
// inherits no mapping of the code, and has to fault in whatever it runs. A kernel may decline.
void pages_join_code(void);

// Whole pages in one piece, or NULL. They take no memory until they are used.
void *pages_map(size_t size);
// Likewise, but shared with later forks, and placed so that it can be joined.
void *pages_map_shared(size_t size);
void pages_unmap(void *bytes, size_t size);

// Maps shared pages at one go.
void pages_fault_in(void *bytes, size_t size);

// Whether later forks lack this memory. A fork costs time for each page that it inherits, and its
// parent a fault at the next write to each. Small pieces are always inherited, which is cheaper.
void pages_withhold(void *bytes, size_t size, bool is_withheld);

#endif
