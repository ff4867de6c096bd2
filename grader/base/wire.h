// Plain data as bytes, between two processes or on its way to a page. Each function writes its
// value or reads it, as the wire was opened, so one description of a struct serves both ways.
#ifndef GRADER_BASE_WIRE_H
#define GRADER_BASE_WIRE_H

#include "reference/base/list.h"
#include "reference/base/text.h"

#include <stdint.h>

// Reading is safe on any bytes. What cannot be read comes out as zero or NULL.
typedef struct Wire {
    Arena *arena;
    Text *written; // NULL when reading
    const char *unread;
    size_t unread_length;
    bool is_broken;
} Wire;

Wire wire_to(Text *text);
Wire wire_from(Arena *arena, const Text *text);
// Whether all was read, and all of it was sound.
bool wire_finish(const Wire *wire);

// For a value that holds no pointer, and of which any bit pattern is safe.
void wire_bytes(Wire *wire, void *bytes, size_t size);
#define WIRE_PLAIN(wire, place) wire_bytes((wire), (place), sizeof *(place))

void wire_flag(Wire *wire, bool *flag);
// The string may be NULL. So may the block, which may also hold NULs.
void wire_string(Wire *wire, const char **string);
void wire_block(Wire *wire, const char **bytes, size_t *length);
// None of its items is NULL.
void wire_strings(Wire *wire, StringList *strings);

// The length of a LIST_OF. Reading makes that many zeroed items, for the caller to fill.
#define WIRE_LENGTH(wire, list)                                                           \
    ((list)->items = wire_items((wire), (list)->items, &(list)->count, &(list)->capacity, \
                                sizeof *(list)->items))
void *wire_items(Wire *wire, void *items, size_t *count, size_t *capacity, size_t item_size);

#endif
