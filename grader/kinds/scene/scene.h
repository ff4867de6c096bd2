// What the kinds share that ask about one moment, or about bytes and addresses.
#ifndef GRADER_KINDS_SCENE_SCENE_H
#define GRADER_KINDS_SCENE_SCENE_H

#include "grader/answers/values/values.h"
#include "grader/questions/question.h"
#include "reference/conventions/rules.h"

enum {
    SCENE_MAX_FRAMES = 10000
};

#define SCENE_AT_HELP \
    "The moment: peak (the default), end, line 7, call foo(1), return foo(1), print n=2 or @name."
#define SCENE_AT_SETTING \
    { .name = "at", .type = SETTING_TEXT, .help = SCENE_AT_HELP }

// The machine at the question's `at`.
typedef struct Scene {
    const Moment *moment;
    const char *when; // "just before line 7 runs for the first time"
    size_t depth;
    uint64_t stack_bytes;
    const Snapshot *snapshot; // NULL past SCENE_MAX_FRAMES
} Scene;

// The question's `at`, or `peak` if it has none.
const Tree *scene_at(const Question *question);
// Also sets the question's snapshot, and states the order of evaluation and, under the author's own
// prompt, the moment.
Scene scene_visit(const Reporter *reporter, Question *question);
// The same, and reports an error if there is no snapshot.
Scene scene_capture(const Reporter *reporter, Question *question);
size_t scene_count_frames(const Snapshot *snapshot, const Function *function);

// States the RuleTopics that this program needs. A listing's rules are printed with its text.
void scene_add_convention_rules(Question *question, unsigned topics);
// States all that decides how many bytes the frames of a run take.
void scene_add_size_rules(Question *question, unsigned more_topics);
// The same for their addresses. Reports an error if a library's frame lies among them.
void scene_add_address_rules(const Reporter *reporter, Question *question,
                             const Snapshot *snapshot);
void scene_add_leftover_rule(Question *question);
// The bytes of main's frame if the exercise leaves main out, which it then states; else 0.
uint64_t scene_uncounted_bytes(Question *question);

// Reports an error for a kind that needs the variables which a listing does not have.
void scene_refuse_listing(const Reporter *reporter, const Question *question);
// The one of a setting's names that the author used, or NULL. The names end in NULL.
const Tree *scene_find_setting(const Reporter *reporter, const Question *question,
                               const char *const *names);

// Whether the program's text and the printed rules fix the value, and it is short enough to write.
bool scene_can_ask_value(Arena *arena, const Snapshot *snapshot, const Value *value);
// Reads a value and compares it with the machine's, as an ItemJudge does.
Reading scene_judge_value(Arena *arena, const Question *question, const Answer *answer,
                          const Value *value, Mark *mark, bool *is_right);
// Adds its frame to the text of each pointer that needs one, and states how. False if none does.
bool scene_name_frames(Arena *arena, Question *question, Value *value);
// For a value that matches: whether each pointer in it also means the right frame.
bool scene_frames_agree(Arena *arena, const Question *question, const WrittenValue *written,
                        const Value *value);
// States how values are written.
void scene_add_value_rules(Question *question);
// The value with what popped frames left in place of each unset part.
Value scene_with_leftovers(Arena *arena, const Value *value);

// For `propose`: the program's own function with most variables, or most parameters; or NULL.
const Function *scene_richest_function(const Program *program, bool counts_locals);

#endif
