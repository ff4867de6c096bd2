// Marks a whole class, and stages all the files that result.
#ifndef GRADER_WHOLE_CLASS_GRADING_H
#define GRADER_WHOLE_CLASS_GRADING_H

#include "grader/files/output_folder.h"
#include "grader/whole_class/returning/feedback_zip.h"
#include "grader/whole_class/returning/gradebook.h"
#include "grader/whole_class/tally.h"

enum {
    GRADING_RESERVED_BYTES = 32 * 1024 * 1024 // to keep a class in one piece of its arena
};

typedef struct Grading {
    const Class *class;
    Gradebook *gradebook; // or NULL
    OutputFolder *output;
    size_t jobs;
    PairList options; // for the record

    // Set by grading_run:
    const FeedbackZip *zip; // or NULL
    Tally tally;
    const char *problem; // why the files could not be written, or the exercise's error
    int signal;          // that asked the program to end, or 0
} Grading;

// Returns whether the files are ready to be committed. `arena` is for the class alone, and must not
// hold the exercise: its large pieces are missing from the processes that read sheets.
bool grading_run(Arena *arena, Grading *grading);

#endif
