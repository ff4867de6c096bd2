#include "grader/questions/question.h"

// In the order in which `new` proposes them. Each is defined in the file of its name.
#define QUESTION_KINDS(ROW) \
    ROW(trace_kind)         \
    ROW(max_frames_kind)    \
    ROW(calls_kind)         \
    ROW(output_kind)        \
    ROW(returns_kind)       \
    ROW(placement_kind)     \
    ROW(frames_kind)        \
    ROW(snapshot_kind)      \
    ROW(lifetime_kind)      \
    ROW(layout_kind)        \
    ROW(arguments_kind)     \
    ROW(registers_kind)     \
    ROW(stack_bytes_kind)   \
    ROW(overflow_kind)      \
    ROW(choice_kind)        \
    ROW(fault_kind)         \
    ROW(write_kind)

#define DECLARE(kind) extern const QuestionKind kind;
#define ADDRESS(kind) &(kind),

QUESTION_KINDS(DECLARE)

static const QuestionKind *const kinds[] = {QUESTION_KINDS(ADDRESS)};

const QuestionKind *question_kind_at(size_t index) {
    return index < COUNT_OF(kinds) ? kinds[index] : NULL;
}

const QuestionKind *question_kind_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (string_equal_ignoring_case(kinds[i]->name, name)) {
            return kinds[i];
        }
    }
    return NULL;
}
