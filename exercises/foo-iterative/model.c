#include <stdio.h>

void foo(int a) {
    int waiting[16];
    int count = 0;
    waiting[count++] = a;
    while (count > 0) {
        int next = waiting[--count];
        printf("%d\n", next);
        if (next > 1) {
            // Last in, first out: the call to be made first is pushed last.
            waiting[count++] = next - 2;
            waiting[count++] = next - 1;
        }
    }
}
