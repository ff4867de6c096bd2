// From a checked C program to bytecode.
#ifndef REFERENCE_C_GENERATE_GENERATE_H
#define REFERENCE_C_GENERATE_GENERATE_H

#include "reference/c/syntax.h"
#include "reference/compile.h"

// The options' convention must be set.
Program *c_generate(const Reporter *reporter, const SourceFile *source, const Unit *unit,
                    const CompileOptions *options);

#endif
