#include "grader/answers/sheet/opener.h"

#include "grader/answers/plain.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_CORRECTED_ID = 4
};

static bool is_joiner(char byte) {
    return plain_is_one_of(byte, "-_ ");
}

static const char *match_id(const char *text, const char *id) {
    for (; *id; id++, text++) {
        if (ascii_lower(*text) != ascii_lower(*id) && !(is_joiner(*text) && is_joiner(*id))) {
            return NULL;
        }
    }
    return plain_is_word_byte(text[strspn(text, "_")]) ? NULL : text;
}

// Past closing marks and a remark such as "(2 points)".
static const char *skip_closing(const char *text) {
    text = plain_skip_spaces(text + strspn(text, "*_\"']"));
    const char *remark_end = plain_is_one_of(*text, "([") ? plain_skip_group(text) : NULL;
    if (remark_end && plain_find(text, "point|points|pt|pts|mark|marks|점")) {
        text = plain_skip_spaces(remark_end);
    }
    return text;
}

static Opener open_after_id(const char *end, int hashes) {
    const char *after = skip_closing(end);
    const bool has_colon = *after == ':';
    const char *rest = plain_skip_spaces(after + plain_is_one_of(*after, ":=;|"));
    if (!has_colon && string_starts_with(rest, "- ")) {
        rest += 2;
    }
    Opener opener = {.rest = rest, .has_colon = has_colon};
    if (has_colon && hashes == 0) {
        opener.kind = OPENER_PROPER;
    } else if (hashes == 1) {
        opener.kind = *rest ? OPENER_NONE : OPENER_LOOSE; // `# depth: 3` is commented out
    } else if (has_colon || !*rest || plain_is_one_of(*after, "=;|") ||
               (ascii_is_digit(*rest) && rest > end && !strchr(rest, ':'))) {
        opener.kind = OPENER_LOOSE;
    }
    return opener;
}

static Opener find_id(Arena *arena, const SheetForm *form, const char *text, int hashes) {
    Opener best = {0};
    const char *best_end = text;
    for (size_t index = 0; index <= form->question_count; index++) {
        const bool is_student = index == form->question_count;
        const char *end =
            is_student ? plain_match(text, "student") : match_id(text, form->questions[index].id);
        const Opener opener = end ? open_after_id(end, hashes) : (Opener){0};
        const bool is_usable =
            is_student ? opener.kind == OPENER_PROPER : opener.kind != OPENER_NONE;
        const bool is_exact =
            end && !is_student && string_starts_with(text, form->questions[index].id);
        if (is_usable && (end > best_end || (end == best_end && is_exact))) {
            best = opener;
            best.question = index;
            best_end = end;
        }
    }
    if (best.kind != OPENER_NONE) {
        best.name = string_copy(arena, text, (size_t)(best_end - text));
    }
    return best;
}

static Opener find_other_word(Arena *arena, const SheetForm *form, const char *text) {
    const char *end = text;
    while (plain_is_word_byte(*end) || *end == '-' || !plain_is_ascii(*end)) {
        end++;
    }
    const char *colon = skip_closing(end);
    if (end == text || ascii_is_digit(*text) || *colon != ':') {
        return (Opener){0};
    }
    Opener opener = {.kind = OPENER_UNKNOWN,
                     .name = string_copy(arena, text, (size_t)(end - text)),
                     .rest = plain_skip_spaces(colon + 1),
                     .has_colon = true};
    size_t near_count = 0;
    for (size_t index = 0; index < form->question_count; index++) {
        const char *id = form->questions[index].id;
        if (strlen(id) >= SHORTEST_CORRECTED_ID && plain_is_misspelling(opener.name, id)) {
            opener.question = index;
            near_count++;
        }
    }
    opener.kind = near_count == 1 ? OPENER_MISSPELT : OPENER_UNKNOWN;
    return opener;
}

static const char *skip_question_word(const char *text) {
    const char *word_end = plain_match(text, "question");
    return word_end ? plain_skip_spaces(word_end) : text + (ascii_lower(*text) == 'q');
}

// "Q2.", "Question 2:"
static const char *skip_question_number(const char *text) {
    const char *digits = skip_question_word(text);
    const char *end = digits + strspn(digits, "0123456789");
    return end > digits && plain_is_one_of(*end, ".):- ") ? plain_skip_spaces(end + 1) : text;
}

static const char *skip_opening(const char *text) {
    return plain_skip_spaces(text + strspn(text, "*_\"'[|"));
}

Opener opener_find(Arena *arena, const SheetForm *form, const char *plain) {
    const char *text = plain_skip_spaces(plain);
    const int hashes = (int)strspn(text, "#");
    text = plain_skip_spaces(text + hashes);
    const char *bare = skip_opening(plain_skip_bullet(text));
    const char *starts[] = {text, bare, skip_opening(skip_question_number(bare))};
    for (size_t index = 0; index < COUNT_OF(starts); index++) {
        const bool is_new = index == 0 || starts[index] != starts[index - 1];
        Opener opener = is_new ? find_id(arena, form, starts[index], hashes) : (Opener){0};
        if (opener.kind == OPENER_PROPER && index > 0 && *text == '*' && text[1] != ' ' &&
            !strchr(bare, '*')) {
            opener.kind = OPENER_NONE; // `*p:` is an item, though there be a question p
        }
        if (opener.kind != OPENER_NONE) {
            return opener;
        }
    }
    return hashes ? (Opener){0} : find_other_word(arena, form, bare);
}

Opener opener_find_number(Arena *arena, const SheetForm *form, const char *plain) {
    const char *text = plain_skip_spaces(plain);
    const size_t hashes = strspn(text, "#");
    text = skip_opening(plain_skip_spaces(text + hashes));
    const char *digits = skip_question_word(text);
    char *end = NULL;
    const unsigned long number = ascii_is_digit(*digits) ? strtoul(digits, &end, 10) : 0;
    if (number == 0 || number > form->question_count) {
        return (Opener){0};
    }
    const char *mark = skip_closing(end);
    const bool is_marked =
        plain_is_one_of(*mark, ".):") && (!mark[1] || plain_is_one_of(mark[1], " \t*"));
    const bool is_worded = digits > text && (!*mark || *mark == ':' || plain_is_space(*end));
    const char *rest = plain_skip_spaces(mark + (is_marked || *mark == ':'));
    if ((!is_marked && !is_worded) || (hashes == 1 && *rest)) {
        return (Opener){0};
    }
    return (Opener){.kind = OPENER_PROPER,
                    .question = number - 1,
                    .name = string_copy(arena, text, (size_t)(end - text)),
                    .rest = rest,
                    .has_colon = *mark == ':'};
}

const char *opener_exact_rest(const Opener *opener, const char *exact) {
    const char *name = strstr(exact, opener->name);
    const char *from = name ? name : exact;
    const char *colon = strchr(from, ':');
    const char *wide_colon = strstr(from, "：");
    if (!opener->has_colon || (!colon && !wide_colon)) {
        return opener->rest;
    }
    const char *rest =
        wide_colon && (!colon || wide_colon < colon) ? wide_colon + strlen("：") : colon + 1;
    const bool is_bold = name && name - exact >= 2 && string_starts_with(name - 2, "**");
    return plain_skip_spaces(rest + (is_bold && string_starts_with(rest, "**") ? 2 : 0));
}
