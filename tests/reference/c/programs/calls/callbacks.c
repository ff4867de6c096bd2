// The library's own frames are in no trace, but those of the functions that it calls are.
#include <stdio.h>
#include <stdlib.h>

static int key_of(const void *item) {
    return *(const int *)item % 10;
}

static int by_key(const void *left, const void *right) {
    const int first = key_of(left);
    const int second = key_of(right);
    printf("%d?%d ", *(const int *)left, *(const int *)right);
    return first - second;
}

static void farewell(void) {
    puts("farewell");
}

static void tidy(void) {
    farewell();
}

static void descend(int levels) {
    if (levels == 0) {
        exit(259);
    }
    descend(levels - 1);
    puts("never");
}

int main(void) {
    int values[] = {45, 12, 93, 27, 31, 68, 74, 22, 50, 19, 86};
    const size_t count = sizeof values / sizeof *values;
    qsort(values, count, sizeof *values, by_key);
    for (int wanted = 0; wanted < 10; wanted += 3) {
        const int *found = bsearch(&wanted, values, count, sizeof *values, by_key);
        printf("-> %d\n", found ? *found : -1);
    }
    atexit(tidy);
    atexit(farewell);
    descend(3);
}
