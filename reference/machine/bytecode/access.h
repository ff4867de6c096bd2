// Operands, loads and stores, for the interpreter's loop alone.
#ifndef REFERENCE_MACHINE_BYTECODE_ACCESS_H
#define REFERENCE_MACHINE_BYTECODE_ACCESS_H

#include "reference/machine/bytecode/interpret.h"
#include "reference/machine/memory.h"

#define EACH_BYTE(value) (0x0101010101010101ULL * (value))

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

HOT void store(Machine *machine, const Instruction *at, Aim aim, size_t size, uint64_t bits) {
    const TrackedBytes tracked = reach(machine, at, aim, size, ACCESS_WRITE);
    memcpy(tracked.bytes, &bits, size);
    if (UNLIKELY(read_bytes(tracked.states, size) != all_set(size))) {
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
        reach(machine, at, aim_by_pointer(machine, registers, at, operand_offset(registers, at)), 1,
              ACCESS_READ);
    A.bits = *tracked.bytes;
    C.bits = MARK_SET;
    if (UNLIKELY(*tracked.states == BYTE_UNSET)) {
        machine->frame->place = at;
        C.bits = MARK_COPIED_UNSET + frame_place(machine, machine->frame);
    }
}

HOT void store_byte(Machine *machine, const Cell *registers, const Instruction *at) {
    const TrackedBytes tracked =
        reach(machine, at, aim_by_pointer(machine, registers, at, operand_offset(registers, at)), 1,
              ACCESS_WRITE);
    *tracked.bytes = (uint8_t)A.bits;
    *tracked.states = C.bits == MARK_SET ? BYTE_SET : BYTE_UNSET;
}

#endif
