// What each instruction does.
#include "reference/listing/run/processor.h"

enum {
    SYSTEM_EXIT = 60,
    SYSTEM_EXIT_GROUP = 231
};

static Register part_of(RegisterNumber number, unsigned size) {
    return (Register){.number = (uint8_t)number, .size = (uint8_t)size};
}

// The upper half of a product or a dividend.
static Register high_half(unsigned size) {
    return size == 1 ? (Register){RAX, 1, true} : part_of(RDX, size);
}

static bool condition_holds(Processor *processor) {
    bool holds = false;
    const bool is_known = flags_decide(processor->flags, processor->current->condition, &holds);
    processor_require(processor, (Word){.set = is_known}, 1, "the condition");
    return holds;
}

// Whether both are in one object, or just past its end. How far apart they are is then fixed.
static bool are_in_one_object(const Machine *machine, Word left, Word right) {
    const Object *object = machine_object(machine, objects_find(machine, right.bits));
    return left.arbitrary && right.arbitrary && object->size &&
           left.bits - object->start <= object->size;
}

static void calculate(Processor *processor, const Instruction *instruction) {
    const Operation operation = instruction->operation;
    const Operand *operands = instruction->operands;
    Word left = operand_read(processor, &operands[0]);
    Word right = instruction->operand_count > 1 ? operand_read(processor, &operands[1]) : left;
    if (instruction_cancels(instruction)) {
        left = right = word_of(0);
    }
    Word result = arithmetic_apply(operation, instruction->size, left, right, &processor->flags);
    if (operation == X86_SUB && result.arbitrary &&
        (left.bits == right.bits || are_in_one_object(processor->machine, left, right))) {
        result.arbitrary = 0;
    }
    if (operation != X86_CMP && operation != X86_TEST) {
        operand_write(processor, &operands[0], result);
    }
}

static void multiply(Processor *processor, const Instruction *instruction) {
    const unsigned size = instruction->size;
    const size_t count = instruction->operand_count;
    const Word left = count == 1 ? processor->registers[RAX]
                                 : operand_read(processor, &instruction->operands[count - 2]);
    const Word right = operand_read(processor, &instruction->operands[count - 1]);
    const Pair product = arithmetic_multiply(size, instruction->operation == X86_IMUL, left, right,
                                             &processor->flags);
    if (count > 1) {
        operand_write(processor, &instruction->operands[0], product.low);
        return;
    }
    register_write(processor, part_of(RAX, size), product.low);
    register_write(processor, high_half(size), product.high);
}

static void divide(Processor *processor, const Instruction *instruction) {
    const unsigned size = instruction->size;
    const Word divisor = operand_read(processor, &instruction->operands[0]);
    const Pair dividend = {processor->registers[RAX], register_read(processor, high_half(size))};
    if (processor_require(processor, divisor, size, "the divisor") == 0) {
        machine_fault(processor->machine, FAULT_DIVISION_BY_ZERO, "a division by zero");
    }
    processor_require(processor, dividend.low, size, "the dividend");
    processor_require(processor, dividend.high, size, "the upper half of the dividend");
    Pair result;
    if (!arithmetic_divide(size, instruction->operation == X86_IDIV, dividend, divisor, &result)) {
        machine_fault(processor->machine, FAULT_SIGNED_OVERFLOW, "the quotient does not fit in %s",
                      register_name(part_of(RAX, size)));
    }
    register_write(processor, part_of(RAX, size), result.low);
    register_write(processor, high_half(size), result.high);
    processor->flags.known = 0;
}

static void spread_sign(Processor *processor, unsigned size) {
    const Word value = word_extend(processor->registers[RAX], size, true);
    const Word sign = {-(value.bits >> 63), value.set >> 7 ? 0xff : 0,
                       value.arbitrary >> 7 ? 0xff : 0};
    register_write(processor, part_of(RDX, size), sign);
}

static void exchange(Processor *processor, const Operand *operands) {
    const bool is_memory_second = operands[1].kind == OPERAND_MEMORY;
    const Operand *first = &operands[is_memory_second];
    const Operand *second = &operands[!is_memory_second];
    const Word held = operand_read(processor, first);
    operand_write(processor, first, operand_read(processor, second));
    operand_write(processor, second, held);
}

static void set_by_condition(Processor *processor, const Instruction *instruction) {
    bool holds = false;
    const bool is_known = flags_decide(processor->flags, instruction->condition, &holds);
    operand_write(processor, &instruction->operands[0], is_known ? word_of(holds) : (Word){0});
}

static void move_by_condition(Processor *processor, const Operand *operands) {
    const Word source = operand_read(processor, &operands[1]);
    const Word kept = operand_read(processor, &operands[0]);
    operand_write(processor, &operands[0], condition_holds(processor) ? source : kept);
}

