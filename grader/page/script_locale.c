#include "grader/page/script_locale.h"

#include "grader/base/write_json.h"
#include "grader/locales/locales.h"

#include <string.h>

#pragma GCC diagnostic ignored "-Woverlength-strings"
// As in grader/locales/locales.c, but with only the messages that the script says.
#include "script_locales.tables"

static const Locale *find_own(const Locale *whole) {
    for (size_t i = 0; i < COUNT_OF(locales); i++) {
        if (string_equal(locale_name(locales[i]), locale_name(whole))) {
            return locales[i];
        }
    }
    return NULL;
}

// No language's plural tells apart counts over 100 that end alike.
const char *script_locale_describe(Arena *arena) {
    const Locale *locale = find_own(arena_locale(arena));
    Text json = {.arena = arena};
    write_json_open(&json, NULL, '{');
    write_json_open(&json, "plurals", '[');
    for (uint64_t count = 0; locale && count < 200; count++) {
        write_json_integer(&json, NULL, (int64_t)locale->plural_form(count));
    }
    write_json_close(&json, ']');
    write_json_open(&json, "messages", '[');
    for (size_t i = 0; locale && i < locale->translation_count; i++) {
        const char *form = locale->text + locale->translations[i].forms;
        write_json_open(&json, NULL, '[');
        write_json_string(&json, NULL, locale->text + locale->translations[i].source);
        for (; *form; form += strlen(form) + 1) {
            write_json_string(&json, NULL, form);
        }
        write_json_close(&json, ']');
    }
    write_json_close(&json, ']');
    write_json_close(&json, '}');
    return text_string(&json);
}
