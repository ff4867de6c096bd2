#include "reference/swift/parse/lexer.h"

#include "reference/base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Lexer {
    const Reporter *reporter;
    Arena *arena;
    const SourceFile *source;
    const char *at;
    const char *line_start;
    int line;
    int depth;
    bool starts_line;
    Tokens tokens;
} Lexer;

static const char keywords[] =
    " as associatedtype break case catch class continue default defer deinit do else enum "
    "extension fallthrough false fileprivate for func guard if import in init inout internal is "
    "let nil operator private protocol public repeat rethrows return static struct subscript "
    "super switch throw throws true try typealias var where while _ ";

static SourcePosition here(const Lexer *lexer) {
    return (SourcePosition){lexer->source, lexer->line, (int)(lexer->at - lexer->line_start) + 1};
}

bool swift_is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || byte & 0x80;
}

static bool is_among(char byte, const char *set) {
    return byte && strchr(set, byte);
}

static bool starts_comment(const char *at) {
    return at[0] == '/' && is_among(at[1], "/*");
}

static void advance(Lexer *lexer) {
    const char byte = *lexer->at++;
    if (byte == '\n' || (byte == '\r' && *lexer->at != '\n')) {
        lexer->line++;
        lexer->line_start = lexer->at;
        lexer->starts_line = true;
    }
}

static void skip_line_comment(Lexer *lexer) {
    const char *name = lexer->at + 2 + strspn(lexer->at + 2, " \t");
    size_t length = 0;
    while (*name == '@' && swift_is_name_byte(name[length + 1])) {
        length++;
    }
    if (length) {
        LIST_APPEND(lexer->arena, &lexer->tokens.markers,
                    (Marker){string_copy(lexer->arena, name + 1, length), here(lexer),
                             lexer->tokens.list.count});
    }
    lexer->at += strcspn(lexer->at, "\r\n");
}

static void skip_block_comment(Lexer *lexer) {
    const SourcePosition start = here(lexer);
    size_t depth = 0;
    do {
        if (!*lexer->at) {
            report_error(lexer->reporter, start, "this comment is never closed");
        }
        const bool opens = string_starts_with(lexer->at, "/*");
        if (opens || string_starts_with(lexer->at, "*/")) {
            depth = opens ? depth + 1 : depth - 1;
            lexer->at++;
        }
        advance(lexer);
    } while (depth);
}

static void skip_space(Lexer *lexer) {
    while (isspace((unsigned char)*lexer->at) || starts_comment(lexer->at)) {
        if (*lexer->at != '/') {
            advance(lexer);
        } else if (lexer->at[1] == '/') {
            skip_line_comment(lexer);
        } else {
            skip_block_comment(lexer);
        }
    }
}

static Token *add_token(Lexer *lexer, TokenKind kind, size_t length) {
    const char *start = lexer->at;
    const char *end = start + length;
    const Token token = {
        .kind = kind,
        .text = string_copy(lexer->arena, start, length),
        .position = here(lexer),
        .starts_line = lexer->starts_line,
        .is_bound_left = start != lexer->source->text && !is_among(start[-1], " \t\r\n([{,;:"),
        .is_bound_right = *end && !is_among(*end, " \t\r\n)]},;:") && !starts_comment(end),
    };
    LIST_APPEND(lexer->arena, &lexer->tokens.list, token);
    lexer->at = end;
    lexer->starts_line = false;
    return &lexer->tokens.list.items[lexer->tokens.list.count - 1];
}

static void read_name(Lexer *lexer) {
    const bool is_quoted = *lexer->at == '`';
    size_t length = 1;
    while (swift_is_name_byte(lexer->at[length])) {
        length++;
    }
    if (is_quoted && (length == 1 || lexer->at[length] != '`')) {
        report_error(lexer->reporter, here(lexer), "a name in backquotes is not closed");
    }
    Token *token = add_token(lexer, TOKEN_NAME, length + is_quoted);
    if (is_quoted) {
        token->text = string_copy(lexer->arena, token->text + 1, length - 1);
        return;
    }
    for (const char *at = keywords; (at = strstr(at, token->text)); at++) {
        if (at[-1] == ' ' && at[length] == ' ') {
            token->kind = TOKEN_KEYWORD;
        }
    }
}

