#include <stdio.h>

void move(int n, char from, char to, char spare) {
    if (n == 0) {
        return;
    }
    move(n - 1, from, spare, to);
    printf("%d: %c to %c\n", n, from, to);
    move(n - 1, spare, to, from);
}

int main(void) {
    move(3, 'A', 'C', 'B');
    return 0;
}
