#include "grader/submissions/handin.h"

#include "grader/base/words.h"
#include "grader/files/files.h"
#include "grader/submissions/file_type.h"
#include "grader/submissions/names.h"
#include "grader/submissions/unpack.h"
#include "reference/base/message.h"
#include "reference/base/table.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Hidden names are not litter as such: a student may well call a sheet ".answers".
static bool is_litter_name(const char *name) {
    return name_is_among(name,
                         "__MACOSX .DS_Store Thumbs.db desktop.ini .git .gitignore .gitkeep "
                         ".gitattributes .github .svn .vscode .vs .idea .ipynb_checkpoints") ||
           string_starts_with(name, "._") || string_starts_with(name, "~$") ||
           string_ends_with(name, "~") || name_is_among(name_extension(name), "swp dSYM");
}

bool handin_is_litter(const char *path) {
    while (*path) {
        char name[NAME_MAX + 1] = "";
        const size_t length = strcspn(path, "/");
        if (length < sizeof name && is_litter_name(memcpy(name, path, length))) {
            return true;
        }
        path += length + (path[length] == '/');
    }
    return false;
}

const char *handin_refusal(Arena *arena, const Handin *handin, const char *name, size_t length) {
    size_t held = 0;
    for (size_t i = 0; i < handin->count; i++) {
        held += handin->items[i].length;
    }
    if (handin->count >= HANDIN_MAX_FILES) {
        return SAY(arena, "{file} is past the limit of {limit} files",
                   WITH("file", name_display(arena, name)), WITH("limit", HANDIN_MAX_FILES));
    }
    if (length > HANDIN_MAX_BYTES - held) {
        return SAY(arena, "{file} is past the limit of {limit} MiB",
                   WITH("file", name_display(arena, name)), WITH("limit", HANDIN_MAX_BYTES >> 20));
    }
    return NULL;
}

HandedFile handin_unread(Arena *arena, const char *name, const char *problem) {
    return (HandedFile){
        name, "", .problem = SAY_FROM(arena, problem, WITH("file", name_display(arena, name)))};
}

// Above its text box, a receipt gives the grade, which changes while the work does not.
uint64_t handin_fingerprint(const Handin *handin) {
    uint64_t sum = 1;
    for (size_t i = 0; i < handin->count; i++) {
        const HandedFile *file = &handin->items[i];
        const char *field = file->is_receipt ? strstr(file->bytes, RECEIPT_FIELD_HEADING) : NULL;
        const size_t skipped =
            field ? (size_t)(field - file->bytes) : file->is_receipt * file->length;
        sum += file->problem ? table_hash(file->name, strlen(file->name))
                             : table_hash(file->bytes + skipped, file->length - skipped);
    }
    return sum;
}

static void add_problem(Arena *arena, Handin *handin, const char *name, const char *problem) {
    LIST_APPEND(arena, handin, (HandedFile){.name = name, .bytes = "", .problem = problem});
}

static const char *describe_failure(Arena *arena, const char *name, const char *cause) {
    return SAY(arena, "{file} cannot be read ({cause})", WITH("file", name_display(arena, name)),
               WITH("cause", cause));
}

static void add_file(Arena *arena, Handin *handin, const char *name, int descriptor, size_t size) {
    const char *problem = handin_refusal(arena, handin, name, size);
    if (problem) {
        add_problem(arena, handin, name, problem);
        return;
    }
    const SourceFile *file =
        file_read_descriptor(arena, descriptor, name, HANDIN_MAX_BYTES, &problem);
    problem = file ? handin_refusal(arena, handin, name, file->length)
                   : describe_failure(arena, name, problem);
    if (!file || problem) {
        add_problem(arena, handin, name, problem);
        return;
    }
    LIST_APPEND(arena, handin,
                (HandedFile){.name = name, .bytes = file->text, .length = file->length});
}

