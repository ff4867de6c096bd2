// Memory that a process shares with the one child that it is waiting for. The child works there and
// leaves its reply, which costs less than fresh pages and a pipe. It is wiped for the next child.
#ifndef SANDBOX_SLATE_H
#define SANDBOX_SLATE_H

#include "reference/base/text.h"

// For the next child that only computes; fork() never hands it on. False if memory is short.
bool slate_hand_out(size_t reply_bytes);
// For ChildPlan.shared_problem.
char *slate_problem(void);
// Once that child has ended. Returns false if its reply had to be cut short.
bool slate_take_back(Text *reply);

// In the child, with a new arena.
void slate_lend(Arena *arena);
void slate_leave(const Text *reply);

#endif
