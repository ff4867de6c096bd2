// The interpreter's loop, with the instructions that run most often.
#include "reference/machine/bytecode/access.h"

HOT void require(Machine *machine, const Instruction *at, bool is_defined) {
    if (UNLIKELY(!is_defined)) {
        machine->frame->place = at;
        fault_arithmetic(machine);
    }
}

HOT int64_t checked_int(Machine *machine, const Instruction *at, int64_t exact) {
    require(machine, at, exact == (int32_t)exact);
    return exact;
}

HOT int64_t add(Machine *machine, Cell *registers, const Instruction *at, uint64_t addend) {
    return A.integer = checked_int(machine, at, (int64_t)(B.bits + addend));
}

HOT int64_t set_constant(Cell *registers, const Instruction *at) {
    const int64_t value = (int64_t)at->wide;
    Cell *cell = &A;
    cell->integer = value;
    cell->object = 0;
    return value;
}

// The loop has its own copy of the count, so that no jump waits on memory for the last one's.
HOT const Instruction *jump(Machine *machine, const Instruction *at, int64_t *steps_left) {
    *steps_left -= at->a;
    machine->steps_left = *steps_left;
    if (UNLIKELY(*steps_left < 0)) {
        machine->frame->place = at;
        machine_run_out_of_steps(machine);
    }
    return (const Instruction *)((const char *)at + at->jump_offset);
}

// 0 unless it is a load or a store with forms of its own.
HOT size_t size_moved(Opcode opcode) {
    static const uint8_t sizes[OPCODE_COUNT] = {
        [OP_LOAD_INT8] = 1,    [OP_LOAD_UINT8] = 1,  [OP_LOAD_INT16] = 2, [OP_LOAD_UINT16] = 2,
        [OP_LOAD_INT32] = 4,   [OP_LOAD_UINT32] = 4, [OP_LOAD_64] = 8,    [OP_LOAD_POINTER] = 8,
        [OP_STORE_8] = 1,      [OP_STORE_16] = 2,    [OP_STORE_32] = 4,   [OP_STORE_64] = 8,
        [OP_STORE_POINTER] = 8};
    return sizes[opcode];
}

// Each handler jumps straight to the next, which a processor predicts far better than it does the
// one jump of a switch. That takes GNU C's addresses of labels.
#pragma GCC diagnostic ignored "-Wpedantic"
#ifndef __clang__
#pragma GCC optimize("no-crossjumping", "no-gcse", \
                     "no-tree-tail-merge") // they merge those jumps again
#endif
#define HANDLER(name) [OP_##name] = &&run_##name
#define FORM(name, form, label) [FORM_SLOT(OP_##name, form)] = &&run_##label##_##name
#define ACCESS_HANDLERS(name)                                                            \
    HANDLER(name), FORM(name, ON_STATIC, static), FORM(name, AT_FIELD, field),           \
        FORM(name, AT_FIELD + ON_STATIC, static_field), FORM(name, AT_ELEMENT, element), \
        FORM(name, AT_ELEMENT + ON_STATIC, static_element),                              \
        FORM(name, AFTER_STEP + AT_ELEMENT, step_then_element)
#define STORE_HANDLERS(name)                                                           \
    ACCESS_HANDLERS(name), FORM(name, AFTER_CONSTANT + AT_FIELD, constant_then_field), \
        FORM(name, AFTER_CONSTANT + AT_ELEMENT, constant_then_element),                \
        FORM(name, AFTER_CONSTANT + AT_ELEMENT + ON_STATIC, constant_then_static_element)
#define TEST_HANDLERS(name) \
    HANDLER(name), FORM(name, AFTER_STEP, step_then), FORM(name, AFTER_SUM, sum_then)
// NOLINTBEGIN(bugprone-macro-parentheses): they are statements
#define DISPATCH goto * at->handler
#define NEXT goto *(++at)->handler
// These lead on to the next instruction, which takes their result from `given` and so need not
// wait for it to come back from memory.
#define STEP_THEN given = add(machine, registers, at, (uint64_t)at->k), at++
#define SUM_THEN given = add(machine, registers, at, C.bits), at++
#define CONSTANT_THEN given = set_constant(registers, at), at++
#define TEST(name, comparison)                  \
    run_##name : JUMP_IF(B.integer comparison); \
    run_step_then_##name : STEP_THEN;           \
    JUMP_IF(given comparison);                  \
    run_sum_then_##name : SUM_THEN;             \
    JUMP_IF(given comparison)
