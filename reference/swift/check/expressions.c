// Expressions that involve no look-up of names.
#include "reference/swift/check/checker.h"

#include "reference/swift/unicode.h"

#include <string.h>

Node *swift_checked(Checker *checker, NodeKind kind, const Node *written, SwiftType *type) {
    Node *node = swift_node(checker->arena, kind, written->position, NULL);
    node->type = type;
    return node;
}

Node *swift_check_as(Checker *checker, const Node *node, SwiftType *type) {
    return swift_convert(checker, swift_check(checker, node, type), type);
}

// Whether it starts with `.name`.
static bool is_implied(const Node *node) {
    return (node->kind == NODE_MEMBER || node->kind == NODE_CALL) &&
           (!node->left || is_implied(node->left));
}

bool swift_needs_context(const Node *node) {
    switch (node->kind) {
    case NODE_CLOSURE:
    case NODE_KEY_PATH:
    case NODE_NIL:
    case NODE_ARRAY:
    case NODE_DICTIONARY:
        return true;
    case NODE_OPERATOR:
        return !node->items.count;
    case NODE_MEMBER:
        return !node->left || string_equal(node->name, "init") || is_implied(node);
    case NODE_CALL:
        return is_implied(node);
    case NODE_TRY:
        return swift_needs_context(node->left);
    case NODE_CONDITIONAL:
        return swift_needs_context(node->left) || swift_needs_context(node->right);
    case NODE_TUPLE:
        for (size_t i = 0; i < node->items.count; i++) {
            if (swift_needs_context(node->items.items[i])) {
                return true;
            }
        }
        return false;
    default:
        return false;
    }
}

static bool is_known(Checker *checker, SwiftType *type) {
    return type && swift_resolved(checker, type)->kind != SWIFT_UNKNOWN;
}

static SwiftType *without_optionals(Checker *checker, SwiftType *type) {
    for (SwiftType *inner; (inner = swift_argument(checker, type, "Optional"));) {
        type = inner;
    }
    return type ? swift_resolved(checker, type) : NULL;
}

static Node *check_literal(Checker *checker, const Node *node) {
    Node *literal = swift_copy_node(checker->arena, node);
    LiteralKind kind = node->kind == NODE_INTEGER ? LITERAL_INTEGER : LITERAL_REAL;
    if (node->kind == NODE_STRING) {
        uint32_t unknown;
        const bool is_single = node->bits && swift_character_end(node->name, (size_t)node->bits,
                                                                 &unknown) == node->bits;
        kind = is_single ? LITERAL_CHARACTER : LITERAL_STRING;
    }
    literal->type = node->kind == NODE_BOOLEAN ? swift_named(checker, "Bool", NULL)
                                               : swift_unknown(checker, kind, node->position);
    return literal;
}

static Node *check_nil(Checker *checker, const Node *node, SwiftType *expected) {
    SwiftType *wrapped = swift_argument(checker, expected, "Optional");
    if (!wrapped && is_known(checker, expected)) {
        DOUBT(checker, node->position, "`nil` is no value of type `%s`",
              swift_type_name(checker, expected));
    }
    wrapped = wrapped ? wrapped : swift_unknown(checker, LITERAL_NONE, node->position);
    return swift_checked(checker, NODE_NIL, node, swift_named(checker, "Optional", wrapped));
}

// NULL if they have none.
static SwiftType *common_type(Checker *checker, SwiftType *type, const Node *value) {
    if (swift_fits(checker, value->type, type)) {
        return type;
    }
    for (SwiftType *at = value->type; at; at = swift_superclass(checker, at)) {
        if (swift_fits(checker, type, at)) {
            return at;
        }
    }
    return NULL;
}

// Checks values that must all have one type, which is returned.
static SwiftType *check_alike(Checker *checker, const Node *whole, NodeList *values,
                              SwiftType *expected) {
    SwiftType *type = is_known(checker, expected) ? expected : NULL;
    bool has_nil = false;
    bool is_mixed = false;
    for (size_t i = 0; !is_known(checker, expected) && i < values->count; i++) {
        Node **value = &values->items[i];
        has_nil |= (*value)->kind == NODE_NIL;
        if ((*value)->type || !swift_needs_context(*value)) {
            *value = (*value)->type ? *value : swift_check(checker, *value, NULL);
            type = type ? common_type(checker, type, *value) : (*value)->type;
            is_mixed |= !type;
        }
    }
    // Swift takes such a mixture only where `Any` is wanted, which the caller cannot always say.
    type = is_mixed ? swift_type(checker, SWIFT_EXISTENTIAL, NULL) : type;
    type = type ? type : swift_unknown(checker, LITERAL_NONE, whole->position);
    if (has_nil && !swift_is(checker, type, "Optional")) {
        type = swift_named(checker, "Optional", type);
    }
    for (size_t i = 0; i < values->count; i++) {
        Node *value = values->items[i];
        values->items[i] = value->type ? swift_convert(checker, value, type)
                                       : swift_check_as(checker, value, type);
    }
    return type;
}

