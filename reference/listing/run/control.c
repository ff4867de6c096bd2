// Runs the instructions in turn, with the calls, returns and jumps that they make, and the frames
// and events that follow from those.
#include "reference/listing/run/core.h"
#include "reference/listing/run/library.h"
#include "reference/machine/stack.h"

#include <inttypes.h>

enum {
    // A stack of the listing's own is known by SP's being lowered this little, from where it was
    // set.
    FIRST_FRAME_LIMIT = 4096,
    LOWEST_OWN_STACK = 0x100,
    // Code that a listing leaves out may lie this near to what it shows.
    UNSHOWN_CODE_REACH = 1 << 20,
};

static void notify(Processor *processor, EventKind kind, int line) {
    machine_notify(processor->machine, kind, line, NULL, 0);
}

static void pass_markers(Processor *processor, const StringList *markers, int line) {
    for (size_t i = 0; i < markers->count; i++) {
        machine_notify(processor->machine, EVENT_MARKER, line, markers->items[i],
                       strlen(markers->items[i]));
    }
}

static const char *in_hex(const Processor *processor, uint64_t number) {
    return string_format(processor->machine->arena, "0x%" PRIx64, number);
}

static const char *stack_pointer_name(const Processor *processor) {
    return set_register_name(processor->set, processor->set->roles.stack_pointer);
}

const Activation *control_activation(const Processor *processor, uint32_t serial) {
    const Activation *all = processor->activations.items;
    size_t low = 0;
    size_t high = processor->activations.count;
    if (high && all[high - 1].serial <= serial) {
        return all[high - 1].serial == serial ? &all[high - 1] : NULL;
    }
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (all[middle].serial == serial) {
            return &all[middle];
        }
        low = all[middle].serial < serial ? middle + 1 : low;
        high = all[middle].serial < serial ? high : middle;
    }
    return NULL;
}

static void raise_tops(Processor *processor, uint64_t top) {
    Frame *frames = processor->machine->stack.frames;
    for (size_t i = 0; i < processor->activations.count; i++) {
        processor->activations.items[i].top = frames[i].stack_pointer = top;
    }
}

// SP is not in the stack. Either it has run out of it, or the listing keeps a stack of its own, or
// it uses the register as any other. True if it is in the stack after all.
static bool settle_stray_pointer(Processor *processor, Word *pointer) {
    Machine *machine = processor->machine;
    const unsigned number = processor->set->roles.stack_pointer;
    const bool is_moved = pointer->origin == ORIGIN_ENTRY && pointer->source == number;
    const bool is_above = pointer->bits > machine->stack.top && pointer->bits <= INT64_MAX;
    const uint64_t lowered = processor->foreign_pointer - pointer->bits;
    if (is_moved && pointer->place && !is_above) {
        stack_claim(machine, 0, machine->frame->depth, machine->limits.stack_bytes + 1);
    }
    if (is_moved && pointer->place && !dialect_is_simulator(processor->listing->dialect)) {
        machine_fail(machine, FAULT_OUT_OF_BOUNDS,
                     SAY(machine->arena,
                         "{sp} rises to {address}, far above where the stack starts",
                         WITH("sp", stack_pointer_name(processor)),
                         WITH("address", in_hex(processor, pointer->bits))));
    }
    if (!is_moved || pointer->place) {
        processor->foreign_pointer = pointer->bits;
        *pointer = word_from(*pointer, ORIGIN_ENTRY, number, 0);
        return false;
    }
    if (!lowered || lowered > FIRST_FRAME_LIMIT || (lowered | pointer->bits) % 4 ||
        pointer->bits < LOWEST_OWN_STACK) {
        return false;
    }
    if (!storage_move_stack(processor, processor->foreign_pointer)) {
        machine_fail(machine, FAULT_UNSUPPORTED,
                     SAY(machine->arena, "a listing can have only one stack"));
    }
    raise_tops(processor, processor->foreign_pointer);
    return true;
}

