#include "grader/exercises/parameter_values.h"

#include "grader/base/words.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

size_t parameter_name_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

bool placeholder_find(const char *text, size_t length, Placeholder *found) {
    const char *end = text + length;
    for (const char *at = text; (at = memchr(at, '$', (size_t)(end - at))); at++) {
        const size_t name_length = at[1] == '{' ? parameter_name_length(at + 2) : 0;
        if (name_length > 0 && at[2 + name_length] == '}') {
            *found = (Placeholder){at, at + name_length + 3, at + 2, name_length};
            return true;
        }
    }
    return false;
}

size_t parameter_find(const Exercise *exercise, const Placeholder *placeholder) {
    size_t index = 0;
    for (; index < exercise->parameters.count; index++) {
        const char *name = exercise->parameters.items[index].name;
        if (strncmp(name, placeholder->name, placeholder->name_length) == 0 &&
            !name[placeholder->name_length]) {
            break;
        }
    }
    return index;
}

typedef struct Filler {
    const Reporter *reporter;
    const Exercise *exercise;
    const ParameterValues *values;
} Filler;

static _Noreturn void refuse_name(const Filler *filler, const char *text,
                                  const Placeholder *placeholder, SourcePosition position) {
    Arena *arena = filler->reporter->arena;
    const bool is_whole_file = position.file && position.file->text == text;
    for (const char *at = text; is_whole_file && at < placeholder->start; at++) {
        position.line += *at == '\n';
        position.column = *at == '\n' ? 1 : position.column + 1;
    }
    StringList names = {0};
    for (size_t i = 0; i < filler->exercise->parameters.count; i++) {
        LIST_APPEND(arena, &names, filler->exercise->parameters.items[i].name);
    }
    const char *name = string_copy(arena, placeholder->name, placeholder->name_length);
    report_error(filler->reporter, position, "${%s} is not a parameter; %s", name,
                 names.count ? words_suggest(arena, name, &names) : "declare it under 'params'");
}

// A value's later lines are indented as the line that it starts on is.
static void append_value(Text *filled, const char *value) {
    if (!strchr(value, '\n')) {
        text_append(filled, value);
        return;
    }
    const char *line = text_string(filled) + filled->length;
    while (line > text_string(filled) && line[-1] != '\n') {
        line--;
    }
    const char *indent = string_copy(filled->arena, line, strspn(line, " \t"));
    for (; *value; value++) {
        text_append_bytes(filled, value, 1);
        text_append(filled, *value == '\n' && value[1] != '\n' ? indent : "");
    }
}

static Text fill(const Filler *filler, const char *text, size_t length, SourcePosition position) {
    Text filled = {.arena = filler->reporter->arena};
    const char *rest = text;
    const char *end = text + length;
    for (Placeholder found; placeholder_find(rest, (size_t)(end - rest), &found);
         rest = found.end) {
        const size_t index = parameter_find(filler->exercise, &found);
        if (index == filler->exercise->parameters.count) {
            refuse_name(filler, text, &found, position);
        }
        text_append_bytes(&filled, rest, (size_t)(found.start - rest));
        append_value(&filled, filler->values->each[index]);
    }
    text_append_bytes(&filled, rest, (size_t)(end - rest));
    return filled;
}

const char *parameter_written_value(Arena *arena, const Parameter *parameter, uint64_t pick) {
    if (pick == parameter->count && parameter->default_value) {
        return parameter->default_value;
    }
    pick %= parameter->count;
    return parameter->choices.count > 0
               ? parameter->choices.items[pick]
               : string_format(arena, "%" PRId64, parameter->lowest + (int64_t)pick);
}

// A value names only parameters above its own, as was checked on reading them.
static void work_out_values(Arena *arena, const Exercise *exercise, uint64_t *picks,
                            const char **each) {
    Diagnostic unused;
    const Filler filler = {&(Reporter){arena, &unused}, exercise, &(ParameterValues){.each = each}};
    for (size_t i = 0; i < exercise->parameters.count; i++) {
        const Parameter *parameter = &exercise->parameters.items[i];
        picks[i] = picks[i - parameter->leader_distance];
        each[i] = parameter_written_value(arena, parameter, picks[i]);
        if (strchr(each[i], '$')) {
            const Text filled = fill(&filler, each[i], strlen(each[i]), parameter->position);
            each[i] = text_string(&filled);
        }
    }
}

