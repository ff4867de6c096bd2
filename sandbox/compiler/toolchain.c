#include "sandbox/compiler/toolchain.h"

#include "sandbox/compiler/compiler.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Not all of /usr: exercises are installed in its share folders, and containers work in /usr/src.
const char *const TOOLCHAIN_PATHS[] = {
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/libexec",
    "/etc/ld.so.cache",
    NULL,
};

bool toolchain_holds(const char *path) {
    char real[PATH_MAX];
    if (!realpath(path, real)) {
        return false;
    }
    for (const char *const *tree = TOOLCHAIN_PATHS; *tree; tree++) {
        const size_t length = strlen(*tree);
        if (strncmp(real, *tree, length) == 0 && (real[length] == '/' || !real[length])) {
            return true;
        }
    }
    return false;
}

// PATH is not searched: a compiler elsewhere could not read its own files.
const char *compiler_find(void) {
    static const char *const CANDIDATES[] = {
        "/usr/bin/gcc",
        "/usr/local/bin/gcc",
        "/usr/bin/cc",
        "/usr/bin/clang",
    };
    for (size_t index = 0; index < COUNT_OF(CANDIDATES); index++) {
        if (access(CANDIDATES[index], X_OK) == 0) {
            return CANDIDATES[index];
        }
    }
    return NULL;
}
