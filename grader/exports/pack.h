// Files into an archive in memory, by libarchive. The same files give the same bytes.
#ifndef GRADER_EXPORTS_PACK_H
#define GRADER_EXPORTS_PACK_H

#include "grader/exports/target.h"

Text pack_zip(Arena *arena, const Bundle *files);
Text pack_tar(Arena *arena, const Bundle *files);

#endif
