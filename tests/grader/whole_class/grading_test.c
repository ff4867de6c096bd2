#include "tests/support/classroom.h"
#include "tests/support/suite.h"

#define GRADE "stackgrade grade $EX in -o out >summary --variants "
#define SCORES "; tail -n +2 out/grades.csv | cut -d, -f1,2,4 | tr '\\n' ' '"
#define CANVAS_ROSTER                                                                    \
    "printf '%s\\n' 'Student,ID,SIS Login ID,Section,Quiz (9)' 'Points Possible,,,,10' " \
    "'\"Sample, A\",11,a1,S,' '\"Sample, A\",12,a2,S,' '\"Sample, B\",13,b,S,' "         \
    "'\"Sample, C\",14,c,S,' '\"Sample, D\",15,d,S,' >roster.csv; "

START_TEST(marks_a_folder) {
    ck_assert_str_eq(
        classroom("mkdir -p in/s10; right >in/s1.txt; slip >in/s10/hw; echo %PDF- >in/s2.pdf;"
                  "printf 'id\\ns1\\ns2\\ns3\\nS10\\n' >in/roster.csv;" GRADE
                  "default --roster in/roster.csv; cat out/grades.csv; ls out/feedback"),
        "student,score,max_score,status,depth,where\n"
        "s1,4,4,graded,3,1\ns2,,4,review,,\ns3,,4,missing,,\ns10,1,4,graded,0,1\n"
        "s1.html\ns10.html\ns2.html\n");
    ASSERT_CONTAINS(classroom("cat summary"), "2 graded, 1 review, 1 missing");
    const char *report = classroom("cat out/report.html");
    ASSERT_CONTAINS(report, "s2.pdf is a PDF");
    ASSERT_CONTAINS(report, "main-not-counted");
    ck_assert_str_eq(
        classroom("jq -c '[.students[] | .score], .students[3].questions[0].diagnoses[0], "
                  ".set_aside[0].entry' out/results.json"),
        "[4,null,null,1]\n\"main-not-counted\"\n\"roster.csv\"\n");
}

// BD BA C5 C3 is the Korean for "stack" in CP949.
START_TEST(an_old_encoding_costs_no_marks) {
    classroom("mkdir in; korean=$(printf '\\275\\272\\305\\303'); export LC_ALL=C;"
              "right | sed \"s/stack/$korean/\" >in/a.txt; { echo $korean; slip; } >in/b.txt");
    ck_assert_str_eq(classroom(GRADE "default" SCORES), "a,,review b,1,graded ");
    ASSERT_CONTAINS(classroom("cat summary"), "is not in UTF-8");
}

START_TEST(does_not_guess_at_variants) {
    ASSERT_CONTAINS(
        classroom("mkdir in; right >in/a; stackgrade grade $EX in -o out 2>&1 || echo $?; "
                  "test ! -e out"),
        "--variants default if all have the same\n2\n");
}

START_TEST(marks_each_against_their_own_handout) {
    classroom("mkdir in; own a >in/A.txt; bare b >in/b.txt; own a >in/c.txt; right >in/d.txt");
    ck_assert_str_eq(classroom(GRADE "each" SCORES), "A,4,graded b,4,graded c,,review d,,review ");
    ck_assert_str_eq(classroom(GRADE "default" SCORES),
                     "A,,review b,1,graded c,,review d,4,graded ");
}

START_TEST(follows_whichever_own_id_the_handout_had) {
    classroom(CANVAS_ROSTER
              "mkdir in; own 11 >in/samplea_11_1_a.txt; own a2 >in/samplea_12_2_a.txt;"
              "own a1 >in/sampleb_13_3_a.txt; bare c >in/samplec_14_4_a.txt;"
              "{ echo student: D Sample; bare 15; } >in/sampled_15_5_a.txt");
    ck_assert_str_eq(classroom(GRADE "each --roster roster.csv" SCORES),
                     "11,4,graded 12,4,graded 13,,review 14,,review 15,,review ");
    ck_assert_str_eq(classroom("tail -n +3 out/canvas-gradebook.csv | cut -d, -f6 | tr '\\n' /"),
                     "10.00/10.00////");
    ASSERT_CONTAINS(classroom(GRADE "each --roster roster.csv --id-column 'SIS Login ID'" SCORES),
                    "14,4,graded");
    ck_assert_str_eq(classroom(GRADE "each" SCORES),
                     "11,4,graded 12,,review 13,,review 14,,review 15,,review ");
}