static void push(Processor *processor, const Operand *operand) {
    const bool is_link =
        operand->kind == OPERAND_REGISTER && operand->base.number == RBP && operand->size == 8;
    storage_push(processor, operand_read(processor, operand), operand->size,
                 is_link ? MARK_SAVED_FRAME_POINTER : 0);
}

static bool count_down(Processor *processor) {
    processor_require(processor, processor->registers[RCX], 8, "the count in rcx");
    return --processor->registers[RCX].bits != 0;
}

static void fill(Processor *processor, unsigned size) {
    Word *registers = processor->registers;
    processor_require(processor, registers[RCX], 8, "the count in rcx");
    for (; registers[RCX].bits; registers[RCX].bits--) {
        machine_spend(processor->machine, LISTING_STEPS_PER_INSTRUCTION);
        storage_store(processor, registers[RDI], size, registers[RAX]);
        registers[RDI].bits += size;
    }
}

_Noreturn static void call_system(Processor *processor) {
    const uint64_t number = processor_require(processor, processor->registers[RAX], 4, "rax");
    if (number != SYSTEM_EXIT && number != SYSTEM_EXIT_GROUP) {
        machine_fault(processor->machine, FAULT_UNSUPPORTED,
                      "of the system calls, only exit is supported");
    }
    machine_exit(processor->machine,
                 (int)processor_require(processor, processor->registers[RDI], 1, "the status"));
}

// False if control goes anywhere but on to the next instruction.
static bool perform(Processor *processor, const Instruction *instruction) {
    const Operand *operands = instruction->operands;
    const unsigned size = instruction->size;
    switch (instruction->operation) {
    case X86_MOV:
    case X86_MOVZX:
    case X86_MOVSX:
        operand_write(processor, &operands[0],
                      word_extend(operand_read(processor, &operands[1]), operands[1].size,
                                  instruction->operation == X86_MOVSX));
        return true;
    case X86_LEA:
        operand_write(processor, &operands[0], operand_address(processor, &operands[1]));
        return true;
    case X86_XCHG:
        exchange(processor, operands);
        return true;
    case X86_CMOV:
        move_by_condition(processor, operands);
        return true;
    case X86_SET:
        set_by_condition(processor, instruction);
        return true;
    case X86_PUSH:
        push(processor, &operands[0]);
        return true;
    case X86_POP:
        operand_write(processor, &operands[0], storage_pop(processor, size));
        return true;
    case X86_LEAVE:
        processor_require(processor, processor->registers[RBP], 8, "rbp");
        processor->registers[RSP] = processor->registers[RBP];
        processor->registers[RBP] = storage_pop(processor, 8);
        return true;
    case X86_CALL:
        return control_call(processor, operand_read(processor, &operands[0]));
    case X86_RET:
        control_return(processor, operands[0].value.constant);
        return false;
    case X86_JMP:
    case X86_JUMP_IF:
    case X86_LOOP:
        if (instruction->operation == X86_JMP ||
            (instruction->operation == X86_LOOP ? count_down : condition_holds)(processor)) {
            control_jump(processor, operand_read(processor, &operands[0]));
            return false;
        }
        return true;
    case X86_MUL:
    case X86_IMUL:
        multiply(processor, instruction);
        return true;
    case X86_DIV:
    case X86_IDIV:
        divide(processor, instruction);
        return true;
    case X86_WIDEN:
        register_write(processor, part_of(RAX, size),
                       word_extend(processor->registers[RAX], size / 2, true));
        return true;
    case X86_SPREAD_SIGN:
        spread_sign(processor, size);
        return true;
    case X86_REP_STOS:
        fill(processor, size);
        return true;
    case X86_NOP:
        return true;
    case X86_HLT:
        machine_exit(processor->machine, 0);
    case X86_SYSCALL:
        call_system(processor);
    default:
        calculate(processor, instruction);
        return true;
    }
}

void processor_execute(Processor *processor) {
    Machine *machine = processor->machine;
    const Instruction *instruction = processor->next;
    const int line = instruction->position.line;
    processor->current = instruction;
    processor->registers[RIP] = word_of_sum(instruction->address);
    machine->frame->place = instruction;
    machine_spend(machine, LISTING_STEPS_PER_INSTRUCTION);
    if (machine->is_watched) {
        control_pass_markers(processor, &instruction->markers_before, line);
        machine_notify(machine, EVENT_LINE, line, NULL, 0);
    }
    if (perform(processor, instruction)) {
        processor->next = instruction->ends_stretch ? NULL : instruction + 1;
        processor->registers[RIP] = word_of_sum(instruction->next_address);
        control_update_frame(processor);
        control_pass_markers(processor, &instruction->markers_after, line);
    }
}
