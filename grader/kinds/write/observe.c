#include "grader/kinds/write/observe.h"

#include "grader/base/words.h"
#include "grader/kinds/write/assembly.h"
#include "grader/kinds/write/harness.h"
#include "grader/kinds/write/reach.h"
#include "grader/kinds/write/values.h"
#include "grader/pictures/diagram.h"
#include "grader/pictures/stack.h"
#include "reference/locate.h"

#include <string.h>

enum {
    DRAWN_END_FRAMES = 3,
    DRAWN_COLUMNS = 72,
    DEEPEST_DRAWN = 20000, // a deeper stack takes too long to copy
};

typedef struct Watcher {
    Arena *arena;
    const TestPlan *plan;
    const SourceFile *code;
    const Function *function;
    Guest *guest;      // if the code is in assembly
    size_t host_count; // of the C program's functions
    Observation *observation;
    Reach *reach;
    size_t base_depth; // of the function's outermost frame; 0 while it has none
    size_t peak_depth;
    size_t *live_frames;  // by Function.index, since that outermost call
    uint64_t bytes_above; // of the test's own frames
    bool has_measured;
    bool has_finished;
    unsigned result_regions;
} Watcher;

// The test's own line is in no file that the student has.
static void draw(const Watcher *watcher, const char *heading, FaultFrame *frames, size_t count) {
    Text text = {.arena = watcher->arena};
    frames[0] = (FaultFrame){.call = SAY(watcher->arena, "the test"), .depth = 1};
    text_printf(&text, "%s\n", heading);
    stack_draw(&text, frames, count);
    watcher->observation->drawing = text_string(&text);
}

static void enter_function(Watcher *watcher, const Event *event, const Machine *machine) {
    watcher->base_depth = event->depth;
    reach_enter(watcher->reach, machine);
    if (!watcher->has_measured) {
        const Snapshot *snapshot = inspect_snapshot(watcher->arena, machine);
        const FrameView *frames = snapshot->frames.items;
        watcher->bytes_above = frames[0].top - frames[snapshot->frames.count - 1].top;
        watcher->has_measured = true;
    }
}

static bool is_in_assembly(const Watcher *watcher) {
    return watcher->guest && guest_is_running(watcher->guest);
}

// A listing's functions are counted after the C program's, and its own is the one that C declares.
static size_t *live_frames_of(const Watcher *watcher, const Function *function) {
    const size_t index = !is_in_assembly(watcher) ? function->index
                         : string_equal(function->name, watcher->function->name)
                             ? watcher->function->index
                             : watcher->host_count + function->index;
    return &watcher->live_frames[index];
}

static void note_call(Watcher *watcher, const Event *event, const Machine *machine) {
    Observation *observation = watcher->observation;
    if (!watcher->base_depth && event->function == watcher->function) {
        enter_function(watcher, event, machine);
    }
    if (!watcher->base_depth) {
        return;
    }
    if (!is_in_assembly(watcher)) {
        reach_note_call(watcher->reach, event->function);
    }
    observation->recurses |= (*live_frames_of(watcher, event->function))++ > 0;
    const uint64_t depth = is_in_assembly(watcher)
                               ? event->depth
                               : event->depth - watcher->base_depth + 1 +
                                     (watcher->guest ? guest_waiting_frames(watcher->guest) : 0);
    if (depth > observation->frames) {
        observation->frames = depth;
        watcher->peak_depth = event->depth;
    }
    if (watcher->plan->wants_trace && observation->trace.count <= WRITE_MAX_TRACE_CALLS) {
        const ValueList arguments = inspect_arguments(watcher->arena, machine);
        const char *text =
            values_describe_call(watcher->arena, watcher->code, event->function->name, &arguments);
        LIST_APPEND(watcher->arena, &observation->trace, (TracedCall){depth, text});
    }
}

static void note_result(Watcher *watcher, const Machine *machine) {
    const Value *value = inspect_result(watcher->arena, machine);
    if (!value && watcher->function->type->target->kind == TYPE_VOID) {
        return;
    }
    const Returned result = {
        .text = value ? values_describe(watcher->arena, watcher->code, value) : "(nothing)",
        .is_record = value && value->kind == VALUE_RECORD,
        .is_real = value && value->kind == VALUE_FLOATING,
        .real = value ? value->real : 0,
    };
    LIST_APPEND(watcher->arena, &watcher->observation->results, result);
    const Target *target = value && value->kind == VALUE_POINTER ? value->target : NULL;
    if (target && (target->kind == TARGET_OBJECT || target->kind == TARGET_FUNCTION)) {
        watcher->result_regions |= 1U << target->region;
    }
}

