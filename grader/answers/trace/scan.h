// Finds the frames and the verbs on each line of a trace, whatever its notation.
#ifndef GRADER_ANSWERS_TRACE_SCAN_H
#define GRADER_ANSWERS_TRACE_SCAN_H

#include "grader/answers/trace/line.h"

TraceLines trace_scan(Labeller *labeller, const Answer *answer);

#endif
