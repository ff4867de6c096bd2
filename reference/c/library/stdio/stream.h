// Streams, and the files behind them, which live in memory and last for one run.
#ifndef REFERENCE_C_LIBRARY_STDIO_STREAM_H
#define REFERENCE_C_LIBRARY_STDIO_STREAM_H

#include "reference/c/library/guest.h"

enum {
    FILE_BYTES_LIMIT = 16 * 1024 * 1024, // in all files together
    FILE_COUNT_LIMIT = 256,
    STREAM_COUNT_LIMIT = 256, // open at once, the standard three included
    FILE_NAME_LIMIT = 255,
    PUSH_BACK_LIMIT = 16,
};

// A FILE holds one int: this, plus its stream's descriptor.
#define STREAM_TAG 0x46490000
// FILE *, as entries spell it.
#define STREAM "struct __file *"

// The first three are also the standard streams' descriptors.
typedef enum StreamKind {
    STREAM_INPUT,
    STREAM_OUTPUT,
    STREAM_ERROR,
    STREAM_FILE,
    STREAM_NULL,
} StreamKind;

typedef struct File {
    char name[FILE_NAME_LIMIT + 1]; // empty once it is removed
    unsigned open_count;
    uint8_t *bytes;
    uint8_t *states; // 0 where the program wrote an unset byte
    size_t length;
    size_t capacity;
} File;

typedef struct Stream {
    Machine *machine;
    int descriptor;
    Cell handle; // the FILE, unless it is a standard stream
    bool is_open;
    StreamKind kind;
    File *file;
    bool can_read;
    bool can_write;
    bool appends;
    bool is_at_end;
    bool has_error;
    int orientation; // as fwide gives it
    uint64_t position;
    uint8_t pushed_back[PUSH_BACK_LIMIT];
    unsigned pushed_back_count;
} Stream;

typedef struct FileSystem {
    LIST_OF(File *) files;
    LIST_OF(Stream *) streams; // by descriptor
    uint64_t total_bytes;
    unsigned temporary_names;
} FileSystem;

FileSystem *file_system(Machine *machine);
// NULL if there is none.
File *file_find(Machine *machine, const char *name);
File *file_create(Machine *machine, const char *name);
void file_truncate(Machine *machine, File *file);
// The contents last until the last stream on them is closed.
void file_remove(Machine *machine, File *file);

Stream *stream_standard(Machine *machine, StreamKind kind);
// Faults unless the argument is an open FILE.
Stream *stream_argument(const NativeCall *call, size_t index);
// A closed stream, with a handle, for the caller to open.
Stream *stream_vacant(Machine *machine);
void stream_close(Stream *stream);
// Fixes the orientation if there is none yet. False if the stream has the other one.
bool stream_orient(Stream *stream, bool is_wide);

uint64_t stream_length(const Stream *stream);
// The next byte, or GUEST_EOF.
int stream_peek(Stream *stream);
int stream_get(Stream *stream);
// Reads into the program's memory, and gives the number of bytes.
uint64_t stream_read(Stream *stream, Cell to, uint64_t size);
// `states` is NULL if every byte is set.
bool stream_write(Stream *stream, const void *bytes, const uint8_t *states, size_t length);

#endif
