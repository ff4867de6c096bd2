#include "grader/answers/terms.h"

#include "grader/answers/plain.h"
#include "grader/answers/reading.h"

#include <string.h>

#define REMARK_MARKS "(|because|since| - |//|왜냐"
#define NEGATIONS "not|no|never|isn t|isnt|nor|neither|rather than|instead of|except"
// Korean denies a word by what follows it.
#define LATER_NEGATIONS                                                                                                       \
    "아님|아니|이 아니|가 아니|이 아님|가 아님|없|에 없|에 있지 않|안 함|안함|안 됨|안됨|안 " \
    "한|안한|안 된|안된|지 않|하지 않|되지 않|있지 않"
#define SMALL_WORDS                                                                             \
    "the|on|in|a|it|is|its|s|of|and|both|only|segment|section|region|area|memory|frame|영역|" \
    "세그먼트|에"

typedef struct Vocabulary {
    const Term *terms;
    const char **phrases;   // for each term, its name and aliases as words
    const size_t *meanings; // for each term, the first that means the same; or NULL
    size_t count;
    bool allows_several;
} Vocabulary;

// Lower-case words with one space between them. `kept` is punctuation that stays.
static const char *words_of(Arena *arena, const char *start, const char *end, const char *kept) {
    Text words = {.arena = arena};
    bool is_gap = false;
    for (; start < end; start++) {
        const char byte = ascii_lower(*start);
        const bool is_word = (plain_is_word_byte(byte) && byte != '_') || !plain_is_ascii(byte);
        if (is_word && is_gap && words.length > 0 && words.bytes[words.length - 1] != '|') {
            text_append(&words, " ");
        }
        is_gap = !is_word;
        text_append_bytes(&words, &byte, is_word || plain_is_one_of(byte, kept));
    }
    return text_string(&words);
}

static Vocabulary vocabulary_of(Arena *arena, const Term *terms, size_t count) {
    Vocabulary vocabulary = {
        .terms = terms, .phrases = ARENA_ARRAY(arena, const char *, count + 1), .count = count};
    for (size_t index = 0; index < count; index++) {
        const char *all = string_format(arena, "%s|%s", terms[index].name,
                                        terms[index].aliases ? terms[index].aliases : "");
        vocabulary.phrases[index] = words_of(arena, all, all + strlen(all), "|");
    }
    return vocabulary;
}

static size_t meaning_of(const Vocabulary *vocabulary, size_t index) {
    return vocabulary->meanings ? vocabulary->meanings[index] : index;
}

static const char *match_term(const Vocabulary *vocabulary, const char *words, size_t *term) {
    const char *longest = NULL;
    for (size_t index = 0; index < vocabulary->count; index++) {
        const char *end = plain_match(words, vocabulary->phrases[index]);
        if (end && (!longest || end > longest)) {
            longest = end;
            *term = meaning_of(vocabulary, index);
        }
    }
    return longest;
}

// The "a" of "a frame" is not choice a.
static bool is_article(const Vocabulary *vocabulary, const char *start, const char *end) {
    size_t term = 0;
    const char *next = plain_skip_spaces(end);
    return end == start + 1 && *start == 'a' && plain_is_letter(*next) &&
           !plain_match(next, HEDGING_WORDS "|and|is|only|not") &&
           !match_term(vocabulary, next, &term);
}

typedef struct TermScan {
    bool *chosen;
    size_t count;
    bool is_leading;
    bool has_other_words;
    bool has_alternative; // "or" before a term
    bool has_denial;
    bool is_open; // "or" before something that is no term
} TermScan;

