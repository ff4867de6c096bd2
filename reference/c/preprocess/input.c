// The stack of open files.
#include "reference/c/preprocess/preprocessor.h"

void input_open(Preprocessor *preprocessor, const SourceFile *file, bool is_library) {
    Input *input = ARENA_NEW(preprocessor->arena, Input);
    input->lexer = lexer_start(preprocessor->reporter, file);
    input->next = lexer_next(&input->lexer);
    input->is_library = is_library;
    input->presumed_name = file->name;
    input->includer = preprocessor->input;
    input->depth = input->includer ? input->includer->depth + 1 : 0;
    preprocessor->input = input;
}

static Token take(Preprocessor *preprocessor) {
    Input *input = preprocessor->input;
    Token token = input->next;
    token.is_from_library = input->is_library;
    preprocess_spend(preprocessor, token.position, token.length);
    input->next = lexer_next(&input->lexer);
    return token;
}

static bool at_directive(const Preprocessor *preprocessor) {
    const Token *next = &preprocessor->input->next;
    return next->starts_line && token_is_hash(next);
}

Token input_next(Preprocessor *preprocessor) {
    for (;;) {
        if (at_directive(preprocessor)) {
            directive_obey(preprocessor);
            continue;
        }
        const Input *input = preprocessor->input;
        if (input->next.kind != TOKEN_END) {
            return take(preprocessor);
        }
        if (input->conditionals.count > 0) {
            const Token *open = &input->conditionals.items[input->conditionals.count - 1].directive;
            report_error(preprocessor->reporter, open->position, "this #%s has no #endif",
                         open->text);
        }
        if (!input->includer) {
            return take(preprocessor);
        }
        expand_keep_markers(preprocessor, &input->next);
        preprocessor->input = input->includer;
    }
}

const Token *input_rest_of_line(Preprocessor *preprocessor) {
    TokenList *line = &preprocessor->line;
    line->count = 0;
    Token token;
    do {
        token = take(preprocessor);
        token.markers = NULL;
        preprocess_append(preprocessor, line, &token);
    } while (!preprocessor->input->next.starts_line);
    Token end = {.kind = TOKEN_END, .text = "", .position = token.position};
    end.position.column += (int)token.length;
    preprocess_append(preprocessor, line, &end);
    return line->items;
}
