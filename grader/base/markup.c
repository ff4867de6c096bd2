#include "grader/base/markup.h"

#include "grader/base/visible.h"

#include <string.h>

void text_append_markup(Text *text, const char *string) {
    static const char specials[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    while (*string) {
        const size_t length = strcspn(string, specials);
        text_append_visible(text, string, length);
        string += length;
        if (*string) {
            text_append(text, entities[strchr(specials, *string++) - specials]);
        }
    }
}

const char *markup_escape(Arena *arena, const char *string) {
    Text text = {.arena = arena};
    text_append_markup(&text, string);
    return text_string(&text);
}
