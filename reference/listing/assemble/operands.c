// One operand, in either syntax.
#include "reference/listing/assemble/assembler.h"

#include <string.h>

enum {
    CANARY_OFFSET = 40
};

unsigned operand_size_word(const Lexeme *lexeme) {
    static const char *const words[] = {"byte", "word", "dword", "qword"};
    for (unsigned i = 0; i < COUNT_OF(words); i++) {
        if (lexeme_is(lexeme, words[i])) {
            return 1U << i;
        }
    }
    return 0;
}

static bool is_register(const Lexeme *lexeme) {
    Register ignored;
    return lexeme_is(lexeme, "%") ||
           (lexeme->kind == LEXEME_WORD && register_find(lexeme->lower, &ignored));
}

static Register read_register(Assembler *assembler) {
    assembler_accept(assembler, "%");
    Register found;
    if (assembler->next->kind != LEXEME_WORD || !register_find(assembler->next->lower, &found)) {
        assembler_expected(assembler, "one of x86-64's general registers");
    }
    assembler->next++;
    return found;
}

static Operand register_operand(Assembler *assembler) {
    const Register named = read_register(assembler);
    return (Operand){.kind = OPERAND_REGISTER, .size = named.size, .base = named};
}

static void check_address(const Assembler *assembler, const Lexeme *at, Operand *operand) {
    if (operand->index.size && operand->index.number == RSP && operand->scale == 1) {
        const Register base = operand->base;
        operand->base = operand->index;
        operand->index = base;
    }
    const Register base = operand->base;
    const Register index = operand->index;
    const unsigned scale = operand->scale;
    if (index.size && scale != 1 && scale != 2 && scale != 4 && scale != 8) {
        assembler_refuse(assembler, at, "an index is scaled by 1, 2, 4 or 8");
    }
    if ((base.size | index.size) != 0 && (base.size | index.size) != 4 &&
        (base.size | index.size) != 8) {
        assembler_refuse(assembler, at, "an address takes 64-bit registers, or only 32-bit ones");
    }
    if (index.size && (index.number == RSP || index.number == RIP || base.number == RIP)) {
        assembler_refuse(assembler, at, "rsp and rip cannot be an index, nor rip have one");
    }
}

static bool accept_segment(Assembler *assembler, const char *name) {
    const Lexeme *word = assembler->next + lexeme_is(assembler->next, "%");
    const bool matches = lexeme_is(word, name) && lexeme_is(word + 1, ":");
    assembler->next = matches ? word + 2 : assembler->next;
    return matches;
}

static Operand read_canary(Assembler *assembler) {
    const Lexeme *first = assembler->next;
    const bool has_bracket = assembler_accept(assembler, "[");
    if (assembler_number(assembler) != CANARY_OFFSET) {
        assembler_refuse(assembler, first, "of thread-local storage, only fs:40 is supported");
    }
    if (has_bracket) {
        assembler_expect(assembler, "]");
    }
    return (Operand){.kind = OPERAND_CANARY};
}

// After the number of "call 1030 <puts@plt>". The name is used only for a library function.
static void read_target_name(Assembler *assembler, Sum *target) {
    if (!assembler_accept(assembler, "<")) {
        return;
    }
    const Lexeme *name = assembler->next;
    while (assembler->next->kind != LEXEME_END && !lexeme_is(assembler->next, ">")) {
        assembler->next++;
    }
    if (assembler->next == name + 1 && string_ends_with(name->text, "@plt")) {
        *target = (Sum){.added = assembler_label(assembler, name->text, name->position)};
    }
    assembler_expect(assembler, ">");
}

static unsigned read_scale(Assembler *assembler) {
    const uint64_t scale = assembler_number(assembler);
    return scale <= 8 ? (unsigned)scale : 0;
}

// "(" [base] ["," index ["," scale]] ")"
static void read_att_registers(Assembler *assembler, Operand *operand) {
    if (!lexeme_is(assembler->next, ",")) {
        operand->base = read_register(assembler);
    }
    if (assembler_accept(assembler, ",")) {
        operand->index = read_register(assembler);
        operand->scale = assembler_accept(assembler, ",") ? read_scale(assembler) : 1;
    }
    assembler_expect(assembler, ")");
}

Operand operand_read_att(Assembler *assembler, bool is_branch) {
    const Lexeme *first = assembler->next;
    const bool is_direct = is_branch && !assembler_accept(assembler, "*");
    if (accept_segment(assembler, "fs")) {
        return read_canary(assembler);
    }
    if (lexeme_is(assembler->next, "%")) {
        return register_operand(assembler);
    }
    if (is_register(assembler->next)) {
        assembler_refuse(assembler, assembler->next,
                         "this listing is in AT&T syntax, where the register is written %%%s",
                         assembler->next->lower);
    }
    if (!is_branch && assembler_accept(assembler, "$")) {
        return (Operand){.kind = OPERAND_IMMEDIATE, .value = assembler_sum(assembler)};
    }
    Operand operand = {.kind = OPERAND_MEMORY};
    if (!lexeme_is(assembler->next, "(")) {
        operand.value = assembler_sum(assembler);
    }
    if (assembler_accept(assembler, "(")) {
        read_att_registers(assembler, &operand);
        check_address(assembler, first, &operand);
    } else if (is_direct) {
        operand.kind = OPERAND_IMMEDIATE;
        read_target_name(assembler, &operand.value);
    }
    return operand;
}

