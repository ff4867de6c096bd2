#include "reference/c/library/entries.h"
#include "reference/c/parse/parser.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

typedef struct Attempt {
    SourceFile source;
    CompileOptions options;
    Diagnostic error;
    const Unit *unit; // NULL if the program is refused
} Attempt;

static void parse_attempt(void *context) {
    Attempt *attempt = context;
    const Reporter reporter = {test_arena, &attempt->error};
    const Preprocessed tokens = c_preprocess(&reporter, &attempt->source, &attempt->options);
    attempt->unit =
        c_parse(&reporter, &tokens, attempt->options.convention, &attempt->options.semantics);
}

static const Attempt *attempt_with(const char *text, CompileOptions options) {
    Attempt *attempt = ARENA_NEW(test_arena, Attempt);
    if (!strstr(text, "main") && !options.call) {
        text = string_format(test_arena, "%s\nint main(void) {}", text);
    }
    attempt->source = (SourceFile){"test.c", text, strlen(text)};
    attempt->options = options;
    ck_assert_int_ne(arena_guard(test_arena, parse_attempt, attempt), ARENA_EXHAUSTED);
    return attempt;
}

static const Attempt *attempt_of(const char *text) {
    return attempt_with(text, (CompileOptions){.convention = convention_find("x86-64")});
}

static const Unit *unit_of(const char *text) {
    const Attempt *attempt = attempt_of(text);
    ck_assert_msg(attempt->unit, "%.300s\n%d:%d: %s", text, attempt->error.position.line,
                  attempt->error.position.column, attempt->error.message);
    return attempt->unit;
}

static const char *refusal_of(const char *text) {
    const Attempt *attempt = attempt_of(text);
    ck_assert_msg(!attempt->unit, "accepted: %.300s", text);
    return attempt->error.message;
}

static StringList rows_of(const char *table) {
    const char *text = read_whole_file(string_format(
        test_arena, "%s/tests/reference/c/parse/programs/%s.txt", STACKGRADE_ROOT, table));
    StringList rows = {0};
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        if (*text != '#') {
            LIST_APPEND(test_arena, &rows, string_copy(test_arena, text, (size_t)(end - text)));
        }
    }
    ck_assert_uint_gt(rows.count, 10);
    return rows;
}

START_TEST(accepts_what_gcc_accepts) {
    const StringList rows = rows_of("accepted");
    for (size_t i = 0; i < rows.count; i++) {
        unit_of(rows.items[i]);
    }
}

static void check_refusal(const char *row) {
    static const char separator[] = " ==> ";
    static const char line_break[] = "¶";
    const char *end = strstr(row, separator);
    Text program = {.arena = test_arena};
    int column = 0;
    for (const char *at = row; at < end; at++) {
        if (*at == '`') {
            column = (int)(at - row) + 1;
        } else if (string_starts_with(at, line_break)) {
            text_append(&program, "\n");
            at += strlen(line_break) - 1;
        } else {
            text_append_bytes(&program, at, 1);
        }
    }
    const Attempt *attempt = attempt_of(text_string(&program));
    const Diagnostic *error = &attempt->error;
    ck_assert_msg(!attempt->unit, "accepted: %s", row);
    ck_assert_msg(error->position.line == 1 && error->position.column == column &&
                      strstr(error->message, end + strlen(separator)),
                  "%s\n%d:%d: %s", row, error->position.line, error->position.column,
                  error->message);
}

START_TEST(refuses_with_a_position_and_a_reason) {
    const StringList rows = rows_of(_i ? "unsupported" : "rejected");
    for (size_t i = 0; i < rows.count; i++) {
        check_refusal(rows.items[i]);
    }
}

// The end of the text may come anywhere.
START_TEST(survives_programs_cut_short) {
    const StringList rows = rows_of("accepted");
    uint64_t seed = 1;
    for (size_t i = 0; i < rows.count * 5; i++) {
        const char *row = rows.items[i % rows.count];
        const int length = (int)random_below(&seed, (uint32_t)strlen(row));
        const Attempt *attempt =
            attempt_of(string_format(test_arena, "/* main */ %.*s", length, row));
        ck_assert(attempt->unit || attempt->error.position.line == 1);
    }
}

START_TEST(reads_every_library_entry) {
    Text program = {.arena = test_arena};
    text_append(&program, "#include <inttypes.h>\n#include <stdlib.h>\n#include <time.h>\n"
                          "int main(void) {\n");
    for (const LibraryEntry *const *table = library_tables; *table; table++) {
        for (const LibraryEntry *entry = *table; entry->name; entry++) {
            if (!string_starts_with(entry->name, "__builtin_")) {
                text_printf(&program, "&%s;\n", entry->name);
            }
        }
    }
    text_append(&program, "}");
    const Unit *unit = unit_of(text_string(&program));
    for (size_t i = 0; i < unit->functions.count; i++) {
        const Symbol *function = unit->functions.items[i];
        ck_assert(function->is_library == (function != unit->main));
        ck_assert(!function->native != !function->body);
    }
}

