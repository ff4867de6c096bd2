// Opening, closing, naming and positioning files.
#include "reference/c/library/stdio/stream.h"

#include <stdio.h>
#include <string.h>

enum {
    FROM_START,
    FROM_CURRENT,
    FROM_END,
};

enum {
    TEMPORARY_NAME_SIZE = 20, // L_tmpnam
};

// The only folders are the current one and /tmp. A name anywhere else becomes "", which is no file.
static const char *name_argument(const NativeCall *call, size_t index) {
    const char *name = guest_string(call->machine, call->arguments[index]);
    while (string_starts_with(name, "./")) {
        name += strlen("./");
    }
    const char *last_part = string_starts_with(name, "/tmp/") ? name + strlen("/tmp/") : name;
    return strchr(last_part, '/') || strlen(name) > FILE_NAME_LIMIT ? "" : name;
}

static StreamKind kind_of_path(const char *path) {
    static const char *const devices[] = {
        [STREAM_INPUT] = "/dev/stdin",
        [STREAM_OUTPUT] = "/dev/stdout",
        [STREAM_ERROR] = "/dev/stderr",
        [STREAM_NULL] = "/dev/null",
    };
    for (size_t kind = 0; kind < COUNT_OF(devices); kind++) {
        if (devices[kind] && string_equal(path, devices[kind])) {
            return (StreamKind)kind;
        }
    }
    return STREAM_FILE;
}

static void attach(Stream *stream, StreamKind kind, File *file, const char *mode) {
    const bool is_update = strchr(mode, '+') != NULL;
    stream->is_open = true;
    stream->kind = kind;
    stream->file = file;
    stream->can_read = mode[0] == 'r' || is_update;
    stream->can_write = mode[0] != 'r' || is_update;
    stream->appends = mode[0] == 'a';
    if (file) {
        file->open_count++;
        stream->position = stream->appends && !is_update ? file->length : 0;
    }
}

// Opens the closed `stream` on the call's name and mode. Gives `handle`, or null on failure.
static Cell open_stream(const NativeCall *call, Stream *stream, Cell handle) {
    Machine *machine = call->machine;
    const StreamKind kind = kind_of_path(guest_string(machine, call->arguments[0]));
    const char *mode = guest_string(machine, call->arguments[1]);
    if (!mode[0] || !strchr("rwa", mode[0])) {
        return error_result(machine, ERROR_INVALID, 0);
    }
    File *file = NULL;
    if (kind == STREAM_FILE) {
        const char *name = name_argument(call, 0);
        file = file_find(machine, name);
        if (!file && (mode[0] == 'r' || !*name)) {
            return error_result(machine, ERROR_NO_FILE, 0);
        }
        if (file && mode[0] != 'r' && strchr(mode, 'x')) {
            return error_result(machine, ERROR_FILE_EXISTS, 0);
        }
        file = file ? file : file_create(machine, name);
        if (mode[0] == 'w') {
            file_truncate(machine, file);
        }
    }
    attach(stream, kind, file, mode);
    return handle;
}

static Cell native_fopen(const NativeCall *call) {
    Stream *stream = stream_vacant(call->machine);
    return open_stream(call, stream, stream->handle);
}

static Cell native_freopen(const NativeCall *call) {
    Stream *stream = stream_argument(call, 2);
    if (!call->arguments[0].bits) {
        stream->orientation = 0;
        return call->arguments[2];
    }
    stream_close(stream);
    return open_stream(call, stream, call->arguments[2]);
}

static Cell native_tmpfile(const NativeCall *call) {
    Stream *stream = stream_vacant(call->machine);
    attach(stream, STREAM_FILE, file_create(call->machine, ""), "w+");
    return stream->handle;
}

static Cell native_tmpnam(const NativeCall *call) {
    Machine *machine = call->machine;
    char name[TEMPORARY_NAME_SIZE];
    const int length =
        snprintf(name, sizeof name, "/tmp/file%06u", ++file_system(machine)->temporary_names);
    Cell place = call->arguments[0];
    if (!place.bits) {
        place = library_block(machine, &library_state(machine)->temporary_name, sizeof name,
                              "tmpnam's result");
    }
    guest_put_string(machine, place, name, length);
    return place;
}

static Cell native_fclose(const NativeCall *call) {
    stream_close(stream_argument(call, 0));
    return cell_of(0);
}

static Cell native_remove(const NativeCall *call) {
    File *file = file_find(call->machine, name_argument(call, 0));
    if (!file) {
        return error_result(call->machine, ERROR_NO_FILE, -1);
    }
    file_remove(call->machine, file);
    return cell_of(0);
}

static Cell native_rename(const NativeCall *call) {
    File *file = file_find(call->machine, name_argument(call, 0));
    const char *name = name_argument(call, 1);
    if (!file || !*name) {
        return error_result(call->machine, ERROR_NO_FILE, -1);
    }
    File *replaced = file_find(call->machine, name);
    if (replaced && replaced != file) {
        file_remove(call->machine, replaced);
    }
    memcpy(file->name, name, strlen(name) + 1);
    return cell_of(0);
}

