// Gives each box a column and a height, and each arrow a lane in a gutter between columns.
//
// A box's column follows from how many arrows, taken in either direction, lie between it and the
// stack. So no arrow skips a column, and none has to cross a box.
#include "grader/pictures/diagram/model.h"

#include <stdlib.h>

// A box beside the stack, and the arrow by which it was reached, if any.
typedef struct Visit {
    Box *box;
    int depth; // how many arrows lie between it and the stack
    End near;
    End far;
} Visit;

typedef struct Placer {
    Diagram *diagram;
    const Metrics *metrics;
    LIST_OF(Visit) visits;
} Placer;

static int middle_of(End end) {
    return end.box->y + end.row->y + end.row->height / 2;
}

int arrow_start_y(const Arrow *arrow) {
    return middle_of(arrow->from);
}

int arrow_end_y(const Arrow *arrow, const Metrics *metrics) {
    const int shift = arrow->ends_at_a_start ? metrics->arrival_shift : 0;
    return middle_of(arrow->to) + (arrow_start_y(arrow) < middle_of(arrow->to) ? -shift : shift);
}

bool arrow_is_right_of(const Arrow *arrow, End end) {
    return arrow->gutter > end.box->column;
}

static int gutter_of(const Arrow *arrow) {
    return arrow->kind == LINK_SAVED_FRAME_POINTER
               ? 0
               : int_min(arrow->from.box->column, arrow->to.box->column) + 1;
}

static void measure(Box *box, const Metrics *metrics) {
    box->height = box->is_on_stack ? metrics->frame_head : metrics->box_head;
    for (size_t i = 0; i < box->rows.count; i++) {
        Row *row = &box->rows.items[i];
        row->y = box->height;
        row->height = row->kind == ROW_GAP ? metrics->gap_row : metrics->row;
        box->height += row->height;
    }
    // Room for a frame's title and note at its side.
    if (!metrics->frame_head && box->title && box->height < 2 * metrics->gap_row) {
        box->height = box->rows.items[0].height = 2 * metrics->gap_row;
    }
    box->is_placed = box->is_on_stack;
    box->column = box->is_on_stack ? 0 : -1;
}

// Whether the end is level with an end of another arrow across the gutter, so that the two would
// run into each other.
static bool faces_another(const Placer *placer, const Arrow *arrow, End end) {
    for (size_t i = 0; i < placer->diagram->arrows.count; i++) {
        const Arrow *other = &placer->diagram->arrows.items[i];
        const End ends[] = {other->from, other->to};
        for (size_t j = 0; j < COUNT_OF(ends) && other->to.row != arrow->to.row; j++) {
            if (ends[j].box->is_placed && ends[j].box->column != end.box->column &&
                other->gutter == arrow->gutter &&
                abs(middle_of(ends[j]) - middle_of(end)) < placer->metrics->clearance) {
                return true;
            }
        }
    }
    return false;
}

static bool is_clear(const Placer *placer, const Box *box) {
    const Diagram *diagram = placer->diagram;
    const int spacing = placer->metrics->box_spacing;
    for (size_t i = 0; i < diagram->boxes.count; i++) {
        const Box *other = &diagram->boxes.items[i];
        if (other->is_placed && other->column == box->column &&
            box->y < other->y + other->height + spacing &&
            other->y < box->y + box->height + spacing) {
            return false;
        }
    }
    for (size_t i = 0; i < diagram->arrows.count; i++) {
        const Arrow *arrow = &diagram->arrows.items[i];
        if ((arrow->from.box == box && faces_another(placer, arrow, arrow->from)) ||
            (arrow->to.box == box && faces_another(placer, arrow, arrow->to))) {
            return false;
        }
    }
    return true;
}

// A chain longer than the columns winds back and forth through them.
static int column_at(int depth, int columns) {
    const int phase = columns ? (depth - 1) % (2 * columns) : -1;
    return phase < columns ? phase + 1 : 2 * columns - phase;
}

static void visit(Placer *placer, Visit visit) {
    if (visit.box->column < 0) {
        visit.box->column = column_at(visit.depth, placer->metrics->side_columns);
        LIST_APPEND(placer->diagram->arena, &placer->visits, visit);
    }
}

static void visit_neighbours(Placer *placer, const Box *box, int depth) {
    for (size_t i = 0; placer->metrics->side_columns && i < placer->diagram->arrows.count; i++) {
        const Arrow *arrow = &placer->diagram->arrows.items[i];
        const End near = arrow->from.box == box ? arrow->from : arrow->to;
        const End far = arrow->from.box == box ? arrow->to : arrow->from;
        if (near.box == box) {
            visit(placer, (Visit){far.box, depth + 1, near, far});
        }
    }
}

// The statics are roots too, like the stack. What is left after them is lost memory.
static void choose_columns(Placer *placer) {
    Diagram *diagram = placer->diagram;
    for (size_t i = 0; i < diagram->boxes.count; i++) {
        Box *box = &diagram->boxes.items[i];
        if (box->is_on_stack) {
            visit_neighbours(placer, box, 0);
        } else if ((!box->block && !box->is_table) || !placer->metrics->side_columns) {
            visit(placer, (Visit){box, .depth = 1});
        }
    }
    for (size_t i = 0, next = 0; i < diagram->boxes.count; i++) {
        for (; next < placer->visits.count; next++) {
            visit_neighbours(placer, placer->visits.items[next].box,
                             placer->visits.items[next].depth);
        }
        visit(placer, (Visit){&diagram->boxes.items[i], .depth = 1});
    }
    for (size_t i = 0; i < diagram->arrows.count; i++) {
        diagram->arrows.items[i].gutter = gutter_of(&diagram->arrows.items[i]);
        diagram->arrows.items[i].ends_at_a_start = false;
    }
}

