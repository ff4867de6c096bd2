#include "reference/locate.h"
#include "tests/support/simulate.h"
#include "tests/support/suite.h"

static const char foo[] = "void foo(int a) {\n"
                          "    int x = a * 10;\n"
                          "    printf(\"n=%d\\n\", x + 5);\n"
                          "    if (a <= 1) return; // @base\n"
                          "    foo(a - 1);\n"
                          "    foo(a - 2); // @both\n"
                          "}\n"
                          "int main() {\n"
                          "    int z = 3;\n"
                          "    foo(z);\n"
                          "}\n";

static const char *stack_text(const Snapshot *snapshot) {
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < snapshot->frames.count; i++) {
        text_printf(&text, "%s:%d ", snapshot->frames.items[i].call,
                    snapshot->frames.items[i].line);
    }
    return text_string(&text);
}

// foo is called with 3, 2, 1, 0, 1.
static const char *const moments[][2] = {
    {"peak", "main():10 foo(3):5 foo(2):5 foo(1):4 "},
    {"Peak #2", "main():10 foo(3):5 foo(2):6 foo(0):4 "},
    {"end", "main():11 "},
    {"line 6", "main():10 foo(3):5 foo(2):6 "},
    {"line 6#2", "main():10 foo(3):6 "},
    {"call foo", "main():10 foo(3):1 "},
    {"call foo( a = 1 ) #2", "main():10 foo(3):6 foo(1):1 "},
    {"return foo(2)", "main():10 foo(3):5 foo(2):7 "},
    {"print n=5", "main():10 foo(3):5 foo(2):6 foo(0):3 "},
    {"@both", "main():10 foo(3):5 foo(2):6 "},
};

START_TEST(stops_at_the_moment) {
    ck_assert_str_eq(stack_text(snapshot_at(compile_text(foo), moments[_i][0])), moments[_i][1]);
}

START_TEST(a_marker_after_a_function_stands_for_its_returns) {
    const Program *program = compile_text("int f(int n) {\n"
                                          "    if (n == 0) return 1;\n"
                                          "    return f(n - 1);\n"
                                          "} // @leaving\n"
                                          "// @param is no marker\n"
                                          "int main() { f(1); }\n");
    ck_assert_str_eq(stack_text(snapshot_at(program, "@leaving")), "main():6 f(1):3 f(0):2 ");
    ck_assert_str_eq(stack_text(snapshot_at(program, "@leaving #2")), "main():6 f(1):3 ");
    ck_assert_uint_eq(program->markers.count, 1);
}

static const char *const missing[][2] = {
    {"call foo(1) #3", "occurs 2 times"},
    {"print n=3", "occurs 0 times"},
    {"line 40", "occurs 0 times"},
    {"fault", "occurs 0 times"},
    {"call fo(1)", "did you mean `foo`"},
    {"@bse", "did you mean `base`"},
    {"peak #0", "from #1"},
    {"soon", "`peak`, `end`"},
};

START_TEST(says_why_there_is_no_such_moment) {
    const char *problem = NULL;
    const Moment *moment = moment_parse(test_arena, compile_text(foo), missing[_i][0], &problem);
    ck_assert(!moment || !moment_snapshot(test_arena, moment, &(RunOptions){0}, &problem));
    ASSERT_CONTAINS(problem, missing[_i][1]);
}

// The textbook convention: the argument at FP+16, the return address at +8, the saved FP at +0,
// then x; 32 bytes in all.
START_TEST(frames_lie_in_memory) {
    const Snapshot *snapshot = snapshot_at(compile_text(foo), "call foo(2)");
    const FrameView *caller = &snapshot->frames.items[1];
    const FrameView *frame = &snapshot->frames.items[2];
    const Slot *slots = frame->slots.items;
    ck_assert_uint_eq(frame->top, caller->stack_pointer);
    ck_assert_uint_eq(frame->top - frame->stack_pointer, 32);
    ck_assert_int_eq(frame->return_line, 5);
    ck_assert_uint_eq(frame->slots.count, 4);
    ck_assert_uint_eq(slots[0].value.address, frame->frame_pointer + 16);
    ck_assert_str_eq(slots[0].value.text, "2");
    ck_assert_int_eq(slots[1].kind, SLOT_RETURN_ADDRESS);
    ck_assert_uint_gt(slots[1].value.integer, caller->function->address);
    ck_assert_uint_eq(slots[2].value.address, frame->frame_pointer);
    ck_assert_uint_eq(slots[2].value.integer, caller->frame_pointer);
    ck_assert_uint_eq(slots[3].value.address, frame->frame_pointer - 4);
    ck_assert_str_eq(slots[3].value.text, "?");
}

