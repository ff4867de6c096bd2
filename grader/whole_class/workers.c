#include "grader/whole_class/workers.h"

#include "reference/base/list.h"
#include "sandbox/process/pages.h"

#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TASK_ARENA_BYTES = 1024 * 1024 * 1024,
    BENCH_BYTES = 1024 * 1024, // that a worker uses again for each task
    BAR_COLUMNS = 30,
    REDRAW_NANOSECONDS = 100 * 1000 * 1000,
};

typedef struct Reply {
    size_t offset;
    size_t length;
    atomic_bool is_taken;
    bool is_done;
    bool stops;
} Reply;

// In memory that the workers share, as the replies' file is.
typedef struct Board {
    atomic_size_t task_end; // lowered when the work is to stop
    atomic_size_t done_count;
    atomic_size_t reply_bytes;
    Reply replies[];
} Board;

struct Workers {
    Board *board;
    size_t task_count;
    size_t next_start; // the first task of the next worker
    int reply_file;
    LIST_OF(pid_t) processes;
};

typedef struct Call {
    WorkerTask *task;
    void *context;
    size_t index;
    Text reply;
    bool goes_on;
} Call;

static size_t board_size(size_t task_count) {
    return sizeof(Board) + task_count * sizeof(Reply);
}

static void call_task(void *context) {
    Call *call = context;
    call->goes_on = call->task(call->context, call->index, &call->reply);
}

static void keep_reply(const Workers *workers, const Call *call) {
    const size_t length = call->reply.length;
    const size_t offset = atomic_fetch_add(&workers->board->reply_bytes, length);
    const bool is_kept = pwrite(workers->reply_file, text_string(&call->reply), length,
                                (off_t)offset) == (ssize_t)length;
    Reply *reply = &workers->board->replies[call->index];
    reply->offset = offset;
    reply->length = length;
    reply->is_done = is_kept;
    reply->stops = !call->goes_on || !is_kept;
    // Earlier tasks still run, so that the first to stop is the same one every time.
    if (reply->stops && call->index < workers->board->task_end) {
        workers->board->task_end = call->index;
    }
}

// Neighbouring tasks often need the same variant, so each worker starts in a stretch of its own.
static void work(const Arena *parent, const Workers *workers, WorkerTask *task, void *context) {
    void *bench = pages_map(BENCH_BYTES);
    for (size_t turn = 0; turn < workers->task_count; turn++) {
        const size_t index = (workers->next_start + turn) % workers->task_count;
        if (index >= workers->board->task_end ||
            atomic_exchange(&workers->board->replies[index].is_taken, true)) {
            continue;
        }
        Arena *arena = arena_create_for(parent, TASK_ARENA_BYTES);
        if (arena) {
            arena_lend(arena, bench, BENCH_BYTES);
        }
        Call call = {task, context, index, .reply.arena = arena};
        if (arena && arena_guard(arena, call_task, &call) == ARENA_DONE) {
            keep_reply(workers, &call);
        }
        arena_destroy(arena);
        workers->board->done_count++;
    }
    pages_unmap(bench, BENCH_BYTES);
}

// Otherwise a sheet would cost more the larger the class.
static void hide_from_forks(void *bytes, size_t size) {
    pages_withhold(bytes, size, true);
}

static void start_worker(Arena *arena, Workers *workers, WorkerTask *task, void *context,
                         const sigset_t *mask) {
    const pid_t parent = getpid();
    const pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        // A confined child must not be able to write where the results are kept.
        madvise(workers->board, board_size(workers->task_count), MADV_DONTFORK);
        arena_visit(arena, hide_from_forks);
        sigprocmask(SIG_SETMASK, mask, NULL);
        if (getppid() == parent) {
            work(arena, workers, task, context);
        }
        _exit(0);
    }
    if (process > 0) {
        LIST_APPEND(arena, &workers->processes, process);
    }
}

static void draw_progress(const Workers *workers) {
    char bar[BAR_COLUMNS + 1] = "";
    const size_t done = workers->board->done_count;
    memset(bar, '#', done * BAR_COLUMNS / workers->task_count);
    fprintf(stderr, "\rMarking [%-*s] %zu of %zu", BAR_COLUMNS, bar, done, workers->task_count);
}

