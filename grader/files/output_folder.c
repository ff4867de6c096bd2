#include "grader/files/output_folder.h"

#include "grader/base/words.h"
#include "grader/files/files.h"
#include "reference/base/table.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

// A line for each file of ours: its CRC-32 in hexadecimal, a space and its path.
#define LEDGER ".stackgrade-files"
// It holds the new files in NEW. While they are swapped in, it also holds the old ones in OLD, a
// link NOW to one set or the other, and their paths in SWAPS, a line each.
#define STAGE ".stackgrade-stage"
#define NEW STAGE "/new"
#define OLD STAGE "/old"
#define NOW STAGE "/now"
#define SWAPS STAGE "/swaps"
#define FRESH_LINK STAGE "/link"

enum {
    LEDGER_MAX_BYTES = 64 * 1024 * 1024,
    CHECKSUM_COLUMNS = 9,
    OPEN_FOLDERS = 8,
};

typedef struct Claim {
    const char *name;
    size_t number;
    const char *line; // for the ledger, once it is known to be staged
    bool is_unchanged;
} Claim;

// What the process that staged a file tells the one that commits it.
typedef struct Receipt {
    uint32_t is_staged;
    uint32_t checksum;
} Receipt;

struct OutputFolder {
    Arena *arena;
    const char *path;
    int folder;
    int receipts; // by the claim's number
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

static bool is_safe_name(const char *name) {
    return *name != '/' && !strstr(name, "../");
}

// Puts a file in the place of each link that a swap has made, whether or not it got to the end.
static bool settle_swaps(const OutputFolder *output) {
    Arena *arena = output->arena;
    const char *problem;
    const SourceFile *swaps =
        file_read(arena, path_join(arena, output->path, SWAPS), LEDGER_MAX_BYTES, &problem);
    char *rest = swaps ? string_duplicate(arena, swaps->text) : NULL;
    bool is_settled = true;
    for (char *name; (name = strsep(&rest, "\n"));) {
        const char *source = string_format(arena, NOW "/%s", name);
        struct stat status;
        if (!is_safe_name(name) ||
            fstatat(output->folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISLNK(status.st_mode)) {
            continue;
        }
        is_settled &= renameat(output->folder, source, output->folder, name) == 0 ||
                      (errno == ENOENT && unlinkat(output->folder, name, 0) == 0);
    }
    return is_settled;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

static void remove_stage(const OutputFolder *output) {
    if (settle_swaps(output)) {
        unlinkat(output->folder, SWAPS, 0);
        nftw(path_join(output->arena, output->path, STAGE), remove_entry, OPEN_FOLDERS,
             FTW_DEPTH | FTW_PHYS);
    }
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
        if (is_safe_name(name)) {
            if (!table_get_string(&output->old, name - 1)) {
                LIST_APPEND(arena, &output->old_names, name);
            }
            table_put_string(&output->old, line, line);
            table_put_string(&output->old, name - 1, line);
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
    output->receipts = memfd_create("receipts", MFD_CLOEXEC);
    if (output->receipts < 0 || mkdirat(output->folder, STAGE, 0700) != 0) {
        fail(arena, output, errno == EEXIST ? STAGE : "", problem);
        return NULL;
    }
    read_ledger(output);
    return output;
}

void output_close(OutputFolder *output) {
    remove_stage(output);
    close(output->receipts);
    close(output->folder);
}

static bool is_ours(const OutputFolder *output, const char *name) {
    return table_get_string(&output->old, string_format(output->arena, " %s", name)) != NULL;
}

bool output_claim(OutputFolder *output, const char *name, const char **problem) {
    Arena *arena = output->arena;
    if (!is_ours(output, name) && is_there(output, name)) {
        *problem = string_format(arena,
                                 "%s is in the way, and stackgrade did not write it; move it, or "
                                 "choose another folder",
                                 path_join(arena, output->path, name));
        return false;
    }
    Claim *claim = ARENA_NEW(arena, Claim);
    *claim = (Claim){name, .number = output->claims.count};
    LIST_APPEND(arena, &output->claims, claim);
    table_put_string(&output->claims_by_name, name, claim);
    return true;
}

// After a failure, whether it is worth trying again.
static bool make_missing_folder(Arena *arena, const OutputFolder *output, const char *name) {
    const char *problem;
    return errno == ENOENT &&
           folder_create(arena, path_folder(arena, path_join(arena, output->path, name)), &problem);
}

// Fails with EEXIST if it is staged already.
static bool write_staged(Arena *arena, const OutputFolder *output, const char *name,
                         const Text *content, mode_t mode) {
    const char *staged = path_join(arena, NEW, name);
    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int file = openat(output->folder, staged, flags, mode);
    if (file < 0 && make_missing_folder(arena, output, staged)) {
        file = openat(output->folder, staged, flags, mode);
    }
    const bool is_written =
        file >= 0 && file_write_descriptor(file, content->bytes, content->length);
    return file >= 0 && close(file) == 0 && is_written;
}

static bool write_receipt(const OutputFolder *output, const char *name, Receipt receipt) {
    const Claim *claim = table_get_string(&output->claims_by_name, name);
    return pwrite(output->receipts, &receipt, sizeof receipt,
                  (off_t)(claim->number * sizeof receipt)) == sizeof receipt;
}

// The receipt goes first, so that it never vouches for half of the next content.
static bool unstage(Arena *arena, const OutputFolder *output, const char *name) {
    return write_receipt(output, name, (Receipt){0}) &&
           unlinkat(output->folder, path_join(arena, NEW, name), 0) == 0;
}

bool output_stage(Arena *arena, const OutputFolder *output, const char *name, const Text *content,
                  bool is_executable, const char **problem) {
    const mode_t mode = is_executable ? 0777 : 0666;
    const Receipt receipt = {
        true, (uint32_t)crc32_z(0, (const unsigned char *)text_string(content), content->length)};
    const bool is_written = write_staged(arena, output, name, content, mode) ||
                            (errno == EEXIST && unstage(arena, output, name) &&
                             write_staged(arena, output, name, content, mode));
    return (is_written && write_receipt(output, name, receipt)) ||
           fail(arena, output, name, problem);
}

static const char *write_ledger_line(Arena *arena, unsigned long checksum, const char *name) {
    return string_format(arena, "%08lx %s", checksum, name);
}

// The ledger's line for what is now there; NULL if that is no file.
static const char *ledger_line(const OutputFolder *output, const char *name) {
    const int file = openat(output->folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return NULL;
    }
    unsigned long checksum = 0;
    unsigned char block[16 * 1024];
    for (ssize_t length; (length = read(file, block, sizeof block)) > 0;) {
        checksum = crc32(checksum, block, (unsigned)length);
    }
    close(file);
    return write_ledger_line(output->arena, checksum, name);
}

bool output_is_edited(Arena *arena, const char *folder, const char *name) {
    OutputFolder output = {arena, folder, open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC),
                           .old.arena = arena};
    read_ledger(&output);
    const char *line = ledger_line(&output, name);
    if (output.folder >= 0) {
        close(output.folder);
    }
    return line && is_ours(&output, name) && !table_get_string(&output.old, line);
}

static bool keep_if_edited(OutputFolder *output, const char *name, StringList *kept,
                           const char **old_line, const char **problem) {
    Arena *arena = output->arena;
    const char *line = ledger_line(output, name);
    if (line ? table_get_string(&output->old, line) != NULL : !is_there(output, name)) {
        *old_line = line;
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
    return (line && linkat(output->folder, name, output->folder, aside, 0) == 0) ||
           renameat(output->folder, name, output->folder, aside) == 0 ||
           fail(arena, output, name, problem);
}

static bool rename_or_make_folder(const OutputFolder *output, const char *from, const char *name) {
    return renameat(output->folder, from, output->folder, name) == 0 ||
           (errno == ENOENT && is_there(output, from) &&
            make_missing_folder(output->arena, output, name) &&
            renameat(output->folder, from, output->folder, name) == 0);
}

// True too if there is no old file.
static bool link_old_file(const OutputFolder *output, const char *name) {
    const char *old = path_join(output->arena, OLD, name);
    return linkat(output->folder, name, output->folder, old, 0) == 0 ||
           (!is_there(output, name) && errno == ENOENT) ||
           (make_missing_folder(output->arena, output, old) &&
            linkat(output->folder, name, output->folder, old, 0) == 0);
}

static bool put_link(const OutputFolder *output, const char *target, const char *name) {
    return symlinkat(target, output->folder, FRESH_LINK) == 0 &&
           rename_or_make_folder(output, FRESH_LINK, name);
}

// Each path becomes a link that leads through NOW to its old file, so that changing NOW changes
// them all. False if that has not happened, as on a disk that has no links.
static bool swap_at_once(const OutputFolder *output, const StringList *swaps) {
    Arena *arena = output->arena;
    const char *list = words_separate(arena, *swaps, "\n");
    const char *problem;
    bool is_ready =
        put_link(output, "old", NOW) &&
        file_write(arena, path_join(arena, output->path, SWAPS), list, strlen(list), &problem);
    for (size_t i = 0; i < swaps->count && is_ready; i++) {
        const char *name = swaps->items[i];
        Text target = {.arena = arena};
        for (const char *slash = name; (slash = strchr(slash, '/')); slash++) {
            text_append(&target, "../");
        }
        text_printf(&target, NOW "/%s", name);
        is_ready = link_old_file(output, name) && put_link(output, text_string(&target), name);
    }
    const bool is_swapped = is_ready && put_link(output, "new", NOW);
    settle_swaps(output);
    return is_swapped;
}

// A folder that is not there yet is moved whole, which adds it to `moved`.
static bool move_with_folder(const OutputFolder *output, const char *name, Table *moved) {
    Arena *arena = output->arena;
    const char *top = string_copy(arena, name, strcspn(name, "/"));
    if (strchr(name, '/') && !table_get_string(moved, top) && !is_there(output, top) &&
        renameat(output->folder, path_join(arena, NEW, top), output->folder, top) == 0) {
        table_put_string(moved, top, moved);
    }
    return table_get_string(moved, top) != NULL;
}

// While the files are being moved both runs' are ours, so a kill there confuses no later run.
static bool swap_in_turn(const OutputFolder *output, const StringList *swaps, const char *ledger,
                         const char **problem) {
    Arena *arena = output->arena;
    const char *both = string_format(arena, "%s%s", output->old_ledger, ledger);
    if (!file_write(arena, path_join(arena, output->path, LEDGER), both, strlen(both), problem)) {
        return fail(arena, output, LEDGER, problem);
    }
    Table moved = {.arena = arena};
    for (size_t i = 0; i < swaps->count; i++) {
        const char *name = swaps->items[i];
        const char *staged = path_join(arena, NEW, name);
        if (!move_with_folder(output, name, &moved) &&
            !rename_or_make_folder(output, staged, name) &&
            (is_there(output, staged) ||
             (unlinkat(output->folder, name, 0) != 0 && errno != ENOENT))) {
            return fail(arena, output, name, problem);
        }
    }
    return true;
}

// A file with no receipt was never begun, or its writer died before the end.
static bool list_staged(const OutputFolder *output, Text *ledger) {
    Arena *arena = output->arena;
    Receipt *receipts = ARENA_ARRAY(arena, Receipt, output->claims.count);
    if (pread(output->receipts, receipts, output->claims.count * sizeof *receipts, 0) < 0) {
        return false;
    }
    for (size_t i = 0; i < output->claims.count; i++) {
        Claim *claim = output->claims.items[i];
        if (receipts[i].is_staged) {
            claim->line = write_ledger_line(arena, receipts[i].checksum, claim->name);
            text_printf(ledger, "%s\n", claim->line);
        } else {
            unlinkat(output->folder, path_join(arena, NEW, claim->name), 0);
        }
    }
    return write_staged(arena, output, LEDGER, ledger, 0666);
}

bool output_commit(OutputFolder *output, StringList *kept, const char **problem) {
    Arena *arena = output->arena;
    Text ledger = {.arena = arena};
    if (!list_staged(output, &ledger)) {
        return fail(arena, output, LEDGER, problem);
    }
    StringList swaps = {0}; // one with no new file is to go
    for (size_t i = 0; i < output->old_names.count; i++) {
        const char *name = output->old_names.items[i];
        Claim *claim = table_get_string(&output->claims_by_name, name);
        const char *old_line = NULL;
        if (!keep_if_edited(output, name, kept, &old_line, problem)) {
            return false;
        }
        if (!claim || !claim->line) {
            LIST_APPEND(arena, &swaps, name);
        } else {
            claim->is_unchanged = old_line && string_equal(old_line, claim->line);
        }
    }
    for (size_t i = 0; i < output->claims.count; i++) {
        const Claim *claim = output->claims.items[i];
        if (claim->line && !claim->is_unchanged) {
            LIST_APPEND(arena, &swaps, claim->name);
        }
    }
    LIST_APPEND(arena, &swaps, LEDGER);
    // A first run has no old files to be mixed with, and its last claims come last.
    return (output->old_names.count > 0 && swap_at_once(output, &swaps)) ||
           swap_in_turn(output, &swaps, text_string(&ledger), problem);
}
