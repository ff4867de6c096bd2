// Follows every path through a function: each variable is set before it is used, each `let` is set
// once, and no path runs off the end without a result.
#include "reference/swift/check/checker.h"

// A bit for each variable or field that starts without a value.
typedef struct State {
    uint64_t unset; // on some path
    uint64_t set;   // on some path
    bool is_reached;
} State;

typedef struct Exit {
    uint64_t statement;
    State broken;
    State continued; // also by fallthrough
    struct Exit *next;
} Exit;

typedef struct Flow {
    Checker *checker;
    Declaration *function;
    State state;
    Exit *exits;
    State thrown; // at the calls and throws since the innermost `do` began
    uint64_t next_bit;
    uint64_t field_bits;
    uint64_t delegation_bit; // super.init or self.init has run, or self has been assigned
} Flow;

static State joined(State left, State right) {
    if (!left.is_reached || !right.is_reached) {
        return left.is_reached ? left : right;
    }
    return (State){left.unset | right.unset, left.set | right.set, true};
}

static uint64_t track(Flow *flow, SourcePosition position) {
    const uint64_t bit = flow->next_bit;
    if (!bit) {
        UNSUPPORTED(flow->checker, position,
                    "more than 64 variables that start without a value are not supported");
    }
    flow->next_bit <<= 1;
    flow->state.unset |= bit;
    flow->state.set &= ~bit;
    return bit;
}

static bool is_own_self(const Flow *flow, const Node *node) {
    return swift_is_self(node) && node->declaration->parent == flow->function &&
           flow->function->kind == DECLARATION_INITIALISER;
}

static bool is_own_field(const Flow *flow, const Node *node) {
    return node->kind == NODE_PROPERTY && is_own_self(flow, node->left) &&
           swift_is_field(node->declaration) &&
           node->declaration->parent == swift_owner(flow->function) &&
           !swift_has(flow->function, IS_CONVENIENCE);
}

// The bits that stand for the place; 0 if it is not followed.
static uint64_t bits_of(const Flow *flow, const Node *place) {
    if (is_own_self(flow, place)) {
        return flow->field_bits | flow->delegation_bit;
    }
    const bool is_variable =
        place->kind == NODE_VARIABLE || (place->kind == NODE_PROPERTY && !place->left);
    const bool is_ours =
        is_variable && (place->declaration->parent ? place->declaration->parent
                                                   : flow->checker->module->main) == flow->function;
    return is_ours || is_own_field(flow, place) ? place->declaration->flow_bit : 0;
}

static void require_set(const Flow *flow, uint64_t bits, SourcePosition position,
                        const char *name) {
    if (flow->state.is_reached && flow->state.unset & bits) {
        DOUBT(flow->checker, position, "`%s` is used before %s initialised", name,
              string_equal(name, "self") ? "all its stored properties are" : "being");
    }
}

static void visit(Flow *flow, Node *node);

static void assign(Flow *flow, Node *place) {
    const uint64_t bits = bits_of(flow, place);
    if (place->kind == NODE_TUPLE) {
        for (size_t i = 0; i < place->items.count; i++) {
            assign(flow, place->items.items[i]);
        }
        return;
    }
    const Declaration *variable = place->declaration;
    const bool is_constant =
        variable && swift_is_stored(variable) && !swift_has(variable, IS_MUTABLE);
    if (is_constant && flow->state.is_reached && (!bits || flow->state.set & bits)) {
        REFUSE(flow->checker, place->position, "`%s` is a `let`, so it is initialised only once",
               variable->name);
    }
    if (!bits) {
        visit(flow, place);
        return;
    }
    place->is_initialising = place->is_direct = true;
    flow->state.unset &= ~bits;
    flow->state.set |= bits;
}

static void delegate(Flow *flow, const Node *call) {
    if (flow->state.is_reached && flow->state.unset & flow->field_bits) {
        REFUSE(flow->checker, call->position,
               "a stored property is not initialised at `super.init`");
    }
    if (flow->state.is_reached && flow->state.set & flow->delegation_bit) {
        REFUSE(flow->checker, call->position, "an initialiser delegates only once");
    }
    flow->state.unset &= ~flow->delegation_bit;
    flow->state.set |= flow->delegation_bit;
}

