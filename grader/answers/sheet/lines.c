#include "grader/answers/sheet/lines.h"

#include "grader/answers/names.h"
#include "grader/answers/reading.h"
#include "grader/answers/sheet/guess.h"
#include "grader/locales/locales.h"

#include <string.h>

enum {
    LONGEST_GIVEN = 500, // in bytes, like the next
    LONGEST_SHARED_LINE = 300,
    SHORTEST_ID_NUMBER = 5,
};

// Without spaces, a bullet or a comment's marks; 0 if it is too long to be a given line.
static size_t squeeze(const char *text, const char *end, char squeezed[LONGEST_GIVEN]) {
    size_t length = 0;
    for (text += strspn(text, " \t-*>#"); text < end && length < LONGEST_GIVEN; text++) {
        squeezed[length] = *text;
        length += !plain_is_space(*text);
    }
    return text < end ? 0 : length;
}

static bool is_in(const Table *table, const char *text, const char *end) {
    char squeezed[LONGEST_GIVEN];
    const size_t length = table->count ? squeeze(text, end, squeezed) : 0;
    return length && table_get(table, squeezed, length);
}

static const char heading[] = MESSAGE("Answer sheet");

const char *sheet_heading(Arena *arena) {
    return string_format(arena, "# %s", SAY_FROM(arena, heading));
}

bool sheet_is_heading(Arena *arena, const char *line) {
    return string_starts_with(line, "# ") &&
           (string_equal(line + 2, SAY_FROM(arena, heading)) || locales_have(heading, line + 2));
}

void sheet_add_given_lines(Table *table, Normaliser *normalise, const char *text) {
    const StringList lines = plain_split_lines(table->arena, text, strlen(text));
    for (size_t i = 0; i < lines.count && !sheet_is_heading(table->arena, lines.items[i]); i++) {
        const char *plain = plain_line(table->arena, normalise, lines.items[i]);
        char squeezed[LONGEST_GIVEN];
        const size_t length = squeeze(plain, strchr(plain, '\0'), squeezed);
        if (length) {
            table_put(table, string_copy(table->arena, squeezed, length), length, table);
        }
    }
}

static bool is_in_handout(const SheetForm *form, const char *text, const char *end) {
    bool is_found = is_in(&form->handout, text, end);
    for (size_t i = 0; i < form->other_wordings.count && !is_found; i++) {
        is_found = is_in(&form->other_wordings.items[i].handout, text, end);
    }
    return is_found;
}

const char *sheet_skip_handout(const SheetForm *form, const char *text) {
    const char *rest = text;
    for (const char *end = text; *end && end - text < LONGEST_GIVEN; end++) {
        if (plain_is_one_of(*end, ".?") && (!end[1] || plain_is_space(end[1])) &&
            end - rest > SHORTEST_GIVEN && is_in_handout(form, rest, end + 1)) {
            rest = plain_skip_spaces(end + 1);
        }
    }
    return rest;
}

// One line that is like the program's may be part of a drawing, but two in a row are a copy.
static void find_copies(const SheetForm *form, SheetLines *lines) {
    SheetLine *last = NULL; // the line before, if it is like the program's
    for (size_t i = 0; i < lines->list.count; i++) {
        SheetLine *line = &lines->list.items[i];
        const char *end = strchr(line->plain, '\0');
        const bool is_like = is_in(&form->programs, line->plain, end);
        line->is_handout = is_in_handout(form, line->plain, end);
        if (is_like && last &&
            strlen(plain_skip_spaces(last->plain)) + strlen(plain_skip_spaces(line->plain)) >
                SHORTEST_GIVEN) {
            last->is_program = line->is_program = true;
        }
        line->is_program |= is_like && last && last->is_program;
        last = is_like ? line : *plain_skip_spaces(line->plain) ? NULL : last;
    }
}

// How far a pass through C text has come.
typedef struct SourceScan {
    bool is_in_comment;
    int depth; // of braces
    bool has_block;
    bool has_statement;
    bool has_comment;
    bool has_text;    // outside comments, that is no code
    bool has_heading; // outside comments and braces
    bool prints_id;
} SourceScan;

static bool holds_id(const SheetForm *form, const char *literal) {
    for (size_t i = 0; i < form->question_count; i++) {
        if (strstr(literal, form->questions[i].id + opener_part_length(form->questions[i].id))) {
            return true;
        }
    }
    return false;
}

