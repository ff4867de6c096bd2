#include "sandbox/compiler/broker.h"

#include "reference/base/list.h"
#include "sandbox/compiler/toolchain.h"
#include "sandbox/process/child.h"
#include "sandbox/process/tracee.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>

typedef enum PathUse {
    USE_OPEN, // the next argument says how
    USE_RUN,
    USE_CHANGE,
} PathUse;

typedef struct PathArgument {
    long call;
    int index;
    bool follows_folder; // the argument before it is a folder's descriptor
    PathUse use;
} PathArgument;

static const PathArgument PATH_ARGUMENTS[] = {
    {SYS_openat, 1, true, USE_OPEN},      {SYS_execve, 0, false, USE_RUN},
    {SYS_unlinkat, 1, true, USE_CHANGE},  {SYS_renameat, 1, true, USE_CHANGE},
    {SYS_renameat, 3, true, USE_CHANGE},  {SYS_renameat2, 1, true, USE_CHANGE},
    {SYS_renameat2, 3, true, USE_CHANGE},
#ifdef SYS_open
    {SYS_open, 0, false, USE_OPEN},       {SYS_unlink, 0, false, USE_CHANGE},
    {SYS_rename, 0, false, USE_CHANGE},   {SYS_rename, 1, false, USE_CHANGE},
#endif
};

void broker_submit(void) {
    // After a change of user, only a dumpable process can be read without CAP_SYS_PTRACE.
    child_require(prctl(PR_SET_DUMPABLE, 1) == 0 && tracee_request(PTRACE_TRACEME, 0, 0, 0) == 0,
                  "use ptrace");
    raise(SIGSTOP);
}

// The compiler can make no link or folder, so such a name is a plain file or nothing.
static bool is_in_job_folder(const char *path) {
    const char *name = string_starts_with(path, "./") ? path + 2 : path;
    return !strchr(name, '/') && !string_equal(name, "..");
}

// A way through /proc or /dev could lead us to one file and the compiler to another.
static bool is_in_toolchain(const char *path) {
    return path[0] == '/' && !strstr(path, "/proc/") && !strstr(path, "/dev/") &&
           toolchain_holds(path);
}

static bool is_allowed_path(pid_t tracee, const TraceeState *state, const PathArgument *argument) {
    const uint64_t *value = &state->arguments[argument->index];
    char path[PATH_MAX];
    if (!tracee_read_string(tracee, *value, path, sizeof path)) {
        return false;
    }
    if (is_in_job_folder(path)) {
        return argument->use != USE_RUN &&
               (!argument->follows_folder || (int)value[-1] == AT_FDCWD);
    }
    const bool changes = argument->use == USE_CHANGE ||
                         (argument->use == USE_OPEN && value[1] & (O_ACCMODE | O_CREAT | O_TRUNC));
    return !changes && is_in_toolchain(path);
}

static bool is_allowed_call(pid_t tracee) {
    TraceeState state;
    if (!tracee_read_state(tracee, &state)) {
        return false;
    }
    bool is_known = false;
    for (size_t index = 0; index < COUNT_OF(PATH_ARGUMENTS); index++) {
        if (PATH_ARGUMENTS[index].call == state.call) {
            if (!is_allowed_path(tracee, &state, &PATH_ARGUMENTS[index])) {
                return false;
            }
            is_known = true;
        }
    }
    return is_known;
}

void broker_answer(pid_t tracee, int status) {
    const int event = status >> 16;
    int signal = event ? 0 : WSTOPSIG(status);
    if (signal == SIGSTOP) { // how each process starts
        tracee_request(PTRACE_SETOPTIONS, tracee, 0,
                       PTRACE_O_TRACESECCOMP | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK |
                           PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL);
        signal = 0;
    }
    if (event == PTRACE_EVENT_SECCOMP && !is_allowed_call(tracee) &&
        !tracee_refuse_call(tracee, ENOENT)) {
        kill(tracee, SIGKILL);
    }
    tracee_request(PTRACE_CONT, tracee, 0, (uintptr_t)signal);
}
