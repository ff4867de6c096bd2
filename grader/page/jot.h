// JSON written straight into a text, for the page: WebAssembly has no Jansson. Commas are added as
// needed, and `key` is NULL outside an object. The result is safe inside a <script> element.
#ifndef GRADER_PAGE_JOT_H
#define GRADER_PAGE_JOT_H

#include "reference/base/list.h"
#include "reference/base/text.h"

#include <stdint.h>

// The bracket is { or [, and then } or ].
void jot_open(Text *json, const char *key, char bracket);
void jot_close(Text *json, char bracket);

// NULL gives null.
void jot_string(Text *json, const char *key, const char *string);
void jot_bytes(Text *json, const char *key, const char *bytes, size_t length);
// The same with controls and marks that reorder text as escapes, as text_append_visible has them.
void jot_visible(Text *json, const char *key, const char *string);
void jot_visible_list(Text *json, const char *key, const StringList *strings);
void jot_integer(Text *json, const char *key, int64_t integer);
void jot_flag(Text *json, const char *key, bool flag);
// To two decimals.
void jot_score(Text *json, const char *key, double score);

#endif
