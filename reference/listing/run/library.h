// The few functions of the C library that a listing may call.
#ifndef REFERENCE_LISTING_RUN_LIBRARY_H
#define REFERENCE_LISTING_RUN_LIBRARY_H

#include "reference/listing/run/processor.h"

bool listing_library_has(const char *name);
// "printf, puts, ...", for a message.
const char *listing_library_names(Arena *arena);

// Any arguments past the sixth start at `stack_arguments`. Whatever the ABI lets a callee change
// is left unset.
void listing_library_call(Processor *processor, const Function *function, uint64_t stack_arguments);

#endif