// Returns the line's comment, or NULL if it has none, and sets whether it has code as well.
static const char *scan_line(Arena *arena, const SheetForm *form, const SheetLine *line,
                             SourceScan *scan, bool *has_code) {
    const char *comment = NULL;
    for (const char *at = line->exact; *at || (scan->is_in_comment && !comment);) {
        if (scan->is_in_comment) {
            const char *end = strstr(at, "*/");
            const char *star = plain_skip_spaces(at);
            at = *star == '*' && star != end && (!star[1] || plain_is_one_of(star[1], " \t*"))
                     ? star + 1
                     : at;
            comment =
                comment ? comment : string_copy(arena, at, end ? (size_t)(end - at) : strlen(at));
            scan->is_in_comment = !end;
            at = end ? end + 2 : strchr(at, '\0');
        } else if (string_starts_with(at, "//")) {
            return at + strspn(at, "/");
        } else if (string_starts_with(at, "/*")) {
            scan->is_in_comment = true;
            at += 2;
        } else {
            const char *end = plain_skip_quoted(at);
            scan->prints_id |= end && !line->is_program &&
                               holds_id(form, string_copy(arena, at, (size_t)(end - at)));
            scan->depth += (*at == '{') - (*at == '}' && scan->depth > 0);
            scan->has_block |= *at == '{';
            scan->has_statement |= *at == ';';
            *has_code |= !plain_is_space(*at);
            at = end ? end : *at == '"' ? strchr(at, '\0') : at + 1;
        }
    }
    return comment;
}

// If the text is a program, its comments take the place of its lines.
static void keep_comments(Arena *arena, const SheetForm *form, SheetLines *lines) {
    SheetLine *comments = ARENA_ARRAY(arena, SheetLine, lines->list.count + 1);
    SourceScan scan = {0};
    for (size_t i = 0; i < lines->list.count && !scan.has_heading; i++) {
        const SheetLine *line = &lines->list.items[i];
        const char *text = plain_skip_spaces(line->plain);
        const bool is_outside = !scan.depth && !scan.is_in_comment && *text && *text != '"';
        bool has_code = false;
        const char *comment = scan_line(arena, form, line, &scan, &has_code);
        const OpenerKind kind = is_outside && has_code && !line->is_program
                                    ? opener_find(arena, form, NULL, text).kind
                                    : OPENER_NONE;
        scan.has_heading = kind >= OPENER_LABEL && (kind == OPENER_PROPER || !strpbrk(text, ";{"));
        scan.has_comment |= comment != NULL;
        scan.has_text |= is_outside && has_code && !line->is_program && !strpbrk(text, ";{}#");
        comments[i] = (SheetLine){.exact = comment && !line->is_program ? comment : "",
                                  .number = line->number,
                                  .is_code = has_code};
    }
    lines->is_source = !scan.has_heading && ((scan.has_block && scan.has_statement) ||
                                             (scan.has_comment && !scan.has_text));
    lines->prints_id = scan.prints_id;
    for (size_t i = 0; lines->is_source && i < lines->list.count; i++) {
        comments[i].plain = plain_line(arena, form->normalise, comments[i].exact);
        lines->list.items[i] = comments[i];
    }
}

static bool is_one_value(const SheetQuestion *question) {
    return !question->is_verbatim && !question->is_drawn && !question->inner_names.count;
}

typedef struct Header {
    Arena *arena;
    const SheetForm *form;
    const SheetQuestion *open;
    bool may_guess;
} Header;

static Opener find_opener(const Header *header, const char *text) {
    const Opener opener = opener_find(header->arena, header->form, header->open, text);
    const Opener guess = header->may_guess && opener.kind <= OPENER_UNKNOWN
                             ? guess_heading(header->arena, header->form, header->open, text)
                             : (Opener){0};
    return guess.kind ? guess : opener;
}

static bool is_numbered(const Opener *opener) {
    return (opener->kind == OPENER_LABEL && !opener->is_letter) ||
           (opener->kind == OPENER_NUMBERED && *opener->name);
}

// "1. b  2. c". After a longer answer, a sentence may end in the next number by chance.
static const char *find_next_label(const Header *header, const Opener *own) {
    const SheetQuestion *question = &header->form->questions[own->question];
    for (const char *at = own->rest; *at && own->question + 1 < header->form->question_count;) {
        const char *group_end = plain_is_one_of(*at, "([{") ? plain_skip_group(at) : NULL;
        const bool is_apart = at > own->rest && plain_is_one_of(at[-1], " \t,;/|");
        const Opener next =
            plain_is_space(*at) && !plain_is_space(at[1]) && !question->is_code &&
                    (is_apart || own->kind == OPENER_NUMBERED || is_one_value(question))
                ? find_opener(header, at)
                : (Opener){0};
        const bool is_alike = next.kind == own->kind
                                  ? next.mark == own->mark && is_numbered(&next)
                                  : next.kind >= OPENER_LOOSE && ascii_is_digit(at[1]);
        if (next.kind && is_alike && next.question == own->question + 1 && *next.rest) {
            return at + 1;
        }
        at = group_end ? group_end : at + 1;
    }
    return NULL;
}

