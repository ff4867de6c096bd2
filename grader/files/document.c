#include "grader/files/document.h"

#include "grader/files/unicode.h"
#include "reference/base/table.h"
#include "reference/base/utf8.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum {
    BYTES_A_VALUE = 64
};

typedef struct Anchor {
    Tree tree;
    size_t value_count;
} Anchor;

// Turns libyaml's columns, which count characters, into ours, which count bytes.
typedef struct Cursor {
    size_t line;
    size_t column;
    size_t offset;
    size_t line_offset;
} Cursor;

typedef struct DocumentParser {
    Reporter reporter;
    const SourceFile *file;
    yaml_parser_t yaml;
    yaml_event_t event;
    Cursor cursor;
    Table anchors;
    size_t alias_count;
    size_t value_count;
    Tree *root;
} DocumentParser;

static void advance(Cursor *cursor, const char *text) {
    const char byte = text[cursor->offset++];
    while (utf8_is_continuation(text[cursor->offset])) {
        cursor->offset++;
    }
    cursor->column++;
    if (byte == '\n' || (byte == '\r' && text[cursor->offset] != '\n')) {
        *cursor = (Cursor){cursor->line + 1, 0, cursor->offset, cursor->offset};
    }
}

static SourcePosition cursor_position(const DocumentParser *parser) {
    const Cursor *cursor = &parser->cursor;
    return (SourcePosition){parser->file, (int)cursor->line + 1,
                            (int)(cursor->offset - cursor->line_offset) + 1};
}

static SourcePosition locate_mark(DocumentParser *parser, yaml_mark_t mark) {
    Cursor *cursor = &parser->cursor;
    while (
        cursor->offset < parser->file->length &&
        (cursor->line < mark.line || (cursor->line == mark.line && cursor->column < mark.column))) {
        advance(cursor, parser->file->text);
    }
    return cursor_position(parser);
}

// Whether the line before the one at `here` holds such as " #2".
static bool has_count_in_comment(const char *start, const char *here) {
    int line_ends = 0;
    for (; here > start && line_ends < 2; here--) {
        if (here[-1] == ' ' && here[0] == '#' && isdigit((unsigned char)here[1])) {
            return true;
        }
        line_ends += here[-1] == '\n';
    }
    return false;
}

// What to do about the characters that exercises often need and YAML keeps for itself.
static const char *advise_on(const DocumentParser *parser) {
    const char *here = parser->file->text + parser->cursor.offset;
    const char *start = parser->file->text;
    if (string_starts_with(here, "```")) {
        return "; remove the Markdown fence";
    }
    if (*here == '\t') {
        return "; YAML is indented with spaces, not tabs";
    }
    if (memmem(start, parser->cursor.offset, "\u00a0", strlen("\u00a0"))) {
        return "; the text above holds a no-break space (U+00A0), where YAML needs a plain one";
    }
    if (parser->yaml.context && strstr(parser->yaml.context, "flow") &&
        has_count_in_comment(start, here)) {
        return "; ' #' starts a comment, so put a value such as 'line 7 #2' in quotes";
    }
    const bool is_parameter = parser->cursor.offset > 0 && here[-1] == '$';
    if (is_parameter || (*here && strchr("@`%[{:?", *here))) {
        return "; put a value in quotes if it holds ${...}, [ ], @ or ': '";
    }
    return "";
}

static _Noreturn void report_yaml_error(DocumentParser *parser) {
    const yaml_parser_t *yaml = &parser->yaml;
    if (yaml->error == YAML_MEMORY_ERROR) {
        arena_exhaust(parser->reporter.arena);
    }
    parser->cursor = (Cursor){0};
    if (yaml->error == YAML_READER_ERROR) {
        while (parser->cursor.offset < yaml->problem_offset) {
            advance(&parser->cursor, parser->file->text);
        }
        report_error(&parser->reporter, cursor_position(parser), "%s; save the file as UTF-8 text",
                     yaml->problem);
    }
    // An unclosed quote or bracket is noticed only at the end, so the place to show is its start.
    const bool ran_out = yaml->context && strstr(yaml->problem, "end of stream");
    const SourcePosition position =
        locate_mark(parser, ran_out ? yaml->context_mark : yaml->problem_mark);
    const char *context = yaml->context && yaml->context_mark.line + 1 != (size_t)position.line
                              ? string_format(parser->reporter.arena, " %s from line %zu",
                                              yaml->context, yaml->context_mark.line + 1)
                              : "";
    report_error(&parser->reporter, position, "not valid YAML: %s%s%s", yaml->problem, context,
                 advise_on(parser));
}

