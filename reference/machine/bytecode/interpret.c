// The interpreter's loop, with the instructions that run most often.
#include "reference/machine/bytecode/interpret.h"

#include "reference/machine/memory.h"

#define EACH_BYTE(value) (0x0101010101010101ULL * (value))
#define HOT static inline __attribute__((always_inline))

#define A (*(Cell *)((char *)registers + at->a_offset))
#define B (*(Cell *)((char *)registers + at->b_offset))
#define C (*(Cell *)((char *)registers + at->c_offset))

HOT uint64_t read_bytes(const uint8_t *bytes, size_t size) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, size);
    return bits;
}

HOT uint64_t operand_offset(const Cell *registers, const Instruction *at) {
    return C.bits * (uint64_t)at->n + (uint64_t)at->k;
}

HOT Cell operand_pointer(const Cell *registers, const Instruction *at) {
    return (Cell){.bits = B.bits + operand_offset(registers, at), .object = B.object};
}

// A static's address is known to the instruction, and need not be in its register.
static Cell accessed_pointer(const Machine *machine, const Instruction *at) {
    const Cell *registers = machine->frame->registers;
    if (!at->static_object) {
        return operand_pointer(registers, at);
    }
    return (Cell){.bits = machine_object(machine, at->static_object)->start +
                          operand_offset(registers, at),
                  .object = at->static_object};
}

// For a pointer with no object, and for faults.
static TrackedBytes reach_slowly(Machine *machine, const Instruction *at, size_t size,
                                 Access access) {
    machine->frame->place = at;
    return memory_reach(machine, accessed_pointer(machine, at), size, access);
}

// Where a load or a store goes, before any check.
typedef struct Aim {
    const Object *object;
    uint64_t offset;
} Aim;

HOT Aim aim_by_pointer(const Machine *machine, const Cell *registers, const Instruction *at,
                       uint64_t offset) {
    const Object *object = machine_object(machine, B.object);
    return (Aim){object, B.bits - object->start + offset};
}

HOT Aim aim_at_static(const Machine *machine, const Instruction *at, uint64_t offset) {
    return (Aim){&machine->objects.records[at->static_object], offset};
}

HOT TrackedBytes reach(Machine *machine, const Instruction *at, Aim aim, size_t size,
                       Access access) {
    const Object *object = aim.object;
    const uint64_t room = access == ACCESS_WRITE ? object->writable : object->readable;
    // Field by field, or gcc sends the whole struct through memory.
    if (UNLIKELY(aim.offset >= room || (size > 1 && aim.offset + size > room))) {
        const TrackedBytes found = reach_slowly(machine, at, size, access);
        return (TrackedBytes){found.bytes, found.states, found.tags};
    }
    return (TrackedBytes){object->tracked.bytes + aim.offset, object->tracked.states + aim.offset,
                          object->tracked.tags + (object->start % 4 + aim.offset) / 4};
}

HOT uint64_t all_set(size_t size) {
    return EACH_BYTE(BYTE_SET) >> (64 - 8 * size);
}

HOT TrackedBytes reach_set(Machine *machine, const Instruction *at, Aim aim, size_t size) {
    const TrackedBytes tracked = reach(machine, at, aim, size, ACCESS_READ);
    if (UNLIKELY((read_bytes(tracked.states, size) & all_set(size)) != all_set(size))) {
        machine->frame->place = at;
        fault_unset_memory(machine, accessed_pointer(machine, at), size);
    }
    return tracked;
}

HOT uint64_t load(Machine *machine, const Instruction *at, Aim aim, size_t size) {
    return read_bytes(reach_set(machine, at, aim, size).bytes, size);
}

HOT void load_pointer(Machine *machine, Cell *registers, const Instruction *at, Aim aim) {
    const TrackedBytes tracked = reach_set(machine, at, aim, 8);
    const bool is_tagged = read_bytes(tracked.states, 8) == EACH_BYTE(BYTE_POINTER);
    A.object = is_tagged ? *tracked.tags : 0;
    A.bits = read_bytes(tracked.bytes, 8);
}

HOT void store(Machine *machine, const Cell *registers, const Instruction *at, Aim aim,
               size_t size) {
    const uint64_t bits = A.bits;
    const TrackedBytes tracked = reach(machine, at, aim, size, ACCESS_WRITE);
    memcpy(tracked.bytes, &bits, size);
   if(UNLIKELY(read_bytes(tracked.states,size)!= all_set(size))) {
   memset(tracked.states, BYTE_SET, size);
   }
}

