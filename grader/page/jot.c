#include "grader/page/jot.h"

#include "grader/base/visible.h"
#include "grader/base/words.h"

#include <inttypes.h>
#include <string.h>

static void start_value(Text *json, const char *key) {
    if (json->length > 0 && !strchr("[{", json->bytes[json->length - 1])) {
        text_append(json, ",");
    }
    if (key) {
        text_printf(json, "\"%s\":", key);
    }
}

void jot_open(Text *json, const char *key, char bracket) {
    start_value(json, key);
    text_append_bytes(json, &bracket, 1);
}

void jot_close(Text *json, char bracket) {
    text_append_bytes(json, &bracket, 1);
}

void jot_bytes(Text *json, const char *key, const char *bytes, size_t length) {
    start_value(json, key);
    text_append(json, "\"");
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        if (byte < ' ' || byte == '"' || byte == '\\' || byte == '<') {
            text_printf(json, "\\u%04x", byte);
        } else {
            text_append_bytes(json, &byte, 1);
        }
    }
    text_append(json, "\"");
}

void jot_string(Text *json, const char *key, const char *string) {
    if (string) {
        jot_bytes(json, key, string, strlen(string));
    } else {
        start_value(json, key);
        text_append(json, "null");
    }
}

void jot_visible(Text *json, const char *key, const char *string) {
    if (string && !bytes_are_visible(string, strlen(string))) {
        Text visible = {.arena = json->arena};
        text_append_visible(&visible, string, strlen(string));
        string = text_string(&visible);
    }
    jot_string(json, key, string);
}

void jot_visible_list(Text *json, const char *key, const StringList *strings) {
    jot_open(json, key, '[');
    for (size_t i = 0; i < strings->count; i++) {
        jot_visible(json, NULL, strings->items[i]);
    }
    jot_close(json, ']');
}

void jot_integer(Text *json, const char *key, int64_t integer) {
    start_value(json, key);
    text_printf(json, "%" PRId64, integer);
}

void jot_flag(Text *json, const char *key, bool flag) {
    start_value(json, key);
    text_append(json, flag ? "true" : "false");
}

void jot_score(Text *json, const char *key, double score) {
    start_value(json, key);
    text_append(json, words_score(json->arena, score));
}
