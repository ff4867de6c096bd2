#include "grader/answers/words/tokens.h"

#include "grader/answers/plain.h"
#include "grader/base/visible.h"
#include "reference/base/utf8.h"

#include <string.h>

#define DIGITS "0123456789"
#define HEX_DIGITS "0123456789abcdefABCDEF"

enum {
    SYLLABLE_BYTES = 3,
    MOST_ENDINGS = 6, // after one stem
};

static const Meaning no_meaning = {0};
static const Meaning arrow = {.senses = {SENSE_ARROW}};
static const Meaning back_arrow = {.senses = {SENSE_BACK_ARROW}};
static const Meaning ellipsis = {.senses = {SENSE_ELLIPSIS}};

typedef struct Tokeniser {
    Arena *arena;
    const Table *names; // or NULL
    LIST_OF(Token) tokens;
    int32_t open_bracket; // the innermost, or 0. While it is open, its partner is the next one out.
    const char *counted;  // the column is known up to here
    int32_t column;
    const char *plain_rule_end; // of a run of - or = that is no arrow
    bool has_unclosed_quote;
} Tokeniser;

static size_t character_size(const char *text) {
    uint32_t code_point = 0;
    const size_t size = plain_is_ascii(*text) ? 1 : utf8_decode(text, &code_point);
    return size ? size : 1;
}

// A letter of any script but Hangul, as against a sign or a picture.
static bool is_letter(const char *text) {
    uint32_t code = 0;
    if (plain_is_ascii(*text) || !utf8_decode(text, &code)) {
        return plain_is_letter(*text);
    }
    return code >= 0xc0 && code != 0xd7 && code != 0xf7 && (code < 0x2000 || code > 0x303f) &&
           code < 0xa000;
}

static const char *skip_letters(const char *text) {
    text = plain_skip_word(text);
    while (!plain_is_ascii(*text) && is_letter(text)) {
        text = plain_skip_word(text + character_size(text));
    }
    return text;
}

// Letters belong to a number if they are its digits or C's suffix: 7fd8 and 10UL, but not 4frames.
static const char *skip_number(const char *text) {
    const char *word_end = plain_skip_word(text);
    const char *end = text + strspn(text, DIGITS);
    if (end == word_end && *end != '.') {
        return end;
    }
    const char *hex = text + (*text == '0' && plain_is_one_of(text[1], "xX") ? 2 : 0);
    const char *hex_end = hex + strspn(hex, HEX_DIGITS "_");
    const bool has_fraction = *end == '.' && ascii_is_digit(end[1]);
    end += has_fraction ? 1 + strspn(end + 1, DIGITS) : 0;
    const char *exponent = plain_is_one_of(*end, "eE") ? end + 1 : end;
    const bool is_signed = exponent > end && plain_is_one_of(*exponent, "+-") &&
                           ascii_is_digit(exponent[1]) && (has_fraction || end == text + 1);
    if (is_signed || (has_fraction && exponent > end && ascii_is_digit(*exponent))) {
        end = exponent + is_signed + strspn(exponent + is_signed, DIGITS);
    } else if (!has_fraction && hex_end + strspn(hex_end, "uUlLhH") == word_end) {
        return word_end;
    }
    const char *suffix_end = end + strspn(end, "fFlL");
    return plain_is_word_byte(*suffix_end) ? end : suffix_end;
}

// A phrase of one syllable is the start of many other words, so it counts only if the lexicon
// explains the rest of its word.
static const char *match_hangul(const char *text, const Meaning **meaning) {
    const char *end = lexicon_match(text, meaning);
    const char *rest = end;
    const Meaning *ending = NULL;
    for (int count = 0; rest && end == text + SYLLABLE_BYTES && starts_with_hangul(rest); count++) {
        rest = count < MOST_ENDINGS ? lexicon_match(rest, &ending) : NULL;
    }
    return rest ? end : NULL;
}

static const char *skip_hangul(const char *text, const Meaning **meaning) {
    const char *end = match_hangul(text, meaning);
    if (end) {
        return end;
    }
    *meaning = &no_meaning;
    const Meaning *next = NULL;
    for (text += character_size(text); starts_with_hangul(text); text += character_size(text)) {
        end = lexicon_match(text, &next);
        if (end && end > text + SYLLABLE_BYTES) {
            break;
        }
    }
    return text;
}

