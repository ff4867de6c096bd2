// The table of directives, and those too small for a file of their own.
#include "reference/base/spelling.h"
#include "reference/c/preprocess/character.h"
#include "reference/c/preprocess/literal.h"
#include "reference/c/preprocess/preprocessor.h"

#include <stdlib.h>

typedef void Obey(Preprocessor *preprocessor, const Token *directive, const Token *operands);

typedef struct Directive {
    const char *name;
    Obey *obey;
} Directive;

static void obey_define(Preprocessor *preprocessor, const Token *directive, const Token *operands) {
    (void)directive;
    macro_check_name(preprocessor, operands);
    macro_bind(preprocessor, operands->text, operands->length,
               macro_parse(preprocessor, operands + 1));
}

static void obey_undef(Preprocessor *preprocessor, const Token *directive, const Token *operands) {
    (void)directive;
    macro_check_name(preprocessor, operands);
    macro_bind(preprocessor, operands->text, operands->length, NULL);
}

static bool test_holds(Preprocessor *preprocessor, const Token *directive, const Token *operands) {
    if (!string_ends_with(directive->text, "def")) {
        return token_spells(directive, "else") || condition_evaluate(preprocessor, operands);
    }
    macro_check_name(preprocessor, operands);
    const bool is_defined = macro_find(preprocessor, operands->text, operands->length) != NULL;
    return is_defined != string_ends_with(directive->text, "ndef");
}

static Conditional *open_conditional(const Preprocessor *preprocessor, const Token *directive) {
    const Input *input = preprocessor->input;
    if (input->conditionals.count == 0) {
        report_error(preprocessor->reporter, directive->position, "this #%s has no #if",
                     directive->text);
    }
    return &input->conditionals.items[input->conditionals.count - 1];
}

// Each marks the innermost group as taken or not; directive_obey then skips one that is not.
static void obey_if(Preprocessor *preprocessor, const Token *directive, const Token *operands) {
    const bool holds = test_holds(preprocessor, directive, operands);
    LIST_APPEND(preprocessor->arena, &preprocessor->input->conditionals,
                (Conditional){.directive = *directive, .is_taken = holds, .was_taken = holds});
}

static void obey_else(Preprocessor *preprocessor, const Token *directive, const Token *operands) {
    Conditional *conditional = open_conditional(preprocessor, directive);
    if (conditional->has_else) {
        report_error(preprocessor->reporter, directive->position, "#%s cannot follow #else",
                     directive->text);
    }
    conditional->has_else = token_spells(directive, "else");
    conditional->is_taken =
        !conditional->was_taken && test_holds(preprocessor, directive, operands);
    conditional->was_taken |= conditional->is_taken;
}

static void obey_endif(Preprocessor *preprocessor, const Token *directive, const Token *operands) {
    (void)operands;
    open_conditional(preprocessor, directive);
    preprocessor->input->conditionals.count--;
}

static void obey_line(Preprocessor *preprocessor, const Token *directive, const Token *operands) {
    (void)directive;
    Input *input = preprocessor->input;
    expand_fence(preprocessor, operands);
    const Token number = expand_next(preprocessor);
    if (number.kind != TOKEN_NUMBER || number.text[strspn(number.text, "0123456789")]) {
        preprocess_expected(preprocessor, &number, "a line number");
    }
    const Token name = expand_next(preprocessor);
    if (name.kind == TOKEN_STRING && name.text[0] == '"') {
        input->presumed_name =
            (const char *)literal_string(preprocessor->reporter, preprocessor->model, &name, 1)
                .bytes;
    } else if (name.kind != TOKEN_END) {
        preprocess_expected(preprocessor, &name, "a file name in double quotes");
    }
    expand_lift_fence(preprocessor);
    const uint32_t line = (uint32_t)strtoull(number.text, NULL, 10);
    input->line_shift = (int64_t)line - input->lexer.line_after_break;
}

static void obey_error(Preprocessor *preprocessor, const Token *directive, const Token *operands) {
    Text message = {.arena = preprocessor->arena};
    for (const Token *token = operands; token->kind != TOKEN_END; token++) {
        text_printf(&message, "%s%s", token->follows_space ? " " : "", token->text);
    }
    report_error(preprocessor->reporter, directive->position, "#error%s", text_string(&message));
}

static void ignore(Preprocessor *preprocessor, const Token *directive, const Token *operands) {
    (void)preprocessor, (void)directive, (void)operands;
}

static const Directive directives[] = {
    {"define", obey_define}, {"include", include_obey}, {"if", obey_if},
    {"ifdef", obey_if},      {"ifndef", obey_if},       {"endif", obey_endif},
    {"else", obey_else},     {"elif", obey_else},       {"elifdef", obey_else},
    {"elifndef", obey_else}, {"undef", obey_undef},     {"pragma", pragma_obey},
    {"line", obey_line},     {"error", obey_error},     {"warning", ignore},
    {"ident", ignore},       {"sccs", ignore},          {"include_next", include_obey},
};

static Obey *find_directive(const Token *name) {
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (token_spells(name, directives[i].name)) {
            return directives[i].obey;
        }
    }
    return NULL;
}

static _Noreturn void report_unknown(const Preprocessor *preprocessor, const Token *name) {
    if (name->kind != TOKEN_IDENTIFIER) {
        preprocess_expected(preprocessor, name, "a directive such as include or define after #");
    }
    if (name[1].kind == TOKEN_OTHER && !name[1].follows_space) {
        character_report_stray(preprocessor->reporter, &name[1]);
    }
    const char *names[COUNT_OF(directives)];
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        names[i] = directives[i].name;
    }
    const char *nearest = token_spells(name, "elseif")
                              ? "elif"
                              : spelling_nearest(name->text, names, COUNT_OF(names));
    if (nearest) {
        report_error(preprocessor->reporter, name->position,
                     "unknown directive #%s; did you mean #%s?", name->text, nearest);
    }
    report_error(preprocessor->reporter, name->position,
                 "unknown directive #%s; a comment in C starts with //", name->text);
}

static void obey_line_of_tokens(Preprocessor *preprocessor, const Token *name) {
    Obey *obey = find_directive(name);
    if (obey) {
        obey(preprocessor, name, name + 1);
    } else if (name->kind == TOKEN_NUMBER) { // as in the output of gcc -E
        obey_line(preprocessor, name, name);
    } else if (name->kind != TOKEN_END) {
        report_unknown(preprocessor, name);
    }
}

static bool is_skipping(const Input *input) {
    const size_t count = input->conditionals.count;
    return count > 0 && !input->conditionals.items[count - 1].is_taken &&
           input->next.kind != TOKEN_END;
}

// A conditional inside a skipped group counts as one whose branch has been taken already.
static void skip_line(Preprocessor *preprocessor) {
    const Token *line = input_rest_of_line(preprocessor);
    Obey *obey = token_is_hash(line) ? find_directive(&line[1]) : NULL;
    if (obey == obey_if) {
        LIST_APPEND(preprocessor->arena, &preprocessor->input->conditionals,
                    (Conditional){.directive = line[1], .was_taken = true});
    } else if (obey == obey_else || obey == obey_endif) {
        obey(preprocessor, &line[1], &line[2]);
    }
}

void directive_obey(Preprocessor *preprocessor) {
    expand_keep_markers(preprocessor, &preprocessor->input->next);
    obey_line_of_tokens(preprocessor, input_rest_of_line(preprocessor) + 1);
    while (is_skipping(preprocessor->input)) {
        skip_line(preprocessor);
    }
}