void control_update_frame(Processor *processor) {
    Machine *machine = processor->machine;
    const Roles *roles = &processor->set->roles;
    const unsigned size = processor->set->word_size;
    Activation *newest = processor_newest(processor);
    Word *pointer = &processor->registers[roles->stack_pointer];
    const Word frame_pointer = processor->registers[roles->frame_pointer];
    machine->frame->frame_pointer = word_is_set(frame_pointer, size) ? frame_pointer.bits : 0;
    newest->has_frame_pointer = word_origin(frame_pointer) == ORIGIN_ENTRY &&
                                frame_pointer.source == roles->stack_pointer &&
                                frame_pointer.place == newest->serial;
    if (!word_is_set(*pointer, size) && !set_pushes_return_address(processor->set) &&
        !processor->is_checking) {
        return;
    }
    const uint64_t address = processor_require(processor, *pointer, size, NEED_STACK_POINTER);
    if ((address > machine->stack.top || address < processor->stack_floor) &&
        !settle_stray_pointer(processor, pointer)) {
        return;
    }
    // A listing may begin by setting SP for itself.
    if (!pointer->origin && processor->lowest_written == UINT64_MAX && !processor->guest) {
        raise_tops(processor, address);
    }
    *pointer = word_from(*pointer, ORIGIN_ENTRY, roles->stack_pointer, newest->serial);
    if (address > machine->frame->stack_pointer) {
        processor->red_zone = UINT64_MAX;
    }
    const uint64_t base = processor->activations.items[0].top;
    const uint64_t bytes = address < base ? base - address : 0;
    stack_claim(machine, address, machine->frame->depth, bytes);
    machine->frame->stack_pointer = address;
    machine->frame->stack_bytes = (uint32_t)bytes;
}

static void keep_arguments(Processor *processor, const Routine *routine, uint64_t top) {
    Machine *machine = processor->machine;
    const unsigned size = processor->set->word_size;
    for (size_t i = 0; i < routine->function.type->parameter_count; i++) {
        const uint64_t address = i < routine->register_count
                                     ? 0
                                     : top + routine->stack_offsets[i - routine->register_count];
        Word value = {0};
        if (i < routine->register_count) {
            value = processor->registers[processor->set->roles.arguments[i]];
        } else if (address >= machine->stack.low && address + size <= machine->stack.top) {
            value = slots_read(processor, address, size);
        }
        LIST_APPEND(machine->arena, &processor->arguments, value);
    }
}

static void go_to(Processor *processor, const Instruction *instruction) {
    processor->next = instruction;
    processor->machine->frame->place = instruction;
    processor->registers[processor->set->roles.program_counter] = word_of_sum(instruction->address);
}

void control_enter(Processor *processor, const Instruction *first, Word return_address,
                   unsigned link, int caller_line) {
    Machine *machine = processor->machine;
    const Routine *routine = first->routine;
    const bool is_first = processor->activations.count == 0;
    const uint64_t pointer =
        is_first ? processor_stack_word(processor).bits : machine->frame->stack_pointer;
    const uint64_t top =
        pointer + (is_first && !processor->listing->is_called ? 0 : set_call_size(processor->set));
    stack_claim(machine, pointer, machine->frame->depth + 1, machine->frame->stack_bytes);
    const Activation activation = {.routine = routine,
                                   .serial = processor->next_serial++,
                                   .top = top,
                                   .first_argument = processor->arguments.count,
                                   .return_address = return_address};
    LIST_APPEND(machine->arena, &processor->activations, activation);
    keep_arguments(processor, routine, top);

    Frame *caller = machine->frame++;
    *machine->frame = (Frame){.function = &routine->function,
                              .stack_pointer = pointer,
                              .depth = caller->depth + 1,
                              .stack_bytes = caller->stack_bytes};
    caller->stack_pointer = top;
    processor->red_zone = UINT64_MAX;
    go_to(processor, first);
    if (processor->is_tracking) {
        checks_enter(processor, link);
    }
    control_update_frame(processor);
    machine->calls[routine->function.index]++;
    if (!is_first || !processor->guest) {
        notify(processor, EVENT_CALL, caller_line);
    }
}

// The last instruction that runs with this one.
static const Instruction *with_delay_slot(const Instruction *instruction) {
    return instruction + (instruction->has_delay_slot && !instruction->ends_stretch);
}

Word control_link(const Processor *processor) {
    const Instruction *call = processor->current;
    const Word address = word_of_sum(with_delay_slot(call)->next_address);
    return call->flow == FLOW_CALL ? word_from(address, ORIGIN_RETURN, 0, processor->next_serial)
                                   : address;
}

