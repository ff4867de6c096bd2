// In each faulty program the fault is on line 2, and everything on line 1 is sound.
#include "tests/support/simulate.h"
#include "tests/support/suite.h"

static const struct {
    const char *kind;
    const char *message;
    const char *program;
} faulty[] = {
    {"uninitialised-read", "x is read", "int main() { int x;\n return x; }"},
    {"uninitialised-read", "x is read", "int main(int n) { int x; if (n > 5) x = 1;\n return x; }"},
    {"uninitialised-read", "x is read",
     "int main() { for (int i = 0; i < 2; i++) { int x; if (!i) x = 1;\n x++; } }"},
    {"uninitialised-read", "x is read", "int main() { goto on; int x = 1;\n on: return x; }"},
    {"uninitialised-read", "x is read",
     "int main() { switch (1) { int x = 4;\n case 1: return x; } }"},
    {"uninitialised-read", "x is read",
     "int main() { int x; switch (1) { case 0: x = 1; do { case 1: ;\n x++; } while (0); } }"},
    {"uninitialised-read", "a[2] is read", "int main() { int a[3]; a[1] = 0;\n return a[2]; }"},
    {"uninitialised-read", "t.y is read",
     "struct p { int x, y; }; int main() { struct p s, t; s.x = 1; t = s;\n return t.y; }"},
    {"uninitialised-read", "g[1] is read",
     "int g[2]; int main() { int a[2], i = 1; a[0] = 0; memcpy(g, a, 8);\n return g[i]; }"},
    {"signed-overflow", "-2147483648 - 1",
     "int main() { int a[2], i = -2147483647 - 1;\n return a[i - 1]; }"},
    {"signed-overflow", "2147483647 + 1",
     "int main(int n) { for (int i = 2147483647; i > 0;\n i += n) {} }"},
    {"out-of-bounds", "g[2]", "char g[2]; int main(int n) { int i = n + 1;\n g[i] = 1; }"},
    {"out-of-bounds", "a[-1]", "int main(int n) { int a[2] = {0}, *p = a;\n return p[n - 2]; }"},
    {"uninitialised-read", "heap block 1", "int main() { int *p = malloc(8);\n return *p; }"},
    {"uninitialised-read", "b is read",
     "void f() { int a = 7; } int g() { int b;\n return b; } int main() { f(); g(); }"},
    {"uninitialised-read", "which line 3 uses",
     "int main() { char s[2];\n char c = s[0];\n return c; }"},
    {"uninitialised-read", "c is read", "int main() { char s[2], c;\n s[0] = c; }"},
    {"uninitialised-read", "s[1] is read", "int main() { char s[4]; s[0] = 'a';\n puts(s); }"},
    {"dangling-pointer", "x in f",
     "int *f() { int x = 1; return &x; } int main() { int *p = f();\n return *p; }"},
    {"dangling-pointer", "x in main", "int main() { int *p; { int x = 1; p = &x; }\n *p = 2; }"},
    {"dangling-pointer", "x in f",
     "int *p; void f(int n) { int x = n; if (n) p = &x; else\n *p = 1; } int main() { f(1); f(0); "
     "}"},
    {"dangling-pointer", "x in main",
     "int main() { int *p = 0; for (;;) { int x = 1; p = &x; break; }\n return *p; }"},
    {"dangling-pointer", "x in f",
     "int *f() { int x = 1; return &x; } int main() { int *p = f(); for (int i = 0; i < 9999; i++) "
     "f();\n return *p; }"},
    {"dangling-pointer", "alloca",
     "char *f() { return alloca(4); } int main() { char *p = f();\n *p = 1; }"},
    {"dangling-pointer", "longjmp",
     "#include <setjmp.h>\njmp_buf b; void f() { setjmp(b); } int main() { f(); longjmp(b, 1); }"},
    {"use-after-free", "heap block 1", "int main() { int *p = malloc(4); free(p);\n *p = 1; }"},
    {"use-after-free", "heap block 1",
     "int main() { int *p = calloc(1, 4); free(p); for (int i = 0; i < 20000; i++) "
     "free(malloc(4));\n return *p; }"},
    {"use-after-free", "heap block 1",
     "int main() { int *p = calloc(1, 4), *q = realloc(p, 8);\n return *p; }"},
    {"use-after-free", "heap block 1",
     "int main() { long n = (long)malloc(4); free((void *)n);\n *(int *)n = 1; }"},
    {"double-free", "second time", "int main() { void *p = malloc(4); free(p);\n free(p); }"},
    {"invalid-free", "x in main", "int main() { int x;\n free(&x); }"},
    {"invalid-free", "offset 1", "int main() { char *p = malloc(4);\n free(p + 1); }"},
    {"out-of-bounds", "a[3]", "int main() { int a[3], b[3]; a[2] = 0;\n a[3] = 0; }"},
    {"out-of-bounds", "a[-1]", "int a[3], b[3]; int main() { int i = -1;\n return a[i]; }"},
    {"out-of-bounds", "b[3]", "long a[3], *b[3]; int main() { int i = 2;\n b[i + 1] = a; }"},
    {"out-of-bounds", "which has 6", "int main() { int *p = malloc(6);\n p[1] = 0; }"},
    {"out-of-bounds", "member array of 2",
     "struct { int a[2], b; } s; int main() { int i = 2;\n s.a[i] = 1; }"},
    {"out-of-bounds", "s[2]", "int main() { char s[2] = \"ab\";\n return strlen(s); }"},
    {"out-of-bounds", "v[4]", "int main() { int n = 4, v[n];\n v[n] = 0; }"},
    {"null-dereference", "write", "int main() { int *p = 0;\n *p = 1; }"},
    {"null-dereference", "read", "struct n { int a[9], v; } *p; int main() {\n return p->v; }"},
    {"null-dereference", "read",
     "struct n { int v; } *p; void f(struct n s) {} int main() {\n f(*p); }"},
    {"null-dereference", "function", "int main() { void (*f)(void) = 0;\n f(); }"},
    {"read-only-write", "\"hi\"", "int main() { char *s = \"hi\";\n s[0] = 'H'; }"},
    {"read-only-write", "k", "const int k = 1; int main() {\n *(int *)&k = 2; }"},
    {"division-by-zero", "zero", "int main() { int z = 0;\n return 1 / z; }"},
    {"division-by-zero", "zero", "int main() { unsigned long z = 0;\n return 1 % z; }"},
    {"signed-overflow", "2147483647 + 1", "int main() { int n = 2147483647;\n n++; }"},
    {"signed-overflow", "-2147483648 / -1",
     "int main() { int n = -2147483647 - 1, d = -1;\n return n / d; }"},
    {"signed-overflow", "64 bits", "int main() { long n = 1L << 62;\n return n * 2 > 0; }"},
    {"invalid-shift", "32 places", "int main() { int n = 32;\n return 1 << n; }"},
    {"invalid-conversion", "1e+10", "int main() { double d = 1e10;\n return d; }"},
    {"invalid-call", "takes 2",
     "int f(); int main() {\n f(1); } int f(int a, int b) { return 0; }"},
    {"invalid-call", "double", "int f(); int main() {\n f(1.5); } int f(int a) { return a; }"},
    {"invalid-call", "more arguments",
     "#include <stdarg.h>\nint f(int n, ...) { va_list l; va_start(l, n); return va_arg(l, int); } "
     "int main() { f(1); }"},
    {"missing-return", "f ends", "int f(int n) { if (n) return 1;\n } int main() { return f(0); }"},
    {"unsequenced", "i is changed", "int main() { int i = 1;\n i = i++; }"},
    {"unsequenced", "i is changed", "int main() { int i = 1;\n printf(\"%d %d\", i++, i); }"},
    {"unsequenced", "i is changed", "int main() { int i = 0, a[2];\n a[i] = i++; }"},
    {"unsequenced", "an object is changed",
     "int main() { int i = 1, *p = &i;\n printf(\"%d %d\", (*p)++, *p); }"},
    {"unsequenced", "an object is changed",
     "int main() { int i = 0, a[2] = {0};\n a[i + 1] = a[i + 1]--; }"},
    {"unsequenced", "n is changed",
     "int main() { struct { int n; } s = {0}, *p = &s;\n return p->n++ + p->n; }"},
    {"stack-overflow", "frames", "int f(int n) {\n return f(n + 1) + 1; } int main() { f(0); }"},
    {"stack-overflow", "bytes", "int main() { int n = 1 << 30;\n char v[n]; }"},
};

