#include "grader/locales/locales.h"

#include "reference/base/list.h"
#include "reference/base/text.h"

// A locale's text is longer than the least that C promises of a literal.
#pragma GCC diagnostic ignored "-Woverlength-strings"
// Made by tables.awk. It defines LOCALE_NAMES, and `locales`, whose first is NULL, for English.
#include "locales.tables"

const char *const locale_names[] = {LOCALE_NAMES};

const char *locale_name(const Locale *locale) {
    return locale ? locale->name : "en";
}

const Locale *locale_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(locales); i++) {
        if (string_equal_ignoring_case(locale_name(locales[i]), name)) {
            return locales[i];
        }
    }
    return NULL;
}

bool locales_have(const char *source, const char *text) {
    for (size_t i = 0; i < COUNT_OF(locales); i++) {
        const char *forms = message_find_forms(locales[i], source);
        if (string_equal(forms ? forms : source, text)) {
            return true;
        }
    }
    return false;
}
