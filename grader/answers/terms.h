// Readers for an answer, or an item, that is picked from a list of names.
#ifndef GRADER_ANSWERS_TERMS_H
#define GRADER_ANSWERS_TERMS_H

#include "grader/answers/answer.h"
#include "reference/program.h"

// Letter case is ignored, and so is the difference between a space, `-` and `_`.
typedef struct Term {
    const char *name;
    const char *aliases; // other ways to say it, with `|` between them; or NULL
} Term;

// One term, perhaps among other words. `index` is its place in `terms`.
Reading read_term(Arena *arena, const Answer *answer, const Term *terms, size_t term_count,
                  size_t *index);

// Any number of terms: `a, c`, `(a) and (c)`. Sets one flag of `chosen` for each of `terms`.
Reading read_terms(Arena *arena, const Answer *answer, const Term *terms, size_t term_count,
                   bool *chosen);

// What a course calls each region. Regions with one name are merged; NULL keeps the usual name.
typedef struct RegionNames {
    const char *names[REGION_COUNT];
} RegionNames;

// `names` may be NULL.
const char *region_name_in_force(const RegionNames *names, Region region);

// Stack, .bss, text segment, on the heap, 스택. `name` is one of the names in force.
Reading read_region(Arena *arena, const Answer *answer, const RegionNames *names,
                    const char **name);

#endif
