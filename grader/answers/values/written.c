#include "grader/answers/values/written.h"

#include "grader/answers/plain.h"
#include "grader/answers/values/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define UNSET_WORDS                                                                              \
    "?|??|???|garbage|junk|unset|not set|unknown|undefined|indeterminate|uninitialised|"         \
    "uninitialized|uninit|undef|not initialised|not initialized|not yet set|unassigned|garbage " \
    "value|<uninitialised>|<uninitialized>|쓰레기값|쓰레기 값|쓰레기"
#define NULL_WORDS "null|nullptr|nil|(nil)|null pointer|(void *)0|(void*)0"
#define POINTING_WORDS \
    "&|->|=>|points to|points at|pointer to|a pointer to|ptr to|address of|the address of|addr of"
#define KOREAN_ADDRESS_OF "의 주소"

enum {
    LARGEST_EXPONENT = 5000
};

static const char *scan_escape(const char *text, const char *end, char *byte) {
    static const char letters[] = "abfnrtve";
    static const char bytes[] = "\a\b\f\n\r\t\v\033";
    const bool is_hex = *text == 'x';
    const char *digits = is_hex ? "0123456789abcdefABCDEF" : "01234567";
    char number[4] = {0};
    size_t length = 0;
    while (length < (is_hex ? 2U : 3U) && text + is_hex + length < end &&
           plain_is_one_of(text[is_hex + length], digits)) {
        number[length] = text[is_hex + length];
        length++;
    }
    if (length > 0) {
        *byte = (char)strtol(number, NULL, is_hex ? 16 : 8);
        return text + is_hex + length;
    }
    *byte = plain_is_one_of(*text, letters) ? bytes[strchr(letters, *text) - letters] : *text;
    return text + 1;
}

static Text unescape(Arena *arena, const char *start, const char *end) {
    Text text = {.arena = arena};
    while (start < end) {
        char byte = *start++;
        if (byte == '\\' && start < end) {
            start = scan_escape(start, end, &byte);
        }
        text_append_bytes(&text, &byte, 1);
    }
    return text;
}

const char *written_unescape(Arena *arena, const char *start, const char *end) {
    const Text text = unescape(arena, start, end);
    return text_string(&text);
}

static bool parse_floating(const char *text, WrittenValue *value) {
    char *end = NULL;
    value->real = strtod(text, &end);
    if (end == text || end[strspn(end, "fFlL")]) {
        return false;
    }
    const char *point = strchr(text, '.');
    const char *exponent = strpbrk(text, "eE");
    const long shift = exponent ? strtol(exponent + 1, NULL, 10) : 0;
    value->decimals = point ? (int)strspn(point + 1, "0123456789") : 0;
    value->decimals -= shift > -LARGEST_EXPONENT && shift < LARGEST_EXPONENT ? (int)shift : 0;
    value->kind = WRITTEN_FLOATING;
    return true;
}

static bool parse_number(const char *text, WrittenValue *value) {
    uint64_t number = 0;
    const char *digits = plain_skip_spaces(text + plain_is_one_of(*text, "+-"));
    const char *end = number_scan_digits(digits, &number);
    if (!end || end[strspn(end, "uUlL")]) {
        return parse_floating(text, value);
    }
    value->kind = WRITTEN_INTEGER;
    value->integer = (int64_t)(*text == '-' ? 0 - number : number);
    value->real = *text == '-' ? -(double)number : (double)number;
    return true;
}

static bool parse_quoted(Arena *arena, const char *text, WrittenValue *value) {
    const size_t length = strlen(text);
    if (length < 2 || text[length - 1] != *text ||
        (*text != '\'' && plain_skip_quoted(text) != text + length)) {
        return false;
    }
    const Text bytes = unescape(arena, text + 1, text + length - 1);
    if (*text == '\'' && bytes.length == 1) {
        value->kind = WRITTEN_INTEGER;
        value->real = (double)(value->integer = (unsigned char)bytes.bytes[0]);
        return true;
    }
    if (*text == '\'' && memchr(text + 1, '\'', length - 2)) {
        return false;
    }
    value->kind = WRITTEN_STRING;
    value->text = text_string(&bytes);
    return true;
}

