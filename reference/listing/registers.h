// The general registers of x86-64 and their names.
#ifndef REFERENCE_LISTING_REGISTERS_H
#define REFERENCE_LISTING_REGISTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum RegisterNumber {
    RAX,
    RBX,
    RCX,
    RDX,
    RSI,
    RDI,
    RBP,
    RSP,
    R8,
    R9,
    R10,
    R11,
    R12,
    R13,
    R14,
    R15,
    RIP,
    GENERAL_REGISTER_COUNT = RIP,
} RegisterNumber;

typedef struct Register {
    uint8_t number;
    uint8_t size;
    bool is_high_byte; // ah, bh, ch or dh
} Register;

enum {
    ARGUMENT_REGISTER_COUNT = 6
};
extern const RegisterNumber argument_registers[ARGUMENT_REGISTER_COUNT];

// `name` is in lower case, without a %.
bool register_find(const char *name, Register *found);
const char *register_name(Register named);

#endif
