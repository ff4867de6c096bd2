// Confined children that hold nothing which the caller loaded after a certain moment.
#ifndef SANDBOX_CLEAN_ROOM_H
#define SANDBOX_CLEAN_ROOM_H

#include "sandbox/sandbox.h"

#include <sys/types.h>

// A process that was forked at that moment, and forks each child in turn. Processes forked from
// the caller may share it.
typedef struct CleanRoom {
    pid_t process; // negative if it could not be started, and then every call fails
    int socket;
} CleanRoom;

typedef void CleanRoomWork(const Text *request, Text *reply);

CleanRoom clean_room_open(void);
// Lets the room end, without waiting for it. Later calls fail.
void clean_room_dismiss(CleanRoom room);
void clean_room_close(CleanRoom room);

// Like sandbox_call, but all that the work knows is the request.
SandboxReport clean_room_call(Arena *arena, CleanRoom room, CleanRoomWork *work,
                              const Text *request, const SandboxLimits *limits);

#endif
