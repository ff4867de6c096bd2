#include "grader/answers/sheet/sheet.h"

#include "grader/answers/reading.h"
#include "grader/answers/sheet/splitter.h"
#include "grader/answers/words/tokens.h"
#include "reference/base/message.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NOTES = 10,
};

static bool is_fence(const char *exact) {
    const char *text = plain_skip_spaces(exact);
    if (!string_starts_with(text, "```") && !string_starts_with(text, "~~~")) {
        return false;
    }
    return !*plain_skip_spaces(plain_skip_word(plain_skip_spaces(text + strspn(text, "`~"))));
}

static bool has_fence_after(const Splitter *splitter, size_t index) {
    while (++index < splitter->end) {
        if (is_fence(splitter->lines[index].exact)) {
            return true;
        }
    }
    return false;
}

static void add_note(Splitter *splitter, const char *note) {
    if (splitter->sheet.notes.count < MOST_NOTES) {
        LIST_APPEND(splitter->arena, &splitter->sheet.notes, note);
    }
}

// Whether it holds nothing, or only the blank sheet's `name:` lines.
static bool attempt_is_bare(const Answer *answer) {
    for (size_t i = 0; i < answer->lines.count; i++) {
        if (!answer_line_is_empty(&answer->lines.items[i]) &&
            !string_ends_with(answer->lines.items[i].plain, ":")) {
            return false;
        }
    }
    return true;
}

static bool is_unanswered(const Answer *answer) {
    while (answer->repeat && attempt_is_bare(answer)) {
        answer = answer->repeat;
    }
    return attempt_is_bare(answer);
}

static void take_header(Splitter *splitter, const Opener *opener, int indentation) {
    const char *id = opener->rest;
    const char *end = id + strlen(id);
    if (plain_is_one_of(*id, "\"'") && end - id >= 2 && end[-1] == *id) {
        id++;
        end--;
    }
    // `Student: A Sample` above the blank sheet's own line is a name, so lower case comes first.
    const int rank = indentation * 2 + !string_equal(opener->name, "student");
    if (end > id && *id != '#' && string_equal_ignoring_case(opener->name, "handout")) {
        splitter->sheet.handout = plain_trim(splitter->arena, id, end);
    } else if (end > id && *id != '#' && rank < splitter->student_indentation) {
        splitter->sheet.student = plain_trim(splitter->arena, id, end);
        splitter->student_indentation = rank;
    }
    splitter->answer = NULL;
}

static void pass_fence(Splitter *splitter, size_t index) {
    const bool ends_answer = splitter->fence_holds_id || splitter->fence_is_verbatim;
    splitter->is_in_fence = !splitter->is_in_fence;
    splitter->fence_holds_id = false;
    splitter->fence_is_verbatim = splitter->is_in_fence && splitter->answer &&
                                  splitter->question->is_verbatim && !splitter->has_text &&
                                  has_fence_after(splitter, index);
    if (ends_answer) {
        splitter->answer = NULL;
    }
}

// YAML's `|` or `>-`, with the text on the lines below.
static bool is_block_indicator(const Splitter *splitter, const char *rest, size_t index) {
    return plain_is_one_of(*rest, "|>") && !rest[1 + strspn(rest + 1, "+-")] &&
           index + 1 < splitter->end &&
           plain_indentation(splitter->lines[index + 1].plain) > splitter->indentation;
}

static void start_answer(Splitter *splitter, const SheetLine *line, const AnswerSet *set,
                         size_t question) {
    const Opener *opener = line->opener;
    Answer **last = &set->lasts[question];
    if (*last && !answer_is_blank(*last)) {
        *last = (*last)->repeat = ARENA_NEW(splitter->arena, Answer);
    }
    splitter->answer = *last = *last ? *last : &set->answers[question];
    *splitter->answer = (Answer){.line = line->number, .name = opener->name};
    splitter->question = &splitter->form->questions[question];
    splitter->indentation = plain_indentation(line->plain);
    splitter->body_indentation = -1;
    splitter->step = NULL;
    splitter->has_text = false;
    splitter->is_asked = *plain_skip_spaces(line->plain) == 'Q' &&
                         (!*opener->name || !splitter->question->option_count);
    splitter->is_copying = line->is_handout;
    splitter->ids[question].seen_count += opener->kind == OPENER_PROPER;
    splitter->options.count = 0;
    splitter->fence_holds_id = splitter->is_in_fence;
    splitter->sheet.names_a_question = true;
    memset(splitter->inner_counts, 0, (splitter->form->question_count + 1) * sizeof(size_t));
}

