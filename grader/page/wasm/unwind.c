// Stands in for reference/base/unwind.c, by JavaScript's exceptions.
#include "grader/page/wasm/host.h"

#include <stddef.h>

struct Landing {
    int value;
};

// An exception leaves C's stack pointer where the thrower had it. This function has a frame, so its
// return puts the pointer back.
__attribute__((noinline)) int unwind_catch(Landing **landing, void (*work)(void *context),
                                           void *context) {
    Landing here = {0};
    *landing = &here;
    host_catch(&here, work, context);
    *landing = NULL;
    return here.value;
}

void unwind_to(Landing *landing, int value) {
    landing->value = value;
    host_throw(landing);
}
