// What a program has that calls for a rule. It rests on the text alone, so it gives no answer away.
#ifndef GRADER_QUESTIONS_SURVEY_H
#define GRADER_QUESTIONS_SURVEY_H

#include "reference/program.h"

typedef struct Survey {
    unsigned topics; // RuleTopics
    unsigned kinds;  // a bit for each TypeKind
    bool has_unnamed;
    bool grows_frames;
} Survey;

Survey survey_program(const Program *program);

#endif