static void leave_function(Flow *flow, SourcePosition position) {
    if (flow->state.is_reached && flow->state.unset & (flow->field_bits | flow->delegation_bit)) {
        REFUSE(flow->checker, position, "the initialiser returns without initialising everything");
    }
}

static void visit_items(Flow *flow, const Node *node) {
    for (size_t i = 0; i < node->items.count; i++) {
        visit(flow, node->items.items[i]);
    }
}

static bool is_always_true(const Node *statement) {
    const Node *first = statement->items.items[0];
    return statement->items.count == 1 && first->kind == NODE_BOOLEAN && first->bits;
}

static void visit_loop(Flow *flow, Node *loop, Exit *exit) {
    const State before = flow->state;
    // A second pass sees what the first has set, but only a `let` that is still unset can tell.
    for (int pass = 0; pass < (before.unset ? 2 : 1); pass++) {
        if (loop->kind == NODE_WHILE) {
            visit_items(flow, loop);
            exit->broken = is_always_true(loop) ? exit->broken : joined(exit->broken, flow->state);
        }
        visit(flow, loop->left);
        flow->state = joined(flow->state, exit->continued);
        if (loop->kind == NODE_REPEAT) {
            visit_items(flow, loop);
            exit->broken = is_always_true(loop) ? exit->broken : joined(exit->broken, flow->state);
        }
        flow->state = joined(flow->state, before);
    }
    flow->state.is_reached = false;
}

static void visit_switch(Flow *flow, Node *node, Exit *exit) {
    visit(flow, node->left);
    const State before = flow->state;
    for (size_t i = 0; i < node->items.count; i++) {
        Node *clause = node->items.items[i];
        if (exit->continued.is_reached && clause->binds_names) {
            REFUSE(flow->checker, clause->position,
                   "`fallthrough` cannot enter a case that binds names");
        }
        flow->state = joined(before, exit->continued);
        exit->continued.is_reached = false;
        visit_items(flow, clause);
        visit(flow, clause->left);
        exit->broken = joined(exit->broken, flow->state);
    }
    if (exit->continued.is_reached) {
        REFUSE(flow->checker, node->position, "the last case has nothing to fall through to");
    }
    flow->state.is_reached = false;
}

static void visit_do(Flow *flow, Node *node, Exit *exit) {
    const State outer = flow->thrown;
    flow->thrown.is_reached &= !node->right;
    visit(flow, node->left);
    if (node->right) {
        exit->broken = joined(exit->broken, flow->state);
        flow->state = flow->thrown;
        flow->thrown = outer;
        visit(flow, node->right);
    }
}

static void visit_branching(Flow *flow, Node *node) {
    Exit exit = {.statement = node->bits, .next = flow->exits};
    flow->exits = &exit;
    if (node->kind == NODE_SWITCH) {
        visit_switch(flow, node, &exit);
    } else if (node->kind == NODE_WHILE || node->kind == NODE_REPEAT) {
        visit_loop(flow, node, &exit);
    } else if (node->kind == NODE_DO) {
        visit_do(flow, node, &exit);
    } else {
        visit_items(flow, node);
        const State tested = flow->state;
        visit(flow, node->right);
        if (node->kind == NODE_GUARD && flow->state.is_reached) {
            REFUSE(flow->checker, node->position, "the body of `guard` must not fall through");
        }
        exit.broken = joined(exit.broken, flow->state);
        flow->state = tested;
        visit(flow, node->left);
    }
    flow->state = joined(flow->state, exit.broken);
    flow->exits = exit.next;
}

static void visit_jump(Flow *flow, const Node *jump) {
    for (Exit *exit = flow->exits; exit; exit = exit->next) {
        if (exit->statement == jump->bits) {
            State *target = jump->kind == NODE_BREAK ? &exit->broken : &exit->continued;
            *target = joined(*target, flow->state);
        }
    }
    flow->state.is_reached = false;
}

