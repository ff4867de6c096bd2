// The types and macros of the hosted library's headers, with glibc's values. As in glibc, the
// common headers also bring in the most used names of POSIX.
#include "reference/c/library/entries.h"

// clang-format off
#define SEEK_ORIGINS DEFINE("SEEK_SET", "0") DEFINE("SEEK_CUR", "1") DEFINE("SEEK_END", "2")

const LibraryHeader hosted_headers[] = {
    {"stdio.h", GUARDED("_STDIO_H",
        "#include <bits/size.h>\n"
        "typedef struct __file { int __descriptor; } FILE;\n"
        "typedef long fpos_t, off_t;\n"
        "typedef __PTRDIFF_TYPE__ ssize_t;\n"
        "typedef __builtin_va_list va_list;\n"
        DEFINE("stdin", "stdin") DEFINE("stdout", "stdout") DEFINE("stderr", "stderr")
        DEFINE("EOF", "(-1)") DEFINE("BUFSIZ", "8192") DEFINE("FILENAME_MAX", "4096")
        DEFINE("FOPEN_MAX", "16") DEFINE("L_tmpnam", "20") DEFINE("TMP_MAX", "238328")
        DEFINE("_IOFBF", "0") DEFINE("_IOLBF", "1") DEFINE("_IONBF", "2") SEEK_ORIGINS)},
    {"stdlib.h", GUARDED("_STDLIB_H",
        "#include <sys/types.h>\n"
        "#include <alloca.h>\n"
        "typedef __WCHAR_TYPE__ wchar_t;\n"
        "typedef struct __div { int quot; int rem; } div_t;\n"
        "typedef struct __ldiv { long quot; long rem; } ldiv_t;\n"
        "typedef struct __lldiv { long long quot; long long rem; } lldiv_t;\n"
        DEFINE("EXIT_SUCCESS", "0") DEFINE("EXIT_FAILURE", "1") DEFINE("RAND_MAX", "2147483647")
        DEFINE("MB_CUR_MAX", "(__longest_character())"))},
    {"string.h", "#include <bits/size.h>\n"},
    {"strings.h", "#include <bits/size.h>\n"},
    {"memory.h", "#include <bits/size.h>\n"},
    {"malloc.h", "#include <stddef.h>\n#include <stdio.h>\n"},
    {"ctype.h", "\n"},
    {"alloca.h",
        "#include <bits/size.h>\n"
        "#undef alloca\n"
        DEFINE("alloca(size)", "__builtin_alloca(size)")},
    {"sys/types.h", GUARDED("_SYS_TYPES_H",
        "#include <bits/size.h>\n"
        "typedef __PTRDIFF_TYPE__ ssize_t;\n"
        "typedef long off_t, time_t, clock_t;\n"
        "typedef int pid_t;\n"
        "typedef unsigned mode_t, uint;\n"
        "typedef unsigned short ushort;\n"
        "typedef unsigned long ulong;\n"
        "typedef signed char int8_t; typedef short int16_t; typedef int int32_t;\n"
        "typedef __INT64_TYPE__ int64_t;\n")},
    {"unistd.h", GUARDED("_UNISTD_H",
        "#include <bits/size.h>\n"
        "typedef __PTRDIFF_TYPE__ ssize_t;\n"
        "typedef __INTPTR_TYPE__ intptr_t;\n"
        "typedef long off_t;\n"
        "typedef int pid_t;\n"
        "typedef unsigned useconds_t;\n"
        DEFINE("STDIN_FILENO", "0") DEFINE("STDOUT_FILENO", "1") DEFINE("STDERR_FILENO", "2")
        DEFINE("F_OK", "0") DEFINE("W_OK", "2") DEFINE("R_OK", "4") SEEK_ORIGINS)},
    // It has no guard, since each inclusion follows NDEBUG anew.
    {"assert.h",
        "#undef assert\n"
        "#ifdef NDEBUG\n"
        DEFINE("assert(...)", "((void)0)")
        "#else\n"
        DEFINE("assert(...)",
               "((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __func__))")
        "#endif\n"
        "#undef static_assert\n"
        DEFINE("static_assert", "_Static_assert")},
    {"errno.h", GUARDED("_ERRNO_H",
        DEFINE("errno", "(*__errno_location())")
        DEFINE("EPERM", "1") DEFINE("ENOENT", "2") DEFINE("ESRCH", "3") DEFINE("EINTR", "4")
        DEFINE("EIO", "5") DEFINE("ENXIO", "6") DEFINE("E2BIG", "7") DEFINE("ENOEXEC", "8")
        DEFINE("EBADF", "9") DEFINE("ECHILD", "10") DEFINE("EAGAIN", "11") DEFINE("ENOMEM", "12")
        DEFINE("EACCES", "13") DEFINE("EFAULT", "14") DEFINE("ENOTBLK", "15") DEFINE("EBUSY", "16")
        DEFINE("EEXIST", "17") DEFINE("EXDEV", "18") DEFINE("ENODEV", "19") DEFINE("ENOTDIR", "20")
        DEFINE("EISDIR", "21") DEFINE("EINVAL", "22") DEFINE("ENFILE", "23") DEFINE("EMFILE", "24")
        DEFINE("ENOTTY", "25") DEFINE("ETXTBSY", "26") DEFINE("EFBIG", "27") DEFINE("ENOSPC", "28")
        DEFINE("ESPIPE", "29") DEFINE("EROFS", "30") DEFINE("EMLINK", "31") DEFINE("EPIPE", "32")
        DEFINE("EDOM", "33") DEFINE("ERANGE", "34") DEFINE("EDEADLK", "35")
        DEFINE("ENAMETOOLONG", "36") DEFINE("ENOLCK", "37") DEFINE("ENOSYS", "38")
        DEFINE("ENOTEMPTY", "39") DEFINE("EOVERFLOW", "75") DEFINE("EILSEQ", "84"))},
    {"math.h", GUARDED("_MATH_H",
        "typedef float float_t; typedef double double_t;\n"
        DEFINE("HUGE_VAL", "(__builtin_huge_val())") DEFINE("HUGE_VALF", "(__builtin_huge_valf())")
        DEFINE("HUGE_VALL", "(__builtin_huge_vall())") DEFINE("INFINITY", "(__builtin_inff())")
        DEFINE("NAN", "(__builtin_nanf(\"\"))")
        DEFINE("FP_NAN", "0") DEFINE("FP_INFINITE", "1") DEFINE("FP_ZERO", "2")
        DEFINE("FP_SUBNORMAL", "3") DEFINE("FP_NORMAL", "4")
        DEFINE("FP_ILOGB0", "(-__INT_MAX__ - 1)") DEFINE("FP_ILOGBNAN", "(-__INT_MAX__ - 1)")
        DEFINE("MATH_ERRNO", "1") DEFINE("MATH_ERREXCEPT", "2") DEFINE("math_errhandling", "3")
        DEFINE("fpclassify(x)", "__classify(x, sizeof(x))")
        DEFINE("isnormal(x)", "(fpclassify(x) == FP_NORMAL)")
        DEFINE("isnan(x)", "__builtin_isnan(x)") DEFINE("isinf(x)", "__builtin_isinf_sign(x)")
        DEFINE("isfinite(x)", "__builtin_isfinite(x)") DEFINE("signbit(x)", "__builtin_signbit(x)")
        DEFINE("M_E", "2.7182818284590452354") DEFINE("M_LOG2E", "1.4426950408889634074")
        DEFINE("M_LOG10E", "0.43429448190325182765") DEFINE("M_LN2", "0.69314718055994530942")
        DEFINE("M_LN10", "2.30258509299404568402") DEFINE("M_PI", "3.14159265358979323846")
        DEFINE("M_PI_2", "1.57079632679489661923") DEFINE("M_PI_4", "0.78539816339744830962")
        DEFINE("M_1_PI", "0.31830988618379067154") DEFINE("M_2_PI", "0.63661977236758134308")
        DEFINE("M_2_SQRTPI", "1.12837916709551257390") DEFINE("M_SQRT2", "1.41421356237309504880")
        DEFINE("M_SQRT1_2", "0.70710678118654752440"))},
    {"setjmp.h", GUARDED("_SETJMP_H",
        "typedef struct __jump_buffer { long long __words[4]; } jmp_buf[1], sigjmp_buf[1];\n"
        DEFINE("setjmp(buffer)", "__builtin_setjmp(buffer)")
        DEFINE("_setjmp(buffer)", "__builtin_setjmp(buffer)")
        DEFINE("sigsetjmp(buffer, saves_mask)", "__builtin_setjmp(buffer)")
        DEFINE("longjmp(buffer, value)", "__builtin_longjmp(buffer, value)")
        DEFINE("_longjmp(buffer, value)", "__builtin_longjmp(buffer, value)")
        DEFINE("siglongjmp(buffer, value)", "__builtin_longjmp(buffer, value)"))},
    {"signal.h", GUARDED("_SIGNAL_H",
        "#include <bits/size.h>\n"
        "typedef int sig_atomic_t;\n"
        DEFINE("SIG_DFL", "((void (*)(int))0)") DEFINE("SIG_IGN", "((void (*)(int))1)")
        DEFINE("SIG_ERR", "((void (*)(int))-1)")
        DEFINE("SIGINT", "2") DEFINE("SIGILL", "4") DEFINE("SIGABRT", "6") DEFINE("SIGFPE", "8")
        DEFINE("SIGKILL", "9") DEFINE("SIGUSR1", "10") DEFINE("SIGSEGV", "11")
        DEFINE("SIGUSR2", "12") DEFINE("SIGALRM", "14") DEFINE("SIGTERM", "15"))},
    {"time.h", GUARDED("_TIME_H",
        "#include <bits/size.h>\n"
        "typedef long time_t, clock_t;\n"
        "typedef int clockid_t;\n"
        "struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday,"
        " tm_isdst; };\n"
        "struct timespec { time_t tv_sec; long tv_nsec; };\n"
        DEFINE("CLOCKS_PER_SEC", "((clock_t)1000000)") DEFINE("TIME_UTC", "1")
        DEFINE("CLOCK_REALTIME", "0") DEFINE("CLOCK_MONOTONIC", "1"))},
    {"sys/time.h", GUARDED("_SYS_TIME_H",
        "#include <bits/size.h>\n"
        "typedef long time_t, suseconds_t;\n"
        "struct timeval { time_t tv_sec; suseconds_t tv_usec; };\n")},
    {"locale.h", GUARDED("_LOCALE_H",
        "#include <bits/size.h>\n"
        "struct lconv { char *decimal_point, *thousands_sep, *grouping, *int_curr_symbol,"
        " *currency_symbol, *mon_decimal_point, *mon_thousands_sep, *mon_grouping, *positive_sign,"
        " *negative_sign; char int_frac_digits, frac_digits, p_cs_precedes, p_sep_by_space,"
        " n_cs_precedes, n_sep_by_space, p_sign_posn, n_sign_posn, int_p_cs_precedes,"
        " int_p_sep_by_space, int_n_cs_precedes, int_n_sep_by_space, int_p_sign_posn,"
        " int_n_sign_posn; };\n"
        DEFINE("LC_CTYPE", "0") DEFINE("LC_NUMERIC", "1") DEFINE("LC_TIME", "2")
        DEFINE("LC_COLLATE", "3") DEFINE("LC_MONETARY", "4") DEFINE("LC_MESSAGES", "5")
        DEFINE("LC_ALL", "6"))},
    {"bits/mbstate.h", GUARDED("__MBSTATE_H",
        "#include <bits/size.h>\n"
        "typedef struct __mbstate { unsigned __words[2]; } mbstate_t;\n")},
    {"uchar.h", GUARDED("_UCHAR_H",
        "#include <bits/mbstate.h>\n"
        "typedef __CHAR16_TYPE__ char16_t; typedef __CHAR32_TYPE__ char32_t;\n")},
    {"wctype.h", GUARDED("_WCTYPE_H",
        "typedef unsigned wint_t; typedef unsigned long wctype_t; typedef int wctrans_t;\n"
        DEFINE("WEOF", "(0xffffffffu)"))},
    {"wchar.h", GUARDED("_WCHAR_H",
        "#include <bits/mbstate.h>\n"
        "#include <wctype.h>\n"
        "typedef __WCHAR_TYPE__ wchar_t;\n"
        "typedef struct __file FILE;\n"
        DEFINE("WCHAR_MIN", "__WCHAR_MIN__") DEFINE("WCHAR_MAX", "__WCHAR_MAX__"))},
    {NULL, NULL},
};
// clang-format on
