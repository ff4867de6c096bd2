// A pseudo-locale turns every letter of every message that xgettext finds into a wide one. So an
// English word that is left has bypassed the catalogue, unless the exercise or the sheet has it.
#include "grader/exercises/dealing.h"
#include "grader/exercises/handout.h"
#include "grader/files/files.h"
#include "grader/files/load.h"
#include "grader/reports/handout_html.h"
#include "grader/reports/report.h"
#include "reference/base/ascii.h"
#include "tests/support/exercise.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <ctype.h>

enum {
    SHARES = 4, // of the bank, one a test
    SHEET_COUNT = 6,
    MO_MOST_BYTES = 1 << 24,
};

// What is written the same in every locale: the sheet's own lines, what answers are made of, and
// the names of registers and of the fields in a Swift value's storage.
static const char notation[] =
    "student handout Answer sheet code rodata data bss heap stack main NULL nil true false none "
    "nothing char short int long float double Bool block line return address saved padding freed "
    "value unused type box text count capacity header context witness getter setter modify init "
    "buffer metadata reference table old "
    "rax rbx rcx rdx rsi rdi rbp rsp rip eax ebx ecx edx esi edi ebp esp eip";

static size_t plural_form(uint64_t count) {
    return count != 1;
}

static void append_disguised(Text *text, const char *form) {
    for (; *form; form++) {
        const size_t name = *form == '{' ? strspn(form + 1, "abcdefghijklmnopqrstuvwxyz_") : 0;
        if (name && form[name + 1] == '}') {
            text_append_bytes(text, form, name + 2);
            form += name + 1;
        } else if (isalpha((unsigned char)*form)) {
            const char wide[] = {'\xef', '\xbd', (char)(0x81 + ascii_lower(*form) - 'a')};
            text_append_bytes(text, wide, sizeof wide);
        } else {
            text_append_bytes(text, form, 1);
        }
    }
    text_append_repeated(text, '\0', 1);
}

static uint32_t word_at(const SourceFile *file, size_t offset) {
    uint32_t word;
    memcpy(&word, file->text + offset, sizeof word);
    return word;
}

// From a MO file, whose table of originals is sorted as a Locale's is.
static const Locale *make_pseudo_locale(void) {
    const ShellResult made =
        shell("%s/grader/locales/extract.sh | msgen - | msgfmt -o all.mo -", STACKGRADE_ROOT);
    ck_assert_msg(made.status == 0 && !*made.err, "%s", made.err);
    const char *problem;
    const SourceFile *mo = file_read(test_arena, path_join(test_arena, scratch_folder(), "all.mo"),
                                     MO_MOST_BYTES, &problem);
    const size_t count = word_at(mo, 8);
    Translation *translations = ARENA_ARRAY(test_arena, Translation, count);
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < count; i++) {
        const size_t entry = word_at(mo, 12) + 8 * i;
        const char *source = mo->text + word_at(mo, entry + 4);
        const char *context_end = strchr(source, '\004');
        translations[i].source = (uint32_t)text.length;
        text_append_bytes(&text, source, strlen(source) + 1);
        translations[i].forms = (uint32_t)text.length;
        append_disguised(&text, context_end ? context_end + 1 : source);
        if (strlen(source) < word_at(mo, entry)) {
            append_disguised(&text, source + strlen(source) + 1);
        }
        text_append_repeated(&text, '\0', 1);
    }
    Locale *locale = ARENA_NEW(test_arena, Locale);
    *locale = (Locale){"pseudo", plural_form, text.bytes, translations, count};
    return locale;
}

// The key; the blank sheet; the key with its digits off; and a wrong, a hedged and a wordy answer.
static const char *make_sheet(const Variant *variant, size_t index) {
    static const char *const answers[] = {"7", "3 or 4", "zzz qqq zzz"};
    Text sheet = {.arena = test_arena};
    if (index == 1) {
        handout_write_blank_sheet(&sheet, variant, NULL);
    } else if (index < 3) {
        handout_write_answers(&sheet, variant);
    }
    for (size_t i = 0; index == 2 && i < sheet.length; i++) {
        sheet.bytes[i] = (char)(sheet.bytes[i] + (sheet.bytes[i] >= '0' && sheet.bytes[i] < '9'));
    }
    for (size_t i = 0; index >= 3 && i < variant->questions.count; i++) {
        const Question *question = &variant->questions.items[i];
        text_printf(&sheet, "%s: %s\n", question->id,
                    question->items.count ? "" : answers[index - 3]);
        for (size_t j = 0; j < question->items.count; j++) {
            text_printf(&sheet, "  %s: %s\n", question->items.items[j].name, answers[index - 3]);
        }
    }
    return text_string(&sheet);
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length])) {
        length++;
    }
    return length;
}

static void learn_words(Table *known, const char *text) {
    for (; text && *text; text += word_length(text) ? word_length(text) : 1) {
        table_put(known, text, word_length(text), known);
    }
}

static void learn_tree(Table *known, const Tree *tree) {
    learn_words(known, tree->key);
    learn_words(known, tree->text);
    for (size_t i = 0; i < tree->children.count; i++) {
        learn_tree(known, &tree->children.items[i]);
    }
}

