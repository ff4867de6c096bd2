#include "grader/confined/reader.h"

#include "grader/confined/gathering.h"
#include "grader/confined/limits.h"
#include "grader/submissions/names.h"

#include <string.h>

typedef struct Reader {
    const Variant *variant;
    FeedbackLevel level;
    const Submission *submission; // or else
    const Text *output;
    const SandboxReport *observations; // by question, on a second reading; else NULL
    // In the child:
    Arena *arena;
    Findings findings;
} Reader;

static bool observe_apart(void *context, const Question *question, const Text *request,
                          Text *reply) {
    Reader *reader = context;
    const size_t index = (size_t)(question - reader->variant->questions.items);
    if (reader->observations) {
        *reply = reader->observations[index].output;
        reply->arena = reader->arena;
        return reader->observations[index].ending == SANDBOX_EXITED;
    }
    QuestionFindings *found = &reader->findings.questions[index];
    found->request = string_copy(reader->arena, text_string(request), request->length);
    found->request_length = request->length;
    return false;
}

static void mark_gathered(Reader *reader, const Gathered *gathered) {
    const Variant *variant = reader->variant;
    for (size_t index = 0; index < variant->questions.count; index++) {
        ProgramSetup *setup = variant->questions.items[index].setup;
        setup->arena = reader->arena; // what is worked out here ends with this child
        setup->observe_apart = observe_apart;
        setup->observe_context = reader;
    }
    Findings *findings = &reader->findings;
    findings->result = marking_mark(reader->arena, variant, &gathered->sheet, reader->level);
    for (size_t index = 0; index < variant->questions.count; index++) {
        findings->questions[index].is_answered = gathered->is_answered[index];
        findings->result.questions.items[index].written = gathered->written[index];
    }
}

// The encoding is never guessed, so marks lost on a line in another one are for a person to give.
static const char *find_garbled_answer(const Reader *reader, const Sheet *sheet) {
    for (size_t index = 0; index < reader->variant->questions.count; index++) {
        const Answer *answer = &sheet->answers[index];
        const bool is_code = reader->variant->questions.items[index].kind->input == INPUT_CODE;
        const bool is_right =
            reader->findings.result.questions.items[index].status == STATUS_CORRECT;
        for (size_t i = 0; !is_right && !is_code && i < answer->lines.count; i++) {
            const AnswerLine *line = &answer->lines.items[i];
            if (!line->is_comment && strstr(line->plain, "\uFFFD")) {
                return SAY(
                    reader->arena,
                    "line {line} of the sheet is not in UTF-8; save it as UTF-8, or name its "
                    "character set with --encoding",
                    WITH("line", line->number));
            }
        }
    }
    return NULL;
}

// With nothing to read, each question that no person has transcribed is unreadable.
static void mark_unread(Reader *reader, const char *reason) {
    const Submission *submission = reader->submission;
    const char *notice = SAY(reader->arena, "Not marked: {reason}.", WITH("reason", reason));
    for (size_t index = 0; index < reader->variant->questions.count; index++) {
        QuestionResult *question = &reader->findings.result.questions.items[index];
        if (!submission->sheet_transcription &&
            !(submission->transcriptions && submission->transcriptions[index])) {
            *question = (QuestionResult){question->id,
                                         STATUS_UNREADABLE,
                                         .max_score = question->max_score,
                                         .prompt = question->prompt,
                                         .notice = notice,
                                         .preview = {READ_UNREADABLE, .notice = notice}};
        }
    }
}

static void mark_files(Reader *reader) {
    const Gathered gathered = gather_files(reader->arena, reader->variant, reader->submission);
    const Intake *intake = &gathered.intake;
    Findings *findings = &reader->findings;
    mark_gathered(reader, &gathered);
    findings->code = gathered.sheet.handout;
    findings->review = intake->review;
    findings->doubt = intake->doubt;
    findings->unread = intake->unread;
    findings->flaw = intake->flaw;
    findings->garbled = find_garbled_answer(reader, &gathered.sheet);
    findings->files = intake->files;
    for (size_t index = 0; index < intake->files.count && !reader->submission->keeps_files;
         index++) {
        IntakeFile *file = &findings->files.items[index];
        *file = (IntakeFile){file->name, file->use, .remark = file->remark};
    }
    if (intake->review) {
        mark_unread(reader, intake->review);
    }
    if (gathered.program) {
        findings->program = gathered.program->text;
        findings->program_length = gathered.program->length;
        const char *name = gathered.program->name;
        findings->guessed_name = name_is_among(name_extension(name), "c") ? NULL : name;
    }
}

static void read_in_child(void *context, Text *reply) {
    Reader *reader = context;
    reader->arena = reply->arena;
    reader->findings =
        findings_unmarked(reader->arena, reader->variant->exercise, STATUS_UNREADABLE, NULL);
    if (reader->submission) {
        mark_files(reader);
    } else {
        const Gathered gathered = gather_output(reader->arena, reader->variant, reader->output);
        mark_gathered(reader, &gathered);
    }
    findings_write(reply, &reader->findings);
}

static Findings run_reader(Arena *arena, Reader *reader) {
    const Exercise *exercise = reader->variant->exercise;
    const SandboxReport report = sandbox_call(arena, read_in_child, reader, &CALL_LIMITS);
    const bool has_replied = report.ending == SANDBOX_EXITED;
    Findings findings;
    if (has_replied && findings_read(arena, exercise, &report.output, &findings)) {
        return findings;
    }
    return findings_unmarked(arena, exercise, STATUS_ERROR,
                             has_replied ? SAY(arena, "The grader's reader gave an unsound reply.")
                                         : SAY(arena, "The grader's reader failed: it {cause}.",
                                               WITH("cause", sandbox_describe(arena, &report))));
}

// NULL if nothing was asked for.
static const SandboxReport *observe_requests(Arena *arena, Confiner *confiner,
                                             const Variant *variant, const Findings *findings) {
    SandboxReport *observations = NULL;
    for (size_t index = 0; index < variant->questions.count; index++) {
        const QuestionFindings *found = &findings->questions[index];
        CleanRoomWork *observe = variant->questions.items[index].kind->observe;
        if (found->request && observe) {
            if (!observations) {
                observations = ARENA_ARRAY(arena, SandboxReport, variant->questions.count);
            }
            Text request = {.arena = arena};
            text_append_bytes(&request, found->request, found->request_length);
            observations[index] =
                clean_room_call(arena, confiner_room(confiner), observe, &request, &CALL_LIMITS);
        }
    }
    return observations;
}

Findings reader_mark_files(Arena *arena, Confiner *confiner, const Variant *variant,
                           const Submission *submission) {
    Reader reader = {variant, submission->level, .submission = submission};
    const Findings first = run_reader(arena, &reader);
    reader.observations = observe_requests(arena, confiner, variant, &first);
    if (!reader.observations) {
        return first;
    }
    Findings findings = run_reader(arena, &reader);
    for (size_t index = 0; index < variant->questions.count; index++) {
        const SandboxReport *report = &reader.observations[index];
        QuestionResult *question = &findings.result.questions.items[index];
        if (first.questions[index].request && report->ending != SANDBOX_EXITED) {
            question->notice = SAY(arena, "The grader's simulator failed: it {cause}.",
                                   WITH("cause", sandbox_describe(arena, report)));
        }
    }
    return findings;
}

Findings reader_mark_output(Arena *arena, const Variant *variant, const Text *output,
                            FeedbackLevel level) {
    Reader reader = {variant, level, .output = output};
    return run_reader(arena, &reader);
}
