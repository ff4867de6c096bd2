#include "grader/base/visible.h"
#include "grader/cli/command.h"
#include "grader/files/document.h"
#include "sandbox/compiler/compiler.h"
#include "sandbox/layers.h"

typedef struct Layer {
    const char *name;
    const char *purpose;
    const char *remedy;
    const char *problem; // NULL if it works
} Layer;

typedef struct Examination {
    LIST_OF(Layer) layers;
    const char *compiler; // or NULL
    const char *tier;     // the one that would be used, or NULL
} Examination;

static const Layer TIER_LAYERS[TIER_COUNT] = {
    [TIER_LANDLOCK] = {.purpose = "keeps the compiler from your files",
                       .remedy =
                           "Use Linux 5.13 or later, with landlock in the kernel's lsm= list."},
    [TIER_PTRACE] = {.purpose = "does the same without Landlock, and names forbidden calls",
                     .remedy = "Allow ptrace: set kernel.yama.ptrace_scope to 0 or 1, and keep it "
                               "in the container's seccomp profile."},
    [TIER_SPARE_USER] = {.purpose = "runs students' work as a user who owns nothing",
                         .remedy = "Only root can change user. It is needed only if neither "
                                   "landlock nor ptrace works."},
};

static Examination examine(Arena *arena) {
    Examination found = {.compiler = compiler_find()};
    const Layer seccomp = {
        .name = "seccomp",
        .purpose = "limits the system calls of students' programs",
        .remedy = "Use a Linux kernel with CONFIG_SECCOMP_FILTER, and no processor emulation.",
        .problem = layer_try_seccomp(arena),
    };
    const Layer compiler = {
        .name = "compiler",
        .purpose = "builds program answers",
        .remedy = "Install gcc and libc6-dev.",
        .problem = found.compiler ? NULL : "no C compiler is installed",
    };
    LIST_APPEND(arena, &found.layers, seccomp);
    LIST_APPEND(arena, &found.layers, compiler);
    for (CompilerTier tier = 0; tier < TIER_COUNT; tier++) {
        Layer layer = TIER_LAYERS[tier];
        layer.name = compiler_tier_name(tier);
        if (seccomp.problem || compiler.problem) {
            layer.problem = "it needs both seccomp and a compiler";
            layer.remedy = "Mend those first.";
        } else {
            layer.problem =
                compiler_self_test(arena, &(Compiler){found.compiler, tier}, &(StringList){0});
        }
        found.tier = found.tier || layer.problem ? found.tier : layer.name;
        LIST_APPEND(arena, &found.layers, layer);
    }
    return found;
}

static void write_text(Text *text, const Examination *found) {
    for (size_t index = 0; index < found->layers.count; index++) {
        const Layer *layer = &found->layers.items[index];
        text_printf(text, "%-4s %-11s %s\n", layer->problem ? "no" : "yes", layer->name,
                    layer->purpose);
        if (layer->problem) {
            text_printf(text, "%17sCause: %s.\n%17s%s\n", "",
                        string_visible(text->arena, layer->problem), "", layer->remedy);
        }
    }
    text_append(text, "\nAnswer sheets and write questions can be marked.\n");
    if (!found->tier) {
        text_append(text, "Program answers cannot be marked: they are never run unconfined.\n");
        return;
    }
    text_printf(text, "Program answers can be marked, with %s confined by %s.\n", found->compiler,
                found->tier);
    if (string_equal(found->tier, compiler_tier_name(TIER_SPARE_USER))) {
        text_append(text, "That is the weakest tier: the compiler can read any file that all users "
                          "can.\nClose the exercise, submissions and results to others with chmod "
                          "700, or it is refused.\n");
    }
}

static void write_json(Text *text, const Examination *found) {
    Arena *arena = text->arena;
    json_t *layers = json_array();
    for (size_t index = 0; index < found->layers.count; index++) {
        const Layer *layer = &found->layers.items[index];
        json_array_append_new(layers, json_pack("{s:s, s:b, s:o, s:s?}", "name", layer->name,
                                                "works", !layer->problem, "problem",
                                                document_string(arena, layer->problem), "remedy",
                                                layer->problem ? layer->remedy : NULL));
    }
    document_append_json(text, json_pack("{s:i, s:b, s:s?, s:s?, s:o}", "format", 1,
                                         "program_answers", found->tier != NULL, "compiler",
                                         found->compiler, "tier", found->tier, "layers", layers));
}

static int run(const Invocation *invocation) {
    const Examination found = examine(invocation->arena);
    Text text = {.arena = invocation->arena};
    (cli_format_is(invocation, "json") ? write_json : write_text)(&text, &found);
    return cli_write(invocation, NULL, &text, found.tier ? EXIT_DONE : EXIT_OUR_FAULT);
}

const Command doctor_command = {
    .name = "doctor",
    .summary = "say which sandbox layers work here",
    .operands = "",
    .options = (const Option[]){TEXT_OR_JSON_OPTION, {0}},
    .details = "The exit status is 0 if program answers can be marked, and 3 if not.",
    .run = run,
};
