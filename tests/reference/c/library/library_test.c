// The library's faults, limits and tables. What it prints is compared with glibc by the programs
// in tests/reference/c/programs/library.
#include "reference/c/library/entries.h"
#include "reference/c/library/stdio/stream.h"
#include "reference/compile.h"
#include "tests/support/suite.h"

static RunResult run_source(const char *text, const char *convention, const char *input) {
    SourceFile *source = ARENA_NEW(test_arena, SourceFile);
    *source = (SourceFile){"sample.c", text, strlen(text)};
    const CompileOptions options = {.convention = convention ? convention_find(convention) : NULL};
    Diagnostic error = {0};
    const Program *program = program_compile(test_arena, source, &options, &error);
    ck_assert_msg(program, "%s, line %d: %s", error.position.file ? error.position.file->name : "",
                  error.position.line, error.message);
    return program_run(test_arena, program,
                       &(RunOptions){.input = input, .input_length = strlen(input)});
}

enum {
    BODY_LINE = 5,
};

static RunResult run_body(const char *body, const char *convention, const char *input) {
    return run_source(string_format(test_arena,
                                    "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
                                    "int main(void) {\n%s\n}\n",
                                    body),
                      convention, input);
}

static void assert_prints(RunResult result, const char *expected) {
    ck_assert_msg(!result.fault, "%s", result.fault ? result.fault->message : "");
    ck_assert_str_eq(text_string(&result.output), expected);
}

static void assert_faults(RunResult result, FaultKind kind, const char *part) {
    ck_assert_ptr_nonnull(result.fault);
    ck_assert_str_eq(fault_kind_name(result.fault->kind), fault_kind_name(kind));
    ck_assert_int_eq(result.fault->position.line, BODY_LINE);
    ASSERT_CONTAINS(result.fault->message, part);
}

static const char *const headers[] = {
    "alloca.h",      "assert.h", "ctype.h",   "errno.h",    "float.h",     "inttypes.h", "iso646.h",
    "limits.h",      "locale.h", "malloc.h",  "math.h",     "memory.h",    "setjmp.h",   "signal.h",
    "stdalign.h",    "stdarg.h", "stdbool.h", "stddef.h",   "stdint.h",    "stdio.h",    "stdlib.h",
    "stdnoreturn.h", "string.h", "strings.h", "sys/time.h", "sys/types.h", "tgmath.h",   "time.h",
    "uchar.h",       "unistd.h", "wchar.h",   "wctype.h",
};

START_TEST(each_header_stands_alone_and_may_be_repeated) {
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        const char *text = string_format(
            test_arena, "#include <%s>\n#include <%s>\nint main(void) {}", headers[i], headers[i]);
        assert_prints(run_source(text, NULL, ""), "");
    }
    ck_assert_ptr_null(library_header("windows.h"));
}
END_TEST

START_TEST(every_entry_compiles_under_every_convention) {
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        text_printf(&text, "#include <%s>\n", headers[i]);
    }
    text_append(&text, "void use(void) {\n");
    for (const LibraryEntry *const *table = library_tables; *table; table++) {
        for (const LibraryEntry *entry = *table; entry->name; entry++) {
            if (!string_starts_with(entry->name, "__builtin_")) {
                text_printf(&text, "(void)&%s;\n", entry->name);
            }
        }
    }
    text_append(&text, "}\nint main(void) {}\n");
    for (size_t i = 0; convention_at(i); i++) {
        assert_prints(run_source(text_string(&text), convention_at(i)->name, ""), "");
    }
}
END_TEST

START_TEST(no_entry_hides_another) {
    size_t hidden = 0;
    for (const LibraryEntry *const *table = library_tables; *table; table++) {
        for (const LibraryEntry *entry = *table; entry->name; entry++) {
            hidden += library_find(entry->name) != entry;
        }
    }
    ck_assert_uint_eq(hidden, 0);
    ck_assert_ptr_null(library_find("print"));
    ck_assert_ptr_null(library_find(""));
}
END_TEST

