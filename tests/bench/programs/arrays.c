// Loops over arrays: a sieve, then an insertion sort.
#include <stdio.h>

enum { LIMIT = 2000000, COUNT = 4000 };
char composite[LIMIT];

int main(void) {
    int primes = 0;
    for (int i = 2; i < LIMIT; i++) {
        if (composite[i]) continue;
        primes++;
        for (int j = 2 * i; j < LIMIT; j += i) composite[j] = 1;
    }

    int a[COUNT];
    for (int i = 0; i < COUNT; i++) a[i] = i * 7919 % 10007;
    for (int i = 1; i < COUNT; i++) {
        int moving = a[i], j = i;
        for (; j > 0 && a[j - 1] > moving; j--) a[j] = a[j - 1];
        a[j] = moving;
    }
    printf("%d %d\n", primes, a[COUNT / 2]);
}
