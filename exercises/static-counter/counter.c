#include <stdio.h>

int next(void) {
    static int kept = ${n};
    int fresh = ${n};
    kept++;
    fresh++;
    printf("%d %d\n", kept, fresh);
    return kept;
}

int main(void) {
    int last = next();
    last = next();
    return last == 0;
}
