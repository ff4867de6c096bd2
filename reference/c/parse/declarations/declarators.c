#include "reference/c/parse/declarations/declarators.h"

#include "reference/c/parse/expressions/expressions.h"
#include "reference/c/parse/expressions/fold.h"
#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/names.h"
#include "reference/c/parse/statements/body.h"
#include "reference/c/parse/types.h"

// One "pointer to", "array of" or "function returning".
typedef struct Derivation {
    TypeKind kind;
    const Token *token;
    unsigned qualifiers;
    Expression *length; // or NULL
    bool is_star;       // [*]
    bool says_static;   // [static 3]
    ParameterList list;
} Derivation;

// From the name outwards.
typedef LIST_OF(Derivation) Derivations;

Parameter declarator_make_parameter(Parser *parser, const Declarator *declarator) {
    const Token *name = declarator->name;
    const Type *type = declarator->type;
    Entity *entity =
        entity_new(parser, SYMBOL_AUTOMATIC, name ? name->text : NULL, type, declarator->position);
    entity->symbol.is_parameter = true;
    entity->symbol.passing = declarator->is_reference ? PASSING_REFERENCE : PASSING_VALUE;
    entity->symbol.is_array_parameter = declarator->is_adjusted;
    if (name) {
        names_bind(parser, NAMES_ORDINARY, name, BINDING_SYMBOL, type)->entity = entity;
    }
    return (Parameter){name, declarator->position, type, entity};
}

Parameter parse_parameter_declarator(Parser *parser, const Specifiers *specifiers) {
    if ((specifiers->storage && specifiers->storage != KEYWORD_REGISTER) ||
        specifiers->is_deduced || specifiers->alignas_alignment) {
        PARSER_FAIL(parser, specifiers->position,
                    "a parameter takes only a type and register, not words such as static");
    }
    const Declarator declarator = parse_declarator(parser, specifiers, DECLARATOR_PARAMETER);
    const Parameter parameter = declarator_make_parameter(parser, &declarator);
    parameter.entity->is_register = specifiers->storage == KEYWORD_REGISTER;
    return parameter;
}

static Parameter parse_parameter(Parser *parser) {
    if (!specifiers_start_at(parser, parser->token)) {
        specifiers_check_type_name(parser, parser->token);
        parser_fail_expected(parser, "a parameter's type");
    }
    const Specifiers specifiers = parse_specifiers(parser);
    return parse_parameter_declarator(parser, &specifiers);
}

static void parse_parameter_names(Parser *parser, ParameterList *list) {
    do {
        specifiers_check_type_name(parser, parser->token);
        const Token *name = parser_expect_name(parser, "a parameter's name");
        LIST_APPEND(parser->arena, &list->parameters,
                    (Parameter){.name = name, .position = name->position});
    } while (parser_accept(parser, ","));
}

static void parse_prototype(Parser *parser, ParameterList *list) {
    list->has_prototype = true;
    do {
        if (list->parameters.count > 0 && parser_accept(parser, "...")) {
            list->is_variadic = true;
            return;
        }
        const Parameter parameter = parse_parameter(parser);
        if (parameter.type->kind == TYPE_VOID && !parameter.name) {
            if (list->parameters.count || parameter.type->qualifiers ||
                parameter.entity->is_register || parser_at(parser, ",")) {
                PARSER_FAIL(parser, parameter.position,
                            "void must stand alone in a parameter list");
            }
            return;
        }
        LIST_APPEND(parser->arena, &list->parameters, parameter);
    } while (parser_accept(parser, ","));
}

// parameters = "(" (parameter ("," parameter)* ("," "...")? | name ("," name)*)? ")"
ParameterList parse_parameters(Parser *parser) {
    ParameterList list = {0};
    parser_expect(parser, "(");
    if (token_spells(attributes_end(parser, parser->token), ")")) {
        parse_ignored_attributes(parser);
    } else if (parser_is_name(parser->token) && !names_typedef(parser, parser->token)) {
        parse_parameter_names(parser, &list);
    } else {
        parse_prototype(parser, &list);
    }
    parser_expect(parser, ")");
    return list;
}

