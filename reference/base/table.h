// A hash table from byte strings to pointers, in an arena.
#ifndef REFERENCE_BASE_TABLE_H
#define REFERENCE_BASE_TABLE_H

#include "reference/base/arena.h"

#include <stdint.h>

typedef struct TableEntry TableEntry;

// Start one with `Table table = {.arena = arena}`.
typedef struct Table {
    Arena *arena;
    TableEntry *entries;
    size_t count;
    size_t capacity;
} Table;

// NULL if the key is absent.
void *table_get(const Table *table, const char *key, size_t length);
// The key is borrowed, not copied. Putting NULL makes it absent again.
void table_put(Table *table, const char *key, size_t length, void *value);

// The same two for a key that is a string.
void *table_get_string(const Table *table, const char *key);
void table_put_string(Table *table, const char *key, void *value);

// The same on every host.
uint64_t table_hash(const char *key, size_t length);

#endif
