// The two locales, "C" and "C.UTF-8", and conversions to and from their multibyte characters.
#include "reference/c/library/guest.h"
#include "reference/c/library/multibyte.h"

#include <string.h>

enum {
    CATEGORY_CHARACTERS = 0,
    CATEGORY_ALL = 6,
    CONVENTION_STRINGS = 10, // the members of struct lconv: pointers, then chars
    CONVENTION_NUMBERS = 14,
    RESULT_INVALID = -1,
    RESULT_INCOMPLETE = -2,
    RESULT_SECOND_SURROGATE = -3,
    HIGH_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    SURROGATE_BITS = 10,
    SURROGATE_MASK = 0x3ff,
    FIRST_PAIRED = 0x10000,
};

// "" means the user's own locale, which is taken to be C.UTF-8.
static Cell native_setlocale(const NativeCall *call) {
    LibraryState *state = library_state(call->machine);
    const int64_t category = call->arguments[0].integer;
    const bool is_of_characters = category == CATEGORY_CHARACTERS || category == CATEGORY_ALL;
    bool is_utf8 = is_of_characters && state->is_utf8;
    if (call->arguments[1].bits) {
        const char *name = guest_string(call->machine, call->arguments[1]);
        is_utf8 = !*name || string_ends_with(name, ".UTF-8") || string_ends_with(name, ".utf8");
        if (!is_utf8 && !string_equal(name, "C") && !string_equal(name, "POSIX")) {
            return cell_of(0);
        }
        state->is_utf8 = is_of_characters ? is_utf8 : state->is_utf8;
    }
    return guest_constant(call->machine, is_utf8 ? "C.UTF-8" : "C");
}

static Cell native_localeconv(const NativeCall *call) {
    Machine *machine = call->machine;
    const uint64_t step = guest_type(machine, TYPE_POINTER).size;
    const uint64_t size = align_up(CONVENTION_STRINGS * step + CONVENTION_NUMBERS, step);
    const Cell result = library_block(machine, &library_state(machine)->locale_conventions, size,
                                      "localeconv's result");
    for (uint64_t i = 0; i < CONVENTION_STRINGS; i++) {
        guest_store(machine, cell_offset(result, i * step), TYPE_POINTER,
                    guest_constant(machine, i == 0 ? "." : ""));
    }
    const int not_given =
        machine_convention(machine)->model.char_is_unsigned ? UINT8_MAX : INT8_MAX;
    const Cell numbers = cell_offset(result, CONVENTION_STRINGS * step);
    memset(memory_write(machine, numbers, CONVENTION_NUMBERS), not_given, CONVENTION_NUMBERS);
    return result;
}

static Cell native_longest_character(const NativeCall *call) {
    return cell_of(library_state(call->machine)->is_utf8 ? 6 : 1);
}

// A null mbstate_t pointer means the library's own.
static Cell decoder_place(Machine *machine, Cell given) {
    Cell *own = &library_state(machine)->conversion_state;
    return given.bits ? given : library_block(machine, own, sizeof(Decoder), "an mbstate_t");
}

static Decoder load_decoder(Machine *machine, Cell given) {
    Decoder decoder;
    memcpy(&decoder, memory_read(machine, decoder_place(machine, given), sizeof decoder),
           sizeof decoder);
    return decoder;
}

static void store_decoder(Machine *machine, Cell given, Decoder decoder) {
    guest_put_bytes(machine, decoder_place(machine, given), &decoder, sizeof decoder);
}

// Gives mbrtowc's result.
static int64_t decode_next(Machine *machine, Decoder *decoder, Cell bytes, uint64_t most) {
    if (decoder->surrogate) {
        decoder->character = decoder->surrogate;
        decoder->surrogate = 0;
        return RESULT_SECOND_SURROGATE;
    }
    for (uint64_t i = 0; i < most; i++) {
        const uint8_t byte = guest_byte(machine, bytes, i);
        const Decoded decoded = multibyte_decode(decoder, byte, library_state(machine)->is_utf8);
        if (decoded == DECODED_INVALID) {
            return error_result(machine, ERROR_BAD_SEQUENCE, RESULT_INVALID).integer;
        }
        if (decoded == DECODED_WHOLE) {
            return decoder->character ? (int64_t)i + 1 : 0;
        }
    }
    return RESULT_INCOMPLETE;
}

// Also mbrtoc16 and mbrtoc32.
static Cell native_mbrtowc(const NativeCall *call) {
    Machine *machine = call->machine;
    const Cell *arguments = call->arguments;
    if (!arguments[1].bits) {
        store_decoder(machine, arguments[3], (Decoder){0});
        return cell_of(0);
    }
    const Type *unit = call->types[0]->target;
    Decoder decoder = load_decoder(machine, arguments[3]);
    const int64_t result = decode_next(machine, &decoder, arguments[1], arguments[2].bits);
    if (result != RESULT_INVALID && result != RESULT_INCOMPLETE) {
        uint32_t character = decoder.character;
        if (unit->size == sizeof(uint16_t) && character >= FIRST_PAIRED) {
            decoder.surrogate = LOW_SURROGATE | (character & SURROGATE_MASK);
            character = HIGH_SURROGATE | (character - FIRST_PAIRED) >> SURROGATE_BITS;
        }
        if (arguments[0].bits) {
            memory_store(machine, arguments[0], unit, cell_of(character));
        }
    }
    store_decoder(machine, arguments[3], decoder);
    return cell_of(result);
}

