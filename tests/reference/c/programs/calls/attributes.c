// Calls that attributes make: constructors, destructors and cleanups.
#include <stdio.h>
#include <stdlib.h>

static void second(void) __attribute__((constructor));
static void third(void) __attribute__((constructor));
__attribute__((constructor)) static void early(void) { puts("early"); }
static void third(void) { puts("defined before second"); }
static void second(void) { puts("second"); }
__attribute__((constructor(200))) static void first(void) { puts("first"); }
__attribute__((destructor(200))) static void last(void) { puts("last"); }
__attribute__((destructor)) static void late(void) { puts("late"); }
__attribute__((destructor)) static void less_late(void) { puts("less late"); }
static void handler(void) { puts("handler"); }

static void show(int *value) {
    printf("leaving %d\n", *value);
    *value = -1;
}
static void release(char **text) {
    puts(*text);
    free(*text);
}
#define SHOWN __attribute__((cleanup(show)))

struct pair {
    int left, right;
};
static void spoil(struct pair *pair) { pair->left = 0; }

static struct pair returns_a_struct(void) {
    struct pair pair __attribute__((cleanup(spoil))) = {1, 2};
    return pair;
}

static long double returns_early(int n) {
    int outer SHOWN = n;
    if (n > 0) {
        int inner SHOWN = n * 10;
        return returns_early(n - 1) + inner;
    }
    int unreached SHOWN = 99;
    return outer;
}

static void jumps(void) {
    for (int i SHOWN = 0; i < 4; i++) {
        int a SHOWN = 10 + i;
        if (i == 0) continue;
        int b SHOWN = 20 + i, row[i];
        row[0] = b;
        if (row[0] == 22) break;
    }
    int passes = 0;
again:;
    int pass SHOWN = passes++;
    if (passes < 3) goto again;
    {
        int skipped SHOWN = 7;
        goto out;
    }
out:
    printf("%d\n", ({ int kept SHOWN = 5; kept + 1; }));
}

int main(void) {
    atexit(handler);
    char *__attribute__((cleanup(release))) text = malloc(8);
    sprintf(text, "freed");
    printf("%d\n", returns_a_struct().left);
    printf("%Lg\n", returns_early(2));
    jumps();
}