static const char *skip_mark(Tokeniser *tokeniser, const char *text, const Meaning **meaning) {
    static const char pairs[][3] = {"::", "==", "!=", "<=", ">="};
    if (plain_is_one_of(*text, "-=") && text >= tokeniser->plain_rule_end) {
        const char *end = text + strspn(text, *text == '-' ? "-" : "=");
        if (*end == '>') {
            *meaning = &arrow;
            return end + 1;
        }
        tokeniser->plain_rule_end = end;
    }
    if (string_starts_with(text, "<-") || string_starts_with(text, "<==")) {
        *meaning = &back_arrow;
        return text + 1 + strspn(text + 1, text[1] == '-' ? "-" : "=");
    }
    if (string_starts_with(text, "..")) {
        *meaning = &ellipsis;
        return text + strspn(text, ".");
    }
    const char *end = lexicon_match(text, meaning);
    for (size_t i = 0; !end && i < COUNT_OF(pairs); i++) {
        end = text[0] == pairs[i][0] && text[1] == pairs[i][1] ? text + 2 : NULL;
    }
    return end ? end : text + character_size(text);
}

static const char *skip_quoted(Tokeniser *tokeniser, const char *text, bool follows_word) {
    if (*text == '\'' ? follows_word : tokeniser->has_unclosed_quote) {
        return NULL;
    }
    const char *end = plain_skip_quoted(text);
    tokeniser->has_unclosed_quote |= *text == '"' && !end;
    return end;
}

static bool ends_in_name(const Tokeniser *tokeniser, const char *text, const char *end) {
    const char *word = end;
    while (word > text && plain_is_word_byte(word[-1])) {
        word--;
    }
    return tokeniser->names && word > text && plain_is_space(word[-1]) &&
           table_get(tokeniser->names, word, (size_t)(end - word));
}

static const char *scan_token(Tokeniser *tokeniser, const char *text, Token *token) {
    const bool follows_word =
        !token->is_spaced && (plain_is_word_byte(text[-1]) || text[-1] == ')');
    const char *end = skip_quoted(tokeniser, text, follows_word);
    if (end) {
        token->kind = TOKEN_QUOTED;
        return end;
    }
    if (ascii_is_digit(*text)) {
        token->kind = TOKEN_NUMBER;
        return skip_number(text);
    }
    token->kind = TOKEN_WORD;
    if (starts_with_hangul(text)) {
        return skip_hangul(text, &token->meaning);
    }
    if (is_letter(text)) {
        const char *word_end = skip_letters(text);
        end = lexicon_match(text, &token->meaning);
        // The b/c of a/b/c is two options.
        const bool is_listed = !token->is_spaced && text[-1] == '/' && *word_end == '/';
        if (end && (is_listed || ends_in_name(tokeniser, text, end))) {
            const char *word = string_copy(tokeniser->arena, text, (size_t)(word_end - text));
            end = lexicon_match(word, &token->meaning);
            end = end ? text + (end - word) : NULL;
        }
        token->meaning = end && end >= word_end ? token->meaning : &no_meaning;
        return end && end > word_end ? end : word_end;
    }
    end = skip_mark(tokeniser, text, &token->meaning);
    token->kind = plain_is_letter(end[-1]) ? TOKEN_WORD : TOKEN_MARK;
    return end;
}

static int32_t column_at(Tokeniser *tokeniser, const char *text) {
    for (; tokeniser->counted < text; tokeniser->counted++) {
        const char *at = tokeniser->counted;
        char character[5] = {0};
        if (plain_is_ascii(*at)) {
            tokeniser->column += *at == '\t' ? TAB_COLUMNS - tokeniser->column % TAB_COLUMNS : 1;
        } else if (!utf8_is_continuation(*at)) {
            tokeniser->column += (int32_t)string_width(memcpy(character, at, character_size(at)));
        }
    }
    return tokeniser->column;
}

