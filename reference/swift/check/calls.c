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
    bool unwraps;         // each argument that is a `T!`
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
    const size_t opened = holder ? swift_opened_parameter(attempt->checker, holder, bindings) : 0;
    for (size_t i = 0; holder && i < holder->requirements.count; i++) {
        const Requirement general = holder->requirements.items[i];
        if (opened && general.subject == holder->parameters.items[opened - 1]->type) {
            continue;
        }
        swift_require(attempt->checker, swift_requirement(attempt->checker, general, bindings),
                      attempt->call->position);
    }
}

static Node *check_argument(Checker *checker, const Node *written, SwiftType *expected) {
    return written->kind == NODE_INOUT
               ? swift_inout(checker, swift_check(checker, written->left, NULL))
               : swift_check(checker, written, expected);
}

// `&x`, an array or a string can stand for a pointer, which the library's `_to` then makes.
static Node *as_pointer(Checker *checker, const Node *written, SwiftType *type) {
    SwiftType *wrapped = swift_argument(checker, type, "Optional");
    type = swift_resolved(checker, wrapped ? wrapped : type);
    if (type->kind != SWIFT_NOMINAL ||
        !swift_conforms(checker, type, swift_library(checker, "_Pointer"))) {
        return NULL;
    }
    // What only a getter can reach is copied, unless the pointer is to change it.
    bool is_read = false;
    for (const Node *at = written->kind == NODE_INOUT ? swift_check(checker, written->left, NULL)
                                                      : NULL;
         at; at = at->left) {
        is_read |= at->kind == NODE_PROPERTY && at->dispatch != DISPATCH_STATIC &&
                   swift_find_members(checker, type, "_toRead").count;
    }
    if (written->kind != NODE_INOUT) {
        Node *value = swift_unwrapped(
            checker,
            swift_check(checker, written, wrapped ? swift_named(checker, "Optional", type) : type));
        if (swift_is(checker, value->type, "Optional") || swift_fits(checker, value->type, type)) {
            return NULL;
        }
    }
    Node *call = swift_call_node(
        checker->arena,
        swift_member_node(
            checker->arena,
            swift_library_node(checker->arena, type->declaration->name, written->position),
            is_read ? "_toRead" : "_to"),
        NULL, written);
    return swift_check(checker, call, type);
}

static Node *unwrapped_argument(Checker *checker, Node *value) {
    return value->kind == NODE_INOUT ? swift_inout(checker, swift_unwrapped(checker, value->left))
                                     : swift_unwrapped(checker, value);
}

// Of the value that a closure gives at its end.
static int result_conversions(const Node *argument) {
    const Node *body = argument->kind == NODE_CLOSURE ? argument->declaration->checked : NULL;
    const Node *last = body && body->items.count ? body->items.items[body->items.count - 1] : NULL;
    return last && last->kind == NODE_RETURN && last->left && last->left->kind == NODE_CONVERT
               ? (int)last->left->bits
               : 0;
}

static Node *pass(Attempt *attempt, size_t index, const Binding *bindings) {
    Checker *checker = attempt->checker;
    const Declaration *function = attempt->candidate.declaration;
    const Declaration *parameter = function->parameters.items[attempt->parameter_of[index]];
    const Node *written = attempt->call->items.items[index];
    SwiftType *type = swift_substitute(checker, parameter->type, bindings);
    Node *pointer = swift_has(parameter, IS_INOUT) || swift_in_library(checker) ||
                            attempt->call->kind != NODE_CALL ||
                            (attempt->call->left && attempt->call->left->is_implicit)
                        ? NULL
                        : as_pointer(checker, written, type);
    if (pointer) {
        attempt->cost += COST_OF_CONVERSION;
        return swift_convert(checker, pointer, type);
    }
    if (parameter->wrapper) {
        return swift_check_as(checker, swift_wrap_value(checker, parameter, written), type);
    }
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
    value = attempt->unwraps && !swift_is(checker, type, "Optional")
                ? unwrapped_argument(checker, value)
                : value;
    Node *converted = swift_convert(checker, value, type);
    attempt->cost += COST_OF_CONVERSION * result_conversions(value);
    attempt->cost += converted != value && !converted->bits &&
                             swift_resolved(checker, type)->kind == SWIFT_NOMINAL
                         ? COST_OF_CONVERSION
                         : 0;
    attempt->cost +=
        converted == value
            ? 0
            : COST_OF_CONVERSION * (int)(converted->kind == NODE_FORCE ? 4 : converted->bits);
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
    const Node *value = swift_initial_value(parameter);
    if (value && value->kind == NODE_SOURCE) {
        return swift_convert(checker, swift_check_source(checker, value, attempt->call->position),
                             swift_substitute(checker, parameter->type, bindings));
    }
    Node *node = swift_checked(checker, swift_has(parameter, IS_VARIADIC) ? NODE_ARRAY : NODE_CALL,
                               attempt->call, swift_substitute(checker, parameter->type, bindings));
    node->declaration = parameter->initialiser;
    node->bindings = bindings;
    return node;
}

