// Finding headers: the exercise's own through the host's reader, the others in the library.
#include "reference/base/spelling.h"
#include "reference/c/library/library.h"
#include "reference/c/preprocess/preprocessor.h"

#include <string.h>

// The host may go to the disk for each name, so asking is charged like reading this much text.
enum {
    SEARCH_COST_IN_BYTES = 16 * 1024
};

typedef struct HeaderName {
    const char *text;
    bool is_quoted;
    SourcePosition position;
} HeaderName;

static const char *const standard_headers[] = {
    "stdio.h",  "stdlib.h", "string.h", "math.h",  "assert.h", "ctype.h", "stdint.h", "stdbool.h",
    "stddef.h", "stdarg.h", "limits.h", "float.h", "setjmp.h", "errno.h", "time.h",   "inttypes.h",
};

static const char *const cplusplus_headers[] = {"iostream", "vector", "stack", "algorithm",
                                                "bits/stdc++.h"};

// A name written out in <> is not expanded, though its parts may be macros.
static HeaderName read_name(Preprocessor *preprocessor) {
    const Token first = expand_next(preprocessor);
    HeaderName name = {.position = first.position, .is_quoted = first.text[0] == '"'};
    if (first.kind == TOKEN_STRING && name.is_quoted) {
        name.text = string_copy(preprocessor->arena, first.text + 1, first.length - 2);
        return name;
    }
    if (!token_spells(&first, "<")) {
        preprocess_expected(preprocessor, &first, "a header name such as <stdio.h> or \"list.h\"");
    }
    const bool is_written_out = !preprocessor->expansion || !preprocessor->expansion->macro;
    Text text = {.arena = preprocessor->arena};
    for (;;) {
        const Token token =
            is_written_out ? expand_next_verbatim(preprocessor) : expand_next(preprocessor);
        if (token_spells(&token, ">")) {
            name.text = text_string(&text);
            return name;
        }
        if (token.kind == TOKEN_END || token.kind == TOKEN_OTHER) {
            preprocess_expected(preprocessor, &token, "'>' after the header's name");
        }
        text_printf(&text, "%s%s", token.follows_space && text.length ? " " : "", token.text);
    }
}

static const SourceFile *find_own(Preprocessor *preprocessor, const HeaderName *name,
                                  const char **refusal) {
    const CompileOptions *options = preprocessor->options;
    if (!options->read_include || preprocessor->input->is_library) {
        return NULL;
    }
    preprocess_spend(preprocessor, name->position, SEARCH_COST_IN_BYTES);
    return options->read_include(options->include_context, preprocessor->input->lexer.file,
                                 name->text, refusal);
}

// Handouts written on Windows or macOS get away with <Stdio.h>.
static const SourceFile *find_in_library(Arena *arena, const HeaderName *name) {
    const char *lower = string_lower(arena, name->text, strlen(name->text));
    const char *text = library_header(lower);
    if (!text) {
        return NULL;
    }
    return source_file_new(arena, string_format(arena, "<%s>", lower), text, strlen(text));
}

static const char *advice_for(Preprocessor *preprocessor, const HeaderName *name) {
    const char *refusal = NULL;
    if (!name->is_quoted && find_own(preprocessor, name, &refusal)) {
        return "; put the name of a header of your own in double quotes";
    }
    for (size_t i = 0; i < COUNT_OF(cplusplus_headers); i++) {
        if (string_equal(name->text, cplusplus_headers[i])) {
            return "; it belongs to C++, and this program is read as C";
        }
    }
    const char *nearest =
        spelling_nearest(name->text, standard_headers, COUNT_OF(standard_headers));
    return nearest ? string_format(preprocessor->arena, "; did you mean <%s>?", nearest) : "";
}

static _Noreturn void report_missing(Preprocessor *preprocessor, const HeaderName *name,
                                     const char *refusal) {
    const Reporter *reporter = preprocessor->reporter;
    if (refusal) {
        report_error(reporter, name->position, "cannot include \"%s\": %s", name->text, refusal);
    }
    const char *advice = advice_for(preprocessor, name);
    if (name->is_quoted) {
        report_error(reporter, name->position, "cannot find the header \"%s\"%s", name->text,
                     advice);
    }
    report_unsupported(reporter, name->position,
                       "the header <%s> is not in the simulator's library%s", name->text, advice);
}

// Only the library comes after the exercise's folder, so that is where the _next forms look.
static const SourceFile *find_header(Preprocessor *preprocessor, const Token *keyword,
                                     const HeaderName *name, bool *is_library,
                                     const char **refusal) {
    const bool is_next = strstr(keyword->text, "_next") && preprocessor->input->includer;
    const SourceFile *own =
        name->is_quoted && !is_next ? find_own(preprocessor, name, refusal) : NULL;
    *is_library = !own;
    return own ? own : find_in_library(preprocessor->arena, name);
}

void include_obey(Preprocessor *preprocessor, const Token *directive, const Token *operands) {
    expand_fence(preprocessor, operands);
    const HeaderName name = read_name(preprocessor);
    expand_lift_fence(preprocessor);

    bool is_library;
    const char *refusal = NULL;
    const SourceFile *file = find_header(preprocessor, directive, &name, &is_library, &refusal);
    if (!file) {
        report_missing(preprocessor, &name, refusal);
    }
    preprocess_spend(preprocessor, name.position, file->length);
    if (table_get(&preprocessor->included_once, file->text, file->length)) {
        return;
    }
    if (preprocessor->input->depth >= PREPROCESS_MAX_INCLUDE_DEPTH) {
        report_error(preprocessor->reporter, name.position,
                     "includes nest deeper than the limit of %d; does \"%s\" include itself?",
                     PREPROCESS_MAX_INCLUDE_DEPTH, name.text);
    }
    input_open(preprocessor, file, is_library);
}

void include_only_once(Preprocessor *preprocessor) {
    Input *input = preprocessor->input;
    const SourceFile *file = input->lexer.file;
    if (!input->is_once_only) {
        table_put(&preprocessor->included_once, file->text, file->length, input);
    }
    input->is_once_only = true;
}

Token include_test(Preprocessor *preprocessor, const Token *name) {
    expand_expect(preprocessor, "(");
    const HeaderName header = read_name(preprocessor);
    expand_expect(preprocessor, ")");
    bool is_library;
    const char *refusal = NULL;
    return builtin_number(preprocessor,
                          find_header(preprocessor, name, &header, &is_library, &refusal) != NULL);
}
