// Grows a call tree, for the readers of each notation.
#ifndef GRADER_ANSWERS_TRACE_BUILDER_H
#define GRADER_ANSWERS_TRACE_BUILDER_H

#include "grader/answers/trace/scan.h"
#include "grader/answers/trace/trace.h"

typedef struct Node {
    const Label *label;
    int line;
    int column;       // in a tree
    bool is_finished; // its own line says that it returns

    struct Node *parent;
    struct Node *first_child;
    struct Node *last_child;
    struct Node *sibling;
} Node;

typedef struct Builder {
    Arena *arena;
    Node root; // above the outermost frames
    LIST_OF(Node *) open;
    size_t node_count;
    size_t label_count;
    size_t *open_counts; // by label
    Node **latest;       // by label
    const char *notation;
    Reading failure; // READ_OK while all is well
} Builder;

Builder *builder_start(Arena *arena, size_t label_count);

// Past TRACE_MAX_CALLS this sets the builder's failure.
Node *builder_push(Builder *builder, const Label *label, int line);
void builder_pop_to(Builder *builder, size_t depth);
// The depth, from 1, of the newest open frame that agrees with the label; 0 if there is none.
size_t builder_find_open(const Builder *builder, const Label *label);
// Makes the stack what it was when that frame was the newest.
void builder_reopen(Builder *builder, Node *node);
// Records a mistake that is no frame, such as a pop of what was never pushed, as one wrong call.
void builder_add_slip(Builder *builder, const char *description, int line);
void builder_fail(Builder *builder, const TraceLine *line, const char *advice);

static inline bool builder_is_sound(const Builder *builder) {
    return builder->failure.status == READ_OK;
}

Trace builder_finish(const Builder *builder);

#endif