START_TEST(names_the_fault_and_its_line) {
    const RunResult result = run_text(faulty[_i].program);
    ck_assert_msg(result.fault, "no fault in %s", faulty[_i].program);
    ck_assert_str_eq(fault_kind_name(result.fault->kind), faulty[_i].kind);
    ASSERT_CONTAINS(result.fault->message, faulty[_i].message);
    ck_assert_int_eq(result.fault->position.line, 2);
}

// Each is valid C that returns 7.
static const char *const sound[] = {
    "struct p { char c; long l; int unset; }; struct p same(struct p s) { return s; }"
    "int main() { struct p a, b; a.l = 7; b = same(a); return b.l; }",
    "int main() { int a[7], n = 0; for (int *p = a; p != a + 7; p++) n++; return n; }",
    "int main() { int a[2] = {1, 7}; int *end = (int *)(long)(a + 2); return end[-1]; }",
    "int main() { int x = 7, *p = &x, *q; memcpy(&q, &p, sizeof p); return *q; }",
    "int main() { int x = 7, *p = &x, *q; char *f = (char *)&p, *t = (char *)&q;"
    "for (int i = 0; i < sizeof p; i++) t[i] = f[i]; return *q; }",
    "struct p { char c; int v; }; int main() { struct p a, b; a.v = 1; b.v = 7;"
    "char *x = (char *)&a, *y = (char *)&b;"
    "for (int i = 0; i < sizeof a; i++) { char t = x[i]; x[i] = y[i]; y[i] = t; } return a.v; }",
    "int main() { union { int i; char c[4]; } u; u.i = 7; return u.c[0]; }",
    "int main() { int x = 7; union { int *p; long n; } u, v; u.p = &x; v.n = u.n; return *v.p; }",
    "int main() { struct { int a : 4, b : 4; } s; s.b = 7; return s.b; }",
    "struct __attribute__((packed)) p { char c; int *p; }; int main() { int x = 7; struct p s, t;"
    "s.p = &x; t = s; return *t.p; }",
    "int main() { int unused; (void)unused; int x; if (1) x = 7; return x; }",
    "int f() {} int main() { f(); return 7; }",
    "int main() { int a[2] = {3, 3}, i = 0; a[i] = a[i] + 1; return a[i]++ + a[i + 1]++; }",
    "int main() { struct { int a, b; } s = {3, 4}; s.a = (s.a++, s.a - 1); return s.a++ + s.b; }",
    "int id(int n) { return n; } int main() { int i = 7; i = id(i++); return i; }",
    "int main() { int i = 6; return i++ && i ? i : 0; }",
    "int main() { int a[2] = {1, 7}, i = 1; i = a[i]++; return i; }",
    "int main() { int x, n = 0; again: if (n++) return x; x = 7; goto again; }",
    "int main() { int *p; { p = alloca(4); int v[2]; *p = 7; } return *p; }",
    "int main() { for (int i = 0; i < 3000; i++) { char v[30000 + i]; v[0] = 0; } return 7; }",
    "struct s { int n; int a[1]; }; int main() { struct s *p = malloc(16); p->a[2] = 7;"
    "return p->a[2]; }",
    "int main() { int m[2][3] = {1, 2, 3, 4, 7}; return *(*m + 4); }",
    "int main() { return malloc(-1) ? 0 : 7; }",
    "int deep(int n, int *p) { int x; return n ? deep(n - 1, p) + 0 * (&x != p) : *p; }"
    "int main() { int x = 7; return deep(5000, &x); }",
};

