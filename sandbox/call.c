#include "sandbox/process/child.h"
#include "sandbox/process/filter.h"
#include "sandbox/process/pages.h"
#include "sandbox/process/restrict.h"
#include "sandbox/process/usage.h"
#include "sandbox/slate.h"

#include <unistd.h>

enum {
    STATUS_OUT_OF_MEMORY = 71,
};

typedef struct Call {
    SandboxWork *work;
    void *context;
    const SandboxLimits *limits;
    size_t mapped_bytes;
    Text reply;
} Call;

static void do_work(void *context) {
    Call *call = context;
    call->work(call->context, &call->reply);
}

static void become_call(void *context) {
    Call *call = context;
    slate_lend(call->reply.arena);
    restrict_privileges(restrict_spare_user());
    restrict_to_computing();
    restrict_usage(call->limits, call->mapped_bytes);
    Filter filter;
    filter_for_call(&filter);
    // The code is our own, so on a kernel without seccomp the limits above are enough to go on.
    filter_install(&filter);
    if (arena_guard(call->reply.arena, do_work, call) != ARENA_DONE) {
        _exit(STATUS_OUT_OF_MEMORY);
    }
    slate_leave(&call->reply);
}

// What is free in the caller's arena is of no use to the child, and may hold another's work.
static SandboxReport run_call(Arena *arena, Call *call) {
    const ChildPlan plan = {.body = become_call,
                            .context = call,
                            .limits = call->limits,
                            .shared_problem = slate_problem()};
    size_t size;
    void *unused = arena_unused(arena, &size);
    pages_withhold(unused, size, true);
    SandboxReport report = child_run(arena, &plan);
    pages_withhold(unused, size, false);
    return report;
}

SandboxReport sandbox_call(Arena *arena, SandboxWork *work, void *context,
                           const SandboxLimits *limits) {
    Call call = {.work = work, .context = context, .limits = limits};
    // Made here, since malloc in the child would copy each page of the heap that it looks through.
    call.reply.arena = arena_create_for(arena, limits->memory_bytes);
    if (!call.reply.arena) {
        return child_failure(arena, "make an arena");
    }
    if (!slate_hand_out(limits->output_bytes)) {
        arena_destroy(call.reply.arena);
        return child_failure(arena, "share memory with a child");
    }
    call.mapped_bytes = usage_mapped_bytes();
    SandboxReport report = run_call(arena, &call);
    arena_destroy(call.reply.arena);
    report.output = (Text){.arena = arena};
    if (!slate_take_back(&report.output)) {
        report.ending = SANDBOX_FLOODED;
    } else if (report.exit_status == STATUS_OUT_OF_MEMORY) {
        report.ending = SANDBOX_OUT_OF_MEMORY;
    } else if (report.exit_status != 0) {
        report.ending = SANDBOX_FAILED;
        report.problem = string_format(arena, "a child left with status %d", report.exit_status);
    }
    return report;
}