static void parse_function_suffix(Parser *parser, Derivations *steps) {
    Derivation step = {.kind = TYPE_FUNCTION, .token = parser->token};
    const size_t size_mark = parser->pending_sizes.count;
    names_open_scope(parser);
    parser->prototype_depth++;
    step.list = parse_parameters(parser);
    parser->prototype_depth--;
    names_close_scope(parser);
    parser->pending_sizes.count = size_mark;
    LIST_APPEND(parser->arena, steps, step);
}

// "[" qualifiers "static"? qualifiers (assignment | "*")? "]"
static void parse_array_suffix(Parser *parser, Derivations *steps) {
    Derivation step = {.kind = TYPE_ARRAY, .token = parser_advance(parser)};
    Attributes ignored = {0};
    step.qualifiers = parse_qualifiers(parser, &ignored);
    step.says_static = parser_accept_keyword(parser, KEYWORD_STATIC);
    step.qualifiers |= parse_qualifiers(parser, &ignored);
    if (parser_at(parser, "*") && token_spells(parser->token + 1, "]")) {
        step.is_star = true;
        parser_advance(parser);
    } else if (!parser_at(parser, "]") || step.says_static) {
        step.length = parse_skippable(parser, parse_assignment, parser->prototype_depth > 0);
    }
    parser_expect(parser, "]");
    LIST_APPEND(parser->arena, steps, step);
}

// A parenthesis opens either an inner declarator or, if there is no name, a list of parameters.
static bool at_inner_declarator(const Parser *parser, DeclaratorKind kind) {
    if (!parser_at(parser, "(")) {
        return false;
    }
    const Token *inside = attributes_end(parser, parser->token + 1);
    return kind == DECLARATOR_NAMED ||
           !(token_spells(inside, ")") || specifiers_start_at(parser, inside));
}

// declarator = ("*" qualifiers)* (name | "(" declarator ")")? (array-suffix | parameters)*
static void parse_derivations(Parser *parser, DeclaratorKind kind, Declarator *declarator,
                              Derivations *steps) {
    parser_enter(parser);
    parse_attributes(parser, &declarator->attributes);
    declarator->position = parser->token->position;
    if (parser_at(parser, "&") && kind == DECLARATOR_NAMED) {
        PARSER_FAIL(parser, declarator->position,
                    "'&' here makes a C++ reference, which only a parameter can be; use a pointer");
    }
    if (kind == DECLARATOR_PARAMETER && parser_accept(parser, "&")) {
        declarator->is_reference = true;
        declarator->position = parser->token->position;
        declarator->name = parser_is_name(parser->token) ? parser_advance(parser) : NULL;
    } else if (parser_at(parser, "*")) {
        Derivation step = {.kind = TYPE_POINTER, .token = parser_advance(parser)};
        Attributes attributes = declarator->attributes;
        step.qualifiers = parse_qualifiers(parser, &attributes);
        // Those just before the name count as the declaration's, but gcc packs no pointer.
        if (!parser_at(parser, "*") && !parser_at(parser, "(")) {
            attributes.is_packed = declarator->attributes.is_packed;
            declarator->attributes = attributes;
        }
        parse_derivations(parser, kind, declarator, steps);
        LIST_APPEND(parser->arena, steps, step);
    } else if (at_inner_declarator(parser, kind)) {
        parser_advance(parser);
        parse_derivations(parser, kind, declarator, steps);
        parser_expect(parser, ")");
    } else if (kind == DECLARATOR_NAMED ||
               (kind == DECLARATOR_PARAMETER && parser_is_name(parser->token))) {
        declarator->name = parser_expect_name(parser, "a name");
    }
    while (parser_at(parser, "(") || parser_at(parser, "[")) {
        if (attributes_start_at(parser, parser->token)) {
            parse_attributes(parser, &declarator->attributes);
        } else {
            (parser_at(parser, "(") ? parse_function_suffix : parse_array_suffix)(parser, steps);
        }
    }
    parser_leave(parser);
}

