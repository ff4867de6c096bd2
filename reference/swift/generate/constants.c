// Integer arithmetic on constants that would trap, which Swift refuses to compile.
#include "reference/swift/generate/generator.h"

#include "reference/machine/scalar.h"

#include <string.h>

typedef enum Folding {
    FOLDING_UNKNOWN,
    FOLDING_KNOWN,
    FOLDING_TRAPS,
} Folding;

enum {
    MOST_FOLDED = 64 // nodes for one operator
};

typedef struct Folder {
    Generator *generator;
    int nodes_left;
} Folder;

static Folding fold(Folder *folder, const Node *node, int64_t *value);

static Folding fold_operator(Folder *folder, const Node *node, int64_t *value) {
    const char operation = node->declaration->name[0];
    int64_t left = 0;
    int64_t right = 0;
    if (node->declaration->name[1] || !strchr("+-*/%", operation) || node->items.count != 2 ||
        fold(folder, node->items.items[1], &right) != FOLDING_KNOWN) {
        return FOLDING_UNKNOWN;
    }
    if (!right && strchr("/%", operation)) {
        return FOLDING_TRAPS;
    }
    if (fold(folder, node->items.items[0], &left) != FOLDING_KNOWN) {
        return FOLDING_UNKNOWN;
    }
    return swift_overflows(operation, left, right, value) ? FOLDING_TRAPS : FOLDING_KNOWN;
}

static Folding fold(Folder *folder, const Node *node, int64_t *value) {
    if (folder->nodes_left-- <= 0 || (node->kind != NODE_INTEGER && !node->declaration)) {
        return FOLDING_UNKNOWN;
    }
    const Layout *layout = swift_layout(folder->generator, node->type);
    const int width = 8 * (int)layout->size;
    // What does not fit an int64_t is left for the run.
    if (layout->kind != LAYOUT_INTEGER || (width == 64 && !layout->is_signed)) {
        return FOLDING_UNKNOWN;
    }
    if (node->kind == NODE_INTEGER) {
        *value = (int64_t)(node->is_negative ? -node->bits : node->bits);
        return FOLDING_KNOWN;
    }
    const Declaration *declaration = node->declaration;
    if (node->kind == NODE_VARIABLE) {
        const bool is_here =
            declaration->value && declaration->parent == folder->generator->routine->declaration;
        return is_here ? fold(folder, declaration->value, value) : FOLDING_UNKNOWN;
    }
    if (!declaration->builtin) {
        return FOLDING_UNKNOWN;
    }
    const int64_t largest = (int64_t)layout_largest(layout);
    if (string_equal(declaration->builtin, "largest") ||
        string_equal(declaration->builtin, "least")) {
        *value = string_equal(declaration->builtin, "largest") ? largest
                 : layout->is_signed                           ? ~largest
                                                               : 0;
        return FOLDING_KNOWN;
    }
    const Folding folding = fold_operator(folder, node, value);
    return folding == FOLDING_KNOWN &&
                   (uint64_t)*value != bits_narrow((uint64_t)*value, width, layout->is_signed)
               ? FOLDING_TRAPS
               : folding;
}

void swift_refuse_certain_trap(Generator *generator, const Node *call) {
    int64_t value = 0;
    if (call->kind == NODE_CALL && !generator->routine->bindings &&
        fold(&(Folder){generator, MOST_FOLDED}, call, &value) == FOLDING_TRAPS) {
        REFUSE(generator, call->position,
               "this `%s` overflows or divides by zero, so Swift does not compile it",
               call->declaration->name);
    }
}
