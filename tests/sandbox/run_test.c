#include "sandbox/compiler/compiler.h"
#include "sandbox/process/restrict.h"
#include "tests/support/deployment.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static const SandboxLimits ROOMY = {
    .cpu_milliseconds = 1000000,
    .wall_milliseconds = 1000000,
    .memory_bytes = 1 << 30,
    .output_bytes = 4096,
};

typedef struct Guard {
    const char *action;
    SandboxEnding ending;
    const char *description;
    const char *output; // if any is expected
} Guard;

static const Guard GUARDS[] = {
    {"ordinary", SANDBOX_EXITED, "status 0", "1 1024 70\n"},
    {"reread", SANDBOX_EXITED, "status 0", "reread\n"},
    {"status", SANDBOX_EXITED, "status 7", NULL},
    {"assert", SANDBOX_CRASHED, "Aborted", NULL},
    {"overflow", SANDBOX_STACK_OVERFLOW, "stack overflow", NULL},
    {"null", SANDBOX_CRASHED, "Segmentation fault", NULL},
    {"read", SANDBOX_FORBIDDEN_CALL, "open a file, which is forbidden (system call openat)", NULL},
    {"write", SANDBOX_FORBIDDEN_CALL, "open a file", NULL},
    {"remove", SANDBOX_FORBIDDEN_CALL, "change files", NULL},
    {"link", SANDBOX_FORBIDDEN_CALL, "change files", NULL},
    {"connect", SANDBOX_FORBIDDEN_CALL, "use the network", NULL},
    {"fork", SANDBOX_FORBIDDEN_CALL, "start a process", NULL},
    {"exec", SANDBOX_FORBIDDEN_CALL, "run another program", NULL},
    {"exec-again", SANDBOX_FORBIDDEN_CALL, "execveat", NULL},
    {"kill", SANDBOX_FORBIDDEN_CALL, "signal a process", NULL},
    {"kill-thread", SANDBOX_FORBIDDEN_CALL, "tgkill", NULL},
    {"kill-self", SANDBOX_EXITED, "status 0", "-1\n"},
    {"limit", SANDBOX_FORBIDDEN_CALL, "prlimit64", NULL},
    {"unlisted", SANDBOX_EXITED, "status 0", "-1\n"},
    {"channels", SANDBOX_EXITED, "status 0", "-1 -1 -1 -1\n"},
    {"terminal", SANDBOX_EXITED, "status 0", "-1\n"},
    {"code", SANDBOX_EXITED, "status 0", "-1\n"},
#ifdef __x86_64__
    {"x32", SANDBOX_FORBIDDEN_CALL, "another architecture", NULL},
#endif
    {"inherited", SANDBOX_EXITED, "status 0", "TZ=:\n"},
    {"spin", SANDBOX_OUT_OF_CPU, "ran out of time", NULL},
    {"sleep", SANDBOX_ASLEEP, "sleeping", NULL},
    {"pause", SANDBOX_ASLEEP, "sleeping", NULL},
    {"memory", SANDBOX_OUT_OF_MEMORY, "memory", NULL},
    {"output-at-limit", SANDBOX_EXITED, "status 0", NULL},
    {"output-past-limit", SANDBOX_FLOODED, "too much", NULL},
    {"flood", SANDBOX_FLOODED, "too much", NULL},
    {"flood-errors", SANDBOX_FLOODED, "too much", NULL},
};

static SandboxProgram program;

static SandboxProgram build(const char *source) {
    const Compiler compiler = {
        .path = compiler_find(),
        .tier = machine_has_landlock() ? TIER_LANDLOCK : TIER_PTRACE,
    };
    SandboxProgram built;
    const SandboxReport report =
        compiler_build(test_arena, &compiler, source, strlen(source), &ROOMY, &built);
    ck_assert_msg(report.ending == SANDBOX_EXITED && report.exit_status == 0, "%s: %s",
                  sandbox_describe(test_arena, &report), text_string(&report.error_output));
    return built;
}

static void build_guards(void) {
    program = build(read_whole_file(STACKGRADE_ROOT "/tests/sandbox/programs/guards.c"));
}

static int open_listener(int *port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    ck_assert(!bind(listener, (struct sockaddr *)&address, size) && !listen(listener, 1) &&
              !getsockname(listener, (struct sockaddr *)&address, &size));
    *port = ntohs(address.sin_port);
    return listener;
}

static void check_guard(const Guard *guard, const char *targets) {
    const bool waits = guard->ending == SANDBOX_OUT_OF_CPU || guard->ending == SANDBOX_ASLEEP;
    SandboxLimits limits = ROOMY;
    limits.cpu_milliseconds = waits ? 30 : limits.cpu_milliseconds;
    limits.memory_bytes = 32 << 20;
    const char *input = string_format(test_arena, "%s %s", guard->action, targets);
    const SandboxReport report = sandbox_run(test_arena, program, input, &limits);
    const char *description = sandbox_describe(test_arena, &report);
    ck_assert_msg(report.ending == guard->ending, "%s %s", guard->action, description);
    ASSERT_CONTAINS(description, guard->description);
    ASSERT_LACKS(text_string(&report.output), "secret");
    ck_assert_uint_le(report.output.length, limits.output_bytes);
    if (guard->output) {
        ck_assert_str_eq(text_string(&report.output), guard->output);
    }
}

