#include "tests/support/simulate.h"

#include "tests/support/suite.h"

const Program *compile_with(const char *text, CompileOptions options) {
    SourceFile *source = ARENA_NEW(test_arena, SourceFile);
    *source = (SourceFile){"test.c", text, strlen(text)};
    Diagnostic error = {0};
    const Program *program = program_compile(test_arena, source, &options, &error);
    ck_assert_msg(program, "line %d: %s", error.position.line, error.message);
    return program;
}

const Program *compile_text(const char *text) {
    return compile_with(text, (CompileOptions){0});
}

static bool go_on(void *context, const Event *event, const Machine *machine) {
    (void)context, (void)event, (void)machine;
    return true;
}

static const char *ending(const RunResult *result) {
    const Fault *fault = result->fault;
    return string_format(test_arena, "status %d, %llu calls, %llu steps, %llu bytes, line %d %s",
                         result->exit_status, (unsigned long long)result->calls,
                         (unsigned long long)result->steps,
                         (unsigned long long)result->max_stack_bytes,
                         fault ? fault->position.line : 0, fault ? fault->message : "");
}

RunResult run_with(const Program *program, RunOptions options) {
    const RunResult plain = program_run(test_arena, program, &options);
    options.observer = go_on;
    options.events = ~0U;
    const RunResult watched = program_run(test_arena, program, &options);
    ck_assert_str_eq(ending(&watched), ending(&plain));
    ck_assert_str_eq(text_string(&watched.output), text_string(&plain.output));
    return plain;
}

RunResult run_text(const char *text) {
    return run_with(compile_text(text), (RunOptions){0});
}

const Snapshot *snapshot_at(const Program *program, const char *moment) {
    const char *problem = NULL;
    const Moment *parsed = moment_parse(test_arena, program, moment, &problem);
    const Snapshot *snapshot =
        parsed ? moment_snapshot(test_arena, parsed, &(RunOptions){0}, &problem) : NULL;
    ck_assert_msg(snapshot, "%s", problem);
    return snapshot;
}
