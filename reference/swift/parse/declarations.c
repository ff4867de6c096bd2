// Declarations.
#include "reference/swift/parse/parser.h"

#include <string.h>

// Takes the keyword.
static Declaration *declare(SwiftParser *parser, DeclarationKind kind, Modifiers modifiers) {
    Declaration *declaration = swift_declaration_here(parser, kind);
    declaration->flags |= modifiers.flags;
    declaration->builtin = modifiers.builtin;
    declaration->wrapper = modifiers.wrapper;
    declaration->is_lazy = modifiers.is_lazy;
    declaration->is_exact = modifiers.is_exact;
    declaration->is_file_private = modifiers.is_file_private;
    const bool is_property = kind == DECLARATION_VARIABLE && parser->parent &&
                             parser->parent->kind >= DECLARATION_STRUCT;
    if ((modifiers.wrapper || modifiers.is_lazy) && !is_property) {
        report_unsupported(parser->reporter, declaration->position,
                           "%s is not supported outside a type's stored properties",
                           modifiers.is_lazy ? "`lazy`" : "this attribute");
    }
    parser->token++;
    return declaration;
}

static Declaration *parse_function(SwiftParser *parser, Modifiers modifiers) {
    const bool is_initialiser = swift_at(parser, "init");
    Declaration *function =
        declare(parser, is_initialiser ? DECLARATION_INITIALISER : DECLARATION_FUNCTION, modifiers);
    if (is_initialiser) {
        function->name = "init";
        function->flags |= swift_accept_part(parser, '?') ? IS_FAILABLE : 0;
    } else if (parser->token->kind == TOKEN_OPERATOR) {
        // The `<` of `func ==<T>` opens the generic parameters.
        Token *token = parser->token;
        const bool is_joined =
            token->text[1] && string_ends_with(token->text, "<") && token[1].kind == TOKEN_NAME;
        function->name = string_copy(parser->arena, token->text, strlen(token->text) - is_joined);
        token->text = is_joined ? "<" : token->text;
        parser->token += !is_joined;
        function->flags |= IS_OPERATOR;
    } else {
        function->name = swift_expect_name(parser);
    }
    swift_parse_signature(parser, function);
    if (!swift_is_requirement(function) &&
        (!function->builtin || parser->token->kind == TOKEN_BODY)) {
        function->body = swift_parse_body(parser, function);
    } else if (swift_at(parser, "{")) {
        report_error(parser->reporter, function->position, "a protocol's methods have no bodies");
    }
    return function;
}

static const char *const accessor_words[ACCESSOR_COUNT] = {"get", "set", "_take", "willSet",
                                                           "didSet"};

// ACCESSOR_COUNT if the token starts none.
static Accessor accessor_at(const Token *token) {
    token += swift_is_word(token, "mutating") || swift_is_word(token, "nonmutating");
    Accessor accessor = ACCESSOR_GET;
    while (accessor < ACCESSOR_COUNT && !swift_is_word(token, accessor_words[accessor])) {
        accessor++;
    }
    return accessor < ACCESSOR_COUNT && swift_is_word(token + 1, ".") ? ACCESSOR_COUNT : accessor;
}

static Declaration *add_accessor(SwiftParser *parser, Declaration *storage, Accessor accessor) {
    if (storage->accessors[accessor]) {
        swift_expected(parser, "another accessor");
    }
    Declaration *function = swift_declaration_here(parser, DECLARATION_FUNCTION);
    function->name = accessor_words[accessor];
    function->storage = storage;
    function->generics = storage->generics;
    function->flags |= (storage->flags & IS_STATIC) | (accessor == ACCESSOR_GET ? 0 : IS_MUTATING);
    storage->accessors[accessor] = function;
    return function;
}

