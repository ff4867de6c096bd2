// The macros that gcc predefines, worked out from the data model. Each function here gives what
// would follow the name in a #define, or NULL.
#include "reference/c/preprocess/preprocessor.h"

#include <inttypes.h>

typedef struct Constant {
    const char *name;
    const char *value;
} Constant;

typedef struct Integer {
    TypeKind kind; // TYPE_VOID if there is none
    bool is_unsigned;
} Integer;

typedef struct FloatingFormat {
    int mantissa_digits;
    int decimal_digits;
    int round_trip_digits;
    int max_exponent;
    int max_decimal_exponent;
    int min_decimal_exponent;
    const char *largest_fraction;
} FloatingFormat;

// The date is fixed because runs are deterministic.
static const Constant constants[] = {
    {"__STDC__", "1"},
    {"__STDC_VERSION__", "201112L"},
    {"__STDC_HOSTED__", "1"},
    {"__STDC_UTF_16__", "1"},
    {"__STDC_UTF_32__", "1"},
    {"__STDC_IEC_559__", "1"},
    {"__STDC_NO_ATOMICS__", "1"},
    {"__STDC_NO_COMPLEX__", "1"},
    {"__STDC_NO_THREADS__", "1"},
    {"__DATE__", "\"Jan  1 1970\""},
    {"__TIME__", "\"00:00:00\""},
    {"__TIMESTAMP__", "\"Thu Jan  1 00:00:00 1970\""},
    {"__GNUC__", "12"},
    {"__GNUC_MINOR__", "2"},
    {"__GNUC_PATCHLEVEL__", "0"},
    {"__GNUC_STDC_INLINE__", "1"},
    {"__VERSION__", "\"12.2.0\""},
    {"__NO_INLINE__", "1"},
    {"__USER_LABEL_PREFIX__", ""},
    {"__CHAR_BIT__", "8"},
    {"__ORDER_LITTLE_ENDIAN__", "1234"},
    {"__ORDER_BIG_ENDIAN__", "4321"},
    {"__ORDER_PDP_ENDIAN__", "3412"},
    {"__BYTE_ORDER__", "__ORDER_LITTLE_ENDIAN__"},
    {"__FLOAT_WORD_ORDER__", "__ORDER_LITTLE_ENDIAN__"},
    {"__BIGGEST_ALIGNMENT__", "16"},
    {"__FLT_RADIX__", "2"},
    {"__FLT_EVAL_METHOD__", "0"},
    {"__FINITE_MATH_ONLY__", "0"},
    {"__DECIMAL_DIG__", "__LDBL_DECIMAL_DIG__"},
};

// The largest quadruple keeps 64 bits, since with all 113 it is infinite on some hosts.
static const FloatingFormat floating_formats[] = {
    {24, 6, 9, 128, 38, -37, "fffffe"},
    {53, 15, 17, 1024, 308, -307, "fffffffffffff"},
    {64, 18, 21, 16384, 4932, -4931, "fffffffffffffffe"},
    {113, 33, 36, 16384, 4932, -4931, "fffffffffffffffe"},
};

// Moves `*name` past the prefix if it has it.
static bool strip(const char **name, const char *prefix) {
    const bool has_prefix = string_starts_with(*name, prefix);
    *name += has_prefix ? strlen(prefix) : 0;
    return has_prefix;
}

static TypeKind kind_of_size(const DataModel *model, int size) {
    TypeKind kind = TYPE_CHAR;
    while (kind < TYPE_LONG_LONG && model->scalars[kind].size < size) {
        kind++;
    }
    return kind;
}

