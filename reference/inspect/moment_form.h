// A moment once it has been read.
#ifndef REFERENCE_INSPECT_MOMENT_FORM_H
#define REFERENCE_INSPECT_MOMENT_FORM_H

#include "reference/moment.h"

typedef enum MomentKind {
    MOMENT_PEAK,
    MOMENT_END,
    MOMENT_FAULT,
    MOMENT_LINE,
    MOMENT_CALL,
    MOMENT_RETURN,
    MOMENT_PRINT,
    MOMENT_MARKER,
} MomentKind;

struct Moment {
    const Program *program;
    const char *written;
    MomentKind kind;
    uint64_t occurrence; // from 1
    int line;
    const char *text; // a call as written, what is printed, or a marker's name
    const Function *function;
    bool has_arguments;
    StringList arguments;
};

#endif
