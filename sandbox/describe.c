#include "sandbox/sandbox.h"

#include <string.h>

static const char *describe_forbidden_call(Arena *arena, const SandboxReport *report) {
    if (!report->attempt) {
        return "made a forbidden system call";
    }
    if (!report->call) {
        return string_format(arena, "tried to %s, which is forbidden", report->attempt);
    }
    return string_format(arena, "tried to %s, which is forbidden (system call %s)", report->attempt,
                         report->call);
}

const char *sandbox_describe(Arena *arena, const SandboxReport *report) {
    switch (report->ending) {
    case SANDBOX_EXITED:
        return string_format(arena, "exited with status %d", report->exit_status);
    case SANDBOX_CRASHED:
        return string_format(arena, "crashed (%s)", strsignal(report->signal));
    case SANDBOX_STACK_OVERFLOW:
        return "crashed with a stack overflow";
    case SANDBOX_FORBIDDEN_CALL:
        return describe_forbidden_call(arena, report);
    case SANDBOX_OUT_OF_CPU:
        return "ran out of time";
    case SANDBOX_ASLEEP:
        return "ran out of time while sleeping";
    case SANDBOX_OUT_OF_WALL_TIME:
        return "was given too little of the processor to finish";
    case SANDBOX_OUT_OF_MEMORY:
        return "ran out of memory";
    case SANDBOX_FLOODED:
        return "printed too much output";
    case SANDBOX_FILE_TOO_LARGE:
        return "made a file that is too large";
    case SANDBOX_FAILED:
        break;
    }
    return string_format(arena, "could not be run: %s", report->problem);
}
