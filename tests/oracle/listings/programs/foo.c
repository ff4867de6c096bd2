void foo(int a) {
    int x = 0;
    if (a <= 1) return;
    foo(a - 1);
    foo(a - 2);
}

int main(void) {
    int z = 3;
    foo(z);
}