const AnswerLine *as_answer_line(Arena *arena, const SheetLine *line) {
    const AnswerLine copy =
        line ? (AnswerLine){.exact = line->exact, .plain = line->plain, .number = line->number}
             : (AnswerLine){0};
    return line ? memcpy(ARENA_NEW(arena, AnswerLine), &copy, sizeof copy) : NULL;
}

static void open_answer(Splitter *splitter, size_t index, size_t question) {
    const SheetLine *line = &splitter->lines[index];
    const Opener *opener = line->opener;
    const bool is_draft = opener->kind <= OPENER_NUMBERED && splitter->ids[question].proper_count;
    const AnswerSet *set = is_draft ? &splitter->drafts : splitter->given;
    // A heading that is weak, or an item of a list, may be part of the answer before it.
    const bool is_weak = opener->kind == OPENER_LOOSE || opener->kind == OPENER_MISSPELT;
    const bool is_listed = plain_is_one_of(*plain_skip_spaces(line->plain), "-*") &&
                           plain_is_space(plain_skip_spaces(line->plain)[1]) &&
                           !splitter->is_listed;
    splitter->is_listed |= is_listed && !splitter->answer;
    if (splitter->answer && ((is_weak && !splitter->has_text && *opener->rest) || is_listed)) {
        splitter->answer->stray = as_answer_line(splitter->arena, line);
    }
    start_answer(splitter, line, set, question);
    if (opener->kind == OPENER_MISSPELT) {
        add_note(splitter, SAY(splitter->arena, "Line {line}: took {written} to mean \"{id}\".",
                               WITH("line", line->number),
                               WITH("written", plain_quote(splitter->arena, opener->name)),
                               WITH("id", splitter->question->id)));
    }
    // "Q1 + Q2" may head the answers to both.
    if (plain_is_one_of(*opener->rest, "+&,/~-") || plain_match(opener->rest, "and")) {
        const char *next =
            plain_skip_spaces(plain_skip_word(opener->rest) + !plain_is_letter(*opener->rest));
        const bool is_joint =
            opener_find(splitter->arena, splitter->form, splitter->question, next).kind >=
            OPENER_NUMBERED;
        splitter->trailing = is_joint && !splitter->trailing ? line : splitter->trailing;
    }
    // A list may start beside the heading.
    Opener *first = ARENA_NEW(splitter->arena, Opener);
    *first = opener_find(splitter->arena, splitter->form, splitter->question, opener->rest);
    splitter->step = first->kind == OPENER_LABEL && !first->question && *first->rest ? first : NULL;
    const char *exact = opener_exact_rest(opener, line->exact);
    if (is_fence(exact)) {
        pass_fence(splitter, index);
    } else if (*exact && !line->is_handout && !is_block_indicator(splitter, opener->rest, index)) {
        splitter_add_line(splitter, line,
                          (AnswerLine){.exact = exact,
                                       .plain = opener->rest,
                                       .number = line->number,
                                       .is_beside_id = true});
    }
}

static bool take_label(Splitter *splitter, size_t index) {
    const Opener *label = splitter->lines[index].opener;
    if (!splitter->answer && label->question < splitter->part_start && label->question == 0) {
        splitter->label_offset = splitter->part_start;
    }
    const size_t number = label->question + splitter->label_offset;
    if (!splitter_is_heading(splitter, index, number)) {
        const bool is_listed =
            !label->question || (splitter->step && label->question == splitter->step->question + 1);
        splitter->step = is_listed ? label : splitter->step;
        return false;
    }
    if (splitter->answer && splitter->question->is_drawn && !splitter->label) {
        // Only a guess says that the first label on the sheet is no step of this answer.
        splitter->answer->stray = as_answer_line(splitter->arena, &splitter->lines[index]);
    }
    splitter->label = label;
    open_answer(splitter, index, number);
    return true;
}

