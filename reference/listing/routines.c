#include "reference/listing/routines.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_STACK_PARAMETERS = 26,
    FIRST_STACK_PARAMETER = 16
};

static const Type nothing = {.kind = TYPE_VOID};

const Type *listing_integer_type(unsigned size) {
    static const Type types[] = {
        {.kind = TYPE_CHAR, .size = 1, .alignment = 1},
        {.kind = TYPE_SHORT, .size = 2, .alignment = 2},
        {.kind = TYPE_INT, .size = 4, .alignment = 4},
        {.kind = TYPE_LONG, .size = 8, .alignment = 8},
    };
    return &types[__builtin_ctz(size)];
}

// What one pass down a function's lines shows.
typedef struct Survey {
    unsigned written; // a bit for each register
    unsigned first_read_sizes[GENERAL_REGISTER_COUNT];
    unsigned stack_read_sizes[MOST_STACK_PARAMETERS];
    bool has_frame_pointer;
    bool is_void;
} Survey;

static bool is_register(const Operand *operand, RegisterNumber number) {
    return operand->kind == OPERAND_REGISTER && operand->base.number == number;
}

static void note_read(Survey *survey, Register named, unsigned size) {
    if (named.size && !(survey->written >> named.number & 1) &&
        !survey->first_read_sizes[named.number]) {
        survey->first_read_sizes[named.number] = size;
    }
}

static void note_memory(Survey *survey, const Instruction *instruction, const Operand *operand) {
    const bool is_lea = instruction->operation == X86_LEA;
    note_read(survey, operand->base, is_lea ? instruction->size : operand->base.size);
    note_read(survey, operand->index, is_lea ? instruction->size : operand->index.size);
    const uint64_t offset = operand->value.constant - FIRST_STACK_PARAMETER;
    if (survey->has_frame_pointer && operand->base.size && operand->base.number == RBP &&
        offset / 8 < MOST_STACK_PARAMETERS && !survey->stack_read_sizes[offset / 8]) {
        survey->stack_read_sizes[offset / 8] = is_lea || offset % 8 ? 8 : operand->size;
    }
}

static bool only_writes_first(const Instruction *instruction) {
    const Operation operation = instruction->operation;
    return operation == X86_MOV || operation == X86_MOVZX || operation == X86_MOVSX ||
           operation == X86_LEA || operation == X86_SET || operation == X86_POP ||
           instruction->operand_count == 3;
}

static unsigned registers_written(const Instruction *instruction) {
    const Operation operation = instruction->operation;
    const Operand *first = &instruction->operands[0];
    if (operation == X86_CALL) {
        return ~0U;
    }
    if (operation == X86_SPREAD_SIGN ||
        (operation >= X86_MUL && operation <= X86_IDIV && instruction->operand_count == 1)) {
        return 1U << RAX | 1U << RDX;
    }
    const bool only_reads = operation == X86_CMP || operation == X86_TEST || operation == X86_PUSH;
    return instruction->operand_count && first->kind == OPERAND_REGISTER && !only_reads
               ? 1U << first->base.number
               : 0;
}

static void survey_instruction(Survey *survey, const Instruction *instruction) {
    const Operand *operands = instruction->operands;
    for (size_t i = 0; i < instruction->operand_count && !instruction_cancels(instruction); i++) {
        if (operands[i].kind == OPERAND_MEMORY) {
            note_memory(survey, instruction, &operands[i]);
        } else if (operands[i].kind == OPERAND_REGISTER && (i || !only_writes_first(instruction))) {
            note_read(survey, operands[i].base, operands[i].size);
        }
    }
    survey->written |= registers_written(instruction);
    survey->has_frame_pointer |= instruction->operation == X86_MOV &&
                                 is_register(&operands[0], RBP) && is_register(&operands[1], RSP);
}

// Unoptimised gcc ends a void function with a nop, where others set rax.
static bool ends_void_function(const Instruction *previous, const Instruction *instruction) {
    return previous->operation == X86_NOP &&
           (instruction->operation == X86_LEAVE || instruction->operation == X86_POP);
}

static size_t count_to_last(const unsigned *sizes, size_t count) {
    while (count && !sizes[count - 1]) {
        count--;
    }
    return count;
}

