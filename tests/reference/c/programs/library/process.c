// Allocation, jumps, signals, and handlers that run as the program ends.
#include <assert.h>
#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static jmp_buf escape;

static void late(void) {
    puts("late");
}

static void first(void) {
    puts("first");
}

static void second(void) {
    puts("second");
    atexit(late);
}

static void on_signal(int number) {
    printf("signal %d\n", number);
}

static int give_up(const void *left, const void *right) {
    longjmp(escape, *(const int *)left + *(const int *)right);
}

int main(void) {
    write(STDOUT_FILENO, "direct\n", 7);
    volatile size_t vast = SIZE_MAX;
    printf("%d ", calloc(vast, 2) == NULL);
    printf("%d %d\n", errno == ENOMEM, malloc(vast) == NULL);
    int *numbers = realloc(calloc(2, sizeof *numbers), 100 * sizeof *numbers);
    char *scratch = alloca(4);
    scratch[3] = 'x';
    printf("%d %c\n", numbers[1], scratch[3]);
    for (size_t alignment = 16; alignment <= 4096; alignment *= 4) {
        void *block = aligned_alloc(alignment, alignment);
        printf("%d ", (int)((uintptr_t)block % alignment));
        free(block);
    }
    numbers[0] = 7;
    if (setjmp(escape) == 0) {
        qsort(numbers, 2, sizeof *numbers, give_up);
    } else {
        puts("left qsort");
    }
    free(numbers);
    printf("%d\n", signal(SIGINT, on_signal) == SIG_DFL);
    raise(SIGINT);
    signal(SIGINT, SIG_IGN);
    raise(SIGINT);
    assert(getenv("NO_SUCH_VARIABLE") == NULL);
#define NDEBUG
#include <assert.h>
    assert(puts("never") == 0);
    atexit(first);
    atexit(second);
    exit(259);
}