static const struct {
    const char *body;
    FaultKind kind;
    const char *message;
} faulty[] = {
    {"printf(\"%5d\", 1.5);", FAULT_INVALID_CALL, "\"%5d\" in printf's format needs an integer"},
    {"printf(\"%f\", 1);", FAULT_INVALID_CALL, "needs a double, but its argument has type 'int'"},
    {"printf(\"%Lf\", 1.0);", FAULT_INVALID_CALL, "needs a long double"},
    {"printf(\"%s\", 65);", FAULT_INVALID_CALL, "needs a string"},
    {"printf(\"%ld\", -1);", FAULT_INVALID_CALL, "needs a wider integer"},
    {"printf(\"%d %d\", 1);", FAULT_INVALID_CALL, "has no argument"},
    {"printf(\"100%\");", FAULT_INVALID_CALL, "is not finished"},
    {"printf(\"%y\", 1);", FAULT_INVALID_CALL, "is not a conversion"},
    {"char *p = NULL; printf(\"%s\", p);", FAULT_NULL_DEREFERENCE, ""},
    {"char s[2] = \"ab\"; printf(\"%s\", s);", FAULT_OUT_OF_BOUNDS, ""},
    {"char s[2]; puts(s);", FAULT_UNINITIALISED_READ, ""},
    {"char s[2]; fwrite(s, 1, 2, stdout);", FAULT_UNINITIALISED_READ, ""},
    {"char s[2]; FILE *f = tmpfile(); fwrite(s, 1, 2, f); rewind(f); getc(f);", FAULT_UNSUPPORTED,
     "only fread"},
    {"char s[3]; sprintf(s, \"%d\", 100);", FAULT_OUT_OF_BOUNDS, ""},
    {"char s[9] = \"a\"; sprintf(s, \"b%s\", s);", FAULT_INVALID_CALL, "being written"},
    {"int n = 0; scanf(\"%d\", n);", FAULT_INVALID_CALL, "needs an address"},
    {"double d; scanf(\"%f\", &d);", FAULT_INVALID_CALL, "needs a float *"},
    {"float f; scanf(\"%d\", &f);", FAULT_INVALID_CALL, "needs a pointer to an integer"},
    {"short n; scanf(\"%d\", &n);", FAULT_OUT_OF_BOUNDS, ""},
    {"char s[5]; scanf(\"%s\", s);", FAULT_OUT_OF_BOUNDS, ""},
    {"char s[9]; scanf(\"%[0-9\", s);", FAULT_INVALID_CALL, "is not finished"},
    {"char s[5]; gets(s);", FAULT_OUT_OF_BOUNDS, ""},
    {"char s[3]; strcpy(s, \"abc\");", FAULT_OUT_OF_BOUNDS, ""},
    {"char s[4] = \"ab\"; strcat(s, \"cd\");", FAULT_OUT_OF_BOUNDS, ""},
    {"strcpy(\"abc\", \"x\");", FAULT_READ_ONLY_WRITE, ""},
    {"strtok(\"a b\", \" \");", FAULT_READ_ONLY_WRITE, ""},
    {"char s[9] = \"abc\"; strcpy(s, s + 1);", FAULT_INVALID_CALL, "overlap"},
    {"char s[9] = \"abc\"; strcat(s, s);", FAULT_INVALID_CALL, "overlap"},
    {"char s[9] = \"abc\"; memcpy(s + 1, s, 2);", FAULT_INVALID_CALL, "overlap"},
    {"char a[4] = \"\", b[4] = \"\"; memcpy(a, b, 8);", FAULT_OUT_OF_BOUNDS, ""},
    {"char a[4] = \"\", b[9] = \"abcdefgh\"; strcpy(a, b);", FAULT_OUT_OF_BOUNDS, ""},
    {"char a[4]; memcmp(a, \"abc\", 3);", FAULT_UNINITIALISED_READ, ""},
    {"int a[2] = {0}; qsort(a, 3, sizeof *a, strcmp);", FAULT_OUT_OF_BOUNDS, ""},
    {"wchar_t s[2]; wcscpy(s, L\"ab\");", FAULT_OUT_OF_BOUNDS, ""},
    {"fgetc(fopen(\"missing\", \"r\"));", FAULT_NULL_DEREFERENCE, "fgetc is given a null pointer"},
    {"FILE *f = tmpfile(); fclose(f); fclose(f);", FAULT_USE_AFTER_FREE, "already closed"},
    {"fputs(\"x\", (FILE *)\"no stream\");", FAULT_INVALID_CALL, "argument 2 of fputs"},
    {"int a, b; FILE *f = tmpfile(); fwrite(&a, 4, 1, f); rewind(f); fread(&b, 4, 1, f); return b;",
     FAULT_UNINITIALISED_READ, ""},
    {"abs(-2147483647 - 1);", FAULT_SIGNED_OVERFLOW, "abs"},
    {"div(1, 0);", FAULT_DIVISION_BY_ZERO, ""},
    {"lround(1e30);", FAULT_INVALID_CONVERSION, "lround"},
    {"isalpha(1000);", FAULT_INVALID_CALL, "neither a character nor EOF"},
    {"__builtin_clz(0);", FAULT_INVALID_CALL, "no result for 0"},
    {"abort();", FAULT_ABORT, "abort"},
    {"raise(6);", FAULT_ABORT, "signal 6"},
    {"system(\"ls\");", FAULT_UNSUPPORTED, "system"},
    {"printf(\"%2000000000d\", 1);", FAULT_LIMIT, ""},
    {"fprintf(tmpfile(), \"%.2000000000f\", 1.0);", FAULT_LIMIT, "files"},
    {"for (;;) atexit(abort);", FAULT_LIMIT, "atexit"},
};

