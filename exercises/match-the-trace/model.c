void walk(int n) {
    if (n < 2) return;
    walk(n / 2);
    walk(n - ${step});
}
