// Matching arguments to parameters, and choosing between overloads.
#include "reference/swift/check/checker.h"

#include <limits.h>

enum {
    COST_OF_WRONG_RESULT = 1000000,
    COST_OF_CONVERSION = 4000,
    COST_OF_UNUSUAL_LITERAL = 1000,
};

typedef struct Attempt {
    Checker *checker;
    const Node *call;
    Node **checked; // for each argument; NULL if it needs its parameter's type
    SwiftType *expected;
    Candidate candidate;
    size_t *parameter_of; // for each argument
    Node *result;
    int cost;
} Attempt;

static bool takes_closure(Checker *checker, const Declaration *parameter) {
    SwiftType *wrapped = swift_argument(checker, parameter->type, "Optional");
    const SwiftTypeKind kind = (wrapped ? wrapped : parameter->type)->kind;
    return !swift_has(parameter, IS_AUTOCLOSURE) &&
           (kind == SWIFT_FUNCTION ||
            !(parameter->initialiser || swift_has(parameter, IS_VARIADIC)));
}

static bool match_labels(Attempt *attempt, const Declaration *function) {
    const NodeList *arguments = &attempt->call->items;
    size_t next = 0;
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Declaration *parameter = function->parameters.items[i];
        const Node *argument = next < arguments->count ? arguments->items[next] : NULL;
        const bool is_variadic = swift_has(parameter, IS_VARIADIC);
        if (!argument ||
            !(argument->is_trailing ? takes_closure(attempt->checker, parameter)
                                    : swift_same_label(argument->label, parameter->label))) {
            if (!parameter->initialiser && !is_variadic) {
                return false;
            }
            continue;
        }
        do {
            attempt->parameter_of[next++] = i;
        } while (is_variadic && next < arguments->count && !arguments->items[next]->label &&
                 !arguments->items[next]->is_trailing);
    }
    return next == arguments->count;
}

static const Binding *open_generics(const Attempt *attempt, const Declaration *holder,
                                    const Binding *bindings) {
    for (size_t i = 0; holder && i < holder->generics.count; i++) {
        if (!swift_bound(bindings, holder->generics.items[i])) {
            bindings = swift_bind(
                attempt->checker, holder->generics.items[i],
                swift_unknown(attempt->checker, LITERAL_NONE, attempt->call->position), bindings);
        }
    }
    return bindings;
}

static void require_all(const Attempt *attempt, const Declaration *holder,
                        const Binding *bindings) {
    for (size_t i = 0; holder && i < holder->requirements.count; i++) {
        swift_require(attempt->checker,
                      swift_requirement(attempt->checker, holder->requirements.items[i], bindings),
                      attempt->call->position);
    }
}

static Node *check_argument(Checker *checker, const Node *written, SwiftType *expected) {
    return written->kind == NODE_INOUT
               ? swift_inout(checker, swift_check(checker, written->left, NULL))
               : swift_check(checker, written, expected);
}

static Node *pass(Attempt *attempt, size_t index, const Binding *bindings) {
    Checker *checker = attempt->checker;
    const Declaration *function = attempt->candidate.declaration;
    const Declaration *parameter = function->parameters.items[attempt->parameter_of[index]];
    const Node *written = attempt->call->items.items[index];
    SwiftType *type = swift_substitute(checker, parameter->type, bindings);
    if (swift_has(parameter, IS_INOUT) != (written->kind == NODE_INOUT)) {
        REFUSE(checker, written->position, "`&` goes before an inout argument, and no other");
    }
    type = swift_has(parameter, IS_VARIADIC) ? type->items.items[0]
           : swift_has(parameter, IS_INOUT)  ? swift_type(checker, SWIFT_INOUT, type)
                                             : type;
    Node *value = attempt->checked[index];
    if (swift_has(parameter, IS_AUTOCLOSURE)) {
        value = swift_check(checker, swift_wrap_in_closure(checker, written), type);
    } else if (!value) {
        value = check_argument(checker, written, type);
    }
    Node *converted = swift_convert(checker, value, type);
    attempt->cost += converted == value ? 0 : COST_OF_CONVERSION * (int)converted->bits;
    if (written->kind == NODE_ARRAY && value->kind != NODE_ARRAY) {
        attempt->cost += COST_OF_UNUSUAL_LITERAL;
    }
    if (parameter->type->kind == SWIFT_FUNCTION && function->kind != DECLARATION_CASE &&
        !swift_has(parameter, IS_ESCAPING) && !attempt->checked[index]) {
        value->is_transient = true;
    }
    return converted;
}