static Table learn_variant(const Variant *variant) {
    Table known = {.arena = test_arena};
    learn_words(&known, notation);
    learn_tree(&known, variant->exercise->tree);
    for (size_t i = 0; i < variant->parts.count; i++) {
        const Variant *part = variant->parts.items[i].variant;
        learn_tree(&known, part->settings);
        learn_words(&known, part->setup->run_options.input);
        learn_words(&known, part->setup->compile_options.convention->name);
        for (size_t j = 0; j < part->sources->sources.count; j++) {
            learn_words(&known, part->sources->sources.items[j].file->text);
        }
    }
    for (size_t i = 0; i < variant->questions.count; i++) {
        const Question *question = &variant->questions.items[i];
        for (size_t j = 0; question->snapshot && j < question->snapshot->registers.count; j++) {
            learn_words(&known, question->snapshot->registers.items[j].name);
        }
        for (size_t j = 0; j < question->items.count; j++) {
            for (size_t k = 0; k < question->items.items[j].options.count; k++) {
                learn_words(&known, question->items.items[j].options.items[k]);
            }
        }
    }
    for (FaultKind kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        learn_words(&known, fault_kind_name(kind));
    }
    return known;
}

// Adds each line that has a strange word to `found`. One or two letters, or a word that touches a
// digit, is a register or a number.
static void find_bypasses(Table *known, const char *name, const char *text, Text *found) {
    const char *line = text;
    for (const char *at = text; *at;) {
        const size_t length = word_length(at);
        line = *at == '\n' ? at + 1 : line;
        if (length > 2 && !isdigit((unsigned char)at[length]) &&
            !(at > text && isdigit((unsigned char)at[-1])) && !table_get(known, at, length)) {
            text_printf(found, "%s: '%.*s' in: %.*s\n", name, (int)length, at,
                        (int)strcspn(line, "\n"), line);
            at += strcspn(at, "\n");
        } else {
            at += length ? length : 1;
        }
    }
}

// What a browser shows of the body.
static void append_without_markup(Text *text, const Text *html) {
    for (const char *at = strstr(text_string(html), "<body>"); *at; at++) {
        const char *end = *at == '<' ? strchr(at, '>') : *at == '&' ? strchr(at, ';') : NULL;
        text_append_bytes(text, end ? " " : at, 1);
        at = end ? end : at;
    }
}

// A compiler's errors stay English.
static void drop_compile_errors(const Variant *variant, const Result *result) {
    for (size_t i = 0; i < variant->questions.count; i++) {
        if (variant->questions.items[i].kind->observe) {
            result->questions.items[i].notice = NULL;
        }
    }
}

static void assert_same_marks(const char *name, const Result *english, const Result *pseudo) {
    for (size_t i = 0; i < english->questions.count; i++) {
        const QuestionResult *left = &english->questions.items[i];
        const QuestionResult *right = &pseudo->questions.items[i];
        ck_assert_msg(left->status == right->status && left->score == right->score &&
                          left->diagnoses.count == right->diagnoses.count,
                      "%s: %s is marked otherwise", name, left->id);
    }
}

static const Variant *build(const char *name) {
    Diagnostic error;
    const Exercise *exercise = exercise_load(test_arena, name, &error);
    const Variant *variant =
        variant_build(test_arena, exercise, parameter_values_default(test_arena, exercise), &error);
    ck_assert_msg(variant != NULL, "%s", name);
    return variant;
}

static void try_exercise(const char *name, const Locale *pseudo, Text *found) {
    const char *sheets[SHEET_COUNT];
    Result results[SHEET_COUNT];
    arena_set_locale(test_arena, NULL);
    const Variant *english = build(name);
    for (size_t i = 0; i < SHEET_COUNT; i++) {
        sheets[i] = make_sheet(english, i);
        results[i] = mark_sheet_text(english, sheets[i], FEEDBACK_HINT);
    }
    arena_set_locale(test_arena, pseudo);
    const Variant *variant = build(name);
    ck_assert_str_eq(variant->code, english->code);
    ck_assert_str_eq(make_sheet(variant, 0), sheets[0]);
    Table known = learn_variant(variant);
    Text read = {.arena = test_arena};
    handout_write(&read, variant, NULL);
    Text html = {.arena = test_arena};
    handout_write_html(&html, variant, NULL);
    append_without_markup(&read, &html);
    for (size_t i = 0; i < SHEET_COUNT; i++) {
        // A student's blank sheet is in their own locale.
        const char *sheet = i == 1 ? make_sheet(variant, i) : sheets[i];
        const Result result = mark_sheet_text(variant, sheet, FEEDBACK_FULL);
        assert_same_marks(name, &results[i], &result);
        learn_words(&known, sheet);
        drop_compile_errors(variant, &result);
        report_write_text(&read, &result, &(ReportStyle){0});
        html = (Text){.arena = test_arena};
        report_format_find("html")->write(&html, &result, &(ReportStyle){0});
        append_without_markup(&read, &html);
    }
    learn_words(&known, variant->code);
    find_bypasses(&known, name, text_string(&read), found);
}

START_TEST(the_bank_is_translated_and_marked_alike) {
    const Locale *pseudo = make_pseudo_locale();
    const StringList names = bank_names(test_arena);
    ck_assert_uint_gt(names.count, SHARES);
    Text found = {.arena = test_arena};
    for (size_t i = (size_t)_i; i < names.count; i += SHARES) {
        try_exercise(names.items[i], pseudo, &found);
    }
    ck_assert_msg(found.length == 0, "%.1500s", text_string(&found));
}

SUITE(pseudo_locale) {
    tcase_add_loop_test(tests, the_bank_is_translated_and_marked_alike, 0, SHARES);
}
