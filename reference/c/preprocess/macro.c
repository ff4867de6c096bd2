// Macro definitions.
#include "reference/c/preprocess/preprocessor.h"

// What the table holds for a name, so that an undefined one is told from one never asked about.
typedef struct Binding {
    Macro *macro;
} Binding;

typedef struct Definition {
    Preprocessor *preprocessor;
    Macro *macro;
    Table parameters; // to each one's index
    const Token *at;
} Definition;

void macro_bind(Preprocessor *preprocessor, const char *name, size_t length, Macro *macro) {
    Binding *binding = ARENA_NEW(preprocessor->arena, Binding);
    binding->macro = macro;
    table_put(&preprocessor->macros, name, length, binding);
}

// Predefined macros are made when first asked for, so that start-up costs nothing.
Macro *macro_find(Preprocessor *preprocessor, const char *name, size_t length) {
    const Binding *binding = table_get(&preprocessor->macros, name, length);
    if (binding || name[0] != '_') {
        return binding ? binding->macro : NULL;
    }
    Macro *macro = predefined_macro(preprocessor, name);
    macro_bind(preprocessor, name, length, macro);
    return macro;
}

void macro_check_name(const Preprocessor *preprocessor, const Token *name) {
    if (name->kind != TOKEN_IDENTIFIER || token_spells(name, "defined")) {
        preprocess_expected(preprocessor, name, "a macro's name");
    }
}

static bool accept(Definition *definition, const char *punctuator) {
    const bool is_next = token_spells(definition->at, punctuator);
    definition->at += is_next;
    return is_next;
}

static void add_parameter(Definition *definition, const char *name, SourcePosition position) {
    if (table_get_string(&definition->parameters, name)) {
        report_error(definition->preprocessor->reporter, position,
                     "this macro already has a parameter '%s'", name);
    }
    size_t *index = ARENA_NEW(definition->preprocessor->arena, size_t);
    *index = definition->macro->parameter_count++;
    table_put_string(&definition->parameters, name, index);
}

// parameters = ( )  |  ( {name ,} (name | name ... | ...) )
static void parse_parameters(Definition *definition) {
    if (accept(definition, ")")) {
        return;
    }
    do {
        const Token *token = definition->at;
        if (token->kind == TOKEN_IDENTIFIER) {
            add_parameter(definition, token->text, token->position);
            definition->at++;
        } else if (token_spells(token, "...")) {
            add_parameter(definition, "__VA_ARGS__", token->position);
        } else {
            preprocess_expected(definition->preprocessor, token, "a parameter's name");
        }
        definition->macro->is_variadic = accept(definition, "...");
    } while (!definition->macro->is_variadic && accept(definition, ","));
    if (!accept(definition, ")")) {
        preprocess_expected(definition->preprocessor, definition->at,
                            "')' after the macro's parameters");
    }
}

static Piece parse_piece(Definition *definition) {
    const Token *first = definition->at;
    Piece piece = {.is_stringified = definition->macro->is_function_like && token_is_hash(first)};
    const Token *token = first + piece.is_stringified;
    definition->at = token + 1;
    piece.token = *token;
    piece.token.follows_space = first->follows_space;

    const size_t *index = table_get(&definition->parameters, token->text, token->length);
    if (index) {
        piece.kind = PIECE_PARAMETER;
        piece.parameter = *index;
    } else if (definition->macro->is_variadic && token_spells(token, "__VA_OPT__")) {
        piece.kind = PIECE_OPTIONAL;
    } else if (piece.is_stringified) {
        preprocess_expected(definition->preprocessor, token, "a parameter of the macro after #");
    }
    return piece;
}

static void parse_pieces(Definition *definition, bool is_optional);

// The last piece so far is a __VA_OPT__.
static void parse_optional(Definition *definition) {
    Macro *macro = definition->macro;
    const size_t start = macro->body.count;
    if (!accept(definition, "(")) {
        preprocess_expected(definition->preprocessor, definition->at, "'(' after __VA_OPT__");
    }
    parse_pieces(definition, true);
    if (!accept(definition, ")")) {
        preprocess_expected(definition->preprocessor, definition->at, "')' to close __VA_OPT__");
    }
    macro->body.items[start - 1].inner_count = macro->body.count - start;
}

static void parse_pieces(Definition *definition, bool is_optional) {
    const Reporter *reporter = definition->preprocessor->reporter;
    Macro *macro = definition->macro;
    const Token *paste = NULL;
    size_t previous = SIZE_MAX;
    for (int depth = 0; definition->at->kind != TOKEN_END;) {
        const Token *token = definition->at;
        depth += token_spells(token, "(") - token_spells(token, ")");
        if (is_optional && depth < 0) {
            break;
        }
        if (token_is_paste(token)) {
            paste = definition->at++;
            if (previous == SIZE_MAX) {
                break;
            }
            macro->body.items[previous].pastes_right = true;
            continue;
        }
        Piece piece = parse_piece(definition);
        piece.pastes_left = paste != NULL;
        paste = NULL;
        previous = macro->body.count;
        LIST_APPEND(reporter->arena, &macro->body, piece);
        if (piece.kind == PIECE_OPTIONAL && is_optional) {
            report_error(reporter, token->position, "__VA_OPT__ cannot stand inside __VA_OPT__");
        }
        if (piece.kind == PIECE_OPTIONAL) {
            parse_optional(definition);
        }
    }
    if (paste) {
        report_error(reporter, paste->position, "## needs a token on each side");
    }
}

Macro *macro_parse(Preprocessor *preprocessor, const Token *tokens) {
    Macro *macro = ARENA_NEW(preprocessor->arena, Macro);
    Definition definition = {preprocessor, macro, {.arena = preprocessor->arena}, tokens};
    macro->is_function_like = !tokens->follows_space && accept(&definition, "(");
    if (macro->is_function_like) {
        parse_parameters(&definition);
    }
    parse_pieces(&definition, false);
    if (macro->body.count > 0) {
        macro->body.items[0].token.follows_space = false;
    }
    return macro;
}