static yaml_event_type_t next_event(DocumentParser *parser) {
    yaml_event_delete(&parser->event);
    if (!yaml_parser_parse(&parser->yaml, &parser->event)) {
        report_yaml_error(parser);
    }
    return parser->event.type;
}

static void count_values(DocumentParser *parser, SourcePosition position, size_t count) {
    parser->value_count += count;
    if (parser->value_count > DOCUMENT_MAX_VALUES) {
        report_error(&parser->reporter, position,
                     "the file, with its aliases written out, is past the limit of %d values",
                     DOCUMENT_MAX_VALUES);
    }
}

static Tree parse_alias(DocumentParser *parser, SourcePosition position) {
    const char *name = (const char *)parser->event.data.alias.anchor;
    const Anchor *anchor = table_get_string(&parser->anchors, name);
    if (!anchor) {
        report_error(&parser->reporter, position,
                     "YAML reads *%s as an alias, and there is no anchor &%s; for what a pointer "
                     "points at, write '*%s' in quotes",
                     name, name, name);
    }
    if (++parser->alias_count > DOCUMENT_MAX_ALIASES) {
        report_error(&parser->reporter, position, "the file is past the limit of %d aliases",
                     DOCUMENT_MAX_ALIASES);
    }
    count_values(parser, position, anchor->value_count);
    return anchor->tree;
}

static TreeStyle convert_style(yaml_scalar_style_t style) {
    switch (style) {
    case YAML_PLAIN_SCALAR_STYLE:
        return TREE_PLAIN;
    case YAML_SINGLE_QUOTED_SCALAR_STYLE:
        return TREE_SINGLE_QUOTED;
    case YAML_DOUBLE_QUOTED_SCALAR_STYLE:
        return TREE_DOUBLE_QUOTED;
    default:
        return TREE_BLOCK;
    }
}

static void parse_scalar(DocumentParser *parser, Tree *tree) {
    const yaml_event_t *event = &parser->event;
    const size_t length = event->data.scalar.length;
    count_values(parser, tree->position, length / BYTES_A_VALUE);
    tree->kind = TREE_TEXT;
    tree->text =
        string_copy(parser->reporter.arena, (const char *)event->data.scalar.value, length);
    tree->style = convert_style(event->data.scalar.style);
    tree->is_folded = tree->style == TREE_PLAIN && event->end_mark.line > event->start_mark.line;
    if (strlen(tree->text) != length) {
        report_error(&parser->reporter, tree->position, "a value can't hold a NUL character");
    }
}

static Tree parse_value(DocumentParser *parser, int depth);

static void parse_children(DocumentParser *parser, Tree *tree, int depth) {
    if (depth > DOCUMENT_MAX_NESTING) {
        report_error(&parser->reporter, tree->position,
                     "lists and maps are nested past the limit of %d levels", DOCUMENT_MAX_NESTING);
    }
    const bool is_map = parser->event.type == YAML_MAPPING_START_EVENT;
    tree->kind = is_map ? TREE_MAP : TREE_LIST;
    while (next_event(parser) != (is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
        Tree key = {0};
        if (is_map) {
            key = parse_value(parser, depth + 1);
            if (key.kind != TREE_TEXT) {
                report_error(&parser->reporter, key.position, "a key can't be a list or a map");
            }
            next_event(parser);
        }
        Tree child = parse_value(parser, depth + 1);
        child.key = key.text;
        child.key_position = key.position;
        LIST_APPEND(parser->reporter.arena, &tree->children, child);
    }
}

static const char *copy_anchor_name(DocumentParser *parser) {
    const yaml_event_t *event = &parser->event;
    const yaml_char_t *name = event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                              : event->type == YAML_MAPPING_START_EVENT
                                  ? event->data.mapping_start.anchor
                                  : event->data.sequence_start.anchor;
    return name ? string_duplicate(parser->reporter.arena, (const char *)name) : NULL;
}

// Starts at the value's first event and ends at its last.
static Tree parse_value(DocumentParser *parser, int depth) {
    Tree tree = {.position = locate_mark(parser, parser->event.start_mark)};
    if (parser->event.type == YAML_ALIAS_EVENT) {
        return parse_alias(parser, tree.position);
    }
    const char *anchor_name = copy_anchor_name(parser);
    const size_t count_before = parser->value_count;
    count_values(parser, tree.position, 1);
    if (parser->event.type == YAML_SCALAR_EVENT) {
        parse_scalar(parser, &tree);
    } else {
        parse_children(parser, &tree, depth);
    }
    if (anchor_name) {
        Anchor *anchor = ARENA_NEW(parser->reporter.arena, Anchor);
        *anchor = (Anchor){tree, parser->value_count - count_before};
        table_put_string(&parser->anchors, anchor_name, anchor);
    }
    return tree;
}

static void parse_stream(void *context) {
    DocumentParser *parser = context;
    next_event(parser);
    while (next_event(parser) == YAML_DOCUMENT_START_EVENT) {
        next_event(parser);
        const Tree tree = parse_value(parser, 1);
        next_event(parser);
        if (tree.text && !*tree.text) {
            continue;
        }
        if (parser->root) {
            report_error(&parser->reporter, tree.position,
                         "a second YAML document starts here; remove the '---' above it");
        }
        parser->root = ARENA_NEW(parser->reporter.arena, Tree);
        *parser->root = tree;
    }
    if (!parser->root) {
        report_error(&parser->reporter, (SourcePosition){parser->file, 1, 1}, "the file is empty");
    }
}

const Tree *document_parse(Arena *arena, const SourceFile *file, Diagnostic *error) {
    DocumentParser parser = {.reporter = {arena, error}, .file = file, .anchors = {.arena = arena}};
    if (!yaml_parser_initialize(&parser.yaml)) {
        arena_exhaust(arena);
    }
    yaml_parser_set_encoding(&parser.yaml, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser.yaml, (const unsigned char *)file->text, file->length);
    const ArenaOutcome outcome = arena_guard(arena, parse_stream, &parser);
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.yaml);
    if (outcome == ARENA_EXHAUSTED) {
        arena_exhaust(arena);
    }
    return outcome == ARENA_DONE ? parser.root : NULL;
}

