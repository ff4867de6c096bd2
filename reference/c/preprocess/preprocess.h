// Translation phases 1 to 4: from a file's bytes to the tokens that the parser reads.
#ifndef REFERENCE_C_PREPROCESS_PREPROCESS_H
#define REFERENCE_C_PREPROCESS_PREPROCESS_H

#include "reference/c/token.h"
#include "reference/compile.h"

enum {
    PREPROCESS_MAX_INCLUDE_DEPTH = 200,
    // Of macro calls inside macro arguments, and of operators inside an #if.
    PREPROCESS_MAX_NESTING = 200,
    // In the program once it is expanded, and in any one expansion.
    PREPROCESS_MAX_TOKENS = 1000000,
    // A step is a token, or 16 bytes of text, that is read or copied.
    PREPROCESS_MAX_STEPS = 5000000,
};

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