// INT8_, UINT_LEAST16_, INT_FAST32_ and so on. As in glibc, fast types past 8 bits are long.
static Integer strip_sized_integer(const DataModel *model, const char **name) {
    static const char *const widths[] = {"8_", "16_", "32_", "64_"};
    const char *rest = *name;
    const bool is_unsigned = strip(&rest, "U");
    const bool is_fast = strip(&rest, "INT_FAST");
    if (!is_fast && !strip(&rest, "INT_LEAST") && !strip(&rest, "INT")) {
        return (Integer){0};
    }
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        if (strip(&rest, widths[i])) {
            const int word = model->scalars[TYPE_LONG].size;
            const int size = is_fast && i > 0 && word > 1 << i ? word : 1 << i;
            *name = rest;
            return (Integer){kind_of_size(model, size), is_unsigned};
        }
    }
    return (Integer){0};
}

static Integer strip_integer(const DataModel *model, const char **name) {
    const TypeKind widest = kind_of_size(model, 8);
    const struct {
        const char *prefix;
        Integer integer;
    } named[] = {
        {"SCHAR_", {TYPE_CHAR, false}},
        {"SHRT_", {TYPE_SHORT, false}},
        {"SHORT_", {TYPE_SHORT, false}},
        {"INT_", {TYPE_INT, false}},
        {"LONG_LONG_", {TYPE_LONG_LONG, false}},
        {"LONG_", {TYPE_LONG, false}},
        {"SIZE_", {model->size_kind, true}},
        {"PTRDIFF_", {model->size_kind, false}},
        {"INTPTR_", {model->size_kind, false}},
        {"UINTPTR_", {model->size_kind, true}},
        {"INTMAX_", {widest, false}},
        {"UINTMAX_", {widest, true}},
        {"WCHAR_", {model->wide_char_kind, model->wide_char_is_unsigned}},
        {"WINT_", {model->wide_char_kind, true}},
        {"CHAR16_", {TYPE_SHORT, true}},
        {"CHAR32_", {TYPE_INT, true}},
        {"SIG_ATOMIC_", {TYPE_INT, false}},
    };
    Integer integer = strip_sized_integer(model, name);
    for (size_t i = 0; integer.kind == TYPE_VOID && i < COUNT_OF(named); i++) {
        if (strip(name, named[i].prefix)) {
            integer = named[i].integer;
        }
    }
    return integer;
}

static const char *integer_property(Arena *arena, const DataModel *model, Integer integer,
                                    const char *property) {
    static const char *const types[][2] = {
        {"signed char", "unsigned char"},
        {"short int", "short unsigned int"},
        {"int", "unsigned int"},
        {"long int", "long unsigned int"},
        {"long long int", "long long unsigned int"},
    };
    static const char *const suffixes[][2] = {
        {"", ""}, {"", ""}, {"", "U"}, {"L", "UL"}, {"LL", "ULL"}};
    const char *suffix = suffixes[integer.kind - TYPE_CHAR][integer.is_unsigned];
    const int width = 8 * model->scalars[integer.kind].size;
    const uint64_t largest = UINT64_MAX >> (64 - width + !integer.is_unsigned);
    if (string_equal(property, "TYPE__")) {
        return types[integer.kind - TYPE_CHAR][integer.is_unsigned];
    }
    if (string_equal(property, "MAX__")) {
        return string_format(arena, "0x%" PRIx64 "%s", largest, suffix);
    }
    if (string_equal(property, "MIN__")) {
        return integer.is_unsigned
                   ? string_format(arena, "0%s", suffix)
                   : string_format(arena, " (-0x%" PRIx64 "%s - 1)", largest, suffix);
    }
    if (string_equal(property, "C")) {
        return *suffix ? string_format(arena, "(c) c ## %s", suffix) : "(c) c";
    }
    return string_equal(property, "WIDTH__") ? string_format(arena, "%d", width) : NULL;
}

