// No expression here holds two calls side by side, so the trace must equal gcc's exactly.
#include <stdarg.h>
#include <stdio.h>

static int is_odd(unsigned n);

static int is_even(unsigned n) {
    return n == 0 || is_odd(n - 1);
}

static int is_odd(unsigned n) {
    return n != 0 && is_even(n - 1);
}

static int ackermann(int m, int n) {
    if (m == 0) {
        return n + 1;
    }
    return ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}

static void hanoi(int discs, char from, char to, char spare) {
    if (discs > 0) {
        hanoi(discs - 1, from, spare, to);
        printf("%c%c ", from, to);
        hanoi(discs - 1, spare, to, from);
    }
}

static long count_down(long n, long total) {
    return n == 0 ? total : count_down(n - 1, total + n);
}

struct range {
    long low, high, steps;
};

static struct range narrow(struct range range) {
    if (range.low >= range.high) {
        return range;
    }
    return narrow((struct range){range.low + 1, range.high - 2, range.steps + 1});
}

static inline int twice(int n) {
    return 2 * n;
}

static int apply_all(int value, int count, ...) {
    va_list functions;
    va_start(functions, count);
    while (count-- > 0) {
        value = va_arg(functions, int (*)(int))(value);
    }
    va_end(functions);
    return value;
}

static int rows(int n) {
    int row[n];
    row[n - 1] = n > 1 ? rows(n - 1) : 0;
    return row[n - 1] + (int)sizeof row;
}

int main(void) {
    static int entries;
    if (entries++ > 0) {
        return entries < 3 ? main() : entries;
    }
    printf("%d\n", is_even(9));
    printf("%d\n", ackermann(2, 3));
    hanoi(4, 'a', 'c', 'b');
    printf("%ld\n", count_down(5000, 0));
    printf("%ld\n", narrow((struct range){0, 20, 0}).steps);
    printf("%d\n", apply_all(3, 2, twice, rows));
    printf("%zu\n", sizeof ackermann(9, 9));
    return main();
}
