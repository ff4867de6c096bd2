// longjmp discards frames, also through qsort, and later calls start from the frame it lands in.
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf outer, inner;

static void note(const char *text) {
    puts(text);
}

static void fall(int levels, jmp_buf target, int code) {
    if (levels == 0) {
        longjmp(target, code);
    }
    fall(levels - 1, target, code);
    note("never");
}

static int give_up(const void *left, const void *right) {
    fall(2, outer, *(const int *)left + *(const int *)right);
    return 0;
}

static void middle(void) {
    if (setjmp(inner) == 0) {
        fall(4, inner, 0);
    }
    note("caught in the middle");
    fall(1, outer, 2);
}

static void at_end(void) {
    note("after main");
}

int main(void) {
    int pair[] = {3, 4};
    switch (setjmp(outer)) {
    case 0:
        middle();
        break;
    case 2:
        note("caught in main");
        qsort(pair, 2, sizeof *pair, give_up);
        break;
    case 7:
        note("left qsort");
        atexit(at_end);
        return 7;
    }
    return 1;
}
