// Macros whose value depends on where they are used.
#include "reference/c/library/library.h"
#include "reference/c/parse/parse.h"
#include "reference/c/preprocess/preprocessor.h"

#include <inttypes.h>

// Those that the parser obeys or may safely ignore.
static const char *const attributes[] = {
    "aligned",     "always_inline",
    "cleanup",     "cold",
    "const",       "constructor",
    "deprecated",  "destructor",
    "fallthrough", "format",
    "hot",         "malloc",
    "mode",        "noinline",
    "nonnull",     "noreturn",
    "nothrow",     "packed",
    "pure",        "unused",
    "used",        "warn_unused_result",
};

Token builtin_number(Preprocessor *preprocessor, int64_t value) {
    const char *text = string_format(preprocessor->arena, "%" PRId64, value);
    return (Token){.kind = TOKEN_NUMBER, .text = text, .length = strlen(text)};
}

static Token quoted(Preprocessor *preprocessor, const char *string) {
    Text text = {.arena = preprocessor->arena};
    text_append(&text, "\"");
    substitute_escape(&text, string, strlen(string));
    text_append(&text, "\"");
    return (Token){.kind = TOKEN_STRING, .text = text_string(&text), .length = text.length};
}

static Token line_number(Preprocessor *preprocessor, const Token *name) {
    return builtin_number(preprocessor, name->position.line + preprocessor->input->line_shift);
}

static Token file_name(Preprocessor *preprocessor, const Token *name) {
    const char *path = preprocessor->input->presumed_name;
    const char *slash = token_spells(name, "__FILE_NAME__") ? strrchr(path, '/') : NULL;
    return quoted(preprocessor, slash ? slash + 1 : path);
}

static Token base_file_name(Preprocessor *preprocessor, const Token *name) {
    (void)name;
    return quoted(preprocessor, preprocessor->source->name);
}

static Token counter(Preprocessor *preprocessor, const Token *name) {
    (void)name;
    return builtin_number(preprocessor, preprocessor->counter++);
}

static Token include_level(Preprocessor *preprocessor, const Token *name) {
    (void)name;
    return builtin_number(preprocessor, preprocessor->input->depth);
}

static Token read_operand(Preprocessor *preprocessor) {
    expand_expect(preprocessor, "(");
    const Token operand = expand_next(preprocessor);
    if (operand.kind != TOKEN_IDENTIFIER) {
        preprocess_expected(preprocessor, &operand, "a name");
    }
    expand_expect(preprocessor, ")");
    return operand;
}

static Token has_attribute(Preprocessor *preprocessor, const Token *name) {
    const Token operand = read_operand(preprocessor);
    const bool is_wrapped = operand.length > 4 && string_starts_with(operand.text, "__") &&
                            string_ends_with(operand.text, "__");
    const char *bare = is_wrapped
                           ? string_copy(preprocessor->arena, operand.text + 2, operand.length - 4)
                           : operand.text;
    bool is_known = false;
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        is_known |= string_equal(bare, attributes[i]);
    }
    return builtin_number(preprocessor, is_known && token_spells(name, "__has_attribute"));
}

static Token has_builtin(Preprocessor *preprocessor, const Token *name) {
    (void)name;
    static const char prefix[] = "__builtin_";
    const char *operand = read_operand(preprocessor).text;
    if (!string_starts_with(operand, prefix)) {
        return builtin_number(preprocessor, 0);
    }
    const char *bare = operand + strlen(prefix);
    return builtin_number(preprocessor,
                          library_find(operand) || library_find(bare) || c_parses_builtin(bare));
}

BuiltinMacro *builtin_macro(const char *name) {
    static const struct {
        const char *name;
        BuiltinMacro *expand;
    } builtins[] = {
        {"__LINE__", line_number},
        {"__FILE__", file_name},
        {"__FILE_NAME__", file_name},
        {"__BASE_FILE__", base_file_name},
        {"__COUNTER__", counter},
        {"__INCLUDE_LEVEL__", include_level},
        {"__has_include", include_test},
        {"__has_include_next", include_test},
        {"__has_attribute", has_attribute},
        {"__has_c_attribute", has_attribute},
        {"__has_cpp_attribute", has_attribute},
        {"__has_builtin", has_builtin},
    };
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        if (string_equal(name, builtins[i].name)) {
            return builtins[i].expand;
        }
    }
    return NULL;
}
