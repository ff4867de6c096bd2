struct node {
    char tag;
    struct node *next;
};

int add(int left, int right) {
    struct node unused;
    return left + right;
}

void foo(int a) {
    int x = 0;
    if (a > 1) foo(a - 1);
}

int main(void) {
    int z = add(1, 2);
    foo(z);
}
