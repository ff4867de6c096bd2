#include <stdio.h>

void foo(int a) {
    printf("%d\n", a);
    if (a <= 1) return;
    foo(a - 1);
    foo(a - 2);
}

int main(void) {
    foo(3);
    return 0;
}
