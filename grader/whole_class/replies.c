#include "grader/whole_class/replies.h"

#include "grader/base/visible.h"
#include "grader/exercises/dealing.h"
#include "grader/exercises/translations.h"
#include "grader/files/load.h"
#include "grader/files/unicode.h"
#include "grader/reports/html.h"
#include "grader/whole_class/grade_forms.h"
#include "grader/whole_class/returning/feedback_files.h"
#include "grader/whole_class/rivals.h"
#include "grader/whole_class/workers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    // So many variants that students share are built before the workers start.
    SHARED_VARIANTS = 16,
    SAMPLED_RIVALS = 100,
};

typedef struct Task {
    const char *variant; // the same for students who draw the same tickets
    size_t student;
    bool is_last; // of those who draw them
    GradeOptions options;
} Task;

// The workers' one pass over some students, in order of variant so that each key is derived once.
typedef struct Round {
    const Grading *grading;
    LIST_OF(Task) tasks;
    Workers *workers;
} Round;

typedef struct Place {
    const Round *round;
    size_t task;
} Place;

struct Replies {
    Arena *arena;
    Grading *grading;
    Round everybody;
    Round suspects; // of answering another variant
    Place *places;  // of each student's last reply
};

static void wire_reply(Wire *wire, const Exercise *exercise, Gists *gists, Reply *reply) {
    gists_wire(wire, exercise, gists);
    grade_wire(wire, exercise, &reply->grade);
    wire_string(wire, &reply->json);
    wire_string(wire, &reply->summary);
    wire_string(wire, &reply->entry);
    wire_block(wire, &reply->feedback, &reply->feedback_length);
}

// Takes from the grade what the student is not to see.
static void write_feedback(Text *page, const Grading *grading, const Student *student,
                           Reply *reply) {
    Arena *arena = page->arena;
    const Class *class = grading->class;
    const char *who =
        student->name ? string_format(arena, "%s (%s)", student->name, student->id) : student->id;
    Grade grade = reply->grade;
    // The instructor's reason gives the values of parameters, and one of those may be a key.
    if (grade.doubt.rival_code) {
        grade.reason = SAY(arena, "the answers fit another handout better than your own");
    }
    if (grade.standing != STANDING_GRADED) {
        html_write_unmarked_page(page, translations_title(page->arena, class->marker.exercise), who,
                                 grade.standing == STANDING_REVIEW
                                     ? grade.reason
                                     : SAY(arena, "the grader failed, through no fault of yours"));
        return;
    }
    Result *result = &grade.result;
    result->questions.items = ARENA_ARRAY(arena, QuestionResult, result->questions.count);
    result->questions.count = 0;
    for (size_t i = 0; i < reply->grade.result.questions.count; i++) {
        if (grade.questions[i].has_marks) {
            result->questions.items[result->questions.count++] =
                reply->grade.result.questions.items[i];
        }
    }
    result->student = who;
    result_limit_feedback(result, class->marker.level);
    report_write_html(page, result, &(ReportStyle){0});
    if (grading->gradebook && grading->gradebook->comment_column >= 0) {
        reply->summary = grade_summary(arena, result);
    }
    reply->entry = grading->zip ? grading->zip->name_entry(arena, class, student) : NULL;
    if (reply->entry) {
        const Text file = feedback_file_write(arena, reply->entry, result, page);
        reply->feedback = text_string(&file);
        reply->feedback_length = file.length;
    }
}

static bool mark_student(void *context, size_t index, Text *answer) {
    const Round *round = context;
    const Grading *grading = round->grading;
    const Class *class = grading->class;
    const Task *task = &round->tasks.items[index];
    const Student *student = &class->students.items[task->student];
    Arena *arena = answer->arena;
    Reply reply = {0};
    Diagnostic error;
    if (!grade_student(arena, class, student, &task->options, &reply.grade, &error)) {
        text_append_diagnostic(answer, &error, "error");
        return false;
    }
    Text json = {.arena = arena};
    grade_write_json(&json, class, student, &reply.grade);
    reply.json = text_string(&json);
    if (reply.grade.standing != STANDING_MISSING) {
        Text page = {.arena = arena};
        const char *problem;
        write_feedback(&page, grading, student, &reply);
        if (!output_stage(arena, grading->output, student->page, &page, false, &problem)) {
            text_append(answer, problem);
            return false;
        }
    }
    Gists gists = gists_of_grade(arena, &reply.grade);
    Wire wire = wire_to(answer);
    wire_reply(&wire, class->marker.exercise, &gists, &reply);
    // Each variant that is kept makes every later fork dearer.
    if (task->is_last && reply.grade.marked) {
        confiner_drop_variant(class->marker.confiner, reply.grade.marked->variant);
    }
    return true;
}

