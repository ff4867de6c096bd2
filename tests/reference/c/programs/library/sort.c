// qsort and bsearch compare the same pairs in the same order as glibc's.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct item {
    char key;
    const char *name;
    char unset[40];
};

static int by_value(const void *left, const void *right) {
    printf("%d:%d ", *(const int *)left, *(const int *)right);
    return *(const int *)left - *(const int *)right;
}

static int by_key(const void *left, const void *right) {
    int inner[] = {2, 1};
    qsort(inner, 2, sizeof *inner, by_value);
    const struct item *a = left, *b = right;
    printf("%s:%s ", a->name, b->name);
    return a->key - b->key;
}

int main(void) {
    for (int count = 0; count < 12; count++) {
        int values[12];
        for (int i = 0; i < count; i++) {
            values[i] = rand() % 10;
        }
        qsort(values, count, sizeof *values, by_value);
        int key = 5;
        int *found = bsearch(&key, values, count, sizeof *values, by_value);
        printf("-> %td\n", found ? found - values : -1);
    }
    struct item items[5];
    const char *names[] = {"b1", "a1", "c1", "a2", "b2"};
    for (int i = 0; i < 5; i++) {
        items[i].key = names[i][0];
        items[i].name = names[i];
    }
    qsort(items, 5, sizeof *items, by_key);
    for (int i = 0; i < 5; i++) {
        puts(items[i].name);
    }
    char words[][4] = {"two", "one", "six"};
    qsort(words, 3, sizeof *words, (int (*)(const void *, const void *))strcmp);
    printf("%s %s %s\n", words[0], words[1], words[2]);
    return 0;
}
