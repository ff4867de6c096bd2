// The forms that take a va_list, after some arguments have been taken from it.
#define _GNU_SOURCE
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void report(const char *format, ...) {
    va_list list, copy;
    va_start(list, format);
    printf("%d: ", va_arg(list, int));
    char text[40], *made;
    va_copy(copy, list);
    vsnprintf(text, sizeof text, format, copy);
    va_end(copy);
    va_copy(copy, list);
    vasprintf(&made, format, copy);
    va_end(copy);
    vfprintf(stdout, format, list);
    va_end(list);
    printf(" | %s | %s\n", text, made);
    free(made);
}

static int parse(const char *text, const char *format, ...) {
    va_list list;
    va_start(list, format);
    int count = vsscanf(text, format, list);
    va_end(list);
    return count;
}

int main(void) {
    report("%s %c %.1f %lld %Lg", 1, "text", 'c', 2.5f, 1LL << 40, 0.5L);
    report("%2$d %1$d %2$d", 2, 10, 20);
    report("none", 3);
    int number;
    char word[8];
    printf("%d", parse("12 ab", "%d%s", &number, word));
    printf(" %d %s\n", number, word);
    return 0;
}
