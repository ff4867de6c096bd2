#include <stdio.h>

void digits(int n) {
    if (n == 0) {
        return;
    }
    printf("down %d\n", n % 10);
    digits(n / 10);
    printf("up %d\n", n % 10);
}

int main(void) {
    digits(${n});
    return 0;
}
