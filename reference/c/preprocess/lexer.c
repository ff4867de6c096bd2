#include "reference/c/preprocess/lexer.h"

#include "reference/base/utf8.h"
#include "reference/c/preprocess/character.h"
#include "reference/c/preprocess/preprocess.h"

enum {
    END_OF_FILE = -1,
    CONTROL_Z = 0x1A
};

// Each comes before those that it starts with, and the commonest come first.
static const char punctuators[][5] = {
    "(",  ")",  ";",  ",",  "{",   "}",  "[",  "]",    "==", "=",  "->",  "--", "-=",  "-",
    "++", "+=", "+",  "*=", "*",   "##", "#",  "&&",   "&=", "&",  "...", ".",  "<<=", "<<",
    "<=", "<:", "<%", "<",  ">>=", ">>", ">=", ">",    "!=", "!",  "||",  "|=", "|",   "/=",
    "/",  "?",  ":>", ":",  "~",   "^=", "^",  "%:%:", "%:", "%=", "%>",  "%",
};

static const struct {
    const char *spelling;
    const char *meaning;
} digraphs[] = {{"<:", "["}, {":>", "]"}, {"<%", "{"}, {"%>", "}"}, {"%:", "#"}, {"%:%:", "##"}};

static bool is_line_break(int byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_blank(int byte) {
    return byte == ' ' || byte == '\t' || byte == '\f' || byte == '\v';
}

static const char *after_line_break(const char *at) {
    return at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1);
}

// Just past the line splice at `at`, or NULL. As in gcc, blanks may follow the backslash.
static const char *after_splice(const char *at, const char *end) {
    if (*at != '\\') {
        return NULL;
    }
    do {
        at++;
    } while (is_blank(*at));
    return at < end && is_line_break(*at) ? after_line_break(at) : NULL;
}

static void begin_line(Lexer *lexer, const char *start) {
    lexer->cursor = lexer->line_start = start;
    lexer->line++;
}

static void skip_splices(Lexer *lexer) {
    for (const char *next; (next = after_splice(lexer->cursor, lexer->end));) {
        begin_line(lexer, next);
    }
}

static int current(const Lexer *lexer) {
    return lexer->cursor < lexer->end ? (unsigned char)*lexer->cursor : END_OF_FILE;
}

static void advance_by(Lexer *lexer, size_t size) {
    lexer->cursor += size;
    if (*lexer->cursor == '\\') {
        skip_splices(lexer);
    }
}

static void advance(Lexer *lexer) {
    if (is_line_break(*lexer->cursor)) {
        begin_line(lexer, after_line_break(lexer->cursor));
        skip_splices(lexer);
    } else {
        advance_by(lexer, 1);
    }
}

// Moves past `spelling` if that comes next.
static bool accept(Lexer *lexer, const char *spelling) {
    if (*lexer->cursor != *spelling) {
        return false;
    }
    Lexer ahead = *lexer;
    for (; *spelling; spelling++) {
        if (current(&ahead) != *spelling) {
            return false;
        }
        advance_by(&ahead, 1);
    }
    *lexer = ahead;
    return true;
}

static SourcePosition position_of(const Lexer *lexer) {
    return (SourcePosition){lexer->file, lexer->line, (int)(lexer->cursor - lexer->line_start) + 1};
}

// DOS editors end a file with Ctrl-Z.
static const char *end_of_text(const SourceFile *file) {
    const char *end = file->text + file->length;
    for (const char *at = end; at > file->text;) {
        at--;
        if (*at == CONTROL_Z) {
            end = at;
        } else if (!is_blank(*at) && !is_line_break(*at)) {
            break;
        }
    }
    return end;
}

Lexer lexer_start(const Reporter *reporter, const SourceFile *file) {
    if (string_starts_with(file->text, "\xFF\xFE") || string_starts_with(file->text, "\xFE\xFF")) {
        report_error(reporter, (SourcePosition){.file = file},
                     "this file is in UTF-16; save it as UTF-8");
    }
    Lexer lexer = {
        .reporter = reporter, .file = file, .end = end_of_text(file), .at_line_start = true};
    begin_line(&lexer, file->text + (string_starts_with(file->text, "\xEF\xBB\xBF") ? 3 : 0));
    skip_splices(&lexer);
    return lexer;
}

