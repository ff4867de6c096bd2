#include "grader/exercises/dealing.h"
#include "grader/exercises/handout.h"
#include "grader/exercises/translations.h"
#include "grader/files/load.h"
#include "grader/files/sheet_file.h"
#include "grader/locales/locales.h"
#include "grader/marking/marking.h"
#include "tests/support/exercise.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

enum {
    SHARES = 4, // of the bank, one a test
    LOCALE_COUNT = 2,
};

static const char *const locales[LOCALE_COUNT] = {"en", "ko"};

// Their form depends on how the word before them sounds, which no rule tells for a name in code.
START_TEST(no_particle_that_varies_follows_an_argument) {
    static const char *const particles[] = {
        "은", "는",   "이 ", "가",   "을", "를",   "와", "과",
        "로", "으로", "라",  "이라", "나", "이나", "여",
    };
    const Locale *korean = locale_find("ko");
    for (size_t i = 0; i < korean->translation_count; i++) {
        const char *form = korean->text + korean->translations[i].forms;
        for (const char *end = form; (end = strchr(end, '}')); end++) {
            // An ordinal always ends in 째.
            const bool is_ordinal = end - form >= 4 && string_starts_with(end - 4, "{nth}");
            for (size_t j = 0; !is_ordinal && j < COUNT_OF(particles); j++) {
                ck_assert_msg(!string_starts_with(end + strspn(end, "}`'\""), particles[j]), "%s",
                              form);
            }
        }
    }
}

// What a key has, and what a Korean handout offers in its place.
static const char *const words[][2] = {
    {"alive", "생존"},
    {"dead", "소멸"},
    {"code", "코드"},
    {"data", "데이터"},
    {"heap", "힙"},
    {"stack", "스택"},
    {"compile time", "컴파일 시간"},
    {"run time", "실행 시간"},
    {"return address", "반환 주소"},
    {"saved fp", "저장된 FP"},
    {"padding", "패딩"},
    {"overwritten", "덮어씀"},
    {"intact", "그대로"},
    {"caller", "호출자"},
    {"crash", "비정상 종료"},
    {"abort", "중단"},
    {"none", "없음"},
    {"stack-overflow", "스택 오버플로"},
    {"dangling", "댕글링"},
    {"shared", "공유"},
    {"separate", "분리"},
    {"no copy", "복사 없음"},
    {"copy", "복사"},
    {"static", "정적"},
    {"witness table", "위트니스 테이블"},
    {"buffer", "버퍼"},
    {"reference", "참조"},
    {"metadata", "메타데이터"},
    {"inline", "인라인"},
    {"boxed", "박스"},
};

// "line 7" is "7행", and "frame 2" is "프레임 2".
static const char *put_in_korean(const char *value, bool is_glossed) {
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (string_equal(value, words[i][0])) {
            return is_glossed ? string_format(test_arena, "%s(%s)", value, words[i][1])
                              : words[i][1];
        }
    }
    const char *line = strstr(value, "line ");
    if (line && (line == value || line[-1] == ' ') && !strchr(value, '=')) {
        return string_format(test_arena, "%.*s%s행", (int)(line - value), value, line + 5);
    }
    return string_starts_with(value, "frame ") ? string_format(test_arena, "프레임 %s", value + 6)
                                               : value;
}

static const char *write_korean_key(const Variant *variant, bool is_glossed) {
    Text sheet = {.arena = test_arena};
    for (size_t i = 0; i < variant->questions.count; i++) {
        const Question *question = &variant->questions.items[i];
        const char *key = question_write_key(test_arena, question);
        if (question->items.count == 0) {
            const bool is_words = !question->kind->is_verbatim && !strchr(key, '\n');
            sheet_write_answer(&sheet, question->id,
                               is_words ? put_in_korean(key, is_glossed) : key);
            continue;
        }
        text_printf(&sheet, "%s:\n", question->id);
        for (size_t j = 0; j < question->items.count; j++) {
            const Item *item = &question->items.items[j];
            text_printf(&sheet, "  %s: %s\n", item->name,
                        put_in_korean(item->expected, is_glossed));
        }
    }
    return text_string(&sheet);
}

// The whole handout, with each answer typed under its question and the blank sheet left blank.
static const char *answer_on_handout(const Variant *variant) {
    Text handout = {.arena = test_arena};
    handout_write(&handout, variant, NULL);
    const char *rest = text_string(&handout);
    Text sheet = {.arena = test_arena};
    for (size_t i = 0; i < variant->questions.count; i++) {
        const Question *question = &variant->questions.items[i];
        const char *form = SAY(test_arena, "Write {form}.", WITH("form", question->answer_form));
        const char *end = strstr(rest, string_format(test_arena, "\n  %s\n", form));
        ck_assert_msg(end != NULL, "%s", form);
        end = strchr(end + 1, '\n') + 1;
        text_printf(&sheet, "%.*s%s\n", (int)(end - rest), rest,
                    question_write_key(test_arena, question));
        rest = end;
    }
    text_append(&sheet, rest);
    return text_string(&sheet);
}

