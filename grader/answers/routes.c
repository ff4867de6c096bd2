#include "grader/answers/routes.h"

#include "grader/answers/plain.h"
#include "grader/answers/reading.h"
#include "grader/answers/values/values.h"
#include "reference/listing/registers.h"

#include <stdlib.h>
#include <string.h>

#define ADDRESS_WORDS "address|pointer|reference|indirect|indirectly|ptr"

// One name for all the widths and spellings of a register; NULL if the word is none. `size` is set
// to how many of its lowest bytes the word names.
static const char *whole_register(Arena *arena, const char *word, size_t *size) {
    static const struct {
        const char *prefixes;
        const char *whole;
        long first;
        size_t size;
    } banks[] = {{"x", "x", 0, 8}, {"w", "x", 0, 4},      {"v|q", "v", 0, 16}, {"d", "v", 0, 8},
                 {"s", "v", 0, 4}, {"h", "v", 0, 2},      {"a", "x", 10, 8},   {"fa", "f", 10, 8},
                 {"f", "f", 0, 8}, {"xmm", "xmm", 0, 16}, {"st", "st", 0, 16}};
    Register named;
    *size = SIZE_MAX;
    if (register_find(word, &named)) {
        *size = named.is_high_byte ? 0 : named.size;
        return register_name((Register){named.number, 8, false});
    }
    const size_t letters = strcspn(word, "0123456789");
    const size_t digits = strspn(word + letters, "0123456789");
    const char *prefix = string_copy(arena, word, letters);
    for (size_t i = 0; i < COUNT_OF(banks) && digits && digits <= 2 && !word[letters + digits];
         i++) {
        if (plain_match(prefix, banks[i].prefixes)) {
            *size = banks[i].size;
            return string_format(arena, "%s%ld", banks[i].whole,
                                 banks[i].first + strtol(word + letters, NULL, 10));
        }
    }
    return string_equal(word, "st") ? "st0" : string_equal(word, "rv") ? word : NULL;
}

static int compare_names(const void *left, const void *right) {
    return strcmp(left, right);
}

void route_add_register(Arena *arena, Route *route, const char *word, size_t size) {
    size_t most = 0;
    const char *name = whole_register(arena, word, &most);
    size = size < most ? size : most;
    RouteRegister *known =
        bsearch(name, route->registers, route->register_count, sizeof *known, compare_names);
    if (known) {
        known->size = size > known->size ? size : known->size;
    } else if (route->register_count < MOST_REGISTERS) {
        RouteRegister *added = &route->registers[route->register_count++];
        memcpy(added->name, name, strlen(name) + 1);
        added->size = size;
        qsort(route->registers, route->register_count, sizeof *added, compare_names);
    }
}

// An offset from SP depends on when it is taken, so it says only that the stack is used.
static void find_offset(Arena *arena, const char *text, Route *route) {
    Text kept = {.arena = arena};
    for (const char *at = text; *at;) {
        const char *end = plain_is_word_byte(*at) ? plain_skip_word(at) : at + 1;
        if (plain_match(at, FRAME_POINTER_NAMES "|above|below") || ascii_is_digit(*at) ||
            plain_is_one_of(*at, "+- ")) {
            text_append_bytes(&kept, at, (size_t)(end - at));
        } else {
            text_append(&kept, " ");
        }
        at = end;
    }
    const Answer line = answer_from_piece(arena, text_string(&kept), 1);
    Offset offset = {0};
    route->has_offset =
        read_offset(arena, &line, &offset).status == READ_OK && offset.base == OFFSET_FRAME_POINTER;
    route->offset = route->has_offset ? offset.bytes : 0;
}

static bool starts_remark(const Route *route, const char *text) {
    return ((route->register_count || route->uses_stack) &&
            plain_match(text, "because|since|//|(the|(not|, not")) ||
           (route->register_count && plain_match(text, "copied|spilled|saved|stored"));
}

static Finding find_route(Arena *arena, const void *context, const char *text, void *value) {
    (void)context;
    Route *route = value;
    const char *at = text;
    bool has_other_words = false;
    while (*at && !starts_remark(route, at)) {
        const char *end = plain_is_word_byte(*at) ? plain_skip_word(at) : at + 1;
        const char *stack_end = plain_match(at, FRAME_POINTER_NAMES "|" STACK_POINTER_NAMES
                                                                    "|stack|memory|pushed|스택");
        // On AArch64, s0 is a float in v0; on RISC-V it is FP, and has an offset.
        const bool is_float = plain_match(at, "s0") && !strpbrk(text, "+-(");
        const char *word = string_lower(arena, at, (size_t)(end - at));
        size_t size = 0;
        if (plain_match(at, HEDGING_WORDS "|not")) {
            return FOUND_SEVERAL;
        }
        if (stack_end && !is_float) {
            route->uses_stack = true;
            end = stack_end;
        } else if (whole_register(arena, word, &size)) {
            route_add_register(arena, route, word, size);
        } else {
            route->by_address |= plain_match(at, ADDRESS_WORDS) != NULL;
            has_other_words |= plain_is_letter(*at);
        }
        at = end;
    }
    // [rdi] and (%rdi) are what rdi points at.
    route->by_address |= route->register_count == 1 && !route->uses_stack &&
                         (*text == '[' || string_starts_with(text, "(%"));
    // In "in memory, address in rdi", only the address travels.
    route->uses_stack &= !route->by_address || !route->register_count;
    find_offset(arena, string_copy(arena, text, (size_t)(at - text)), route);
    if (!route->register_count && !route->uses_stack) {
        return FOUND_NOTHING;
    }
    return has_other_words ? FOUND_LEADING : FOUND_ALONE;
}

static bool routes_share_places(const Route *first, const Route *second) {
    for (size_t i = 0; i < first->register_count && i < second->register_count; i++) {
        if (!string_equal(first->registers[i].name, second->registers[i].name)) {
            return false;
        }
    }
    return first->register_count == second->register_count &&
           first->uses_stack == second->uses_stack;
}

bool route_covers(const Route *route, const Route *needed) {
    bool is_covered = routes_share_places(route, needed);
    for (size_t i = 0; is_covered && i < needed->register_count; i++) {
        is_covered = route->registers[i].size >= needed->registers[i].size;
    }
    return is_covered;
}

static bool routes_equal(const void *context, const void *left, const void *right) {
    (void)context;
    const Route *first = left;
    const Route *second = right;
    return routes_share_places(first, second) && first->by_address == second->by_address &&
           first->offset == second->offset;
}

Reading read_route(Arena *arena, const Answer *answer, Route *route) {
    const ValueReader reader = {.find = find_route,
                                .equal = routes_equal,
                                .value_size = sizeof(Route),
                                .advice = "Write the name of a register, or stack."};
    return read_one_value(arena, answer, &reader, route);
}
