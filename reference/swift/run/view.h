// Swift values as plain data, read without faulting and without running the program's code.
#ifndef REFERENCE_SWIFT_RUN_VIEW_H
#define REFERENCE_SWIFT_RUN_VIEW_H

#include "reference/swift/run/runtime.h"

typedef struct Viewer {
    Arena *arena;
    const Runtime *runtime;
    size_t parts_left;
    int depth;
    bool is_being_built; // so even a temporary's states say which of its bytes are set
    bool is_all_set;     // a result, which is marked set only once its call has returned
} Viewer;

// meaning.c
Viewer swift_viewer(Arena *arena, const Machine *machine);
// As the machine numbers it; 0 for a temporary.
uint64_t swift_machine_address(const Runtime *runtime, Address address);
bool swift_is_set(const Viewer *viewer, Datum datum);
// With the address, size and type filled in.
Value swift_blank_value(const Viewer *viewer, Datum datum, ValueKind kind, const char *text);
// The value as the program means it.
Value swift_meaning(Viewer *viewer, Datum datum);
// The same, with its `drawn` form.
Value swift_view_value(Viewer *viewer, Datum datum);
// What a class reference, weak or not, leads to; else 0.
Address swift_referent(const Runtime *runtime, Datum reference);

// drawing.c
Value swift_drawn(Viewer *viewer, Datum datum);
Value swift_drawn_pointer(const Viewer *viewer, Datum word, Address address, const char *text);
bool swift_view_object(Arena *arena, const Machine *machine, const Object *object, Value *value);

// engine.c
const Routine *swift_routine_of(const Runtime *runtime, const Frame *frame);
// The variable that holds a stack address. NULL if none does, or if the frame is.
const Local *swift_local_at(const Runtime *runtime, const Frame *frame, uint64_t address);
// The value itself, through any box or address. No layout if it has none yet, or none any more.
Datum swift_local_value(const Runtime *runtime, const Frame *frame, const Local *local);

#endif
