// Adds a line to the open answer, less what is only copied.
#include "grader/answers/sheet/splitter.h"

#include "grader/answers/reading.h"

#include <string.h>

enum {
    FEWEST_SPACES = 2 // in a sentence
};

static bool is_option(const SheetQuestion *question, const char *plain) {
    const char *text = plain_skip_bullet(plain);
    const char *label = text + (*text == '(');
    return question->option_count && plain_is_one_of(*plain_skip_word(label), ").:") &&
           plain_skip_word(label) - label <= SHORTEST_GIVEN &&
           plain_is_space(plain_skip_word(label)[1]);
}

// A short line, such as a call, is a copy only among others.
static bool is_copied(const Splitter *splitter, const SheetLine *line) {
    const SheetQuestion *question = splitter->question;
    const char *text = plain_skip_bullet(line->plain);
    size_t space_count = 0;
    for (const char *at = text; *at; at++) {
        space_count += *at == ' ' && (plain_is_letter(at[1]) || !plain_is_ascii(at[1]));
    }
    const bool is_printed = question->is_verbatim && !question->is_code &&
                            splitter_count_inner_names(question, text) > 0;
    if (line->is_handout && !is_option(question, line->plain)) {
        const bool is_listing = ascii_is_digit(*text) && strchr(text, '|');
        return splitter->is_copying ||
               (!is_printed &&
                (is_listing || (space_count >= FEWEST_SPACES && !strpbrk(text, ">|"))));
    }
    return line->is_program && !question->is_code && !is_printed;
}

// A choice may be answered with its option's line, but all of them together are a copy.
static void count_option(Splitter *splitter) {
    Answer *answer = splitter->answer;
    LIST_APPEND(splitter->arena, &splitter->options, answer->lines.count - 1);
    for (size_t i = 0;
         splitter->options.count == splitter->question->option_count && i < splitter->options.count;
         i++) {
        answer->lines.items[splitter->options.items[i]].is_comment = true;
        splitter->has_text = !answer_is_blank(answer);
    }
}

// After a gap, or back at the margin, a line may be the answer to a question with no heading.
static bool is_set_apart(const Splitter *splitter, const SheetLine *line) {
    const int indentation = plain_indentation(line->plain);
    return indentation <= splitter->indentation && splitter->has_text &&
           (!*line[-1].plain || indentation < splitter->body_indentation ||
            (splitter->answer->lines.items[0].is_beside_id && !splitter->question->is_drawn &&
             !splitter->question->inner_names.count) ||
            (line->opener && line->opener->kind == OPENER_UNKNOWN &&
             (splitter->question->is_verbatim
                  ? !splitter_count_inner_names(splitter->question, line->opener->name)
                  : !splitter->question->inner_names.count) &&
             !splitter->question->is_drawn));
}

// The rule under a title, which has a gap above it.
static bool is_underline(const SheetLine *line) {
    const char *text = plain_skip_spaces(line->plain);
    return line->number > 2 && !text[strspn(text, "=-")] && *line[-1].plain && !*line[-2].plain;
}

// Past the `A:` that replies to a heading's `Q:`.
static const char *skip_reply_mark(const Splitter *splitter, const char *plain) {
    const char *text = plain_skip_spaces(plain);
    return splitter->is_asked && !splitter->has_text && string_starts_with(text, "A:")
               ? plain_skip_spaces(text + 2)
               : plain;
}

void splitter_add_line(Splitter *splitter, const SheetLine *source, AnswerLine line) {
    const char *reply = skip_reply_mark(splitter, line.plain);
    if (reply > line.plain) {
        line = (AnswerLine){
            .exact = reply, .plain = reply, .number = line.number, .is_beside_id = true};
    }
    const char *own = splitter->fence_is_verbatim || source->is_handout
                          ? line.plain
                          : sheet_skip_handout(splitter->form, line.plain);
    if (own > line.plain && *own && !splitter->question->option_count) {
        line =
            (AnswerLine){.exact = own, .plain = own, .number = line.number, .is_beside_id = true};
    }
    const char *text = plain_skip_spaces(line.plain);
    const int indentation = plain_indentation(line.plain);
    // Beside an id, `#calls` is "the number of calls".
    line.is_comment = answer_text_is_comment(text) && !splitter->fence_is_verbatim &&
                      !(line.is_beside_id && plain_is_letter(text[1]));
    if (splitter->question->is_verbatim) {
        const char *after_hashes = text + strspn(text, "#");
        line.is_comment &= !line.is_beside_id && indentation <= splitter->indentation &&
                           (plain_is_space(*after_hashes) || string_equal(text, "#"));
    }
    line.is_comment |= line.is_beside_id
                           ? own > line.plain && !*own && !is_option(splitter->question, line.plain)
                           : is_copied(splitter, source);
    splitter->is_copying = source->is_handout ? splitter->is_copying || line.is_comment
                                              : splitter->is_copying && !*text;
    if (!line.is_beside_id && !answer_line_is_empty(&line)) {
        const bool is_part_of_drawing =
            splitter->question->is_drawn && strpbrk(text, "(|=") != NULL;
        const bool may_stand_alone =
            !is_part_of_drawing && !splitter->question->is_code && is_set_apart(splitter, source);
        // It may have a heading of a kind that we don't know.
        const bool may_be_headed = splitter->question->is_drawn &&
                                   indentation <= splitter->indentation && splitter->has_text;
        if (!splitter->trailing &&
            ((may_stand_alone && sheet_line_may_answer(splitter->arena, splitter->form, text)) ||
             (may_be_headed && (is_underline(source) ||
                                sheet_line_is_foreign(splitter->arena, splitter->form, text))))) {
            splitter->trailing = source;
        }
        splitter->body_indentation =
            splitter->body_indentation < 0 ? indentation : splitter->body_indentation;
    }
    // A drawing may have been made in a script's comments.
    if (line.is_comment && *text == '#' && splitter->question->is_drawn && !source->is_handout &&
        !splitter->has_text && splitter->answer->lines.count && strchr(text, '(')) {
        splitter->answer->stray = as_answer_line(splitter->arena, source);
    }
    LIST_APPEND(splitter->arena, &splitter->answer->lines, line);
    splitter->has_text |= !answer_line_is_empty(&line);
    if (source->is_handout && is_option(splitter->question, source->plain)) {
        count_option(splitter);
    }
}