// An item's line opens its question, unless it may be part of the long answer that it stands in.
static void take_item(Splitter *splitter, const SheetLine *line) {
    const size_t owner = splitter_find_owner(splitter, line->opener->name);
    if (owner == splitter->form->question_count || line->is_handout || line->is_program) {
        return;
    }
    const char *text = plain_skip_bullet(line->plain);
    const bool is_own_item =
        splitter->answer &&
        splitter_count_inner_names(splitter->question,
                                   plain_trim(splitter->arena, text, text + strcspn(text, ":")));
    if (splitter->answer &&
        (splitter->question->is_drawn || splitter->question->is_verbatim || is_own_item)) {
        splitter->trailing = splitter->trailing ? splitter->trailing : line;
    } else {
        start_answer(splitter, line, splitter->given, owner);
    }
}

static void take_unknown(Splitter *splitter, const SheetLine *line) {
    if (splitter->answer && line->opener->mark == ':' &&
        splitter_leaves_answer(splitter, line->opener, plain_indentation(line->plain))) {
        add_note(splitter, SAY(splitter->arena, "Line {line}: no question is called {name}.",
                               WITH("line", line->number),
                               WITH("name", plain_quote(splitter->arena, line->opener->name))));
        splitter->answer = NULL;
    }
}

// Returns false if the line is ordinary text after all.
static bool take_opener(Splitter *splitter, size_t index) {
    const SheetLine *line = &splitter->lines[index];
    const Opener *opener = line->opener;
    const int indentation = plain_indentation(line->plain);
    if (opener->kind == OPENER_LABEL) {
        return !line->is_handout && take_label(splitter, index);
    }
    if (splitter_is_title(splitter, opener)) {
        splitter->answer = NULL;
        return true;
    }
    if (splitter_is_caption(splitter, index)) {
        return false;
    }
    const IdLines *id = &splitter->ids[opener->question];
    // The `call:` that starts many lines of a trace is no slip for `calls:`.
    if (opener->kind == OPENER_UNKNOWN ||
        (opener->kind == OPENER_MISSPELT && (id->proper_count || id->misspelt_count > 1))) {
        take_item(splitter, line);
        take_unknown(splitter, line);
        return false;
    }
    const bool is_echo = opener->kind == OPENER_NUMBERED && !*opener->name && splitter->answer &&
                         splitter->question == &splitter->form->questions[opener->question];
    if (is_echo && !splitter->has_text) {
        if (*opener->rest && !line->is_handout) {
            splitter_add_line(splitter, line,
                              (AnswerLine){.exact = opener->rest,
                                           .plain = opener->rest,
                                           .number = line->number,
                                           .is_beside_id = true});
        }
        return true;
    }
    if ((opener->kind == OPENER_LOOSE &&
         (id->proper_count || line->is_program || line->is_handout)) ||
        (splitter->answer && !line->is_handout &&
         splitter_is_inner_line(splitter, opener, indentation))) {
        return false;
    }
    if (opener->kind == OPENER_HEADER) {
        take_header(splitter, opener, indentation);
    } else if (opener->kind == OPENER_PART) {
        splitter->answer = NULL;
        splitter->part_start = opener->question;
        splitter->label_offset = 0;
        if (*opener->rest && !line->is_handout) {
            splitter->remarks[opener->question] = line;
        }
    } else {
        // The same prompt again heads the next question that has it.
        const SheetQuestion *next = is_echo ? splitter->question + 1 : NULL;
        const bool is_shared = is_echo &&
                               next < splitter->form->questions + splitter->form->question_count &&
                               string_equal(next->prompt, next[-1].prompt);
        const bool is_relative = *opener->name && opener->kind == OPENER_NUMBERED &&
                                 opener->question < splitter->part_start;
        const size_t question = opener->question + (is_relative ? splitter->part_start : is_shared);
        open_answer(splitter, index,
                    question < splitter->form->question_count ? question : opener->question);
    }
    return true;
}

// "Best," and "Thanks!" end the last answer, so the name under them is no part of it.
static bool signs_off(const Splitter *splitter, const SheetLine *line) {
    const Meaning *meaning = NULL;
    const char *text = plain_skip_spaces(line->plain);
    const char *rest = splitter->answer && splitter->has_text && !splitter->question->is_code &&
                               !splitter->fence_is_verbatim
                           ? lexicon_match(text, &meaning)
                           : NULL;
    return rest && memchr(meaning->senses, SENSE_COURTESY, MOST_SENSES) &&
           (*rest == ',' || !rest[strspn(rest, ".! ")] ||
            plain_match(plain_skip_spaces(rest), "for")) &&
           !strpbrk(rest, "0123456789:=") && !splitter_count_inner_names(splitter->question, text);
}

