#include "grader/base/words.h"

#include "reference/base/bounds.h"
#include "reference/base/spelling.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SUGGESTED = 24
};

const char *english_count(Arena *arena, uint64_t count, const char *singular, const char *plural) {
    return string_format(arena, "%" PRIu64 " %s", count, count == 1 ? singular : plural);
}

static const char *join_last(Arena *arena, const StringList *words, const char *pattern) {
    if (words->count < 2) {
        return words->count ? words->items[0] : "";
    }
    StringList others = *words;
    others.count--;
    return SAY_FROM(arena, pattern, WITH("first", words_separate(arena, others, ", ")),
                    WITH("last", words->items[others.count]));
}

const char *words_and(Arena *arena, const StringList *words) {
    return join_last(arena, words, MESSAGE("{first} and {last}"));
}

const char *words_or(Arena *arena, const StringList *words) {
    return join_last(arena, words, MESSAGE("{first} or {last}"));
}

const char *words_join(Arena *arena, const StringList *words, const char *conjunction) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < words->count; i++) {
        if (i > 0 && i + 1 == words->count) {
            text_printf(&text, " %s ", conjunction);
        } else if (i > 0) {
            text_append(&text, ", ");
        }
        text_append(&text, words->items[i]);
    }
    return text_string(&text);
}

const char *words_separate(Arena *arena, StringList words, const char *separator) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < words.count; i++) {
        text_printf(&text, "%s%s", i ? separator : "", words.items[i]);
    }
    return text_string(&text);
}

const char *words_score(Arena *arena, double score) {
    if (score > 0 && score < INT_MAX && score == (int)score) {
        return string_format(arena, "%d", (int)score);
    }
    const char *digits = string_format(arena, "%.2f", score);
    size_t length = strlen(digits);
    while (digits[length - 1] == '0') {
        length--;
    }
    return string_copy(arena, digits, length - (digits[length - 1] == '.'));
}

StringList words_list(Arena *arena, const char *const *words) {
    StringList list = {0};
    for (; *words; words++) {
        LIST_APPEND(arena, &list, *words);
    }
    return list;
}

bool words_contain(const StringList *words, const char *word) {
    for (size_t i = 0; i < words->count; i++) {
        if (string_equal(words->items[i], word)) {
            return true;
        }
    }
    return false;
}

static int compare_words(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void words_sort(StringList *words) {
    if (words->count > 1) {
        qsort(words->items, words->count, sizeof *words->items, compare_words);
    }
}

const char *words_nearest(const char *word, const StringList *known) {
    const char *nearest = spelling_nearest(word, known->items, known->count);
    for (size_t i = 0; i < known->count && !nearest; i++) {
        const char *other = known->items[i];
        if (smaller(strlen(word), strlen(other)) >= 3 &&
            (strstr(other, word) || strstr(word, other))) {
            nearest = other;
        }
    }
    return nearest;
}

const char *words_suggest(Arena *arena, const char *word, const StringList *known) {
    const char *nearest = words_nearest(word, known);
    if (nearest) {
        return string_format(arena, "did you mean '%s'?", nearest);
    }
    if (known->count == 0) {
        return "there are none";
    }
    StringList some = *known;
    some.count = smaller(some.count, MOST_SUGGESTED);
    return string_format(arena, "%s %s", some.count < known->count ? "some are" : "use",
                         words_join(arena, &some, "or"));
}
