#include "sandbox/process/restrict.h"

#include "reference/base/list.h"
#include "sandbox/process/child.h"

#include <errno.h>
#include <grp.h>
#include <linux/capability.h>
#include <signal.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    // Neither Debian nor systemd gives out these numbers.
    FIRST_SPARE_USER = 0x70000000,
    // For a container that maps only 65,536 users.
    FIRST_LOW_SPARE_USER = 65000,
    LOW_SPARE_USERS = 533,
    // Too small for a core file, and the one value that also stops a dump to a pipe.
    NO_CORE = 1,
};

typedef struct Capabilities {
    struct __user_cap_header_struct header;
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3];
} Capabilities;

// Changing user is not enough: we must still end the child, and give and take its files.
static bool may_manage_other_users(void) {
    const unsigned needed = 1U << CAP_SETUID | 1U << CAP_SETGID | 1U << CAP_KILL | 1U << CAP_CHOWN |
                            1U << CAP_DAC_OVERRIDE;
    Capabilities held = {.header.version = _LINUX_CAPABILITY_VERSION_3};
    return syscall(SYS_capget, &held.header, held.sets) == 0 &&
           (held.sets[0].effective & needed) == needed;
}

// Whether a number is mapped in this user namespace shows only by trying it.
static bool is_usable(uid_t user) {
    const uid_t own = (uid_t)setfsuid(user);
    return (uid_t)setfsuid(own) == user;
}

uid_t restrict_spare_user(void) {
    if (geteuid() != 0 || !may_manage_other_users()) {
        return 0;
    }
    const uid_t process = (uid_t)getpid();
    const uid_t candidates[] = {
        FIRST_SPARE_USER + process,
        FIRST_LOW_SPARE_USER + process % LOW_SPARE_USERS,
    };
    for (size_t index = 0; index < COUNT_OF(candidates); index++) {
        if (is_usable(candidates[index])) {
            return candidates[index];
        }
    }
    return 0;
}

uid_t restrict_required_spare_user(void) {
    const uid_t user = restrict_spare_user();
    errno = EPERM;
    child_require(user != 0, "become a spare user");
    return user;
}

void restrict_privileges(uid_t spare_user) {
    const pid_t parent = getppid();
    if (spare_user) {
        child_require(setgroups(0, NULL) == 0 &&
                          setresgid(spare_user, spare_user, spare_user) == 0 &&
                          setresuid(spare_user, spare_user, spare_user) == 0,
                      "become a spare user");
    }
    Capabilities none = {.header.version = _LINUX_CAPABILITY_VERSION_3};
    child_require(syscall(SYS_capset, &none.header, none.sets) == 0 &&
                      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0,
                  "give up privileges");
    // A change of user undoes the tie.
    child_die_with(parent, SIGKILL);
}

static void lower_limit(int resource, rlim_t soft, rlim_t hard) {
    struct rlimit limit;
    child_require(getrlimit(resource, &limit) == 0, "read a limit");
    limit.rlim_max = hard < limit.rlim_max ? hard : limit.rlim_max;
    limit.rlim_cur = soft < limit.rlim_max ? soft : limit.rlim_max;
    child_require(setrlimit(resource, &limit) == 0, "set a limit");
}

void restrict_resource(int resource, rlim_t most) {
    lower_limit(resource, most, most);
}

void restrict_usage(const SandboxLimits *limits, size_t mapped_bytes) {
    // The kernel counts whole ticks, which overcharges on a busy machine, so this is a backstop at
    // twice the limit. The gap lets SIGXCPU, which tells the cause, come before SIGKILL.
    const rlim_t seconds = ((rlim_t)limits->cpu_milliseconds * 2 + 999) / 1000;
    lower_limit(RLIMIT_CPU, seconds, seconds + 1);
    restrict_resource(RLIMIT_CORE, NO_CORE);
    restrict_resource(RLIMIT_AS, mapped_bytes + limits->memory_bytes);
}

void restrict_to_computing(void) {
    restrict_resource(RLIMIT_NOFILE, 0);
    restrict_resource(RLIMIT_NPROC, 0);
    restrict_resource(RLIMIT_FSIZE, 0);
}
