#include "grader/pictures/canvas.h"

#include "grader/base/visible.h"

enum {
    UP = 1,
    DOWN = 2,
    LEFT = 4,
    RIGHT = 8,
};

typedef struct CanvasCell {
    const char *text; // starts here, and covers as many cells as it is wide
    Ink text_ink;
    unsigned directions;
    Ink line_ink;
} CanvasCell;

int canvas_width(const char *string) {
    return string ? (int)string_width(string) : 0;
}

static CanvasCell *cell_at(Canvas *canvas, Point at) {
    while (canvas->lines.count <= (size_t)at.y) {
        LIST_APPEND(canvas->arena, &canvas->lines, (CanvasLine){0});
    }
    CanvasLine *line = &canvas->lines.items[at.y];
    while (line->count <= (size_t)at.x) {
        LIST_APPEND(canvas->arena, line, (CanvasCell){0});
    }
    canvas->width = int_max(canvas->width, at.x + 1);
    return &line->items[at.x];
}

void canvas_text(Canvas *canvas, Point at, Anchor anchor, Ink ink, const char *string) {
    const int width = canvas_width(string);
    if (width > 0) {
        at.x = int_max(at.x - width * (int)anchor / 2, 0);
        CanvasCell *cell = cell_at(canvas, at);
        cell->text = string;
        cell->text_ink = ink;
        canvas->width = int_max(canvas->width, at.x + width);
    }
}

static void join(Canvas *canvas, Point at, unsigned direction, Ink ink) {
    CanvasCell *cell = cell_at(canvas, at);
    cell->line_ink = cell->directions && cell->line_ink == INK_PLAIN ? INK_PLAIN : ink;
    cell->directions |= direction;
}

void canvas_line(Canvas *canvas, Point from, Point to, Ink ink) {
    for (int x = int_min(from.x, to.x); x < int_max(from.x, to.x); x++) {
        join(canvas, (Point){x, from.y}, RIGHT, ink);
        join(canvas, (Point){x + 1, from.y}, LEFT, ink);
    }
    for (int y = int_min(from.y, to.y); y < int_max(from.y, to.y); y++) {
        join(canvas, (Point){from.x, y}, DOWN, ink);
        join(canvas, (Point){from.x, y + 1}, UP, ink);
    }
}

void canvas_outline(Canvas *canvas, Rectangle area, Ink ink) {
    const int right = area.x + area.width;
    const int bottom = area.y + area.height;
    const Point corners[] = {{area.x, area.y}, {right, area.y}, {right, bottom}, {area.x, bottom}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        canvas_line(canvas, corners[i], corners[(i + 1) % COUNT_OF(corners)], ink);
    }
}

static void write_line(Text *text, const CanvasLine *line, bool has_colour) {
    static const char *const glyphs[] = {" ", "│", "│", "│", "─", "┘", "┐", "┤",
                                         "─", "└", "┌", "├", "─", "┴", "┬", "┼"};
    static const char *const inks[] = {"", ";1", ";2", ";34", ";33", ";31"};
    Ink current = INK_PLAIN;
    for (size_t x = 0; x < line->count;) {
        const CanvasCell *cell = &line->items[x];
        const Ink ink = cell->text ? cell->text_ink : cell->line_ink;
        if (has_colour && ink != current) {
            text_printf(text, "\033[0%sm", inks[ink]);
            current = ink;
        }
        text_append(text, cell->text ? cell->text : glyphs[cell->directions]);
        x += cell->text ? string_width(cell->text) : 1;
    }
    text_append(text, current == INK_PLAIN ? "\n" : "\033[0m\n");
}

void canvas_write(Text *text, const Canvas *canvas, bool has_colour) {
    for (size_t y = 0; y < canvas->lines.count; y++) {
        write_line(text, &canvas->lines.items[y], has_colour);
    }
}
