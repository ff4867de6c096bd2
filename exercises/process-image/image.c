#include <stdio.h>
#include <stdlib.h>

int limit = 10;
int count = 0;
const int step = 2;

int main(int argc, char **argv) {
    static int runs;
    const int local = 1;
    int *cell = malloc(sizeof *cell);
    *cell = limit + count + step + runs + local + argc;
    printf("%d\n", *cell);
    free(cell);
    return argv[0] == NULL;
}