static size_t number_length(const Lexer *lexer, bool *is_real) {
    static const char digits[] = "0123456789_";
    const char *at = lexer->at + strspn(lexer->at, digits);
    const size_t count = lexer->tokens.list.count;
    // In t.0.1 the numbers name elements.
    if (count && string_equal(lexer->tokens.list.items[count - 1].text, ".")) {
        return (size_t)(at - lexer->at);
    }
    if (*at == '.' && isdigit((unsigned char)at[1])) {
        *is_real = true;
        at += 1 + strspn(at + 1, digits);
    }
    if (is_among(*at, "eE") && isdigit((unsigned char)at[1 + is_among(at[1], "+-")])) {
        *is_real = true;
        at += 2 + strspn(at + 2, digits);
    }
    while (swift_is_name_byte(*at)) {
        at++;
    }
    return (size_t)(at - lexer->at);
}

static void read_number(Lexer *lexer) {
    bool is_real = false;
    const size_t length = number_length(lexer, &is_real);
    Token *token = add_token(lexer, is_real ? TOKEN_REAL : TOKEN_INTEGER, length);
    Text plain = {.arena = lexer->arena};
    for (const char *at = token->text; *at; at++) {
        text_append_bytes(&plain, at, *at != '_');
    }
    const char *at = token->text = text_string(&plain);
    unsigned base = 10;
    if (at[0] == '0' && is_among(at[1], "xob") && at[2]) {
        base = at[1] == 'x' ? 16 : at[1] == 'o' ? 8 : 2;
        at += 2;
    }
    if (is_real) {
        at += strspn(at, "0123456789.eE+-");
    }
    for (; *at; at++) {
        const unsigned digit = isdigit((unsigned char)*at) ? *at - '0' : (*at | 0x20) - 'a' + 10;
        if (is_real || digit >= base) {
            report_error(lexer->reporter, token->position, "`%s` is not a number", token->text);
        }
        if (token->value > (UINT64_MAX - digit) / base) {
            report_error(lexer->reporter, token->position, "this integer is too large");
        }
        token->value = token->value * base + digit;
    }
}

static void read_token(Lexer *lexer);

static void read_interpolation(Lexer *lexer) {
    if (++lexer->depth > SWIFT_MOST_NESTING) {
        report_error(lexer->reporter, here(lexer), "strings nest more than %d deep",
                     SWIFT_MOST_NESTING);
    }
    size_t open = 0;
    do {
        skip_space(lexer);
        if (!*lexer->at) {
            report_error(lexer->reporter, here(lexer), "an interpolation is never closed");
        }
        open += (size_t)(*lexer->at == '(') - (size_t)(*lexer->at == ')');
        read_token(lexer);
    } while (open);
    lexer->depth--;
}

static void read_escape(Lexer *lexer, Text *text) {
    static const char letters[] = "0ntr\"'\\";
    if (is_among(*lexer->at, letters)) {
        text_append_bytes(text, &"\0\n\t\r\"'\\"[strchr(letters, *lexer->at++) - letters], 1);
        return;
    }
    const size_t digits =
        string_starts_with(lexer->at, "u{") ? strspn(lexer->at + 2, "0123456789abcdefABCDEF") : 0;
    if (!digits || digits > 8 || lexer->at[2 + digits] != '}' ||
        !utf8_can_encode((uint32_t)strtoul(lexer->at + 2, NULL, 16))) {
        report_error(lexer->reporter, here(lexer), "invalid escape sequence in literal");
    }
    utf8_append(text, (uint32_t)strtoul(lexer->at + 2, NULL, 16));
    lexer->at += digits + 3;
}

static void add_text(Lexer *lexer, Text *text) {
    Token *token = add_token(lexer, TOKEN_TEXT, 0);
    token->text = text_string(text);
    token->value = text->length;
    *text = (Text){.arena = lexer->arena};
}

// What every line of a multi-line literal starts with: the margin of its closing quotes.
static size_t closing_margin(const Lexer *lexer) {
    for (const char *at = lexer->at; (at = strchr(at, '\n')); at++) {
        const size_t margin = strspn(at + 1, " \t");
        if (string_starts_with(at + 1 + margin, "\"\"\"")) {
            return margin;
        }
    }
    report_error(lexer->reporter, here(lexer), "unterminated string literal");
}