// accessor = ("mutating" | "nonmutating")? word ("(" name ")")? block
static void parse_accessor(SwiftParser *parser, Declaration *storage) {
    const Accessor accessor = accessor_at(parser->token);
    if (accessor == ACCESSOR_COUNT) {
        swift_expected(parser, "`get`, `set`, `willSet` or `didSet`");
    }
    Declaration *function = add_accessor(parser, storage, accessor);
    function->flags |= swift_accept(parser, "mutating") ? IS_MUTATING : 0;
    function->flags &= swift_accept(parser, "nonmutating") ? ~(unsigned)IS_MUTATING : ~0U;
    parser->token++;
    swift_parse_effects(parser, function);
    Declaration *value = swift_declaration_here(parser, DECLARATION_VARIABLE);
    value->name = accessor == ACCESSOR_DID_SET ? "oldValue" : "newValue";
    if (swift_accept(parser, "(")) {
        value->name = swift_expect_name(parser);
        swift_expect(parser, ")");
    }
    const Token *token = parser->token;
    function->body = swift_is_requirement(storage) ? NULL : swift_parse_body(parser, function);
    for (; token != parser->token; token++) {
        function->reads_old_value |= swift_is_word(token, value->name);
    }
    if (accessor == ACCESSOR_SET || accessor == ACCESSOR_WILL_SET ||
        (accessor == ACCESSOR_DID_SET && function->reads_old_value)) {
        LIST_APPEND(parser->arena, &function->parameters, value);
    }
}

static void parse_accessors(SwiftParser *parser, Declaration *storage) {
    if (parser->token->kind == TOKEN_BODY ||
        (swift_at(parser, "{") && accessor_at(parser->token + 1) == ACCESSOR_COUNT &&
         !swift_is_requirement(storage))) {
        Declaration *getter = add_accessor(parser, storage, ACCESSOR_GET);
        getter->body = swift_parse_body(parser, getter);
        return;
    }
    swift_expect(parser, "{");
    do {
        parse_accessor(parser, storage);
    } while (!swift_accept(parser, "}"));
}

static void add_member(SwiftParser *parser, Declaration *member) {
    LIST_APPEND(parser->arena, &parser->parent->members, member);
}

// The rest of a property, after its name and type.
static void finish_property(SwiftParser *parser, Declaration *property) {
    swift_parse_initial_value(parser, property);
    if (swift_at(parser, "{") || parser->token->kind == TOKEN_BODY ||
        swift_is_requirement(property)) {
        if (!swift_has(property, IS_MUTABLE)) {
            report_error(parser->reporter, property->position,
                         "a property with accessors is declared with `var`");
        }
        parse_accessors(parser, property);
    }
}

// properties = ("let" | "var") (name (":" type)? ("=" expression)? accessors?),+
static void parse_properties(SwiftParser *parser, Modifiers modifiers) {
    modifiers.flags |= swift_at(parser, "var") ? IS_MUTABLE : 0;
    const DeclarationList *members = &parser->parent->members;
    size_t untyped = members->count;
    do {
        Declaration *property = declare(parser, DECLARATION_VARIABLE, modifiers);
        property->name = swift_expect_name(parser);
        property->written = swift_accept(parser, ":") ? swift_parse_type(parser) : NULL;
        finish_property(parser, property);
        add_member(parser, property);
        for (; (property->written || property->initialiser) && untyped < members->count;
             untyped++) {
            members->items[untyped]->written = property->written;
        }
    } while (swift_at(parser, ","));
}

// False for a computed global, which leaves nothing to run.
static bool parse_variable_accessors(SwiftParser *parser, Node *statement) {
    if (statement->left->left->kind != NODE_NAME || !statement->left->is_mutable) {
        report_error(parser->reporter, statement->position,
                     "only a `var` with one name can have accessors");
    }
    Declaration *variable = statement->declaration;
    variable->name = statement->left->left->name;
    variable->written = statement->extra;
    variable->flags |= IS_MUTABLE;
    parse_accessors(parser, variable);
    if (swift_is_stored(variable) || parser->depth || parser->parent) {
        return true;
    }
    LIST_APPEND(parser->arena, &parser->module->declarations, variable);
    return false;
}

// variables = ("let" | "var") (names (":" type)? ("=" expression)?),+
static void parse_variables(SwiftParser *parser, Modifiers modifiers, Node *block) {
    const bool is_mutable = swift_at(parser, "var");
    size_t untyped = block->items.count;
    do {
        Node *statement = swift_node_here(parser, NODE_DECLARE, NULL);
        statement->declaration = declare(parser, DECLARATION_VARIABLE, modifiers);
        statement->left = swift_node_here(parser, NODE_LET, NULL);
        statement->left->is_mutable = is_mutable;
        statement->left->left = swift_parse_names(parser);
        statement->extra = swift_accept(parser, ":") ? swift_parse_type(parser) : NULL;
        statement->right = swift_accept(parser, "=") ? swift_parse_expression(parser) : NULL;
        if ((swift_at(parser, "{") || parser->token->kind == TOKEN_BODY) &&
            !parse_variable_accessors(parser, statement)) {
            return;
        }
        LIST_APPEND(parser->arena, &block->items, statement);
        for (; (statement->extra || statement->right) && untyped < block->items.count; untyped++) {
            block->items.items[untyped]->extra = statement->extra;
        }
    } while (swift_at(parser, ","));
}

