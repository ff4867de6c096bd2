// A handout as JSON for the page's script (Handout and Subject in script/types.js). It holds no
// more than a printed handout does.
#ifndef GRADER_PAGE_DESCRIBE_H
#define GRADER_PAGE_DESCRIBE_H

#include "grader/exercises/variant.h"

void describe_variant(Text *json, const Variant *variant);
// The subject's include_context is a SourceSet.
void describe_subject(Text *json, const char *key, const Subject *subject);
// The file's place among those that describe_subject lists, or -1.
int describe_file_index(const Subject *subject, const SourceFile *file);

#endif
