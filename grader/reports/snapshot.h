// Memory at one moment, as JSON.
#ifndef GRADER_REPORTS_SNAPSHOT_H
#define GRADER_REPORTS_SNAPSHOT_H

#include "reference/inspect.h"

#include <jansson.h>

// The caller releases it.
json_t *report_snapshot_json(Arena *arena, const Snapshot *snapshot);

#endif
