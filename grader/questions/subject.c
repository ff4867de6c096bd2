#include "grader/questions/subject.h"

#include <string.h>

typedef struct FactRequest {
    Subject *subject;
    const char *name;
    const void *(*compute)(Subject *subject);
} FactRequest;

static void store_fact(void *context) {
    const FactRequest *request = context;
    Subject *subject = request->subject;
    const size_t length = strlen(request->name);
    const char *name = string_copy(subject->arena, request->name, length);
    table_put(&subject->facts, name, length, (void *)request->compute(subject));
}

const void *subject_fact(Arena *caller, Subject *subject, const char *name,
                         const void *(*compute)(Subject *subject)) {
    subject->facts.arena = subject->arena;
    FactRequest request = {subject, name, compute};
    if (!table_get_string(&subject->facts, name) &&
        arena_guard(subject->arena, store_fact, &request) != ARENA_DONE) {
        arena_exhaust(caller);
    }
    return table_get_string(&subject->facts, name);
}

static const void *run_whole(Subject *subject) {
    RunResult *result = ARENA_NEW(subject->arena, RunResult);
    *result = program_run(subject->arena, subject->program, &subject->run_options);
    return result;
}

const RunResult *subject_run(Arena *caller, Subject *subject) {
    return subject_fact(caller, subject, "run", run_whole);
}

uint64_t subject_uncounted_frames(const Subject *subject) {
    return subject->program->main && !subject->counts_main;
}