static const Function *library_function_at(const Processor *processor, Word address) {
    const Program *program = processor->machine->program;
    for (size_t i = program->functions.count; address.arbitrary && i-- > 0;) {
        const Function *function = program->functions.items[i];
        if (!function->is_library || function->address == address.bits) {
            return function->is_library ? function : NULL;
        }
    }
    return NULL;
}

// A plain number leads only to an instruction whose address is fixed. An address whose lowest byte
// has been overwritten by one leads to no other.
static const Instruction *instruction_at(const Processor *processor, Word address) {
    const Instruction *current = processor->current;
    const Instruction *found = current->destination && address.bits == current->target.constant
                                   ? current->destination
                                   : listing_instruction_at(processor->listing, address.bits);
    return found && word_is_set(address, processor->set->word_size) &&
                   (found->address.is_arbitrary ? address.arbitrary & 1 : !address.arbitrary)
               ? found
               : NULL;
}

_Noreturn static void fault_target(Processor *processor, Word address) {
    Machine *machine = processor->machine;
    processor_require(processor, address, processor->set->word_size, NEED_TARGET);
    const char *instruction = processor->current->text;
    machine_fail(machine,
                 processor->current->has_target && !address.arbitrary ? FAULT_UNSUPPORTED
                                                                      : FAULT_INVALID_CALL,
                 address.arbitrary
                     ? SAY(machine->arena, "`{instruction}` leads to no instruction of the listing",
                           WITH("instruction", instruction))
                     : SAY(machine->arena,
                           "`{instruction}` leads to {address}, where the listing shows no "
                           "instruction",
                           WITH("instruction", instruction),
                           WITH("address", in_hex(processor, address.bits))));
}

// Libraries and the stack lie in the top sixteenth of a process's addresses.
static bool may_be_code(const Processor *processor, uint64_t address) {
    const Sum shown = processor->current->address;
    const uint64_t top = processor->machine->stack.top;
    return address - (shown.constant - UNSHOWN_CODE_REACH) < 2 * UNSHOWN_CODE_REACH ||
           address - (top - top / 16) < top / 8;
}

// A return goes elsewhere than to its caller.
static void note_diversion(Processor *processor, Word target) {
    RunResult *result = processor->machine->result;
    const Instruction *landing = instruction_at(processor, target);
    if (!result->diverted_to && landing && landing->routine) {
        result->diverted_to = &landing->routine->function;
    }
    result->returns_astray = !landing && word_is_fixed(target, processor->set->word_size) &&
                             !may_be_code(processor, target.bits);
}

// Only main's result is the program's status.
static void finish(Processor *processor) {
    Machine *machine = processor->machine;
    if (processor->guest) {
        guest_finish(processor);
        return;
    }
    const Word result = processor->registers[processor->set->roles.result];
    const bool has_status = machine->frame->function == machine->program->main &&
                            processor->listing->is_called && word_is_set(result, 1) &&
                            processor->listing->dialect->keeps_main_status;
    control_update_frame(processor);
    notify(processor, EVENT_END, machine_position(machine).line);
    machine->frame = machine->stack.frames;
    machine_exit(machine, has_status ? (int)(result.bits & 0xff) : 0);
}

static void run_out(Processor *processor) {
    Machine *machine = processor->machine;
    const Listing *listing = processor->listing;
    const Instruction *last = &listing->instructions.items[listing->instructions.count - 1];
    if (processor->current->precedes_gap) {
        machine_fail(machine, FAULT_UNSUPPORTED,
                     SAY(machine->arena, "the listing leaves out the instruction after this one"));
    }
    const bool is_alone = processor->activations.count == 1;
    // A teaching simulator ends a program that drops off the bottom, wherever it was going.
    const bool drops_off = dialect_is_simulator(listing->dialect) && !processor->guest &&
                           (is_alone || !processor->is_checking) &&
                           processor->registers[processor->set->roles.program_counter].bits ==
                               last->next_address.constant;
    if (drops_off && !is_alone) {
        machine_exit(machine, 0);
    }
    if (!drops_off && (!is_alone || listing->can_return || processor->guest)) {
        machine_raise(machine,
                      (Fault){.kind = FAULT_INVALID_CALL,
                              .breach = BREACH_NO_RETURN,
                              .message = SAY(machine->result_arena,
                                             "{function} runs past the last instruction shown, "
                                             "without returning",
                                             WITH("function", machine->frame->function->name))});
    }
    notify(processor, EVENT_RETURN, processor->current->position.line);
    finish(processor);
}

