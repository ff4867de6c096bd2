// Traces as text.
#include "grader/answers/trace/trace.h"

#include "grader/base/visible.h"
#include "reference/base/message.h"

enum {
    SHOWN_CALLS = 24,
    SHOWN_LEVELS = 16,
    SHOWN_LABEL_BYTES = 80,
    // Beyond this many frames in all, a stack a line is too long to read.
    MOST_WRITTEN_FRAMES = 4000,
};

const char *trace_describe(Arena *arena, const Trace *trace, size_t focus) {
    const size_t count = trace->calls.count;
    const size_t start =
        count > SHOWN_CALLS && focus > SHOWN_CALLS / 2 ? focus - SHOWN_CALLS / 2 : 0;
    const size_t end = start + SHOWN_CALLS < count ? start + SHOWN_CALLS : count;
    uint32_t least = UINT32_MAX;
    for (size_t index = start; index < end; index++) {
        least = trace->calls.items[index].depth < least ? trace->calls.items[index].depth : least;
    }
    Text text = {.arena = arena};
    text_printf(&text, "%s\n",
                SAY(arena, "({notation}; here each call is under its caller)",
                    WITH("notation", trace->notation)));
    text_append(&text, start > 0 ? "...\n" : "");
    for (size_t index = start; index < end; index++) {
        const WrittenCall *call = &trace->calls.items[index];
        const uint32_t level = call->depth - least;
        text_append_repeated(&text, ' ', 2 * (level < SHOWN_CALLS ? level : SHOWN_CALLS));
        text_printf(&text, "%s\n", string_shorten(arena, call->label->text, SHOWN_LABEL_BYTES));
    }
    text_append(&text, end < count ? "...\n" : "");
    if (trace->had_library_calls) {
        text_printf(&text, "%s\n", SAY(arena, "Library calls are not frames, so were left out."));
    }
    return text_string(&text);
}

static const char *frame_text(const TraceKey *key, const Call *call) {
    const bool is_main = call->function == key->program->main && key->entry_is_alone;
    return is_main ? call->function->name : call->text;
}

const char *trace_describe_stack(Arena *arena, const TraceKey *key, size_t index) {
    const uint32_t depth = key->calls.items[index].depth;
    const Call **frames = ARENA_ARRAY(arena, const Call *, depth + 1);
    for (size_t earlier = 0; earlier <= index; earlier++) {
        const Call *call = &key->calls.items[earlier];
        frames[call->depth <= depth ? call->depth : 0] = call;
    }
    Text text = {.arena = arena};
    for (uint32_t level = 1; level <= depth; level++) {
        if (depth > SHOWN_LEVELS && level == SHOWN_LEVELS / 2) {
            text_append(&text, " > ...");
            level = depth - SHOWN_LEVELS / 2 + 1;
        }
        text_printf(&text, "%s%s", level > 1 ? " > " : "", frame_text(key, frames[level]));
    }
    return text_string(&text);
}

static const char *write_events(Arena *arena, const TraceKey *key) {
    Text text = {.arena = arena};
    uint32_t depth = 0;
    for (size_t index = 0; index <= key->calls.count; index++) {
        const Call *call = index < key->calls.count ? &key->calls.items[index] : NULL;
        for (; depth > 0 && (!call || depth >= call->depth); depth--) {
            text_append(&text, "pop\n");
        }
        if (call) {
            text_printf(&text, "push %s\n", frame_text(key, call));
            depth++;
        }
    }
    return text_string(&text);
}

static const char *write_stacks(Arena *arena, const TraceKey *key) {
    Text text = {.arena = arena};
    Text stack = {.arena = arena};
    size_t *lengths = ARENA_ARRAY(arena, size_t, key->calls.count + 1); // of `stack`, by depth
    uint32_t depth = 0;
    for (size_t index = 0; index < key->calls.count; index++) {
        const Call *call = &key->calls.items[index];
        // Only the lines for returns tell a call made twice from a line written twice.
        while (key->has_twins && depth >= call->depth && --depth > 0) {
            text_append_bytes(&text, stack.bytes, lengths[depth]);
            text_append(&text, "\n");
        }
        depth = call->depth;
        stack.length = lengths[depth - 1];
        text_printf(&stack, "%s%s", stack.length ? " > " : "", frame_text(key, call));
        lengths[depth] = stack.length;
        text_printf(&text, "%s\n", text_string(&stack));
    }
    return text_string(&text);
}

const char *trace_write_key(Arena *arena, const TraceKey *key) {
    uint64_t frame_count = 0;
    for (size_t index = 0; index < key->calls.count; index++) {
        frame_count += key->calls.items[index].depth;
    }
    // Stacks are told apart by their entry function, so it must not be in one twice.
    const bool suits_stacks = frame_count <= MOST_WRITTEN_FRAMES && !key->entry_recurs;
    return suits_stacks ? write_stacks(arena, key) : write_events(arena, key);
}
