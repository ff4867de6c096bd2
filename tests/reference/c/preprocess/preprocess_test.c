#include "reference/c/preprocess/preprocess.h"

#include "tests/support/shell.h"
#include "tests/support/suite.h"

#define PROGRAMS STACKGRADE_ROOT "/tests/reference/c/preprocess/programs/"

typedef struct Attempt {
    const SourceFile *source;
    CompileOptions options;
    Preprocessed tokens;
    Diagnostic error;
} Attempt;

static const SourceFile *source_of(const char *name, const char *text) {
    SourceFile *file = ARENA_NEW(test_arena, SourceFile);
    *file = (SourceFile){name, text, strlen(text)};
    return file;
}

// "self.h" is the including file.
static const SourceFile *read_include(void *context, const SourceFile *includer, const char *name,
                                      const char **refusal) {
    (void)context;
    if (string_starts_with(name, "../")) {
        *refusal = "it is outside the folder";
    }
    if (string_equal(name, "part.h")) {
        return source_of(name, read_whole_file(PROGRAMS "part.h"));
    }
    return string_equal(name, "self.h") ? includer : NULL;
}

static void run_attempt(void *context) {
    Attempt *attempt = context;
    const Reporter reporter = {test_arena, &attempt->error};
    attempt->tokens = c_preprocess(&reporter, attempt->source, &attempt->options);
}

static Attempt attempt_with(const SourceFile *source, const char *convention, const char *call) {
    Attempt attempt = {
        .source = source,
        .options = {.convention = convention_find(convention),
                    .call = call,
                    .read_include = read_include},
    };
    ck_assert_int_ne(arena_guard(test_arena, run_attempt, &attempt), ARENA_EXHAUSTED);
    return attempt;
}

static Attempt attempt(const char *text) {
    return attempt_with(source_of("main.c", text), "x86-64", NULL);
}

static const char *spell(TokenList tokens) {
    Text text = {.arena = test_arena};
    for (size_t i = 0; i + 1 < tokens.count; i++) {
        text_printf(&text, "%s%s", i ? " " : "", tokens.items[i].text);
    }
    return text_string(&text);
}

// The tokens with a space between each two, or "line:column: message".
static const char *describe(Attempt done) {
    const Diagnostic *error = &done.error;
    return error->message ? string_format(test_arena, "%d:%d: %s", error->position.line,
                                          error->position.column, error->message)
                          : spell(done.tokens.program);
}

static const char *outcome(const char *text) {
    return describe(attempt(text));
}

static void assert_same_as_gcc(const char *path) {
    const ShellResult gcc = shell("gcc -w -E -P '%s'", path);
    ck_assert_msg(gcc.status == 0, "%.500s", gcc.err);
    Diagnostic error;
    const char *expected =
        spell(c_tokenize(&(Reporter){test_arena, &error}, source_of("gcc", gcc.out)));
    const char *actual =
        describe(attempt_with(source_of(path, read_whole_file(path)), "x86-64", NULL));
    size_t same = 0;
    while (expected[same] && expected[same] == actual[same]) {
        same++;
    }
    const size_t from = same > 60 ? same - 60 : 0;
    ck_assert_msg(expected[same] == actual[same], "\ngcc:  %.160s\nours: %.160s", expected + from,
                  actual + from);
}

static const char *const programs[] = {"rescanning.c", "operators.c", "conditions.c"};

START_TEST(expands_as_gcc_does) {
    assert_same_as_gcc(string_format(test_arena, PROGRAMS "%s", programs[_i]));
}
END_TEST

static void append_random_words(Text *text, uint64_t *seed, uint32_t most, bool has_operators) {
    static const char *const words[] = {
        "A",    "B",  "F",  "G",  "V",  "a",           "b",
        "(",    ")",  "(",  ")",  ",",  "1",           "F(",
        "G(a,", "V(", "()", "#a", "##", "__VA_ARGS__", "__VA_OPT__(A)"};
    for (uint32_t count = random_below(seed, most); count > 0; count--) {
        const uint32_t choices = COUNT_OF(words) - (has_operators ? 0 : 4);
        text_printf(text, " %s", words[random_below(seed, choices)]);
    }
}

