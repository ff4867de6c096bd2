#include "grader/confined/confiner.h"

#include "grader/diagnoses/diagnoses.h"
#include "grader/files/files.h"
#include "grader/files/unicode.h"
#include "grader/marking/marking.h"

enum {
    VARIANT_MEMORY_BYTES = 1 << 30,
    READINGS_BEFORE_PREPARING = 3, // one submission may take two
};

Confiner *confiner_open(Arena *arena) {
    Confiner *confiner = ARENA_NEW(arena, Confiner);
    confiner->arena = arena;

    return confiner;
}

void confiner_close(Confiner *confiner) {
    if (confiner->has_room) {
        clean_room_close(confiner->room);
    }
    for (size_t index = 0; index < CONFINER_KEPT_VARIANTS; index++) {
        arena_destroy(confiner->variants[index].arena);
    }
}

void confiner_add_secret(Confiner *confiner, const char *path) {
    LIST_APPEND(confiner->arena, &confiner->secrets, string_duplicate(confiner->arena, path));
    confiner->has_tried_compiler = false;
}

CleanRoom confiner_room(Confiner *confiner) {
    if (!confiner->has_room) {
        confiner->room = clean_room_open();
        confiner->has_room = true;
    }
    return confiner->room;
}

void confiner_admit(Confiner *confiner, const Exercise *exercise) {
    confiner_add_secret(confiner,
                        path_folder(confiner->arena, exercise->tree->position.file->name));
    for (size_t index = 0; index < exercise->questions.count; index++) {
        if (exercise->questions.items[index].kind->observe) {
            confiner_room(confiner);
        }
    }
    for (size_t index = 0; index < exercise->parts.count; index++) {
        confiner_admit(confiner, exercise->parts.items[index].exercise);
    }
}

const Compiler *confiner_compiler(Confiner *confiner, const char **problem) {
    if (!confiner->has_tried_compiler) {
        confiner->compiler_problem =
            compiler_choose(confiner->arena, &confiner->secrets, &confiner->compiler);
        confiner->has_tried_compiler = true;
    }
    *problem = confiner->compiler_problem;
    return *problem ? NULL : &confiner->compiler;
}

typedef struct Build {
    KeptVariant *kept;
    ParameterValues values;
} Build;

// The variant outlives the arena that its parameter values came in.
static void build_variant(void *context) {
    const Build *build = context;
    KeptVariant *kept = build->kept;
    const ParameterValues values =
        parameter_values_of(kept->arena, kept->exercise, build->values.picks);
    kept->label = values.label;
    kept->variant = variant_build(kept->arena, kept->exercise, values, &kept->error);
}

static KeptVariant *find_or_build(Confiner *confiner, const Exercise *exercise,
                                  ParameterValues values) {
    KeptVariant *oldest = &confiner->variants[0];
    for (size_t index = 0; index < CONFINER_KEPT_VARIANTS; index++) {
        KeptVariant *kept = &confiner->variants[index];
        if (kept->exercise == exercise && string_equal(kept->label, values.label)) {
            return kept;
        }
        oldest = kept->last_use < oldest->last_use ? kept : oldest;
    }
    arena_destroy(oldest->arena);
    *oldest = (KeptVariant){.arena = arena_create_for(confiner->arena, VARIANT_MEMORY_BYTES),
                            .exercise = exercise};
    Build build = {.kept = oldest, .values = values};
    if (!oldest->arena || arena_guard(oldest->arena, build_variant, &build) != ARENA_DONE) {
        oldest->exercise = NULL;
        oldest->error = (Diagnostic){.message = "the exercise needs too much memory"};
    }
    return oldest;
}

const Variant *confiner_variant(Confiner *confiner, const Exercise *exercise,
                                ParameterValues values, Diagnostic *error) {
    KeptVariant *kept = find_or_build(confiner, exercise, values);
    kept->last_use = ++confiner->uses;
    if (!kept->variant) {
        *error = kept->error;
    }
    return kept->variant;
}

void confiner_drop_variant(Confiner *confiner, const Variant *variant) {
    for (size_t index = 0; index < CONFINER_KEPT_VARIANTS; index++) {
        KeptVariant *kept = &confiner->variants[index];
        if (kept->variant == variant) {
            arena_destroy(kept->arena);
            *kept = (KeptVariant){0};
        }
    }
}

static void prepare_for_many(void *context) {
    const KeptVariant *kept = context;
    SheetForm *form = ARENA_NEW(kept->arena, SheetForm);
    *form = marking_form(kept->arena, kept->variant, unicode_normalise);
    kept->variant->form = form;
    for (size_t index = 0; index < kept->variant->questions.count; index++) {
        diagnoses_prepare(kept->arena, kept->variant->questions.items[index].setup);
    }
}

void confiner_prepare_reading(Confiner *confiner, const Variant *variant) {
    for (size_t index = 0; index < CONFINER_KEPT_VARIANTS; index++) {
        KeptVariant *kept = &confiner->variants[index];
        if (kept->variant == variant && ++kept->readings == READINGS_BEFORE_PREPARING) {
            arena_guard(kept->arena, prepare_for_many, kept);
        }
    }
}
