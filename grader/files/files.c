#include "grader/files/files.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *describe_errno(Arena *arena) {
    const char *cause = strerror(errno);
    return string_format(arena, "%c%s", tolower((unsigned char)cause[0]), cause + 1);
}

const SourceFile *file_read_descriptor(Arena *arena, int descriptor, const char *name, size_t limit,
                                       const char **problem) {
    Text text = {.arena = arena};
    char chunk[16 * 1024];
    for (ssize_t count; (count = read(descriptor, chunk, sizeof chunk)) != 0;) {
        if (count < 0 && errno == EINTR) {
            continue;
        }
        if (count < 0) {
            *problem = describe_errno(arena);
            return NULL;
        }
        if ((size_t)count > limit - text.length) {
            const bool is_large = limit >= 1 << 20;
            *problem = string_format(arena, "it is larger than the limit of %zu %s",
                                     limit >> (is_large ? 20 : 10), is_large ? "MiB" : "KiB");
            return NULL;
        }
        text_append_bytes(&text, chunk, (size_t)count);
    }
    return source_file_new(arena, name, text_string(&text), text.length);
}

const SourceFile *file_read(Arena *arena, const char *path, size_t limit, const char **problem) {
    if (string_equal(path, "-")) {
        return file_read_descriptor(arena, STDIN_FILENO, "standard input", limit, problem);
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0) {
        *problem = describe_errno(arena);
        return NULL;
    }
    const SourceFile *file = file_read_descriptor(arena, descriptor, path, limit, problem);
    close(descriptor);
    return file;
}

bool file_write_descriptor(int descriptor, const char *bytes, size_t length) {
    while (length > 0) {
        const ssize_t count = write(descriptor, bytes, length);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        if (count > 0) {
            bytes += count;
            length -= (size_t)count;
        }
    }
    return true;
}

static bool write_and_close(int descriptor, Contents contents) {
    if (descriptor < 0) {
        return false;
    }
    const bool is_written = contents.write(contents.context, descriptor);
    return close(descriptor) == 0 && is_written;
}

static bool replace_file(Arena *arena, const char *path, mode_t mode, Contents contents) {
    const char *pattern = path_join(arena, path_folder(arena, path), ".stackgrade-XXXXXX");
    char *temporary = string_duplicate(arena, pattern);
    const int descriptor = mkostemp(temporary, O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    fchmod(descriptor, mode); // some file systems have no modes
    if (write_and_close(descriptor, contents) && rename(temporary, path) == 0) {
        return true;
    }
    const int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

static mode_t new_file_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool write_bytes(const void *context, int descriptor) {
    const SourceFile *file = context;
    return file_write_descriptor(descriptor, file->text, file->length);
}

bool file_write(Arena *arena, const char *path, const char *bytes, size_t length,
                const char **problem) {
    const SourceFile file = {.name = path, .text = bytes, .length = length};
    return file_write_contents(arena, path, (Contents){write_bytes, &file}, problem);
}

bool file_write_contents(Arena *arena, const char *path, Contents contents, const char **problem) {
    struct stat status;
    bool is_written;
    if (stat(path, &status) != 0) {
        is_written = replace_file(arena, path, new_file_mode(), contents);
    } else if (S_ISREG(status.st_mode) && !string_starts_with(path, "/dev/std")) {
        const char *target = path_resolve(arena, path);
        is_written = replace_file(arena, target ? target : path, status.st_mode & 0777, contents);
    } else {
        const int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
        is_written = write_and_close(descriptor, contents);
    }
    if (!is_written) {
        *problem = describe_errno(arena);
    }
    return is_written;
}

bool file_differs(Arena *arena, const char *path, const char *bytes, size_t length) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    const char *problem;
    const SourceFile *old =
        S_ISREG(status.st_mode) ? file_read(arena, path, length, &problem) : NULL;
    return !old || old->length != length || (length > 0 && memcmp(old->text, bytes, length) != 0);
}

bool folder_create(Arena *arena, const char *path, const char **problem) {
    if (path_is_folder(path)) {
        return true;
    }
    const char *parent = path_folder(arena, path);
    if (!string_equal(parent, path) && !folder_create(arena, parent, problem)) {
        return false;
    }
    if (mkdir(path, 0777) == 0 || (errno == EEXIST && path_is_folder(path))) {
        return true;
    }
    *problem = describe_errno(arena);
    return false;
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (string_equal(folder, ".")) {
        return name;
    }
    return string_format(arena, "%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path) {
    const size_t length = (size_t)(path_name(path) - path);
    return length == 0 ? "." : string_copy(arena, path, length > 1 ? length - 1 : 1);
}

const char *path_resolve(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? string_duplicate(arena, resolved) : NULL;
}

const char *path_installed(Arena *arena, const char *name) {
    const char *executable = path_resolve(arena, "/proc/self/exe");
    if (!executable) {
        return NULL;
    }
    const char *prefix = path_folder(arena, path_folder(arena, executable));
    const char *installed = path_join(arena, path_join(arena, prefix, "share/stackgrade"), name);
    if (path_exists(installed)) {
        return installed;
    }
    const char *in_checkout = path_join(arena, prefix, name);
    return path_exists(in_checkout) ? in_checkout : NULL;
}
