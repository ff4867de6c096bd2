// Loads and stores of each width, with each sort of address, and after each sort of arithmetic.
#include <stdio.h>

#define TRY(name, Type, constant)                                       \
    Type name##_one, name##_all[8];                                     \
    void name(int i, int j) {                                           \
        Type own[8] = {0}, *p = own + 1;                                \
        struct { Type first, second; } pairs[3] = {0}, *pair = pairs;   \
        name##_one = constant;                                          \
        name##_all[i] = constant;                                       \
        name##_all[j + 1] = name##_one;                                 \
        p[i] = constant;                                                \
        p[i - 2] = name##_all[i];                                       \
        p[i + j] = p[i - 2];                                            \
        pair->second = constant;                                        \
        pairs[i].first = pair->second;                                  \
        for (int k = 0; k < 8; k += j - 2) {                            \
            printf("%lld,%lld ", (long long)own[k], (long long)name##_all[k]); \
        }                                                               \
        printf("%lld %lld\n", (long long)pairs[i].first, (long long)pairs[i].second); \
    }

TRY(int8, signed char, -100)
TRY(uint8, unsigned char, 200)
TRY(int16, short, -30000)
TRY(uint16, unsigned short, 60000)
TRY(int32, int, -2000000000)
TRY(uint32, unsigned, 4000000000u)
TRY(int64, long long, -9000000000)

int count_turns(int low, int high, int stride) {
    int turns = 0;
    for (int i = low; i < high; i += stride) turns += 1;
    for (int i = low; i <= high; i += stride) turns += 10;
    for (int i = low; i <= high; i++) turns += 100;
    for (int i = high; i >= 0; i += low) turns += 1000;
    for (int i = high; i > 0; i--) turns += 10000;
    for (int i = low; low + 1 < 0 && i + stride <= 3; i++) turns += 100000;
    return turns;
}

int main(void) {
    void (*tries[])(int, int) = {int8, uint8, int16, uint16, int32, uint32, int64};
    for (int i = 0; i < 7; i++) {
        tries[i](2, 3);
    }
    printf("%d\n", count_turns(-3, 6, 3));
}