static Cell encode(const NativeCall *call, uint32_t character) {
    if (!call->arguments[0].bits) {
        return cell_of(1);
    }
    char bytes[UTF8_LONGEST];
    const size_t length = multibyte_encode(character, bytes, library_state(call->machine)->is_utf8);
    if (!length) {
        return error_result(call->machine, ERROR_BAD_SEQUENCE, RESULT_INVALID);
    }
    guest_put_bytes(call->machine, call->arguments[0], bytes, length);
    return cell_of(length);
}

static Cell native_wcrtomb(const NativeCall *call) {
    return encode(call, (uint32_t)call->arguments[1].bits);
}

static Cell native_c16rtomb(const NativeCall *call) {
    const uint32_t unit = (uint32_t)call->arguments[1].bits;
    const uint32_t high = load_decoder(call->machine, call->arguments[2]).surrogate;
    const uint32_t range = unit & ~(uint32_t)SURROGATE_MASK;
    const bool is_high = range == HIGH_SURROGATE;
    store_decoder(call->machine, call->arguments[2], (Decoder){.surrogate = is_high ? unit : 0});
    if (high && range == LOW_SURROGATE) {
        const uint32_t offset = (high & SURROGATE_MASK) << SURROGATE_BITS | (unit & SURROGATE_MASK);
        return encode(call, FIRST_PAIRED + offset);
    }
    return is_high ? cell_of(0) : encode(call, unit);
}

static Cell native_mbsinit(const NativeCall *call) {
    const Cell given = call->arguments[0];
    return cell_of(!given.bits || !load_decoder(call->machine, given).missing);
}

#define STATE "struct __mbstate *"

const LibraryEntry locale_entries[] = {
    NATIVE("char *", "setlocale", "int, const char *", native_setlocale),
    NATIVE("struct lconv *", "localeconv", "void", native_localeconv),
    NATIVE("__size_t", "__longest_character", "void", native_longest_character),
    NATIVE("__size_t", "mbrtowc", "__wchar_t *, const char *, __size_t, " STATE, native_mbrtowc),
    NATIVE("__size_t", "mbrtoc16", "unsigned short *, const char *, __size_t, " STATE,
           native_mbrtowc),
    NATIVE("__size_t", "mbrtoc32", "unsigned *, const char *, __size_t, " STATE, native_mbrtowc),
    NATIVE("__size_t", "wcrtomb", "char *, __wchar_t, " STATE, native_wcrtomb),
    NATIVE("__size_t", "c16rtomb", "char *, unsigned short, " STATE, native_c16rtomb),
    NATIVE("__size_t", "c32rtomb", "char *, unsigned, " STATE, native_wcrtomb),
    NATIVE("int", "mbsinit", "const " STATE, native_mbsinit),
    DEFINED("__size_t", "mbrlen", "const char *bytes, __size_t most, " STATE "state",
            "return mbrtowc(0, bytes, most, state);"),
    DEFINED("int", "mbtowc", "__wchar_t *to, const char *bytes, __size_t most",
            "long long state = 0;"
            "int length = mbrtowc(to, bytes, most, (void *)&state);"
            "return length < 0 ? -1 : length;"),
    DEFINED("int", "mblen", "const char *bytes, __size_t most", "return mbtowc(0, bytes, most);"),
    DEFINED("int", "wctomb", "char *to, __wchar_t c", "return to ? wcrtomb(to, c, 0) : 0;"),
    DEFINED("unsigned", "btowc", "int c", "return c >= 0 && c < 128 ? c : -1;"),
    DEFINED("int", "wctob", "unsigned c", "return c < 128 ? c : -1;"),
    DEFINED("__size_t", "mbsrtowcs",
            "__wchar_t *to, const char **from, __size_t most, " STATE "state",
            "const char *next = *from;"
            "__size_t count = 0;"
            "for (; !to || count < most; count++) {"
            "  int length = mbrtowc(to ? to + count : 0, next, 4, state);"
            "  if (length == -1) { count = -1; break; }"
            "  if (length == 0) { next = 0; break; }"
            "  if (length > 0) { next += length; }"
            "}"
            "if (to) { *from = next; }"
            "return count;"),
    DEFINED("__size_t", "wcsrtombs",
            "char *to, const __wchar_t **from, __size_t most, " STATE "state",
            "const __wchar_t *next = *from;"
            "__size_t count = 0;"
            "for (; !to || count < most; next++) {"
            "  char bytes[4];"
            "  int length = wcrtomb(bytes, *next, state);"
            "  if (length < 0) { count = -1; break; }"
            "  if (to && length > most - count) { break; }"
            "  if (to) { memcpy(to + count, bytes, length); }"
            "  if (!*next) { next = 0; break; }"
            "  count += length;"
            "}"
            "if (to) { *from = next; }"
            "return count;"),
    DEFINED("__size_t", "mbstowcs", "__wchar_t *to, const char *from, __size_t most",
            "long long state = 0;"
            "return mbsrtowcs(to, &from, most, (void *)&state);"),
    DEFINED("__size_t", "wcstombs", "char *to, const __wchar_t *from, __size_t most",
            "return wcsrtombs(to, &from, most, 0);"),
    END_OF_ENTRIES,
};
