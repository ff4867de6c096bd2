#include "reference/c/library/stdio/sink.h"

#include "reference/base/utf8.h"
#include "reference/c/library/multibyte.h"

enum {
    FLUSH_SIZE = 64 * 1024,
};

uint64_t sink_measure(const Sink *sink, const char *bytes, size_t length) {
    uint64_t count = length;
    for (size_t i = 0; sink->is_wide && i < length; i++) {
        count -= utf8_is_continuation(bytes[i]);
    }
    return count;
}

static bool is_full(const Sink *sink) {
    return sink->has_failed || (!sink->stream && sink->stored == sink->room);
}

void sink_put(Sink *sink, const char *bytes, size_t length) {
    sink->count += sink_measure(sink, bytes, length);
    if (length && !is_full(sink)) {
        text_append_bytes(sink->pending, bytes, length);
        if (sink->pending->length >= FLUSH_SIZE) {
            sink_flush(sink);
        }
    }
}

void sink_repeat(Sink *sink, char byte, int64_t count) {
    sink->count += count > 0 ? count : 0;
    for (; count > 0 && !is_full(sink); count -= FLUSH_SIZE) {
        text_append_repeated(sink->pending, byte, count < FLUSH_SIZE ? (size_t)count : FLUSH_SIZE);
        if (sink->pending->length >= FLUSH_SIZE) {
            sink_flush(sink);
        }
    }
}

// glibc prints a question mark for each wide character that the locale lacks.
static void reduce_to_ascii(Text *text) {
    size_t kept = 0;
    for (size_t i = 0; i < text->length; i++) {
        const uint8_t byte = (uint8_t)text->bytes[i];
        if (!utf8_is_continuation((char)byte)) {
            text->bytes[kept++] = (char)(byte > INT8_MAX ? '?' : byte);
        }
    }
    text->length = kept;
}

static void store_wide_character(const Sink *sink, uint32_t character) {
    const Type type = guest_wide_type(sink->machine);
    memory_store(sink->machine, cell_offset(sink->array, sink->stored * type.size), &type,
                 cell_of(character));
}

static void store_wide(Sink *sink) {
    Decoder decoder = {0};
    machine_spend(sink->machine, sink->pending->length);
    for (size_t i = 0; i < sink->pending->length && !is_full(sink); i++) {
        if (multibyte_decode(&decoder, (uint8_t)sink->pending->bytes[i], true) == DECODED_WHOLE) {
            store_wide_character(sink, decoder.character);
            sink->stored++;
        }
    }
}

void sink_flush(Sink *sink) {
    Text *pending = sink->pending;
    if (sink->stream) {
        if (sink->is_wide && !library_state(sink->machine)->is_utf8) {
            reduce_to_ascii(pending);
        }
        sink->has_failed |= !stream_write(sink->stream, pending->bytes, NULL, pending->length);
    } else if (sink->is_wide) {
        store_wide(sink);
    } else {
        const uint64_t room = sink->room - sink->stored;
        const uint64_t count = pending->length < room ? pending->length : room;
        guest_put_bytes(sink->machine, cell_offset(sink->array, sink->stored), pending->bytes,
                        count);
        sink->stored += count;
    }
    library_reuse(sink->machine, pending);
}

void sink_terminate(const Sink *sink) {
    if (sink->is_wide) {
        store_wide_character(sink, 0);
    } else {
        guest_put_string(sink->machine, cell_offset(sink->array, sink->stored), "", 0);
    }
}
