#include "grader/exports/pack.h"

#include <archive.h>
#include <archive_entry.h>

// Zip has no time before 1980.
enum {
    SECONDS_TO_2000 = 946684800
};

static la_ssize_t append_block(struct archive *archive, void *text, const void *bytes,
                               size_t length) {
    (void)archive;
    text_append_bytes(text, bytes, length);
    return (la_ssize_t)length;
}

static bool add_file(struct archive *archive, const BundleFile *file) {
    struct archive_entry *entry = archive_entry_new();
    if (!entry) {
        return false;
    }
    archive_entry_set_pathname(entry, file->path);
    archive_entry_set_mode(entry, AE_IFREG | (file->is_executable ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)file->content.length);
    archive_entry_set_mtime(entry, SECONDS_TO_2000, 0);
    const bool is_added =
        archive_write_header(archive, entry) >= ARCHIVE_WARN &&
        archive_write_data(archive, text_string(&file->content), file->content.length) >= 0;
    archive_entry_free(entry);
    return is_added;
}

// Writing to memory fails only for want of it.
static Text pack(Arena *arena, const Bundle *files, int (*set_format)(struct archive *)) {
    Text packed = {.arena = arena};
    struct archive *archive = archive_write_new();
    bool is_packed = archive && set_format(archive) == ARCHIVE_OK &&
                     archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
                     archive_write_open(archive, &packed, NULL, append_block, NULL) == ARCHIVE_OK;
    for (size_t i = 0; i < files->count && is_packed; i++) {
        is_packed = add_file(archive, &files->items[i]);
    }
    if (archive_write_free(archive) != ARCHIVE_OK || !is_packed) {
        arena_exhaust(arena);
    }
    return packed;
}

Text pack_zip(Arena *arena, const Bundle *files) {
    return pack(arena, files, archive_write_set_format_zip);
}

Text pack_tar(Arena *arena, const Bundle *files) {
    return pack(arena, files, archive_write_set_format_gnutar);
}
