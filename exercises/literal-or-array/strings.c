char title[] = "one";

int main(void) {
    char *pointer = "two";
    char array[] = "six";
    array[0] = 'f';
    title[0] = 'O';
    pointer[0] = 'T';
    return 0;
}
