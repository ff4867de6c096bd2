#include "grader/diagnoses/diagnoses.h"

#include "grader/answers/trace/align.h"
#include "grader/base/words.h"
#include "grader/diagnoses/model.h"

// Nobody follows a longer run by hand, and a wrong model of it gets this much room to stray.
enum {
    MOST_ALTERED_CALLS = 1000,
    MOST_ALTERED_STEPS = 100000,
    STRAY_FACTOR = 4,
    STRAY_ALLOWANCE = 200,
    MOST_ALTERED_BYTES = 1 << 20,
};

typedef LIST_OF(Prediction) Predictions;

static const void *record_calls(ProgramSetup *setup) {
    CallTree *calls = ARENA_NEW(setup->arena, CallTree);
    call_tree_record(setup->arena, setup->program, &setup->run_options, TRACE_MAX_CALLS, calls,
                     NULL);
    return calls;
}

const CallTree *setup_calls(Arena *arena, ProgramSetup *setup) {
    return setup_run(arena, setup)->calls > TRACE_MAX_CALLS
               ? NULL
               : setup_fact(arena, setup, "calls", record_calls);
}

// False if the altered machine can't run the program, or faults, or does not stop.
static bool run_altered(ProgramSetup *setup, const RunResult *truth, const void **tokens,
                        Prediction *prediction) {
    if (truth->calls > MOST_ALTERED_CALLS || truth->steps > MOST_ALTERED_STEPS ||
        (prediction->model->right_to_left && !truth->open_order_line)) {
        return false;
    }
    CompileOptions options = setup->compile_options;
    options.tokens = tokens;
    options.alteration = prediction->model->alteration;
    options.right_to_left = prediction->model->right_to_left;
    if (prediction->model->is_rival) {
        semantics_choose(&options.semantics, prediction->model->rule, prediction->model->choice);
    }
    Diagnostic error;
    prediction->program = program_compile(setup->arena, setup->source, &options, &error);
    prediction->run_options = setup->run_options;
    prediction->run_options.limits =
        (Limits){.steps = truth->steps * STRAY_FACTOR + STRAY_ALLOWANCE,
                 .heap_bytes = MOST_ALTERED_BYTES,
                 .output_bytes = MOST_ALTERED_BYTES};
    RunResult run;
    if (!prediction->program ||
        !call_tree_record(setup->arena, prediction->program, &prediction->run_options,
                          truth->calls * STRAY_FACTOR + STRAY_ALLOWANCE, &prediction->calls,
                          &run) ||
        run.fault) {
        return false;
    }
    prediction->output = text_string(&run.output);
    return true;
}

static void count_calls(Prediction *prediction) {
    prediction->call_count = prediction->calls.count;
    for (size_t i = 0; i < prediction->calls.count; i++) {
        if (prediction->calls.items[i].depth > prediction->max_frames) {
            prediction->max_frames = prediction->calls.items[i].depth;
        }
    }
}

// Whether the model's rule is another than the program's, on a point that the exercise raises.
static bool is_rival_of(const Model *model, const Program *program) {
    const Semantics *semantics = &program->semantics;
    const bool is_raised =
        model->rule == RULE_DEEP_BINDING
            ? semantics_have(semantics, RULE_DYNAMIC_SCOPE) &&
                  program->features & FEATURE_FUNCTION_VALUES
            : semantics_state(semantics, model->rule) ||
                  (model->rule == RULE_DYNAMIC_SCOPE && program->features & FEATURE_NESTING);
    return is_raised && (semantics->choices[model->rule] != model->choice ||
                         (model->rule == RULE_PASSING && semantics->passings.count));
}

// False if the model does not apply to this program.
static bool predict(ProgramSetup *setup, const Model *model, const void **tokens,
                    Prediction *prediction) {
    Arena *arena = setup->arena;
    const RunResult *truth = setup_run(arena, setup);
    const CallTree *true_calls = setup_calls(arena, setup);
    const bool is_altered =
        model->alteration != ALTERATION_NONE || model->right_to_left || model->is_rival;
    const bool is_uncounted = setup_uncounted_frames(setup) > 0;
    const bool drops_main =
        model->main_rule == MAIN_AS_STATED ? is_uncounted : model->main_rule == MAIN_LEFT_OUT;
    *prediction = (Prediction){.model = model};
    if (model->main_rule != MAIN_AS_STATED &&
        (!setup->program->main || drops_main == is_uncounted)) {
        return false;
    }
    if (model->is_rival && !is_rival_of(model, setup->program)) {
        return false;
    }
    if (!true_calls || true_calls->count == 0) {
        // The counts alone still tell the two commonest mistakes.
        const bool never_pops = model->reshape == reshape_never_popped;
        prediction->call_count = truth->calls - drops_main;
        prediction->max_frames =
            never_pops ? prediction->call_count : truth->max_frames - drops_main;
        return never_pops || model->main_rule != MAIN_AS_STATED;
    }
    prediction->calls = *true_calls;
    if (is_altered && !run_altered(setup, truth, tokens, prediction)) {
        return false;
    }
    if (model->reshape) {
        prediction->calls = model->reshape(arena, &prediction->calls);
    }
    if (model->reshape && !is_altered && call_trees_equal(&prediction->calls, true_calls, true)) {
        return false;
    }
    if (drops_main) {
        prediction->calls = call_tree_without_main(arena, &prediction->calls);
    }
    count_calls(prediction);
    return true;
}

