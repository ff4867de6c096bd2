#include "grader/marking/other_locales.h"

#include "grader/exercises/handout.h"
#include "grader/locales/locales.h"
#include "reference/base/ascii.h"

#include <string.h>

enum {
    WORDS_OF_A_SENTENCE = 3,
    LEAST_LETTERS = 8, // beyond ASCII, unlike the arrows and boxes of a drawing
};

static bool is_letter(char byte) {
    return ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z';
}

static bool has_english(const char *text) {
    for (int spaces = 0; *text; text++) {
        if (*text == ' ' && is_letter(text[1]) && ++spaces == WORDS_OF_A_SENTENCE - 1) {
            return true;
        }
        spaces = *text == ' ' || is_letter(*text) ? spaces : 0;
    }
    return false;
}

// In UTF-8, a character that starts with 0xe2 is a sign.
static bool has_other_letters(const char *text) {
    size_t count = 0;
    for (; *text && count < LEAST_LETTERS; text++) {
        count += (unsigned char)*text > 0xc2 && (unsigned char)*text != 0xe2;
    }
    return count == LEAST_LETTERS;
}

typedef struct Rewording {
    Arena *arena;
    Arena *scratch;
    const Variant *variant;
    SheetForm *form;
} Rewording;

static void reword(void *context) {
    Rewording *rewording = context;
    Diagnostic ignored;
    const Variant *variant = variant_build(rewording->scratch, rewording->variant->exercise,
                                           rewording->variant->values, &ignored);
    if (!variant) {
        return;
    }
    Wording wording = {.handout.arena = rewording->arena};
    for (size_t i = 0; i < variant->questions.count; i++) {
        LIST_APPEND(rewording->arena, &wording.prompts,
                    string_duplicate(rewording->arena, variant->questions.items[i].prompt));
    }
    Text handout = {.arena = rewording->scratch};
    handout_write(&handout, variant, NULL);
    sheet_add_given_lines(&wording.handout, rewording->form->normalise, text_string(&handout));
    LIST_APPEND(rewording->arena, &rewording->form->other_wordings, wording);
}

// Rules come of deriving the keys, so that is done again, and only for a sheet that may need it.
void other_locales_add(Arena *arena, const Variant *variant, const char *text, SheetForm *form) {
    for (const char *const *name = locale_names; *name; name++) {
        const Locale *locale = locale_find(*name);
        if (locale == arena_locale(arena) ||
            !(locale ? has_other_letters(text) : has_english(text))) {
            continue;
        }
        Rewording rewording = {arena, arena_create(VARIANT_MAX_BYTES), variant, form};
        if (rewording.scratch) {
            arena_set_locale(rewording.scratch, locale);
            arena_guard(rewording.scratch, reword, &rewording);
            arena_destroy(rewording.scratch);
        }
    }
}
