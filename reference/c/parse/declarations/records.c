#include "reference/c/parse/declarations/records.h"

#include "reference/c/parse/declarations/declarations.h"
#include "reference/c/parse/declarations/declarators.h"
#include "reference/c/parse/expressions/expressions.h"
#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/names.h"
#include "reference/c/parse/types.h"
#include "reference/machine/scalar.h"

static Type *new_tagged_type(Parser *parser, Keyword keyword, const Token *tag) {
    const char *name = tag ? tag->text : NULL;
    if (keyword == KEYWORD_ENUM) {
        Enumeration *enumeration = ARENA_NEW(parser->arena, Enumeration);
        enumeration->tag = name;
        Type *type = types_copy(parser, types_basic(parser, TYPE_INT, true));
        type->enumeration = enumeration;
        return type;
    }
    RecordDetails *details = ARENA_NEW(parser->arena, RecordDetails);
    details->record.tag = name;
    details->member_numbers.arena = parser->arena;
    return types_copy(parser, &(Type){.kind = keyword == KEYWORD_STRUCT ? TYPE_STRUCT : TYPE_UNION,
                                      .record = &details->record});
}

static Binding *declare_tag(Parser *parser, Keyword keyword, const Token *tag) {
    const Type *type = new_tagged_type(parser, keyword, tag);
    if (tag && !parser_is_in_library(parser, tag)) {
        return names_bind(parser, NAMES_TAGS, tag, BINDING_TYPE, type);
    }
    Binding *binding = ARENA_NEW(parser->arena, Binding);
    *binding = (Binding){.kind = BINDING_TYPE, .name = tag, .type = type};
    if (tag) {
        table_put(&parser->shared->library_tags, tag->text, tag->length, binding);
    }
    return binding;
}

static Keyword keyword_of_tagged(const Type *type) {
    return type->enumeration           ? KEYWORD_ENUM
           : type->kind == TYPE_STRUCT ? KEYWORD_STRUCT
                                       : KEYWORD_UNION;
}

// Reads from the keyword to where the braces would start, and finds or declares the tag.
static Binding *parse_tag(Parser *parser, Attributes *attributes) {
    const Keyword keyword = parser_keyword(parser, parser_advance(parser));
    parse_attributes(parser, attributes);
    if (parser_at(parser, "{")) {
        return declare_tag(parser, keyword, NULL);
    }
    const Token *tag = parser_expect_name(parser, "a tag or '{'");
    const bool defines = parser_at(parser, "{");
    const bool is_shared = parser_is_in_library(parser, tag);
    const bool is_local = (defines || parser_at(parser, ";")) && !is_shared;
    Binding *binding = (is_local ? names_find_in_scope : names_find)(parser, NAMES_TAGS, tag);
    if (!binding) {
        return declare_tag(parser, keyword, tag);
    }
    const char *earlier = names_earlier_place(parser, binding->name->position);
    if (keyword_of_tagged(binding->type) != keyword) {
        PARSER_FAIL(parser, tag->position, "'%s' is already the tag of '%s'%s", tag->text,
                    types_name(parser, binding->type), earlier);
    }
    if (defines && is_shared && types_is_complete(binding->type)) {
        parser->token = token_after_brackets(parser->token);
    } else if (defines && (binding->is_being_defined || types_is_complete(binding->type))) {
        PARSER_FAIL(parser, tag->position, "'%s' is already defined%s",
                    types_name(parser, binding->type), earlier);
    }
    return binding;
}

size_t record_find(const Parser *parser, const Type *type, const Token *name) {
    if (type_is_record(type) && !type->record->is_complete) {
        PARSER_FAIL(parser, name->position, "'%s' is not defined yet, so it has no member '%s'",
                    types_name(parser, type), name->text);
    }
    const size_t *number = type_is_record(type) ? table_get(&types_details(type)->member_numbers,
                                                            name->text, name->length)
                                                : NULL;
    if (!number) {
        PARSER_FAIL(parser, name->position, "'%s' has no member named '%s'%s",
                    types_name(parser, type), name->text,
                    type_is_record(type)
                        ? names_suggest(parser, name, &types_details(type)->member_names)
                        : "");
    }
    return *number;
}

static void add_member_name(Parser *parser, RecordDetails *details, const char *name,
                            SourcePosition position) {
    if (table_get_string(&details->member_numbers, name)) {
        PARSER_FAIL(parser, position, "there is already a member named '%s'", name);
    }
    size_t *number = ARENA_NEW(parser->arena, size_t);
    *number = details->record.members.count;
    table_put_string(&details->member_numbers, name, number);
    LIST_APPEND(parser->arena, &details->member_names, name);
}