static void infer_signature(Arena *arena, Routine *routine, const Instruction *first,
                            const Instruction *end) {
    Survey survey = {0};
    for (const Instruction *at = first; at < end; at++) {
        survey_instruction(&survey, at);
        survey.is_void |= at > first && ends_void_function(at - 1, at);
        routine->has_return |= at->operation == X86_RET;
    }
    unsigned sizes[ARGUMENT_REGISTER_COUNT + MOST_STACK_PARAMETERS];
    for (size_t i = 0; i < ARGUMENT_REGISTER_COUNT; i++) {
        sizes[i] = survey.first_read_sizes[argument_registers[i]];
    }
    routine->register_count = count_to_last(sizes, ARGUMENT_REGISTER_COUNT);
    memcpy(sizes + routine->register_count, survey.stack_read_sizes,
           sizeof survey.stack_read_sizes);
    const size_t count = count_to_last(sizes, routine->register_count + MOST_STACK_PARAMETERS);
    const Type **parameters = ARENA_ARRAY(arena, const Type *, count);
    for (size_t i = 0; i < count; i++) {
        parameters[i] = listing_integer_type(sizes[i] ? sizes[i] : 8);
    }
    const bool has_result = survey.written >> RAX & 1 && !survey.is_void;
    Type *type = ARENA_NEW(arena, Type);
    *type = (Type){.kind = TYPE_FUNCTION,
                   .target = has_result ? listing_integer_type(8) : &nothing,
                   .has_prototype = true,
                   .parameters = parameters,
                   .parameter_count = count};
    routine->function.type = type;
    routine->function.last_line = end[-1].position.line;
}

static void begin_routine(Arena *arena, Instruction *first, const char *name,
                          SourcePosition position) {
    if (!first->routine) {
        first->routine = ARENA_NEW(arena, Routine);
        first->routine->function =
            (Function){.name = name, .position = position, .address = first->address.constant};
    }
}

static Instruction *instruction_of(const Listing *listing, const Label *label) {
    const bool is_code = label && label->is_defined && label->region == REGION_CODE;
    return is_code && label->offset < listing->instructions.count
               ? &listing->instructions.items[label->offset]
               : NULL;
}

// A label is a function's if it is called, or if its address is taken and it is not a local one.
static void note_use(Label *label, bool is_called) {
    if (label && (is_called || label->name[0] != '.')) {
        label->is_function = true;
    }
}

static void note_uses(Listing *listing) {
    for (size_t i = 0; i < listing->instructions.count; i++) {
        const Instruction *instruction = &listing->instructions.items[i];
        const bool is_call = instruction->operation == X86_CALL;
        for (size_t j = 0; j < instruction->operand_count; j++) {
            if (is_call || !operation_is_branch(instruction->operation)) {
                note_use(instruction->operands[j].value.added, is_call);
            }
        }
    }
    for (size_t i = 0; i < listing->data.count; i++) {
        note_use(listing->data.items[i].value.added, false);
    }
}

static void begin_labelled(Arena *arena, Listing *listing, bool is_at_entry_only) {
    for (size_t i = 0; i < listing->labels.count; i++) {
        const Label *label = listing->labels.items[i];
        Instruction *first = instruction_of(listing, label);
        if (first && (is_at_entry_only ? first == listing->entry && label->name[0] != '.'
                                       : label->is_function)) {
            begin_routine(arena, first, label->name, label->position);
        }
    }
}

static void begin_unlabelled(Arena *arena, Listing *listing) {
    Instruction *all = listing->instructions.items;
    const bool has_main = table_get_string(&listing->labels_by_name, "main");
    begin_routine(arena, &all[listing->entry - all], has_main ? "start" : "main",
                  listing->entry->position);
    for (size_t i = 0; i < listing->instructions.count; i++) {
        const Operand *target = &all[i].operands[0];
        if (all[i].operation == X86_CALL && target->kind == OPERAND_IMMEDIATE &&
            !target->value.added) {
            const Instruction *callee = listing_instruction_at(listing, target->value.constant);
            begin_routine(arena, &all[callee - all],
                          string_format(arena, "0x%" PRIx64, target->value.constant),
                          callee->position);
        }
    }
}

static void add_function(Arena *arena, Program *program, Function *function) {
    function->index = (uint32_t)program->functions.count;
    LIST_APPEND(arena, &program->functions, function);
}

static void add_library(Arena *arena, const Listing *listing, Program *program) {
    static const Type unprototyped = {.kind = TYPE_FUNCTION, .target = &nothing};
    for (size_t i = 0; i < listing->labels.count; i++) {
        const Label *label = listing->labels.items[i];
        if (label->is_library) {
            Function *function = ARENA_NEW(arena, Function);
            *function = (Function){.name = label->name,
                                   .type = &unprototyped,
                                   .is_library = true,
                                   .address = label->address.constant};
            add_function(arena, program, function);
        }
    }
}

void routines_find(Arena *arena, Listing *listing, Program *program) {
    note_uses(listing);
    begin_labelled(arena, listing, false);
    begin_labelled(arena, listing, true);
    begin_unlabelled(arena, listing);
    const Instruction *end = listing->instructions.items + listing->instructions.count;
    for (const Instruction *first = listing->instructions.items; first < end;) {
        const Instruction *next = first + 1;
        while (next < end && !next->routine) {
            next++;
        }
        if (first->routine) {
            infer_signature(arena, first->routine, first, next);
            add_function(arena, program, &first->routine->function);
        }
        first = next;
    }
    add_library(arena, listing, program);
}