ParameterValues parameter_values_of(Arena *arena, const Exercise *exercise, const uint64_t *picks) {
    const size_t count = exercise->parameters.count;
    uint64_t *kept = ARENA_ARRAY(arena, uint64_t, count);
    const char **each = ARENA_ARRAY(arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        kept[i] = picks[i];
    }
    for (size_t i = 0; i < exercise_part_count(exercise); i++) {
        const Part part = exercise_part(exercise, i);
        work_out_values(arena, part.exercise, kept + part.first_parameter,
                        each + part.first_parameter);
    }
    Text label = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        text_printf(&label, "%s%s=", i ? ", " : "", exercise->parameters.items[i].name);
        if (strchr(each[i], '\n')) {
            text_printf(&label, "#%" PRIu64, kept[i] + 1);
        } else {
            text_append(&label, each[i]);
        }
    }
    return (ParameterValues){kept, each, text_string(&label)};
}

ParameterValues parameter_values_of_part(Arena *arena, const Part *part,
                                         const ParameterValues *whole) {
    return parameter_values_of(arena, part->exercise, whole->picks + part->first_parameter);
}

ParameterValues parameter_values_default(Arena *arena, const Exercise *exercise) {
    uint64_t *picks = ARENA_ARRAY(arena, uint64_t, exercise->parameters.count);
    for (size_t i = 0; i < exercise->parameters.count; i++) {
        picks[i] = exercise->parameters.items[i].default_pick;
    }
    return parameter_values_of(arena, exercise, picks);
}

bool parameter_values_is_drawn(const Exercise *exercise, const ParameterValues *values) {
    for (size_t i = 0; i < exercise->parameters.count; i++) {
        if (values->picks[i] == exercise->parameters.items[i].count) {
            return false;
        }
    }
    return true;
}

static uint64_t own_value_count(const Parameter *parameter) {
    return parameter->leader_distance ? 1 : parameter->count;
}

uint64_t combination_count(const Exercise *exercise) {
    uint64_t count = 1;
    for (size_t i = 0; i < exercise->parameters.count; i++) {
        if (__builtin_mul_overflow(count, own_value_count(&exercise->parameters.items[i]),
                                   &count)) {
            return UINT64_MAX;
        }
    }
    return count;
}

uint64_t combination_number(const Exercise *exercise, const uint64_t *picks) {
    uint64_t number = 0;
    for (size_t i = 0; i < exercise->parameters.count; i++) {
        const uint64_t count = own_value_count(&exercise->parameters.items[i]);
        number = number * count + picks[i] % count;
    }
    return number;
}

void combination_picks(const Exercise *exercise, uint64_t number, uint64_t *picks) {
    const bool is_last = number == UINT64_MAX;
    for (size_t i = exercise->parameters.count; i-- > 0;) {
        const uint64_t count = own_value_count(&exercise->parameters.items[i]);
        picks[i] = is_last ? count - 1 : number % count;
        number /= count;
    }
    for (size_t i = 0; i < exercise->parameters.count; i++) {
        picks[i] = picks[i - exercise->parameters.items[i].leader_distance];
    }
}

const SourceFile *parameter_values_fill_file(const Reporter *reporter, const Exercise *exercise,
                                             const ParameterValues *values,
                                             const SourceFile *file) {
    const Filler filler = {reporter, exercise, values};
    const Text text = fill(&filler, file->text, file->length, (SourcePosition){file, 1, 1});
    return source_file_new(reporter->arena, file->name, text_string(&text), text.length);
}

static Tree fill_tree(const Filler *filler, const Tree *tree) {
    Tree filled = *tree;
    if (tree->text && strstr(tree->text, "${")) {
        const Text text = fill(filler, tree->text, strlen(tree->text), tree->position);
        filled.text = text_string(&text);
    }
    if (tree->children.count > 0) {
        filled.children.items = ARENA_ARRAY(filler->reporter->arena, Tree, tree->children.count);
        filled.children.capacity = tree->children.count;
    }
    for (size_t i = 0; i < tree->children.count; i++) {
        filled.children.items[i] = fill_tree(filler, &tree->children.items[i]);
    }
    return filled;
}

const Tree *parameter_values_fill_tree(const Reporter *reporter, const Exercise *exercise,
                                       const ParameterValues *values, const Tree *tree) {
    Tree *filled = ARENA_NEW(reporter->arena, Tree);
    *filled = fill_tree(&(Filler){reporter, exercise, values}, tree);
    return filled;
}
