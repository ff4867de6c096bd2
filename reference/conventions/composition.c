#include "reference/conventions/composition.h"

#include "reference/base/bounds.h"

enum {
    TRACKED_BYTES = 16,
    MANY_LEAVES = 3
};

static Composition of_scalar(TypeKind kind, uint64_t size, uint64_t alignment) {
    Composition scalar = {.kinds = 1U << kind,
                          .scalar_bytes = size,
                          .leaf_count = 1,
                          .leaves = {{.kind = kind, .size = size}},
                          .member_alignment = alignment};
    const uint16_t bytes = (1U << smaller(size, TRACKED_BYTES)) - 1;
    if (kind == TYPE_LONG_DOUBLE) {
        scalar.long_double_bytes = bytes;
    } else if (kind == TYPE_FLOAT || kind == TYPE_DOUBLE) {
        scalar.floating_bytes = bytes;
    } else {
        scalar.integer_bytes = bytes;
    }
    for (unsigned offset = 0; offset < TRACKED_BYTES; offset++) {
        scalar.misaligning_offsets |= offset % alignment ? 1U << offset : 0;
    }
    return scalar;
}

// x86-64 merges members in order, so an integer that comes after a clash does not mend it.
static bool clashes(const Composition *whole, const Composition *part, unsigned half) {
    return !((whole->integer_bytes | part->integer_bytes) & half) &&
           (whole->floating_bytes | part->floating_bytes) & half &&
           (whole->long_double_bytes | part->long_double_bytes) & half;
}

static void include(Composition *whole, const Composition *part, uint64_t offset) {
    whole->has_long_double_clash |=
        part->has_long_double_clash || clashes(whole, part, 0x00ff) || clashes(whole, part, 0xff00);
    if (offset < TRACKED_BYTES) {
        whole->integer_bytes |= (unsigned)part->integer_bytes << offset;
        whole->floating_bytes |= (unsigned)part->floating_bytes << offset;
        whole->long_double_bytes |= (unsigned)part->long_double_bytes << offset;
        whole->misaligning_offsets |= part->misaligning_offsets >> offset;
    }
    whole->kinds |= part->kinds;
    whole->has_union |= part->has_union;
    whole->requested_alignment = larger(whole->requested_alignment, part->requested_alignment);
    for (size_t i = 0; i < part->leaf_count && whole->leaf_count < MANY_LEAVES; i++) {
        if (whole->leaf_count < COUNT_OF(whole->leaves)) {
            whole->leaves[whole->leaf_count] = part->leaves[i];
            whole->leaves[whole->leaf_count].offset += offset;
        }
        whole->leaf_count++;
    }
}

static Composition of_array(const Type *array) {
    const Type *element = array;
    while (element->kind == TYPE_ARRAY) {
        element = element->target;
    }
    Composition part = composition_of(element);
    const uint64_t step = type_size(element);
    const uint64_t count = step ? type_size(array) / step : 0;
    Composition whole = {.scalar_bytes = count * part.scalar_bytes,
                         .member_alignment = type_alignment(array),
                         .requested_alignment = part.requested_alignment};
    for (uint64_t i = 0; i < smaller(count, TRACKED_BYTES); i++) {
        include(&whole, &part, i * step);
        part.misaligning_offsets = 0; // gcc judges an array by its first element
    }
    return whole;
}

Composition composition_of(const Type *type) {
    if (type_is_record(type)) {
        return type->record->composition;
    }
    if (type->kind == TYPE_ARRAY) {
        return of_array(type);
    }
    return of_scalar(type->kind, type_size(type), type_alignment(type));
}

static Composition of_member(const Member *member) {
    if (!member->is_bit_field) {
        return composition_of(member->type);
    }
    if (member->bit_width == 0) {
        return (Composition){0};
    }
    // As the narrowest integer that holds it, in just the bytes that it touches.
    const TypeKind kind = member->bit_width > 32 ? TYPE_LONG_LONG : TYPE_INT;
    return of_scalar(kind, (uint64_t)(member->bit_offset + member->bit_width + 7) / 8, 1);
}

void composition_sum_up(Record *record, bool is_union, uint64_t member_alignment) {
    Composition whole = {.has_union = is_union,
                         .member_alignment = member_alignment,
                         .requested_alignment = record->requested_alignment};
    for (size_t i = 0; i < record->members.count; i++) {
        const Member *member = &record->members.items[i];
        Composition part = of_member(member);
        part.requested_alignment = larger(part.requested_alignment, member->requested_alignment);
        include(&whole, &part, member->offset);
        whole.scalar_bytes = is_union ? larger(whole.scalar_bytes, part.scalar_bytes)
                                      : whole.scalar_bytes + part.scalar_bytes;
    }
    record->composition = whole;
}
