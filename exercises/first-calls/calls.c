#include <stdio.h>

void inner(int n) {
    printf("inner %d\n", n);
}

void outer(int n) {
    printf("outer starts\n");
    inner(n + 1);
    printf("outer ends\n");
}

int main(void) {
    outer(${n});
    inner(0);
    return 0;
}
