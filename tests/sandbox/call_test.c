#include "reference/base/list.h"
#include "sandbox/clean_room.h"
#include "sandbox/process/child.h"
#include "sandbox/process/pages.h"
#include "tests/support/deployment.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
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

enum {
    SCRIBBLE_BYTES = 200 << 10
};

static void scribble(void *reply_length, Text *reply) {
    memset(arena_allocate(reply->arena, 1, SCRIBBLE_BYTES), 'x', SCRIBBLE_BYTES);
    text_append_repeated(reply, 'x', *(const size_t *)reply_length);
}

// Beyond its own block, as a child that has been taken over might.
__attribute__((no_sanitize_address)) static void count_scribbles(void *context, Text *reply) {
    (void)context;
    const volatile char *bytes = arena_allocate(reply->arena, 1, 1);
    int count = 0;
    for (size_t i = 0; i < LIMITS.output_bytes * 3 / 2; i += 64) {
        count += bytes[i] == 'x';
    }
    text_printf(reply, "%d", count);
}

START_TEST(a_child_finds_nothing_of_the_last) {
    // By the last round the memory has become a huge page, where the kernel has those.
    for (int round = 0; round <= 10; round++) {
        size_t length = _i && round % 10 == 0 ? LIMITS.output_bytes : 1;
        const SandboxReport first = sandbox_call(test_arena, scribble, &length, &LIMITS);
        ck_assert_uint_eq(strspn(text_string(&first.output), "x"), length);
        const SandboxReport second = sandbox_call(test_arena, count_scribbles, NULL, &LIMITS);
        ck_assert_str_eq(text_string(&second.output), "0");
    }
}

static const char *count_shared_mappings(pid_t process) {
    return shell("grep -c ' rw-s ' /proc/%d/maps", process).out;
}

START_TEST(another_fork_lacks_the_memory_that_children_share) {
    size_t length = 1;
    const char *before = count_shared_mappings(getpid());
    sandbox_call(test_arena, scribble, &length, &LIMITS);
    const pid_t other = fork();
    if (other == 0) {
        _exit(raise(SIGSTOP));
    }
    waitpid(other, NULL, WUNTRACED);
    const char *after = count_shared_mappings(other);
    kill(other, SIGKILL);
    waitpid(other, NULL, 0);
    ck_assert_str_eq(after, before);
    ck_assert_str_ne(count_shared_mappings(getpid()), before);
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

static void fail_a_step(void *context, Text *reply) {
    (void)context, (void)reply;
    errno = ENOSPC;
    child_require(false, "take a step");
}

START_TEST(a_failed_step_is_named_and_then_forgotten) {
    size_t length = 1;
    const SandboxReport report = sandbox_call(test_arena, fail_a_step, NULL, &LIMITS);
    ck_assert_int_eq(report.ending, SANDBOX_FAILED);
    ck_assert_str_eq(report.problem, "cannot take a step: No space left on device");
    ck_assert_int_eq(sandbox_call(test_arena, scribble, &length, &LIMITS).ending, SANDBOX_EXITED);
}

static void try_mappings(void *context, Text *reply) {
    (void)context;
    static const int protections[] = {PROT_READ | PROT_WRITE, PROT_READ | PROT_EXEC,
                                      PROT_READ | PROT_WRITE | PROT_EXEC};
    for (size_t i = 0; i < COUNT_OF(protections); i++) {
        const void *page = mmap(NULL, 1, protections[i], MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        text_append(reply, page == MAP_FAILED ? "refused " : "mapped ");
    }
    text_append(reply, mprotect(pages_map(1), 1, PROT_EXEC) < 0 ? "refused" : "changed");
}

START_TEST(a_call_can_map_data_but_no_code) {
    const SandboxReport report = sandbox_call(test_arena, try_mappings, NULL, &LIMITS);
    ck_assert_str_eq(text_string(&report.output), "mapped refused refused refused");
}

#ifdef __x86_64__
// i386's time(NULL).
static void call_as_i386(void *context, Text *reply) {
    (void)context, (void)reply;
    long number = 13;
    __asm__ volatile("int $0x80" : "+a"(number) : "b"(0) : "memory");
}

START_TEST(a_call_of_another_architecture_ends_the_child) {
    const SandboxEnding ending = sandbox_call(test_arena, call_as_i386, NULL, &LIMITS).ending;
    ck_assert(ending == SANDBOX_FORBIDDEN_CALL || ending == SANDBOX_CRASHED); // with no i386 at all
}
#endif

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
    tcase_add_loop_test(tests, a_child_finds_nothing_of_the_last, 0, 2);
    tcase_add_test(tests, another_fork_lacks_the_memory_that_children_share);
    tcase_add_test(tests, a_crash_or_hang_is_only_reported);
    tcase_add_test(tests, a_failed_step_is_named_and_then_forgotten);
    tcase_add_test(tests, a_call_can_map_data_but_no_code);
#ifdef __x86_64__
    tcase_add_test(tests, a_call_of_another_architecture_ends_the_child);
#endif
    tcase_add_loop_test(tests, a_call_has_no_files_sockets_or_processes, 0, COUNT_OF(DEPLOYMENTS));
    tcase_add_loop_test(tests, a_clean_room_lacks_what_was_loaded, 0, 2);
}
