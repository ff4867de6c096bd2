//     choice  = [tick] (label [text] | text) [verdict] | "the second one" | "option 2" | labels run
//     together label   = name | name (")" | "." | ":") | "(" name ")" tick    = "[x]" | "[ ]"
//     verdict = [":" | "-" | "is"] ("yes" | "no" | "true" | "false" | "T" | "F" | "O" | "X")
#include "grader/answers/choices.h"

#include "grader/answers/plain.h"
#include "grader/answers/values/grammar.h"
#include "reference/base/message.h"

#include <string.h>

static size_t find_label(const Options *options, const Token *token) {
    size_t index = 0;
    while (index < options->count && !token_is(token, options->labels[index])) {
        index++;
    }
    return index;
}

// Past the text, whatever its spacing and letter case, and with or without its full stop; or NULL.
static const Token *match_text(const Token *token, const char *text) {
    const char *at = token->start;
    for (; *text && !string_equal(text, "."); text++) {
        if (!plain_is_one_of(*text, " \t\n`")) {
            at = plain_skip_spaces(at);
            if (ascii_lower(*at++) != ascii_lower(*text)) {
                return NULL;
            }
        }
    }
    const Token *end = token_at(token, at);
    return end > token && token_end(end - 1) == at ? end : NULL;
}

// Past an option's text in any locale; or NULL.
static const Token *match_option(const Options *options, size_t index, const Token *token) {
    const Token *longest = NULL;
    for (; options; options = options->translation) {
        const Token *end = match_text(token, options->texts[index]);
        longest = end && (!longest || end > longest) ? end : longest;
    }
    return longest;
}

static const Token *match_any_text(const Options *options, const Token *token, uint32_t *chosen) {
    const Token *longest = NULL;
    for (size_t i = 0; i < options->count; i++) {
        const Token *end = match_option(options, i, token);
        if (end && (!longest || end >= longest)) {
            *chosen = (end == longest ? *chosen : 0) | 1U << i;
            longest = end;
        }
    }
    return longest;
}

static const Token *match_verdict(const Options *options, const Token *token, Mention *mention) {
    const Token *word = token + (token_is_mark(token, ".") && token[1].kind != TOKEN_END);
    word += token_is_mark(word, ":-=") || token_means(word, SENSE_ARROW);
    const bool is_bracketed = word->partner == 2;
    word += is_bracketed;
    const bool is_no = token_means_any(word, SENSE_NO, SENSE_FALSE, SENSE_NOT_THAT) ||
                       token_is(word, "f") || token_is(word, "x");
    const bool is_yes =
        token_means_any(word, SENSE_YES, SENSE_TRUE) || token_is(word, "t") || token_is(word, "o");
    if ((!is_no && !is_yes) || find_label(options, word) < options->count ||
        (word[1].kind == TOKEN_WORD && !token_means_any(word + 1, SENSE_BECAUSE, SENSE_AND) &&
         find_label(options, word + 1) == options->count)) {
        return token;
    }
    mention->is_denied = is_no;
    return word + 1 + is_bracketed;
}

// "ac", alone on its line.
static const Token *match_run(const Statement *statement, const Token *token, uint32_t *chosen) {
    const Options *options = statement->grammar->context;
    if (token != statement->line || token->kind != TOKEN_WORD || token[1].kind == TOKEN_WORD ||
        token_is_known(token)) {
        return NULL;
    }
    for (uint32_t i = 0; i < token->length; i++) {
        const size_t index = find_label(options, &(Token){.start = token->start + i, .length = 1});
        if (index == options->count || *chosen & 1U << index) {
            return NULL;
        }
        *chosen |= 1U << index;
    }
    return token + 1;
}

static const Token *match_unlabelled(const Statement *statement, const Token *token,
                                     Mention *mention) {
    const Options *options = statement->grammar->context;
    uint32_t *chosen = mention->value;
    const Token *end = match_any_text(options, token, chosen);
    if (end) {
        mention->is_malformed = (*chosen & (*chosen - 1)) != 0;
        return end;
    }
    if (token_means(token, SENSE_ORDINAL) && (size_t)token->meaning->value <= options->count &&
        (token_means(token + 1, SENSE_OPTION) ||
         (token_means(token + 1, SENSE_NUMBER) && token[1].meaning->value == 1))) {
        *chosen = 1U << (token->meaning->value - 1);
        return token + 2;
    }
    // Options that are lettered may be picked by number, unless they are numbers themselves.
    const size_t number =
        token->kind == TOKEN_NUMBER && token->length == 1 ? (size_t)(*token->start - '0') : 0;
    bool is_place = number && number <= options->count &&
                    (token_means(token + 1, SENSE_UNIT)
                         ? token[1].meaning->is_postfix
                         : token_means(statement_previous(statement, token), SENSE_OPTION) ||
                               (token == statement->line && token[1].kind == TOKEN_END));
    for (const Options *wording = options; wording; wording = wording->translation) {
        for (size_t i = 0; i < wording->count; i++) {
            is_place &= !ascii_is_digit(*wording->texts[i]);
        }
    }
    if (is_place) {
        *chosen = 1U << (number - 1);
        return token + 1;
    }
    return match_run(statement, token, chosen);
}

