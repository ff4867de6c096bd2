#include <stdio.h>

int *squares(int count) {
    int values[10];
    for (int i = 0; i < count; i++) {
        values[i] = i * i;
    }
    return values;
}

int main(void) {
    int *p = squares(3);
    printf("%d\n", p[2]);
    return 0;
}
