#include "sandbox/process/transfer.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MEMORY_FILE_EXECUTABLE = 0x10, // MFD_EXEC, which Linux 6.3 added and may require
};

typedef ssize_t Step(int descriptor, void *bytes, size_t length);

static bool repeat(Step *step, int descriptor, char *bytes, size_t length) {
    while (length > 0) {
        const ssize_t moved = step(descriptor, bytes, length);
        if (moved > 0) {
            bytes += moved;
            length -= (size_t)moved;
        } else if (moved == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

static ssize_t write_some(int descriptor, void *bytes, size_t length) {
    return write(descriptor, bytes, length);
}

static ssize_t send_some(int socket, void *bytes, size_t length) {
    return send(socket, bytes, length, MSG_NOSIGNAL);
}

bool transfer_write(int descriptor, const void *bytes, size_t length) {
    return repeat(write_some, descriptor, (char *)bytes, length);
}

bool transfer_send(int socket, const void *bytes, size_t length) {
    return repeat(send_some, socket, (char *)bytes, length);
}

bool transfer_receive(int socket, void *bytes, size_t length) {
    return repeat(read, socket, bytes, length);
}

int transfer_input_file(const char *content) {
    const int file = memfd_create("input", MFD_CLOEXEC);
    if (file >= 0 &&
        (!transfer_write(file, content, strlen(content)) || lseek(file, 0, SEEK_SET) < 0)) {
        close(file);
        return -1;
    }
    return file;
}

int transfer_executable_file(void) {
    const int file = memfd_create("answer", MFD_CLOEXEC | MEMORY_FILE_EXECUTABLE);
    return file < 0 && errno == EINVAL ? memfd_create("answer", MFD_CLOEXEC) : file;
}
