// Every mix of flags, width and precision on integers, characters, strings and pointers.
#include <inttypes.h>
#include <limits.h>
#include <stddef.h>
#include <stdio.h>

int main(void) {
    const char *flags[] = {"", "-", "+", " ", "#", "0", "-0", "+0", "#0", "+ ", "-#"};
    const char *sizes[] = {"", "1", "7", ".0", ".", ".4", "7.4", "3.0"};
    int values[] = {0, 1, -42, 4660, INT_MIN};
    for (const char *letter = "diuoxX"; *letter; letter++) {
        for (size_t f = 0; f < sizeof flags / sizeof *flags; f++) {
            for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++) {
                char format[20];
                sprintf(format, "[%%%s%s%c]", flags[f], sizes[s], *letter);
                for (int v = 0; v < 5; v++) {
                    printf("%d", printf(format, values[v]));
                }
                putchar('\n');
            }
        }
    }
    printf("%hhd %hhu %hd %hx\n", 200, 456, 40000, -1);
    printf("%ld %lu %lld %llx %llo\n", LONG_MIN, ULONG_MAX, LLONG_MIN, ULLONG_MAX, ULLONG_MAX);
    printf("%zu %zd %td %jd %ju\n", sizeof(int), (size_t)-1, (ptrdiff_t)-3, INTMAX_MIN, UINTMAX_MAX);
    printf("%" PRId64 " %" PRIX32 " %" PRIuFAST16 "\n", INT64_MAX, UINT32_MAX, UINT_FAST16_MAX);
    printf("[%*d] [%*d] [%.*d] [%.*d] [%*.*s]\n", 5, 1, -5, 2, 3, 3, -3, 4, 6, 2, "abc");
    printf("[%c] [%3c] [%-3c] [%05s] [%.0s] [%%] [%5%]\n", 'a', 'b', 'c' + 256, "d", "e");
    printf("[%p] [%8p] [%p] [%-12p]\n", NULL, NULL, (void *)0x1234, (void *)0xabc);
    printf("%2$s %1$d %2$s %3$*1$d\n", 4, "two", 3);

    // Mismatches that a real machine gets right.
    printf("%d %d %u %ld %lu %x\n", 7u, sizeof(long), -1, 5, 6u, (void *)255);

    char unterminated[3] = {'a', 'b', 'c'};
    int count;
    signed char small;
    printf("%.3s%n and %hhn\n", unterminated, &count, &small);
    printf("%d %d\n", count, small);

    char cut[5];
    printf("%d ", snprintf(cut, sizeof cut, "%d", 1234567));
    printf("%s %d %d\n", cut, snprintf(NULL, 0, "%100000d", 1), snprintf(cut, 1, "abc"));
    return 0;
}
