// Calls that need more than a new frame: through pointers, without prototypes, to natives, and with
// a variable number of arguments.
#include "reference/machine/bytecode/interpret.h"
#include "reference/machine/heap.h"
#include "reference/machine/memory.h"
#include "reference/machine/scalar.h"
#include "reference/machine/value.h"

enum {
    FIRST_REGISTERS = 128,
    MOST_REGISTERS = 16 << 20,
    NATIVE_CALL_STEPS = 4,
    MOST_INDIRECT_ARGUMENTS = 127, // to a native; the least that C requires of any call
};

static void grow_registers(Machine *machine, size_t needed) {
    Cell *old = machine->registers;
    const size_t old_count = (size_t)(machine->registers_end - old);
    if (needed > MOST_REGISTERS) {
        machine_fail(machine, FAULT_STACK_OVERFLOW,
                     SAY(machine_arena(machine),
                         "the stack is too deep to simulate; does the recursion ever stop?"));
    }
    size_t count = FIRST_REGISTERS;
    while (count < needed) {
        count *= 2;
    }
    machine->registers = ARENA_ARRAY(machine->arena, Cell, count);
    machine->registers_end = machine->registers + count;
    if (old) {
        memcpy(machine->registers, old, old_count * sizeof *old);
        for (Frame *frame = machine->stack.frames + 1; frame <= machine->frame; frame++) {
            frame->registers = machine->registers + (frame->registers - old);
        }
        arena_release(machine->arena, old, old_count * sizeof *old);
    }
}

Cell *frame_make_room(Machine *machine, const Routine *routine, Cell *window,
                      uint64_t stack_pointer) {
    const size_t first = (size_t)(window - machine->registers);
    if (routine->register_count > (size_t)(machine->registers_end - window)) {
        grow_registers(machine, first + routine->register_count);
    }
    stack_claim(machine, stack_pointer, machine->frame->depth + routine->weight,
                frame_stack_bytes(machine->frame, routine, stack_pointer));
    return machine->registers + first;
}

static bool travels_as_integer(const Type *type) {
    return type_is_integer(type) || type->kind == TYPE_POINTER;
}

// Whether a value sent as one type arrives whole when taken as the other on real machines.
static bool arrives(const Type *sent, const Type *taken) {
    if (travels_as_integer(sent)) {
        return travels_as_integer(taken);
    }
    return sent->kind == taken->kind && type_size(sent) == type_size(taken);
}

static Cell receive(Machine *machine, Cell value, const Type *sent, const Type *taken) {
    if (sent->kind == TYPE_POINTER && taken->kind != TYPE_POINTER) {
        machine_expose_address(machine, value);
    }
    if (travels_as_integer(taken)) {
        value.bits = scalar_narrow(value.bits, taken);
        value.object = sent->kind == TYPE_POINTER ? value.object : 0;
    }
    return value;
}

static const Routine *routine_at(Machine *machine, Cell pointer) {
    const Object *object = object_of(machine, pointer);
    if (!pointer.bits) {
        machine_fail(machine, FAULT_NULL_DEREFERENCE,
                     SAY(machine_arena(machine), "a null function pointer is called"));
    }
    if (object->kind != OBJECT_FUNCTION || object->start != pointer.bits) {
        machine_fail(machine, FAULT_INVALID_CALL,
                     SAY(machine_arena(machine), "the pointer called leads to no function"));
    }
    const Routine *routine = &machine_bytecode(machine)->routines[object->function->index];
    if (object->is_dead) {
        machine_fail(machine, FAULT_DANGLING_POINTER,
                     SAY(machine->arena,
                         "{function} is called after the frame that it is tied to has gone",
                         WITH("function", object->function->name)));
    }
    machine->next_link = routine->has_link ? object->link : 0;
    return routine;
}

