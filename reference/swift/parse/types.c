// Types as they are written.
#include "reference/swift/parse/parser.h"

void swift_parse_generic_arguments(SwiftParser *parser, Node *name) {
    swift_accept_part(parser, '<');
    do {
        Node *argument = swift_parse_type(parser);
        LIST_APPEND(parser->arena, &name->items, argument);
    } while (swift_accept(parser, ","));
    if (!swift_accept_part(parser, '>')) {
        swift_expected(parser, "`>`");
    }
}

// tuple-type = "(" (label? type),* ")" ("->" type)?
static Node *parse_tuple_type(SwiftParser *parser) {
    Node *tuple = swift_node_here(parser, NODE_TUPLE, NULL);
    while (!swift_at(parser, ")")) {
        parser->token += swift_at(parser, "_") && !swift_at_label(parser);
        const char *label = swift_accept_label(parser);
        Node *item = swift_parse_type(parser);
        item->label = label;
        LIST_APPEND(parser->arena, &tuple->items, item);
        if (!swift_accept(parser, ",")) {
            break;
        }
    }
    swift_expect(parser, ")");
    Declaration effects = {0};
    swift_parse_effects(parser, &effects);
    tuple->throws = effects.throws;
    if (swift_accept(parser, "->")) {
        tuple->kind = NODE_FUNCTION_TYPE;
        tuple->right = swift_parse_type(parser);
    }
    return tuple->kind == NODE_TUPLE && tuple->items.count == 1 ? tuple->items.items[0] : tuple;
}

// collection-type = "[" type (":" type)? "]"
static Node *parse_collection_type(SwiftParser *parser) {
    Node *collection = swift_node_here(parser, NODE_ARRAY, NULL);
    Node *item = swift_parse_type(parser);
    if (swift_accept(parser, ":")) {
        const SourcePosition position = parser->token->position;
        item = swift_pair(parser, position, item, swift_parse_type(parser));
        collection->kind = NODE_DICTIONARY;
    }
    LIST_APPEND(parser->arena, &collection->items, item);
    swift_expect(parser, "]");
    return collection;
}

// simple-type = (tuple-type | collection-type | name ("<" type,+ ">")?) ("." name | "?")*
static Node *parse_simple_type(SwiftParser *parser) {
    Node *type;
    if (swift_accept(parser, "(")) {
        type = parse_tuple_type(parser);
    } else if (swift_accept(parser, "[")) {
        type = parse_collection_type(parser);
    } else if (parser->token->kind == TOKEN_NAME) {
        type = swift_parse_name(parser);
        if (parser->token->is_bound_left && swift_at(parser, "<")) {
            swift_parse_generic_arguments(parser, type);
        }
    } else {
        swift_expected(parser, "a type");
    }
    for (; parser->token->is_bound_left; swift_descend(parser)) {
        if (swift_accept(parser, ".")) {
            type = swift_node_here(parser, NODE_MEMBER, type);
            type->name = swift_expect_name(parser);
            if (parser->token->is_bound_left && swift_at(parser, "<")) {
                swift_parse_generic_arguments(parser, type);
            }
        } else if (swift_accept_part(parser, '?')) {
            type = swift_node(parser->arena, NODE_BIND, type->position, type);
        } else if (swift_accept_part(parser, '!')) {
            type = swift_node(parser->arena, NODE_BIND, type->position, type);
            type->is_forced = parser->module->uses_unwrapped = true;
        } else {
            break;
        }
    }
    return type;
}

static bool accept_before_type(SwiftParser *parser, const char *word) {
    return swift_at(parser, word) && !parser->token[1].starts_line &&
           (parser->token[1].kind == TOKEN_NAME || string_equal(parser->token[1].text, "(")) &&
           swift_accept(parser, word);
}

// type = ("inout" | "some" | "any" | "@escaping")? simple-type ("&" simple-type)*
Node *swift_parse_type(SwiftParser *parser) {
    const int depth = parser->depth;
    swift_descend(parser);
    while (swift_accept(parser, "@")) {
        if (!swift_accept(parser, "Sendable")) {
            swift_expect(parser, "escaping");
        }
    }
    Node *wrapper = NULL;
    if (swift_accept(parser, "inout")) {
        wrapper = swift_node_here(parser, NODE_INOUT, NULL);
    } else if (accept_before_type(parser, "some")) {
        wrapper = swift_node_here(parser, NODE_SOME, NULL);
    }
    const bool is_any = accept_before_type(parser, "any");
    Node *type = parse_simple_type(parser);
    if (swift_at(parser, "&") || (is_any && type->kind == NODE_NAME)) {
        Node *composition = swift_node(parser->arena, NODE_COMPOSITION, type->position, NULL);
        LIST_APPEND(parser->arena, &composition->items, type);
        while (swift_accept(parser, "&")) {
            type = parse_simple_type(parser);
            LIST_APPEND(parser->arena, &composition->items, type);
        }
        type = composition;
    }
    parser->depth = depth;
    if (wrapper) {
        wrapper->left = type;
    }
    return wrapper ? wrapper : type;
}
