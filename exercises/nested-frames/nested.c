int f(int x) {
    int twice = 2 * x;
    return twice;
}

int g(int a) {
    int c = ${c};
    return f(a + c);
}

int main(void) {
    int a = ${a};
    int b = 2;
    return g(a + b);
}
