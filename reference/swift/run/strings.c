// Strings. The last of a string's 16 bytes says which form it has; a small one's holds its length.
// The others have their length in the first word and their storage in the second.
#include "reference/swift/run/runtime.h"

enum {
    STRING_BYTES = 16
};

StringView swift_string(const Runtime *runtime, Address string) {
    const uint8_t *bytes = swift_peek(runtime, string, STRING_BYTES).bytes;
    const uint8_t mark = bytes ? bytes[SMALL_STRING_BYTES] : 0;
    if (mark >= STRING_MARK_SMALL) {
        return (StringView){STRING_SMALL, (const char *)bytes, mark & SMALL_STRING_BYTES, 0};
    }
    if (mark == STRING_MARK_HEAP || mark == STRING_MARK_LITERAL) {
        const bool is_heap = mark == STRING_MARK_HEAP;
        const Address storage = word_at(bytes + WORD_BYTES, WORD_BYTES - 1);
        const uint32_t length = (uint32_t)word_at(bytes, WORD_BYTES);
        const uint8_t *text =
            swift_peek(runtime, storage + (is_heap ? BUFFER_HEADER_BYTES : 0), length).bytes;
        if (text) {
            return (StringView){is_heap ? STRING_HEAP : STRING_LITERAL, (const char *)text, length,
                                storage};
        }
    }
    return (StringView){STRING_SMALL, "", 0, 0};
}

static void set_large(Runtime *runtime, Address string, Address storage, size_t length,
                      uint8_t mark) {
    uint8_t *bytes = swift_tracked(runtime, string, STRING_BYTES).bytes;
    put_word(bytes, length);
    put_word(bytes + WORD_BYTES, storage);
    bytes[SMALL_STRING_BYTES] = mark;
    if (mark == STRING_MARK_HEAP) {
        ((BufferHeader *)swift_header(runtime, storage))->count = length;
    }
}

void swift_make_literal(Runtime *runtime, Address string, Address literal, size_t length) {
    set_large(runtime, string, literal, length, STRING_MARK_LITERAL);
}

// Sets the string to two texts joined, in a new buffer if `capacity` is too much for a small one.
static void make_joined(Runtime *runtime, Address string, StringView first, StringView second,
                        uint64_t capacity) {
    const size_t length = first.length + second.length;
    uint8_t small[STRING_BYTES] = {[SMALL_STRING_BYTES] = (uint8_t)(STRING_MARK_SMALL | length)};
    uint8_t *text = small;
    Address buffer = 0;
    if (capacity > SMALL_STRING_BYTES) {
        buffer = swift_allocate(runtime, BLOCK_TEXT, NULL, BUFFER_HEADER_BYTES + capacity);
        BufferHeader *header = (BufferHeader *)swift_header(runtime, buffer);
        header->capacity = capacity;
        text = (uint8_t *)(header + 1);
    }
    memcpy(text, first.bytes, first.length);
    memcpy(text + first.length, second.bytes, second.length);
    if (buffer) {
        set_large(runtime, string, buffer, length, STRING_MARK_HEAP);
    } else {
        memcpy(swift_tracked(runtime, string, STRING_BYTES).bytes, small, STRING_BYTES);
    }
}

static const StringView no_text = {STRING_SMALL, "", 0, 0};

void swift_make_string(Runtime *runtime, Address string, const char *bytes, size_t length) {
    make_joined(runtime, string, (StringView){STRING_SMALL, bytes, length, 0}, no_text, length);
}

static BufferHeader *own_buffer(const Runtime *runtime, StringView string) {
    return string.form == STRING_HEAP && swift_is_unique(runtime, string.storage)
               ? (BufferHeader *)swift_header(runtime, string.storage)
               : NULL;
}

// Moves the string, with more text, to new storage. If it shared the old, that is a copy.
static void replace(Runtime *runtime, Address string, StringView kept, StringView added,
                    uint64_t capacity, bool is_noted) {
    const bool is_growing = own_buffer(runtime, kept) != NULL;
    if (is_noted && kept.form != STRING_SMALL && !is_growing) {
        swift_note_copy(runtime);
    }
    make_joined(runtime, string, kept, added, capacity);
    if (is_growing) {
        swift_take_block_number(runtime, swift_string(runtime, string).storage, kept.storage);
    }
    swift_release(runtime, kept.form == STRING_HEAP ? kept.storage : 0);
}

static void append_text(Runtime *runtime, Address string, StringView added, bool is_noted) {
    const StringView kept = swift_string(runtime, string);
    const size_t length = kept.length + added.length;
    BufferHeader *buffer = own_buffer(runtime, kept);
    machine_spend(runtime->machine, added.length / 64);
    if (buffer && buffer->capacity >= length) {
        memmove((char *)(buffer + 1) + kept.length, added.bytes, added.length);
        set_large(runtime, string, kept.storage, length, STRING_MARK_HEAP);
    } else {
        replace(runtime, string, kept, added,
                length > SMALL_STRING_BYTES ? 2 * (uint64_t)length : length, is_noted);
    }
}

