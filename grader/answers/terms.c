//     term   = a name or a synonym | ("yes" | "no") at the end of its clause
//     region = a name in force | a usual name | region "(" qualifier ")"
//
// What a pointer "points to" is said of something else.
#include "grader/answers/terms.h"

#include "grader/answers/names.h"
#include "grader/answers/plain.h"
#include "grader/answers/values/vocabulary.h"
#include "grader/base/words.h"

#include <string.h>

static const char *as_phrases(Arena *arena, const char *text) {
    char *phrases = string_lower(arena, text, strlen(text));
    for (char *at = phrases; *at; at++) {
        *at = plain_is_one_of(*at, "-_") && at > phrases && plain_is_word_byte(at[-1]) &&
                      plain_is_letter(at[1])
                  ? ' '
                  : *at;
    }
    return phrases;
}

Sense term_sense(Arena *arena, const char *name) {
    static const Sense senses[] = {SENSE_RETURN_ADDRESS, SENSE_SAVED_FRAME_POINTER, SENSE_RESULT,
                                   SENSE_SIZE, SENSE_PADDING};
    const Token *token = tokenise(arena, name);
    for (size_t i = 0;
         token->kind == TOKEN_WORD && token[1].kind == TOKEN_END && i < COUNT_OF(senses); i++) {
        if (token_means(token, senses[i])) {
            return senses[i];
        }
    }
    return SENSE_NONE;
}

Vocabulary vocabulary_of(Arena *arena, const Term *terms, size_t count) {
    const Vocabulary vocabulary = {terms, ARENA_ARRAY(arena, const char *, count + 1),
                                   ARENA_ARRAY(arena, Sense, count + 1), count};
    for (size_t i = 0; i < count; i++) {
        const char *aliases = terms[i].aliases ? as_phrases(arena, terms[i].aliases)
                                               : lexicon_synonyms(terms[i].name);
        vocabulary.senses[i] = terms[i].aliases ? SENSE_NONE : term_sense(arena, terms[i].name);
        vocabulary.phrases[i] =
            string_format(arena, "%s|%s", as_phrases(arena, terms[i].name), aliases);
    }
    return vocabulary;
}

const Token *vocabulary_match(const Vocabulary *vocabulary, const Token *token, size_t *term) {
    const Token *longest = NULL;
    for (size_t i = 0; i < vocabulary->count; i++) {
        const Token *end = tokens_match(token, vocabulary->phrases[i]);
        if (!end && token_means(token, vocabulary->senses[i])) {
            end = token_skip_group(token);
        }
        // Terms ignore letter case, and C's names don't.
        if (end &&
            (!longest || end > longest ||
             (end == longest && string_starts_with(token->start, vocabulary->terms[i].name) &&
              !string_starts_with(token->start, vocabulary->terms[*term].name)))) {
            longest = end;
            *term = i;
        }
    }
    // The "no" of "no sharing" denies.
    const bool is_reply = longest == token + 1 && token_means_any(token, SENSE_YES, SENSE_NO);
    return is_reply && token[1].kind == TOKEN_WORD &&
                   !token_means_any(token + 1, SENSE_BECAUSE, SENSE_OR, SENSE_AND) &&
                   !(token[1].meaning->is_postfix && !token[1].is_spaced)
               ? NULL
               : longest;
}

static const Token *skip_pointing(const Token *token, Mention *mention) {
    if (token_means(token, SENSE_POINTS_TO)) {
        mention->fit = FIT_NONE;
        do {
            token++;
        } while (token_means_any(token, SENSE_FILLER, SENSE_IN, SENSE_BLOCK, SENSE_TOPIC));
    }
    return token;
}

static const Token *end_pointing(const Token *end, Mention *mention) {
    const Token *next = end && token_means(end, SENSE_FILLER) ? end + 1 : end;
    mention->fit = next && token_means(next, SENSE_ITS_ADDRESS) ? FIT_NONE : mention->fit;
    return end;
}

static const Token *match_term(const Statement *statement, const Token *token, Mention *mention) {
    const Token *start = skip_pointing(token, mention);
    const Token *end = vocabulary_match(statement->grammar->context, start, mention->value);
    // A letter that goes on is no term: "a frame", "x is ...".
    const bool goes_on =
        end == start + 1 && start->length == 1 &&
        (token_means_any(start, SENSE_FILLER) || names_has(statement->answer->program, start)) &&
        end->kind == TOKEN_WORD && !end->meaning->is_postfix &&
        !token_means_any(end, SENSE_OR, SENSE_AND, SENSE_BECAUSE, SENSE_IN);
    return goes_on ? NULL : end_pointing(end, mention);
}

static Likeness compare_terms(const void *left, const void *right) {
    return *(const size_t *)left == *(const size_t *)right ? LIKE_SAME : LIKE_DIFFERENT;
}

static const char *describe_term(const Statement *statement, const void *value) {
    return ((const Vocabulary *)statement->grammar->context)->terms[*(const size_t *)value].name;
}

// Of two words of ours, such as alive and dead, to deny one is to give the other.
static bool negate_term(const Statement *statement, void *value) {
    const Vocabulary *vocabulary = statement->grammar->context;
    const bool is_pair =
        vocabulary->count == 2 && !vocabulary->terms[0].aliases && !vocabulary->terms[1].aliases;
    *(size_t *)value ^= is_pair;
    return is_pair;
}

