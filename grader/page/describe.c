#include "grader/page/describe.h"

#include "grader/base/words.h"
#include "grader/exercises/handout.h"
#include "grader/page/jot.h"

static const char *const input_names[] = {
    [INPUT_TEXT] = "text",
    [INPUT_CODE] = "code",
    [INPUT_CALLS] = "calls",
    [INPUT_FRAMES] = "frames",
};

int describe_file_index(const Subject *subject, const SourceFile *file) {
    const SourceSet *set = subject->compile_options.include_context;
    int index = 0;
    for (size_t i = 0; i < set->sources.count; i++) {
        if (handout_shows_source(subject, &set->sources.items[i])) {
            if (set->sources.items[i].file == file) {
                return index;
            }
            index++;
        }
    }
    return -1;
}

static void describe_file(Text *json, const Source *source) {
    jot_open(json, NULL, '{');
    jot_visible(json, "name", source->path);
    const StringList lines = handout_list_lines(json->arena, source);
    jot_visible_list(json, "lines", &lines);
    jot_close(json, '}');
}

static void describe_function(Text *json, const Function *function) {
    StringList parameters = {0};
    StringList locals = {0};
    for (size_t i = 0; i < function->variables.count; i++) {
        const Variable *variable = function->variables.items[i];
        StringList *names = variable->is_parameter ? &parameters : &locals;
        if (variable->name && !words_contain(names, variable->name)) {
            LIST_APPEND(json->arena, names, variable->name);
        }
    }
    jot_open(json, NULL, '{');
    jot_visible(json, "name", function->name);
    jot_visible_list(json, "parameters", &parameters);
    jot_visible_list(json, "locals", &locals);
    jot_close(json, '}');
}

void describe_subject(Text *json, const char *key, const Subject *subject) {
    const SourceSet *set = subject->compile_options.include_context;
    const Program *program = subject->program;
    jot_open(json, key, '{');
    jot_open(json, "files", '[');
    for (size_t i = 0; i < set->sources.count; i++) {
        if (handout_shows_source(subject, &set->sources.items[i])) {
            describe_file(json, &set->sources.items[i]);
        }
    }
    jot_close(json, ']');
    jot_open(json, "functions", '[');
    for (size_t i = 0; program && i < program->functions.count; i++) {
        if (!program->functions.items[i]->is_library) {
            describe_function(json, program->functions.items[i]);
        }
    }
    jot_close(json, ']');
    jot_flag(json, "isListing", program && program->is_listing);
    jot_visible(json, "entry", program && program->main ? program->main->name : NULL);
    jot_visible(json, "call", subject->compile_options.call);
    jot_visible(json, "input", subject->run_options.input);
    jot_visible_list(json, "rules", program ? &program->rules : &(StringList){0});
    jot_close(json, '}');
}

static void describe_question(Text *json, const Question *question) {
    jot_open(json, NULL, '{');
    jot_string(json, "id", question->id);
    jot_score(json, "points", question->points);
    jot_visible(json, "prompt", question->prompt);
    const StringList rules = handout_own_rules(json->arena, question);
    jot_visible_list(json, "rules", &rules);
    jot_visible(json, "form", question->answer_form);
    jot_string(json, "input", input_names[question->kind->input]);
    jot_flag(json, "isVerbatim", question->kind->is_verbatim);
    const bool takes_several = question->tick_boxes.count > 0;
    jot_visible_list(json, "options", takes_several ? &question->tick_boxes : &question->options);
    jot_flag(json, "takesSeveral", takes_several);
    jot_visible_list(json, "otherRows", &question->other_rows);
    jot_string(json, "frameRemark", question->frame_remark);
    jot_open(json, "items", '[');
    for (size_t i = 0; i < question->items.count; i++) {
        jot_open(json, NULL, '{');
        jot_visible(json, "name", question->items.items[i].name);
        jot_visible_list(json, "options", &question->items.items[i].options);
        jot_close(json, '}');
    }
    jot_close(json, ']');
    jot_close(json, '}');
}

void describe_variant(Text *json, const Variant *variant) {
    jot_open(json, NULL, '{');
    jot_visible(json, "title", variant->title);
    jot_visible(json, "description", variant->description);
    jot_score(json, "points", variant->exercise->max_score);
    const StringList rules = handout_general_rules(json->arena, variant);
    jot_visible_list(json, "rules", &rules);
    describe_subject(json, "subject", variant->subject);
    jot_open(json, "questions", '[');
    for (size_t i = 0; i < variant->questions.count; i++) {
        describe_question(json, &variant->questions.items[i]);
    }
    jot_close(json, ']');
    jot_close(json, '}');
}
