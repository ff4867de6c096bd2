// Runs part of a test as it would run elsewhere: as an ordinary user, or on a kernel that lacks
// some of the sandbox's layers.
#ifndef TESTS_SUPPORT_DEPLOYMENT_H
#define TESTS_SUPPORT_DEPLOYMENT_H

#include <stdbool.h>

enum {
    AS_ORDINARY_USER = 1 << 0, // if the tests run as one, that changes nothing
    WITHOUT_LANDLOCK = 1 << 1,
    WITHOUT_PTRACE = 1 << 2,
    WITHOUT_SECCOMP = 1 << 3,
    WITHOUT_CHANGE_OF_USER = 1 << 4, // root in a container that has dropped its capabilities
};

// Calls `body` in a process so set up, with TMPDIR in the scratch folder, and then asserts that it
// has left no process and no temporary file.
void deployment_run(unsigned deployment, void (*body)(unsigned deployment));

// Whether TMPDIR holds anything.
bool deployment_has_temporary_files(void);
// Of the machine that runs the tests, whatever is hidden later.
bool machine_has_landlock(void);

#endif
