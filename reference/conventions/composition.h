// Sums up the scalars in a value.
#ifndef REFERENCE_CONVENTIONS_COMPOSITION_H
#define REFERENCE_CONVENTIONS_COMPOSITION_H

#include "reference/conventions/type.h"

Composition composition_of(const Type *type);
// Fills in a record's composition from its members, once they have their offsets.
void composition_sum_up(Record *record, bool is_union, uint64_t member_alignment);

#endif
