// The number of a line of the program.
#include "grader/answers/plain.h"
#include "grader/answers/values/numbers.h"
#include "grader/answers/values/values.h"

#include <string.h>

static Finding find_line(Arena *arena, const void *context, const char *text, void *value) {
    (void)context;
    Text kept = {.arena = arena};
    for (const char *at = text; *at;) {
        const char *end = plain_skip_word(at);
        const char *digits = at + strcspn(at, "0123456789");
        const char *call_end = plain_is_letter(*at) && *end == '(' ? plain_skip_group(end) : NULL;
        if (digits < end &&
            plain_is_wholly(string_copy(arena, at, (size_t)(digits - at)), "l|line")) {
            at = digits;
        }
        end = call_end ? call_end : end > at ? end : at + 1;
        // The digits of f2 and of foo(3) are no line's.
        if (!plain_is_letter(*at) || plain_match(at, HEDGING_WORDS "|not")) {
            text_append_bytes(
                &kept,
                plain_is_one_of(*at, ".:") && !ascii_is_digit(at[at > text ? -1 : 0]) ? " " : at,
                (size_t)(end - at));
        }
        at = end;
    }
    const char *rest = text_string(&kept);
    return number_find(rest + strspn(rest, " ,-"), value);
}

static bool lines_equal(const void *context, const void *left, const void *right) {
    (void)context;
    return *(const int64_t *)left == *(const int64_t *)right;
}

Reading read_line_number(Arena *arena, const Answer *answer, int64_t *line) {
    const ValueReader reader = {.find = find_line,
                                .equal = lines_equal,
                                .value_size = sizeof *line,
                                .advice = "Write one line's number, for example line 99."};
    return read_one_value(arena, answer, &reader, line);
}
