#include <stdio.h>
#include <string.h>

extern char **environ;

int main(int argc, char **argv, char **envp) {
    int paths = 0;
    for (char **entry = environ; *entry; entry++) paths += strncmp(*entry, "PATH=", 5) == 0;
    printf("%d %d\n", environ == envp, paths);
}
