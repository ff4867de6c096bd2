// Putting arguments into a macro's body, with the # and ## operators and __VA_OPT__.
//
// Every piece leaves at least a placemarker in the result, so ## always finds two operands.
#include "reference/c/preprocess/preprocessor.h"

static void append(Preprocessor *preprocessor, Expansion *expansion, const Token *token) {
    preprocess_spend(preprocessor, expansion->name.position, 0);
    preprocess_append(preprocessor, &expansion->result, token);
}

// A stray character stays where it was typed, which is where it has to be mended.
static Token placed(const Expansion *expansion, Token token) {
    if (token.kind != TOKEN_OTHER) {
        token.position = expansion->name.position;
    }
    token.is_from_library = expansion->name.is_from_library;
    return token;
}

void substitute_escape(Text *text, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '"' || bytes[i] == '\\') {
            text_append(text, "\\");
        }
        text_append_bytes(text, &bytes[i], 1);
    }
}

// Replaces the result from `start` on by one string.
static void stringify(Preprocessor *preprocessor, Expansion *expansion, size_t start) {
    TokenList *result = &expansion->result;
    Text text = {.arena = preprocessor->arena};
    text_append(&text, "\"");
    bool follows_space = false;
    for (size_t i = start; i < result->count; i++) {
        const Token *token = &result->items[i];
        follows_space |= token->follows_space;
        if (token->kind == TOKEN_END) {
            continue;
        }
        preprocess_spend(preprocessor, expansion->name.position, token->length);
        text_append(&text, follows_space && text.length > 1 ? " " : "");
        follows_space = false;
        if (token->kind == TOKEN_OTHER && token_spells(token, "\\")) {
            text_append(&text, "\\");
        } else {
            substitute_escape(&text, token->text, token->length);
        }
    }
    // As in gcc, a last backslash that would swallow the closing quote is dropped.
    size_t backslashes = 0;
    while (text.bytes[text.length - 1 - backslashes] == '\\') {
        backslashes++;
    }
    text.length -= backslashes % 2;
    text_append(&text, "\"");
    result->count = start + 1;
    result->items[start] =
        placed(expansion,
               (Token){.kind = TOKEN_STRING, .text = text_string(&text), .length = text.length});
}

static Token join(Preprocessor *preprocessor, const Expansion *expansion, Token left,
                  const Token *right) {
    if (left.kind == TOKEN_END || right->kind == TOKEN_END) {
        Token kept = left.kind == TOKEN_END ? *right : left;
        kept.follows_space = left.follows_space;
        return kept;
    }
    const size_t length = left.length + right->length;
    preprocess_spend(preprocessor, expansion->name.position, length);
    char *text = ARENA_ARRAY(preprocessor->arena, char, length + 1);
    memcpy(text, left.text, left.length);
    memcpy(text + left.length, right->text, right->length);

    Token joined;
    if (!lexer_read_whole(preprocessor->reporter, text, length, &joined)) {
        report_error(preprocessor->reporter, expansion->name.position,
                     "pasting '%s' and '%s' does not give one token", left.text, right->text);
    }
    joined.follows_space = left.follows_space;
    joined.markers = left.markers;
    joined.position = expansion->name.position;
    return placed(expansion, joined);
}

// Joins the token at `index` to the one before it.
static void paste(Preprocessor *preprocessor, Expansion *expansion, size_t index) {
    Token *tokens = expansion->result.items;
    tokens[index - 1] = join(preprocessor, expansion, tokens[index - 1], &tokens[index]);
    expansion->result.count--;
    memmove(&tokens[index], &tokens[index + 1], (expansion->result.count - index) * sizeof *tokens);
}

static void append_argument(Preprocessor *preprocessor, Expansion *expansion, const Piece *piece) {
    Argument *argument = &expansion->arguments.items[piece->parameter];
    const bool is_operand = piece->is_stringified || piece->pastes_left || piece->pastes_right;
    const TokenList *tokens =
        is_operand ? &argument->written : expand_argument(preprocessor, argument);
    // After a last macro that came to nothing, the closing token keeps the space as a placemarker.
    const bool keeps_space = !is_operand && tokens->items[tokens->count - 1].follows_space;
    for (size_t i = 0; i < tokens->count - !keeps_space; i++) {
        append(preprocessor, expansion, &tokens->items[i]);
    }
}

// In GNU C, `, ## __VA_ARGS__` pastes nothing, and drops the comma if the argument is left out.
static bool is_gnu_comma(const Expansion *expansion, const Piece *piece) {
    const Macro *macro = expansion->macro;
    return macro->is_variadic && piece->kind == PIECE_PARAMETER && !piece->is_stringified &&
           piece->parameter + 1 == macro->parameter_count &&
           token_spells(&expansion->result.items[expansion->result.count - 1], ",");
}

static bool has_variadic_tokens(Preprocessor *preprocessor, Expansion *expansion) {
    Argument *last = &expansion->arguments.items[expansion->macro->parameter_count - 1];
    return expand_argument(preprocessor, last)->count > 1;
}

static void append_pieces(Preprocessor *preprocessor, Expansion *expansion, const Piece *pieces,
                          size_t count);

static void append_piece(Preprocessor *preprocessor, Expansion *expansion, const Piece *piece) {
    const size_t start = expansion->result.count;
    if (piece->kind == PIECE_TOKEN) {
        const Token token = placed(expansion, piece->token);
        append(preprocessor, expansion, &token);
    } else if (piece->kind == PIECE_PARAMETER) {
        append_argument(preprocessor, expansion, piece);
    } else if (has_variadic_tokens(preprocessor, expansion)) {
        append_pieces(preprocessor, expansion, piece + 1, piece->inner_count);
    }
    if (expansion->result.count == start) {
        append(preprocessor, expansion, &(Token){.text = ""});
    }
    if (piece->is_stringified) {
        stringify(preprocessor, expansion, start);
    }
    Token *first = &expansion->result.items[start];
    first->follows_space =
        piece->token.follows_space || (piece->kind == PIECE_PARAMETER && first->follows_space);
}

static void append_pieces(Preprocessor *preprocessor, Expansion *expansion, const Piece *pieces,
                          size_t count) {
    for (size_t i = 0; i < count; i += 1 + pieces[i].inner_count) {
        const Piece *piece = &pieces[i];
        const size_t start = expansion->result.count;
        const bool follows_gnu_comma = piece->pastes_left && is_gnu_comma(expansion, piece);
        append_piece(preprocessor, expansion, piece);
        if (follows_gnu_comma && expansion->omits_variadic) {
            expansion->result.items[start - 1] = (Token){.text = ""};
        } else if (piece->pastes_left && !follows_gnu_comma) {
            paste(preprocessor, expansion, start);
        }
    }
}

void substitute_body(Preprocessor *preprocessor, Expansion *expansion) {
    const Macro *macro = expansion->macro;
    append_pieces(preprocessor, expansion, macro->body.items, macro->body.count);
    if (expansion->result.count == 0) {
        append(preprocessor, expansion, &(Token){.text = ""});
    }
}
