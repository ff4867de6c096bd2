#include "grader/reports/report.h"

static const ReportFormat formats[] = {
    {.name = "text", .write = report_write_text},
    {.name = "json", .write = report_write_json},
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