static const char *random_macros(uint64_t *seed, int number) {
    static const char *const heads[] = {"A", "B", "F(a)", "G(a, b)", "V(a, ...)"};
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        text_printf(&text, "#undef %c\n#define %s", heads[i][0], heads[i]);
        append_random_words(&text, seed, 6, i >= 2);
        text_append(&text, "\n");
    }
    text_printf(&text, "case_%d", number);
    append_random_words(&text, seed, 12, false);
    text_append(&text, " ) ) ;\n");
    return text_string(&text);
}

START_TEST(expands_random_macros_as_gcc_does) {
    uint64_t seed = 1;
    Text accepted = {.arena = test_arena};
    int count = 0;
    for (int i = 0; i < 1000; i++) {
        const char *text = random_macros(&seed, i);
        if (!attempt(text).error.message) {
            text_append(&accepted, text);
            count++;
        }
    }
    ck_assert_int_gt(count, 200);
    assert_same_as_gcc(scratch_write("random.c", text_string(&accepted)));
}
END_TEST

#if defined(__x86_64__) && defined(__linux__)
// Whatever we predefine about a type must mean to gcc what its own macro does.
START_TEST(predefines_what_gcc_does) {
    const char *names = shell("gcc -dM -E -x c /dev/null | grep -oE '^#define __(SIZEOF_[A-Z_]+|"
                              "U?INT[0-9_A-Z]*|SCHAR|SHRT|LONG|LONG_LONG|SIZE|PTRDIFF|WCHAR|WINT|"
                              "CHAR[0-9]*|FLT|L?DBL)_[A-Z_0-9]*_ ' | cut -c9- | "
                              "grep -vE 'IEC|TS_|INT128'")
                            .out;
    Text checks = {.arena = test_arena};
    for (const char *line = names; *line; line = strchr(line, '\n') + 1) {
        const char *name = string_copy(test_arena, line, strcspn(line, " "));
        const char *ours = outcome(name);
        ck_assert_str_ne(ours, name);
        text_printf(&checks, "_Static_assert(__builtin_types_compatible_p(typeof(%s), typeof(%s))",
                    name, ours);
        if (!string_ends_with(name, "_TYPE__")) {
            text_printf(&checks, " && %s == %s", name, ours);
        }
        text_printf(&checks, ", \"%s\");\n", name);
    }
    ck_assert_uint_gt(checks.length, 10000);
    const ShellResult gcc =
        shell("gcc -fsyntax-only '%s'", scratch_write("checks.c", text_string(&checks)));
    ck_assert_msg(gcc.status == 0, "%.900s", gcc.err);
}
END_TEST
#endif

START_TEST(predefined_macros_follow_the_convention) {
    const SourceFile *source = source_of(
        "main.c", "__SIZE_TYPE__, __INT64_C(1), __LONG_MAX__, __LP64__, __CHAR_UNSIGNED__");
    ck_assert_str_eq(describe(attempt_with(source, "i386", NULL)),
                     "unsigned int , 1LL , 0x7fffffffL , __LP64__ , __CHAR_UNSIGNED__");
    ck_assert_str_eq(describe(attempt_with(source, "aarch64", NULL)),
                     "long unsigned int , 1L , 0x7fffffffffffffffL , 1 , 1");
    ck_assert_str_eq(describe(attempt_with(source, "win64", NULL)),
                     "long long unsigned int , 1LL , 0x7fffffffL , __LP64__ , __CHAR_UNSIGNED__");
}
END_TEST

