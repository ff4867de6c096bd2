// A value in a register or in memory, with what is known of each byte.
#ifndef REFERENCE_LISTING_RUN_WORD_H
#define REFERENCE_LISTING_RUN_WORD_H

#include "reference/listing/listing.h"
#include "reference/machine/scalar.h"

// A bit of each mask stands for a byte.
typedef struct Word {
    uint64_t bits;
    uint8_t set;       // the others hold whatever they held before the listing began
    uint8_t arbitrary; // set, but from an address that the listing does not fix
} Word;

static inline uint8_t byte_mask(unsigned size) {
    return (uint8_t)((1U << size) - 1);
}

static inline Word word_of(uint64_t bits) {
    return (Word){.bits = bits, .set = 0xff};
}

static inline Word word_of_sum(Sum sum) {
    return (Word){sum.constant, 0xff, sum.is_arbitrary ? 0xff : 0};
}

static inline bool word_is_set(Word word, unsigned size) {
    return !(~word.set & byte_mask(size));
}

static inline bool word_is_fixed(Word word, unsigned size) {
    return word_is_set(word, size) && !(word.arbitrary & byte_mask(size));
}

// Keeps the low `size` bytes, and fills the rest with zeros or with the sign.
static inline Word word_extend(Word word, unsigned size, bool is_signed) {
    const uint8_t low = byte_mask(size);
    const uint8_t high = (uint8_t)~low;
    const unsigned sign = 1U << (size - 1);
    return (Word){bits_narrow(word.bits, (int)size * 8, is_signed),
                  (word.set & low) | (!is_signed || word.set & sign ? high : 0),
                  (word.arbitrary & low) | (is_signed && word.arbitrary & sign ? high : 0)};
}

#endif
