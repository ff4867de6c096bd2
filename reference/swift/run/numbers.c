// Arithmetic, comparison and conversion, with Swift's traps.
#include "reference/swift/run/runtime.h"

#include "reference/base/ascii.h"
#include "reference/machine/scalar.h"

#include <math.h>
#include <stdlib.h>

int64_t swift_integer(const Layout *layout, const uint8_t *bytes) {
    return (int64_t)bits_narrow(word_at(bytes, layout->size), 8 * (int)layout->size,
                                layout->is_signed);
}

double swift_real(const Layout *layout, const uint8_t *bytes) {
    double wide = 0;
    float narrow = 0;
    memcpy(layout->size == sizeof wide ? (void *)&wide : (void *)&narrow, bytes, layout->size);
    return layout->size == sizeof wide ? wide : narrow;
}

static void put_real(Runtime *runtime, Datum to, double wide) {
    const float narrow = (float)wide;
    memcpy(swift_bytes(runtime, to),
           to.layout->size == sizeof wide ? (const void *)&wide : (const void *)&narrow,
           to.layout->size);
}

static double real_argument(const BuiltinCall *call, size_t index) {
    return swift_real(builtin_argument(call, index).layout, builtin_bytes(call, index));
}

// An operator such as += gives nothing, and changes its first operand.
static Datum destination(const BuiltinCall *call) {
    return call->result.layout->size ? call->result : builtin_argument(call, 0);
}

static void put_integer(Runtime *runtime, Datum to, uint64_t bits) {
    memcpy(swift_bytes(runtime, to), &bits, to.layout->size);
}

bool swift_overflows(int operation, int64_t left, int64_t right, int64_t *result) {
    if (operation == '/' || operation == '%') {
        const bool overflows = left == INT64_MIN && right == -1;
        *result = overflows ? 0 : operation == '/' ? left / right : left % right;
        return overflows;
    }
    return operation == '+'   ? __builtin_add_overflow(left, right, result)
           : operation == '-' ? __builtin_sub_overflow(left, right, result)
                              : __builtin_mul_overflow(left, right, result);
}

static bool overflows_unsigned(int operation, uint64_t left, uint64_t right, uint64_t *result) {
    if (operation == '/' || operation == '%') {
        *result = operation == '/' ? left / right : left % right;
        return false;
    }
    return operation == '+'   ? __builtin_add_overflow(left, right, result)
           : operation == '-' ? __builtin_sub_overflow(left, right, result)
                              : __builtin_mul_overflow(left, right, result);
}

static void calculate(const BuiltinCall *call) {
    const Datum to = destination(call);
    const int operation = call->variant;
    if (to.layout->kind == LAYOUT_REAL) {
        const double left = real_argument(call, 0);
        const double right = real_argument(call, 1);
        put_real(call->runtime, to,
                 operation == '+'   ? left + right
                 : operation == '-' ? left - right
                 : operation == '*' ? left * right
                 : operation == '/' ? left / right
                                    : fmod(left, right));
        return;
    }
    const int64_t left = builtin_integer(call, 0);
    const int64_t right = builtin_integer(call, 1);
    if (!right && (operation == '/' || operation == '%')) {
        swift_fault(call->runtime, FAULT_DIVISION_BY_ZERO,
                    operation == '%'
                        ? SAY(call->runtime->words, "Division by zero in remainder operation")
                        : SAY(call->runtime->words, "Division by zero"));
    }
    Cell result = {0};
    const int width = 8 * (int)to.layout->size;
    const bool overflows =
        to.layout->is_signed
            ? swift_overflows(operation, left, right, &result.integer)
            : overflows_unsigned(operation, (uint64_t)left, (uint64_t)right, &result.bits);
    if (overflows || result.bits != bits_narrow(result.bits, width, to.layout->is_signed)) {
        const char sign[] = {(char)operation, 0};
        swift_fault(call->runtime, FAULT_SIGNED_OVERFLOW,
                    SAY(call->runtime->words,
                        "arithmetic overflow: the result of `{operator}` does not fit in `{type}`",
                        WITH("operator", sign), WITH("type", to.layout->name)));
    }
    put_integer(call->runtime, to, result.bits);
}

static void calculate_bits(const BuiltinCall *call) {
    const uint64_t left = (uint64_t)builtin_integer(call, 0);
    const uint64_t right = call->variant == '~' ? 0 : (uint64_t)builtin_integer(call, 1);
    const uint64_t results[] = {left + right, left - right, left * right, left & right,
                                left | right, left ^ right, ~left};
    static const char operations[] = "+-*&|^~";
    put_integer(call->runtime, destination(call),
                results[strchr(operations, call->variant) - operations]);
}

