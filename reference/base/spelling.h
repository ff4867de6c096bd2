// Guessing which word a misspelt one was meant to be.
#ifndef REFERENCE_BASE_SPELLING_H
#define REFERENCE_BASE_SPELLING_H

#include <stddef.h>

// The first of the candidates that are fewest slips from `word`, or NULL if none is near. A slip is
// a byte added, dropped, changed or swapped with the next; letter case does not count.
const char *spelling_nearest(const char *word, const char *const *candidates, size_t count);

#endif