Grammar vocabulary_grammar(Arena *arena, const Vocabulary *vocabulary, size_t listed_count) {
    StringList names = {0};
    for (size_t i = 0; i < listed_count; i++) {
        if (!words_contain(&names, vocabulary->terms[i].name)) {
            LIST_APPEND(arena, &names, vocabulary->terms[i].name);
        }
    }
    return (Grammar){.match = match_term,
                     .compare = compare_terms,
                     .describe = describe_term,
                     .negate = negate_term,
                     .context = vocabulary,
                     .value_size = sizeof(size_t),
                     .advice = SAY(arena, "Write one of: {terms}.",
                                   WITH("terms", words_separate(arena, names, ", ")))};
}

Reading read_term(Arena *arena, const Answer *answer, const Term *terms, size_t term_count,
                  size_t *index) {
    const Vocabulary vocabulary = vocabulary_of(arena, terms, term_count);
    const Grammar grammar = vocabulary_grammar(arena, &vocabulary, term_count);
    *index = 0;
    return grammar_read(arena, answer, &grammar, index);
}

const char *region_name_in_force(const RegionNames *names, Region region) {
    return names && names->names[region] ? names->names[region] : region_name(region);
}

// "Static" is any of three regions, unless a course merges them.
typedef struct RegionValue {
    const char *name; // in force; NULL for "static"
    bool is_static;
    bool is_frame; // which a remark on any region may speak of
} RegionValue;

static Region usual_region(const Token *token) {
    static const Sense senses[REGION_COUNT] = {
        [REGION_CODE] = SENSE_CODE, [REGION_RODATA] = SENSE_RODATA, [REGION_DATA] = SENSE_DATA,
        [REGION_BSS] = SENSE_BSS,   [REGION_HEAP] = SENSE_HEAP,     [REGION_STACK] = SENSE_STACK};
    Region region = 0;
    while (region < REGION_COUNT && !token_means(token, senses[region])) {
        region++;
    }
    return token_means(token, SENSE_FRAME) ? REGION_STACK : region;
}

// Code is read-only anyway, and data that is read-only or not initialised has its own region.
static const Token *match_qualifier(const Token *token, Region *region) {
    const Token *open = token + (token_means(token, SENSE_FILLER) && token->kind == TOKEN_WORD);
    if (!token_is_mark(open, "(") || open->partner != 2 || token_is(open + 1, "rodata")) {
        return token;
    }
    if (token_means(open + 1, SENSE_RODATA) && (*region == REGION_CODE || *region == REGION_DATA)) {
        *region = *region == REGION_DATA ? REGION_RODATA : REGION_CODE;
    } else if (token_means(open + 1, SENSE_UNSET) && *region == REGION_DATA) {
        *region = REGION_BSS;
    } else {
        return token;
    }
    return token_skip_group(open);
}

// The names in force come first, so that a course's own use of a word wins over the usual one.
static const Token *match_region(const Statement *statement, const Token *token, Mention *mention) {
    const Vocabulary *vocabulary = statement->grammar->context;
    const Term *terms = vocabulary->terms;
    const Token *before = statement_previous(statement, token);
    token = skip_pointing(token, mention);
    size_t index = 0;
    const Token *end = vocabulary_match(vocabulary, token, &index);
    Region region = end ? (Region)index : usual_region(token);
    if (end == token + 1 && usual_region(token) < REGION_COUNT &&
        string_equal(terms[usual_region(token)].name, terms[region].name)) {
        region = usual_region(token);
    }
    if (region == REGION_COUNT && !token_means(token, SENSE_STATIC)) {
        return NULL;
    }
    const bool is_vague =
        region == REGION_COUNT && !string_equal(terms[REGION_DATA].name, terms[REGION_BSS].name);
    mention->is_faint = region == REGION_COUNT || token_means(token, SENSE_FRAME);
    mention->is_malformed =
        is_vague || (token_means(before, SENSE_FROM) && !before->meaning->is_postfix);
    mention->fit = region == REGION_COUNT && mention->fit ? FIT_LOOSE : mention->fit;
    region = region == REGION_COUNT ? REGION_DATA : region;
    end = match_qualifier(end ? end : token + 1, &region);
    *(RegionValue *)mention->value =
        (RegionValue){is_vague ? NULL : terms[region].name,
                      region == REGION_RODATA || region == REGION_DATA || region == REGION_BSS,
                      token_means(token, SENSE_FRAME)};
    return end_pointing(end, mention);
}

static Likeness compare_regions(const void *left, const void *right) {
    const RegionValue *first = left;
    const RegionValue *second = right;
    const bool are_static = first->is_static && second->is_static;
    if (first->name && second->name ? string_equal(first->name, second->name) : are_static) {
        return LIKE_SAME;
    }
    return are_static || second->is_frame ? LIKE_UNKNOWN : LIKE_DIFFERENT;
}

static const char *describe_region(const Statement *statement, const void *value) {
    (void)statement;
    return ((const RegionValue *)value)->name;
}

Reading read_region(Arena *arena, const Answer *answer, const RegionNames *names,
                    const char **name) {
    Term terms[REGION_COUNT];
    for (Region region = 0; region < REGION_COUNT; region++) {
        terms[region] = (Term){region_name_in_force(names, region), ""};
    }
    const Vocabulary vocabulary = vocabulary_of(arena, terms, REGION_COUNT);
    Grammar grammar = vocabulary_grammar(arena, &vocabulary, REGION_COUNT);
    grammar.match = match_region;
    grammar.compare = compare_regions;
    grammar.describe = describe_region;
    grammar.negate = NULL;
    grammar.value_size = sizeof(RegionValue);
    RegionValue value = {0};
    const Reading reading = grammar_read(arena, answer, &grammar, &value);
    *name = value.name ? value.name : "";
    return reading;
}
