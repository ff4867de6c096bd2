#include "grader/cli/commands/grade.h"

#include "grader/base/words.h"
#include "grader/cli/class_options.h"
#include "grader/files/files.h"
#include "grader/submissions/names.h"
#include "grader/whole_class/grading.h"
#include "grader/whole_class/workers.h"
#include "sandbox/process/pages.h"

#include <signal.h>
#include <stdlib.h>

enum {
    SHOWN_REMARKS = 10
};

static bool read_jobs(const Invocation *invocation, size_t *jobs) {
    int64_t count = (int64_t)workers_available();
    const bool is_read = cli_read_number(invocation, "jobs", 1, WORKERS_MAX, &count);
    *jobs = (size_t)count;
    return is_read;
}

static bool load_roster(const Invocation *invocation, Class *class) {
    const char *path = cli_option(invocation, "roster");
    const char *id_column = cli_option(invocation, "id-column");
    Diagnostic error;
    class->roster =
        path ? roster_load(invocation->arena, path, id_column, class->marker.encoding, &error)
             : NULL;
    if (path && !class->roster) {
        cli_fail_at(invocation, &error);
        return false;
    }
    const char *problem = NULL;
    if (cli_option(invocation, "column") && !(class->roster && class->roster->platform)) {
        problem = "--column needs a platform's gradebook or worksheet as the --roster";
    } else if (id_column && !path) {
        problem = "--id-column needs a --roster";
    }
    if (problem) {
        cli_fail(invocation, EXIT_BAD_INPUT, "%s", problem);
    }
    return !problem;
}

static Download *open_download(const Invocation *invocation, const Class *class) {
    Arena *arena = invocation->arena;
    const Exercise *exercise = class->marker.exercise;
    const char *path = invocation->operands.items[1];
    const char *const own[] = {class->folder, cli_option(invocation, "roster"),
                               invocation->operands.items[0]};
    DownloadOptions options = {.encoding = class->marker.encoding};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        if (own[i]) {
            LIST_APPEND(arena, &options.own_files, own[i]);
        }
    }
    for (size_t i = 0; i < exercise->questions.count; i++) {
        LIST_APPEND(arena, &options.question_ids, exercise->questions.items[i].id);
    }
    const char *resolved = path_resolve(arena, class->folder);
    const char *problem = "the results would be mixed with the submissions; give -o another folder";
    const bool is_same =
        resolved && path_exists(path) && string_equal(resolved, path_resolve(arena, path));
    Download *download = is_same ? NULL : download_open(arena, path, &options, &problem);
    if (!download) {
        cli_fail(invocation, EXIT_BAD_INPUT, "%s: %s", path, problem);
    }
    return download;
}

bool grade_load_exercise(const Invocation *invocation, Class *class) {
    class->folder = cli_option(invocation, "output");
    class->replaces_marks = cli_option(invocation, "replace-marks") != NULL;
    confiner_add_secret(class->marker.confiner, invocation->operands.items[1]);
    return cli_load_marker(invocation, true, &class->marker);
}

// The marks of another exercise say nothing of this one's, but one that is only renamed keeps its
// questions. Work is remembered either way, so that old decisions are not taken for new ones.
static void forget_other_exercise(const Exercise *exercise, RunRecord *last) {
    bool is_same = last->questions.count == exercise->questions.count;
    for (size_t i = 0; i < last->questions.count && is_same; i++) {
        is_same = string_equal(last->questions.items[i].id, exercise->questions.items[i].id);
    }
    if (last->exercise && !is_same && !string_equal(last->exercise, exercise->name)) {
        *last = (RunRecord){.by_id.arena = last->by_id.arena, .made_on = last->made_on};
    }
}

bool grade_open_class(const Invocation *invocation, Class *class) {
    Arena *arena = invocation->arena;
    class->download = load_roster(invocation, class) ? open_download(invocation, class) : NULL;
    if (!class->download) {
        return false;
    }
    RunRecord *last = ARENA_NEW(arena, RunRecord);
    Decisions decisions;
    Diagnostic error;
    bool is_open = record_load(arena, class->folder, last, &error) &&
                   decisions_load(arena, class->folder, &decisions, &error);
    forget_other_exercise(class->marker.exercise, last);
    is_open = is_open && class_enrol(arena, class, last, &decisions, &error) &&
              class_bind(arena, class, last, &decisions, &error);
    if (is_open && class->students.count == 0) {
        error = (Diagnostic){.message = string_format(arena, "%s holds no submissions",
                                                      invocation->operands.items[1])};
        is_open = false;
    }
    if (!is_open) {
        cli_fail_at(invocation, &error);
        download_close(class->download);
    }
    return is_open;
}