START_TEST(leaves_a_sound_program_alone) {
    const RunResult result = run_text(sound[_i]);
    ck_assert_msg(!result.fault, "%s", result.fault ? result.fault->message : "");
    ck_assert_int_eq(result.exit_status, 7);
}

START_TEST(says_where_the_object_was_created_and_died) {
    const Fault *fault = run_text("int *make(int n) {\n"
                                  "    int x = n;\n"
                                  "    return &x;\n"
                                  "}\n"
                                  "int use(int *p, int k) { k = 0; return *p; }\n"
                                  "int main() { return use(make(1), 5); }\n")
                             .fault;
    ck_assert_str_eq(fault->object, "x in make");
    ck_assert_int_eq(fault->created_line, 2);
    ck_assert_int_eq(fault->died_line, 3);
    ck_assert_uint_eq(fault->stack.count, 2);
    ck_assert_str_eq(fault->stack.items[0].call, "main()");
    ck_assert_int_eq(fault->stack.items[0].line, 6);
    ck_assert_str_eq(fault->stack.items[1].call, "use(&x (dead), 5)");
}

START_TEST(lists_leaks_in_order_of_line) {
    const char *text = "void f(void) { malloc(1); }\nvoid g(void) { malloc(2); }\n"
                       "int main(void) { malloc(3); f(); g(); f(); }";
    const RunResult result = run_with(compile_text(text), (RunOptions){0});
    ck_assert_uint_eq(result.leaks.count, 3);
    for (int i = 0; i < 3; i++) {
        ck_assert_int_eq(result.leaks.items[i].line, i + 1);
    }
    ck_assert_uint_eq(result.leaks.items[0].blocks, 2);
}

START_TEST(reports_leaks_by_line) {
    const RunResult result = run_text("int main() { free(malloc(1));\n"
                                      "for (int i = 0; i < 3; i++) malloc(10);\n"
                                      "malloc(5); }");
    ck_assert_ptr_null(result.fault);
    ck_assert_uint_eq(result.leaks.count, 2);
    ck_assert_int_eq(result.leaks.items[0].line, 2);
    ck_assert_uint_eq(result.leaks.items[0].blocks, 3);
    ck_assert_uint_eq(result.leaks.items[0].bytes, 30);
    ck_assert_uint_eq(result.leaks.items[1].bytes, 5);
}

START_TEST(a_block_from_the_library_has_the_callers_line) {
    const RunResult result = run_text("int main() { malloc(1);\n strdup(\"a\");\n"
                                      "void *(*get)(size_t) = malloc;\n get(1); }");
    ck_assert_uint_eq(result.leaks.count, 3);
    ck_assert_int_eq(result.leaks.items[1].line, 2);
    ck_assert_int_eq(result.leaks.items[2].line, 4);
}

SUITE(faults) {
    tcase_add_test(tests, a_block_from_the_library_has_the_callers_line);
    tcase_add_loop_test(tests, names_the_fault_and_its_line, 0, COUNT_OF(faulty));
    tcase_add_loop_test(tests, leaves_a_sound_program_alone, 0, COUNT_OF(sound));
    tcase_add_test(tests, says_where_the_object_was_created_and_died);
    tcase_add_test(tests, lists_leaks_in_order_of_line);
    tcase_add_test(tests, reports_leaks_by_line);
}