json_t *document_bytes(Arena *arena, const char *bytes, size_t length) {
    const char *repaired = unicode_repair(arena, bytes, &length);
    return json_stringn(repaired, length);
}

json_t *document_string(Arena *arena, const char *text) {
    return text ? document_bytes(arena, text, strlen(text)) : json_null();
}

json_t *document_from_tree(Arena *arena, const Tree *tree) {
    if (tree->kind == TREE_TEXT) {
        return document_string(arena, tree->text);
    }
    json_t *value = tree->kind == TREE_MAP ? json_object() : json_array();
    for (size_t i = 0; i < tree->children.count; i++) {
        const Tree *child = &tree->children.items[i];
        if (child->key) {
            json_object_set_new(value, child->key, document_from_tree(arena, child));
        } else {
            json_array_append_new(value, document_from_tree(arena, child));
        }
    }
    return value;
}

json_t *document_strings(Arena *arena, const StringList *texts) {
    json_t *array = json_array();
    for (size_t i = 0; i < texts->count; i++) {
        json_array_append_new(array, document_string(arena, texts->items[i]));
    }
    return array;
}

json_t *document_number(double number) {
    const bool is_whole = number == floor(number) && fabs(number) < 1e15;
    return is_whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *document_line(int line) {
    return line ? json_integer(line) : json_null();
}

static int append_chunk(const char *bytes, size_t length, void *text) {
    text_append_bytes(text, bytes, length);
    return 0;
}

static void append_json(Text *text, json_t *value, size_t layout) {
    // Escaping all but ASCII keeps a student's C1 controls away from a terminal.
    const size_t flags = layout | JSON_REAL_PRECISION(15) | JSON_ENSURE_ASCII;
    const int outcome = json_dump_callback(value, append_chunk, text, flags);
    json_decref(value);
    if (outcome != 0) {
        arena_exhaust(text->arena);
    }
}

void document_append_json(Text *text, json_t *value) {
    append_json(text, value, JSON_INDENT(2));
    text_append(text, "\n");
}

void document_append_json_line(Text *text, json_t *value) {
    append_json(text, value, JSON_ENCODE_ANY);
}

// jansson's allocator takes no context.
static Arena *json_arena;

static void *allocate_json(size_t size) {
    return arena_allocate(json_arena, 1, size);
}

static void leave_json(void *block) {
    (void)block;
}

void document_work_in(Arena *arena, void (*work)(void *context), void *context) {
    json_arena = arena;
    json_set_alloc_funcs(allocate_json, leave_json);
    const ArenaOutcome outcome = arena_guard(arena, work, context);
    json_set_alloc_funcs(malloc, free);
    if (outcome != ARENA_DONE) {
        arena_exhaust(arena);
    }
}
