// The values and types of the headers' macros.
#include <float.h>
#include <inttypes.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <stdnoreturn.h>
#include <tgmath.h>

#define TYPE(x)                                                                                  \
    _Generic((x), int: "int", unsigned: "unsigned", long: "long", unsigned long: "unsigned long", \
             long long: "long long", unsigned long long: "unsigned long long", float: "float",   \
             double: "double", long double: "long double")
#define SHOW(x) printf("%s: %s %Lg %llx\n", #x, TYPE(x), (long double)(x), (x) + 0ULL)
#define REAL(x) printf("%s: %s %.18Lg\n", #x, TYPE(x), (long double)(x))

#if UINT_MAX < INT_MAX or not(SIZE_MAX > 0) or INT64_MIN >= 0
#error the limits must work in conditions
#endif

int main(void) {
    SHOW(CHAR_BIT), SHOW(CHAR_MIN), SHOW(CHAR_MAX), SHOW(UCHAR_MAX), SHOW(SHRT_MIN);
    SHOW(USHRT_MAX), SHOW(INT_MIN), SHOW(UINT_MAX), SHOW(LONG_MIN), SHOW(ULONG_MAX);
    SHOW(LLONG_MIN), SHOW(ULLONG_MAX), SHOW(INT8_MIN), SHOW(UINT16_MAX), SHOW(UINT32_MAX);
    SHOW(INT64_MIN), SHOW(INT_LEAST16_MAX), SHOW(UINT_FAST8_MAX), SHOW(INT_FAST32_MIN);
    SHOW(INTPTR_MIN), SHOW(UINTMAX_MAX), SHOW(PTRDIFF_MIN), SHOW(SIZE_MAX), SHOW(WCHAR_MIN);
    SHOW(UINT8_C(1)), SHOW(UINT32_C(1)), SHOW(INT64_C(1)), SHOW(UINTMAX_C(1)), SHOW(RAND_MAX);
    SHOW(EOF), SHOW(BUFSIZ), SHOW(true), SHOW(alignof(max_align_t)), SHOW(offsetof(div_t, rem));
    SHOW(FLT_DIG), SHOW(DBL_MANT_DIG), SHOW(LDBL_MIN_10_EXP), SHOW(DECIMAL_DIG);
    REAL(FLT_MAX), REAL(FLT_TRUE_MIN), REAL(DBL_EPSILON), REAL(DBL_MIN), REAL(LDBL_EPSILON);
    REAL(sqrt(4)), REAL(sqrt(4.0f)), REAL(pow(2.0f, 2)), REAL(fmax(1, 2.0L)), REAL(ldexp(1.0f, 2));
    puts(PRId8 " " SCNd8 " " PRIu64 " " PRIxPTR " " SCNuFAST16 " " PRIXMAX " " SCNoLEAST16);
    return 0;
}
