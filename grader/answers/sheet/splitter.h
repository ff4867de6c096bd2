// The state of splitting a sheet, and the tests of whether a line that looks like a heading is one.
#ifndef GRADER_ANSWERS_SHEET_SPLITTER_H
#define GRADER_ANSWERS_SHEET_SPLITTER_H

#include "grader/answers/sheet/lines.h"
#include "grader/answers/words/tokens.h"

// What is known of one id over the part of the sheet that is being split.
typedef struct IdLines {
    size_t proper_count;
    size_t seen_count; // of those, so far
    size_t misspelt_count;
    size_t loose_count;
    size_t caption_count;
    const char *caption; // the last line that only looked like its heading, as written; or NULL
    bool is_named;       // by any heading but a label
    int least_indentation;
} IdLines;

// The answers of one rank, and the end of each one's chain of repeats.
typedef struct AnswerSet {
    Answer *answers;
    Answer **lasts;
} AnswerSet;

typedef struct Splitter {
    Arena *arena;
    const SheetForm *form;
    const SheetLine *lines;
    size_t end;
    IdLines *ids;
    bool takes_labels;
    bool has_backtrace;
    Sheet sheet;
    AnswerSet *given;
    AnswerSet drafts;       // above the blank sheet, or under a number where the id is used as well
    const SheetLine *stray; // the first that is under no heading and may be an answer
    const SheetLine *trailing; // the same, for one that only seems to end another answer
    const SheetLine **remarks; // by a part's first question: its heading, if that says more
    int student_indentation;

    bool has_text;                 // in the open answer
    bool is_listed;                // the headings have bullets
    bool is_asked;                 // so an `A:` may start it
    Answer *answer;                // that is open, or NULL
    const SheetQuestion *question; // whose heading came last, or NULL
    int indentation;               // of its id
    int body_indentation;          // of its first line under the id; -1 before there is one
    size_t *inner_counts;          // by id: lines of this answer that looked like that id's
    LIST_OF(size_t) options;       // its lines that are options of the handout
    const Opener *label;           // the last that was a heading
    const Opener *step;            // the last that was a step of a list in this answer
    size_t part_start;             // the first question of the part whose heading came last
    size_t label_offset;           // where a part's questions are numbered from 1

    bool is_copying; // the lines just before are from the handout

    bool is_in_fence;
    bool fence_holds_id;
    bool fence_is_verbatim;
} Splitter;

// How many of the question's inner names start with this one.
size_t splitter_count_inner_names(const SheetQuestion *question, const char *name);
// Whether a line that starts with an id is nevertheless part of the open answer.
bool splitter_is_inner_line(Splitter *splitter, const Opener *opener, int indentation);
// Whether `2.` or `(b)` heads that question, rather than a step of a list in the open answer.
bool splitter_is_heading(const Splitter *splitter, size_t index, size_t number);
// An unknown `word:` back at the margin is not part of an answer that is indented.
bool splitter_leaves_answer(const Splitter *splitter, const Opener *opener, int indentation);
// The one question with no heading that has an item of this name, or the count of questions.
size_t splitter_find_owner(const Splitter *splitter, const char *name);
// `Name: A Sample` on top, or under the answers, is no second answer to a question `name`.
bool splitter_is_title(const Splitter *splitter, const Opener *opener);
// "Calls:" and "Depth | Call" head parts of a trace, though there be questions of those names.
bool splitter_is_caption(Splitter *splitter, size_t index);
// Counts the headings from `start` to the splitter's end.
void splitter_survey(Splitter *splitter, size_t start);

void splitter_add_line(Splitter *splitter, const SheetLine *source, AnswerLine line);

// The tokens in which those below look. A copy, a comment, code or a very long line has none.
const Token *splitter_own_words(const Splitter *splitter, const SheetLine *line);
// "Edit: depth should be 4" puts that question's answer in doubt, wherever it stands.
void splitter_note_correction(Splitter *splitter, const SheetLine *line, const Token *words);
// So does "P.S. for question 2 I meant c", and it may be no part of the answer that it follows.
void splitter_note_reference(Splitter *splitter, const SheetLine *line, const Token *words);
const AnswerLine *as_answer_line(Arena *arena, const SheetLine *line);

#endif
