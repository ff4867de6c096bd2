struct point { short x; int y; };

long eight(char a, short b, int c, long d, unsigned char e, int f, int g, long h) {
    return a * b - c / 7 + d % 5 + (e << 3) + (f >> 2) + g / f + (unsigned long)h / 3;
}

struct point moved(struct point p, int by) {
    p.x += by;
    p.y -= by;
    return p;
}

void swap(int *a, int *b) {
    int held = *a;
    *a = *b;
    *b = held;
}

int main(void) {
    int one = 1, two = -20;
    struct point p = {3, 4};
    swap(&one, &two);
    p = moved(p, one);
    return eight(-1, p.x, one, p.y, 200, -9, 77, -8) > 0 && !two;
}
