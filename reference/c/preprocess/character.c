#include "reference/c/preprocess/character.h"

#include "reference/base/utf8.h"

#include <string.h>

typedef struct Range {
    uint32_t first;
    uint32_t last;
} Range;

// A character that word processors, PDF viewers and input methods put in place of ASCII.
typedef struct Lookalike {
    Range range;
    unsigned char windows_byte; // in Windows-1252; else 0
    const char *name;
    const char *meant; // empty if it should simply go
} Lookalike;

static const Lookalike lookalikes[] = {
    {{0x00A0, 0x00A0}, 0xA0, "no-break space", " "},
    {{0x00AB, 0x00AB}, 0xAB, "left-pointing double angle quotation mark", "<<"},
    {{0x00AD, 0x00AD}, 0xAD, "soft hyphen", "-"},
    {{0x00B4, 0x00B4}, 0xB4, "acute accent", "'"},
    {{0x00BB, 0x00BB}, 0xBB, "right-pointing double angle quotation mark", ">>"},
    {{0x00D7, 0x00D7}, 0xD7, "multiplication sign", "*"},
    {{0x00F7, 0x00F7}, 0xF7, "division sign", "/"},
    {{0x02C6, 0x02C6}, 0x88, "circumflex accent", "^"},
    {{0x02DC, 0x02DC}, 0x98, "small tilde", "~"},
    {{0x037E, 0x037E}, 0, "Greek question mark", ";"},
    {{0x2000, 0x200A}, 0, "typographic space", " "},
    {{0x200B, 0x200B}, 0, "zero-width space", ""},
    {{0x200C, 0x200F}, 0, "invisible formatting mark", ""},
    {{0x2010, 0x2011}, 0, "typographic hyphen", "-"},
    {{0x2012, 0x2012}, 0, "figure dash", "-"},
    {{0x2013, 0x2013}, 0x96, "en dash", "-"},
    {{0x2014, 0x2014}, 0x97, "em dash", "-"},
    {{0x2015, 0x2015}, 0, "horizontal bar", "-"},
    {{0x2018, 0x2018}, 0x91, "left single quotation mark", "'"},
    {{0x2019, 0x2019}, 0x92, "right single quotation mark", "'"},
    {{0x201A, 0x201A}, 0x82, "low single quotation mark", "'"},
    {{0x201C, 0x201C}, 0x93, "left double quotation mark", "\""},
    {{0x201D, 0x201D}, 0x94, "right double quotation mark", "\""},
    {{0x201E, 0x201E}, 0x84, "low double quotation mark", "\""},
    {{0x2022, 0x2022}, 0x95, "bullet", ""},
    {{0x2026, 0x2026}, 0x85, "horizontal ellipsis", "..."},
    {{0x2028, 0x2029}, 0, "line or paragraph separator", " "},
    {{0x202A, 0x202E}, 0, "invisible direction mark", ""},
    {{0x202F, 0x202F}, 0, "narrow no-break space", " "},
    {{0x2032, 0x2032}, 0, "prime", "'"},
    {{0x2033, 0x2033}, 0, "double prime", "\""},
    {{0x2044, 0x2044}, 0, "fraction slash", "/"},
    {{0x2060, 0x206F}, 0, "invisible formatting mark", ""},
    {{0x2192, 0x2192}, 0, "rightwards arrow", "->"},
    {{0x2212, 0x2212}, 0, "minus sign", "-"},
    {{0x2215, 0x2215}, 0, "division slash", "/"},
    {{0x2217, 0x2217}, 0, "asterisk operator", "*"},
    {{0x2223, 0x2223}, 0, "divides sign", "|"},
    {{0x223C, 0x223C}, 0, "tilde operator", "~"},
    {{0x2260, 0x2260}, 0, "not-equal sign", "!="},
    {{0x2264, 0x2264}, 0, "less-than-or-equal sign", "<="},
    {{0x2265, 0x2265}, 0, "greater-than-or-equal sign", ">="},
    {{0x3000, 0x3000}, 0, "ideographic space", " "},
    {{0x3001, 0x3001}, 0, "ideographic comma", ","},
    {{0x3002, 0x3002}, 0, "ideographic full stop", "."},
    {{0x3010, 0x3010}, 0, "left lenticular bracket", "["},
    {{0x3011, 0x3011}, 0, "right lenticular bracket", "]"},
    {{0xFB00, 0xFB00}, 0, "ff ligature", "ff"},
    {{0xFB01, 0xFB01}, 0, "fi ligature", "fi"},
    {{0xFB02, 0xFB02}, 0, "fl ligature", "fl"},
    {{0xFB03, 0xFB03}, 0, "ffi ligature", "ffi"},
    {{0xFB04, 0xFB04}, 0, "ffl ligature", "ffl"},
    {{0xFEFF, 0xFEFF}, 0, "byte-order mark", ""},
};

// The printable ASCII characters again, in order.
static const Range full_width = {0xFF01, 0xFF5E};

