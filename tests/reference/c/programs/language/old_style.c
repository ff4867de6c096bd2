/* The dialect of old handouts: no headers, no prototypes, and int wherever no type is given. */
char *malloc(), *strcpy();
double sqrt();
extern putchar();
total = 5;
static table[3] = {1, 2, 3};

double scale(value, factor, tag) float value; char tag; short factor; { return value * factor + tag; }

int narrow(char);
int narrow(c) char c; { return c; }

main(argc, argv) char **argv; {
    register i;
    auto sum = 0;
    char *copy = malloc(8);
    for (i = 0; i < 3; i++)
        sum += square(table[i]);
    report(strcpy(copy, "sum"), sum + total);
    printf("%g %g %d %d\n", scale(1.5, 65538, 257), sqrt(16.0), narrow(300), (int)strlen(copy));
    printf("%d %d %d\n", atoi("7"), argc, argv[argc] == 0);
    greet();
    free(copy);
    return even(10) + 1;
}

square(n) { return n * n; }
void report(char *name, int value) { printf("%s=%d\n", name, value); }
greet() { putchar('h'); putchar('\n'); return; }
even(n) { return n == 0 ? 1 : odd(n - 1); }
odd(n) { return n == 0 ? 0 : even(n - 1); }
atoi(text) char *text; { return *text; }