static void fit_arguments(Machine *machine, const Routine *routine, const CallSite *site,
                          Cell *arguments) {
    const Function *function = routine->function;
    const Type *type = routine->type;
    if (site->count < type->parameter_count) {
        machine_fail(machine, FAULT_INVALID_CALL,
                     SAY_COUNT(machine->arena, type->parameter_count,
                               "{function} takes {count} argument but is given {given}",
                               "{function} takes {count} arguments but is given {given}",
                               WITH("function", function->name), WITH("given", site->count)));
    }
    for (size_t i = 0; i < type->parameter_count; i++) {
        if (!arrives(site->types[i], type->parameters[i])) {
            machine_fail(
                machine, FAULT_INVALID_CALL,
                SAY(machine_arena(machine),
                    "argument {number} of {function} must be {wanted} but is {given}",
                    WITH("number", i + 1), WITH("function", function->name),
                    WITH("wanted", type_describe(machine->arena, type->parameters[i], NULL)),
                    WITH("given", type_describe(machine->arena, site->types[i], NULL))));
        }
        arguments[i] = receive(machine, arguments[i], site->types[i], type->parameters[i]);
    }
}

static void check_result(Machine *machine, const Function *function, const Instruction *call) {
    const Type *given = function->type->target;
    const Type *taken = ((const CallSite *)call->detail)->result;
    // A function that gives nothing faults when it returns.
    const bool matters =
        type_is_record(given) || (call->c & CALL_USES_RESULT && given->kind != TYPE_VOID);
    const bool is_invented_pointer = taken->kind == TYPE_POINTER && given->kind != TYPE_POINTER;
    if (matters && (!arrives(given, taken) || is_invented_pointer)) {
        machine_fail(machine, FAULT_INVALID_CALL,
                     SAY(machine_arena(machine),
                         "{function} returns {given} but is called as returning {wanted}",
                         WITH("function", function->name),
                         WITH("given", type_describe(machine->arena, given, NULL)),
                         WITH("wanted", type_describe(machine->arena, taken, NULL))));
    }
}

HOT const Instruction *call_native(Machine *machine, const Routine *routine,
                                   const Instruction *call, const Type *const *types) {
    const CallSite *site = call->detail;
    const Function *function = routine->function;
    Cell *registers = machine->frame->registers;
    const NativeCall native = {machine, function->name, registers + call->b,
                               types,   site->count,    function->type->target};
    machine->calls[function->index] += call->c & CALL_IS_COUNTED;
    machine_take_steps(machine, NATIVE_CALL_STEPS);
    machine->calling_line = site->line;
    Cell result = routine->native(&native);
    machine->calling_line = 0;
    if (type_is_integer(native.result_type)) {
        result.bits = scalar_narrow(result.bits, native.result_type);
    } else if (native.result_type->kind == TYPE_FLOAT) {
        result.real = (float)result.real;
    }
    registers[call->a] = result;
    return call + 1;
}

const Instruction *execute_native_call(Machine *machine, const Instruction *call) {
    const CallSite *site = call->detail;
    return call_native(machine, site->callee, call, site->types);
}

// A native trusts its named arguments to have its prototype's types, whatever a caller through a
// pointer took them to be.
static const Instruction *call_native_checked(Machine *machine, const Routine *routine,
                                              const Instruction *call) {
    const CallSite *site = call->detail;
    const Type *prototype = routine->function->type;
    const Type *types[MOST_INDIRECT_ARGUMENTS];
    if (site->count > MOST_INDIRECT_ARGUMENTS) {
        machine_fail(machine, FAULT_UNSUPPORTED,
                     SAY(machine_arena(machine),
                         "{function} can take at most {limit} arguments through a pointer",
                         WITH("function", routine->function->name),
                         WITH("limit", MOST_INDIRECT_ARGUMENTS)));
    }
    for (size_t i = 0; i < site->count; i++) {
        types[i] = i < prototype->parameter_count ? prototype->parameters[i] : site->types[i];
    }
    return call_native(machine, routine, call, types);
}

// A variadic call's list has, for each extra argument, the number of its type from 1 and then its
// value. A 0 closes it.
static const Type type_number = {.kind = TYPE_LONG_LONG, .size = 8, .is_unsigned = true};

static int64_t entry_size(const Type *type) {
    return (int64_t)(type_number.size + align_up(type_size(type), type_number.size));
}

