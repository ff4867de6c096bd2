#include "reference/inspect/path.h"

#include "reference/base/spelling.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME = 400
};

// Each function that takes one of these returns what is wrong, or NULL.
typedef struct PathReader {
    Arena *arena;
    const Program *program;
    const char *at;
    Path *path;
} PathReader;

static const char malformed[] =
    "a name is written like `x`, `foo.x`, `*p`, `p->next`, `a[2]`, `\"text\"` or `foo`";

static bool accept(PathReader *reader, const char *symbol) {
    reader->at += strspn(reader->at, " \t");
    const bool is_there = string_starts_with(reader->at, symbol);
    reader->at += is_there ? strlen(symbol) : 0;
    return is_there;
}

static const char *read_word(PathReader *reader) {
    accept(reader, "");
    const char *start = reader->at;
    while (isalnum((unsigned char)*reader->at) || *reader->at == '_' || *reader->at == '$' ||
           *reader->at & 0x80) {
        reader->at++;
    }
    return string_copy(reader->arena, start, (size_t)(reader->at - start));
}

static VariableList named_variables(const PathReader *reader) {
    const Program *program = reader->program;
    VariableList all = {0};
    for (size_t i = 0; i <= program->functions.count; i++) {
        const VariableList *some =
            i ? &program->functions.items[i - 1]->variables : &program->statics;
        for (size_t j = 0; j < some->count; j++) {
            Variable *variable = some->items[j];
            const bool is_hidden =
                variable->is_library && (variable->function || variable->is_literal);
            if (variable->name && !is_hidden) {
                LIST_APPEND(reader->arena, &all, variable);
            }
        }
    }
    return all;
}

static const char *full_name(Arena *arena, const Variable *variable, bool with_line) {
    return string_format(arena, "`%s.%s%s`",
                         variable->function ? variable->function->name : "global", variable->name,
                         with_line ? string_format(arena, "@%d", variable->position.line) : "");
}

static const char *unknown_name(const PathReader *reader, const VariableList *all,
                                const char *owner, const char *name) {
    if (*name == '"') {
        return string_format(reader->arena,
                             "no pointer ever leads to a literal %s; one that only fills an array "
                             "has no place of its own",
                             name);
    }
    StringList names = {0};
    for (size_t i = 0; i < all->count; i++) {
        LIST_APPEND(reader->arena, &names, all->items[i]->name);
    }
    const char *nearest = owner ? NULL : spelling_nearest(name, names.items, names.count);
    return string_format(
        reader->arena, "%s has nothing named `%s`%s", owner ? owner : "the program", name,
        nearest ? string_format(reader->arena, "; did you mean `%s`?", nearest) : "");
}

// `owner` is a function's name, "global" or NULL; `line` is that of the declaration, or 0.
static const char *find_variable(PathReader *reader, const char *owner, const char *name,
                                 long line) {
    const VariableList all = named_variables(reader);
    const Variable *found = NULL;
    for (size_t i = 0; i < all.count; i++) {
        const Variable *variable = all.items[i];
        const char *its_owner = variable->function ? variable->function->name : "global";
        if (!string_equal(variable->name, name) || (owner && !string_equal(owner, its_owner)) ||
            (line && line != variable->position.line)) {
            continue;
        }
        if (found && !found->is_literal) {
            const bool are_neighbours = found->function == variable->function;
            return string_format(reader->arena, "`%s` could be %s or %s; write which", name,
                                 full_name(reader->arena, found, are_neighbours),
                                 full_name(reader->arena, variable, are_neighbours));
        }
        found = variable;
    }
    reader->path->variable = found;
    reader->path->type = found ? found->type : NULL;
    return found ? NULL : unknown_name(reader, &all, owner, name);
}

static const char *read_literal(PathReader *reader) {
    const char *start = reader->at - 1;
    while (*reader->at && *reader->at != '"') {
        reader->at += reader->at[0] == '\\' && reader->at[1] ? 2 : 1;
    }
    if (!accept(reader, "\"")) {
        return malformed;
    }
    return find_variable(reader, NULL,
                         string_copy(reader->arena, start, (size_t)(reader->at - start)), 0);
}

static const char *read_variable(PathReader *reader, const char *owner, const char *name) {
    const long line = accept(reader, "@") ? strtol(read_word(reader), NULL, 10) : 0;
    return *name ? find_variable(reader, owner, name, line) : malformed;
}

