// A history as stacks side by side, one for each step, with time running to the right.
#ifndef GRADER_PICTURES_STRIP_H
#define GRADER_PICTURES_STRIP_H

#include "grader/pictures/history.h"

enum {
    STRIP_STEPS = 40 // as many as make a readable picture
};

// `width` is the terminal's, or 0 if that is unknown.
void strip_draw_text(Text *text, const History *history, size_t width, bool has_colour);
void strip_draw_svg(Text *text, const History *history);

#endif
