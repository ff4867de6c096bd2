// An initialiser is first read into a tree of the parts that it gives, where a later designator can
// replace an earlier value, and then listed in the order of the parts.
#include "reference/c/parse/declarations/initialisers.h"

#include "reference/c/parse/declarations/records.h"
#include "reference/c/parse/expressions/expressions.h"
#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/statements/body.h"
#include "reference/c/parse/types.h"

enum {
    PART_LIMIT = 1 << 24, // in one initialiser, with those that designators pass over
};

typedef struct Part {
    Expression *value;               // of the whole part, or NULL; a string may have children too
    LIST_OF(struct Part *) children; // by index or member number; NULL where nothing is given
    bool is_shared;                  // by the elements of a range, so copied before it is changed
} Part;

// An aggregate on the way from the braces to the part that the next value goes to.
typedef struct Level {
    const Type *type;
    uint64_t index;
    uint64_t range_start; // below `index` after [1 ... 3]
} Level;

typedef LIST_OF(Level) Path;

static Part *parse_braces(Parser *parser, const Type *type);

static Level *innermost(const Path *path) {
    return &path->items[path->count - 1];
}

static bool is_past_end(const Level *level) {
    if (level->type->kind == TYPE_ARRAY) {
        return level->type->length >= 0 && level->index >= (uint64_t)level->type->length;
    }
    return level->index >= level->type->record->members.count;
}

static const Type *child_type(const Type *type, uint64_t index) {
    return type->kind == TYPE_ARRAY ? type->target : type->record->members.items[index].type;
}

static const Type *current_type(const Path *path) {
    return child_type(innermost(path)->type, innermost(path)->index);
}

// Moves to `index`, or past it if that is an unnamed bit-field.
static void move_to(Level *level, uint64_t index) {
    for (level->index = index; type_is_record(level->type) && !is_past_end(level); level->index++) {
        const Member *member = &level->type->record->members.items[level->index];
        if (member->name || !member->is_bit_field) {
            break;
        }
    }
    level->range_start = level->index;
}

static void descend(Parser *parser, Path *path, const Type *type) {
    parser_enter(parser);
    LIST_APPEND(parser->arena, path, (Level){.type = type});
    move_to(innermost(path), 0);
}

static void ascend(Parser *parser, Path *path) {
    path->count--;
    parser_leave(parser);
}

static void advance(Parser *parser, Path *path) {
    for (;; ascend(parser, path)) {
        Level *level = innermost(path);
        const bool is_union = level->type->kind == TYPE_UNION;
        move_to(level, is_union ? level->type->record->members.count : level->index + 1);
        if (path->count == 1 || !is_past_end(level)) {
            return;
        }
    }
}

static Part *new_part(Parser *parser, Expression *value) {
    Part *part = ARENA_NEW(parser->arena, Part);
    part->value = value;
    return part;
}

// A version of `part` whose children may be changed.
static Part *own_part(Parser *parser, Part *part) {
    if (!part || (part->value && part->value->type->kind != TYPE_ARRAY)) {
        return new_part(parser, NULL);
    }
    if (!part->is_shared) {
        return part;
    }
    Part *copy = new_part(parser, part->value);
    for (size_t i = 0; i < part->children.count; i++) {
        Part *child = part->children.items[i];
        if (child) {
            child->is_shared = true;
        }
        LIST_APPEND(parser->arena, &copy->children, child);
    }
    return copy;
}

static void check_part_count(const Parser *parser, uint64_t count) {
    if (count > PART_LIMIT) {
        PARSER_REFUSE(parser, parser->token[-1].position,
                      "an initialiser can have at most %d parts", PART_LIMIT);
    }
}

// Puts `given` at every place in `part` that the path leads to from `level` on.
static void store(Parser *parser, const Path *path, const Level *level, Part *part, Part *given) {
    check_part_count(parser, level->index);
    while (part->children.count <= level->index) {
        LIST_APPEND(parser->arena, &part->children, NULL);
    }
    Part **children = part->children.items;
    for (size_t i = 0; level->type->kind == TYPE_UNION && i < part->children.count; i++) {
        children[i] = i == level->index ? children[i] : NULL;
    }
    given->is_shared |= level->range_start < level->index;
    for (uint64_t i = level->range_start; i <= level->index; i++) {
        if (level == innermost(path)) {
            children[i] = given;
        } else {
            children[i] = own_part(parser, children[i]);
            store(parser, path, level + 1, children[i], given);
        }
    }
}