static Node *default_argument(const Attempt *attempt, const Declaration *parameter,
                              const Binding *bindings) {
    Checker *checker = attempt->checker;
    Node *node = swift_checked(checker, swift_has(parameter, IS_VARIADIC) ? NODE_ARRAY : NODE_CALL,
                               attempt->call, swift_substitute(checker, parameter->type, bindings));
    node->declaration = parameter->initialiser;
    node->bindings = bindings;
    return node;
}

// Closures come last, when the other arguments have said most about their types.
static int round_of(const Node *argument) {
    return argument->kind == NODE_CLOSURE || argument->kind == NODE_OPERATOR
               ? 2 * swift_needs_context(argument)
               : swift_needs_context(argument);
}

static void pass_all(Attempt *attempt, Node *call) {
    Checker *checker = attempt->checker;
    const Declaration *function = call->declaration;
    const NodeList *arguments = &attempt->call->items;
    Node **passed = ARENA_ARRAY(checker->arena, Node *, arguments->count);
    for (int round = 0; round < 3; round++) {
        for (size_t i = 0; i < arguments->count; i++) {
            if (round_of(arguments->items[i]) == round) {
                passed[i] = pass(attempt, i, call->bindings);
            }
        }
    }
    size_t next = 0;
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Declaration *parameter = function->parameters.items[i];
        const bool is_given = next < arguments->count && attempt->parameter_of[next] == i;
        const bool is_variadic = swift_has(parameter, IS_VARIADIC);
        Node *item = is_given && !is_variadic
                         ? passed[next++]
                         : default_argument(attempt, parameter, call->bindings);
        for (; is_variadic && next < arguments->count && attempt->parameter_of[next] == i; next++) {
            LIST_APPEND(checker->arena, &item->items, passed[next]);
        }
        attempt->cost += !is_given || is_variadic;
        LIST_APPEND(checker->arena, &call->items, item);
    }
}

static void apply(void *context) {
    Attempt *attempt = context;
    Checker *checker = attempt->checker;
    Declaration *function = attempt->candidate.declaration;
    const Checkpoint before = swift_checkpoint(checker);
    match_labels(attempt, function);
    const Binding *bindings =
        open_generics(attempt, swift_owner(function), attempt->candidate.bindings);
    bindings = open_generics(attempt, function, bindings);
    Node *call = swift_checked(checker, NODE_CALL, attempt->call,
                               swift_substitute(checker, function->type, bindings));
    call->declaration = function;
    call->bindings = bindings;
    attempt->cost = swift_generality(function);
    // A generic result such as [T] learns T from where it is going.
    if (attempt->expected && call->type->kind == SWIFT_NOMINAL) {
        swift_unify(checker, call->type, attempt->expected);
    }
    pass_all(attempt, call);
    if (swift_has(function, IS_OPERATOR) && function->parent) {
        require_all(attempt, swift_owner(function), bindings);
    }
    if (function->parent && function->parent->kind == DECLARATION_EXTENSION &&
        (swift_has(function, IS_OPERATOR) || function->kind == DECLARATION_INITIALISER)) {
        require_all(attempt, function->parent, bindings);
    }
    require_all(attempt, function, bindings);
    attempt->cost += COST_OF_UNUSUAL_LITERAL * swift_unusual_literals(checker, before);
    attempt->result = call;
}

static void try_candidate(void *context) {
    Attempt *attempt = context;
    apply(attempt);
    int cost = 0;
    if (attempt->expected &&
        !swift_fits(attempt->checker, attempt->result->type, attempt->expected, &cost)) {
        attempt->cost += COST_OF_WRONG_RESULT;
    }
}

static const char *list_arguments(const Attempt *attempt) {
    Text text = {.arena = attempt->checker->arena};
    for (size_t i = 0; i < attempt->call->items.count; i++) {
        const char *label = attempt->call->items.items[i]->label;
        const Node *value = attempt->checked[i];
        text_printf(&text, "%s%s%s%s", i ? ", " : "", label ? label : "", label ? ": " : "",
                    value ? swift_type_name(attempt->checker, value->type) : "_");
    }
    return text_string(&text);
}

