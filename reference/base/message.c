#include "reference/base/message.h"

#include "reference/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

MessageArgument message_with_text(const char *name, const char *text) {
    return (MessageArgument){.name = name, .text = text};
}

MessageArgument message_with_size(const char *name, uint64_t number) {
    return (MessageArgument){.name = name, .magnitude = number};
}

MessageArgument message_with_number(const char *name, int64_t number) {
    return (MessageArgument){.name = name,
                             .is_negative = number < 0,
                             .magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number};
}

typedef struct Wanted {
    const char *source;
    const char *text; // the locale's
} Wanted;

static int compare_source(const void *key, const void *translation) {
    const Wanted *wanted = key;
    return strcmp(wanted->source, wanted->text + ((const Translation *)translation)->source);
}

const char *message_find_forms(const Locale *locale, const char *source) {
    if (!locale) {
        return NULL;
    }
    const Translation *found = bsearch(&(Wanted){source, locale->text}, locale->translations,
                                       locale->translation_count, sizeof *found, compare_source);
    return found ? locale->text + found->forms : NULL;
}

// The argument whose name stands in the braces that open at `brace`, or NULL.
static const MessageArgument *find_argument(const char *brace, const MessageArgument *arguments) {
    for (; arguments->name; arguments++) {
        const size_t length = strlen(arguments->name);
        if (strncmp(brace + 1, arguments->name, length) == 0 && brace[1 + length] == '}') {
            return arguments;
        }
    }
    return NULL;
}

static void append_argument(Text *text, const MessageArgument *argument) {
    if (argument->text) {
        text_append(text, argument->text);
    } else {
        text_printf(text, "%s%" PRIu64, argument->is_negative ? "-" : "", argument->magnitude);
    }
}

static const char *fill(Arena *arena, const char *form, const MessageArgument *arguments,
                        const MessageArgument *implied) {
    if (!strchr(form, '{')) {
        return form;
    }
    Text text = {.arena = arena};
    for (const char *brace; (brace = strchr(form, '{'));) {
        const MessageArgument *argument = find_argument(brace, arguments);
        if (!argument && implied) {
            argument = find_argument(brace, implied);
        }
        text_append_bytes(&text, form, (size_t)(brace - form) + !argument);
        if (argument) {
            append_argument(&text, argument);
        }
        form = (argument ? strchr(brace, '}') : brace) + 1;
    }
    text_append(&text, form);
    return text_string(&text);
}

const char *message_say(Arena *arena, const char *source, const MessageArgument *arguments) {
    const char *form = message_find_forms(arena_locale(arena), source);
    if (!form) {
        const char *context_end = strchr(source, '\004');
        form = context_end ? context_end + 1 : source;
    }
    return fill(arena, form, arguments, NULL);
}

const char *message_say_count(Arena *arena, uint64_t count, const char *singular,
                              const char *plural, const MessageArgument *arguments) {
    const Locale *locale = arena_locale(arena);
    const char *form = message_find_forms(locale, singular);
    if (form) {
        for (size_t skipped = locale->plural_form(count); skipped > 0; skipped--) {
            form += strlen(form) + 1;
        }
    } else {
        form = count == 1 ? singular : plural;
    }
    return fill(arena, form, arguments, (const MessageArgument[]){WITH("count", count), {0}});
}

const char *ordinal_ending(uint64_t number) {
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    const bool is_regular = number % 10 > 3 || number % 100 / 10 == 1;
    return endings[is_regular ? 0 : number % 10];
}

const char *message_ordinal(Arena *arena, uint64_t number) {
    if (number == 1) {
        return SAY_IN(arena, "ordinal", "first");
    }
    // Translators: the ending is English, as in 2nd, so leave it out.
    return SAY_IN(arena, "ordinal", "{number}{ending}", WITH("number", number),
                  WITH("ending", ordinal_ending(number)));
}
