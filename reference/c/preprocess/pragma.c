// The pragmas that change a program's meaning. As in gcc, others and malformed ones do nothing.
#include "reference/c/preprocess/literal.h"
#include "reference/c/preprocess/preprocessor.h"

enum {
    LARGEST_PACKING = 16
};

typedef LIST_OF(Macro *) MacroStack;

// False if the number is no packing.
static bool read_packing(const Preprocessor *preprocessor, const Token *number,
                         unsigned char *packing) {
    const uint64_t value = literal_scalar(preprocessor->reporter, preprocessor->model, number).bits;
    *packing = (unsigned char)value;
    return value <= LARGEST_PACKING && (value & (value - 1)) == 0;
}

// Pops down to the label, or one entry if none has it.
static void pop_packing(Preprocessor *preprocessor, const Token *label) {
    size_t count = preprocessor->saved_packings.count;
    for (size_t i = count; label && i > 0; i--) {
        const char *saved = preprocessor->saved_packings.items[i - 1].label;
        preprocess_spend(preprocessor, label->position, label->length);
        if (saved && token_spells(label, saved)) {
            count = i;
            break;
        }
    }
    if (count > 0) {
        preprocessor->packing = preprocessor->saved_packings.items[count - 1].packing;
        preprocessor->saved_packings.count = count - 1;
    }
}

// pack ( [number] )  |  pack ( push [, label] [, number] )  |  pack ( pop [, label] )
static void obey_pack(Preprocessor *preprocessor, const Token *at) {
    const bool pushes = token_spells(at, "push");
    const bool pops = token_spells(at, "pop");
    const Token *label = NULL;
    unsigned char packing = pushes ? preprocessor->packing : 0;
    if (pushes || pops) {
        at++;
        if (token_spells(at, ",") && at[1].kind == TOKEN_IDENTIFIER) {
            label = &at[1];
            at += 2;
        }
        at += pushes && token_spells(at, ",");
    }
    if (!pops && at->kind == TOKEN_NUMBER && !read_packing(preprocessor, at++, &packing)) {
        return;
    }
    if (!token_spells(at, ")")) {
        return;
    }
    if (pops) {
        pop_packing(preprocessor, label);
        return;
    }
    if (pushes) {
        LIST_APPEND(preprocessor->arena, &preprocessor->saved_packings,
                    (SavedPacking){label ? label->text : NULL, preprocessor->packing});
    }
    preprocessor->packing = packing;
}

static void push_or_pop_macro(Preprocessor *preprocessor, const Token *string, bool pushes) {
    if (string->kind != TOKEN_STRING) {
        preprocess_expected(preprocessor, string, "a macro's name in double quotes");
    }
    const size_t length = string->length - 2;
    const char *name = string_copy(preprocessor->arena, string->text + 1, length);
    MacroStack *stack = table_get(&preprocessor->pushed_macros, name, length);
    if (!stack) {
        stack = ARENA_NEW(preprocessor->arena, MacroStack);
        table_put(&preprocessor->pushed_macros, name, length, stack);
    }
    if (pushes) {
        Macro *macro = macro_find(preprocessor, name, length);
        LIST_APPEND(preprocessor->arena, stack, macro);
    } else if (stack->count > 0) {
        macro_bind(preprocessor, name, length, stack->items[--stack->count]);
    }
}

void pragma_obey(Preprocessor *preprocessor, const Token *directive, const Token *operands) {
    if (token_spells(operands, "once")) {
        include_only_once(preprocessor);
    }
    // Ignoring it would put bytes in another order than a real machine does.
    if (token_spells(operands, "scalar_storage_order")) {
        report_unsupported(preprocessor->reporter, directive->position,
                           "#pragma scalar_storage_order is not supported");
    }
    if (operands->kind == TOKEN_END || !token_spells(&operands[1], "(")) {
        return;
    }
    if (token_spells(operands, "pack")) {
        obey_pack(preprocessor, &operands[2]);
    } else if (token_spells(operands, "push_macro") || token_spells(operands, "pop_macro")) {
        push_or_pop_macro(preprocessor, &operands[2], token_spells(operands, "push_macro"));
    }
}

static const SourceFile *destringify(Arena *arena, const Token *string) {
    Text text = {.arena = arena};
    const char *end = string->text + string->length - 1;
    for (const char *at = strchr(string->text, '"') + 1; at < end; at++) {
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        text_append_bytes(&text, at, 1);
    }
    return source_file_new(arena, "_Pragma", text_string(&text), text.length);
}

void pragma_obey_operator(Preprocessor *preprocessor) {
    expand_expect(preprocessor, "(");
    const Token string = expand_next(preprocessor);
    if (string.kind != TOKEN_STRING) {
        preprocess_expected(preprocessor, &string, "a string after _Pragma(");
    }
    expand_expect(preprocessor, ")");

    Lexer lexer = lexer_start(preprocessor->reporter, destringify(preprocessor->arena, &string));
    TokenList *line = &preprocessor->line;
    line->count = 0;
    Token token;
    do {
        token = lexer_next(&lexer);
        token.position = string.position;
        preprocess_spend(preprocessor, token.position, token.length);
        preprocess_append(preprocessor, line, &token);
    } while (token.kind != TOKEN_END);
    pragma_obey(preprocessor, &string, line->items);
}
