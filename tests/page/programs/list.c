#include <stdio.h>
#include <stdlib.h>

struct node { int value; struct node *next; };

int pushed;

// Puts a new node in front of the list.
void push(struct node **head, int value) {
    struct node *fresh = malloc(sizeof *fresh);
    fresh->value = value;
    fresh->next = *head;
    *head = fresh;
    pushed++;
}

int sum(const struct node *list) {
    return list ? list->value + sum(list->next) : 0;
}

int main(void) {
    int values[] = {4, 7, 9};
    struct node *list = NULL;
    for (int i = 0; i < 3; i++) {
        push(&list, values[i]);
        printf("pushed %d\n", values[i]);
    }
    printf("sum %d\n", sum(list));
}
