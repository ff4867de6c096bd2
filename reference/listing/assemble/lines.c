// Cuts a listing into lines of lexemes, and takes off what a disassembler prints around them.
#include "reference/base/utf8.h"
#include "reference/listing/assemble/assembler.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char hex_digits[] = "0123456789abcdefABCDEF";

typedef struct Lexer {
    const Reporter *reporter;
    const char *start; // of the line
    const char *next;
    SourcePosition position; // of `start`
    bool is_in_comment;
    bool is_disassembly; // a function's heading has been seen
} Lexer;

static SourcePosition here(const Lexer *lexer) {
    SourcePosition position = lexer->position;
    position.column += (int)(lexer->next - lexer->start);
    return position;
}

static bool take(Lexer *lexer, const char *prefix) {
    const bool matches = string_starts_with(lexer->next, prefix);
    lexer->next += matches ? strlen(prefix) : 0;
    return matches;
}

static void skip_blanks(Lexer *lexer) {
    while (*lexer->next) {
        if (lexer->is_in_comment ? take(lexer, "*/") : take(lexer, "/*")) {
            lexer->is_in_comment = !lexer->is_in_comment;
        } else if (lexer->is_in_comment || isspace((unsigned char)*lexer->next)) {
            lexer->next++;
        } else if (!take(lexer, "\u00a0") && !take(lexer, "\ufeff")) {
            return;
        }
    }
}

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || (byte && strchr("_.$@", byte));
}

static Lexeme make_lexeme(const Lexer *lexer, LexemeKind kind, const char *text, size_t length) {
    const char *lower = string_lower(lexer->reporter->arena, text, length);
    return (Lexeme){kind, string_copy(lexer->reporter->arena, text, length), lower, here(lexer)};
}

static Lexeme lex_string(Lexer *lexer) {
    const char *text = lexer->next + 1;
    size_t length = 0;
    while (text[length] != *lexer->next) {
        if (!text[length]) {
            report_error(lexer->reporter, here(lexer), "this quote is never closed");
        }
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    }
    const Lexeme lexeme = make_lexeme(lexer, LEXEME_STRING, text, length);
    lexer->next = text + length + 1;
    return lexeme;
}

static Lexeme lex_one(Lexer *lexer) {
    const char *text = lexer->next;
    if (*text == '"' || *text == '\'') {
        return lex_string(lexer);
    }
    // A word processor turns a minus into a dash.
    if (string_starts_with(text, "\u2013") || string_starts_with(text, "\u2212")) {
        const Lexeme minus = make_lexeme(lexer, LEXEME_SIGN, "-", 1);
        lexer->next += strlen("\u2013");
        return minus;
    }
    const bool is_word = is_word_byte(*text) && *text != '$' && *text != '@';
    size_t length = 1;
    while (is_word ? is_word_byte(text[length]) : utf8_is_continuation(text[length])) {
        length++;
    }
    const LexemeKind kind = isdigit((unsigned char)*text) ? LEXEME_NUMBER : LEXEME_WORD;
    const Lexeme lexeme = make_lexeme(lexer, is_word ? kind : LEXEME_SIGN, text, length);
    lexer->next += length;
    return lexeme;
}

static void lex_rest(Lexer *lexer, Line *line) {
    LIST_OF(Lexeme) lexemes = {0};
    for (skip_blanks(lexer); *lexer->next; skip_blanks(lexer)) {
        line->has_semicolon = *lexer->next == ';';
        if (take(lexer, "#") || take(lexer, ";") || take(lexer, "//")) {
            line->comment = lexer->next;
            line->comment_position = here(lexer);
            break;
        }
        const Lexeme lexeme = lex_one(lexer);
        LIST_APPEND(lexer->reporter->arena, &lexemes, lexeme);
    }
    LIST_APPEND(lexer->reporter->arena, &lexemes, (Lexeme){LEXEME_END, "", "", here(lexer)});
    line->lexemes = lexemes.items;
}

const Lexeme *lines_lex(const Reporter *reporter, const char *text, SourcePosition position) {
    Lexer lexer = {.reporter = reporter, .start = text, .next = text, .position = position};
    Line line = {0};
    lex_rest(&lexer, &line);
    return line.lexemes;
}

