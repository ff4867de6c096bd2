#include "grader/answers/words/tokens.h"
#include "reference/base/list.h"
#include "reference/base/text.h"
#include "tests/support/suite.h"

static const struct {
    const char *line;
    const char *tokens;
} cuts[] = {
    {"f(2) returns to main's frame", "f|(|2|)|returns|to|main|'s|frame"},
    {"it is Not Set, 0x1f", "it|is|Not Set|,|0x1f"},
    {"4frames 7fd8 8000h 10UL 2.5f 1e-3 3e8-4 4x8",
     "4|frames|7fd8|8000h|10UL|2.5f|1e-3|3e8|-|4|4|x8"},
    {"a-->b<-c...d // \"x y\" 'z'", "a|-->|b|<-|c|...|d|//|\"x y\"|'z'"},
    {"return_address returned_value", "return_address|returned_value"},
    {"f(3)이 f(2)를 호출합니다", "f|(|3|)|이|f|(|2|)|를|호출|합니다"},
    {"4개가 아니라 열네 개", "4|개|가|아니라|열|네|개"},
    {"반환주소 열린 힙에", "반환주소|열린|힙|에"},
    {"größe ± 1", "größe|±|1"},
};

START_TEST(a_line_is_cut_into_words_numbers_and_marks) {
    Text text = {.arena = test_arena};
    for (const Token *token = tokenise(test_arena, cuts[_i].line); token->kind; token++) {
        text_printf(&text, "%s%s", text.length ? "|" : "", token_text(test_arena, token));
    }
    ck_assert_str_eq(text_string(&text), cuts[_i].tokens);
}

START_TEST(tokens_know_their_senses_columns_and_brackets) {
    const Token *tokens = tokenise(test_arena, "\t호출 f(a[1]) times (");
    ck_assert(token_means(&tokens[0], SENSE_CALL) && tokens[0].meaning->is_postfix);
    ck_assert_int_eq(tokens[1].column, 13);
    ck_assert(!token_is_known(&tokens[1]));
    const Token *times = token_skip_group(&tokens[2]);
    ck_assert(token_means(times, SENSE_TIMES) && token_means(times, SENSE_UNIT));
    ck_assert_int_eq(times[1].partner, 0);
}

// A phrase in capitals, or one that the tokeniser cuts otherwise, would be dead in its lexicon.
START_TEST(every_phrase_is_one_token_with_its_sense) {
    const Meaning *meaning;
    size_t count = 0;
    for (const char *phrase; (phrase = lexicon_phrase_at(count, &meaning)); count++) {
        const Token *token = tokenise(test_arena, phrase);
        if (token->meaning != meaning || token[1].kind != TOKEN_END ||
            !string_equal(phrase, string_lower(test_arena, phrase, strlen(phrase)))) {
            ck_abort_msg("%s", phrase);
        }
    }
    ck_assert_uint_gt(count, 0);
}

SUITE(tokens) {
    tcase_add_loop_test(tests, a_line_is_cut_into_words_numbers_and_marks, 0, COUNT_OF(cuts));
    tcase_add_test(tests, tokens_know_their_senses_columns_and_brackets);
    tcase_add_test(tests, every_phrase_is_one_token_with_its_sense);
}
