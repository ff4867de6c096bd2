#include "sandbox/process/child.h"

#include "reference/base/list.h"
#include "sandbox/process/pages.h"
#include "sandbox/process/usage.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TICK_MILLISECONDS = 10,
    FIRST_FREE_DESCRIPTOR = CHILD_KEPT_DESCRIPTOR + 1,
};

enum {
    STREAM_OUTPUT,
    STREAM_ERRORS,
    STREAM_PROBLEM,
    STREAM_COUNT,
    CHILD_SIGNALS = STREAM_COUNT,
};

static const int INTERRUPTIONS[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct Watch {
    const ChildPlan *plan;
    pid_t child;
    struct pollfd sources[STREAM_COUNT + 1];
    int write_ends[STREAM_COUNT];
    Text streams[STREAM_COUNT];
    sigset_t interruptions; // held back until the child has cleaned up
    uint64_t started;
    uint64_t asleep_milliseconds;
    bool is_past_limit;
    SandboxEnding limit;
    bool has_ended;
    int status;
    struct rusage usage;
} Watch;

// Set in a child alone.
static char *shared_problem;

void child_require(bool succeeded, const char *step) {
    if (succeeded) {
        return;
    }
    char own_problem[CHILD_PROBLEM_BYTES];
    char *problem = shared_problem ? shared_problem : own_problem;
    snprintf(problem, CHILD_PROBLEM_BYTES, "cannot %s: %s", step, strerror(errno));
    const bool is_told =
        shared_problem || write(CHILD_PROBLEM_DESCRIPTOR, problem, strlen(problem)) >= 0;
    _exit(is_told ? 127 : 126);
}

SandboxReport child_failure(Arena *arena, const char *step) {
    return (SandboxReport){
        .ending = SANDBOX_FAILED,
        .problem = string_format(arena, "cannot %s: %s", step, strerror(errno)),
    };
}

// Nothing sends a child a real-time signal, and each reset is a system call.
void child_reset_signals(void) {
    for (int number = 1; number < SIGRTMIN; number++) {
        signal(number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

void child_die_with(pid_t parent, int death_signal) {
    child_require(prctl(PR_SET_PDEATHSIG, death_signal) == 0 && getppid() == parent,
                  "tie a child to its parent");
}

void child_detach(pid_t parent, int death_signal) {
    child_require(setpgid(0, 0) == 0, "leave the process group");
    child_die_with(parent, death_signal);
}

void child_close_from(int first_descriptor) {
    if (syscall(SYS_close_range, first_descriptor, ~0U, 0) == 0) {
        return;
    }
    // Before Linux 5.9.
    const long end = sysconf(_SC_OPEN_MAX);
    for (int descriptor = first_descriptor; descriptor < end; descriptor++) {
        close(descriptor);
    }
}

// Moves each of `wanted` to its index. They may already lie among those numbers.
static bool arrange_descriptors(int wanted[FIRST_FREE_DESCRIPTOR]) {
    for (int place = 0; place < FIRST_FREE_DESCRIPTOR; place++) {
        if (wanted[place] >= 0 && wanted[place] < FIRST_FREE_DESCRIPTOR) {
            wanted[place] = fcntl(wanted[place], F_DUPFD, FIRST_FREE_DESCRIPTOR);
            if (wanted[place] < 0) {
                return false;
            }
        }
    }
    for (int place = 0; place < FIRST_FREE_DESCRIPTOR; place++) {
        if (wanted[place] < 0) {
            close(place);
        } else if (dup3(wanted[place], place, place > STDERR_FILENO ? O_CLOEXEC : 0) < 0) {
            return false;
        }
    }
    child_close_from(FIRST_FREE_DESCRIPTOR);
    return true;
}

static void take_streams(const Watch *watch) {
    const ChildPlan *plan = watch->plan;
    int wanted[FIRST_FREE_DESCRIPTOR] = {
        [STDIN_FILENO] = plan->input ? *plan->input : -1,
        [STDOUT_FILENO] = watch->write_ends[STREAM_OUTPUT],
        [STDERR_FILENO] = watch->write_ends[STREAM_ERRORS],
        [CHILD_PROBLEM_DESCRIPTOR] = watch->write_ends[STREAM_PROBLEM],
        [CHILD_KEPT_DESCRIPTOR] = plan->kept ? *plan->kept : -1,
    };
    if (!arrange_descriptors(wanted)) {
        dup2(watch->write_ends[STREAM_PROBLEM], CHILD_PROBLEM_DESCRIPTOR);
        child_require(false, "give a child its descriptors");
    }
}

static _Noreturn void become_child(const Watch *watch, pid_t parent) {
    const ChildPlan *plan = watch->plan;
    if (plan->shared_problem) {
        shared_problem = plan->shared_problem;
        child_close_from(STDIN_FILENO);
    } else {
        take_streams(watch);
        child_reset_signals();
    }
    child_detach(parent, plan->cleans_up ? SIGTERM : SIGKILL);
    plan->body(plan->context);
    _exit(0);
}

static void end_child(const Watch *watch) {
    if (!watch->has_ended) {
        kill(watch->child, watch->plan->cleans_up ? SIGTERM : SIGKILL);
    }
}

static void pass_limit(Watch *watch, SandboxEnding limit) {
    if (!watch->is_past_limit) {
        watch->is_past_limit = true;
        watch->limit = limit;
        end_child(watch);
    }
}

static void close_descriptor(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

static void read_stream(Watch *watch, int stream) {
    char block[16384];
    const ssize_t length = read(watch->sources[stream].fd, block, sizeof block);
    if (length <= 0) {
        close_descriptor(&watch->sources[stream].fd);
        return;
    }
    Text *text = &watch->streams[stream];
    const size_t most =
        stream == STREAM_PROBLEM ? CHILD_PROBLEM_BYTES : watch->plan->limits->output_bytes;
    const size_t room = most - text->length;
    text_append_bytes(text, block, (size_t)length < room ? (size_t)length : room);
    if ((size_t)length > room) {
        pass_limit(watch, SANDBOX_FLOODED);
    }
}

static bool read_streams(Watch *watch) {
    bool any = false;
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        if (watch->sources[stream].revents) {
            read_stream(watch, stream);
            any = true;
        }
    }
    return any;
}

static void collect_status(Watch *watch, int options) {
    while (!watch->has_ended && wait4(watch->child, &watch->status, options, &watch->usage) > 0) {
        if (WIFSTOPPED(watch->status)) {
            watch->plan->on_stop(watch->plan->context, watch->child, watch->status);
        } else {
            watch->has_ended = true;
        }
    }
}

static void check_time(Watch *watch, bool was_quiet) {
    const SandboxLimits *limits = watch->plan->limits;
    // Counting ticks and not elapsed time leaves out any while that we ourselves were held up.
    if (was_quiet && watch->plan->limits_sleep && usage_is_asleep(watch->child)) {
        watch->asleep_milliseconds += TICK_MILLISECONDS;
    }
    if (usage_cpu_milliseconds(watch->child) >= limits->cpu_milliseconds) {
        pass_limit(watch, SANDBOX_OUT_OF_CPU);
    } else if (watch->asleep_milliseconds >= limits->cpu_milliseconds) {
        pass_limit(watch, SANDBOX_ASLEEP);
    } else if (usage_wall_milliseconds() - watch->started >= limits->wall_milliseconds) {
        pass_limit(watch, SANDBOX_OUT_OF_WALL_TIME);
    }
}

static void check_interruptions(Watch *watch) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t index = 0; index < COUNT_OF(INTERRUPTIONS); index++) {
        const int signal = INTERRUPTIONS[index];
        if (sigismember(&watch->interruptions, signal) && sigismember(&pending, signal)) {
            pass_limit(watch, SANDBOX_FAILED);
        }
    }
}

static sigset_t child_signal(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    return signals;
}

static void watch_computing_child(void *context) {
    Watch *watch = context;
    const sigset_t signals = child_signal();
    const struct timespec tick = {.tv_nsec = TICK_MILLISECONDS * 1000000L};
    pages_join_code(); // for later runs, now that there is nothing else to do
    while (!watch->has_ended) {
        const bool was_quiet = sigtimedwait(&signals, NULL, &tick) < 0;
        collect_status(watch, WNOHANG);
        if (!watch->has_ended) {
            check_time(watch, was_quiet);
        }
    }
    const char *problem = watch->plan->shared_problem;
    text_append_bytes(&watch->streams[STREAM_PROBLEM], problem,
                      strnlen(problem, CHILD_PROBLEM_BYTES));
}

static void watch_streaming_child(void *context) {
    Watch *watch = context;
    while (!watch->has_ended) {
        const int ready = poll(watch->sources, STREAM_COUNT + 1, TICK_MILLISECONDS);
        struct signalfd_siginfo notice;
        if (ready > 0) {
            read_streams(watch);
        }
        if (ready <= 0 || read(watch->sources[CHILD_SIGNALS].fd, &notice, sizeof notice) > 0) {
            collect_status(watch, WNOHANG);
        }
        if (!watch->has_ended) {
            check_time(watch, ready == 0);
            check_interruptions(watch);
        }
    }
    for (int ready; (ready = poll(watch->sources, STREAM_COUNT, 0)) != 0;) {
        if (ready > 0 ? !read_streams(watch) : errno != EINTR) {
            break;
        }
    }
}

static SandboxReport report_ending(const Watch *watch) {
    SandboxReport report = {
        .output = watch->streams[STREAM_OUTPUT],
        .error_output = watch->streams[STREAM_ERRORS],
    };
    const int signal = WIFSIGNALED(watch->status) ? WTERMSIG(watch->status) : 0;
    if (watch->streams[STREAM_PROBLEM].length > 0) {
        report.problem = text_string(&watch->streams[STREAM_PROBLEM]);
    } else if (watch->is_past_limit) {
        report.ending = watch->limit;
        report.problem = watch->limit == SANDBOX_FAILED ? "we were interrupted" : NULL;
    } else if (signal == SIGXCPU ||
               usage_total_milliseconds(&watch->usage) >= watch->plan->limits->cpu_milliseconds) {
        report.ending = SANDBOX_OUT_OF_CPU;
    } else if (signal == SIGKILL) {
        // No filter lets a child send this to itself.
        report.problem = "a child was killed from outside, perhaps because memory is short";
    } else if (signal) {
        report.ending = signal == SIGSYS ? SANDBOX_FORBIDDEN_CALL : SANDBOX_CRASHED;
        report.signal = signal;
    } else {
        report.ending = SANDBOX_EXITED;
        report.exit_status = WEXITSTATUS(watch->status);
    }
    return report;
}

static bool open_streams(Watch *watch) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) < 0) {
            return false;
        }
        watch->sources[stream].fd = ends[0];
        watch->write_ends[stream] = ends[1];
    }
    const sigset_t signals = child_signal();
    watch->sources[CHILD_SIGNALS].fd = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
    return watch->sources[CHILD_SIGNALS].fd >= 0;
}

