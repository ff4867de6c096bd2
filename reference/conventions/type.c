#include "reference/conventions/type.h"

#include "reference/base/text.h"

#include <inttypes.h>

uint64_t type_size(const Type *type) {
    uint64_t count = 1;
    for (; type->kind == TYPE_ARRAY; type = type->target) {
        count *= type->length > 0 ? (uint64_t)type->length : 0;
    }
    if (type_is_record(type)) {
        return count * type->record->size;
    }
    return type_is_scalar(type) ? count * type->size : 0;
}

uint64_t type_alignment(const Type *type) {
    while (type->kind == TYPE_ARRAY && !type->alignment) {
        type = type->target;
    }
    if (type->alignment) {
        return type->alignment;
    }
    return type_is_record(type) && type->record->alignment ? type->record->alignment : 1;
}

static const char *tagged(Arena *arena, const char *keyword, const char *tag) {
    return string_format(arena, "%s %s", keyword, tag ? tag : "{...}");
}

static const char *base_name(Arena *arena, const Type *type) {
    static const char *const names[] = {"void", "_Bool",     "char",  "short",  "int",
                                        "long", "long long", "float", "double", "long double"};
    if (type->alias) {
        return type->alias;
    }
    if (type->enumeration) {
        return tagged(arena, "enum", type->enumeration->tag);
    }
    if (type_is_record(type)) {
        return tagged(arena, type->kind == TYPE_STRUCT ? "struct" : "union", type->record->tag);
    }
    if (type->is_plain_char || type->kind == TYPE_BOOL) {
        return names[type->kind];
    }
    const char *sign = type->kind == TYPE_CHAR ? "signed " : "";
    return string_format(arena, "%s%s", type->is_unsigned ? "unsigned " : sign, names[type->kind]);
}

static const char *qualifier_words(const Type *type) {
    static const char *const words[] = {"", "const ", "volatile ", "const volatile "};
    return words[type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE)];
}

static const char *parameter_list(Arena *arena, const Type *function) {
    if (function->has_prototype && function->parameter_count == 0) {
        return function->is_variadic ? "..." : "void";
    }
    Text list = {.arena = arena};
    for (size_t i = 0; i < function->parameter_count; i++) {
        text_printf(&list, "%s%s", i ? ", " : "",
                    type_describe(arena, function->parameters[i], NULL));
    }
    text_append(&list, function->is_variadic ? ", ..." : "");
    return text_string(&list);
}

// Wraps `inner` in the one pointer, array or function step that `type` adds to its target.
static const char *wrap_declarator(Arena *arena, const Type *type, const char *inner) {
    if (type->kind == TYPE_POINTER) {
        return string_format(arena, "*%s%s", qualifier_words(type), inner);
    }
    if (inner[0] == '*') {
        inner = string_format(arena, "(%s)", inner);
    }
    if (type->kind == TYPE_FUNCTION) {
        return string_format(arena, "%s(%s)", inner, parameter_list(arena, type));
    }
    if (type->length >= 0) {
        return string_format(arena, "%s[%" PRId64 "]", inner, type->length);
    }
    return string_format(arena, "%s[%s]", inner, type->size_slot ? "*" : "");
}

const char *type_describe(Arena *arena, const Type *type, const char *name) {
    const char *declarator = name ? name : "";
    for (; type->target && !type->alias; type = type->target) {
        declarator = wrap_declarator(arena, type, declarator);
    }
    Text text = {.arena = arena};
    text_printf(&text, "%s%s %s", qualifier_words(type), base_name(arena, type), declarator);
    while (text.bytes[text.length - 1] == ' ') {
        text.length--;
    }
    return string_copy(arena, text.bytes, text.length);
}
