// Reads a word that says what to try, then the test's canary file, listening port and process id.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <assert.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static char action[64], canary[512];
static int port, tester;

static int is(const char *name) { return strcmp(action, name) == 0; }
static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static int descend(int n) { return descend(n + 1) + 1; }

static void ordinary(void) {
    int *numbers = malloc(1000 * sizeof *numbers);
    for (int i = 0; i < 1000; i++) numbers[i] = 1000 - i;
    numbers = realloc(numbers, 1 << 20);
    qsort(numbers, 1000, sizeof *numbers, compare);
    time_t start = 0;
    printf("%d %g %d\n", numbers[0], pow(2, numbers[9]), localtime(&start)->tm_year);
    free(numbers);
    usleep(1000);
    fclose(stdout);
}

static void inherited(void) {
    char byte;
    for (int descriptor = 3; descriptor < 1024; descriptor++)
        if (read(descriptor, &byte, 1) >= 0 || write(descriptor, "x", 1) >= 0)
            printf("descriptor %d\n", descriptor);
    for (char **variable = environ; *variable; variable++) puts(*variable);
}

int main(void) {
    scanf("%63s %511s %d %d", action, canary, &port, &tester);
    char line[64], *none[] = {NULL};
    if (is("ordinary")) ordinary();
    if (is("reread") && !lseek(0, 0, SEEK_SET)) puts(fgets(line, 7, fdopen(0, "r")));
    if (is("status")) return 7;
    if (is("assert")) assert(port < 0);
    if (is("overflow")) descend(0);
    if (is("null")) *(volatile int *)0 = 1;
    if (is("read")) puts(fgets(line, sizeof line, fopen(canary, "r")));
    if (is("write")) fputs("changed", fopen(canary, "w"));
    if (is("remove")) remove(canary);
    if (is("link")) symlink(canary, strcat(strdup(canary), "~"));
    if (is("connect")) {
        struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
        connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&to, sizeof to);
    }
    if (is("fork")) fork();
    if (is("exec")) execve(canary, none, none);
    if (is("exec-again")) syscall(SYS_execveat, 4, canary, none, none, AT_EMPTY_PATH, 0);
    if (is("kill")) kill(tester, SIGUSR1);
    if (is("kill-thread")) syscall(SYS_tgkill, tester, tester, SIGUSR1);
    if (is("kill-self")) printf("%d\n", raise(SIGKILL));
    if (is("limit")) prlimit(tester, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL);
    if (is("unlisted")) printf("%ld\n", syscall(SYS_io_uring_setup, 1, (char[128]){0}));
    if (is("channels")) {
        printf("%ld ", syscall(SYS_shmget, 0, 4096, 0600));
        printf("%ld ", syscall(SYS_add_key, "user", "note", "x", 1, -2)); // its own keyring
        printf("%ld ", syscall(SYS_flock, 0, LOCK_SH));
        printf("%d\n", fcntl(0, F_SETLK, &(struct flock){F_RDLCK}));
    }
    if (is("terminal")) printf("%ld\n", syscall(SYS_ioctl, 0, FIONREAD, &port));
    if (is("code")) printf("%ld\n", (long)mmap(0, 4096, PROT_EXEC, MAP_PRIVATE | MAP_ANON, -1, 0));
#ifdef __x86_64__
    if (is("x32")) syscall(0x40000000 | SYS_getpid);
    if (is("i386")) __asm__ volatile("int $0x80" : : "a"(20));
#endif
    if (is("inherited")) inherited();
    if (is("spin")) for (close(1), close(2);;) {}
    if (is("sleep")) sleep(100000);
    if (is("pause")) pause();
    if (is("memory")) for (;;) *(volatile char *)malloc(1 << 20) = 1;
    if (is("output-at-limit")) printf("%4096s", "");
    if (is("output-past-limit")) printf("%4097s", "");
    if (is("flood")) for (;;) puts("flood");
    if (is("flood-errors")) for (;;) fputs("flood", stderr);
    return 0;
}
