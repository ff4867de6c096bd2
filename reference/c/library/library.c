#include "reference/c/library/entries.h"

#include <string.h>

const LibraryEntry *const library_tables[] = {
    process_entries,     print_entries, allocation_entries, string_entries,
    transfer_entries,    scan_entries,  number_entries,     character_entries,
    file_entries,        sort_entries,  random_entries,     error_entries,
    math_entries,        clock_entries, locale_entries,     builtin_entries,
    wide_string_entries, NULL,
};

const LibraryEntry *library_find(const char *name) {
    for (const LibraryEntry *const *table = library_tables; *table; table++) {
        for (const LibraryEntry *entry = *table; entry->name; entry++) {
            if (entry->name[0] == name[0] && strcmp(entry->name, name) == 0) {
                return entry;
            }
        }
    }
    return NULL;
}

static const char *find_header(const LibraryHeader *headers, const char *name) {
    while (headers->name && strcmp(headers->name, name) != 0) {
        headers++;
    }
    return headers->text;
}

const char *library_header(const char *name) {
    const char *text = find_header(hosted_headers, name);
    return text ? text : find_header(language_headers, name);
}