static TermScan scan_terms(Arena *arena, const Vocabulary *vocabulary, const char *start,
                           const char *end) {
    TermScan scan = {.chosen = ARENA_ARRAY(arena, bool, vocabulary->count + 1)};
    const char *words = words_of(arena, start, end, "");
    bool is_denied = false;
    bool is_alternative = false;
    for (const char *at = words; *at; at = plain_skip_spaces(at)) {
        size_t term = 0;
        const char *next = match_term(vocabulary, at, &term);
        if (next && (!is_article(vocabulary, at, next) || (at == words && start[1] != ' '))) {
            is_denied |= plain_match(plain_skip_spaces(next), LATER_NEGATIONS) != NULL;
            scan.has_denial |= is_denied;
            scan.has_alternative |= is_alternative && !is_denied;
            scan.is_leading |= !scan.has_other_words && !is_denied;
            scan.count += !is_denied && !scan.chosen[term];
            scan.chosen[term] |= !is_denied;
            is_denied &= plain_match(plain_skip_spaces(next), "or") != NULL;
        } else if ((next = plain_match(at, NEGATIONS)) != NULL) {
            is_denied = true;
        } else if ((next = plain_match(at, HEDGING_WORDS)) != NULL) {
            is_alternative = true;
        } else if ((next = plain_match(at, SMALL_WORDS)) == NULL) {
            scan.is_open |= is_alternative && scan.count > 0 && !scan.has_other_words;
            scan.has_other_words = true;
            is_denied = is_alternative = false;
            next = plain_is_word_byte(*at) ? plain_skip_word(at) : at + 1;
        }
        at = next;
    }
    return scan;
}

static const char *find_remark(const char *text, bool allows_several) {
    for (const char *at = text + 1; *text && *at; at++) {
        const bool is_bracketed_term = allows_several && *at == '(' && at[1] && at[2] == ')';
        const bool is_label_end = allows_several && plain_is_one_of(*at, ").:") && at[1] == ' ' &&
                                  plain_is_letter(at[2]) && plain_is_letter(at[3]) &&
                                  !plain_match(at + 2, HEDGING_WORDS "|and");
        const bool starts_word = !plain_is_letter(*at) || !plain_is_word_byte(at[-1]);
        if (is_label_end || (starts_word && plain_match(at, REMARK_MARKS) && !is_bracketed_term)) {
            return at;
        }
    }
    return text + strlen(text);
}

static bool adds_terms(const Vocabulary *vocabulary, const TermScan *head, const TermScan *remark) {
    for (size_t index = 0; index < vocabulary->count; index++) {
        if (remark->chosen[index] && !head->chosen[index]) {
            return true;
        }
    }
    return false;
}

// A name typed exactly, which may be all punctuation; or "ac" for choices a and c.
static bool find_spelt_out(const Vocabulary *vocabulary, const char *text, bool *chosen) {
    size_t letters = 0;
    for (size_t index = 0; index < vocabulary->count; index++) {
        const char *name = vocabulary->terms[index].name;
        if (string_equal_ignoring_case(name, text)) {
            memset(chosen, 0, vocabulary->count);
            chosen[meaning_of(vocabulary, index)] = true;
            return true;
        }
        for (const char *at = text; vocabulary->allows_several && !name[1] && *at; at++) {
            letters += !chosen[index] && ascii_lower(*at) == ascii_lower(*name);
            chosen[index] |= ascii_lower(*at) == ascii_lower(*name);
        }
    }
    return letters == strlen(text);
}

// "code (read-only)" is "read-only code", if that is one term.
static bool find_qualified(Arena *arena, const Vocabulary *vocabulary, const char *text,
                           const char *remark, bool *chosen) {
    const char *qualifier = words_of(arena, remark, remark + strlen(remark), "");
    const char *words = string_format(arena, "%s %s", qualifier, words_of(arena, text, remark, ""));
    size_t term = 0;
    const char *end = *remark == '(' ? match_term(vocabulary, words, &term) : NULL;
    if (!end || end <= words + strlen(qualifier) ||
        (*end && !plain_is_wholly(plain_skip_spaces(end), SMALL_WORDS))) {
        return false;
    }
    memset(chosen, 0, vocabulary->count);
    chosen[term] = true;
    return true;
}

