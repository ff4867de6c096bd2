// Files that the assembler puts into the program.
#ifndef GRADER_BASE_EMBED_H
#define GRADER_BASE_EMBED_H

// Defines the string `name` as what the directives assemble to, such as FILE_CONTENT(path). A
// section of their own keeps these megabytes from coming between the constants that marking reads.
#define EMBED_STRING(name, directives)                                                  \
    __asm__(".pushsection .embedded, \"a\"\n.global " #name "\n" #name ":\n" directives \
            ".byte 0\n.popsection")

#define FILE_CONTENT(path) ".incbin \"" path "\"\n"

#endif