// C11 annex D.1, without the invisible characters.
static const Range name_ranges[] = {
    {0xA8, 0xA8},       {0xAA, 0xAA},     {0xAF, 0xAF},     {0xB2, 0xB5},     {0xB7, 0xBA},
    {0xBC, 0xBE},       {0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x167F},   {0x1681, 0x180D},
    {0x180F, 0x1FFF},   {0x203F, 0x2040}, {0x2054, 0x2054}, {0x2070, 0x218F}, {0x2460, 0x24FF},
    {0x2776, 0x2793},   {0x2C00, 0x2DFF}, {0x2E80, 0x2FFF}, {0x3004, 0x3007}, {0x3021, 0x302F},
    {0x3031, 0xD7FF},   {0xF900, 0xFD3D}, {0xFD40, 0xFDCF}, {0xFDF0, 0xFE44}, {0xFE47, 0xFFFC},
    {0x10000, 0xEFFFD},
};

static bool range_holds(Range range, uint32_t code_point) {
    return code_point >= range.first && code_point <= range.last;
}

static const Lookalike *find_lookalike(uint32_t code, bool is_lone_byte) {
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++) {
        if (is_lone_byte ? lookalikes[i].windows_byte == code
                         : range_holds(lookalikes[i].range, code)) {
            return &lookalikes[i];
        }
    }
    return NULL;
}

size_t character_read_universal(const char *text, uint32_t *code_point) {
    if (text[0] != '\\' || (text[1] != 'u' && text[1] != 'U')) {
        return 0;
    }
    const size_t size = text[1] == 'u' ? 6 : 10;
    *code_point = 0;
    for (size_t i = 2; i < size; i++) {
        const unsigned digit = ascii_digit_value(text[i]);
        if (digit >= 16) {
            return 0;
        }
        *code_point = *code_point << 4 | digit;
    }
    return size;
}

bool character_may_be_in_name(uint32_t code_point) {
    for (size_t i = 0; i < COUNT_OF(name_ranges); i++) {
        if (range_holds(name_ranges[i], code_point)) {
            return !range_holds(full_width, code_point) && !find_lookalike(code_point, false);
        }
    }
    return false;
}

static const char *advice_for(Arena *arena, const char *meant) {
    if (!*meant) {
        return "delete it";
    }
    return *meant == ' ' ? "type an ordinary space in its place"
                         : string_format(arena, "type %s in its place", meant);
}

// Returns if the character that starts `text` is no lookalike.
static void report_lookalike(const Reporter *reporter, SourcePosition position, const char *text) {
    Arena *arena = reporter->arena;
    uint32_t code;
    const int size = (int)utf8_decode(text, &code);
    const Lookalike *lookalike = find_lookalike(code, size == 0);
    if (lookalike && size == 0) {
        report_error(reporter, position,
                     "the %s (U+%04X, byte 0x%02X in Windows-1252) is not C; %s", lookalike->name,
                     lookalike->range.first, code, advice_for(arena, lookalike->meant));
    }
    if (lookalike) {
        const bool is_visible = *lookalike->meant && *lookalike->meant != ' ';
        report_error(reporter, position, "the %s %.*s%s(U+%04X) is not C; %s", lookalike->name,
                     is_visible ? size : 0, text, is_visible ? " " : "", code,
                     advice_for(arena, lookalike->meant));
    }
    if (range_holds(full_width, code)) {
        const char meant[] = {(char)(code - full_width.first + '!'), 0};
        report_error(reporter, position, "the full-width character %.*s (U+%04X) is not C; %s",
                     size, text, code, advice_for(arena, meant));
    }
}

// The token runs to the end of its line, where a typographic quote may stand for the closing one.
static _Noreturn void report_open_quote(const Reporter *reporter, const Token *token, char quote) {
    for (size_t offset = 0; offset < token->length;) {
        uint32_t code;
        const size_t size = utf8_decode(token->text + offset, &code);
        const Lookalike *lookalike = find_lookalike(code, size == 0);
        if (lookalike && *lookalike->meant == quote) {
            SourcePosition position = token->position;
            position.column += (int)offset;
            report_lookalike(reporter, position, token->text + offset);
        }
        offset += size ? size : 1;
    }
    report_error(reporter, token->position, "this %s has no closing %c on its line",
                 quote == '"' ? "string" : "character constant", quote);
}

void character_report_stray(const Reporter *reporter, const Token *token) {
    const char quote = token->text[strspn(token->text, "LUu8")];
    if (quote == '"' || quote == '\'') {
        report_open_quote(reporter, token, quote);
    }
    report_lookalike(reporter, token->position, token->text);
    uint32_t code;
    if (utf8_decode(token->text, &code) == 0) {
        report_error(reporter, token->position,
                     "stray byte 0x%02X; outside comments and strings a program must be UTF-8",
                     code);
    }
    if (code < ' ' || range_holds((Range){0x7F, 0x9F}, code)) {
        report_error(reporter, token->position, "stray control character U+%04X; delete it", code);
    }
    report_error(reporter, token->position, "stray '%s' (U+%04X) in the program", token->text,
                 code);
}