// Opens the folder that the first `length` bytes of `path` name, without following any link.
static int open_folder(Arena *arena, int top, const char *path, size_t length) {
    int folder = openat(top, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    char *rest = string_copy(arena, path, length);
    for (const char *part; folder >= 0 && (part = strsep(&rest, "/")) && *part;) {
        const int inner = openat(folder, part, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        close(folder);
        folder = inner;
    }
    return folder;
}

bool handin_list_folder(Arena *arena, int folder, const char *path, StringList *names) {
    const int descriptor = open_folder(arena, folder, path, strlen(path));
    DIR *listing = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!listing) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!name_is_among(entry->d_name, ". ..")) {
            LIST_APPEND(arena, names, string_duplicate(arena, entry->d_name));
        }
    }
    closedir(listing);
    words_sort(names);
    return true;
}

static void add_entry(Arena *arena, int top, const char *path, int depth, Handin *handin);

static void add_folder(Arena *arena, int top, const char *path, int depth, Handin *handin) {
    StringList names = {0};
    if (depth > HANDIN_MAX_FOLDER_DEPTH) {
        add_problem(arena, handin, path,
                    SAY(arena, "{file} is past the limit of {limit} folders inside each other",
                        WITH("file", name_display(arena, path)),
                        WITH("limit", HANDIN_MAX_FOLDER_DEPTH)));
    } else if (!handin_list_folder(arena, top, path, &names)) {
        add_problem(arena, handin, path, describe_failure(arena, path, strerror(errno)));
    }
    for (size_t i = 0; i < names.count && handin->count <= HANDIN_MAX_FILES; i++) {
        if (!is_litter_name(names.items[i])) {
            const char *inner = *path ? path_join(arena, path, names.items[i]) : names.items[i];
            add_entry(arena, top, inner, depth + 1, handin);
        }
    }
}

static void add_regular_file(Arena *arena, int folder, const char *path, Handin *handin) {
    struct stat status;
    const int descriptor =
        openat(folder, path_name(path), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        add_problem(arena, handin, path, describe_failure(arena, path, strerror(errno)));
        return;
    }
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        add_file(arena, handin, path, descriptor, (size_t)status.st_size);
    } else {
        LIST_APPEND(arena, handin, handin_unread(arena, path, unpack_type_problem(0)));
    }
    close(descriptor);
}

static void add_entry(Arena *arena, int top, const char *path, int depth, Handin *handin) {
    const char *name = path_name(path);
    const int folder = name == path ? top : open_folder(arena, top, path, (size_t)(name - path));
    struct stat status;
    if (folder < 0 || fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        add_problem(arena, handin, path, describe_failure(arena, path, strerror(errno)));
    } else if (S_ISDIR(status.st_mode)) {
        add_folder(arena, top, path, depth, handin);
    } else if (S_ISREG(status.st_mode)) {
        add_regular_file(arena, folder, path, handin);
    } else {
        LIST_APPEND(arena, handin, handin_unread(arena, path, unpack_type_problem(status.st_mode)));
    }
    if (folder >= 0 && folder != top) {
        close(folder);
    }
}

void handin_read_entry(Arena *arena, int folder, const char *path, Handin *handin) {
    add_entry(arena, folder, path, 0, handin);
}

bool handin_read(Arena *arena, const char *path, Handin *handin) {
    const bool is_input = string_equal(path, "-");
    const int descriptor = is_input ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        return false;
    }
    if (S_ISDIR(status.st_mode)) {
        add_folder(arena, descriptor, "", 0, handin);
    } else {
        add_file(arena, handin, is_input ? "standard input" : path_name(path), descriptor,
                 (size_t)status.st_size);
    }
    close(descriptor);
    for (size_t i = 0; i < handin->count; i++) {
        if (file_type_by_magic(&handin->items[i]) ||
            file_type_by_extension(handin->items[i].name)) {
            unpack_prepare();
        }
    }
    return true;
}
