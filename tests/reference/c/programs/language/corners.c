// Legal oddities that conformance suites are fond of, none of which may draw a fault.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOW(...) printf("%d: %lld\n", __LINE__, (long long)(__VA_ARGS__))

struct pair { char c; long l; };
struct wrapped { struct pair pairs[2]; };
union pun { float f; unsigned u; unsigned char bytes[4]; struct { short low, high; }; };
struct text { int length; char bytes[]; };
typedef int unbounded[];
typedef struct { int x; } __attribute__((aligned(32))) wide;
enum later *forward;
enum later { ONLY = sizeof(struct pair) };

const double pi = acos(-1), root = pow(sqrt(2), 3);
int length = strlen("four" + 1);
const int fixed = 3;
int from_fixed = fixed * 2;
static const struct pair constant_pair = {1, 2};
struct pair copied = constant_pair;
unbounded one = {1}, three = {1, 2, 3};
long address_as_number = (long)&three[1];
char *inside = (char *)&copied.l - 8;
int (*functions[])(const char *) = {puts, &puts, [3] = *puts};
static int (*pending)(void);
extern int defined_below[];
int *into_below = defined_below + 1;
int defined_below[2] = {5, 6};

static int no_result(int n) { if (n) return n; }
static int ignores(int unused) { return 1; }
static struct pair half_set(void) { struct pair p; p.c = 7; return p; }
static int *slot(int n) { static int slots[2]; printf("[%d]", n); return slots + n; }
static struct wrapped wrap(int n) { return (struct wrapped){{{n}, {n + 1}}}; }
static int sum(const struct pair *p) { return p[0].c + p[1].c; }
static inline int twice(int n) { return 2 * n; }
void never_defined(void);

int main(void) {
    no_result(0);
    (void)no_result(0);
    no_result(0), no_result(0);
    fixed ? no_result(0) : no_result(0);
    printf("%a %.12f %d\n", pi, root, length);
    int unset;
    (void)unset;
    SHOW(sizeof unset + sizeof *pending + (0 && unset) + (1 || unset));
    if (0)
        never_defined();
    SHOW(half_set().c + sum(wrap(3).pairs) + twice(ignores(0)));
    SHOW(from_fixed + copied.l + sizeof one + sizeof three + *inside + *into_below + ONLY);
    SHOW(*(int *)address_as_number);
    functions[3](functions[2] ? "set" : "null");

    *slot(1) += 5;
    ++*slot(1);
    SHOW((*slot(1))--);
    int a = 1, b = 2, c;
    c = a++ ? a++ : b++;
    SHOW(a * 100 + b * 10 + c);
    SHOW((a++, a++), a);
    SHOW(a++ && a++);
    a = b = c += 2;
    SHOW(a+++b - -c + ~-c + !!b);
    *(a ? &b : &c) = 9;
    SHOW(b);
    a = twice(a++);
    SHOW(a);

    union pun pun = {1.0f};
    SHOW(pun.u + pun.bytes[3] + pun.high);
    struct text *text = malloc(sizeof *text + 4);
    strcpy(text->bytes, "abc");
    text->length = 3;
    struct text head = *text;
    SHOW(head.length + text->bytes[2]);
    free(text);
    struct pair self = {1, 2}, *p = &self;
    self = *p;
    self = (struct pair){self.l, self.c};
    SHOW(self.c * 10 + self.l);
    wide w[2];
    SHOW(sizeof w + (unsigned long)&w[1] % 32);
    int backwards[3] = {1, 2, 3}, *end = (int *)(&backwards + 1);
    while (end != backwards)
        SHOW(*--end);

    int *kept = 0, round = 0;
repeat:
    SHOW(kept == (kept ? kept : 0));
    kept = &(int){round};
    if (++round < 2)
        goto repeat;
    SHOW(*kept);
    switch (round) {
        static int shared = 8;
    case 2:
        SHOW(shared);
    }
    goto past;
    int jumped;
past:
    jumped = 4;
    SHOW(jumped);
    for (int i = 0; i < 2; i++) {
        int i = 7;
        SHOW(i);
    }
    SHOW((unsigned short)65535 * 2u - (1u << 31) + (-2147483647 - 1) / 2 + (a << 28 >> 28));
    SHOW('ab' + '\377' + L'\xff' + 010 + 0b11 + 0x1p4 + 1e1f);
    char digraphs<:2:> = <%1, 2%>;
    SHOW(digraphs<:1:>);
}
