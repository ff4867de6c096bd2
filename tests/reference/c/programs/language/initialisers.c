// Brace elision, designators, ranges and overriding, for static and automatic objects.
#include <stdio.h>

#define SHOW(value) printf("%d: %lld\n", __LINE__, (long long)(value))

struct point { int x, y; };
struct shape { char name[4]; struct point corners[2]; union { int whole; char parts[4]; }; };
struct gaps { int a : 3; int : 5; unsigned b : 9; int : 0; char c; long long d : 40; };
struct empty {};
struct tail { int count; short items[]; };

static void dump(int line, const void *object, size_t size) {
    printf("%d:", line);
    for (size_t i = 0; i < size; i++)
        printf(" %d", ((const unsigned char *)object)[i]);
    puts("");
}

#define BOTH(type, ...) do { \
    static typeof(type) fixed = __VA_ARGS__; \
    typeof(type) local = __VA_ARGS__; \
    dump(__LINE__, &fixed, sizeof fixed); \
    dump(__LINE__, &local, sizeof local); \
} while (0)

struct tail tail = {2, {7, 8, 9}};
struct tail elided_tail = {1, 4, 5};
struct { char kind; char text[]; } message = {'m', "hello"};
struct gaps gaps = {-2, 300, 'c', -5000000000};
int numbers[] = {1, 2, 3, 4};
int *pointers[] = {numbers, &numbers[3], numbers + 2 - 1, (int *)((char *)numbers + 8), 0};
struct point *origin = &(struct point){.y = 4};
const char *words[][2] = {{"a", "bc" + 1}, "def", &"ghi"[2]};
struct link { struct link *next; int *value; } ring[2] = {{ring + 1, &tail.count}, {ring, numbers}};
double reals[] = {1, 2.5f, 1 / 2, 1.0 / 4, -0.0, 1e300 * 1e300, (float)0.1};
long double extended = 1.0L / 3;

static int counter;
static int next(void) { return ++counter; }

int main(void) {
    BOTH(char[], {1, [4] = 2, 3, [1] = 9});
    BOTH(char[][3], {1, 2, 3, 4, [3] = {5}, 6, [0][1] = 7, 8, 9});
    BOTH(char[8], {[1 ... 5] = 1, [3 ... 4] = 2, 3});
    BOTH(char[3][2], {[0 ... 2] = {1, 2}, [1][0] = 5});
    BOTH(char[3][2], {[0 ... 2][1] = 4, [1] = {3}});
    BOTH(char[2][4], {"abc", "wxyz", [0][1] = 'Q'});
    BOTH(char[6], "a\0b");
    BOTH(char[], {"ab" "c"});
    BOTH(int[], L"hi");
    BOTH(unsigned short[4], u"hi");
    BOTH(struct shape, {"ab", 1, 2, 3, 4, 5});
    BOTH(struct shape, {{'a'}, {{1}, 2}, {.parts = {1, 2, 3, 4}}});
    BOTH(struct shape, {.corners[1].x = 1, 2, 3, .name[2] = 'z', 'y', 8});
    BOTH(struct shape, {.corners[0] = {1, 2}, .corners[0] = {.y = 3}, .whole = -1, .parts[1] = 1});
    BOTH(struct shape[], {[1].parts = "abc", "next"});
    BOTH(struct point[2], {(struct point){1, 2}, 3});
    BOTH(struct point, {});
    BOTH(int, {{3}});
    BOTH(_Bool[3], {256, 0.5, 0});
    BOTH(float[2], {1, 16777217});

    struct gaps local = {-2, 300, 'c', -5000000000};
    SHOW(gaps.a); SHOW(gaps.b); SHOW(gaps.c); SHOW(gaps.d);
    SHOW(local.a); SHOW(local.b); SHOW(local.c); SHOW(local.d);
    SHOW(tail.items[2] + elided_tail.items[1]);
    puts(message.text);
    SHOW(*pointers[1] * 100 + *pointers[2] * 10 + *pointers[3]);
    SHOW(origin->x + origin->y);
    printf("%s %s %s %s\n", words[0][0], words[0][1], words[1][0], words[1][1]);
    SHOW(*ring->next->next->value + *ring->next->value);
    for (int i = 0; i < 7; i++)
        printf("%a\n", reals[i]);
    printf("%.20Lf\n", extended);

    int once[4] = {[0 ... 3] = next()};
    SHOW(once[0] + once[3] + counter);
    struct point first = {1, 2};
    struct point copies[] = {first, first, [1].y = 9, [2] = first};
    dump(__LINE__, copies, sizeof copies);
    struct { int a; struct empty none; int b; } holed = {1, {}, 2};
    SHOW(holed.b);
    struct { void *self; int size; } knot = {&knot, sizeof knot};
    SHOW(knot.self == &knot);
    for (int i = 0; i < 3; i++) {
        int fresh[3] = {i};
        int *literal = (int[2]){i};
        SHOW(fresh[2]++ + literal[1]++);
    }
    SHOW(++(int){4} + (struct point){.y = 2}.y);
}
