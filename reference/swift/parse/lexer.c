#include "reference/swift/parse/lexer.h"

#include "reference/base/ascii.h"
#include "reference/base/utf8.h"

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
    bool skips_bodies;
    bool awaits_body; // the newest declaration is a function, or a property that may have a getter
    int open_conditions;
    Tokens tokens;
} Lexer;

// Sorted.
static const char *const keywords[] = {
    "_",        "as",       "associatedtype", "break",       "case",      "catch",
    "class",    "continue", "default",        "defer",       "deinit",    "do",
    "else",     "enum",     "extension",      "fallthrough", "false",     "fileprivate",
    "for",      "func",     "guard",          "if",          "import",    "in",
    "init",     "inout",    "internal",       "is",          "let",       "nil",
    "operator", "private",  "protocol",       "public",      "repeat",    "rethrows",
    "return",   "static",   "struct",         "subscript",   "super",     "switch",
    "throw",    "throws",   "true",           "try",         "typealias", "var",
    "where",    "while"};

static SourcePosition here(const Lexer *lexer) {
    return (SourcePosition){lexer->source, lexer->line, (int)(lexer->at - lexer->line_start) + 1};
}

bool swift_is_name_byte(char byte) {
    return ascii_digit_value(byte) != ASCII_NOT_A_DIGIT || byte == '_' || byte == '$' ||
           byte & 0x80;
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
    static const char unbreakable[] = "\xc2\xa0";
    while (ascii_is_space(*lexer->at) || starts_comment(lexer->at) ||
           (*lexer->at == *unbreakable && lexer->at[1] == unbreakable[1])) {
        if (*lexer->at == *unbreakable) {
            lexer->at += 2;
        } else if (*lexer->at != '/') {
            advance(lexer);
        } else if (lexer->at[1] == '/') {
            skip_line_comment(lexer);
        } else {
            skip_block_comment(lexer);
        }
    }
}

static bool follows_operand(const Lexer *lexer) {
    return lexer->at != lexer->source->text && !is_among(lexer->at[-1], " \t\r\n([{,;:");
}

static Token *add_token(Lexer *lexer, TokenKind kind, size_t length) {
    const char *start = lexer->at;
    const char *end = start + length;
    const Token token = {
        .kind = kind,
        .text = string_copy(lexer->arena, start, length),
        .position = here(lexer),
        .starts_line = lexer->starts_line,
        .is_bound_left = follows_operand(lexer),
        .is_bound_right = *end && !is_among(*end, " \t\r\n)]},;:") && !starts_comment(end),
    };
    LIST_APPEND(lexer->arena, &lexer->tokens.list, token);
    lexer->at = end;
    lexer->starts_line = false;
    return &lexer->tokens.list.items[lexer->tokens.list.count - 1];
}

static int compare_keyword(const void *text, const void *keyword) {
    return strcmp(text, *(const char *const *)keyword);
}

// The bytes of the operator's character that starts here; 0 if none does.
static size_t operator_length(const char *at) {
    if (*at >= 'A' && *at <= 'z' && *at != '^') {
        return 0;
    }
    uint32_t code = 0;
    const size_t size = *at & 0x80 ? utf8_decode(at, &code) : 0;
    const bool is_symbol = code == 0xac || code == 0xb0 || code == 0xb1 || code == 0xd7 ||
                           code == 0xf7 || code == 0x2022 || (code >= 0x2190 && code <= 0x23ff) ||
                           (code >= 0x2500 && code <= 0x2775);
    return is_symbol ? size : is_among(*at, "/=-+!*%<>&|^~?");
}