static uint64_t parse_index(Parser *parser, const Type *array) {
    const Expression *index = parse_integer_constant(parser, "a designator's index");
    if (node_is_negative(index) || (array->length >= 0 && index->bits >= (uint64_t)array->length)) {
        PARSER_FAIL(parser, index->position, "this index is outside '%s'",
                    types_name(parser, array));
    }
    return index->bits;
}

// "[" constant ("..." constant)? "]"
static void parse_array_designator(Parser *parser, Level *level) {
    const Token *open = parser_advance(parser);
    if (level->type->kind != TYPE_ARRAY) {
        PARSER_FAIL(parser, open->position, "'[' picks an element, but '%s' is not an array",
                    types_name(parser, level->type));
    }
    move_to(level, parse_index(parser, level->type));
    if (parser_accept(parser, "...")) {
        level->index = parse_index(parser, level->type);
    }
    if (level->index < level->range_start) {
        PARSER_FAIL(parser, open->position, "this range of indices is empty");
    }
    parser_expect(parser, "]");
}

static void designate_member(Parser *parser, Path *path, const Token *name) {
    for (;;) {
        Level *level = innermost(path);
        move_to(level, record_find(parser, level->type, name));
        if (level->type->record->members.items[level->index].name) {
            return;
        }
        descend(parser, path, current_type(path));
    }
}

static bool at_designator(const Parser *parser) {
    return parser_at(parser, "[") || parser_at(parser, ".");
}

// designation = (array-designator | "." name)+ "=" | name ":"
static void parse_designation(Parser *parser, Path *path) {
    const bool has_colon = parser_is_name(parser->token) && token_spells(parser->token + 1, ":");
    if (!has_colon && !at_designator(parser)) {
        return;
    }
    while (path->count > 1) {
        ascend(parser, path);
    }
    if (has_colon) {
        designate_member(parser, path, parser_advance(parser));
        parser_advance(parser);
        return;
    }
    for (;; descend(parser, path, current_type(path))) {
        if (parser_accept(parser, ".")) {
            designate_member(parser, path, parser_expect_name(parser, "a member name"));
        } else {
            parse_array_designator(parser, innermost(path));
        }
        if (!at_designator(parser)) {
            break;
        }
    }
    // gcc still takes its old form, [1] 5.
    if (!parser_accept(parser, "=") && (path->count > 1 || type_is_record(path->items->type))) {
        parser_expect(parser, "=");
    }
}

static bool is_string_for(const Type *type, const Expression *value) {
    return type->kind == TYPE_ARRAY && type_is_integer(type->target) &&
           value->kind == EXPRESSION_SYMBOL && value->symbol->is_literal;
}

// The part that `value` makes of a whole object of the type.
static Part *whole_part(Parser *parser, const Type *type, Expression *value) {
    if (type->kind != TYPE_ARRAY) {
        return new_part(parser, node_convert_checked(parser, value, type, "the initial value"));
    }
    if (!is_string_for(type, value)) {
        PARSER_FAIL(parser, value->position, "'%s' needs a list in braces as its initialiser",
                    types_name(parser, type));
    }
    const Type *element = value->type->target;
    if (element->kind == TYPE_CHAR ? type->target->kind != TYPE_CHAR
                                   : !types_compatible_unqualified(type->target, element)) {
        PARSER_FAIL(parser, value->position, "a string of '%s' cannot fill '%s'",
                    types_name(parser, element), types_name(parser, type));
    }
    return new_part(parser, value);
}