static const void *predict_all(ProgramSetup *setup) {
    Predictions *predictions = ARENA_NEW(setup->arena, Predictions);
    const void *tokens = NULL;
    for (size_t i = 0; model_at(i); i++) {
        Prediction prediction;
        if (predict(setup, model_at(i), &tokens, &prediction)) {
            LIST_APPEND(setup->arena, predictions, prediction);
        }
    }
    return predictions;
}

static const Predictions *predictions_of(Arena *arena, ProgramSetup *setup) {
    return setup_fact(arena, setup, "predictions", predict_all);
}

void diagnoses_prepare(Arena *arena, ProgramSetup *setup) {
    if (setup->program) {
        predictions_of(arena, setup);
    }
}

uint64_t prediction_calls_of(const Prediction *prediction, const char *function) {
    uint64_t count = 0;
    for (size_t i = 0; i < prediction->calls.count; i++) {
        count += string_equal(prediction->calls.items[i].function->name, function);
    }
    return prediction->calls.count == prediction->call_count ? count : UINT64_MAX;
}

void diagnosis_add(Arena *arena, Mark *mark, const char *id, const char *belief,
                   const char *correction) {
    const char *sentence = mark->diagnoses.count
                               ? MESSAGE("It is also consistent with the idea that {belief}.")
                               : MESSAGE("Your answer is consistent with the idea that {belief}.");
    mark_add_diagnosis(
        arena, mark, id,
        string_format(arena, "\n%s %s",
                      SAY_FROM(arena, sentence, WITH("belief", SAY_FROM(arena, belief))),
                      SAY_FROM(arena, correction)));
}

void diagnose_slip(Arena *arena, Mark *mark, const char *id) {
    const Model *model = model_find(id);
    diagnosis_add(arena, mark, id, model->belief, model->correction);
}

void diagnose_main(Arena *arena, const ProgramSetup *setup, uint64_t key, uint64_t answered,
                   uint64_t main_share, Mark *mark) {
    const bool is_counted = setup->counts_main;
    if (setup->program->main && answered == (is_counted ? key - main_share : key + main_share)) {
        diagnose_slip(arena, mark, is_counted ? "main-not-counted" : "main-counted");
    }
}

const char *diagnosis_belief(const char *id) {
    const Model *model = model_find(id);
    if (model) {
        return model->belief;
    }
    const char *belief = code_belief(id);
    return belief ? belief : placement_belief(id);
}

static bool speaks_to(const Prediction *prediction, Aspect aspect) {
    return (prediction->model->aspects & aspect) &&
           (aspect != ASPECT_TRACE || prediction->calls.count > 0);
}

void diagnose_run(Arena *arena, ProgramSetup *setup, Aspect aspect, PredictionTest *test,
                  const void *context, Mark *mark) {
    const Predictions *predictions = predictions_of(arena, setup);
    for (size_t i = 0; i < predictions->count; i++) {
        const Model *model = predictions->items[i].model;
        if (speaks_to(&predictions->items[i], aspect) &&
            test(arena, &predictions->items[i], context)) {
            diagnosis_add(arena, mark, model->id, model->belief, model->correction);
        }
    }
}

// An altered machine may run a program just as the true one does, and is then no mistake in it.
static bool goes_astray(Arena *arena, ProgramSetup *setup, const Prediction *prediction) {
    // Rules write their arguments differently, so only what they print tells them apart.
    if (prediction->model->is_rival) {
        return !string_equal(prediction->output, text_string(&setup_run(arena, setup)->output));
    }
    if (!prediction->program) {
        return true;
    }
    const CallTree *calls = setup_calls(arena, setup);
    const CallTree counted =
        setup_uncounted_frames(setup) ? call_tree_without_main(arena, calls) : *calls;
    return !call_trees_equal(&prediction->calls, &counted, true) ||
           !string_equal(prediction->output, text_string(&setup_run(arena, setup)->output));
}

// A way of counting main is no belief about how the calls go.
static bool can_be_sifted(const Model *model) {
    return model->main_rule == MAIN_AS_STATED;
}

void diagnoses_sift(Arena *arena, ProgramSetup *setup, Aspect aspect, PredictionTest *test,
                    const void *context, ModelSift *sift) {
    const Predictions *predictions = predictions_of(arena, setup);
    for (size_t i = 0; i < predictions->count; i++) {
        const Prediction *prediction = &predictions->items[i];
        const Model *model = prediction->model;
        if (speaks_to(prediction, aspect) && can_be_sifted(model) &&
            goes_astray(arena, setup, prediction)) {
            StringList *ids = test(arena, prediction, context) ? &sift->passed : &sift->caught;
            if (!words_contain(ids, model->id)) {
                LIST_APPEND(arena, ids, model->id);
            }
        }
    }
}

StringList diagnoses_list_models(Arena *arena) {
    StringList ids = {0};
    for (size_t i = 0; model_at(i); i++) {
        if (can_be_sifted(model_at(i)) && !words_contain(&ids, model_at(i)->id)) {
            LIST_APPEND(arena, &ids, model_at(i)->id);
        }
    }
    return ids;
}
