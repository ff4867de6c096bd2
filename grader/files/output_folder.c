#include "grader/files/output_folder.h"

#include "grader/files/files.h"
#include "reference/base/table.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

// A line for each file of ours: its CRC-32 in hexadecimal, a space and its path.
#define LEDGER ".stackgrade-files"
#define STAGE ".stackgrade-stage"

enum {
    LEDGER_MAX_BYTES = 64 * 1024 * 1024,
    CHECKSUM_COLUMNS = 9
};

typedef struct Claim {
    const char *name;
    char staged[32];
    const char *line; // for the ledger, once it is known to be staged
} Claim;

struct OutputFolder {
    Arena *arena;
    const char *path;
    int folder;
    const char *old_ledger;
    StringList old_names;
    Table old; // holds both the old ledger's lines and its names, which start with a space
    LIST_OF(Claim *) claims;
    Table claims_by_name;
};

static bool fail(Arena *arena, const OutputFolder *output, const char *name, const char **problem) {
    const char *cause = strerror(errno);
    *problem = string_format(arena, "%s: %s", path_join(arena, output->path, name), cause);
    return false;
}

static bool is_there(const OutputFolder *output, const char *name) {
    struct stat status;
    return fstatat(output->folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0;
}

static void remove_stage(const OutputFolder *output) {
    const int stage = openat(output->folder, STAGE, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    DIR *listing = stage < 0 ? NULL : fdopendir(stage);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        unlinkat(stage, entry->d_name, 0);
    }
    closedir(listing);
    unlinkat(output->folder, STAGE, AT_REMOVEDIR);
}

static void read_ledger(OutputFolder *output) {
    Arena *arena = output->arena;
    const char *problem;
    const SourceFile *file =
        file_read(arena, path_join(arena, output->path, LEDGER), LEDGER_MAX_BYTES, &problem);
    output->old_ledger = file ? file->text : "";
    char *rest = string_duplicate(arena, output->old_ledger);
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (strlen(line) <= CHECKSUM_COLUMNS) {
            continue;
        }
        const char *name = line + CHECKSUM_COLUMNS;
        if (*name != '/' && !strstr(name, "../")) {
            table_put_string(&output->old, line, line);
            table_put(&output->old, name - 1, strlen(name) + 1, line);
            LIST_APPEND(arena, &output->old_names, name);
        }
    }
}

