#include "reference/c/parse/declarations/linkage.h"

#include "reference/c/parse/declarations/declarations.h"
#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/expressions/operators.h"
#include "reference/c/parse/types.h"

static bool is_own_entry(const Parser *parser, const Token *name) {
    return parser->entry && string_equal(parser->entry->name, name->text);
}

static Table *table_of(Parser *parser, const Token *name) {
    return is_own_entry(parser, name) ? &parser->shared->library_symbols : &parser->linked;
}

static bool is_library_name(const Token *name) {
    return library_find(name->text) || token_spells(name, "alloca");
}

// Where the program defines this name of the library's, or NULL.
static const Token *own_definition(const Parser *parser, const Token *name) {
    const Token *definition =
        parser->entry ? NULL
                      : table_get(&parser->shared->own_definitions, name->text, name->length);
    return definition && is_library_name(name) ? definition : NULL;
}

static void parse_library_text(Parser *parser, const char *text) {
    const SourceFile *source = source_file_new(parser->arena, "<library>", text, strlen(text));
    const TokenList tokens = c_tokenize(parser->reporter, source);
    parser_start(parser, &tokens);
    parse_file(parser);
}

// Reads the entry the first time. NULL if the library has none of that name.
static Entity *library_entity(Parser *user, const char *name) {
    const Table *symbols = &user->shared->library_symbols;
    Entity *entity = table_get_string(symbols, name);
    const LibraryEntry *entry = entity ? NULL : library_find(name);
    if (!entry) {
        return entity;
    }
    const char *texts[] = {entry->declaration, entry->definition};
    for (size_t i = 0; i < COUNT_OF(texts) && texts[i]; i++) {
        Parser parser = {.reporter = user->reporter,
                         .arena = user->arena,
                         .convention = user->convention,
                         .shared = user->shared,
                         .entry = entry};
        parse_library_text(&parser, texts[i]);
    }
    entity = table_get_string(symbols, name);
    entity->symbol.native = entry->native;
    entity->symbol.effects = library_effects(name);
    user->shared->unit->features |= entity->symbol.effects & LIBRARY_ALLOCATES ? FEATURE_HEAP : 0;
    entity_list(user, entity);
    return entity;
}

Expression *linkage_call_library(Parser *parser, const char *name, Expression *argument,
                                 SourcePosition position) {
    ExpressionList arguments = {0};
    if (argument) {
        LIST_APPEND(parser->arena, &arguments, argument);
    }
    Symbol *function = &library_entity(parser, name)->symbol;
    return operator_call(parser, node_symbol(parser, function, position), arguments);
}

const char *linkage_builtin_name(const Parser *parser, const Token *name) {
    static const char prefix[] = "__builtin_";
    if (string_starts_with(name->text, prefix)) {
        return name->text + strlen(prefix);
    }
    return token_spells(name, "alloca") && !own_definition(parser, name) ? name->text : NULL;
}

static Entity *new_linked(Parser *parser, const Token *name, const Type *type) {
    const SymbolKind kind = type->kind == TYPE_FUNCTION ? SYMBOL_FUNCTION : SYMBOL_STATIC;
    Entity *entity = entity_new(parser, kind, name->text, type, name->position);
    entity->symbol.function = NULL;
    table_put(table_of(parser, name), name->text, name->length, entity);
    LIST_APPEND(parser->arena, &parser->shared->linked, &entity->symbol);
    return entity;
}

// A call is taken to return int, unless the program goes on to define one of the library's
// functions with another result, which the header that it relied on would have declared.
static const Type *implicit_type(Parser *parser, const Token *name) {
    const Token *definition = own_definition(parser, name);
    const Token *before = definition && definition != parser->first ? definition - 1 : NULL;
    if (before && !token_spells(before, "int") && !token_spells(before, "void") &&
        !token_spells(before, "}") && !token_spells(before, ";")) {
        const Entity *original = library_entity(parser, name->text);
        if (original && original->symbol.kind == SYMBOL_FUNCTION) {
            return original->symbol.type;
        }
    }
    return types_copy(parser, &(Type){.kind = TYPE_FUNCTION, .target = types_int(parser)});
}

