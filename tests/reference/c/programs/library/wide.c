// Wide strings, and multibyte characters in both locales.
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

static void conversions(void) {
    wchar_t wide[8] = L"";
    char narrow[16] = "";
    printf("%zu %zd ", MB_CUR_MAX, mbstowcs(wide, "a\xc3\xa9\xed\x95\x9c", 8));
    printf("%zd ", wcstombs(NULL, L"a\u00e9", 0));
    printf("%d %d ", wctomb(narrow, 0x20ac), mblen("\xc3", 1));
    printf("%d\n", snprintf(narrow, sizeof narrow, "%.3ls", L"a\u00e9\u00e9"));
}

int main(void) {
    wchar_t text[32], *rest;
    wcsncat(wcscat(wcscpy(text, L"one "), L"two"), L" three!", 6);
    printf("%ls %zu [%5lc] [%-6.2ls]\n", text, wcslen(text), L'x', text);
    printf("%ls|%ls|%ls|%zu %d %d\n", wcschr(text, L't'), wcsrchr(text, L't'), wcsstr(text, L"wo"),
           wcscspn(text, L" "), wcscmp(text, L"p") < 0, wmemcmp(text, L"one", 3));
    for (wchar_t *word = wcstok(text, L" ", &rest); word; word = wcstok(NULL, L" ", &rest)) {
        printf("<%ls>", word);
    }
    printf("%d ", swprintf(text, 32, L"%d %s %ls %.1f", 12, "narrow", L"wide", 0.25));
    printf("%ls %ld\n", text, wcstol(text, NULL, 16));
    int number;
    char narrow[8];
    wchar_t wide[8];
    printf("%d ", swscanf(text, L"%d %s %ls", &number, narrow, wide));
    printf("%d %s %ls %d\n", number, narrow, wide, swprintf(text, 3, L"long"));
    printf("%d %lc %d\n", !!iswalpha(L'a'), towupper(L'b'), !!iswctype(L'1', wctype("digit")));
    printf("%s %s %d\n", setlocale(LC_ALL, NULL), localeconv()->decimal_point, wprintf(L"mixed"));

    conversions();
    puts(setlocale(LC_ALL, "C.UTF-8"));
    conversions();

    mbstate_t state = {0};
    char16_t units[2];
    printf("%zd ", mbrtoc16(&units[0], "\xf0\x9f", 2, &state));
    printf("%zd ", mbrtoc16(&units[0], "\x98\x80", 2, &state));
    printf("%zd ", mbrtoc16(&units[1], "", 1, &state));
    printf("%x %x %zd ", units[0], units[1], c16rtomb(narrow, units[0], &state));
    printf("%zd\n", c16rtomb(narrow, units[1], &state));

    FILE *file = tmpfile();
    printf("%d ", fwprintf(file, L"%3ls\n", L"\ud55c"));
    fputws(L"\u00e9x", file);
    rewind(file);
    printf("%ls", fgetws(text, 32, file));
    printf("%x\n", ungetwc(fgetwc(file), file));
    fclose(file);
    return 0;
}
