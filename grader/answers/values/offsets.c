#include "grader/answers/plain.h"
#include "grader/answers/values/numbers.h"
#include "grader/answers/values/values.h"

#include <inttypes.h>
#include <string.h>

#define OFFSET_WORDS "at|offset|byte|bytes|from|of|the|is|it|to|above|plus|ptr|word|dword|qword"

typedef struct OffsetScan {
    Offset offset;
    bool has_number;
    bool is_negative;
    bool has_other_words;
    bool is_several;
} OffsetScan;

static OffsetBase match_base(const char *text, const char **end) {
    *end = plain_match(text, FRAME_POINTER_NAMES);
    if (*end) {
        return OFFSET_FRAME_POINTER;
    }
    *end = plain_match(text, STACK_POINTER_NAMES);
    return *end ? OFFSET_STACK_POINTER : OFFSET_UNSTATED;
}

// Whether a remark starts here. The brackets of -4(%rbp) are none.
static bool starts_remark(const char *text, const OffsetScan *scan) {
    if (!scan->has_number && scan->offset.base == OFFSET_UNSTATED) {
        return false;
    }
    const char *end = NULL;
    if (*text == '(') {
        if (!scan->has_number) {
            return !plain_is_one_of(text[1], "+-") || !ascii_is_digit(text[2]);
        }
        return scan->offset.base != OFFSET_UNSTATED ||
               (!plain_is_one_of(text[1], "%$") &&
                match_base(text + strspn(text, "( "), &end) == OFFSET_UNSTATED);
    }
    return plain_match(text, "because|since|//") || (scan->has_number && *text == '=');
}

// Returns NULL at a number that can't be an offset.
static const char *scan_offset_part(const char *text, OffsetScan *scan) {
    const char *end = NULL;
    const OffsetBase base = match_base(text, &end);
    if (base != OFFSET_UNSTATED) {
        scan->is_several |= scan->offset.base != OFFSET_UNSTATED;
        scan->offset.base = base;
        return end;
    }
    if (ascii_is_digit(*text)) {
        uint64_t number = 0;
        end = number_scan_digits(text, &number);
        scan->is_several |= scan->has_number;
        scan->has_number = true;
        scan->offset.bytes = (int64_t)number;
        const bool is_whole = end && !(*end == '.' && ascii_is_digit(end[1]));
        const bool is_in_bytes =
            is_whole && !plain_match(plain_skip_spaces(end), "words|slots|bits");
        return is_in_bytes && number <= INT64_MAX ? end : NULL;
    }
    end = plain_match(text, "below|minus|아래");
    // "Below fp-4" is a bound, and "4 below fp" a place.
    scan->is_several |= !scan->has_number && plain_match(text, "below|above|under|over") &&
                        strpbrk(text, "+-") && !strchr(text, '(');
    scan->is_negative |= end || (*text == '-' && !scan->has_number && text[1] != '>');
    scan->is_several |= plain_match(text, "not") != NULL;
    scan->has_other_words |= !end && plain_is_letter(*text) && !plain_match(text, OFFSET_WORDS);
    return plain_is_letter(*text) ? plain_skip_word(text) : text + 1;
}

static Finding find_offset(Arena *arena, const void *context, const char *text, void *value) {
    (void)arena;
    (void)context;
    OffsetScan scan = {0};
    while (text && *text && !starts_remark(text, &scan)) {
        text = scan_offset_part(text, &scan);
    }
    if (!text) {
        return FOUND_MALFORMED;
    }
    if (scan.is_several || plain_find(text, HEDGING_WORDS)) {
        return FOUND_SEVERAL;
    }
    // Other words may name another register, or a slot: "rax-4", "saved fp".
    if (scan.has_other_words && (!scan.has_number || scan.offset.base == OFFSET_UNSTATED)) {
        return FOUND_NOTHING;
    }
    if (!scan.has_number && scan.offset.base == OFFSET_UNSTATED) {
        return FOUND_NOTHING;
    }
    scan.offset.bytes = scan.is_negative ? -scan.offset.bytes : scan.offset.bytes;
    *(Offset *)value = scan.offset;
    return scan.has_other_words ? FOUND_IN_PROSE : FOUND_ALONE;
}

static bool offsets_equal(const void *context, const void *left, const void *right) {
    (void)context;
    const Offset *first = left;
    const Offset *second = right;
    return first->base == second->base && first->bytes == second->bytes;
}

Reading read_offset(Arena *arena, const Answer *answer, Offset *offset) {
    const ValueReader reader = {.find = find_offset,
                                .equal = offsets_equal,
                                .value_size = sizeof *offset,
                                .advice = "Write one offset, for example fp-100 or -100(%rbp)."};
    return read_one_value(arena, answer, &reader, offset);
}

const char *offset_spellings(Arena *arena, Offset offset) {
    const char *names =
        offset.base == OFFSET_FRAME_POINTER ? FRAME_POINTER_NAMES : STACK_POINTER_NAMES;
    const int64_t bytes = offset.bytes;
    const char sign = bytes < 0 ? '-' : '+';
    const uint64_t distance = bytes < 0 ? 0 - (uint64_t)bytes : (uint64_t)bytes;
    Text text = {.arena = arena};
    for (const char *name = names; *name; name += strspn(name, "|")) {
        const int length = (int)strcspn(name, "|");
        text_printf(&text, "%.*s%+" PRId64 "|[%.*s%+" PRId64 "]|%" PRId64 "(%%%.*s)|", length, name,
                    bytes, length, name, bytes, bytes, length, name);
        text_printf(&text, "%.*s %c %" PRIu64 "|[%.*s %c %" PRIu64 "]|", length, name, sign,
                    distance, length, name, sign, distance);
        if (!bytes) {
            text_printf(&text, "[%.*s]|(%%%.*s)|", length, name, length, name);
        }
        name += length;
    }
    return text_string(&text);
}