static Cell pack_extra_arguments(Machine *machine, const CallSite *site, const Cell *arguments,
                                 size_t named_count) {
    uint64_t size = type_number.size;
    for (size_t i = named_count; i < site->count; i++) {
        size += (uint64_t)entry_size(site->types[i]);
    }
    const Cell list = hidden_allocate(machine, size, MESSAGE("the variable arguments"));
    Cell entry = list;
    for (size_t i = named_count; i < site->count; i++) {
        const Type *type = site->types[i];
        const Cell value = cell_offset(entry, (int64_t)type_number.size);
        memory_store(machine, entry, &type_number, (Cell){.bits = site->first_type + i + 1});
        if (type_is_record(type)) {
            memory_copy(machine, value, arguments[i], type_size(type));
        } else {
            memory_store(machine, value, type, arguments[i]);
        }
        entry = cell_offset(entry, entry_size(type));
    }
    memory_store(machine, entry, &type_number, (Cell){0});
    return list;
}

const Instruction *execute_checked_call(Machine *machine, const Instruction *call) {
    const CallSite *site = call->detail;
    Cell *window = machine->frame->registers + call->b;
    const Routine *routine =
        site->callee ? site->callee : routine_at(machine, window[-WINDOW_CALLEE]);
    const Function *function = routine->function;
    fit_arguments(machine, routine, site, window);
    check_result(machine, function, call);
    if (routine->native) {
        return call_native_checked(machine, routine, call);
    }
    const size_t named_count = function->type->parameter_count;
    const Cell list = function->type->is_variadic
                          ? pack_extra_arguments(machine, site, window, named_count)
                          : (Cell){0};
    const Frame *frame = frame_push(machine, routine, window, site->extra_stack_bytes);
    if (function->type->is_variadic) {
        frame->registers[named_count] = list;
        stack_adopt(machine, list);
    }
    machine->calls[function->index] += call->c & CALL_IS_COUNTED;
    return frame->place;
}

// NULL at the end of the list.
static const Type *numbered_type(const Machine *machine, uint64_t number) {
    const Bytecode *bytecode = machine_bytecode(machine);
    return number - 1 < bytecode->argument_types.count ? bytecode->argument_types.items[number - 1]
                                                       : NULL;
}

Cell variadic_next(Machine *machine, Cell *list, const Type **type) {
    *type = numbered_type(machine, memory_load(machine, *list, &type_number).bits);
    if (!*type) {
        machine_fail(machine, FAULT_INVALID_CALL,
                     SAY(machine_arena(machine), "more arguments are taken than the call gave"));
    }
    const Cell value = cell_offset(*list, (int64_t)type_number.size);
    *list = cell_offset(*list, entry_size(*type));
    return type_is_record(*type) ? value : memory_load(machine, value, *type);
}

const Instruction *execute_next_argument(Machine *machine, const Instruction *instruction) {
    Cell *registers = machine->frame->registers;
    const Type *taken = instruction->detail;
    const Type *sent;
    const Cell value = variadic_next(machine, &registers[instruction->b], &sent);
    if (!arrives(sent, taken)) {
        machine_fail(machine, FAULT_INVALID_CALL,
                     SAY(machine_arena(machine),
                         "va_arg takes {wanted} but the argument is {given}",
                         WITH("wanted", type_describe(machine->arena, taken, NULL)),
                         WITH("given", type_describe(machine->arena, sent, NULL))));
    }
    registers[instruction->a] = receive(machine, value, sent, taken);
    return instruction + 1;
}

void variadic_inspect(Arena *arena, const Machine *machine, Cell list, ValueList *values) {
    Stored number;
    while (stored_at(machine, list, &type_number, &number)) {
        const Type *type =
            numbered_type(machine, tracked_load(number.tracked, number.address, &type_number).bits);
        Stored stored;
        if (!type ||
            !stored_at(machine, cell_offset(list, (int64_t)type_number.size), type, &stored)) {
            return;
        }
        LIST_APPEND(arena, values, value_read(arena, machine, stored));
        list = cell_offset(list, entry_size(type));
    }
}
