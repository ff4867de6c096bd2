// Unknown types: filling them in, taking that back, and the conversions that Swift makes unasked.
#include "reference/swift/check/checker.h"

SwiftType *swift_unknown(Checker *checker, LiteralKind literal, SourcePosition position) {
    SwiftType *type = swift_type(checker, SWIFT_UNKNOWN, NULL);
    type->literal = literal;
    type->position = position;
    type->serial = checker->inference.unknowns.count;
    LIST_APPEND(checker->arena, &checker->inference.unknowns, type);
    return type;
}

Checkpoint swift_checkpoint(const Checker *checker) {
    const Inference *inference = &checker->inference;
    return (Checkpoint){inference->unknowns.count, inference->changes.count,
                        inference->promises.count};
}

void swift_undo(Checker *checker, Checkpoint checkpoint) {
    Inference *inference = &checker->inference;
    while (inference->changes.count > checkpoint.changes) {
        const Change change = inference->changes.items[--inference->changes.count];
        change.unknown->base = NULL;
        change.unknown->literal = change.literal;
    }
    inference->unknowns.count = checkpoint.unknowns;
    inference->promises.count = checkpoint.promises;
}

static void change(Checker *checker, SwiftType *unknown, SwiftType *base, LiteralKind literal) {
    LIST_APPEND(checker->arena, &checker->inference.changes, (Change){unknown, unknown->literal});
    unknown->base = base;
    unknown->literal = literal;
}

static bool holds_literal(Checker *checker, SwiftType *type, LiteralKind literal) {
    static const char *const protocols[] = {
        NULL, "ExpressibleByIntegerLiteral", "ExpressibleByFloatLiteral",
        "ExpressibleByUnicodeScalarLiteral", "ExpressibleByStringLiteral"};
    return !literal || swift_conforms(checker, type, swift_library(checker, protocols[literal]));
}

static bool fill(Checker *checker, SwiftType *unknown, SwiftType *type) {
    if (type->kind != SWIFT_UNKNOWN) {
        if (type->kind == SWIFT_INOUT || swift_mentions(checker, type, unknown) ||
            !holds_literal(checker, type, unknown->literal)) {
            return false;
        }
        change(checker, unknown, type, unknown->literal);
        return true;
    }
    // The older one stays open, since it may belong to a statement around this one.
    SwiftType *older = unknown->serial < type->serial ? unknown : type;
    SwiftType *newer = older == type ? unknown : type;
    if (older->literal && newer->literal &&
        (older->literal >= LITERAL_CHARACTER) != (newer->literal >= LITERAL_CHARACTER)) {
        return false;
    }
    if (newer->literal > older->literal) {
        change(checker, older, NULL, newer->literal);
    }
    change(checker, newer, older, newer->literal);
    return true;
}

static bool same_protocols(const SwiftType *left, const SwiftType *right) {
    bool is_same = left->protocols.count == right->protocols.count;
    for (size_t i = 0; is_same && i < left->protocols.count; i++) {
        is_same = swift_listed(&right->protocols, left->protocols.items[i]);
    }
    return is_same;
}

static bool unify(Checker *checker, SwiftType *left, SwiftType *right) {
    left = swift_resolved(checker, left);
    right = swift_resolved(checker, right);
    if (left == right) {
        return true;
    }
    if (left->kind == SWIFT_UNKNOWN || right->kind == SWIFT_UNKNOWN) {
        return left->kind == SWIFT_UNKNOWN ? fill(checker, left, right)
                                           : fill(checker, right, left);
    }
    if (left->kind != right->kind || left->declaration != right->declaration ||
        left->items.count != right->items.count || !same_protocols(left, right) ||
        !swift_same_label(left->name, right->name) || left->throws != right->throws ||
        !left->base != !right->base) {
        return false;
    }
    for (size_t i = 0; i < left->items.count; i++) {
        const bool are_labelled =
            left->labels && right->labels && left->labels[i] && right->labels[i];
        if ((are_labelled && !string_equal(left->labels[i], right->labels[i])) ||
            !unify(checker, left->items.items[i], right->items.items[i])) {
            return false;
        }
    }
    return !left->base || unify(checker, left->base, right->base);
}

bool swift_unify(Checker *checker, SwiftType *left, SwiftType *right) {
    const Checkpoint before = swift_checkpoint(checker);
    if (unify(checker, left, right)) {
        return true;
    }
    swift_undo(checker, before);
    return false;
}

SwiftType *swift_decided(Checker *checker, SwiftType *type) {
    type = swift_resolved(checker, type);
    if (type->kind == SWIFT_UNKNOWN && type->literal) {
        change(checker, type, swift_named(checker, swift_default_type(type->literal), NULL),
               type->literal);
        return type->base;
    }
    return type;
}

