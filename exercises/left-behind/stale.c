void set(void) {
    int pin = ${pin};
    int tries = 3;
    tries--;
}

void peek(void) {
    int first;
    int second;
    int third = 0;
}

int main(void) {
    set();
    peek();
    return 0;
}
