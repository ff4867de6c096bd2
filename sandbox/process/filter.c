#include "sandbox/process/filter.h"

#include "reference/base/list.h"
#include "reference/base/message.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#define CALLS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Not SCMP_ACT_KILL_PROCESS, which gVisor lacks. With one thread they are the same.
#define ACTION_KILL SCMP_ACT_KILL

typedef const char *const *CallList;

typedef struct Forbidden {
    const char *attempt;
    CallList calls;
} Forbidden;

static const Forbidden FORBIDDEN[] = {
    {MESSAGE("open a file"), CALLS("open", "openat", "openat2", "creat")},
    {MESSAGE("change files"),
     CALLS("unlink", "unlinkat", "rename", "renameat", "renameat2", "mkdir", "mkdirat", "rmdir",
           "link", "linkat", "symlink", "symlinkat", "mknod", "mknodat", "chmod", "fchmodat",
           "truncate")},
    {MESSAGE("use the network"), CALLS("socket", "socketpair")},
    {MESSAGE("start a process or thread"), CALLS("fork", "vfork", "clone", "clone3")},
    {MESSAGE("run another program"), CALLS("execve")},
    {MESSAGE("signal a process"), CALLS("kill", "tkill", "rt_sigqueueinfo")},
    {MESSAGE("reach into another process"),
     CALLS("ptrace", "process_vm_readv", "process_vm_writev")},
};

// Forbidden with some arguments only.
static const Forbidden RESTRICTED[] = {
    {MESSAGE("run another program"), CALLS("execveat")},
    {MESSAGE("signal a process"), CALLS("tgkill")},
    {MESSAGE("reach into another process"), CALLS("prlimit64")},
};

static const CallList COMPUTING_CALLS =
    CALLS("read", "readv", "write", "writev", "close", "brk", "munmap", "mremap", "exit",
          "exit_group", "getpid", "gettid", "rt_sigprocmask", "rt_sigreturn", "clock_gettime",
          "gettimeofday", "time", "restart_syscall");

static const CallList PROGRAM_CALLS =
    CALLS("arch_prctl", "set_tid_address", "lseek", "rt_sigaction", "sigaltstack", "times",
          "nanosleep", "clock_nanosleep", "pause", "ppoll");

static const CallList COMPILER_CALLS = CALLS(
    "access", "faccessat", "faccessat2", "stat", "lstat", "fstat", "newfstatat", "statx",
    "readlink", "readlinkat", "getcwd", "getdents64", "pread64", "pwrite64", "lseek", "ftruncate",
    "dup", "dup2", "dup3", "pipe", "pipe2", "fork", "vfork", "wait4", "mmap", "mprotect", "madvise",
    "arch_prctl", "set_tid_address", "rt_sigaction", "sigaltstack", "getrandom", "getrusage",
    "getrlimit", "sysinfo", "umask", "uname", "getuid", "geteuid", "getgid", "getegid");

static const CallList COMPILER_FILE_CALLS =
    CALLS("open", "openat", "execve", "unlink", "unlinkat", "rename", "renameat", "renameat2");

typedef struct Builder {
    scmp_filter_ctx context;
    int error;
} Builder;

static void check(Builder *builder, int outcome) {
    if (outcome < 0 && !builder->error) {
        builder->error = -outcome;
    }
}

static Builder begin(uint32_t foreign_action) {
    Builder builder = {.context = seccomp_init(SCMP_ACT_ERRNO(ENOSYS))};
    check(&builder, builder.context ? 0 : -ENOMEM);
    check(&builder, seccomp_attr_set(builder.context, SCMP_FLTATR_ACT_BADARCH, foreign_action));
    return builder;
}

// A name that this architecture lacks is passed over.
static void add_rule(Builder *builder, uint32_t action, const char *call, unsigned condition_count,
                     const struct scmp_arg_cmp *conditions) {
    const int number = seccomp_syscall_resolve_name(call);
    if (number >= 0) {
        check(builder, seccomp_rule_add_array(builder->context, action, number, condition_count,
                                              conditions));
    }
}

static void add_all(Builder *builder, uint32_t action, CallList calls) {
    for (; *calls; calls++) {
        add_rule(builder, action, *calls, 0, NULL);
    }
}

static void add_if(Builder *builder, uint32_t action, const char *call,
                   struct scmp_arg_cmp condition) {
    add_rule(builder, action, call, 1, &condition);
}

static struct scmp_arg_cmp equals(unsigned argument, uint64_t value) {
    return (struct scmp_arg_cmp){.arg = argument, .op = SCMP_CMP_EQ, .datum_a = value};
}

static struct scmp_arg_cmp differs(unsigned argument, uint64_t value) {
    return (struct scmp_arg_cmp){.arg = argument, .op = SCMP_CMP_NE, .datum_a = value};
}

static struct scmp_arg_cmp lacks(unsigned argument, uint64_t bits) {
    return (struct scmp_arg_cmp){.arg = argument, .op = SCMP_CMP_MASKED_EQ, .datum_a = bits};
}

// The kernel tries a new filter on every call number, for a cache, as far as its first look at
// anything else. That takes longer than the cache would save.
void filter_begin(Filter *filter) {
    filter->instructions[0] = (struct sock_filter)BPF_STMT(
        BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, instruction_pointer));
    filter->length = 1;
}

