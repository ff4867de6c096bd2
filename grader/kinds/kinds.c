#include "grader/kinds/kinds.h"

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
    ROW(sharing_kind)       \
    ROW(dispatch_kind)      \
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

DECLARE(swift_placement_kind)
DECLARE(swift_layout_kind)
DECLARE(swift_lifetime_kind)

// What a Swift program can be asked. The other kinds need a frame layout, which Swift does not fix.
static const QuestionKind *const swift_kinds[] = {
    &trace_kind,           &max_frames_kind, &calls_kind,    &output_kind,         &returns_kind,
    &swift_placement_kind, &frames_kind,     &snapshot_kind, &sharing_kind,        &dispatch_kind,
    &swift_layout_kind,    &choice_kind,     &fault_kind,    &swift_lifetime_kind,
};

const QuestionKind *question_kind_for(const QuestionKind *kind, const Program *program) {
    if (!program || !program->is_swift) {
        return kind;
    }
    for (size_t i = 0; i < COUNT_OF(swift_kinds); i++) {
        if (string_equal(swift_kinds[i]->name, kind->name)) {
            return swift_kinds[i];
        }
    }
    return NULL;
}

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