// `column` picks the keys or the values of a dictionary; it is -1 for an array.
static NodeList column_of(Checker *checker, const Node *literal, int column) {
    NodeList list = {0};
    for (size_t i = 0; i < literal->items.count; i++) {
        Node *item = literal->items.items[i];
        LIST_APPEND(checker->arena, &list, column < 0 ? item : item->items.items[column]);
    }
    return list;
}

// A set or a dictionary is made from an array, by the library's `_literal`.
static Node *from_array(Checker *checker, Node *array, SwiftType *type) {
    Declaration *nominal = type->declaration;
    const Candidate maker = swift_find_members(checker, type, "_literal").items[0];
    swift_check_signature(checker, maker.declaration);
    swift_require(checker,
                  swift_requirement(checker, nominal->requirements.items[0], maker.bindings),
                  array->position);
    Node *call = swift_checked(checker, NODE_CALL, array, type);
    call->declaration = maker.declaration;
    call->bindings = maker.bindings;
    call->left = swift_type_node(checker, array, type);
    LIST_APPEND(checker->arena, &call->items, array);
    return call;
}

static Node *construct_from_literal(Checker *checker, const Node *literal, SwiftType *type,
                                    const char *label) {
    Node *call = swift_copy_node(checker->arena, literal);
    call->kind = NODE_CALL;
    if (call->items.count) {
        call->items.items[0] = swift_copy_node(checker->arena, call->items.items[0]);
        call->items.items[0]->label = label;
    }
    return swift_check_construction(checker, call, type, NULL);
}

static Node *check_array(Checker *checker, const Node *node, SwiftType *expected) {
    expected = without_optionals(checker, expected);
    SwiftType *member = swift_argument(checker, expected, "Set");
    SwiftType *element = member ? member : swift_argument(checker, expected, "Array");
    if (!member && is_known(checker, expected) &&
        swift_conforms(checker, expected, swift_library(checker, "ExpressibleByArrayLiteral"))) {
        return construct_from_literal(checker, node, expected, "arrayLiteral");
    }
    Node *array = swift_checked(checker, NODE_ARRAY, node, NULL);
    array->items = column_of(checker, node, -1);
    element = check_alike(checker, node, &array->items, element);
    array->type = swift_named(checker, "Array", element);
    return member ? from_array(checker, array, swift_named(checker, "Set", element)) : array;
}

static Node *check_dictionary(Checker *checker, const Node *node, SwiftType *expected) {
    expected = without_optionals(checker, expected);
    const bool is_expected = expected && swift_is(checker, expected, "Dictionary");
    if (is_known(checker, expected) &&
        swift_conforms(checker, expected,
                       swift_library(checker, "ExpressibleByDictionaryLiteral"))) {
        return construct_from_literal(checker, node, expected, "dictionaryLiteral");
    }
    SwiftType *pair = swift_type(checker, SWIFT_TUPLE, NULL);
    NodeList columns[2];
    for (int i = 0; i < 2; i++) {
        columns[i] = column_of(checker, node, i);
        SwiftType *type =
            check_alike(checker, node, &columns[i], is_expected ? expected->items.items[i] : NULL);
        LIST_APPEND(checker->arena, &pair->items, type);
    }
    Node *array = swift_checked(checker, NODE_ARRAY, node, swift_named(checker, "Array", pair));
    for (size_t i = 0; i < node->items.count; i++) {
        Node *tuple = swift_checked(checker, NODE_TUPLE, node, pair);
        LIST_APPEND(checker->arena, &tuple->items, columns[0].items[i]);
        LIST_APPEND(checker->arena, &tuple->items, columns[1].items[i]);
        LIST_APPEND(checker->arena, &array->items, tuple);
    }
    SwiftType *type = swift_type(checker, SWIFT_NOMINAL, NULL);
    type->declaration = swift_library(checker, "Dictionary");
    type->items = pair->items;
    return from_array(checker, array, type);
}

