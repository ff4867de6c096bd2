// Structs by value, function pointers and variable arguments.
#include <stdio.h>

#define SHOW(value) printf("%d: %lld\n", __LINE__, (long long)(value))

#include <stdarg.h>

struct odd { char bytes[3]; };
struct mixed { float f; double d; long double x; int items[5]; };
struct empty {};
union either { long number; const char *text; };
typedef int operation(int, int);

static operation add, subtract;
static int add(int a, int b) { return a + b; }
static int subtract(int a, int b) { return a - b; }
static operation *pick(int which) { return which ? subtract : &add; }
static int (*(*picker)(int))(int, int) = pick;
static int (*row_of(int (*grid)[2], int row))[2] { return grid + row; }
static int apply(operation f, int values[static 2]) { return (***f)(values[0], values[1]); }

static struct odd rotate(struct odd o) { return (struct odd){{o.bytes[1], o.bytes[2], o.bytes[0]}}; }
static struct mixed make(int n) { struct mixed m = {n, n * 2, n * 3, {[4] = n}}; return m; }
static struct empty hollow(struct empty e, int *n) { ++*n; return e; }
static struct odd shared = {"xyz"};
static int spoil(struct odd o) { shared.bytes[0] = '!'; return o.bytes[0]; }

static void print_list(const char *kinds, va_list *list) {
    for (; *kinds; kinds++) {
        switch (*kinds) {
        case 'i': printf(" %d", va_arg(*list, int)); break;
        case 'd': printf(" %g", va_arg(*list, double)); break;
        case 'x': printf(" %Lg", va_arg(*list, long double)); break;
        case 'o': printf(" %.3s", va_arg(*list, struct odd).bytes); break;
        case 'm': printf(" %d", va_arg(*list, struct mixed).items[4]); break;
        case 'f': printf(" %d", va_arg(*list, operation *)(5, 3)); break;
        }
    }
    puts("");
}

static void twice(const char *kinds, ...) {
    va_list list, copy;
    va_start(list, kinds);
    va_copy(copy, list);
    print_list(kinds, &list);
    print_list(kinds, &copy);
    va_end(copy);
    va_end(list);
}

static int count(void) { static int n = 10; return n++; }

int main(void) {
    int grid[2][2] = {{9, 4}, {2, 1}};
    SHOW(picker(1)(7, 2) + apply(add, *row_of(grid, 1)) + (pick(0) == add));
    struct odd o = {"abc"};
    o = rotate(rotate(o));
    printf("%.3s %c\n", o.bytes, rotate(o).bytes[1]);
    SHOW(make(2).x + make(3).items[4] + *(make(4).items + 4));
    struct mixed a, b, c = make(5);
    SHOW((a = b = c).items[4]);
    SHOW((grid[0][0] ? a : make(1)).d + (0, b).f);
    SHOW(({ struct mixed inner = make(6); inner; }).items[4]);
    int n = 0;
    struct empty e;
    e = hollow(hollow(e, &n), &n);
    SHOW(n + sizeof e);
    SHOW(spoil(shared));
    twice("idxomfi", (char)-1, 1.5f, 2.5L, o, c, subtract, (_Bool)7);
    SHOW(((union either)5L).number);
    count();
    SHOW(count());
    int (*print)(const char *, ...) = printf;
    print("%s %zu\n", __func__, sizeof __func__);
    int (*loose)() = (int (*)())printf;
    loose((struct odd *)"%d\n", 1);
    loose((long)"%d\n", 2);
    void *erased = (void *)add;
    SHOW(((operation *)erased)(1, 2));
    int (*unprototyped)() = add;
    SHOW(unprototyped('a', (short)1));
}
