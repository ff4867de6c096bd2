#include "grader/reports/html.h"
#include "grader/reports/platforms.h"

static const ReportFormat formats[] = {
    {.name = "text", .write = report_write_text},
    {.name = "json", .write = report_write_json},
    {.name = "html", .write = report_write_html},
    {.name = "gradescope", .write = report_write_gradescope, .is_for_platform = true},
    {.name = "prairielearn", .write = report_write_prairielearn, .is_for_platform = true},
    {.name = "autolab", .write = report_write_autolab, .is_for_platform = true},
    {.name = "vpl", .write = report_write_vpl, .is_for_platform = true},
    {.name = "coderunner", .write = report_write_coderunner, .is_for_platform = true},
};

const ReportFormat *report_format_at(size_t index) {
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}

const ReportFormat *report_format_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (string_equal(formats[i].name, name)) {
            return &formats[i];
        }
    }
    return NULL;
}
