// Where the members of a struct or union lie.
#include "reference/base/bounds.h"
#include "reference/conventions/composition.h"
#include "reference/conventions/convention.h"

typedef struct Builder {
    const Record *record;
    BitFieldRule rule;
    bool is_union;
    uint64_t end; // in bits
    uint64_t alignment;
    // Microsoft's rule: the unit that the last member, a bit-field, lies in. Its size is else 0.
    uint64_t unit_size;
    uint64_t unit_bits_left;
} Builder;

static uint64_t within_packing(const Builder *builder, uint64_t alignment) {
    return builder->record->packing ? smaller(alignment, builder->record->packing) : alignment;
}

static uint64_t member_alignment(const Builder *builder, const Member *member) {
    const uint64_t own = member->is_packed ? 1 : type_alignment(member->type);
    if (builder->rule != BIT_FIELDS_MICROSOFT) {
        return within_packing(builder, larger(own, member->requested_alignment));
    }
    // Microsoft lets no packing override an alignment that was asked for, at any depth.
    const Type *type = member->type;
    const bool is_aligned_record = type_is_record(type) && type->record->requested_alignment;
    const uint64_t inner =
        is_aligned_record ? type_alignment(type) : composition_of(type).requested_alignment;
    return larger(within_packing(builder, own), larger(inner, member->requested_alignment));
}

static uint64_t next_bit(const Builder *builder, uint64_t alignment_in_bits) {
    return builder->is_union ? 0 : align_up(builder->end, alignment_in_bits);
}

static void occupy(Builder *builder, Member *member, uint64_t start, uint64_t bits) {
    member->offset = start / 8;
    member->bit_offset = (int)(start % 8);
    builder->end = larger(builder->end, start + bits);
}

static void place_whole(Builder *builder, Member *member) {
    const uint64_t alignment = member_alignment(builder, member);
    occupy(builder, member, next_bit(builder, alignment * 8), type_size(member->type) * 8);
    builder->alignment = larger(builder->alignment, alignment);
    builder->unit_size = 0;
}

static void place_bit_field(Builder *builder, Member *member) {
    const uint64_t width = (uint64_t)member->bit_width;
    const uint64_t own = type_alignment(member->type);
    const bool is_tight = member->is_packed || builder->record->packing;
    const uint64_t requested = within_packing(builder, member->requested_alignment);
    uint64_t start = next_bit(builder, larger(1, requested * 8));
    const bool straddles = start % (own * 8) + width > type_size(member->type) * 8;
    if (width == 0 || (straddles && !is_tight)) {
        start = align_up(start, own * 8);
    }
    occupy(builder, member, start, width);

    if (member->name || builder->rule == BIT_FIELDS_ARM) {
        const uint64_t loose = member->is_packed && !builder->record->packing ? 1 : own;
        const uint64_t alignment = width ? larger(within_packing(builder, loose), requested) : own;
        builder->alignment = larger(builder->alignment, alignment);
    }
}

// Neighbours share a unit only if their types are the same size, and the unit is taken whole.
static void place_microsoft_bit_field(Builder *builder, Member *member) {
    const uint64_t width = (uint64_t)member->bit_width;
    const uint64_t size = type_size(member->type);
    if (width == 0 && builder->unit_size == 0) {
        occupy(builder, member, next_bit(builder, 8), 0);
        return;
    }
    if (width && !builder->is_union && builder->unit_size == size &&
        width <= builder->unit_bits_left) {
        occupy(builder, member, builder->end - builder->unit_bits_left, width);
        builder->unit_bits_left -= width;
        return;
    }
    const uint64_t alignment = builder->is_union ? 1 : member_alignment(builder, member);
    const uint64_t bits = width || builder->is_union ? size * 8 : 0;
    occupy(builder, member, next_bit(builder, alignment * 8), bits);
    builder->alignment = larger(builder->alignment, alignment);
    builder->unit_size = width ? size : 0;
    builder->unit_bits_left = size * 8 - width;
}

void convention_lay_out_record(const Convention *convention, Record *record, bool is_union) {
    Builder builder = {.record = record,
                       .rule = convention->model.bit_fields,
                       .is_union = is_union,
                       .alignment = 1};
    for (size_t i = 0; i < record->members.count; i++) {
        Member *member = &record->members.items[i];
        if (!member->is_bit_field) {
            place_whole(&builder, member);
        } else if (builder.rule == BIT_FIELDS_MICROSOFT) {
            place_microsoft_bit_field(&builder, member);
        } else {
            place_bit_field(&builder, member);
        }
    }
    record->alignment = larger(builder.alignment, record->requested_alignment);
    record->size = align_up(builder.end, record->alignment * 8) / 8;
    composition_sum_up(record, is_union, builder.alignment);
}
