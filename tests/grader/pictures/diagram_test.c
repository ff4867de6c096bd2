#include "grader/pictures/diagram.h"
#include "grader/pictures/diagram/lanes.h"
#include "tests/support/simulate.h"
#include "tests/support/suite.h"

#include <locale.h>
#include <stdlib.h>
#include <wchar.h>

static const char *draw_at(const char *source, const char *moment, size_t width) {
    Text text = {.arena = test_arena};
    diagram_draw_text(&text, snapshot_at(compile_text(source), moment), width, false);
    return text_string(&text);
}

// With single spaces, so that rows can be matched whatever the widths.
static const char *squeezed(const char *drawing) {
    Text text = {.arena = test_arena};
    for (; *drawing; drawing++) {
        text_append_bytes(&text, drawing, drawing[0] != ' ' || drawing[1] != ' ');
    }
    return text_string(&text);
}

// From SP = 0x7fff0000, in words of 8: main's return address, saved FP and x; then p, f's return
// address and saved FP.
START_TEST(draws_slots_pointers_and_the_saved_frame_pointer) {
    const char *drawing =
        squeezed(draw_at("void f(long *p) {}\nint main(void) { long x = 3; f(&x); }", "call f", 0));
    ASSERT_CONTAINS(drawing, "0x7ffefff0 fp+0 ┌─>│ saved fp 0x0 │\n"
                             " 0x7ffeffe8 fp-8 │ │ x 3 │<─┐\n");
    ASSERT_CONTAINS(drawing, "0x7ffeffe0 fp+16 │ │ p &x ├──┘\n");
    ASSERT_CONTAINS(drawing, "(line 2) │\nfp, sp -> 0x7ffeffd0 fp+0 └──┤ saved fp 0x7ffefff0 │\n");
}

static const struct {
    const char *source;
    const char *moment;
    const char *shown;
} cases[] = {
    {"int main(void) { int a[900] = {7}; }", "end", "│ a[1..899] all 0 │"},
    {"int main(void) { int a[900]; }", "end", "│ a[0..899] all ? │"},
    // Only the start of it is read, so nothing may be claimed of the rest.
    {"int a[5000]; int main(void) { a[4000] = 1; }", "end", "│ a[1..4999] ... │"},
    {"int a[5000]; int main(void) { int *p = a + 1023; *p = 7; }", "end", ">│ a[1023] 7 │"},
    {"int a[5000]; int main(void) { int *p = a + 1024; *p = 7; }", "end", ">│ a[1..4999] ... │"},
    {"int main(void) { int a[99], *p = a + 50; for (int i = 0; i < 99; i++) a[i] = i; }", "end",
     "│ a[50] 50 │<"},
    {"int main(void) { int b = 1, a[2], *p = a + 2; }", "end", "│ p &a[2] │"},
    {"int main(void) { struct {} e; void *p = &e; }", "end", "│ p &e │"},
    {"int main(void) { struct { char c; double d; } s = {0}; }", "end", "│ padding 7 bytes │"},
    {"int main(void) { struct { struct { int v[2]; } in; } s = {1, 2}; }", "end", "s.in.v[1] 2 │"},
    {"int main(void) { { int gone = 4; }\nreturn 0; }", "line 2", "gone 4 (out of scope) │"},
    {"void f(void) { int a = 9; }\nvoid g(void) { int b; }\nint main(void) { f(); g(); }",
     "return g", "b ? (leftover 9) │"},
    {"int *f(void) { int a = 9; return &a; }\nint main(void) { int *p = f(); return *p; }", "fault",
     "│ a 9 │<"},
    {"#include <stdlib.h>\nint main(void) { int *p = malloc(4); free(p); }", "end",
     "block 1, freed on line 2"},
    {"#include <stdlib.h>\nint main(void) { for (int i = 0; i < 500; i++) malloc(4); }", "end",
     "488 more blocks"},
    {"void f(int n) { if (n) f(n - 1); } int main(void) { f(98); }", "peak", "95 more frames"},
    {"#include <string.h>\nint main(void) { char *s = strdup(\"ab\"); }", "end", ">│ \"ab\" │"},
    {"int main(void) { char *s = \"ab\" + 1; }", "end", "│ \"ab\"[1] 'b' │"},
    {"void f(int n, ...) {} int main(void) { f(1, 2, 3); }", "call f",
     "further arguments 16 bytes"},
    // Whatever differs from its neighbours is shown, as far as there is room.
    {"#include <stdlib.h>\nint main(void) { char (*rows)[8] = malloc(32); rows[2][5] = 'x'; }",
     "end", "│ [2][5] 'x' │"},
    {"#include <stdlib.h>\nint main(void) { char (*rows)[8] = calloc(9, 8); rows[2][5] = 'x'; }",
     "end", "│ [2][5] 'x' │"},
    {"int main(void) { int a[99] = {[50] = 3}; }", "end", "│ a[50] 3 │"},
    {"int a[9][9]; int main(void) { a[4][4] = 3; }", "end", "│ a[5..8] all 0 │"},
    {"int main(void) { char s[] = \"a,b\"; s[1] = 0; }", "end", "│ s[2] 'b' │"},
    {"int main(void) { static int n = 2; }", "end", "│ main.n 2 │"},
};