HOT void store_pointer(Machine *machine, const Cell *registers, const Instruction *at, Aim aim) {
    const bool is_tagged = (aim.object->start + aim.offset) % 4 == 0;
    const TrackedBytes tracked = reach(machine, at, aim, 8, ACCESS_WRITE);
    memcpy(tracked.bytes, &A.bits, 8);
    memset(tracked.states, is_tagged ? BYTE_POINTER : BYTE_SET, 8);
    if (is_tagged) {
        *tracked.tags = A.object;
    }
}

HOT void load_byte(Machine *machine, Cell *registers, const Instruction *at) {
    const TrackedBytes tracked =
        reach(machine, at, aim_by_pointer(machine, registers, at, operand_offset(registers, at)), 1, ACCESS_READ);
    A.bits = *tracked.bytes;
    C.bits = MARK_SET;
    if (UNLIKELY(*tracked.states == BYTE_UNSET)) {
        machine->frame->place = at;
        C.bits = MARK_COPIED_UNSET + frame_place(machine, machine->frame);
    }
}

HOT void store_byte(Machine *machine, const Cell *registers, const Instruction *at) {
    const TrackedBytes tracked =
        reach(machine, at, aim_by_pointer(machine, registers, at, operand_offset(registers, at)), 1, ACCESS_WRITE);
    *tracked.bytes = (uint8_t)A.bits;
    *tracked.states = C.bits == MARK_SET ? BYTE_SET : BYTE_UNSET;
}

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

HOT uint64_t add_constant(Machine *machine, Cell *registers, const Instruction *at) {
    A.integer = checked_int(machine, at, (int64_t)(B.bits + (uint64_t)at->k));
    return A.bits;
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

// Each handler jumps straight to the next, which a processor predicts far better than it does the
// one jump of a switch. That takes GNU C's addresses of labels.
#pragma GCC diagnostic ignored "-Wpedantic"
#ifndef __clang__
#pragma GCC optimize("no-crossjumping", "no-gcse", \
                     "no-tree-tail-merge") // they merge those jumps again
