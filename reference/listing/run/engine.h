#ifndef REFERENCE_LISTING_RUN_ENGINE_H
#define REFERENCE_LISTING_RUN_ENGINE_H

#include "reference/machine/machine.h"

// Runs an Executable whose code is a Listing.
extern const Engine listing_engine;

#endif
