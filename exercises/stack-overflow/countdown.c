int countdown(int n) {
    char label[${bytes}] = "";
    if (n == 0) {
        return label[0];
    }
    return countdown(n - 2);
}

int main(void) {
    return countdown(7);
}
