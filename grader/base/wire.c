#include "grader/base/wire.h"

#include <string.h>

Wire wire_to(Text *text) {
    return (Wire){.arena = text->arena, .written = text};
}

Wire wire_from(Arena *arena, const Text *text) {
    return (Wire){.arena = arena, .unread = text_string(text), .unread_length = text->length};
}

bool wire_finish(const Wire *wire) {
    return !wire->is_broken && wire->unread_length == 0;
}

static const char *take(Wire *wire, size_t size) {
    if (wire->is_broken || size > wire->unread_length) {
        wire->is_broken = true;
        return NULL;
    }
    const char *bytes = wire->unread;
    wire->unread += size;
    wire->unread_length -= size;
    return bytes;
}

void wire_bytes(Wire *wire, void *bytes, size_t size) {
    if (wire->written) {
        text_append_bytes(wire->written, bytes, size);
        return;
    }
    const char *taken = take(wire, size);
    if (taken) {
        memcpy(bytes, taken, size);
    } else {
        memset(bytes, 0, size);
    }
}

void wire_flag(Wire *wire, bool *flag) {
    uint8_t byte = wire->written && *flag;
    WIRE_PLAIN(wire, &byte);
    *flag = byte != 0;
}

// As 64 bits, whatever the width of size_t at either end.
static void wire_size(Wire *wire, size_t *size) {
    uint64_t wide = wire->written ? *size : 0;
    WIRE_PLAIN(wire, &wide);
    *size = (size_t)wide;
}

void wire_block(Wire *wire, const char **bytes, size_t *length) {
    bool is_present = wire->written && *bytes;
    wire_flag(wire, &is_present);
    if (is_present) {
        wire_size(wire, length);
    }
    if (!wire->written) {
        const char *taken = is_present ? take(wire, *length) : NULL;
        *length = taken ? *length : 0;
        *bytes = taken ? string_copy(wire->arena, taken, *length) : NULL;
    } else if (is_present) {
        text_append_bytes(wire->written, *bytes, *length);
    }
}

void wire_string(Wire *wire, const char **string) {
    size_t length = wire->written && *string ? strlen(*string) : 0;
    wire_block(wire, string, &length);
}

void wire_strings(Wire *wire, StringList *strings) {
    WIRE_LENGTH(wire, strings);
    for (size_t index = 0; index < strings->count; index++) {
        wire_string(wire, &strings->items[index]);
        wire->is_broken |= !strings->items[index];
    }
}

void *wire_items(Wire *wire, void *items, size_t *count, size_t *capacity, size_t item_size) {
    wire_size(wire, count);
    if (wire->written) {
        return items;
    }
    // Each item takes at least a byte, so a false count cannot ask for much memory.
    if (*count > wire->unread_length) {
        wire->is_broken = true;
        *count = 0;
    }
    *capacity = *count;
    return arena_allocate(wire->arena, *count, item_size);
}
