#include "grader/answers/sheet/opener.h"

#include "grader/answers/plain.h"
#include "grader/answers/words/tokens.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_CORRECTED_ID = 4,
    SHORTEST_PROMPT = 12,
    LONGEST_LABEL = 3,
};

typedef struct Finder {
    Arena *arena;
    const SheetForm *form;
    const SheetQuestion *open;
    int hashes;
} Finder;

static const char *skip_sense(const char *text, Sense sense) {
    const Meaning *meaning = NULL;
    const char *end = lexicon_match(text, &meaning);
    return end && memchr(meaning->senses, sense, MOST_SENSES) ? end : NULL;
}

size_t opener_part_length(const char *id) {
    const char *dot = strchr(id, '.');
    return dot ? (size_t)(dot - id) : 0;
}

static bool is_joiner(char byte) {
    return plain_is_one_of(byte, "-_ ");
}

// The dot of `a.trace` may be written as in `a trace` or `(a) trace`.
static const char *match_id(const char *text, const char *id, size_t length) {
    for (const char *end = id + length; id < end; id++) {
        const size_t gap = *id == '.' ? strspn(text, ".)-_/: ") : 0;
        if (!gap && ascii_lower(*text) != ascii_lower(*id) &&
            !(is_joiner(*text) && is_joiner(*id))) {
            return NULL;
        }
        text += gap ? gap : 1;
    }
    return plain_is_word_byte(text[strspn(text, "_")]) ? NULL : text;
}

// Past closing marks and a remark such as "(2 points)".
static const char *skip_closing(const char *text) {
    text = plain_skip_spaces(text + strspn(text, "*_\"']"));
    if (plain_is_one_of(*text, "([") && ascii_is_digit(text[1])) {
        const char *end =
            skip_sense(plain_skip_spaces(text + 1 + strspn(text + 1, "0123456789.")), SENSE_MARKS);
        text = end && plain_is_one_of(*end, ")]") ? plain_skip_spaces(end + 1) : text;
    }
    return text;
}

static const char *skip_opening(const char *text) {
    return plain_skip_spaces(text + strspn(text, "*_\"'[|("));
}

// Past the first line of the prompt, whatever its letter case and punctuation; or NULL.
static const char *match_prompt(const char *text, const char *prompt) {
    size_t length = 0;
    for (; prompt && *prompt && *prompt != '\n'; prompt++) {
        if (plain_is_word_byte(*prompt) || !plain_is_ascii(*prompt)) {
            while (*text && plain_is_ascii(*text) && !plain_is_word_byte(*text) && length) {
                text++;
            }
            if (ascii_lower(*text++) != ascii_lower(*prompt)) {
                return NULL;
            }
            length++;
        }
    }
    return length < SHORTEST_PROMPT || plain_is_word_byte(*text)
               ? NULL
               : plain_skip_spaces(text + strspn(text, ")]?.:*"));
}

static Opener open_after_id(const Finder *finder, const char *end, bool is_numbered) {
    const char *after = skip_closing(end);
    const bool has_colon = *after == ':';
    const bool has_mark = plain_is_one_of(*after, ":=;|)") ||
                          (*after == '-' && (!after[1] || after[1] == ' ') && after > end);
    const char *rest = plain_skip_spaces(after + has_mark + 2 * string_starts_with(after, "->") +
                                         string_starts_with(after, "=>"));
    // In Korean, "depth is 4".
    const char *particle_end = starts_with_hangul(end) ? skip_sense(end, SENSE_IS) : NULL;
    Opener opener = {.rest = particle_end ? plain_skip_spaces(particle_end) : rest,
                     .mark = has_colon ? ':' : 0};
    if ((has_colon && finder->hashes == 0) || (is_numbered && !*rest)) {
        opener.kind = OPENER_PROPER;
    } else if (finder->hashes == 1) {
        opener.kind = *rest ? OPENER_NONE : OPENER_LOOSE; // `# depth: 3` is commented out
    } else if (rest > after || !*rest || particle_end || skip_sense(rest, SENSE_IS) ||
               (ascii_is_digit(*rest) && rest > end && !strchr(rest, ':'))) {
        opener.kind = OPENER_LOOSE;
    }
    return opener;
}

