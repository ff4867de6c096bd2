// A grid of terminal columns, on which lines that meet are joined.
#ifndef GRADER_PICTURES_CANVAS_H
#define GRADER_PICTURES_CANVAS_H

#include "grader/pictures/svg.h"
#include "reference/base/list.h"

enum {
    CANVAS_USUAL_WIDTH = 120 // where the terminal's is unknown
};

typedef enum Ink {
    INK_PLAIN,
    INK_STRONG,
    INK_FAINT,
    INK_BLUE,
    INK_AMBER,
    INK_RED,
} Ink;

typedef LIST_OF(struct CanvasCell) CanvasLine;

// Start one with `Canvas canvas = {.arena = arena}`. It grows as needed.
typedef struct Canvas {
    Arena *arena;
    LIST_OF(CanvasLine) lines;
    int width;
} Canvas;

// The text, which may be NULL, is visible and on one line. It hides any line under it.
void canvas_text(Canvas *canvas, Point at, Anchor anchor, Ink ink, const char *string);
// Level or upright.
void canvas_line(Canvas *canvas, Point from, Point to, Ink ink);
// The corners are at (x, y) and (x + width, y + height).
void canvas_outline(Canvas *canvas, Rectangle area, Ink ink);
void canvas_write(Text *text, const Canvas *canvas, bool has_colour);

// The columns that the text takes; 0 for NULL.
int canvas_width(const char *string);

#endif