// The first of `marks` that is in no brackets or quotes, or the end of the text.
static const char *find_outside(const char *text, const char *marks) {
    while (*text && !plain_is_one_of(*text, marks)) {
        const bool is_group = plain_is_one_of(*text, "([{");
        const char *end = is_group ? plain_skip_group(text) : plain_skip_quoted(text);
        text = end ? end : is_group ? text + strlen(text) : text + 1;
    }
    return text;
}

static WrittenValue parse_nested(Arena *arena, const char *text, int nesting);

static WrittenValue parse_parts(Arena *arena, const char *text, int nesting) {
    LIST_OF(WrittenValue) parts = {0};
    for (const char *at = plain_skip_spaces(text); *at;) {
        const char *end = find_outside(at, ",;");
        const WrittenValue part = parse_nested(arena, plain_trim(arena, at, end), nesting);
        LIST_APPEND(arena, &parts, part);
        at = plain_skip_spaces(end + (*end != '\0'));
    }
    return (WrittenValue){
        .kind = WRITTEN_LIST, .text = text, .parts = parts.items, .part_count = parts.count};
}

// Takes the frame out of `x in main`, `x (frame 2)`, `f(2).x` and `frame 2's x`.
static void part_from_owner(Arena *arena, WrittenValue *value) {
    const char *text = value->text;
    const char *end = text + strlen(text);
    const char *after = plain_skip_word(text);
    if (!plain_is_letter(*text)) {
        return;
    }
    const char *label_end = *after == '('                ? plain_skip_group(after)
                            : plain_match(text, "frame") ? after + strspn(after, " #0123456789")
                                                         : NULL;
    const char *path = label_end && label_end != after ? plain_match(label_end, ".|::|'s") : NULL;
    if (path) {
        value->owner = plain_trim(arena, text, label_end);
        value->text = plain_skip_spaces(path);
        return;
    }
    for (const char *at = strchr(text, ' '); at; at = strchr(at + 1, ' ')) {
        const bool is_aside = at[1] == '(' && plain_skip_group(at + 1) == end;
        const char *owner = plain_match(at + 1 + is_aside, "in|on|of|from");
        if (owner || is_aside) {
            value->owner = plain_trim(arena, owner ? owner : at + 2, end - is_aside);
            value->text = plain_trim(arena, text, at);
            return;
        }
    }
}

static WrittenValue parse_pointer(Arena *arena, const char *text, const char *target) {
    WrittenValue value = {.kind = WRITTEN_POINTER};
    const char *end = text + strlen(text);
    target = plain_skip_spaces(target);
    target += *text != '&' && *target == '&';
    const bool is_bracketed = *target == '(' && plain_skip_group(target) == end;
    value.text = plain_trim(arena, target + is_bracketed, end - is_bracketed);
    // In `next -> NULL` and `n -> 3` the arrow gives a value.
    if (*text != '&' && plain_is_wholly(value.text, NULL_WORDS)) {
        value.kind = WRITTEN_NULL;
    } else if (*text != '&' && plain_is_wholly(value.text, UNSET_WORDS)) {
        value.kind = WRITTEN_UNSET;
    } else if (!parse_quoted(arena, value.text, &value) &&
               !(plain_is_one_of(*text, "-=") && plain_is_one_of(*value.text, "-0123456789") &&
                 parse_number(value.text, &value))) {
        part_from_owner(arena, &value);
    }
    return value;
}

// {4 5 6} has commas left out.
static const char *with_commas(Arena *arena, const char *text) {
    Text list = {.arena = arena};
    for (const char *at = text; *at; at++) {
        if (!plain_is_one_of(*at, "0123456789.? -") || (*at == '-' && !ascii_is_digit(at[1]))) {
            return text;
        }
        text_append_bytes(&list, *at == ' ' && at[1] != ' ' ? "," : at, 1);
    }
    return text_string(&list);
}