START_TEST(shows_and_folds) {
    ASSERT_CONTAINS(squeezed(draw_at(cases[_i].source, cases[_i].moment, 0)), cases[_i].shown);
}

START_TEST(the_heap_goes_below_the_stack_in_a_narrow_terminal) {
    const char *source = "#include <stdlib.h>\nint main(void) { int *p = calloc(1, 4); }";
    ASSERT_CONTAINS(squeezed(draw_at(source, "end", 120)), "├─────>│ 0 │");
    ASSERT_CONTAINS(squeezed(draw_at(source, "end", 60)), "\n │ 0 │<─┘");
}

START_TEST(wide_characters_keep_the_edges_straight) {
    const char *drawing = draw_at("int main(void) { int 값 = 1; char 名前[] = \"😀e\u0301\", "
                                  "s[] = \"가나다라마바사아자차카타파하가나다라마바사\"; }",
                                  "end", 0);
    ck_assert_ptr_nonnull(setlocale(LC_CTYPE, "C.UTF-8"));
    wchar_t wide[2000];
    ck_assert_uint_lt(mbstowcs(wide, drawing, COUNT_OF(wide)), COUNT_OF(wide));
    const int width = wcswidth(wide, wcscspn(wide, L"\n"));
    for (const wchar_t *line = wide; *line; line += wcscspn(line, L"\n") + 1) {
        ck_assert_int_eq(wcswidth(line, wcscspn(line, L"\n")), width);
    }
}

START_TEST(rows_cover_the_stack_once_under_every_convention) {
    const Program *program = compile_with(
        "struct s { char c; double d; short v[30]; };\n"
        "int f(char c, struct s s, int n) { char odd[n]; return n > 4 ? f(c, s, n - 1) : 0; }\n"
        "int main(void) { struct s s = {0}; return f('a', s, 6); }",
        (CompileOptions){.convention = convention_at((size_t)_i)});
    const Snapshot *snapshot = snapshot_at(program, "peak");
    const Diagram diagram = diagram_build(test_arena, snapshot, (DiagramOptions){0});
    uint64_t above = snapshot->frames.items[0].top;
    for (size_t i = 0; i < diagram.boxes.count; i++) {
        const Box *box = &diagram.boxes.items[i];
        for (size_t j = 0; box->title && j < box->rows.count; j++) {
            ck_assert_uint_eq(box->rows.items[j].address + box->rows.items[j].size, above);
            above = box->rows.items[j].address;
        }
    }
    ck_assert_uint_eq(above, snapshot->registers.items[STACK_POINTER].value);
    ck_assert_uint_eq(diagram.arrows.count, 3);
}

