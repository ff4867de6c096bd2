// Where an argument or result travels: rdi, `rdi and xmm0`, stack, fp+16, `address in x8`.
#ifndef GRADER_ANSWERS_ROUTES_H
#define GRADER_ANSWERS_ROUTES_H

#include "grader/answers/answer.h"

#include <stdint.h>

enum {
    MOST_REGISTERS = 8,
    LONGEST_REGISTER_NAME = 7,
};

typedef struct RouteRegister {
    char name[LONGEST_REGISTER_NAME + 1]; // one for all its widths and spellings
    size_t size;                          // the most bytes of it that were named
} RouteRegister;

typedef struct Route {
    RouteRegister registers[MOST_REGISTERS]; // in order of name
    size_t register_count;
    bool uses_stack;
    bool by_address;
    bool has_offset;
    int64_t offset;
} Route;

// Adds the lowest `size` bytes of the register.
void route_add_register(Arena *arena, Route *route, const char *word, size_t size);
// Whether they name the same places, and `route` all the bytes that `needed` does: rdi and edi hold
// an int, and dil does not.
bool route_covers(const Route *route, const Route *needed);

Reading read_route(Arena *arena, const Answer *answer, Route *route);

#endif