static void pair_bracket(Tokeniser *tokeniser) {
    static const char opening[] = "([{";
    static const char closing[] = ")]}";
    const int32_t index = (int32_t)tokeniser->tokens.count - 1;
    const int32_t last = tokeniser->open_bracket;
    Token *token = &tokeniser->tokens.items[index];
    if (token_is_mark(token, opening)) {
        token->partner = last;
        tokeniser->open_bracket = index;
    } else if (last && token_is_mark(token, closing)) {
        Token *open = &tokeniser->tokens.items[last];
        if (*open->start == opening[strchr(closing, *token->start) - closing]) {
            tokeniser->open_bracket = open->partner;
            open->partner = index - last;
            token->partner = -open->partner;
        }
    }
}

static const Token *finish(Tokeniser *tokeniser) {
    for (int32_t index = tokeniser->open_bracket; index;) {
        Token *unpaired = &tokeniser->tokens.items[index];
        index = unpaired->partner;
        unpaired->partner = 0;
    }
    const Token *tokens = arena_resize(tokeniser->arena, tokeniser->tokens.items,
                                       tokeniser->tokens.capacity * sizeof(Token),
                                       tokeniser->tokens.count * sizeof(Token));
    return tokens + 1;
}

const Token *tokenise(Arena *arena, const char *plain) {
    return tokenise_around(arena, plain, NULL);
}

const Token *tokenise_around(Arena *arena, const char *plain, const Table *names) {
    Tokeniser tokeniser = {
        .arena = arena, .names = names, .counted = plain, .plain_rule_end = plain};
    LIST_APPEND(arena, &tokeniser.tokens, (Token){.start = plain, .meaning = &no_meaning});
    for (const char *at = plain;;) {
        const char *start = plain_skip_spaces(at);
        Token token = {.start = start,
                       .meaning = &no_meaning,
                       .column = column_at(&tokeniser, start),
                       .is_spaced = start > at || start == plain};
        at = *start ? scan_token(&tokeniser, start, &token) : start;
        token.length = (uint32_t)(at - start);
        LIST_APPEND(arena, &tokeniser.tokens, token);
        if (token.kind == TOKEN_END) {
            for (int count = 0; count < TOKEN_LOOKAHEAD; count++) {
                LIST_APPEND(arena, &tokeniser.tokens, token);
            }
            return finish(&tokeniser);
        }
        pair_bracket(&tokeniser);
    }
}

bool token_means_one_of(const Token *token, const Sense *senses) {
    while (*senses && !token_means(token, *senses)) {
        senses++;
    }
    return *senses != SENSE_NONE;
}

bool token_is(const Token *token, const char *text) {
    for (size_t i = 0; i < token->length; i++) {
        if (ascii_lower(token->start[i]) != ascii_lower(text[i])) {
            return false;
        }
    }
    return !text[token->length];
}

bool token_is_mark(const Token *token, const char *marks) {
    return token->kind == TOKEN_MARK && token->length == 1 && plain_is_one_of(*token->start, marks);
}

bool tokens_equal(const Token *left, const Token *right) {
    return left->length == right->length && memcmp(left->start, right->start, left->length) == 0;
}

const Token *tokens_match(const Token *token, const char *phrases) {
    const Token *longest = NULL;
    for (; *phrases; phrases += *phrases == '|') {
        const size_t length = strcspn(phrases, "|");
        const char *text_end = length ? lexicon_match_phrase(token->start, phrases, length) : NULL;
        const Token *end = text_end ? token_at(token, text_end) : NULL;
        if (end &&
            (token_end(end - 1) == text_end ||
             (starts_with_hangul(text_end) &&
              !token_means_any(end - 1, SENSE_NOT_THAT, SENSE_FILLER))) &&
            (!longest || end > longest)) {
            longest = end;
        }
        phrases += length;
    }
    return longest;
}

const Token *token_at(const Token *token, const char *text) {
    while (token->kind != TOKEN_END && token->start < text) {
        token++;
    }
    return token;
}

const char *token_text(Arena *arena, const Token *token) {
    return string_copy(arena, token->start, token->length);
}

const char *tokens_text(Arena *arena, const Token *first, const Token *end) {
    return end > first
               ? string_copy(arena, first->start, (size_t)(token_end(end - 1) - first->start))
               : "";
}
