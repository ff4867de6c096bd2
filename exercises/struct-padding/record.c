struct loose {
    char tag[${n}];
    double weight;
    short count;
    int id;
    char flag;
};

struct tight {
    double weight;
    int id;
    short count;
    char tag[${n}];
    char flag;
};

int main(void) {
    return sizeof(struct loose) < sizeof(struct tight);
}
