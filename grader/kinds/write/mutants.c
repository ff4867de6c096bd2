// A mutant is the model with one token changed. One that passes every test may be as right as the
// model, so it is also put through probes: the tests with one of their numbers changed.
#include "grader/kinds/write/mutants.h"

#include "grader/base/words.h"
#include "grader/kinds/write/harness.h"
#include "grader/kinds/write/judge.h"
#include "grader/kinds/write/observe.h"
#include "reference/base/bounds.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_MUTANTS = 120,
    MOST_PROBES = 48,
    MOST_PROBED = 16,   // of the mutants that pass
    LARGEST_PROBE = 12, // number, unless a test has a larger one
    MOST_NAMED = 3,
    STEP_HEADROOM = 10, // a mutant that is this much slower than the model counts as endless
    LEAST_STEPS = 5000,
};

static const char *const swaps[][2] = {
    {"<", "<="},  {"<", ">"},   {"<=", "<"},  {"<=", "=="}, {">", ">="},     {">", "<"},
    {">=", ">"},  {">=", "=="}, {"==", "!="}, {"!=", "=="}, {"+", "-"},      {"-", "+"},
    {"*", "+"},   {"/", "*"},   {"%", "/"},   {"&&", "||"}, {"||", "&&"},    {"++", "--"},
    {"--", "++"}, {"+=", "-="}, {"-=", "+="}, {"*=", "+="}, {"/=", "*="},    {"<<", ">>"},
    {">>", "<<"}, {"&", "|"},   {"|", "&"},   {"!", " "},   {"while", "if"}, {"break", "continue"},
};

typedef struct Mutant {
    const Token *token;
    const char *replacement;
} Mutant;

typedef LIST_OF(Mutant) Mutants;

typedef enum Fate {
    FATE_REFUSED,
    FATE_CAUGHT,
    FATE_PASSES,
} Fate;

typedef struct Attempt {
    Arena *arena;
    const WriteKey *key;
    const char *code;
    Fate fate;
    size_t failed_test; // or the count of tests, if no one is to blame
} Attempt;

static const char *replace(Arena *arena, const char *text, const Token *token, const char *with) {
    char *copy = string_duplicate(arena, text);
    const char *start = harness_find_position(copy, token->position);
    return string_format(arena, "%.*s%s%s", (int)(start - copy), copy, with,
                         start + smaller(token->length, strlen(start)));
}

// -1 unless the token is a plain decimal number.
static long number_in(const Token *token) {
    const bool is_plain = token->kind == TOKEN_NUMBER && token->length < 10 &&
                          strspn(token->text, "0123456789") == token->length;
    return is_plain ? strtol(token->text, NULL, 10) : -1;
}

// As in `int a[16]`, where a little more or less room seldom matters.
static bool is_array_length(const Token *first, const Token *token) {
    return token - first >= 3 && string_equal(token[-1].text, "[") &&
           token[-2].kind == TOKEN_IDENTIFIER && token[-3].kind == TOKEN_IDENTIFIER &&
           !string_equal(token[-3].text, "return");
}

static Mutants list_mutants(Arena *arena, const char *model) {
    const TokenList tokens = harness_tokenize(arena, harness_without_main(arena, model));
    Mutants mutants = {0};
    for (const Token *token = tokens.items; token->kind != TOKEN_END; token++) {
        for (size_t i = 0; i < COUNT_OF(swaps); i++) {
            if (string_equal(token->text, swaps[i][0])) {
                LIST_APPEND(arena, &mutants, (Mutant){token, swaps[i][1]});
            }
        }
        const long number = is_array_length(tokens.items, token) ? -1 : number_in(token);
        for (long other = number + 1; number >= 0 && other >= 0 && other >= number - 1;
             other -= 2) {
            LIST_APPEND(arena, &mutants, (Mutant){token, string_format(arena, "%ld", other)});
        }
    }
    return mutants;
}

static Observations observe(Arena *arena, TestPlan plan, const char *code) {
    plan.spellings = (StringList){&code, 1, 1};
    return test_plan_observe(arena, &plan);
}

static void try_code(void *context) {
    Attempt *attempt = context;
    const WriteKey *key = attempt->key;
    TestPlan plan = judge_plan(key);
    plan.max_steps = smaller(plan.max_steps, key->expected.steps * STEP_HEADROOM + LEAST_STEPS);
    const Observations seen = observe(attempt->arena, plan, attempt->code);
    if (seen.refusal) {
        attempt->fate = FATE_REFUSED;
        return;
    }
    const Shortfall shortfall = judge_observations(attempt->arena, key, &seen);
    attempt->fate = shortfall.what ? FATE_CAUGHT : FATE_PASSES;
    if (shortfall.observation) {
        attempt->failed_test = (size_t)(shortfall.observation - seen.tests.items);
    }
}

static Attempt attempt_mutant(Arena *arena, const WriteKey *key, const Mutant *mutant) {
    const char *code = replace(arena, key->model, mutant->token, mutant->replacement);
    Attempt attempt = {arena_create_scratch(arena), key, code, FATE_CAUGHT, key->plan.tests.count};
    arena_guard(attempt.arena, try_code, &attempt);
    arena_destroy(attempt.arena);
    return attempt;
}

