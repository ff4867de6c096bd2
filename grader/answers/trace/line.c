#include "grader/answers/trace/line.h"

#include "grader/answers/plain.h"

#include <stdlib.h>
#include <string.h>

static int count_bytes(const char *text, char byte) {
    int count = 0;
    for (; *text; text++) {
        count += *text == byte;
    }
    return count;
}

void trace_line_outline(TraceLine *line) {
    const char *text = plain_skip_spaces(line->source->plain);
    if (*text == '#' && ascii_is_digit(text[1])) {
        line->backtrace_number =
            strspn(text + 1, "0123456789") < 9 ? (int)strtol(text + 1, NULL, 10) : -1;
    }
    const char *digits = text + (*text == '(');
    line->is_numbered = ascii_is_digit(*digits) || plain_match(text, "step");
    const char *body = ascii_is_digit(*digits) ? digits + strspn(digits, "0123456789.): \t") : text;
    if (plain_match(body, "->|-->|=>|>|<")) {
        line->sign = *body == '<' ? '<' : '>';
    } else if (plain_is_one_of(*body, "+-") && !plain_is_one_of(body[1], "+-")) {
        line->sign = *body;
    }
    const int brackets = count_bytes(text, '[') - count_bytes(text, ']');
    line->opens_group = !*text || brackets > 0 || line->is_numbered;
    line->closes_group = brackets < 0;
    line->is_branching = strchr(text, '/') && strchr(text, '\\') && !text[strspn(text, "/\\|_ \t")];
}

int trace_line_column(const TraceLine *line) {
    const char *text = line->source->plain;
    const char *depth = plain_match(plain_skip_bullet(text), "depth |level ");
    if (depth && ascii_is_digit(*depth) && line->count == 1) {
        return (int)(strtoul(depth, NULL, 10) % TRACE_MAX_CALLS) * 2;
    }
    if (line->source->is_beside_id || line->count == 0) {
        return -2;
    }
    const bool starts_with_words = trace_line_has_verb(line) && !line->is_numbered &&
                                   plain_is_letter(*plain_skip_spaces(text));
    return starts_with_words ? plain_indentation(text) : line->pieces->column;
}

const Piece *trace_line_find(const TraceLine *line, PieceKind kind) {
    for (size_t index = 0; index < line->count; index++) {
        if (line->pieces[index].kind == kind) {
            return &line->pieces[index];
        }
    }
    return NULL;
}
