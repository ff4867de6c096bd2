#include "reference/conventions/passing.h"

#include "reference/base/bounds.h"

void passing_add_register(Passing *passing, const char *name, uint64_t offset, uint64_t size) {
    passing->parts[passing->part_count++] =
        (Transfer){.register_name = name, .value_offset = offset, .size = size};
}

void passing_add_stack(Passing *passing, Call *call, uint64_t offset, uint64_t size,
                       uint64_t alignment) {
    const uint64_t start = align_up(call->stack_size, alignment);
    call->stack_size = start + align_up(size, call->convention->frame.argument_slot_size);
    passing->parts[passing->part_count++] =
        (Transfer){.frame_offset = (int64_t)start, .value_offset = offset, .size = size};
}

Passing passing_in_register(const char *name, uint64_t size) {
    Passing passing = {0};
    passing_add_register(&passing, name, 0, size);
    return passing;
}

Passing passing_on_stack(Call *call, uint64_t size, uint64_t alignment) {
    Passing passing = {0};
    passing_add_stack(&passing, call, 0, size, alignment);
    return passing;
}

Passing passing_in_words(const Call *call, const char *const *names, uint64_t size) {
    const uint64_t word = call->convention->word_size;
    Passing passing = {0};
    for (uint64_t offset = 0; offset < size; offset += word) {
        passing_add_register(&passing, names[offset / word], offset, smaller(word, size - offset));
    }
    return passing;
}

Passing passing_pushed(Call *call, const Type *type) {
    return passing_on_stack(call, type_size(type), 1);
}

Passing passing_by_address(Call *call) {
    const uint64_t word = call->convention->word_size;
    const Type pointer = {.kind = TYPE_POINTER, .size = word, .alignment = word};
    Passing passing = call->convention->passing->place_argument(call, &pointer);
    passing.by_address = true;
    return passing;
}
