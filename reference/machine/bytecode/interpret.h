// The parts of the bytecode engine.
#ifndef REFERENCE_MACHINE_BYTECODE_INTERPRET_H
#define REFERENCE_MACHINE_BYTECODE_INTERPRET_H

#include "reference/machine/bytecode/bytecode.h"
#include "reference/machine/stack.h"

void bytecode_execute(Machine *machine);

// These run one instruction, which is the newest frame's place, and return the next.
const Instruction *execute_rare(Machine *machine, const Instruction *instruction);
const Instruction *execute_watch(Machine *machine, const Instruction *instruction);
const Instruction *execute_environment(Machine *machine, const Instruction *instruction);
const Instruction *execute_frame_check(Machine *machine, const Instruction *instruction);
const Instruction *execute_checked_call(Machine *machine, const Instruction *call);
const Instruction *execute_native_call(Machine *machine, const Instruction *call);
const Instruction *execute_next_argument(Machine *machine, const Instruction *instruction);
const Instruction *execute_set_jump(Machine *machine, const Instruction *instruction);
const Instruction *execute_long_jump(Machine *machine, const Instruction *instruction);

// Each describes the newest frame's instruction, whose check has failed.
_Noreturn void fault_arithmetic(Machine *machine);
_Noreturn void fault_mark(Machine *machine, const Variable *variable, uint64_t mark);
_Noreturn void fault_index(Machine *machine);
_Noreturn void fault_missing_return(Machine *machine);

// Adds the arguments in a variadic call's list.
void variadic_inspect(Arena *arena, const Machine *machine, Cell list, ValueList *values);

// Returns the window, which may have moved.
Cell *frame_make_room(Machine *machine, const Routine *routine, Cell *window,
                      uint64_t stack_pointer);

static inline const Bytecode *machine_bytecode(const Machine *machine) {
    return machine->program->executable->code;
}

static inline const Routine *frame_routine(const Machine *machine, const Frame *frame) {
    return &machine_bytecode(machine)->routines[frame->function->index];
}

static inline const Body *frame_body(const Machine *machine, const Frame *frame) {
    return &frame_routine(machine, frame)->bodies[machine->is_watched];
}

static inline size_t frame_place(const Machine *machine, const Frame *frame) {
    return (size_t)((const Instruction *)frame->place - frame_body(machine, frame)->instructions);
}

// Where the frame stands, as an address in the code region.
static inline uint64_t frame_code_address(const Machine *machine, const Frame *frame) {
    return frame->function->address + INSTRUCTION_ADDRESS_BYTES * frame_place(machine, frame);
}

// What a frame keeps of its caller. A thunk has no frame in memory, so it is passed over.
static inline uint64_t frame_return_address(const Machine *machine, const Frame *frame) {
    return frame_code_address(machine, frame - 1) + INSTRUCTION_ADDRESS_BYTES +
           machine->program->executable->displacement % PAGE_SIZE_IN_BYTES;
}

static inline uint64_t frame_saved_pointer(const Frame *frame) {
    const Frame *caller = frame - 1;
    while (caller->depth && !caller->function->frame.size) {
        caller--;
    }
    return caller->depth ? caller->frame_pointer : 0;
}

// The frame that this one is tied to, or NULL.
static inline const Frame *frame_linked(const Machine *machine, const Frame *frame) {
    const Routine *routine = frame_routine(machine, frame);
    const uint64_t link =
        routine->has_link && frame->registers ? frame->registers[routine->link].bits : 0;
    return link && link < (uint64_t)(frame - machine->stack.frames) ? &machine->stack.frames[link]
                                                                    : NULL;
}

// Where a call puts the top of its frame. A local may ask for more alignment than SP has.
static inline uint64_t frame_top(const Frame *caller, const Function *function,
                                 uint64_t extra_bytes) {
    return (caller->stack_pointer - extra_bytes) & -function->frame.stack_alignment;
}

static inline uint64_t frame_stack_bytes(const Frame *caller, const Routine *routine,
                                         uint64_t stack_pointer) {
    return caller->stack_bytes + routine->weight * (caller->stack_pointer - stack_pointer);
}

HOT Frame *frame_push(Machine *machine, const Routine *routine, Cell *window,
                      uint64_t extra_bytes) {
    const Function *function = routine->function;
    const uint64_t top = frame_top(machine->frame, function, extra_bytes);
    const uint64_t stack_pointer = top - function->frame.size;
    const uint32_t depth = machine->frame->depth + routine->weight;
    const uint64_t stack_bytes = frame_stack_bytes(machine->frame, routine, stack_pointer);
    if (UNLIKELY(depth > machine->result->max_frames ||
                 stack_bytes > machine->result->max_stack_bytes ||
                 (int64_t)stack_pointer < (int64_t)machine->stack.low ||
                 machine->frame + 1 == machine->stack.frames_end ||
                 routine->register_count > (size_t)(machine->registers_end - window))) {
        window = frame_make_room(machine, routine, window, stack_pointer);
    }
    machine_take_steps(machine, 1);
    Frame *frame = ++machine->frame;
    *frame = (Frame){
        .function = function,
        .place = routine->bodies[machine->is_watched].instructions,
        .registers = window,
        .frame_pointer = top - (uint64_t)function->frame.top_offset,
        .stack_pointer = stack_pointer,
        .serial = (uint64_t)machine->steps_left,
        .first_object = (uint32_t)machine->stack.objects.count,
        .depth = depth,
        .stack_bytes = (uint32_t)stack_bytes,
    };
    return frame;
}

static inline Frame *frame_pop(Machine *machine, int line) {
    if (machine->stack.objects.count != machine->frame->first_object) {
        stack_end_objects(machine, machine->frame->first_object, line);
    }
    return --machine->frame;
}

#endif
