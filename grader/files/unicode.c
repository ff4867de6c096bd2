#include "grader/files/unicode.h"

#include <string.h>
#include <strings.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/udata.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

enum {
    REPLACEMENT_CHARACTER = 0xfffd
};

typedef struct Utf16 {
    UChar *units;
    int32_t length;
} Utf16;

// ICU otherwise looks for its tables on the disk first, which a confined child may not do.
static UErrorCode start_icu(void) {
    UErrorCode status = U_ZERO_ERROR;
    udata_setFileAccess(UDATA_NO_FILES, &status);
    return status;
}

// With room for its output and substitution for bad input, ICU fails only for want of memory.
static void require_success(Arena *arena, UErrorCode status) {
    if (U_FAILURE(status)) {
        arena_exhaust(arena);
    }
}

static bool is_ascii(const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)bytes[i] >= 0x80) {
            return false;
        }
    }
    return true;
}

// ASCII with no space or control.
static bool is_plain_word(const char *text) {
    while (*text > ' ' && *text <= '~') {
        text++;
    }
    return !*text;
}

static Text transcode(Arena *arena, const char *to, const char *from, const char *bytes,
                      size_t length) {
    UErrorCode status = start_icu();
    Text text = {.arena = arena};
    text_append_repeated(&text, '\0', 4 * length + 4);
    text.length = (size_t)ucnv_convert(to, from, text.bytes, (int32_t)text.length, bytes,
                                       (int32_t)length, &status);
    require_success(arena, status);
    return text;
}

// The encoding that the file's byte-order mark names, or NULL.
static const char *read_mark(const SourceFile *file, size_t *mark_length) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = 0;
    const char *encoding =
        ucnv_detectUnicodeSignature(file->text, (int32_t)file->length, &length, &status);
    const bool is_known =
        encoding && (string_equal(encoding, "UTF-8") || string_starts_with(encoding, "UTF-16") ||
                     string_starts_with(encoding, "UTF-32"));
    *mark_length = is_known ? (size_t)length : 0;
    return is_known ? encoding : NULL;
}

static const SourceFile *convert(Arena *arena, const SourceFile *file, bool repairs_utf8) {
    size_t skipped;
    const char *encoding = read_mark(file, &skipped);
    const bool is_wide = encoding && !string_equal(encoding, "UTF-8");
    const SourceFile *decoded =
        source_file_new(arena, file->name, file->text + skipped, file->length - skipped);
    if (is_wide || (repairs_utf8 && !is_ascii(decoded->text, decoded->length))) {
        const Text text =
            transcode(arena, "UTF-8", is_wide ? encoding : "UTF-8", decoded->text, decoded->length);
        return source_file_new(arena, file->name, text.bytes, text.length);
    }
    return decoded;
}

const SourceFile *unicode_decode(Arena *arena, const SourceFile *file) {
    return convert(arena, file, true);
}

const SourceFile *unicode_decode_marked(Arena *arena, const SourceFile *file) {
    return convert(arena, file, false);
}

bool unicode_is_unicode(const SourceFile *file) {
    size_t mark_length;
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(NULL, 0, NULL, file->text, (int32_t)file->length, &status);
    return read_mark(file, &mark_length) ||
           (status != U_INVALID_CHAR_FOUND && !memchr(file->text, 0, file->length));
}

const SourceFile *unicode_decode_as(Arena *arena, const SourceFile *file, const char *encoding) {
    if (!encoding || unicode_is_unicode(file)) {
        return convert(arena, file, false);
    }
    const Text text = transcode(arena, "UTF-8", encoding, file->text, file->length);
    return source_file_new(arena, file->name, text.bytes, text.length);
}

Text unicode_encode_like(const Text *text, const SourceFile *original, const char *encoding) {
    size_t mark_length;
    const char *marked = read_mark(original, &mark_length);
    encoding = marked ? marked : encoding;
    const Text body = !encoding || string_equal(encoding, "UTF-8")
                          ? *text
                          : transcode(text->arena, encoding, "UTF-8", text->bytes, text->length);
    Text encoded = {.arena = text->arena};
    text_append_bytes(&encoded, original->text, mark_length);
    text_append_bytes(&encoded, body.bytes, body.length);
    return encoded;
}

static bool can_convert(const char *encoding) {
    UErrorCode status = start_icu();
    ucnv_close(ucnv_open(encoding, &status));
    return U_SUCCESS(status);
}

// People mean Microsoft's code page by cp949, where ICU means IBM's, which lacks most of Hangul.
const char *unicode_find_encoding(Arena *arena, const char *name) {
    const char *windows =
        strncasecmp(name, "cp", 2) == 0 ? string_format(arena, "windows-%s", name + 2) : NULL;
    if (windows && can_convert(windows)) {
        return windows;
    }
    return *name && can_convert(name) ? name : NULL;
}

static Utf16 from_utf8(Arena *arena, const char *bytes, size_t length) {
    UErrorCode status = U_ZERO_ERROR;
    Utf16 text = {.units = ARENA_ARRAY(arena, UChar, length + 1)};
    u_strFromUTF8WithSub(text.units, (int32_t)length + 1, &text.length, bytes, (int32_t)length,
                         REPLACEMENT_CHARACTER, NULL, &status);
    require_success(arena, status);
    return text;
}

static SourceFile to_utf8(Arena *arena, Utf16 text) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = text.length * 3 + 1;
    char *bytes = ARENA_ARRAY(arena, char, (size_t)length);
    u_strToUTF8(bytes, length, &length, text.units, text.length, &status);
    require_success(arena, status);
    return (SourceFile){.text = bytes, .length = (size_t)length};
}

const char *unicode_repair(Arena *arena, const char *bytes, size_t *length) {
    if (is_ascii(bytes, *length)) {
        return bytes;
    }
    const SourceFile repaired = to_utf8(arena, from_utf8(arena, bytes, *length));
    *length = repaired.length;
    return repaired.text;
}

static Utf16 normalise(Arena *arena, const UNormalizer2 *(*form)(UErrorCode *), const char *bytes) {
    UErrorCode status = start_icu();
    const UNormalizer2 *normaliser = form(&status);
    require_success(arena, status);
    const Utf16 text = from_utf8(arena, bytes, strlen(bytes));
    Utf16 normal = {.length =
                        unorm2_normalize(normaliser, text.units, text.length, NULL, 0, &status)};
    normal.units = ARENA_ARRAY(arena, UChar, (size_t)normal.length + 1);
    status = U_ZERO_ERROR;
    unorm2_normalize(normaliser, text.units, text.length, normal.units, normal.length + 1, &status);
    require_success(arena, status);
    return normal;
}

const char *unicode_normalise(Arena *arena, const char *text) {
    if (is_ascii(text, strlen(text))) {
        return text;
    }
    return to_utf8(arena, normalise(arena, unorm2_getNFKCInstance, text)).text;
}

const char *unicode_compose(Arena *arena, const char *text) {
    if (is_ascii(text, strlen(text))) {
        return text;
    }
    return to_utf8(arena, normalise(arena, unorm2_getNFCInstance, text)).text;
}

const char *unicode_fold(Arena *arena, const char *text) {
    if (is_plain_word(text)) {
        return string_lower(arena, text, strlen(text));
    }
    Utf16 folded = normalise(arena, unorm2_getNFKCCasefoldInstance, text);
    while (folded.length > 0 && u_isUWhiteSpace(folded.units[folded.length - 1])) {
        folded.length--;
    }
    while (folded.length > 0 && u_isUWhiteSpace(folded.units[0])) {
        folded.units++;
        folded.length--;
    }
    return to_utf8(arena, folded).text;
}
