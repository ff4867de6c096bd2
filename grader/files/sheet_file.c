#include "grader/files/sheet_file.h"

#include "grader/answers/sheet/tree.h"
#include "grader/files/document.h"
#include "grader/files/unicode.h"
#include "grader/marking/other_locales.h"

#include <string.h>
#include <strings.h>

static bool is_document(const SourceFile *file) {
    const char *extension = file->name ? strrchr(file->name, '.') : NULL;
    return file->text[strspn(file->text, " \t\r\n")] == '{' ||
           (extension &&
            (strcasecmp(extension, ".json") == 0 || strcasecmp(extension, ".yaml") == 0 ||
             strcasecmp(extension, ".yml") == 0));
}

// libyaml refuses the surrogate pairs by which JSON escapes an emoji, so those are written out.
static const Tree *parse_without_escapes(Arena *arena, const SourceFile *file) {
    json_t *json = json_loadb(file->text, file->length, JSON_REJECT_DUPLICATES, NULL);
    const size_t flags = JSON_INDENT(1) | JSON_REAL_PRECISION(15);
    const size_t length = json ? json_dumpb(json, NULL, 0, flags) : 0;
    char *text = ARENA_ARRAY(arena, char, length + 1);
    json_dumpb(json, text, length, flags);
    json_decref(json);
    const SourceFile *rewritten = source_file_new(arena, file->name, text, length);
    Diagnostic error;
    return document_parse(arena, rewritten, &error);
}

Sheet sheet_file_read(Arena *arena, const Variant *variant, const SourceFile *file) {
    SheetForm form = variant ? marking_form(arena, variant, unicode_normalise)
                             : (SheetForm){.normalise = unicode_normalise};
    file = unicode_decode(arena, file);
    if (is_document(file)) {
        Diagnostic error;
        const Tree *root = document_parse(arena, file, &error);
        root = root ? root : parse_without_escapes(arena, file);
        if (root && root->kind == TREE_MAP) {
            return sheet_read_tree(arena, &form, root);
        }
    }
    if (variant) {
        other_locales_add(arena, variant, file->text, &form);
    }
    return sheet_read(arena, &form, file->text, file->length);
}