static bool run_round(Replies *replies, Round *round) {
    Grading *grading = replies->grading;
    for (size_t i = 0; i < round->tasks.count; i++) {
        replies->places[round->tasks.items[i].student] = (Place){round, i};
    }
    round->grading = grading;
    round->workers = workers_run(replies->arena, round->tasks.count, grading->jobs, mark_student,
                                 round, &grading->problem, &grading->signal);
    return round->workers != NULL;
}

static int compare_tasks(const void *left_item, const void *right_item) {
    const Task *left = left_item;
    const Task *right = right_item;
    const int order = strcmp(left->variant, right->variant);
    return order ? order : (left->student > right->student) - (left->student < right->student);
}

// NULL for one who gets the default.
static const char *expected_id(Arena *arena, const Class *class, size_t index) {
    const Student *student = &class->students.items[index];
    const bool has_own = class->marker.gives_each_a_variant && student->delivery;
    return has_own ? grade_identify(arena, class, student).id : NULL;
}

// Finding a family's variant takes runs, which are left to the workers.
static const char *list_tickets(Arena *arena, const Exercise *exercise, const char *id) {
    Text tickets = {.arena = arena};
    for (size_t i = 0; id && i < exercise_part_count(exercise); i++) {
        const Exercise *part = exercise_part(exercise, i).exercise;
        text_printf(&tickets, "%" PRIu64 " ", dealing_ticket(arena, part, unicode_fold(arena, id)));
    }
    return text_string(&tickets);
}

static bool plan_tasks(Replies *replies) {
    Arena *arena = replies->arena;
    const Class *class = replies->grading->class;
    const size_t count = class->students.count;
    for (size_t i = 0; i < count; i++) {
        Arena *scratch = arena_create_scratch(arena);
        const char *tickets =
            list_tickets(scratch, class->marker.exercise, expected_id(scratch, class, i));
        const Task task = {string_duplicate(arena, tickets), .student = i};
        LIST_APPEND(arena, &replies->everybody.tasks, task);
        arena_destroy(scratch);
    }
    Task *tasks = replies->everybody.tasks.items;
    qsort(tasks, count, sizeof(Task), compare_tasks);
    for (size_t i = 0, built = 0; i < count; i++) {
        const bool is_first = i == 0 || !string_equal(tasks[i].variant, tasks[i - 1].variant);
        tasks[i].is_last = i + 1 == count || !string_equal(tasks[i].variant, tasks[i + 1].variant);
        if (!is_first || tasks[i].is_last || built == SHARED_VARIANTS) {
            continue;
        }
        built++;
        Diagnostic error;
        const ParameterValues values = parameter_values_for_student(
            arena, class->marker.exercise, expected_id(arena, class, tasks[i].student));
        if (!confiner_variant(class->marker.confiner, class->marker.exercise, values, &error)) {
            Text message = {.arena = arena};
            text_append_diagnostic(&message, &error, "error");
            replies->grading->problem = text_string(&message);
            return false;
        }
    }
    return true;
}

static Gists read_gists(Arena *arena, const Exercise *exercise, const Workers *workers,
                        size_t task) {
    Gists gists = {0};
    Arena *scratch = arena_create_scratch(arena);
    const Text answer = workers_reply(scratch, workers, task);
    Wire wire = wire_from(arena, &answer);
    gists_wire(&wire, exercise, &gists);
    arena_destroy(scratch);
    return wire.is_broken ? (Gists){0} : gists;
}

// Variants that may have been dealt though nobody in the class has them now.
typedef struct Extras {
    const Marker *marker;
    ParameterValuesList values;
    Table seen;
} Extras;

static bool describe_variant(void *context, size_t index, Text *answer) {
    const Extras *extras = context;
    const Marker *marker = extras->marker;
    const Variant *variant = confiner_variant(marker->confiner, marker->exercise,
                                              extras->values.items[index], &(Diagnostic){0});
    Gists gists = variant ? gists_of_variant(answer->arena, variant) : (Gists){0};
    Wire wire = wire_to(answer);
    gists_wire(&wire, marker->exercise, &gists);
    return true;
}

