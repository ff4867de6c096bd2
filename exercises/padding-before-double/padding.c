double scale(void) {
    ${type} count = 3;
    double ratio = 0.5;
    int rounded = 2;
    return count * ratio + rounded;
}

int main(void) {
    return scale() < 0;
}