// The probe is kept if the model passes it, within the question's bounds.
static void add_probe(Arena *arena, const WriteKey *key, const char *test, WriteKey *probes) {
    if (words_contain(&key->plan.tests, test) || words_contain(&probes->plan.tests, test)) {
        return;
    }
    WriteKey alone = *probes;
    alone.plan.tests = (StringList){&test, 1, 1};
    alone.plan.max_steps = key->expected.steps * STEP_HEADROOM + LEAST_STEPS;
    alone.expected = observe(arena, alone.plan, key->model);
    if (!alone.expected.refusal && !judge_observations(arena, &alone, &alone.expected).what) {
        LIST_APPEND(arena, &probes->plan.tests, test);
        LIST_APPEND(arena, &probes->expected.tests, alone.expected.tests.items[0]);
        probes->expected.steps += alone.expected.steps;
    }
}

// Each number in turn takes the small values, and its own neighbours.
static WriteKey make_probes(Arena *arena, const WriteKey *key) {
    WriteKey probes = *key;
    probes.plan.tests = (StringList){0};
    probes.plan.max_steps = UINT64_MAX;
    probes.expected = (Observations){0};
    probes.frames.least = probes.stack_bytes.least = 0;
    probes.recursion = key->recursion == RECURSION_REQUIRED ? RECURSION_ALLOWED : key->recursion;
    size_t tried = 0;
    for (size_t i = 0; i < key->plan.tests.count; i++) {
        const char *test = key->plan.tests.items[i];
        for (const Token *token = harness_tokenize(arena, test).items; token->kind != TOKEN_END;
             token++) {
            const long number = number_in(token);
            for (long other = 0;
                 number >= 0 && other <= LARGEST_PROBE && tried < (size_t)MOST_PROBES * 4 &&
                 probes.plan.tests.count < MOST_PROBES;
                 other++, tried++) {
                const long value = other == number || (other == LARGEST_PROBE && number > other)
                                       ? number + 1
                                       : other;
                add_probe(arena, key,
                          replace(arena, test, token, string_format(arena, "%ld", value)), &probes);
            }
        }
    }
    return probes;
}

static const char *describe(Arena *arena, const Mutant *mutant) {
    return string_format(arena, "`%s` for `%s` on line %d", mutant->replacement,
                         mutant->token->text, mutant->token->position.line);
}

// Returns how many of them a probe shows to be wrong.
static size_t advise_probes(Arena *arena, const WriteKey *key, const Mutants *passing,
                            StringList *advice) {
    const WriteKey probes = make_probes(arena, key);
    size_t wrong_count = 0;
    for (size_t i = 0; i < passing->count && i < MOST_PROBED; i++) {
        const size_t test = attempt_mutant(arena, &probes, &passing->items[i]).failed_test;
        if (test < probes.plan.tests.count && wrong_count++ < MOST_NAMED) {
            LIST_APPEND(
                arena, advice,
                string_format(arena,
                              "the cases are weak: a mutant of the model, with %s, survives them "
                              "all and earns full marks; the case `%s` would catch it",
                              describe(arena, &passing->items[i]), probes.plan.tests.items[test]));
        }
    }
    return wrong_count;
}

const char *mutants_appraise(Arena *arena, const Question *question, StringList *advice) {
    const WriteKey *key = question->key;
    if (*key->plan.isa) {
        return "the cases are tried on mutants only of a model in C";
    }
    const Mutants mutants = list_mutants(arena, key->model);
    Mutants passing = {0};
    size_t count = 0;
    for (size_t i = 0; i < mutants.count; i += 1 + (mutants.count - 1) / MOST_MUTANTS) {
        const Fate fate = attempt_mutant(arena, key, &mutants.items[i]).fate;
        count += fate != FATE_REFUSED;
        if (fate == FATE_PASSES) {
            LIST_APPEND(arena, &passing, mutants.items[i]);
        }
    }
    const char *score =
        string_format(arena, "the cases catch %zu of %s of the model", count - passing.count,
                      english_count(arena, count, "mutant", "mutants"));
    if (!passing.count) {
        return score;
    }
    StringList named = {0};
    for (size_t i = 0; i < passing.count && i < MOST_NAMED; i++) {
        LIST_APPEND(arena, &named, describe(arena, &passing.items[i]));
    }
    if (!advise_probes(arena, key, &passing, advice) && passing.count > 1 &&
        passing.count * 3 > count) {
        LIST_APPEND(arena, advice,
                    string_format(arena,
                                  "the cases are weak: %zu of %zu mutants of the model survive "
                                  "them all, such as the one with %s",
                                  passing.count, count, named.items[0]));
    }
    return string_format(
        arena, "%s; %s %s%s", score, passing.count == 1 ? "the other has" : "the others have",
        words_join(arena, &named, "or"), passing.count > named.count ? ", or the like" : "");
}
