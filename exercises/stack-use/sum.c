long sum(long n) {
    long partial[2] = {n, 0};
    if (n > 0) {
        partial[1] = sum(n - 1);
    }
    return partial[0] + partial[1];
}

int main(void) {
    return sum(${n}) < 0;
}