static void go_past(Processor *processor, const Instruction *instruction) {
    processor->next = instruction->ends_stretch ? NULL : instruction + 1;
    processor->registers[processor->set->roles.program_counter] =
        word_of_sum(instruction->next_address);
}

static void pop_frame(Processor *processor, bool has_returned) {
    if (processor->is_tracking) {
        checks_leave(processor, has_returned);
    }
    processor->arguments.count =
        processor->activations.items[--processor->activations.count].first_argument;
    processor->machine->frame--;
    processor->red_zone = UINT64_MAX;
}

static bool is_same(const Processor *processor, Word left, Word right) {
    const uint8_t mask = byte_mask(processor->set->word_size);
    return !((left.set ^ right.set) & mask) && !((left.arbitrary ^ right.arbitrary) & mask) &&
           (left.bits == right.bits || !(left.set & mask));
}

static void unwind(Processor *processor) {
    notify(processor, EVENT_UNWIND, processor->current->position.line);
    pop_frame(processor, false);
}

// `popped` is what the return takes off the stack.
static void leave(Processor *processor, Word target, uint64_t popped) {
    const Roles *roles = &processor->set->roles;
    const bool is_entry = processor->activations.count == 1;
    const bool is_expected =
        is_same(processor, target, processor_newest(processor)->return_address);
    const Instruction *landing = is_expected ? NULL : instruction_at(processor, target);
    if (!is_entry || !processor->guest) {
        notify(processor, EVENT_RETURN, processor->current->position.line);
    }
    processor->registers[roles->stack_pointer].bits += popped;
    processor->registers[roles->program_counter] = target;
    if (is_entry) {
        finish(processor);
        return;
    }
    pop_frame(processor, true);
    const Instruction *call = processor->machine->frame->place;
    processor->next = landing;
    if (is_expected && call->flow != FLOW_CALL) {
        processor->next = instruction_at(processor, target);
    } else if (is_expected) {
        go_past(processor, with_delay_slot(call));
        processor->current = call;
    }
    control_update_frame(processor);
    if (is_expected) {
        pass_markers(processor, &call->markers_after, call->position.line);
        processor->current = processor->next ? call : with_delay_slot(call);
    }
}

static void return_by_stack(Processor *processor, uint64_t released) {
    const unsigned size = processor->set->word_size;
    const uint64_t pointer = processor_stack_word(processor).bits + size;
    const Word target = storage_load(processor, processor_stack_word(processor), size);
    const Instruction *landing = instruction_at(processor, target);
    const Activation *newest = processor_newest(processor);
    // An address that was pushed for the purpose makes a ret only a jump.
    const bool is_jump = landing && pointer < newest->top && target.origin != ORIGIN_RETURN &&
                         !is_same(processor, target, newest->return_address);
    if (processor->is_checking && !is_jump) {
        checks_return(processor, target, pointer, released);
    }
    // A ret that skips return addresses discards their frames.
    for (; processor->activations.count > 1 && pointer >= newest[-1].top && pointer > newest->top &&
           is_same(processor, target, newest[-1].return_address);
         newest--) {
        unwind(processor);
    }
    const bool is_entry = processor->activations.count == 1;
    const bool is_expected = is_same(processor, target, newest->return_address);
    const bool is_outside = is_entry && pointer - size > processor->listing->first_stack_pointer;
    if (!is_expected && pointer == newest->top) {
        note_diversion(processor, target);
    }
    if (!landing && !(is_expected && pointer >= newest->top) && !is_outside) {
        fault_target(processor, target);
    }
    if (landing && (is_entry || (pointer < newest->top && !is_expected))) {
        processor->registers[processor->set->roles.stack_pointer].bits += size + released;
        processor->next = landing;
        control_update_frame(processor);
        return;
    }
    leave(processor, target, size + released);
}