// Each choice with one right option is answered with that option's whole line of the handout.
static const char *spell_out_choices(const Variant *variant) {
    Text sheet = {.arena = test_arena};
    for (size_t i = 0; i < variant->questions.count; i++) {
        const Question *question = &variant->questions.items[i];
        const char *key = question_write_key(test_arena, question);
        const char *label = string_format(test_arena, "%s) ", key);
        for (size_t j = 0; question->options.count && j < question->rules.count; j++) {
            key = string_starts_with(question->rules.items[j], label) ? question->rules.items[j]
                                                                      : key;
        }
        sheet_write_answer(&sheet, question->id, key);
    }
    return text_string(&sheet);
}

static Result mark(const Variant *variant, const char *locale, const char *text) {
    arena_set_locale(test_arena, locale_find(locale));
    const Sheet sheet =
        sheet_file_read(test_arena, variant, &(SourceFile){"sheet.txt", text, strlen(text)});
    return marking_mark(test_arena, variant, &sheet, FEEDBACK_SCORE);
}

static void compare_marks(const Variant *const *variants, const char *text, bool is_full,
                          Text *faults) {
    const Result english = mark(variants[0], locales[0], text);
    const Result korean = mark(variants[1], locales[1], text);
    for (size_t i = 0; i < english.questions.count; i++) {
        const QuestionResult *left = &english.questions.items[i];
        const QuestionResult *right = &korean.questions.items[i];
        const Question *question = &variants[0]->questions.items[i];
        if (!string_equal(left->id, right->id) || left->status != right->status ||
            left->score != right->score ||
            (is_full && left->status != STATUS_CORRECT && !question->has_key_in_other_words)) {
            text_printf(faults, "%s %s: %s in English and %s in Korean, on %s\n",
                        variants[0]->exercise->name, left->id, status_name(left->status),
                        status_name(right->status), is_full ? "a key" : "a handout");
        }
    }
}

static void try_exercise(const char *name, Text *faults) {
    Diagnostic error;
    const Exercise *exercise = exercise_load(test_arena, name, &error);
    const DiagnosticList gaps = translations_find_gaps(test_arena, exercise);
    ck_assert_msg(gaps.count == 0, "%s: %s", name, gaps.items[0].message);
    const Variant *variants[LOCALE_COUNT];
    const char *handouts[LOCALE_COUNT];
    for (size_t i = 0; i < LOCALE_COUNT; i++) {
        arena_set_locale(test_arena, locale_find(locales[i]));
        variants[i] =
            variant_build(test_arena, exercise,
                          parameter_values_for_student(test_arena, exercise, "sample-01"), &error);
        ck_assert_msg(variants[i] != NULL, "%s", name);
        handouts[i] = answer_on_handout(variants[i]);
    }
    ck_assert_str_eq(variants[0]->values.label, variants[1]->values.label);
    ck_assert_str_eq(variants[0]->code, variants[1]->code);
    for (size_t i = 0; i < LOCALE_COUNT; i++) {
        compare_marks(variants, handouts[i], false, faults);
        compare_marks(variants, spell_out_choices(variants[i]), true, faults);
        compare_marks(variants, write_korean_key(variants[1], i), true, faults);
    }
}

START_TEST(the_bank_reads_korean_answers_and_marks_alike_in_both_locales) {
    const StringList names = bank_names(test_arena);
    Text faults = {.arena = test_arena};
    for (size_t i = (size_t)_i; i < names.count; i += SHARES) {
        try_exercise(names.items[i], &faults);
    }
    ck_assert_msg(faults.length == 0, "%.3000s", text_string(&faults));
}

// A platform only compares text, so it must be given the spellings that the Korean rules ask for.
START_TEST(a_quiz_accepts_the_words_that_its_rules_offer) {
    const char *quiz = shell("for name in access-links dangling-pointer; do "
                             "stackgrade export $name --to moodle-xml --variants default "
                             "--locale ko -o $name.xml; done; cat *.xml")
                           .out;
    ASSERT_CONTAINS(quiz, "=4행");
    ASSERT_CONTAINS(quiz, "=12행");
}

SUITE(korean) {
    tcase_add_test(tests, a_quiz_accepts_the_words_that_its_rules_offer);
    tcase_add_test(tests, no_particle_that_varies_follows_an_argument);
    tcase_add_loop_test(tests, the_bank_reads_korean_answers_and_marks_alike_in_both_locales, 0,
                        SHARES);
}