// cases = "case" (name ("(" (label? type),+ ")")? ("=" literal)?),+
static void parse_cases(SwiftParser *parser, Modifiers modifiers) {
    if (parser->parent->kind != DECLARATION_ENUM) {
        report_error(parser->reporter, parser->token->position, "`case` belongs in an enum");
    }
    modifiers.flags |= IS_STATIC | (parser->parent->flags & IS_INDIRECT);
    do {
        Declaration *item = declare(parser, DECLARATION_CASE, modifiers);
        item->name = swift_expect_name(parser);
        for (bool more = swift_accept(parser, "("); more; more = swift_accept(parser, ",")) {
            Declaration *part = swift_declaration_here(parser, DECLARATION_VARIABLE);
            const bool is_unlabelled = swift_at(parser, "_");
            parser->token += is_unlabelled && !swift_at_label(parser);
            const char *label = swift_accept_label(parser);
            part->label = is_unlabelled ? NULL : label;
            part->written = swift_parse_type(parser);
            part->parent = item;
            swift_parse_initial_value(parser, part);
            LIST_APPEND(parser->arena, &item->parameters, part);
        }
        if (item->parameters.count) {
            swift_expect(parser, ")");
        }
        item->value = swift_accept(parser, "=") ? swift_parse_pattern(parser) : NULL;
        add_member(parser, item);
    } while (swift_at(parser, ","));
}

static void parse_inherited(SwiftParser *parser, Declaration *type) {
    for (bool more = swift_accept(parser, ":"); more; more = swift_accept(parser, ",")) {
        if (swift_accept(parser, "@") && !swift_accept(parser, "retroactive")) {
            swift_expect(parser, "unchecked");
        }
        Node *inherited = swift_accept(parser, "class")
                              ? swift_name_node(parser->arena, "AnyObject", type->position)
                              : swift_parse_type(parser);
        LIST_APPEND(parser->arena, &type->inherited, inherited);
    }
}

// type = keyword name generics? (":" type,+)? where? "{" member* "}"
static Declaration *parse_nominal(SwiftParser *parser, DeclarationKind kind, Modifiers modifiers) {
    Declaration *type = declare(parser, kind, modifiers);
    swift_descend(parser);
    if (kind == DECLARATION_EXTENSION) {
        type->written = swift_parse_type(parser);
    } else {
        type->name = swift_expect_name(parser);
        type->nominal = type;
    }
    if (kind == DECLARATION_PROTOCOL) {
        swift_add_generic(parser, type, "Self");
        // Its primary associated types are kept as the generic arguments of `written`.
        type->written = swift_node_here(parser, NODE_NAME, NULL);
        if (swift_at(parser, "<")) {
            swift_parse_generic_arguments(parser, type->written);
        }
    } else {
        swift_parse_generics(parser, type);
    }
    parse_inherited(parser, type);
    swift_parse_where(parser, type);
    swift_expect(parser, "{");
    Declaration *outer = parser->parent;
    parser->parent = type;
    while (!swift_accept(parser, "}")) {
        swift_parse_member(parser);
    }
    parser->parent = outer;
    parser->depth--;
    return type;
}

// NULL unless a type is declared here.
static Declaration *parse_type_declaration(SwiftParser *parser, Modifiers modifiers) {
    static const char *const words[] = {"struct", "enum", "class", "protocol"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (swift_at(parser, words[i])) {
            return parse_nominal(parser, (DeclarationKind)(DECLARATION_STRUCT + i), modifiers);
        }
    }
    if (!swift_at(parser, "typealias")) {
        return NULL;
    }
    Declaration *alias = declare(parser, DECLARATION_ALIAS, modifiers);
    alias->name = swift_expect_name(parser);
    swift_parse_generics(parser, alias);
    swift_expect(parser, "=");
    alias->written = swift_parse_type(parser);
    return alias;
}

