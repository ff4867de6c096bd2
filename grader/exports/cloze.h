// A question's blanks in the syntax of Moodle's embedded answers (cloze).
#ifndef GRADER_EXPORTS_CLOZE_H
#define GRADER_EXPORTS_CLOZE_H

#include "grader/questions/blanks/blanks.h"

// Whether Moodle would mark the blanks fairly.
bool cloze_can_hold(const Blanks *blanks);
// The part of its question's marks that each blank earns.
double cloze_share(const Blanks *blanks, size_t index);
// Appends text as HTML, between two pieces of markup.
void cloze_write_text(Text *html, const char *start, const char *text, const char *end);
// The blanks' weights are whole numbers that add up to `marks`, rounded.
void cloze_write_blanks(Text *html, const Blanks *blanks, double marks);

#endif
