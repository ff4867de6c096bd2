#include "sandbox/clean_room.h"

#include "sandbox/process/child.h"
#include "sandbox/process/pages.h"
#include "sandbox/process/transfer.h"

#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// Each call has a socket of its own, which is passed to the room. The room forks an attendant, who
// reads the order there, makes the confined child and reports. So the room never holds a request.

static const char ROOM_NAME[] = "stackgrade: clean room";

// The room has the same code and constants at another address, so they are named by their distance
// from ROOM_NAME. Zero stands for NULL.
typedef struct Order {
    uintptr_t work;
    uintptr_t locale;
    SandboxLimits limits;
    Text request;
} Order;

typedef struct Envelope {
    char byte;
    struct iovec vector;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr message;
} Envelope;

static void envelope_prepare(Envelope *envelope) {
    *envelope = (Envelope){
        .vector = {.iov_base = &envelope->byte, .iov_len = 1},
        .message = {.msg_iov = &envelope->vector,
                    .msg_iovlen = 1,
                    .msg_control = envelope->control,
                    .msg_controllen = sizeof envelope->control},
    };
}

static bool send_descriptor(int socket, int descriptor) {
    Envelope envelope;
    envelope_prepare(&envelope);
    struct cmsghdr *header = (struct cmsghdr *)envelope.control;
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(sizeof descriptor);
    memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
    return TEMP_FAILURE_RETRY(sendmsg(socket, &envelope.message, MSG_NOSIGNAL)) == 1;
}

static bool receive_descriptor(int socket, int *descriptor) {
    Envelope envelope;
    envelope_prepare(&envelope);
    if (recvmsg(socket, &envelope.message, 0) != 1 || !CMSG_FIRSTHDR(&envelope.message)) {
        return false;
    }
    memcpy(descriptor, CMSG_DATA((struct cmsghdr *)envelope.control), sizeof *descriptor);
    return true;
}

static bool send_text(int socket, const Text *text) {
    return transfer_send(socket, &text->length, sizeof text->length) &&
           transfer_send(socket, text->bytes, text->length);
}

static bool receive_text(Arena *arena, int socket, Text *text) {
    size_t length;
    *text = (Text){.arena = arena};
    if (!transfer_receive(socket, &length, sizeof length)) {
        return false;
    }
    text_append_repeated(text, '\0', length);
    return transfer_receive(socket, text->bytes, length);
}

static uintptr_t distance_of(uintptr_t address) {
    return address ? address - (uintptr_t)ROOM_NAME : 0;
}

static uintptr_t address_at(uintptr_t distance) {
    return distance ? distance + (uintptr_t)ROOM_NAME : 0;
}

// NOLINTBEGIN(performance-no-int-to-ptr): these addresses come as numbers
static void fill_order(void *context, Text *reply) {
    const Order *order = context;
    ((CleanRoomWork *)address_at(order->work))(&order->request, reply);
}

static void attend(int socket) {
    Arena *arena = arena_create(SIZE_MAX);
    Order order;
    if (!arena || !transfer_receive(socket, &order, sizeof order) ||
        !receive_text(arena, socket, &order.request)) {
        return;
    }
    arena_set_locale(arena, (const struct Locale *)address_at(order.locale));
    const SandboxReport report = sandbox_call(arena, fill_order, &order, &order.limits);
    Text problem = {.arena = arena};
    text_append(&problem, report.problem ? report.problem : "");
    if (transfer_send(socket, &report, sizeof report) && send_text(socket, &report.output)) {
        send_text(socket, &problem);
    }
}

void clean_room_keep_if_asked(const char *program_name) {
    if (!program_name || !string_equal(program_name, ROOM_NAME)) {
        return;
    }
    prctl(PR_SET_NAME, "stackgrade"); // and not "exe"
    signal(SIGCHLD, SIG_IGN);
    pages_join_code(); // or each attendant would ask
    const pid_t room = getpid();
    for (int call_socket; receive_descriptor(STDIN_FILENO, &call_socket); close(call_socket)) {
        if (fork() == 0) {
            child_die_with(room, SIGKILL);
            attend(call_socket);
            _exit(0);
        }
    }
    wait(NULL); // with SIGCHLD ignored, this waits for every attendant
    _exit(0);
}

static _Noreturn void start_room(int socket, pid_t parent) {
    dup2(socket, STDIN_FILENO);
    child_close_from(STDIN_FILENO + 1);
    child_detach(parent, SIGKILL);
    char *const arguments[] = {(char *)ROOM_NAME, NULL};
    execv("/proc/self/exe", arguments);
    execv((const char *)getauxval(AT_EXECFN), arguments); // on a machine without /proc
    _exit(EXIT_FAILURE);
}

// NOLINTEND(performance-no-int-to-ptr)

CleanRoom clean_room_open(void) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0) {
        return (CleanRoom){.process = -1, .socket = -1};
    }
    const pid_t parent = getpid();
    const pid_t process = fork();
    if (process == 0) {
        start_room(ends[1], parent);
    }
    close(ends[1]);
    return (CleanRoom){.process = process, .socket = ends[0]};
}

void clean_room_close(CleanRoom room) {
    shutdown(room.socket, SHUT_RDWR);
    close(room.socket);
    if (room.process > 0) {
        TEMP_FAILURE_RETRY(waitpid(room.process, NULL, 0));
    }
}

static bool place_order(Arena *arena, int socket, const Order *order, SandboxReport *report) {
    Text problem;
    errno = ECONNRESET; // stands for an early end of the stream
    if (!transfer_send(socket, order, sizeof *order) || !send_text(socket, &order->request) ||
        !transfer_receive(socket, report, sizeof *report) ||
        !receive_text(arena, socket, &report->output) || !receive_text(arena, socket, &problem)) {
        return false;
    }
    report->error_output = (Text){.arena = arena};
    report->problem = problem.length ? text_string(&problem) : NULL;
    return true;
}

SandboxReport clean_room_call(Arena *arena, CleanRoom room, CleanRoomWork *work,
                              const Text *request, const SandboxLimits *limits) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0) {
        return child_failure(arena, "make a socket");
    }
    const bool is_sent = send_descriptor(room.socket, ends[1]);
    close(ends[1]);
    const Order order = {distance_of((uintptr_t)work), distance_of((uintptr_t)arena_locale(arena)),
                         *limits, *request};
    SandboxReport report;
    if (!is_sent || !place_order(arena, ends[0], &order, &report)) {
        report = child_failure(arena, "reach the process that starts clean children");
    }
    close(ends[0]);
    return report;
}
