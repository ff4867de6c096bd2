// Finds the thing that an exercise names: x, foo.x, global.x, foo.x@7 (declared on line 7), *p,
// p->next, a[2], s.member, "text", or a function.
#ifndef REFERENCE_LOCATE_H
#define REFERENCE_LOCATE_H

#include "reference/moment.h"

typedef struct Location {
    Region region;
    const Type *type;
    const Variable *variable; // that holds it; NULL for a heap block, code or argv's strings
    const Function *function; // if it is a function
    bool is_through_pointer;
    bool is_sized_at_run_time;
    // Only with a moment:
    bool is_alive;
    const Value *value; // NULL if it is not alive
} Location;

// With a moment, a local means the one in the newest frame of its function. With none, a name that
// goes through a pointer must lead to one region whenever it leads anywhere. Returns false and sets
// `problem` if the name is unknown or ambiguous, or has no single answer.
bool program_locate(Arena *arena, const Program *program, const RunOptions *options,
                    const char *name, const Moment *moment, Location *location,
                    const char **problem);

#endif
