#include "sandbox/compiler/landlock.h"

#include "sandbox/compiler/toolchain.h"
#include "sandbox/process/child.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    FIRST_VERSION_RIGHTS = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1,
    TRUNCATE_RIGHT = 1 << 14, // missing from older headers
    TRUNCATE_VERSION = 3,
    READING = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    WRITING = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |
              LANDLOCK_ACCESS_FS_REMOVE_FILE | TRUNCATE_RIGHT,
};

static void allow(int ruleset, const char *path, uint64_t rights) {
    const int place = open(path, O_PATH | O_CLOEXEC);
    if (place < 0) {
        return;
    }
    struct stat status;
    const bool is_folder = fstat(place, &status) == 0 && S_ISDIR(status.st_mode);
    const struct landlock_path_beneath_attr rule = {
        .allowed_access = is_folder ? rights : LANDLOCK_ACCESS_FS_READ_FILE,
        .parent_fd = place,
    };
    child_require(syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) ==
                      0,
                  "add a Landlock rule");
    close(place);
}

void landlock_confine(void) {
    const long version =
        syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    child_require(version > 0, "use Landlock");
    const uint64_t handled =
        FIRST_VERSION_RIGHTS | (version >= TRUNCATE_VERSION ? TRUNCATE_RIGHT : 0);
    const struct landlock_ruleset_attr attributes = {.handled_access_fs = handled};
    const int ruleset =
        (int)syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0);
    child_require(ruleset >= 0, "use Landlock");
    for (const char *const *path = TOOLCHAIN_PATHS; *path; path++) {
        allow(ruleset, *path, READING | LANDLOCK_ACCESS_FS_EXECUTE);
    }
    allow(ruleset, ".", (READING | WRITING) & handled);
    child_require(syscall(SYS_landlock_restrict_self, ruleset, 0) == 0, "use Landlock");
    close(ruleset);
}
