// Changing bytes mostly gives a syntax error. So two times in three a whole word, number, operator
// or line is exchanged for one of its own sort, which gets the input past the parser.
#include "reference/base/list.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t capacity, unsigned seed);

enum {
    LONGEST_PIECE = 256,
    TRIES = 20,
};

typedef struct Piece {
    const uint8_t *start;
    size_t length;
} Piece;

typedef bool Sort(int byte);

static const char *const NUMBERS[] = {
    "0",
    "1",
    "-1",
    "2",
    "7",
    "31",
    "32",
    "64",
    "255",
    "4097",
    "65536",
    "2147483647",
    "2147483648",
    "4294967295",
    "0x80000000",
    "9223372036854775807",
    "0.5",
    "1e308",
    "1e4000L",
    "0x8000000000000000",
    "1000000",
    "-2147483648",
    "0xffffffffffffffff",
};

static bool is_word(int byte) {
    return isalnum(byte) || byte == '_';
}

static bool is_operator(int byte) {
    return byte && strchr("+-*/%<>=!&|^~.", byte);
}

static bool is_in_line(int byte) {
    return byte != '\n';
}

static bool is_in_statement(int byte) {
    return byte != ';' && byte != '{' && byte != '}';
}

static bool is_in_operand(int byte) {
    return byte && !strchr(",;(){}[]\n", byte);
}

static Piece pick(const uint8_t *bytes, size_t length, Sort *is_of_sort, unsigned *seed) {
    size_t start = (size_t)rand_r(seed) % length;
    while (start < length && !is_of_sort(bytes[start])) {
        start++;
    }
    size_t end = start;
    while (start > 0 && is_of_sort(bytes[start - 1])) {
        start--;
    }
    while (end < length && is_of_sort(bytes[end])) {
        end++;
    }
    return (Piece){bytes + start, end - start};
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t capacity, unsigned seed) {
    static Sort *const SORTS[] = {is_word,    is_word,         is_word,      is_operator,
                                  is_in_line, is_in_statement, is_in_operand};
    for (int try = rand_r(&seed) % 3 ? 0 : TRIES; length > 0 && try < TRIES; try++) {
        Sort *sort = SORTS[(size_t)rand_r(&seed) % COUNT_OF(SORTS)];
        const Piece old = pick(bytes, length, sort, &seed);
        Piece new = pick(bytes, length, sort, &seed);
        if (old.length > 0 && isdigit(*old.start)) {
            const char *number = NUMBERS[(size_t)rand_r(&seed) % COUNT_OF(NUMBERS)];
            new = (Piece){(const uint8_t *)number, strlen(number)};
        }
        const size_t new_length = length - old.length + new.length;
        if (new.start != old.start &&new.length <= LONGEST_PIECE && new_length <= capacity) {
            uint8_t copy[LONGEST_PIECE];
            memcpy(copy, new.start, new.length);
            const size_t offset = (size_t)(old.start - bytes);
            memmove(bytes + offset + new.length, old.start + old.length,
                    length - offset - old.length);
            memcpy(bytes + offset, copy, new.length);
            return new_length;
        }
    }
    return LLVMFuzzerMutate(bytes, length, capacity);
}
