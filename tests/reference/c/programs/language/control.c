// Jumps of every kind, into and out of blocks.
#include <stdio.h>

#define SHOW(value) printf("%d: %lld\n", __LINE__, (long long)(value))

#include <setjmp.h>

static int unrolled(int count) {
    int total = 0, rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { total += 1;
    case 3:      total += 10;
    case 2:      total += 100;
    case 1:      total += 1000;
            } while (--rounds);
    }
    return total;
}

static int classify(long long value) {
    switch (value) {
        int hidden;
    default: hidden = -1; return hidden;
    case -5 ... 5: return 0;
    case 1LL << 40: if (0) case 6: return 6; else return 40;
    case -0x7fffffffffffffff - 1: return 63;
    }
}

#define FOUR(n) if (value == n) result = 1; else if (value == n + 1) return 2; else \
    if (value == n + 2) { int local = 3; result = local; } else if (value == n + 3) break; else
static int chain(int value) {
    int result = 0;
    do
        FOUR(0) FOUR(4) FOUR(8) FOUR(12) FOUR(16) FOUR(20) FOUR(24) FOUR(28) FOUR(32) FOUR(36) result = 9;
    while (0);
    return result;
}

static int early(int n) { return 1 + ({ if (n) return 50; 2; }); }
static jmp_buf back;
static void dive(int n) { int pad[n + 1]; pad[n] = n; if (!pad[n]) longjmp(back, 0); dive(n - 1); }
static int noisy(int n) { printf("[%d]", n); return n; }

int main(void) {
    SHOW(unrolled(7));
    SHOW(classify(-5) + classify(6) + classify(1LL << 40) + classify(7) + classify(-0x7fffffffffffffff - 1));
    for (int i = 35; i < 42; i++)
        SHOW(chain(i));
    unsigned char byte = 255;
    switch (byte) { case -1: puts("minus"); break; case 255: puts("top"); }
    switch (-1u) { case -1: puts("converted"); }
    int i = 0;
    goto inside;
    for (; i < 3; i++) {
        int skipped = 5;
    inside:
        skipped = i;
        switch (skipped) { case 1: continue; case 2: break; default: goto out; }
        SHOW(skipped);
    out:;
    }
    do { if (++i < 6) continue; break; } while (noisy(i));
    for (i = 0; i < 5; i++)
        SHOW(i + ({ if (i == 1) continue; if (i == 3) break; i * 10; }));
    SHOW(early(0) + early(1));
    SHOW(({ __label__ done; int n = 0; for (;;) if (++n > 3) goto done; done: n; }));
    SHOW(noisy(0) ?: noisy(4) ?: noisy(5));
    SHOW(noisy(0) && noisy(1) || noisy(2) && !noisy(0) || noisy(9));
    i ? (void)noisy(7) : (void)0;
    volatile int landings = 0;
    if (setjmp(back) < 2 && ++landings < 3)
        dive(4);
    SHOW(landings);
    if (0) { unreached: puts("reached"); return 3; }
    while (1) goto unreached;
}