// Goes into aggregates whose braces were left out. Returns NULL if one has no room at all.
static Part *fit_value(Parser *parser, Path *path, Expression *value) {
    while (!is_past_end(innermost(path))) {
        const Type *type = current_type(path);
        if (!types_is_aggregate(type) || is_string_for(type, value) ||
            (type_is_record(type) && types_compatible_unqualified(type, value->type))) {
            return whole_part(parser, type, value);
        }
        descend(parser, path, type);
    }
    return NULL;
}

// gcc only warns of values that there is no room for, and drops them.
static void skip_excess(Parser *parser) {
    if (parser_at(parser, "{")) {
        parser->token = token_after_brackets(parser->token);
    } else {
        parse_skippable(parser, parse_assignment, true);
    }
}

static bool has_more(Parser *parser) {
    return parser_accept(parser, ",") && !parser_at(parser, "}");
}

static void parse_element(Parser *parser, Path *path, Part *whole) {
    const Token *start = parser->token;
    parse_designation(parser, path);
    if (is_past_end(innermost(path))) {
        skip_excess(parser);
        return;
    }
    Part *given;
    if (parser_at(parser, "{")) {
        given = parse_braces(parser, current_type(path));
    } else {
        const bool is_first = !whole->children.count && start == parser->token;
        Expression *value = parse_assignment(parser);
        if (is_first && is_string_for(path->items->type, value)) {
            *whole = *whole_part(parser, path->items->type, value);
            if (has_more(parser)) {
                PARSER_FAIL(parser, parser->token->position,
                            "nothing may follow the string that fills this array");
            }
            return;
        }
        given = fit_value(parser, path, value);
    }
    if (given) {
        store(parser, path, path->items, whole, given);
    }
    for (size_t i = 0; i < path->count; i++) {
        path->items[i].range_start = path->items[i].index;
    }
    advance(parser, path);
}

static Part *parse_part(Parser *parser, const Type *type) {
    return parser_at(parser, "{") ? parse_braces(parser, type)
                                  : whole_part(parser, type, parse_assignment(parser));
}

// braces = "{" (designation? (assignment | braces) ",")* "}", where the last "," is optional
static Part *parse_braces(Parser *parser, const Type *type) {
    parser_expect(parser, "{");
    Path path = {0};
    descend(parser, &path, type);
    Part *whole = types_is_aggregate(type) ? new_part(parser, NULL) : parse_part(parser, type);
    if (!types_is_aggregate(type)) {
        while (has_more(parser)) {
            skip_excess(parser);
        }
    } else if (!parser_at(parser, "}")) {
        do {
            parse_element(parser, &path, whole);
        } while (has_more(parser));
    }
    while (path.count > 0) {
        ascend(parser, &path);
    }
    parser_expect(parser, "}");
    return whole;
}

static const Type *with_length(Parser *parser, const Type *array, const Part *part,
                               SourcePosition position) {
    const int64_t by_string = part->value ? part->value->type->length : 0;
    const int64_t by_list = (int64_t)part->children.count;
    return types_array(parser, array->target, by_string > by_list ? by_string : by_list, position);
}

typedef struct Listing {
    Parser *parser;
    Symbol *object;
    Initialiser *items;
    uint64_t part_count;
    int depth; // of the part being listed, from 1
} Listing;

// The elements of a range take one evaluation of their value, which an unnamed variable keeps.
static Expression *take_value(const Listing *listing, Part *part, bool is_shared) {
    Parser *parser = listing->parser;
    Expression *value = part->value;
    if (listing->object->kind != SYMBOL_AUTOMATIC) {
        return value;
    }
    if (value->type->kind == TYPE_ARRAY) {
        entity_list(parser, entity_of(value->symbol));
    }
    if (!is_shared || !node_has_side_effects(value)) {
        return value;
    }
    const Type *type = types_unqualified(parser, value->type);
    Symbol *kept = &body_new_unnamed(parser, type, value->position)->symbol;
    part->value = node_symbol(parser, kept, value->position);
    return NODE(parser, EXPRESSION_ASSIGN, type, value->position, .left = part->value,
                .right = value);
}

