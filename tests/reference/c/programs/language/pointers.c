// Pointer arithmetic, scopes, linkage and the extensions that work on types.
#include <stdio.h>

#define SHOW(value) printf("%d: %lld\n", __LINE__, (long long)(value))

#include <stddef.h>
#include <stdint.h>

struct node { char tag; struct { short inner[3]; long value; }; struct node *next; int rest[0]; };
#define OWNER(pointer, member) ((struct node *)((char *)(pointer) - offsetof(struct node, member)))
#define NAME(x) _Generic((x), int: "int", char *: "text", long: "long", int (*)(void): "function", default: "other")
#define LARGER(a, b) ({ __auto_type first = (a); typeof(b) second = (b); first > second ? first : second; })

int tentative[];
int tentative[4];
extern int later;
_Alignas(64) char aligned_global;
typedef int T;

int main(void) {
    int cube[2][3][4], *flat = &cube[0][0][0];
    for (int i = 0; i < 24; i++)
        ((int *)cube)[i] = i;
    SHOW(1[cube][2][3] + *(*(*cube + 1) + 2) + (&cube[2] - cube) + (&cube + 1 > &cube));
    SHOW((flat + 3)[-2] + *(2u + flat) + (flat - (flat + 3)) + (flat + 3)[(signed char)-1]);
    SHOW(*flat++);
    SHOW(++*flat);
    SHOW(*++flat);
    void *raw = cube;
    raw += sizeof(int);
    SHOW(*(int *)raw + (raw - (void *)cube));
    int *null = 0;
    SHOW((&*null == 0) + (&null[0] == NULL) + !null);

    struct node n = {'n', {{1, 2, 3}, 4}, &n};
    int index = 2;
    SHOW(OWNER(&n.value, value)->next->next->tag);
    SHOW(offsetof(struct node, inner[index]) + (size_t)&((struct node *)0)->next + sizeof n);
    SHOW(*(long *)((uintptr_t)&n + offsetof(struct node, value)));
    printf("%s %s %s %s %s\n", NAME('a'), NAME("a"), NAME(&n - &n), NAME(main), NAME(n.tag));
    _Generic(1, int: index, default: n.tag) = 5;
    SHOW(LARGER(index++, 2.5) * 2);
    SHOW(__builtin_expect(index, 1) + __builtin_choose_expr(sizeof(T) == 4, 1, "no"));

    _Alignas(32) char aligned_local = 0;
    SHOW((uintptr_t)&aligned_global % 64 + (uintptr_t)&aligned_local % 32 + __alignof__(aligned_global));
    SHOW(sizeof tentative + tentative[3]);
    int later = 1;
    {
        extern int later;
        SHOW(later++);
        T T = sizeof(T), after = T * 2;
        SHOW(after);
        struct node { char only; };
        enum { index = sizeof index + sizeof(struct node) };
        SHOW(index);
    }
    SHOW(later);
    SHOW("abc"[1] + *"x" + sizeof "a\0b" + sizeof L"ab" + sizeof u8"é" + U"é"[0]);
    SHOW(sizeof index++ + index);
    (void)n;
    n;
    return 0;
}

int later = 40;
