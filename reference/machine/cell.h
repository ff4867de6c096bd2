// One value outside memory: a temporary, an argument or a result.
#ifndef REFERENCE_MACHINE_CELL_H
#define REFERENCE_MACHINE_CELL_H

#include <stdint.h>

// An integer is extended to 64 bits as its type's signedness says. A float is held as a double. A
// struct or union is held as a pointer to it.
typedef union Cell {
    struct {
        union {
            int64_t integer;
            uint64_t bits; // also a pointer's address
            double real;
        };
        // The object that a pointer was derived from, which bounds it. 0 if that is unknown, as
        // after a cast from an integer; the address then decides.
        uint32_t object;
    };
    long double extended;
} Cell;

static inline Cell cell_offset(Cell pointer, int64_t bytes) {
    pointer.bits += (uint64_t)bytes;
    return pointer;
}

#endif
