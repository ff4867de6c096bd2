// Which value each parameter has, and who gets which.
#ifndef GRADER_EXERCISES_ASSIGNMENT_H
#define GRADER_EXERCISES_ASSIGNMENT_H

#include "grader/exercises/exercise.h"

typedef struct Assignment {
    const char *const *values; // one for each parameter, in declared order
    const char *label; // "n=4, word=red": equal labels mean one variant; "" if no parameters
} Assignment;

typedef LIST_OF(Assignment) AssignmentList;

Assignment assignment_default(Arena *arena, const Exercise *exercise);

// Depends only on the salt, the parameters and the id, and must never change. The id is already
// folded: outside the core, call assignment_for_student (grader/files/load.h).
Assignment assignment_draw(Arena *arena, const Exercise *exercise, const char *folded_id);

// The default, then every other variant, or a fixed sample if that would be more than `limit` in
// all. A sample has each parameter's first and last value if `limit` is at least 3.
AssignmentList assignment_sample(Arena *arena, const Exercise *exercise, size_t limit);

// Whether a student can get it, as the default may not be among the choices.
bool assignment_is_drawn(const Exercise *exercise, const Assignment *assignment);

// How many variants students can get; UINT64_MAX if more than that.
uint64_t exercise_variant_count(const Exercise *exercise);
// Whether some student would get other than the default.
bool exercise_has_variants(const Exercise *exercise);

// How much of the start of `text` could be a parameter's name.
size_t parameter_name_length(const char *text);

// These replace each ${name}, and report an error for a name that is no parameter.
const SourceFile *assignment_fill_file(const Reporter *reporter, const Exercise *exercise,
                                       const Assignment *assignment, const SourceFile *file);
const Tree *assignment_fill_tree(const Reporter *reporter, const Exercise *exercise,
                                 const Assignment *assignment, const Tree *tree);

#endif