static bool is_byte_at(const char *text) {
    return strspn(text, hex_digits) == 2 && (!text[2] || isspace((unsigned char)text[2]));
}

static void read_bytes(Lexer *lexer, Line *line) {
    unsigned zeros = 0;
    for (skip_blanks(lexer); is_byte_at(lexer->next); skip_blanks(lexer)) {
        zeros = string_starts_with(lexer->next, "00") ? zeros + 1 : 0;
        line->byte_count++;
        lexer->next += 2;
    }
    line->ends_in_zeros = zeros >= 4;
}

// objdump's "0000000000001139 <foo>:" and gdb's "Dump of assembler code for function foo:", and the
// lines of theirs that say nothing of the program.
static bool read_heading(Lexer *lexer, Line *line) {
    const size_t digits = strspn(lexer->next, hex_digits);
    if (digits >= 6 && string_starts_with(lexer->next + digits, " <")) {
        lexer->next += digits + strlen(" <");
    } else if (!take(lexer, "Dump of assembler code for function ")) {
        line->is_gap = take(lexer, "...");
        const char *colon = strchr(lexer->next, ':');
        return line->is_gap || take(lexer, "Disassembly of ") || take(lexer, "End of assembler") ||
               (colon && string_starts_with(colon, ":     file format "));
    }
    line->heading = string_copy(lexer->reporter->arena, lexer->next, strcspn(lexer->next, ">:"));
    lexer->is_disassembly = true;
    return true;
}

// "400540: 48 89 e5", "0x400540" or "=> 0x400540 <+4>:".
static void read_address(Lexer *lexer, Line *line) {
    Lexer ahead = *lexer;
    take(&ahead, "=> ");
    const bool has_prefix = take(&ahead, "0x") || take(&ahead, "0X");
    const char *digits = ahead.next;
    const size_t count = strspn(digits, hex_digits);
    ahead.next += count;
    if (has_prefix && take(&ahead, " <")) {
        ahead.next += strcspn(ahead.next, ":");
    }
    if (count == 0 || (!take(&ahead, ":") && !has_prefix)) {
        return;
    }
    const bool has_bytes = is_byte_at(ahead.next + strspn(ahead.next, " \t"));
    const bool is_number = has_prefix || isdigit((unsigned char)*digits);
    // "a: db 5" is a label and its data, and "a: 5d pop rbp" an address and its bytes.
    if (!is_number && !lexer->is_disassembly &&
        (!has_bytes || tolower((unsigned char)ahead.next[strspn(ahead.next, " \t")]) == 'd')) {
        return;
    }
    if (count > 16 || (!has_prefix && !has_bytes && !lexer->is_disassembly && count < 6)) {
        return;
    }
    *lexer = ahead;
    line->has_address = true;
    line->address = strtoull(digits, NULL, 16);
    read_bytes(lexer, line);
}

static Line read_line(Lexer *lexer) {
    skip_blanks(lexer);
    Line line = {.position = here(lexer)};
    if (read_heading(lexer, &line)) {
        lexer->next += strlen(lexer->next);
    } else {
        read_address(lexer, &line);
    }
    lex_rest(lexer, &line);
    return line;
}

LineList lines_split(const Reporter *reporter, const SourceFile *source) {
    Lexer lexer = {.reporter = reporter, .position = {.file = source, .column = 1}};
    LineList lines = {0};
    for (size_t offset = 0; offset < source->length;) {
        const char *text = source->text + offset;
        const size_t length = strcspn(text, "\r\n");
        lexer.position.line++;
        if (!text[length] && offset + length < source->length) {
            report_error(reporter, lexer.position, "a listing cannot hold a NUL byte");
        }
        lexer.start = lexer.next = string_copy(reporter->arena, text, length);
        const Line line = read_line(&lexer);
        LIST_APPEND(reporter->arena, &lines, line);
        offset += length + (string_starts_with(text + length, "\r\n") ? 2 : 1);
    }
    if (lexer.is_in_comment) {
        report_error(reporter, lexer.position, "a /* comment is never closed");
    }
    return lines;
}
