// Runs instructions. Calls take the machine's frames and none of the host's stack, but for those
// that the library makes: deinitialisers, `description` and `==`.
#include "reference/swift/run/runtime.h"

#include "reference/machine/memory.h"
#include "reference/machine/stack.h"

enum {
    MOST_CALL_BACKS = 200,
    // An instruction takes about as long as this many of the steps that a C program is given.
    STEPS_AN_INSTRUCTION = 4,
    HIDDEN_FRAMES_A_FRAME = 8,
};

const Builtin *swift_find_builtin(const char *name) {
    const Builtin *const tables[] = {swift_number_builtins,  swift_string_builtins,
                                     swift_array_builtins,   swift_character_builtins,
                                     swift_pointer_builtins, swift_mirror_builtins,
                                     swift_system_builtins};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const Builtin *builtin = tables[i]; builtin->name; builtin++) {
            if (string_equal(builtin->name, name)) {
                return builtin;
            }
        }
    }
    return NULL;
}

static Datum locate(const Runtime *runtime, Place place) {
    return swift_locate_place(runtime, runtime->machine->frame, place);
}

static uint8_t *bytes_at(Runtime *runtime, Place place) {
    if (place.base == BASE_TEMPORARY) {
        return runtime->temporaries.bytes +
               runtime->activations.items[runtime->activations.count - 1].temporaries +
               place.offset;
    }
    return swift_bytes(runtime, locate(runtime, place));
}

Datum builtin_argument(const BuiltinCall *call, size_t index) {
    return locate(call->runtime, call->instruction->arguments.items[index]);
}

uint8_t *builtin_bytes(const BuiltinCall *call, size_t index) {
    return bytes_at(call->runtime, call->instruction->arguments.items[index]);
}

int64_t builtin_integer(const BuiltinCall *call, size_t index) {
    return swift_integer(call->instruction->arguments.items[index].layout,
                         builtin_bytes(call, index));
}

void builtin_give(const BuiltinCall *call, uint64_t bits) {
    memcpy(bytes_at(call->runtime, call->instruction->a), &bits, call->result.layout->size);
}

static void store_link(Machine *machine, int64_t offset, uint64_t value) {
    const uint64_t address = machine->frame->frame_pointer + (uint64_t)offset;
    tracked_store(stack_tracked(machine, address), address,
                  &(const Type){.kind = TYPE_LONG, .size = WORD_BYTES}, (Cell){.bits = value});
}

static void push_frame(Runtime *runtime, const Routine *routine, Address result) {
    Machine *machine = runtime->machine;
    const bool is_shown = !routine->function->is_library;
    const Frame caller = *machine->frame;
    const uint64_t top =
        is_shown ? caller.stack_pointer & -routine->frame.stack_alignment : caller.stack_pointer;
    const Frame frame = {
        .function = routine->function,
        .place = routine->code.items,
        .frame_pointer =
            is_shown ? top - (uint64_t)routine->frame.top_offset : caller.frame_pointer,
        .stack_pointer = top - routine->frame.size,
        .serial = caller.serial + 1,
        .depth = caller.depth + is_shown,
        .stack_bytes =
            caller.stack_bytes + (uint32_t)(caller.stack_pointer - top + routine->frame.size),
    };
    stack_claim(machine, frame.stack_pointer, frame.depth, frame.stack_bytes);
    if (runtime->activations.count >
        HIDDEN_FRAMES_A_FRAME * (machine->limits.frames + MOST_CALL_BACKS)) {
        swift_fault(
            runtime, FAULT_STACK_OVERFLOW,
            SAY(runtime->words, "the stack grows too large; does the recursion ever stop?"));
    }
    const Activation activation = {routine, runtime->temporary_top, ++runtime->frames_made};
    swift_reserve_temporaries(runtime, routine->temporary_bytes);
    LIST_APPEND(machine->arena, &runtime->activations, activation);
    *++machine->frame = frame;
    machine->calls[routine->function->index]++;
    put_word(runtime->temporaries.bytes + activation.temporaries, result);
    if (is_shown) {
        stack_unset(machine, frame.stack_pointer, top - frame.stack_pointer);
        const Frame *visible = machine_visible_frame(machine, machine->frame - 1);
        store_link(machine, routine->frame.return_address_offset,
                   visible ? visible->function->address : 0);
        store_link(machine, routine->frame.saved_frame_pointer_offset, caller.frame_pointer);
    }
}

