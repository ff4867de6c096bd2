// Usage: regions PROGRAM
// Prints the name, region and size of each of a C program's named statics and literals.
#include "grader/files/files.h"
#include "grader/files/load.h"
#include "reference/compile.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct Job {
    Arena *arena;
    const char *path;
} Job;

static void print_regions(void *context) {
    const Job *job = context;
    Diagnostic error = {0};
    const SourceFile *source = file_read(job->arena, job->path, PROGRAM_MAX_BYTES, &error.message);
    const Program *program =
        source ? program_compile(job->arena, source, &(CompileOptions){0}, &error) : NULL;
    if (!program) {
        fprintf(stderr, "%s:%d: %s\n", job->path, error.position.line, error.message);
        arena_abandon(job->arena);
    }
    for (size_t i = 0; i < program->statics.count; i++) {
        const Variable *variable = program->statics.items[i];
        if (variable->name && !variable->is_library) {
            printf("%s %s %" PRIu64 "\n", variable->name, region_name(variable->region),
                   type_size(variable->type));
        }
    }
}

int main(int count, char **arguments) {
    Job job = {arena_create((size_t)1 << 30), arguments[count - 1]};
    const bool is_done = job.arena && arena_guard(job.arena, print_regions, &job) == ARENA_DONE;
    arena_destroy(job.arena);
    return is_done ? 0 : 1;
}
