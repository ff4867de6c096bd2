// Where an argument or result travels: rdi, `rdi and xmm0`, stack, fp+16, `address in x8`.
#ifndef GRADER_ANSWERS_ROUTES_H
#define GRADER_ANSWERS_ROUTES_H

#include "grader/answers/answer.h"

#include <stdint.h>

enum {
    MOST_REGISTERS = 8,
    LONGEST_REGISTER_NAME = 7,
};

typedef struct Route {
    char registers[MOST_REGISTERS][LONGEST_REGISTER_NAME + 1]; // in order of name
    size_t register_count;
    bool uses_stack;
    bool by_address;
    bool has_offset;
    int64_t offset;
} Route;

// All the widths and spellings of a register are one.
void route_add_register(Arena *arena, Route *route, const char *word);
bool routes_share_places(const Route *first, const Route *second);

Reading read_route(Arena *arena, const Answer *answer, Route *route);

#endif
