// Only preprocessed, never compiled.
#define ONE 1
#define HAS_ONE defined(ONE) && defined ONE
#define add(a, b) ((a) + (b))
#if HAS_ONE && !defined TWO && unknown == 0 && add(ONE, 2) == 3 && add == 0
defined_and_names
#endif
#if -1 < 0 && -1 > 0u && 0xFFFFFFFF > -1 && 0xFFFFFFFFFFFFFFFF > 0 && (1 ? -1 : 0u) > 0
signedness
#endif
#if 2147483647 + 1 > 0 && 1 << 62 > 0 && -8 >> 1 == -4 && 1 << -1 == 0 && -1 >> 70 == -1
width
#endif
#if -7 / 2 == -3 && -7 % 2 == -1 && 7 / -2 == -3 && 7 % -2 == 1 && -1 / 2u > 1
division
#endif
#if (0 && 1 / 0) || (1 || 1 % 0) && (1 ? 2 : 1 / 0) && (0 ? 1 / 0 : 3)
short_circuit
#endif
#if 1 + 2 * 3 == 7 && (1 | 2 ^ 3 & 4) == 3 && 10 - 3 - 2 == 5 && ~0 == -1 && (1, 2) == 2
precedence
#endif
#if 1 <= 1 && 1 >= 1 && !(1 < 1) && !(1 > 1) && 1 != 2 && !(2 <= 1) && !(1 == 2) && +1
comparisons
#endif
#if 'a' == 97 && '\n' == 10 && L'é' == 233 && 0b101 == 5 && 010 == 8
literals
#endif

#if 0
  it's not read: "nor this
  #nonsense
  #if 1 / 0
    #error no
  #else
    #error no
  #endif
  /*
  #endif
  */
#elif 0
no
#elifdef ONE
second_branch
#elif 1 / 0
no
#else
no
#endif
#ifndef ONE
no
#elifndef ONE
no
#else trailing words
last_branch
#endif trailing words
#
  # /* comment */ define SPACED 1
SPACED
#warning only a warning

#if defined __has_include && __has_include("part.h") && !__has_include(<absent/nowhere.h>)
has_include
#endif
#if __has_attribute(packed) && __has_attribute(__aligned__) && !__has_attribute(no_such)
has_attribute
#endif
#if __has_builtin(__builtin_expect) && !__has_builtin(__builtin_no_such)
has_builtin
#endif
__has_attribute(mode) __has_builtin(__builtin_offsetof) __has_builtin(__builtin_va_arg)
__has_builtin(__builtin_va_start) __has_builtin(__builtin_setjmp) __has_builtin(__builtin_inff)
__has_builtin(__builtin_huge_val) __has_builtin(__builtin_expect_with_probability)

#define HEADER "part.h"
#include HEADER
#include "part.h"
__INCLUDE_LEVEL__ __COUNTER__ __COUNTER__ __FILE_NAME__

#pragma push_macro("ONE")
#undef ONE
ONE
#define ONE 2
ONE
#pragma pop_macro("ONE")
ONE
_Pragma("push_macro(\"ONE\")")
#undef ONE
_Pragma("pop_macro(\"ONE\")")
ONE

#define here(a) __LINE__ a
__LINE__ here(
    __LINE__
)
#line 500

__LINE__
#define NUMBER 700
#line NUMBER "other\\name.c"
__LINE__ __FILE__
# 33 "marked.c"
__LINE__ __FILE__
