// Numbers from text, integer arithmetic, character classes and gcc's bit functions.
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    const char *texts[] = {"", " 42x", "-17", "+0x1F", "0x", "0xg", "0777", "089", "zz", "- 1",
                           "9223372036854775807", "9223372036854775808", "-9223372036854775808",
                           "-9223372036854775809", "18446744073709551616", "-18446744073709551615",
                           "1.5e3", "1e", "1e+", ".5", ".", "0e1", "0x.8p1", "0x1p", "1e999",
                           "1e-999", "infinite", "INFINITY", "nan(12)x", "nan(", "0.1"};
    int bases[] = {0, 2, 10, 16, 36};
    for (size_t t = 0; t < sizeof texts / sizeof *texts; t++) {
        const char *text = texts[t];
        char *end;
        for (int b = 0; b < 5; b++) {
            errno = 0;
            long long value = strtoll(text, &end, bases[b]);
            printf("%lld/%td/%d ", value, end - text, errno);
            errno = 0;
            unsigned long other = strtoul(text, &end, bases[b]);
            printf("%lu/%td/%d ", other, end - text, errno);
        }
        errno = 0;
        double real = strtod(text, &end);
        printf("%a/%td/%d ", real, end - text, errno);
        printf("%a %Lg %d %ld %g\n", strtof(text, NULL), strtold(text, NULL), atoi(text),
               atol(text), atof(text));
    }
    div_t small = div(-7, 2);
    lldiv_t large = lldiv(1LL << 40, -3);
    printf("%d %d %lld %lld %ld\n", small.quot, small.rem, large.quot, large.rem, ldiv(9, 4).rem);
    printf("%d %ld %lld %jd\n", abs(-3), labs(-4), llabs(5), imaxdiv(imaxabs(-9), 2).quot);

    for (int c = -2; c < 130; c++) {
        printf("%d %d %d %d %d %d %d %d %d %d %d %d %d %d\n", isalnum(c), isalpha(c), isblank(c),
               iscntrl(c), !!isdigit(c), isgraph(c), islower(c), isprint(c), ispunct(c), isspace(c),
               isupper(c), isxdigit(c), tolower(c), toupper(c));
    }
    for (unsigned bits = 6; bits; bits *= 1000) {
        printf("%d %d %d %d %d %d %d %x %x %llx\n", __builtin_popcount(bits), __builtin_clz(bits),
               __builtin_clzll(bits), __builtin_ctz(bits), __builtin_ffs(bits),
               __builtin_parity(bits), __builtin_clrsb(bits), __builtin_bswap16(bits),
               __builtin_bswap32(bits), (unsigned long long)__builtin_bswap64(bits));
    }
    long long edges[] = {0, 1, -1, 200, INT32_MIN, INT64_MAX, INT64_MIN};
    for (int i = 0; i < 49; i++) {
        long long x = edges[i / 7], y = edges[i % 7], sum;
        unsigned long long difference;
        signed char product;
        printf("%d %d %d ", __builtin_add_overflow(x, y, &sum),
               __builtin_sub_overflow((unsigned long long)x, y, &difference),
               __builtin_mul_overflow(x, (int)y, &product));
        printf("%lld %llu %d\n", sum, difference, product);
    }
    return 0;
}
