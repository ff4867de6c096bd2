#include "reference/base/list.h"
#include "reference/base/table.h"
#include "reference/base/text.h"
#include "tests/support/suite.h"

#include <limits.h>
#include <stdio.h>

static void allocate_forever(void *arena) {
    for (;;) {
        arena_allocate(arena, 1, 1000);
    }
}

static void allocate_overflowing_size(void *arena) {
    arena_allocate(arena, SIZE_MAX / 2, 4);
}

static void abandon_after_inner_guard(void *arena) {
    ck_assert_int_eq(arena_guard(arena, allocate_overflowing_size, arena), ARENA_EXHAUSTED);
    arena_abandon(arena);
}

START_TEST(an_arena_stops_at_its_limit) {
    Arena *arena = arena_create(100000);
    ck_assert_int_eq(arena_guard(arena, allocate_forever, arena), ARENA_EXHAUSTED);
    arena_destroy(arena);
}
END_TEST

START_TEST(guards_nest) {
    ck_assert_int_eq(arena_guard(test_arena, abandon_after_inner_guard, test_arena),
                     ARENA_ABANDONED);
}
END_TEST

START_TEST(a_growing_list_gives_back_what_it_outgrew) {
    // The last two sizes, 512 KiB and 256 KiB, fit the limit; all sizes together do not.
    Arena *arena = arena_create(900 * 1024);
    LIST_OF(int) numbers = {0};
    for (int i = 0; i < 100000; i++) {
        LIST_APPEND(arena, &numbers, i);
    }
    ck_assert_int_eq(numbers.items[0], 0);
    ck_assert_int_eq(numbers.items[99999], 99999);
    arena_destroy(arena);
}
END_TEST

START_TEST(text_takes_long_formats) {
    Text text = {.arena = test_arena};
    ck_assert_str_eq(text_string(&text), "");
    text_printf(&text, "%1000d", 7);
    text_append(&text, "!");
    ck_assert_uint_eq(text.length, 1001);
    ck_assert(string_ends_with(text_string(&text), " 7!"));
}
END_TEST

#define ASSERT_FORMATS_AS_LIBC(...)                                         \
    do {                                                                    \
        char expected[1024];                                                \
        snprintf(expected, sizeof expected, __VA_ARGS__);                   \
        ck_assert_str_eq(string_format(test_arena, __VA_ARGS__), expected); \
    } while (0)

START_TEST(text_formats_as_libc_does) {
    ASSERT_FORMATS_AS_LIBC("%d %d%d,%d", INT_MIN, 0, -7, INT_MAX);
    ASSERT_FORMATS_AS_LIBC("%ld %ld %lu %zu", LONG_MIN, LONG_MAX, ULONG_MAX, SIZE_MAX);
    ASSERT_FORMATS_AS_LIBC("%lld %lx %zd %u", LLONG_MIN, 255UL, (ssize_t)-1, UINT_MAX);
    ASSERT_FORMATS_AS_LIBC("%s", "");
    ASSERT_FORMATS_AS_LIBC("%*s|%*d|%*d|%*s|%*d", 3, "a", 4, -7, 1, 100, 0, "", 300, 5);
    ASSERT_FORMATS_AS_LIBC("%*s|%*d", -3, "a", 2, 1);
    ASSERT_FORMATS_AS_LIBC("<%s%s>", "%d", "");
    ASSERT_FORMATS_AS_LIBC("%s %d%% %zu %s", "a", 1, (size_t)2, "b");
    for (Text filler = {.arena = test_arena}; filler.length < 600; text_append(&filler, "x")) {
        ASSERT_FORMATS_AS_LIBC("%s%d.", text_string(&filler), 12);
    }
}
END_TEST

START_TEST(lent_memory_is_used_first_and_never_freed) {
    static max_align_t lent[4096];
    const char *const start = (const char *)lent;
    Arena *arena = arena_create(1 << 20);
    memset(lent, 0xff, sizeof lent);
    arena_lend(arena, lent, sizeof lent);
    const char *large = arena_allocate(arena, 1, 5000);
    ck_assert(large >= start && large < start + sizeof lent && !large[0] && !large[4999]);
    arena_release(arena, (void *)large, 5000);

    Text text = {.arena = arena};
    for (size_t i = 0; i < 2 * sizeof lent; i++) {
        text_append_repeated(&text, (char)('a' + i % 26), 1);
    }
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] != 'a' + (char)(i % 26)) {
            ck_abort_msg("byte %zu", i);
        }
    }
    arena_destroy(arena);
    memset(lent, 0, sizeof lent);
}
END_TEST

START_TEST(a_table_keeps_every_key) {
    Table table = {.arena = test_arena};
    int values[500];
    for (int i = 0; i < 500; i++) {
        const char *key = string_format(test_arena, "%03d", i);
        table_put(&table, key, 3, &values[i]);
    }
    for (int i = 0; i < 500; i++) {
        ck_assert_ptr_eq(table_get(&table, string_format(test_arena, "%03d", i), 3), &values[i]);
    }
    ck_assert_ptr_null(table_get(&table, "00", 2));
}
END_TEST

SUITE(base) {
    tcase_add_test(tests, an_arena_stops_at_its_limit);
    tcase_add_test(tests, guards_nest);
    tcase_add_test(tests, a_growing_list_gives_back_what_it_outgrew);
    tcase_add_test(tests, text_takes_long_formats);
    tcase_add_test(tests, text_formats_as_libc_does);
    tcase_add_test(tests, lent_memory_is_used_first_and_never_freed);
    tcase_add_test(tests, a_table_keeps_every_key);
}
