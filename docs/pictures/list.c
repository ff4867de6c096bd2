#include <stdlib.h>
struct node {
    int value;
    struct node *next;
};
int pushes;
const char *name = "primes";
struct node *push(struct node *next, int value) {
    struct node *made = malloc(sizeof *made);
    made->value = value;
    made->next = next;
    pushes++;
    return made;
}
void sum(struct node *list, int *total) {
    for (; list; list = list->next)
        *total += list->value; // @adding
}
int main(void) {
    struct node *head = push(push(push(NULL, 5), 3), 2);
    int total = 0;
    sum(head, &total);
    return 0;
}
