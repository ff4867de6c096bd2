// A YAML or JSON document as plain data that remembers where each part was written.
#ifndef GRADER_BASE_TREE_H
#define GRADER_BASE_TREE_H

#include "reference/base/list.h"
#include "reference/base/source.h"

typedef enum TreeKind {
    TREE_TEXT, // every scalar: numbers and flags stay as written, and an empty value is ""
    TREE_LIST,
    TREE_MAP,
} TreeKind;

typedef enum TreeStyle {
    TREE_PLAIN,
    TREE_SINGLE_QUOTED,
    TREE_DOUBLE_QUOTED,
    TREE_BLOCK, // after | or >, so the text starts on the line below `position`
} TreeStyle;

typedef struct Tree {
    TreeKind kind;
    SourcePosition position;
    const char *key; // if it is a map's entry; else NULL
    SourcePosition key_position;
    const char *text; // NULL unless TREE_TEXT
    TreeStyle style;
    bool is_folded;                // plain text on several lines, which YAML joins with spaces
    LIST_OF(struct Tree) children; // in the order written, repeated keys included
} Tree;

// The first entry with that key. NULL if there is none, or if `map` is NULL.
const Tree *tree_get(const Tree *map, const char *key);

// Where one text may stand for a list of one, these treat both alike. NULL has no items.
size_t tree_item_count(const Tree *tree);
const Tree *tree_item(const Tree *tree, size_t index);

#endif
