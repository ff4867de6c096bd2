#include "grader/marking/marking.h"

#include "grader/answers/reading.h"
#include "grader/base/visible.h"
#include "grader/exercises/handout.h"
#include "grader/pictures/diagram.h"
#include "grader/pictures/stack.h"
#include "grader/pictures/strip.h"
#include "grader/questions/accept.h"

#include <math.h>

enum {
    DRAWING_COLUMNS = 94,
    LONGEST_SHOWN_KEY = 16 * 1024,
};

SheetForm marking_form(Arena *arena, const Variant *variant, Normaliser *normalise) {
    if (variant->form && variant->form->normalise == normalise) {
        return *variant->form;
    }
    const size_t count = variant->questions.count;
    SheetQuestion *entries = ARENA_ARRAY(arena, SheetQuestion, count);
    for (size_t i = 0; i < count; i++) {
        const Question *question = &variant->questions.items[i];
        const Input input = question->kind->input;
        entries[i] = (SheetQuestion){
            .id = question->id,
            .prompt = question->prompt,
            .program = question->setup->program,
            .is_verbatim = question->kind->is_verbatim,
            .is_code = question->kind->observe != NULL,
            .is_drawn = !question->items.count && (input == INPUT_CALLS || input == INPUT_FRAMES),
            .option_count = question->options.count + question->tick_boxes.count};
        for (size_t j = 0; j < question->items.count; j++) {
            LIST_APPEND(arena, &entries[i].inner_names, question->items.items[j].name);
        }
        for (size_t j = 0; j < question->inner_names.count; j++) {
            LIST_APPEND(arena, &entries[i].inner_names, question->inner_names.items[j]);
        }
    }
    Text handout = {.arena = arena};
    handout_write(&handout, variant, NULL);
    SheetForm form = {entries, count, normalise, .handout.arena = arena, .programs.arena = arena};
    sheet_add_given_lines(&form.handout, normalise, text_string(&handout));
    const StringList programs = handout_list_programs(arena, variant);
    for (size_t i = 0; i < programs.count; i++) {
        sheet_add_given_lines(&form.programs, normalise, programs.items[i]);
    }
    return form;
}

// Rounding never turns a partly right answer into full marks.
static double score_of(const Mark *mark, double points) {
    if (mark->status == STATUS_CORRECT) {
        return points;
    }
    const double hundredths = fmin(round(mark->credit * points * 100), round(points * 100) - 1);
    return hundredths > 0 ? hundredths / 100 : 0;
}

static void draw_snapshot(Arena *arena, const Mark *mark, QuestionResult *result) {
    Text drawing = {.arena = arena};
    if (mark->is_about_frames) {
        stack_draw_snapshot(&drawing, mark->snapshot);
    } else {
        diagram_draw_text(&drawing, mark->snapshot, DRAWING_COLUMNS, false);
    }
    Text picture = {.arena = arena};
    diagram_draw_svg(&picture, mark->snapshot, NULL);
    result->drawing = text_string(&drawing);
    result->stack_picture = text_string(&picture);
}

static const char *draw_steps(Arena *arena, const History *steps) {
    if (!steps) {
        return NULL;
    }
    Text picture = {.arena = arena};
    strip_draw_svg(&picture, steps);
    return text_string(&picture);
}

static bool lacks_something(const Mark *mark) {
    bool is_lacking = mark->status == STATUS_BLANK;
    for (size_t i = 0; i < mark->spots.count; i++) {
        is_lacking |= mark->spots.items[i].status == STATUS_BLANK;
    }
    return is_lacking;
}

static Mark read_and_mark(Arena *arena, const Question *question, Answer answer,
                          bool is_explained) {
    Mark mark = {.is_explained = is_explained, .status = STATUS_BLANK};
    answer.program = question->setup->program;
    answer.subject = question->prompt;
    if (answer.problem) {
        mark_accept_reading(arena, &mark,
                            (Reading){.status = READ_UNREADABLE, answer.line, answer.problem});
    } else if (answer_is_blank(&answer)) {
        mark_accept_reading(arena, &mark, (Reading){.status = READ_BLANK, answer.line});
    } else {
        question->kind->mark(arena, question, &answer, &mark);
    }
    if (mark.credit == 0 && !question->kind->observe && !question->items.count &&
        answer_is_no_answer(arena, &answer)) {
        mark = (Mark){.is_explained = is_explained};
        mark_accept_reading(arena, &mark, (Reading){.status = READ_BLANK, .line = answer.line});
    }
    if (answer.stray && lacks_something(&mark)) {
        mark_add_reading(arena, &mark, NULL, reading_unplaced(arena, answer.stray, question->id));
    }
    return mark;
}

