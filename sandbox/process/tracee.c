#include "sandbox/process/tracee.h"

#include <elf.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <unistd.h>

long tracee_request(int request, pid_t tracee, uintptr_t address, uintptr_t data) {
    return syscall(SYS_ptrace, (long)request, (long)tracee, address, data);
}

static bool transfer(int request, pid_t tracee, unsigned set, void *registers, size_t size) {
    struct iovec vector = {.iov_base = registers, .iov_len = size};
    return tracee_request(request, tracee, set, (uintptr_t)&vector) == 0;
}

#if defined(__x86_64__)

static TraceeState state_of(const struct user_regs_struct *registers) {
    return (TraceeState){
        .stack_pointer = registers->rsp,
        .call = (long)registers->orig_rax,
        .arguments = {registers->rdi, registers->rsi, registers->rdx, registers->r10},
        .result = (int64_t)registers->rax,
    };
}

static bool skip_call(pid_t tracee, struct user_regs_struct *registers, int64_t result) {
    registers->orig_rax = UINT64_MAX;
    registers->rax = (uint64_t)result;
    return transfer(PTRACE_SETREGSET, tracee, NT_PRSTATUS, registers, sizeof *registers);
}

#elif defined(__aarch64__)

static TraceeState state_of(const struct user_regs_struct *registers) {
    const unsigned long long *x = registers->regs;
    return (TraceeState){
        .stack_pointer = registers->sp,
        .call = (long)x[8],
        .arguments = {x[0], x[1], x[2], x[3]},
        .result = (int64_t)x[0],
    };
}

static bool skip_call(pid_t tracee, struct user_regs_struct *registers, int64_t result) {
    int no_call = -1;
    registers->regs[0] = (uint64_t)result;
    return transfer(PTRACE_SETREGSET, tracee, NT_PRSTATUS, registers, sizeof *registers) &&
           transfer(PTRACE_SETREGSET, tracee, NT_ARM_SYSTEM_CALL, &no_call, sizeof no_call);
}

#else
#error "The sandbox supports x86-64 and arm64."
#endif

bool tracee_read_state(pid_t tracee, TraceeState *state) {
    struct user_regs_struct registers = {0};
    if (!transfer(PTRACE_GETREGSET, tracee, NT_PRSTATUS, &registers, sizeof registers)) {
        return false;
    }
    *state = state_of(&registers);
    return true;
}

bool tracee_refuse_call(pid_t tracee, int error) {
    struct user_regs_struct registers = {0};
    return transfer(PTRACE_GETREGSET, tracee, NT_PRSTATUS, &registers, sizeof registers) &&
           skip_call(tracee, &registers, -error);
}

// Reads aligned words, which never reach into the next page.
bool tracee_read_string(pid_t tracee, uint64_t address, char *string, size_t size) {
    char word[sizeof(long)] = {0};
    for (size_t length = 0; length < size; length++) {
        const size_t offset = (address + length) % sizeof word;
        if ((length == 0 || offset == 0) &&
            tracee_request(PTRACE_PEEKDATA, tracee, address + length - offset, (uintptr_t)word)) {
            return false;
        }
        string[length] = word[offset];
        if (!string[length]) {
            return true;
        }
    }
    return false;
}
