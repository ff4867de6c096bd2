// What a frame of Swift holds, for inspection.
#include "reference/machine/value.h"
#include "reference/swift/run/view.h"

static SourcePosition position(const Machine *machine, const Frame *frame) {
    (void)machine;
    return ((const Instruction *)frame->place)->position;
}

const Routine *swift_routine_of(const Runtime *runtime, const Frame *frame) {
    return runtime->activations.items[frame - runtime->machine->stack.frames - 1].routine;
}

const Local *swift_local_at(const Runtime *runtime, const Frame *frame, uint64_t address) {
    const Routine *routine = frame && frame->function ? swift_routine_of(runtime, frame) : NULL;
    for (size_t i = 0; routine && i < routine->locals.count; i++) {
        const Local *local = &routine->locals.items[i];
        if (local->variable && address - frame->frame_pointer - (uint64_t)local->frame_offset <
                                   local->home.layout->size) {
            return local;
        }
    }
    return NULL;
}

static size_t place_of(const Runtime *runtime, const Frame *frame) {
    return (size_t)((const Instruction *)frame->place -
                    swift_routine_of(runtime, frame)->code.items);
}

static bool is_in_scope(const Runtime *runtime, const Frame *frame, const Local *local) {
    const size_t place = place_of(runtime, frame);
    if (place < local->start || place >= local->end) {
        return false;
    }
    const TrackedBytes home =
        swift_peek(runtime, swift_locate_place(runtime, frame, local->home).address, 1);
    return !local->variable || place <= local->declared || !local->home.layout->size ||
           *home.states != BYTE_RELEASED;
}

Datum swift_local_value(const Runtime *runtime, const Frame *frame, const Local *local) {
    const bool is_declared =
        place_of(runtime, frame) > local->declared || swift_has(local->declaration, IS_PARAMETER) ||
        local->declaration->parent != swift_routine_of(runtime, frame)->declaration;
    if (!is_declared || !is_in_scope(runtime, frame, local)) {
        return (Datum){0};
    }
    const Datum home = swift_locate_place(runtime, frame, local->home);
    if (local->holding == HOLDS_VALUE) {
        return home;
    }
    const uint8_t *word = swift_peek(runtime, home.address, WORD_BYTES).bytes;
    return (Datum){
        word ? local->layout : NULL,
        word ? word_at(word, WORD_BYTES) + (local->holding == HOLDS_BOX ? HEADER_BYTES : 0) : 0};
}

static Value view_local(Arena *arena, const Machine *machine, const Frame *frame,
                        const Local *local) {
    Viewer viewer = swift_viewer(arena, machine);
    const Routine *routine = swift_routine_of(viewer.runtime, frame);
    const Datum home = swift_locate_place(viewer.runtime, frame, local->home);
    const Datum datum = swift_local_value(viewer.runtime, frame, local);
    const bool is_self = local->declaration == routine->declaration->self;
    viewer.is_being_built = is_self && routine->declaration->kind == DECLARATION_INITIALISER;
    Value value = datum.layout ? swift_view_value(&viewer, datum)
                               : swift_blank_value(&viewer, home, VALUE_UNSET, "?");
    if (datum.layout && local->holding != HOLDS_VALUE) {
        Value *pointer = ARENA_NEW(arena, Value);
        *pointer = swift_drawn_pointer(
            &viewer, home, datum.address - (local->holding == HOLDS_BOX ? HEADER_BYTES : 0), NULL);
        // An inout parameter can be written as the variable or as its value, so it is not asked.
        value.text =
            local->holding == HOLDS_BOX || !pointer->target || is_self ? value.text : pointer->text;
        pointer->text = pointer->target ? pointer->text : value.text;
        value.is_arbitrary |= local->holding == HOLDS_ADDRESS;
        value.drawn = pointer;
        value.address = pointer->address;
        value.size = pointer->size;
    }
    value.is_arbitrary |= is_self;
    value.name = local->variable->name;
    return value;
}

static ValueList arguments(Arena *arena, const Machine *machine, const Frame *frame) {
    const Routine *routine = swift_routine_of(machine->engine_state, frame);
    ValueList values = {0};
    for (size_t i = 0; i < routine->locals.count; i++) {
        const Local *local = &routine->locals.items[i];
        if (local->variable && swift_has(local->declaration, IS_PARAMETER) &&
            local->declaration != routine->declaration->self) {
            const Value value = view_local(arena, machine, frame, local);
            LIST_APPEND(arena, &values, value);
        }
    }
    return values;
}

static const Value *result(Arena *arena, const Machine *machine) {
    Viewer viewer = swift_viewer(arena, machine);
    const Routine *routine = swift_routine_of(viewer.runtime, machine->frame);
    const Layout *layout = routine->result;
    if (routine->declaration->kind == DECLARATION_INITIALISER ||
        (layout->kind == LAYOUT_TUPLE && !layout->fields.count)) {
        return NULL;
    }
    viewer.is_all_set = true;
    Value *value = ARENA_NEW(arena, Value);
    *value = swift_view_value(
        &viewer, swift_locate_place(viewer.runtime, machine->frame, routine_result(routine)));
    return value;
}

static void view_frame(Arena *arena, const Machine *machine, const Frame *frame, FrameView *view) {
    const Runtime *runtime = machine->engine_state;
    const Routine *routine = swift_routine_of(runtime, frame);
    view->top = frame[-1].stack_pointer;
    for (size_t i = 0; i < routine->locals.count; i++) {
        const Local *local = &routine->locals.items[i];
        if (local->variable) {
            const Value value = view_local(arena, machine, frame, local);
            LIST_APPEND(arena, &view->slots,
                        (Slot){SLOT_VARIABLE, local->variable, is_in_scope(runtime, frame, local),
                               value.kind != VALUE_UNSET, value});
        }
    }
    const int64_t links[] = {routine->frame.return_address_offset,
                             routine->frame.saved_frame_pointer_offset};
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        const Value value =
            value_read_word(arena, machine, frame->frame_pointer + (uint64_t)links[i]);
        LIST_APPEND(
            arena, &view->slots,
            (Slot){i ? SLOT_SAVED_FRAME_POINTER : SLOT_RETURN_ADDRESS, NULL, true, true, value});
    }
    frame_view_sort(view);
}

static void view_registers(Arena *arena, const Machine *machine, Snapshot *snapshot) {
    const Convention *convention = machine->program->convention;
    const Frame *frame = machine_visible_frame(machine, machine->frame);
    const RegisterView registers[] = {
        {.name = convention->program_counter_name},
        {.name = convention->stack_pointer_name,
         .is_known = true,
         .value = machine->frame->stack_pointer},
        {.name = convention->frame_pointer_name,
         .is_known = frame,
         .value = frame ? frame->frame_pointer : 0},
    };
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        LIST_APPEND(arena, &snapshot->registers, registers[i]);
    }
}

// Names are found by reference/swift/facts.h, so it needs no find_local.
const Engine swift_engine = {
    .execute = swift_execute,
    .position = position,
    .arguments = arguments,
    .result = result,
    .view_frame = view_frame,
    .view_registers = view_registers,
    .view_object = swift_view_object,
};