static const Type *size_flexible_member(const Listing *listing, const Part *part,
                                        const InitialiserItem *place) {
    Symbol *object = listing->object;
    const Type *type = with_length(listing->parser, place->type, part, object->position);
    if (type->length > 0 && object->kind == SYMBOL_AUTOMATIC) {
        PARSER_FAIL(listing->parser, object->position,
                    "only a static object can give values to a member array that has no length");
    }
    object->size = larger(object->size, place->offset + type_size(type));
    return type;
}

static void list_part(Listing *listing, Part *part, InitialiserItem place, bool is_shared) {
    listing->part_count += part->children.count;
    check_part_count(listing->parser, listing->part_count);
    is_shared |= part->is_shared;
    if (types_is_unbounded_array(place.type)) {
        place.type = size_flexible_member(listing, part, &place);
    }
    if (part->value) {
        place.value = take_value(listing, part, is_shared);
        LIST_APPEND(listing->parser->arena, listing->items, place);
    }
    listing->depth++;
    for (size_t i = 0; i < part->children.count; i++) {
        if (!part->children.items[i]) {
            continue;
        }
        const Member *member =
            type_is_record(place.type) ? &place.type->record->members.items[i] : NULL;
        const Type *type = child_type(place.type, i);
        if (types_is_unbounded_array(type) && listing->depth > 1 &&
            part->children.items[i]->children.count) {
            PARSER_FAIL(listing->parser, listing->object->position,
                        "a member array that has no length cannot be given values inside another "
                        "struct or an array");
        }
        const InitialiserItem child = {.offset = place.offset +
                                                 (member ? member->offset : i * type_size(type)),
                                       .type = type,
                                       .bit_field = member && member->is_bit_field ? member : NULL};
        list_part(listing, part->children.items[i], child, is_shared);
    }
    listing->depth--;
}

Initialiser *parse_initialiser(Parser *parser, Entity *object) {
    Symbol *symbol = &object->symbol;
    Part *whole = parse_part(parser, symbol->type);
    if (types_is_unbounded_array(symbol->type)) {
        symbol->type = with_length(parser, symbol->type, whole, symbol->position);
    }
    symbol->size = type_size(symbol->type);
    Listing listing = {
        .parser = parser, .object = symbol, .items = ARENA_NEW(parser->arena, Initialiser)};
    list_part(&listing, whole, (InitialiserItem){.type = symbol->type}, false);
    return listing.items;
}

Initialiser *initialiser_of_value(Parser *parser, const Type *type, Expression *value) {
    Initialiser *initialiser = ARENA_NEW(parser->arena, Initialiser);
    LIST_APPEND(parser->arena, initialiser, (InitialiserItem){.type = type, .value = value});
    return initialiser;
}

static Entity *new_literal_object(Parser *parser, const Type *type, SourcePosition position) {
    if (parser->body) {
        return body_new_unnamed(parser, type, position);
    }
    Entity *object = entity_new(parser, SYMBOL_STATIC, NULL, type, position);
    entity_list(parser, object);
    return object;
}

static Expression *literal_node(Parser *parser, Entity *object, Initialiser *initialiser) {
    Symbol *symbol = &object->symbol;
    initialiser_apply(parser, object, initialiser);
    object->initialiser = initialiser;
    if (symbol->kind == SYMBOL_STATIC) {
        return node_symbol(parser, symbol, symbol->position);
    }
    return NODE(parser, EXPRESSION_COMPOUND_LITERAL, symbol->type, symbol->position,
                .symbol = symbol, .initialiser = initialiser);
}

Expression *parse_compound_literal(Parser *parser, const Type *type, SourcePosition position) {
    if ((!types_is_complete(type) && type->kind != TYPE_ARRAY) ||
        types_is_sized_at_run_time(type)) {
        PARSER_FAIL(parser, position,
                    "a compound literal cannot have type '%s', which has no fixed size",
                    types_name(parser, type));
    }
    Entity *object = new_literal_object(parser, type, position);
    return literal_node(parser, object, parse_initialiser(parser, object));
}

Expression *initialiser_make_literal(Parser *parser, const Type *type, Initialiser *initialiser,
                                     SourcePosition position) {
    return literal_node(parser, new_literal_object(parser, type, position), initialiser);
}