START_TEST(no_mark_lands_in_a_doubtful_row) {
    ck_assert_str_eq(classroom(CANVAS_ROSTER "mkdir in; for id in 'A Sample' b 13 'C Sample' x; do "
                                             "right >\"in/$id.txt\"; done;" GRADE
                                             "default --roster roster.csv" SCORES),
                     "11,,missing 12,,missing b,,review C Sample,4,graded 15,,missing 13,,review "
                     "A Sample,,review x,4,graded ");
    ck_assert_str_eq(classroom("tail -n +3 out/canvas-gradebook.csv | cut -d, -f6 | tr '\\n' /"),
                     "///10.00//");
}

START_TEST(a_moodle_group_is_not_taken_for_a_participant) {
    classroom("printf '%s\\n' 'Identifier,Full name,Group,Grade,Maximum grade,Feedback comments' "
              "'Participant 1,Sample O'\\''A,,,8,' 'Participant 2,Sample B,,,8,' "
              "'Participant 3,Sample C,Red,,8,' 'Participant 4,Sample D,Red,,8,' "
              "'Participant 5,Sample E,,,8,' >roster.csv; mkdir in; cd in;"
              "echo '<p>depth: 4</p>' >'Sample OA_1_assignsubmission_onlinetext_onlinetext.html';"
              "right >Blue_2_assignsubmission_file_a; slip >Red_5_assignsubmission_file_a");
    ck_assert_str_eq(classroom(GRADE
                               "default --roster roster.csv;"
                               "tail -n +2 out/moodle-worksheet.csv | cut -d, -f4 | tr '\\n' /"),
                     "6.00//2.00/2.00//");
    ASSERT_CONTAINS(classroom("cat out/grades.csv"), "\n2 (2),,4,review");
}

START_TEST(reads_blackboards_text_box) {
    ck_assert_str_eq(
        classroom(
            "mkdir in; printf 'Name: Sample A (a)\\n\\nSubmission Field:\\n<p>depth: 4</p>\\n\\n"
            "Comments:\\ndepth: 5\\n' >in/Quiz_a_attempt_2026-03-02-09-15-00.txt;" GRADE
            "default" SCORES),
        "a,3,graded ");
}

START_TEST(an_unread_file_beside_a_gap_goes_to_review) {
    ck_assert_str_eq(
        classroom("mkdir in; echo depth: 4 >in/a.txt; right >in/b.txt; echo depth: x >in/c.txt;"
                  "echo %PDF- | tee in/a.pdf >in/b.pdf;" GRADE "default" SCORES),
        "a,,review b,4,graded c,,review ");
}

START_TEST(an_unreadable_item_is_reported) {
    ck_assert_str_eq(classroom("mkdir in; right | sed s/code/xyzzy/ >in/a.txt;"
                               "right | sed s/code/heap/ >in/b.txt;" GRADE "default" SCORES),
                     "a,,review b,3.5,graded ");
    ASSERT_CONTAINS(classroom("cat out/report.html"), "3.5 of 4 so far");
}

START_TEST(answers_above_a_blank_sheet_are_no_silent_zero) {
    ck_assert_str_eq(
        classroom("mkdir in; stackgrade show $EX --student a | sed 's/$/\\r/' >in/a.txt;"
                  "{ echo 'it is 4'; stackgrade show $EX --student b; } "
                  ">in/b.txt;" GRADE "each" SCORES),
        "a,,review b,,review ");
}

START_TEST(an_untouched_handout_or_program_alone_goes_to_review) {
    ck_assert_str_eq(
        classroom("mkdir in; stackgrade show $EX >in/a.txt; echo 'depth: no idea' >in/c.txt;"
                  "stackgrade show $EX --format json | jq -j .program.text >in/b.c;" GRADE
                  "default" SCORES),
        "a,,review b,,review c,0,graded ");
    ASSERT_CONTAINS(classroom("cat summary"), "a.txt is a blank sheet");
    ASSERT_CONTAINS(classroom("cat summary"), "b.c is the exercise's own program");
    ck_assert_str_eq(
        classroom("echo 'marks: [{student: a, checked: true}]' >out/decisions.yaml;" GRADE
                  "default" SCORES),
        "a,0,graded b,,review c,0,graded ");
}

START_TEST(a_blank_handout_beside_the_work_is_passed_over) {
    ck_assert_str_eq(
        classroom("mkdir -p in/a in/b; stackgrade show $EX | tee in/a/handout >in/b/handout;"
                  "right >in/a/mine; printf '%s\\n' '#include <stdio.h>' 'int main(void) {' "
                  "'puts(\"where: start: stack, down: code\"); }' >in/b/b.c;" GRADE
                  "default" SCORES),
        "a,4,graded b,1,graded ");
}