static Node *check_tuple(Checker *checker, const Node *node, SwiftType *expected) {
    const size_t count = node->items.count;
    expected = without_optionals(checker, expected);
    const bool is_expected =
        expected && expected->kind == SWIFT_TUPLE && expected->items.count == count;
    if (count == 1) {
        return swift_check(checker, node->items.items[0], expected);
    }
    SwiftType *type = swift_type(checker, SWIFT_TUPLE, NULL);
    Node *tuple = swift_checked(checker, NODE_TUPLE, node, type);
    for (size_t i = 0; i < count; i++) {
        const Node *written = node->items.items[i];
        Node *item = is_expected ? swift_check_as(checker, written, expected->items.items[i])
                                 : swift_check(checker, written, NULL);
        LIST_APPEND(checker->arena, &tuple->items, item);
        LIST_APPEND(checker->arena, &type->items, item->type);
        if (written->label) {
            type->labels =
                type->labels ? type->labels : ARENA_ARRAY(checker->arena, const char *, count);
            type->labels[i] = written->label;
        }
    }
    return tuple;
}

static Node *check_interpolation(Checker *checker, const Node *node) {
    SwiftType *string = swift_named(checker, "String", NULL);
    Node *result = swift_checked(checker, NODE_INTERPOLATION, node, string);
    for (size_t i = 0; i < node->items.count; i++) {
        const Node *written = node->items.items[i];
        Node *piece =
            i % 2 ? swift_check(checker, written, NULL) : swift_check_as(checker, written, string);
        LIST_APPEND(checker->arena, &result->items, piece);
    }
    return result;
}

static Node *check_target(Checker *checker, const Node *node) {
    if (node->kind == NODE_WILDCARD) {
        return swift_checked(checker, NODE_WILDCARD, node,
                             swift_unknown(checker, LITERAL_NONE, node->position));
    }
    if (node->kind != NODE_TUPLE) {
        Node *place = swift_check(checker, node, NULL);
        swift_require_mutable(checker, place, true);
        return place;
    }
    Node *tuple = swift_checked(checker, NODE_TUPLE, node, swift_type(checker, SWIFT_TUPLE, NULL));
    for (size_t i = 0; i < node->items.count; i++) {
        Node *item = check_target(checker, node->items.items[i]);
        LIST_APPEND(checker->arena, &tuple->items, item);
        LIST_APPEND(checker->arena, &tuple->type->items, item->type);
    }
    return tuple;
}

// The field, if the place is a wrapped property that an initialiser gives its first value.
static const Declaration *unset_wrapper(Checker *checker, const Node *place) {
    const Declaration *user = checker->context.declaration;
    if (place->kind != NODE_PROPERTY || !swift_is_self(place->left) ||
        user->kind != DECLARATION_INITIALISER || swift_has(user, IS_CONVENIENCE)) {
        return NULL;
    }
    const DeclarationList *members = &swift_owner(user)->members;
    for (size_t i = 0; i < members->count; i++) {
        const Declaration *field = members->items[i];
        if (field->storage == place->declaration && field->wrapper && !field->initialiser) {
            return field;
        }
    }
    return NULL;
}

static Node *check_assignment(Checker *checker, const Node *node) {
    Node *result =
        swift_checked(checker, NODE_ASSIGN, node, swift_type(checker, SWIFT_TUPLE, NULL));
    result->left = check_target(checker, node->left);
    const Declaration *field = unset_wrapper(checker, result->left);
    if (field) {
        result->left =
            check_target(checker, swift_name_node(checker->arena, field->name, node->position));
    }
    result->right =
        swift_check_as(checker, field ? swift_wrap_value(checker, field, node->right) : node->right,
                       result->left->type);
    return result;
}

Node *swift_unwrapped(Checker *checker, Node *value) {
    const bool is_use =
        value->kind == NODE_VARIABLE || value->kind == NODE_PROPERTY || value->kind == NODE_CALL;
    const Node *written = is_use ? value->declaration->written : NULL;
    if (!written || written->kind != NODE_BIND || !written->is_forced) {
        return value;
    }
    Node *forced =
        swift_checked(checker, NODE_FORCE, value, swift_argument(checker, value->type, "Optional"));
    forced->left = value;
    return forced;
}

