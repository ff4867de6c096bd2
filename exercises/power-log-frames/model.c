unsigned power(unsigned base, unsigned n) {
    if (n == 0) return 1;
    unsigned half = power(base, n / 2);
    return n % 2 == 0 ? half * half : half * half * base;
}
