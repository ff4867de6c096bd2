// Whole numbers in running text.
#ifndef GRADER_ANSWERS_VALUES_NUMBERS_H
#define GRADER_ANSWERS_VALUES_NUMBERS_H

#include "grader/answers/reading.h"

#include <stdint.h>

// Past the decimal, 0x or 0b digits that start here; NULL if there are none or they overflow.
const char *number_scan_digits(const char *text, uint64_t *number);

// The one number that a line gives.
Finding number_find(const char *text, int64_t *number);

#endif