static WrittenValue parse_unnamed(Arena *arena, const char *text, int nesting) {
    WrittenValue value = {.kind = WRITTEN_OTHER, .text = text};
    const char *end = text + strlen(text);
    const char *target = plain_match(text, POINTING_WORDS);
    if (plain_is_wholly(text, UNSET_WORDS)) {
        value.kind = WRITTEN_UNSET;
    } else if (plain_is_wholly(text, NULL_WORDS)) {
        value.kind = WRITTEN_NULL;
    } else if (plain_is_wholly(text, "true|false")) {
        value.kind = WRITTEN_INTEGER;
        value.real = (double)(value.integer = ascii_lower(*text) == 't');
    } else if (target) {
        value = parse_pointer(arena, text, target);
    } else if (string_ends_with(text, KOREAN_ADDRESS_OF)) {
        value.kind = WRITTEN_POINTER;
        value.text = plain_trim(arena, text, end - strlen(KOREAN_ADDRESS_OF));
    } else if (plain_is_one_of(*text, "{[(") && plain_skip_group(text) == end &&
               nesting < WRITTEN_MAX_NESTING) {
        value = parse_parts(arena, with_commas(arena, plain_trim(arena, text + 1, end - 1)),
                            nesting + 1);
        return *text == '(' && value.part_count == 1 ? value.parts[0] : value;
    } else if (!parse_quoted(arena, text, &value) && !parse_number(text, &value)) {
        const char *open = text + strcspn(text, "( +-*/");
        if (*open == '(' && !ascii_is_digit(*text) && plain_skip_group(open) == end &&
            nesting < WRITTEN_MAX_NESTING) {
            const WrittenValue list =
                parse_parts(arena, plain_trim(arena, open + 1, end - 1), nesting + 1);
            value.parts = list.parts;
            value.part_count = list.part_count;
        }
    }
    return value;
}

static WrittenValue parse_nested(Arena *arena, const char *text, int nesting) {
    const char *first_mark = find_outside(text, "=:");
    const char *start = text;
    const char *arrow = plain_skip_spaces(plain_skip_word(text));
    // A member may be written as `next -> NULL`.
    if (nesting && plain_is_letter(*text) && string_starts_with(arrow, "->")) {
        first_mark = start = arrow;
    }
    for (const char *mark = first_mark; *mark; mark = find_outside(mark + 1, "=:")) {
        start = mark[1] == '>' ? mark : mark + 1;
    }
    WrittenValue value = parse_unnamed(arena, plain_skip_spaces(start), nesting);
    const char *name_end = first_mark;
    while (name_end > text && plain_is_space(name_end[-1])) {
        name_end--;
    }
    const char *name = name_end;
    while (name > text && plain_is_word_byte(name[-1])) {
        name--;
    }
    if (*first_mark && plain_is_letter(*name)) {
        value.name = string_copy(arena, name, (size_t)(name_end - name));
    }
    return value;
}

WrittenValue written_parse(Arena *arena, const char *text) {
    return parse_nested(arena, plain_trim(arena, text, text + strlen(text)), 0);
}

WrittenValue written_parse_list(Arena *arena, const char *text) {
    return parse_parts(arena, text, 0);
}

// INT_MAX and the like. Those that depend on the convention are known only of their own type.
static bool find_limit(const Type *type, const char *name, int64_t *integer) {
    const size_t long_size = type->kind == TYPE_LONG ? type->size : 0;
    const size_t char_size = type->kind == TYPE_CHAR;
    const struct {
        const char *prefixes;
        size_t size;
        bool is_unsigned;
    } limits[] = {
        {"schar|int8", 1, false},
        {"uchar|uint8", 1, true},
        {"shrt|int16", 2, false},
        {"ushrt|uint16", 2, true},
        {"int|int32", 4, false},
        {"uint|uint32", 4, true},
        {"llong|int64", 8, false},
        {"ullong|uint64", 8, true},
        {"long", long_size, false},
        {"ulong|size", long_size, true},
        {"char", char_size, type->is_unsigned},
    };
    char prefix[sizeof "ullong"] = {0};
    const size_t length = strcspn(name, "_");
    const bool is_least = plain_match(name + length, "_min") != NULL;
    if (length >= sizeof prefix || (!is_least && !plain_match(name + length, "_max"))) {
        return false;
    }
    memcpy(prefix, name, length);
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const bool is_unsigned = limits[i].is_unsigned;
        if (limits[i].size && plain_is_wholly(prefix, limits[i].prefixes)) {
            const uint64_t most = UINT64_MAX >> (64 - limits[i].size * 8 + !is_unsigned);
            *integer = (int64_t)(!is_least ? most : is_unsigned ? 0 : ~most);
            return *integer >= 0 || is_unsigned == type->is_unsigned;
        }
    }
    return false;
}

