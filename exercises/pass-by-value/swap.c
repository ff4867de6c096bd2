#include <stdio.h>

void swap_copies(int a, int b) {
    int t = a;
    a = b;
    b = t;
}

void swap(int *p, int *q) {
    int t = *p;
    *p = *q;
    *q = t;
}

int main(void) {
    int x = ${x}, y = 9;
    swap_copies(x, y);
    printf("%d %d\n", x, y);
    swap(&x, &y);
    printf("%d %d\n", x, y);
    return 0;
}
