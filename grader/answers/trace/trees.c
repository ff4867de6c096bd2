// Notations that give each call's parent, and not the order of events.
#include "grader/answers/trace/events.h"

#include "grader/answers/plain.h"

// Whether the line reports the return of a call that an earlier line made, which it then pops.
static bool take_return_line(Builder *builder, const TraceLine *line, const Piece *frame,
                             int column) {
    const Piece *verb = trace_line_find(line, PIECE_RETURN);
    verb = verb ? verb : trace_line_find(line, PIECE_RESUME);
    if (!verb || trace_line_find(line, PIECE_CALL)) {
        return false;
    }
    for (size_t depth = builder->open.count; depth > 0 && verb > frame; depth--) {
        const Node *node = builder->open.items[depth - 1];
        const bool is_level =
            node->column == column || (node->column < column && !frame->label->is_bare);
        if (node->label == frame->label && is_level && !node->is_finished) {
            builder_pop_to(builder, depth - (verb->kind == PIECE_RETURN));
            return true;
        }
        if (node->column < column) {
            break;
        }
    }
    return verb < frame;
}

static void add_branch(Builder *builder, const TraceLine *line, const Piece *frame, int column) {
    // A step's number grows a digit at 10, which moves its frame by a column.
    const int slack = line->is_numbered;
    size_t depth = builder->open.count;
    while (depth > 0 && builder->open.items[depth - 1]->column + slack >= column) {
        depth--;
    }
    builder_pop_to(builder, depth);
    Node *node = builder_push(builder, frame->label, line->source->number);
    node->column = column;
    node->is_finished = trace_line_find(line, PIECE_RETURN) != NULL;
}

void indented_tree_build(Builder *builder, const TraceLines *lines) {
    builder->notation = "an indented tree";
    for (size_t index = 0; index < lines->count && builder_is_sound(builder); index++) {
        const TraceLine *line = &lines->items[index];
        const Piece *frame = trace_line_find(line, PIECE_FRAME);

        const bool is_last_word = frame && frame->label->is_entry && builder->node_count > 0;
        if (!frame || line->is_prose || is_last_word ||
            take_return_line(builder, line, frame, line->column)) {
            continue;
        }
        add_branch(builder, line, frame, line->column);
        // main -> foo(3) -> foo(2), with later branches lined up under them.
        while (++frame < line->pieces + line->count && frame->kind == PIECE_FRAME &&
               plain_is_one_of(frame->separator, ">-")) {
            add_branch(builder, line, frame, frame->column);
        }
    }
}

// The lines that list one caller's calls. Its calls take them in turn, and share the last.
typedef struct Definitions {
    LIST_OF(const TraceLine *) lines;
    size_t used;
    bool is_called;
} Definitions;

typedef struct Expansion {
    const TraceLine *line;
    size_t next; // piece
} Expansion;

static const Piece *find_caller(const TraceLine *line) {
    return line->count > 0 && line->pieces->kind == PIECE_FRAME && !line->is_prose ? line->pieces
                                                                                   : NULL;
}

static Expansion start_call(Builder *builder, Definitions *definitions, const Label *label,
                            int line) {
    Definitions *own = &definitions[label->index];
    builder_push(builder, label, line);
    if (own->lines.count == 0) {
        return (Expansion){0};
    }
    if (own->used == own->lines.count && builder->open_counts[label->index] > 1) {
        builder_fail(builder, own->lines.items[0],
                     "That frame would call itself for ever. Write a stack a line, with the "
                     "arguments, such as `main > f(8) > g(9)`.");
    }
    own->used += own->used < own->lines.count;
    return (Expansion){own->lines.items[own->used - 1], 1};
}

static void expand(Builder *builder, Definitions *definitions, const TraceLine *root) {
    LIST_OF(Expansion) pending = {0};
    const size_t base = builder->open.count;
    const Expansion first =
        start_call(builder, definitions, root->pieces->label, root->source->number);
    LIST_APPEND(builder->arena, &pending, first);
    while (pending.count > 0 && builder_is_sound(builder)) {
        Expansion *top = &pending.items[pending.count - 1];
        if (!top->line || top->next == top->line->count) {
            builder_pop_to(builder, base + --pending.count);
            continue;
        }
        const Piece *piece = &top->line->pieces[top->next++];
        if (piece->kind == PIECE_FRAME) {
            const Expansion call =
                start_call(builder, definitions, piece->label, top->line->source->number);
            LIST_APPEND(builder->arena, &pending, call);
        }
    }
}

void call_lists_build(Builder *builder, const TraceLines *lines) {
    builder->notation = "a list of who calls whom";
    Definitions *definitions = ARENA_ARRAY(builder->arena, Definitions, builder->label_count);
    const TraceLine *end = lines->items + lines->count;
    const TraceLine *entry = NULL;
    for (const TraceLine *line = lines->items; line < end; line++) {
        const Piece *caller = find_caller(line);
        entry = caller && caller->label->is_entry && !entry ? line : entry;
        if (caller && line->frame_count > 1) {
            LIST_APPEND(builder->arena, &definitions[caller->label->index].lines, line);
        }
        for (size_t index = 1; caller && index < line->count; index++) {
            if (line->pieces[index].kind == PIECE_FRAME) {
                definitions[line->pieces[index].label->index].is_called = true;
            }
        }
    }
    // An entry function that is only named is the caller of whatever nobody else calls.
    if (entry && definitions[entry->pieces->label->index].lines.count == 0) {
        builder_push(builder, entry->pieces->label, entry->source->number);
    }
    for (const TraceLine *line = lines->items; line < end && builder_is_sound(builder); line++) {
        const Definitions *own =
            find_caller(line) ? &definitions[line->pieces->label->index] : NULL;
        if (own && !own->is_called && own->used < own->lines.count) {
            expand(builder, definitions, line);
        }
    }
}
