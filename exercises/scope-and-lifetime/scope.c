#include <stdlib.h>

int *make(int start) {
    int *cell = malloc(sizeof *cell);
    *cell = start;
    return cell;
}

void use(int *p) {
    *p += 1;
}

int main(void) {
    int *first = make(1);
    int *second = make(2);
    for (int i = 0; i < 2; i++) {
        int step = i;
        *second += step;
    }
    free(first);
    use(second);
    free(second);
    return 0;
}
