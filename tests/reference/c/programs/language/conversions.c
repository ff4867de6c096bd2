// Promotions and conversions, both folded and at run time.
#include <stdio.h>

#define SHOW(value) printf("%d: %lld\n", __LINE__, (long long)(value))

#define TYPES(X, ...) X(_Bool, __VA_ARGS__) X(signed char, __VA_ARGS__) X(unsigned char, __VA_ARGS__) \
    X(short, __VA_ARGS__) X(unsigned short, __VA_ARGS__) X(int, __VA_ARGS__) X(unsigned, __VA_ARGS__) \
    X(long, __VA_ARGS__) X(unsigned long long, __VA_ARGS__)
#define BOTH(type, left, sign, right) { \
    type a = left; \
    typeof(right) b = right; \
    printf(" %lld %lld", (long long)((type)left sign right), (long long)(a sign b)); \
}
#define UPDATE(type, left, sign, right) { type a = left; printf(" %lld", (long long)(a sign right)); }
#define STEP(type, start) { type a = start, b = start; a++; --b; printf(" %lld %lld", (long long)a, (long long)b); }
#define REAL(type, start) { type a = start; printf(" %a %a %La", (float)a, (double)(type)start, (long double)a); }
#define ROW(...) TYPES(__VA_ARGS__) puts("")

enum colour { RED, GREEN = 200, BLUE };
enum sign { MINUS = -1, PLUS = 1 };

static char narrow(int value) { return value; }
static double widen(float value) { return value; }

int main(void) {
    ROW(BOTH, -77, +, 1u);
    ROW(BOTH, -77, -, 1L);
    ROW(BOTH, -77, *, (short)-3);
    ROW(BOTH, -77, /, -5);
    ROW(BOTH, -77, %, 5u);
    ROW(BOTH, -77, %, -5LL);
    ROW(BOTH, -77, >>, 2L);
    ROW(BOTH, 77, <<, (char)20);
    ROW(BOTH, -77, &, 0xfffffff0);
    ROW(BOTH, -77, ^, -1);
    ROW(BOTH, -77, <, 1);
    ROW(BOTH, -77, >=, 1u);
    ROW(BOTH, -77, ==, -77L);
    ROW(BOTH, -77, >, 0.5f);
    ROW(BOTH, 256, &&, 0.1);
    ROW(UPDATE, 100, +=, 200);
    ROW(UPDATE, 100, /=, -3);
    ROW(UPDATE, 100, *=, 1.26);
    ROW(UPDATE, -100, /=, 3u);
    ROW(UPDATE, -100, >>=, 3ULL);
    ROW(UPDATE, 1, =, 0x1234567890abcd00);
    ROW(STEP, 0);
    ROW(STEP, 127);
    ROW(STEP, -1);
    ROW(REAL, -1);
    ROW(REAL, 0x7fffffbfffffffff);

    SHOW(narrow(0x1ff));
    printf("%a\n", widen(0.1));
    double large = 1.8e19, small = -0.9;
    SHOW((unsigned long long)large == (unsigned long long)1.8e19);
    SHOW((unsigned)small);
    float sum = 16777216;
    sum += 1;
    sum++;
    SHOW(sum);
    SHOW(0.1f + 0.2f == 0.3f);
    SHOW(0.1 + 0.2 == 0.3);
    double zero = 0, nan = zero / zero;
    SHOW((nan < 1) + (nan >= 1) * 2 + (nan != nan) * 4 + !nan * 8 + (nan ? 16 : 0) + !(nan > 0) * 32);
    SHOW(!-zero + (_Bool)-zero + (1 / -zero < 0) * 2);
    enum colour colour = RED;
    enum sign sign = MINUS;
    SHOW((colour - 1 > 0) + (sign < 0) * 2 + (RED - 1 < 0) * 4 + BLUE);
    SHOW(1 ? -1 : 1u);
    SHOW(colour ? 1.5 : 2);
    SHOW(sizeof(colour ? (char)1 : (short)1));
    SHOW(sizeof 2147483648 + sizeof 0x80000000 + sizeof 'a' + '\xff');
    SHOW((long)(char *)-1 + (int)(char *)0x100000002);
}