static void draw_slots(const Watcher *watcher, const Machine *machine) {
    Arena *arena = watcher->arena;
    Text text = {.arena = arena};
    text_printf(&text, "%s\n", SAY(arena, "code that makes this stack at the fault:"));
    diagram_draw_text(
        &text, inspect_excerpt(arena, machine, (Excerpt){DRAWN_END_FRAMES, DRAWN_END_FRAMES}),
        DRAWN_COLUMNS, false);
    watcher->observation->drawing = text_string(&text);
}

static bool watch(void *context, const Event *event, const Machine *machine) {
    Watcher *watcher = context;
    if (event->kind == EVENT_OUTPUT) {
        watcher->observation->test_prints |= watcher->has_measured && !watcher->base_depth;
        return true;
    }
    if (event->kind == EVENT_STOP) {
        if (is_in_assembly(watcher)) {
            draw_slots(watcher, machine);
        }
        return true;
    }
    if (event->kind != EVENT_CALL && watcher->base_depth) {
        (*live_frames_of(watcher, event->function))--;
    }
    if (event->kind != EVENT_CALL && is_in_assembly(watcher)) {
        return true;
    }
    if (event->kind == EVENT_CALL) {
        note_call(watcher, event, machine);
    } else if (event->depth == watcher->base_depth) {
        if (event->kind == EVENT_RETURN) {
            note_result(watcher, machine);
            reach_leave(watcher->reach, machine);
        }
        watcher->base_depth = 0;
    } else if (event->depth == 1 && event->kind == EVENT_RETURN) {
        watcher->has_finished = true;
    }
    return true;
}

static bool draw_peak(void *context, const Event *event, const Machine *machine) {
    const Watcher *watcher = context;
    if (event->depth < watcher->peak_depth) {
        return true;
    }
    const Snapshot *snapshot = inspect_snapshot(watcher->arena, machine);
    FaultFrame *frames = ARENA_ARRAY(watcher->arena, FaultFrame, snapshot->frames.count);
    for (size_t index = 0; index < snapshot->frames.count; index++) {
        const FrameView *view = &snapshot->frames.items[index];
        frames[index] = (FaultFrame){view->call, view->line, index + 1};
    }
    draw(watcher, SAY(watcher->arena, "code that makes this stack at its deepest:"), frames,
         snapshot->frames.count);
    return false;
}

static void note_ending(const Watcher *watcher, const RunResult *run) {
    Observation *observation = watcher->observation;
    const Fault *fault = run->fault;
    observation->is_cut_short = fault || !watcher->has_finished;
    observation->fault = fault ? fault->kind : FAULT_KIND_COUNT;
    observation->breach = fault ? fault->breach : BREACH_NONE;
    observation->fault_line =
        fault && fault->position.file == watcher->code ? fault->position.line : 0;
    observation->fault_message = fault ? fault->message : "";
    for (size_t index = 0; index < run->leaks.count; index++) {
        observation->leaked_blocks += run->leaks.items[index].blocks;
        observation->leaked_bytes += run->leaks.items[index].bytes;
    }
}

static unsigned find_regions(const Watcher *watcher, const Program *program,
                             const RunOptions *options, const char *name) {
    if (string_equal(name, WRITE_RESULT_NAME)) {
        return watcher->result_regions;
    }
    Location location;
    const char *problem;
    return program_locate(watcher->arena, program, options, name, NULL, &location, &problem)
               ? 1U << location.region
               : 0;
}