static void add_extras(Extras *extras, const RivalIndex *index, const ParameterValuesList *list) {
    for (size_t i = 0; i < list->count; i++) {
        const char *label = list->items[i].label;
        if (!table_get_string(&index->by_label, label) && !table_get_string(&extras->seen, label)) {
            table_put_string(&extras->seen, label, extras);
            LIST_APPEND(extras->seen.arena, &extras->values, list->items[i]);
        }
    }
}

static bool index_extras(Arena *arena, Grading *grading, Extras *extras, RivalIndex *index) {
    Workers *workers = workers_run(arena, extras->values.count, grading->jobs, describe_variant,
                                   extras, &grading->problem, &grading->signal);
    for (size_t i = 0; workers && i < extras->values.count; i++) {
        const Gists gists = read_gists(arena, index->exercise, workers, i);
        rivals_add(index, arena, &gists);
    }
    if (workers) {
        workers_close(workers);
    }
    return workers != NULL;
}

static bool find_suspects(Replies *replies) {
    Arena *arena = replies->arena;
    const Class *class = replies->grading->class;
    const Exercise *exercise = class->marker.exercise;
    const Round *round = &replies->everybody;
    const size_t count = round->tasks.count;
    RivalIndex index = {exercise, .by_key.arena = arena, .by_label.arena = arena};
    Gists *gists = ARENA_ARRAY(arena, Gists, count);
    ParameterValuesList *named = ARENA_ARRAY(arena, ParameterValuesList, count);
    bool needs_sample = false;
    for (size_t i = 0; i < count; i++) {
        gists[i] = read_gists(arena, exercise, round->workers, i);
        rivals_add(&index, arena, &gists[i]);
        named[i] = rivals_name(arena, class, &class->students.items[round->tasks.items[i].student],
                               &gists[i]);
        needs_sample |= rivals_need_sample(exercise, &gists[i]);
    }
    Extras extras = {&class->marker, .seen.arena = arena};
    for (size_t i = 0; i < count; i++) {
        add_extras(&extras, &index, &named[i]);
    }
    if (needs_sample) {
        const ParameterValuesList sample = parameter_values_sample(arena, exercise, SAMPLED_RIVALS);
        add_extras(&extras, &index, &sample);
    }
    if (!index_extras(arena, replies->grading, &extras, &index)) {
        return false;
    }
    const bool is_edited = rivals_show_edit(gists, count);
    for (size_t i = 0; i < count; i++) {
        Task task = round->tasks.items[i];
        const bool has_rivals = rivals_choose(arena, &index, &named[i], &gists[i], &task.options);
        task.options.may_predate_edit = is_edited && !gists[i].has_code && gists[i].lost_marks;
        if (has_rivals || task.options.may_predate_edit) {
            LIST_APPEND(arena, &replies->suspects.tasks, task);
        }
    }
    return true;
}

Replies *replies_collect(Arena *arena, Grading *grading) {
    Replies *replies = ARENA_NEW(arena, Replies);
    *replies = (Replies){arena, grading,
                         .places = ARENA_ARRAY(arena, Place, grading->class->students.count)};
    if (plan_tasks(replies) && run_round(replies, &replies->everybody) && find_suspects(replies) &&
        run_round(replies, &replies->suspects)) {
        return replies;
    }
    replies_close(replies);
    return NULL;
}

Reply replies_take(Arena *scratch, const Replies *replies, size_t student) {
    const Class *class = replies->grading->class;
    const Place *place = &replies->places[student];
    const Text answer = workers_reply(scratch, place->round->workers, place->task);
    Wire wire = wire_from(scratch, &answer);
    Reply reply = {0};
    wire_reply(&wire, class->marker.exercise, &(Gists){0}, &reply);
    if (wire_finish(&wire)) {
        return reply;
    }
    const Grade grade = grade_unmarked(scratch, class->marker.exercise, STANDING_ERROR,
                                       SAY(scratch, "the process that was marking this one died"));
    Text json = {.arena = scratch};
    grade_write_json(&json, class, &class->students.items[student], &grade);
    return (Reply){grade, .json = text_string(&json)};
}

void replies_close(Replies *replies) {
    Workers *const workers[] = {replies->everybody.workers, replies->suspects.workers};
    for (size_t i = 0; i < COUNT_OF(workers); i++) {
        if (workers[i]) {
            workers_close(workers[i]);
        }
    }
}
