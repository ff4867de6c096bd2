// A convention in words, for a handout. A student can derive every offset from these sentences.
#ifndef REFERENCE_CONVENTIONS_RULES_H
#define REFERENCE_CONVENTIONS_RULES_H

#include "reference/conventions/convention.h"

// A question prints the topics that decide its answer.
typedef enum RuleTopic {
    RULES_TYPES = 1 << 0,      // sizes and alignments
    RULES_RECORDS = 1 << 1,    // members and padding
    RULES_BIT_FIELDS = 1 << 2, // only worth printing if the program has one
    RULES_PASSING = 1 << 3,    // where arguments and the result travel
    RULES_FRAME = 1 << 4,     // fields, FP, locals and the frame's size; rests on types and passing
    RULES_ADDRESSES = 1 << 5, // where the stack starts
    RULES_ALL = (1 << 6) - 1,
} RuleTopic;

// One or two sentences an item.
StringList convention_rules(Arena *arena, const Convention *convention, unsigned topics);

#endif
