// gcc's labels as values: a threaded interpreter, tables of offsets, and jumps between blocks.
#include <stdio.h>

static int interpret(const char *code, int value) {
    static void *const operations[] = {&&stop, &&increment, &&twice, &&call};
    goto *operations[*code++ - '0'];
increment:
    value++;
    goto *operations[*code++ - '0'];
twice: {
    int copy[1] = {value};
    value += *copy;
    goto *operations[*code++ - '0'];
}
call:
    return interpret(code, value) + 100;
stop:
    return value;
}

static int by_offset(int which) {
    static const int offsets[] = {&&first - &&first, &&second - &&first};
    goto *(&&first + offsets[which]);
first:
    return 10;
second:
    return 20;
}

int main(void) {
    printf("%d\n", interpret("12231320", 0));
    printf("%d\n", by_offset(0));
    printf("%d\n", by_offset(1));
    void *next = &&inside;
    int visits = 0;
    for (int i = 0; i < 3; i++) {
        if (i == 2) {
            goto *next;
        }
    }
    while (0) {
        int local[2];
    inside:
        local[1] = ++visits;
        next = local[1] < 3 ? &&inside : &&done;
        goto *next;
    }
done:
    printf("%d %d\n", visits, &&done == next);
}