START_TEST(misuse_faults_at_the_calling_line) {
    assert_faults(run_body(faulty[_i].body, "x86-64", "12345\n"), faulty[_i].kind,
                  faulty[_i].message);
}
END_TEST

START_TEST(failed_assertion_prints_glibcs_message) {
    const RunResult result = run_body("int n = 1; assert(n == 2);", NULL, "");
    assert_faults(result, FAULT_ABORT, "n == 2");
    ASSERT_CONTAINS(text_string(&result.error_output),
                    ": sample.c:5: main: Assertion `n == 2' failed.\n");
}
END_TEST

START_TEST(formats_follow_the_data_model) {
    const char *body = "printf(\"%lu %zx %ld\", -1ul, (size_t)-1, strtol(\"9999999999\", 0, 10));";
    assert_prints(run_body(body, "i386", ""), "4294967295 ffffffff 2147483647");
    assert_prints(run_body(body, "win64", ""), "4294967295 ffffffffffffffff 2147483647");
    assert_prints(run_body("printf(\"%Lg %ls\", sqrtl(2.25L), L\"ab\");", "win64", ""), "1.5 ab");
    assert_faults(run_body("printf(\"%lld\", 1);", "i386", ""), FAULT_INVALID_CALL, "wider");
    assert_faults(run_body("printf(\"%d %d\", 1LL, 2);", "i386", ""), FAULT_INVALID_CALL, "narrow");
}
END_TEST

START_TEST(standard_input_is_shared_by_every_reader) {
    assert_prints(run_body("int n; char a[9], b[9]; scanf(\"%d\", &n); int c = getchar();"
                           "gets(a); fgets(b, 9, stdin); printf(\"%d%c%s|%s|%d\", n, c, a, b, "
                           "getchar());",
                           NULL, " 12,rest\nlast"),
                  "12,rest|last|-1");
}
END_TEST

