// C leaves the order of these calls open; the tree of calls is the same in every order.
#include <stdio.h>

static int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int height(int node) {
    return node > 20 ? 0 : 1 + larger(height(2 * node), height(2 * node + 1));
}

int main(void) {
    printf("%d %d\n", fibonacci(10), height(1));
}