static const Token *match_labelled(const Statement *statement, const Token *token,
                                   Mention *mention) {
    const Options *options = statement->grammar->context;
    const bool is_bracketed = token->partner == 2;
    const size_t index = find_label(options, token + is_bracketed);
    if (index == options->count) {
        return NULL;
    }
    const Token *end = is_bracketed ? token + 3 : token + 1;
    const bool is_marked =
        (token_is_mark(end, ")") && !end->partner) ||
        (token_is_mark(end, ".:") && token == statement->line && end[1].is_spaced);
    const Token *text = end + (is_marked || token_is_mark(end, ".:-,"));
    // a) [x] text
    const bool has_box =
        is_marked && token_is_mark(text, "[") && text->partner > 0 && text->partner <= 2;
    mention->is_denied = has_box && text->partner == 1;
    end += has_box ? text->partner + 1 : 0;
    text = has_box ? token_skip_group(text) : text;
    const Token *text_end = match_option(options, index, text);
    uint32_t other = 0;
    *(uint32_t *)mention->value = 1U << index;
    if (!text_end && is_marked && find_label(options, text) == options->count) {
        // A label before another option's text gives two answers.
        text_end = match_any_text(options, text, &other);
        text_end = text_end && text_end->kind != TOKEN_WORD ? text_end : NULL;
        mention->is_open = text_end != NULL;
    }
    const bool goes_on =
        end->kind == TOKEN_WORD && find_label(options, end) == options->count &&
        !token_means_any(end, SENSE_AND, SENSE_OR, SENSE_IS, SENSE_BECAUSE, SENSE_BUT, SENSE_NOT,
                         SENSE_NOT_THAT, SENSE_TRUE, SENSE_FALSE, SENSE_YES, SENSE_NO) &&
        !end->meaning->is_postfix;
    if (!text_end && goes_on && !is_bracketed && token_means(token, SENSE_FILLER) &&
        !token_means(end, SENSE_FILLER)) {
        return NULL; // the "a" of "a frame"
    }
    mention->fit = is_marked || (is_bracketed && token == statement->line) ? FIT_EXACT : FIT_PLAIN;
    mention->opens_remark = !text_end && (is_marked ? !token_means_any(end + 1, SENSE_IS, SENSE_OR)
                                                    : is_bracketed && goes_on);
    return text_end ? text_end : end + is_marked;
}

static const Token *match_choice(const Statement *statement, const Token *token, Mention *mention) {
    const Options *options = statement->grammar->context;
    const bool is_radio = token_is_mark(token, "([") &&
                          (token->partner == 1 || token_is(token + 1, "x")) &&
                          find_label(options, token_skip_group(token)) < options->count &&
                          token_is_mark(statement->line, "([");
    const bool is_box = (is_radio || (token_is_mark(token, "[") && token == statement->line)) &&
                        token->partner > 0 && token->partner <= 2 &&
                        find_label(options, token + 1) == options->count;
    const bool is_tick =
        token->kind == TOKEN_MARK && token_means_any(token, SENSE_YES, SENSE_UNTICKED);
    const Token *start = is_box || is_tick ? token_skip_group(token) : token;
    const Token *end = match_labelled(statement, start, mention);
    uint32_t by_text = 0;
    const Token *text_end = end ? match_any_text(options, start, &by_text) : NULL;
    if (!end || (text_end && text_end > end)) {
        *mention = (Mention){.value = mention->value, .fit = FIT_PLAIN};
        *(uint32_t *)mention->value = 0;
        end = match_unlabelled(statement, start, mention);
    }
    mention->is_denied |= (is_box && token->partner == 1) || token_means(token, SENSE_UNTICKED);
    return end && !is_box && !is_tick ? match_verdict(options, end, mention) : end;
}

