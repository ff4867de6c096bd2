#include "grader/kinds/layout/judge.h"

#include "grader/answers/values/values.h"
#include "grader/diagnoses/diagnoses.h"

bool layout_counts_from_sp(const Question *question, const Plan *plan) {
    return !plan->has_frame_pointer ||
           string_equal(setting_text(question->settings, "from", ""), "sp");
}

static void diagnose_offset(Arena *arena, const LayoutKey *key, int64_t offset, Mark *mark) {
    const Place *found = plan_place_at(key->plan, offset);
    if (key->place.kind != SLOT_VARIABLE && found && found->kind != SLOT_VARIABLE &&
        found->kind != SLOT_UNNAMED && found->offset == offset) {
        diagnose_slip(arena, mark, "links-swapped");
    } else if (offset == key->packed) {
        diagnose_slip(arena, mark, "alignment-ignored");
    } else if (offset == -key->number) {
        diagnose_slip(arena, mark, "stack-grows-up");
    } else if (offset == key->number + (int64_t)key->place.size) {
        diagnose_slip(arena, mark, "offset-of-high-end");
    }
}

// An offset from the other register names the same place, and is as good.
static Reading judge_offset(Arena *arena, const Question *question, const LayoutKey *key,
                            const Answer *answer, Mark *mark, bool *is_right) {
    Offset offset = {0};
    const Reading reading = read_offset(arena, answer, &offset);
    const bool is_from_sp = offset.base == OFFSET_UNSTATED
                                ? layout_counts_from_sp(question, key->plan)
                                : offset.base == OFFSET_STACK_POINTER;
    const int64_t bytes =
        (int64_t)((uint64_t)offset.bytes + (uint64_t)(is_from_sp ? key->plan->bottom : 0));
    *is_right = bytes == key->number && (is_from_sp || key->plan->has_frame_pointer);
    if (reading.status == READ_OK && bytes != key->number) {
        diagnose_offset(arena, key, bytes, mark);
    }
    return reading;
}

Reading layout_judge(Arena *arena, const Question *question, const Item *item, const Answer *answer,
                     Mark *mark, bool *is_right) {
    const LayoutKey *key = item->key;
    if (key->measure == MEASURE_OFFSET) {
        return judge_offset(arena, question, key, answer, mark, is_right);
    }
    if (key->measure == MEASURE_HOLDER) {
        return items_judge_option(arena, item, answer, is_right);
    }
    int64_t number = 0;
    const Reading reading = read_bytes(arena, answer, &number);
    *is_right = number == key->number;
    if (reading.status == READ_OK && !*is_right && number == key->packed) {
        diagnose_slip(arena, mark, "alignment-ignored");
    }
    return reading;
}