static void read_name(Lexer *lexer) {
    const bool is_quoted = *lexer->at == '`';
    size_t length = 1;
    while (swift_is_name_byte(lexer->at[length]) && !operator_length(lexer->at + length)) {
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
    if (!bsearch(token->text, keywords, COUNT_OF(keywords), sizeof *keywords, compare_keyword)) {
        return;
    }
    token->kind = TOKEN_KEYWORD;
    static const char *const starts[] = {"func",      "init",     "var",    "class",    "enum",
                                         "extension", "protocol", "struct", "subscript"};
    for (size_t i = 0; lexer->skips_bodies && i < COUNT_OF(starts); i++) {
        lexer->awaits_body = string_equal(token->text, starts[i]) ? i < 3 : lexer->awaits_body;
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
    if (string_starts_with(lexer->at, "0x")) {
        const char *end = at + 1 + strspn(at + 1, "0123456789abcdefABCDEF_.");
        *is_real = is_among(*end, "pP");
        at = *is_real ? end + 1 + is_among(end[1], "+-") : at;
    } else if (*at == '.' && ascii_is_digit(at[1])) {
        *is_real = true;
        at += 1 + strspn(at + 1, digits);
    }
    if (is_among(*at, "eE") && ascii_is_digit(at[1 + is_among(at[1], "+-")])) {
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
        char *end;
        (void)strtod(token->text, &end);
        at = end;
    }
    for (; *at; at++) {
        const unsigned digit = ascii_digit_value(*at);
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
static size_t closing_margin(const Lexer *lexer, const char *closer) {
    for (const char *at = lexer->at; (at = strchr(at, '\n')); at++) {
        const size_t margin = strspn(at + 1, " \t");
        if (string_starts_with(at + 1 + margin, closer)) {
            return margin;
        }
    }
    report_error(lexer->reporter, here(lexer), "unterminated string literal");
}

// Goes on to the next line's text. False if that line closes the literal.
static bool enter_line(Lexer *lexer, size_t margin, const char *closer) {
    lexer->at += strspn(lexer->at, " \t");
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
    return !string_starts_with(lexer->at, closer);
}

// In a raw string, the closing quotes and each escape have as many # as stand before it.
static void read_string(Lexer *lexer) {
    const int hashes = (int)strspn(lexer->at, "#");
    const bool is_long = string_starts_with(lexer->at + hashes, "\"\"\"");
    const char *closer =
        string_format(lexer->arena, "%s%.*s", is_long ? "\"\"\"" : "\"", hashes, lexer->at);
    const char *escape = string_format(lexer->arena, "\\%.*s", hashes, lexer->at);
    const SourcePosition start = add_token(lexer, TOKEN_QUOTE, strlen(closer))->position;
    const size_t margin = is_long ? closing_margin(lexer, closer) : 0;
    Text text = {.arena = lexer->arena};
    bool goes_on = !is_long || enter_line(lexer, margin, closer);
    while (goes_on && (is_long || !string_starts_with(lexer->at, closer))) {
        const bool is_escaped = string_starts_with(lexer->at, escape);
        lexer->at += is_escaped ? 1 + hashes : 0;
        if (is_long && is_among(lexer->at[is_escaped ? strspn(lexer->at, " \t") : 0], "\r\n")) {
            goes_on = enter_line(lexer, margin, closer);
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
    add_token(lexer, TOKEN_QUOTE, strlen(closer));
}

static void read_operator(Lexer *lexer) {
    const char *start = lexer->at;
    const bool is_unwrapping =
        is_among(*start, "?!") && follows_operand(lexer) && !(*start == '!' && start[1] == '=');
    size_t length = *start == '.' ? 1 : operator_length(start);
    for (size_t more = 1; more && !is_unwrapping && !starts_comment(start + length);
         length += more) {
        more = *start == '.' && start[length] == '.' ? 1 : operator_length(start + length);
    }
    add_token(lexer, TOKEN_OPERATOR, length);
}

static bool take_directive(Lexer *lexer, const char *name) {
    const bool is_there =
        string_starts_with(lexer->at, name) && !swift_is_name_byte(lexer->at[strlen(name)]);
    lexer->at += is_there ? strlen(name) : 0;
    return is_there;
}

static bool test_platform(Lexer *lexer) {
    lexer->tokens.tests_platform = true;
    return swift_test_platform(lexer->reporter, here(lexer), &lexer->at);
}

// Goes past the `#endif` or, if a branch is still wanted, to the first one that holds.
static void skip_branches(Lexer *lexer, bool wants_branch) {
    const SourcePosition start = here(lexer);
    for (size_t inner = 0;;) {
        lexer->at += strcspn(lexer->at, "\r\n");
        skip_space(lexer);
        if (!*lexer->at) {
            report_error(lexer->reporter, start, "this `#if` has no `#endif`");
        }
        if (take_directive(lexer, "#if")) {
            inner++;
        } else if (take_directive(lexer, "#endif") && !inner--) {
            lexer->open_conditions--;
            return;
        } else if (!inner && wants_branch &&
                   (take_directive(lexer, "#else") ||
                    (take_directive(lexer, "#elseif") && test_platform(lexer)))) {
            return;
        }
    }
}

static void read_directive(Lexer *lexer) {
    const size_t markers = lexer->tokens.markers.count;
    if (take_directive(lexer, "#if")) {
        lexer->open_conditions++;
        if (!test_platform(lexer)) {
            skip_branches(lexer, true);
        }
    } else if (lexer->open_conditions &&
               (take_directive(lexer, "#else") || take_directive(lexer, "#elseif"))) {
        skip_branches(lexer, false);
    } else if (lexer->open_conditions && take_directive(lexer, "#endif")) {
        lexer->open_conditions--;
    } else if (take_directive(lexer, "#warning")) {
        lexer->at += strcspn(lexer->at, "\r\n");
    } else {
        size_t length = 1;
        while (swift_is_name_byte(lexer->at[length])) {
            length++;
        }
        add_token(lexer, TOKEN_DIRECTIVE, length);
    }
    lexer->tokens.markers.count = markers;
}

// The library has no brace in a string or a comment. A list of accessors is read as usual.
static bool skip_body(Lexer *lexer) {
    const char *first = lexer->at + 1 + strspn(lexer->at + 1, " \n");
    const bool is_body = lexer->awaits_body && !string_starts_with(first, "get ");
    lexer->awaits_body = false;
    if (!is_body) {
        return false;
    }
    Token *token = add_token(lexer, TOKEN_BODY, 0);
    token->text = lexer->at;
    for (int open = 0; open || lexer->at == token->text; advance(lexer)) {
        open += (*lexer->at == '{') - (*lexer->at == '}');
    }
    token->value = (uint64_t)(lexer->at - token->text);
    lexer->starts_line = false;
    return true;
}

static void read_token(Lexer *lexer) {
    const char byte = *lexer->at;
    if (ascii_is_digit(byte)) {
        read_number(lexer);
    } else if (operator_length(lexer->at) || string_starts_with(lexer->at, "..")) {
        read_operator(lexer);
    } else if (swift_is_name_byte(byte) || byte == '`') {
        read_name(lexer);
    } else if (byte == '"' || (byte == '#' && lexer->at[strspn(lexer->at, "#")] == '"')) {
        read_string(lexer);
    } else if (byte == '#') {
        read_directive(lexer);
    } else if (byte == '\'') {
        report_error(lexer->reporter, here(lexer),
                     "Swift writes strings and characters in double quotes");
    } else if (!is_among(byte, "()[]{},;:.@\\")) {
        swift_report_doubt(lexer->reporter, here(lexer), "this character has no meaning here");
    } else if (byte != '{' || !skip_body(lexer)) {
        add_token(lexer, TOKEN_PUNCTUATION, 1);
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

Tokens swift_tokenise(const Reporter *reporter, const SourceFile *source, bool skips_bodies) {
    const char *start = source->text + (string_starts_with(source->text, "\xef\xbb\xbf") ? 3 : 0);
    Lexer lexer = {reporter,
                   reporter->arena,
                   source,
                   start,
                   start,
                   .line = 1,
                   .starts_line = true,
                   .skips_bodies = skips_bodies};
    if (!skips_bodies) {
        check_encoding(lexer);
    }
    if (string_starts_with(start, "#!")) {
        lexer.at += strcspn(start, "\r\n");
    }
    for (skip_space(&lexer); *lexer.at; skip_space(&lexer)) {
        read_token(&lexer);
    }
    add_token(&lexer, TOKEN_END, 0)->starts_line = true;
    return lexer.tokens;
}
