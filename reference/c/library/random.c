// Random numbers, in the very sequences that glibc gives.
#include "reference/c/library/guest.h"

#include <math.h>

enum {
    SHORT_LAG = 3,
    DISCARDED_OUTPUTS = 10 * RANDOM_DEGREE,
    SEED_MULTIPLIER = 16807,
    CONGRUENTIAL_BITS = 48,
};

// An additive generator: each word is the sum of those 31 and 3 places before it.
static uint32_t random_step(RandomState *state) {
    const unsigned recent = (state->oldest + RANDOM_DEGREE - SHORT_LAG) % RANDOM_DEGREE;
    const uint32_t word = state->history[state->oldest] + state->history[recent];
    state->history[state->oldest] = word;
    state->oldest = (state->oldest + 1) % RANDOM_DEGREE;
    return word >> 1;
}

static void random_seed(RandomState *state, uint32_t seed) {
    int64_t word = seed ? (int32_t)seed : 1;
    for (unsigned i = 0; i < RANDOM_DEGREE; i++) {
        state->history[i] = (uint32_t)word;
        word = (word * SEED_MULTIPLIER % INT32_MAX + INT32_MAX) % INT32_MAX;
    }
    state->oldest = SHORT_LAG;
    state->is_seeded = true;
    for (unsigned i = 0; i < DISCARDED_OUTPUTS; i++) {
        random_step(state);
    }
}

static Cell native_srand(const NativeCall *call) {
    machine_spend(call->machine, RANDOM_DEGREE);
    random_seed(&library_state(call->machine)->random, (uint32_t)call->arguments[0].bits);
    return cell_of(0);
}

static Cell native_rand(const NativeCall *call) {
    RandomState *state = &library_state(call->machine)->random;
    if (!state->is_seeded) {
        random_seed(state, 1);
    }
    return cell_of(random_step(state));
}

// The constants of the 48-bit generator are POSIX's.
static uint64_t congruential_step(Machine *machine) {
    uint64_t *value = &library_state(machine)->random.congruential;
    *value = (*value * UINT64_C(0x5DEECE66D) + 0xB) & ((UINT64_C(1) << CONGRUENTIAL_BITS) - 1);
    return *value;
}

static Cell native_srand48(const NativeCall *call) {
    const uint64_t seed = (uint32_t)call->arguments[0].bits;
    library_state(call->machine)->random.congruential = seed << 16 | 0x330E;
    return cell_of(0);
}

static Cell native_drand48(const NativeCall *call) {
    return (Cell){.real = ldexp((double)congruential_step(call->machine), -CONGRUENTIAL_BITS)};
}

static Cell native_lrand48(const NativeCall *call) {
    return cell_of((int64_t)(congruential_step(call->machine) >> (CONGRUENTIAL_BITS - 31)));
}

const LibraryEntry random_entries[] = {
    NATIVE("int", "rand", "void", native_rand),
    NATIVE("void", "srand", "unsigned", native_srand),
    NATIVE("long", "random", "void", native_rand),
    NATIVE("void", "srandom", "unsigned", native_srand),
    NATIVE("void", "srand48", "long", native_srand48),
    NATIVE("double", "drand48", "void", native_drand48),
    NATIVE("long", "lrand48", "void", native_lrand48),
    END_OF_ENTRIES,
};
