// Conversions and rare arithmetic on single values.
#ifndef REFERENCE_MACHINE_SCALAR_H
#define REFERENCE_MACHINE_SCALAR_H

#include "reference/machine/native.h"

// Keeps the low `width` bits, from 1 to 64, and extends them.
static inline uint64_t bits_narrow(uint64_t bits, int width, bool is_signed) {
    const uint64_t sign = (uint64_t)1 << (width - 1);
    bits &= sign | (sign - 1);
    return is_signed ? (bits ^ sign) - sign : bits;
}

static inline bool type_is_signed(const Type *type) {
    return type_is_integer(type) && type->kind != TYPE_BOOL && !type->is_unsigned;
}

// Cuts an integer or an address to the type.
static inline uint64_t scalar_narrow(uint64_t bits, const Type *type) {
    return bits_narrow(bits, (int)type->size * 8, type_is_signed(type));
}

// From one arithmetic type to another, of which at least one is floating.
Cell scalar_convert(Machine *machine, Cell value, const Type *from, const Type *to);

// The ten bytes of the x87's format, whatever the host's long double is.
enum {
    EXTENDED_BYTES = 10
};
void extended_encode(long double value, uint8_t *bytes);
long double extended_decode(const uint8_t *bytes);
// The result of a long double operation, as the convention's machine would hold it.
long double extended_round(Machine *machine, long double value);

#endif
