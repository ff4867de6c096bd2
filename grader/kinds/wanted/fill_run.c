#include "grader/kinds/wanted/fill_run.h"

#include "grader/questions/apart.h"

#include <string.h>

static void wire_request(Wire *wire, FillRequest *request) {
    wire_convention(wire, &request->convention);

    wire_string(wire, &request->name);
    wire_string(wire, &request->isa);
    wire_string(wire, &request->dialect);
    wire_string(wire, &request->start);
    wire_strings(wire, &request->spellings);
    wire_strings(wire, &request->calls);
    wire_string(wire, &request->input);
    wire_flag(wire, &request->counts_main);
}

static void wire_reply(Wire *wire, FillReply *reply) {
    wire_string(wire, &reply->refusal);
    WIRE_LENGTH(wire, &reply->outcomes);
    for (size_t i = 0; i < reply->outcomes.count; i++) {
        Outcome *outcome = &reply->outcomes.items[i];
        for (Effect effect = 0; effect < EFFECT_COUNT; effect++) {
            wire_string(wire, &outcome->effects[effect]);
        }
        wire_string(wire, &outcome->stop);
        wire_flag(wire, &outcome->is_unsupported);
        wire_flag(wire, &outcome->is_left_open);
    }
}

static FillReply run_spelling(Arena *arena, const FillRequest *request, const char *text) {
    FillReply reply = {0};
    const SourceFile *source = source_file_new(arena, request->name, text, strlen(text));
    // A listing knows its convention by the address, which a copy does not keep.
    const Convention *built_in = convention_find(request->convention.name);
    const RunOptions options = {.input = request->input,
                                .input_length = request->input ? strlen(request->input) : 0};
    for (size_t i = 0; i < request->calls.count; i++) {
        const char *call = request->calls.items[i];
        const CompileOptions compile_options = {.convention =
                                                    built_in ? built_in : &request->convention,
                                                .call = *call ? call : NULL,
                                                .isa = request->isa,
                                                .dialect = request->dialect,
                                                .start = request->start};
        Diagnostic error;
        const Program *program = program_compile(arena, source, &compile_options, &error);
        if (!program) {
            return (FillReply){.refusal = error.message};
        }
        const Outcome outcome =
            outcome_of_run(arena, program, options, program->main && !request->counts_main);
        LIST_APPEND(arena, &reply.outcomes, outcome);
        LIST_APPEND(arena, &reply.programs, program);
    }
    return reply;
}

FillReply fill_run(Arena *arena, const FillRequest *request) {
    FillReply reply = {0};
    for (size_t i = 0; i < request->spellings.count && reply.outcomes.count == 0; i++) {
        reply = run_spelling(arena, request, request->spellings.items[i]);
    }
    return reply;
}

void fill_observe(const Text *request, Text *reply) {
    FillRequest read = {0};
    Wire wire = wire_from(reply->arena, request);
    wire_request(&wire, &read);
    if (wire_finish(&wire) && read.name) {
        FillReply made = fill_run(reply->arena, &read);
        wire = wire_to(reply);
        wire_reply(&wire, &made);
    }
}

bool fill_run_apart(Arena *arena, const Question *question, FillRequest *request,
                    FillReply *reply) {
    Text request_bytes = {.arena = arena};
    Text reply_bytes = {.arena = arena};
    Wire wire = wire_to(&request_bytes);
    wire_request(&wire, request);
    if (!question_observe(question, &request_bytes, &reply_bytes)) {
        return false;
    }
    wire = wire_from(arena, &reply_bytes);
    wire_reply(&wire, reply);
    return wire_finish(&wire) && (reply->refusal || reply->outcomes.count == request->calls.count);
}
