// The page's script, style and WebAssembly, as rules.mk built them into this program. All are empty
// if it was built without the page.
#ifndef GRADER_PAGE_PARTS_H
#define GRADER_PAGE_PARTS_H

extern const char page_style[];
extern const char page_script[];
extern const char page_worker[];
// Gzipped, in base 64. The collector only finds a student's handout.
extern const char page_checker[];
extern const char page_collector[];

#endif
