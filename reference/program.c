#include "reference/program.h"

const char *region_name(Region region) {
    static const char *const names[REGION_COUNT] = {"code", "rodata", "data",
                                                    "bss",  "heap",   "stack"};
    return names[region];
}

const Function *program_find_function(const Program *program, const char *name) {
    const Function *found = NULL;
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.items[i];
        // The library may use its own function of a name that the program also defines.
        if (string_equal(function->name, name) && (!found || found->is_library)) {
            found = function;
        }
    }
    return found;
}