static Likeness compare_choices(const void *left, const void *right) {
    return *(const uint32_t *)left == *(const uint32_t *)right ? LIKE_SAME : LIKE_DIFFERENT;
}

static void merge_choices(Arena *arena, void *value, const void *more) {
    (void)arena;
    *(uint32_t *)value |= *(const uint32_t *)more;
}

const char *choices_describe(Arena *arena, const Options *options, uint32_t chosen) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < options->count; i++) {
        if (chosen & 1U << i) {
            text_printf(&text, "%s%s", text.length ? ", " : "", options->labels[i]);
        }
    }
    return text_string(&text);
}

static const char *describe(const Statement *statement, const void *value) {
    return choices_describe(statement->arena, statement->grammar->context,
                            *(const uint32_t *)value);
}

// Where every option is listed with its text, those with nothing beside them are a copy of the
// question.
static void pass_over_copied_options(Statement *statement) {
    const Options *options = statement->grammar->context;
    for (size_t start = 0; start + options->count <= statement->mentions.count; start++) {
        Mention *listed = &statement->mentions.items[start];
        size_t count = 0;
        while (count < options->count && *(const uint32_t *)listed[count].value == 1U << count &&
               listed[count].end - listed[count].first > 2 && !listed[count].is_denied &&
               !listed[count].opens_remark) {
            count++;
        }
        for (size_t i = 0; count == options->count && i < count; i++) {
            const Token *end = listed[i].end + token_is_mark(listed[i].end, ".");
            const bool is_bare =
                (end->kind == TOKEN_END || (i + 1 < count && end == listed[i + 1].first)) &&
                !token_means_any(listed[i].end - 1, SENSE_YES, SENSE_TRUE);
            listed[i].fit = is_bare ? FIT_NONE : listed[i].fit;
        }
    }
}

// Among several options, a sign or a number that we do not know may pick some out. So may bold type
// or colour, which a list of them all has lost.
static void doubt_lists(Statement *statement) {
    const Options *options = statement->grammar->context;
    uint32_t listed = 0;
    const Clause *marked = NULL;
    for (size_t i = 0; i < statement->mentions.count; i++) {
        const Mention *mention = &statement->mentions.items[i];
        const Clause *clause = &statement->clauses.items[mention->clause];
        if (mention->is_denied || mention->fit == FIT_NONE || clause->role != ROLE_MAIN) {
            continue;
        }
        listed |= *(const uint32_t *)mention->value;
        for (size_t j = 0; j < clause->words.count; j++) {
            const Token *word = clause->words.items[j];
            const bool is_sign =
                word->kind == TOKEN_MARK && !plain_is_ascii(*word->start) && !token_is_known(word);
            marked = is_sign || word->kind == TOKEN_NUMBER ? clause : marked;
        }
    }
    const Clause *last =
        statement->clauses.count ? &statement->clauses.items[statement->clauses.count - 1] : NULL;
    const bool is_whole_list =
        last && listed == (uint32_t)((1ULL << options->count) - 1) &&
        last->line->number - statement->clauses.items->line->number + 1 >= (int)options->count;
    if ((marked && (listed & (listed - 1))) || is_whole_list) {
        for (size_t i = 0; i < options->count; i++) {
            if (listed & 1U << i) {
                LIST_APPEND(statement->arena, &statement->others, options->labels[i]);
            }
        }
    }
}

static void refine(Statement *statement) {
    pass_over_copied_options(statement);
    doubt_lists(statement);
}

static const Options *make_plain(Arena *arena, const Options *options) {
    Options *plain = ARENA_NEW(arena, Options);
    *plain = *options;
    for (size_t i = 0; i < options->count; i++) {
        plain->texts[i] = plain_line(arena, NULL, options->texts[i]);
    }
    plain->translation = options->translation ? make_plain(arena, options->translation) : NULL;
    return plain;
}

Reading read_choices(Arena *arena, const Answer *answer, const Options *options, uint32_t *chosen) {
    const Grammar grammar = {.match = match_choice,
                             .compare = compare_choices,
                             .describe = describe,
                             .merge = merge_choices,
                             .refine = refine,
                             .context = make_plain(arena, options),
                             .value_size = sizeof *chosen,
                             .fit_of_others = FIT_PLAIN,
                             .advice =
                                 SAY(arena, "Choose from: {labels}.",
                                     WITH("labels", choices_describe(arena, options, UINT32_MAX)))};
    *chosen = 0;
    return grammar_read(arena, answer, &grammar, chosen);
}
