// A snapshot as boxes of rows, and arrows between rows. All that is folded away is decided here,
// so the terminal and SVG show the same. Every text is visible and short.
#ifndef GRADER_PICTURES_DIAGRAM_MODEL_H
#define GRADER_PICTURES_DIAGRAM_MODEL_H

#include "grader/pictures/svg.h"
#include "reference/inspect.h"

enum {
    MOST_SIDE_COLUMNS = 4,
    // Gutter 0 is left of the stack, and gutter n + 1 is right of column n.
    GUTTER_COUNT = MOST_SIDE_COLUMNS + 2,
    LONGEST_NAME = 26,
    LONGEST_VALUE = 30,
};

// The order of Snapshot.registers.
enum {
    STACK_POINTER = 1,
    FRAME_POINTER = 2,
    FIRST_OTHER_REGISTER = 3,
};

typedef enum RowKind {
    ROW_VALUE,
    ROW_LINKAGE, // a return address or saved FP
    ROW_GAP,
    ROW_FOLD, // stands for rows that are left out
} RowKind;

typedef enum LinkKind {
    LINK_NONE,
    LINK_POINTER,
    LINK_DANGLING,
    LINK_SAVED_FRAME_POINTER,
} LinkKind;

typedef struct Row {
    RowKind kind;
    const char *name;
    const char *text; // or NULL, like the next four
    const char *note;
    const char *address_text;
    const char *offset;
    const char *marker; // the registers that point here
    uint64_t address;
    uint64_t size;
    bool is_stale;
    bool is_unnamed; // so `name` only describes it
    LinkKind link;
    uint64_t destination;
    const Target *target; // NULL if only the destination is known
    int y;                // from the top of its box
    int height;
} Row;

typedef LIST_OF(Row) RowList;

typedef struct Box {
    const char *title;
    const char *note; // or NULL
    Tone tone;
    bool is_on_stack;
    bool is_table;
    uint64_t block; // its number, if it is one
    RowList rows;
    bool is_placed;
    int column; // -1 until it has one
    int y;
    int height;
} Box;

typedef struct End {
    Box *box;
    const Row *row;
} End;

typedef struct Arrow {
    LinkKind kind;
    End from;
    End to;
    bool ends_at_a_start; // of another arrow in its gutter
    int gutter;
    int lane; // from the left; -1 if there is no room for the arrow
} Arrow;

typedef struct Diagram {
    Arena *arena;
    const Snapshot *snapshot;
    LIST_OF(Box) boxes;              // the stack's first, from high addresses to low
    LIST_OF(const Value *) pointers; // the elements that they point at are not folded away
    LIST_OF(Arrow) arrows;
    int lane_counts[GUTTER_COUNT];
} Diagram;

Diagram diagram_build(Arena *arena, const Snapshot *snapshot);
void diagram_add_stack(Diagram *diagram);
// Whether the frame at that index is drawn, and not folded away.
bool diagram_shows_frame(const Snapshot *snapshot, size_t index);

// Appends rows for the value and its parts, from low addresses to high.
void rows_add_value(const Diagram *diagram, RowList *rows, const char *name, const Value *value);
// Folds the middle of a list that is too long.
void rows_limit(Arena *arena, RowList *rows);

// Heights, in pixels or lines.
typedef struct Metrics {
    int row;
    int gap_row;
    int frame_head;
    int box_head; // of a box that is not on the stack
    int box_spacing;
    int clearance;     // between two arrows that run level
    int arrival_shift; // where one arrow ends at the row that another leaves
    int side_columns;  // 0 puts everything below the stack
    int most_lanes;
} Metrics;

void diagram_lay_out(Diagram *diagram, const Metrics *metrics);
int arrow_start_y(const Arrow *arrow);
int arrow_end_y(const Arrow *arrow, const Metrics *metrics);
// Whether the arrow meets that end's box on the box's right side.
bool arrow_is_right_of(const Arrow *arrow, End end);

#endif