#define ACCESS_AT(label, where, work) \
    label:                            \
    aim = where;                      \
    work;                             \
    NEXT
#define BY_POINTER(offset) aim_by_pointer(machine, registers, at, offset)
#define IN_STATIC(offset) aim_at_static(machine, at, offset)
#define SIZE(name) size_moved(OP_##name)
#define ACCESS(name, work)                                                                         \
    ACCESS_AT(run_##name, BY_POINTER(operand_offset(registers, at)), work);                        \
    ACCESS_AT(run_static_##name, IN_STATIC(operand_offset(registers, at)), work);                  \
    ACCESS_AT(run_field_##name, BY_POINTER((uint64_t)at->k), work);                                \
    ACCESS_AT(run_static_field_##name, IN_STATIC((uint64_t)at->k), work);                          \
    ACCESS_AT(run_element_##name, BY_POINTER(SIZE(name) * C.bits), work);                          \
    ACCESS_AT(run_static_element_##name, IN_STATIC(SIZE(name) * C.bits), work);                    \
    ACCESS_AT(run_step_then_element_##name, (STEP_THEN, BY_POINTER(SIZE(name) * (uint64_t)given)), \
              work)
#define LOAD(name, type) ACCESS(name, A.bits = (uint64_t)(type)load(machine, at, aim, SIZE(name)))
#define STORE_CONSTANT(label, where, size) \
    ACCESS_AT(label, (CONSTANT_THEN, where), store(machine, at, aim, size, (uint64_t)given))
#define STORE(name)                                                                                \
    ACCESS(name, store(machine, at, aim, SIZE(name), A.bits));                                     \
    STORE_CONSTANT(run_constant_then_field_##name, BY_POINTER((uint64_t)at->k), SIZE(name));       \
    STORE_CONSTANT(run_constant_then_element_##name, BY_POINTER(SIZE(name) * C.bits), SIZE(name)); \
    STORE_CONSTANT(run_constant_then_static_element_##name, IN_STATIC(SIZE(name) * C.bits),        \
                   SIZE(name))
// NOLINTEND(bugprone-macro-parentheses)
#define JUMP_IF(condition)                   \
    if (condition) {                         \
        at = jump(machine, at, &steps_left); \
        DISPATCH;                            \
    }                                        \
    NEXT

// Field by field, since a processor stalls on a load that spans two recent stores.
HOT void move(Cell *to, const Cell *from) {
    const uint64_t bits = from->bits;
    const uint32_t object = from->object;
    to->bits = bits;
    to->object = object;
}

// Accesses, tests and calls have other forms beside their plain one. A form is a sum of these.
enum {
    ON_STATIC = 1,
    AT_FIELD = 2,   // an access with no index
    AT_ELEMENT = 4, // one with an index alone, into an array of what it moves
    // These first run the instruction before, which adds a constant, adds two ints or is a
    // constant.
    AFTER_STEP = 6,
    AFTER_SUM = 12,
    AFTER_CONSTANT = 18,
    FORM_COUNT = 24,
};

// The plain handlers go by opcode. Then come rows of forms: for the call, the jumps and the
// accesses.
#define FORM_ROW(opcode)                             \
    ((opcode) == OP_CALL              ? 0            \
     : (opcode) <= OP_JUMP_IF_AT_MOST ? 1 + (opcode) \
                                      : 2 + OP_JUMP_IF_AT_MOST + (opcode)-OP_LOAD_INT8)
#define FORM_SLOT(opcode, form) (OPCODE_COUNT + FORM_ROW(opcode) * FORM_COUNT + (form))

enum {
    HANDLER_COUNT = FORM_SLOT(OP_STORE_POINTER, FORM_COUNT)
};

// With no machine it only returns its handlers, which no other function can name.
static const void *const *interpret(Machine *machine) {
    static const void *const handlers[HANDLER_COUNT] = {HANDLER(JUMP),
                                                        HANDLER(JUMP_IF_EQUAL),
                                                        HANDLER(JUMP_IF_NOT_EQUAL),
                                                        TEST_HANDLERS(JUMP_IF_LESS),
                                                        TEST_HANDLERS(JUMP_IF_LESS_EQUAL),
                                                        HANDLER(JUMP_IF_BELOW),
                                                        HANDLER(JUMP_IF_BELOW_EQUAL),
                                                        HANDLER(JUMP_IF_EQUAL_TO),
                                                        HANDLER(JUMP_IF_NOT_EQUAL_TO),
                                                        TEST_HANDLERS(JUMP_IF_LESS_THAN),
                                                        TEST_HANDLERS(JUMP_IF_AT_LEAST),
                                                        TEST_HANDLERS(JUMP_IF_GREATER_THAN),
                                                        TEST_HANDLERS(JUMP_IF_AT_MOST),
                                                        HANDLER(MOVE),
                                                        HANDLER(CONSTANT),
                                                        HANDLER(ADDRESS),
                                                        HANDLER(STEP),
                                                        HANDLER(ADD_INT),
                                                        HANDLER(SUBTRACT_INT),
                                                        HANDLER(MULTIPLY_INT),
                                                        HANDLER(DIVIDE_INT),
                                                        HANDLER(REMAINDER_INT),
                                                        HANDLER(ADD_INT_CONSTANT),
                                                        HANDLER(MULTIPLY_INT_CONSTANT),
                                                        HANDLER(DIVIDE_INT_CONSTANT),
                                                        HANDLER(REMAINDER_INT_CONSTANT),
                                                        HANDLER(ADD_LONG),
                                                        HANDLER(SUBTRACT_LONG),
                                                        HANDLER(MULTIPLY_LONG),
                                                        HANDLER(DIVIDE_LONG),
                                                        HANDLER(REMAINDER_LONG),
                                                        HANDLER(ADD_UNSIGNED),
                                                        HANDLER(SUBTRACT_UNSIGNED),
                                                        HANDLER(MULTIPLY_UNSIGNED),
                                                        HANDLER(DIVIDE_UNSIGNED),
                                                        HANDLER(REMAINDER_UNSIGNED),
                                                        HANDLER(AND),
                                                        HANDLER(OR),
                                                        HANDLER(XOR),
                                                        HANDLER(AND_CONSTANT),
                                                        HANDLER(SHIFT_LEFT),
                                                        HANDLER(SHIFT_RIGHT_SIGNED),
                                                        HANDLER(SHIFT_RIGHT_UNSIGNED),
                                                        HANDLER(EXTRACT_SIGNED),
                                                        HANDLER(EXTRACT_UNSIGNED),
                                                        HANDLER(ADD_REAL),
                                                        HANDLER(SUBTRACT_REAL),
                                                        HANDLER(MULTIPLY_REAL),
                                                        HANDLER(DIVIDE_REAL),
                                                        HANDLER(NEGATE_REAL),
                                                        HANDLER(EQUAL_REAL),
                                                        HANDLER(LESS_REAL),
                                                        HANDLER(LESS_EQUAL_REAL),
                                                        HANDLER(ROUND_TO_FLOAT),
                                                        HANDLER(SIGNED_TO_REAL),
                                                        ACCESS_HANDLERS(LOAD_INT8),
                                                        ACCESS_HANDLERS(LOAD_UINT8),
                                                        ACCESS_HANDLERS(LOAD_INT16),
                                                        ACCESS_HANDLERS(LOAD_UINT16),
                                                        ACCESS_HANDLERS(LOAD_INT32),
                                                        ACCESS_HANDLERS(LOAD_UINT32),
                                                        ACCESS_HANDLERS(LOAD_64),
                                                        ACCESS_HANDLERS(LOAD_POINTER),
                                                        STORE_HANDLERS(STORE_8),
                                                        STORE_HANDLERS(STORE_16),
                                                        STORE_HANDLERS(STORE_32),
                                                        STORE_HANDLERS(STORE_64),
                                                        ACCESS_HANDLERS(STORE_POINTER),
                                                        HANDLER(LOAD_BYTE),
                                                        HANDLER(STORE_BYTE),
                                                        HANDLER(CHECK_SET),
                                                        HANDLER(CHECK_INDEX),
                                                        HANDLER(OPEN_ORDER),
                                                        HANDLER(RELATE),
                                                        HANDLER(CALL),
                                                        HANDLER(RETURN),
                                                        HANDLER(RETURN_NOTHING),
                                                        HANDLER(CALL_NATIVE),
                                                        FORM(CALL, AFTER_STEP, step_then),
                                                        [OP_FIRST_RARE... OPCODE_COUNT - 1] =
                                                            &&run_rare};
    if (!machine) {
        return handlers;
    }
    const Frame *first = frame_push(machine, machine_bytecode(machine)->start, NULL, 0);
    const Instruction *at = first->place;
    Cell *registers = first->registers;
    int64_t steps_left =
        machine->steps_left; // besides jumps, only calls and rare instructions spend
    int64_t wide;
    int64_t given;
    Aim aim;
    DISPATCH;

run_JUMP:
    JUMP_IF(true);
run_JUMP_IF_EQUAL:
    JUMP_IF(B.bits == C.bits);
run_JUMP_IF_NOT_EQUAL:
    JUMP_IF(B.bits != C.bits);
    TEST(JUMP_IF_LESS, < C.integer);
    TEST(JUMP_IF_LESS_EQUAL, <= C.integer);
run_JUMP_IF_BELOW:
    JUMP_IF(B.bits < C.bits);
run_JUMP_IF_BELOW_EQUAL:
    JUMP_IF(B.bits <= C.bits);
run_JUMP_IF_EQUAL_TO:
    JUMP_IF(B.integer == at->n);
run_JUMP_IF_NOT_EQUAL_TO:
    JUMP_IF(B.integer != at->n);
    TEST(JUMP_IF_LESS_THAN, < at->n);
    TEST(JUMP_IF_AT_LEAST, >= at->n);
    TEST(JUMP_IF_GREATER_THAN, > at->n);
    TEST(JUMP_IF_AT_MOST, <= at->n);

run_MOVE:
    move(&A, &B);
    NEXT;
run_CONSTANT:
    set_constant(registers, at);
    NEXT;
run_ADDRESS:
    A.bits = machine->objects.records[at->k].start;
    A.object = (uint32_t)at->k;
    NEXT;
run_STEP:
    A.bits = operand_pointer(registers, at).bits;
    A.object = B.object;
    NEXT;

run_ADD_INT:
    add(machine, registers, at, C.bits);
    NEXT;
run_SUBTRACT_INT:
    A.integer = checked_int(machine, at, (int64_t)(B.bits - C.bits));
    NEXT;
run_MULTIPLY_INT:
    A.integer = checked_int(machine, at, (int64_t)(B.bits * C.bits));
    NEXT;
run_DIVIDE_INT:
    require(machine, at, C.bits && (B.integer != INT32_MIN || C.integer != -1));
    A.integer = (int32_t)B.integer / (int32_t)C.integer;
    NEXT;
run_REMAINDER_INT:
    require(machine, at, C.bits && (B.integer != INT32_MIN || C.integer != -1));
    A.integer = (int32_t)B.integer % (int32_t)C.integer;
    NEXT;
run_ADD_INT_CONSTANT:
    add(machine, registers, at, (uint64_t)at->k);
    NEXT;
run_MULTIPLY_INT_CONSTANT:
    A.integer = checked_int(machine, at, (int64_t)(B.bits * (uint64_t)at->k));
    NEXT;
run_DIVIDE_INT_CONSTANT:
    A.integer = (int32_t)B.integer / at->k;
    NEXT;
run_REMAINDER_INT_CONSTANT:
    A.integer = (int32_t)B.integer % at->k;
    NEXT;
run_ADD_LONG:
    require(machine, at, !__builtin_add_overflow(B.integer, C.integer, &wide));
    A.integer = wide;
    NEXT;
run_SUBTRACT_LONG:
    require(machine, at, !__builtin_sub_overflow(B.integer, C.integer, &wide));
    A.integer = wide;
    NEXT;
run_MULTIPLY_LONG:
    require(machine, at, !__builtin_mul_overflow(B.integer, C.integer, &wide));
    A.integer = wide;
    NEXT;
run_DIVIDE_LONG:
    require(machine, at, C.bits && (B.integer != INT64_MIN || C.integer != -1));
    A.integer = B.integer / C.integer;
    NEXT;
run_REMAINDER_LONG:
    require(machine, at, C.bits && (B.integer != INT64_MIN || C.integer != -1));
    A.integer = B.integer % C.integer;
    NEXT;
run_ADD_UNSIGNED:
    A.bits = (B.bits + C.bits) & at->wide;
    NEXT;
run_SUBTRACT_UNSIGNED:
    A.bits = (B.bits - C.bits) & at->wide;
    NEXT;
run_MULTIPLY_UNSIGNED:
    A.bits = (B.bits * C.bits) & at->wide;
    NEXT;
run_DIVIDE_UNSIGNED:
    require(machine, at, C.bits);
    A.bits = B.bits / C.bits;
    NEXT;
run_REMAINDER_UNSIGNED:
    require(machine, at, C.bits);
    A.bits = B.bits % C.bits;
    NEXT;
run_AND:
    A.bits = B.bits & C.bits;
    NEXT;
run_OR:
    A.bits = B.bits | C.bits;
    NEXT;
run_XOR:
    A.bits = B.bits ^ C.bits;
    NEXT;
run_AND_CONSTANT:
    A.bits = B.bits & at->wide;
    NEXT;
run_SHIFT_LEFT:
    require(machine, at, C.bits < (uint64_t)at->k);
    A.bits = B.bits << C.bits;
    NEXT;
run_SHIFT_RIGHT_SIGNED:
    require(machine, at, C.bits < (uint64_t)at->k);
    A.integer = B.integer >> C.bits;
    NEXT;
run_SHIFT_RIGHT_UNSIGNED:
    require(machine, at, C.bits < (uint64_t)at->k);
    A.bits = B.bits >> C.bits;
    NEXT;
run_EXTRACT_SIGNED:
    A.integer = (int64_t)(B.bits << at->k) >> at->n;
    NEXT;
run_EXTRACT_UNSIGNED:
    A.bits = B.bits << at->k >> at->n;
    NEXT;

run_ADD_REAL:
    A.real = B.real + C.real;
    NEXT;
run_SUBTRACT_REAL:
    A.real = B.real - C.real;
    NEXT;
run_MULTIPLY_REAL:
    A.real = B.real * C.real;
    NEXT;
run_DIVIDE_REAL:
    A.real = B.real / C.real;
    NEXT;
run_NEGATE_REAL:
    A.real = -B.real;
    NEXT;
run_EQUAL_REAL:
    A.bits = B.real == C.real;
    NEXT;
run_LESS_REAL:
    A.bits = B.real < C.real;
    NEXT;
run_LESS_EQUAL_REAL:
    A.bits = B.real <= C.real;
    NEXT;
run_ROUND_TO_FLOAT:
    A.real = (float)B.real;
    NEXT;
run_SIGNED_TO_REAL:
    A.real = (double)B.integer;
    NEXT;

    LOAD(LOAD_INT8, int8_t);
    LOAD(LOAD_UINT8, uint8_t);
    LOAD(LOAD_INT16, int16_t);
    LOAD(LOAD_UINT16, uint16_t);
    LOAD(LOAD_INT32, int32_t);
    LOAD(LOAD_UINT32, uint32_t);
    LOAD(LOAD_64, uint64_t);
    ACCESS(LOAD_POINTER, load_pointer(machine, registers, at, aim));
    STORE(STORE_8);
    STORE(STORE_16);
    STORE(STORE_32);
    STORE(STORE_64);
    ACCESS(STORE_POINTER, store_pointer(machine, registers, at, aim));
run_LOAD_BYTE:
    load_byte(machine, registers, at);
    NEXT;
run_STORE_BYTE:
    store_byte(machine, registers, at);
    NEXT;

run_CHECK_SET:
    if (UNLIKELY(B.bits != MARK_SET) && (!at->c || B.bits == MARK_UNSET)) {
        machine->frame->place = at;
        fault_mark(machine, at->detail, B.bits);
    }
    NEXT;
run_CHECK_INDEX:
    if (UNLIKELY(B.bits >= (uint64_t)at->k)) {
        machine->frame->place = at;
        fault_index(machine);
    }
    NEXT;
run_OPEN_ORDER:
    if (UNLIKELY(!machine->result->open_order_line)) {
        machine->result->open_order_line = at->k;
    }
    if (UNLIKELY(at->c && !machine->result->disputed_order_line)) {
        machine->result->disputed_order_line = at->k;
    }
    NEXT;
run_RELATE:
    if (UNLIKELY(B.object != C.object)) {
        machine->frame->place = at;
        machine_relate_addresses(machine, B, C);
    }
    NEXT;
run_step_then_CALL:
    STEP_THEN;
run_CALL : {
    const Routine *routine = at->detail;
    machine->frame->place = at;
    const Frame *callee = frame_push(machine, routine, &B, 0);
    machine->calls[routine->function->index] += at->c & CALL_IS_COUNTED;
    steps_left = machine->steps_left;
    registers = callee->registers;
    at = callee->place;
    DISPATCH;
}
run_RETURN : {
    const Cell *result = &A;
    const Frame *caller = frame_pop(machine, at->k);
    registers = caller->registers;
    at = caller->place;
    move(&A, result);
    NEXT;
}
run_RETURN_NOTHING : {
    const Instruction *call = machine->frame[-1].place;
    if (UNLIKELY(call->c & CALL_USES_RESULT)) {
        machine->frame->place = at;
        fault_missing_return(machine);
    }
    registers = frame_pop(machine, at->k)->registers;
    at = call;
    NEXT;
}
run_CALL_NATIVE:
    machine->frame->place = at;
    execute_native_call(machine, at);
    steps_left = machine->steps_left;
    NEXT;
run_rare:
    machine->frame->place = at;
    at = execute_rare(machine, at);
    steps_left = machine->steps_left;
    registers = machine->frame->registers;
    DISPATCH;
}

void bytecode_execute(Machine *machine) {
    interpret(machine);
}

static int own_form(const Instruction *at) {
    const int size = (int)size_moved(at->opcode);
    if (!size) {
        return 0;
    }
    const int shape = at->n == 0 ? AT_FIELD : at->n == size && at->k == 0 ? AT_ELEMENT : 0;
    return shape + (at->static_object ? ON_STATIC : 0);
}

// A handler for this instruction and the next, or NULL. A constant is handed on as what is stored,
// and a sum as an index or as what is tested.
static const void *find_pair_handler(const void *const *handlers, const Instruction *at) {
    const Instruction *next = at + 1;
    const bool is_access = size_moved(next->opcode) > 0;
    const int lead = at->opcode == OP_ADD_INT_CONSTANT ? AFTER_STEP
                     : at->opcode == OP_ADD_INT        ? AFTER_SUM
                     : at->opcode == OP_CONSTANT       ? AFTER_CONSTANT
                                                       : 0;
    const uint16_t taken = lead == AFTER_CONSTANT ? next->a : is_access ? next->c : next->b;
    const bool fits =
        next->opcode == OP_CALL || ((is_access || opcode_is_jump(next->opcode)) && taken == at->a);
    return lead && fits ? handlers[FORM_SLOT(next->opcode, lead + own_form(next))] : NULL;
}

void bytecode_thread(Instruction *instructions, size_t count) {
    const void *const *handlers = interpret(NULL);
    for (Instruction *at = instructions; at < instructions + count; at++) {
        const void *pair = at + 1 < instructions + count ? find_pair_handler(handlers, at) : NULL;
        const int form = own_form(at);
        at->handler = pair ? pair : handlers[form ? FORM_SLOT(at->opcode, form) : at->opcode];
        at->a_offset = at->a * (uint32_t)sizeof(Cell);
        at->b_offset = at->b * (uint32_t)sizeof(Cell);
        at->c_offset = at->c * (uint32_t)sizeof(Cell);
        if (opcode_is_jump(at->opcode)) {
            at->jump_offset = at->k * (int32_t)sizeof *at;
        }
    }
}
