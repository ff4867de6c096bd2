// The diagram in a terminal.
#include "grader/pictures/canvas.h"
#include "grader/pictures/diagram.h"
#include "grader/pictures/diagram/model.h"

enum {
    LANE_WIDTH = 2,
    COLUMNS = 2, // the stack and one beside it
};

// Where things start, in columns.
typedef struct Grid {
    int marker_end;
    int address_end;
    int offset_end;
    int left[COLUMNS]; // a box's edges
    int right[COLUMNS];
} Grid;

static const char *join_value(Arena *arena, const Row *row) {
    return row->note ? string_format(arena, "%s (%s)", row->text, row->note) : row->text;
}

static const char *join_title(Arena *arena, const Box *box) {
    return box->note    ? string_format(arena, " %s, %s ", box->title, box->note)
           : box->title ? string_format(arena, " %s ", box->title)
                        : NULL;
}

static int gutter_width(const Diagram *diagram, int gutter) {
    return diagram->lane_counts[gutter] * LANE_WIDTH + (gutter ? 5 : 2);
}

static Grid measure(const Diagram *diagram) {
    int marker = 0;
    int address = 0;
    int offset = 0;
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i < diagram->boxes.count; i++) {
        const Box *box = &diagram->boxes.items[i];
        int *width = &widths[box->column];
        *width = int_max(*width, canvas_width(join_title(diagram->arena, box)) + 3);
        for (size_t j = 0; j < box->rows.count; j++) {
            const Row *row = &box->rows.items[j];
            marker = int_max(marker, row->marker ? canvas_width(row->marker) + 4 : 0);
            address = int_max(address, canvas_width(row->address_text));
            offset = int_max(offset, canvas_width(row->offset));
            *width = int_max(*width, canvas_width(row->name) +
                                         canvas_width(join_value(diagram->arena, row)) + 5);
        }
    }
    Grid grid = {marker, marker + address, .offset_end = marker + address + 2 + offset};
    int x = address ? grid.offset_end : 0;
    for (int column = 0; column < COLUMNS; column++) {
        grid.left[column] = x + gutter_width(diagram, column);
        x = grid.right[column] = grid.left[column] + widths[column];
    }
    return grid;
}

static void draw_box(Canvas *canvas, const Grid *grid, const Box *box) {
    const int left = grid->left[box->column];
    const int right = grid->right[box->column];
    const bool is_stale = box->tone == TONE_STALE;
    canvas_outline(canvas, (Rectangle){left, box->y, right - left, box->height},
                   is_stale ? INK_FAINT : INK_PLAIN);
    canvas_text(canvas, (Point){left + 2, box->y}, ANCHOR_START, is_stale ? INK_FAINT : INK_STRONG,
                join_title(canvas->arena, box));
    for (size_t i = 0; i < box->rows.count; i++) {
        const Row *row = &box->rows.items[i];
        const int y = box->y + row->y;
        const Ink ink = row->is_stale || row->kind >= ROW_GAP ? INK_FAINT : INK_PLAIN;
        canvas_text(canvas, (Point){grid->marker_end, y}, ANCHOR_END, INK_STRONG,
                    row->marker ? string_format(canvas->arena, "%s -> ", row->marker) : NULL);
        canvas_text(canvas, (Point){grid->address_end, y}, ANCHOR_END, INK_FAINT,
                    row->address_text);
        canvas_text(canvas, (Point){grid->address_end + 2, y}, ANCHOR_START, ink, row->offset);
        canvas_text(canvas, (Point){left + 2, y}, ANCHOR_START, ink, row->name);
        canvas_text(canvas, (Point){right - 1, y}, ANCHOR_END, ink, join_value(canvas->arena, row));
    }
}

static void draw_arrow(Canvas *canvas, const Grid *grid, const Metrics *metrics,
                       const Arrow *arrow) {
    const Ink ink = arrow->kind == LINK_POINTER    ? INK_BLUE
                    : arrow->kind == LINK_DANGLING ? INK_RED
                                                   : INK_AMBER;
    const int x = arrow->gutter ? grid->right[arrow->gutter - 1] + 3 + arrow->lane * LANE_WIDTH
                                : grid->left[0] - 3 - arrow->lane * LANE_WIDTH;
    const int from = arrow->from.box->column;
    const int to = arrow->to.box->column;
    const bool ends_right = arrow_is_right_of(arrow, arrow->to);
    const Point start = {arrow_is_right_of(arrow, arrow->from) ? grid->right[from]
                                                               : grid->left[from],
                         arrow_start_y(arrow)};
    const Point end = {ends_right ? grid->right[to] + 1 : grid->left[to] - 1,
                       arrow_end_y(arrow, metrics)};
    canvas_line(canvas, start, (Point){x, start.y}, ink);
    canvas_line(canvas, (Point){x, start.y}, (Point){x, end.y}, ink);
    canvas_line(canvas, (Point){x, end.y}, end, ink);
    canvas_text(canvas, end, ANCHOR_START, ink, ends_right ? "<" : ">");
}

static Canvas draw(Diagram *diagram, int side_columns) {
    const Metrics metrics = {.row = 1,
                             .gap_row = 1,
                             .frame_head = 1,
                             .box_head = 1,
                             .box_spacing = 1,
                             .clearance = 1,
                             .side_columns = side_columns,
                             .most_lanes = 8};
    diagram_lay_out(diagram, &metrics);
    const Grid grid = measure(diagram);
    Canvas canvas = {.arena = diagram->arena};
    for (size_t i = 0; i < diagram->boxes.count; i++) {
        draw_box(&canvas, &grid, &diagram->boxes.items[i]);
    }
    for (size_t i = 0; i < diagram->arrows.count; i++) {
        if (diagram->arrows.items[i].lane >= 0) {
            draw_arrow(&canvas, &grid, &metrics, &diagram->arrows.items[i]);
        }
    }
    return canvas;
}

void diagram_draw_text(Text *text, const Snapshot *snapshot, size_t width, bool has_colour) {
    Diagram diagram = diagram_build(text->arena, snapshot);
    Canvas canvas = draw(&diagram, 1);
    if ((size_t)canvas.width > (width ? width : CANVAS_USUAL_WIDTH)) {
        canvas = draw(&diagram, 0);
    }
    canvas_write(text, &canvas, has_colour);
}