// Closures come last, when the other arguments have said most about their types.
static int round_of(const Node *argument) {
    return argument->kind == NODE_CLOSURE || argument->kind == NODE_OPERATOR ||
                   argument->kind == NODE_KEY_PATH
               ? 2 * swift_needs_context(argument)
               : swift_needs_context(argument);
}

// A parameter of a type such as `C.Element` waits for the argument that says what `C` is.
static int round_in(const Attempt *attempt, size_t index) {
    const Declaration *parameter =
        attempt->candidate.declaration->parameters.items[attempt->parameter_of[index]];
    const int round = round_of(attempt->call->items.items[index]);
    if (parameter->type->kind == SWIFT_ASSOCIATED &&
        !swift_has(attempt->candidate.declaration, IS_LIBRARY)) {
        return 2;
    }
    return round + (!round && !attempt->checked[index] && attempt->call->kind == NODE_OPERATOR);
}

static void pass_all(Attempt *attempt, Node *call) {
    Checker *checker = attempt->checker;
    const Declaration *function = call->declaration;
    const NodeList *arguments = &attempt->call->items;
    Node **passed = ARENA_ARRAY(checker->arena, Node *, arguments->count);
    for (int round = 0; round < 3; round++) {
        // What a `where` clause equates may tell the next round's arguments their types.
        for (size_t i = 0; round && i < function->requirements.count; i++) {
            const Requirement same =
                swift_requirement(checker, function->requirements.items[i], call->bindings);
            if (same.is_same && swift_resolved(checker, same.subject)->kind != SWIFT_ASSOCIATED) {
                swift_holds(checker, same);
            }
        }
        for (size_t i = 0; i < arguments->count; i++) {
            if (round_in(attempt, i) == round) {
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
    if (attempt->expected &&
        !swift_fits(attempt->checker, attempt->result->type, attempt->expected)) {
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

// Whether the two differ only in that the first takes subclasses where the second takes classes.
static bool takes_subclasses(Checker *checker, const Declaration *first,
                             const Declaration *second) {
    bool is_narrower = false;
    for (size_t i = 0;
         swift_same_labels(first, second) && !first->generics.count && i < first->parameters.count;
         i++) {
        SwiftType *narrow = first->parameters.items[i]->type;
        SwiftType *wide = second->parameters.items[i]->type;
        int cost = 0;
        if (!swift_fits_at_cost(checker, narrow, wide, &cost) ||
            (cost && !swift_is_class(checker, wide))) {
            return false;
        }
        is_narrower |= cost > 0;
    }
    return is_narrower;
}

// Swift ranks overloads by many rules. The costs here agree with them only where one overload
// takes the arguments as they are, or all convert them alike.
static bool is_clear_choice(Checker *checker, const CandidateList *fitting, const int *costs,
                            size_t best) {
    const Declaration *chosen = fitting->items[best].declaration;
    const int conversions = costs[best] / COST_OF_UNUSUAL_LITERAL;
    for (size_t i = 0; i < fitting->count; i++) {
        const bool is_rival = i != best && costs[i] < COST_OF_WRONG_RESULT &&
                              !swift_has(fitting->items[i].declaration, IS_LIBRARY) &&
                              !takes_subclasses(checker, chosen, fitting->items[i].declaration);
        if (is_rival &&
            (costs[i] == costs[best] ||
             (conversions && costs[i] / COST_OF_UNUSUAL_LITERAL != conversions) ||
             (chosen->generics.count && !conversions && costs[i] >= COST_OF_CONVERSION))) {
            return false;
        }
    }
    return true;
}

// A quick test that spares most of an operator's overloads the whole attempt.
static bool may_fit(const Attempt *attempt) {
    Checker *checker = attempt->checker;
    const Declaration *function = attempt->candidate.declaration;
    for (size_t i = 0; attempt->call->kind == NODE_OPERATOR && i < function->parameters.count;
         i++) {
        const Node *argument = attempt->checked[i];
        SwiftType *given =
            argument ? swift_resolved(checker, argument->kind == NODE_INOUT ? argument->left->type
                                                                            : argument->type)
                     : NULL;
        SwiftType *wanted = function->parameters.items[i]->type;
        if (!given ||
            (given->kind == SWIFT_NOMINAL ? !given->declaration->builtin
                                          : given->kind != SWIFT_UNKNOWN || !given->literal)) {
            continue;
        }
        const Declaration *holder =
            wanted->kind == SWIFT_PARAMETER ? wanted->declaration->parent : NULL;
        const bool is_other = wanted->kind == SWIFT_NOMINAL && given->declaration &&
                              wanted->declaration != given->declaration &&
                              !swift_is(checker, wanted, "Optional");
        if ((is_other && !swift_is(checker, given, "CGFloat") &&
             !swift_is(checker, wanted, "CGFloat")) ||
            wanted->kind == SWIFT_TUPLE || wanted->kind == SWIFT_METATYPE ||
            (holder && holder->kind == DECLARATION_PROTOCOL && swift_has(holder, IS_LIBRARY) &&
             !swift_conforms(checker, given, holder))) {
            return false;
        }
    }
    return true;
}

// NULL if none fits.
static const Candidate *cheapest(Attempt *attempt, const CandidateList *fitting, int *costs) {
    const Candidate *best = NULL;
    int least = INT_MAX;
    // Plain overloads go first. One that fits well leaves the library's general ones no chance.
    for (size_t step = 0; step < 2 * fitting->count; step++) {
        const size_t i = step < fitting->count ? step : step - fitting->count;
        attempt->candidate = fitting->items[i];
        const int generality = swift_generality(attempt->candidate.declaration);
        if ((generality > 1) != (step >= fitting->count)) {
            continue;
        }
        const bool is_beaten =
            generality >= least && swift_has(attempt->candidate.declaration, IS_LIBRARY);
        costs[i] = !is_beaten && may_fit(attempt) &&
                           swift_attempt(attempt->checker, try_candidate, attempt)
                       ? attempt->cost
                       : INT_MAX;
        if (costs[i] < least) {
            best = &fitting->items[i];
            least = costs[i];
        }
    }
    return best;
}

static Candidate pick(Attempt *attempt, const CandidateList *fitting) {
    Checker *checker = attempt->checker;
    int *costs = ARENA_ARRAY(checker->arena, int, fitting->count);
    const Candidate *best = cheapest(attempt, fitting, costs);
    if (!best && checker->module->uses_unwrapped) {
        attempt->unwraps = true;
        best = cheapest(attempt, fitting, costs);
    }
    // An argument that is itself a call may have another overload for the type that is wanted.
    bool has_call = false;
    for (size_t i = 0; !best && i < attempt->call->items.count; i++) {
        const Node *argument = attempt->checked[i];
        const bool is_call = argument && argument->kind == NODE_CALL && argument->is_overloaded;
        attempt->checked[i] = is_call ? NULL : attempt->checked[i];
        has_call |= is_call;
    }
    best = has_call ? cheapest(attempt, fitting, costs) : best;
    const Declaration *first = fitting->items[0].declaration;
    if (best && !is_clear_choice(checker, fitting, costs, (size_t)(best - fitting->items))) {
        UNSUPPORTED(
            checker, attempt->call->position,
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
        DOUBT(checker, attempt->call->position, "`%s` cannot be applied to (%s)", first->name,
              list_arguments(attempt));
    }
    return *best;
}

typedef struct Probe {
    Checker *checker;
    const Node *node;
} Probe;

static void check_alone(void *context) {
    const Probe *probe = context;
    swift_check(probe->checker, probe->node, NULL);
}

// Whether it may be a function, whose overload is chosen by the type that is wanted.
static bool may_name_function(Checker *checker, const Node *written) {
    if (written->kind == NODE_MEMBER) {
        return written->left->kind == NODE_NAME &&
               !swift_attempt(checker, check_alone, &(Probe){checker, written});
    }
    const CandidateList named =
        written->kind == NODE_NAME && !swift_find_local(checker, written->name)
            ? swift_look_up(checker, written)
            : (CandidateList){0};
    bool is_function = named.count;
    for (size_t i = 0; i < named.count; i++) {
        is_function &= named.items[i].declaration->kind == DECLARATION_FUNCTION;
    }
    return is_function;
}

static void check_plain_arguments(Attempt *attempt) {
    Checker *checker = attempt->checker;
    for (size_t i = 0; i < attempt->call->items.count; i++) {
        const Node *written = attempt->call->items.items[i];
        const bool is_operand = attempt->call->kind == NODE_OPERATOR && written->kind != NODE_NAME;
        if (!swift_needs_context(written) && (is_operand || !may_name_function(checker, written))) {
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
    const bool is_only =
        fitting.count == 1 && call->kind != NODE_OPERATOR &&
        !(checker->module->uses_unwrapped &&
          (fitting.items[0].declaration->generics.count || call->items.count == 1));
    if (!is_only) {
        check_plain_arguments(&attempt);
    }
    if (!fitting.count) {
        const Declaration *first = candidates->items[0].declaration;
        DOUBT(checker, call->position, "`%s` does not take the labels and arguments (%s)",
              first->name, list_arguments(&attempt));
    }
    attempt.candidate = is_only ? fitting.items[0] : pick(&attempt, &fitting);
    apply(&attempt);
    attempt.result->is_overloaded = fitting.count > 1 && call->kind == NODE_CALL;
    swift_note_call(checker, attempt.result);
    return attempt.result;
}
