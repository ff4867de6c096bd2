int fib(int n) {
    if (n < 2) {
        return n;
    }
    int left = fib(n - 1);
    int right = fib(n - 2);
    return left + right;
}

int main(void) {
    int answer = fib(${n});
    return answer < 0;
}
