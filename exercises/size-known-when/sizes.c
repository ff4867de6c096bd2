#include <stdlib.h>

#define ROWS 4

int table[ROWS];

int main(void) {
    int n = 10;
    int fixed[ROWS * 2];
    int varying[n];
    int *block = malloc(n * sizeof *block);
    fixed[0] = varying[0] = block[0] = table[0];
    free(block);
    return 0;
}