static const struct {
    const char *text;
    const char *outcome;
} cases[] = {
    // Files as people save them
    {"\xEF\xBB\xBF#define A 1\r\nA \\\r\nb\r\n\x1A", "1 b"},
    {"#define A 1\rA // comment\rb", "1 b"},
    {"a /* \xB0\xA1\xFF */ \"\xB0\xA1\\n\" // \xE9\nb", "a \"\xB0\xA1\\n\" b"},
    {"a // Shift JIS: \x95\x5C\nb", "a b"},
    {"a // caf\xC3\xA9\\\nb", "a"},
    {"#define A 1 \\ \n + 2\nA", "1 + 2"},
    {"\xFF\xFEi", "0:0: this file is in UTF-16; save it as UTF-8"},
    {"\xEF\xBB\xBF@", "1:1: stray '@' (U+0040) in the program"},
    {"#undef __STDC__\n__STDC__ __DATE__", "__STDC__ \"Jan  1 1970\""},
    // Pasted from a PDF
    {"\r\n\rf(a\u2013 1)", "3:4: the en dash \u2013 (U+2013) is not C; type - in its place"},
    {"a\x96", "1:2: the en dash (U+2013, byte 0x96 in Windows-1252) is not C; type - in its place"},
    {"f(\u201Cit's\u201D)",
     "1:3: the left double quotation mark \u201C (U+201C) is not C; type \" in its place"},
    {"f(\"a\u201D);",
     "1:5: the right double quotation mark \u201D (U+201D) is not C; type \" in its place"},
    {"int\u00A0x",
     "1:4: the no-break space (U+00A0) is not C; type an ordinary space in its place"},
    {"x\u200By", "1:2: the zero-width space (U+200B) is not C; delete it"},
    {"x\uFF1B", "1:2: the full-width character \uFF1B (U+FF1B) is not C; type ; in its place"},
    {"#de\uFB01ne A", "1:4: the fi ligature \uFB01 (U+FB01) is not C; type fi in its place"},
    {"#define A \u22121\n\nA",
     "1:11: the minus sign \u2212 (U+2212) is not C; type - in its place"},
    {"#include \u201Ca.h\u201D",
     "1:10: the left double quotation mark \u201C (U+201C) is not C; type \" in its place"},
    {"\"\u2013\" // \u2013", "\"\u2013\""},
    {"\xB0\xA1", "1:1: stray byte 0xB0; outside comments and strings a program must be UTF-8"},
    {"a\x1A b", "1:2: stray control character U+001A; delete it"},
    // Mistakes
    {"a 'b", "1:3: this character constant has no closing ' on its line"},
    {"a /* b", "1:3: this comment has no closing */"},
    {"#inlcude <stdio.h>", "1:2: unknown directive #inlcude; did you mean #include?"},
    {"#if 1\n#elseif 2", "2:2: unknown directive #elseif; did you mean #elif?"},
    {"# compute it", "1:3: unknown directive #compute; a comment in C starts with //"},
    {"#include <studio.h>",
     "1:10: the header <studio.h> is not in the simulator's library; did you mean <stdio.h>?"},
    {"#include <iostream>", "1:10: the header <iostream> is not in the simulator's library; it "
                            "belongs to C++, and this program is read as C"},
    {"#include <part.h>", "1:10: the header <part.h> is not in the simulator's library; put the "
                          "name of a header of your own in double quotes"},
    {"#include \"queue.h\"", "1:10: cannot find the header \"queue.h\""},
    {"#include \"../key.h\"", "1:10: cannot include \"../key.h\": it is outside the folder"},
    {"#include <stdio.h", "1:18: expected '>' after the header's name"},
    {"#error it's  too late", "1:2: #error it's  too late"},
    {"#ifdef A\n#if 1\n#endif", "1:2: this #ifdef has no #endif"},
    {"#endif", "1:2: this #endif has no #if"},
    {"#if 0\n#else\n#elif 1\n#endif", "3:2: #elif cannot follow #else"},
    {"#if\n#endif", "1:4: expected a value in #if"},
    {"#if 1 = 1\n#endif", "1:7: expected an operator in #if, found '='"},
    {"#if 1.5\n#endif", "1:5: expected an integer in #if, found '1.5'"},
    {"#if 1 / 0\n#endif", "1:7: division by zero in #if"},
    {"#line x", "1:7: expected a line number, found 'x'"},
    {"#define 1", "1:9: expected a macro's name, found '1'"},
    {"#define F(a, a)", "1:14: this macro already has a parameter 'a'"},
    {"#define F(a", "1:12: expected ')' after the macro's parameters"},
    {"#define F(a) #b", "1:15: expected a parameter of the macro after #, found 'b'"},
    {"#define F(a) a ##", "1:16: ## needs a token on each side"},
    {"#define F(...) __VA_OPT__(", "1:27: expected ')' to close __VA_OPT__"},
    {"#define F(a) a\nF(1, 2)", "2:1: the macro 'F' takes 1 argument, but is given 2"},
    {"#define F(a) a\nF((1)", "2:1: this call of the macro 'F' has no closing ')'"},
    {"#define F(a) a ## /\nF(/)", "2:1: pasting '/' and '/' does not give one token"},
    {"_Pragma(\"scalar_storage_order big-endian\")",
     "1:9: #pragma scalar_storage_order is not supported"},
    {"_Pragma(1)", "1:9: expected a string after _Pragma(, found '1'"},
};

