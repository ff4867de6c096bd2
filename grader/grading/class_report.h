// report.html: the instructor's view of a class.
#ifndef GRADER_GRADING_CLASS_REPORT_H
#define GRADER_GRADING_CLASS_REPORT_H

#include "grader/grading/tally.h"

void class_report_write(Text *text, const Tally *tally, const Download *download);

#endif