static bool finish(Builder *builder, Filter *filter) {
    filter_begin(filter);
    int ends[2]; // libseccomp before 2.6 exports only to a descriptor
    check(builder, pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0 ? 0 : -errno);
    if (!builder->error) {
        check(builder, seccomp_export_bpf(builder->context, ends[1]));
        const size_t room = (FILTER_MAX_LENGTH - filter->length) * sizeof(struct sock_filter);
        const ssize_t size = read(ends[0], filter->instructions + filter->length, room);
        check(builder, size > 0 && (size_t)size < room ? 0 : -E2BIG);
        filter->length += (unsigned short)((size_t)size / sizeof(struct sock_filter));
        close(ends[0]);
        close(ends[1]);
    }
    seccomp_release(builder->context);
    errno = builder->error;
    return !builder->error;
}

static void allow_computing(Builder *builder) {
    add_all(builder, SCMP_ACT_ALLOW, COMPUTING_CALLS);
    // As pthread_once does, even with one thread.
    add_if(builder, SCMP_ACT_ALLOW, "futex", equals(1, FUTEX_WAKE_PRIVATE));
}

static void allow_data_mappings(Builder *builder) {
    add_if(builder, SCMP_ACT_ALLOW, "mmap", lacks(2, PROT_EXEC));
    add_if(builder, SCMP_ACT_ALLOW, "mprotect", lacks(2, PROT_EXEC));
}

// Without this a failed assert would end in SIGSEGV. SIGKILL is left out so that it always means
// that the machine ended the program.
static void allow_raising(Builder *builder, uint32_t forbid) {
    static const int SIGNALS[] = {SIGABRT, SIGFPE, SIGILL, SIGINT, SIGSEGV, SIGTERM};
    const uint64_t self = (uint64_t)getpid();
    add_if(builder, forbid, "tgkill", differs(0, self));
    for (size_t index = 0; index < COUNT_OF(SIGNALS); index++) {
        const struct scmp_arg_cmp conditions[] = {equals(0, self), equals(2, SIGNALS[index])};
        add_rule(builder, SCMP_ACT_ALLOW, "tgkill", COUNT_OF(conditions), conditions);
    }
}

bool filter_for_program(Filter *filter, uint64_t password, bool is_traced) {
    const uint32_t forbid = is_traced ? SCMP_ACT_TRAP : ACTION_KILL;
    Builder builder = begin(forbid);
    allow_computing(&builder);
    allow_data_mappings(&builder);
    allow_raising(&builder, forbid);
    add_all(&builder, SCMP_ACT_ALLOW, PROGRAM_CALLS);
    add_if(&builder, SCMP_ACT_ALLOW, "fcntl", equals(1, F_GETFL)); // for fdopen
    for (size_t index = 0; index < COUNT_OF(FORBIDDEN); index++) {
        add_all(&builder, forbid, FORBIDDEN[index].calls);
    }
    add_if(&builder, SCMP_ACT_ALLOW, "execveat", equals(5, password));
    add_if(&builder, forbid, "execveat", differs(5, password));
    add_if(&builder, forbid, "prlimit64", differs(0, 0));
    return finish(&builder, filter);
}

// Its processes can make no link, folder or thread, and cannot leave their process group.
bool filter_for_compiler(Filter *filter, bool is_traced) {
    static const int FILE_CONTROLS[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL};
    const uint64_t plain_fork = CSIGNAL | CLONE_VM | CLONE_VFORK | CLONE_CHILD_SETTID |
                                CLONE_CHILD_CLEARTID | CLONE_PARENT_SETTID;
    Builder builder = begin(ACTION_KILL);
    allow_computing(&builder);
    add_all(&builder, SCMP_ACT_ALLOW, COMPILER_CALLS);
    add_all(&builder, is_traced ? SCMP_ACT_TRACE(0) : SCMP_ACT_ALLOW, COMPILER_FILE_CALLS);
    add_if(&builder, SCMP_ACT_ALLOW, "clone", lacks(0, ~plain_fork));
    add_if(&builder, SCMP_ACT_ALLOW, "prlimit64", equals(0, 0));
    for (size_t index = 0; index < COUNT_OF(FILE_CONTROLS); index++) {
        add_if(&builder, SCMP_ACT_ALLOW, "fcntl", equals(1, FILE_CONTROLS[index]));
    }
    // Landlock does not cover these, and the linker's output needs no mode.
    add_all(&builder, SCMP_ACT_ERRNO(0), CALLS("chmod", "fchmod", "fchmodat"));
    return finish(&builder, filter);
}

bool filter_install(const Filter *filter) {
    const struct sock_fprog program = {
        .len = filter->length,
        .filter = (struct sock_filter *)filter->instructions,
    };
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0, 0) == 0;
}

static const char *find_attempt(const Forbidden *groups, size_t count, const char *call) {
    for (size_t index = 0; index < count; index++) {
        for (CallList calls = groups[index].calls; *calls; calls++) {
            if (strcmp(*calls, call) == 0) {
                return groups[index].attempt;
            }
        }
    }
    return NULL;
}

const char *filter_attempt(const char *call) {
    const char *attempt = find_attempt(FORBIDDEN, COUNT_OF(FORBIDDEN), call);
    return attempt ? attempt : find_attempt(RESTRICTED, COUNT_OF(RESTRICTED), call);
}