// All that `review` needs to mark the class again, from anywhere.
static PairList list_options(const Invocation *invocation, const Class *class) {
    Arena *arena = invocation->arena;
    const char *yaml = class->marker.exercise->tree->position.file->name;
    const char *folder = path_resolve(arena, path_folder(arena, yaml));
    const char *submissions = path_resolve(arena, invocation->operands.items[1]);
    PairList options = {0};
    LIST_APPEND(arena, &options,
                (Pair){"exercise", folder ? path_join(arena, folder, path_name(yaml)) : yaml});
    LIST_APPEND(arena, &options, (Pair){"submissions", submissions ? submissions : ""});
    for (size_t i = 0; grade_command.options[i].name; i++) {
        const char *name = grade_command.options[i].name;
        const char *value = invocation->values[i];
        const char *path =
            value && string_equal(name, "roster") ? path_resolve(arena, value) : NULL;
        if (value && !name_is_among(name, "output jobs replace-marks")) {
            LIST_APPEND(arena, &options, (Pair){name, path ? path : value});
        }
    }
    return options;
}

static void list_remarks(Text *text, Topic topic, const RemarkList *remarks) {
    const char *label = topic_words[topic].label;
    for (size_t i = 0; i < remarks->count && i < SHOWN_REMARKS; i++) {
        const Student *student = remarks->items[i].student;
        text_printf(text, "  %s", label);
        if (student) {
            text_printf(text, ": %s", student->id);
        }
        if (student && student->name) {
            text_printf(text, " (%s)", student->name);
        }
        text_printf(text, "%s%s\n", *remarks->items[i].text ? ": " : "", remarks->items[i].text);
    }
    if (remarks->count > SHOWN_REMARKS) {
        text_printf(text, "  %s: %zu more\n", label, remarks->count - SHOWN_REMARKS);
    }
    if (remarks->count > 0 && (topic == TOPIC_KEPT || topic == TOPIC_OLD_WORKSHEET)) {
        text_printf(text, "    %s\n", SAY_FROM(text->arena, topic_words[topic].advice));
    }
}

static void summarise(const Invocation *invocation, const Grading *grading) {
    Arena *arena = invocation->arena;
    const Tally *tally = &grading->tally;
    const Class *class = grading->class;
    const char *folder = class->folder;
    const size_t count = class->students.count;
    Text text = {.arena = arena};
    text_printf(&text, "%s:", english_count(arena, count, "student", "students"));
    for (Standing standing = 0; standing < STANDING_COUNT; standing++) {
        if (tally->by_standing[standing] > 0 || standing == STANDING_GRADED) {
            text_printf(&text, "%s %zu %s", standing ? "," : "", tally->by_standing[standing],
                        standing_name(standing));
        }
    }
    if (tally->scores.count > 0) {
        text_printf(&text, ". Mean %s, median %s, of %s", words_score(arena, tally_mean(tally)),
                    words_score(arena, tally_median(tally)),
                    words_score(arena, class->marker.exercise->max_score));
    }
    text_append(&text, ".\n");
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        list_remarks(&text, topic, &tally->remarks[topic]);
    }
    text_printf(&text, "Report: %s\nGrades: %s\n", path_join(arena, folder, REPORT_FILE),
                path_join(arena, folder, GRADES_FILE));
    if (grading->gradebook) {
        text_printf(
            &text, "Upload to %s: %s, with the column '%s' filled in\n", class->roster->platform,
            path_join(arena, folder, grading->gradebook->file_name), grading->gradebook->heading);
    }
    if (grading->zip) {
        text_printf(&text, "Feedback for %s: %s\n", grading->zip->platform,
                    path_join(arena, folder, grading->zip->file_name));
    }
    if (tally->by_standing[STANDING_REVIEW] > 0) {
        text_printf(&text, "To settle the reviews: stackgrade review %s\n", folder);
    }
    cli_tell(invocation, stdout, text_string(&text));
}

