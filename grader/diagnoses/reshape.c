// Wrong models that keep the machine's calls, but drop, reorder or regroup them.
#include "grader/diagnoses/model.h"

#include "reference/base/table.h"

// Where a call stands in the tree.
typedef struct Kinship {
    size_t parent;     // index, or SIZE_MAX
    size_t size;       // of its subtree, itself included
    size_t own_depth;  // frames of its function alive once it has started
    bool is_recursive; // somewhere, its function is called while it is running
    bool calls_deeper; // some call under it is of a recursive function
} Kinship;

static Kinship *find_kinship(Arena *arena, const CallTree *calls) {
    size_t function_count = 0;
    for (size_t i = 0; i < calls->count; i++) {
        const size_t index = calls->items[i].function->index;
        function_count = index >= function_count ? index + 1 : function_count;
    }
    Kinship *kin = ARENA_ARRAY(arena, Kinship, calls->count);
    size_t *alive = ARENA_ARRAY(arena, size_t, function_count);
    bool *recurs = ARENA_ARRAY(arena, bool, function_count);
    for (size_t i = 0; i < calls->count; i++) {
        size_t parent = i - 1;
        for (; parent != SIZE_MAX && calls->items[parent].depth >= calls->items[i].depth;
             parent = kin[parent].parent) {
            alive[calls->items[parent].function->index]--;
        }
        const size_t function = calls->items[i].function->index;
        kin[i] = (Kinship){.parent = parent, .size = 1, .own_depth = ++alive[function]};
        recurs[function] |= alive[function] > 1;
    }
    for (size_t i = calls->count; i-- > 0;) {
        kin[i].is_recursive = recurs[calls->items[i].function->index];
        if (kin[i].parent != SIZE_MAX) {
            kin[kin[i].parent].size += kin[i].size;
            kin[kin[i].parent].calls_deeper |= kin[i].is_recursive || kin[i].calls_deeper;
        }
    }
    return kin;
}

typedef enum Fate {
    FATE_KEPT,
    FATE_DROPPED,      // the calls that it makes go to its caller
    FATE_PRUNED,       // with the calls that it makes
    FATE_BESIDE_CALLER // it takes its caller's frame
} Fate;

typedef Fate Judge(const Kinship *kin, size_t index, void *context);

static CallTree sift(Arena *arena, const CallTree *calls, Judge *judge, void *context) {
    const Kinship *kin = find_kinship(arena, calls);
    uint32_t *depths = ARENA_ARRAY(arena, uint32_t, calls->count);
    CallTree kept = {0};
    for (size_t i = 0; i < calls->count;) {
        const Fate fate = judge(kin, i, context);
        depths[i] = (kin[i].parent == SIZE_MAX ? 0 : depths[kin[i].parent]) + (fate == FATE_KEPT);
        if (fate == FATE_KEPT || fate == FATE_BESIDE_CALLER) {
            LIST_APPEND(arena, &kept, calls->items[i]);
            kept.items[kept.count - 1].depth = depths[i];
        }
        i += fate == FATE_PRUNED ? kin[i].size : 1;
    }
    return kept;
}

static Fate judge_shared(const Kinship *kin, size_t index, void *context) {
    (void)context;
    return kin[index].own_depth > 1 ? FATE_BESIDE_CALLER : FATE_KEPT;
}

CallTree reshape_one_frame_a_function(Arena *arena, const CallTree *calls) {
    return sift(arena, calls, judge_shared, NULL);
}

// `context` is the range of calls that the latest base case has cut off.
static Fate judge_descent(const Kinship *kin, size_t index, void *context) {
    size_t *unwound = context;
    if (index >= unwound[0] && index < unwound[1]) {
        return FATE_PRUNED;
    }
    if (kin[index].is_recursive && !kin[index].calls_deeper) {
        size_t outermost = index;
        while (kin[outermost].parent != SIZE_MAX && kin[kin[outermost].parent].is_recursive) {
            outermost = kin[outermost].parent;
        }
        unwound[0] = index + kin[index].size;
        unwound[1] = outermost + kin[outermost].size;
    }
    return FATE_KEPT;
}