static void split(Splitter *splitter, size_t start, size_t end, AnswerSet *given) {
    splitter->end = end;
    splitter->given = given;
    splitter->answer = NULL;
    splitter->student_indentation = INT_MAX;
    splitter_survey(splitter, start);
    for (size_t index = start; index < end; index++) {
        const SheetLine *line = &splitter->lines[index];
        const bool is_printed_rule = splitter->answer && splitter->question->is_verbatim &&
                                     *plain_skip_spaces(line->exact) == '~' &&
                                     splitter_count_inner_names(splitter->question, "~~~") > 0;
        splitter->answer = line->is_code || signs_off(splitter, line) ? NULL : splitter->answer;
        const Token *words = splitter_own_words(splitter, line);
        splitter_note_correction(splitter, line, words);
        if (is_fence(line->exact) && !is_printed_rule) {
            pass_fence(splitter, index);
            continue;
        }
        if (line->opener && !splitter->fence_is_verbatim && take_opener(splitter, index)) {
            continue;
        }
        splitter_note_reference(splitter, line, words);
        if (splitter->answer) {
            splitter_add_line(
                splitter, line,
                (AnswerLine){.exact = line->exact, .plain = line->plain, .number = line->number});
        } else if (!splitter->stray && !line->is_handout && !line->is_program &&
                   sheet_line_may_answer(splitter->arena, splitter->form, line->plain)) {
            splitter->stray = line;
        }
    }
}

// A second `trace:` may be meant for another part's question of that name, which has no heading.
static void doubt_repeat(const Splitter *splitter, size_t index) {
    const SheetForm *form = splitter->form;
    const Answer *repeat = splitter->sheet.answers[index].repeat;
    const char *name = strchr(form->questions[index].id, '.');
    for (size_t i = 0; name && repeat && !strchr(repeat->name, '.') && i < form->question_count;
         i++) {
        if (!splitter->sheet.answers[i].line && string_ends_with(form->questions[i].id, name) &&
            answer_first_line(repeat)) {
            Answer *other = &splitter->sheet.answers[i];
            other->stray = answer_first_line(repeat);
            splitter->sheet.answers[index].problem =
                reading_unplaced(splitter->arena, other->stray, form->questions[index].id).message;
        }
    }
}

// A draft stands in for an answer that is left empty. Beside one that is not, it is another
// reading.
static void conclude(Splitter *splitter) {
    for (size_t i = 0; i < splitter->form->question_count; i++) {
        doubt_repeat(splitter, i);
    }
    for (size_t i = 0; i < splitter->form->question_count; i++) {
        Answer *answer = &splitter->sheet.answers[i];
        const Answer *draft = splitter->drafts.lasts[i] ? &splitter->drafts.answers[i] : NULL;
        const bool has_draft = draft && !is_unanswered(draft);
        if (has_draft && is_unanswered(answer)) {
            *answer = *draft;
        } else if (has_draft) {
            answer->draft = draft;
        }
        answer->stray = answer->draft ? answer_first_line(answer->draft)
                        : answer->stray
                            ? answer->stray
                            : as_answer_line(splitter->arena, splitter->stray || answer->line
                                                                  ? splitter->stray
                                                                  : splitter->trailing);
    }
}

// What follows a part's name is its title, unless it gives a number or the part has no answer.
static void weigh_remark(Splitter *splitter, size_t first) {
    const SheetQuestion *questions = splitter->form->questions;
    const SheetLine *line = splitter->remarks[first];
    const char *remark = line->opener->rest + (*line->opener->rest == '(');
    const size_t length = opener_part_length(questions[first].id) + 1;
    bool has_answer = false;
    size_t end = first;
    for (; end < splitter->form->question_count &&
           strncmp(questions[end].id, questions[first].id, length) == 0;
         end++) {
        has_answer |= !is_unanswered(&splitter->sheet.answers[end]);
    }
    const bool may_answer =
        !has_answer || (strpbrk(remark, "0123456789") &&
                        sheet_line_may_answer(splitter->arena, splitter->form, remark));
    for (size_t i = first; i < end && may_answer; i++) {
        Answer *answer = &splitter->sheet.answers[i];
        answer->stray = answer->stray ? answer->stray : as_answer_line(splitter->arena, line);
    }
}

