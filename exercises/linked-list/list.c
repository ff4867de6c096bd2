#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

struct node *push(struct node *rest, int value) {
    struct node *node = malloc(sizeof *node);
    node->value = value;
    node->next = rest;
    return node;
}

int main(void) {
    struct node *head = push(NULL, ${n});
    head = push(head, head->value * 2);
    free(head->next);
    free(head);
    return 0;
}
