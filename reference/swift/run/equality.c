// Equality and hashing, which follow a value's layout unless its type has its own.
#include "reference/swift/run/runtime.h"

static bool equal_by_program(Runtime *runtime, Datum left, Address right) {
    const uint32_t top = runtime->temporary_top;
    const Address answer = (Address)TAG_TEMPORARY << 32 | top;
    swift_reserve_temporaries(runtime, WORD_BYTES);
    swift_call_back(runtime, left.layout->methods.items[SELECTOR_EQUAL],
                    (Address[]){answer, left.address, right}, answer);
    runtime->temporary_top = top;
    return runtime->temporaries.bytes[top];
}

static bool equal_parts(Runtime *runtime, Datum left, Address right) {
    const Layout *layout = left.layout;
    const Datum other = {layout, right};
    bool is_equal = true;
    if (layout->kind == LAYOUT_ARRAY) {
        const Elements first = swift_elements(runtime, left);
        const Elements second = swift_elements(runtime, other);
        is_equal = first.count == second.count;
        for (uint64_t i = 0; is_equal && first.first != second.first && i < first.count; i++) {
            is_equal = swift_equal(runtime, element_at(first, i), element_at(second, i).address);
        }
    } else if (layout->kind == LAYOUT_ENUM) {
        const Datum payload = swift_payload(runtime, left);
        is_equal = swift_case_of(layout, swift_bytes(runtime, left)) ==
                       swift_case_of(layout, swift_bytes(runtime, other)) &&
                   (!payload.layout ||
                    swift_equal(runtime, payload, swift_payload(runtime, other).address));
    } else if (layout->kind == LAYOUT_WEAK) {
        machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                      "comparing weak references is not supported");
    } else {
        for (size_t i = 0; is_equal && i < layout->fields.count; i++) {
            is_equal = swift_equal(runtime, datum_part(left, &layout->fields.items[i]),
                                   right + layout->fields.items[i].offset);
        }
    }
    return is_equal;
}

bool swift_equal(Runtime *runtime, Datum left, Address right) {
    const Layout *layout = left.layout;
    const uint8_t *first = swift_bytes(runtime, left);
    const uint8_t *second = swift_bytes(runtime, (Datum){layout, right});
    if (layout->kind == LAYOUT_REAL) {
        return swift_real(layout, first) == swift_real(layout, second);
    }
    if (layout->kind == LAYOUT_STRING) {
        return swift_compare_strings(runtime, left.address, right) == 0;
    }
    if (layout->kind <= LAYOUT_BOOL || layout->kind == LAYOUT_METATYPE) {
        return memcmp(first, second, layout->size) == 0;
    }
    swift_enter_value(runtime);
    const bool is_equal = layout->methods.items[SELECTOR_EQUAL]
                              ? equal_by_program(runtime, left, right)
                              : equal_parts(runtime, left, right);
    runtime->value_depth--;
    return is_equal;
}

static uint64_t mixed(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

// How often a table calls `hash(into:)` and `==` is the library's affair.
static uint64_t hash_by_program(Runtime *runtime, Datum value) {
    const Routine *thunk = value.layout->methods.items[SELECTOR_HASH];
    const uint32_t top = runtime->temporary_top;
    const Address words = (Address)TAG_TEMPORARY << 32 | top;
    const uint64_t contents[] = {0, value.address, words};
    swift_reserve_temporaries(runtime, sizeof contents);
    const bool is_own = !swift_has(value.layout->declaration, IS_LIBRARY);
    for (unsigned calls = 1 + (is_own ? swift_choose_openly(runtime) % 2 : 0); calls--;) {
        memcpy(runtime->temporaries.bytes + top, contents, sizeof contents);
        swift_call_back(runtime, thunk,
                        (Address[]){words + WORD_BYTES, words + WORD_BYTES + WORD_BYTES}, words);
    }
    runtime->temporary_top = top;
    return word_at(runtime->temporaries.bytes + top, WORD_BYTES);
}

uint64_t swift_hash(Runtime *runtime, Datum value) {
    const Layout *layout = value.layout;
    const uint8_t *bytes = swift_bytes(runtime, value);
    uint64_t hash = 1;
    const bool is_own =
        layout->methods.items[SELECTOR_EQUAL] && !swift_has(layout->declaration, IS_LIBRARY);
    if (is_own && swift_choose_openly(runtime) == 2) {
        return hash;
    }
    if (layout->methods.items[SELECTOR_HASH]) {
        return hash_by_program(runtime, value);
    }
    swift_enter_value(runtime);
    if (layout->kind == LAYOUT_STRING) {
        const StringView string =
            swift_normal_form(runtime, swift_string(runtime, value.address), &runtime->drafts[0]);
        for (size_t i = 0; i < string.length; i++) {
            hash = mixed(hash, (uint8_t)string.bytes[i]);
        }
    } else if (layout->kind <= LAYOUT_REAL) {
        const bool is_zero = layout->kind == LAYOUT_REAL && swift_real(layout, bytes) == 0;
        hash = mixed(hash, is_zero ? 0 : word_at(bytes, layout->size));
    } else if (layout->kind == LAYOUT_ARRAY) {
        const Elements elements = swift_elements(runtime, value);
        for (uint64_t i = 0; i < elements.count; i++) {
            hash = mixed(hash, swift_hash(runtime, element_at(elements, i)));
        }
    } else if (layout->kind == LAYOUT_ENUM) {
        const Datum payload = swift_payload(runtime, value);
        hash =
            mixed(swift_case_of(layout, bytes), payload.layout ? swift_hash(runtime, payload) : 0);
    } else {
        for (size_t i = 0; layout->kind != LAYOUT_CLASS && i < layout->fields.count; i++) {
            hash = mixed(hash, swift_hash(runtime, datum_part(value, &layout->fields.items[i])));
        }
    }
    runtime->value_depth--;
    return hash;
}
