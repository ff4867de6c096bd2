#include "grader/base/settings.h"

#include "grader/base/words.h"
#include "reference/base/table.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

bool reporter_guard(Arena *arena, void (*work)(void *context), void *context) {
    const ArenaOutcome outcome = arena_guard(arena, work, context);
    if (outcome == ARENA_EXHAUSTED) {
        arena_exhaust(arena);
    }
    return outcome == ARENA_DONE;
}

bool integer_parse(const char *text, int64_t *integer) {
    const char *digits = text + (*text == '-' || *text == '+');
    if (!isdigit((unsigned char)*digits)) {
        return false;
    }
    char *end;
    errno = 0;
    *integer = strtoll(text, &end, string_starts_with(digits, "0x") ? 16 : 10);
    return *end == '\0' && errno == 0;
}

static bool is_number(const char *text) {
    const size_t whole = strspn(text, DIGITS);
    const char *rest = text + whole + (text[whole] == '.');
    const size_t fraction = strspn(rest, DIGITS);
    return whole + fraction > 0 && rest[fraction] == '\0';
}

static bool flag_parse(const char *text, bool *flag) {
    static const char *const spellings[] = {"false", "true", "False", "True", "FALSE", "TRUE",
                                            "no",    "yes",  "No",    "Yes",  "off",   "on"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (string_equal(text, spellings[i])) {
            *flag = i % 2 == 1;
            return true;
        }
    }
    return false;
}

static void check_choice(const Reporter *reporter, const Tree *value, const Setting *setting) {
    const StringList choices = words_list(reporter->arena, setting->choices);
    if (!words_contain(&choices, value->text)) {
        report_error(reporter, value->position, "'%s' can't be '%s'; %s", setting->name,
                     value->text, words_suggest(reporter->arena, value->text, &choices));
    }
}

static void check_scalar(const Reporter *reporter, const Tree *value, const Setting *setting) {
    if (value->kind != TREE_TEXT) {
        report_error(reporter, value->position, "'%s' takes %s, not a %s", setting->name,
                     setting->type == SETTING_TEXTS ? "a list of single values" : "one value",
                     value->kind == TREE_LIST ? "list" : "map");
    }
    if (!*value->text && value->style == TREE_PLAIN) {
        report_error(reporter, value->position, "'%s' has no value. %s", setting->name,
                     setting->help);
    }
    bool flag;
    int64_t integer;
    const char *wanted = NULL;
    if (setting->type == SETTING_FLAG && !flag_parse(value->text, &flag)) {
        wanted = "true or false";
    } else if (setting->type == SETTING_INTEGER && !integer_parse(value->text, &integer)) {
        wanted = "a whole number";
    } else if (setting->type == SETTING_NUMBER && !is_number(value->text)) {
        wanted = "a number that is not negative, such as 2 or 0.5";
    }
    if (wanted) {
        report_error(reporter, value->position, "'%s' must be %s, not '%s'", setting->name, wanted,
                     value->text);
    }
    if (setting->choices) {
        check_choice(reporter, value, setting);
    }
}

static void check_map(const Reporter *reporter, const Tree *map, const char *what) {
    if (map->kind != TREE_MAP) {
        report_error(reporter, map->position, "%s must be made of 'key: value' pairs", what);
    }
    Table seen = {.arena = reporter->arena};
    for (size_t i = 0; i < map->children.count; i++) {
        Tree *entry = &map->children.items[i];
        const Tree *first = table_get_string(&seen, entry->key);
        if (first) {
            report_error(reporter, entry->key_position,
                         "duplicate key '%s'; it is first given on line %d", entry->key,
                         first->key_position.line);
        }
        table_put_string(&seen, entry->key, entry);
    }
}

void setting_check(const Reporter *reporter, const Tree *value, const Setting *setting) {
    if (setting->type == SETTING_MAP) {
        const char *what = string_format(reporter->arena, "'%s'", setting->name);
        if (setting->fields) {
            settings_check(reporter, value, what, setting->fields, NULL);
        } else {
            check_map(reporter, value, what);
        }
    } else if (setting->type == SETTING_TEXTS) {
        if (tree_item_count(value) == 0) {
            report_error(reporter, value->position, "'%s' is an empty list", setting->name);
        }
        for (size_t i = 0; i < tree_item_count(value); i++) {
            check_scalar(reporter, tree_item(value, i), setting);
        }
    } else if (setting->type != SETTING_ANY) {
        check_scalar(reporter, value, setting);
    }
}

const Setting *setting_find(const Setting *settings, const char *name) {
    for (; settings && settings->name; settings++) {
        if (string_equal(settings->name, name)) {
            return settings;
        }
    }
    return NULL;
}

static void list_names(Arena *arena, const Setting *settings, StringList *names) {
    for (; settings && settings->name; settings++) {
        LIST_APPEND(arena, names, settings->name);
    }
}

static _Noreturn void report_unknown_key(const Reporter *reporter, const Tree *entry,
                                         const char *what, const StringList *known) {
    // Inside { }, YAML ends a value at its first comma and takes the rest for a key.
    const bool is_cut_off = entry->text && !*entry->text && !words_nearest(entry->key, known);
    report_error(reporter, entry->key_position, "unknown key '%s' in %s; %s", entry->key, what,
                 is_cut_off ? "if it belongs to the value before it, put that value in quotes"
                            : words_suggest(reporter->arena, entry->key, known));
}

static void check_required(const Reporter *reporter, const Tree *map, const char *what,
                           const Setting *settings) {
    for (; settings && settings->name; settings++) {
        if (settings->is_required && !tree_get(map, settings->name)) {
            report_error(reporter, map->position, "%s needs '%s'. %s", what, settings->name,
                         settings->help);
        }
    }
}

// So that whoever reads a choice meets it in one spelling.
static void respell_choice(Tree *value, const Setting *setting) {
    for (size_t i = 0; value->text && setting->choices && setting->choices[i]; i++) {
        if (string_equal_ignoring_case(value->text, setting->choices[i])) {
            value->text = setting->choices[i];
        }
    }
}

void settings_check(const Reporter *reporter, const Tree *map, const char *what,
                    const Setting *settings, const Setting *more_settings) {
    check_map(reporter, map, what);
    for (size_t i = 0; i < map->children.count; i++) {
        Tree *entry = &map->children.items[i];
        const Setting *setting = setting_find(settings, entry->key);
        setting = setting ? setting : setting_find(more_settings, entry->key);
        if (!setting) {
            StringList known = {0};
            list_names(reporter->arena, settings, &known);
            list_names(reporter->arena, more_settings, &known);
            report_unknown_key(reporter, entry, what, &known);
        }
        respell_choice(entry, setting);
        setting_check(reporter, entry, setting);
    }
    check_required(reporter, map, what, settings);
    check_required(reporter, map, what, more_settings);
}

const char *setting_text(const Tree *map, const char *name, const char *fallback) {
    const Tree *value = tree_get(map, name);
    return value && value->text ? value->text : fallback;
}

bool setting_flag(const Tree *map, const char *name, bool fallback) {
    bool flag;
    return flag_parse(setting_text(map, name, ""), &flag) ? flag : fallback;
}

int64_t setting_integer(const Tree *map, const char *name, int64_t fallback) {
    int64_t integer;
    return integer_parse(setting_text(map, name, ""), &integer) ? integer : fallback;
}

double setting_number(const Tree *map, const char *name, double fallback) {
    const char *text = setting_text(map, name, NULL);
    return text ? strtod(text, NULL) : fallback;
}