OutputFolder *output_open(Arena *arena, const char *path, const char **problem) {
    OutputFolder *output = ARENA_NEW(arena, OutputFolder);
    *output = (OutputFolder){arena, path, .old.arena = arena, .claims_by_name.arena = arena};
    if (!folder_create(arena, path, problem)) {
        *problem = string_format(arena, "%s: %s", path, *problem);
        return NULL;
    }
    output->folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (flock(output->folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        *problem = string_format(arena, "%s: another stackgrade is writing there", path);
        return NULL;
    }
    remove_stage(output);
    if (mkdirat(output->folder, STAGE, 0700) != 0) {
        fail(arena, output, "", problem);
        return NULL;
    }
    read_ledger(output);
    return output;
}

void output_close(OutputFolder *output) {
    remove_stage(output);
    close(output->folder);
}

bool output_claim(OutputFolder *output, const char *name, const char **problem) {
    Arena *arena = output->arena;
    if (is_there(output, name) &&
        !table_get(&output->old, string_format(arena, " %s", name), strlen(name) + 1)) {
        *problem = string_format(arena,
                                 "%s is in the way, and stackgrade did not write it; move it, or "
                                 "choose another folder",
                                 path_join(arena, output->path, name));
        return false;
    }
    Claim *claim = ARENA_NEW(arena, Claim);
    claim->name = name;
    snprintf(claim->staged, sizeof claim->staged, STAGE "/%u", (unsigned)output->claims.count);
    LIST_APPEND(arena, &output->claims, claim);
    table_put_string(&output->claims_by_name, name, claim);
    return true;
}

bool output_stage(Arena *arena, const OutputFolder *output, const char *name, const Text *content,
                  bool is_executable, const char **problem) {
    const Claim *claim = table_get_string(&output->claims_by_name, name);
    const int file = openat(output->folder, claim->staged, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC,
                            is_executable ? 0777 : 0666);
    const bool is_written =
        file >= 0 && file_write_descriptor(file, content->bytes, content->length);
    if (file < 0 || close(file) != 0 || !is_written) {
        return fail(arena, output, name, problem);
    }
    return true;
}

// The ledger's line for `name` if it held what is now at `path`; NULL if that is no file.
static const char *ledger_line(const OutputFolder *output, const char *path, const char *name) {
    const int file = openat(output->folder, path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return NULL;
    }
    unsigned long checksum = 0;
    unsigned char block[16 * 1024];
    for (ssize_t length; (length = read(file, block, sizeof block)) > 0;) {
        checksum = crc32(checksum, block, (unsigned)length);
    }
    close(file);
    return string_format(output->arena, "%08lx %s", checksum, name);
}

static bool keep_if_edited(OutputFolder *output, const char *name, StringList *kept,
                           const char **problem) {
    Arena *arena = output->arena;
    const char *line = ledger_line(output, name, name);
    if (line ? table_get_string(&output->old, line) != NULL : !is_there(output, name)) {
        return true;
    }
    const char *dot = strrchr(path_name(name), '.');
    const int stem = (int)(dot ? (size_t)(dot - name) : strlen(name));
    const char *aside;
    int number = 1;
    do {
        aside = string_format(arena, "%.*s.edited-%d%s", stem, name, number++, name + stem);
    } while (is_there(output, aside));
    LIST_APPEND(arena, kept, path_join(arena, output->path, aside));
    return renameat(output->folder, name, output->folder, aside) == 0 ||
           fail(arena, output, name, problem);
}

static bool write_ledger(const OutputFolder *output, const char *ledger, const char **problem) {
    Arena *arena = output->arena;
    return file_write(arena, path_join(arena, output->path, LEDGER), ledger, strlen(ledger),
                      problem) ||
           fail(arena, output, LEDGER, problem);
}

static bool move_into_place(OutputFolder *output, const Claim *claim, const char **problem) {
    Arena *arena = output->arena;
    if (renameat(output->folder, claim->staged, output->folder, claim->name) == 0) {
        return true;
    }
    const char *folder = path_folder(arena, path_join(arena, output->path, claim->name));
    return (errno == ENOENT && folder_create(arena, folder, problem) &&
            renameat(output->folder, claim->staged, output->folder, claim->name) == 0) ||
           fail(arena, output, claim->name, problem);
}

static bool clear_old_file(OutputFolder *output, const char *name, StringList *kept,
                           const char **problem) {
    const Claim *claim = table_get_string(&output->claims_by_name, name);
    return keep_if_edited(output, name, kept, problem) &&
           ((claim && claim->line) || unlinkat(output->folder, name, 0) == 0 || errno == ENOENT ||
            fail(output->arena, output, name, problem));
}

bool output_commit(OutputFolder *output, StringList *kept, const char **problem) {
    Text ledger = {.arena = output->arena};
    for (size_t i = 0; i < output->claims.count; i++) {
        Claim *claim = output->claims.items[i];
        claim->line = ledger_line(output, claim->staged, claim->name);
        if (claim->line) {
            text_printf(&ledger, "%s\n", claim->line);
        }
    }
    // While the files are being swapped both runs' are ours, so a kill there confuses no later run.
    const char *both =
        string_format(output->arena, "%s%s", output->old_ledger, text_string(&ledger));
    bool is_done = write_ledger(output, both, problem);
    for (size_t i = 0; is_done && i < output->old_names.count; i++) {
        is_done = clear_old_file(output, output->old_names.items[i], kept, problem);
    }
    for (size_t i = 0; is_done && i < output->claims.count; i++) {
        const Claim *claim = output->claims.items[i];
        is_done = !claim->line || move_into_place(output, claim, problem);
    }
    return is_done && write_ledger(output, text_string(&ledger), problem);
}
