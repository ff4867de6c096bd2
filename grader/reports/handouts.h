// The forms in which a handout is written. A format is one function and one row in handouts.c.
#ifndef GRADER_REPORTS_HANDOUTS_H
#define GRADER_REPORTS_HANDOUTS_H

#include "grader/exercises/variant.h"

typedef struct HandoutFormat {
    const char *name;
    const char *extension; // without its dot
    void (*write)(Text *text, const Variant *variant, const char *student);
} HandoutFormat;

// The formats in turn, then NULL. The first is the default.
const HandoutFormat *handout_format_at(size_t index);

#endif
