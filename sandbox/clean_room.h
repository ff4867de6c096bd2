// Confined children that hold nothing which the caller has loaded.
#ifndef SANDBOX_CLEAN_ROOM_H
#define SANDBOX_CLEAN_ROOM_H

#include "sandbox/sandbox.h"

#include <sys/types.h>

// This program started afresh, to fork each child in turn. Processes forked from the caller may
// share it.
typedef struct CleanRoom {
    pid_t process; // negative if it could not be started, and then every call fails
    int socket;
} CleanRoom;

typedef void CleanRoomWork(const Text *request, Text *reply);

// For the start of main. It returns unless the program was started as a room.
void clean_room_keep_if_asked(const char *program_name);

CleanRoom clean_room_open(void);
void clean_room_close(CleanRoom room);

// Like sandbox_call, but all that the work knows is the request.
SandboxReport clean_room_call(Arena *arena, CleanRoom room, CleanRoomWork *work,
                              const Text *request, const SandboxLimits *limits);

#endif