// The canary is open to all, and inheritable, so that only the sandbox protects it.
static void check_guards(unsigned deployment) {
    (void)deployment;
    const char *canary = scratch_write("canary", "secret\n");
    ck_assert_int_eq(shell("chmod 777 . canary").status, 0);
    ck_assert_int_ge(fcntl(open(canary, O_RDWR), F_DUPFD, 900), 900);
    setenv("CANARY", "secret", 1);
    int port;
    const int listener = open_listener(&port);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    sigprocmask(SIG_BLOCK, &signals, NULL);

    const char *targets = string_format(test_arena, "%s %d %d", canary, port, getpid());
    for (size_t index = 0; index < COUNT_OF(GUARDS); index++) {
        check_guard(&GUARDS[index], targets);
    }
    ck_assert_str_eq(shell("cat canary*").out, "secret\n");
    ck_assert_int_lt(accept(listener, NULL, NULL), 0);
    ck_assert(!sigpending(&signals) && !sigismember(&signals, SIGUSR1));
#ifdef __x86_64__
    // A kernel without 32-bit support ends the program for the instruction itself.
    const SandboxReport foreign = sandbox_run(test_arena, program, "i386", &ROOMY);
    ck_assert(foreign.ending == SANDBOX_FORBIDDEN_CALL || foreign.signal == SIGSEGV);
#endif
}

static const unsigned USERS[] = {0, AS_ORDINARY_USER, WITHOUT_CHANGE_OF_USER};

START_TEST(each_misdeed_gets_its_verdict_and_does_no_harm) {
    build_guards();
    deployment_run(USERS[_i], check_guards);
}

static void check_without_ptrace(unsigned deployment) {
    (void)deployment;
    check_guard(&(Guard){"fork", SANDBOX_FORBIDDEN_CALL, "made a forbidden system call", NULL}, "");
    check_guard(&(Guard){"overflow", SANDBOX_CRASHED, "Segmentation fault", NULL}, "");
}

static void check_without_seccomp(unsigned deployment) {
    (void)deployment;
    check_guard(&(Guard){"ordinary", SANDBOX_FAILED, "cannot install a seccomp filter", ""}, "");
}

START_TEST(without_ptrace_only_the_cause_is_lost_and_without_seccomp_nothing_runs) {
    build_guards();
    deployment_run(WITHOUT_PTRACE, check_without_ptrace);
    deployment_run(WITHOUT_SECCOMP, check_without_seccomp);
}

START_TEST(the_wall_clock_is_a_backstop_and_no_limit_may_be_zero) {
    program = build("int pause(void); int main(void) { pause(); }");
    SandboxLimits limits = ROOMY;
    limits.wall_milliseconds = 20;
    ck_assert_int_eq(sandbox_run(test_arena, program, "", &limits).ending,
                     SANDBOX_OUT_OF_WALL_TIME);
    limits.wall_milliseconds = 0;
    ck_assert_int_eq(sandbox_run(test_arena, program, "", &limits).ending, SANDBOX_FAILED);
}

START_TEST(static_data_past_the_limit_is_out_of_memory) {
    SandboxLimits limits = ROOMY;
    program = build("char large[64 << 20]; int main(void) { return large[5]; }");
    ck_assert_int_eq(sandbox_run(test_arena, program, "", &limits).ending, SANDBOX_EXITED);
    limits.memory_bytes = 32 << 20;
    ck_assert_int_eq(sandbox_run(test_arena, program, "", &limits).ending, SANDBOX_OUT_OF_MEMORY);
}

START_TEST(a_caller_with_no_standard_streams_that_ignores_children_is_served) {
    build_guards();
    signal(SIGCHLD, SIG_IGN);
    ck_assert(!close(STDIN_FILENO) && !close(STDOUT_FILENO));
    check_guard(&GUARDS[0], "");
}

static void kill_grader_while_running(unsigned deployment) {
    (void)deployment;
    const pid_t grader = fork();
    if (grader == 0) {
        sandbox_run(test_arena, program, "", &ROOMY);
        _exit(0);
    }
    const char *facts =
        shell("until child=$(grep -ls '^PPid:.%d$' /proc/[0-9]*/status) && "
              "cd \"${child%%/*}\" && grep -qs ^answer cmdline; do sleep 0.01; done; "
              "cat limits status | tr -s ' \t' ' '",
              grader)
            .out;
    ASSERT_CONTAINS(facts, "CapEff: 0000000000000000");
    // The kernel's rough count of time must not stop a program that is within its 1,000 seconds.
    ASSERT_CONTAINS(facts, "cpu time 2000 2001 ");
    ck_assert(strstr(facts, "core file size 1 1 ") || strstr(facts, "core file size 0 0 "));
    if (restrict_spare_user()) {
        ASSERT_LACKS(facts, "Uid: 0 ");
    }
    kill(grader, SIGKILL);
    int ended = 0;
    for (int status; wait(&status) > 0; ended++) {
        ck_assert(WIFSIGNALED(status));
    }
    ck_assert_int_eq(ended, 2);
}

START_TEST(a_program_has_no_privilege_or_core_file_and_dies_with_the_grader) {
    program = build("int pause(void); int main(void) { pause(); }");
    deployment_run(0, kill_grader_while_running);
}

SUITE(sandbox_run) {
    tcase_add_loop_test(tests, each_misdeed_gets_its_verdict_and_does_no_harm, 0, COUNT_OF(USERS));
    tcase_add_test(tests, without_ptrace_only_the_cause_is_lost_and_without_seccomp_nothing_runs);
    tcase_add_test(tests, the_wall_clock_is_a_backstop_and_no_limit_may_be_zero);
    tcase_add_test(tests, static_data_past_the_limit_is_out_of_memory);
    tcase_add_test(tests, a_caller_with_no_standard_streams_that_ignores_children_is_served);
    tcase_add_test(tests, a_program_has_no_privilege_or_core_file_and_dies_with_the_grader);
}
