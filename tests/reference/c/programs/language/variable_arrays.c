// Arrays sized at run time, and the types made from them.
#include <stdio.h>

#define SHOW(value) printf("%d: %lld\n", __LINE__, (long long)(value))

static int calls;
static int length(int n) { calls++; return n; }

static int corner(int rows, int columns, int grid[rows][columns]) {
    columns = 100;
    return grid[rows - 1][sizeof *grid / sizeof **grid - 1];
}

static int bumped(int n, int items[n++]) { return n; }
static long old_style(n, grid) int n; char grid[][n * 2]; { return sizeof *grid; }
static int nothing(int n, int items[n]) { return n; }

static int depth(int n) {
    char pad[n + 1];
    pad[n] = n;
    return n ? depth(n - 1) + pad[n] : 0;
}

static int allocate(void) {
    char *kept[3];
    for (int i = 0; i < 3; i++)
        *(kept[i] = __builtin_alloca(10)) = i;
    return *kept[0] + *kept[1] + *kept[2];
}

int main(void) {
    int n = 3;
    int grid[n][n + 1];
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= n; j++)
            grid[i][j] = i * 10 + j;
    SHOW(corner(3, 4, grid));
    typedef short row[length(n)];
    n = 7;
    row first, pair[2];
    SHOW(sizeof first * 100 + sizeof pair + calls * 1000);
    int (*p)[n - 3] = grid;
    SHOW((++p)[0][1]);
    SHOW(p + 2 - grid);
    p -= 1;
    SHOW(sizeof *p++);
    SHOW(p - grid);
    SHOW(sizeof(char[length(5)][2]));
    SHOW(sizeof(char (*)[length(5)]) + _Alignof(int[length(5)]));
    SHOW(calls);
    SHOW(((int (*)[length(2)])grid)[3][1]);
    typeof(grid) twin;
    SHOW(sizeof twin + sizeof &twin + sizeof *&twin);
    long (*unset)[n];
    SHOW(sizeof *unset);
    SHOW(bumped(1, grid[0]) + old_style(4, 0) + nothing(0, 0) + depth(10));
    SHOW(({ int inner[n]; inner[6] = 5; inner[6] + sizeof inner; }));

    int rounds = 0;
again:;
    char big[100000 + rounds];
    big[rounds] = 1;
    if (++rounds < 200)
        goto again;
    for (int i = 1; i < 200; i++) {
        char other[100000 + i];
        other[i] = i;
        if (other[i] & 1)
            continue;
        if (i > 190)
            break;
    }
    for (int counted[n], i = 0; i < n; i++)
        rounds += counted[i] = i;
    SHOW(rounds + sizeof big);
    SHOW(allocate());
    static int (*remembered)[n];
    remembered = (void *)grid;
    SHOW(sizeof *remembered);
}
