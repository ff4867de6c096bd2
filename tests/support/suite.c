#include "tests/support/suite.h"

#include "sandbox/clean_room.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    TIMEOUT_SECONDS = 180, // only there to end a hang
    MOST_SUITES = 256,
};

Arena *test_arena;

static struct {
    const char *name;
    SRunner *runner;
} suites[MOST_SUITES];
static size_t suite_count;

// In memory that the workers share.
typedef struct Progress {
    atomic_size_t next_suite;
    atomic_int run;
    atomic_int failed;
} Progress;

static void create_arena(void) {
    test_arena = arena_create((size_t)2 << 30);
}

static void destroy_arena(void) {
    arena_destroy(test_arena);
}

void suite_register(const char *name, void (*add_tests)(TCase *tests)) {
    const char *only = getenv("CK_RUN_SUITE");
    if (only && strcmp(only, name) != 0) {
        return;
    }
    if (suite_count == MOST_SUITES) {
        abort();
    }
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(tests, create_arena, destroy_arena);
    add_tests(tests);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, tests);
    suites[suite_count].name = name;
    suites[suite_count++].runner = srunner_create(suite);
}

void assert_contains_at(const char *text, const char *part, bool expected, const char *file,
                        int line) {
    ck_assert_msg(text && (strstr(text, part) != NULL) == expected,
                  "%s:%d: expected %s \"%.300s\" in:\n%.3000s", file, line,
                  expected ? "to find" : "no", part, text ? text : "(null)");
}

// SplitMix64.
uint32_t random_below(uint64_t *seed, uint32_t bound) {
    uint64_t mixed = *seed += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)((mixed ^ mixed >> 31) % bound);
}

static void run_suites(Progress *progress) {
    for (size_t index; (index = progress->next_suite++) < suite_count;) {
        SRunner *runner = suites[index].runner;
        const time_t start = time(NULL);
        srunner_run_all(runner, CK_SILENT);
        const int failed = srunner_ntests_failed(runner);
        progress->run += srunner_ntests_run(runner);
        progress->failed += failed;
        printf("%s: %d tests in %.0f s\n", suites[index].name, srunner_ntests_run(runner),
               difftime(time(NULL), start));
        if (failed > 0) {
            srunner_print(runner, CK_NORMAL);
        }
        fflush(stdout);
    }
}

// Each core takes the next suite that is left.
int main(int count, char **arguments) {
    (void)count;
    clean_room_keep_if_asked(arguments[0]);
    Progress *progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (progress == MAP_FAILED) {
        return EXIT_FAILURE;
    }
    for (long workers = sysconf(_SC_NPROCESSORS_ONLN); workers > 0; workers--) {
        if (fork() == 0) {
            run_suites(progress);
            return EXIT_SUCCESS;
        }
    }
    bool has_finished = true;
    for (int status; wait(&status) > 0;) {
        has_finished &= status == 0;
    }
    const int run = progress->run;
    const int failed = progress->failed;
    printf("%d passed, %d failed\n", run - failed, failed);
    return has_finished && failed == 0 && run > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
