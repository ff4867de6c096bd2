#include "grader/base/words.h"
#include "grader/cli/program_options.h"
#include "grader/pictures/history.h"
#include "grader/pictures/stack.h"

#include <inttypes.h>

enum {
    TEXT_STEPS = 120,
    JSON_STEPS = 50000,
    FEWEST_STEPS = 4,
    MOST_STEPS = 1000000,
    MOST_FUNCTIONS_LISTED = 8,
    MOST_OUTPUT_LINES = 200,
    LONGEST_OUTPUT_LINE = 2000,
};

static void write_stream(Text *text, const char *name, const Text *stream) {
    const char *line;
    size_t length;
    if (stream->length > 0) {
        text_printf(text, "%s:\n", name);
    }
    uint64_t count = 0;
    for (size_t offset = 0;
         bytes_next_line(stream->bytes, stream->length, &offset, &line, &length);) {
        if (count++ < MOST_OUTPUT_LINES) {
            text_append(text, "  | ");
            text_append_visible(text, line,
                                length < LONGEST_OUTPUT_LINE ? length : LONGEST_OUTPUT_LINE);
            text_append(text, length > LONGEST_OUTPUT_LINE ? "...\n" : "\n");
        }
    }
    if (count > MOST_OUTPUT_LINES) {
        text_printf(text, "  ... and %s, which 'stackgrade run' shows\n",
                    words_count(text->arena, count - MOST_OUTPUT_LINES, "more line"));
    }
}

static void write_calls(Text *text, const Program *program, const RunResult *run) {
    text_printf(text, "Calls: %" PRIu64, run->calls);
    size_t listed = 0;
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.items[i];
        const uint64_t count = run->calls_by_function[function->index];
        if (!function->is_library && count > 0 && listed++ < MOST_FUNCTIONS_LISTED) {
            text_printf(text, "%s%" PRIu64 " of %s", listed == 1 ? " (" : ", ", count,
                        string_visible(text->arena, function->name));
        }
    }
    text_append(text, listed > MOST_FUNCTIONS_LISTED ? ", ...)\n" : listed ? ")\n" : "\n");
}

static void write_summary(Text *text, const Program *program, const RunResult *run) {
    Arena *arena = text->arena;
    text_printf(text, "Most frames alive at once: %" PRIu64 "%s\n", run->max_frames,
                program->main ? " (counting main)" : "");
    write_calls(text, program, run);
    text_printf(text, "Most stack in use: %s (%s convention)\n",
                words_count(arena, run->max_stack_bytes, "byte"),
                string_visible(arena, program->convention->name));
    write_stream(text, "Output", &run->output);
    write_stream(text, "Standard error", &run->error_output);
    if (!run->fault) {
        text_printf(text, "Exit status: %d\n", run->exit_status);
    }
    for (size_t i = 0; i < run->leaks.count; i++) {
        const Leak *leak = &run->leaks.items[i];
        text_printf(text, "Memory leak: %s in %s, allocated on line %d and never freed\n",
                    words_count(arena, leak->bytes, "byte"),
                    words_count(arena, leak->blocks, "block"), leak->line);
    }
    if (run->open_order_line) {
        text_printf(text, "%s\n", order_describe(arena, run->open_order_line));
    }
    if (run->fault) {
        text_append(text, "\n");
        stack_draw_fault(text, run->fault);
    }
}

static void write_history(Text *text, const History *history) {
    if (!history->peak) {
        return;
    }
    history_draw(text, history);
    if (history->steps.count < history->step_count) {
        text_append(text, "The run is folded; --steps N shows more of it.\n");
    }
    text_printf(text, "\nThe stack at its deepest, after step %" PRIu64 ":\n",
                history->peak->number);
    stack_draw(text, history->peak->frames, history->peak->frame_count);
    text_append(text, "\n");
}

static json_t *step_json(Arena *arena, const HistoryStep *step) {
    const char *name = step->kind == EVENT_CALL     ? "call"
                       : step->kind == EVENT_RETURN ? "return"
                       : step->kind == EVENT_OUTPUT ? "print"
                                                    : "unwind";
    json_t *object = json_pack("{sIsssosIsi}", "step", (json_int_t)step->number, "event", name,
                               "call", document_string(arena, step->call), "depth",
                               (json_int_t)step->depth, "line", step->line);
    if (step->text) {
        json_object_set_new(object, step->kind == EVENT_OUTPUT ? "text" : "result",
                            document_string(arena, step->text));
    }
    return object;
}

static json_t *history_json(Arena *arena, const Subject *subject, const History *history) {
    json_t *events = json_array();
    for (size_t i = 0; i < history->steps.count; i++) {
        json_array_append_new(events, step_json(arena, &history->steps.items[i]));
    }
    json_t *object = cli_summarise_run(arena, subject, &history->result);
    json_object_set_new(object, "events", events);
    json_object_set_new(object, "omitted_events",
                        json_integer((json_int_t)(history->step_count - history->steps.count)));
    return object;
}

static int run(const Invocation *invocation) {
    Arena *arena = invocation->arena;
    const bool is_json = cli_format_is(invocation, "json");
    const char *steps_option = cli_option(invocation, "steps");
    int64_t steps = is_json ? JSON_STEPS : TEXT_STEPS;
    if (steps_option &&
        (!integer_parse(steps_option, &steps) || steps < FEWEST_STEPS || steps > MOST_STEPS)) {
        return cli_fail(invocation, EXIT_BAD_INPUT, "--steps takes a number from %d to %d",
                        FEWEST_STEPS, MOST_STEPS);
    }
    bool was_refused;
    Subject *subject = cli_load_subject(invocation, &was_refused);
    if (!subject) {
        return EXIT_BAD_INPUT;
    }
    cli_share_standard_input(subject);
    const bool is_summary = cli_option(invocation, "summary") != NULL;
    const History history =
        is_summary ? (History){.result = *subject_run(arena, subject)}
                   : history_record(arena, subject->program, &subject->run_options, (size_t)steps);
    const int status = history.result.fault ? EXIT_FELL_SHORT : EXIT_DONE;
    const char *path = cli_option(invocation, "output");
    if (is_json) {
        json_t *json = is_summary ? cli_summarise_run(arena, subject, &history.result)
                                  : history_json(arena, subject, &history);
        return cli_write_json(invocation, path, json, status);
    }
    Text text = {.arena = arena};
    write_history(&text, &history);
    write_summary(&text, subject->program, &history.result);
    return cli_write(invocation, path, &text, status);
}

const Command trace_command = {
    .name = "trace",
    .summary = "draw how a program's stack changes as it runs",
    .operands = "PROGRAM",
    .options =
        (const Option[]){
            {"summary", NULL, "give only the totals, the output and any fault", .letter = 0},
            {"steps", "N", "fold a run of more steps than this; 120 by default", .letter = 0},
            CALL_OPTION,
            START_OPTION,
            STDIN_OPTION,
            CONVENTION_OPTION,
            STUDENT_OPTION,
            TEXT_OR_JSON_OPTION,
            OUTPUT_OPTION,
            {0},
        },
    .passes_arguments = true,
    .details = "PROGRAM may also be an exercise. The status is 1 after a fault or limit.\n\n"
               "Example:\n  stackgrade trace fact.c --call 'fact(4)'",
    .run = run,
};
