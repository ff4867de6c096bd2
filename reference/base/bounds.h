// The lesser and the greater of two sizes, and a size rounded up.
#ifndef REFERENCE_BASE_BOUNDS_H
#define REFERENCE_BASE_BOUNDS_H

#include <stdint.h>

static inline uint64_t smaller(uint64_t left, uint64_t right) {
    return left < right ? left : right;
}

static inline uint64_t larger(uint64_t left, uint64_t right) {
    return left > right ? left : right;
}

static inline uint64_t align_up(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

#endif
