// The key of one item of a layout question, and how an answer is compared with it.
#ifndef GRADER_KINDS_LAYOUT_JUDGE_H
#define GRADER_KINDS_LAYOUT_JUDGE_H

#include "grader/kinds/layout/plan.h"
#include "grader/questions/items.h"

typedef enum Measure {
    MEASURE_OFFSET,
    MEASURE_BYTES,
    MEASURE_HOLDER,
} Measure;

typedef struct LayoutKey {
    Measure measure;
    int64_t number; // an offset is from FP
    int64_t packed; // the number if nothing were padded
    const Plan *plan;
    Place place;
} LayoutKey;

bool layout_counts_from_sp(const Question *question, const Plan *plan);
ItemJudge layout_judge;

#endif