// Goes on to the next line's text. False if that line closes the literal.
static bool enter_line(Lexer *lexer, size_t margin) {
    lexer->at += string_starts_with(lexer->at, "\r\n");
    if (!is_among(*lexer->at, "\r\n")) {
        report_error(lexer->reporter, here(lexer), "the text must begin on a new line");
    }
    advance(lexer);
    const size_t spaces = strspn(lexer->at, " \t");
    if (spaces < margin && !is_among(lexer->at[spaces], "\r\n")) {
        report_error(lexer->reporter, here(lexer), "this line is indented less than its literal");
    }
    lexer->at += spaces < margin ? spaces : margin;
    return !string_starts_with(lexer->at, "\"\"\"");
}

static void read_string(Lexer *lexer) {
    const bool is_long = string_starts_with(lexer->at, "\"\"\"");
    const SourcePosition start = add_token(lexer, TOKEN_QUOTE, is_long ? 3 : 1)->position;
    const size_t margin = is_long ? closing_margin(lexer) : 0;
    Text text = {.arena = lexer->arena};
    bool goes_on = !is_long || enter_line(lexer, margin);
    while (goes_on && (is_long || *lexer->at != '"')) {
        const bool is_escaped = *lexer->at == '\\';
        lexer->at += is_escaped;
        if (is_long && is_among(*lexer->at, "\r\n")) {
            goes_on = enter_line(lexer, margin);
            text_append(&text, goes_on && !is_escaped ? "\n" : "");
        } else if (!*lexer->at || is_among(*lexer->at, "\r\n")) {
            report_error(lexer->reporter, start, "unterminated string literal");
        } else if (!is_escaped) {
            text_append_bytes(&text, lexer->at++, 1);
        } else if (*lexer->at == '(') {
            add_text(lexer, &text);
            read_interpolation(lexer);
        } else {
            read_escape(lexer, &text);
        }
    }
    add_text(lexer, &text);
    add_token(lexer, TOKEN_QUOTE, is_long ? 3 : 1);
}

static void read_operator(Lexer *lexer) {
    const char *start = lexer->at;
    const char *set = *start == '.' ? ".<" : "/=-+!*%<>&|^~?";
    const bool follows_operand =
        start != lexer->source->text && !is_among(start[-1], " \t\r\n([{,;:");
    const bool is_unwrapping =
        is_among(*start, "?!") && follows_operand && !(*start == '!' && start[1] == '=');
    size_t length = 1;
    while (!is_unwrapping && length < 3 && is_among(start[length], set) &&
           !starts_comment(start + length)) {
        length++;
    }
    add_token(lexer, TOKEN_OPERATOR, length);
}

static void read_token(Lexer *lexer) {
    const char byte = *lexer->at;
    if (isdigit((unsigned char)byte)) {
        read_number(lexer);
    } else if (swift_is_name_byte(byte) || byte == '`') {
        read_name(lexer);
    } else if (byte == '"') {
        read_string(lexer);
    } else if (is_among(byte, "/=-+!*%<>&|^~?") || string_starts_with(lexer->at, "..")) {
        read_operator(lexer);
    } else if (is_among(byte, "()[]{},;:.@\\")) {
        add_token(lexer, TOKEN_PUNCTUATION, 1);
    } else {
        report_error(lexer->reporter, here(lexer), "%s",
                     byte == '#'    ? "`#` directives, macros and raw strings are not supported"
                     : byte == '\'' ? "Swift writes strings and characters in double quotes"
                                    : "this character has no meaning in Swift");
    }
}

static void check_encoding(Lexer lexer) {
    while (lexer.at < lexer.source->text + lexer.source->length) {
        uint32_t code_point;
        const size_t size = utf8_decode(lexer.at, &code_point);
        if (!size || !code_point) {
            report_error(lexer.reporter, here(&lexer), "the file is not UTF-8 text");
        }
        lexer.at += size - 1;
        advance(&lexer);
    }
}

Tokens swift_tokenise(const Reporter *reporter, const SourceFile *source) {
    const char *start = source->text + (string_starts_with(source->text, "\xef\xbb\xbf") ? 3 : 0);
    Lexer lexer = {reporter, reporter->arena, source, start, start, .line = 1, .starts_line = true};
    check_encoding(lexer);
    if (string_starts_with(start, "#!")) {
        lexer.at += strcspn(start, "\r\n");
    }
    for (skip_space(&lexer); *lexer.at; skip_space(&lexer)) {
        read_token(&lexer);
    }
    add_token(&lexer, TOKEN_END, 0)->starts_line = true;
    return lexer.tokens;
}
