// The choice of a switch's case, by binary search.
#include "reference/c/generate/generator.h"
#include "reference/machine/scalar.h"

#include <stdlib.h>

enum {
    MOST_CASES_TRIED_IN_TURN = 4
};

typedef struct Choice {
    uint64_t rank; // sorts as the value does
    const SwitchCase *source;
    Anchor anchor;
} Choice;

typedef struct Dispatch {
    Generator *generator;
    const Type *type;
    Register value;
    Anchor otherwise;
} Dispatch;

static int compare_choices(const void *left, const void *right) {
    const uint64_t first = ((const Choice *)left)->rank;
    const uint64_t second = ((const Choice *)right)->rank;
    return (first > second) - (first < second);
}

static void jump_if(const Dispatch *dispatch, Operator operation, uint64_t bound, Anchor anchor) {
    emit_comparison_with(dispatch->generator, operation, dispatch->type, dispatch->value, bound,
                         anchor);
}

static void search(const Dispatch *dispatch, const Choice *choices, size_t count) {
    Generator *generator = dispatch->generator;
    if (count > MOST_CASES_TRIED_IN_TURN) {
        const size_t half = count / 2;
        const Anchor upper = anchor_new(generator);
        jump_if(dispatch, OPERATOR_GREATER_EQUAL, choices[half].source->low, upper);
        search(dispatch, choices, half);
        anchor_place(generator, upper);
        search(dispatch, choices + half, count - half);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const SwitchCase *source = choices[i].source;
        if (source->low == source->high) {
            jump_if(dispatch, OPERATOR_EQUAL, source->low, choices[i].anchor);
        } else {
            jump_if(dispatch, OPERATOR_LESS, source->low, dispatch->otherwise);
            jump_if(dispatch, OPERATOR_LESS_EQUAL, source->high, choices[i].anchor);
        }
    }
    emit_goto(generator, dispatch->otherwise);
}

// The label itself, unless variables come to life on the way to it.
static Anchor way_to(Generator *generator, const Label *label) {
    generator->anchors.items[label->index].is_case = true;
    for (const Scope *scope = label->scope; scope && scope != generator->scope;
         scope = scope->parent) {
        if (scope->variables.count) {
            return anchor_new(generator);
        }
    }
    return label->index;
}

static void generate_way(Generator *generator, Anchor way, const Label *label) {
    if (way != label->index) {
        anchor_place(generator, way);
        scope_cross(generator, label->scope);
        emit_goto(generator, label->index);
    }
}

void generate_dispatch(Generator *generator, const Statement *statement, Anchor end) {
    const Register mark = generator->next_register;
    const Type *type = statement->expression->type;
    const size_t count = statement->cases.count;
    Choice *choices = ARENA_ARRAY(generator->arena, Choice, count);
    for (size_t i = 0; i < count; i++) {
        const SwitchCase *source = &statement->cases.items[i];
        const uint64_t sign = (uint64_t)type_is_signed(type) << 63;
        choices[i] = (Choice){source->low ^ sign, source, way_to(generator, source->label)};
    }
    qsort(choices, count, sizeof *choices, compare_choices);

    order_study(generator, statement->expression);
    const Register value = generate_value(generator, statement->expression, ANY_REGISTER);
    const Dispatch dispatch = {generator, type, value,
                               statement->label ? way_to(generator, statement->label) : end};
    search(&dispatch, choices, count);
    generator->next_register = mark;
    for (size_t i = 0; i < count; i++) {
        generate_way(generator, choices[i].anchor, choices[i].source->label);
    }
    if (statement->label) {
        generate_way(generator, dispatch.otherwise, statement->label);
    }
}
