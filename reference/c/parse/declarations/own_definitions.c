// A first look at the whole program, for the names that it defines. If one is the library's too, a
// call that comes before the definition means the program's function, as it would to a linker.
#include "reference/c/parse/declarations/linkage.h"

typedef struct Scan {
    Parser *parser;
    bool is_extern;
    bool is_in_initialiser;
} Scan;

static void note(const Scan *scan, const Token *name) {
    table_put(&scan->parser->shared->own_definitions, name->text, name->length, (void *)name);
}

static bool is_tag_keyword(const Token *token) {
    return token_spells(token, "struct") || token_spells(token, "union") ||
           token_spells(token, "enum");
}

// Past closing parentheses, and the suffixes of a result such as int (*f(void))[3].
static const Token *end_of_declarator(const Token *token) {
    while (token_spells(token, ")") || token_spells(token, "(") || token_spells(token, "[")) {
        token = token_spells(token, ")") ? token + 1 : token_after_brackets(token);
    }
    return token;
}

// Returns the token to go on from.
static const Token *scan_name(Scan *scan, const Token *name) {
    const Token *next = name + 1;
    while (token_spells(next, ")")) {
        next++;
    }
    const bool opens_declarator =
        token_spells(next, "(") &&
        (token_spells(next + 1, "*") || token_spells(token_after_brackets(next), "("));
    if (opens_declarator) {
        return next;
    }
    const Token *end = attributes_end(scan->parser, end_of_declarator(next));
    if (!token_spells(next, "(")) {
        if (end->kind == TOKEN_PUNCTUATOR && strchr(",;=", end->text[0]) &&
            (!scan->is_extern || token_spells(end, "="))) {
            note(scan, name);
        }
        return end;
    }
    if (end->kind == TOKEN_IDENTIFIER || token_spells(end, "{")) {
        note(scan, name);
        while (end->kind != TOKEN_END && !token_spells(end, "{")) {
            end++;
        }
        scan->is_extern = false;
    }
    return end;
}

void linkage_scan_definitions(Parser *parser) {
    Scan scan = {.parser = parser};
    for (const Token *token = parser->first; token->kind != TOKEN_END;) {
        if (token_spells(token, "{") || token_spells(token, "[") ||
            (scan.is_in_initialiser && token_spells(token, "("))) {
            token = token_after_brackets(token);
        } else if (attributes_start_at(parser, token)) {
            token = attributes_end(parser, token);
        } else if (is_tag_keyword(token) && parser_is_name(token + 1)) {
            token += 2;
        } else if (parser_is_name(token) && !scan.is_in_initialiser) {
            token = scan_name(&scan, token);
        } else {
            const bool ends = token_spells(token, ";");
            scan.is_extern = !ends && (scan.is_extern || token_spells(token, "extern"));
            scan.is_in_initialiser = !ends && !token_spells(token, ",") &&
                                     (scan.is_in_initialiser || token_spells(token, "="));
            token++;
        }
    }
}
