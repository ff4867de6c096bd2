#include "tests/support/suite.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TIMEOUT_SECONDS = 180, // only there to end a hang
};

Arena *test_arena;
static SRunner *runner;

static void create_arena(void) {
    test_arena = arena_create((size_t)2 << 30);
}

static void destroy_arena(void) {
    arena_destroy(test_arena);
}

void suite_register(const char *name, void (*add_tests)(TCase *tests)) {
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(tests, create_arena, destroy_arena);
    add_tests(tests);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, tests);
    if (!runner) {
        runner = srunner_create(NULL);
    }
    srunner_add_suite(runner, suite);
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

int main(void) {
    srunner_run_all(runner, CK_ENV);
    const int run = srunner_ntests_run(runner);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    printf("%d passed, %d failed\n", run - failed, failed);
    return failed == 0 && run > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
