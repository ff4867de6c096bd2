// The assembler's state, and its steps: lines, then statements, then linking.
#ifndef REFERENCE_LISTING_ASSEMBLE_ASSEMBLER_H
#define REFERENCE_LISTING_ASSEMBLE_ASSEMBLER_H

#include "reference/listing/listing.h"

typedef enum LexemeKind {
    LEXEME_END,
    LEXEME_WORD,
    LEXEME_NUMBER,
    LEXEME_STRING, // `text` is what lies between the quotes
    LEXEME_SIGN,
} LexemeKind;

typedef struct Lexeme {
    LexemeKind kind;
    const char *text;
    const char *lower; // the text in lower case
    SourcePosition position;
} Lexeme;

typedef struct Line {
    SourcePosition position;
    const Lexeme *lexemes; // closed by a LEXEME_END
    const char *comment;   // what follows #, ; or //; or NULL
    SourcePosition comment_position;
    bool has_semicolon;
    // What a disassembler prints:
    const char *heading; // the name of the function that follows; or NULL
    bool is_gap;         // "..."
    bool has_address;
    uint64_t address;
    unsigned byte_count;
    bool ends_in_zeros; // four of them, as where a linker has yet to fill in an address
} Line;

typedef LIST_OF(Line) LineList;

typedef enum Syntax {
    SYNTAX_ATT,
    SYNTAX_GNU_INTEL,
    SYNTAX_NASM,
    SYNTAX_INTEL, // with nothing to say whose
} Syntax;

typedef struct Assembler {
    Arena *arena;
    const Reporter *reporter;
    Listing *listing;
    Syntax syntax;
    const Line *line;
    const Lexeme *next;
    Region region;
    bool is_skipping; // a section that holds nothing of the program, such as debugging data
    uint64_t region_sizes[REGION_COUNT];
    Label *data_labels[REGION_COUNT]; // the latest in each region
    Label *loose_label; // of data that stands among the instructions, if that came last
    bool is_after_label;
    StringList waiting_markers;
} Assembler;

// lines.c
LineList lines_split(const Reporter *reporter, const SourceFile *source);
// For text with no address and no comment.
const Lexeme *lines_lex(const Reporter *reporter, const char *text, SourcePosition position);

// values.c
_Noreturn void assembler_refuse(const Assembler *assembler, const Lexeme *at, const char *format,
                                ...) PRINTF_LIKE(3, 4);
_Noreturn void assembler_expected(const Assembler *assembler, const char *what);
// Words match in any case. A string never matches.
bool lexeme_is(const Lexeme *lexeme, const char *lower);
bool lexeme_is_among(const Lexeme *lexeme, const char *const *choices); // which end in NULL
bool assembler_accept(Assembler *assembler, const char *lower);
void assembler_expect(Assembler *assembler, const char *lower);
void assembler_expect_end(const Assembler *assembler);
Label *assembler_label(Assembler *assembler, const char *name, SourcePosition position);
uint64_t assembler_number(Assembler *assembler);
// Adds one number, product of numbers or label to the sum, or subtracts it.
void assembler_term(Assembler *assembler, Sum *sum, bool is_negative);
Sum assembler_sum(Assembler *assembler);
// Whether `size` bytes hold the value as either a signed or an unsigned number.
bool value_fits(uint64_t value, unsigned size);

// operands.c
Operand operand_read_att(Assembler *assembler, bool is_branch);
Operand operand_read_intel(Assembler *assembler, bool is_branch);
// The bytes that "qword" and its like stand for; else 0.
unsigned operand_size_word(const Lexeme *lexeme);

// instructions.c
Instruction instruction_read(Assembler *assembler);
bool instruction_is_known(const char *mnemonic);

// directives.c
bool directive_is_nasm(const Lexeme *lexeme);
bool directive_switches_section(const Lexeme *lexeme);
// False if the line holds none.
bool directive_read(Assembler *assembler);
Label *assembler_define(Assembler *assembler, const char *name, SourcePosition position);

// start.c
// Reads "rsp=0x8000, [rsp]=7" into the listing's assumptions.
void start_read(Assembler *assembler, const char *text, SourcePosition position);
// Does so if the line's comment states a start.
void start_read_comment(Assembler *assembler);

// Reads "f(6)" into assumptions about rip and the arguments.
void start_read_call(Assembler *assembler, const char *text, SourcePosition position);

// assemble.c
// Names the place that control has reached, for a moment such as @name.
void assembler_add_marker(Assembler *assembler, const char *name);

// link.c
void assembler_link(Assembler *assembler);

#endif
