double mix(int count, double weight, long *total) {
    long history[${n}] = {0};
    *total += count + history[0];
    return weight * count;
}

int main(void) {
    long total = 0;
    return mix(2, 0.5, &total) < 0;
}