START_TEST(gives_these_tokens_or_this_message) {
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_str_eq(outcome(cases[i].text), cases[i].outcome);
    }
}
END_TEST

START_TEST(tokens_point_at_the_program_and_not_at_macro_bodies) {
    const Token *tokens =
        attempt("#define F(a) -a\n#line 90\n  F(\n x) \\\ny").tokens.program.items;
    const int expected[][2] = {{3, 3}, {4, 2}, {5, 1}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        ck_assert_int_eq(tokens[i].position.line, expected[i][0]);
        ck_assert_int_eq(tokens[i].position.column, expected[i][1]);
    }
}
END_TEST

START_TEST(only_tokens_that_stand_in_a_built_in_header_are_the_librarys) {
    const TokenList tokens =
        attempt("#include \"stddef.h\"\n#include <Stddef.h>\nNULL").tokens.program;
    ck_assert(tokens.items[0].is_from_library);
    ck_assert(string_ends_with(tokens.items[0].position.file->name, ".h>"));
    ck_assert(!tokens.items[tokens.count - 2].is_from_library);
    ck_assert_int_eq(tokens.items[tokens.count - 2].position.line, 3);
}
END_TEST

START_TEST(markers_survive_macros_and_directives) {
    const TokenList tokens = attempt("#define E\n#define F(x) [x]\n"
                                     "a // @one\n/* @two-b */ E b /*@three*/ F(c /* @four */ d)\n"
                                     "// @five: why\n#if 0\n// @skipped\n#endif\n"
                                     "e /** @param */ // me@example\nF // @last")
                                 .tokens.program;
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < tokens.count; i++) {
        for (const Marker *marker = tokens.items[i].markers; marker; marker = marker->next) {
            text_printf(&text, "@%s:%d ", marker->name, marker->position.line);
        }
        text_printf(&text, "%s ", tokens.items[i].text);
    }
    ck_assert_str_eq(text_string(&text),
                     "a @one:3 @two-b:4 b @three:4 [ c @four:4 d ] @five:5 e F @last:10  ");
}
END_TEST

START_TEST(tokens_carry_the_packing_in_force) {
    const TokenList tokens =
        attempt("0\n#pragma pack(2)\n2\n#pragma pack(push, outer, 1)\n1\n#pragma pack(push)\n1\n"
                "#pragma pack(3)\n1 _Pragma(\"pack(8)\") 8\n#pragma pack(pop, outer)\n2\n"
                "#pragma pack(pop)\n2\n#pragma pack()\n#pragma unknown\n0")
            .tokens.program;
    ck_assert_uint_eq(tokens.count, 10);
    for (size_t i = 0; i + 1 < tokens.count; i++) {
        ck_assert_int_eq(tokens.items[i].packing, tokens.items[i].text[0] - '0');
    }
}
END_TEST

START_TEST(the_call_sees_the_programs_macros) {
    const Attempt done = attempt_with(source_of("main.c", "#define N 6\nx"), "x86-64", "f(N)");
    ck_assert_str_eq(spell(done.tokens.call), "f ( 6 )");
}
END_TEST

static const char *repeated(const char *piece, int count) {
    Text text = {.arena = test_arena};
    for (int i = 0; i < count; i++) {
        text_append(&text, piece);
    }
    return text_string(&text);
}

static const char *nested(const char *before, const char *opening, int depth, const char *after) {
    return outcome(string_format(test_arena, "%s%s1%s%s", before, repeated(opening, depth),
                                 repeated(")", depth), after));
}

START_TEST(nesting_has_a_limit) {
    const int most = PREPROCESS_MAX_NESTING;
    ck_assert_str_eq(nested("#define F(a) a\n", "F(", most, ""), "1");
    ASSERT_CONTAINS(nested("#define F(a) a\n", "F(", most + 1, ""), "deeper than the limit of 200");
    ck_assert_str_eq(nested("#if ", "(", most, "\nyes\n#endif"), "yes");
    ASSERT_CONTAINS(nested("#if ", "(", most + 1, "\n#endif"), "deeper than the limit of 200");
    ASSERT_CONTAINS(nested("", "__has_builtin(", most + 1, ""), "deeper than the limit of 200");
}
END_TEST

