// YAML and JSON in, as a plain tree, and JSON out.
#ifndef GRADER_FILES_DOCUMENT_H
#define GRADER_FILES_DOCUMENT_H

#include "grader/base/tree.h"

#include <jansson.h>

enum {
    DOCUMENT_MAX_NESTING = 32,
    DOCUMENT_MAX_ALIASES = 100,
    // An alias counts as all that it stands for, and a text as one more for each 64 bytes.
    DOCUMENT_MAX_VALUES = 200000,
};

// `file` is UTF-8. JSON is read as the YAML that it is. Returns NULL and fills `error` if it is
// malformed, empty or past a limit.
const Tree *document_parse(Arena *arena, const SourceFile *file, Diagnostic *error);

// A JSON string from any bytes, with U+FFFD for what is not UTF-8. NULL gives JSON's null.
json_t *document_string(Arena *arena, const char *text);
json_t *document_bytes(Arena *arena, const char *bytes, size_t length);
// Every scalar becomes a string.
json_t *document_from_tree(Arena *arena, const Tree *tree);
json_t *document_strings(Arena *arena, const StringList *texts);
// 8 and not 8.0.
json_t *document_number(double number);
// null for line 0.
json_t *document_line(int line);
// Appends the value, indented and ending in a newline, and releases it.
void document_append_json(Text *text, json_t *value);
// The same on one line, with no newline.
void document_append_json_line(Text *text, json_t *value);

// Runs `work` with its JSON values in the arena, which is quicker than the heap. None may outlive
// it.
void document_work_in(Arena *arena, void (*work)(void *context), void *context);

#endif
