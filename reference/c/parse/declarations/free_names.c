// The declaration may come later in the text, so it is looked for among the tokens.
#include "reference/c/parse/declarations/free_names.h"

#include "reference/c/parse/declarations/declarators.h"

static bool is_opener(const Token *token) {
    return token_spells(token, "(") || token_spells(token, "[") || token_spells(token, "{");
}

// The token after the members, if this one starts the definition of a struct, union or enum.
static const Token *skip_members(const Parser *parser, const Token *token) {
    const Keyword keyword = parser_keyword(parser, token);
    if (keyword != KEYWORD_STRUCT && keyword != KEYWORD_UNION && keyword != KEYWORD_ENUM) {
        return NULL;
    }
    const Token *brace = token + 1 + parser_is_name(token + 1);
    return token_spells(brace, "{") ? token_after_brackets(brace) : NULL;
}

// Goes through a declaration's declarators for the one that has the name. A parameter has only one.
static const Token *find_declarator(const Parser *parser, const Token *name, bool is_parameter) {
    const Token *token = parser->token;
    do {
        const Token *start = token;
        while (token_spells(token, "*") || token_spells(token, "(") || token_spells(token, "&") ||
               parser_keyword(parser, token) == KEYWORD_CONST) {
            token++;
        }
        if (token_spells(token, name->text)) {
            return start;
        }
        for (token = start; token->kind != TOKEN_END && !token_spells(token, ",");) {
            if (token_spells(token, ";") || token_spells(token, ")") ||
                (token_spells(token, "{") && !token_spells(token - 1, "="))) {
                return NULL;
            }
            token = is_opener(token) ? token_after_brackets(token) : token + 1;
        }
    } while (!is_parameter && token_spells(token++, ","));
    return NULL;
}

// NULL unless the declaration that starts here makes the name a variable.
static const Type *type_declared_at(Parser *parser, const Token *start, const Token *name) {
    const bool is_parameter =
        token_spells(start - 1, ",") ||
        (token_spells(start - 1, "(") && parser_keyword(parser, start - 2) != KEYWORD_FOR);
    for (const Token *token = start; token->kind == TOKEN_IDENTIFIER; token++) {
        if (skip_members(parser, token)) {
            return NULL;
        }
    }
    parser->token = start;
    const Specifiers specifiers = parse_specifiers(parser);
    parser->token = find_declarator(parser, name, is_parameter);
    if (!parser->token || specifiers.storage == KEYWORD_TYPEDEF || specifiers.is_deduced) {
        return NULL;
    }
    const Type *type = parse_declarator(parser, &specifiers,
                                        is_parameter ? DECLARATOR_PARAMETER : DECLARATOR_NAMED)
                           .type;
    return type->kind == TYPE_FUNCTION || type->size_slot ? NULL : type;
}

static const Type *find_type(Parser *parser, const Token *name) {
    const Token *first = parser->shared->program_tokens;
    const Type *type = NULL;
    // The first two tokens of a program declare nothing that its first function cannot see.
    for (const Token *token = token_after(token_after(first)); token->kind != TOKEN_END && !type;) {
        const Token *before = token - 1;
        if (before->kind == TOKEN_PUNCTUATOR && strchr(";{}(,", before->text[0]) &&
            !token->is_from_library && specifiers_start_at(parser, token)) {
            type = type_declared_at(parser, token, name);
        }
        const Token *past_members = skip_members(parser, token);
        token = past_members ? past_members : token + 1;
    }
    return type;
}

Entity *free_name_find(Parser *parser, const Token *name) {
    SharedParsing *shared = parser->shared;
    if (!semantics_have(shared->semantics, RULE_DYNAMIC_SCOPE) || parser->entry || !parser->body ||
        shared->is_seeking_declaration) {
        return NULL;
    }
    Entity *entity = table_get_string(&shared->free_names, name->text);
    if (!entity) {
        // A copy of the parser reads the declaration as if in a prototype, where nothing is run.
        Parser seeker = *parser;
        seeker.prototype_depth++;
        names_open_scope(&seeker);
        shared->is_seeking_declaration = true;
        const Type *type = find_type(&seeker, name);
        shared->is_seeking_declaration = false;
        names_close_scope(&seeker);
        memcpy(parser->names, seeker.names, sizeof parser->names);
        entity = entity_new(parser, SYMBOL_AUTOMATIC, name->text, type, name->position);
        entity->symbol.function = NULL;
        entity->symbol.is_free = true;
        table_put_string(&shared->free_names, name->text, entity);
    }
    const Type *type = entity->symbol.type;
    return type && (!parser_at(parser, "(") || type->kind == TYPE_POINTER) ? entity : NULL;
}
