#include "grader/exercises/parameters.h"

#include "grader/base/words.h"
#include "grader/exercises/parameter_values.h"

#include <string.h>

enum {
    MOST_PARAMETERS = 32,
    LONGEST_VALUE = 1000,
};

static const int64_t largest_bound = 1000000000000000;

const Setting parameter_settings[] = {
    {.name = "default",
     .type = SETTING_TEXT,
     .help = "The value when no student is named; else the first."},
    {.name = "choose", .type = SETTING_TEXTS, .help = "The values that students get."},
    {.name = "range",
     .type = SETTING_TEXTS,
     .help = "The lowest and highest whole number that students get."},
    {.name = "follows",
     .type = SETTING_TEXT,
     .help = "An earlier parameter: whoever gets its third value gets the third of this one."},
    {0},
};

// YAML ends a block with a line break that the author did not mean.
static const char *read_value(const Reporter *reporter, const Tree *value) {
    size_t length = strlen(value->text);
    length -= value->style == TREE_BLOCK && string_ends_with(value->text, "\n");
    if (strchr(value->text, '\r') || length > LONGEST_VALUE) {
        report_error(reporter, value->position,
                     "a parameter's value must have at most %d bytes, and no carriage return",
                     LONGEST_VALUE);
    }
    return string_copy(reporter->arena, value->text, length);
}

static void read_range(const Reporter *reporter, const Tree *range, Parameter *parameter) {
    int64_t highest;
    if (tree_item_count(range) != 2 ||
        !integer_parse(tree_item(range, 0)->text, &parameter->lowest) ||
        !integer_parse(tree_item(range, 1)->text, &highest) || parameter->lowest > highest ||
        parameter->lowest < -largest_bound || highest > largest_bound) {
        report_error(reporter, range->position,
                     "'range' takes two whole numbers of up to 15 digits, the lower first, such "
                     "as [4, 9]");
    }
    parameter->count = (uint64_t)(highest - parameter->lowest) + 1;
}

static void read_leader(const Reporter *reporter, const Exercise *exercise, const Tree *follows,
                        Parameter *parameter) {
    const size_t earlier = exercise->parameters.count;
    for (size_t i = 0; i < earlier; i++) {
        const Parameter *leader = &exercise->parameters.items[i];
        if (!string_equal(leader->name, follows->text)) {
            continue;
        }
        if (leader->count != parameter->count) {
            report_error(reporter, follows->position,
                         "to follow '%s', this parameter needs as many values: %llu", leader->name,
                         (unsigned long long)leader->count);
        }
        parameter->leader_distance = (uint32_t)(earlier - i);
        return;
    }
    report_error(reporter, follows->position, "no parameter above this one is called '%s'",
                 follows->text);
}

static uint64_t find_default(Arena *arena, const Parameter *parameter) {
    if (!parameter->default_value) {
        return 0;
    }
    uint64_t pick = 0;
    int64_t number;
    if (parameter->choices.count == 0 && integer_parse(parameter->default_value, &number)) {
        pick = (uint64_t)number - (uint64_t)parameter->lowest;
    }
    while (pick + 1 < parameter->choices.count &&
           !string_equal(parameter->choices.items[pick], parameter->default_value)) {
        pick++;
    }
    return pick < parameter->count && string_equal(parameter_written_value(arena, parameter, pick),
                                                   parameter->default_value)
               ? pick
               : parameter->count;
}

static Parameter read_parameter(const Reporter *reporter, const Exercise *exercise,
                                const Tree *tree) {
    Parameter parameter = {.name = tree->key, .position = tree->key_position};
    if (!*tree->key || tree->key[parameter_name_length(tree->key)]) {
        report_error(reporter, tree->key_position,
                     "a parameter's name is made of letters, digits and _");
    }
    const Tree *range = tree_get(tree, "range");
    const Tree *choose = tree_get(tree, "choose");
    const Tree *default_value = tree_get(tree, "default");
    if (tree->kind == TREE_MAP) {
        settings_check(reporter, tree, "a parameter", parameter_settings, NULL);
    }
    if (!range && !choose && !default_value) {
        report_error(reporter, tree->position,
                     "write a parameter as {default: 3, choose: [4, 5]} or with range: [4, 9]");
    }
    if (range && choose) {
        report_error(reporter, range->key_position, "give 'choose' or 'range', not both");
    }
    if (range) {
        read_range(reporter, range, &parameter);
    } else {
        const Tree *choices = choose ? choose : default_value;
        parameter.count = tree_item_count(choices);
        for (size_t i = 0; i < parameter.count; i++) {
            const char *value = read_value(reporter, tree_item(choices, i));
            LIST_APPEND(reporter->arena, &parameter.choices, value);
        }
    }
    if (default_value) {
        parameter.default_value = read_value(reporter, default_value);
    }
    parameter.default_pick = find_default(reporter->arena, &parameter);
    if (tree_get(tree, "follows")) {
        read_leader(reporter, exercise, tree_get(tree, "follows"), &parameter);
    }
    return parameter;
}

// The most that a value can take once the values that it names are put in, so that a chain of
// them cannot grow without bound.
static size_t measure_value(const Reporter *reporter, const Exercise *exercise,
                            const size_t *longest, const Parameter *parameter, const char *value) {
    size_t length = strlen(value);
    Placeholder found;
    for (; placeholder_find(value, strlen(value), &found); value = found.end) {
        const size_t index = parameter_find(exercise, &found);
        if (index == exercise->parameters.count) {
            report_error(reporter, parameter->position,
                         "a value can name only a parameter above its own, and ${%.*s} is not one",
                         (int)found.name_length, found.name);
        }
        length = length - (size_t)(found.end - found.start) + longest[index];
    }
    return length;
}

static size_t measure_parameter(const Reporter *reporter, const Exercise *exercise,
                                const size_t *longest, const Parameter *parameter) {
    size_t most = parameter->choices.count ? 0 : sizeof "-1000000000000000";
    for (size_t i = 0; i <= parameter->choices.count; i++) {
        const char *value =
            i < parameter->choices.count ? parameter->choices.items[i] : parameter->default_value;
        const size_t length =
            value ? measure_value(reporter, exercise, longest, parameter, value) : 0;
        most = length > most ? length : most;
    }
    if (most > (size_t)LONGEST_VALUE * MOST_PARAMETERS) {
        report_error(reporter, parameter->position,
                     "with the values that it names, a value can have at most %d bytes",
                     LONGEST_VALUE * MOST_PARAMETERS);
    }
    return most;
}

void parameters_read(const Reporter *reporter, Exercise *exercise) {
    const Tree *map = tree_get(exercise->tree, "params");
    if (!map) {
        return;
    }
    setting_check(reporter, map, setting_find(exercise_settings, "params"));
    if (map->children.count > MOST_PARAMETERS) {
        report_error(reporter, map->key_position, "an exercise can have at most %d parameters",
                     MOST_PARAMETERS);
    }
    size_t longest[MOST_PARAMETERS] = {0};
    for (size_t i = 0; i < map->children.count; i++) {
        const Parameter parameter = read_parameter(reporter, exercise, &map->children.items[i]);
        longest[i] = measure_parameter(reporter, exercise, longest, &parameter);
        LIST_APPEND(reporter->arena, &exercise->parameters, parameter);
    }
}