Entity *linkage_find_undeclared(Parser *parser, const Token *name) {
    const bool is_called = parser_at(parser, "(");
    Entity *entity = table_get(&parser->linked, name->text, name->length);
    if (entity && entity->symbol.kind == SYMBOL_FUNCTION && (is_called || entity->is_implicit)) {
        return entity;
    }
    if (!entity && !own_definition(parser, name)) {
        const char *bare = linkage_builtin_name(parser, name);
        Entity *library = library_entity(parser, name->text);
        library = !library && bare ? library_entity(parser, bare) : library;
        if (library) {
            return library;
        }
        if (bare) {
            parser_fail_unsupported(parser, name->position, name->text);
        }
    }

    if (entity || !is_called) {
        names_refuse_reserved(parser, name);
        PARSER_FAIL(parser, name->position, "'%s' is not declared%s", name->text,
                    names_advice(parser, name));
    }
    entity = new_linked(parser, name, implicit_type(parser, name));
    entity->is_implicit = true;
    return entity;
}

static bool is_int(const Type *type) {
    return type->kind == TYPE_INT && !type->is_unsigned;
}

// A prototype that follows an old-style definition must fit the parameters that were defined.
static bool fits_old_style_definition(const Parser *parser, const Entity *entity,
                                      const Type *type) {
    if (!entity->is_defined || entity->symbol.type->has_prototype || !type->has_prototype) {
        return true;
    }
    Type *defined = types_copy(parser, entity->symbol.type);
    defined->has_prototype = true;
    return types_compatible(defined, type);
}

static void check_linkage(const Parser *parser, const Entity *entity, Keyword storage,
                          const Token *name) {
    const char *earlier = names_earlier_place(parser, entity->symbol.position);
    if (storage == KEYWORD_STATIC && !entity->is_internal) {
        PARSER_FAIL(parser, name->position, "'%s' cannot be static, as it is %s%s", name->text,
                    entity->is_implicit ? "called without a declaration"
                                        : "declared without static",
                    earlier);
    }
    const Binding *visible = names_find(parser, NAMES_ORDINARY, name);
    const bool is_external = !storage || !visible || visible->entity != entity;
    if (entity->is_internal && entity->symbol.kind == SYMBOL_STATIC && is_external &&
        storage != KEYWORD_STATIC) {
        PARSER_FAIL(parser, name->position, "'%s' is declared static%s", name->text, earlier);
    }
}

// Whether two prototypes differ at most in their pointers' targets and their integers' signs.
static bool are_passed_alike(const Type *left, const Type *right) {
    bool are_alike = left->has_prototype && right->has_prototype &&
                     left->is_variadic == right->is_variadic &&
                     left->parameter_count == right->parameter_count &&
                     type_is_scalar(left->target) && left->target->kind == right->target->kind;
    for (size_t i = 0; are_alike && i < left->parameter_count; i++) {
        are_alike = type_is_scalar(left->parameters[i]) &&
                    left->parameters[i]->kind == right->parameters[i]->kind;
    }
    return are_alike;
}

// gcc only warns if a function that was first called undeclared turns out to be void, or to be
// much like the library's function of that name.
static bool may_replace_implicit(const Type *implicit, const Type *declared) {
    return (is_int(implicit->target) && declared->target->kind == TYPE_VOID) ||
           are_passed_alike(implicit, declared);
}

// Returns the type that this declaration gives the name.
static const Type *merge_type(Parser *parser, Entity *entity, const Specifiers *specifiers,
                              const Token *name, const Type *type) {
    Symbol *symbol = &entity->symbol;

    if (symbol->kind == SYMBOL_FUNCTION && type->kind == TYPE_FUNCTION) {
        if (entity->is_implicit && may_replace_implicit(symbol->type, type)) {
            symbol->type = type;
        } else if (specifiers->is_implicit_int && is_int(type->target) &&
                   symbol->type->target->kind == TYPE_VOID) {
            // void f(); may be followed by f() { ... }
            Type *returning_void = types_copy(parser, type);
            returning_void->target = symbol->type->target;
            type = returning_void;
        }
    }
    if (!types_compatible(symbol->type, type) || !fits_old_style_definition(parser, entity, type)) {
        PARSER_FAIL(parser, name->position,
                    entity->is_implicit
                        ? "'%s' is called%s before it is declared, which makes it '%s' and not "
                          "'%s'; put a prototype before that call"
                        : "'%s' is declared%s as '%s', but here as '%s'",
                    name->text, names_earlier_place(parser, symbol->position),
                    types_name(parser, symbol->type), types_name(parser, type));
    }
    if (!entity->is_defined) {
        symbol->type = types_composite(parser, type, symbol->type);
    }
    entity->is_implicit = false;
    const Binding *visible = names_find(parser, NAMES_ORDINARY, name);
    return visible && visible->entity == entity ? types_composite(parser, type, visible->type)
                                                : type;
}