static const Type *derive_function(Parser *parser, const Derivation *step, const Type *result) {
    if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION) {
        PARSER_FAIL(parser, step->token->position,
                    "a function cannot return %s, only a pointer to one",
                    result->kind == TYPE_ARRAY ? "an array" : "a function");
    }
    const ParameterList *list = &step->list;
    const size_t count = list->has_prototype ? list->parameters.count : 0;
    const Type **parameters = ARENA_ARRAY(parser->arena, const Type *, count);
    for (size_t i = 0; i < count; i++) {
        parameters[i] = types_unqualified(parser, list->parameters.items[i].type);
    }
    return types_copy(parser, &(Type){.kind = TYPE_FUNCTION,
                                      .target = types_unqualified(parser, result),
                                      .has_prototype = list->has_prototype,
                                      .is_variadic = list->is_variadic,
                                      .parameters = parameters,
                                      .parameter_count = count});
}

// Returns the step's length if it is a constant, and else -1.
static int64_t check_array(Parser *parser, const Derivation *step, const Type *element) {
    const SourcePosition position = step->token->position;
    if (!types_is_complete(element)) {
        PARSER_FAIL(parser, position, "an array cannot hold '%s', which has no size%s",
                    types_name(parser, element),
                    element->kind == TYPE_ARRAY ? "; only the first length may be left out" : "");
    }
    if (type_size(element) % type_alignment(element)) {
        PARSER_FAIL(parser, position,
                    "an array cannot hold '%s', whose size is no multiple of its alignment",
                    types_name(parser, element));
    }
    if (step->is_star && !parser->prototype_depth) {
        PARSER_FAIL(parser, position, "'[*]' can be used only in a prototype");
    }
    Expression *length = step->length;
    if (length && !type_is_integer(length->type)) {
        PARSER_FAIL(parser, length->position, "an array's length must be an integer, not '%s'",
                    types_name(parser, length->type));
    }
    length = length && !parser->body ? fold_tree(parser, length, FOLD_WRAPPING) : length;
    if (!length || !node_is_constant(length)) {
        return -1;
    }
    if (node_is_negative(length)) {
        PARSER_FAIL(parser, length->position, "an array's length cannot be negative");
    }
    return length->bits > INT64_MAX ? INT64_MAX : (int64_t)length->bits;
}

static const Type *derive_array(Parser *parser, const Derivation *step, const Type *element) {
    const SourcePosition position = step->token->position;
    if (step->qualifiers || step->says_static) {
        PARSER_FAIL(parser, position, "only a parameter may have static or const inside '[]'");
    }
    Type *array = types_array(parser, element, check_array(parser, step, element), position);
    const bool is_variable = step->length && (array->length < 0 || element->size_slot);
    if (!is_variable && !step->is_star) {
        return array;
    }
    if (parser->prototype_depth) {
        array->size_slot = -1;
        return array;
    }
    if (!parser->body) {
        PARSER_FAIL(parser, position,
                    "outside a function an array's length must be a constant, such as a number or "
                    "a #define; a variable will not do, even a const one");
    }
    array->size_slot = ++parser->body->function->size_slot_count;
    Expression *count = node_promote(parser, step->length);
    Expression *evaluation =
        NODE(parser, EXPRESSION_SET_SIZE_SLOT, types_void(parser), position, .left = count,
             .bits = (uint64_t)array->size_slot, .extra = node_size_of(parser, element, position));
    LIST_APPEND(parser->arena, &parser->pending_sizes, evaluation);
    return array;
}

