// <string.h>, including uses that come near the edge of an array without passing it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static int sign(int value) {
    return (value > 0) - (value < 0);
}

int main(void) {
    char text[32], raw[3] = {'x', 'y', 'z'}, padded[6];
    printf("%s ", strcat(strcpy(text, "abc"), "def"));
    printf("%s ", strncat(text, raw, 3));
    printf("%zu %zu\n", strlen(text), strnlen(raw, 3));
    strncpy(padded, "ab", sizeof padded);
    printf("%d %d ", padded[2], padded[5]);
    printf("%.3s ", strncpy(padded, raw, 3));
    printf("%td\n", (char *)memchr(raw, 'y', 100) - raw);
    memmove(text + 2, text, 5);
    memcpy(text, text, 4);
    puts(memset(text, '-', 1));

    const char *words[] = {"", "a", "ab", "AB", "b", "\xff"};
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < 6; j++) {
            printf("%d,%d,%d,%d ", sign(strcmp(words[i], words[j])),
                   sign(strncmp(words[i], words[j], 1)), sign(strcasecmp(words[i], words[j])),
                   sign(memcmp(words[i], words[j], 1)));
        }
        putchar('\n');
    }
    const char *s = "one, two; three";
    printf("%s|%s|%s|%s|%s\n", strchr(s, 't'), strrchr(s, 't'), strstr(s, "wo"), strpbrk(s, ";,"),
           strstr(s, ""));
    printf("%d %d %td %zu %zu\n", !strchr(s, 'z'), !strstr(s, "threes"), strchr(s, 0) - s,
           strspn(s, "neo"), strcspn(s, ";"));

    char *copy = strdup(",a,,b c,"), *rest;
    for (char *token = strtok(copy, ", "); token; token = strtok(NULL, ", ")) {
        printf("<%s>", token);
    }
    strcpy(copy, "a=1;b=2");
    for (char *token = strtok_r(copy, ";", &rest); token; token = strtok_r(NULL, ";", &rest)) {
        printf("<%s>", token);
    }
    rest = strcpy(copy, "a,,b");
    while (rest) {
        printf("<%s>", strsep(&rest, ","));
    }
    free(copy);
    copy = strndup(raw, 2);
    printf(" %s %zu ", copy, strxfrm(text, "abc", sizeof text));
    printf("%td\n", (char *)memccpy(text, "a:b", ':', 3) - text);
    free(copy);
    for (int number = -1; number < 40; number++) {
        puts(strerror(number));
    }
    return 0;
}
