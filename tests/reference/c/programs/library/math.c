// <math.h> at each precision, its classifications and errno.
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

static const double huge = HUGE_VAL;

int main(void) {
    double (*const unary[])(double) = {sqrt, fabs,  floor, ceil, round, trunc, rint,  cbrt, exp,
                                       exp2, log,   log2,  sin,  cos,   tan,   asin,  acos, atan,
                                       sinh, log10, cosh,  tanh, erf,   log1p, tgamma};
    double (*const binary[])(double, double) = {pow,  fmod, atan2,     hypot,    fmax,
                                                fmin, fdim, remainder, copysign, nextafter};
    double values[] = {0.5, 2.5, -1.5, 10};
    for (int v = 0; v < 4; v++) {
        double x = values[v], whole;
        for (size_t i = 0; i < sizeof unary / sizeof *unary; i++) {
            errno = 0;
            double result = fabs(unary[i](x));
            printf("%.17g/%d ", result, errno);
        }
        for (size_t i = 0; i < sizeof binary / sizeof *binary; i++) {
            printf("%.17g ", binary[i](x, 3));
        }
        int exponent, quotient;
        printf("%g %g %g ", frexp(x, &exponent), modf(x, &whole), remquo(x, 2, &quotient));
        printf("%d %g %d %g %g\n", exponent, whole, quotient, ldexp(x, 3), fma(x, x, 1));
        printf("%ld %lld %d %a %a %.18Lg\n", lround(x), llrint(x), ilogb(x), sinf(x),
               nextafterf(x, 0), expl(x));
    }
    double zero = 0;
    errno = 0;
    printf("%g", log(zero));
    printf(" %d\n", errno);
    errno = 0;
    printf("%g", pow(zero, 2) + exp(-huge));
    printf(" %d ", errno);
    printf("%g", exp(zero - 1000));
    printf(" %d\n", errno);
    double special[] = {zero, -zero, DBL_MIN / 2, FLT_MIN / 2.0, 1, huge, -huge, NAN};
    for (int i = 0; i < 8; i++) {
        double x = special[i];
        printf("%d %d %d %d %d %d %d %d %d\n", fpclassify(x), fpclassify((float)x), isnan(x),
               isinf(x), isfinite(x), isnormal(x), !!signbit(x), isless(x, 1), isunordered(x, 1));
    }
    printf("%.17g %.17g %.17g\n", M_PI, M_E, M_SQRT2);
    return 0;
}
