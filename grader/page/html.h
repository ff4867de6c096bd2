// Puts a page together as one HTML file.
#ifndef GRADER_PAGE_HTML_H
#define GRADER_PAGE_HTML_H

#include "grader/page/pack.h"

typedef struct Page {
    const char *mode;   // "practice", "handin" or "lecture"
    const char *engine; // one of parts.h
    const char *name;
    const char *title;
    const char *asks_for_id; // "always" or "optionally"; or NULL
    const char *student;     // the one for whom it is made, with the id folded; or NULL
    StringList practice_ids; // each draws a different variant
    uint64_t start_event;    // where a lecture page opens
    Pack pack;
} Page;

// What to install and do if this program was built without the page; else NULL.
const char *page_missing(void);

// Returns NULL, or that the page is too large.
const char *page_write(Text *html, Page *page);

#endif