// Whether another plausible reading would earn more. It is never taken: a person decides.
static bool has_better_reading(Arena *arena, const Question *question, const Mark *mark) {
    bool is_better = false;
    for (const Answer *next = mark->others; next && !is_better; next = next->repeat) {
        Answer other = *next;
        other.repeat = NULL;
        is_better = read_and_mark(arena, question, other, false).credit > mark->credit;
    }
    return is_better;
}

static const char *understand(Arena *arena, const void *context, const Answer *answer) {
    const Preview preview = read_and_mark(arena, context, *answer, false).preview;
    return preview.status == READ_OK ? preview.understood : NULL;
}

Mark marking_judge(Arena *arena, const Question *question, const Answer *answer,
                   bool is_explained) {
    Mark mark = read_and_mark(arena, question, *answer, is_explained);
    if (mark.status != STATUS_CORRECT &&
        accept_covers(arena, &question->accepted, answer, understand, question)) {
        mark = (Mark){.is_explained = is_explained,
                      .preview = {READ_OK, .understood = mark.preview.understood}};
        mark_set_credit(&mark, 1);
    }
    if (mark.status == STATUS_CORRECT || mark.status == STATUS_ERROR) {
        mark.spots.count = 0;
        return mark;
    }
    if (has_better_reading(arena, question, &mark)) {
        mark.hint = NULL;
        mark.diagnoses.count = mark.spots.count = 0;
        mark_add_doubt(arena, &mark, NULL, mark.others->line);
    }
    if (answer->draft && !question->kind->observe &&
        read_and_mark(arena, question, *answer->draft, false).credit > mark.credit) {
        mark_add_doubt(arena, &mark, NULL, answer->draft->line);
    }
    mark.status = mark.is_partly_unread ? STATUS_UNREADABLE : mark.status;
    if (!mark.spots.count) {
        const Status status = mark.status == STATUS_PARTIAL ? STATUS_WRONG : mark.status;
        mark_add_spot(arena, &mark, (Spot){answer->line, NULL, status});
    }
    return mark;
}

Preview marking_preview(Arena *arena, const Question *question, const Answer *answer) {
    if (!question->kind->observe || answer_is_blank(answer)) {
        return read_and_mark(arena, question, *answer, false).preview;
    }
    Mark mark = {0};
    const char *code;
    mark_accept_reading(arena, &mark, read_verbatim(arena, answer, NULL, &code));
    return mark.preview;
}

typedef struct QuestionMarking {
    Arena *arena;
    const Question *question;
    const Answer *answer;
    FeedbackLevel level;
    QuestionResult *result;
} QuestionMarking;

static void mark_question(void *context) {
    const QuestionMarking *marking = context;
    Arena *arena = marking->arena;
    const Question *question = marking->question;
    const Answer *answer = marking->answer;
    Mark mark = marking_judge(arena, question, answer, marking->level == FEEDBACK_FULL);
    QuestionResult result = {
        .id = question->id,
        .status = mark.status,
        .score = score_of(&mark, question->points),
        .max_score = question->points,
        .is_for_person = question->kind->is_marked_by_person || mark.is_for_person,
        .prompt = question->prompt,
        .notice = mark.notice,
        .preview = mark.preview,
        .spots = mark.spots,
        .hint = mark.hint,
        .understood = mark.understood,
        .diagnoses = mark.diagnoses,
        .explanation = mark.explanation,
    };
    if (mark.is_explained && mark.status != STATUS_CORRECT) {
        result.expected =
            string_shorten(arena, question_write_key(arena, question), LONGEST_SHOWN_KEY);
    }
    if (!mark.snapshot && mark.status != STATUS_CORRECT) {
        mark.snapshot = question->snapshot;
    }
    if (mark.is_explained && mark.snapshot) {
        draw_snapshot(arena, &mark, &result);
    }
    result.read_picture = draw_steps(arena, mark.read_steps);
    result.expected_picture = draw_steps(arena, mark.expected_steps);
    *marking->result = result;
}

Result marking_mark(Arena *arena, const Variant *variant, const Sheet *sheet, FeedbackLevel level) {
    Result result = result_unmarked(arena, variant->exercise, STATUS_ERROR,
                                    SAY(arena, "The grader ran out of memory on this question."));
    result.title = variant->title;
    result.student = sheet->student;
    result.notes = sheet->notes;
    for (size_t i = 0; i < variant->questions.count; i++) {
        QuestionMarking marking = {arena, &variant->questions.items[i], &sheet->answers[i], level,
                                   &result.questions.items[i]};
        arena_guard(arena, mark_question, &marking);
    }
    result_add_up(&result);
    result_limit_feedback(&result, level);
    return result;
}