static Finding find_terms(Arena *arena, const void *context, const char *text, void *value) {
    const Vocabulary *vocabulary = context;
    if (find_spelt_out(vocabulary, text, value)) {
        return *text ? FOUND_ALONE : FOUND_NOTHING;
    }
    // "All but b" and "a-c" leave it to the reader to work out what is meant.
    if (plain_match(text, "all but|all except|everything but|everything except") ||
        (vocabulary->allows_several && strlen(text) == 3 && plain_is_one_of(text[1], "-~"))) {
        return FOUND_MALFORMED;
    }
    const char *end = text + strlen(text);
    const char *remark_start = find_remark(text, vocabulary->allows_several);
    if (find_qualified(arena, vocabulary, text, remark_start, value)) {
        return FOUND_ALONE;
    }
    TermScan head = scan_terms(arena, vocabulary, text, remark_start);
    const TermScan remark = scan_terms(arena, vocabulary, remark_start, end);
    if (head.count == 0 && !head.has_denial) {
        head = scan_terms(arena, vocabulary, text, end);
    } else if (adds_terms(vocabulary, &head, &remark) &&
               (remark.has_alternative || (!remark.has_other_words && *remark_start == '('))) {
        return FOUND_SEVERAL;
    }
    if (head.count == 0 || head.is_open) {
        return head.has_denial || head.is_open ? FOUND_SEVERAL : FOUND_NOTHING;
    }
    if (head.count > 1 && (head.has_alternative || !vocabulary->allows_several)) {
        return head.has_alternative || !head.has_other_words ? FOUND_SEVERAL : FOUND_MALFORMED;
    }
    memcpy(value, head.chosen, vocabulary->count);
    return !head.has_other_words ? FOUND_ALONE : head.is_leading ? FOUND_LEADING : FOUND_IN_PROSE;
}

static bool choices_equal(const void *context, const void *left, const void *right) {
    return memcmp(left, right, ((const Vocabulary *)context)->count) == 0;
}

static const char *advise(Arena *arena, const Vocabulary *vocabulary, size_t listed_count) {
    Text advice = {.arena = arena};
    text_append(&advice, vocabulary->allows_several ? "Choose from" : "Write one of");
    for (size_t index = 0; index < listed_count; index++) {
        if (meaning_of(vocabulary, index) == index) {
            text_printf(&advice, "%s %s", index ? "," : ":", vocabulary->terms[index].name);
        }
    }
    text_append(&advice, ".");
    return text_string(&advice);
}

static Reading read_choices(Arena *arena, const Answer *answer, const Vocabulary *vocabulary,
                            size_t listed_count, bool *chosen) {
    const ValueReader reader = {.find = find_terms,
                                .equal = choices_equal,
                                .context = vocabulary,
                                .value_size = vocabulary->count,
                                .advice = advise(arena, vocabulary, listed_count)};
    return read_one_value(arena, answer, &reader, chosen);
}

static Reading read_choice(Arena *arena, const Answer *answer, const Vocabulary *vocabulary,
                           size_t listed_count, size_t *index) {
    bool *chosen = ARENA_ARRAY(arena, bool, vocabulary->count + 1);
    const Reading reading = read_choices(arena, answer, vocabulary, listed_count, chosen);
    for (*index = 0; reading.status == READ_OK && !chosen[*index];) {
        ++*index;
    }
    return reading;
}

Reading read_term(Arena *arena, const Answer *answer, const Term *terms, size_t term_count,
                  size_t *index) {
    const Vocabulary vocabulary = vocabulary_of(arena, terms, term_count);
    return read_choice(arena, answer, &vocabulary, term_count, index);
}

