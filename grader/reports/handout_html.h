// The handout as a page to read or print. On paper, each question has room for its answer.
#ifndef GRADER_REPORTS_HANDOUT_HTML_H
#define GRADER_REPORTS_HANDOUT_HTML_H

#include "grader/exercises/variant.h"

void handout_write_html(Text *text, const Variant *variant, const char *student);

#endif