static bool share_part(const SheetQuestion *left, const SheetQuestion *right) {
    return left && strncmp(left->id, right->id, opener_part_length(right->id) + 1) == 0;
}

// An id with no part means the open part's question, or else the only one of that name.
static bool is_meant_by_bare_id(const Finder *finder, const SheetQuestion *question) {
    const char *name = strchr(question->id, '.');
    for (size_t i = 0;
         name && !share_part(finder->open, question) && i < finder->form->question_count; i++) {
        const SheetQuestion *other = &finder->form->questions[i];
        if (other != question && string_ends_with(other->id, name)) {
            return false;
        }
    }
    return name != NULL;
}

static const char *match_question(const Finder *finder, const char *text,
                                  const SheetQuestion *question) {
    const char *bare_id = question->id + opener_part_length(question->id) + 1;
    const char *end = match_id(text, question->id, strlen(question->id));
    if (!end && bare_id > question->id + 1 &&
        (end = match_id(text, bare_id, strlen(bare_id))) != NULL) {
        end = is_meant_by_bare_id(finder, question) ? end : NULL;
    }
    return end;
}

const char *opener_match_id(const SheetForm *form, const SheetQuestion *open, const char *text,
                            size_t *question) {
    const Finder finder = {.form = form, .open = open};
    const char *longest = NULL;
    for (size_t index = 0; index < form->question_count; index++) {
        const char *end = match_question(&finder, text, &form->questions[index]);
        if (end && (!longest || end > longest)) {
            longest = end;
            *question = index;
        }
    }
    return longest;
}

static Opener find_id(const Finder *finder, const char *text, bool is_numbered) {
    Opener best = {0};
    const char *best_end = text;
    for (size_t index = 0; index < finder->form->question_count; index++) {
        const SheetQuestion *question = &finder->form->questions[index];
        const char *end = match_question(finder, text, question);
        Opener opener = end ? open_after_id(finder, end, is_numbered) : (Opener){0};
        // `where z: stack` and `where.z: stack`
        if (end && !opener.kind && *end == '.' && opener.rest == end) {
            opener.rest++;
        }
        for (size_t i = 0;
             end && !opener.kind && finder->hashes != 1 && i < question->inner_names.count; i++) {
            const char *name = question->inner_names.items[i];
            opener.kind = *name && lexicon_match_phrase(opener.rest, name, strlen(name)) &&
                                  opener.rest[strlen(name)] == ':'
                              ? OPENER_LOOSE
                              : OPENER_NONE;
        }
        if (opener.kind != OPENER_NONE &&
            (end > best_end || (end == best_end && string_starts_with(text, question->id)))) {
            best = opener;
            best.question = index;
            best_end = end;
        }
    }
    if (best.kind != OPENER_NONE) {
        best.name = string_copy(finder->arena, text, (size_t)(best_end - text));
    }
    return best;
}

// Of several questions with one prompt, it is the open one's or else the next one's.
static Opener find_prompt(const Finder *finder, const char *text) {
    const SheetForm *form = finder->form;
    const size_t first = finder->open ? (size_t)(finder->open - form->questions) : 0;
    for (size_t i = 0; i < form->question_count && finder->hashes != 1; i++) {
        const size_t index = (first + i) % form->question_count;
        const char *rest = match_prompt(text, form->questions[index].prompt);
        for (size_t j = 0; !rest && j < form->other_wordings.count; j++) {
            rest = match_prompt(text, form->other_wordings.items[j].prompts.items[index]);
        }
        if (rest) {
            return (Opener){.kind = OPENER_NUMBERED, .question = index, .name = "", .rest = rest};
        }
    }
    return (Opener){0};
}

