// Moodle XML: a cloze question for each variant. Moodle compares text, so only answers that can be
// written in just one way are asked: a whole number, or a pick from a list.
#include "grader/base/markup.h"
#include "grader/base/words.h"
#include "grader/exercises/handout.h"
#include "grader/lms/target.h"

#include <libxml/tree.h>
#include <math.h>
#include <string.h>

enum {
    MAX_VARIANTS = 100,
    MAX_NUMBER_DIGITS = 14,
    MAX_WEIGHT_SCALE = 100 * 1000
};

typedef struct Field {
    const char *label; // or NULL
    const char *expected;
    const StringList *options;
} Field;

typedef LIST_OF(Field) FieldList;
typedef LIST_OF(const Variant *) VariantList;

static bool is_whole_number(const char *text) {
    text += *text == '-';
    const size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits <= MAX_NUMBER_DIGITS && !text[digits];
}

// Not every Moodle reads these characters' escapes alike.
static bool is_fair(const Field *field) {
    for (size_t i = 0; i < field->options->count; i++) {
        const char *option = field->options->items[i];
        if (strpbrk(option, "{}~#\\&<>") || strchr("=%", *option)) {
            return false;
        }
    }
    return field->options->count ? words_contain(field->options, field->expected)
                                 : is_whole_number(field->expected);
}

// Empty if Moodle can't mark the question fairly.
static FieldList list_fields(Arena *arena, const Question *question) {
    FieldList fields = {0};
    for (size_t i = 0; i < question->items.count; i++) {
        const Item *item = &question->items.items[i];
        LIST_APPEND(arena, &fields, (Field){item->name, item->expected, &item->options});
    }
    if (fields.count == 0) {
        const char *key = question_write_key(arena, question);
        LIST_APPEND(arena, &fields, (Field){NULL, key, &question->options});
    }
    for (size_t i = 0; i < fields.count; i++) {
        if (question->kind->is_verbatim || question->points <= 0 || !is_fair(&fields.items[i])) {
            return (FieldList){0};
        }
    }
    return fields;
}

// The least factor that makes each field's share of the points a whole number.
static double find_scale(Arena *arena, const Variant *variant, const bool *is_asked) {
    double *shares = ARENA_ARRAY(arena, double, variant->questions.count);
    for (size_t i = 0; i < variant->questions.count; i++) {
        const Question *question = &variant->questions.items[i];
        shares[i] = is_asked[i] ? question->points / (double)list_fields(arena, question).count : 0;
    }
    int scale = 1;
    for (size_t i = 0; i < variant->questions.count && scale < MAX_WEIGHT_SCALE;) {
        const bool is_whole = fabs(shares[i] * scale - round(shares[i] * scale)) < 1e-6;
        scale += !is_whole;
        i = is_whole ? i + 1 : 0;
    }
    return scale;
}

// Braces are hidden from the cloze parser, which would take {1:2} in a program for a field.
static void write_text(Text *html, const char *start, const char *text, const char *end) {
    text_append(html, start);
    for (const char *next = markup_escape(html->arena, text); *next; next++) {
        if (*next == '{') {
            text_append(html, "&#123;");
        } else {
            text_append_bytes(html, next, 1);
        }
    }
    text_append(html, end);
}

static void write_field(Text *html, const Field *field, double weight) {
    write_text(html, "<p><code>", field->label ? field->label : "", "</code> ");
    if (field->options->count == 0) {
        text_printf(html, "{%.0f:NUMERICAL:=%s:0}</p>\n", weight, field->expected);
        return;
    }
    text_printf(html, "{%.0f:MULTICHOICE:", weight);
    for (size_t i = 0; i < field->options->count; i++) {
        const char *option = field->options->items[i];
        text_printf(html, "%s%s%s", i ? "~" : "", string_equal(option, field->expected) ? "=" : "",
                    option);
    }
    text_append(html, "}</p>\n");
}

static const char *write_variant(Arena *arena, const Variant *variant, const bool *is_asked) {
    const double scale = find_scale(arena, variant, is_asked);
    Text html = {.arena = arena};
    Text subject = {.arena = arena};
    if (variant->description) {
        write_text(&html, "<p>", variant->description, "</p>\n");
    }
    handout_write_subject(&subject, variant);
    write_text(&html, "<pre>", text_string(&subject), "</pre>\n");
    for (size_t i = 0; i < variant->questions.count; i++) {
        const Question *question = &variant->questions.items[i];
        if (!is_asked[i]) {
            continue;
        }
        write_text(&html, "<p style=\"white-space: pre-wrap\"><b>", question->prompt, "</b></p>\n");
        for (size_t j = 0; j < question->rules.count; j++) {
            write_text(&html, "<p><small>", question->rules.items[j], "</small></p>\n");
        }
        const FieldList fields = list_fields(arena, question);
        for (size_t j = 0; j < fields.count; j++) {
            write_field(&html, &fields.items[j], scale * question->points / (double)fields.count);
        }
    }
    return text_string(&html);
}

