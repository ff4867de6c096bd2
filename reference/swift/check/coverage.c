// Whether a switch's patterns cover every value.
#include "reference/swift/check/checker.h"

// The patterns that one alternative has left to match, first to last. NULL matches anything.
typedef struct Row {
    const Node *pattern;
    const struct Row *rest;
} Row;

typedef LIST_OF(const Row *) Rows;

static bool matches_anything(const Node *pattern) {
    return !pattern || pattern->kind == NODE_WILDCARD || pattern->kind == NODE_VARIABLE ||
           (pattern->kind == NODE_AS && pattern->always_matches && matches_anything(pattern->left));
}

// One way in which a value can be built: a tuple, a case, true or false.
typedef struct Shape {
    NodeKind kind;
    const Declaration *item;
    size_t part_count;
    bool truth;
} Shape;

static bool has_shape(const Node *pattern, Shape shape) {
    if (shape.kind == NODE_TEST) {
        return pattern->kind == NODE_TEST && pattern->extra && pattern->extra->bits == shape.truth;
    }
    return pattern->kind == shape.kind && pattern->declaration == shape.item;
}

static bool covers(Checker *checker, const Rows *rows);

static bool covers_shape(Checker *checker, const Rows *rows, Shape shape) {
    Rows inner = {0};
    for (size_t i = 0; i < rows->count; i++) {
        const Node *head = rows->items[i]->pattern;
        const Row *row = rows->items[i]->rest;
        swift_spend(checker);
        if (!matches_anything(head) && !has_shape(head, shape)) {
            continue;
        }
        for (size_t part = shape.part_count; part--;) {
            Row *longer = ARENA_NEW(checker->arena, Row);
            *longer = (Row){head && head->items.count ? head->items.items[part] : NULL, row};
            row = longer;
        }
        LIST_APPEND(checker->arena, &inner, row);
    }
    return covers(checker, &inner);
}

static bool covers(Checker *checker, const Rows *rows) {
    if (!rows->count || !rows->items[0]) {
        return rows->count;
    }
    for (size_t i = 0; i < rows->count; i++) {
        const Node *head = rows->items[i]->pattern;
        if (head && head->kind == NODE_TUPLE) {
            return covers_shape(checker, rows,
                                (Shape){NODE_TUPLE, .part_count = head->items.count});
        }
        if (head && head->kind == NODE_TEST && swift_is(checker, head->type, "Bool")) {
            return covers_shape(checker, rows, (Shape){NODE_TEST, .truth = true}) &&
                   covers_shape(checker, rows, (Shape){NODE_TEST, .truth = false});
        }
        if (head && head->kind == NODE_CASE) {
            const DeclarationList *members = &head->declaration->parent->members;
            bool covered = true;
            for (size_t j = 0; covered && j < members->count; j++) {
                const Declaration *item = members->items[j];
                covered = item->kind != DECLARATION_CASE ||
                          covers_shape(checker, rows,
                                       (Shape){NODE_CASE, item, item->parameters.count, false});
            }
            return covered;
        }
    }
    return covers_shape(checker, rows, (Shape){.kind = NODE_WILDCARD});
}

bool swift_is_exhaustive(Checker *checker, const Node *checked_switch) {
    Rows rows = {0};
    for (size_t i = 0; i < checked_switch->items.count; i++) {
        const NodeList *alternatives = &checked_switch->items.items[i]->items;
        for (size_t j = 0; j < alternatives->count; j++) {
            Row *row = ARENA_NEW(checker->arena, Row);
            row->pattern = alternatives->items[j]->left;
            if (!alternatives->items[j]->extra) {
                LIST_APPEND(checker->arena, &rows, row);
            }
        }
    }
    return covers(checker, &rows);
}