// "Max depth" and "number of calls" add only small words to an id.
static bool adds_small_words(Arena *arena, const char *name, const char *id) {
    const size_t length = strlen(name) > strlen(id) ? strlen(name) - strlen(id) : 0;
    if (!length || name[length - 1] != ' ' || !string_equal_ignoring_case(name + length, id)) {
        return false;
    }
    const Token *token = tokenise(arena, string_copy(arena, name, length));
    while (token_means_any(token, SENSE_FILLER, SENSE_PEAK, SENSE_TOTAL, SENSE_IN, SENSE_FROM,
                           SENSE_STACK, SENSE_TYPE, SENSE_RETURN)) {
        token++;
    }
    return token->kind == TOKEN_END;
}

static Opener find_other_word(const Finder *finder, const char *text) {
    const char *end = text;
    for (int spaces = 0; plain_is_word_byte(*end) || plain_is_one_of(*end, "-.") ||
                         !plain_is_ascii(*end) || (*end == ' ' && spaces++ < 2);) {
        end++;
    }
    const char *colon = skip_closing(end);
    const bool is_title = !*colon;
    if (end == text || ascii_is_digit(*text) || (*colon != ':' && !is_title)) {
        return (Opener){0};
    }
    Opener opener = {.name = plain_trim(finder->arena, text, end),
                     .rest = plain_skip_spaces(colon + !is_title),
                     .mark = *colon};
    size_t near_count = 0;
    for (size_t index = 0; index < finder->form->question_count; index++) {
        const SheetQuestion *question = &finder->form->questions[index];
        const size_t part = opener_part_length(question->id);
        const char *id = part && !strchr(opener.name, '.') && share_part(finder->open, question)
                             ? question->id + part + 1
                             : question->id;
        if (strlen(id) >= SHORTEST_CORRECTED_ID &&
            ((!is_title && plain_is_misspelling(opener.name, id)) ||
             adds_small_words(finder->arena, opener.name, id)) &&
            (id > question->id || !part || strncmp(opener.name, id, part) == 0)) {
            opener.question = index;
            near_count++;
        }
    }
    if (is_title && near_count != 1) {
        return (Opener){0};
    }
    const bool is_header = string_equal_ignoring_case(opener.name, "student") ||
                           string_equal_ignoring_case(opener.name, "handout");
    opener.kind = is_header ? OPENER_HEADER : near_count == 1 ? OPENER_MISSPELT : OPENER_UNKNOWN;
    return opener;
}

static const char *skip_question_word(Arena *arena, const char *text) {
    const char *digits = text + strcspn(text, "0123456789");
    const bool is_joined = *digits && digits > text && plain_skip_word(text) > digits;
    const char *word = is_joined ? string_copy(arena, text, (size_t)(digits - text)) : text;
    const char *end = skip_sense(word, SENSE_QUESTION);
    return end ? text + (end - word) + strspn(text + (end - word), " .#") : text;
}

// The number of a Roman numeral that `.` or `)` ends, or 0. On a long sheet, i is a letter.
static size_t scan_roman(const SheetForm *form, const char *text, size_t *length) {
    static const char *const numerals[] = {"i", "ii", "iii", "iv", "v", "vi", "vii", "viii"};
    *length = strspn(text, "ivIV");
    for (size_t i = 0; i < COUNT_OF(numerals) && form->question_count <= COUNT_OF(numerals); i++) {
        if (strlen(numerals[i]) == *length && match_id(text, numerals[i], *length) &&
            plain_is_one_of(text[*length], ".)")) {
            return i + 1;
        }
    }
    return 0;
}