// Where a call leaves the return address in a register, any jump through one may be a return.
static bool return_by_register(Processor *processor, Word target, bool is_written_as_return) {
    const Activation *newest = processor_newest(processor);
    const Activation *owner =
        target.origin == ORIGIN_RETURN ? control_activation(processor, target.place) : NULL;
    owner = owner && is_same(processor, target, owner->return_address) ? owner : NULL;
    const bool is_set = word_is_set(target, processor->set->word_size);
    const bool is_return = owner || (is_set && is_same(processor, target, newest->return_address));
    const bool is_plain_jump = target.origin != ORIGIN_RETURN && instruction_at(processor, target);
    // A jal that is used as a goto makes a frame that nothing returns from.
    while (owner && processor_newest(processor) != owner) {
        unwind(processor);
    }
    if (processor->is_checking && (is_return || (is_written_as_return && !is_plain_jump))) {
        checks_return(processor, target, processor_stack_word(processor).bits, 0);
    }
    // A first function may be given a return address of its own by the start.
    if (is_return && !(processor->activations.count == 1 && is_plain_jump)) {
        leave(processor, target, 0);
        return true;
    }
    return false;
}

static void jump(Processor *processor, Word target, bool is_written_as_return);

static void leave_library(Processor *processor) {
    const Instruction *instruction = processor->current;
    const Roles *roles = &processor->set->roles;
    if (instruction->flow == FLOW_CALL) {
        go_past(processor, with_delay_slot(instruction));
        control_update_frame(processor);
        pass_markers(processor, &instruction->markers_after, instruction->position.line);
        processor->current = processor->next ? instruction : with_delay_slot(instruction);
    } else if (set_pushes_return_address(processor->set)) {
        return_by_stack(processor, 0);
    } else {
        jump(processor, processor->registers[roles->link], true);
    }
}

// False if the target is not a function that the listing leaves to others.
static bool call_outside(Processor *processor, Word target) {
    const Function *library = library_function_at(processor, target);
    const bool is_call = processor->current->flow == FLOW_CALL;
    if (processor->is_checking && is_call) {
        checks_call(processor);
    }
    if (processor->guest && guest_call_out(processor, library, target)) {
        return true;
    }
    if (library) {
        listing_library_call(processor, library,
                             processor_stack_word(processor).bits +
                                 (is_call ? 0 : set_call_size(processor->set)));
        leave_library(processor);
    }
    return library;
}

void control_resume(Processor *processor) {
    leave_library(processor);
}

// A jump to a function, with a return address that was made by hand, is a call.
static bool call_by_hand(Processor *processor, const Instruction *callee) {
    const InstructionSet *set = processor->set;
    const Word pointer = processor_stack_word(processor);
    const bool is_pushed = set_pushes_return_address(set);
    if (is_pushed && pointer.bits + set->word_size >= processor_newest(processor)->top) {
        return false;
    }
    const Word link = is_pushed ? storage_load(processor, pointer, set->word_size)
                                : processor->registers[set->roles.link];
    const Instruction *last = with_delay_slot(processor->current);
    if (link.origin == ORIGIN_RETURN || last->ends_stretch ||
        !is_same(processor, link, word_of_sum(last->next_address))) {
        return false;
    }
    const Word marked = word_from(link, ORIGIN_RETURN, 0, processor->next_serial);
    if (is_pushed) {
        storage_store(processor, pointer, set->word_size, marked);
    } else {
        processor->registers[set->roles.link] = marked;
    }
    control_enter(processor, callee, marked, set->roles.link, processor->current->position.line);
    return true;
}

// False unless the target is just past the last instruction.
static bool go_to_end(Processor *processor, Word target) {
    const Listing *listing = processor->listing;
    const Instruction *last = &listing->instructions.items[listing->instructions.count - 1];
    if (!word_is_set(target, processor->set->word_size) ||
        target.bits != last->next_address.constant) {
        return false;
    }
    processor->next = NULL;
    processor->registers[processor->set->roles.program_counter] = target;
    return true;
}

static void jump(Processor *processor, Word target, bool is_written_as_return) {
    const Instruction *current = processor->current;
    if ((is_written_as_return || !current->has_target) &&
        !set_pushes_return_address(processor->set) &&
        return_by_register(processor, target, is_written_as_return)) {
        return;
    }
    if (is_written_as_return && target.origin != ORIGIN_RETURN) {
        note_diversion(processor, target);
    }
    const Instruction *landing = instruction_at(processor, target);
    if (landing) {
        if (!landing->routine || !call_by_hand(processor, landing)) {
            processor->next = landing;
        }
        return;
    }
    if (!go_to_end(processor, target) &&
        (is_written_as_return || !call_outside(processor, target))) {
        fault_target(processor, target);
    }
}