// The enumerator or limit that the text starts with.
static bool find_constant(const Type *type, const char *text, int64_t *integer) {
    const size_t length = (size_t)(plain_skip_word(text) - text);
    for (size_t index = 0; type->enumeration && index < type->enumeration->enumerators.count;
         index++) {
        const Enumerator *enumerator = &type->enumeration->enumerators.items[index];
        if (strlen(enumerator->name) == length && strncmp(enumerator->name, text, length) == 0) {
            *integer = enumerator->value;
            return true;
        }
    }
    return find_limit(type, text, integer);
}

// 0xff and '\xff' give a signed type's bits.
static int64_t signed_from_bits(const WrittenValue *written, const Type *type) {
    const bool gives_bits = *written->text == '\'' || string_starts_with(written->text, "0x");
    if (!gives_bits || type->is_unsigned || type->size == 0 || type->size >= sizeof(int64_t)) {
        return written->integer;
    }
    const int64_t range = (int64_t)1 << (type->size * 8);
    const bool is_negative = written->integer >= range / 2 && written->integer < range;
    return is_negative ? written->integer - range : written->integer;
}

static bool find_integer(const WrittenValue *written, const Type *type, int64_t *integer) {
    const bool is_letter = type->kind == TYPE_CHAR && written->text[0] && !written->text[1];
    switch (written->kind) {
    case WRITTEN_INTEGER:
        *integer = signed_from_bits(written, type);
        // The bits of -1 are those of the largest unsigned value, which is another number.
        return (written->real < 0) == (*integer < 0 && !type->is_unsigned) ||
               *integer != written->integer || string_starts_with(written->text, "0x");
    case WRITTEN_FLOATING:
        *integer = fabs(written->real) < 0x1p53 ? (int64_t)written->real : 0;
        return (double)*integer == written->real;
    case WRITTEN_STRING:
    case WRITTEN_OTHER:
        *integer = (unsigned char)written->text[0];
        if (type->kind == TYPE_CHAR && string_equal(written->text, "\\0")) {
            *integer = 0;
            return true;
        }
        return is_letter || ((written->part_count == 1 || !*plain_skip_word(written->text)) &&
                             find_constant(type, written->text, integer));
    default:
        return false;
    }
}

static bool contradicts(const WrittenValue *gloss, const Type *type, int64_t integer) {
    int64_t other = 0;
    if (gloss->kind == WRITTEN_INTEGER) {
        return !find_integer(gloss, type, &other) || other != integer;
    }
    return !*plain_skip_word(gloss->text) && find_constant(type, gloss->text, &other) &&
           other != integer;
}

bool written_as_integer(const WrittenValue *written, const Type *type, int64_t *integer) {
    int64_t named = 0;
    if (!find_integer(written, type, integer) ||
        (written->gloss && contradicts(written->gloss, type, *integer))) {
        return false;
    }
    if (written->part_count) {
        return written->parts->kind == WRITTEN_INTEGER && written->parts->integer == *integer;
    }
    return !written->name || !type->enumeration || !find_constant(type, written->name, &named) ||
           named == *integer;
}

const WrittenValue *written_find_part(const WrittenValue *list, const char *name, size_t index) {
    for (size_t other = 0; name && other < list->part_count; other++) {
        if (list->parts[other].name && string_equal(list->parts[other].name, name)) {
            return &list->parts[other];
        }
    }
    return name && list->parts[index].name ? NULL : &list->parts[index];
}
