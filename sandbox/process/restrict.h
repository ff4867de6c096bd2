// Steps by which a child gives up privileges and resources. Each exits if it fails.
#ifndef SANDBOX_PROCESS_RESTRICT_H
#define SANDBOX_PROCESS_RESTRICT_H

#include "sandbox/sandbox.h"

#include <sys/resource.h>
#include <sys/types.h>

// A user and group number for this process alone, or 0 if it has no right to change user.
uid_t restrict_spare_user(void);
uid_t restrict_required_spare_user(void);
// Becomes `spare_user` unless that is 0, and gives up every capability for good.
void restrict_privileges(uid_t spare_user);

// Lowers a limit. One that is already lower stays.
void restrict_resource(int resource, rlim_t most);
// CPU time, core files, and an address space of `mapped_bytes` more than the limit on memory.
void restrict_usage(const SandboxLimits *limits, size_t mapped_bytes);
// No new descriptor, process or file content, whatever the system call filter says.
void restrict_to_computing(void);

#endif