static void check_member_type(const Parser *parser, const Type *record, const Type *type,
                              SourcePosition position) {
    const size_t count = record->record->members.count;
    if (count > 0 && types_is_unbounded_array(record->record->members.items[count - 1].type)) {
        PARSER_FAIL(parser, position, "no member may follow an array that has no length");
    }
    if (types_is_unbounded_array(type)) {
        if (record->kind == TYPE_UNION || types_details(record)->member_names.count == 0) {
            PARSER_FAIL(
                parser, position,
                "an array may lack a length only at the end of a struct with other members");
        }
        type = type->target;
    }
    if (type->size_slot) {
        parser_fail_unsupported(parser, position, "a member whose length is not a constant");
    }
    if (!types_is_complete(type)) {
        PARSER_FAIL(parser, position, "a member cannot have type '%s', which has no size%s",
                    types_name(parser, type), type->kind == TYPE_VOID ? "" : "; use a pointer");
    }
}

static void add_member(Parser *parser, const Type *record, const Member *member,
                       SourcePosition position) {
    RecordDetails *details = types_details(record);
    check_member_type(parser, record, member->type, position);
    const Type *element = types_without_arrays(member->type);
    details->has_const_member |= (element->qualifiers & QUALIFIER_CONST) != 0;
    if (type_is_record(element)) {
        const RecordDetails *inner = types_details(element);
        details->has_const_member |= inner->has_const_member;
        details->depth = inner->depth < details->depth ? details->depth : inner->depth + 1;
        for (size_t i = 0; !member->name && i < inner->member_names.count; i++) {
            add_member_name(parser, details, inner->member_names.items[i], position);
        }
    }
    if (details->depth > PARSER_NESTING_LIMIT) {
        PARSER_REFUSE(parser, position, "structs are nested more than %d levels deep here",
                      PARSER_NESTING_LIMIT);
    }
    if (member->name) {
        add_member_name(parser, details, member->name, position);
    }
    LIST_APPEND(parser->arena, &details->record.members, *member);
}

static int parse_bit_width(Parser *parser, const Declarator *declarator) {
    const Type *type = declarator->type;
    const Expression *width = parse_integer_constant(parser, "a bit-field's width");
    if (!type_is_integer(type)) {
        PARSER_FAIL(parser, declarator->position, "a bit-field must be an integer, not '%s'",
                    types_name(parser, type));
    }
    const int least = declarator->name ? 1 : 0;
    const int most = type->kind == TYPE_BOOL ? 1 : (int)type->size * 8;
    if (width->bits < (uint64_t)least || width->bits > (uint64_t)most) {
        PARSER_FAIL(parser, width->position, "this bit-field's width must be from %d to %d", least,
                    most);
    }
    return (int)width->bits;
}

// member = declarator | declarator? ":" constant
static void parse_member(Parser *parser, const Type *record, const Specifiers *specifiers) {
    Declarator declarator = {.position = parser->token->position,
                             .type = specifiers->type,
                             .attributes = specifiers->attributes};
    if (!parser_at(parser, ":")) {
        declarator = parse_declarator(parser, specifiers, DECLARATOR_NAMED);
    }
    Member member = {.name = declarator.name ? declarator.name->text : NULL,
                     .type = declarator.type,
                     .is_bit_field = parser_accept(parser, ":")};
    if (member.is_bit_field) {
        member.bit_width = parse_bit_width(parser, &declarator);
        parse_attributes(parser, &declarator.attributes);
    }
    member.requested_alignment = declarator_alignment(parser, specifiers, &declarator);
    member.is_packed = declarator.attributes.is_packed;
    add_member(parser, record, &member, declarator.position);
}

// member-declaration = specifiers (member ("," member)*)? ";" | static-assertion | ";"
static void parse_member_declaration(Parser *parser, const Type *record) {
    while (parser_accept_keyword(parser, KEYWORD_EXTENSION)) {
    }
    if (parser_accept(parser, ";") || parse_static_assertion(parser)) {
        return;
    }
    const Specifiers specifiers = parse_type_specifiers(parser);
    const Type *type = specifiers.type;
    if (!parser_at(parser, ";") && !parser_at(parser, "}")) {
        do {
            parse_member(parser, record, &specifiers);
        } while (parser_accept(parser, ","));
    } else if (type_is_record(type) && !type->record->tag && !type->alias) {
        const Member anonymous = {.type = type,
                                  .requested_alignment = specifiers.alignas_alignment};
        add_member(parser, record, &anonymous, specifiers.position);
    }
    if (!parser_at(parser, "}")) {
        parser_expect(parser, ";");
    }
}

