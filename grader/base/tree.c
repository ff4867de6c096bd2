#include "grader/base/tree.h"

const Tree *tree_get(const Tree *map, const char *key) {
    if (!map || map->kind != TREE_MAP) {
        return NULL;
    }
    for (size_t i = 0; i < map->children.count; i++) {
        if (string_equal(map->children.items[i].key, key)) {
            return &map->children.items[i];
        }
    }
    return NULL;
}

size_t tree_item_count(const Tree *tree) {
    if (!tree) {
        return 0;
    }
    return tree->kind == TREE_LIST ? tree->children.count : 1;
}

const Tree *tree_item(const Tree *tree, size_t index) {
    return tree->kind == TREE_LIST ? &tree->children.items[index] : tree;
}
