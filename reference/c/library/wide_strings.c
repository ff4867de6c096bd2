// The string functions of <wchar.h>. They are rare, so they are simply written in the guest's C.
#include "reference/c/library/entries.h"

#define WIDE "__wchar_t *"
#define READ "const __wchar_t *"

const LibraryEntry wide_string_entries[] = {
    DEFINED("__size_t", "wcsnlen", READ "s, __size_t most",
            "__size_t length = 0;"
            "while (length < most && s[length]) { length++; }"
            "return length;"),
    DEFINED("__size_t", "wcslen", READ "s", "return wcsnlen(s, -1);"),
    DEFINED(WIDE, "wmemcpy", WIDE "to, " READ "from, __size_t count",
            "return memcpy(to, from, count * sizeof *to);"),
    DEFINED(WIDE, "wmemmove", WIDE "to, " READ "from, __size_t count",
            "return memmove(to, from, count * sizeof *to);"),
    DEFINED(WIDE, "wmemset", WIDE "to, __wchar_t c, __size_t count",
            "for (__size_t i = 0; i < count; i++) { to[i] = c; }"
            "return to;"),
    DEFINED("int", "wmemcmp", READ "a, " READ "b, __size_t count",
            "for (; count; count--, a++, b++) { if (*a != *b) { return *a < *b ? -1 : 1; } }"
            "return 0;"),
    DEFINED(WIDE, "wmemchr", READ "s, __wchar_t c, __size_t count",
            "for (; count; count--, s++) { if (*s == c) { return (" WIDE ")s; } }"
            "return 0;"),
    DEFINED(WIDE, "wcscpy", WIDE "to, " READ "from", "return wmemcpy(to, from, wcslen(from) + 1);"),
    DEFINED(WIDE, "wcsncpy", WIDE "to, " READ "from, __size_t count",
            "__size_t length = wcsnlen(from, count);"
            "wmemcpy(to, from, length);"
            "wmemset(to + length, 0, count - length);"
            "return to;"),
    DEFINED(WIDE, "wcsncat", WIDE "to, " READ "from, __size_t most",
            "__size_t length = wcsnlen(from, most);"
            "wmemcpy(to + wcslen(to), from, length)[length] = 0;"
            "return to;"),
    DEFINED(WIDE, "wcscat", WIDE "to, " READ "from", "return wcsncat(to, from, -1);"),
    DEFINED(WIDE, "wcsdup", READ "s", "return wcscpy(malloc((wcslen(s) + 1) * sizeof *s), s);"),
    DEFINED("int", "wcsncmp", READ "a, " READ "b, __size_t most",
            "for (; most && *a && *a == *b; most--) { a++; b++; }"
            "return !most || *a == *b ? 0 : *a < *b ? -1 : 1;"),
    DEFINED("int", "wcscmp", READ "a, " READ "b", "return wcsncmp(a, b, -1);"),
    DEFINED("int", "wcscoll", READ "a, " READ "b", "return wcsncmp(a, b, -1);"),
    DEFINED("__size_t", "wcsxfrm", WIDE "to, " READ "from, __size_t count",
            "__size_t length = wcslen(from);"
            "wmemcpy(to, from, length < count ? length + 1 : count);"
            "return length;"),
    DEFINED(WIDE, "wcschr", READ "s, __wchar_t c",
            "while (*s && *s != c) { s++; }"
            "return *s == c ? (" WIDE ")s : 0;"),
    DEFINED(WIDE, "wcsrchr", READ "s, __wchar_t c",
            READ "last = s + wcslen(s);"
                 "while (last > s && *last != c) { last--; }"
                 "return *last == c ? (" WIDE ")last : 0;"),
    DEFINED("__size_t", "wcsspn", READ "s, " READ "set",
            "__size_t length = 0;"
            "while (s[length] && wcschr(set, s[length])) { length++; }"
            "return length;"),
    DEFINED("__size_t", "wcscspn", READ "s, " READ "set",
            "__size_t length = 0;"
            "while (!wcschr(set, s[length])) { length++; }"
            "return length;"),
    DEFINED(WIDE, "wcspbrk", READ "s, " READ "set",
            "s += wcscspn(s, set);"
            "return *s ? (" WIDE ")s : 0;"),
    DEFINED(WIDE, "wcsstr", READ "s, " READ "part",
            "for (__size_t length = wcslen(part); wcsncmp(s, part, length); s++) {"
            "  if (!*s) { return 0; }"
            "}"
            "return (" WIDE ")s;"),
    DEFINED(WIDE, "wcstok", WIDE "s, " READ "separators, " WIDE "*rest",
            "if (!s) { s = *rest; }"
            "if (!s) { return 0; }"
            "s += wcsspn(s, separators);" WIDE "end = wcspbrk(s, separators);"
            "if (end) { *end++ = 0; }"
            "*rest = end;"
            "return *s ? s : 0;"),
    END_OF_ENTRIES,
};