// The C library's fork() also runs handlers and resets locks, which costs both sides page faults.
static pid_t fork_bare(void) {
    return (pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
}

static bool start_child(Watch *watch) {
    if (!watch->plan->shared_problem && !open_streams(watch)) {
        return false;
    }
    const pid_t parent = getpid();
    watch->started = usage_wall_milliseconds();
    watch->child = watch->plan->shared_problem ? fork_bare() : fork();
    if (watch->child == 0) {
        become_child(watch, parent);
    }
    return watch->child > 0;
}

static Watch watch_prepare(Arena *arena, const ChildPlan *plan) {
    Watch watch = {.plan = plan, .sources[CHILD_SIGNALS] = {.fd = -1, .events = POLLIN}};
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        watch.sources[stream] = (struct pollfd){.fd = -1, .events = POLLIN};
        watch.write_ends[stream] = -1;
        watch.streams[stream].arena = arena;
    }
    return watch;
}

// The write ends stay open until here, so that a child's end wakes us once and not four times.
static void watch_release(Watch *watch) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        close_descriptor(&watch->sources[stream].fd);
        close_descriptor(&watch->write_ends[stream]);
    }
    close_descriptor(&watch->sources[CHILD_SIGNALS].fd);
}

static bool is_ignored(int signal) {
    struct sigaction action;
    return sigaction(signal, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

// So that whoever waits for us finds nothing left, Ctrl-C ends the child first and us afterwards.
static void hold_interruptions(Watch *watch, const sigset_t *blocked_before) {
    sigemptyset(&watch->interruptions);
    for (size_t index = 0; watch->plan->cleans_up && index < COUNT_OF(INTERRUPTIONS); index++) {
        const int signal = INTERRUPTIONS[index];
        if (!is_ignored(signal) && !sigismember(blocked_before, signal)) {
            sigaddset(&watch->interruptions, signal);
        }
    }
    sigprocmask(SIG_BLOCK, &watch->interruptions, NULL);
}

SandboxReport child_run(Arena *arena, const ChildPlan *plan) {
    const SandboxLimits *limits = plan->limits;
    if (!limits->cpu_milliseconds || !limits->wall_milliseconds || !limits->memory_bytes ||
        !limits->output_bytes) {
        return (SandboxReport){.ending = SANDBOX_FAILED, .problem = "a limit is zero"};
    }
    // Our own parent may have left it so, and then the kernel would discard the child's status.
    if (is_ignored(SIGCHLD)) {
        signal(SIGCHLD, SIG_DFL);
    }
    const sigset_t signals = child_signal();
    sigset_t blocked_before;
    sigprocmask(SIG_BLOCK, &signals, &blocked_before);

    Watch watch = watch_prepare(arena, plan);
    hold_interruptions(&watch, &blocked_before);
    const bool started = start_child(&watch);
    const int reason = errno;
    void (*watch_child)(void *context) =
        plan->shared_problem ? watch_computing_child : watch_streaming_child;
    const bool exhausted = started && arena_guard(arena, watch_child, &watch) != ARENA_DONE;
    if (exhausted) {
        end_child(&watch);
        collect_status(&watch, 0);
    }
    watch_release(&watch);
    sigprocmask(SIG_SETMASK, &blocked_before, NULL);
    if (exhausted) {
        arena_exhaust(arena);
    }
    errno = reason;
    return started ? report_ending(&watch) : child_failure(arena, "start a process");
}

const char *child_try(Arena *arena, void (*body)(void *context), void *context) {
    static const SandboxLimits LIMITS = {
        .cpu_milliseconds = 5000,
        .wall_milliseconds = 60000,
        .memory_bytes = 1 << 20,
        .output_bytes = 4096,
    };
    const ChildPlan plan = {.body = body, .context = context, .limits = &LIMITS};
    const SandboxReport report = child_run(arena, &plan);
    if (report.ending == SANDBOX_EXITED && report.exit_status == 0) {
        return NULL;
    }
    return report.problem ? report.problem
                          : string_format(arena, "the trial %s", sandbox_describe(arena, &report));
}