static Opener find_label(const Finder *finder, const char *text) {
    Arena *arena = finder->arena;
    const char *start = text + (*text == '(');
    const char *digits = skip_question_word(arena, start);
    const size_t length = strspn(digits, "0123456789");
    Opener label = {.kind = digits > start ? OPENER_NUMBERED : OPENER_LABEL, .name = ""};
    const char *end = digits + length;
    size_t roman_length = 0;
    const size_t roman = scan_roman(finder->form, digits, &roman_length);
    if (length && length <= LONGEST_LABEL) {
        label.question = strtoul(digits, NULL, 10) - 1;
    } else if (roman) {
        label.question = roman - 1;
        label.is_roman = true;
        end += roman_length;
    } else if (digits == start && plain_is_letter(*start) && *start != '_' &&
               plain_is_one_of(start[1], ".)")) {
        label.question = (size_t)(ascii_lower(*end++) - 'a');
        label.is_letter = true;
    } else {
        return (Opener){0};
    }
    // Korean counts questions as it counts times.
    const char *counter_end = starts_with_hangul(end) ? skip_sense(end, SENSE_UNIT) : NULL;
    const char *word_end =
        counter_end ? skip_sense(plain_skip_spaces(counter_end), SENSE_QUESTION) : NULL;
    end = word_end ? word_end : counter_end ? counter_end : end;
    const char *mark = skip_closing(end) + string_starts_with(end, ".)");
    const bool is_worded = label.kind == OPENER_NUMBERED || counter_end;
    const bool is_marked =
        (plain_is_one_of(*mark, is_worded ? ".):,-" : ".):") ||
         (*mark == '-' && mark == end && plain_is_letter(mark[1]) && !plain_is_letter(mark[2]))) &&
        (!mark[1] || plain_is_one_of(mark[1], " \t*") || (*mark != '.' && !label.is_letter) ||
         (is_worded && !ascii_is_digit(mark[1])));
    label.kind =
        word_end || (finder->hashes > 1 && !label.is_letter) ? OPENER_NUMBERED : label.kind;
    label.mark = *end == ']' && !is_marked ? *end : is_marked ? *mark : (char)' ';
    label.rest =
        plain_skip_spaces(mark + is_marked + (is_marked && string_starts_with(mark, "->")));
    label.rest = plain_is_one_of(*label.rest, "([") ? skip_closing(label.rest) : label.rest;
    label.name = string_copy(arena, text, (size_t)(end - text));
    // `[2] 4` has a label, and `[2] = 4` an element.
    const bool is_bracketed = *end == ']' && (is_worded || !plain_is_one_of(*mark, "=:|-"));
    const bool is_heading = is_marked || is_bracketed ||
                            (is_worded && (!*mark || plain_is_space(*end))) ||
                            (finder->hashes > 1 && !*mark);
    return is_heading && label.question != SIZE_MAX ? label : (Opener){0};
}

static const char *match_part(const SheetForm *form, const char *text, Opener *opener) {
    for (size_t index = 0; index < form->question_count; index++) {
        const size_t length = opener_part_length(form->questions[index].id);
        const char *end = length ? match_id(text, form->questions[index].id, length) : NULL;
        if (end) {
            *opener = (Opener){.kind = OPENER_PART, .question = index, .name = "", .rest = ""};
            return end;
        }
    }
    return NULL;
}

Opener opener_find_bare_part(const SheetForm *form, const char *plain) {
    Opener part = {0};
    const char *end = match_part(form, skip_opening(plain + strspn(plain, "#=- \t")), &part);
    return end && !end[strspn(end, ".):]*=- ")] ? part : (Opener){0};
}

// `b-2)` and `b.2:` head a part's second question.
static Opener find_part_label(const Finder *finder, const char *text) {
    const SheetForm *form = finder->form;
    Opener part = {0};
    const char *end = match_part(form, text, &part);
    const Opener label = end && plain_is_one_of(*end, "-.") && ascii_is_digit(end[1])
                             ? find_label(finder, end + 1)
                             : (Opener){0};
    const size_t question = part.question + label.question;
    if (!label.kind || question >= form->question_count ||
        !share_part(&form->questions[question], &form->questions[part.question])) {
        return (Opener){0};
    }
    return (Opener){.kind = OPENER_NUMBERED, .question = question, .name = "", .rest = label.rest};
}

bool opener_numbers_are_ambiguous(const SheetForm *form) {
    for (size_t index = 0; index < form->question_count; index++) {
        const char *digits = strpbrk(form->questions[index].id, "0123456789");
        if (digits && strtoul(digits, NULL, 10) != index + 1) {
            return true;
        }
    }
    return false;
}

