// A result as each autograding platform reads it. After a fault of ours none of them gives a score,
// so that the platform reports a failed grader and not a zero.
#ifndef GRADER_LMS_RESULTS_H
#define GRADER_LMS_RESULTS_H

#include "grader/reports/report.h"

// For all of a result's text, before escaping. The tightest platform takes 100,000 characters.
enum {
    LMS_FEEDBACK_MAX_BYTES = 64 * 1024
};

void lms_write_gradescope(Text *text, const Result *result, const ReportStyle *style);
void lms_write_prairielearn(Text *text, const Result *result, const ReportStyle *style);
void lms_write_autolab(Text *text, const Result *result, const ReportStyle *style);
void lms_write_vpl(Text *text, const Result *result, const ReportStyle *style);
void lms_write_coderunner(Text *text, const Result *result, const ReportStyle *style);

#endif