static const Symbol *symbol_named(const SymbolList *symbols, const char *name) {
    for (size_t i = 0; i < symbols->count; i++) {
        if (symbols->items[i]->name && string_equal(symbols->items[i]->name, name)) {
            return symbols->items[i];
        }
    }
    return NULL;
}

START_TEST(prefers_the_programs_own_definition) {
    static const char *const definitions[] = {
        "int abs(int a) { return a; }",
        "abs(a) int a; { return a; }",
        "int (abs)(int a) { return a; }",
        "typedef int T; __attribute__((noinline)) T (abs)(T a) { return a; }",
    };
    for (size_t i = 0; i < COUNT_OF(definitions); i++) {
        const Unit *unit = unit_of(
            string_format(test_arena, "int abs(int); int main() { abs(1); } %s", definitions[i]));
        ck_assert(!symbol_named(&unit->functions, "abs")->is_library);
    }
    const Unit *unit = unit_of("struct abs { int abs; }; int (*p)(int abs), abs(long), *q[2];"
                               "f(abs) int abs; {} int main() { abs(1); }");
    ck_assert(symbol_named(&unit->functions, "abs")->is_library);
}

START_TEST(starts_at_a_given_call) {
    CompileOptions options = {.convention = convention_default(), .call = "f(N)"};
    const Attempt *attempt = attempt_with("#define N 6\nint f(int n) { return n; }", options);
    ck_assert(attempt->unit && !attempt->unit->main);
    const Expression *call = attempt->unit->start->body->statements.items[0]->expression;
    ck_assert_str_eq(call->symbol->name, "f");
    ck_assert_uint_eq(call->arguments.items[0]->bits, 6);

    options.call = "g(1)";
    ASSERT_CONTAINS(attempt_with("int f(int n) {}", options)->error.message,
                    "'g' is defined neither");
    options.call = "f(1) 2";
    ASSERT_CONTAINS(attempt_with("int f(int n) {}", options)->error.message, "end of the call");
}

START_TEST(lists_only_literals_that_are_objects) {
    const Unit *unit = unit_of("char a[] = \"in\"; int n = sizeof \"size\";"
                               "char *p = \"same\", *q = \"same\";");
    ck_assert(!symbol_named(&unit->statics, "\"in\"") && !symbol_named(&unit->statics, "\"size\""));
    ck_assert_ptr_eq(symbol_named(&unit->statics, "p")->relocations.items[0].target,
                     symbol_named(&unit->statics, "q")->relocations.items[0].target);
}

START_TEST(leaves_undefined_constants_to_the_machine) {
    static const char *const undefined[] = {"1 / 0",          "1 % 0",
                                            "2147483647 + 1", "1 << 32",
                                            "1 >> -1",        "-(-2147483647 - 1)",
                                            "(int)3e9",       "(-2147483647 - 1) % -1"};
    for (size_t i = 0; i < COUNT_OF(undefined); i++) {
        const Unit *unit = unit_of(string_format(test_arena, "main() { %s; }", undefined[i]));
        ck_assert(unit->main->body->statements.items[0]->expression->kind != EXPRESSION_INTEGER);
    }
}

// Writes markers by name, and other statements by a letter.
static void outline(Text *text, const Statement *statement) {
    static const char letters[] = "ed{ilsLgbcr@"; // by StatementKind
    text_printf(text, "%c%s ", letters[statement->kind],
                statement->marker ? statement->marker : "");
    for (size_t i = 0; i < statement->statements.count; i++) {
        outline(text, statement->statements.items[i]);
    }
    if (statement->body) {
        outline(text, statement->body);
    }
    if (statement->otherwise) {
        outline(text, statement->otherwise);
    }
    text_append(text, statement->kind == STATEMENT_BLOCK ? "} " : "");
}