// The size of the character at the cursor if a name may hold it, and else 0.
static inline size_t name_character_size(const Lexer *lexer) {
    const int byte = current(lexer);
    if (character_is_letter(byte) || ascii_is_digit(byte)) {
        return 1;
    }
    if (byte != '\\' && byte < 0x80) {
        return 0;
    }
    uint32_t code_point;
    const size_t size = byte == '\\' ? character_read_universal(lexer->cursor, &code_point)
                                     : utf8_decode(lexer->cursor, &code_point);
    return size && character_may_be_in_name(code_point) ? size : 0;
}

static void skip_name(Lexer *lexer) {
    for (size_t size; (size = name_character_size(lexer));) {
        advance_by(lexer, size);
    }
}

// Copies what lies between `start` and the cursor, without splices. In a name, a universal
// character name becomes UTF-8, so that both spellings are one name.
static void take_text(const Lexer *lexer, const char *start, Token *token) {
    Arena *arena = lexer->reporter->arena;
    token->length = (size_t)(lexer->cursor - start);
    if (!memchr(start, '\\', token->length)) {
        token->text = string_copy(arena, start, token->length);
        return;
    }
    Text text = {.arena = arena};
    for (const char *at = start; at < lexer->cursor;) {
        const char *next = after_splice(at, lexer->end);
        uint32_t code_point = 0;
        if (next) {
            at = next;
        } else if (*at == '\\' && token->kind == TOKEN_IDENTIFIER) {
            at += character_read_universal(at, &code_point);
            utf8_append(&text, code_point);
        } else {
            text_append_bytes(&text, at++, 1);
        }
    }
    token->text = text_string(&text);
    token->length = text.length;
}

// The cursor is just inside a comment. Returns NULL unless the comment starts with @name.
static Marker *read_marker(Lexer *lexer, SourcePosition position) {
    while (is_blank(current(lexer))) {
        advance(lexer);
    }
    if (!accept(lexer, "@") || !name_character_size(lexer)) {
        return NULL;
    }
    const char *start = lexer->cursor;
    skip_name(lexer);
    for (Lexer ahead = *lexer; accept(&ahead, "-") && name_character_size(&ahead); *lexer = ahead) {
        skip_name(&ahead);
    }
    Token name = {.kind = TOKEN_IDENTIFIER};
    take_text(lexer, start, &name);
    Marker *marker = ARENA_NEW(lexer->reporter->arena, Marker);
    *marker = (Marker){.name = name.text, .position = position};
    return marker;
}

// In Shift JIS, GBK and Big5 a character's second byte can be a backslash, which splices nothing.
static void skip_line_comment(Lexer *lexer) {
    bool is_utf8 = true;
    while (current(lexer) != END_OF_FILE && !is_line_break(current(lexer))) {
        uint32_t code_point;
        const size_t size = utf8_decode(lexer->cursor, &code_point);
        is_utf8 = is_utf8 && size > 0;
        lexer->cursor += size ? size : 1;
        if (is_utf8 || code_point < 0x80) {
            skip_splices(lexer);
        }
    }
}

static void skip_block_comment(Lexer *lexer, SourcePosition position) {
    while (!accept(lexer, "*/")) {
        if (current(lexer) == END_OF_FILE) {
            report_error(lexer->reporter, position, "this comment has no closing */");
        }
        advance(lexer);
    }
}

// Skips blanks, line breaks and comments, and notes them in the token that follows.
static void skip_space(Lexer *lexer, Token *token) {
    const Marker **last_marker = &token->markers;
    for (;; token->follows_space = true) {
        const int byte = current(lexer);
        if (is_line_break(byte) && !lexer->at_line_start) {
            lexer->at_line_start = true;
            lexer->line_after_break = lexer->line + 1;
        }
        if (is_blank(byte) || is_line_break(byte)) {
            advance(lexer);
            continue;
        }
        token->position = position_of(lexer);
        const bool is_block = byte == '/' && accept(lexer, "/*");
        if (byte != '/' || (!is_block && !accept(lexer, "//"))) {
            return;
        }
        Marker *marker = read_marker(lexer, token->position);
        if (marker) {
            *last_marker = marker;
            last_marker = &marker->next;
        }
        if (is_block) {
            skip_block_comment(lexer, token->position);
        } else {
            skip_line_comment(lexer);
        }
    }
}

