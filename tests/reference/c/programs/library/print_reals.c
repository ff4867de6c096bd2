// Floating conversions, with their flags and special values.
#include <float.h>
#include <math.h>
#include <stdio.h>

int main(void) {
    const char *styles[] = {"", "#", "+", " ", "012", "-12", ".0", "#.0", "+015.3", ".20"};
    double values[] = {0, -0.0, 0.5, 2.5, -123.456, 1e-5, 1e15, DBL_MIN, INFINITY, -INFINITY, NAN};
    for (const char *letter = "fFeEgGaA"; *letter; letter++) {
        for (size_t s = 0; s < sizeof styles / sizeof *styles; s++) {
            char format[20];
            sprintf(format, "[%%%s%c]", styles[s], *letter);
            for (size_t v = 0; v < sizeof values / sizeof *values; v++) {
                printf(format, values[v]);
            }
            putchar('\n');
        }
    }
    printf("%f %lf %g\n", DBL_MAX, 1.5f, FLT_EPSILON);
    printf("%Lf %.15Le %Lg\n", 1.25L, 1.0L / 3, LDBL_MAX);

    static char wide[20010];
    int length = sprintf(wide, "%.20000e", 0.1);
    printf("%d %.60s %s\n", length, wide, wide + length - 10);
    return 0;
}
