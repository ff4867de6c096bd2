// The characters and the scalars of strings. The library has checked every offset.
#include "reference/swift/run/runtime.h"

#include "reference/base/utf8.h"
#include "reference/swift/unicode.h"

_Noreturn static void refuse_scalar(Runtime *runtime, uint32_t scalar) {
    machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                  "counting, comparing or splitting text with U+%04X is not supported",
                  (unsigned)scalar);
}

StringView swift_normal_form(Runtime *runtime, StringView string, Text *normal) {
    machine_spend(runtime->machine, string.length / 4);
    size_t plain = 0;
    while (plain < string.length && !(string.bytes[plain] & 0x80)) {
        plain++;
    }
    if (plain == string.length) {
        return string;
    }
    normal->length = 0;
    const uint32_t unknown = swift_normalise(normal, string.bytes, string.length);
    if (unknown) {
        refuse_scalar(runtime, unknown);
    }
    return (StringView){STRING_SMALL, normal->bytes, normal->length, 0};
}

static size_t next_offset(Runtime *runtime, StringView string, size_t offset) {
    uint32_t unknown = 0;
    const size_t length =
        swift_character_end(string.bytes + offset, string.length - offset, &unknown);
    if (!length) {
        refuse_scalar(runtime, unknown);
    }
    return offset + length;
}

static void count_characters(const BuiltinCall *call) {
    const StringView string = builtin_text(call, 0);
    machine_spend(call->runtime->machine, string.length / 4);
    size_t count = 0;
    for (size_t offset = 0; offset < string.length; count++) {
        offset = next_offset(call->runtime, string, offset);
    }
    builtin_give(call, count);
}

static void offset_after(const BuiltinCall *call) {
    builtin_give(
        call, next_offset(call->runtime, builtin_text(call, 0), (size_t)builtin_integer(call, 1)));
}

static void offset_before(const BuiltinCall *call) {
    const StringView string = builtin_text(call, 0);
    const size_t end = (size_t)builtin_integer(call, 1);
    // A character starts between any two bytes of printable ASCII.
    size_t start = end - 1;
    while (start && (string.bytes[start] | string.bytes[start - 1]) & 0x80) {
        start--;
    }
    start -= start && string.bytes[start - 1] == '\r';
    machine_spend(call->runtime->machine, (end - start) / 4);
    for (size_t next; (next = next_offset(call->runtime, string, start)) < end;) {
        start = next;
    }
    builtin_give(call, start);
}

static void byte_at(const BuiltinCall *call) {
    builtin_give(call, (uint8_t)builtin_text(call, 0).bytes[builtin_integer(call, 1)]);
}

static void scalar_at(const BuiltinCall *call) {
    const StringView string = builtin_text(call, 0);
    size_t offset = (size_t)builtin_integer(call, 1);
    builtin_give(call, swift_take_scalar(string.bytes, string.length, &offset));
}

static void from_scalar(const BuiltinCall *call) {
    char bytes[UTF8_LONGEST];
    swift_make_string(call->runtime, call->result.address, bytes,
                      utf8_write((uint32_t)builtin_integer(call, 0), bytes));
}

static void part(const BuiltinCall *call) {
    const size_t start = (size_t)builtin_integer(call, 1);
    const size_t length = (size_t)builtin_integer(call, 2) - start;
    machine_spend(call->runtime->machine, length / 64);
    swift_make_string(call->runtime, call->result.address, builtin_text(call, 0).bytes + start,
                      length);
}

// Each run of capitals has its small letters `distance` further on.
static uint32_t other_case(Runtime *runtime, uint32_t scalar, bool wants_capital) {
    static const struct {
        uint32_t first;
        uint32_t last;
        uint32_t distance;
    } runs[] = {{'A', 'Z', 32},     {0xc0, 0xd6, 32},   {0xd8, 0xde, 32},  {0x391, 0x3a1, 32},
                {0x3a4, 0x3a9, 32}, {0x400, 0x40f, 80}, {0x410, 0x42f, 32}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const bool is_small =
            scalar >= runs[i].first + runs[i].distance && scalar <= runs[i].last + runs[i].distance;
        if (is_small || (scalar >= runs[i].first && scalar <= runs[i].last)) {
            return is_small != wants_capital ? scalar
                   : is_small                ? scalar - runs[i].distance
                                             : scalar + runs[i].distance;
        }
    }
    const bool has_no_case =
        scalar < 0xb5 || (scalar >= 0x2000 && scalar < 0x2100) ||
        (scalar >= 0x2190 && scalar < 0x24b6) || (scalar >= 0x2500 && scalar < 0x2c00) ||
        (scalar >= 0x3000 && scalar < 0xa000) || (scalar >= 0xac00 && scalar < 0xd800) ||
        (scalar >= 0xfe00 && scalar < 0xff21) || scalar >= 0x1f000;
    if (!has_no_case) {
        machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                      "changing the case of U+%04X is not supported", (unsigned)scalar);
    }
    return scalar;
}

static void change_case(const BuiltinCall *call) {
    const StringView string = builtin_text(call, 0);
    Text *changed = &call->runtime->drafts[0];
    changed->length = 0;
    machine_spend(call->runtime->machine, string.length / 4);
    for (size_t offset = 0; offset < string.length;) {
        utf8_append(changed, other_case(call->runtime,
                                        swift_take_scalar(string.bytes, string.length, &offset),
                                        call->variant));
    }
    swift_make_string(call->runtime, call->result.address, text_string(changed), changed->length);
}

const Builtin swift_character_builtins[] = {
    {"countCharacters", count_characters, 0},
    {"offsetAfter", offset_after, 0},
    {"offsetBefore", offset_before, 0},
    {"byteAt", byte_at, 0},
    {"scalarAt", scalar_at, 0},
    {"fromScalar", from_scalar, 0},
    {"part", part, 0},
    {"uppercased", change_case, true},
    {"lowercased", change_case, false},
    {0},
};
