#include "grader/base/visible.h"

#include "reference/base/bounds.h"
#include "reference/base/list.h"
#include "reference/base/utf8.h"

#include <string.h>

enum {
    NARROWEST_PARAGRAPH = 30,
    QUOTED_BEFORE = 80, // bytes of a long line that are quoted on each side of a caret
    QUOTED_AFTER = 80,
};

static bool acts_on_terminal(uint32_t code) {
    return (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0) ||
           (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ||
           code == 0xfffe || code == 0xffff; // which XML forbids
}

static size_t count_visible(const char *bytes, size_t length) {
    size_t offset = 0;
    while (offset < length) {
        if (bytes[offset] >= ' ' && bytes[offset] <= '~') {
            offset++;
            continue;
        }
        uint32_t code;
        const size_t size = utf8_decode(bytes + offset, &code);
        if (size == 0 || size > length - offset || acts_on_terminal(code)) {
            break;
        }
        offset += size;
    }
    return offset;
}

bool bytes_are_visible(const char *bytes, size_t length) {
    return count_visible(bytes, length) == length;
}

void text_append_visible(Text *text, const char *bytes, size_t length) {
    for (size_t offset = 0; offset < length;) {
        const size_t visible = count_visible(bytes + offset, length - offset);
        text_append_bytes(text, bytes + offset, visible);
        offset += visible;
        if (offset < length) {
            text_printf(text, "\\x%02x", (unsigned char)bytes[offset++]);
        }
    }
}

const char *string_visible(Arena *arena, const char *string) {
    Text text = {.arena = arena};
    while (*string) {
        const size_t length = strcspn(string, "\n\t");
        text_append_visible(&text, string, length);
        string += length;
        if (*string) {
            text_append(&text, *string++ == '\n' ? "\\n" : "\\t");
        }
    }
    return text_string(&text);
}

bool bytes_next_line(const char *bytes, size_t length, size_t *offset, const char **line,
                     size_t *line_length) {
    if (*offset >= length) {
        return false;
    }
    size_t end = *offset;
    while (end < length && bytes[end] != '\n' && bytes[end] != '\r') {
        end++;
    }
    *line = bytes + *offset;
    *line_length = end - *offset;
    *offset = end + 1 + (end + 1 < length && bytes[end] == '\r' && bytes[end + 1] == '\n');
    return true;
}

bool source_find_line(const SourceFile *file, int number, const char **line, size_t *length) {
    size_t offset = 0;
    while (number > 0 && bytes_next_line(file->text, file->length, &offset, line, length)) {
        number--;
    }
    return number == 0;
}

void text_append_indented(Text *text, const char *prefix, const char *lines) {
    const size_t length = strlen(lines);
    const char *line;
    size_t line_length;
    for (size_t offset = 0; bytes_next_line(lines, length, &offset, &line, &line_length);) {
        text_append(text, prefix);
        text_append_visible(text, line, line_length);
        text_append(text, "\n");
    }
}

typedef struct WidthRange {
    uint32_t first;
    uint32_t last;
    uint8_t width;
} WidthRange;

// The first that matches counts.
static const WidthRange width_ranges[] = {
    // Accents, Thai and kana marks, the ends of decomposed Hangul, joiners and variation selectors.
    {0x300, 0x36f, 0},
    {0xe31, 0xe31, 0},
    {0xe34, 0xe3a, 0},
    {0xe47, 0xe4e, 0},
    {0x1160, 0x11ff, 0},
    {0x200b, 0x200f, 0},
    {0x3099, 0x309a, 0},
    {0xfe00, 0xfe0f, 0},
    // Hangul, the CJK scripts, full-width forms and emoji.
    {0x1100, 0x115f, 2},
    {0x2705, 0x2705, 2},
    {0x2728, 0x2728, 2},
    {0x274c, 0x274c, 2},
    {0x2b50, 0x2b50, 2},
    {0x2e80, 0xa4cf, 2},
    {0xac00, 0xd7a3, 2},
    {0xf900, 0xfaff, 2},
    {0xfe30, 0xfe6f, 2},
    {0xff01, 0xff60, 2},
    {0xffe0, 0xffe6, 2},
    {0x1f300, 0x3ffff, 2},
};

// Of the character at `*offset`, which is moved past it.
static size_t next_width(const char *string, size_t *offset) {
    uint32_t code;
    const size_t size = utf8_decode(string + *offset, &code);
    *offset += size ? size : 1;
    for (size_t i = 0; size > 1 && i < COUNT_OF(width_ranges); i++) {
        if (code >= width_ranges[i].first && code <= width_ranges[i].last) {
            return width_ranges[i].width;
        }
    }
    return 1;
}

size_t string_width(const char *string) {
    size_t width = 0;
    for (size_t offset = 0; string[offset];) {
        width += next_width(string, &offset);
    }
    return width;
}

const char *string_fit(Arena *arena, const char *string, size_t columns) {
    // Marks take no columns, so bytes are limited too.
    string = string_visible(arena, string_shorten(arena, string, 4 * UTF8_LONGEST * columns));
    if (string_width(string) <= columns) {
        return string;
    }
    size_t kept = 0;
    for (size_t offset = 0, width = strlen("..."); width <= columns;) {
        kept = offset;
        width += next_width(string, &offset);
    }
    return string_format(arena, "%.*s...", (int)kept, string);
}

static size_t character_start(const char *bytes, size_t offset) {
    while (offset > 0 && utf8_is_continuation(bytes[offset])) {
        offset--;
    }
    return offset;
}

const char *string_shorten(Arena *arena, const char *string, size_t limit) {
    if (strlen(string) <= limit) {
        return string;
    }
    const size_t kept = character_start(string, limit > 3 ? limit - 3 : 0);
    return string_format(arena, "%.*s...", (int)kept, string);
}

// Visible, and with tabs as spaces so that a caret lines up however a terminal sets its stops.
static void append_quoted(Text *text, const char *bytes, size_t length) {
    for (const char *tab; (tab = memchr(bytes, '\t', length));) {
        text_append_visible(text, bytes, (size_t)(tab - bytes));
        text_append(text, "    ");
        length -= (size_t)(tab + 1 - bytes);
        bytes = tab + 1;
    }
    text_append_visible(text, bytes, length);
}

static void append_caret(Text *text, SourcePosition position) {
    const char *line = "";
    size_t length = 0;
    if (!source_find_line(position.file, position.line, &line, &length)) {
        return;
    }
    const size_t caret = smaller(position.column > 0 ? (size_t)position.column - 1 : 0, length);
    const size_t start = caret > QUOTED_BEFORE ? character_start(line, caret - QUOTED_BEFORE) : 0;
    const size_t end =
        length - caret > QUOTED_AFTER ? character_start(line, caret + QUOTED_AFTER) : length;
    Text quoted = {.arena = text->arena};
    text_append(&quoted, start > 0 ? "..." : "");
    append_quoted(&quoted, line + start, caret - start);
    const size_t indent = string_width(text_string(&quoted));
    append_quoted(&quoted, line + caret, end > caret ? end - caret : 0);
    text_printf(text, "%5d | %s%s\n", position.line, text_string(&quoted),
                end < length ? "..." : "");
    if (position.column > 0) {
        text_printf(text, "      | %*s^\n", (int)indent, "");
    }
}

void text_append_diagnostic(Text *text, const Diagnostic *diagnostic, const char *severity) {
    const SourcePosition position = diagnostic->position;
    text_append(text,
                position.file ? string_visible(text->arena, position.file->name) : "stackgrade");
    if (position.file && position.line > 0) {
        text_printf(text, ":%d", position.line);
        if (position.column > 0) {
            text_printf(text, ":%d", position.column);
        }
    }
    text_printf(text, ": %s: ", severity);
    text_append_visible(text, diagnostic->message, strlen(diagnostic->message));
    text_append(text, "\n");
    if (position.file && position.line > 0) {
        append_caret(text, position);
    }
}

void text_append_paragraph(Text *text, const char *paragraph, size_t indent, size_t width) {
    const bool wraps = width >= indent + NARROWEST_PARAGRAPH;
    size_t column = indent;
    while (*paragraph) {
        const size_t length = strcspn(paragraph, " \n");
        const char *word = string_visible(text->arena, string_copy(text->arena, paragraph, length));
        if (wraps && column > indent && column + 1 + string_width(word) >= width) {
            text_printf(text, "\n%*s", (int)indent, "");
            column = indent;
        } else if (column > indent || length == 0) {
            text_append(text, " ");
            column += length > 0;
        }
        text_append(text, word);
        column += string_width(word);
        paragraph += length;
        if (*paragraph && *paragraph++ == '\n' && *paragraph) {
            text_printf(text, "\n%*s", (int)indent, "");
            column = indent;
        }
    }
    text_append(text, "\n");
}
