#include "reference/listing/run/arithmetic.h"

enum {
    ALL_FLAGS = FLAG_CARRY | FLAG_PARITY | FLAG_ZERO | FLAG_SIGN | FLAG_OVERFLOW
};

bool flags_decide(Flags flags, Condition condition, bool *holds) {
    // By Condition, in pairs.
    static const unsigned needs[] = {FLAG_OVERFLOW,
                                     FLAG_CARRY,
                                     FLAG_ZERO,
                                     FLAG_CARRY | FLAG_ZERO,
                                     FLAG_SIGN,
                                     FLAG_PARITY,
                                     FLAG_SIGN | FLAG_OVERFLOW,
                                     FLAG_SIGN | FLAG_OVERFLOW | FLAG_ZERO};
    const unsigned needed = needs[condition / 2];
    const unsigned values = flags.values & needed;
    const bool is_less = !(values & FLAG_SIGN) != !(values & FLAG_OVERFLOW);
    const bool is_met = condition >= CONDITION_LESS ? is_less || values & FLAG_ZERO : values;
    *holds = is_met != condition % 2;
    return !(needed & ~flags.known);
}

static uint64_t narrow(uint64_t bits, unsigned size) {
    return bits_narrow(bits, (int)size * 8, false);
}

static bool sign_of(uint64_t bits, unsigned size) {
    return bits >> (size * 8 - 1) & 1;
}

static void set_flag(Flags *flags, unsigned flag, bool is_on) {
    flags->values = (flags->values & ~flag) | (is_on ? flag : 0);
    flags->known |= flag;
}

static void describe_result(Flags *flags, uint64_t bits, unsigned size) {
    set_flag(flags, FLAG_ZERO, narrow(bits, size) == 0);
    set_flag(flags, FLAG_SIGN, sign_of(bits, size));
    set_flag(flags, FLAG_PARITY, !__builtin_parity(bits & 0xff));
}

// A result whose every byte rests on every byte of both operands.
static Word mixed(uint64_t bits, unsigned size, Word left, Word right) {
    const bool is_set = word_is_set(left, size) && word_is_set(right, size);
    const bool is_arbitrary = (left.arbitrary | right.arbitrary) & byte_mask(size);
    return (Word){bits, is_set ? 0xff : 0, is_arbitrary ? 0xff : 0};
}

// Carries only go upwards, so the bytes below the first unset one are still known.
static Word carried(uint64_t bits, unsigned size, Word left, Word right) {
    const unsigned both = left.set & right.set;
    Word result = mixed(bits, size, left, right);
    result.set = (uint8_t)(both & ~(both + 1));
    return result;
}

static Word add(unsigned size, Word left, Word right, bool is_subtraction, bool carry,
                Flags *flags) {
    const uint64_t addend = is_subtraction ? ~right.bits : right.bits;
    const uint64_t sum = left.bits + addend + (carry != is_subtraction);
    const uint64_t carries = (left.bits & addend) | ((left.bits | addend) & ~sum);
    describe_result(flags, sum, size);
    set_flag(flags, FLAG_CARRY, sign_of(carries, size) != is_subtraction);
    set_flag(flags, FLAG_OVERFLOW, sign_of((left.bits ^ sum) & (addend ^ sum), size));
    return carried(sum, size, left, right);
}

// The bytes of the word that are known to be `byte`.
static uint8_t bytes_equal_to(Word word, uint8_t byte) {
    unsigned mask = 0;
    for (unsigned i = 0; i < 8; i++) {
        mask |= (unsigned)((uint8_t)(word.bits >> i * 8) == byte) << i;
    }
    return (uint8_t)(mask & word.set & ~word.arbitrary);
}

static Word combine(Operation operation, unsigned size, Word left, Word right, Flags *flags) {
    Word result = {left.bits ^ right.bits, left.set & right.set, left.arbitrary | right.arbitrary};
    if (operation != X86_XOR) {
        const uint8_t deciding = operation == X86_OR ? 0xff : 0;
        const uint8_t decided = bytes_equal_to(left, deciding) | bytes_equal_to(right, deciding);
        result.bits = operation == X86_OR ? left.bits | right.bits : left.bits & right.bits;
        result.set |= decided;
        result.arbitrary &= (uint8_t)~decided;
    }
    describe_result(flags, result.bits, size);
    set_flag(flags, FLAG_CARRY | FLAG_OVERFLOW, false);
    return result;
}

static uint64_t rotate(bool is_left, unsigned size, uint64_t bits, unsigned count, Flags *flags) {
    const unsigned width = size * 8;
    const unsigned left = (is_left ? count : width - count % width) % width;
    const uint64_t result = left ? bits << left | bits >> (width - left) : bits;
    const bool carry = is_left ? result & 1 : sign_of(result, size);
    set_flag(flags, FLAG_CARRY, carry);
    set_flag(flags, FLAG_OVERFLOW,
             sign_of(result, size) != (is_left ? carry : sign_of(result << 1, size)));
    return result;
}

static uint64_t shift(Operation operation, unsigned size, uint64_t bits, unsigned count,
                      Flags *flags) {
    uint64_t result = 0;
    if (operation == X86_SHL) {
        result = bits << count;
        set_flag(flags, FLAG_CARRY, sign_of(bits << (count - 1), size));
        set_flag(flags, FLAG_OVERFLOW, sign_of(result ^ bits, size));
    } else {
        const uint64_t fill = operation == X86_SAR && sign_of(bits, size) ? UINT64_MAX : 0;
        const uint64_t inverted = narrow(bits ^ fill, size);
        result = (inverted >> count) ^ fill;
        set_flag(flags, FLAG_CARRY, ((inverted >> (count - 1)) ^ fill) & 1);
        set_flag(flags, FLAG_OVERFLOW, operation == X86_SHR && sign_of(bits, size));
    }
    describe_result(flags, result, size);
    flags->known &= count >= size * 8 && operation != X86_SAR ? ~(unsigned)FLAG_CARRY : ALL_FLAGS;
    return result;
}