START_TEST(results_do_not_depend_on_jobs) {
    classroom("mkdir in; for n in $(seq 40); do echo depth: $n >in/s$n.txt; done;" GRADE
              "each --jobs 1; mv out one;" GRADE "each --jobs 5; diff -r one out");
}

START_TEST(names_and_answers_stay_text) {
    classroom("mkdir in; echo 'depth: <script>' >'in/=1+<b>.txt'; echo 'where: start: stack' "
              ">>'in/=1+<b>.txt';"
              "right >in/_1__b_.txt; : >\"in/$(printf 'x\\033[2J')\";" GRADE "default");
    ASSERT_CONTAINS(classroom("cat out/grades.csv"), "\n'=1+<b>,");
    ck_assert_str_eq(classroom("LC_ALL=C ls out/feedback"),
                     "_1__b_.html\n_1__b_~2.html\nx_1B_2J.html\n");
    ASSERT_LACKS(classroom("cat summary"), "\033");
    ck_assert_str_eq(classroom("grep -rlE '<script|\\+<b>' out/feedback out/report.html || true"),
                     "");
}

START_TEST(pages_keep_to_the_feedback_level) {
    classroom("mkdir in; slip >in/a.txt");
    ASSERT_CONTAINS(classroom(GRADE "default --feedback full; cat out/feedback/a.html"), "<pre>4");
    const char *hint = classroom(GRADE "default; cat out/feedback/a.html");
    ASSERT_LACKS(hint, "<pre>4");
    ASSERT_CONTAINS(hint, "the idea that");
    ASSERT_LACKS(classroom(GRADE "default --feedback score; cat out/feedback/a.html"),
                 "the idea that");
    ASSERT_CONTAINS(classroom("cat out/report.html"), "main-not-counted");
}

START_TEST(a_rerun_clears_only_its_own_files) {
    ck_assert_str_eq(
        classroom("mkdir in; right >in/a.txt; right >in/b.txt;" GRADE "default; rm in/b.txt;"
                  "echo mine >out/feedback/notes.txt; echo edit >>out/grades.csv;" GRADE
                  "default; cd out; find . -type f | LC_ALL=C sort; tail -n1 grades.edited-1.csv"),
        "./.stackgrade-files\n./.stackgrade-record\n./feedback/a.html\n./feedback/notes.txt\n./"
        "grades.csv\n"
        "./grades.edited-1.csv\n./report.html\n./results.json\nedit\n");
}

START_TEST(overwrites_nothing_that_it_did_not_write) {
    ck_assert_str_eq(classroom("mkdir in out; right >in/a.txt; echo mine >out/grades.csv;" GRADE
                               "default || echo $?; ls -A out; cat out/grades.csv"),
                     "2\ngrades.csv\nmine\n");
}

START_TEST(a_failed_write_leaves_the_last_results) {
    ck_assert_str_eq(classroom("mkdir in; right >in/a.txt;" GRADE
                               "default; cp -r out before; slip >in/a.txt;"
                               "(ulimit -f 2;" GRADE "default) || echo $?; diff -r before out"),
                     "2\n");
}

START_TEST(an_interrupted_run_leaves_the_last_results) {
    ck_assert_str_eq(
        classroom("mkdir in; right >in/a.txt;" GRADE "default; cp -r out before; slip >in/a.txt;"
                  "echo 'int main(void) { for (;;); }' >in/b.c;" GRADE "default --jobs 1 &\n"
                  "until [ -s out/.stackgrade-stage/new/feedback/a.html ]; do sleep 0.01; done;"
                  "kill $!; wait $! || echo $?; diff -r before out"),
        "143\n");
}

// strace kills it at its nth rename, which is each step of the swap in turn.
START_TEST(a_kill_during_the_swap_leaves_one_run_whole) {
    ck_assert_str_eq(
        classroom("mkdir in; right | tee in/a.txt >in/b.txt;" GRADE "default; cp -r out old;"
                  "slip | tee in/a.txt >in/b.txt;" GRADE "default; cp -r out new; n=0; status=1\n"
                  "while [ $status != 0 ]; do n=$((n + 1)); rm -r out; cp -r old out; status=0\n"
                  "ASAN_OPTIONS=detect_leaks=0 strace -o /dev/null -e "
                  "inject=?renameat,renameat2:signal=KILL:when=$n " GRADE
                  "default 2>errors || status=$?\n"
                  "for run in old new; do ! diff -r -x '.*-stage' $run out >diff || echo $run; "
                  "done >whole\n"
                  "test -s whole; cat whole\n" GRADE
                  "default; diff -r -x report.html -x '.*-files' new out; find out -type l\n"
                  "done | uniq"),
        "old\nnew\n");
}