static void receive(Runtime *runtime, Place parameter, Address argument) {
    const uint32_t size = parameter.layout->size;
    if (size) {
        const TrackedBytes home = swift_tracked(runtime, locate(runtime, parameter).address, size);
        memmove(home.bytes, swift_tracked(runtime, argument, size).bytes, size);
        memset(home.states, BYTE_SET, size);
    }
}

static void call(Runtime *runtime, const Instruction *instruction, const Routine *routine) {
    if (!routine || routine->parameters.count != instruction->arguments.count) {
        machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                      "this call is not supported: we have no code for it");
    }
    push_frame(runtime, routine, locate(runtime, instruction->a).address);
    for (size_t i = 0; i < routine->parameters.count; i++) {
        receive(runtime, routine->parameters.items[i],
                swift_locate_place(runtime, runtime->machine->frame - 1,
                                   instruction->arguments.items[i])
                    .address);
    }
}

static const Routine *find_callee(Runtime *runtime, const Instruction *instruction) {
    if (instruction->opcode == OP_CALL) {
        return instruction->routine;
    }
    const uint64_t word = word_at(bytes_at(runtime, instruction->b), WORD_BYTES);
    if (instruction->opcode == OP_APPLY) {
        return word - LEAST_REFERENCE < runtime->code->routines.count
                   ? runtime->code->routines.items[word - LEAST_REFERENCE]
                   : NULL;
    }
    const Layout *type = swift_layout_named(runtime, word);
    return type ? type->methods.items[instruction->number] : NULL;
}

// A static of no size still has a byte, whose state says whether it has been set.
static uint8_t *states_at(Runtime *runtime, Place place, size_t *size) {
    *size =
        place.layout->size + (place.base == BASE_STATIC && !place.layout->size && !place.offset);
    return *size ? swift_tracked(runtime, locate(runtime, place).address, *size).states
                 : runtime->temporaries.states;
}

static void mark(Runtime *runtime, Place place, uint8_t state) {
    size_t size;
    uint8_t *states = states_at(runtime, place, &size);
    memset(states, state, size);
}

static void check_access(Runtime *runtime, Place place) {
    Machine *machine = runtime->machine;
    size_t size;
    const uint8_t *states = states_at(runtime, place, &size);
    if (memchr(states, BYTE_LOCKED, size)) {
        swift_fault(
            runtime, FAULT_ABORT,
            SAY(runtime->words,
                "Simultaneous accesses: a call is changing this variable, and needs it alone"));
    }
    if (place.base == BASE_STATIC && size && *states == BYTE_UNSET) {
        swift_fault(runtime, FAULT_UNINITIALISED_READ,
                    SAY(runtime->words,
                        "`{name}` is used before the top-level code has initialised it",
                        WITH("name", machine->program->statics.items[place.index]->name)));
    }
}

static void find_element(Runtime *runtime, const Instruction *instruction) {
    const Datum array = locate(runtime, instruction->b);
    const uint64_t index = word_at(bytes_at(runtime, instruction->arguments.items[0]), WORD_BYTES);
    if (index >= swift_elements(runtime, array).count) {
        swift_fault(runtime, FAULT_OUT_OF_BOUNDS, SAY(runtime->words, "Index out of range"));
    }
    if (instruction->number) {
        swift_own_buffer(runtime, array, 0, false);
    }
    put_word(bytes_at(runtime, instruction->a),
             element_at(swift_elements(runtime, array), index).address);
}

static void open_value(Runtime *runtime, const Instruction *instruction) {
    const Datum value = locate(runtime, instruction->b);
    if (instruction->number) {
        swift_unshare(runtime, value);
    }
    const Datum opened = swift_opened(runtime, value);
    uint8_t *words = bytes_at(runtime, instruction->a);
    put_word(words, opened.address);
    put_word(words + WORD_BYTES, value.layout->kind == LAYOUT_METATYPE
                                     ? word_at(swift_bytes(runtime, value), WORD_BYTES)
                                 : opened.layout ? LEAST_REFERENCE + opened.layout->index
                                                 : 0);
}

