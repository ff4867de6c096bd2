// Random programs, each of which prints a checksum of its globals. `make oracle-c` runs hundreds.
#include "tests/support/gcc.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define CSMITH_HEADERS "/usr/include/csmith"

enum {
    QUICK_SEED = 7,
    QUICK_COUNT = 2,
    NATIVE_SECONDS = 1, // of CPU; csmith does not promise that a program ends
    KILLED = 128 + SIGKILL,
};

static int setting(const char *name, int fallback) {
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : fallback;
}

static ShellResult run_natively(int seed) {
    const ShellResult build =
        shell("csmith --seed %d -o random.c && "
              "gcc -w -fpermissive -O0 -pipe -I" CSMITH_HEADERS " random.c -o random",
              seed);
    ck_assert_msg(build.status == 0, "seed %d: %.900s", seed, build.err);
    return shell("ulimit -t %d && exec ./random", NATIVE_SECONDS);
}

static const char *find_mismatch(ShellResult native) {
    Arena *arena = arena_create((size_t)1 << 30);
    const char *path = string_format(test_arena, "%s/random.c", scratch_folder());
    const char *problem = NULL;
    const Program *program = gcc_compile_alike(arena, path, CSMITH_HEADERS, &problem);
    if (program) {
        const RunResult run = program_run(arena, program, &(RunOptions){0});
        problem = gcc_compare_ending(&run, native.status, native.out, strlen(native.out));
    }
    arena_destroy(arena);
    return problem;
}

START_TEST(prints_the_checksum_that_gcc_does) {
    const int wanted = setting("CSMITH_COUNT", QUICK_COUNT);
    int compared = 0;
    int skipped = 0;
    int mismatches = 0;
    for (int seed = setting("CSMITH_SEED", QUICK_SEED); compared < wanted; seed++) {
        const ShellResult native = run_natively(seed);
        if (native.status == KILLED) {
            skipped++;
            continue;
        }
        compared++;
        const char *problem = find_mismatch(native);
        if (problem) {
            mismatches++;
            fprintf(stderr, "csmith --seed %d: %s\n", seed, problem);
        }
    }
    printf("csmith: %d programs compared, %d mismatches; %d more ran too long natively\n", compared,
           mismatches, skipped);
    fflush(stdout);
    ck_assert_int_eq(mismatches, 0);
}
END_TEST

SUITE(csmith) {
    tcase_set_timeout(tests, 60.0 * setting("CSMITH_COUNT", QUICK_COUNT));
    tcase_add_test(tests, prints_the_checksum_that_gcc_does);
}
