// Translation phases 1 to 4: from a file's bytes to the tokens that the parser reads.
#ifndef REFERENCE_C_PREPROCESS_PREPROCESS_H
#define REFERENCE_C_PREPROCESS_PREPROCESS_H

#include "reference/c/token.h"
#include "reference/compile.h"

typedef struct Preprocessed {
    TokenList program;
    TokenList call; // the options' call, expanded with the program's macros; else empty
} Preprocessed;

// The options' convention must be set.
Preprocessed c_preprocess(const Reporter *reporter, const SourceFile *source,
                          const CompileOptions *options);

// Tokens alone, with no directives or macros.
TokenList c_tokenize(const Reporter *reporter, const SourceFile *source);

#endif
