#include "grader/answers/plain.h"

#include "reference/base/utf8.h"

#include <string.h>

enum {
    QUOTED_BYTES = 60,
    LONGEST_CHARACTER_LITERAL = 6
};

typedef struct Folding {
    const char *characters;
    const char *ascii;
    bool is_typography;
} Folding;

static const Folding foldings[] = {
    {"‘’‚′", "'", true},
    {"“”„", "\"", true},
    {"‐‑‒–—−", "-", true},
    {"…", "...", true},
    {"\u00a0\u202f", " ", true},
    {"\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\ufe0f", "", true},
    {"→⟶⇒⟹➔➜➝➞➡⇨↦⭢⇢⇾⟼⮕➙➛👉\uf0e0\uf0e8", "->", false},
    {"←⟵⇐⟸⬅⇦⭠\uf0df", "<-", false},
    {"›»▶▸►▷〉⟩", ">", false},
    {"‹«◀◂◄◁〈⟨", "<", false},
    {"•◦▪▫‣·●○■□∙\uf0b7", "*", false},
    {"×∗", "*", false},
    {"➕", "+", false},
    {"➖", "-", false},
    {"❓❔⊥", "?", false},
    {"≔", "=", false},
    {"∈", ":", false},
    {"↔", "&", false},
    {"↵⏎", "", false},
    {"│┃║┆┊╎¦", "|", false},
    {"─━═┄┈╌―", "-", false},
    {"┌┐└┘├┤┬┴┼╭╮╯╰┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬↳⤷ㄴᄂ", "+", false},
    {"、", ",", false},
    {"。\u20e3", ".", false}, // the second makes a key cap of a digit
    {"【「", "[", false},
    {"】」", "]", false},
    {"≥", ">=", false},
    {"≤", "<=", false},
};

// Word processors also end lines with a vertical tab, a form feed, U+0085, U+2028 or U+2029.
static size_t line_end_size(const char *text) {
    if (string_starts_with(text, "\r\n") || string_starts_with(text, "\xc2\x85")) {
        return 2;
    }
    if (string_starts_with(text, "\u2028") || string_starts_with(text, "\u2029")) {
        return 3;
    }
    return *text >= '\n' && *text <= '\r';
}

StringList plain_split_lines(Arena *arena, const char *text, size_t length) {
    StringList lines = {0};
    char *copy = string_copy(arena, text, length);
    size_t start = 0;
    for (size_t at = 0; at < length; at++) {
        const size_t size =
            copy[at] >= ' ' && plain_is_ascii(copy[at]) ? 0 : line_end_size(copy + at);
        if (copy[at] == '\0') {
            copy[at] = '\x1a'; // ASCII's substitute, so that the rest of the line is still read
        } else if (size) {
            copy[at] = '\0';
            LIST_APPEND(arena, &lines, copy + start);
            at += size - 1;
            start = at + 1;
        }
    }
    if (start < length) {
        LIST_APPEND(arena, &lines, copy + start);
    }
    return lines;
}

static bool is_all_ascii(const char *text) {
    while (*text && plain_is_ascii(*text)) {
        text++;
    }
    return !*text;
}

static const char *fold_character(const char *character, bool only_typography) {
    if (strlen(character) < 2) {
        return character;
    }
    for (size_t index = 0; index < COUNT_OF(foldings); index++) {
        const Folding *folding = &foldings[index];
        if ((folding->is_typography || !only_typography) &&
            strstr(folding->characters, character)) {
            return folding->ascii;
        }
    }
    return character;
}

static const char *fold(Arena *arena, const char *text, bool only_typography) {
    Text folded = {.arena = arena};
    while (*text) {
        char character[5] = {*text++};
        for (size_t length = 1; length < 4 && utf8_is_continuation(*text); length++) {
            character[length] = *text++;
        }
        text_append(&folded, fold_character(character, only_typography));
    }
    return text_string(&folded);
}

