#include "sandbox/layers.h"

#include "sandbox/process/child.h"
#include "sandbox/process/filter.h"
#include "sandbox/process/restrict.h"

#include <unistd.h>

static void try_seccomp(void *context) {
    (void)context;
    Filter filter;
    filter_for_call(&filter);
    restrict_privileges(0);
    child_require(filter_install(&filter), "install a seccomp filter");
    child_require(getppid() < 0, "rely on a seccomp filter");
}

const char *layer_try_seccomp(Arena *arena) {
    return child_try(arena, try_seccomp, NULL);
}