static const char *function_name(Checker *checker, SourcePosition position) {
    const Declaration *function = checker->context.declaration;
    while (swift_has(function, IS_CLOSURE)) {
        function = function->parent;
    }
    function = function->storage ? function->storage : function;
    if (function == checker->module->main) {
        UNSUPPORTED(checker, position, "`#function` is not supported outside a function");
    }
    const Declaration *owner = swift_owner(function);
    if (function->kind == DECLARATION_VARIABLE || (owner && owner->deinitialiser == function)) {
        return function->name;
    }
    Text text = {.arena = checker->arena};
    for (size_t i = 0; i < function->parameters.count; i++) {
        const char *label = function->parameters.items[i]->label;
        text_printf(&text, "%s:", label ? label : "_");
    }
    return string_format(checker->arena, "%s(%s)", function->name, text_string(&text));
}

Node *swift_check_source(Checker *checker, const Node *node, SourcePosition position) {
    const bool is_line = string_equal(node->name, "#line");
    Node *literal =
        swift_node(checker->arena, is_line ? NODE_INTEGER : NODE_STRING, position, NULL);
    literal->name = is_line ? node->name : function_name(checker, position);
    literal->bits = is_line ? (uint64_t)position.line : strlen(literal->name);
    return check_literal(checker, literal);
}

static Node *check_logical(Checker *checker, const Node *node) {
    Node *result = swift_checked(checker, node->kind, node, swift_named(checker, "Bool", NULL));
    result->left = swift_check_as(checker, node->left, result->type);
    result->right = swift_check_as(checker, node->right, result->type);
    return result;
}

static Node *check_coalescing(Checker *checker, const Node *node, SwiftType *expected) {
    Node *left = swift_check(checker, node->left, NULL);
    SwiftType *wrapped = swift_argument(checker, left->type, "Optional");
    wrapped = wrapped ? wrapped : left->type;
    Node *right =
        swift_check(checker, node->right, node->right->kind == NODE_NIL ? left->type : wrapped);
    const bool fits = swift_fits(checker, right->type, wrapped);
    const bool is_erased = expected && swift_resolved(checker, expected)->kind == SWIFT_EXISTENTIAL;
    if (!fits) {
        SwiftType *common = is_erased && !swift_is(checker, right->type, "Optional")
                                ? expected
                                : common_type(checker, wrapped, right);
        wrapped = common ? common : swift_type(checker, SWIFT_EXISTENTIAL, NULL);
    }
    Node *result = swift_checked(checker, NODE_COALESCE, node, wrapped);
    result->left = swift_as_optional(checker, left);
    result->right = swift_convert(checker, right, wrapped);
    return result;
}

static Node *check_conditional(Checker *checker, const Node *node, SwiftType *expected) {
    Node *result = swift_checked(checker, NODE_CONDITIONAL, node, NULL);
    result->extra = swift_check_as(checker, node->extra, swift_named(checker, "Bool", NULL));
    Node *branches[] = {node->left, node->right};
    // Where `Any` is wanted, an optional branch still makes the other one optional.
    const bool is_erased = expected &&
                           swift_resolved(checker, expected)->kind == SWIFT_EXISTENTIAL &&
                           !swift_resolved(checker, expected)->protocols.count;
    bool is_optional = false;
    for (size_t i = 0; is_erased && i < COUNT_OF(branches); i++) {
        branches[i] = branches[i]->kind == NODE_NIL ? branches[i]
                                                    : swift_check(checker, branches[i], expected);
        is_optional |= !branches[i]->type || swift_is(checker, branches[i]->type, "Optional");
    }
    result->type =
        check_alike(checker, node, &(NodeList){branches, 2, 2}, is_optional ? NULL : expected);
    result->left = branches[0];
    result->right = branches[1];
    return result;
}

static Node *check_unwrapping(Checker *checker, const Node *node) {
    Node *optional = swift_check(checker, node->left, NULL);
    // self.init(...)! gives no value, and traps by itself.
    if (optional->kind == NODE_CALL && optional->is_forced &&
        swift_has(optional->declaration, IS_FAILABLE)) {
        return optional;
    }
    SwiftType *wrapped = swift_argument(checker, optional->type, "Optional");
    if (!wrapped) {
        DOUBT(checker, node->position, "`%s` is not optional, so it cannot be unwrapped",
              swift_type_name(checker, optional->type));
    }
    Node *result = swift_checked(checker, node->kind, node, wrapped);
    result->left = optional;
    return result;
}

static bool has_bind(const Node *node) {
    const Node *next = node->kind == NODE_CALL && swift_has(node->declaration, IS_OPERATOR)
                           ? node->items.items[0]
                           : node->left;
    return node->kind == NODE_BIND || (next && node->kind != NODE_CHAIN && has_bind(next));
}