const char *plain_typography(Arena *arena, const char *exact) {
    return is_all_ascii(exact) ? exact : fold(arena, exact, true);
}

// The ** that closes bold text opened here. In `**p: heap, **q: heap` there is none.
static const char *find_bold_end(const char *text) {
    if (!string_starts_with(text, "**") || !text[2] || plain_is_space(text[2])) {
        return NULL;
    }
    const char *end = strstr(text + 3, "**");
    return end && !plain_is_one_of(end[-1], " \t,;(") ? end : NULL;
}

// Past ~~text~~, which Markdown strikes out; or NULL.
static const char *find_struck_end(const char *text) {
    if (!string_starts_with(text, "~~") || plain_is_one_of(text[2], "~ >")) {
        return NULL;
    }
    const char *end = strchr(text + 2, '~');
    return end && end[1] == '~' && !plain_is_space(end[-1]) ? end + 2 : NULL;
}

// What a text box's HTML, or a formula's LaTeX, has in place of a sign.
static const char *const spelt_signs[][2] = {
    {"&gt;", ">"},    {"&lt;", "<"},          {"&amp;", "&"},   {"&nbsp;", " "},
    {"&quot;", "\""}, {"<!--", "//"},         {"\\to", "->"},   {"\\rightarrow", "->"},
    {"\\cdot", "*"},  {"\\Rightarrow", "->"}, {"\\times", "*"}, {"\\text", ""},
    {"\\texttt", ""}, {"\\mathrm", ""},       {"\\mathbf", ""}, {"\\textbf", ""},
    {"\\boxed", ""},  {"<br>", ", "},
};

// Past the sign that is spelt here, which is appended; or NULL.
static const char *take_spelt_sign(Text *stripped, const char *text) {
    for (size_t i = 0; plain_is_one_of(*text, "&<\\") && i < COUNT_OF(spelt_signs); i++) {
        const char *end = text + strlen(spelt_signs[i][0]);
        if (!string_starts_with(text, spelt_signs[i][0]) ||
            (*text == '\\' && plain_is_letter(*end))) {
            continue;
        }
        const size_t length = *spelt_signs[i][1] || *end != '{' ? 0 : strcspn(end, "}");
        text_printf(stripped, "%s%.*s", spelt_signs[i][1], length ? (int)length - 1 : 0,
                    end + !!length);
        return end + length + (length && end[length]);
    }
    return NULL;
}

// Past _text_ or *text*, which Markdown slants; or NULL.
static const char *find_slant_end(const char *line, const char *text) {
    if (!plain_is_one_of(*text, "_*") || !plain_is_letter(text[1]) || text[1] == '_' ||
        (text > line && !plain_is_one_of(text[-1], " =("))) {
        return NULL;
    }
    const char *end = plain_skip_word(text + 1);
    if (*text == '*') {
        return *end == '*' && (!end[1] || plain_is_one_of(end[1], " ,.;)")) ? end + 1 : NULL;
    }
    return end[-1] == '_' ? end : NULL;
}

