// The tables behind library_find and library_header. Each ends with a row that has no name.
#ifndef REFERENCE_C_LIBRARY_ENTRIES_H
#define REFERENCE_C_LIBRARY_ENTRIES_H

#include "reference/c/library/library.h"

// clang-format off
#define NATIVE(result, name, parameters, native) \
    {name, result " " name "(" parameters ");", native, NULL}
#define DEFINED(result, name, parameters, body) \
    {name, result " " name "(" parameters ");", NULL, result " " name "(" parameters ") {" body "}"}
#define OBJECT(type, name, value) \
    {name, "extern " type " " name ";", NULL, type " " name " = " value ";"}
#define END_OF_ENTRIES {NULL, NULL, NULL, NULL}
// clang-format on

extern const LibraryEntry allocation_entries[];
extern const LibraryEntry builtin_entries[];
extern const LibraryEntry character_entries[];
extern const LibraryEntry clock_entries[];
extern const LibraryEntry error_entries[];
extern const LibraryEntry file_entries[];
extern const LibraryEntry locale_entries[];
extern const LibraryEntry math_entries[];
extern const LibraryEntry number_entries[];
extern const LibraryEntry print_entries[];
extern const LibraryEntry process_entries[];
extern const LibraryEntry random_entries[];
extern const LibraryEntry scan_entries[];
extern const LibraryEntry sort_entries[];
extern const LibraryEntry string_entries[];
extern const LibraryEntry transfer_entries[];
extern const LibraryEntry wide_string_entries[];

// Every table of entries, then NULL.
extern const LibraryEntry *const library_tables[];

typedef struct LibraryHeader {
    const char *name;
    const char *text;
} LibraryHeader;

#define DEFINE(name, value) "#define " name " " value "\n"
// A header that takes effect once, however often it is included.
#define GUARDED(guard, text) "#ifndef " guard "\n#define " guard " 1\n" text "#endif\n"

extern const LibraryHeader language_headers[];
extern const LibraryHeader hosted_headers[];

#endif
