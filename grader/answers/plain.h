// Typed text made plain, and the small steps that every reader takes through it.
#ifndef GRADER_ANSWERS_PLAIN_H
#define GRADER_ANSWERS_PLAIN_H

#include "grader/answers/answer.h"
#include "reference/base/ascii.h"

enum {
    TAB_COLUMNS = 8
};

// Unicode NFKC of one line of UTF-8, by the host: ICU, or a browser's String.normalize.
typedef const char *Normaliser(Arena *arena, const char *text);

// Cuts a copy of the text at every kind of line end.
StringList plain_split_lines(Arena *arena, const char *text, size_t length);

// What AnswerLine.plain holds. A box-drawing character becomes one ASCII character, so drawings
// keep their columns. `normalise` may be NULL.
const char *plain_line(Arena *arena, Normaliser *normalise, const char *exact);
// Undoes only what a word processor does to typed ASCII: curly quotes, dashes, fixed spaces.
const char *plain_typography(Arena *arena, const char *exact);

static inline bool plain_is_letter(char byte) {
    return (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z') || byte == '_';
}

static inline bool plain_is_word_byte(char byte) {
    return plain_is_letter(byte) || ascii_is_digit(byte);
}

static inline bool plain_is_ascii(char byte) {
    return (unsigned char)byte < 0x80;
}

static inline bool plain_is_space(char byte) {
    return byte == ' ' || byte == '\t';
}

// Unlike strchr, false for the end of the text.
static inline bool plain_is_one_of(char byte, const char *bytes) {
    while (*bytes && *bytes != byte) {
        bytes++;
    }
    return *bytes;
}

static inline const char *plain_skip_spaces(const char *text) {
    while (plain_is_space(*text)) {
        text++;
    }
    return text;
}

const char *plain_skip_word(const char *text);
// Past a list's bullet or number, if the text starts with one.
const char *plain_skip_bullet(const char *text);
// Past the quoted text or bracketed group that starts here; NULL if it is never closed.
const char *plain_skip_quoted(const char *text);
const char *plain_skip_group(const char *text);
const char *plain_trim(Arena *arena, const char *start, const char *end);
const char *plain_without_spaces(Arena *arena, const char *text);
int plain_indentation(const char *text);

// Past the longest of `phrases` ("or|maybe") that starts here in any letter case, or NULL. A phrase
// that ends in an ASCII letter must end a word; Korean takes endings, so it need not.
const char *plain_match(const char *text, const char *phrases);
bool plain_is_wholly(const char *text, const char *phrases);
// One letter added, dropped or changed, or two swapped. Digits must agree: q2 is not q3.
bool plain_is_misspelling(const char *written, const char *name);

// A student's text for a message: in double quotes, and cut short if it is long.
const char *plain_quote(Arena *arena, const char *text);

#endif