// Swift ranks overloads by many rules. The costs here agree with them only where one overload
// takes the arguments as they are, or all convert them alike.
static bool is_clear_choice(const CandidateList *fitting, const int *costs, size_t best) {
    const Declaration *chosen = fitting->items[best].declaration;
    const int conversions = costs[best] / COST_OF_UNUSUAL_LITERAL;
    for (size_t i = 0; i < fitting->count; i++) {
        const bool is_rival = i != best && costs[i] < COST_OF_WRONG_RESULT &&
                              !swift_has(fitting->items[i].declaration, IS_LIBRARY);
        if (is_rival &&
            (costs[i] == costs[best] ||
             (conversions && costs[i] / COST_OF_UNUSUAL_LITERAL != conversions) ||
             (chosen->generics.count && !conversions && costs[i] >= COST_OF_CONVERSION))) {
            return false;
        }
    }
    return true;
}

static Candidate pick(Attempt *attempt, const CandidateList *fitting) {
    Checker *checker = attempt->checker;
    const Candidate *best = NULL;
    int *costs = ARENA_ARRAY(checker->arena, int, fitting->count);
    int least = INT_MAX;
    for (size_t i = 0; i < fitting->count; i++) {
        attempt->candidate = fitting->items[i];
        costs[i] = swift_attempt(checker, try_candidate, attempt) ? attempt->cost : INT_MAX;
        if (costs[i] < least) {
            best = &fitting->items[i];
            least = costs[i];
        }
    }
    const Declaration *first = fitting->items[0].declaration;
    if (best && !is_clear_choice(fitting, costs, (size_t)(best - fitting->items))) {
        REFUSE(checker, attempt->call->position,
               "several overloads of `%s` fit here, and choosing between them is not supported; "
               "make the types match one exactly",
               first->name);
    }
    for (size_t i = 0; !best && !swift_has(first, IS_OPERATOR) && i < attempt->call->items.count;
         i++) {
        // The first overload then reports what is wrong inside the argument.
        best = attempt->checked[i] ? NULL : fitting->items;
    }
    if (!best) {
        REFUSE(checker, attempt->call->position, "`%s` cannot be applied to (%s)", first->name,
               list_arguments(attempt));
    }
    return *best;
}

static void check_plain_arguments(Attempt *attempt) {
    Checker *checker = attempt->checker;
    for (size_t i = 0; i < attempt->call->items.count; i++) {
        const Node *written = attempt->call->items.items[i];
        const bool may_name_function =
            written->kind == NODE_NAME && !swift_find_local(checker, written->name) &&
            swift_find_globals(checker, written->name).count &&
            swift_find_globals(checker, written->name).items[0].declaration->kind ==
                DECLARATION_FUNCTION;
        if (!swift_needs_context(written) && !may_name_function) {
            attempt->checked[i] = check_argument(checker, written, NULL);
        }
    }
}

Node *swift_choose(Checker *checker, const Node *call, const CandidateList *candidates,
                   SwiftType *expected) {
    Attempt attempt = {
        .checker = checker,
        .call = call,
        .checked = ARENA_ARRAY(checker->arena, Node *, call->items.count),
        .expected = expected,
        .parameter_of = ARENA_ARRAY(checker->arena, size_t, call->items.count),
    };
    CandidateList fitting = {0};
    for (size_t i = 0; i < candidates->count; i++) {
        swift_check_signature(checker, candidates->items[i].declaration);
        if (match_labels(&attempt, candidates->items[i].declaration)) {
            LIST_APPEND(checker->arena, &fitting, candidates->items[i]);
        }
    }
    if (fitting.count != 1 || call->kind == NODE_OPERATOR) {
        check_plain_arguments(&attempt);
    }
    if (!fitting.count) {
        const Declaration *first = candidates->items[0].declaration;
        REFUSE(checker, call->position, "`%s` does not take the labels and arguments (%s)%s",
               first->name, list_arguments(&attempt),
               swift_has(first, IS_LIBRARY) ? " in the teaching subset" : "");
    }
    attempt.candidate = fitting.count == 1 && call->kind != NODE_OPERATOR
                            ? fitting.items[0]
                            : pick(&attempt, &fitting);
    apply(&attempt);
    return attempt.result;
}
