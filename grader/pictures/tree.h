// The call tree. A large one keeps its top levels and counts the rest, so memory does not grow with
// the number of calls.
#ifndef GRADER_PICTURES_TREE_H
#define GRADER_PICTURES_TREE_H

#include "reference/inspect.h"

typedef struct Branch Branch;

struct Branch {
    const char *call;   // "foo(3)", or "12 more calls" for a fold; visible and short
    const char *result; // or NULL
    uint64_t number;    // in order of calling, from 1; 0 for a fold
    bool has_returned;
    LIST_OF(Branch *) branches;
};

typedef struct TreePicture {
    RunResult result;
    Branch root; // stands for no call; its branches are the outermost calls
} TreePicture;

// The options' observer is unused.
TreePicture tree_record(Arena *arena, const Program *program, const RunOptions *options,
                        size_t max_calls);

void tree_draw_text(Text *text, const TreePicture *tree);
void tree_draw_svg(Text *text, const TreePicture *tree);
void tree_draw_dot(Text *text, const TreePicture *tree);

#endif
