#include "grader/base/wire.h"
#include "tests/support/suite.h"

typedef struct Sample {
    double number;
    const char *absent;
    const char *block;
    size_t length;
    StringList words;
} Sample;

static void wire_sample(Wire *wire, Sample *sample) {
    WIRE_PLAIN(wire, &sample->number);
    wire_string(wire, &sample->absent);
    wire_block(wire, &sample->block, &sample->length);
    wire_strings(wire, &sample->words);
}

static Text write_sample(void) {
    Sample sample = {.number = 2.5, .block = "a\0b", .length = 3};
    LIST_APPEND(test_arena, &sample.words, "");
    LIST_APPEND(test_arena, &sample.words, "word");
    Text text = {.arena = test_arena};
    Wire wire = wire_to(&text);
    wire_sample(&wire, &sample);
    return text;
}

static bool read_sample(const Text *text, Sample *sample) {
    Wire wire = wire_from(test_arena, text);
    wire_sample(&wire, sample);
    return wire_finish(&wire);
}

START_TEST(what_is_written_is_read_back) {
    const Text text = write_sample();
    Sample sample = {.absent = "stale"};
    ck_assert(read_sample(&text, &sample));
    ck_assert(sample.number == 2.5 && !sample.absent && sample.length == 3);
    ck_assert_mem_eq(sample.block, "a\0b", 4);
    ck_assert_uint_eq(sample.words.count, 2);
    ck_assert_str_eq(sample.words.items[1], "word");
}

START_TEST(too_few_or_too_many_bytes_are_refused) {
    Text text = write_sample();
    const size_t whole = text.length;
    text_append(&text, "x");
    for (text.length = 0; text.length <= whole + 1; text.length++) {
        Sample sample = {0};
        ck_assert_int_eq(read_sample(&text, &sample), text.length == whole);
    }
}

START_TEST(damaged_bytes_give_a_refusal_or_sound_values) {
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        const Text text = write_sample();
        text.bytes[random_below(&seed, text.length)] = (char)random_below(&seed, 256);
        Sample sample = {0};
        const bool is_read = read_sample(&text, &sample);
        for (size_t index = 0; is_read && index < sample.words.count; index++) {
            ck_assert_uint_lt(strlen(sample.words.items[index]), text.length);
        }
    }
}

SUITE(wire) {
    tcase_add_test(tests, what_is_written_is_read_back);
    tcase_add_test(tests, too_few_or_too_many_bytes_are_refused);
    tcase_add_test(tests, damaged_bytes_give_a_refusal_or_sound_values);
}