static const char *floating_property(Arena *arena, int mantissa_digits, const char *suffix,
                                     const char *property) {
    const FloatingFormat *format = floating_formats;
    while (format->mantissa_digits < mantissa_digits) {
        format++;
    }
    const int min_exponent = 3 - format->max_exponent;
    const struct {
        const char *name;
        int value;
        const char *fraction; // the value is then an exponent
    } properties[] = {
        {"MANT_DIG__", mantissa_digits, NULL},
        {"DIG__", format->decimal_digits, NULL},
        {"DECIMAL_DIG__", format->round_trip_digits, NULL},
        {"MAX_EXP__", format->max_exponent, NULL},
        {"MIN_EXP__", min_exponent, NULL},
        {"MAX_10_EXP__", format->max_decimal_exponent, NULL},
        {"MIN_10_EXP__", format->min_decimal_exponent, NULL},
        {"HAS_DENORM__", 1, NULL},
        {"HAS_INFINITY__", 1, NULL},
        {"HAS_QUIET_NAN__", 1, NULL},
        {"MAX__", format->max_exponent - 1, format->largest_fraction},
        {"NORM_MAX__", format->max_exponent - 1, format->largest_fraction},
        {"MIN__", min_exponent - 1, "0"},
        {"EPSILON__", 1 - mantissa_digits, "0"},
        {"DENORM_MIN__", min_exponent - mantissa_digits, "0"},
    };
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        const int value = properties[i].value;
        if (!string_equal(property, properties[i].name)) {
            continue;
        }
        return properties[i].fraction
                   ? string_format(arena, "0x1.%sp%d%s", properties[i].fraction, value, suffix)
                   : string_format(arena, value < 0 ? " (%d)" : "%d", value);
    }
    return NULL;
}

static const char *size_of(Arena *arena, const DataModel *model, const char *type) {
    static const struct {
        const char *name;
        TypeKind kind;
    } others[] = {{"POINTER__", TYPE_POINTER},
                  {"FLOAT__", TYPE_FLOAT},
                  {"DOUBLE__", TYPE_DOUBLE},
                  {"LONG_DOUBLE__", TYPE_LONG_DOUBLE}};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (string_equal(type, others[i].name)) {
            return string_format(arena, "%d", model->scalars[others[i].kind].size);
        }
    }
    const TypeKind kind = strip_integer(model, &type).kind;
    return kind != TYPE_VOID && (string_equal(type, "_") || string_equal(type, "T__"))
               ? string_format(arena, "%d", model->scalars[kind].size)
               : NULL;
}

static bool is_flag_set(const DataModel *model, const char *name) {
    if (string_equal(name, "__LP64__") || string_equal(name, "_LP64")) {
        return model->scalars[TYPE_LONG].size == 8;
    }
    if (string_equal(name, "__ILP32__") || string_equal(name, "_ILP32")) {
        return model->scalars[TYPE_POINTER].size == 4;
    }
    return model->char_is_unsigned && string_equal(name, "__CHAR_UNSIGNED__");
}

static const char *definition_of(Arena *arena, const DataModel *model, const char *name) {
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (string_equal(name, constants[i].name)) {
            return constants[i].value;
        }
    }
    if (is_flag_set(model, name)) {
        return "1";
    }
    if (strip(&name, "__SIZEOF_")) {
        return size_of(arena, model, name);
    }
    if (strip(&name, "__FLT_")) {
        return floating_property(arena, 24, "F", name);
    }
    if (strip(&name, "__DBL_")) {
        return floating_property(arena, 53, "", name);
    }
    if (strip(&name, "__LDBL_")) {
        return floating_property(arena, model->long_double_digits, "L", name);
    }
    const Integer integer = strip(&name, "__") ? strip_integer(model, &name) : (Integer){0};
    return integer.kind != TYPE_VOID ? integer_property(arena, model, integer, name) : NULL;
}

Macro *predefined_macro(Preprocessor *preprocessor, const char *name) {
    Arena *arena = preprocessor->arena;
    BuiltinMacro *builtin = builtin_macro(name);
    if (builtin) {
        Macro *macro = ARENA_NEW(arena, Macro);
        macro->builtin = builtin;
        return macro;
    }
    const char *text = definition_of(arena, preprocessor->model, name);
    if (!text) {
        return NULL;
    }
    const SourceFile *file = source_file_new(arena, "<built-in>", text, strlen(text));
    return macro_parse(preprocessor, c_tokenize(preprocessor->reporter, file).items);
}
