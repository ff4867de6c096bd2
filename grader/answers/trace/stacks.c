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

// One older frame copied wrongly: the frames above it are as they were, and the next stack has it
// right again.
static bool is_miscopied(const Builder *builder, const Stack *stack, const Stack *next,
                         size_t index) {
    return next && agrees_at(builder, next, 0, index) && index + 1 < stack->frames.count &&
           stack->frames.count <= builder->open.count + 1 &&
           (index + 2 == stack->frames.count || agrees_at(builder, stack, 0, index + 1));
}

typedef struct StackReader {
    Builder *builder;
    StackReading reading;
    bool shows_returns;
    bool has_differed; // from the stacks as written
} StackReader;

// Whether a stack that holds no new frame shows its newest one being called afresh. With no lines
// for returns anywhere, every line is a call.
static bool is_called_again(StackReader *reader, const Stack *stack, size_t depth) {
    const Node *newest = depth > 0 ? reader->builder->open.items[depth - 1] : NULL;
    if (!newest || newest->label->is_entry || stack->is_returning) {
        return false;
    }
    const bool is_repeat = depth == reader->builder->open.count && !newest->first_child;
    if (is_repeat && !reader->shows_returns &&
        (stack->follows_return || !stack->line->is_annotated)) {
        return true;
    }
    reader->has_differed |= reader->reading == STACKS_EACH_A_CALL;
    return reader->reading == STACKS_EACH_A_CALL;
}

static void take_stack(StackReader *reader, const Stack *stack, const Stack *next) {
    Builder *builder = reader->builder;
    const int line = stack->line->source->number;
    const size_t base = count_unwritten(builder, stack);
    size_t kept = 0;
    while (agrees_at(builder, stack, base, kept)) {
        kept++;
    }
    const Label *miscopied = NULL;
    if (reader->reading == STACKS_MISCOPIED && base == 0 &&
        is_miscopied(builder, stack, next, kept)) {
        miscopied = stack->frames.items[kept++];
        reader->has_differed = true;
        while (agrees_at(builder, stack, base, kept)) {
            kept++;
        }
    }
    if (kept > 0 && kept == stack->frames.count && is_called_again(reader, stack, base + kept)) {
        kept--;
    }
    builder_pop_to(builder, base + kept);
    if (miscopied) {
        builder_add_slip(builder,
                         string_format(builder->arena, "(%s, in this line only)", miscopied->text),
                         line);
    }
    for (; kept < stack->frames.count; kept++) {
        builder_push(builder, stack->frames.items[kept], line);
    }
}

bool stacks_build(Builder *builder, const Stacks *stacks, StackReading reading) {
    StackReader reader = {
        .builder = builder, .reading = reading, .shows_returns = shows_returns(stacks)};
    for (size_t index = 0; index < stacks->list.count && builder_is_sound(builder); index++) {
        const Stack *stack = &stacks->list.items[index];
        take_stack(&reader, stack, index + 1 < stacks->list.count ? stack + 1 : NULL);
    }
    return reader.has_differed;
}

bool stacks_are_complete(const Stacks *stacks) {
    size_t depth = stacks->list.count ? stacks->list.items->frames.count : 0;
    for (size_t index = 1; index < stacks->list.count; index++) {
        const size_t next = stacks->list.items[index].frames.count;
        if (next != depth + 1 && next + 1 != depth) {
            return false;
        }
        depth = next;
    }
    return depth <= 1;
}

bool stacks_lack_arguments(const Stacks *stacks) {
    for (size_t index = 0; index < stacks->list.count; index++) {
        const Stack *stack = &stacks->list.items[index];
        const Label *newest =
            stack->frames.count ? stack->frames.items[stack->frames.count - 1] : NULL;
        if (newest && newest->is_bare && newest->function && !newest->function->is_library &&
            !newest->is_entry && newest->function->parameter_count > 0) {
            return true;
        }
    }
    return false;
}