static const char *read_start(PathReader *reader) {
    const char *word = read_word(reader);
    const Function *function = program_find_function(reader->program, word);
    const char *after_word = reader->at;
    if ((function || string_equal(word, "global")) &&
        (accept(reader, ".") || accept(reader, "::"))) {
        const char *problem = read_variable(reader, word, read_word(reader));
        if (!problem) {
            return NULL;
        }
        // The word may instead be a struct that shares the name.
        reader->at = after_word;
        return read_variable(reader, NULL, word) ? problem : NULL;
    }
    if (!function) {
        return read_variable(reader, NULL, word);
    }
    const bool is_call = accept(reader, "()");
    if (!is_call && !find_variable(reader, NULL, word, 0)) {
        return string_format(reader->arena, "`%s` could be the function `%s()` or %s; write which",
                             word, word, full_name(reader->arena, reader->path->variable, false));
    }
    *reader->path = (Path){.function = function, .type = function->type};
    return NULL;
}

static void add_step(PathReader *reader, PathStep step) {
    LIST_APPEND(reader->arena, &reader->path->steps, step);
    reader->path->type = step.type;
    reader->path->is_through_pointer |= step.follows_pointer;
}

static const char *step_to_element(PathReader *reader, int64_t index) {
    const Type *type = reader->path->type;
    if (type->kind != TYPE_POINTER && type->kind != TYPE_ARRAY) {
        return string_format(reader->arena, "%s is neither a pointer nor an array",
                             type_describe(reader->arena, type, NULL));
    }
    if (index && !type_size(type->target)) {
        return "the size of its elements is not fixed, so only element 0 can be named";
    }
    if (type->kind == TYPE_ARRAY && (index < 0 || (type->length > 0 && index >= type->length))) {
        return "the index is outside the array";
    }
    add_step(reader,
             (PathStep){type->kind == TYPE_POINTER,
                        (int64_t)((uint64_t)index * type_size(type->target)), type->target});
    return NULL;
}

static const Member *find_member(const Type *type, const char *name, uint64_t *offset) {
    for (size_t i = 0; type_is_record(type) && i < type->record->members.count; i++) {
        const Member *member = &type->record->members.items[i];
        const Member *found = member->name ? member : find_member(member->type, name, offset);
        if (found && string_equal(found->name, name)) {
            *offset += member->offset;
            return found;
        }
    }
    return NULL;
}

static const char *step_to_member(PathReader *reader) {
    const char *name = read_word(reader);
    uint64_t offset = 0;
    const Member *member = find_member(reader->path->type, name, &offset);
    if (!member) {
        return string_format(reader->arena, "%s has no member `%s`",
                             type_describe(reader->arena, reader->path->type, NULL), name);
    }
    if (member->is_bit_field) {
        return "a bit-field has no address of its own; name the struct that holds it";
    }
    add_step(reader, (PathStep){false, (int64_t)offset, member->type});
    return NULL;
}

static const char *read_index(PathReader *reader) {
    char *end;
    const int64_t index = strtoll(reader->at, &end, 10);
    const bool is_number = end != reader->at;
    reader->at = end;
    return is_number && accept(reader, "]") ? step_to_element(reader, index) : malformed;
}

// path = "*" path | (start | literal | "(" path ")") ("." word | "->" word | "[" number "]")*
static const char *read_path(PathReader *reader) {
    const char *problem;
    if (accept(reader, "*")) {
        problem = read_path(reader);
        return problem ? problem : step_to_element(reader, 0);
    }
    if (accept(reader, "(")) {
        problem = read_path(reader);
        problem = problem || accept(reader, ")") ? problem : malformed;
    } else {
        problem = accept(reader, "\"") ? read_literal(reader) : read_start(reader);
    }
    while (!problem) {
        if (accept(reader, "->")) {
            problem = step_to_element(reader, 0);
            problem = problem ? problem : step_to_member(reader);
        } else if (accept(reader, ".")) {
            problem = step_to_member(reader);
        } else if (accept(reader, "[")) {
            problem = read_index(reader);
        } else {
            break;
        }
    }
    return problem;
}

const char *path_parse(Arena *arena, const Program *program, const char *name, Path *path) {
    *path = (Path){0};
    if (strlen(name) > LONGEST_NAME) {
        return "the name is too long";
    }
    PathReader reader = {arena, program, name, path};
    const char *problem = read_path(&reader);
    return problem || (accept(&reader, "") && !*reader.at) ? problem : malformed;
}