static Opener find_named(const Finder *finder, const char *text, const char *bare,
                         const Opener *label) {
    const char *after_label = label->kind ? skip_opening(label->rest) : bare;
    const char *starts[] = {text, bare, after_label};
    for (size_t index = 0; index < COUNT_OF(starts); index++) {
        const bool is_new = index == 0 || starts[index] != starts[index - 1];
        const bool is_numbered = index == 2 && label->kind == OPENER_NUMBERED;
        const Opener opener = is_new ? find_id(finder, starts[index], is_numbered) : (Opener){0};
        // `*p:` is an item, though there be a question p.
        const bool is_item = index > 0 && *text == '*' && text[1] != ' ' && !strchr(bare, '*');
        if (opener.kind != OPENER_NONE && !is_item) {
            return opener;
        }
    }
    const bool is_known = label->kind && label->question < finder->form->question_count;
    Finder labelled = *finder;
    labelled.open = is_known ? &finder->form->questions[label->question] : finder->open;
    return find_prompt(&labelled, after_label);
}

Opener opener_find(Arena *arena, const SheetForm *form, const SheetQuestion *open,
                   const char *plain) {
    const char *text = plain_skip_spaces(plain);
    Finder finder = {arena, form, open, (int)strspn(text, "#")};
    text = plain_skip_spaces(text + finder.hashes);
    const char *decorated = text + strspn(text, "*_[|> ");
    const char *part_name = skip_sense(decorated, SENSE_PART);
    Opener part = {0};
    const char *part_end =
        part_name ? match_part(form, skip_opening(plain_skip_spaces(part_name)), &part) : NULL;
    if (part_end) {
        finder.open = &form->questions[part.question];
        const Opener named = find_id(&finder, part_end + strspn(part_end, ".):,- "), false);
        part.rest = part_end + strspn(part_end, ".):]*_,- ");
        return named.kind == OPENER_PROPER ? named : part;
    }
    const char *bare = skip_opening(plain_skip_bullet(text));
    const Opener in_part = finder.hashes == 1 ? (Opener){0} : find_part_label(&finder, bare);
    if (in_part.kind) {
        return in_part;
    }
    Opener label = find_label(&finder, decorated);
    // `#2`, which a sheet with a backtrace's `#0` does not take.
    const char *digits_end = text + strspn(text, "0123456789");
    if (finder.hashes == 1 && text[-1] == '#' && digits_end > text &&
        digits_end - text <= LONGEST_LABEL && *text != '0' &&
        (!*digits_end || plain_is_one_of(*digits_end, " .:)"))) {
        label = (Opener){.kind = OPENER_LABEL,
                         .question = strtoul(text, NULL, 10) - 1,
                         .name = "",
                         .rest = digits_end + strspn(digits_end, ".:)"),
                         .mark = '#'};
        label.rest = plain_skip_spaces(label.rest);
        finder.hashes = 0;
    }
    const Opener named = find_named(&finder, text, bare, &label);
    if (named.kind != OPENER_NONE) {
        return named;
    }
    if (label.kind != OPENER_NONE) {
        const bool is_usable =
            (finder.hashes != 1 || (!*label.rest && plain_is_space(text[-1]))) &&
            !opener_numbers_are_ambiguous(form) &&
            (label.kind == OPENER_LABEL || label.question < form->question_count);
        return is_usable ? label : (Opener){0};
    }
    const Opener other = finder.hashes == 1 ? (Opener){0} : find_other_word(&finder, bare);
    return finder.hashes && other.kind != OPENER_MISSPELT ? (Opener){0} : other;
}

const char *opener_exact_rest(const Opener *opener, const char *exact) {
    const char *name = strstr(exact, opener->name);
    const char *from = name ? name : exact;
    const char *colon = strchr(from, ':');
    const char *wide_colon = strstr(from, "：");
    if (opener->mark != ':' || (!colon && !wide_colon)) {
        return opener->rest;
    }
    const char *rest =
        wide_colon && (!colon || wide_colon < colon) ? wide_colon + strlen("：") : colon + 1;
    const bool is_bold = name && name - exact >= 2 && string_starts_with(name - 2, "**");
    return plain_skip_spaces(rest + (is_bold && string_starts_with(rest, "**") ? 2 : 0));
}
