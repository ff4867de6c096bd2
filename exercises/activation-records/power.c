int power(int base, int exponent) {
    int half = 1;
    if (exponent > 0) {
        half = power(base, exponent / 2);
        half = exponent % 2 ? half * half * base : half * half;
    }
    return half;
}

int main(void) {
    return power(2, ${n}) < 0;
}