// The default variant is no student's own, unless it is also among the choices.
static VariantList build_variants(Export *export) {
    Arena *arena = export->reporter.arena;
    const Exercise *exercise = export->exercise;
    const AssignmentList sample =
        assignment_sample(arena, exercise, export->gives_each_a_variant ? MAX_VARIANTS : 1);
    VariantList variants = {0};
    for (size_t i = sample.count > exercise_variant_count(exercise); i < sample.count; i++) {
        const Variant *variant = export_variant(export, sample.items[i]);
        LIST_APPEND(arena, &variants, variant);
    }
    return variants;
}

// A question is asked in all variants or in none.
static const bool *choose_questions(Export *export, const VariantList *variants) {
    Arena *arena = export->reporter.arena;
    const size_t count = export->exercise->questions.count;
    bool *is_asked = ARENA_ARRAY(arena, bool, count);
    StringList left_out = {0};
    for (size_t i = 0; i < count; i++) {
        is_asked[i] = true;
        for (size_t j = 0; j < variants->count; j++) {
            is_asked[i] &= list_fields(arena, &variants->items[j]->questions.items[i]).count > 0;
        }
        if (!is_asked[i]) {
            LIST_APPEND(arena, &left_out, export->exercise->questions.items[i].id);
        }
    }
    if (left_out.count == count) {
        report_error(&export->reporter, (SourcePosition){0},
                     "Moodle could mark none of the questions fairly; collect sheets with an "
                     "assignment and use 'stackgrade grade'");
    }
    if (left_out.count > 0) {
        export_add_note(export, "Left out, because Moodle could not mark it fairly: %s.",
                        words_join(arena, &left_out, "and"));
    }
    return is_asked;
}

static xmlNode *add_question(xmlNode *quiz, const char *type) {
    xmlNode *question = xmlNewChild(quiz, NULL, (const xmlChar *)"question", NULL);
    xmlNewProp(question, (const xmlChar *)"type", (const xmlChar *)type);
    return question;
}

static xmlNode *add_text(xmlNode *parent, const char *name, const char *text) {
    xmlNode *element = xmlNewChild(parent, NULL, (const xmlChar *)name, NULL);
    xmlNewTextChild(element, NULL, (const xmlChar *)"text", (const xmlChar *)text);
    return element;
}

static void build(Export *export) {
    Arena *arena = export->reporter.arena;
    const VariantList variants = build_variants(export);
    const bool *is_asked = choose_questions(export, &variants);
    const char *category =
        string_format(arena, "stackgrade/%s", string_visible(arena, export->exercise->name));
    xmlDoc *document = xmlNewDoc((const xmlChar *)"1.0");
    xmlNode *quiz = xmlNewNode(NULL, (const xmlChar *)"quiz");
    xmlDocSetRootElement(document, quiz);
    add_text(add_question(quiz, "category"), "category", category);
    for (size_t i = 0; i < variants.count; i++) {
        const Variant *variant = variants.items[i];
        const char *label = variant->assignment.label;
        const char *name =
            *label ? string_format(arena, "%s (%s)", variant->title, label) : variant->title;
        xmlNode *question = add_question(quiz, "cloze");
        add_text(question, "name", string_visible(arena, name));
        xmlNewProp(add_text(question, "questiontext", write_variant(arena, variant, is_asked)),
                   (const xmlChar *)"format", (const xmlChar *)"html");
    }
    xmlChar *xml = NULL;
    xmlDocDumpFormatMemoryEnc(document, &xml, &(int){0}, "UTF-8", 1);
    xmlFreeDoc(document);
    if (!xml) {
        arena_exhaust(arena);
    }
    export_add_file(export, "", (const char *)xml, false);
    xmlFree(xml);
    export_add_note(export, "Import it as Moodle XML: %s in the category %s.",
                    words_count(arena, variants.count, "question"), category);
}

const ExportTarget moodle_xml_target = {"moodle-xml", PACKAGING_FILE, .build = build};
