// The sequences are glibc's, for every kind of seed.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    printf("%d\n", rand());
    printf("%ld\n", lrand48());
    unsigned seeds[] = {0, 1, 42, 2147483647, 2147483648u, 4294967295u};
    for (int s = 0; s < 6; s++) {
        srand(seeds[s]);
        for (int i = 0; i < 40; i++) {
            printf("%d ", rand());
        }
        srand48(seeds[s]);
        printf("%ld %a\n", random(), drand48());
    }
    return 0;
}
