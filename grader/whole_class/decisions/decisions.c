#include "grader/whole_class/decisions/decisions.h"

#include "grader/base/settings.h"
#include "grader/base/visible.h"
#include "grader/files/document.h"
#include "grader/files/files.h"
#include "grader/files/unicode.h"
#include "reference/base/table.h"

#include <inttypes.h>
#include <stddef.h>
#include <string.h>
#include <yaml.h>

#define STUDENT "student", SETTING_TEXT, "The student, as in grades.csv."
#define QUESTION "question", SETTING_TEXT, "The question's id."
#define SCORE "score", SETTING_NUMBER, "The marks."
#define NOTE "note", SETTING_TEXT, "What the student is told."
#define WORK "work", SETTING_TEXT, "The fingerprint of the work that this was decided on."

static const Setting mark_settings[] = {
    {STUDENT, .is_required = true},
    {QUESTION, .is_required = false},
    {SCORE, .is_required = false},
    {"checked", SETTING_FLAG, "The doubt is settled.", .is_required = false},
    {"handout", SETTING_TEXT, "The code of the handout to mark against.", .is_required = false},
    {NOTE, .is_required = false},
    {WORK, .is_required = false},
    {0},
};

static const Setting transcription_settings[] = {
    {STUDENT, .is_required = true},
    {QUESTION, .is_required = false},
    {"text", SETTING_TEXT, "What the student meant.", .is_required = true},
    {NOTE, .is_required = false},
    {WORK, .is_required = false},
    {0},
};

static const Setting answer_settings[] = {
    {QUESTION, .is_required = true},
    {"answer", SETTING_TEXT, "What the students wrote.", .is_required = true},
    {"variant", SETTING_TEXT, "Only for this variant, as in results.json.", .is_required = false},
    {"key", SETTING_TEXT, "Only where the key has this fingerprint.", .is_required = false},
    {SCORE, .is_required = true},
    {NOTE, .is_required = false},
    {0},
};

static const Setting owner_settings[] = {
    {"file", SETTING_TEXT, "The entry, as in results.json.", .is_required = true},
    {STUDENT, .is_required = false},
    {"ignore", SETTING_FLAG, "The file is not to be marked.", .is_required = false},
    {WORK, .is_required = false},
    {0},
};

// The format, and then the sections by DecisionKind.
static const Setting file_settings[] = {
    {"format", SETTING_TEXT, "1.", .choices = (const char *const[]){"1", NULL}},
    {"marks", SETTING_ANY, "Marks given by a person.", .fields = mark_settings},
    {"transcriptions", SETTING_ANY, "What students meant.", .fields = transcription_settings},
    {"answers", SETTING_ANY, "Marks for all who gave an answer.", .fields = answer_settings},
    {"owners", SETTING_ANY, "Whose work files are.", .fields = owner_settings},
    {0},
};

#define FIELD(name) \
    { #name, offsetof(Decision, name) }

// In the order in which a row is written.
static const struct {
    const char *name;
    size_t offset;
} fields[] = {FIELD(file),    FIELD(student), FIELD(question), FIELD(text),    FIELD(answer),
              FIELD(variant), FIELD(score),   FIELD(checked),  FIELD(handout), FIELD(ignore),
              FIELD(note),    FIELD(key),     FIELD(work)};

static const char **field_of(const Decision *decision, size_t index) {
    return (const char **)((const char *)decision + fields[index].offset);
}

const char *decision_section(DecisionKind kind) {
    return file_settings[1 + kind].name;
}

const char *fingerprint_write(Arena *arena, uint64_t hash) {
    return string_format(arena, "%012" PRIx64, hash & ((UINT64_C(1) << 48) - 1));
}

const char *fingerprint_of(Arena *arena, const char *text) {
    return fingerprint_write(arena, table_hash(text, strlen(text)));
}

Decision decision_copy(Arena *arena, const Decision *decision) {
    Decision copy = {.kind = decision->kind};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const char *value = *field_of(decision, i);
        *field_of(&copy, i) = value ? string_duplicate(arena, value) : NULL;
    }
    return copy;
}

const char *decision_id(Arena *arena, const Decision *decision) {
    Text all = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const char *value = *field_of(decision, i);
        text_printf(&all, "%zu:%s", value ? strlen(value) + 1 : 0, value ? value : "");
    }
    return fingerprint_of(arena, text_string(&all));
}

static int append_emitted(void *text, unsigned char *bytes, size_t length) {
    text_append_bytes(text, bytes, length);
    return 1;
}

static bool emit_scalar(yaml_emitter_t *emitter, Arena *arena, const char *value, bool is_quoted) {
    size_t length = strlen(value);
    value = unicode_repair(arena, value, &length);
    yaml_event_t event;
    return yaml_scalar_event_initialize(&event, NULL, NULL, (yaml_char_t *)value, (int)length, 1, 1,
                                        is_quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                                  : YAML_PLAIN_SCALAR_STYLE) &&
           yaml_emitter_emit(emitter, &event);
}

