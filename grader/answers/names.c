#include "grader/answers/names.h"

#include "grader/answers/plain.h"

#include <string.h>

const Function *names_find_function(Arena *arena, const Program *program, const char *text,
                                    const char *end) {
    const char *name = string_copy(arena, text, (size_t)(end - text));
    const Function *function = program_find_function(program, name);
    for (size_t i = 0; !function && *name && i < program->functions.count; i++) {
        const Function *other = program->functions.items[i];
        function = string_equal_ignoring_case(other->name, name) ? other : NULL;
    }
    return function;
}

// A Swift closure's parameters may be $0, $1 and so on.
static const char *skip_name(const char *text) {
    const bool is_numbered = *text == '$' && ascii_is_digit(text[1]);
    return is_numbered || plain_is_letter(*text) ? plain_skip_word(text + is_numbered) : text;
}

bool names_has_variable(const Function *function, const char *text) {
    const size_t length = (size_t)(skip_name(text) - text);
    for (size_t i = 0; function && i < function->variables.count; i++) {
        const char *name = function->variables.items[i]->name;
        if (name && strlen(name) == length && strncmp(name, text, length) == 0) {
            return true;
        }
    }
    return false;
}

const char *names_find_spelling(const Program *program, const char *word) {
    const char *spelling = NULL;
    for (size_t i = 0; i <= program->functions.count; i++) {
        const bool is_static = i == program->functions.count;
        const Function *function = is_static ? NULL : program->functions.items[i];
        const size_t count = is_static              ? program->statics.count
                             : function->is_library ? 0
                                                    : function->variables.count;
        for (size_t j = 0; j < count; j++) {
            const char *name =
                is_static ? program->statics.items[j]->name : function->variables.items[j]->name;
            if (name && string_equal_ignoring_case(name, word) &&
                (!spelling || string_equal(name, word))) {
                spelling = name;
            }
        }
    }
    return spelling;
}

const char *names_skip_path(const char *text) {
    const char *end = skip_name(text);
    for (;;) {
        const char *index_end = *end == '[' ? end + 1 + strspn(end + 1, "0123456789") : end;
        if (*end == '[' && *index_end == ']') {
            end = index_end + 1;
        } else if (*end == '.' && plain_is_letter(end[1])) {
            end = plain_skip_word(end + 1);
        } else {
            return end;
        }
    }
}

const char *names_skip_own_path(const Function *function, const char *text) {
    const char *end = names_skip_path(text);
    const char *wide_end = end;
    while (plain_is_word_byte(*wide_end) || !plain_is_ascii(*wide_end)) {
        wide_end++;
    }
    const size_t length = (size_t)(wide_end - text);
    for (size_t i = 0; function && i < function->variables.count; i++) {
        const char *name = function->variables.items[i]->name;
        if (name && strlen(name) == length && strncmp(name, text, length) == 0) {
            return wide_end;
        }
    }
    return end;
}
