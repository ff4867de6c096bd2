#include "grader/answers/trace/stacks.h"

static size_t count_shared(const Stack *left, const Stack *right, bool from_end) {
    size_t shared = 0;
    while (shared < left->frames.count && shared < right->frames.count &&
           left->frames.items[from_end ? left->frames.count - 1 - shared : shared] ==
               right->frames.items[from_end ? right->frames.count - 1 - shared : shared]) {
        shared++;
    }
    return shared;
}

long stacks_measure_growth(const Stacks *stacks) {
    long growth = 0;
    for (size_t index = 1; index < stacks->list.count; index++) {
        Stack before = stacks->list.items[index - 1];
        Stack after = stacks->list.items[index];
        // An entry function at the start of both says nothing of the rest.
        if (before.frames.count > 0 && after.frames.count > 0 && before.frames.items[0]->is_entry &&
            after.frames.items[0]->is_entry) {
            before.frames.items++;
            before.frames.count--;
            after.frames.items++;
            after.frames.count--;
        }
        growth +=
            (long)count_shared(&before, &after, false) - (long)count_shared(&before, &after, true);
    }
    return growth;
}

static bool is_newest_first(const Stacks *stacks) {
    long votes = 0;
    for (size_t index = 0; index < stacks->list.count; index++) {
        const Stack *stack = &stacks->list.items[index];
        if (stack->frames.count > 1) {
            votes += stack->frames.items[0]->is_entry;
            votes -= stack->frames.items[stack->frames.count - 1]->is_entry;
        }
    }
    votes = votes ? votes : stacks_measure_growth(stacks);
    return votes ? votes < 0 : stacks->is_newest_first;
}

const char *stacks_orient(Arena *arena, Stacks *stacks) {
    const bool is_reversed = is_newest_first(stacks);
    for (size_t index = 0; is_reversed && index < stacks->list.count; index++) {
        const Label **frames = stacks->list.items[index].frames.items;
        for (size_t low = 0, high = stacks->list.items[index].frames.count; low + 1 < high;
             low++, high--) {
            const Label *swapped = frames[low];
            frames[low] = frames[high - 1];
            frames[high - 1] = swapped;
        }
    }
    const char *order = stacks->is_vertical
                            ? is_reversed ? "newest frame on top" : "oldest frame on top"
                        : is_reversed ? "newest frame first"
                                      : "oldest frame first";
    return string_format(arena, "%s, %s", stacks->layout, order);
}

static bool shows_returns(const Stacks *stacks) {
    for (size_t index = 1; index < stacks->list.count; index++) {
        const Stack *before = &stacks->list.items[index - 1];
        const Stack *after = &stacks->list.items[index];
        const bool is_shorter = after->frames.count < before->frames.count &&
                                count_shared(before, after, false) == after->frames.count;
        const bool ends_in_library =
            is_shorter && before->frames.items[before->frames.count - 1]->function &&
            before->frames.items[before->frames.count - 1]->function->is_library;
        if (is_shorter && after->frames.count > 0 && !ends_in_library) {
            return true;
        }
    }
    return false;
}

// How many open frames lie under a stack that does not start at the entry function, as in
// "... > foo(2) > foo(1)" or "foo(2) -> foo(1)".
static size_t count_unwritten(Builder *builder, const Stack *stack) {
    const bool has_entry = builder->open.count > 0 && builder->open.items[0]->label->is_entry;
    if (stack->frames.count == 0 || stack->frames.items[0]->is_entry ||
        !(has_entry || stack->is_elided)) {
        return 0;
    }
    const size_t depth = builder_find_open(builder, stack->frames.items[0]);
    const bool points_back = stack->frames.count == 2 && depth > 1 &&
                             !stack->frames.items[0]->is_bare &&
                             builder->open.items[depth - 2]->label == stack->frames.items[1];
    if (points_back || (stack->is_elided && depth == 0)) {
        builder_fail(builder, stack->line,
                     "Write the whole stack on each line, such as `main > f(8) > g(9)`.");
    }
    return depth > 0 ? depth - 1 : has_entry;
}

static bool agrees_at(const Builder *builder, const Stack *stack, size_t base, size_t index) {
    return index < stack->frames.count && base + index < builder->open.count &&
           labels_agree(builder->open.items[base + index]->label, stack->frames.items[index]);
}

// One older frame copied wrongly, in an answer that goes a call at a time: the frames above it are
// as they were, and the next stack has it right again.
static bool is_miscopied(const Builder *builder, const Stack *stack, const Stack *next,
                         size_t index) {
    const bool is_put_right =
        next && agrees_at(builder, next, 0, index) &&
        (index + 1 == next->frames.count || agrees_at(builder, next, 0, index + 1) ||
         !agrees_at(builder, stack, 0, index + 1));
    return is_put_right && index + 1 < stack->frames.count && index < builder->open.count &&
           builder->open.items[index]->was_newest &&
           stack->frames.count <= builder->open.count + 1 &&
           (index + 2 == stack->frames.count || agrees_at(builder, stack, 0, index + 1));
}

typedef struct StackReader {
    Builder *builder;
    bool every_stack_is_a_call;
    bool shows_returns;
} StackReader;

// Whether a stack that holds no new frame shows its newest one being called afresh.
static bool is_called_again(const StackReader *reader, const Stack *stack, size_t depth) {
    const Node *newest = depth > 0 ? reader->builder->open.items[depth - 1] : NULL;
    if (!newest || newest->label->is_entry || stack->is_returning) {
        return false;
    }
    const bool is_repeat = depth == reader->builder->open.count && !newest->first_child;
    return reader->every_stack_is_a_call || (is_repeat && !reader->shows_returns &&
                                             (stack->follows_return || !stack->line->is_annotated));
}

static void take_stack(const StackReader *reader, const Stack *stack, const Stack *next) {
    Builder *builder = reader->builder;
    const int line = stack->line->source->number;
    const size_t base = count_unwritten(builder, stack);
    const Label *miscopied = NULL;
    size_t kept = 0;
    for (;; kept++) {
        if (!agrees_at(builder, stack, base, kept)) {
            if (miscopied || base > 0 || !is_miscopied(builder, stack, next, kept)) {
                break;
            }
            miscopied = stack->frames.items[kept];
        }
    }
    if (kept == stack->frames.count && is_called_again(reader, stack, base + kept)) {
        kept--;
    }
    builder_pop_to(builder, base + kept);
    if (miscopied) {
        builder_add_slip(builder,
                         string_format(builder->arena, "(%s, in this line only)", miscopied->text),
                         line);
    }
    for (; kept < stack->frames.count; kept++) {
        builder_push(builder, stack->frames.items[kept], line)->was_newest =
            kept + 1 == stack->frames.count;
    }
}

void stacks_build(Builder *builder, const Stacks *stacks, bool every_stack_is_a_call) {
    const StackReader reader = {builder, every_stack_is_a_call, shows_returns(stacks)};
    const Stack *end = stacks->list.items ? stacks->list.items + stacks->list.count : NULL;
    for (const Stack *stack = stacks->list.items; stack != end && builder_is_sound(builder);
         stack++) {
        take_stack(&reader, stack, stack + 1 != end ? stack + 1 : NULL);
    }
}
