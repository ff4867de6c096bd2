int fact(int n) {
    if (n <= 1) {
        return 1;
    }
    int rest = fact(n - 1);
    return n * rest;
}

int main(void) {
    int result = fact(${n});
    return result > 0 ? 0 : 1;
}
