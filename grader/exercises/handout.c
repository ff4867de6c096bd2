#include "grader/exercises/handout.h"

#include "grader/answers/sheet/sheet.h"
#include "grader/base/visible.h"
#include "grader/base/words.h"

#include <ctype.h>

bool handout_shows_source(const ProgramSetup *setup, const Source *source) {
    return source->file == setup->source || source->is_included;
}

StringList handout_list_lines(Arena *arena, const Source *source) {
    const SourceFile *file = source->file;
    size_t end = file->length;
    while (end > 0 && isspace((unsigned char)file->text[end - 1])) {
        end--;
    }
    StringList lines = {0};
    const char *line;
    size_t length;
    for (size_t offset = 0; bytes_next_line(file->text, end, &offset, &line, &length);) {
        Text visible = {.arena = arena};
        text_append_visible(&visible, line, length);
        LIST_APPEND(arena, &lines, text_string(&visible));
    }
    return lines;
}

static void write_listing(Text *text, const Source *source) {
    text_printf(text, "\n%s\n\n", string_visible(text->arena, source->path));
    const StringList lines = handout_list_lines(text->arena, source);
    for (size_t i = 0; i < lines.count; i++) {
        text_printf(text, "%*d |%s%s\n", 4, (int)i + 1, *lines.items[i] ? " " : "", lines.items[i]);
    }
}

void handout_write_setup(Text *text, const Variant *variant) {
    const ProgramSetup *setup = variant->setup;
    for (size_t i = 0; i < variant->sources->sources.count; i++) {
        const Source *source = &variant->sources->sources.items[i];
        if (handout_shows_source(variant->setup, source)) {
            write_listing(text, source);
        }
    }
    if (setup->compile_options.call) {
        text_append(text, "\n");
        text_append_indented(text, "",
                             handout_describe_call(text->arena, setup->compile_options.call));
    }
    for (size_t i = 0; setup->program && i < setup->program->rules.count; i++) {
        text_append(text, i ? "" : "\n");
        text_append_indented(text, "  - ", setup->program->rules.items[i]);
    }
    if (setup->run_options.input_length > 0) {
        text_printf(text, "\n%s\n\n", SAY(text->arena, "Standard input holds this text:"));
        text_append_indented(text, "     | ", setup->run_options.input);
    }
}

const char *handout_describe_call(Arena *arena, const char *call) {
    return SAY(arena, "The run starts with the call {call}.", WITH("call", call));
}

const char *handout_describe_points(Arena *arena, double points) {
    return SAY_COUNT(arena, points == 1 ? 1 : 2, "{points} point", "{points} points",
                     WITH("points", words_score(arena, points)));
}

const char *handout_describe_total(Arena *arena, const Variant *variant, const char *student) {
    const char *points = handout_describe_points(arena, variant->exercise->max_score);
    return student ? SAY(arena, "{points}, for {student}", WITH("points", points),
                         WITH("student", string_visible(arena, student)))
                   : points;
}

const char *handout_name_part(Arena *arena, const VariantPart *part) {
    return SAY(arena, "Part {id}: {title} ({points})", WITH("id", part->id),
               WITH("title", part->variant->title),
               WITH("points", handout_describe_points(arena, part->max_score)));
}

StringList handout_general_rules(Arena *arena, const Variant *variant) {
    StringList rules = {0};
    for (size_t i = 0; i < variant->questions.count; i++) {
        const StringList *general = &variant->questions.items[i].general_rules;
        for (size_t j = 0; j < general->count; j++) {
            if (!words_contain(&rules, general->items[j])) {
                LIST_APPEND(arena, &rules, general->items[j]);
            }
        }
    }
    return rules;
}

StringList handout_own_rules(Arena *arena, const Question *question) {
    StringList rules = {0};
    for (size_t i = 0; i < question->rules.count; i++) {
        if (!words_contain(&question->general_rules, question->rules.items[i])) {
            LIST_APPEND(arena, &rules, question->rules.items[i]);
        }
    }
    if (question->general_rules.count) {
        LIST_APPEND(arena, &rules, SAY(arena, "The general rules apply."));
    }
    return rules;
}

