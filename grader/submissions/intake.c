#include "grader/submissions/intake.h"

#include "grader/files/unicode.h"
#include "grader/submissions/documents/documents.h"
#include "grader/submissions/file_type.h"
#include "grader/submissions/names.h"
#include "grader/submissions/unpack.h"
#include "reference/base/message.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct Candidate {
    size_t file; // its place among the intake's files
    const SourceFile *source;
    const char *flaw;
    const char *doubt;
} Candidate;

typedef LIST_OF(Candidate) CandidateList;

typedef struct Search {
    Arena *arena;
    const IntakeRules *rules;
    Handin unpacked; // what the archives have yielded so far, for the limits
    IntakeFileList files;
    CandidateList sheets;
    CandidateList blank_sheets;
    CandidateList programs;
    CandidateList given_programs;
} Search;

static IntakeFile *list_file(Search *search, const HandedFile *file, FileUse use,
                             const char *message) {
    Arena *arena = search->arena;
    const char *name = name_display_as(arena, file->name, search->rules->encoding);
    const char *remark = message ? SAY_FROM(arena, message, WITH("file", name)) : NULL;
    LIST_APPEND(arena, &search->files,
                (IntakeFile){name, use, remark, .bytes = file->bytes, .length = file->length});
    return &search->files.items[search->files.count - 1];
}

// A stray NUL does not make a sheet binary, but a control in every twenty bytes does.
static bool is_binary(const char *text, size_t length) {
    size_t controls = 0;
    for (size_t i = 0; i < length; i++) {
        controls += iscntrl((unsigned char)text[i]) && !isspace((unsigned char)text[i]);
    }
    return controls > 1 && controls > length / 20;
}

static const char *skip_space(const char *text) {
    return text + strspn(text, " \t\r\n");
}

// Equal but for line ends and space at either end.
static bool is_same_text(const char *left, const char *right) {
    left = skip_space(left);
    right = skip_space(right);
    while (*left && (*left == *right || *left == '\r' || *right == '\r')) {
        const bool is_equal = *left == *right;
        const bool skips_left = *left == '\r';
        left += is_equal || skips_left;
        right += is_equal || !skips_left;
    }
    return !*skip_space(left) && !*skip_space(right);
}

// A candidate is passed over until it is chosen.
static void add_candidate(Search *search, CandidateList *list, Candidate candidate,
                          const char *remark) {
    IntakeFile *file = &search->files.items[candidate.file];
    const IntakeRules *rules = search->rules;
    bool is_copy = false;
    for (size_t i = 0; i < list->count && !is_copy && !candidate.doubt; i++) {
        is_copy = is_same_text(list->items[i].source->text, candidate.source->text) &&
                  rules->place(rules->context, list->items[i].source) ==
                      rules->place(rules->context, candidate.source);
    }
    remark = is_copy ? MESSAGE("{file} is a copy of another file") : remark;
    file->remark = remark ? SAY_FROM(search->arena, remark, WITH("file", file->name)) : NULL;
    if (!is_copy && list->count <= INTAKE_MAX_SHEETS) {
        LIST_APPEND(search->arena, list, candidate);
    }
}

static bool looks_like_c(const char *text) {
    const char *brace = strchr(text, '{');
    return brace && strchr(text, ')') && strchr(brace, ';');
}

static bool is_given(const Search *search, const char *text) {
    const StringList *given = &search->rules->given_programs;
    for (size_t i = 0; i < given->count; i++) {
        if (is_same_text(given->items[i], text)) {
            return true;
        }
    }
    return false;
}

static void set_use(const Search *search, IntakeFile *file, FileUse use, const char *message) {
    file->use = use;
    file->remark = SAY_FROM(search->arena, message, WITH("file", file->name));
}

