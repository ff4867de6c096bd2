#include "reference/c/preprocess/character.h"
#include "reference/c/preprocess/preprocessor.h"

enum {
    BYTES_A_STEP = 16
};

void preprocess_spend(Preprocessor *preprocessor, SourcePosition position, size_t bytes) {
    preprocessor->steps += 1 + bytes / BYTES_A_STEP;
    if (preprocessor->steps > PREPROCESS_MAX_STEPS) {
        report_unsupported(preprocessor->reporter, position,
                           "macros and includes take more than the limit of %d steps to expand",
                           PREPROCESS_MAX_STEPS);
    }
}

void preprocess_append(Preprocessor *preprocessor, TokenList *list, const Token *token) {
    if (list->count >= PREPROCESS_MAX_TOKENS && token->kind != TOKEN_END) {
        report_unsupported(preprocessor->reporter, token->position,
                           "with its macros expanded the program is over the limit of %d tokens",
                           PREPROCESS_MAX_TOKENS);
    }
    LIST_APPEND(preprocessor->arena, list, *token);
}

void preprocess_expected(const Preprocessor *preprocessor, const Token *found,
                         const char *expected) {
    if (found->kind == TOKEN_OTHER) {
        character_report_stray(preprocessor->reporter, found);
    }
    if (found->kind == TOKEN_END) {
        report_error(preprocessor->reporter, found->position, "expected %s", expected);
    }
    report_error(preprocessor->reporter, found->position, "expected %s, found '%s'", expected,
                 found->text);
}

static TokenList preprocess_file(Preprocessor *preprocessor, const SourceFile *file) {
    preprocessor->input = NULL;
    input_open(preprocessor, file, false);
    TokenList tokens = {0};
    for (;;) {
        Token token = expand_next(preprocessor);
        if (token_spells(&token, "_Pragma")) {
            expand_keep_markers(preprocessor, &token);
            pragma_obey_operator(preprocessor);
            continue;
        }
        lexer_finish_token(preprocessor->reporter, &token);
        token.packing = preprocessor->packing;
        preprocess_append(preprocessor, &tokens, &token);
        if (token.kind == TOKEN_END) {
            return tokens;
        }
    }
}

Preprocessed c_preprocess(const Reporter *reporter, const SourceFile *source,
                          const CompileOptions *options) {
    Arena *arena = reporter->arena;
    Preprocessor preprocessor = {
        .reporter = reporter,
        .arena = arena,
        .options = options,
        .model = &options->convention->model,
        .source = source,
        .included_once = {.arena = arena},
        .macros = {.arena = arena},
        .pushed_macros = {.arena = arena},
    };
    Preprocessed result = {.program = preprocess_file(&preprocessor, source)};
    if (options->call) {
        const SourceFile *call = source_file_new(
            arena, "call", string_duplicate(arena, options->call), strlen(options->call));
        result.call = preprocess_file(&preprocessor, call);
    }
    return result;
}
