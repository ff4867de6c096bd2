// A sample program answer. It reads z and prints the answer sheet for that variant.
#include <stdio.h>

enum { MAX_DEPTH = 64 };

static int arguments[MAX_DEPTH];
static int calls;
static int most_frames = 1;

// `depth` is the number of foo's frames below this call.
static void visit(int a, int depth) {
    arguments[depth] = a;
    calls++;
    if (depth + 2 > most_frames) {
        most_frames = depth + 2;
    }
    printf("  main");
    for (int i = 0; i <= depth; i++) {
        printf(" > foo(%d)", arguments[i]);
    }
    printf("\n");
    if (a > 1) {
        visit(a - 1, depth + 1);
        visit(a - 2, depth + 1);
    }
}

int main(void) {
    int z;
    if (scanf("%d", &z) != 1 || z >= MAX_DEPTH) {
        return 1;
    }
    printf("trace:\n  main\n");
    visit(z, 0);
    printf("depth: %d\ncalls: %d\n", most_frames, calls);
    printf("where:\n  z: stack\n  x: stack\n  foo: code\n");
    return 0;
}