// register | register "*" scale | scale "*" register
static void read_register_term(Assembler *assembler, Operand *operand) {
    const Lexeme *first = assembler->next;
    bool is_scaled = first->kind == LEXEME_NUMBER;
    unsigned scale = is_scaled ? read_scale(assembler) : 1;
    assembler->next += is_scaled;
    const Register named = read_register(assembler);
    if (!is_scaled && assembler_accept(assembler, "*")) {
        is_scaled = true;
        scale = read_scale(assembler);
    }
    if (!is_scaled && !operand->base.size) {
        operand->base = named;
    } else if (!operand->index.size) {
        operand->index = named;
        operand->scale = scale;
    } else {
        assembler_refuse(assembler, first, "an address takes one base and one index at most");
    }
}

// What follows "[".
static void read_bracket(Assembler *assembler, Operand *operand) {
    if (lexeme_is(assembler->next, "rel") && assembler->next[1].kind == LEXEME_WORD) {
        assembler->next++;
    }
    do {
        assembler_accept(assembler, "+");
        const bool is_negative = assembler_accept(assembler, "-");
        const Lexeme *next = assembler->next;
        const bool has_scale = next->kind == LEXEME_NUMBER && lexeme_is(next + 1, "*");
        if (!is_register(has_scale ? next + 2 : next)) {
            assembler_term(assembler, &operand->value, is_negative);
        } else if (is_negative) {
            assembler_refuse(assembler, next, "an address cannot subtract a register");
        } else {
            read_register_term(assembler, operand);
        }
    } while (lexeme_is(assembler->next, "+") || lexeme_is(assembler->next, "-"));
    assembler_expect(assembler, "]");
}

// To GNU as a bare label means what is stored there, and to NASM it means the address.
static bool is_bare_memory(const Assembler *assembler, const Lexeme *at, const Sum *value) {
    if (!value->added || value->subtracted || assembler->syntax == SYNTAX_NASM) {
        return false;
    }
    if (assembler->syntax != SYNTAX_GNU_INTEL) {
        const char *name = value->added->name;
        assembler_refuse(assembler, at,
                         "'%s' is not a general register. If it is a label, write [%s] for what "
                         "it holds or OFFSET %s for its address",
                         name, name, name);
    }
    return true;
}

static Operand read_unsized_intel(Assembler *assembler, bool is_branch, bool has_ptr) {
    const Lexeme *first = assembler->next;
    if (accept_segment(assembler, "fs")) {
        return read_canary(assembler);
    }
    if (is_register(first)) {
        return register_operand(assembler);
    }
    if (assembler_accept(assembler, "offset")) {
        accept_segment(assembler, "flat");
        return (Operand){.kind = OPERAND_IMMEDIATE, .value = assembler_sum(assembler)};
    }
    bool is_memory = accept_segment(assembler, "ds");
    Operand operand = {0};
    if (!lexeme_is(assembler->next, "[")) {
        operand.value = assembler_sum(assembler);
        is_memory |= has_ptr && operand.value.added;
    }
    while (assembler_accept(assembler, "[")) {
        read_bracket(assembler, &operand);
        is_memory = true;
    }
    check_address(assembler, first, &operand);
    if (!is_memory && is_branch) {
        read_target_name(assembler, &operand.value);
    } else if (!is_memory) {
        is_memory = is_bare_memory(assembler, first, &operand.value);
    }
    operand.kind = is_memory ? OPERAND_MEMORY : OPERAND_IMMEDIATE;
    return operand;
}

Operand operand_read_intel(Assembler *assembler, bool is_branch) {
    static const char *const distances[] = {"short", "near", NULL};
    if (is_branch && lexeme_is_among(assembler->next, distances) &&
        assembler->next[1].kind != LEXEME_END) {
        assembler->next++;
    }
    // gcc writes "call [QWORD PTR 8[rax]]".
    const bool is_wrapped =
        lexeme_is(assembler->next, "[") && operand_size_word(assembler->next + 1);
    assembler->next += is_wrapped;
    const Lexeme *first = assembler->next;
    const unsigned size = operand_size_word(first);
    assembler->next += size != 0;
    Operand operand =
        read_unsized_intel(assembler, is_branch, size && assembler_accept(assembler, "ptr"));
    if (size && operand.size && size != operand.size) {
        assembler_refuse(assembler, first, "the register is not a %s", first->lower);
    }
    operand.size = size ? size : operand.size;
    if (is_wrapped) {
        assembler_expect(assembler, "]");
    }
    return operand;
}