START_TEST(a_kill_during_a_first_run_hinders_no_later_one) {
    ck_assert_str_eq(
        classroom("mkdir in; right | tee in/a.txt >in/b.txt;" GRADE
                  "default; mv out new; n=0; status=1\n"
                  "while [ $status != 0 ]; do n=$((n + 1)); rm -rf out; status=0\n"
                  "ASAN_OPTIONS=detect_leaks=0 strace -o /dev/null -e "
                  "inject=?renameat,renameat2:signal=KILL:when=$n " GRADE
                  "default 2>errors || status=$?\n"
                  "[ ! -e out/grades.csv ] || diff -r new/feedback out/feedback\n" GRADE
                  "default; diff -r -x report.html -x '.*-files' new out; echo $status\n"
                  "done | uniq"),
        "137\n0\n");
}

// From the third sheet on, a worker reads with a form that it has kept.
START_TEST(a_copied_handout_is_passed_over_in_every_sheet) {
    ck_assert_str_eq(
        classroom(
            "mkdir in; for id in a b c d e; do { stackgrade show foo | sed '/^# Answer sheet/,$d';"
            "stackgrade key foo; cat \"$ROOT/exercises/foo/foo.c\" | sed 's/[$]{n}/3/'; } "
            ">in/$id.txt; done;"
            "stackgrade grade foo in --variants default --jobs 1 -o out >summary;"
            "sed 1d out/grades.csv | cut -d, -f2-4 | uniq -c | tr -s ' '"),
        " 5 10,10,graded\n");
}

START_TEST(a_page_shows_the_whole_answer_beside_the_program) {
    const char *page =
        classroom("mkdir in; { echo depth: 4; echo trace:; seq -f '  foo(%g)' 100 199; } >in/a.txt;"
                  "sed 's/199/7/' in/a.txt >in/b.txt; stackgrade grade foo in --variants default "
                  "-o out >summary;"
                  "cat out/feedback/a.html");
    ASSERT_CONTAINS(page, "data-line=\"102\">  foo(199)");
    ASSERT_CONTAINS(page, "data-line=\"1\">4");
    ASSERT_CONTAINS(page, "main(");
    ck_assert_str_eq(classroom("grep -c 'foo(198)' out/report.html"), "2\n");
}

SUITE(grading) {
    tcase_add_test(tests, a_kill_during_a_first_run_hinders_no_later_one);
    tcase_add_test(tests, a_copied_handout_is_passed_over_in_every_sheet);
    tcase_add_test(tests, a_kill_during_the_swap_leaves_one_run_whole);
    tcase_add_test(tests, a_page_shows_the_whole_answer_beside_the_program);
    tcase_add_test(tests, marks_a_folder);
    tcase_add_test(tests, an_old_encoding_costs_no_marks);
    tcase_add_test(tests, does_not_guess_at_variants);
    tcase_add_test(tests, marks_each_against_their_own_handout);
    tcase_add_test(tests, follows_whichever_own_id_the_handout_had);
    tcase_add_test(tests, no_mark_lands_in_a_doubtful_row);
    tcase_add_test(tests, a_moodle_group_is_not_taken_for_a_participant);
    tcase_add_test(tests, reads_blackboards_text_box);
    tcase_add_test(tests, an_unread_file_beside_a_gap_goes_to_review);
    tcase_add_test(tests, an_unreadable_item_is_reported);
    tcase_add_test(tests, answers_above_a_blank_sheet_are_no_silent_zero);
    tcase_add_test(tests, an_untouched_handout_or_program_alone_goes_to_review);
    tcase_add_test(tests, a_blank_handout_beside_the_work_is_passed_over);
    tcase_add_test(tests, results_do_not_depend_on_jobs);
    tcase_add_test(tests, names_and_answers_stay_text);
    tcase_add_test(tests, pages_keep_to_the_feedback_level);
    tcase_add_test(tests, a_rerun_clears_only_its_own_files);
    tcase_add_test(tests, overwrites_nothing_that_it_did_not_write);
    tcase_add_test(tests, a_failed_write_leaves_the_last_results);
    tcase_add_test(tests, an_interrupted_run_leaves_the_last_results);
}
