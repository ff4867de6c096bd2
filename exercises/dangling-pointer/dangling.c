#include <stdio.h>

int *larger(int a, int b) {
    int best = a > b ? a : b;
    int *found = &best;
    return found;
}

int main(void) {
    int *p = larger(${n}, 5);
    int copy = 0;
    copy = *p;
    printf("%d\n", copy);
    return 0;
}