START_TEST(popping_erases_nothing) {
    const Program *program = compile_text(foo);
    const Snapshot *after = snapshot_at(program, "line 6");
    ck_assert_uint_eq(after->stale_frames.count, 1);
    ck_assert_str_eq(after->stale_frames.items[0].slots.items[3].value.text, "10");
    const Snapshot *reused = snapshot_at(program, "call foo(0)");
    ck_assert_uint_eq(reused->stale_frames.count, 0);
    ck_assert_str_eq(reused->frames.items[3].slots.items[3].value.leftover->text, "10");
}

static const char linked[] = "struct node { int v; struct node *next; };\n"
                             "int zero = 0, five = 5, x; const int k = 1;\n"
                             "void help(int *q) { static int calls; int x = 0; }\n"
                             "int main(int argc, char **argv) {\n"
                             "    char name[] = \"ab\", *text = \"cd\";\n"
                             "    struct node *p = malloc(sizeof *p), *gone = malloc(32);\n"
                             "    int v[argc + 1], *moving = &five; void (*f)(int *) = help;\n"
                             "    p->v = 1; p->next = gone + 1; v[1] = 4;\n"
                             "    help(moving = &v[1]);\n"
                             "    free(gone);\n"
                             "}\n";

START_TEST(shows_values_as_people_write_them) {
    const Snapshot *snapshot = snapshot_at(compile_text(linked), "end");
    Text text = {.arena = test_arena};
    const FrameView *frame = &snapshot->frames.items[0];
    for (size_t i = 0; i < frame->slots.count; i++) {
        const Slot *slot = &frame->slots.items[i];
        if (slot->variable && !slot->variable->is_parameter) {
            text_printf(&text, "%s=%s; ", slot->value.name, slot->value.text);
        }
    }
    ck_assert_str_eq(text_string(&text),
                     "name=\"ab\"; text=\"cd\"; p=block 1; gone=block 2 (freed); "
                     "moving=&v[1]; f=help; v={?, 4}; ");
    ck_assert_str_eq(snapshot->blocks.items[0].value.text, "{v=1, next=&block 2[1] (freed)}");
    ck_assert_int_eq(snapshot->blocks.items[1].freed_line, 10);
}

// The name, the moment or NULL, and a part of the outcome.
static const char *const places[][3] = {
    {"zero", NULL, "bss"},
    {"five", NULL, "data"},
    {"k", NULL, "rodata"},
    {"calls", NULL, "bss"},
    {"help", NULL, "code"},
    {"*f", NULL, "code"},
    {"help.x", NULL, "stack"},
    {"global.x", NULL, "bss"},
    {"x", NULL, "could be `global.x` or `help.x`"},
    {"name[0]", NULL, "stack"},
    {"*text", NULL, "rodata"},
    {"\"cd\"", NULL, "rodata"},
    {"\"ab\"", NULL, "no place of its own"},
    {"p", NULL, "stack"},
    {"p->next", NULL, "heap, run time"},
    {"v", NULL, "stack, run time"},
    {"*argv[0]", NULL, "stack, run time"},
    {"*moving", NULL, "first in data"},
    {"*moving", "line 8", "data, alive"},
    {"*help.q", "call help", "stack, run time, alive"},
    {"*gone", "line 10", "heap, run time, alive"},
    {"*gone", "end", "heap, run time."},
    {"help.x", "end", "stack."},
    {"*q", "end", "does not exist"},
    {"*p", "line 5", "leads to no object"},
    {"p.v", NULL, "no member `v`"},
    {"fiev", NULL, "did you mean `five`"},
};

START_TEST(locates_what_an_exercise_names) {
    const Program *program = compile_text(linked);
    const char *outcome = NULL;
    const Moment *moment =
        places[_i][1] ? moment_parse(test_arena, program, places[_i][1], &outcome) : NULL;
    Location found;
    if (program_locate(test_arena, program, &(RunOptions){0}, places[_i][0], moment, &found,
                       &outcome)) {
        outcome = string_format(test_arena, "%s%s%s.", region_name(found.region),
                                found.is_sized_at_run_time ? ", run time" : "",
                                found.is_alive ? ", alive" : "");
        ck_assert_msg(string_starts_with(outcome, places[_i][2]), "%s", outcome);
    }
    ASSERT_CONTAINS(outcome, places[_i][2]);
}

SUITE(inspect) {
    tcase_add_loop_test(tests, stops_at_the_moment, 0, COUNT_OF(moments));
    tcase_add_test(tests, a_marker_after_a_function_stands_for_its_returns);
    tcase_add_loop_test(tests, says_why_there_is_no_such_moment, 0, COUNT_OF(missing));
    tcase_add_test(tests, frames_lie_in_memory);
    tcase_add_test(tests, popping_erases_nothing);
    tcase_add_test(tests, shows_values_as_people_write_them);
    tcase_add_loop_test(tests, locates_what_an_exercise_names, 0, COUNT_OF(places));
}
