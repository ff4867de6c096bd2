// The headers that describe the language and its types. They are written over the compiler's
// predefined macros, so they suit every data model.
#include "reference/c/library/entries.h"

// clang-format off
// The limit NAME is the compiler's __NAME__.
#define PREDEFINED(name) DEFINE(name, "__" name "__")
#define SIGNED_RANGE(name) PREDEFINED(name "_MAX") DEFINE(name "_MIN", "(-__" name "_MAX__ - 1)")
#define INTEGER_PAIR(name, NAME) \
    "typedef __" NAME "_TYPE__ " name "_t; typedef __U" NAME "_TYPE__ u" name "_t;\n" \
    SIGNED_RANGE(NAME) PREDEFINED("U" NAME "_MAX")
#define INTEGER_CONSTANTS(NAME) \
    DEFINE(NAME "_C(c)", "__" NAME "_C(c)") DEFINE("U" NAME "_C(c)", "__U" NAME "_C(c)")
#define EACH_WIDTH(name, NAME) \
    INTEGER_PAIR(name "8", NAME "8") INTEGER_PAIR(name "16", NAME "16") \
    INTEGER_PAIR(name "32", NAME "32") INTEGER_PAIR(name "64", NAME "64")
#define FLOATING_LIMITS(name) \
    PREDEFINED(name "_MANT_DIG") PREDEFINED(name "_DIG") PREDEFINED(name "_DECIMAL_DIG") \
    PREDEFINED(name "_MIN_EXP") PREDEFINED(name "_MAX_EXP") \
    PREDEFINED(name "_MIN_10_EXP") PREDEFINED(name "_MAX_10_EXP") \
    PREDEFINED(name "_MIN") PREDEFINED(name "_MAX") PREDEFINED(name "_EPSILON") \
    DEFINE(name "_TRUE_MIN", "__" name "_DENORM_MIN__") DEFINE(name "_HAS_SUBNORM", "1")
#define FORMAT(letter, name, print, scan) \
    DEFINE("PRI" letter name, print " \"" letter "\"") DEFINE("SCN" letter name, scan " \"" letter "\"")
#define FORMATS(name, print, scan) \
    FORMAT("d", name, print, scan) FORMAT("i", name, print, scan) FORMAT("o", name, print, scan) \
    FORMAT("u", name, print, scan) FORMAT("x", name, print, scan) DEFINE("PRIX" name, print " \"X\"")
#define EXACT_FORMATS(name) \
    FORMATS(name "8", "", "\"hh\"") FORMATS(name "16", "", "\"h\"") FORMATS(name "32", "", "") \
    FORMATS(name "64", "__LENGTH_64", "__LENGTH_64")
#define GENERIC_1(name) DEFINE(name "(...)", "__GENERIC_1(" name ", __VA_ARGS__)")
#define GENERIC_2(name) DEFINE(name "(...)", "__GENERIC_2(" name ", __VA_ARGS__)")

