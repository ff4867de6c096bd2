// Listing text in, instructions and data out.
#ifndef REFERENCE_LISTING_ASSEMBLE_ASSEMBLE_H
#define REFERENCE_LISTING_ASSEMBLE_ASSEMBLE_H

#include "reference/compile.h"
#include "reference/listing/listing.h"

// The options' start and call override what the listing's comments state.
Listing *listing_assemble(const Reporter *reporter, const SourceFile *source,
                          const CompileOptions *options);

#endif
