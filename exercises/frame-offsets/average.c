int average(int low, int high) {
    int samples[${n}] = {0};
    long sum = low + high;
    char done = 1;
    return done ? sum / 2 + samples[0] : 0;
}

int main(void) {
    return average(2, 6);
}
