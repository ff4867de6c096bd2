#include "grader/whole_class/grade_forms.h"

#include "grader/base/words.h"
#include "grader/confined/findings.h"
#include "grader/files/document.h"
#include "grader/reports/report.h"

#include <string.h>

void grade_wire(Wire *wire, const Exercise *exercise, Grade *grade) {
    if (!wire->written) {
        *grade = grade_unmarked(wire->arena, exercise, STANDING_ERROR, NULL);
    }
    WIRE_PLAIN(wire, &grade->standing);
    WIRE_PLAIN(wire, &grade->score);
    wire_string(wire, &grade->reason);
    wire_string(wire, &grade->doubt.reason);
    wire_string(wire, &grade->doubt.rival_code);
    wire_string(wire, &grade->doubt_group);
    wire_string(wire, &grade->work);
    wire_string(wire, &grade->variant);
    wire_flag(wire, &grade->is_redealt);
    findings_wire_files(wire, &grade->files);
    for (size_t i = 0; i < exercise->questions.count; i++) {
        QuestionGrade *question = &grade->questions[i];
        wire_flag(wire, &question->waits);
        wire_flag(wire, &question->is_decided);
        wire_flag(wire, &question->has_marks);
        wire_string(wire, &question->group);
        WIRE_PLAIN(wire, &question->answer_row);
        // The class's files need none of the sentences and pictures.
        QuestionResult *result = &grade->result.questions.items[i];
        QuestionResult brief = {result->id,
                                result->status,
                                .score = result->score,
                                .max_score = result->max_score,
                                .written = result->written,
                                .diagnoses = result->diagnoses};
        findings_wire_question(wire, wire->written ? &brief : result);
    }
}

void grade_write_headings(Text *text, const Exercise *exercise, GradeColumns columns) {
    text_append(text, "student,score,max_score,status");
    for (size_t i = 0; i < exercise->questions.count; i++) {
        text_append(text, ",");
        spreadsheet_append_text(text, grades_heading(text->arena, exercise->questions.items[i].id));
    }
    text_printf(text, "%s%s\n", columns.has_names ? ",student_name" : "",
                columns.has_flags ? ",student flags" : "");
}

void grade_write_row(Text *text, const Student *student, const Grade *grade, GradeColumns columns) {
    Arena *arena = text->arena;
    const Result *result = &grade->result;
    const bool is_graded = grade->standing == STANDING_GRADED;
    spreadsheet_append_text(text, student->id);
    text_printf(text, ",%s,%s,%s", is_graded ? words_score(arena, grade->score) : "",
                words_score(arena, result->max_score), standing_name(grade->standing));
    for (size_t i = 0; i < result->questions.count; i++) {
        const bool has_marks = is_graded && grade->questions[i].has_marks;
        text_printf(text, ",%s",
                    has_marks ? words_score(arena, result->questions.items[i].score) : "");
    }
    if (columns.has_names) {
        text_append(text, ",");
        spreadsheet_append_text(text, student->name ? student->name : "");
    }
    text_printf(text, "%s%s\n", columns.has_flags ? "," : "", student_flags(student));
}

static json_t *list_entries(Arena *arena, const Download *download, const Delivery *delivery) {
    json_t *paths = json_array();
    for (const Entry *entry = delivery ? delivery->entries : NULL; entry; entry = entry->next) {
        if (!entry->set_aside) {
            json_array_append_new(
                paths, document_string(arena, download_name_entry(arena, download, entry)));
        }
    }
    return paths;
}

static json_t *list_files(Arena *arena, const IntakeFileList *files) {
    static const char *const uses[] = {"passed-over", "unread", "sheet", "program"};
    json_t *list = json_array();
    for (size_t i = 0; i < files->count; i++) {
        const IntakeFile *file = &files->items[i];
        json_array_append_new(
            list, json_pack("{so ss so}", "name", document_string(arena, file->name), "use",
                            uses[file->use], "remark", document_string(arena, file->remark)));
    }
    return list;
}

typedef struct JsonLine {
    Text *text;
    const Class *class;
    const Student *student;
    const Grade *grade;
} JsonLine;

static void write_json_line(void *context) {
    const JsonLine *line = context;
    const Student *student = line->student;
    const Grade *grade = line->grade;
    Arena *arena = line->text->arena;
    const bool is_graded = grade->standing == STANDING_GRADED;
    const bool has_result = is_graded || grade->standing == STANDING_REVIEW;
    json_t *object = json_pack(
        "{so so ss sn so so sb sb so so so so so s[] s[]}", "student",
        document_string(arena, student->id), "name", document_string(arena, student->name),
        "status", standing_name(grade->standing), "score", "max_score",
        document_number(grade->result.max_score), "reason", document_string(arena, grade->reason),
        "late", strstr(student_flags(student), "late") != NULL, "draft",
        strstr(student_flags(student), "draft") != NULL, "variant",
        document_string(arena, grade->variant), "work", document_string(arena, grade->work),
        "entries", list_entries(arena, line->class->download, student->delivery), "files",
        list_files(arena, &grade->files), "page",
        document_string(arena, grade->standing == STANDING_MISSING ? NULL : student->page), "notes",
        "questions");
    if (has_result) {
        json_t *result = report_result_json(arena, &grade->result);
        json_object_del(result, "student");
        if (!is_graded) {
            json_object_set(object, "marks_so_far", json_object_get(result, "score"));
            json_object_del(result, "score");
        }
        json_object_update_existing(object, result);
        json_decref(result);
    }
    document_append_json_line(line->text, object);
}

void grade_write_json(Text *text, const Class *class, const Student *student, const Grade *grade) {
    document_work_in(text->arena, write_json_line, &(JsonLine){text, class, student, grade});
}

static const char *describe_score(Arena *arena, double score, double most) {
    return SAY(arena, "{score} of {most}", WITH("score", words_score(arena, score)),
               WITH("most", words_score(arena, most)));
}

const char *grade_summary(Arena *arena, const Result *result) {
    Text text = {.arena = arena};
    text_append(&text, describe_score(arena, result->score, result->max_score));
    for (size_t i = 0; i < result->notes.count; i++) {
        text_printf(&text, "\n%s", result->notes.items[i]);
    }
    for (size_t i = 0; i < result->questions.count; i++) {
        const QuestionResult *question = &result->questions.items[i];
        if (question->status != STATUS_CORRECT || question->notice) {
            text_printf(&text, "\n%s, %s: %s", question->id,
                        describe_score(arena, question->score, question->max_score),
                        result_feedback(arena, question));
        }
    }
    return text_string(&text);
}