// Only an id or a number is left unquoted. So a row is one line, and other programs do not take a
// fingerprint for a number.
const char *decision_write(Arena *arena, const Decision *decision) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
    Text text = {.arena = arena};
    yaml_emitter_t emitter;
    yaml_event_t event;
    bool is_sound = yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append_emitted, &text);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    is_sound =
        is_sound && yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING) &&
        yaml_emitter_emit(&emitter, &event) &&
        yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1) &&
        yaml_emitter_emit(&emitter, &event) &&
        yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, YAML_FLOW_MAPPING_STYLE) &&
        yaml_emitter_emit(&emitter, &event);
    for (size_t i = 0; i < COUNT_OF(fields) && is_sound; i++) {
        const char *const *field = field_of(decision, i);
        const bool is_quoted = *field && (!**field || (*field)[strspn(*field, plain)] ||
                                          field == &decision->work || field == &decision->key ||
                                          field == &decision->text || field == &decision->answer);
        is_sound = !*field || (emit_scalar(&emitter, arena, fields[i].name, false) &&
                               emit_scalar(&emitter, arena, *field, is_quoted));
    }
    is_sound = is_sound && yaml_mapping_end_event_initialize(&event) &&
               yaml_emitter_emit(&emitter, &event) &&
               yaml_document_end_event_initialize(&event, 1) && yaml_emitter_emit(&emitter, &event);
    yaml_emitter_delete(&emitter);
    if (!is_sound) {
        arena_exhaust(arena);
    }
    return string_trim(arena, text.bytes, text.bytes + text.length);
}

typedef struct Reader {
    Reporter reporter;
    Decisions *decisions;
} Reader;

static void check_row(const Reporter *reporter, const Decision *row) {
    const char *problem = NULL;
    if (row->kind == DECISION_MARK && !row->score == !row->checked) {
        problem = "a mark needs either a 'score', or 'checked: true'";
    } else if (row->checked && row->question) {
        problem = "'checked' is about the whole submission, so it takes no 'question'";
    } else if (row->handout && !row->checked) {
        problem = "'handout' goes with 'checked: true'";
    } else if (row->kind == DECISION_OWNER && !row->student == !row->ignore) {
        problem = "a file needs either a 'student', or 'ignore: true'";
    }
    if (problem) {
        report_error(reporter, row->tree->position, "%s", problem);
    }
}

static Decision read_row(const Reporter *reporter, DecisionKind kind, const Tree *tree) {
    settings_check(reporter, tree,
                   string_format(reporter->arena, "a row of '%s'", decision_section(kind)),
                   file_settings[1 + kind].fields, NULL);
    Decision row = {kind, .tree = tree};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        *field_of(&row, i) = setting_text(tree, fields[i].name, NULL);
    }
    row.checked = setting_flag(tree, "checked", false) ? "true" : NULL;
    row.ignore = setting_flag(tree, "ignore", false) ? "true" : NULL;
    check_row(reporter, &row);
    return row;
}

static void read_sections(void *context) {
    const Reader *reader = context;
    const Reporter *reporter = &reader->reporter;
    const Tree *tree = reader->decisions->tree;
    settings_check(reporter, tree, DECISIONS_FILE, file_settings, NULL);
    for (DecisionKind kind = 0; kind < DECISION_KIND_COUNT; kind++) {
        const Tree *section = tree_get(tree, decision_section(kind));
        if (section && section->kind != TREE_LIST && (!section->text || *section->text)) {
            report_error(reporter, section->position,
                         "'%s' is a list, so each of its rows starts with a dash", section->key);
        }
        for (size_t i = 0; section && i < section->children.count; i++) {
            const Decision row = read_row(reporter, kind, &section->children.items[i]);
            LIST_APPEND(reporter->arena, &reader->decisions->rows, row);
        }
    }
}

static bool is_all_comments(const SourceFile *file) {
    const char *line;
    size_t length;
    for (size_t offset = 0; bytes_next_line(file->text, file->length, &offset, &line, &length);) {
        const size_t indentation = strspn(line, " \t");
        if (indentation < length && line[indentation] != '#') {
            return false;
        }
    }
    return true;
}

bool decisions_parse(Arena *arena, const SourceFile *file, Decisions *decisions,
                     Diagnostic *error) {
    *decisions = (Decisions){.file = file};
    if (is_all_comments(file)) {
        // YAML must still take them, or no row could ever be added.
        Text text = {.arena = arena};
        text_append_bytes(&text, file->text, file->length);
        text_append(&text, "\n{}");
        const SourceFile *completed =
            source_file_new(arena, file->name, text_string(&text), text.length);
        return document_parse(arena, completed, error) != NULL;
    }
    decisions->tree = document_parse(arena, file, error);
    return decisions->tree &&
           reporter_guard(arena, read_sections, &(Reader){{arena, error}, decisions});
}

bool decisions_load(Arena *arena, const char *folder, Decisions *decisions, Diagnostic *error) {
    const char *path = path_join(arena, folder, DECISIONS_FILE);
    const char *problem = NULL;
    const SourceFile *file = path_exists(path)
                                 ? file_read(arena, path, DECISIONS_MAX_BYTES, &problem)
                                 : &(SourceFile){path, "", 0};
    if (!file) {
        *error = (Diagnostic){.message = string_format(arena, "%s: %s", path, problem)};
        return false;
    }
    return decisions_parse(arena, unicode_decode_marked(arena, file), decisions, error);
}