// `code` is the text with its own bytes, which a C program's literals must keep.
static void take_text(Search *search, Candidate candidate, const SourceFile *code) {
    IntakeFile *file = &search->files.items[candidate.file];
    const char *text = file->text = candidate.source->text;
    const char *extension = name_extension(file->name);
    const bool may_hold_c =
        !*extension || name_is_among(extension, "txt html htm cpp cc docx odt hwpx");
    const bool is_copy = is_given(search, code->text);
    const int answers =
        is_copy || !*skip_space(text)
            ? -1
            : search->rules->count_answers(search->rules->context, candidate.source);
    if (answers > 0) {
        add_candidate(search, &search->sheets, candidate, NULL);
    } else if (candidate.doubt) {
        file->use = FILE_UNREAD;
        file->remark = candidate.doubt;
    } else if (answers == 0) {
        add_candidate(search, &search->blank_sheets, candidate, MESSAGE("{file} is a blank sheet"));
    } else if (!*skip_space(text)) {
        set_use(search, file, FILE_PASSED_OVER, MESSAGE("{file} is empty"));
    } else if (name_is_among(extension, "h mk cmake") || strcasestr(file->name, "makefile")) {
        set_use(search, file, FILE_PASSED_OVER,
                MESSAGE("{file} is neither a sheet nor a whole program"));
    } else if (is_copy || name_is_among(extension, "c s asm") ||
               (may_hold_c && looks_like_c(text))) {
        add_candidate(search, is_copy ? &search->given_programs : &search->programs,
                      (Candidate){candidate.file, .source = code},
                      is_copy ? MESSAGE("{file} is the exercise's own program") : NULL);
    } else if (candidate.flaw) {
        file->use = FILE_UNREAD;
        file->remark = candidate.flaw;
    } else {
        set_use(search, file, FILE_UNREAD, MESSAGE("{file} names none of the questions"));
    }
}

static void take_typed_text(Search *search, const HandedFile *file, TypedText typed) {
    static const char *const extras[] = {
        [EXTRA_DRAWING] = MESSAGE("{file} holds a picture, drawing or formula"),
        [EXTRA_STRUCK_TEXT] = MESSAGE("{file} holds struck-out text"),
        [EXTRA_NOTE] = MESSAGE("{file} holds a comment or footnote"),
        [EXTRA_TOO_MUCH_TEXT] = MESSAGE("{file} is past the limit of 4 MiB of text"),
        [EXTRA_DAMAGE] = MESSAGE("{file} is damaged"),
    };
    const IntakeFile *listed = list_file(search, file, FILE_PASSED_OVER, extras[typed.extra]);
    const SourceFile *source =
        source_file_new(search->arena, listed->name, typed.text, strlen(typed.text));
    take_text(search, (Candidate){search->files.count - 1, source, .doubt = listed->remark},
              source);
}

static bool is_html(const SourceFile *file) {
    const char *start = skip_space(file->text);
    return (name_is_among(name_extension(file->name), "html htm") && strchr(start, '<')) ||
           strncasecmp(start, "<!doctype html", strlen("<!doctype html")) == 0 ||
           strncasecmp(start, "<html", strlen("<html")) == 0;
}

static void take_file(Search *search, const HandedFile *file, int depth);

// Its pictures are listed too, so that the desk can show them.
static void take_document(Search *search, const HandedFile *file, const Handin *parts) {
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->items[i].problem) {
            list_file(search, file, FILE_UNREAD,
                      MESSAGE("{file} is damaged, or unpacks past the limits on size"));
            return;
        }
    }
    const TypedText typed = document_read(search->arena, parts);
    if (!typed.text) {
        const FileType *named = file_type_by_extension(file->name);
        named = named && named->description ? named : file_type_by_extension("a.doc");
        list_file(search, file, FILE_UNREAD, named->description);
        return;
    }
    take_typed_text(search, file, typed);
    for (size_t i = 0; i < parts->count && typed.extra == EXTRA_DRAWING; i++) {
        HandedFile part = parts->items[i];
        const FileType *type = file_type_by_magic(&part);
        if (type && type->media_type && !strcasestr(part.name, "thumbnail") &&
            !string_starts_with(part.name, "Preview/")) {
            part.name = string_format(search->arena, "%s/%s", file->name, part.name);
            list_file(search, &part, FILE_PASSED_OVER, type->description);
        }
    }
}

