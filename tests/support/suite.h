// What every test file uses: Check, a suite that registers itself, and a fresh arena a test.
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include "reference/base/arena.h"

#include <check.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

extern Arena *test_arena;

void suite_register(const char *name, void (*add_tests)(TCase *tests));

// SUITE(name) { tcase_add_test(tests, some_test); }
#define SUITE(name)                                                  \
    static void add_##name##_tests(TCase *tests);                    \
    __attribute__((constructor)) static void register_##name(void) { \
        suite_register(#name, add_##name##_tests);                   \
    }                                                                \
    static void add_##name##_tests(TCase *tests)

void assert_contains_at(const char *text, const char *part, bool expected, const char *file,
                        int line);
#define ASSERT_CONTAINS(text, part) assert_contains_at((text), (part), true, __FILE__, __LINE__)
#define ASSERT_LACKS(text, part) assert_contains_at((text), (part), false, __FILE__, __LINE__)

// A number below `bound`, from a generator whose state is the caller's seed.
uint32_t random_below(uint64_t *seed, uint32_t bound);

#endif
