// Finds a listing's functions, and what their code shows of their signatures.
#ifndef REFERENCE_LISTING_ROUTINES_H
#define REFERENCE_LISTING_ROUTINES_H

#include "reference/listing/listing.h"

// The listing's entry must be known. It starts a function too, whether or not it has a label.
void routines_find(Arena *arena, Listing *listing, Program *program);

// The signed integer type of 1, 2, 4 or 8 bytes.
const Type *listing_integer_type(unsigned size);

#endif
