// The page on which one program can be stepped through and edited.
#ifndef GRADER_PAGE_LECTURE_H
#define GRADER_PAGE_LECTURE_H

#include "grader/questions/subject.h"
#include "reference/inspect.h"

// The subject is compiled, and its include_context is a SourceSet. The page opens at the snapshot,
// if there is one. Returns the run's fault, or NULL. Sets `problem` if there can be no page.
const Fault *lecture_write(Text *html, const Subject *subject, const Snapshot *start,
                           const char **problem);

#endif