// Returns the steps that it took.
static uint64_t observe_test(Watcher *watcher, const Program *program, uint64_t max_steps) {
    Arena *arena = watcher->arena;
    Observation *observation = watcher->observation;
    const RunOptions plain = {
        .input = watcher->plan->input,
        .input_length = watcher->plan->input_length,
        .limits = {.steps = max_steps,
                   .frames = watcher->plan->max_frames,
                   .output_bytes = WRITE_MAX_OUTPUT_BYTES},
        .checks = CHECK_CONVENTION | (watcher->plan->checks_alignment ? CHECK_ALIGNMENT : 0),
    };
    RunOptions options = plain;
    options.observer = watch;
    options.observer_context = watcher;
    options.events = EVENT_CALL | EVENT_RETURN | EVENT_UNWIND | EVENT_STOP | EVENT_OUTPUT;
    if (watcher->guest) {
        guest_attach(watcher->guest, &options);
    }
    const RunResult run = program_run(arena, program, &options);
    note_ending(watcher, &run);
    observation->output = text_string(&run.output);
    observation->output_length = run.output.length;
    observation->stack_bytes = watcher->guest ? guest_stack_bytes(watcher->guest)
                                              : run.max_stack_bytes - watcher->bytes_above;

    for (size_t index = 0; !observation->is_cut_short && index < watcher->plan->placed.count;
         index++) {
        const unsigned regions =
            find_regions(watcher, program, &plain, watcher->plan->placed.items[index]);
        LIST_APPEND(arena, &observation->regions, regions);
    }
    if (watcher->guest) {
        return run.steps;
    }
    if (run.fault && run.fault->stack.count > 1) {
        draw(watcher, SAY(arena, "code that makes this stack at the fault:"),
             run.fault->stack.items, run.fault->stack.count);
    } else if (watcher->peak_depth && watcher->peak_depth <= DEEPEST_DRAWN) {
        options.observer = draw_peak;
        options.events = EVENT_CALL;
        program_run(arena, program, &options);
    }
    return run.steps;
}

static void refuse(Observations *observations, const SourceFile *code, const Diagnostic *error) {
    observations->refusal = error->message;
    observations->refused_line = error->position.file == code ? error->position.line : 0;
    observations->is_unsupported = error->kind == DIAGNOSTIC_UNSUPPORTED;
}

static Observations observe_code(Arena *arena, const TestPlan *plan, const SourceFile *code) {
    Observations observations = {0};
    Diagnostic error = {0};
    const SourceFile *in_c = code;
    Guest *guest = *plan->isa ? assembly_prepare(arena, plan, code, &in_c, &error) : NULL;
    if (*plan->isa && !guest) {
        refuse(&observations, code, &error);
        return observations;
    }
    const size_t guest_count = guest ? guest_program(guest)->functions.count : 0;
    for (size_t index = 0; index < plan->tests.count; index++) {
        const Program *program =
            harness_compile(arena, plan, in_c, plan->tests.items[index], &error);
        if (!program) {
            refuse(&observations, code, &error);
            break;
        }
        Observation observation = {0};
        Watcher watcher = {
            .arena = arena,
            .plan = plan,
            .code = code,
            .function = program_find_function(program, plan->function),
            .observation = &observation,
            .reach = reach_create(arena, plan, program, in_c, &observation),
            .guest = guest,
            .host_count = program->functions.count,
            .live_frames = ARENA_ARRAY(arena, size_t, program->functions.count + guest_count),
        };
        // A limit of zero would mean the machine's default.
        const uint64_t spent = observations.steps;
        observations.steps +=
            observe_test(&watcher, program, spent < plan->max_steps ? plan->max_steps - spent : 1);
        LIST_APPEND(arena, &observations.tests, observation);
        if (observation.is_cut_short) {
            break;
        }
    }
    return observations;
}

Observations test_plan_observe(Arena *arena, const TestPlan *plan) {
    Observations observations = {.refusal = SAY(arena, "there is no code")};
    for (size_t index = 0; observations.refusal && index < plan->spellings.count; index++) {
        const char *spelling = plan->spellings.items[index];
        if (*plan->isa) {
            const SourceFile *listing =
                source_file_new(arena, "answer.s", spelling, strlen(spelling));
            observations = observe_code(arena, plan, listing);
            continue;
        }
        observations = observe_code(arena, plan, harness_prepare_code(arena, plan, spelling));
        // Its main is never run, so what only main uses, such as scanf_s, must cost no marks.
        const char *rest = observations.refusal ? harness_without_main(arena, spelling) : spelling;
        if (!string_equal(rest, spelling)) {
            observations = observe_code(arena, plan, harness_prepare_code(arena, plan, rest));
        }
    }
    return observations;
}