static int mark_class(const Invocation *invocation, const Class *class, Grading *grading) {
    Arena *arena = invocation->arena;
    if (class->roster && class->roster->platform) {
        grading->gradebook =
            gradebook_open(arena, class, cli_option(invocation, "column"), &grading->problem);
        if (!grading->gradebook) {
            return cli_fail(invocation, EXIT_BAD_INPUT, "%s: %s", cli_option(invocation, "roster"),
                            grading->problem);
        }
    }
    grading->output = output_open(arena, class->folder, &grading->problem);
    if (!grading->output) {
        return cli_fail(invocation, EXIT_BAD_INPUT, "%s", grading->problem);
    }
    confiner_add_secret(class->marker.confiner, class->folder);
    grading->class = class;
    grading->options = list_options(invocation, class);
    int status = EXIT_OUR_FAULT;
    if (grading_run(arena, grading)) {
        status = cli_commit(invocation, grading->output);
    } else if (!grading->signal) {
        status = cli_fail(invocation, EXIT_BAD_INPUT, "%s", grading->problem);
    }
    output_close(grading->output);
    if (status != EXIT_DONE) {
        return status;
    }
    summarise(invocation, grading);
    return grading->tally.by_standing[STANDING_ERROR] ? EXIT_OUR_FAULT : EXIT_DONE;
}

typedef struct ClassJob {
    Invocation invocation; // with the class's own arena
    const char *inputs;
    Class class;
    Grading grading;
    int status;
} ClassJob;

static void load_and_mark(void *context) {
    ClassJob *job = context;
    const Invocation *invocation = &job->invocation;
    if (!grade_open_class(invocation, &job->class)) {
        return;
    }
    if (job->inputs &&
        !string_equal(job->inputs, class_fingerprint(invocation->arena, &job->class))) {
        cli_fail(invocation, EXIT_BAD_INPUT,
                 "the exercise, submissions or roster have changed since the class was marked; run "
                 "'stackgrade grade' again");
    } else {
        job->status = mark_class(invocation, &job->class, &job->grading);
    }
    download_close(job->class.download);
}

int grade_run_if(const Invocation *invocation, const char *inputs) {
    // A limit on file size is then an error that can be reported, like a full disk.
    signal(SIGXFSZ, SIG_IGN);
    ClassJob job = {*invocation, inputs, .class.marker.confiner = confiner_open(invocation->arena),
                    .status = EXIT_BAD_INPUT};
    if (read_jobs(invocation, &job.grading.jobs) && grade_load_exercise(invocation, &job.class)) {
        job.invocation.arena = arena_create_scratch(invocation->arena);
        void *reserve = pages_map(GRADING_RESERVED_BYTES);
        arena_lend(job.invocation.arena, reserve, GRADING_RESERVED_BYTES);
        if (!reserve || arena_guard(job.invocation.arena, load_and_mark, &job) != ARENA_DONE) {
            job.status = cli_fail(invocation, EXIT_OUR_FAULT, "out of memory");
        }
        arena_destroy(job.invocation.arena);
        pages_unmap(reserve, GRADING_RESERVED_BYTES);
    }
    confiner_close(job.class.marker.confiner);
    if (job.grading.signal) {
        raise(job.grading.signal);
    }
    return job.status;
}

static int run(const Invocation *invocation) {
    return grade_run_if(invocation, NULL);
}

const Command grade_command = {
    .name = "grade",
    .summary = "mark a class: a folder of submissions, a platform's download, or a CSV of answers",
    .operands = "EXERCISE SUBMISSIONS",
    .options =
        (const Option[]){
            {"output", "DIR", "the folder for the results", .letter = 'o', .is_required = true},
            VARIANTS_OPTION,
            {"roster", "CSV", "a platform's gradebook or worksheet to fill in, or a list",
             .letter = 0},
            {"column", "HEADING", "the roster's column to fill in", .letter = 0},
            {"id-column", "HEADING", "the roster's column that handouts were made for",
             .letter = 0},
            {"replace-marks", NULL,
             "replace marks in the gradebook or grades.csv that were given by hand", .letter = 0},
            ENCODING_OPTION,
            FEEDBACK_OPTION,
            LOCALE_OPTION,
            {"jobs", "N", "how many to mark at once; by default, one for each core", .letter = 'j'},
            {0},
        },
    .details = "DIR/decisions.yaml, which 'stackgrade review' writes, is read if it is there.\n\n"
               "Example:\n  stackgrade grade foo submissions.zip --variants each --roster "
               "gradebook.csv -o results",
    .run = run,
};