// Level with the row that points at it from the stack, or with the box that points at it.
static void place(const Placer *placer, const Visit *visit) {
    Box *box = visit->box;
    box->y = visit->near.box ? visit->near.box->y : 0;
    if (visit->near.box && visit->near.box->is_on_stack) {
        box->y =
            int_max(middle_of(visit->near) - visit->far.row->y - visit->far.row->height / 2, 0);
    }
    while (!is_clear(placer, box)) {
        box->y++;
    }
    box->is_placed = true;
}

// The arrows of one gutter that end at one row share a lane.
typedef struct Bundle {
    const Arrow *first;
    int top;
    int bottom;
    int rank; // loops, then arrows that rise to the right, then those that fall
    int order;
    int lane;
} Bundle;

static bool is_bundled(const Arrow *left, const Arrow *right) {
    return left->to.row == right->to.row && left->gutter == right->gutter &&
           left->kind == right->kind;
}

static Bundle gather(const Diagram *diagram, const Metrics *metrics, const Arrow *first) {
    const int start = arrow_start_y(first);
    const int end = arrow_end_y(first, metrics);
    Bundle bundle = {first, end, end, .lane = 0};
    for (size_t i = 0; i < diagram->arrows.count; i++) {
        if (is_bundled(first, &diagram->arrows.items[i])) {
            bundle.top = int_min(bundle.top, arrow_start_y(&diagram->arrows.items[i]));
            bundle.bottom = int_max(bundle.bottom, arrow_start_y(&diagram->arrows.items[i]));
        }
    }
    // In this order, arrows that need not cross don't.
    const int step = first->to.box->column - first->from.box->column;
    const int left_y = step > 0 ? start : end;
    bundle.rank = step == 0 ? 0 : (end - start) * step < 0 ? 1 : 2;
    bundle.order = step == 0 ? bundle.bottom - bundle.top : bundle.rank == 1 ? left_y : -left_y;
    return bundle;
}

static int compare_bundles(const void *left, const void *right) {
    const Bundle *first = left;
    const Bundle *second = right;
    if (first->rank != second->rank) {
        return first->rank - second->rank;
    }
    return first->order != second->order ? first->order - second->order
                                         : (int)(first->first - second->first);
}

static int choose_lane(const Bundle *bundles, size_t index, int clearance) {
    const Bundle *bundle = &bundles[index];
    // The saved FPs' arrows follow on from each other, so in one lane they read as a chain.
    const int margin = bundle->first->gutter == 0 ? 0 : clearance;
    int lane = 0;
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        for (size_t i = 0; i < index; i++) {
            const Bundle *other = &bundles[i];
            const bool is_in_the_way = bundle->rank ? other->lane >= lane : other->lane == lane;
            if (other->first->gutter == bundle->first->gutter && is_in_the_way &&
                other->top < bundle->bottom + margin && bundle->top < other->bottom + margin) {
                lane = other->lane + 1;
                has_moved = true;
            }
        }
    }
    return lane;
}

static void route(Diagram *diagram, const Metrics *metrics) {
    Arrow *arrows = diagram->arrows.items;
    Bundle *bundles = ARENA_ARRAY(diagram->arena, Bundle, diagram->arrows.count);
    size_t count = 0;
    for (size_t i = 0; i < diagram->arrows.count; i++) {
        for (size_t j = 0; j < diagram->arrows.count; j++) {
            arrows[i].ends_at_a_start |=
                arrows[j].from.row == arrows[i].to.row && arrows[j].gutter == arrows[i].gutter;
        }
        size_t known = 0;
        while (known < count && !is_bundled(bundles[known].first, &arrows[i])) {
            known++;
        }
        if (known == count) {
            bundles[count++] = gather(diagram, metrics, &arrows[i]);
        }
    }
    qsort(bundles, count, sizeof(Bundle), compare_bundles);
    for (size_t i = 0; i < count; i++) {
        const int lane = bundles[i].lane = choose_lane(bundles, i, metrics->clearance);
        int *lane_count = &diagram->lane_counts[bundles[i].first->gutter];
        *lane_count = int_min(int_max(*lane_count, lane + 1), metrics->most_lanes);
        for (size_t j = 0; j < diagram->arrows.count; j++) {
            if (is_bundled(bundles[i].first, &arrows[j])) {
                arrows[j].lane = lane < metrics->most_lanes ? lane : -1;
            }
        }
    }
}

void diagram_lay_out(Diagram *diagram, const Metrics *metrics) {
    int stack_height = 0;
    for (size_t i = 0; i < diagram->boxes.count; i++) {
        Box *box = &diagram->boxes.items[i];
        measure(box, metrics);
        box->y = stack_height;
        stack_height += box->is_on_stack ? box->height : 0;
    }
    for (size_t i = 0; i < GUTTER_COUNT; i++) {
        diagram->lane_counts[i] = 0;
    }
    Placer placer = {.diagram = diagram, .metrics = metrics};
    choose_columns(&placer);
    for (size_t i = 0; i < placer.visits.count; i++) {
        place(&placer, &placer.visits.items[i]);
    }
    route(diagram, metrics);
}