static Word shift_or_rotate(Operation operation, unsigned size, Word value, Word amount,
                            Flags *flags) {
    const unsigned count = amount.bits & (size == 8 ? 63 : 31);
    amount = word_extend(amount, 1, false);
    if (count == 0 && word_is_set(amount, 1)) {
        return value;
    }
    if (!word_is_set(amount, 1)) {
        return (Word){0};
    }
    const uint64_t bits = narrow(value.bits, size);
    const uint64_t result = operation == X86_ROL || operation == X86_ROR
                                ? rotate(operation == X86_ROL, size, bits, count, flags)
                                : shift(operation, size, bits, count, flags);
    flags->known &= count == 1 ? ALL_FLAGS : ~(unsigned)FLAG_OVERFLOW;
    return (operation == X86_SHL ? carried : mixed)(result, size, value, amount);
}

static Word step_by_one(Operation operation, unsigned size, Word value, Flags *flags) {
    const Flags before = *flags;
    const Word result = add(size, value, word_of(1), operation == X86_DEC, false, flags);
    set_flag(flags, FLAG_CARRY, before.values & FLAG_CARRY);
    flags->known &= before.known | ~(unsigned)FLAG_CARRY;
    return result;
}

static Word compute(Operation operation, unsigned size, Word left, Word right, Flags *flags) {
    switch (operation) {
    case X86_ADD:
    case X86_SUB:
    case X86_CMP:
        return add(size, left, right, operation != X86_ADD, false, flags);
    case X86_ADC:
    case X86_SBB:
        left.set = flags->known & FLAG_CARRY ? left.set : 0;
        return add(size, left, right, operation == X86_SBB, flags->values & FLAG_CARRY, flags);
    case X86_INC:
    case X86_DEC:
        return step_by_one(operation, size, left, flags);
    case X86_NEG:
        return add(size, word_of(0), left, true, false, flags);
    case X86_AND:
    case X86_TEST:
    case X86_OR:
    case X86_XOR:
        return combine(operation, size, left, right, flags);
    default:
        return shift_or_rotate(operation, size, left, right, flags);
    }
}

Word arithmetic_apply(Operation operation, unsigned size, Word left, Word right, Flags *flags) {
    if (operation == X86_NOT) {
        left.bits = ~left.bits;
        return left;
    }
    const Word result = compute(operation, size, left, right, flags);
    flags->known = word_is_set(result, size) ? flags->known : 0;
    return result;
}

static uint64_t high_product(uint64_t left, uint64_t right) {
    const uint64_t half = UINT32_MAX;
    const uint64_t first = (left >> 32) * (right & half) + ((left & half) * (right & half) >> 32);
    const uint64_t second = (left & half) * (right >> 32) + (first & half);
    return (left >> 32) * (right >> 32) + (first >> 32) + (second >> 32);
}

Pair arithmetic_multiply(unsigned size, bool is_signed, Word left, Word right, Flags *flags) {
    const uint64_t first = word_extend(left, size, is_signed).bits;
    const uint64_t second = word_extend(right, size, is_signed).bits;
    const uint64_t low = first * second;
    uint64_t high = size < 8 ? low >> size * 8 : high_product(first, second);
    if (size == 8 && is_signed) {
        high -= (sign_of(first, size) ? second : 0) + (sign_of(second, size) ? first : 0);
    }
    const uint64_t idle = is_signed && sign_of(low, size) ? UINT64_MAX : 0;
    const Pair product = {carried(low, size, left, right), mixed(high, size, left, right)};
    set_flag(flags, FLAG_CARRY | FLAG_OVERFLOW, narrow(high ^ idle, size) != 0);
    flags->known = product.high.set ? FLAG_CARRY | FLAG_OVERFLOW : 0;
    return product;
}

// Long division of high:low, where high is less than the divisor. The remainder is left in high.
static uint64_t divide_magnitudes(unsigned size, uint64_t *high, uint64_t low, uint64_t divisor) {
    uint64_t quotient = 0;
    for (unsigned bit = size * 8; bit-- > 0;) {
        const bool spills = *high >> 63;
        *high = *high << 1 | (low >> bit & 1);
        if (spills || *high >= divisor) {
            *high -= divisor;
            quotient |= (uint64_t)1 << bit;
        }
    }
    return quotient;
}

bool arithmetic_divide(unsigned size, bool is_signed, Pair dividend, Word divisor, Pair *result) {
    const bool is_negative = is_signed && sign_of(dividend.high.bits, size);
    const bool is_by_negative = is_signed && sign_of(divisor.bits, size);
    const uint64_t low = narrow(is_negative ? -dividend.low.bits : dividend.low.bits, size);
    uint64_t high = narrow(is_negative ? ~dividend.high.bits + !low : dividend.high.bits, size);
    const uint64_t by = narrow(is_by_negative ? -divisor.bits : divisor.bits, size);
    if (high >= by) {
        return false;
    }
    const uint64_t quotient = divide_magnitudes(size, &high, low, by);
    const bool flips = is_negative != is_by_negative;
    const Word whole = mixed(0, size, dividend.low, dividend.high);
    result->low = mixed(flips ? -quotient : quotient, size, whole, divisor);
    result->high = mixed(is_negative ? -high : high, size, whole, divisor);
    return !is_signed || quotient < ((uint64_t)1 << (size * 8 - 1)) + flips;
}
