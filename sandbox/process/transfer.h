// Whole reads and writes, and files that exist only in memory.
#ifndef SANDBOX_PROCESS_TRANSFER_H
#define SANDBOX_PROCESS_TRANSFER_H

#include <stdbool.h>
#include <stddef.h>

bool transfer_write(int descriptor, const void *bytes, size_t length);
// The next two are for sockets. Neither raises SIGPIPE.
bool transfer_send(int socket, const void *bytes, size_t length);
bool transfer_receive(int socket, void *bytes, size_t length);

// Each returns a descriptor, or -1.
int transfer_input_file(const char *content);
int transfer_executable_file(void);

#endif