static void parse_deinitialiser(SwiftParser *parser, Modifiers modifiers) {
    Declaration *owner = parser->parent;
    if (owner->kind != DECLARATION_CLASS || owner->deinitialiser) {
        report_error(parser->reporter, parser->token->position,
                     "only a class has a deinitialiser, and only one");
    }
    owner->deinitialiser = declare(parser, DECLARATION_FUNCTION, modifiers);
    owner->deinitialiser->name = "deinit";
    owner->deinitialiser->body = swift_parse_body(parser, owner->deinitialiser);
}

void swift_parse_member(SwiftParser *parser) {
    const Modifiers modifiers = swift_parse_modifiers(parser);
    Declaration *member = NULL;
    if (swift_at(parser, "let") || swift_at(parser, "var")) {
        parse_properties(parser, modifiers);
    } else if (swift_at(parser, "case")) {
        parse_cases(parser, modifiers);
    } else if (swift_at(parser, "deinit")) {
        parse_deinitialiser(parser, modifiers);
    } else if (swift_at(parser, "func") || swift_at(parser, "init")) {
        member = parse_function(parser, modifiers);
    } else if (swift_at(parser, "subscript")) {
        member = declare(parser, DECLARATION_SUBSCRIPT, modifiers);
        member->name = "subscript";
        swift_parse_signature(parser, member);
        if (!member->builtin) {
            parse_accessors(parser, member);
        }
    } else if (swift_at(parser, "associatedtype") && parser->parent->kind == DECLARATION_PROTOCOL) {
        member = declare(parser, DECLARATION_ASSOCIATED, modifiers);
        member->name = swift_expect_name(parser);
        parse_inherited(parser, member);
        member->written = swift_accept(parser, "=") ? swift_parse_type(parser) : NULL;
        swift_parse_where(parser, parser->parent);
    } else if (!(member = parse_type_declaration(parser, modifiers))) {
        swift_expected(parser, "a declaration");
    }
    if (member) {
        add_member(parser, member);
    }
    swift_end_statement(parser);
}

// A playground starts with one of these, whatever it goes on to use.
static void parse_import(SwiftParser *parser) {
    static const char *const modules[] = {"Swift",        "Foundation",       "Glibc", "Darwin",
                                          "UIKit",        "AppKit",           "Cocoa", "SwiftUI",
                                          "CoreGraphics", "PlaygroundSupport"};
    const SourcePosition position = parser->token->position;
    const char *name = swift_expect_name(parser);
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        if (string_equal(name, modules[i])) {
            parser->module->imports_foundation |= i > 0;
            return;
        }
    }
    report_unsupported(parser->reporter, position, "the module `%s` is not supported", name);
}

void swift_parse_declaration(SwiftParser *parser, Node *block) {
    const SourcePosition position = parser->token->position;
    const Modifiers modifiers = swift_parse_modifiers(parser);
    if (modifiers.flags & (IS_STATIC | IS_OVERRIDE | IS_MUTATING)) {
        report_error(parser->reporter, position, "this modifier belongs on a member of a type");
    }
    Declaration *declaration = NULL;
    if (swift_at(parser, "let") || swift_at(parser, "var")) {
        parse_variables(parser, modifiers, block);
    } else if (swift_accept(parser, "import")) {
        parse_import(parser);
    } else if (swift_at(parser, "func")) {
        declaration = parse_function(parser, modifiers);
    } else if (swift_at(parser, "extension") && !parser->depth) {
        declaration = parse_nominal(parser, DECLARATION_EXTENSION, modifiers);
    } else if (!(declaration = parse_type_declaration(parser, modifiers))) {
        swift_expected(parser, "a declaration");
    }
    if (declaration && declaration->kind == DECLARATION_FUNCTION && parser->depth) {
        Node *statement = swift_node(parser->arena, NODE_DECLARATION, position, NULL);
        statement->declaration = declaration;
        LIST_APPEND(parser->arena, &block->items, statement);
    } else if (declaration) {
        declaration->parent = NULL;
        declaration->scope = parser->depth ? block : NULL;
        LIST_APPEND(parser->arena, &parser->module->declarations, declaration);
    }
}