static bool cast(Runtime *runtime, const Instruction *instruction) {
    const Datum from = locate(runtime, instruction->b);
    if (swift_cast(runtime, locate(runtime, instruction->a), from)) {
        return true;
    }
    if (!instruction->target) {
        const Layout *held = swift_opened(runtime, from).layout;
        swift_fault(runtime, FAULT_INVALID_CONVERSION,
                    SAY(runtime->words, "Could not cast value of type '{from}' to '{to}'",
                        WITH("from", (held ? held : from.layout)->name),
                        WITH("to", instruction->a.layout->name)));
    }
    return false;
}

static void make_value(Runtime *runtime, const Instruction *instruction) {
    const Datum to = locate(runtime, instruction->a);
    const Datum from = locate(runtime, instruction->b);
    switch (instruction->opcode) {
    case OP_STRING:
        if (instruction->b.base == BASE_STATIC) {
            swift_make_literal(runtime, to.address, from.address, (size_t)instruction->number);
        } else {
            swift_make_string(runtime, to.address, instruction->text, (size_t)instruction->number);
        }
        break;
    case OP_COPY:
        swift_copy(runtime, (Datum){from.layout, to.address}, from.address);
        break;
    case OP_ASSIGN:
        swift_assign(runtime, to, from.address);
        break;
    case OP_ADDRESS:
        put_word(swift_bytes(runtime, to), from.address);
        break;
    case OP_ALLOCATE: {
        const BlockKind kind = (BlockKind)instruction->number;
        const Address block = swift_allocate(
            runtime, kind, from.layout,
            kind == BLOCK_INSTANCE ? from.layout->instance_size : HEADER_BYTES + from.layout->size);
        put_word(swift_bytes(runtime, to), block);
        break;
    }
    case OP_BUFFER:
        swift_make_array(runtime, to, instruction->number);
        break;
    case OP_LOAD_WEAK:
        swift_load_weak(runtime, to, from);
        break;
    default:
        swift_store_weak(runtime, to, from);
    }
}

static bool catch_error(Runtime *runtime, Place error) {
    const Address thrown = runtime->thrown;
    runtime->thrown = 0;
    put_word(bytes_at(runtime, error), thrown);
    return thrown;
}

static void throw_error(Runtime *runtime, const Instruction *instruction) {
    if (instruction->number) {
        Text text = {.arena = runtime->machine->arena};
        swift_describe(runtime, &text, locate(runtime, instruction->a));
        swift_fault(runtime, FAULT_ABORT,
                    SAY(runtime->words, "Nothing catches the error {error}",
                        WITH("error", text_string(&text))));
    }
    runtime->thrown = word_at(bytes_at(runtime, instruction->a), WORD_BYTES);
}

static void announce(Runtime *runtime, const Instruction *instruction) {
    Machine *machine = runtime->machine;
    const int line = instruction->position.line;
    if (instruction->opcode == OP_CALLED) {
        const Frame *caller = machine_visible_frame(machine, machine->frame - 1);
        machine_notify(machine, EVENT_CALL,
                       caller ? swift_engine.position(machine, caller).line : 0, NULL, 0);
    } else if (instruction->opcode == OP_RETURNING) {
        machine_notify(machine, EVENT_RETURN, line, NULL, 0);
    } else if (instruction->opcode == OP_UNWINDING) {
        machine_notify(machine, EVENT_UNWIND, line, "throw", strlen("throw"));
    } else if (instruction->opcode == OP_MARKER) {
        machine_notify(machine, EVENT_MARKER, line, instruction->text, strlen(instruction->text));
    } else if (instruction->number || machine->frame->line != line) {
        machine->frame->line = line;
        machine_notify(machine, EVENT_LINE, line, NULL, 0);
    }
}

