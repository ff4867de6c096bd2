#include "grader/page/parts.h"

#ifdef PAGE_PARTS
#define CONTENT(file) ".incbin \"" PAGE_PARTS "/" file "\"\n"
#else
#define CONTENT(file)
#endif

#define EMBED(name, file)                                     \
    __asm__(".pushsection .rodata\n.global " #name "\n" #name \
            ":\n" CONTENT(file) ".byte 0\n.popsection")

EMBED(page_style, "style.css");
EMBED(page_script, "script.js");
EMBED(page_worker, "worker.js");
EMBED(page_checker, "checker.base64");
EMBED(page_collector, "collector.base64");