// Where another heading starts inside the line: after an answer of one value, or after the prompt
// that a program prints before its sheet.
static const char *find_second_heading(const Header *header, const SheetLine *line) {
    const Opener *own = line->opener;
    const SheetQuestion *open = header->open;
    const bool is_first = !open && !line->is_handout && (!own || own->kind == OPENER_UNKNOWN);
    const bool has_value = own && own->kind >= OPENER_LOOSE && open && is_one_value(open);
    if (strlen(line->plain) > LONGEST_SHARED_LINE) {
        return NULL;
    }
    if (own && is_numbered(own)) {
        const bool is_step = own->kind == OPENER_LABEL && open && !is_one_value(open);
        return own->question < header->form->question_count && !is_step
                   ? find_next_label(header, own)
                   : NULL;
    }
    if ((!is_first && !has_value) || answer_text_is_comment(line->plain)) {
        return NULL;
    }
    for (const char *at = has_value ? own->rest : line->plain; *at && strpbrk(at, ":="); at++) {
        if (plain_is_one_of(*at, is_first ? ":?>=" : ",; ")) {
            const char *start = plain_skip_spaces(at + 1);
            const Opener next = plain_is_letter(*start)
                                    ? opener_find(header->arena, header->form, open, start)
                                    : (Opener){0};
            if (next.kind == OPENER_HEADER ||
                (is_first
                     ? next.kind == OPENER_PROPER
                     : (next.kind == OPENER_PROPER || (next.kind == own->kind && *at == ';')) &&
                           next.question != own->question)) {
                return start;
            }
        }
    }
    return NULL;
}

static const Opener *keep(Arena *arena, Opener opener) {
    return opener.kind ? memcpy(ARENA_NEW(arena, Opener), &opener, sizeof opener) : NULL;
}

// The line up to `next`, less what parts the two.
static SheetLine cut_before(const Header *header, SheetLine line, const char *next) {
    while (next > line.plain && plain_is_one_of(next[-1], " \t,;/|")) {
        next--;
    }
    line.exact = line.plain =
        line.opener && line.opener->kind >= OPENER_LABEL
            ? string_copy(header->arena, line.plain, (size_t)(next - line.plain))
            : "";
    line.opener = keep(header->arena, find_opener(header, line.plain));
    return line;
}

static void find_openers(Header header, const SheetLine *given, size_t count, SheetLines *lines) {
    Arena *arena = header.arena;
    const SheetForm *form = header.form;
    lines->list.items = NULL;
    lines->list.count = lines->list.capacity = 0;
    bool may_be_choice = false; // so that `(a)` names no part
    for (size_t i = 0; i < count; i++) {
        SheetLine line = given[i];
        for (const char *next = line.plain; next;) {
            const Opener part = may_be_choice ? (Opener){0} : opener_find_bare_part(form, next);
            Header own = header;
            own.may_guess &= !line.is_handout && !line.is_program;
            line.opener = keep(arena, part.kind ? part : find_opener(&own, next));
            const OpenerKind kind = line.opener ? line.opener->kind : OPENER_NONE;
            if (kind == OPENER_PART || kind >= OPENER_NUMBERED) {
                header.open = &form->questions[line.opener->question];
                may_be_choice =
                    kind != OPENER_PART && header.open->option_count && !*line.opener->rest;
            } else if (!*next && lines->list.count &&
                       !lines->list.items[lines->list.count - 1].opener) {
                may_be_choice = false;
            }
            header.may_guess &= lines->guess || kind < OPENER_PART || kind == OPENER_MISSPELT ||
                                line.opener->is_guess;
            if (!lines->guess && line.opener && line.opener->is_guess) {
                lines->guess = &given[i];
            }
            next = find_second_heading(&header, &line);
            LIST_APPEND(arena, &lines->list, next ? cut_before(&header, line, next) : line);
            line.exact = line.plain = next;
        }
    }
}

// Guesses stand only if, with the other headings, they name several questions and none twice.
static bool guesses_agree(Arena *arena, const SheetForm *form, const SheetLines *lines) {
    uint8_t *ways = ARENA_ARRAY(arena, uint8_t, form->question_count + 1);
    enum {
        LISTED = 1,
        GUESSED = 2,
        NAMED = 4
    };
    size_t named_count = 0;
    bool is_twice = false;
    for (size_t i = 0; i < lines->list.count; i++) {
        const Opener *opener = lines->list.items[i].opener;
        if (opener && opener->kind >= OPENER_LABEL && opener->question < form->question_count &&
            (opener->is_guess || opener->kind > OPENER_LABEL)) {
            uint8_t *way = &ways[opener->question];
            const int own = opener->kind == OPENER_LABEL ? LISTED
                            : opener->is_guess           ? GUESSED
                                                         : NAMED;
            is_twice |= (own == GUESSED && *way > LISTED) ||
                        (own == NAMED && *way & (GUESSED | LISTED) && opener->mark == ':');
            named_count += !*way;
            *way |= (uint8_t)own;
        }
    }
    return !is_twice && (named_count > 1 || form->question_count == 1);
}