// A negative count shifts the other way, and a large one shifts everything out.
static void shift(const BuiltinCall *call) {
    const Datum to = destination(call);
    const uint64_t bits = (uint64_t)builtin_integer(call, 0);
    const int64_t count = builtin_integer(call, 1);
    const bool is_reversed = count < 0 && builtin_argument(call, 1).layout->is_signed;
    const uint64_t distance = is_reversed ? -(uint64_t)count : (uint64_t)count;
    const uint64_t sign = to.layout->is_signed && (int64_t)bits < 0 ? UINT64_MAX : 0;
    const bool goes_left = (call->variant == '<') != is_reversed;
    put_integer(call->runtime, to,
                distance >= 64 ? (goes_left ? 0 : sign)
                : goes_left    ? bits << distance
                               : ((bits ^ sign) >> distance) ^ sign);
}

enum {
    BELOW = 1,
    SAME = 2,
    ABOVE = 4,
};

static int order_of(Runtime *runtime, Datum left, Address other) {
    const Layout *layout = left.layout;
    const uint8_t *bytes[] = {swift_bytes(runtime, left),
                              swift_bytes(runtime, (Datum){layout, other})};
    if (layout->kind == LAYOUT_REAL) {
        const double first = swift_real(layout, bytes[0]);
        const double second = swift_real(layout, bytes[1]);
        return first < second ? BELOW : first > second ? ABOVE : first == second ? SAME : 0;
    }
    int64_t first = 0;
    int64_t second = 0;
    if (layout->kind == LAYOUT_STRING) {
        first = swift_compare_strings(runtime, left.address, other);
    } else if (layout->kind == LAYOUT_ENUM) {
        first = (int64_t)swift_case_of(layout, bytes[0]);
        second = (int64_t)swift_case_of(layout, bytes[1]);
    } else {
        const int64_t bias = layout->is_signed ? 0 : INT64_MIN;
        first = swift_integer(layout, bytes[0]) ^ bias;
        second = swift_integer(layout, bytes[1]) ^ bias;
    }
    int order = first < second ? BELOW : first > second ? ABOVE : SAME;
    const Datum payload = layout->kind == LAYOUT_ENUM ? swift_payload(runtime, left) : (Datum){0};
    for (size_t i = 0; payload.layout && order == SAME && i < payload.layout->fields.count; i++) {
        const Field *field = &payload.layout->fields.items[i];
        if (!layout_is_primitive(field->layout)) {
            machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                          "ordering cases by a `%s` is not supported", field->layout->name);
        }
        order = order_of(runtime, datum_part(payload, field),
                         swift_payload(runtime, (Datum){layout, other}).address + field->offset);
    }
    return order;
}

static void compare(const BuiltinCall *call) {
    builtin_give(call, (order_of(call->runtime, builtin_argument(call, 0),
                                 builtin_argument(call, 1).address) &
                        call->variant) != 0);
}

static void equal(const BuiltinCall *call) {
    builtin_give(call, swift_equal(call->runtime, builtin_argument(call, 0),
                                   builtin_argument(call, 1).address) == call->variant);
}

static void negate_truth(const BuiltinCall *call) {
    builtin_give(call, !*builtin_bytes(call, 0));
}

static void limit(const BuiltinCall *call) {
    const Layout *layout = call->result.layout;
    builtin_give(call, call->variant       ? layout_largest(layout)
                       : layout->is_signed ? ~layout_largest(layout)
                                           : 0);
}

static void convert(const BuiltinCall *call) {
    const Layout *from = builtin_argument(call, 0).layout;
    const Layout *to = call->result.layout;
    bool is_negative;
    uint64_t magnitude;
    bool is_held = true;
    if (from->kind == LAYOUT_REAL) {
        const double real = real_argument(call, 0);
        if (to->kind == LAYOUT_REAL) {
            put_real(call->runtime, call->result, real);
            return;
        }
        is_negative = real < 0;
        is_held = fabs(real) < 0x1p64;
        magnitude = is_held ? (uint64_t)fabs(real) : 0;
    } else {
        const int64_t integer = builtin_integer(call, 0);
        is_negative = from->is_signed && integer < 0;
        magnitude = is_negative ? -(uint64_t)integer : (uint64_t)integer;
    }
    if (to->kind == LAYOUT_REAL) {
        const double real = to->size == sizeof(float) ? (float)magnitude : (double)magnitude;
        put_real(call->runtime, call->result, is_negative ? -real : real);
        return;
    }
    if (call->variant && !(is_held && layout_holds(to, is_negative, magnitude))) {
        swift_fault(call->runtime, FAULT_INVALID_CONVERSION,
                    SAY(call->runtime->words, "the `{from}` value does not fit in `{to}`",
                        WITH("from", from->name), WITH("to", to->name)));
    }
    builtin_give(call, is_negative ? -magnitude : magnitude);
}

