#include "reference/c/compile.h"

#include "reference/c/alter.h"
#include "reference/c/bind.h"
#include "reference/c/generate/generate.h"
#include "reference/c/parse/parse.h"
#include "reference/c/preprocess/preprocess.h"

static const Preprocessed *find_tokens(const Reporter *reporter, const SourceFile *source,
                                       const CompileOptions *options) {
    if (options->tokens && *options->tokens) {
        return *options->tokens;
    }
    Preprocessed *tokens = ARENA_NEW(reporter->arena, Preprocessed);
    *tokens = c_preprocess(reporter, source, options);
    if (options->tokens) {
        *options->tokens = tokens;
    }
    return tokens;
}

const Program *c_compile(const Reporter *reporter, const SourceFile *source,
                         const CompileOptions *options) {
    const Preprocessed *tokens = find_tokens(reporter, source, options);
    const Unit *unit = c_parse(reporter, tokens, options->convention, &options->semantics);
    unit = c_alter(reporter, unit, options->alteration);
    return c_generate(reporter, source, c_bind(reporter, unit, &options->semantics), options);
}