static void require_captures(Flow *flow, const Node *node) {
    const DeclarationList *captures = &node->declaration->captures;
    for (size_t i = 0; i < captures->count; i++) {
        const Node variable = {.kind = NODE_VARIABLE, .declaration = captures->items[i]};
        require_set(flow, bits_of(flow, &variable), node->position, captures->items[i]->name);
    }
}

static void visit_expression(Flow *flow, Node *node) {
    if (node->kind == NODE_CALL && node->declaration->kind == DECLARATION_INITIALISER) {
        visit_items(flow, node);
        delegate(flow, node);
        return;
    }
    if (node->kind == NODE_VARIABLE || node->kind == NODE_PROPERTY) {
        require_set(flow, bits_of(flow, node), node->position, node->declaration->name);
    }
    if (is_own_field(flow, node)) {
        node->is_direct = true;
        return;
    }
    visit(flow, node->extra);
    visit(flow, node->left);
    const State certain = flow->state;
    visit(flow, node->right);
    visit_items(flow, node);
    if (node->kind == NODE_CALL || node->kind == NODE_CLOSURE) {
        require_captures(flow, node);
    }
    if (node->kind == NODE_CLOSURE) {
        swift_check_flow(flow->checker, node->declaration);
    }
    flow->state = joined(flow->state, certain);
    flow->thrown =
        node->throws || node->kind == NODE_THROW ? joined(flow->thrown, flow->state) : flow->thrown;
    flow->state.is_reached &= node->kind != NODE_THROW;
    flow->state.is_reached &= !node->type || !swift_is(flow->checker, node->type, "Never");
}

static void visit(Flow *flow, Node *node) {
    const uint64_t next_bit = flow->next_bit;
    swift_spend(flow->checker);
    switch (node ? node->kind : NODE_NIL) {
    case NODE_NIL:
        break;
    case NODE_BLOCK:
        visit_items(flow, node);
        flow->next_bit = next_bit;
        break;
    case NODE_DECLARE:
        visit(flow, node->right);
        visit_items(flow, node);
        if (!node->right && swift_is_stored(node->left->declaration)) {
            node->left->declaration->flow_bit = track(flow, node->position);
        }
        break;
    case NODE_ASSIGN:
        visit(flow, node->right);
        assign(flow, node->left);
        break;
    case NODE_DECLARATION:
        swift_check_flow(flow->checker, node->declaration);
        break;
    case NODE_IF:
    case NODE_GUARD:
    case NODE_WHILE:
    case NODE_REPEAT:
    case NODE_SWITCH:
    case NODE_DO:
        visit_branching(flow, node);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_FALLTHROUGH:
        visit_jump(flow, node);
        break;
    case NODE_RETURN:
        visit(flow, node->left);
        flow->state.is_reached &= !node->is_failure;
        leave_function(flow, node->position);
        flow->state.is_reached = false;
        break;
    default:
        visit_expression(flow, node);
    }
}

static void track_self(Flow *flow) {
    const Declaration *initialiser = flow->function;
    const Declaration *type = swift_owner(initialiser);
    const bool is_whole = swift_has(initialiser, IS_CONVENIENCE) || type->builtin ||
                          (type->kind != DECLARATION_STRUCT && type->kind != DECLARATION_CLASS);
    for (size_t i = 0; !is_whole && i < type->members.count; i++) {
        Declaration *field = type->members.items[i];
        if (swift_is_field(field) && !field->initialiser) {
            field->flow_bit = track(flow, field->position);
            flow->field_bits |= field->flow_bit;
        }
    }
    flow->delegation_bit = is_whole || type->superclass ? track(flow, initialiser->position) : 0;
}

void swift_check_flow(Checker *checker, Declaration *function) {
    Flow flow = {checker, function, .state = {.is_reached = true}, .next_bit = 1};
    if (function->kind == DECLARATION_INITIALISER) {
        track_self(&flow);
    }
    visit(&flow, function->checked);
    leave_function(&flow, function->body->end);
    if (flow.state.is_reached && function->kind != DECLARATION_INITIALISER &&
        !swift_is_void(checker, function->type)) {
        REFUSE(checker, function->body->end, "missing return in a function that gives `%s`",
               swift_type_name(checker, function->type));
    }
}
