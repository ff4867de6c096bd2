#include "reference/base/table.h"

#include <stdint.h>
#include <string.h>

struct TableEntry {
    const char *key;
    size_t length;
    void *value;
};

// FNV-1a, with the well-mixed high half folded into the low bits that pick the bucket.
uint64_t table_hash(const char *key, size_t length) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)key[i]) * 0x100000001b3U;
    }
    return hash ^ hash >> 32;
}

static TableEntry *find_entry(const Table *table, const char *key, size_t length) {
    for (size_t index = (size_t)table_hash(key, length);; index++) {
        TableEntry *entry = &table->entries[index & (table->capacity - 1)];
        if (!entry->key || (entry->length == length && memcmp(entry->key, key, length) == 0)) {
            return entry;
        }
    }
}

static void grow(Table *table) {
    const Table old = *table;
    const size_t capacity = old.capacity ? old.capacity * 2 : 8;
    table->entries = ARENA_ARRAY(table->arena, TableEntry, capacity);
    table->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key) {
            *find_entry(table, old.entries[i].key, old.entries[i].length) = old.entries[i];
        }
    }
    arena_release(table->arena, old.entries, old.capacity * sizeof *old.entries);
}

void *table_get(const Table *table, const char *key, size_t length) {
    return table->capacity ? find_entry(table, key, length)->value : NULL;
}

void table_put(Table *table, const char *key, size_t length, void *value) {
    if (table->count * 2 >= table->capacity) {
        grow(table);
    }
    TableEntry *entry = find_entry(table, key, length);
    table->count += !entry->key;
    *entry = (TableEntry){.key = key, .length = length, .value = value};
}

void *table_get_string(const Table *table, const char *key) {
    return table_get(table, key, strlen(key));
}

void table_put_string(Table *table, const char *key, void *value) {
    table_put(table, key, strlen(key), value);
}
