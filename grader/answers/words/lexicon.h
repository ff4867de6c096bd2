// The words that the readers know: one .lexicon file for each human language, and one for signs.
#ifndef GRADER_ANSWERS_WORDS_LEXICON_H
#define GRADER_ANSWERS_WORDS_LEXICON_H

#include "grader/answers/words/senses.h"
#include "reference/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    MOST_SENSES = 8 // of one phrase
};

typedef struct Meaning {
    uint8_t senses[MOST_SENSES]; // SENSE_NONE after the last
    int16_t value;
    bool is_postfix; // its language's verbs and particles follow what they speak of
} Meaning;

// The longest phrase of any lexicon that starts here, and does not end inside a word of ASCII.
// Returns its end and sets `meaning`, or returns NULL.
const char *lexicon_match(const char *text, const Meaning **meaning);

// Each phrase of the lexicons in turn, and NULL past the last.
const char *lexicon_phrase_at(size_t index, const Meaning **meaning);

// The end of the phrase of that length, if the text starts with it in the same way; or NULL.
const char *lexicon_match_phrase(const char *text, const char *phrase, size_t length);

// Whether the word is a harmless one of some lexicon, perhaps with one of its endings.
bool lexicon_is_harmless(Arena *arena, const char *word, size_t length);

// The term's synonyms in every language, each followed by `|`.
const char *lexicon_synonyms(const char *term);

// Whether the text starts with a syllable of Hangul, in which words take endings with no space.
static inline bool starts_with_hangul(const char *text) {
    return (unsigned char)*text >= 0xea && (unsigned char)*text <= 0xed &&
           ((unsigned char)*text > 0xea || (unsigned char)text[1] >= 0xb0);
}

#endif