CallTree reshape_first_descent(Arena *arena, const CallTree *calls) {
    size_t unwound[2] = {0};
    return sift(arena, calls, judge_descent, unwound);
}

static Fate judge_base_case(const Kinship *kin, size_t index, void *context) {
    (void)context;
    return kin[index].is_recursive && !kin[index].calls_deeper ? FATE_DROPPED : FATE_KEPT;
}

CallTree reshape_without_base_cases(Arena *arena, const CallTree *calls) {
    return sift(arena, calls, judge_base_case, NULL);
}

static Fate judge_level(const Kinship *kin, size_t index, void *context) {
    (void)context;
    return kin[index].own_depth > 2 ? FATE_PRUNED : FATE_KEPT;
}

CallTree reshape_one_level(Arena *arena, const CallTree *calls) {
    return sift(arena, calls, judge_level, NULL);
}

// `context` is the calls. Only main keeps its frame under another.
static Fate judge_nesting(const Kinship *kin, size_t index, void *context) {
    const CallTree *calls = context;
    const uint32_t outermost = string_equal(calls->items->function->name, "main") ? 2 : 1;
    (void)kin;
    return calls->items[index].depth > outermost ? FATE_BESIDE_CALLER : FATE_KEPT;
}

CallTree reshape_never_nested(Arena *arena, const CallTree *calls) {
    CallTree context = *calls;
    return sift(arena, calls, judge_nesting, &context);
}

static Fate judge_first_call(const Kinship *kin, size_t index, void *context) {
    (void)context;
    return kin[index].is_recursive && kin[index].own_depth == 1 ? FATE_DROPPED : FATE_KEPT;
}

CallTree reshape_without_first_calls(Arena *arena, const CallTree *calls) {
    return sift(arena, calls, judge_first_call, NULL);
}

typedef struct Memory {
    const CallTree *calls;
    Table seen;
} Memory;

static Fate judge_repeat(const Kinship *kin, size_t index, void *context) {
    Memory *memory = context;
    const char *text = memory->calls->items[index].text;
    if (kin[index].is_recursive && table_get_string(&memory->seen, text)) {
        return FATE_PRUNED;
    }
    table_put_string(&memory->seen, text, memory);
    return FATE_KEPT;
}

CallTree reshape_without_repeats(Arena *arena, const CallTree *calls) {
    Memory memory = {calls, {.arena = arena}};
    return sift(arena, calls, judge_repeat, &memory);
}

static CallTree blank_copy(Arena *arena, const CallTree *calls) {
    return (CallTree){ARENA_ARRAY(arena, Call, calls->count), calls->count, calls->count};
}

CallTree reshape_never_popped(Arena *arena, const CallTree *calls) {
    CallTree piled = blank_copy(arena, calls);
    for (size_t i = 0; i < calls->count; i++) {
        piled.items[i] = calls->items[i];
        piled.items[i].depth = (uint32_t)i + 1;
    }
    return piled;
}

// Before a call returns, every call up to its last has returned, except its callers and itself.
static size_t place_in_return_order(const CallTree *calls, const Kinship *kin, size_t index) {
    return index + kin[index].size - calls->items[index].depth;
}

CallTree reshape_mirrored(Arena *arena, const CallTree *calls) {
    const Kinship *kin = find_kinship(arena, calls);
    CallTree mirrored = blank_copy(arena, calls);
    for (size_t i = 0; i < calls->count; i++) {
        mirrored.items[calls->count - 1 - place_in_return_order(calls, kin, i)] = calls->items[i];
    }
    return mirrored;
}

// Piled up in the order of their returns, on main if there is one.
CallTree reshape_return_order(Arena *arena, const CallTree *calls) {
    const Kinship *kin = find_kinship(arena, calls);
    const bool has_main = string_equal(calls->items->function->name, "main");
    CallTree ordered = blank_copy(arena, calls);
    for (size_t i = 0; i < calls->count; i++) {
        ordered.items[(place_in_return_order(calls, kin, i) + has_main) % calls->count] =
            calls->items[i];
    }
    return reshape_never_popped(arena, &ordered);
}
