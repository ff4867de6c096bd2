// The process's memory map: each region with its addresses and what lies in it.
#ifndef GRADER_PICTURES_MAP_H
#define GRADER_PICTURES_MAP_H

#include "grader/answers/terms.h"
#include "reference/inspect.h"

void map_draw_text(Text *text, const Snapshot *snapshot, const RegionNames *names, bool has_colour);
void map_draw_svg(Text *text, const Snapshot *snapshot, const RegionNames *names,
                  const char *title);

#endif
