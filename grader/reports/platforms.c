#include "grader/reports/platforms.h"

#include "grader/base/markup.h"
#include "grader/base/visible.h"
#include "grader/base/words.h"
#include "grader/files/document.h"

#include <stdlib.h>

enum {
    LINE_COLUMNS = 100
};

// Half of the room goes to the notes, and the questions share the rest.
static const char *notes_text(Arena *arena, const Result *result) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < result->notes.count; i++) {
        text_append_indented(&text, "", result->notes.items[i]);
    }
    return string_shorten(arena, text_string(&text), PLATFORM_FEEDBACK_MAX_BYTES / 2);
}

static const char *question_text(Arena *arena, const Result *result, size_t index) {
    Text text = {.arena = arena};
    report_write_question(&text, &result->questions.items[index],
                          &(ReportStyle){.width = LINE_COLUMNS});
    return string_shorten(arena, text_string(&text),
                          PLATFORM_FEEDBACK_MAX_BYTES / 2 / result->questions.count);
}

static const char *whole_text(Arena *arena, const Result *result) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < result->questions.count; i++) {
        text_append_indented(&text, "", question_text(arena, result, i));
    }
    text_append_indented(&text, "", notes_text(arena, result));
    return text_string(&text);
}

static bool has_failed(const Result *result) {
    return result_has_status(result, STATUS_ERROR) || result->questions.count == 0;
}

static double fraction(const Result *result) {
    return result->max_score > 0 ? result->score / result->max_score : 1;
}

void report_write_gradescope(Text *text, const Result *result, const ReportStyle *style) {
    (void)style;
    Arena *arena = text->arena;
    const char *output = has_failed(result) ? whole_text(arena, result) : notes_text(arena, result);
    json_t *object =
        json_pack("{so ss}", "output", document_string(arena, output), "output_format", "text");
    json_t *tests = json_array();
    for (size_t i = 0; i < result->questions.count; i++) {
        const QuestionResult *question = &result->questions.items[i];
        json_array_append_new(
            tests, json_pack("{so ss so so ss so ss}", "name", document_string(arena, question->id),
                             "number", string_format(arena, "%zu", i + 1), "score",
                             document_number(question->score), "max_score",
                             document_number(question->max_score), "status",
                             question->status == STATUS_CORRECT ? "passed" : "failed", "output",
                             document_string(arena, question_text(arena, result, i)),
                             "output_format", "text"));
    }
    if (!has_failed(result)) {
        json_object_set_new(object, "score", document_number(result->score));
        json_object_set(object, "tests", tests);
    }
    json_decref(tests);
    document_append_json(text, object);
}

static bool is_all_unreadable(const Result *result) {
    for (size_t i = 0; i < result->questions.count; i++) {
        if (result->questions.items[i].status != STATUS_UNREADABLE) {
            return false;
        }
    }
    return true;
}

// What is not gradable costs the student no attempt. PrairieLearn shows `output` as it is, whereas
// a `message` may be typeset as mathematics.
void report_write_prairielearn(Text *text, const Result *result, const ReportStyle *style) {
    (void)style;
    Arena *arena = text->arena;
    if (has_failed(result) || is_all_unreadable(result)) {
        document_append_json(text,
                             json_pack("{sb si so}", "gradable", false, "score", 0, "format_errors",
                                       document_string(arena, whole_text(arena, result))));
        return;
    }
    json_t *tests = json_array();
    for (size_t i = 0; i < result->questions.count; i++) {
        const QuestionResult *question = &result->questions.items[i];
        json_array_append_new(
            tests, json_pack("{so so so so}", "name", document_string(arena, question->id),
                             "points", document_number(question->score), "max_points",
                             document_number(question->max_score), "output",
                             document_string(arena, question_text(arena, result, i))));
    }
    document_append_json(text, json_pack("{sb so so so}", "gradable", true, "score",
                                         document_number(fraction(result)), "output",
                                         document_string(arena, notes_text(arena, result)), "tests",
                                         tests));
}

// Only the last line is read, and its keys have to be the names of the assessment's problems.
void report_write_autolab(Text *text, const Result *result, const ReportStyle *style) {
    (void)style;
    text_append(text, whole_text(text->arena, result));
    if (has_failed(result)) {
        text_append(text, "The grader failed, so there is no score.\n");
        return;
    }
    json_t *scores = json_object();
    for (size_t i = 0; i < result->questions.count; i++) {
        const QuestionResult *question = &result->questions.items[i];
        json_object_set_new(scores, question->id, document_number(question->score));
    }
    document_append_json_line(text, json_pack("{so}", "scores", scores));
    text_append(text, "\n");
}

static double read_vpl_bound(const char *name, double otherwise) {
    const char *value = getenv(name);
    char *end = NULL;
    const double bound = value ? strtod(value, &end) : 0;
    return value && end != value ? bound : otherwise;
}

// With `>` before it, no line that a student wrote can be a grade or end the comment.
void report_write_vpl(Text *text, const Result *result, const ReportStyle *style) {
    (void)style;
    text_append(text, "<|--\n");
    text_append_indented(text, ">", whole_text(text->arena, result));
    text_append(text, "--|>\n");
    if (!has_failed(result)) {
        const double lowest = read_vpl_bound("VPL_GRADEMIN", 0);
        const double highest = read_vpl_bound("VPL_GRADEMAX", result->max_score);
        text_printf(text, "Grade :=>> %s\n",
                    words_score(text->arena, lowest + fraction(result) * (highest - lowest)));
    }
}

// For a combinator template, which takes no keys but those it knows.
void report_write_coderunner(Text *text, const Result *result, const ReportStyle *style) {
    (void)style;
    Arena *arena = text->arena;
    json_t *rows = json_pack("[[ssss]]", "iscorrect", "Question", "Marks", "Feedback");
    for (size_t i = 0; i < result->questions.count; i++) {
        const QuestionResult *question = &result->questions.items[i];
        const char *marks = string_format(arena, "%s / %s", words_score(arena, question->score),
                                          words_score(arena, question->max_score));
        json_array_append_new(rows,
                              json_pack("[i o s o]", question->status == STATUS_CORRECT,
                                        document_string(arena, question->id), marks,
                                        document_string(arena, question_text(arena, result, i))));
    }
    json_t *object =
        json_pack("{so s[sss]}", "testresults", rows, "columnformats", "%s", "%s", "%s");
    if (result->notes.count > 0) {
        const char *notes = markup_escape(arena, notes_text(arena, result));
        json_object_set_new(object, "prologuehtml",
                            document_string(arena, string_format(arena, "<pre>%s</pre>", notes)));
    }
    if (!has_failed(result)) {
        json_object_set_new(object, "fraction", document_number(fraction(result)));
    }
    document_append_json(text, object);
}
