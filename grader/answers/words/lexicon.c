#include "grader/answers/words/lexicon.h"

#include "grader/answers/plain.h"
#include "reference/base/utf8.h"

#include <string.h>

typedef struct Phrase {
    uint16_t start; // in `spellings`
    uint16_t length;
    Meaning meaning;
} Phrase;

typedef struct Synonyms {
    const char *term;
    const char *phrases;
} Synonyms;

#pragma GCC diagnostic ignored "-Woverlength-strings"
// Made by tables.awk. `phrases` is in the order of their bytes, and `first_with_byte` says where
// those that start with each byte begin. In the other lists each word ends in `|`.
#include "lexicon.tables"

_Static_assert(sizeof spellings <= UINT16_MAX, "Phrase.start is too narrow");

static bool goes_on_in_word(char byte) {
    return plain_is_word_byte(byte) && byte != '_';
}

// A phrase can match only if it has the text's first word of ASCII, or else its first character.
static size_t measure_key(const char *text) {
    size_t length = 1;
    while (goes_on_in_word(*text) ? goes_on_in_word(text[length])
                                  : utf8_is_continuation(text[length])) {
        length++;
    }
    return length;
}

static int compare_with_key(const Phrase *phrase, const char *key, size_t length) {
    int order = 0;
    for (size_t i = 1; i < length && !order; i++) {
        order = (unsigned char)spellings[phrase->start + i] - (unsigned char)ascii_lower(key[i]);
    }
    return order;
}

const char *lexicon_match_phrase(const char *text, const char *phrase, size_t length) {
    for (const char *at = phrase; at < phrase + length; at++) {
        if (*at != ' ') {
            if (ascii_lower(*text++) != ascii_lower(*at)) {
                return NULL;
            }
            continue;
        }
        // A wide gap parts two columns, not two words of a phrase.
        const size_t gap = plain_is_one_of(*text, "-_") ? 1 : strspn(text, " ");
        if (gap > 2 ||
            (gap == 0 && (at == phrase || plain_is_ascii(at[-1])) && plain_is_ascii(at[1]))) {
            return NULL;
        }
        text += gap;
    }
    return plain_is_word_byte(text[-1]) && plain_is_word_byte(*text) ? NULL : text;
}

const char *lexicon_match(const char *text, const Meaning **meaning) {
    const uint16_t *range = &first_with_byte[(unsigned char)ascii_lower(*text)];
    const size_t key_length = *text ? measure_key(text) : 0;
    size_t low = range[0];
    for (size_t high = range[1]; low < high;) {
        const size_t middle = (low + high) / 2;
        if (compare_with_key(&phrases[middle], text, key_length) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const char *longest = NULL;
    for (const Phrase *phrase = &phrases[low];
         phrase < &phrases[range[1]] && compare_with_key(phrase, text, key_length) == 0; phrase++) {
        const char *end = lexicon_match_phrase(text, &spellings[phrase->start], phrase->length);
        if (end && (!longest || end > longest)) {
            longest = end;
            *meaning = &phrase->meaning;
        }
    }
    return longest;
}

const char *lexicon_phrase_at(size_t index, const Meaning **meaning) {
    if (index >= COUNT_OF(phrases)) {
        return NULL;
    }
    *meaning = &phrases[index].meaning;
    return &spellings[phrases[index].start];
}

const char *lexicon_synonyms(const char *term) {
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (string_equal(synonyms[i].term, term)) {
            return synonyms[i].phrases;
        }
    }
    return "";
}

static bool is_harmless_stem(Arena *arena, const char *stem) {
    const Meaning *meaning = NULL;
    const char *end = lexicon_match(stem, &meaning);
    return strstr(everyday_words, string_format(arena, "|%s|", stem)) ||
           (end && !*end &&
            (memchr(meaning->senses, SENSE_TOPIC, MOST_SENSES) ||
             memchr(meaning->senses, SENSE_FILLER, MOST_SENSES)));
}

bool lexicon_is_harmless(Arena *arena, const char *word, size_t length) {
    const char *lower = string_lower(arena, word, length);
    bool is_harmless = is_harmless_stem(arena, lower);
    for (const char *ending = endings; !is_harmless && *ending; ending++) {
        const size_t size = strcspn(ending, "|");
        is_harmless = length > size + 2 && memcmp(lower + length - size, ending, size) == 0 &&
                      is_harmless_stem(arena, string_copy(arena, lower, length - size));
        ending += size;
    }
    return is_harmless;
}