// Whether it jumps.
static bool perform(Runtime *runtime, const Instruction *instruction) {
    const Place a = instruction->a;
    size_t size;
    switch (instruction->opcode) {
    case OP_CONSTANT:
        memcpy(bytes_at(runtime, a), &instruction->number, a.layout->size);
        return false;
    case OP_MOVE:
        memmove(bytes_at(runtime, a), bytes_at(runtime, instruction->b), a.layout->size);
        return false;
    case OP_DESTROY:
        if (a.base == BASE_LOCAL) {
            mark(runtime, a, BYTE_RELEASED);
        }
        swift_destroy(runtime, locate(runtime, a));
        return false;
    case OP_CLEAR:
        memset(bytes_at(runtime, a), 0, a.layout->size);
        if (instruction->number) {
            mark(runtime, a, BYTE_UNSET);
        }
        return false;
    case OP_DEFINE:
        mark(runtime, a, BYTE_SET);
        return false;
    case OP_CHECK:
        check_access(runtime, a);
        return false;
    case OP_LOCK:
        check_access(runtime, a);
        mark(runtime, a, BYTE_LOCKED);
        return false;
    case OP_ELEMENT:
        find_element(runtime, instruction);
        return false;
    case OP_SET_CASE:
        swift_set_case(a.layout, bytes_at(runtime, a), (size_t)instruction->number);
        return false;
    case OP_OPEN:
        open_value(runtime, instruction);
        return false;
    case OP_CAST:
        return !cast(runtime, instruction);
    case OP_JUMP:
        return true;
    case OP_JUMP_UNLESS:
        return !*bytes_at(runtime, a);
    case OP_JUMP_UNLESS_CASE:
        return swift_case_of(a.layout, bytes_at(runtime, a)) != instruction->number;
    case OP_JUMP_IF_SET:
        return *states_at(runtime, a, &size) != BYTE_UNSET;
    case OP_CATCH:
        return !catch_error(runtime, a);
    case OP_THROW:
        throw_error(runtime, instruction);
        return false;
    case OP_BUILTIN:
        instruction->builtin->run(&(BuiltinCall){
            runtime, instruction, instruction->builtin->variant, locate(runtime, a)});
        return false;
    case OP_TRAP:
        swift_fault(
            runtime, FAULT_NULL_DEREFERENCE,
            SAY(runtime->words, "Unexpectedly found nil while unwrapping an Optional value"));
    case OP_CALLED:
    case OP_RETURNING:
    case OP_UNWINDING:
    case OP_LINE:
    case OP_MARKER:
        if (runtime->machine->is_watched) {
            announce(runtime, instruction);
        }
        return false;
    default:
        make_value(runtime, instruction);
        return false;
    }
}

// Until the newest frame returns.
static void run(Runtime *runtime) {
    Machine *machine = runtime->machine;
    const size_t count = runtime->activations.count;
    for (;;) {
        const Instruction *instruction = machine->frame->place;
        const Activation activation = runtime->activations.items[runtime->activations.count - 1];
        machine_spend(machine, STEPS_AN_INSTRUCTION);
        if (instruction->opcode >= OP_CALL && instruction->opcode <= OP_APPLY) {
            call(runtime, instruction, find_callee(runtime, instruction));
        } else if (instruction->opcode == OP_RETURN) {
            runtime->temporary_top = activation.temporaries;
            machine->frame--;
            if (--runtime->activations.count < count) {
                return;
            }
            machine->frame->place = (const Instruction *)machine->frame->place + 1;
        } else {
            const bool jumps = perform(runtime, instruction);
            const Routine *routine = activation.routine;
            machine->frame->place =
                jumps ? &routine->code.items[routine->labels.items[instruction->target]]
                      : instruction + 1;
        }
    }
}

void swift_call_back(Runtime *runtime, const Routine *routine, const Address *arguments,
                     Address result) {
    if (++runtime->call_back_depth > MOST_CALL_BACKS) {
        machine_fault(
            runtime->machine, FAULT_LIMIT,
            "calls of `deinit`, `description` or `==` by the library nest more than %d deep",
            MOST_CALL_BACKS);
    }
    push_frame(runtime, routine, result);
    for (size_t i = 0; i < routine->parameters.count; i++) {
        receive(runtime, routine->parameters.items[i], arguments[i]);
    }
    run(runtime);
    runtime->call_back_depth--;
}

void swift_execute(Machine *machine) {
    const Program *program = machine->program;
    Runtime *runtime = machine->engine_state = ARENA_NEW(machine->arena, Runtime);
    *runtime = (Runtime){
        .machine = machine,
        .code = program->executable->code,
        .copying_lines = ARENA_ARRAY(machine->arena, uint8_t, program->source->length + 2),
        .scratch = {.arena = machine->arena},
        .drafts = {{.arena = machine->arena}, {.arena = machine->arena}},
        .words = machine->result_arena,
    };
    for (size_t i = 0; i < program->statics.count; i++) {
        const Object *object =
            machine_object(machine, static_object(program, program->statics.items[i]));
        if (runtime->code->statics.items[i].declaration) {
            memset(object->tracked.states, BYTE_UNSET, object->size);
        }
    }
    push_frame(runtime, runtime->code->routines.items[0], 0);
    run(runtime);
    swift_sweep(runtime);
    machine_exit(machine, 0);
}