static const char *strip_markup(Arena *arena, const char *text) {
    Text stripped = {.arena = arena};
    const char *dollar = strchr(text, '$');
    const bool is_formula = dollar && strchr(dollar, '\\') && string_ends_with(text, "$");
    const char *bold_end = NULL;
    const char *first = plain_skip_spaces(text);
    for (const char *at = text; *at;) {
        const char *quoted_end = plain_skip_quoted(at);
        const char *next = quoted_end ? quoted_end : at + 1 + string_starts_with(at, "\\\"");
        const char *sign_end = take_spelt_sign(&stripped, at);
        if (sign_end || (is_formula && *at == '$')) {
            next = sign_end ? sign_end : next;
        } else if (find_slant_end(text, at)) {
            next = find_slant_end(text, at);
            text_append_bytes(&stripped, at + 1, (size_t)(next - at) - 2);
        } else if (at == bold_end || (!bold_end && find_bold_end(at))) {
            bold_end = bold_end ? NULL : find_bold_end(at);
            next = at + 2;
        } else if (find_struck_end(at)) {
            next = find_struck_end(at);
        } else if (*at == '#' && at > first && plain_is_space(at[-1]) && at[1] == ' ' &&
                   !plain_is_space(at[2]) && *first != '#' && *plain_skip_spaces(at + 1) != '|') {
            break;
        } else if (*at == '`') {
            const bool is_branch = at[1] == '-' && plain_is_one_of(at[2], "- ");
            // lldb writes module`function.
            const bool parts_words =
                at > text && plain_is_word_byte(at[-1]) && plain_is_word_byte(at[1]);
            text_append(&stripped, is_branch ? "+" : parts_words ? " " : "");
        } else if (*at != '\\' || !plain_is_one_of(at[1], "*_") ||
                   (at[1] == '_' && !plain_is_word_byte(at[2]))) {
            text_append_bytes(&stripped, at, (size_t)(next - at));
        }
        at = next;
    }
    return text_string(&stripped);
}

// Normalising would run a power or a base into its number, and make 24 of two to the fourth.
// A base gets a sign that no grammar knows, so that a person reads it.
static const char *mark_small_digits(Arena *arena, const char *text) {
    Text marked = {.arena = arena};
    bool has_started = false; // with such a digit
    for (; *text; text++) {
        uint32_t next = 0;
        // A digit in a circle numbers something.
        if (utf8_decode(text, &next) && next >= 0x2460 && next <= 0x2473) {
            has_started |= !*plain_skip_spaces(text_string(&marked));
            text_printf(&marked, has_started ? "(%u)" : "#%u", (unsigned)next - 0x245f);
            text += 2;
            continue;
        }
        // Blogs and word processors make 0x10 a product.
        if (string_starts_with(text, "0×") && ascii_digit_value(text[strlen("0×")]) < 16 &&
            !(marked.length && plain_is_word_byte(marked.bytes[marked.length - 1]))) {
            text_append(&marked, "0x");
            text += strlen("×");
            continue;
        }
        text_append_bytes(&marked, text, 1);
        if (ascii_is_digit(*text) && utf8_decode(text + 1, &next)) {
            const bool is_raised =
                next == 0xb2 || next == 0xb3 || next == 0xb9 || (next >= 0x2070 && next <= 0x207f);
            text_append(&marked, is_raised ? "^" : next >= 0x2080 && next <= 0x2089 ? "%" : "");
        }
    }
    return text_string(&marked);
}

const char *plain_line(Arena *arena, Normaliser *normalise, const char *exact) {
    const char *text = exact;
    if (!is_all_ascii(text)) {
        text =
            fold(arena, normalise ? normalise(arena, mark_small_digits(arena, text)) : text, false);
    }
    // Word's second bullet is a letter.
    const char *first = plain_skip_spaces(text);
    if (string_starts_with(first, "o\t") && first > text) {
        text = string_format(arena, "%.*s*%s", (int)(first - text), text, first + 1);
    }
    if (strpbrk(text, "*`\\#~&<_")) {
        text = strip_markup(arena, text);
    }
    size_t length = strlen(text);
    while (length > 0 && plain_is_one_of(text[length - 1], " \t\f\x1a")) {
        length--;
    }
    return text[length] ? string_copy(arena, text, length) : text;
}

const char *plain_skip_word(const char *text) {
    while (plain_is_word_byte(*text)) {
        text++;
    }
    return text;
}

const char *plain_skip_bullet(const char *text) {
    text = plain_skip_spaces(text);
    const char *digits = text + (*text == '(');
    const char *mark = digits + strspn(digits, "0123456789");
    const bool is_marked =
        mark > digits ? plain_is_one_of(*mark, ".)") : plain_is_one_of(*text, "-*+>");
    const bool has_item = is_marked && plain_is_space(mark[1]) && *plain_skip_spaces(mark + 1);
    return has_item ? plain_skip_spaces(mark + 1) : text;
}

