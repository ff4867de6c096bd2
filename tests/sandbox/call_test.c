#include "reference/base/list.h"
#include "sandbox/clean_room.h"
#include "tests/support/deployment.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static const SandboxLimits LIMITS = {
    .cpu_milliseconds = 100000,
    .wall_milliseconds = 100000,
    .memory_bytes = 16 << 20,
    .output_bytes = 1 << 20,
};

static void reply_with_length(void *context, Text *reply) {
    text_append_repeated(reply, '\0', *(const size_t *)context);
}

START_TEST(a_reply_is_limited) {
    size_t length = LIMITS.output_bytes;
    const SandboxReport whole = sandbox_call(test_arena, reply_with_length, &length, &LIMITS);
    ck_assert_int_eq(whole.ending, SANDBOX_EXITED);
    ck_assert_uint_eq(whole.output.length, length);
    length++;
    ck_assert_int_eq(sandbox_call(test_arena, reply_with_length, &length, &LIMITS).ending,
                     SANDBOX_FLOODED);
    length = LIMITS.memory_bytes + 1;
    ck_assert_int_eq(sandbox_call(test_arena, reply_with_length, &length, &LIMITS).ending,
                     SANDBOX_OUT_OF_MEMORY);
}

static void crash(void *context, Text *reply) {
    (void)context, (void)reply;
    __builtin_trap();
}

static void spin(void *context, Text *reply) {
    (void)context, (void)reply;
    for (;;) {
    }
}

static void leave(void *context, Text *reply) {
    (void)context, (void)reply;
    _exit(1);
}

START_TEST(a_crash_or_hang_is_only_reported) {
    SandboxLimits limits = LIMITS;
    ck_assert_int_eq(sandbox_call(test_arena, crash, NULL, &limits).ending, SANDBOX_CRASHED);
    ck_assert_int_eq(sandbox_call(test_arena, leave, NULL, &limits).ending, SANDBOX_FAILED);
    limits.cpu_milliseconds = 20;
    ck_assert_int_eq(sandbox_call(test_arena, spin, NULL, &limits).ending, SANDBOX_OUT_OF_CPU);
}

static int inherited;

static void try_to_reach_out(void *canary, Text *reply) {
    char byte;
    const pid_t child = fork();
    if (child == 0) {
        _exit(0);
    }
    text_printf(reply, "%d %d %d %d", open(canary, O_RDONLY), socket(AF_UNIX, SOCK_STREAM, 0),
                (int)read(inherited, &byte, 1), child);
}

static void check_reach(unsigned deployment) {
    (void)deployment;
    const char *canary = scratch_write("canary", "secret");
    ck_assert_int_eq(shell("chmod 777 . canary").status, 0);
    inherited = open(canary, O_RDONLY);
    const SandboxReport report =
        sandbox_call(test_arena, try_to_reach_out, (void *)canary, &LIMITS);
    ck_assert_str_eq(text_string(&report.output), "-1 -1 -1 -1");
}

static const unsigned DEPLOYMENTS[] = {0, AS_ORDINARY_USER, WITHOUT_CHANGE_OF_USER, WITHOUT_SECCOMP,
                                       WITHOUT_SECCOMP | AS_ORDINARY_USER};

START_TEST(a_call_has_no_files_sockets_or_processes) {
    deployment_run(DEPLOYMENTS[_i], check_reach);
}

static const char *loaded = "nothing";

static void tell_what_is_loaded(const Text *request, Text *reply) {
    text_printf(reply, "%s %zu", loaded, request->length);
}

static void crash_in_room(const Text *request, Text *reply) {
    (void)request;
    crash(NULL, reply);
}

static void check_clean_room(unsigned deployment) {
    (void)deployment;
    loaded = "the key";
 const CleanRoom room = clean_room_open();
    Text request = {.arena = test_arena};
    text_append_repeated(&request, 'x', 1000000);
    ck_assert_int_eq(clean_room_call(test_arena, room, crash_in_room, &request, &LIMITS).ending,
                     SANDBOX_CRASHED);
    SandboxReport report =
        clean_room_call(test_arena, room, tell_what_is_loaded, &request, &LIMITS);
    ck_assert_str_eq(text_string(&report.output), "nothing 1000000");

    kill(room.process, SIGKILL);
    while (wait(NULL) > 0) {
    }
    report = clean_room_call(test_arena, room, tell_what_is_loaded, &request, &LIMITS);
    ck_assert_int_eq(report.ending, SANDBOX_FAILED);
    clean_room_close(room);
}

START_TEST(a_clean_room_lacks_what_was_loaded) {
    deployment_run(DEPLOYMENTS[_i], check_clean_room);
}

SUITE(sandbox_call) {
    tcase_add_test(tests, a_reply_is_limited);
    tcase_add_test(tests, a_crash_or_hang_is_only_reported);
    tcase_add_loop_test(tests, a_call_has_no_files_sockets_or_processes, 0, COUNT_OF(DEPLOYMENTS));
    tcase_add_loop_test(tests, a_clean_room_lacks_what_was_loaded, 0, 2);
}
