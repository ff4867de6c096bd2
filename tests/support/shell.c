#include "tests/support/shell.h"

#include "tests/support/suite.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = "/tmp/stackgrade-test-XXXXXX";
static pid_t scratch_owner;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch(void) {
    if (getpid() == scratch_owner) {
        nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
}

const char *scratch_folder(void) {
    if (!scratch_owner) {
        ck_assert_ptr_nonnull(mkdtemp(scratch));
        scratch_owner = getpid();
        atexit(remove_scratch);
    }
    return scratch;
}

const char *scratch_write(const char *name, const char *content) {
    return scratch_write_bytes(name, content, strlen(content));
}

const char *scratch_write_bytes(const char *name, const void *bytes, size_t length) {
    const char *path = string_format(test_arena, "%s/%s", scratch_folder(), name);
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file, "cannot write %s", path);
    ck_assert_uint_eq(fwrite(bytes, 1, length, file), length);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

static const char *read_stream(FILE *stream) {
    Text text = {.arena = test_arena};
    char block[4096];
    for (size_t length; (length = fread(block, 1, sizeof block, stream)) > 0;) {
        text_append_bytes(&text, block, length);
    }
    return text_string(&text);
}

const char *read_whole_file(const char *path) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    const char *content = read_stream(file);
    fclose(file);
    return content;
}

ShellResult shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = string_vformat(test_arena, format, arguments);
    va_end(arguments);

    const char *errors = scratch_write(".stderr", "");
    FILE *pipe = popen(string_format(test_arena,
                                     "cd '%s' && program='%s' && export ROOT='%s' && "
                                     "PATH=\"${program%%/*}:$PATH\" && {\n%s\n} </dev/null 2>'%s'",
                                     scratch, STACKGRADE_PROGRAM, STACKGRADE_ROOT, command, errors),
                       "r");
    ck_assert_ptr_nonnull(pipe);
    const char *out = read_stream(pipe);
    const int status = pclose(pipe);
    return (ShellResult){
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .out = out,
        .err = read_whole_file(errors),
    };
}
