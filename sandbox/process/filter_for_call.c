// This filter is installed once for each sheet, and the kernel's time for that grows with its
// length. So it is laid out here: libseccomp's is longer, and making that is a twentieth of a whole
// `check`.
#include "sandbox/process/filter.h"

#include "reference/base/list.h"
#include "sandbox/process/pages.h"

#include <errno.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>

#define FIELD(name) offsetof(struct seccomp_data, name)

// A library that looks for an optional file finds that opening it fails.
static const int ALLOWED[] = {
    SCMP_SYS(brk),     SCMP_SYS(munmap),        SCMP_SYS(mremap),         SCMP_SYS(exit_group),
#ifdef __SANITIZE_ADDRESS__
    SCMP_SYS(madvise), SCMP_SYS(sigaltstack),   SCMP_SYS(rt_sigprocmask), SCMP_SYS(getpid),
    SCMP_SYS(gettid),  SCMP_SYS(clock_gettime),
#endif
};

// Allowed with one value of an argument. All their flags are in the low 32 bits, which come first.
static const struct {
    int call;
    uint32_t field;
    uint32_t value;
} ALLOWED_WITH[] = {
    {SCMP_SYS(mmap), FIELD(args[2]), PROT_READ | PROT_WRITE},
    {SCMP_SYS(madvise), FIELD(args[2]), PAGES_POPULATE_FOR_READING},
    {SCMP_SYS(futex), FIELD(args[1]), FUTEX_WAKE_PRIVATE}, // as pthread_once does
};

// The places of the three verdicts, which come last.
enum {
    FIRST_TEST = 4,
    REFUSE = FIRST_TEST + COUNT_OF(ALLOWED) + 3 * COUNT_OF(ALLOWED_WITH),
    ALLOW,
    KILL,
};

static void add(Filter *filter, uint16_t code, uint32_t operand) {
    filter->instructions[filter->length++] = (struct sock_filter)BPF_STMT(code, operand);
}

static void load(Filter *filter, uint32_t field) {
    add(filter, BPF_LD | BPF_W | BPF_ABS, field);
}

static void branch(Filter *filter, uint32_t value, int if_equal, int otherwise) {
    const int next = ++filter->length;
    filter->instructions[next - 1] = (struct sock_filter)BPF_JUMP(
        BPF_JMP | BPF_JEQ | BPF_K, value, (uint8_t)(if_equal - next), (uint8_t)(otherwise - next));
}

void filter_for_call(Filter *filter) {
    filter_begin(filter);
    load(filter, FIELD(arch));
    branch(filter, seccomp_arch_native(), filter->length + 1, KILL);
    load(filter, FIELD(nr));
    for (size_t index = 0; index < COUNT_OF(ALLOWED); index++) {
        branch(filter, (uint32_t)ALLOWED[index], ALLOW, filter->length + 1);
    }
    for (size_t index = 0; index < COUNT_OF(ALLOWED_WITH); index++) {
        branch(filter, (uint32_t)ALLOWED_WITH[index].call, filter->length + 1, filter->length + 3);
        load(filter, ALLOWED_WITH[index].field);
        branch(filter, ALLOWED_WITH[index].value, ALLOW, REFUSE);
    }
    add(filter, BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS);
    add(filter, BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    add(filter, BPF_RET | BPF_K, SECCOMP_RET_KILL);
}