const LibraryHeader language_headers[] = {
    {"bits/size.h", GUARDED("__SIZE_H",
        "typedef __SIZE_TYPE__ size_t;\n")
        "#undef NULL\n"
        DEFINE("NULL", "((void *)0)")},
    {"stddef.h", GUARDED("_STDDEF_H",
        "#include <bits/size.h>\n"
        "typedef __PTRDIFF_TYPE__ ptrdiff_t;\n"
        "typedef __WCHAR_TYPE__ wchar_t;\n"
        "typedef struct __max_align { long long __integer; long double __floating; } max_align_t;\n"
        DEFINE("offsetof(type, member)", "__builtin_offsetof(type, member)"))},
    {"stdarg.h", GUARDED("_STDARG_H",
        "typedef __builtin_va_list va_list, __gnuc_va_list;\n"
        DEFINE("va_start(list, last)", "__builtin_va_start(list, last)")
        DEFINE("va_arg(list, type)", "__builtin_va_arg(list, type)")
        DEFINE("va_end(list)", "__builtin_va_end(list)")
        DEFINE("va_copy(to, from)", "__builtin_va_copy(to, from)")
        DEFINE("__va_copy(to, from)", "__builtin_va_copy(to, from)"))},
    {"stdbool.h", GUARDED("_STDBOOL_H",
        DEFINE("bool", "_Bool") DEFINE("true", "1") DEFINE("false", "0")
        DEFINE("__bool_true_false_are_defined", "1"))},
    {"stdalign.h", GUARDED("_STDALIGN_H",
        DEFINE("alignas", "_Alignas") DEFINE("alignof", "_Alignof")
        DEFINE("__alignas_is_defined", "1") DEFINE("__alignof_is_defined", "1"))},
    {"stdnoreturn.h", DEFINE("noreturn", "_Noreturn")},
    {"iso646.h",
        DEFINE("and", "&&") DEFINE("and_eq", "&=") DEFINE("bitand", "&") DEFINE("bitor", "|")
        DEFINE("compl", "~") DEFINE("not", "!") DEFINE("not_eq", "!=") DEFINE("or", "||")
        DEFINE("or_eq", "|=") DEFINE("xor", "^") DEFINE("xor_eq", "^=")},
    {"limits.h", GUARDED("_LIMITS_H",
        PREDEFINED("CHAR_BIT") DEFINE("MB_LEN_MAX", "16") DEFINE("PATH_MAX", "4096")
        DEFINE("SCHAR_MAX", "127") DEFINE("SCHAR_MIN", "(-128)") DEFINE("UCHAR_MAX", "255")
        "#ifdef __CHAR_UNSIGNED__\n"
        DEFINE("CHAR_MIN", "0") DEFINE("CHAR_MAX", "UCHAR_MAX")
        "#else\n"
        DEFINE("CHAR_MIN", "SCHAR_MIN") DEFINE("CHAR_MAX", "SCHAR_MAX")
        "#endif\n"
        SIGNED_RANGE("SHRT") DEFINE("USHRT_MAX", "(__SHRT_MAX__ * 2 + 1)")
        SIGNED_RANGE("INT") DEFINE("UINT_MAX", "(__INT_MAX__ * 2U + 1U)")
        SIGNED_RANGE("LONG") DEFINE("ULONG_MAX", "(__LONG_MAX__ * 2UL + 1UL)")
        DEFINE("LLONG_MAX", "__LONG_LONG_MAX__") DEFINE("LLONG_MIN", "(-__LONG_LONG_MAX__ - 1)")
        DEFINE("ULLONG_MAX", "(__LONG_LONG_MAX__ * 2ULL + 1ULL)")
        DEFINE("SSIZE_MAX", "__PTRDIFF_MAX__"))},
    {"float.h", GUARDED("_FLOAT_H",
        PREDEFINED("FLT_RADIX") PREDEFINED("FLT_EVAL_METHOD") PREDEFINED("DECIMAL_DIG")
        DEFINE("FLT_ROUNDS", "1")
        FLOATING_LIMITS("FLT") FLOATING_LIMITS("DBL") FLOATING_LIMITS("LDBL"))},
    {"bits/loose_integers.h", EACH_WIDTH("int_least", "INT_LEAST") EACH_WIDTH("int_fast", "INT_FAST")},
    {"stdint.h", GUARDED("_STDINT_H",
        "#include <bits/loose_integers.h>\n"
        EACH_WIDTH("int", "INT") INTEGER_PAIR("intptr", "INTPTR") INTEGER_PAIR("intmax", "INTMAX")
        INTEGER_CONSTANTS("INT8") INTEGER_CONSTANTS("INT16") INTEGER_CONSTANTS("INT32")
        INTEGER_CONSTANTS("INT64") INTEGER_CONSTANTS("INTMAX")
        SIGNED_RANGE("PTRDIFF") SIGNED_RANGE("SIG_ATOMIC") PREDEFINED("SIZE_MAX")
        PREDEFINED("WCHAR_MIN") PREDEFINED("WCHAR_MAX")
        DEFINE("WINT_MIN", "0U") DEFINE("WINT_MAX", "0xffffffffU"))},
    {"bits/exact_formats.h", EXACT_FORMATS("") EXACT_FORMATS("LEAST")},
    {"inttypes.h", GUARDED("_INTTYPES_H",
        "#include <stdint.h>\n"
        "typedef struct __imaxdiv { intmax_t quot; intmax_t rem; } imaxdiv_t;\n"
        "#if __SIZEOF_LONG__ == 8\n"
        DEFINE("__LENGTH_64", "\"l\"") DEFINE("__LENGTH_FAST", "\"l\"")
        "#else\n"
        DEFINE("__LENGTH_64", "\"ll\"") DEFINE("__LENGTH_FAST", "")
        "#endif\n"
        "#if __SIZEOF_POINTER__ == 8\n"
        DEFINE("__LENGTH_POINTER", "__LENGTH_64")
        "#else\n"
        DEFINE("__LENGTH_POINTER", "")
        "#endif\n"
        "#include <bits/exact_formats.h>\n"
        FORMATS("FAST8", "", "\"hh\"") FORMATS("FAST16", "__LENGTH_FAST", "__LENGTH_FAST")
        FORMATS("FAST32", "__LENGTH_FAST", "__LENGTH_FAST")
        FORMATS("FAST64", "__LENGTH_64", "__LENGTH_64") FORMATS("MAX", "__LENGTH_64", "__LENGTH_64")
        FORMATS("PTR", "__LENGTH_POINTER", "__LENGTH_POINTER"))},
    {"tgmath.h", GUARDED("_TGMATH_H",
        "#include <math.h>\n"
        DEFINE("__REAL(x)", "_Generic((x), float: 0.0f, long double: 0.0L, default: 0.0)")
        DEFINE("__PICK(name, x)", "_Generic(x, float: name##f, long double: name##l, default: name)")
        DEFINE("__GENERIC_1(name, x, ...)", "__PICK(name, __REAL(x))(x, ##__VA_ARGS__)")
        DEFINE("__GENERIC_2(name, x, y, ...)", "__PICK(name, __REAL(x) + __REAL(y))(x, y, ##__VA_ARGS__)")
        GENERIC_1("acos") GENERIC_1("asin") GENERIC_1("atan") GENERIC_1("acosh") GENERIC_1("asinh")
        GENERIC_1("atanh") GENERIC_1("cos") GENERIC_1("sin") GENERIC_1("tan") GENERIC_1("cosh")
        GENERIC_1("sinh") GENERIC_1("tanh") GENERIC_1("exp") GENERIC_1("log") GENERIC_1("sqrt")
        GENERIC_1("fabs") GENERIC_1("cbrt") GENERIC_1("ceil") GENERIC_1("erf") GENERIC_1("erfc")
        GENERIC_1("exp2") GENERIC_1("expm1") GENERIC_1("floor") GENERIC_1("frexp") GENERIC_1("ilogb")
        GENERIC_1("ldexp") GENERIC_1("lgamma") GENERIC_1("llrint") GENERIC_1("llround")
        GENERIC_1("log10") GENERIC_1("log1p") GENERIC_1("log2") GENERIC_1("logb") GENERIC_1("lrint")
        GENERIC_1("lround") GENERIC_1("nearbyint") GENERIC_1("nexttoward") GENERIC_1("rint")
        GENERIC_1("round") GENERIC_1("scalbn") GENERIC_1("scalbln") GENERIC_1("tgamma")
        GENERIC_1("trunc") GENERIC_2("pow") GENERIC_2("atan2") GENERIC_2("copysign") GENERIC_2("fdim")
        GENERIC_2("fmax") GENERIC_2("fmin") GENERIC_2("fmod") GENERIC_2("hypot")
        GENERIC_2("nextafter") GENERIC_2("remainder") GENERIC_2("remquo")
        DEFINE("fma(x, y, z)", "__PICK(fma, __REAL(x) + __REAL(y) + __REAL(z))(x, y, z)"))},
    {NULL, NULL},
};
// clang-format on