SheetLines sheet_lines_read(Arena *arena, const SheetForm *form, const char *text, size_t length) {
    const StringList texts = plain_split_lines(arena, text, length);
    SheetLines lines = {.is_cut_short = texts.count > SHEET_MAX_LINES};
    for (size_t i = 0; i < texts.count && i < SHEET_MAX_LINES; i++) {
        const SheetLine line = {.exact = texts.items[i],
                                .plain = plain_line(arena, form->normalise, texts.items[i]),
                                .number = (int)i + 1};
        LIST_APPEND(arena, &lines.list, line);
    }
    find_copies(form, &lines);
    if (form->question_count) {
        keep_comments(arena, form, &lines);
    }
    const SheetLine *given = lines.list.items;
    const size_t count = lines.list.count;
    find_openers((Header){arena, form, .may_guess = form->question_count > 0}, given, count,
                 &lines);
    if (lines.guess && !guesses_agree(arena, form, &lines)) {
        lines.guess = NULL;
        find_openers((Header){arena, form, .may_guess = false}, given, count, &lines);
    }
    return lines;
}

static bool is_program_name(const SheetForm *form, const Token *token) {
    for (size_t i = 0; i < form->question_count; i++) {
        const Program *program = form->questions[i].program;
        if ((i == 0 || program != form->questions[i - 1].program) && names_has(program, token)) {
            return !token_means(token, SENSE_FILLER);
        }
    }
    return false;
}

bool sheet_line_is_foreign(Arena *arena, const SheetForm *form, const char *plain) {
    bool has_number = false;
    const bool is_drawing = strlen(plain) > LONGEST_GIVEN || strchr(plain, '|');
    for (const Token *token = tokenise(arena, is_drawing ? "" : plain_skip_bullet(plain));
         token->kind != TOKEN_END;
         token = token_is_mark(token, "(") && has_number ? token_skip_group(token) : token + 1) {
        if (is_program_name(form, token) || string_starts_with(token->start, "0x") ||
            token_means_any(token, SENSE_STEP, SENSE_BLOCK, SENSE_RETURN, SENSE_POP, SENSE_PRINT)) {
            return false;
        }
        has_number |= token->kind == TOKEN_NUMBER;
    }
    return has_number;
}

bool sheet_line_may_answer(Arena *arena, const SheetForm *form, const char *plain) {
    if (strlen(plain) > LONGEST_GIVEN || answer_text_is_comment(plain)) {
        return !answer_text_is_comment(plain);
    }
    const Token *first = tokenise(arena, plain_skip_bullet(plain));
    bool is_title = false;
    bool has_value = false;
    bool has_call = false;
    bool is_known = true; // every word
    bool says_something = false;
    for (const Token *token = first; token->kind != TOKEN_END; token++) {
        const bool is_number = token->kind == TOKEN_NUMBER;
        // A year, or a student's number.
        const bool is_date = is_number && strspn(token->start, "0123456789") == token->length &&
                             first[1].kind != TOKEN_END &&
                             (token->length >= SHORTEST_ID_NUMBER ||
                              (token->length == 4 && string_starts_with(token->start, "20")));
        is_title |= is_date || (token_means(token, SENSE_TITLE) && !is_program_name(form, token)) ||
                    (token_means(token, SENSE_MARKS) && token == first + 1);
        has_call |= token->kind == TOKEN_WORD && token[1].partner > 0 && !token[1].is_spaced;
        has_value |= is_number || is_program_name(form, token) || token_is_mark(token, ":=") ||
                     (token->kind == TOKEN_WORD && token->length == 1 && token == first &&
                      token[1].kind != TOKEN_WORD) ||
                     token_means_any(token, SENSE_NUMBER, SENSE_HEAP, SENSE_BSS, SENSE_RODATA,
                                     SENSE_DANGLING);
        is_known &= token->kind != TOKEN_WORD || token_is_known(token);
        says_something |= token->kind == TOKEN_WORD && !token_means(token, SENSE_FILLER);
    }
    return (has_call && is_program_name(form, first)) ||
           (!is_title && (has_value || (is_known && says_something)));
}