static Node *check_chain(Checker *checker, const Node *node) {
    Node *value = swift_check(checker, node->left, NULL);
    if (!has_bind(value)) {
        return value;
    }
    value = swift_as_optional(checker, value);
    Node *chain = swift_checked(checker, NODE_CHAIN, node, value->type);
    chain->left = value;
    return chain;
}

static Node *check_cast(Checker *checker, const Node *node) {
    if (!node->left) {
        REFUSE(checker, node->position, "`is` needs a value before it");
    }
    SwiftType *type = swift_written_type(checker, node->right);
    Node *cast = swift_checked(checker, node->kind, node, type);
    if (node->kind == NODE_AS) {
        Node *value = swift_check(checker, node->left, type);
        // Foundation bridges a string by way of an initialiser.
        if (!swift_fits(checker, value->type, type) &&
            (swift_is(checker, type, "NSString") || swift_is(checker, value->type, "NSString"))) {
            return swift_check_construction(
                checker, swift_call_node(checker->arena, node->right, NULL, node->left), type,
                NULL);
        }
        cast->kind = NODE_CONVERT;
        cast->left = swift_convert(checker, value, type);
        return cast;
    }
    cast->left = swift_check(checker, node->left, NULL);
    cast->tested = type;
    if (node->kind != NODE_AS_FORCED) {
        cast->type = node->kind == NODE_IS ? swift_named(checker, "Bool", NULL)
                                           : swift_named(checker, "Optional", type);
    }
    return cast;
}

static Node *check_kind(Checker *checker, const Node *node, SwiftType *expected) {
    switch (node->kind) {
    case NODE_INTEGER:
    case NODE_REAL:
    case NODE_STRING:
    case NODE_BOOLEAN:
        return check_literal(checker, node);
    case NODE_NIL:
        return check_nil(checker, node, expected);
    case NODE_INTERPOLATION:
        return check_interpolation(checker, node);
    case NODE_NAME:
        return swift_check_name(checker, node, expected);
    case NODE_MEMBER:
        return swift_check_member(checker, node, expected);
    case NODE_CALL:
        return swift_check_call(checker, node, expected);
    case NODE_SUBSCRIPT:
        return swift_check_subscript(checker, node, expected);
    case NODE_OPERATOR:
        return swift_check_operator(checker, node, expected);
    case NODE_ASSIGN:
        return check_assignment(checker, node);
    case NODE_AND:
    case NODE_OR:
        return check_logical(checker, node);
    case NODE_COALESCE:
        return check_coalescing(checker, node, expected);
    case NODE_CONDITIONAL:
        return check_conditional(checker, node, expected);
    case NODE_TUPLE:
        return check_tuple(checker, node, expected);
    case NODE_ARRAY:
        return check_array(checker, node, expected);
    case NODE_DICTIONARY:
        return check_dictionary(checker, node, expected);
    case NODE_CLOSURE:
        return swift_check_closure(checker, node, without_optionals(checker, expected));
    case NODE_FORCE:
    case NODE_BIND:
        return check_unwrapping(checker, node);
    case NODE_CHAIN:
        return check_chain(checker, node);
    case NODE_TRY:
    case NODE_TRY_OPTIONAL:
    case NODE_TRY_FORCED:
        return swift_check_try(checker, node, expected);
    case NODE_SOURCE:
        return swift_check_source(checker, node, node->position);
    case NODE_KEY_PATH:
        return swift_check_key_path(checker, node, without_optionals(checker, expected));
    case NODE_IS:
    case NODE_AS:
    case NODE_AS_OPTIONAL:
    case NODE_AS_FORCED:
        return check_cast(checker, node);
    default:
        DOUBT(checker, node->position, "%s",
              node->kind == NODE_INOUT ? "`&` goes only before the argument of an inout parameter"
                                       : "a value is expected here");
    }
}

Node *swift_check(Checker *checker, const Node *node, SwiftType *expected) {
    swift_spend(checker);
    // An expression may be checked as another that holds it, so the parser's limit is not enough.
    if (++checker->context.depth > 3 * SWIFT_MOST_NESTING) {
        checker->inference.level++;
        DOUBT(checker, node->position, "the meaning of this expression depends on itself");
    }
    Node *checked = check_kind(checker, node, expected);
    checker->context.depth--;
    return checked;
}