START_TEST(places_markers) {
    static const char *const cases[][2] = {
        {" // @A\n n++; // @B\n // @C\n", "@A e @B @C "},
        {"if (n) n++; // @A\n // @B\n", "i { e @A } @B "},
        {"if (n) return 1; // @A\n return 2; // @B\n", "i rA rB "},
        {"while (n) break; // @A\n", "l { @A b } "},
        {"while (n) { // @A\n } // @B\n", "l { @A } @B "},
        {"n = 1 + // @A\n 2; return // @B\n n;", "e @A rB "},
        {"if (n // @A\n) ; else // @B\n if (n) ;", "@A i e { @B i e } "},
        {"int a; // @A\n a: // @B\n goto a; // @C\n", "d @A L @B @C g "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {.arena = test_arena};
        const char *program = string_format(test_arena, "main(int n) {%s}", cases[i][0]);
        outline(&text, unit_of(program)->main->body);
        ck_assert_str_eq(text_string(&text), string_format(test_arena, "{ %s} ", cases[i][1]));
    }
}

typedef struct Repetition {
    const char *start, *opener, *middle, *closer, *end;
} Repetition;

static const char *repeated(const Repetition *shape, int count) {
    Text text = {.arena = test_arena};
    text_append(&text, shape->start);
    for (int i = 0; i < count; i++) {
        text_append(&text, shape->opener);
    }
    text_append(&text, shape->middle);
    for (int i = 0; i < count; i++) {
        text_append(&text, shape->closer);
    }
    text_append(&text, shape->end);
    return text_string(&text);
}

static const Repetition nestings[] = {
    {"f(a) { ", "(", "a", ")", "; }"},
    {"f(a) { ", "- ", "a", "", "; }"},
    {"f(a) { ", "(int)", "a", "", "; }"},
    {"f(a) { ", "sizeof ", "a", "", "; }"},
    {"f(a) { ", "a = ", "a", "", "; }"},
    {"f(a) { ", "a ? a : ", "a", "", "; }"},
    {"f(a) { ", "f(", "a", ")", "; }"},
    {"f(int *a) { ", "a[", "0", "]", "; }"},
    {"f(a) { ", "({", "a", ";})", "; }"},
    {"f(a) { ", "(int){", "a", "}", "; }"},
    {"f(a) { ", "_Generic(1, int: ", "a", ")", "; }"},
    {"f(a) ", "{", "", "}", ""},
    {"f(a) { ", "while (a) ", ";", "", "}"},
    {"int ", "(", "a", ")", ";"},
    {"int ", "*", "a", "", ";"},
    {"int f", "(int ", "", ")", ";"},
    {"int a = ", "{", "1", "}", ";"},
    {"", "typeof(", "int", ")", " a;"},
    {"", "struct { ", "int a;", "} a;", ""},
};

START_TEST(main_takes_no_reference) {
    ASSERT_CONTAINS(refusal_of("int main(int &count) {}"), "cannot be a reference");
}

START_TEST(limits_nesting) {
    for (size_t i = 0; i < COUNT_OF(nestings); i++) {
        unit_of(repeated(&nestings[i], PARSER_NESTING_LIMIT / 2 - 5));
        ASSERT_CONTAINS(refusal_of(repeated(&nestings[i], PARSER_NESTING_LIMIT + 2)),
                        "nested more than");
    }
}

START_TEST(limits_chains_and_types) {
    const Repetition sum = {"f(a) { a", " + a", "", "", "; }"};
    unit_of(repeated(&sum, PARSER_HEIGHT_LIMIT));
    ASSERT_CONTAINS(refusal_of(repeated(&sum, PARSER_HEIGHT_LIMIT + 1)), "2000 operators deep");
    const Repetition parameters = {"void f(int", ", int", "", "", ");"};
    unit_of(repeated(&parameters, PARSER_TYPE_LIMIT - 3));
    ASSERT_CONTAINS(refusal_of(repeated(&parameters, PARSER_TYPE_LIMIT - 2)), "4000 parts");
}

START_TEST(limits_initialisers) {
    unit_of("char a[1 << 28] = {0};");
    ASSERT_CONTAINS(refusal_of("char a[(1 << 28) + 1] = {0};"), "at most");
    unit_of("char a[] = {[(1 << 24) - 1] = 1};");
    ASSERT_CONTAINS(refusal_of("char a[] = {[1 << 24] = 1};"), "at most 16777216 parts");
    ASSERT_CONTAINS(refusal_of("struct {} a[][9999] = {[0 ... 9999] = {[9998] = {}}};"), "at most");
}

START_TEST(keeps_long_lists_shallow) {
    const Repetition chain = {"main(int a) { ", "if (a) a++; else ", "a--;", "", "}"};
    const Statement *body = unit_of(repeated(&chain, 3000))->main->body;
    ck_assert_uint_eq(body->statements.count, 3000 + 2);
    const Repetition list = {"char a[] = {", "1,", "", "", "};"};
    ck_assert_uint_eq(unit_of(repeated(&list, 20000))->statics.items[0]->size, 20000);
}

START_TEST(lists_its_keywords_in_order) {
    ck_assert_str_eq(
        shell("grep -F '\", KEYWORD_' \"$ROOT/reference/c/parse/parser.c\" | cut -d'\"' -f2 >words;"
              "LC_ALL=C sort -cu words && grep -x while words")
            .out,
        "while\n");
}

SUITE(c_parse) {
    tcase_add_test(tests, lists_its_keywords_in_order);
    tcase_add_test(tests, accepts_what_gcc_accepts);
    tcase_add_loop_test(tests, refuses_with_a_position_and_a_reason, 0, 2);
    tcase_add_test(tests, survives_programs_cut_short);
    tcase_add_test(tests, reads_every_library_entry);
    tcase_add_test(tests, prefers_the_programs_own_definition);
    tcase_add_test(tests, starts_at_a_given_call);
    tcase_add_test(tests, lists_only_literals_that_are_objects);
    tcase_add_test(tests, leaves_undefined_constants_to_the_machine);
    tcase_add_test(tests, places_markers);
    tcase_add_test(tests, main_takes_no_reference);
    tcase_add_test(tests, limits_nesting);
    tcase_add_test(tests, limits_chains_and_types);
    tcase_add_test(tests, limits_initialisers);
    tcase_add_test(tests, keeps_long_lists_shallow);
}
