// Where one Character ends, for the scalars whose rules need no Unicode tables.
#include "reference/swift/run/runtime.h"

#include "reference/base/utf8.h"

enum {
    JOINER = 0x200d,
    FIRST_ACCENT = 0x300,
    LAST_ACCENT = 0x36f,
};

typedef struct Scalars {
    uint32_t first;
    uint32_t last;
} Scalars;

// These join nothing before them, and normalisation leaves them alone.
static const Scalars bases[] = {
    {0, 0x2ff},         {0x391, 0x3ce},     {0x400, 0x482},   {0x2010, 0x2027}, {0x2030, 0x205e},
    {0x20a0, 0x20bf},   {0x2190, 0x2328},   {0x2500, 0x27bf}, {0x2b00, 0x2bff}, {0x3001, 0x3020},
    {0x3041, 0x3096},   {0x30a1, 0x30ff},   {0x3131, 0x318e}, {0x4e00, 0x9fff}, {0xac00, 0xd7a3},
    {0x1f300, 0x1f3fa}, {0x1f400, 0x1faff},
};
static const Scalars controls[] = {{0, 0x1f}, {0x7f, 0x9f}, {0xad, 0xad}};
// Accents, the keycap, variation selectors and skin tones.
static const Scalars extenders[] = {
    {FIRST_ACCENT, LAST_ACCENT}, {0x20e3, 0x20e3}, {0xfe0e, 0xfe0f}, {0x1f3fb, 0x1f3ff}};
// Emoji that a joiner makes into one.
static const Scalars pictures[] = {
    {0x2640, 0x2640},   {0x2642, 0x2642},   {0x2695, 0x2696},   {0x2708, 0x2708},
    {0x2764, 0x2764},   {0x1f300, 0x1f3fa}, {0x1f400, 0x1f53d}, {0x1f546, 0x1f64f},
    {0x1f680, 0x1f6ff}, {0x1f90c, 0x1f93a}, {0x1f93c, 0x1f945}, {0x1f947, 0x1faff},
};
static const Scalars flag_halves[] = {{0x1f1e6, 0x1f1ff}};

static bool is_among(uint32_t scalar, const Scalars *sets, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (scalar >= sets[i].first && scalar <= sets[i].last) {
            return true;
        }
    }
    return false;
}

#define IS_AMONG(scalar, sets) is_among((scalar), (sets), COUNT_OF(sets))

// Moves past the scalar. It is 0 at the end of the text.
static uint32_t take_scalar(StringView string, size_t *offset) {
    char bytes[5] = {0};
    const size_t left = string.length - *offset;
    memcpy(bytes, string.bytes + *offset, left < 4 ? left : 4);
    uint32_t scalar = 0;
    const size_t size = utf8_decode(bytes, &scalar);
    *offset += !left ? 0 : size ? size : 1;
    return scalar;
}

static void require(Runtime *runtime, bool is_known, uint32_t scalar) {
    if (!is_known) {
        machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                      "counting, comparing or splitting text with U+%04X is not supported",
                      (unsigned)scalar);
    }
}

size_t swift_character_end(Runtime *runtime, StringView string, size_t start) {
    size_t end = start;
    const uint32_t base = take_scalar(string, &end);
    const bool is_flag = IS_AMONG(base, flag_halves);
    require(runtime, is_flag || IS_AMONG(base, bases), base);
    size_t next = end;
    uint32_t scalar = take_scalar(string, &next);
    require(runtime, base != '\r' || scalar != '\n', base);
    if (is_flag && IS_AMONG(scalar, flag_halves)) {
        end = next;
        scalar = take_scalar(string, &next);
    }
    while (scalar == JOINER || IS_AMONG(scalar, extenders)) {
        require(runtime, !IS_AMONG(base, controls), scalar);
        if (scalar == JOINER) {
            const uint32_t joined = take_scalar(string, &next);
            require(runtime, IS_AMONG(base, pictures) && IS_AMONG(joined, pictures), JOINER);
        }
        end = next;
        scalar = take_scalar(string, &next);
    }
    return end;
}

size_t swift_count_characters(Runtime *runtime, StringView string) {
    machine_spend(runtime->machine, string.length / 4);
    size_t count = 0;
    for (size_t offset = 0; offset < string.length; count++) {
        offset = swift_character_end(runtime, string, offset);
    }
    return count;
}

void swift_require_normal(Runtime *runtime, StringView string) {
    machine_spend(runtime->machine, string.length / 4);
    for (size_t offset = 0; offset < string.length;) {
        const uint32_t scalar = take_scalar(string, &offset);
        require(runtime,
                IS_AMONG(scalar, bases) || IS_AMONG(scalar, flag_halves) || scalar == JOINER ||
                    (IS_AMONG(scalar, extenders) && scalar > LAST_ACCENT),
                scalar);
    }
}