// Only a text with no heading at all can be the answer to a lone question.
static void give_whole_text(Splitter *splitter, size_t count) {
    splitter->question = splitter->form->questions;
    splitter->answer = splitter->sheet.answers;
    splitter->answer->line = splitter->stray->number;
    for (const SheetLine *line = splitter->stray; line < splitter->lines + count; line++) {
        if (!is_fence(line->exact) && (!line->opener || line->opener->kind != OPENER_HEADER)) {
            splitter_add_line(
                splitter, line,
                (AnswerLine){.exact = line->exact, .plain = line->plain, .number = line->number});
        }
    }
    splitter->stray = splitter->trailing = NULL;
}

// A program whose comments answer nothing, or that prints a sheet itself, is no sheet.
static Sheet settle_source(Arena *arena, const SheetForm *form, const SheetLines *lines,
                           Sheet sheet, const char *text) {
    bool has_answer = false;
    Answer *code = NULL;
    for (size_t i = 0; i < form->question_count; i++) {
        has_answer |= !form->questions[i].is_code && !is_unanswered(&sheet.answers[i]);
        code = form->questions[i].is_code ? &sheet.answers[i] : code;
    }
    if (!has_answer || lines->prints_id) {
        memset(sheet.answers, 0, form->question_count * sizeof *sheet.answers);
        return (Sheet){.answers = sheet.answers};
    }
    if (code && is_unanswered(code)) {
        *code = answer_from_text(arena, text, 1);
    }
    return sheet;
}

static AnswerSet new_answer_set(Arena *arena, size_t count) {
    return (AnswerSet){ARENA_ARRAY(arena, Answer, count + 1),
                       ARENA_ARRAY(arena, Answer *, count + 1)};
}

Sheet sheet_read(Arena *arena, const SheetForm *form, const char *text, size_t length) {
    const SheetLines lines = sheet_lines_read(arena, form, text, length);
    AnswerSet given = new_answer_set(arena, form->question_count);
    Splitter splitter = {.arena = arena,
                         .form = form,
                         .lines = lines.list.items,
                         .sheet.answers = given.answers,
                         .drafts = new_answer_set(arena, form->question_count),
                         .remarks = ARENA_ARRAY(arena, const SheetLine *, form->question_count + 1),
                         .inner_counts = ARENA_ARRAY(arena, size_t, form->question_count + 1)};
    size_t heading = 0;
    while (heading < lines.list.count &&
           !sheet_is_heading(arena, plain_skip_spaces(lines.list.items[heading].plain))) {
        heading++;
    }
    heading = heading < lines.list.count ? heading : 0;
    split(&splitter, 0, heading, &splitter.drafts);
    split(&splitter, heading, lines.list.count, &given);
    if (form->question_count == 1 && !splitter.sheet.names_a_question && splitter.stray &&
        !lines.is_source) {
        give_whole_text(&splitter, lines.list.count);
    }
    splitter.stray = splitter.stray ? splitter.stray : lines.guess;
    conclude(&splitter);
    for (size_t i = 0; i < form->question_count; i++) {
        if (splitter.remarks[i]) {
            weigh_remark(&splitter, i);
        }
    }
    for (size_t i = 0; lines.is_cut_short && i < form->question_count; i++) {
        splitter.sheet.answers[i] =
            (Answer){.line = SHEET_MAX_LINES + 1,
                     .problem = SAY(arena, "A sheet can have {limit} lines.",
                                    WITH("limit", SHEET_MAX_LINES))};
    }
    return lines.is_source ? settle_source(arena, form, &lines, splitter.sheet,
                                           string_copy(arena, text, length))
                           : splitter.sheet;
}

void sheet_write_answer(Text *sheet, const char *id, const char *text) {
    const StringList lines = plain_split_lines(sheet->arena, text, strlen(text));
    text_printf(sheet, "%s:", id);
    if (lines.count == 1 && !strchr(text, ':') && !plain_is_space(*text)) {
        text_printf(sheet, " %s\n", lines.items[0]);
        return;
    }
    text_append(sheet, "\n");
    for (size_t index = 0; index < lines.count; index++) {
        text_printf(sheet, "%s%s\n", *lines.items[index] ? "  " : "", lines.items[index]);
    }
}