// Returns how many died before their time.
static size_t reap(Workers *workers) {
    size_t deaths = 0;
    for (size_t i = workers->processes.count; i-- > 0;) {
        int status = 0;
        if (waitpid(workers->processes.items[i], &status, WNOHANG) != 0) {
            workers->processes.items[i] = workers->processes.items[--workers->processes.count];
            deaths += status != 0;
        }
    }
    return deaths;
}

// A signal that is ignored, as under nohup, stays so.
static sigset_t watched_signals(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&signals, endings[i]);
        }
    }
    return signals;
}

static bool has_task_left(const Board *board) {
    for (size_t i = 0; i < board->task_end; i++) {
        if (!board->replies[i].is_taken) {
            return true;
        }
    }
    return false;
}

// Returns the signal that ended the work, or 0.
static int supervise(Arena *arena, Workers *workers, size_t wanted, WorkerTask *task,
                     void *context) {
    const sigset_t signals = watched_signals();
    const bool has_terminal = isatty(STDERR_FILENO);
    const size_t stretch = workers->task_count / wanted;
    sigset_t mask;
    sigprocmask(SIG_BLOCK, &signals, &mask);
    int ending = 0;
    do {
        // A worker that dies takes one task with it, and another takes its place.
        for (; wanted > 0 && !ending && has_task_left(workers->board); wanted--) {
            start_worker(arena, workers, task, context, &mask);
            workers->next_start += stretch;
        }
        const int signal = sigtimedwait(&signals, NULL, &(struct timespec){0, REDRAW_NANOSECONDS});
        if (signal > 0 && signal != SIGCHLD) {
            ending = signal;
            workers->board->task_end = 0;
            for (size_t i = 0; i < workers->processes.count; i++) {
                kill(workers->processes.items[i], signal);
            }
        }
        wanted = reap(workers);
        if (has_terminal) {
            draw_progress(workers);
        }
    } while (workers->processes.count > 0 || wanted > 0);
    fputs(has_terminal ? "\r\033[K" : "", stderr);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    return ending;
}

Workers *workers_run(Arena *arena, size_t task_count, size_t worker_count, WorkerTask *task,
                     void *context, const char **problem, int *signal) {
    Workers *workers = ARENA_NEW(arena, Workers);
    workers->task_count = task_count;
    workers->reply_file = memfd_create("replies", MFD_CLOEXEC);
    workers->board = mmap(NULL, board_size(task_count), PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (workers->reply_file < 0 || workers->board == MAP_FAILED) {
        arena_exhaust(arena);
    }
    workers->board->task_end = task_count;
    // A task may fork, which costs time for each page that this process holds.
    malloc_trim(0);
    pages_join_code();
    *problem = NULL;
    *signal = task_count ? supervise(arena, workers, worker_count, task, context) : 0;
    for (size_t i = 0; i < task_count && !*problem; i++) {
        if (workers->board->replies[i].stops) {
            const Text reply = workers_reply(arena, workers, i);
            *problem = reply.length ? text_string(&reply) : "there is no room for the results";
        }
    }
    if (*problem || *signal) {
        workers_close(workers);
        return NULL;
    }
    return workers;
}

Text workers_reply(Arena *arena, const Workers *workers, size_t index) {
    const Reply *reply = &workers->board->replies[index];
    Text text = {.arena = arena};
    text_append_repeated(&text, '\0', reply->length);
    const bool is_whole = reply->is_done && pread(workers->reply_file, text.bytes, text.length,
                                                  (off_t)reply->offset) == (ssize_t)text.length;
    return is_whole ? text : (Text){.arena = arena};
}

void workers_close(Workers *workers) {
    munmap(workers->board, board_size(workers->task_count));
    close(workers->reply_file);
}

size_t workers_available(void) {
    cpu_set_t processors;
    const int count =
        sched_getaffinity(0, sizeof processors, &processors) == 0 ? CPU_COUNT(&processors) : 1;
    return count < WORKERS_MAX ? (size_t)count : WORKERS_MAX;
}
