#include <stdlib.h>

int *squares(int count) {
    int *values = malloc(count * sizeof *values);
    if (values == NULL) return NULL;
    for (int i = 0; i < count; i++) {
        values[i] = i * i;
    }
    return values;
}