// The length of a parameter's array makes no type, and counts only for its side effects.
static const Type *derive_array_parameter(Parser *parser, const Derivation *step,
                                          const Type *element) {
    check_array(parser, step, element);
    if (step->length) {
        node_keep_effects(parser, step->length);
    }
    return types_qualified(parser, types_pointer(parser, element), step->qualifiers);
}

static const Type *derive(Parser *parser, const Derivations *steps, const Type *type,
                          DeclaratorKind kind) {
    const bool is_parameter = kind == DECLARATOR_PARAMETER;
    for (size_t i = steps->count; i-- > 0;) {
        const Derivation *step = &steps->items[i];
        if (step->kind == TYPE_POINTER) {
            type = types_qualified(parser, types_pointer(parser, type), step->qualifiers);
        } else if (step->kind == TYPE_FUNCTION) {
            type = derive_function(parser, step, type);
        } else {
            type = (is_parameter && i == 0 ? derive_array_parameter : derive_array)(parser, step,
                                                                                    type);
        }
        types_check_complexity(parser, type, step->token->position);
    }
    if (is_parameter && (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)) {
        return types_pointer(parser, type->kind == TYPE_ARRAY ? type->target : type);
    }
    return type;
}

static const Type *apply_mode(const Parser *parser, const Declarator *declarator) {
    const Type *type = declarator->type;
    if (!type_is_integer(type)) {
        parser_fail_unsupported(parser, declarator->position, "a mode on anything but an integer");
    }
    const Type *resized =
        types_integer_of_size(parser, declarator->attributes.integer_size, type->is_unsigned);
    return types_qualified(parser, resized, type->qualifiers);
}

Declarator parse_declarator(Parser *parser, const Specifiers *specifiers, DeclaratorKind kind) {
    Declarator declarator = {.attributes = specifiers->attributes};
    Derivations steps = {0};
    parse_derivations(parser, kind, &declarator, &steps);
    parse_attributes(parser, &declarator.attributes);
    declarator.type = derive(parser, &steps, specifiers->type, kind);
    if (declarator.attributes.integer_size) {
        declarator.type = apply_mode(parser, &declarator);
    }
    const TypeKind written = steps.count ? steps.items[0].kind : specifiers->type->kind;
    declarator.is_adjusted =
        kind == DECLARATOR_PARAMETER && (written == TYPE_ARRAY || written == TYPE_FUNCTION);
    if (declarator.is_reference && declarator.is_adjusted) {
        parser_fail_unsupported(parser, declarator.position,
                                "a reference to an array or a function");
    }
    if (steps.count > 0 && steps.items[0].kind == TYPE_FUNCTION) {
        declarator.parameters = steps.items[0].token;
    }
    return declarator;
}

uint64_t declarator_alignment(const Parser *parser, const Specifiers *specifiers,
                              const Declarator *declarator) {
    const uint64_t by_keyword = specifiers->alignas_alignment;
    if (by_keyword && by_keyword < type_alignment(declarator->type)) {
        PARSER_FAIL(parser, declarator->position, "_Alignas cannot lower the alignment of '%s'",
                    types_name(parser, declarator->type));
    }
    return larger(by_keyword, declarator->attributes.alignment);
}

// type-name = specifiers abstract-declarator
const Type *parse_type_name(Parser *parser) {
    const Specifiers specifiers = parse_type_specifiers(parser);
    const Declarator declarator = parse_declarator(parser, &specifiers, DECLARATOR_ABSTRACT);
    const Type *type = declarator.type;
    const uint64_t alignment = declarator_alignment(parser, &specifiers, &declarator);
    if (alignment) {
        Type *aligned = types_copy(parser, type);
        aligned->alignment = alignment;
        type = aligned;
    }
    if (specifiers.alignas_alignment &&
        !(parser_at(parser, ")") && token_spells(parser->token + 1, "{"))) {
        PARSER_FAIL(parser, specifiers.position, "_Alignas needs an object to apply to");
    }
    types_check_complexity(parser, type, specifiers.position);
    return type;
}
