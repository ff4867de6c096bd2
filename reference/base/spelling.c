#include "reference/base/spelling.h"

#include "reference/base/ascii.h"

#include <stdbool.h>
#include <string.h>

enum {
    MOST_SLIPS = 3
};

static bool same(char left, char right) {
    return left && ascii_lower(left) == ascii_lower(right);
}

static bool is_within(const char *left, const char *right, size_t slips) {
    for (; same(*left, *right); left++) {
        right++;
    }
    if (!*left || !*right) {
        return strlen(*left ? left : right) <= slips;
    }
    if (slips == 0) {
        return false;
    }
    const bool swapped = same(left[0], right[1]) && same(left[1], right[0]);
    return (swapped && is_within(left + 2, right + 2, slips - 1)) ||
           is_within(left + 1, right + 1, slips - 1) || is_within(left + 1, right, slips - 1) ||
           is_within(left, right + 1, slips - 1);
}

const char *spelling_nearest(const char *word, const char *const *candidates, size_t count) {
    const size_t allowed = (strlen(word) + 1) / 3;
    for (size_t slips = 0; slips <= allowed && slips <= MOST_SLIPS; slips++) {
        for (size_t i = 0; i < count; i++) {
            if (is_within(word, candidates[i], slips)) {
                return candidates[i];
            }
        }
    }
    return NULL;
}
