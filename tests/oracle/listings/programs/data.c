#include <stdio.h>
#include <stdlib.h>

int table[4] = {1, -2, 3};
static long total;
const char *label = "stack\t\"s\"";

int twice(int n) {
    static int calls;
    return 2 * n + ++calls;
}

int (*chosen)(int) = twice;

int pick(int n) {
    switch (n) {
    case 0: return twice(10);
    case 1: return table[1];
    case 2: return chosen(n);
    case 3: return label[n];
    case 4: return -n;
    default: return 0;
    }
}

long length(const char *text) {
    const char *end = text;
    while (*end) end++;
    return end - text;
}

int main(void) {
    int count = table[2];
    int sized[count];
    int *block = malloc(2 * sizeof *block);
    for (int i = 0; i < 6; i++) total += pick(i);
    sized[1] = block[1] = length(label);
    printf("%ld %s %d %d %d %d %c\n", total, label, 1, 2, sized[1], block[1], 'x');
    free(block);
    return total;
}