static size_t optional_depth(Checker *checker, SwiftType *type) {
    size_t depth = 0;
    while ((type = swift_argument(checker, type, "Optional"))) {
        depth++;
    }
    return depth;
}

static bool converts(Checker *checker, SwiftType *from, SwiftType *to, int *cost) {
    SwiftType *wrapped = swift_argument(checker, to, "Optional");
    if (wrapped) {
        SwiftType *inner = swift_argument(checker, from, "Optional");
        const bool maps = inner && optional_depth(checker, from) >= optional_depth(checker, to);
        return swift_fits_at_cost(checker, maps ? inner : from, wrapped, cost);
    }
    if (to->kind == SWIFT_EXISTENTIAL) {
        from = swift_decided(checker, from);
        bool adopts = from->kind != SWIFT_INOUT &&
                      (!to->base || swift_fits_at_cost(checker, from, to->base, cost));
        for (size_t i = 0; adopts && i < to->protocols.count; i++) {
            adopts = swift_adopts(checker, from, to->protocols.items[i]);
        }
        *cost += to->protocols.count ? 1 : 2;
        return adopts;
    }
    if (from->kind == SWIFT_FUNCTION && to->kind == SWIFT_FUNCTION) {
        SwiftType *throwing = swift_type(checker, SWIFT_FUNCTION, from->base);
        throwing->items = from->items;
        throwing->throws = true;
        return swift_unify(checker, throwing, to);
    }
    if (from->kind == SWIFT_METATYPE && to->kind == SWIFT_METATYPE) {
        return !swift_is(checker, to->base, "Optional") &&
               swift_fits_at_cost(checker, from->base, to->base, cost);
    }
    if (from->kind == to->kind && from->declaration == to->declaration &&
        (to->kind == SWIFT_TUPLE || swift_is(checker, to, "Array"))) {
        bool fits = from->items.count == to->items.count && !(from->labels && to->labels);
        for (size_t i = 0; fits && i < to->items.count; i++) {
            fits = swift_fits_at_cost(checker, from->items.items[i], to->items.items[i], cost);
        }
        return fits;
    }
    SwiftType *superclass = swift_is_class(checker, to) ? swift_superclass(checker, from) : NULL;
    return superclass && swift_fits_at_cost(checker, superclass, to, cost);
}

bool swift_fits_at_cost(Checker *checker, SwiftType *from, SwiftType *to, int *cost) {
    if (swift_unify(checker, from, to)) {
        return true;
    }
    const Checkpoint before = swift_checkpoint(checker);
    if (converts(checker, swift_resolved(checker, from), swift_resolved(checker, to), cost)) {
        ++*cost;
        return true;
    }
    swift_undo(checker, before);
    return false;
}

bool swift_fits(Checker *checker, SwiftType *from, SwiftType *to) {
    return swift_fits_at_cost(checker, from, to, &(int){0});
}

// Whether all that it converts to and from is known to us.
static bool is_plain(Checker *checker, SwiftType *type) {
    type = swift_resolved(checker, type);
    SwiftType *wrapped = swift_argument(checker, type, "Optional");
    return wrapped ? is_plain(checker, wrapped)
           : type->kind == SWIFT_UNKNOWN
               ? type->literal != LITERAL_NONE
               : type->kind == SWIFT_NOMINAL && !type->items.count &&
                     (!swift_has(type->declaration, IS_LIBRARY) || type->declaration->builtin);
}

_Noreturn static void refuse_conversion(Checker *checker, const Node *value, SwiftType *to) {
    const char *message =
        string_format(checker->arena, "cannot convert a value of type `%s` to `%s`",
                      swift_type_name(checker, value->type), swift_type_name(checker, to));
    const bool is_evident = value->kind <= NODE_INTERPOLATION || value->kind == NODE_VARIABLE ||
                            value->kind == NODE_PROPERTY;
    if (is_evident && is_plain(checker, value->type) && is_plain(checker, to)) {
        REFUSE(checker, value->position, "%s", message);
    }
    DOUBT(checker, value->position, "%s", message);
}

