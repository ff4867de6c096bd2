#include "grader/kinds/write/assembly.h"

#include "grader/kinds/write/harness.h"
#include "reference/listing/set.h"

#include <string.h>

static const SourceFile *file_of(Arena *arena, const char *text) {
    return source_file_new(arena, "stub.c", text, strlen(text));
}

bool assembly_find_interface(Arena *arena, const TestPlan *plan, GuestInterface *interface,
                             Diagnostic *error) {
    const SourceFile *empty =
        file_of(arena, string_format(arena, "%s { for (;;) {} }", plan->prototype));
    const Program *program = harness_compile(arena, plan, empty, "", error);
    if (!program) {
        return false;
    }
    *interface = (GuestInterface){.function = program_find_function(program, plan->function)};
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.items[i];
        const SourceFile *file = function->position.file;
        if (!function->is_library && file && string_equal(file->name, plan->driver_name) &&
            guest_can_serve(function) && !function->frame.result.by_address) {
            LIST_APPEND(arena, &interface->helpers, function);
        }
    }
    if (!guest_can_serve(interface->function)) {
        *error = (Diagnostic){
            .message = "a function in assembly can have no floating value and no \"...\"",
            .kind = DIAGNOSTIC_UNSUPPORTED};
    }
    return guest_can_serve(interface->function);
}

Guest *assembly_prepare(Arena *arena, const TestPlan *plan, const SourceFile *code,
                        const SourceFile **stub, Diagnostic *error) {
    GuestInterface interface;
    if (!assembly_find_interface(arena, plan, &interface, error)) {
        return NULL;
    }
    *stub = file_of(arena, guest_stub(arena, &interface));
    const CompileOptions options = {.isa = plan->isa,
                                    .dialect = *plan->dialect ? plan->dialect : NULL};
    const CompileOptions as_guest = guest_options(arena, options, &interface);
    const Program *program = program_compile(arena, code, &as_guest, error);
    return program ? guest_create(arena, program, &interface, error) : NULL;
}

static const char *describe_passing(Arena *arena, const InstructionSet *set,
                                    const Function *function, const Passing *passing) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < passing->part_count; i++) {
        const Transfer *part = &passing->parts[i];
        const int offset =
            (int)(part->frame_offset - function->frame.field_offsets[0]) + (int)set_call_size(set);
        text_printf(&text, "%s%s", i ? ":" : "",
                    part->register_name
                        ? part->register_name
                        : string_format(arena, "[%s+%d]",
                                        set_register_name(set, set->roles.stack_pointer), offset));
    }
    return passing->by_address ? string_format(arena, "[%s]", text_string(&text))
                               : text_string(&text);
}

static const char *list_registers(Arena *arena, const InstructionSet *set, RegisterSet registers) {
    Text text = {.arena = arena};
    for (unsigned number = 0; number < ROLE_LIMIT; number++) {
        if (registers_include(registers, number)) {
            text_printf(&text, "%s%s", text.length ? ", " : "", set_register_name(set, number));
        }
    }
    return text_string(&text);
}

static void state_passing(Question *question, const InstructionSet *set, const Function *function) {
    Arena *arena = question->setup->arena;
    Text places = {.arena = arena};
    for (size_t i = 0; i < function->type->parameter_count; i++) {
        text_printf(&places, "%s%s", i ? ", " : "",
                    describe_passing(arena, set, function, &function->frame.arguments[i]));
    }
    if (places.length) {
        question_add_rule(question, SAY_COUNT(arena, function->type->parameter_count,
                                              "As it begins, its argument is in {places}.",
                                              "As it begins, its arguments are in {places}.",
                                              WITH("places", text_string(&places))));
    }
    if (function->frame.result.part_count) {
        question_add_rule(question, SAY(arena, "Its result goes in {place}.",
                                        WITH("place", describe_passing(arena, set, function,
                                                                       &function->frame.result))));
    }
}

void assembly_state_rules(Question *question, const TestPlan *plan,
                          const GuestInterface *interface) {
    Arena *arena = question->setup->arena;
    const InstructionSet *set = instruction_set_find(plan->isa);
    const MessageArgument pointer = WITH("sp", set_register_name(set, set->roles.stack_pointer));
    question_add_rule(question,
                      SAY(arena,
                          "Define the label {function} in {set} assembly, so that C can call it as "
                          "`{prototype}`. A main of your own is never run.",
                          WITH("function", plan->function), WITH("set", set->name),
                          WITH("prototype", plan->prototype)));
    state_passing(question, set, interface->function);
    question_add_rule(
        question,
        SAY(arena,
            "The calling convention is checked at every call and return, your own "
            "helpers' too. A function returns to its caller with {sp} and {registers} "
            "as it found them. It uses no other register after a call, but for the "
            "result, and none that it has not set or been passed. It does not write "
            "in its caller's frame.",
            pointer, WITH("registers", list_registers(arena, set, set->roles.callee_saved))));
    const MessageArgument alignment = WITH("alignment", set->roles.stack_alignment);
    if (plan->checks_alignment) {
        question_add_rule(question,
                          SAY(arena, "{sp} must be a multiple of {alignment} at every call.",
                              pointer, alignment));
    }
    if (set->roles.faults_on_misaligned_stack) {
        question_add_rule(
            question,
            SAY(arena,
                "{sp} must be a multiple of {alignment} whenever memory is reached through it.",
                pointer, alignment));
    }
    if (set->can_delay) {
        question_add_rule(
            question,
            SAY(arena, "Branches and jumps have no delay slot, except under .set noreorder."));
    }
}
