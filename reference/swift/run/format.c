// Foundation's String(format:), for numbers, strings and addresses.
#include "reference/swift/run/runtime.h"

#include <inttypes.h>
#include <math.h>

enum {
    WIDEST = 1000
};

typedef struct Specifier {
    bool is_left;
    bool has_zeros;
    bool has_prefix;
    bool is_long;
    const char *plus; // what stands before a number that is not negative
    int width;
    int precision; // or -1
    char conversion;
} Specifier;

static void require(Runtime *runtime, bool is_supported) {
    if (!is_supported) {
        machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                      "this format is not supported, or does not fit its arguments");
    }
}

static int take_number(const char **at) {
    int number = 0;
    for (; **at >= '0' && **at <= '9' && number < WIDEST; ++*at) {
        number = 10 * number + (**at - '0');
    }
    return number;
}

static Specifier take_specifier(const char **at) {
    Specifier specifier = {.plus = "", .precision = -1};
    for (; **at && strchr("-0#+ ", **at); ++*at) {
        specifier.is_left |= **at == '-';
        specifier.has_zeros |= **at == '0';
        specifier.has_prefix |= **at == '#';
        specifier.plus = **at == '+' ? "+" : **at == ' ' && !*specifier.plus ? " " : specifier.plus;
    }
    specifier.width = take_number(at);
    if (**at == '.') {
        ++*at;
        specifier.precision = take_number(at);
    }
    for (; **at == 'l'; ++*at) {
        specifier.is_long = true;
    }
    specifier.conversion = **at;
    *at += **at != '\0';
    return specifier;
}

// These give the sign or the prefix, which zeros go after.
static const char *write_integer(Text *digits, Specifier specifier, uint64_t bits) {
    const int least = specifier.precision < 0 ? 1 : specifier.precision;
    const int64_t number = specifier.is_long ? (int64_t)bits : (int32_t)bits;
    bits = specifier.is_long || specifier.conversion == 'p' ? bits : (uint32_t)bits;
    switch (specifier.conversion) {
    case 'd':
    case 'i':
        text_printf(digits, "%.*" PRIu64, least, number < 0 ? -(uint64_t)number : (uint64_t)number);
        return number < 0 ? "-" : specifier.plus;
    case 'u':
        text_printf(digits, "%.*" PRIu64, least, bits);
        return "";
    case 'o':
        text_printf(digits, "%.*" PRIo64, least, bits);
        return specifier.has_prefix && bits ? "0" : "";
    case 'X':
        text_printf(digits, "%.*" PRIX64, least, bits);
        return specifier.has_prefix && bits ? "0X" : "";
    default:
        text_printf(digits, "%.*" PRIx64, least, bits);
        return specifier.conversion == 'p' || (specifier.has_prefix && bits) ? "0x" : "";
    }
}

static const char *write_real(Text *digits, Specifier specifier, double real) {
    const int precision = specifier.precision < 0 ? 6 : specifier.precision;
    if (specifier.conversion == 'f') {
        text_printf(digits, "%.*f", precision, fabs(real));
    } else if (specifier.conversion == 'e') {
        text_printf(digits, "%.*e", precision, fabs(real));
    } else {
        text_printf(digits, "%.*g", precision, fabs(real));
    }
    return signbit(real) ? "-" : specifier.plus;
}

static void write_argument(Runtime *runtime, Text *text, Specifier specifier, Datum value) {
    const Layout *layout = value.layout;
    const uint8_t *bytes = swift_bytes(runtime, value);
    Text *digits = &runtime->drafts[1];
    digits->length = 0;
    const char *prefix = "";
    if (layout->kind == LAYOUT_STRING) {
        require(runtime,
                specifier.conversion == '@' && !specifier.width && specifier.precision < 0);
        const StringView string = swift_string(runtime, value.address);
        text_append_bytes(digits, string.bytes, string.length);
    } else if (layout->kind == LAYOUT_REAL) {
        require(runtime, strchr("feg", specifier.conversion) && !specifier.has_prefix &&
                             isfinite(swift_real(layout, bytes)));
        prefix = write_real(digits, specifier, swift_real(layout, bytes));
    } else {
        require(runtime, layout->is_pointer ? specifier.conversion == 'p'
                                            : layout->kind == LAYOUT_INTEGER &&
                                                  strchr("diuoxXp", specifier.conversion));
        prefix = write_integer(digits, specifier, (uint64_t)swift_integer(layout, bytes));
        specifier.has_zeros &= specifier.precision < 0;
    }
    const size_t used = strlen(prefix) + digits->length;
    const size_t gap = (size_t)specifier.width > used ? (size_t)specifier.width - used : 0;
    text_append_repeated(text, ' ', specifier.is_left || specifier.has_zeros ? 0 : gap);
    text_append(text, prefix);
    text_append_repeated(text, '0', specifier.has_zeros && !specifier.is_left ? gap : 0);
    text_append_bytes(text, text_string(digits), digits->length);
    text_append_repeated(text, ' ', specifier.is_left ? gap : 0);
}

// The arguments are the format and an array of `Any`.
void swift_format(const BuiltinCall *call) {
    Runtime *runtime = call->runtime;
    const StringView format = builtin_text(call, 0);
    const Elements arguments = swift_elements(runtime, builtin_argument(call, 1));
    Text *copy = &runtime->drafts[0];
    copy->length = 0;
    text_append_bytes(copy, format.bytes, format.length);
    Text *text = &runtime->scratch;
    const size_t start = text->length;
    uint64_t used = 0;
    for (const char *at = text_string(copy); *at;) {
        if (*at != '%' || *++at == '%') {
            text_append_bytes(text, at++, 1);
            continue;
        }
        const Specifier specifier = take_specifier(&at);
        require(runtime, specifier.conversion && used < arguments.count);
        write_argument(runtime, text, specifier,
                       swift_opened(runtime, element_at(arguments, used++)));
    }
    machine_spend(runtime->machine, (text->length - start) / 4);
    swift_make_string(runtime, call->result.address, text_string(text) + start,
                      text->length - start);
    text->length = start;
}
