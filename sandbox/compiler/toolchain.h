// The part of the file system that the compiler may read.
#ifndef SANDBOX_COMPILER_TOOLCHAIN_H
#define SANDBOX_COMPILER_TOOLCHAIN_H

#include <stdbool.h>

// Folders and files, some of which may not exist. The list ends with NULL.
extern const char *const TOOLCHAIN_PATHS[];

// Whether the path, with its links followed, exists and lies in the toolchain.
bool toolchain_holds(const char *path);

#endif
