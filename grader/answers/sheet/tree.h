// An answer sheet that was written as YAML or JSON.
#ifndef GRADER_ANSWERS_SHEET_TREE_H
#define GRADER_ANSWERS_SHEET_TREE_H

#include "grader/answers/sheet/sheet.h"
#include "grader/base/tree.h"

// `root` is a map from ids to answers.
Sheet sheet_read_tree(Arena *arena, const SheetForm *form, const Tree *root);

#endif