Node *swift_convert(Checker *checker, Node *value, SwiftType *to) {
    int cost = 0;
    if (!swift_hide(checker, value, swift_resolved(checker, to)) &&
        !swift_fits_at_cost(checker, value->type, to, &cost)) {
        // Swift converts between Double and CGFloat, which have the same bits.
        const bool is_graphic =
            swift_is(checker, to, "CGFloat") || swift_is(checker, value->type, "CGFloat");
        if (is_graphic &&
            (swift_is(checker, to, "Double") || swift_is(checker, value->type, "Double"))) {
            Node *same = swift_checked(checker, NODE_CONVERT, value, to);
            same->left = value;
            return same;
        }
        Node *unwrapped = swift_unwrapped(checker, value);
        if (unwrapped == value) {
            refuse_conversion(checker, value, to);
        }
        return swift_convert(checker, unwrapped, to);
    }
    // A function that cannot throw serves as it is for one that can.
    const SwiftTypeKind kind = swift_resolved(checker, to)->kind;
    if (kind == SWIFT_FUNCTION || (!cost && kind != SWIFT_TUPLE)) {
        return value;
    }
    Node *conversion = swift_checked(checker, NODE_CONVERT, value, to);
    conversion->left = value;
    conversion->bits = (uint64_t)cost;
    return conversion;
}

Node *swift_as_optional(Checker *checker, Node *value) {
    return swift_is(checker, value->type, "Optional")
               ? value
               : swift_convert(checker, value, swift_named(checker, "Optional", value->type));
}

int swift_unusual_literals(Checker *checker, Checkpoint since) {
    int count = 0;
    for (size_t i = since.changes; i < checker->inference.changes.count; i++) {
        SwiftType *unknown = checker->inference.changes.items[i].unknown;
        count += unknown->literal && unknown->base && unknown->base->kind != SWIFT_UNKNOWN &&
                 !swift_is(checker, unknown, swift_default_type(unknown->literal));
    }
    return count;
}

static bool is_open(Checker *checker, SwiftType *type) {
    type = swift_resolved(checker, type);
    bool has_unknown = type->kind == SWIFT_UNKNOWN || (type->base && is_open(checker, type->base));
    for (size_t i = 0; !has_unknown && i < type->items.count; i++) {
        has_unknown = is_open(checker, type->items.items[i]);
    }
    return has_unknown;
}

void swift_require(Checker *checker, Requirement requirement, SourcePosition position) {
    const SwiftType *subject = swift_resolved(checker, requirement.subject);
    const bool must_wait = subject->kind == SWIFT_ASSOCIATED && is_open(checker, subject->base);
    if (!must_wait && !swift_holds(checker, requirement)) {

        const char *other = swift_spell(checker, requirement.other, "");
        DOUBT(checker, position, "this needs `%s` to %s `%s`",
              swift_type_name(checker, requirement.subject),
              requirement.is_same ? "be" : "conform to", other);
    }
    if (is_open(checker, requirement.subject)) {
        LIST_APPEND(checker->arena, &checker->inference.promises, (Promise){requirement, position});
    }
}

void swift_conclude(Checker *checker, Checkpoint since) {
    Inference *inference = &checker->inference;
    for (size_t i = since.unknowns; i < inference->unknowns.count; i++) {
        if (!inference->unknowns.items[i]->base) {
            swift_decided(checker, inference->unknowns.items[i]);
        }
    }
    // Each promise is made again, at or before its old place, only if it is still open.
    const size_t count = inference->promises.count;
    inference->promises.count = since.promises;
    for (size_t i = since.promises; i < count; i++) {
        const Promise promise = inference->promises.items[i];
        swift_require(checker, promise.requirement, promise.position);
    }
    for (size_t i = since.unknowns; i < inference->unknowns.count; i++) {
        if (!inference->unknowns.items[i]->base) {
            DOUBT(checker, inference->unknowns.items[i]->position,
                  "a type here cannot be inferred");
        }
    }
    inference->unknowns.count = since.unknowns;
}

bool swift_attempt(Checker *checker, void (*work)(void *context), void *context) {
    const Checkpoint before = swift_checkpoint(checker);
    const Context outer = checker->context;
    const int level = checker->inference.level;
    const ArenaOutcome outcome = arena_guard(checker->arena, work, context);
    if (outcome == ARENA_EXHAUSTED) {
        arena_exhaust(checker->arena);
    }
    // An error in some other declaration is no fault of this attempt.
    if (checker->inference.level != level) {
        arena_abandon(checker->arena);
    }
    checker->context = outer;
    swift_undo(checker, before);
    return outcome == ARENA_DONE;
}

void swift_apart(Checker *checker, Declaration *declaration,
                 void (*work)(Checker *checker, Declaration *declaration)) {
    const Context context = checker->context;
    const Inference inference = checker->inference;
    checker->context = (Context){.declaration = declaration, .depth = context.depth + 4};
    checker->inference = (Inference){.level = inference.level + 1};
    if (context.depth > 2 * SWIFT_MOST_NESTING) {
        REFUSE(checker, declaration->position, "declarations depend on one another too deeply");
    }
    work(checker, declaration);
    swift_conclude(checker, (Checkpoint){0});
    checker->context = context;
    checker->inference = inference;
}
