// What the page's script gives the WebAssembly (script/worker/instance.js).
#ifndef GRADER_PAGE_WASM_HOST_H
#define GRADER_PAGE_WASM_HOST_H

#include "reference/base/unwind.h"

// Calls the work, and returns early if host_throw names this landing.
void host_catch(Landing *landing, void (*work)(void *context), void *context);
_Noreturn void host_throw(Landing *landing);
// Unicode NFKC, in memory from malloc.
char *host_normalise(const char *text);

#endif
