// The preprocessor's state, and what its files ask of each other.
//
// Tokens flow from input.c (files, directives obeyed) through expand.c (macros) to preprocess.c.
// Throughout, a TOKEN_END closes whatever is being read: a file, a directive or an argument.
#ifndef REFERENCE_C_PREPROCESS_PREPROCESSOR_H
#define REFERENCE_C_PREPROCESS_PREPROCESSOR_H

#include "reference/base/table.h"
#include "reference/c/preprocess/lexer.h"
#include "reference/c/preprocess/preprocess.h"

typedef struct Preprocessor Preprocessor;

typedef enum PieceKind {
    PIECE_TOKEN,
    PIECE_PARAMETER,
    PIECE_OPTIONAL, // __VA_OPT__(...), followed by the pieces inside it
} PieceKind;

// A part of a macro's body. The # and ## operators are flags of their operands.
typedef struct Piece {
    PieceKind kind;
    Token token;
    size_t parameter;
    size_t inner_count; // of a PIECE_OPTIONAL
    bool is_stringified;
    bool pastes_left;
    bool pastes_right;
} Piece;

// Returns the one token that the macro stands for. It may read operands.
typedef Token BuiltinMacro(Preprocessor *preprocessor, const Token *name);

typedef struct Macro {
    bool is_function_like;
    bool is_variadic;
    bool is_expanding;
    size_t parameter_count; // the variadic one included
    LIST_OF(Piece) body;
    BuiltinMacro *builtin; // or NULL
} Macro;

typedef struct Argument {
    TokenList written;
    TokenList expanded;
    bool is_expanded;
} Argument;

// Left for the next token by those that are gone.
typedef struct Pending {
    bool space;
    const Marker *markers;
    Marker *last_marker;
} Pending;

// One use of a macro. These are recycled with their lists, so memory follows depth and not work.
typedef struct Expansion {
    Macro *macro; // NULL for a fence, past whose tokens nothing is read
    Token name;
    LIST_OF(Argument) arguments;
    bool omits_variadic;
    TokenList result; // a TOKEN_END in it is a placemarker
    const Token *next;
    Pending outer_pending; // set aside by a fence
    struct Expansion *outer;
} Expansion;

typedef struct Conditional {
    Token directive;
    bool is_taken;  // the current branch
    bool was_taken; // it or an earlier one
    bool has_else;
} Conditional;

typedef struct Input {
    Lexer lexer;
    Token next;
    bool is_library;
    bool is_once_only;
    LIST_OF(Conditional) conditionals;
    const char *presumed_name; // these two follow #line
    int64_t line_shift;
    int depth;
    struct Input *includer;
} Input;

typedef struct SavedPacking {
    const char *label; // or NULL
    unsigned char packing;
} SavedPacking;

struct Preprocessor {
    const Reporter *reporter;
    Arena *arena;
    const CompileOptions *options;
    const DataModel *model;
    const SourceFile *source;
    size_t steps;

    Input *input;
    TokenList line;      // the directive being obeyed
    Table included_once; // keyed by a file's text, since one file can have many names
    Table macros;
    Table pushed_macros;
    unsigned counter;
    unsigned char packing;
    LIST_OF(SavedPacking) saved_packings;

    Expansion *expansion; // the innermost
    Expansion *spare_expansions;
    int nesting;
    Pending pending;
};

// preprocess.c
// Counts the handling of `bytes` bytes of text towards PREPROCESS_MAX_STEPS.
void preprocess_spend(Preprocessor *preprocessor, SourcePosition position, size_t bytes);
void preprocess_append(Preprocessor *preprocessor, TokenList *list, const Token *token);
_Noreturn void preprocess_expected(const Preprocessor *preprocessor, const Token *found,
                                   const char *expected);

// input.c
void input_open(Preprocessor *preprocessor, const SourceFile *file, bool is_library);
// The next token of program text. Directives are obeyed, and included files end unseen.
Token input_next(Preprocessor *preprocessor);
// The next token, the rest of its line and a TOKEN_END, valid until the next call.
const Token *input_rest_of_line(Preprocessor *preprocessor);

// directive.c
void directive_obey(Preprocessor *preprocessor);

// include.c
void include_obey(Preprocessor *preprocessor, const Token *directive, const Token *operands);
// The current file is not read again.
void include_only_once(Preprocessor *preprocessor);
// __has_include
Token include_test(Preprocessor *preprocessor, const Token *name);

// condition.c
bool condition_evaluate(Preprocessor *preprocessor, const Token *tokens);

// pragma.c
void pragma_obey(Preprocessor *preprocessor, const Token *directive, const Token *operands);
// Reads and obeys the operand of _Pragma.
void pragma_obey_operator(Preprocessor *preprocessor);

// macro.c
Macro *macro_find(Preprocessor *preprocessor, const char *name, size_t length);
// A NULL macro undefines the name.
void macro_bind(Preprocessor *preprocessor, const char *name, size_t length, Macro *macro);
void macro_check_name(const Preprocessor *preprocessor, const Token *name);
// From the tokens that follow the macro's name.
Macro *macro_parse(Preprocessor *preprocessor, const Token *tokens);

// predefined.c
Macro *predefined_macro(Preprocessor *preprocessor, const char *name);

// builtin.c
BuiltinMacro *builtin_macro(const char *name);
Token builtin_number(Preprocessor *preprocessor, int64_t value);

// expand.c
Token expand_next(Preprocessor *preprocessor);
Token expand_next_verbatim(Preprocessor *preprocessor);
void expand_expect(Preprocessor *preprocessor, const char *punctuator);
// Until the fence is lifted, tokens come from this list, which a TOKEN_END closes.
void expand_fence(Preprocessor *preprocessor, const Token *tokens);
void expand_lift_fence(Preprocessor *preprocessor);
const TokenList *expand_argument(Preprocessor *preprocessor, Argument *argument);
// Counts a level of nesting, which the caller takes back.
void expand_descend(Preprocessor *preprocessor, SourcePosition position, const char *what);
// Passes on the markers of a token that the parser will not see.
void expand_keep_markers(Preprocessor *preprocessor, const Token *token);

// substitute.c
// Fills the expansion's result from its macro's body and its arguments.
void substitute_body(Preprocessor *preprocessor, Expansion *expansion);
// Appends the text as it stands between the quotes of a string literal.
void substitute_escape(Text *text, const char *bytes, size_t length);

#endif
