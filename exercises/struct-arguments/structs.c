struct pair {
    long count;
    double mean;
};

struct box {
    long sides[3];
};

struct box grow(int times, double factor, struct pair stats, struct box old) {
    old.sides[0] += times * factor + stats.count;
    return old;
}

int main(void) {
    struct box start = {{1, 2, 3}};
    struct pair stats = {4, 0.5};
    return grow(2, 1.5, stats, start).sides[0] == 0;
}