static bool parse_integer(const BuiltinCall *call, Datum to, const char *text) {
    const bool is_negative = *text == '-';
    text += *text == '-' || *text == '+';
    uint64_t magnitude = 0;
    bool is_number = *text;
    for (; is_number && *text; text++) {
        is_number = ascii_is_digit(*text) && !__builtin_mul_overflow(magnitude, 10, &magnitude) &&
                    !__builtin_add_overflow(magnitude, *text - '0', &magnitude);
    }
    put_integer(call->runtime, to, is_negative ? -magnitude : magnitude);
    return is_number && layout_holds(to.layout, is_negative, magnitude);
}

static void parse(const BuiltinCall *call) {
    Runtime *runtime = call->runtime;
    const StringView string = swift_string(runtime, builtin_argument(call, 0).address);
    const size_t start = runtime->scratch.length;
    text_append_bytes(&runtime->scratch, string.bytes, string.length);
    const char *text = text_string(&runtime->scratch) + start;
    const Datum to = {layout_wrapped(call->result.layout), call->result.address};
    bool is_number = strlen(text) == string.length && *text && !ascii_is_space(*text);
    if (to.layout->kind == LAYOUT_REAL) {
        char *end;
        put_real(runtime, to,
                 to.layout->size == sizeof(float) ? strtof(text, &end) : strtod(text, &end));
        is_number &= !*end;
    } else {
        is_number &= parse_integer(call, to, text);
    }
    runtime->scratch.length = start;
    swift_set_case(call->result.layout, swift_bytes(runtime, call->result), is_number);
}

static void apply_function(const BuiltinCall *call) {
    static double (*const functions[])(double) = {sqrt, round, floor, ceil, trunc, fabs,
                                                  rint, sin,   cos,   tan,  asin,  acos,
                                                  atan, exp,   log,   log2, log10};
    put_real(call->runtime, call->result, functions[call->variant](real_argument(call, 0)));
}

static void apply_to_two(const BuiltinCall *call) {
    static double (*const functions[])(double, double) = {pow, atan2, hypot};
    put_real(call->runtime, call->result,
             functions[call->variant](real_argument(call, 0), real_argument(call, 1)));
}

// Rounded once, as in a stride of real numbers.
static void add_product(const BuiltinCall *call) {
    const double sum = real_argument(call, 0);
    const double left = real_argument(call, 1);
    const double right = real_argument(call, 2);
    put_real(call->runtime, call->result,
             call->result.layout->size == sizeof(float)
                 ? fmaf((float)left, (float)right, (float)sum)
                 : fma(left, right, sum));
}

const Builtin swift_number_builtins[] = {
    {"add", calculate, '+'},
    {"subtract", calculate, '-'},
    {"multiply", calculate, '*'},
    {"divide", calculate, '/'},
    {"remainder", calculate, '%'},
    {"addWrapping", calculate_bits, '+'},
    {"subtractWrapping", calculate_bits, '-'},
    {"multiplyWrapping", calculate_bits, '*'},
    {"and", calculate_bits, '&'},
    {"or", calculate_bits, '|'},
    {"xor", calculate_bits, '^'},
    {"complement", calculate_bits, '~'},
    {"shiftLeft", shift, '<'},
    {"shiftRight", shift, '>'},
    {"less", compare, BELOW},
    {"atMost", compare, BELOW | SAME},
    {"greater", compare, ABOVE},
    {"atLeast", compare, ABOVE | SAME},
    {"equal", equal, true},
    {"unequal", equal, false},
    {"not", negate_truth, 0},
    {"least", limit, false},
    {"largest", limit, true},
    {"convert", convert, true},
    {"truncate", convert, false},
    {"parse", parse, 0},
    {"root", apply_function, 0},
    {"round", apply_function, 1},
    {"floor", apply_function, 2},
    {"ceiling", apply_function, 3},
    {"whole", apply_function, 4},
    {"absolute", apply_function, 5},
    {"roundToEven", apply_function, 6},
    {"sin", apply_function, 7},
    {"cos", apply_function, 8},
    {"tan", apply_function, 9},
    {"asin", apply_function, 10},
    {"acos", apply_function, 11},
    {"atan", apply_function, 12},
    {"exp", apply_function, 13},
    {"log", apply_function, 14},
    {"log2", apply_function, 15},
    {"log10", apply_function, 16},
    {"atan2", apply_to_two, 1},
    {"hypot", apply_to_two, 2},
    {"power", apply_to_two, 0},
    {"addProduct", add_product, 0},
    {0},
};
