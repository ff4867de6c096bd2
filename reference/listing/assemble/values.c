// Reads lexemes: numbers, labels and sums of them.
#include "reference/listing/assemble/assembler.h"

#include <string.h>

void assembler_refuse(const Assembler *assembler, const Lexeme *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vformat(assembler->arena, format, arguments);
    va_end(arguments);
    report_error(assembler->reporter, at->position, "%s", message);
}

void assembler_expected(const Assembler *assembler, const char *what) {
    const Lexeme *next = assembler->next;
    if (next->kind == LEXEME_END) {
        assembler_refuse(assembler, next, "expected %s, but the line ends", what);
    }
    assembler_refuse(assembler, next, "expected %s, not '%s'", what, next->text);
}

bool lexeme_is(const Lexeme *lexeme, const char *lower) {
    return lexeme->kind != LEXEME_STRING && string_equal(lexeme->lower, lower);
}

bool lexeme_is_among(const Lexeme *lexeme, const char *const *choices) {
    while (*choices && !lexeme_is(lexeme, *choices)) {
        choices++;
    }
    return *choices;
}

bool assembler_accept(Assembler *assembler, const char *lower) {
    const bool matches = lexeme_is(assembler->next, lower);
    assembler->next += matches;
    return matches;
}

void assembler_expect(Assembler *assembler, const char *lower) {
    if (!assembler_accept(assembler, lower)) {
        assembler_expected(assembler, string_format(assembler->arena, "'%s'", lower));
    }
}

void assembler_expect_end(const Assembler *assembler) {
    if (assembler->next->kind != LEXEME_END) {
        assembler_expected(assembler, "the end of the line");
    }
}

Label *assembler_label(Assembler *assembler, const char *name, SourcePosition position) {
    Listing *listing = assembler->listing;
    const bool has_suffix = string_ends_with(name, "@PLT") || string_ends_with(name, "@plt");
    const size_t length = strlen(name) - (has_suffix ? strlen("@plt") : 0);
    Label *label = table_get(&listing->labels_by_name, name, length);
    if (!label) {
        label = ARENA_NEW(assembler->arena, Label);
        *label = (Label){.name = string_copy(assembler->arena, name, length), .position = position};
        table_put(&listing->labels_by_name, label->name, length, label);
        LIST_APPEND(assembler->arena, &listing->labels, label);
    }
    return label;
}

static unsigned base_of_leading_zero(const Assembler *assembler, const Lexeme *number) {
    if (assembler->syntax == SYNTAX_INTEL && strlen(number->text + strspn(number->text, "0")) > 1) {
        assembler_refuse(assembler, number,
                         "assemblers disagree on whether %s is octal; drop the 0, or write 0x",
                         number->text);
    }
    return assembler->syntax == SYNTAX_ATT || assembler->syntax == SYNTAX_GNU_INTEL ? 8 : 10;
}

static uint64_t read_digits(Assembler *assembler, const char *digits, size_t count, unsigned base) {
    static const char alphabet[] = "0123456789abcdef";
    uint64_t value = 0;
    for (size_t i = 0; i < count || i == 0; i++) {
        const uint64_t digit = strcspn(alphabet, (const char[]){digits[i], 0});
        if (digit >= base) {
            assembler_expected(assembler, "a whole number");
        }
        if (value > (UINT64_MAX - digit) / base) {
            assembler_expected(assembler, "a number that fits in 64 bits");
        }
        value = value * base + digit;
    }
    assembler->next++;
    return value;
}

uint64_t assembler_number(Assembler *assembler) {
    const Lexeme *number = assembler->next;
    const char *text = number->lower;
    const size_t length = strlen(text);
    if (number->kind == LEXEME_STRING && length == 1) {
        assembler->next++;
        return (unsigned char)number->text[0];
    }
    // A disassembler prints a jump's target in bare hex, with its name after it.
    if (number->kind != LEXEME_END && lexeme_is(number + 1, "<") && !strchr(text, 'x')) {
        return read_digits(assembler, text, length, 16);
    }
    if (number->kind != LEXEME_NUMBER) {
        assembler_expected(assembler, "a number");
    }
    if (text[length - 1] == 'h') {
        return read_digits(assembler, text, length - 1, 16);
    }
    if (string_starts_with(text, "0x") || string_starts_with(text, "0b")) {
        return read_digits(assembler, text + 2, length - 2, text[1] == 'x' ? 16 : 2);
    }
    return read_digits(assembler, text, length,
                       text[0] == '0' ? base_of_leading_zero(assembler, number) : 10);
}

void assembler_term(Assembler *assembler, Sum *sum, bool is_negative) {
    const Lexeme *first = assembler->next;
    if (first->kind == LEXEME_WORD && !lexeme_is(first + 1, "<")) {
        Label **label = is_negative ? &sum->subtracted : &sum->added;
        if (*label) {
            assembler_refuse(assembler, first, "two labels cannot be added together");
        }
        *label = assembler_label(assembler, first->text, first->position);
        assembler->next++;
        return;
    }
    uint64_t value = assembler_number(assembler);
    while (lexeme_is(assembler->next, "*") && assembler->next[1].kind == LEXEME_NUMBER) {
        assembler->next++;
        value *= assembler_number(assembler);
    }
    sum->constant += is_negative ? -value : value;
}

Sum assembler_sum(Assembler *assembler) {
    Sum sum = {0};
    do {
        assembler_accept(assembler, "+");
        assembler_term(assembler, &sum, assembler_accept(assembler, "-"));
    } while (lexeme_is(assembler->next, "+") || lexeme_is(assembler->next, "-"));
    return sum;
}

bool value_fits(uint64_t value, unsigned size) {
    return size == 8 || value >> size * 8 == 0 || ~value >> (size * 8 - 1) == 0;
}
