// Program text in, a runnable program out.
#ifndef REFERENCE_COMPILE_H
#define REFERENCE_COMPILE_H

#include "reference/base/source.h"
#include "reference/conventions/convention.h"
#include "reference/program.h"

// Finds the file that `#include "name"` means inside `includer`. Returns NULL if there is none,
// after setting `refusal` if the name is one that may not be read.
typedef const SourceFile *IncludeReader(void *context, const SourceFile *includer, const char *name,
                                        const char **refusal);

// Ways to run a program as a mistaken student would, to see whether an answer fits the mistake.
typedef enum Alteration {
    ALTERATION_NONE,
    ALTERATION_SHARED_FRAME,              // all calls of a recursive function share its variables
    ALTERATION_NOTHING_AFTER_RECURSION,   // a recursive call's caller returns with it
    ALTERATION_LATER_STATEMENTS_FIRST,    // what follows a recursive call runs before it
    ALTERATION_ARGUMENT_CHANGES_VARIABLE, // f(a - 1) is f(a = a - 1)
    ALTERATION_BASE_CASE_MISJUDGED,       // a recursive function's first test is off by one
    ALTERATION_STATIC_LOCALS_AUTOMATIC,
    ALTERATION_COUNT,
} Alteration;

enum {
    OPEN_CHOICES = 4
};

typedef struct CompileOptions {
    const Convention *convention; // NULL for the default
    const char *call;             // "f(6)": start there and not at main; or NULL
    const char *start;            // "rsp=0x8000, rdi=3": what a listing starts from; or NULL
    const char *isa;              // a listing's instruction set; NULL to go by its text
    const char *dialect;          // likewise
    // The listing is a function for a C program to call, and may call these names of that
    // program's.
    bool is_guest;
    StringList outside_names;
    Semantics semantics;
    bool right_to_left;   // evaluate operands and arguments as a compiler may, without saying so
    unsigned open_choice; // below OPEN_CHOICES: which way to settle all that Swift leaves open

    // Run as another machine might: the code, the statics and the heap lie elsewhere, and what
    // depends on the processor comes out otherwise. A key must not change with this.
    bool is_displaced;
    Alteration alteration;
    IncludeReader *read_include; // or NULL
    void *include_context;
    // Or NULL. Compiles into one arena, of one source with one call and convention, may share this
    // place, which starts as NULL. A language keeps there what it need not read again.
    const void **tokens;
} CompileOptions;

// The languages in turn, then NULL.
const Language *language_at(size_t index);
// NULL if no language has the name's extension.
const Language *language_of_file(const char *name);

// The file's name picks the language. Returns NULL and fills `error` if the program is refused.
// The program lives in the arena, borrows `source`, and may be run any number of times.
const Program *program_compile(Arena *arena, const SourceFile *source,
                               const CompileOptions *options, Diagnostic *error);

#endif
