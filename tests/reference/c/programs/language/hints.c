// What speaks to the compiler and changes nothing: empty asm statements and built-in hints.
#include <limits.h>
#include <stdio.h>

int main(int count, char **arguments) {
    int cells[3] = {1, 2, 3}, *next = cells, copy, unset;
    __asm__ volatile("" ::: "memory");
    asm("" : "+r"(*next++) : "g"(cells), [spare] "m"(unset));
    asm("" : "=r"(copy) : "0"(*next));
    printf("%d %d\n", copy, (int)(next - cells));

    __builtin_prefetch(next++);
    __builtin_prefetch(NULL, 1, 3);
    printf("%d\n", *(int *)__builtin_assume_aligned(next, sizeof(int)));
    if (count > 5) __builtin_unreachable();
    if (!arguments) __builtin_trap();

    struct { int a; } record;
    union { int a; } choice;
    printf("%d %d %d %d %d\n", __builtin_classify_type('a'), __builtin_classify_type(1.0f),
           __builtin_classify_type(cells), __builtin_classify_type(record),
           __builtin_classify_type(choice));

    unsigned long wide;
    int overflows = __builtin_sadd_overflow(INT_MAX, count, &copy);
    overflows += 2 * __builtin_usubl_overflow(1, 2, &wide);
    printf("%d %d %lu\n", overflows, copy, wide);
    return __builtin_smul_overflow(3, 4, &copy) + copy;
}
