// The registers and memory that a listing starts from.
#include "reference/listing/assemble/assembler.h"

#include <ctype.h>
#include <string.h>

enum {
    ASSUMPTION_LIMIT = 1000
};

static void assume(const Assembler *assembler, Assumption assumption) {
    if (assembler->listing->assumptions.count == ASSUMPTION_LIMIT) {
        report_error(assembler->reporter, assumption.position,
                     "a start may state at most %d values", ASSUMPTION_LIMIT);
    }
    LIST_APPEND(assembler->arena, &assembler->listing->assumptions, assumption);
}

static bool is_att_memory(const Lexeme *lexeme) {
    while (lexeme->kind != LEXEME_END && !lexeme_is(lexeme, "=") && !lexeme_is(lexeme, "(")) {
        lexeme++;
    }
    return lexeme_is(lexeme, "(");
}

static const char *spell(Arena *arena, const Lexeme *first, const Lexeme *end) {
    Text text = {.arena = arena};
    for (const Lexeme *next = first; next < end; next++) {
        const bool is_spaced =
            next > first && (lexeme_is(next, "=") || lexeme_is(next - 1, "=") ||
                             operand_size_word(next - 1) || lexeme_is(next - 1, "ptr"));
        const char *quote = next->kind == LEXEME_STRING ? "'" : "";
        text_printf(&text, "%s%s%s%s", is_spaced ? " " : "", quote, next->text, quote);
    }
    return text_string(&text);
}

// place "=" sum
static void read_assumption(Assembler *assembler) {
    const Lexeme *first = assembler->next;
    Assumption assumption = {.position = first->position};
    Operand *place = &assumption.place;
    *place = (is_att_memory(first) ? operand_read_att : operand_read_intel)(assembler, false);
    if ((place->kind != OPERAND_REGISTER && place->kind != OPERAND_MEMORY) ||
        (place->kind == OPERAND_MEMORY && place->base.number == RIP)) {
        assembler_refuse(
            assembler, first,
            "expected a register or a place in memory, as in rsp=0x8000 or [0x8000]=7");
    }
    place->size = place->size ? place->size : 8;
    assembler_expect(assembler, "=");
    assembler_accept(assembler, "$");
    assumption.value = assembler_sum(assembler);
    if (!value_fits(assumption.value.constant, place->size)) {
        assembler_refuse(assembler, assembler->next - 1, "this number is too large for its place");
    }
    assumption.text = spell(assembler->arena, first, assembler->next);
    assume(assembler, assumption);
}

void start_read(Assembler *assembler, const char *text, SourcePosition position) {
    // A start is written the same way whatever the listing's syntax, and 010 is refused in it.
    const Syntax syntax = assembler->syntax;
    assembler->syntax = SYNTAX_INTEL;
    assembler->next = lines_lex(assembler->reporter, text, position);
    while (assembler->next->kind != LEXEME_END) {
        read_assumption(assembler);
        assembler_accept(assembler, ",");
    }
    assembler->syntax = syntax;
}

static void read_argument(Assembler *assembler, size_t index) {
    Arena *arena = assembler->arena;
    const Lexeme *first = assembler->next;
    Assumption argument = {.place = {.size = 8}, .position = first->position};
    const char *place = NULL;
    if (index < ARGUMENT_REGISTER_COUNT) {
        argument.place.base = (Register){argument_registers[index], 8, false};
        place = register_name(argument.place.base);
    } else {
        const size_t offset = 8 * (index - ARGUMENT_REGISTER_COUNT + 1);
        argument.place =
            (Operand){OPERAND_MEMORY, 8, {RSP, 8, false}, .value = {.constant = offset}};
        place = string_format(arena, "[rsp+%zu]", offset);
    }
    argument.value = assembler_sum(assembler);
    argument.text = string_format(arena, "%s = %s", place, spell(arena, first, assembler->next));
    assume(assembler, argument);
}

void start_read_call(Assembler *assembler, const char *text, SourcePosition position) {
    assembler->next = lines_lex(assembler->reporter, text, position);
    const Assumption entry = {.place = {OPERAND_REGISTER, 8, .base = {RIP, 8, false}},
                              .value = assembler_sum(assembler),
                              .position = position};
    assume(assembler, entry);
    assembler_expect(assembler, "(");
    for (size_t i = 0; !assembler_accept(assembler, ")"); i++) {
        if (i) {
            assembler_expect(assembler, ",");
        }
        read_argument(assembler, i);
    }
    assembler_expect_end(assembler);
}

// Such as "rsp = 0x8000".
static bool begins_with_assumption(const char *text) {
    char name[sizeof "r15d"] = "";
    Register named;
    text += *text == '%';
    for (size_t i = 0; i + 1 < sizeof name && isalnum((unsigned char)*text); i++) {
        name[i] = (char)tolower((unsigned char)*text++);
    }
    text += strspn(text, " \t");
    return register_find(name, &named) && *text == '=' &&
           isdigit((unsigned char)text[1 + strspn(text + 1, " \t-$")]);
}

void start_read_comment(Assembler *assembler) {
    const Line *line = assembler->line;
    const char *text = line->comment + strspn(line->comment, " \t#;");
    const bool is_on_top =
        assembler->listing->instructions.count == 0 && line->lexemes->kind == LEXEME_END;
    if (string_starts_with(text, "start:") || string_starts_with(text, "Start:")) {
        text += strlen("start:");
    } else if (!is_on_top || !begins_with_assumption(text)) {
        return;
    }
    if (strchr(text, ';')) {
        report_error(assembler->reporter, line->comment_position,
                     "separate the parts of a start with commas, not semicolons");
    }
    SourcePosition position = line->comment_position;
    position.column += (int)(text - line->comment);
    start_read(assembler, text, position);
}