Binding *linkage_declare(Parser *parser, const Specifiers *specifiers, const Token *name,
                         const Type *type, bool defines) {
    if (types_is_variably_modified(type)) {
        PARSER_FAIL(parser, name->position,
                    "'%s' is not local, so its array lengths must be constants", name->text);
    }
    Binding *binding = names_find_in_scope(parser, NAMES_ORDINARY, name);
    Entity *entity = table_get(table_of(parser, name), name->text, name->length);
    const bool is_static = specifiers->storage == KEYWORD_STATIC;
    if (!entity && !defines && !is_static && !is_own_entry(parser, name) && is_library_name(name) &&
        !own_definition(parser, name)) {
        return binding && binding->kind == BINDING_LIBRARY
                   ? binding
                   : names_bind(parser, NAMES_ORDINARY, name, BINDING_LIBRARY, type);
    }
    if (entity) {
        check_linkage(parser, entity, specifiers->storage, name);
        type = merge_type(parser, entity, specifiers, name, type);
    } else {
        entity = new_linked(parser, name, type);
        entity->is_internal = is_static;
    }
    if (!binding || (binding->entity != entity && binding->kind != BINDING_LIBRARY)) {
        binding = names_bind(parser, NAMES_ORDINARY, name, BINDING_SYMBOL, type);
    }
    binding->kind = BINDING_SYMBOL;
    binding->entity = entity;
    binding->type = type;
    return binding;
}

void linkage_define(Parser *parser, Entity *entity, const Token *name) {
    if (entity->is_defined) {
        PARSER_FAIL(parser, name->position, "'%s' is already defined%s", name->text,
                    names_earlier_place(parser, entity->symbol.position));
    }
    entity->is_defined = true;
    entity->symbol.position = name->position;
    entity_list(parser, entity);
}

static void complete_tentative(Parser *parser, Symbol *object) {
    if (types_is_unbounded_array(object->type)) {
        object->type = types_array(parser, object->type->target, 1, object->position);
    }
    if (!types_is_complete(object->type)) {
        PARSER_FAIL(parser, object->position, "'%s' cannot have type '%s', which has no size",
                    object->name, types_name(parser, object->type));
    }
    object->size = type_size(object->type);
}

// A linker never sees a name that stands only in code that cannot run, so that needs no definition.
// The tree may hold it all the same, and it is given one that the program is not shown.
static void define_placeholder(Parser *parser, Entity *entity) {
    Symbol *symbol = &entity->symbol;
    symbol->is_library = true;
    entity_list(parser, entity);
    if (symbol->kind == SYMBOL_STATIC) {
        symbol->size = type_size(symbol->type);
        return;
    }
    symbol->type = types_copy(parser, &(Type){.kind = TYPE_FUNCTION, .target = types_void(parser)});
    Body body;
    body_begin(parser, &body, symbol, parser->token);
    body_add_expression(parser, linkage_call_library(parser, "abort", NULL, symbol->position),
                        symbol->position);
    body_end(parser, symbol->position);
}

// A function that the program never declares, and that is no slip for another, may be one of the
// many that a real system's library has beyond ours.
static _Noreturn void fail_undefined(const Parser *parser, const Entity *entity) {
    const Token *use = entity->first_use;
    const char *advice = names_advice(parser, use);
    const char *message =
        string_format(parser->arena, "'%s' is defined neither in the program nor in the library%s",
                      use->text, advice);
    if (entity->is_implicit && !*advice) {
        PARSER_REFUSE(parser, use->position, "%s", message);
    }
    PARSER_FAIL(parser, use->position, "%s", message);
}

void linkage_finish(Parser *parser) {
    const SymbolList *linked = &parser->shared->linked;
    for (size_t i = 0; i < linked->count; i++) {
        Entity *entity = entity_of(linked->items[i]);
        if (entity->is_listed) {
            if (entity->symbol.kind == SYMBOL_STATIC && !entity->is_defined) {
                complete_tentative(parser, &entity->symbol);
            }
        } else if (entity->first_use) {
            fail_undefined(parser, entity);
        } else if (entity->is_mentioned) {
            define_placeholder(parser, entity);
        }
    }
}
