// An answer sheet from the bytes of a file. Students' files come here only in a confined child.
#ifndef GRADER_FILES_SHEET_FILE_H
#define GRADER_FILES_SHEET_FILE_H

#include "grader/marking/marking.h"

// Decodes the file, and reads it as JSON or YAML if it is that, and else as plain text. With NULL
// for the variant, it finds only the student.
Sheet sheet_file_read(Arena *arena, const Variant *variant, const SourceFile *file);

#endif