static void write_question(Text *text, const Question *question, size_t number) {
    text_printf(text, "\n%s\n",
                SAY(text->arena, "Question {number}, \"{id}\" ({points})", WITH("number", number),
                    WITH("id", question->id),
                    WITH("points", handout_describe_points(text->arena, question->points))));
    text_append_indented(text, "  ", question->prompt);
    const StringList rules = handout_own_rules(text->arena, question);
    for (size_t i = 0; i < rules.count; i++) {
        const size_t start = text->length;
        text_append_indented(text, "      ", rules.items[i]);
        text->bytes[start + 4] = '-'; // only the first line of a rule has the dash
    }
    if (question->answer_form) {
        text_append_indented(
            text, "  ", SAY(text->arena, "Write {form}.", WITH("form", question->answer_form)));
    }
}

static void write_heading(Text *text, const char *heading, char underline) {
    text_append_indented(text, "", heading);
    text_append_repeated(text, underline, string_width(heading));
    text_append(text, "\n");
}

static void write_description(Text *text, const Variant *variant) {
    if (variant->description) {
        text_append(text, "\n");
        text_append_indented(text, "", variant->description);
    }
}

static void write_part(Text *text, const Variant *whole, const VariantPart *part) {
    Arena *arena = text->arena;
    if (part->id) {
        text_append(text, "\n\n");
        write_heading(text, handout_name_part(arena, part), '-');
        write_description(text, part->variant);
    }
    handout_write_setup(text, part->variant);
    const StringList rules = handout_general_rules(arena, part->variant);
    if (rules.count > 0) {
        text_printf(text, "\n%s\n", SAY(arena, "General rules"));
    }
    for (size_t i = 0; i < rules.count; i++) {
        text_append_indented(text, "  - ", rules.items[i]);
    }
    for (size_t i = 0; i < part->variant->questions.count; i++) {
        const size_t index = part->first_question + i;
        write_question(text, &whole->questions.items[index], index + 1);
    }
}

void handout_write(Text *text, const Variant *variant, const char *student) {
    write_heading(text, variant->title, '=');
    text_printf(text, "%s\n", handout_describe_total(text->arena, variant, student));
    write_description(text, variant);
    for (size_t i = 0; i < variant->parts.count; i++) {
        write_part(text, variant, &variant->parts.items[i]);
    }
    text_append(text, "\n");
    handout_write_blank_sheet(text, variant, student);
}

const char *handout_sheet_code(const Variant *variant) {
    for (size_t i = 0; i < variant->questions.count; i++) {
        if (exercise_ids_collide(variant->questions.items[i].id, "handout")) {
            return NULL;
        }
    }
    return variant->code;
}

static void write_header(Text *text, const Variant *variant, const char *student) {
    if (student) {
        text_printf(text, "student: %s\n", string_visible(text->arena, student));
    }
    if (handout_sheet_code(variant)) {
        text_printf(text, "handout: %s\n", variant->code);
    }
}

void handout_write_blank_sheet(Text *text, const Variant *variant, const char *student) {
    text_printf(text, "%s\n# %s\n", sheet_heading(text->arena),
                SAY(text->arena, "Write each answer after its name or on the lines below it."));
    write_header(text, variant, student);
    for (size_t i = 0; i < variant->questions.count; i++) {
        const Question *question = &variant->questions.items[i];
        text_printf(text, "\n%s:\n", question->id);
        for (size_t j = 0; j < question->items.count; j++) {
            text_printf(text, "  %s:\n",
                        string_visible(text->arena, question->items.items[j].name));
        }
    }
}

void handout_write_key(Text *text, const Variant *variant, const char *student) {
    write_header(text, variant, student);
    handout_write_answers(text, variant);
}

void handout_write_answers(Text *text, const Variant *variant) {
    for (size_t i = 0; i < variant->questions.count; i++) {
        const Question *question = &variant->questions.items[i];
        sheet_write_answer(text, question->id, question_write_key(text->arena, question));
    }
}

StringList handout_list_programs(Arena *arena, const Variant *variant) {
    StringList programs = {0};
    for (size_t i = 0; i < variant->parts.count; i++) {
        const SourceFile *source = variant->parts.items[i].variant->setup->source;
        if (source) {
            LIST_APPEND(arena, &programs, source->text);
        }
    }
    return programs;
}