#endif
#define HANDLER(name) [OP_##name] = &&run_##name
#define ACCESS_HANDLERS(name) \
    HANDLER(name), [ON_STATIC + OP_##name] = &&run_static_##name, \
    [AT_FIELD + OP_##name] = &&run_field_##name, \
    [AT_FIELD + ON_STATIC + OP_##name] = &&run_static_field_##name, \
    [AT_ELEMENT + OP_##name] = &&run_element_##name, \
    [AT_ELEMENT + ON_STATIC + OP_##name] = &&run_static_element_##name, \
    [AT_ELEMENT + ADDING_FIRST + OP_##name] = &&run_adding_then_element_##name
#define ADDING_HANDLER(name) [ADDING_FIRST + OP_##name] = &&run_adding_then_##name
// NOLINTBEGIN(bugprone-macro-parentheses): they are statements
#define DISPATCH goto * at->handler
#define NEXT goto *(++at)->handler
// Adding a constant counts a loop, or makes an index or an argument. It goes on to what commonly
// follows it without a dispatch.
#define ADD_THEN(name)                                               \
    run_adding_then_##name : add_constant(machine, registers, at++); \
    goto run_##name
#define ACCESS_AT(label, where, work) \
    label : aim = where; \
    work; \
    NEXT
#define BY_POINTER(offset) aim_by_pointer(machine, registers, at, offset)
#define IN_STATIC(offset) aim_at_static(machine, at, offset)
#define ACCESS(name, size, work) \
    ACCESS_AT(run_##name, BY_POINTER(operand_offset(registers, at)), work); \
    ACCESS_AT(run_static_##name, IN_STATIC(operand_offset(registers, at)), work); \
    ACCESS_AT(run_field_##name, BY_POINTER((uint64_t)at->k), work); \
    ACCESS_AT(run_static_field_##name, IN_STATIC((uint64_t)at->k), work); \
    ACCESS_AT(run_element_##name, BY_POINTER(C.bits * size), work); \
    ACCESS_AT(run_static_element_##name, IN_STATIC(C.bits * size), work); \
    run_adding_then_element_##name : index = add_constant(machine, registers, at++); \
    aim = BY_POINTER(index * size); \
    work; \
    NEXT
// NOLINTEND(bugprone-macro-parentheses)
#define JUMP_IF(condition)      \
    if (condition) {            \
        at = jump(machine, at, &steps_left); \
        DISPATCH;               \
    }                           \
    NEXT

// Field by field, since a processor stalls on a load that spans two recent stores.
HOT void move(Cell *to, const Cell *from) {
    const uint64_t bits = from->bits;
    const uint32_t object = from->object;
    to->bits = bits;
    to->object = object;
}

// A handler's number is its opcode, plus whichever of these hold.
enum {
    ON_STATIC = OPCODE_COUNT,
    ADDING_FIRST = 2 * OPCODE_COUNT,
    AT_FIELD = 3 * OPCODE_COUNT,   // an access with no index
    AT_ELEMENT = 5 * OPCODE_COUNT, // one with an index alone, into an array of what it moves
    HANDLER_COUNT = 8 * OPCODE_COUNT,
};

// With no machine it only returns its handlers, which no other function can name.
static const void *const *interpret(Machine *machine) {
    static const void *const handlers[HANDLER_COUNT] = {HANDLER(JUMP),
                                                        HANDLER(JUMP_IF_EQUAL),
                                                        HANDLER(JUMP_IF_NOT_EQUAL),
                                                        HANDLER(JUMP_IF_LESS),
                                                        HANDLER(JUMP_IF_LESS_EQUAL),
                                                        HANDLER(JUMP_IF_BELOW),
                                                        HANDLER(JUMP_IF_BELOW_EQUAL),
                                                        HANDLER(JUMP_IF_EQUAL_TO),
                                                        HANDLER(JUMP_IF_NOT_EQUAL_TO),
                                                        HANDLER(JUMP_IF_LESS_THAN),
                                                        HANDLER(JUMP_IF_AT_LEAST),
                                                        HANDLER(JUMP_IF_GREATER_THAN),
                                                        HANDLER(JUMP_IF_AT_MOST),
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
                                                        ACCESS_HANDLERS(STORE_8),
                                                        ACCESS_HANDLERS(STORE_16),
                                                        ACCESS_HANDLERS(STORE_32),
                                                        ACCESS_HANDLERS(STORE_64),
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
                                                        ADDING_HANDLER(JUMP_IF_LESS),
                                                        ADDING_HANDLER(JUMP_IF_LESS_EQUAL),
                                                        ADDING_HANDLER(JUMP_IF_LESS_THAN),
                                                        ADDING_HANDLER(JUMP_IF_AT_LEAST),
                                                        ADDING_HANDLER(JUMP_IF_GREATER_THAN),
                                                        ADDING_HANDLER(JUMP_IF_AT_MOST),
                                                        ADDING_HANDLER(CALL),
                                                        [OP_FIRST_RARE... OPCODE_COUNT - 1] =
                                                            &&run_rare};
    if (!machine) {
        return handlers;
    }
    const Frame *first = frame_push(machine, machine_bytecode(machine)->start, NULL, 0);
    const Instruction *at = first->place;
    Cell *registers = first->registers;
    int64_t steps_left = machine->steps_left; // besides jumps, only calls and rare instructions spend
 int64_t wide;
    uint64_t index;
    Aim aim;
    DISPATCH;

run_JUMP:
    JUMP_IF(true);
run_JUMP_IF_EQUAL:
    JUMP_IF(B.bits == C.bits);
run_JUMP_IF_NOT_EQUAL:
    JUMP_IF(B.bits != C.bits);
run_JUMP_IF_LESS:
    JUMP_IF(B.integer < C.integer);
run_JUMP_IF_LESS_EQUAL:
    JUMP_IF(B.integer <= C.integer);
run_JUMP_IF_BELOW:
    JUMP_IF(B.bits < C.bits);
run_JUMP_IF_BELOW_EQUAL:
    JUMP_IF(B.bits <= C.bits);
run_JUMP_IF_EQUAL_TO:
    JUMP_IF(B.integer == at->n);
run_JUMP_IF_NOT_EQUAL_TO:
    JUMP_IF(B.integer != at->n);
run_JUMP_IF_LESS_THAN:
    JUMP_IF(B.integer < at->n);
run_JUMP_IF_AT_LEAST:
    JUMP_IF(B.integer >= at->n);
run_JUMP_IF_GREATER_THAN:
    JUMP_IF(B.integer > at->n);
run_JUMP_IF_AT_MOST:
    JUMP_IF(B.integer <= at->n);

run_MOVE:
    move(&A, &B);
    NEXT;
run_CONSTANT:
    A.bits = at->wide;
    A.object = 0;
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
    A.integer = checked_int(machine, at, (int64_t)(B.bits + C.bits));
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
    add_constant(machine, registers, at);
    NEXT;
    ADD_THEN(JUMP_IF_LESS);
    ADD_THEN(JUMP_IF_LESS_EQUAL);
    ADD_THEN(JUMP_IF_LESS_THAN);
    ADD_THEN(JUMP_IF_AT_LEAST);
    ADD_THEN(JUMP_IF_GREATER_THAN);
    ADD_THEN(JUMP_IF_AT_MOST);
    ADD_THEN(CALL);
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

    ACCESS(LOAD_INT8, 1, A.integer = (int64_t)(load(machine, at, aim, 1) << 56) >> 56);
    ACCESS(LOAD_UINT8, 1, A.bits = load(machine, at, aim, 1));
    ACCESS(LOAD_INT16, 2, A.integer = (int16_t)load(machine, at, aim, 2));
    ACCESS(LOAD_UINT16, 2, A.bits = load(machine, at, aim, 2));
    ACCESS(LOAD_INT32, 4, A.integer = (int32_t)load(machine, at, aim, 4));
    ACCESS(LOAD_UINT32, 4, A.bits = load(machine, at, aim, 4));
    ACCESS(LOAD_64, 8, A.bits = load(machine, at, aim, 8));
    ACCESS(LOAD_POINTER, 8, load_pointer(machine, registers, at, aim));
    ACCESS(STORE_8, 1, store(machine, registers, at, aim, 1));
    ACCESS(STORE_16, 2, store(machine, registers, at, aim, 2));
    ACCESS(STORE_32, 4, store(machine, registers, at, aim, 4));
    ACCESS(STORE_64, 8, store(machine, registers, at, aim, 8));
    ACCESS(STORE_POINTER, 8, store_pointer(machine, registers, at, aim));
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

static size_t handler_number(const Instruction *at) {
    static const uint8_t sizes[OPCODE_COUNT] = {
    [OP_LOAD_INT8] = 1, [OP_LOAD_UINT8] = 1, [OP_LOAD_INT16] = 2, [OP_LOAD_UINT16] = 2, [OP_LOAD_INT32] = 4, [OP_LOAD_UINT32] = 4, [OP_LOAD_64] = 8, [OP_LOAD_POINTER] = 8, [OP_STORE_8] = 1, [OP_STORE_16] = 2, [OP_STORE_32] = 4, [OP_STORE_64] = 8, [OP_STORE_POINTER] = 8};
    const int size = sizes[at->opcode];
    if (!size) {
        return at->opcode;
    }
    const size_t shape = at->n == 0 ? AT_FIELD : at->n == size && at->k == 0 ? AT_ELEMENT : 0;
    return at->opcode + shape + (at->static_object ? ON_STATIC : 0);
}

// Of an addition that leads straight on to the next instruction, or NULL.
static const void *find_adding_handler(const void *const *handlers, const Instruction *at) {
    const size_t next = handler_number(at + 1);
    const bool is_its_index = next == AT_ELEMENT + (size_t)at[1].opcode && at[1].c == at->a;
    return next == at[1].opcode || is_its_index ? handlers[ADDING_FIRST + next] : NULL;
}

void bytecode_thread(Instruction *instructions, size_t count) {
    const void *const *handlers = interpret(NULL);
    for (Instruction *at = instructions; at < instructions + count; at++) {
        const bool may_lead = at->opcode == OP_ADD_INT_CONSTANT && at + 1 < instructions + count;
        const void *adding = may_lead ? find_adding_handler(handlers, at) : NULL;
        at->handler = adding ? adding : handlers[handler_number(at)];
        at->a_offset = at->a * (uint32_t)sizeof(Cell);
        at->b_offset = at->b * (uint32_t)sizeof(Cell);
        at->c_offset = at->c * (uint32_t)sizeof(Cell);
        if (opcode_is_jump(at->opcode)) {
            at->jump_offset = at->k * (int32_t)sizeof *at;
        }
    }
}
