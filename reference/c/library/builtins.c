// gcc's built-in functions on integers.
#include "reference/c/library/guest.h"

#include <limits.h>

enum {
    CELL_BITS = 64,
};

static int operand_width(const NativeCall *call) {
    return (int)call->types[0]->size * CHAR_BIT;
}

static uint64_t operand_bits(const NativeCall *call) {
    return call->arguments[0].bits & (UINT64_MAX >> (CELL_BITS - operand_width(call)));
}

static uint64_t nonzero_operand(const NativeCall *call) {
    if (!call->arguments[0].bits) {
        machine_fault(call->machine, FAULT_INVALID_CALL, "%s has no result for 0", call->name);
    }
    return operand_bits(call);
}

static Cell native_popcount(const NativeCall *call) {
    return cell_of(__builtin_popcountll(operand_bits(call)));
}

static Cell native_parity(const NativeCall *call) {
    return cell_of(__builtin_parityll(operand_bits(call)));
}

static Cell native_clz(const NativeCall *call) {
    return cell_of(__builtin_clzll(nonzero_operand(call)) - (CELL_BITS - operand_width(call)));
}

static Cell native_ctz(const NativeCall *call) {
    return cell_of(__builtin_ctzll(nonzero_operand(call)));
}

static Cell native_clrsb(const NativeCall *call) {
    const int unused = CELL_BITS - operand_width(call);
    return cell_of(__builtin_clrsbll(call->arguments[0].integer) - unused);
}

static Cell native_ffs(const NativeCall *call) {
    return cell_of(__builtin_ffsll(call->arguments[0].integer));
}

static Cell native_bswap(const NativeCall *call) {
    const int unused = CELL_BITS - operand_width(call);
    return (Cell){.bits = __builtin_bswap64(call->arguments[0].bits) >> unused};
}

static Cell native_first_argument(const NativeCall *call) {
    return call->arguments[0];
}

static Cell native_unreachable(const NativeCall *call) {
    machine_fault(call->machine, FAULT_ABORT, "control reaches __builtin_unreachable");
}

#define EACH_WIDTH(name, sign, native)                                                       \
    NATIVE("int", name, sign " int", native), NATIVE("int", name "l", sign " long", native), \
        NATIVE("int", name "ll", sign " long long", native)

const LibraryEntry builtin_entries[] = {
    EACH_WIDTH("__builtin_popcount", "unsigned", native_popcount),
    EACH_WIDTH("__builtin_parity", "unsigned", native_parity),
    EACH_WIDTH("__builtin_clz", "unsigned", native_clz),
    EACH_WIDTH("__builtin_ctz", "unsigned", native_ctz),
    EACH_WIDTH("__builtin_clrsb", "signed", native_clrsb),
    EACH_WIDTH("ffs", "signed", native_ffs),
    NATIVE("unsigned short", "__builtin_bswap16", "unsigned short", native_bswap),
    NATIVE("unsigned", "__builtin_bswap32", "unsigned", native_bswap),
    NATIVE("unsigned long long", "__builtin_bswap64", "unsigned long long", native_bswap),
    NATIVE("long", "__builtin_expect", "long, long", native_first_argument),
    NATIVE("void *", "__builtin_assume_aligned", "const void *, __size_t, ...",
           native_first_argument),
    NATIVE("void", "__builtin_prefetch", "const void *, ...", native_first_argument),
    NATIVE("void", "__builtin_unreachable", "void", native_unreachable),
    END_OF_ENTRIES,
};