// Word processors' files are zips, whatever they have been renamed to.
static void take_archive(Search *search, const HandedFile *file, int depth) {
    Arena *arena = search->arena;
    Handin entries = {0};
    bool is_document = false;
    Unpacker unpacker = unpack_open_memory(file->bytes, file->length);
    for (const char *path;
         search->unpacked.count <= HANDIN_MAX_FILES && (path = unpack_next(arena, &unpacker));) {
        is_document |= document_is_marked_by(path);
        if (!handin_is_litter(path)) {
            const char *name = string_format(arena, "%s/%s", file->name, path);
            HandedFile inner = unpack_read(arena, &unpacker, name, &search->unpacked);
            LIST_APPEND(arena, &search->unpacked, inner);
            inner.name = path;
            LIST_APPEND(arena, &entries, inner);
        }
    }
    unpack_close(&unpacker);
    if (unpacker.problem) {
        list_file(search, file, FILE_UNREAD, unpacker.problem);
    } else if (is_document) {
        take_document(search, file, &entries);
    } else if (entries.count == 0) {
        list_file(search, file, FILE_PASSED_OVER, MESSAGE("{file} holds no files"));
    }
    const size_t first = search->unpacked.count - entries.count;
    for (size_t i = 0; i < entries.count && !is_document; i++) {
        const HandedFile inner = search->unpacked.items[first + i];
        take_file(search, &inner, depth + 1);
    }
}

static void take_typed_file(Search *search, const HandedFile *file, const FileType *type,
                            int depth) {
    Arena *arena = search->arena;
    if (type->treatment != TREAT_AS_ARCHIVE) {
        const FileUse use = type->treatment == TREAT_AS_BYPRODUCT ? FILE_PASSED_OVER : FILE_UNREAD;
        list_file(search, file, use, type->description);
    } else if (depth < INTAKE_MAX_ARCHIVE_DEPTH) {
        take_archive(search, file, depth);
    } else {
        IntakeFile *listed = list_file(search, file, FILE_UNREAD, NULL);
        listed->remark =
            SAY(arena, "{file} is past the limit of {limit} archives inside each other",
                WITH("file", listed->name), WITH("limit", INTAKE_MAX_ARCHIVE_DEPTH));
    }
}

static void take_untyped_file(Search *search, const HandedFile *file, int depth) {
    Arena *arena = search->arena;
    const char *encoding = search->rules->encoding;
    const SourceFile raw = {name_display_as(arena, file->name, encoding), file->bytes,
                            file->length};
    const SourceFile *decoded = unicode_decode_as(arena, &raw, encoding);
    if (is_binary(decoded->text, decoded->length)) {
        const FileType *type = file_type_by_extension(file->name);
        if (type) {
            take_typed_file(search, file, type, depth);
        } else {
            list_file(search, file, FILE_UNREAD, MESSAGE("{file} is not plain text"));
        }
        return;
    }
    const SourceFile *text = unicode_decode(arena, decoded);
    if (file->is_receipt || is_html(text)) {
        const TypedText box =
            file->is_receipt ? text_box_read_receipt(arena, text) : text_box_read(arena, text);
        if (*box.text || box.extra || !file->is_receipt) {
            take_typed_text(search, file, box);
        }
        return;
    }
    const char *flaw =
        name_is_utf8(decoded->text)
            ? NULL
            : MESSAGE("{file} is not in UTF-8; save it as UTF-8, or name its character set with "
                      "--encoding");
    flaw = list_file(search, file, FILE_PASSED_OVER, flaw)->remark;
    take_text(search, (Candidate){search->files.count - 1, text, .flaw = flaw},
              unicode_decode_marked(arena, &raw));
}

static void take_file(Search *search, const HandedFile *file, int depth) {
    const FileType *type = file_type_by_magic(file);
    if (file->problem) {
        list_file(search, file, FILE_UNREAD, NULL)->remark = file->problem;
    } else if (type) {
        take_typed_file(search, file, type, depth);
    } else if (file->length > INTAKE_MAX_TEXT_BYTES) {
        IntakeFile *listed = list_file(search, file, FILE_UNREAD, NULL);
        listed->remark =
            SAY(search->arena, "{file} is past the limit of {limit} MiB for a sheet or program",
                WITH("file", listed->name), WITH("limit", INTAKE_MAX_TEXT_BYTES >> 20));
    } else {
        take_untyped_file(search, file, depth);
    }
}

