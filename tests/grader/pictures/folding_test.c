// Where a picture of memory starts to fold, as docs/pictures.md and docs/page.md give it.
#include "grader/pictures/diagram/model.h"
#include "tests/support/simulate.h"
#include "tests/support/suite.h"

#define FRAMES "void f(int n) { if (n > 2) f(n - 1); } int main(void) { f(N); }", "peak"
#define BLOCKS "int main(void) { for (int i = 0; i < N; i++) calloc(1, 4); }", "end"
#define ELEMENTS "int a[N]; int main(void) { for (int i = 0; i < N; i++) a[i] = i; }", "end"

static const struct {
    const char *program; // N is the size
    const char *moment;
    Room room;
    int most;
} edges[] = {
    {FRAMES, ROOM_TERMINAL, 7},    {FRAMES, ROOM_SLIDE, 7},    {FRAMES, ROOM_UNFOLDED, 40},
    {BLOCKS, ROOM_TERMINAL, 12},   {BLOCKS, ROOM_SLIDE, 40},   {BLOCKS, ROOM_UNFOLDED, 100},
    {ELEMENTS, ROOM_TERMINAL, 12}, {ELEMENTS, ROOM_SLIDE, 12}, {ELEMENTS, ROOM_UNFOLDED, 50},
};

static bool is_folded(const char *program, const char *moment, Room room) {
    const Diagram diagram = diagram_build(test_arena, snapshot_at(compile_text(program), moment),
                                          (DiagramOptions){room, .hides_addresses = true});
    for (size_t i = 0; i < diagram.boxes.count; i++) {
        const RowList *rows = &diagram.boxes.items[i].rows;
        for (size_t j = 0; j < rows->count; j++) {
            // A frame with no variables has a row of this kind too, with no text.
            if (rows->items[j].kind == ROW_FOLD && rows->items[j].text) {
                return true;
            }
        }
    }
    return false;
}

START_TEST(a_picture_folds_only_past_its_limit) {
    for (int extra = 0; extra < 2; extra++) {
        const char *program = string_format(test_arena, "#define N %d\n%s", edges[_i].most + extra,
                                            edges[_i].program);
        ck_assert_int_eq(is_folded(program, edges[_i].moment, edges[_i].room), extra);
    }
}

START_TEST(a_frame_folds_past_44_rows) {
    Text program = {.arena = test_arena};
    text_append(&program, "int main(void) {");
    for (int i = 0; i < 44 + _i; i++) {
        text_printf(&program, "long v%d = 1;", i);
    }
    text_append(&program, "}");
    ck_assert_int_eq(is_folded(text_string(&program), "end", ROOM_SLIDE), _i);
}

SUITE(folding) {
    tcase_add_loop_test(tests, a_picture_folds_only_past_its_limit, 0, COUNT_OF(edges));
    tcase_add_loop_test(tests, a_frame_folds_past_44_rows, 0, 2);
}
