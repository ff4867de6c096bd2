// A jump out of nested calls. WebAssembly has no setjmp, so the page has its own unwind.c.
#ifndef REFERENCE_BASE_UNWIND_H
#define REFERENCE_BASE_UNWIND_H

typedef struct Landing Landing;

// Runs the work with `*landing` set. Returns 0, or the value with which the work jumped there.
int unwind_catch(Landing **landing, void (*work)(void *context), void *context);
// The value is not 0.
_Noreturn void unwind_to(Landing *landing, int value);

#endif