// The remarks on the first few files of one use, or NULL if there are none.
static const char *join_remarks(const Search *search, FileUse use) {
    enum {
        SHOWN = 3
    };
    Text text = {.arena = search->arena};
    size_t count = 0;
    for (size_t i = 0; i < search->files.count; i++) {
        const IntakeFile *file = &search->files.items[i];
        if (file->use == use && file->remark && count++ < SHOWN) {
            text_printf(&text, "%s%s", text.length ? "; " : "", file->remark);
        }
    }
    if (count > SHOWN) {
        text_printf(&text, "; %s",
                    SAY_COUNT(search->arena, count - SHOWN, "there is {count} more such file",
                              "there are {count} more such files"));
    }
    return count ? text_string(&text) : NULL;
}

static void choose_programs(Search *search, const CandidateList *programs, Intake *intake) {
    const IntakeRules *rules = search->rules;
    int *places = ARENA_ARRAY(search->arena, int, programs->count);
    bool are_rivals = false;
    for (size_t i = 0; i < programs->count; i++) {
        places[i] = rules->place(rules->context, programs->items[i].source);
        for (size_t j = 0; j < i; j++) {
            are_rivals |= places[i] == places[j] || places[i] < 0 || places[j] < 0;
        }
    }
    for (size_t i = 0; i < programs->count; i++) {
        IntakeFile *file = &search->files.items[programs->items[i].file];
        if (are_rivals) {
            set_use(search, file, FILE_UNREAD, MESSAGE("{file} is one of several programs"));
        } else {
            file->use = FILE_PROGRAM;
            LIST_APPEND(search->arena, &intake->programs, programs->items[i].source);
        }
    }
}

static Intake choose(Search *search) {
    Intake intake = {0};
    CandidateList sheets = search->sheets;
    const CandidateList *programs = &search->programs;
    if (sheets.count + programs->count == 0 && !join_remarks(search, FILE_UNREAD)) {
        sheets = search->blank_sheets;
        programs = sheets.count ? programs : &search->given_programs;
    }
    for (size_t i = 0; i < sheets.count; i++) {
        const Candidate *sheet = &sheets.items[i];
        IntakeFile *file = &search->files.items[sheet->file];
        LIST_APPEND(search->arena, &intake.sheets, sheet->source);
        file->use = FILE_SHEET;
        file->remark = sheet->doubt ? sheet->doubt : sheet->flaw;
        intake.doubt = intake.doubt ? intake.doubt : sheet->doubt;
        intake.flaw = intake.flaw ? intake.flaw : sheet->flaw;
    }
    choose_programs(search, programs, &intake);
    intake.unread = join_remarks(search, FILE_UNREAD);
    if (sheets.count + intake.programs.count == 0) {
        const char *reason = intake.unread ? intake.unread : join_remarks(search, FILE_PASSED_OVER);
        intake = (Intake){
            .review = reason ? reason : SAY(search->arena, "there is no answer sheet or program")};
    }
    return intake;
}

Intake intake_select(Arena *arena, const Handin *handin, const IntakeRules *rules) {
    Search search = {.arena = arena, .rules = rules};
    for (size_t i = 0; i < handin->count; i++) {
        take_file(&search, &handin->items[i], 0);
    }
    Intake intake = {0};
    if (handin->count > HANDIN_MAX_FILES || search.unpacked.count > HANDIN_MAX_FILES) {
        intake.review = SAY(arena, "there are more than the limit of {limit} files",
                            WITH("limit", HANDIN_MAX_FILES));
    } else if (search.sheets.count > INTAKE_MAX_SHEETS) {
        intake.review = SAY(arena, "there are more than the limit of {limit} sheets",
                            WITH("limit", INTAKE_MAX_SHEETS));
    } else {
        intake = choose(&search);
    }
    intake.files = search.files;
    return intake;
}
