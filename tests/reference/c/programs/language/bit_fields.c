// Bit-fields: layout, promotion, and the value of an assignment.
#include <stdio.h>

#define SHOW(value) printf("%d: %lld\n", __LINE__, (long long)(value))

#include <string.h>

struct mixed { char c; int small : 3; unsigned wide : 32; _Bool flag : 1; unsigned long low : 20; long big : 45; };
struct __attribute__((packed)) tight { unsigned a : 3; unsigned long long b : 63; short c : 9; char d; };
#pragma pack(push, 2)
struct paired { char a; int b; long c : 20; };
#pragma pack(pop)
union overlay { unsigned all; struct { unsigned low : 4, middle : 12, high : 16; }; };
enum state { OFF, ON, BROKEN = 3 };
struct machine { enum state state : 2; signed one : 1; };

static struct mixed pass(struct mixed value) { value.small--; return value; }

int main(void) {
    struct mixed m = {0};
    SHOW(sizeof m * 10000 + sizeof(struct tight) * 100 + sizeof(struct paired));
    SHOW(m.small = 5);
    SHOW(m.small += 6);
    SHOW(m.small++);
    SHOW(m.small);
    SHOW(--m.small);
    SHOW(m.wide - 1);
    SHOW(m.low - 1);
    SHOW((m.low = 0) - 1);
    SHOW((0, m.low) - 1);
    SHOW(m.low-- - 1);
    SHOW(m.low /= -2);
    SHOW(~m.flag);
    SHOW(m.flag = 4);
    SHOW(++m.flag);
    SHOW(m.flag -= 1);
    SHOW(m.big = 1L << 44);
    SHOW(sizeof(m.low + 0));
    SHOW(pass(m).small);
    switch (m.small) { case 3: puts("three"); }

    struct tight t;
    memset(&t, 0xff, sizeof t);
    t.b = 0x123456789abcdef0;
    t.c = -200;
    SHOW(t.a); SHOW(t.b); SHOW(t.c); SHOW(t.d);
    struct { unsigned long long a : 33, b : 40; } wide = {1ULL << 32, 1ULL << 39};
    SHOW(wide.a * 2); SHOW(wide.a * 2LL); SHOW(wide.a + wide.a + wide.b); SHOW(wide.b << 1 >> 1);
    SHOW(~wide.b); SHOW(-wide.a); SHOW(wide.b / -1); SHOW((wide.b - 1 | wide.b) == -1);
    SHOW(wide.a * 2.0); SHOW((unsigned long long)wide.b * 2); SHOW(wide.b += wide.b + 1);
    union overlay o = {0x12345678};
    o.middle ^= 0xfff;
    SHOW(o.all);
    struct machine a, *p = &a;
    p->state = BROKEN;
    p->one = 1;
    SHOW(a.state * 10 + a.one);
    struct machine b;
    b.one = 0;
    a = b;
    SHOW(a.one);
}