static void lay_out(Parser *parser, const Type *type, const Attributes *attributes,
                    SourcePosition position) {
    Record *record = type->record;
    uint64_t least_size = 0;
    for (size_t i = 0; i < record->members.count; i++) {
        record->members.items[i].is_packed |= attributes->is_packed;
        least_size += type->kind == TYPE_STRUCT ? type_size(record->members.items[i].type) : 0;
        if (least_size > types_largest_object(parser)) {
            PARSER_FAIL(parser, position, "this struct is too large");
        }
    }
    record->requested_alignment = attributes->alignment;
    convention_lay_out_record(parser->convention, record, type->kind == TYPE_UNION);
    record->is_complete = true;
}

// record = ("struct" | "union") (tag | tag? "{" member-declaration* "}")
const Type *parse_record(Parser *parser) {
    const Token *keyword = parser->token;
    Attributes attributes = {0};
    Binding *binding = parse_tag(parser, &attributes);
    const Type *type = binding->type;
    if (!parser_accept(parser, "{")) {
        return type;
    }
    binding->is_being_defined = true;
    while (!parser_at(parser, "}")) {
        parse_member_declaration(parser, type);
    }
    type->record->packing = parser_advance(parser)->packing;
    parse_attributes(parser, &attributes);
    lay_out(parser, type, &attributes, keyword->position);
    if (type->record->tag) {
        declaration_list_record(parser, keyword, types_name(parser, type), type);
    }
    return type;
}

static bool holds(const Type *type, const Binding *constant) {
    const bool is_negative = !constant->type->is_unsigned && (int64_t)constant->value < 0;
    const bool reads_as_negative = !type->is_unsigned && (int64_t)constant->value < 0;
    return scalar_narrow(constant->value, type) == constant->value &&
           is_negative == reads_as_negative;
}

// enumerator = name ("=" constant)?
static Binding *parse_enumerator(Parser *parser, const Binding *previous) {
    const Token *name = parser_expect_name(parser, "the name of a constant");
    parse_ignored_attributes(parser);
    const Type *type = previous ? previous->type : types_int(parser);
    uint64_t value = previous ? scalar_narrow(previous->value + 1, type) : 0;
    if (parser_accept(parser, "=")) {
        const Expression *given = parse_integer_constant(parser, "an enumerator's value");
        type = given->type;
        value = given->bits;
    } else if (previous &&
               (type->is_unsigned ? value == 0 : (int64_t)value < (int64_t)previous->value)) {
        PARSER_FAIL(parser, name->position, "the value of '%s' is too large", name->text);
    }
    Binding *constant = names_bind(parser, NAMES_ORDINARY, name, BINDING_CONSTANT, type);
    constant->value = value;
    constant->type = holds(types_int(parser), constant) ? types_int(parser) : type;
    return constant;
}

typedef LIST_OF(Binding *) ConstantList;

// As in gcc: unsigned unless a value is negative, and as wide as an int unless packed or too full.
static const Type *underlying_type(const Parser *parser, const ConstantList *constants,
                                   const Attributes *attributes) {
    bool is_unsigned = true;
    for (size_t i = 0; i < constants->count; i++) {
        is_unsigned &= holds(types_basic(parser, TYPE_LONG_LONG, true), constants->items[i]);
    }
    uint64_t size = attributes->is_packed ? 1 : types_int(parser)->size;
    size = attributes->integer_size ? attributes->integer_size : size;
    for (size_t i = 0; i < constants->count; i++) {
        while (size < sizeof(uint64_t) &&
               !holds(types_integer_of_size(parser, size, is_unsigned), constants->items[i])) {
            size *= 2;
        }
    }
    return types_integer_of_size(parser, size, is_unsigned);
}

static void complete_enumeration(Parser *parser, Type *type, const ConstantList *constants,
                                 const Attributes *attributes) {
    Enumeration *enumeration = (Enumeration *)type->enumeration;
    *type = *underlying_type(parser, constants, attributes);
    type->enumeration = enumeration;
    enumeration->is_complete = true;
    for (size_t i = 0; i < constants->count; i++) {
        Binding *constant = constants->items[i];
        constant->type = constant->type == types_int(parser) ? constant->type : type;
        LIST_APPEND(parser->arena, &enumeration->enumerators,
                    (Enumerator){constant->name->text, (int64_t)constant->value});
    }
}

// enumeration = "enum" (tag | tag? "{" enumerator ("," enumerator)* ","? "}")
const Type *parse_enumeration(Parser *parser) {
    Attributes attributes = {0};
    Binding *binding = parse_tag(parser, &attributes);
    if (!parser_accept(parser, "{")) {
        return binding->type;
    }
    binding->is_being_defined = true;
    ConstantList constants = {0};
    Binding *constant = NULL;
    do {
        constant = parse_enumerator(parser, constant);
        LIST_APPEND(parser->arena, &constants, constant);
    } while (parser_accept(parser, ",") && !parser_at(parser, "}"));
    parser_expect(parser, "}");
    parse_attributes(parser, &attributes);
    complete_enumeration(parser, (Type *)binding->type, &constants, &attributes);
    return binding->type;
}