START_TEST(standard_output_can_be_sent_to_a_file) {
    const RunResult result = run_body("freopen(\"out\", \"w\", stdout); puts(\"kept\"); char s[9];"
                                      "fputs(fgets(s, 9, fopen(\"./out\", \"r\")), stderr);"
                                      "fopen(\"/etc/passwd\", \"r\"); perror(\"host\");",
                                      NULL, "");
    assert_prints(result, "");
    ck_assert_str_eq(text_string(&result.error_output), "kept\nhost: No such file or directory\n");
}
END_TEST

static RunResult run_counted(const char *statement, int count) {
    return run_body(string_format(test_arena, "int n = %d; %s", count, statement), NULL, "");
}

static void assert_limit(const char *statement, int limit, const char *message) {
    assert_prints(run_counted(statement, limit), "");
    assert_faults(run_counted(statement, limit + 1), FAULT_LIMIT, message);
}

START_TEST(files_are_limited_in_size_and_number) {
    assert_limit("FILE *f = tmpfile(); fputc(0, tmpfile()); fseek(f, n - 2, 0); fputc(0, f);",
                 16 << 20, "files grow past 16777216 bytes");
    assert_limit("while (n--) { fclose(fopen(tmpnam(0), \"w\")); }", 256, "256 files");
    assert_limit("for (n -= 3; n--;) { fopen(\"a\", \"a\"); }", 256, "256 streams");
    assert_prints(run_counted("while (n--) { fclose(tmpfile()); }", 2 * FILE_COUNT_LIMIT), "");
}
END_TEST

START_TEST(counting_a_vast_field_stores_nothing) {
    assert_prints(
        run_body("char s[4]; printf(\"%d \", snprintf(s, 4, \"%.2000000000d\", 1));"
                 "printf(\"%s %d\", s, snprintf(0, 0, \"%2000000000d%2000000000d\", 1, 2));",
                 NULL, ""),
        "2000000000 000 -1");
}
END_TEST

START_TEST(the_librarys_own_work_is_not_counted) {
    const RunResult result = run_source(
        "#include <stdlib.h>\n"
        "int compare(const void *a, const void *b) { return *(int *)a - *(int *)b; }\n"
        "int main(void) { int a[] = {4, 3, 2, 1}; tmpfile(); qsort(a, 4, sizeof *a, compare); }",
        NULL, "");
    assert_prints(result, "");
    // Merging compares 4 with 3, 2 with 1, and then 3 with each of 1 and 2.
    ck_assert_uint_eq(result.calls, 1 + 4);
    ck_assert_uint_eq(result.max_frames, 2);
    ck_assert_uint_eq(result.leaks.count, 0);
}
END_TEST

START_TEST(the_clock_is_the_same_in_every_run) {
    // `date -u -d @1700000060`
    assert_prints(
        run_body("sleep(60); time_t now = time(0); printf(\"%s\", ctime(&now));", NULL, ""),
        "Tue Nov 14 22:14:20 2023\n");
}
END_TEST

SUITE(library) {
    tcase_add_test(tests, each_header_stands_alone_and_may_be_repeated);
    tcase_add_test(tests, every_entry_compiles_under_every_convention);
    tcase_add_test(tests, no_entry_hides_another);
    tcase_add_loop_test(tests, misuse_faults_at_the_calling_line, 0, COUNT_OF(faulty));
    tcase_add_test(tests, failed_assertion_prints_glibcs_message);
    tcase_add_test(tests, formats_follow_the_data_model);
    tcase_add_test(tests, standard_input_is_shared_by_every_reader);
    tcase_add_test(tests, standard_output_can_be_sent_to_a_file);
    tcase_add_test(tests, files_are_limited_in_size_and_number);
    tcase_add_test(tests, counting_a_vast_field_stores_nothing);
    tcase_add_test(tests, the_librarys_own_work_is_not_counted);
    tcase_add_test(tests, the_clock_is_the_same_in_every_run);
}
