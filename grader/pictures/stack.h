// A stack of frames as boxes in a terminal, the newest on top.
#ifndef GRADER_PICTURES_STACK_H
#define GRADER_PICTURES_STACK_H

#include "reference/inspect.h"

// `frames` are oldest first, and their depths may skip. A line of 0 is not shown. The middle of a
// deep stack is folded.
void stack_draw(Text *text, const FaultFrame *frames, size_t count);
void stack_draw_snapshot(Text *text, const Snapshot *snapshot);

// The fault's place, message and object, and the stack at that point.
void stack_draw_fault(Text *text, const Fault *fault);

#endif