// `pop rcx` and `jmp rcx` return as ret does.
static bool return_by_jump(Processor *processor, Word target) {
    const Activation *newest = processor_newest(processor);
    const uint64_t pointer = processor_stack_word(processor).bits;
    if (processor->current->has_target || target.origin != ORIGIN_RETURN ||
        target.place != newest->serial || pointer < newest->top) {
        return false;
    }
    if (processor->is_checking) {
        checks_return(processor, target, pointer, 0);
    }
    leave(processor, target, 0);
    return true;
}

static void call(Processor *processor, Word target, unsigned link) {
    Machine *machine = processor->machine;
    const Instruction *callee = instruction_at(processor, target);
    if (!callee) {
        const bool may_drop_off = dialect_is_simulator(processor->listing->dialect);
        if (!(may_drop_off && go_to_end(processor, target)) && !call_outside(processor, target)) {
            fault_target(processor, target);
        }
        return;
    }
    // `jalr ra` in place of `jr ra` returns too.
    if (!callee->routine && return_by_jump(processor, target)) {
        return;
    }
    if (!callee->routine) {
        machine_fail(machine, FAULT_UNSUPPORTED,
                     SAY(machine->arena,
                         "this calls line {line}, which has no label to name a function by",
                         WITH("line", callee->position.line)));
    }
    if (processor->is_checking && !callee->routine->is_helper) {
        checks_call(processor);
    }
    const Word return_address = control_link(processor);
    if (set_pushes_return_address(processor->set)) {
        storage_push(processor, return_address, processor->set->word_size);
    }
    control_enter(processor, callee, return_address, link, processor->current->position.line);
}

static void perform(Processor *processor, const Instruction *instruction) {
    Machine *machine = processor->machine;
    const Roles *roles = &processor->set->roles;
    processor->current = instruction;
    processor->registers[roles->program_counter] = word_of_sum(instruction->address);
    machine->frame->place = instruction;
    machine_take_steps(machine, (int64_t)processor->step_cost);
    if (machine->is_watched) {
        pass_markers(processor, &instruction->markers_before, instruction->position.line);
        notify(processor, EVENT_LINE, instruction->position.line);
    }
    if (processor->is_checking) {
        checks_before(processor, instruction);
    }
    processor->set->execute(processor, instruction);
    if (processor->is_checking) {
        checks_after(processor, instruction);
    }
    if (instruction->writes &
        (REGISTER_BIT(roles->stack_pointer) | REGISTER_BIT(roles->frame_pointer))) {
        control_update_frame(processor);
    }
}

static void go_on(Processor *processor, const Instruction *instruction) {
    go_past(processor, instruction);
    if (instruction->markers_after.count) {
        pass_markers(processor, &instruction->markers_after, instruction->position.line);
    }
}

static void depart(Processor *processor, const Instruction *instruction) {
    const Departure departure = processor->departure;
    processor->departure.flow = FLOW_ON;
    if (instruction->has_delay_slot) {
        if (instruction->ends_stretch) {
            machine_fail(processor->machine, FAULT_UNSUPPORTED,
                         SAY(processor->machine->arena,
                             "the listing leaves out the instruction after this one"));
        }
        perform(processor, instruction + 1);
        go_on(processor, instruction + 1);
        processor->current = instruction;
        processor->machine->frame->place = instruction;
    }
    if (departure.flow == FLOW_CALL) {
        call(processor, departure.target, departure.link);
    } else if (!set_pushes_return_address(processor->set)) {
        jump(processor, departure.target, departure.flow == FLOW_RETURN);
    } else if (departure.flow == FLOW_RETURN) {
        return_by_stack(processor, departure.released);
    } else if (!return_by_jump(processor, departure.target)) {
        jump(processor, departure.target, false);
    }
}

void control_run(Processor *processor) {
    while (!processor->is_paused) {
        const Instruction *instruction = processor->next;
        if (!instruction) {
            run_out(processor);
            continue;
        }
        perform(processor, instruction);
        if (processor->departure.flow == FLOW_ON) {
            go_on(processor, instruction);
        } else {
            depart(processor, instruction);
        }
    }
}
