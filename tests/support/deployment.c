#include "tests/support/deployment.h"

#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <errno.h>
#include <glob.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NOBODY = 65534,
};

bool machine_has_landlock(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}

bool deployment_has_temporary_files(void) {
    glob_t found;
    const bool any = !glob(string_format(test_arena, "%s/*", getenv("TMPDIR")), 0, NULL, &found);
    globfree(&found);
    return any;
}

static void become_ordinary_user(void) {
    ck_assert_int_eq(shell("chown -R %d .", NOBODY).status, 0);
    ck_assert(!setgroups(0, NULL) && !setgid(NOBODY) && !setuid(NOBODY));
    ck_assert_int_eq(prctl(PR_SET_DUMPABLE, 1), 0);
}

static void drop_capabilities(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    ck_assert(!syscall(SYS_capset, &header, none) && !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
}

static void hide_layers(unsigned deployment) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    const uint32_t missing = SCMP_ACT_ERRNO(ENOSYS);
    if (deployment & WITHOUT_LANDLOCK) {
        ck_assert(!seccomp_rule_add(filter, missing, SYS_landlock_create_ruleset, 0));
    }
    if (deployment & WITHOUT_PTRACE) {
        ck_assert(!seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SYS_ptrace, 0));
        // The leak checker of a sanitized build needs ptrace.
        setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
    }
    if (deployment & WITHOUT_SECCOMP) {
        ck_assert(!seccomp_rule_add(filter, missing, SYS_seccomp, 0));
        ck_assert(!seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SYS_prctl, 1,
                                    SCMP_A0(SCMP_CMP_EQ, PR_SET_SECCOMP, 0)));
    }
    ck_assert_int_eq(seccomp_load(filter), 0);
    seccomp_release(filter);
}

static void enter(unsigned deployment) {
    const char *temporary = string_format(test_arena, "%s/temporary", scratch_folder());
    ck_assert((!mkdir(temporary, 0700) || errno == EEXIST) && !setenv("TMPDIR", temporary, 1));
    if (geteuid() == 0 && deployment & AS_ORDINARY_USER) {
        become_ordinary_user();
    }
    if (deployment & WITHOUT_CHANGE_OF_USER) {
        drop_capabilities();
    }
    if (deployment & (WITHOUT_LANDLOCK | WITHOUT_PTRACE | WITHOUT_SECCOMP)) {
        hide_layers(deployment);
    }
    // Whatever is orphaned below this process becomes its child.
    ck_assert_int_eq(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
}

void deployment_run(unsigned deployment, void (*body)(unsigned deployment)) {
    scratch_folder();
    const pid_t process = check_fork();
    if (process == 0) {
        enter(deployment);
        body(deployment);
        ck_assert_msg(waitpid(-1, NULL, WNOHANG | __WALL) < 0, "a process was left");
        ck_assert_msg(!deployment_has_temporary_files(), "a temporary file was left");
        _exit(EXIT_SUCCESS);
    }
    int status;
    if (waitpid(process, &status, 0) != process || status != 0) {
        exit(EXIT_FAILURE); // a further assertion would replace the message of the one that failed
    }
}
