// Most of what a confined child costs is page faults, its own and its parent's. These avoid many.
#ifndef SANDBOX_PAGES_H
#define SANDBOX_PAGES_H

#include "reference/base/arena.h"

// Asks for the program's code in huge pages, which later runs then find ready. A child inherits no
// mapping of the code, and has to fault in whatever it runs. A kernel may decline.
void pages_join_code(void);

// Lends a new arena memory whose first `ready_bytes` are faulted in at one go. It is never freed.
void pages_lend_fresh(Arena *arena, size_t ready_bytes);

#endif
