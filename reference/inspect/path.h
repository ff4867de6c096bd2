// A name such as foo.p->next, resolved as far as it can be without running the program.
#ifndef REFERENCE_INSPECT_PATH_H
#define REFERENCE_INSPECT_PATH_H

#include "reference/program.h"

typedef struct PathStep {
    bool follows_pointer;
    int64_t offset; // added afterwards
    const Type *type;
} PathStep;

typedef struct Path {
    const Function *function; // if it names one; else it starts at the variable
    const Variable *variable;
    LIST_OF(PathStep) steps;
    const Type *type;
    bool is_through_pointer;
} Path;

// Returns what is wrong with the name, or NULL.
const char *path_parse(Arena *arena, const Program *program, const char *name, Path *path);

#endif
