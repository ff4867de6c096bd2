// What the files of this folder share.
#ifndef GRADER_CONFINED_CONFINER_H
#define GRADER_CONFINED_CONFINER_H

#include "grader/confined/confined.h"
#include "sandbox/clean_room.h"
#include "sandbox/compiler/compiler.h"

enum {
    CONFINER_KEPT_VARIANTS = 48,
};

typedef struct KeptVariant {
    Arena *arena; // NULL while the place is free
    const Exercise *exercise;
    const char *label;
    Variant *variant; // NULL if the exercise is bad
    Diagnostic error;
    uint64_t last_use;
    unsigned readings;
} KeptVariant;

struct Confiner {
    Arena *arena;
    bool has_room;
    CleanRoom room;
    StringList secrets;
    bool has_tried_compiler;
    Compiler compiler;
    const char *compiler_problem;
    KeptVariant variants[CONFINER_KEPT_VARIANTS];
    uint64_t uses;
};

// Before each child that marks against a kept variant. What a child works out is lost with it, so
// the form and diagnoses of a variant in demand are made here, once.
void confiner_prepare_reading(Confiner *confiner, const Variant *variant);

// Where students' code is simulated. Opened when it is first wanted.
CleanRoom confiner_room(Confiner *confiner);

// Chosen when it is first wanted. Returns NULL and sets `problem` if none can be confined.
const Compiler *confiner_compiler(Confiner *confiner, const char **problem);

#endif