static Cell native_access(const NativeCall *call) {
    const File *file = file_find(call->machine, name_argument(call, 0));
    return file ? cell_of(0) : error_result(call->machine, ERROR_NO_FILE, -1);
}

// Nothing is buffered, so flushing or setting a buffer only checks the stream.
static Cell native_setvbuf(const NativeCall *call) {
    stream_argument(call, 0);
    return cell_of(0);
}

static Cell native_fflush(const NativeCall *call) {
    return call->arguments[0].bits ? native_setvbuf(call) : cell_of(0);
}

static bool is_seekable(const Stream *stream) {
    return stream->kind != STREAM_OUTPUT && stream->kind != STREAM_ERROR;
}

static int64_t current_position(const Stream *stream) {
    return (int64_t)stream->position - stream->pushed_back_count;
}

static Cell native_ftell(const NativeCall *call) {
    const Stream *stream = stream_argument(call, 0);
    return is_seekable(stream) ? cell_of(current_position(stream))
                               : error_result(call->machine, ERROR_NOT_SEEKABLE, -1);
}

static Cell native_fseek(const NativeCall *call) {
    Stream *stream = stream_argument(call, 0);
    if (!is_seekable(stream)) {
        return error_result(call->machine, ERROR_NOT_SEEKABLE, -1);
    }
    const int64_t origins[] = {
        [FROM_START] = 0,
        [FROM_CURRENT] = current_position(stream),
        [FROM_END] = (int64_t)stream_length(stream),
    };
    const uint64_t origin = call->arguments[2].bits;
    int64_t position;
    if (origin >= COUNT_OF(origins) ||
        __builtin_add_overflow(origins[origin], call->arguments[1].integer, &position) ||
        position < 0) {
        return error_result(call->machine, ERROR_INVALID, -1);
    }
    stream->position = position;
    stream->pushed_back_count = 0;
    stream->is_at_end = false;
    return cell_of(0);
}

static Cell native_feof(const NativeCall *call) {
    return cell_of(stream_argument(call, 0)->is_at_end);
}

static Cell native_ferror(const NativeCall *call) {
    return cell_of(stream_argument(call, 0)->has_error);
}

static Cell native_clearerr(const NativeCall *call) {
    Stream *stream = stream_argument(call, 0);
    stream->is_at_end = stream->has_error = false;
    return cell_of(0);
}

static Cell native_fileno(const NativeCall *call) {
    return cell_of(stream_argument(call, 0)->descriptor);
}

static Cell native_fwide(const NativeCall *call) {
    Stream *stream = stream_argument(call, 0);
    if (call->arguments[1].integer) {
        stream_orient(stream, call->arguments[1].integer > 0);
    }
    return cell_of(stream->orientation);
}

#define SPELL(number) #number
#define STANDARD_STREAM(name, tag, descriptor)              \
    OBJECT("int", "__" name, SPELL(tag) " + " #descriptor), \
        OBJECT(STREAM, name, "(" STREAM ")&__" name)

const LibraryEntry file_entries[] = {
    STANDARD_STREAM("stdin", STREAM_TAG, 0),
    STANDARD_STREAM("stdout", STREAM_TAG, 1),
    STANDARD_STREAM("stderr", STREAM_TAG, 2),
    NATIVE(STREAM, "fopen", "const char *, const char *", native_fopen),
    NATIVE(STREAM, "freopen", "const char *, const char *, " STREAM, native_freopen),
    NATIVE(STREAM, "tmpfile", "void", native_tmpfile),
    NATIVE("char *", "tmpnam", "char *", native_tmpnam),
    NATIVE("int", "fclose", STREAM, native_fclose),
    NATIVE("int", "remove", "const char *", native_remove),
    NATIVE("int", "unlink", "const char *", native_remove),
    NATIVE("int", "rename", "const char *, const char *", native_rename),
    NATIVE("int", "access", "const char *, int", native_access),
    NATIVE("int", "fflush", STREAM, native_fflush),
    NATIVE("int", "setvbuf", STREAM ", char *, int, __size_t", native_setvbuf),
    NATIVE("void", "setbuf", STREAM ", char *", native_setvbuf),
    NATIVE("long", "ftell", STREAM, native_ftell),
    NATIVE("int", "fseek", STREAM ", long, int", native_fseek),
    DEFINED("void", "rewind", STREAM "stream", "fseek(stream, 0, 0); clearerr(stream);"),
    DEFINED("int", "fgetpos", STREAM "stream, long *position",
            "*position = ftell(stream); return *position < 0 ? -1 : 0;"),
    DEFINED("int", "fsetpos", STREAM "stream, const long *position",
            "return fseek(stream, *position, 0);"),
    NATIVE("int", "feof", STREAM, native_feof),
    NATIVE("int", "ferror", STREAM, native_ferror),
    NATIVE("void", "clearerr", STREAM, native_clearerr),
    NATIVE("int", "fileno", STREAM, native_fileno),
    NATIVE("int", "fwide", STREAM ", int", native_fwide),
    DEFINED("int", "isatty", "int descriptor", "return 0;"),
    END_OF_ENTRIES,
};