// Choices listed one under another become one line.
static Answer *join_listed_choices(Arena *arena, const Answer *answer,
                                   const Vocabulary *vocabulary) {
    Answer *joined = ARENA_NEW(arena, Answer);
    *joined = (Answer){.line = answer->line, .problem = answer->problem};
    Text list = {.arena = arena};
    for (size_t index = 0; index < answer->lines.count; index++) {
        const AnswerLine *line = &answer->lines.items[index];
        const char *text = plain_skip_bullet(line->plain);
        const char *end = find_remark(text, true);
        if (answer_line_is_empty(line)) {
            continue;
        }
        const TermScan scan = scan_terms(arena, vocabulary, text, end);
        if (joined->lines.count == 0) {
            LIST_APPEND(arena, &joined->lines, *line);
            text_append_bytes(&list, text, (size_t)(end - text));
        } else if (scan.count > 0 && !scan.has_other_words) {
            text_append(&list, ", ");
            text_append_bytes(&list, text, (size_t)(end - text));
            joined->lines.items[0].plain = text_string(&list);
        }
    }
    return joined;
}

Reading read_terms(Arena *arena, const Answer *answer, const Term *terms, size_t term_count,
                   bool *chosen) {
    Vocabulary vocabulary = vocabulary_of(arena, terms, term_count);
    vocabulary.allows_several = true;
    Answer *joined = NULL;
    for (Answer **link = &joined; answer; answer = answer->repeat, link = &(*link)->repeat) {
        *link = join_listed_choices(arena, answer, &vocabulary);
    }
    return read_choices(arena, joined, &vocabulary, term_count, chosen);
}

static const char *const region_aliases[REGION_COUNT] = {
    [REGION_CODE] = "text|instructions|program code|read only code|read only text|코드|텍스트",
    [REGION_RODATA] =
        "ro data|rdata|read only|readonly|read only data|readonly data|"
        "constant data|const data|읽기 전용|읽기전용|읽기 전용 데이터|읽기전용 데이터",
    [REGION_DATA] = "initialised data|initialized data|데이터|데이타",
    [REGION_BSS] = "uninitialised data|uninitialized data|zero initialised data|"
                   "zero initialized data|초기화되지 않은 데이터",
    [REGION_HEAP] = "free store|dynamic memory|힙",
    [REGION_STACK] = "call stack|스택",
};

const char *region_name_in_force(const RegionNames *names, Region region) {
    return names && names->names[region] ? names->names[region] : region_name(region);
}

// The names in force come first, so that a course's own use of a word wins over the usual one.
static Vocabulary region_vocabulary(Arena *arena, const RegionNames *names) {
    Term *terms = ARENA_ARRAY(arena, Term, 2 * REGION_COUNT + 1);
    size_t *meanings = ARENA_ARRAY(arena, size_t, 2 * REGION_COUNT + 1);
    for (size_t region = 0; region < REGION_COUNT; region++) {
        terms[region].name = region_name_in_force(names, (Region)region);
        terms[REGION_COUNT + region] = (Term){region_name((Region)region), region_aliases[region]};
        while (!string_equal(terms[meanings[region]].name, terms[region].name)) {
            meanings[region]++;
        }
        meanings[REGION_COUNT + region] = meanings[region];
    }
    // "Static" names one region only where data and bss are merged.
    const bool has_static = meanings[REGION_DATA] == meanings[REGION_BSS];
    terms[2 * REGION_COUNT] = (Term){"static", "global|globals|정적|전역"};
    meanings[2 * REGION_COUNT] = meanings[REGION_DATA];
    Vocabulary vocabulary = vocabulary_of(arena, terms, 2 * REGION_COUNT + has_static);
    vocabulary.meanings = meanings;
    return vocabulary;
}

Reading read_region(Arena *arena, const Answer *answer, const RegionNames *names,
                    const char **name) {
    const Vocabulary vocabulary = region_vocabulary(arena, names);
    size_t index = 0;
    const Reading reading = read_choice(arena, answer, &vocabulary, REGION_COUNT, &index);
    *name = vocabulary.terms[index].name;
    return reading;
}
