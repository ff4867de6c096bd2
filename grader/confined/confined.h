// The one way from a student's files to a result. Their bytes are handled only in confined
// children, and what comes back is checked.
#ifndef GRADER_CONFINED_CONFINED_H
#define GRADER_CONFINED_CONFINED_H

#include "grader/exercises/handout_code.h"
#include "grader/marking/result.h"
#include "grader/submissions/intake.h"

// Holds what submissions to one exercise share: its variants, and the choice of compiler.
typedef struct Confiner Confiner;

// Workers forked later may use it too, but only the opener closes it.
Confiner *confiner_open(Arena *arena);
void confiner_close(Confiner *confiner);

// Names a file or folder that the compiler must be unable to read: the exercise, the submissions,
// the results.
void confiner_add_secret(Confiner *confiner, const char *path);
// Makes the exercise a secret, and starts any process that marking it needs, for workers to share.
void confiner_admit(Confiner *confiner, const Exercise *exercise);

// Built once and kept while it is among the last few dozen used, so mark a class in order of
// variant. Returns NULL and fills `error` if the exercise is bad.
const Variant *confiner_variant(Confiner *confiner, const Exercise *exercise,
                                ParameterValues values, Diagnostic *error);

// Gives up a variant that is not expected to be needed again, since each that is kept slows a fork.
void confiner_drop_variant(Confiner *confiner, const Variant *variant);

typedef struct Submission {
    const Handin *handin;
    const char *student;           // whose variant it answers; NULL for the default variant
    const ParameterValues *values; // or NULL; if given, they and nothing else pick the variant
    bool follows_sheet;            // with no student, the sheet's `student:` line picks the variant
    FeedbackLevel level;
    const char *encoding; // of files that are not Unicode, or NULL
    // What a person says that the student meant, or NULL: for the whole sheet, and by question.
    const char *sheet_transcription;
    const char *const *transcriptions;
    bool keeps_files; // the list of files is to have their bytes and text
} Submission;

typedef struct Marked {
    // Always whole. Its student is the one whose variant was wanted. After a fault of ours, the
    // questions affected have STATUS_ERROR; for files that cannot be read, STATUS_UNREADABLE.
    Result result;
    // The one marked against, which is the one on the sheet's `handout:` line if that can be found.
    // It lasts as those from confiner_variant do.
    const Variant *variant;
    const char *sheet_student; // from the sheet's `student:` line, or NULL
    const char *sheet_code;    // from its `handout:` line, or NULL
    CodeFit fit;               // of that code to the student; CODE_OWN if there is none
    IntakeFileList files;
    // Why a person has to look at the files, which the result also says; or NULL. A question that
    // is blank may then be answered there.
    const char *review;
    const char *failure; // what went wrong on our side, if any question has STATUS_ERROR
    bool has_answers;
    bool has_unread_note; // the result's last note is about a file that was not read
    bool is_program;      // a program gave every answer, so whose variant it is did not matter
} Marked;

// Returns false and fills `error` only if the exercise is bad. `marked` lives in `arena`, and
// borrows from the exercise alone.
bool confined_mark(Arena *arena, Confiner *confiner, const Exercise *exercise,
                   const Submission *submission, Marked *marked, Diagnostic *error);

// Takes the marks away, and leaves the reason in their place.
void confined_withdraw_marks(Arena *arena, Marked *marked, const char *reason);
// Why a sheet whose code is CODE_UNKNOWN needs a person.
const char *confined_describe_unknown_code(Arena *arena, const Marked *marked);

#endif