static const char *included(int depth) {
    return outcome(string_format(
        test_arena, "#if __INCLUDE_LEVEL__ < %d\n#include \"self.h\"\n#else\nbottom\n#endif",
        depth));
}

START_TEST(includes_have_a_limit) {
    ck_assert_str_eq(included(PREPROCESS_MAX_INCLUDE_DEPTH), "bottom");
    ASSERT_CONTAINS(included(PREPROCESS_MAX_INCLUDE_DEPTH + 1), "the limit of 200");
    ASSERT_CONTAINS(
        outcome("#if __INCLUDE_LEVEL__ < 90\n#include \"self.h\"\n#include \"self.h\"\n#endif"),
        "limit of 5000000 steps");
}
END_TEST

START_TEST(tokens_have_a_limit) {
    const char *text = string_format(test_arena, "#define K %s\n%s%s", repeated("; ", 1000),
                                     repeated("K ", PREPROCESS_MAX_TOKENS / 1000), _i ? ";" : "");
    const Attempt done = attempt(text);
    if (_i) {
        ASSERT_CONTAINS(done.error.message, "limit of 1000000 tokens");
    } else {
        ck_assert_uint_eq(done.tokens.program.count, PREPROCESS_MAX_TOKENS + 1);
    }
}
END_TEST

// Each call of DROP reads a string of 1,000 steps, and a few short tokens.
START_TEST(steps_have_a_limit) {
    const char *macros = string_format(test_arena, "#define DROP(a)\n#define A DROP(\"%s\")\n",
                                       repeated("x", 16000));
    const int calls = PREPROCESS_MAX_STEPS / 1000;
    ck_assert_str_eq(outcome(string_format(test_arena, "%s%s", macros, repeated("A ", calls - 99))),
                     "");
    ASSERT_CONTAINS(outcome(string_format(test_arena, "%s%s", macros, repeated("A ", calls))),
                    "limit of 5000000 steps");
}
END_TEST

static const char *const bombs[] = {
    "#define F(a) a a\n",
    "#define F(a) G(a)\n#define G(a) a ## a\n",
    "#define F(a) G(a)\n#define G(a) #a\n",
};

START_TEST(bombs_are_refused) {
    ASSERT_CONTAINS(nested(bombs[_i], "F(", 60, ""), "the limit of");
}
END_TEST

START_TEST(long_chains_do_not_use_the_host_stack) {
    enum {
        LENGTH = 20000
    };
    Text text = {.arena = test_arena};
    for (int i = 0; i < LENGTH; i++) {
        text_printf(&text, "#if 1\n#define M%d M%d\n", i, i + 1);
    }
    text_printf(&text, "M0\n%s", repeated("#endif\n", LENGTH));
    ck_assert_str_eq(outcome(text_string(&text)), "M20000");
}
END_TEST

SUITE(preprocess) {
    tcase_add_loop_test(tests, expands_as_gcc_does, 0, COUNT_OF(programs));
    tcase_add_test(tests, expands_random_macros_as_gcc_does);
#if defined(__x86_64__) && defined(__linux__)
    tcase_add_test(tests, predefines_what_gcc_does);
#endif
    tcase_add_test(tests, predefined_macros_follow_the_convention);
    tcase_add_test(tests, gives_these_tokens_or_this_message);
    tcase_add_test(tests, tokens_point_at_the_program_and_not_at_macro_bodies);
    tcase_add_test(tests, only_tokens_that_stand_in_a_built_in_header_are_the_librarys);
    tcase_add_test(tests, markers_survive_macros_and_directives);
    tcase_add_test(tests, tokens_carry_the_packing_in_force);
    tcase_add_test(tests, the_call_sees_the_programs_macros);
    tcase_add_test(tests, nesting_has_a_limit);
    tcase_add_test(tests, includes_have_a_limit);
    tcase_add_loop_test(tests, tokens_have_a_limit, 0, 2);
    tcase_add_test(tests, steps_have_a_limit);
    tcase_add_loop_test(tests, bombs_are_refused, 0, COUNT_OF(bombs));
    tcase_add_test(tests, long_chains_do_not_use_the_host_stack);
}