static void append_string(Runtime *runtime, Datum string, Address other, bool is_noted) {
    const StringView kept = swift_string(runtime, string.address);
    if (!kept.length && kept.form != STRING_HEAP) {
        swift_copy(runtime, string, other);
    } else {
        append_text(runtime, string.address, swift_string(runtime, other), is_noted);
    }
}

StringView builtin_text(const BuiltinCall *call, size_t index) {
    return swift_string(call->runtime, builtin_argument(call, index).address);
}

static void append(const BuiltinCall *call) {
    append_string(call->runtime, builtin_argument(call, 0), builtin_argument(call, 1).address,
                  true);
}

static void concatenate(const BuiltinCall *call) {
    swift_copy(call->runtime, call->result, builtin_argument(call, 0).address);
    append_string(call->runtime, call->result, builtin_argument(call, 1).address, false);
}

static void reserve(const BuiltinCall *call) {
    const StringView string = builtin_text(call, 0);
    const int64_t wanted = builtin_integer(call, 1);
    const BufferHeader *buffer = own_buffer(call->runtime, string);
    if (wanted > SMALL_STRING_BYTES && !(buffer && buffer->capacity >= (uint64_t)wanted)) {
        replace(call->runtime, builtin_argument(call, 0).address, string, no_text,
                larger((uint64_t)wanted, string.length), true);
    }
}

// Describes a value after whatever the scratch text holds, which the caller cuts back.
static StringView described(Runtime *runtime, Datum value) {
    const size_t start = runtime->scratch.length;
    swift_describe(runtime, &runtime->scratch, value);
    const size_t length = runtime->scratch.length - start;
    const char *bytes = text_string(&runtime->scratch) + start;
    runtime->scratch.length = start;
    return (StringView){STRING_SMALL, bytes, length, 0};
}

static void add_description(Runtime *runtime, Datum string, Datum value) {
    if (value.layout->kind == LAYOUT_STRING) {
        append_string(runtime, string, value.address, false);
    } else {
        append_text(runtime, string.address, described(runtime, value), false);
    }
}

static void interpolate(const BuiltinCall *call) {
    add_description(call->runtime, builtin_argument(call, 0), builtin_argument(call, 1));
}

static void describe(const BuiltinCall *call) {
    swift_make_string(call->runtime, call->result.address, "", 0);
    add_description(call->runtime, call->result, builtin_argument(call, 0));
}

static void reflect(const BuiltinCall *call) {
    Text *scratch = &call->runtime->scratch;
    const size_t start = scratch->length;
    swift_reflect(call->runtime, scratch, builtin_argument(call, 0));
    swift_make_string(call->runtime, call->result.address, text_string(scratch) + start,
                      scratch->length - start);
    scratch->length = start;
}

int swift_compare_strings(Runtime *runtime, Address left, Address right) {
    StringView first = swift_string(runtime, left);
    StringView second = swift_string(runtime, right);
    if (first.length == second.length && !memcmp(first.bytes, second.bytes, first.length)) {
        return 0;
    }
    first = swift_normal_form(runtime, first, &runtime->drafts[0]);
    second = swift_normal_form(runtime, second, &runtime->drafts[1]);
    const int order = memcmp(first.bytes, second.bytes, smaller(first.length, second.length));
    return order ? order : (first.length > second.length) - (first.length < second.length);
}

static void count_bytes(const BuiltinCall *call) {
    builtin_give(call, builtin_text(call, 0).length);
}

// The library has checked the offsets.

static void cut(const BuiltinCall *call) {
    Runtime *runtime = call->runtime;
    const Address address = builtin_argument(call, 0).address;
    const StringView string = builtin_text(call, 0);
    StringView front = string;
    front.length = (size_t)builtin_integer(call, 1);
    const size_t resumed = (size_t)builtin_integer(call, 2);
    const StringView back = {STRING_SMALL, string.bytes + resumed, string.length - resumed, 0};
    const size_t length = front.length + back.length;
    BufferHeader *buffer = own_buffer(runtime, string);
    if (buffer) {
        memmove((char *)(buffer + 1) + front.length, back.bytes, back.length);
        set_large(runtime, address, string.storage, length, STRING_MARK_HEAP);
        return;
    }
    // Whether a short remainder of shared text is small is the library's affair.
    const bool is_open = string.form != STRING_SMALL && length <= SMALL_STRING_BYTES;
    replace(runtime, address, front, back,
            is_open && swift_choose_openly(runtime) % 2 ? STRING_BYTES : length, true);
}

const Builtin swift_string_builtins[] = {
    {"appendText", append, 0},
    {"concatenate", concatenate, 0},
    {"reserveText", reserve, 0},
    {"interpolate", interpolate, 0},
    {"describe", describe, 0},
    {"countBytes", count_bytes, 0},
    {"reflect", reflect, 0},
    {"format", swift_format, 0},
    {"cut", cut, 0},
    {0},
};