// An unclosed quote makes one stray token of the rest of its line, since skipped groups and #error
// may hold one.
static TokenKind skip_quoted(Lexer *lexer) {
    const int quote = current(lexer);
    advance(lexer);
    for (bool is_escaped = false;;) {
        const int byte = current(lexer);
        if (byte == END_OF_FILE || is_line_break(byte)) {
            return TOKEN_OTHER;
        }
        advance(lexer);
        if (byte == quote && !is_escaped) {
            return quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
        }
        is_escaped = byte == '\\' && !is_escaped;
    }
}

// Moves to the opening quote if a character constant or string starts here.
static bool accept_quote_prefix(Lexer *lexer) {
    if (current(lexer) != 'L' && current(lexer) != 'u' && current(lexer) != 'U') {
        return current(lexer) == '"' || current(lexer) == '\'';
    }
    Lexer ahead = *lexer;
    const bool is_utf8 = accept(&ahead, "u8");
    if (!is_utf8) {
        advance(&ahead);
    }
    if (current(&ahead) != '"' && (is_utf8 || current(&ahead) != '\'')) {
        return false;
    }
    *lexer = ahead;
    return true;
}

static bool starts_number(const Lexer *lexer) {
    if (current(lexer) != '.') {
        return ascii_is_digit(current(lexer));
    }
    Lexer ahead = *lexer;
    advance(&ahead);
    return ascii_is_digit(current(&ahead));
}

static void skip_number(Lexer *lexer) {
    for (bool after_exponent = false;;) {
        const int byte = current(lexer);
        const bool is_sign = after_exponent && (byte == '+' || byte == '-');
        const size_t size = is_sign || byte == '.' ? 1 : name_character_size(lexer);
        if (!size) {
            return;
        }
        after_exponent = byte == 'e' || byte == 'E' || byte == 'p' || byte == 'P';
        advance_by(lexer, size);
    }
}

static const char *read_punctuator(Lexer *lexer) {
    for (size_t i = 0; i < COUNT_OF(punctuators); i++) {
        if (*lexer->cursor == punctuators[i][0] && accept(lexer, punctuators[i])) {
            return punctuators[i];
        }
    }
    return NULL;
}

static void read_token(Lexer *lexer, Token *token) {
    const char *start = lexer->cursor;
    if (starts_number(lexer)) {
        token->kind = TOKEN_NUMBER;
        skip_number(lexer);
    } else if (accept_quote_prefix(lexer)) {
        token->kind = skip_quoted(lexer);
    } else if (name_character_size(lexer)) {
        token->kind = TOKEN_IDENTIFIER;
        skip_name(lexer);
    } else if ((token->text = read_punctuator(lexer))) {
        token->kind = TOKEN_PUNCTUATOR;
        token->length = strlen(token->text);
        return;
    } else {
        uint32_t code_point;
        const size_t size = utf8_decode(start, &code_point);
        token->kind = TOKEN_OTHER;
        advance_by(lexer, size ? size : 1);
    }
    take_text(lexer, start, token);
}

Token lexer_next(Lexer *lexer) {
    Token token = {.kind = TOKEN_END, .text = ""};
    skip_space(lexer, &token);
    token.starts_line = lexer->at_line_start || current(lexer) == END_OF_FILE;
    lexer->at_line_start = false;
    if (current(lexer) != END_OF_FILE) {
        read_token(lexer, &token);
    }
    return token;
}

bool lexer_read_whole(const Reporter *reporter, const char *text, size_t length, Token *token) {
    Lexer lexer = {.reporter = reporter, .cursor = text, .end = text + length};
    *token = (Token){0};
    read_token(&lexer, token);
    return lexer.cursor == lexer.end;
}

void lexer_finish_token(const Reporter *reporter, Token *token) {
    if (token->kind == TOKEN_OTHER) {
        character_report_stray(reporter, token);
    }
    if (token->kind != TOKEN_PUNCTUATOR || token->length == 1) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(digraphs); i++) {
        if (token_spells(token, digraphs[i].spelling)) {
            token->text = digraphs[i].meaning;
            token->length = strlen(token->text);
        }
    }
}

TokenList c_tokenize(const Reporter *reporter, const SourceFile *source) {
    Lexer lexer = lexer_start(reporter, source);
    TokenList tokens = {0};
    Token token;
    do {
        token = lexer_next(&lexer);
        lexer_finish_token(reporter, &token);
        LIST_APPEND(reporter->arena, &tokens, token);
    } while (token.kind != TOKEN_END);
    return tokens;
}