const char *plain_skip_quoted(const char *text) {
    if (*text != '"' && *text != '\'') {
        return NULL;
    }
    // An apostrophe in a sentence opens nothing, so single quotes reach only over a character.
    for (const char *at = text + 1; *at; at++) {
        if (*at == *text) {
            return at + 1;
        }
        if (*text == '\'' && at - text >= LONGEST_CHARACTER_LITERAL) {
            break;
        }
        at += *at == '\\' && at[1];
    }
    return NULL;
}

const char *plain_skip_group(const char *text) {
    size_t depth = 0;
    while (*text) {
        const char *quoted_end = plain_skip_quoted(text);
        if (plain_is_one_of(*text, "([{")) {
            depth++;
        } else if (plain_is_one_of(*text, ")]}") && depth-- <= 1) {
            return text + 1;
        }
        text = quoted_end ? quoted_end : text + 1 + string_starts_with(text, "\\\"");
    }
    return NULL;
}

const char *plain_trim(Arena *arena, const char *start, const char *end) {
    while (start < end && plain_is_space(*start)) {
        start++;
    }
    while (end > start && plain_is_space(end[-1])) {
        end--;
    }
    return string_copy(arena, start, (size_t)(end - start));
}

const char *plain_without_spaces(Arena *arena, const char *text) {
    char *kept = ARENA_ARRAY(arena, char, strlen(text) + 1);
    for (size_t length = 0; *text; text++) {
        if (!plain_is_space(*text)) {
            kept[length++] = *text;
        }
    }
    return kept;
}

int plain_indentation(const char *text) {
    int column = 0;
    for (; plain_is_space(*text); text++) {
        column += *text == '\t' ? TAB_COLUMNS - column % TAB_COLUMNS : 1;
    }
    return column;
}

const char *plain_match(const char *text, const char *phrases) {
    const char *longest = NULL;
    while (phrases) {
        const char *at = text;
        while (*phrases && *phrases != '|' && ascii_lower(*at) == ascii_lower(*phrases)) {
            at++;
            phrases++;
        }
        const bool is_whole = at > text && (!*phrases || *phrases == '|') &&
                              !(plain_is_word_byte(at[-1]) && plain_is_word_byte(*at));
        if (is_whole && (!longest || at > longest)) {
            longest = at;
        }
        phrases = strchr(phrases, '|');
        phrases = phrases ? phrases + 1 : NULL;
    }
    return longest;
}

bool plain_is_wholly(const char *text, const char *phrases) {
    const char *end = plain_match(text, phrases);
    return end && !*end;
}

bool plain_is_misspelling(const char *written, const char *name) {
    while (*name && ascii_lower(*written) == ascii_lower(*name)) {
        written++;
        name++;
    }
    const bool may_drop = *name && !ascii_is_digit(*name);
    const bool may_add = *written && !ascii_is_digit(*written);
    if ((may_drop && string_equal_ignoring_case(written, name + 1)) ||
        (may_add && string_equal_ignoring_case(written + 1, name))) {
        return true;
    }
    if (!may_drop || !may_add) {
        return false;
    }
    return string_equal_ignoring_case(written + 1, name + 1) ||
           (ascii_lower(written[0]) == ascii_lower(name[1]) &&
            ascii_lower(written[1]) == ascii_lower(name[0]) &&
            string_equal_ignoring_case(written + 2, name + 2));
}

const char *plain_quote(Arena *arena, const char *text) {
    text = plain_skip_spaces(text);
    size_t length = strlen(text);
    if (length <= QUOTED_BYTES) {
        return string_format(arena, "\"%s\"", text);
    }
    for (length = QUOTED_BYTES; length > 0 && utf8_is_continuation(text[length]);) {
        length--;
    }
    return string_format(arena, "\"%.*s...\"", (int)length, text);
}
