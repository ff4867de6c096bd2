// Linked into a program that gcc builds with -O0 -finstrument-functions -Wl,--wrap=longjmp. Each
// call is written to descriptor 3 as two 64-bit numbers: the frames alive, and the function.
#include <execinfo.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    TRACE_DESCRIPTOR = 3,
    MOST_FRAMES = 1 << 17,
    FRAMES_OF_OURS = 3, // count_frames, enter_function and _start
};

#define UNTRACED(symbol) __asm__(symbol) __attribute__((no_instrument_function))

void enter_function(void *function, void *call_site) UNTRACED("__cyg_profile_func_enter");
void leave_function(void *function, void *call_site) UNTRACED("__cyg_profile_func_exit");
void note_jump(jmp_buf target, int value) UNTRACED("__wrap_longjmp");
void real_jump(jmp_buf target, int value) UNTRACED("__real_longjmp");
static uint64_t count_frames(void) __attribute__((no_instrument_function));
extern char etext[]; // the end of the program's code, which lies below the libraries'

static uint64_t depth;
static bool has_jumped;

static uint64_t count_frames(void) {
    static void *places[MOST_FRAMES];
    uint64_t count = 0;
    for (int i = backtrace(places, MOST_FRAMES); i > 0; i--) {
        count += (uintptr_t)places[i - 1] < (uintptr_t)etext;
    }
    return count - FRAMES_OF_OURS;
}

// longjmp skips the exit hooks, so the next call counts the frames afresh.
void note_jump(jmp_buf target, int value) {
    has_jumped = true;
    real_jump(target, value);
}

void enter_function(void *function, void *call_site) {
    (void)call_site;
    depth = has_jumped ? count_frames() : depth + 1;
    has_jumped = false;
    const uint64_t record[] = {depth, (uintptr_t)function};
    syscall(SYS_write, TRACE_DESCRIPTOR, record, sizeof record);
}

void leave_function(void *function, void *call_site) {
    (void)function, (void)call_site;
    depth--;
}
