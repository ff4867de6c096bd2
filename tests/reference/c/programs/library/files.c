// Files: modes, positions, blocks, lines, and the indicators.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct record {
    char tag;
    int value;
};

static void show(FILE *file) {
    rewind(file);
    for (int c; (c = getc(file)) != EOF;) {
        putchar(c ? c : '_');
    }
    printf("|%d %d %ld\n", feof(file), ferror(file), ftell(file));
}

static void named_files(void) {
    char name[L_tmpnam], other[L_tmpnam];
    tmpnam(name);
    tmpnam(other);
    printf("%d ", fopen(name, "r") == NULL);
    puts(strerror(errno));
    FILE *file = fopen(name, "w");
    fprintf(file, "%d %s\n", 12, "apples");
    printf("%d ", fgetc(file));
    printf("%d\n", ferror(file));
    fclose(file);
    printf("%d %d\n", fopen(name, "wx") == NULL, fopen("/no/such/folder", "w") == NULL);

    file = fopen(name, "a+");
    printf("%c\n", fgetc(file));
    fseek(file, 0, SEEK_SET);
    fputs("more", file);
    show(file);
    printf("%d\n", rename(name, other));
    file = freopen(other, "r", file);
    int count;
    char word[10];
    printf("%d ", fscanf(file, "%d %9s", &count, word));
    printf("%d %s %ld ", count, word, ftell(file));
    printf("%d\n", fputc('x', file));
    printf("%d ", remove(other));
    printf("%d\n", remove(other));
    show(file);
    fclose(file);
}

static void positions(void) {
    FILE *file = tmpfile();
    fputs("abcdef", file);
    fseek(file, 2, SEEK_END);
    fputc('z', file);
    show(file);
    fseek(file, 1, SEEK_SET);
    fpos_t place;
    fgetpos(file, &place);
    printf("%c", fgetc(file));
    printf("%c", ungetc('Q', file));
    printf("%ld", ftell(file));
    printf("%c", fgetc(file));
    printf("%c", fgetc(file));
    fsetpos(file, &place);
    printf("%c", fgetc(file));
    printf(" %d %d\n", ungetc(EOF, file), fseek(file, -100, SEEK_CUR));
    fclose(file);
}

static void blocks(void) {
    FILE *file = tmpfile();
    struct record out[2], in[3];
    out[0].tag = 'a', out[0].value = 1, out[1].tag = 'b', out[1].value = 2;
    printf("%zu ", fwrite(out, sizeof *out, 2, file));
    rewind(file);
    printf("%zu ", fread(in, sizeof *in, 3, file));
    printf("%c%d %d ", in[1].tag, in[1].value, feof(file));
    clearerr(file);
    printf("%d %d\n", feof(file), memcmp(in, out, sizeof out));
    fclose(file);
}

static void lines(void) {
    FILE *file = tmpfile();
    fprintf(file, "short\n%200s\nlast", "long");
    rewind(file);
    char part[4];
    for (int i = 0; i < 3; i++) {
        printf("[%s]", fgets(part, sizeof part, file));
    }
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, file)) > 0;) {
        printf(" %zd/%zu", length, capacity);
    }
    printf(" %s %d\n", line, fgets(part, sizeof part, file) == NULL);
    free(line);
    fclose(file);
}

int main(void) {
    named_files();
    positions();
    blocks();
    lines();
    printf("%d\n", puts("four"));
    return 0;
}
