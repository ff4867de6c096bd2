// A million calls of malloc and of free.
#include <stdio.h>
#include <stdlib.h>

struct tree {
    struct tree *left, *right;
};

struct tree *grow(int depth) {
    struct tree *tree = malloc(sizeof *tree);
    tree->left = depth ? grow(depth - 1) : NULL;
    tree->right = depth ? grow(depth - 1) : NULL;
    return tree;
}

int fell(struct tree *tree) {
    int count = tree->left ? 1 + fell(tree->left) + fell(tree->right) : 1;
    free(tree);
    return count;
}

int main(void) {
    int total = 0;
    for (int i = 0; i < 128; i++) total += fell(grow(12));
    printf("%d\n", total);
}
