// errno and its messages.
#include "reference/c/library/stdio/stream.h"

#include <stdio.h>

enum {
    MESSAGE_SIZE = 32,
};

static const char *const messages[] = {
    "Success",
    "Operation not permitted",
    "No such file or directory",
    "No such process",
    "Interrupted system call",
    "Input/output error",
    "No such device or address",
    "Argument list too long",
    "Exec format error",
    "Bad file descriptor",
    "No child processes",
    "Resource temporarily unavailable",
    "Cannot allocate memory",
    "Permission denied",
    "Bad address",
    "Block device required",
    "Device or resource busy",
    "File exists",
    "Invalid cross-device link",
    "No such device",
    "Not a directory",
    "Is a directory",
    "Invalid argument",
    "Too many open files in system",
    "Too many open files",
    "Inappropriate ioctl for device",
    "Text file busy",
    "File too large",
    "No space left on device",
    "Illegal seek",
    "Read-only file system",
    "Too many links",
    "Broken pipe",
    "Numerical argument out of domain",
    "Numerical result out of range",
    "Resource deadlock avoided",
    "File name too long",
    "No locks available",
    "Function not implemented",
    "Directory not empty",
    [ERROR_OVERFLOW] = "Value too large for defined data type",
    [ERROR_BAD_SEQUENCE] = "Invalid or incomplete multibyte or wide character",
};

static Cell error_location(Machine *machine) {
    return library_block(machine, &library_state(machine)->error_number,
                         guest_type(machine, TYPE_INT).size, "errno");
}

void error_set(Machine *machine, ErrorNumber number) {
    guest_store(machine, error_location(machine), TYPE_INT, cell_of(number));
}

Cell error_result(Machine *machine, ErrorNumber number, int64_t result) {
    error_set(machine, number);
    return cell_of(result);
}

static Cell error_message(Machine *machine, int64_t number) {
    if ((uint64_t)number < COUNT_OF(messages) && messages[number]) {
        return guest_constant(machine, messages[number]);
    }
    char text[MESSAGE_SIZE];
    const int length = snprintf(text, sizeof text, "Unknown error %d", (int)number);
    const Cell place = library_block(machine, &library_state(machine)->error_text, sizeof text,
                                     "strerror's result");
    guest_put_string(machine, place, text, length);
    return place;
}

static Cell native_errno_location(const NativeCall *call) {
    return error_location(call->machine);
}

static Cell native_strerror(const NativeCall *call) {
    return error_message(call->machine, call->arguments[0].integer);
}

static Cell native_perror(const NativeCall *call) {
    Machine *machine = call->machine;
    const char *prefix = call->arguments[0].bits ? guest_string(machine, call->arguments[0]) : "";
    const int64_t number = guest_load(machine, error_location(machine), TYPE_INT).integer;
    const char *message = guest_string(machine, error_message(machine, number));
    Text *line = library_reuse(machine, &library_state(machine)->output);
    text_printf(line, "%s%s%s\n", prefix, *prefix ? ": " : "", message);
    stream_write(stream_standard(machine, STREAM_ERROR), line->bytes, NULL, line->length);
    return cell_of(0);
}

const LibraryEntry error_entries[] = {
    NATIVE("int *", "__errno_location", "void", native_errno_location),
    NATIVE("char *", "strerror", "int", native_strerror),
    NATIVE("void", "perror", "const char *", native_perror),
    END_OF_ENTRIES,
};
