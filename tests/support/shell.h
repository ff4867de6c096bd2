// Commands and scratch files for end-to-end tests.
#ifndef TESTS_SUPPORT_SHELL_H
#define TESTS_SUPPORT_SHELL_H

#include "reference/base/text.h"

typedef struct ShellResult {
    int status;
    const char *out;
    const char *err;
} ShellResult;

// A folder of this test's own, removed when the test ends.
const char *scratch_folder(void);
// Writes a file in the scratch folder and returns its full path.
const char *scratch_write(const char *name, const char *content);
const char *scratch_write_bytes(const char *name, const void *bytes, size_t length);
const char *read_whole_file(const char *path);

// Runs a shell command in the scratch folder. `stackgrade` is the built program, and $ROOT is the
// top of the checkout.
ShellResult shell(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
