// Small pieces of English, and text made safe to show.
#ifndef GRADER_BASE_WORDS_H
#define GRADER_BASE_WORDS_H

#include "reference/base/list.h"
#include "reference/base/source.h"

#include <stdint.h>

// "1 frame", "4 frames".
const char *words_count(Arena *arena, uint64_t count, const char *noun);
// "1st", "2nd", "11th".
const char *words_ordinal(Arena *arena, uint64_t number);
// "a, b and c", with "and" or "or" as the conjunction.
const char *words_join(Arena *arena, const StringList *words, const char *conjunction);
// "8", "4.5" or "0.33".
const char *words_score(Arena *arena, double score);

// From an array that ends in NULL.
StringList words_list(Arena *arena, const char *const *words);
bool words_contain(const StringList *words, const char *word);
// By their bytes.
void words_sort(StringList *words);
// The known word that `word` is probably a slip for, or NULL.
const char *words_nearest(const char *word, const StringList *known);
// The end of a message about an unknown word: "did you mean 'x'?", or else "use a, b or c".
const char *words_suggest(Arena *arena, const char *word, const StringList *known);

// Appends text so that it can't act on a terminal: controls other than tab and newline, marks that
// reorder text, and bytes that are not UTF-8 become escapes such as \x1b. The bytes are
// part of a NUL-terminated string.
void text_append_visible(Text *text, const char *bytes, size_t length);
// The same as a string on one line, so with tabs and newlines escaped too.
const char *string_visible(Arena *arena, const char *string);
// Appends each line of `lines`, made visible, after `prefix` and with a newline at its end.
void text_append_indented(Text *text, const char *prefix, const char *lines);
// Appends a paragraph, made visible, that starts at column `indent`; a `width` of 0 never wraps.
// Later lines are indented too, so no text can pass for a line of ours.
void text_append_paragraph(Text *text, const char *paragraph, size_t indent, size_t width);
// Whether the bytes need no escapes.
bool bytes_are_visible(const char *bytes, size_t length);
// About how many columns visible text takes on a terminal.
size_t string_width(const char *string);
// At most `limit` bytes, cut between characters and ending in "..." if cut.
const char *string_shorten(Arena *arena, const char *string, size_t limit);
// Visible, on one line and at most `columns` wide, ending in "..." if cut.
const char *string_fit(Arena *arena, const char *string, size_t columns);

// The line at `*offset`, without its LF, CRLF or CR, moving `*offset` past it. False at the end.
bool bytes_next_line(const char *bytes, size_t length, size_t *offset, const char **line,
                     size_t *line_length);

// "file:3:9: error: message", then the line and a caret, all visible. `severity` is such as
// "error".
void text_append_diagnostic(Text *text, const Diagnostic *diagnostic, const char *severity);

#endif