static const char *random_graph(uint64_t *seed, uint32_t *edges) {
    static const char *const nodes[] = {"(&s)", "(&g)", "N(0)", "N(1)", "N(2)", "N(3)",
                                        "N(4)", "N(5)", "N(6)", "N(7)", "N(8)", "N(9)"};
    Text text = {.arena = test_arena};
    text_append(&text, "#include <stdlib.h>\n#define N(i) h[i]\n"
                       "struct n { struct n *a, *b; } g;\nint main(void) { struct n s = {0};\n"
                       "{ struct n *h[10]; for (int i = 0; i < 10; i++) h[i] = calloc(1, 16);\n");
    for (size_t i = 0; i < 2 * COUNT_OF(nodes); i++) {
        const size_t to = random_below(seed, COUNT_OF(nodes));
        if (to != i / 2 && random_below(seed, 3)) {
            text_printf(&text, "%s->%c = %s;\n", nodes[i / 2], "ab"[i % 2], nodes[to]);
            ++*edges;
        }
    }
    text_append(&text, "}\nreturn 0; }");
    return text_string(&text);
}

// Where the arrow runs level at one of its ends, from the box to its lane.
typedef struct Stub {
    int y;
    bool is_from_left;
} Stub;

static void assert_apart(const Lanes *lanes, const Arrow *first, const Arrow *second) {
    const Arrow *arrows[] = {first, second};
    Stub stubs[2][2];
    for (size_t i = 0; i < 4; i++) {
        const End end = i % 2 ? arrows[i / 2]->to : arrows[i / 2]->from;
        stubs[i / 2][i % 2] =
            (Stub){lanes_line(lanes, end), lanes_run_right_of(lanes, arrows[i / 2], end)};
    }
    const int order = lanes_track(lanes, second)->lane - lanes_track(lanes, first)->lane;
    for (size_t i = 0; i < 4; i++) {
        const Stub one = stubs[0][i / 2];
        const Stub other = stubs[1][i % 2];
        ck_assert(one.y != other.y || !one.is_from_left || other.is_from_left || order > 0);
    }
    ck_assert(order ||
              int_max(stubs[0][0].y, stubs[0][1].y) < int_min(stubs[1][0].y, stubs[1][1].y) ||
              int_max(stubs[1][0].y, stubs[1][1].y) < int_min(stubs[0][0].y, stubs[0][1].y));
}

START_TEST(any_graph_is_laid_out_without_overlaps) {
    uint64_t seed = 1 + (uint64_t)_i;
    for (int round = 0; round < 25; round++) {
        uint32_t edges = 0;
        const Program *program = compile_text(random_graph(&seed, &edges));
        const Diagram diagram =
            diagram_build(test_arena, snapshot_at(program, "end"), (DiagramOptions){0});
        const Lanes lanes = lanes_lay_out(&diagram, _i, 99);
        ck_assert_uint_eq(diagram.arrows.count, edges);
        for (size_t i = 0; i < edges; i++) {
            const Arrow *arrow = &diagram.arrows.items[i];
            ck_assert_uint_eq(arrow->to.row->address, arrow->from.row->destination);
            for (size_t j = 0; j < edges; j++) {
                const Arrow *other = &diagram.arrows.items[j];
                if (lanes.tracks[j].gutter == lanes.tracks[i].gutter &&
                    other->to.row != arrow->to.row) {
                    assert_apart(&lanes, arrow, other);
                }
            }
        }
        for (size_t i = 0; i < diagram.boxes.count; i++) {
            for (size_t j = 0; j < i; j++) {
                const Spot *spots = lanes.spots;
                ck_assert(spots[i].column != spots[j].column ||
                          spots[i].y > spots[j].y + (int)diagram.boxes.items[j].rows.count ||
                          spots[j].y > spots[i].y + (int)diagram.boxes.items[i].rows.count);
            }
        }
    }
}

SUITE(diagram) {
    int conventions = 0;
    while (convention_at((size_t)conventions)) {
        conventions++;
    }
    tcase_add_test(tests, draws_slots_pointers_and_the_saved_frame_pointer);
    tcase_add_loop_test(tests, shows_and_folds, 0, COUNT_OF(cases));
    tcase_add_test(tests, the_heap_goes_below_the_stack_in_a_narrow_terminal);
    tcase_add_test(tests, wide_characters_keep_the_edges_straight);
    tcase_add_loop_test(tests, rows_cover_the_stack_once_under_every_convention, 0, conventions);
    tcase_add_loop_test(tests, any_graph_is_laid_out_without_overlaps, 0, 2);
}
