// Small pieces of English, and text made safe to show.
#ifndef GRADER_BASE_WORDS_H
#define GRADER_BASE_WORDS_H

#include "reference/base/list.h"
#include "reference/base/source.h"

#include <stdint.h>

// "1 frame", "4 frames".
const char *words_count(Arena *arena, uint64_t count, const char *noun);
// "a, b and c", with "and" or "or" as the conjunction.
const char *words_join(Arena *arena, const StringList *words, const char *conjunction);
// "8", "4.5" or "0.33".
const char *words_score(Arena *arena, double score);

// The known word that `word` is probably a slip for, or NULL.
const char *words_nearest(const char *word, const StringList *known);
// The end of a message about an unknown word: "did you mean 'x'?", or else "use a, b or c".
const char *words_suggest(Arena *arena, const char *word, const StringList *known);

// Appends text so that it can't act on a terminal: controls other than tab and newline, marks that
// reorder text, and bytes that are not UTF-8 become escapes such as \x1b.
void text_append_visible(Text *text, const char *bytes, size_t length);
// Appends each line of `lines`, made visible, after `prefix` and with a newline at its end.
void text_append_indented(Text *text, const char *prefix, const char *lines);
// At most `limit` bytes, cut between characters and ending in "..." if cut.
const char *string_shorten(Arena *arena, const char *string, size_t limit);

// "file:3:9: error: message", then the line and a caret, all visible. `severity` is such as
// "error".
void text_append_diagnostic(Text *text, const Diagnostic *diagnostic, const char *severity);

#endif
