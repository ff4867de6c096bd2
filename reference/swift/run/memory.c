// Addresses, heap blocks, and how values are encoded in them.
#include "reference/swift/run/runtime.h"

#include "reference/machine/stack.h"

enum {
    MOST_TEMPORARY_BYTES = 1 << 28,
};

// A stack address counts down from here, so that it does not depend on where the stack lies.
static const uint32_t stack_origin = UINT32_C(1) << 31;

Address swift_stack_address(const Machine *machine, uint64_t address) {
    return (Address)TAG_STACK << 32 | (stack_origin - (uint32_t)(machine->stack.top - address));
}

TrackedBytes swift_peek(const Runtime *runtime, Address address, uint64_t size) {
    const Machine *machine = runtime->machine;
    const uint32_t tag = address_tag(address);
    const uint64_t offset = (uint32_t)address;
    if (tag == TAG_STACK) {
        const uint64_t below_top = stack_origin - offset;
        return below_top >= size && below_top <= machine->stack.top - machine->stack.low
                   ? stack_tracked(machine, machine->stack.top - below_top)
                   : (TrackedBytes){0};
    }
    const Object *object = machine_object(machine, tag);
    const TrackedBytes tracked = tag == TAG_TEMPORARY ? runtime->temporaries : object->tracked;
    const bool is_inside = tag == TAG_TEMPORARY
                               ? offset + size <= runtime->temporary_capacity
                               : object->readable && offset + size <= object->readable;
    return is_inside ? (TrackedBytes){tracked.bytes + offset, tracked.states + offset, NULL}
                     : (TrackedBytes){0};
}

TrackedBytes swift_tracked(Runtime *runtime, Address address, uint64_t size) {
    const TrackedBytes tracked = swift_peek(runtime, address, size);
    if (!tracked.bytes) {
        swift_fault(runtime, FAULT_USE_AFTER_FREE,
                    SAY(runtime->words, "a value is used after its storage has been freed"));
    }
    return tracked;
}

uint8_t *swift_bytes(Runtime *runtime, Datum datum) {
    return datum.layout->size ? swift_tracked(runtime, datum.address, datum.layout->size).bytes
                              : runtime->temporaries.bytes;
}

Datum swift_locate_place(const Runtime *runtime, const Frame *frame, Place place) {
    const Machine *machine = runtime->machine;
    const Activation *activation = &runtime->activations.items[frame - machine->stack.frames - 1];
    Address base;
    switch (place.base) {
    case BASE_TEMPORARY:
        base = (Address)TAG_TEMPORARY << 32 | activation->temporaries;
        break;
    case BASE_LOCAL:
        base = swift_stack_address(
            machine, frame->frame_pointer +
                         (uint64_t)activation->routine->locals.items[place.index].frame_offset);
        break;
    case BASE_STATIC:
        base =
            (Address)static_object(machine->program, machine->program->statics.items[place.index])
            << 32;
        break;
    default:
        base = word_at(runtime->temporaries.bytes + activation->temporaries + place.index,
                       WORD_BYTES - 1);
    }
    return (Datum){place.layout, base + place.offset};
}

void swift_reserve_temporaries(Runtime *runtime, uint32_t bytes) {
    Machine *machine = runtime->machine;
    const uint32_t old = runtime->temporary_capacity;
    runtime->temporary_top += bytes;
    if (runtime->temporary_top <= old) {
        return;
    }
    if (runtime->temporary_top > MOST_TEMPORARY_BYTES) {
        swift_fault(
            runtime, FAULT_STACK_OVERFLOW,
            SAY(runtime->words, "the stack grows too large; does the recursion ever stop?"));
    }
    TrackedBytes *tracked = &runtime->temporaries;
    runtime->temporary_capacity = 2 * runtime->temporary_top;
    tracked->bytes = arena_resize(machine->arena, tracked->bytes, old, runtime->temporary_capacity);
    tracked->states =
        arena_resize(machine->arena, tracked->states, old, runtime->temporary_capacity);
}

Datum swift_scratch(Runtime *runtime, const Layout *layout) {
    const Datum datum = {layout, (Address)TAG_TEMPORARY << 32 | runtime->temporary_top};
    swift_reserve_temporaries(runtime, (uint32_t)align_up(layout->size + 1, WORD_BYTES));
    return datum;
}

Header *swift_header(const Runtime *runtime, Address reference) {
    const uint32_t tag = address_tag(reference);
    const Object *object = machine_object(runtime->machine, tag);
    const bool is_block =
        tag < TAG_STACK && !(uint32_t)reference && object->kind == OBJECT_BLOCK && !object->is_dead;
    return is_block ? (Header *)object->tracked.bytes : NULL;
}

const Layout *swift_layout_named(const Runtime *runtime, uint64_t word) {
    word -= LEAST_REFERENCE;
    return word < runtime->code->layouts.count ? runtime->code->layouts.items[word] : NULL;
}

Address swift_allocate(Runtime *runtime, BlockKind kind, const Layout *layout, uint64_t size) {
    Machine *machine = runtime->machine;
    const Cell block = heap_allocate(machine, size);
    if (!block.bits || block.object >= TAG_STACK) {
        swift_fault(runtime, FAULT_LIMIT,
                    SAY(runtime->words, "the program needs more heap than the simulator has"));
    }
    const TrackedBytes tracked = machine_object(machine, block.object)->tracked;
    memset(tracked.bytes, 0, (size_t)size);
    memset(tracked.states, BYTE_SET,
           kind == BLOCK_INSTANCE || kind == BLOCK_MANUAL ? HEADER_BYTES : (size_t)size);
    *(Header *)tracked.bytes =
        (Header){.layout = layout ? layout->index : 0, .kind = (uint16_t)kind, .references = 1};
    swift_note_allocated(runtime, block.object);
    return (Address)block.object << 32;
}

void swift_take_block_number(Runtime *runtime, Address grown, Address old) {
    Object *heir = machine_object(runtime->machine, address_tag(grown));
    const Object *replaced = machine_object(runtime->machine, address_tag(old));
    heir->number = replaced->number;
    heir->created_line = replaced->created_line;
    runtime->machine->block_count--;
}

void swift_free(Runtime *runtime, Address block) {
    const uint32_t tag = address_tag(block);
    swift_note_freed(runtime, tag);
    heap_free(runtime->machine,
              (Cell){.bits = machine_object(runtime->machine, tag)->start, .object = tag});
}

size_t swift_case_of(const Layout *layout, const uint8_t *bytes) {
    const uint64_t number =
        word_at(bytes + layout->tag.offset, layout->tag.width) - layout->tag.first;
    if (layout->only_payload < 0) {
        return number < layout->fields.count ? (size_t)number : 0;
    }
    const size_t payload = (size_t)layout->only_payload;
    return number < layout->fields.count - 1 ? (size_t)number + (number >= payload) : payload;
}

void swift_set_case(const Layout *layout, uint8_t *bytes, size_t index) {
    uint64_t number = layout->tag.first + index;
    if (layout->only_payload >= 0 && index == (size_t)layout->only_payload) {
        if (layout->tag.offset < layout->fields.items[index].layout->size) {
            return;
        }
        number = 0;
    } else if (layout->only_payload >= 0) {
        number -= index > (size_t)layout->only_payload;
    }
    memcpy(bytes + layout->tag.offset, &number, layout->tag.width);
}

Datum swift_payload(const Runtime *runtime, Datum value) {
    const uint8_t *bytes = swift_peek(runtime, value.address, value.layout->size).bytes;
    if (!value.layout->fields.count || (!bytes && value.layout->size)) {
        return (Datum){0};
    }
    const Layout *payload =
        value.layout->fields.items[bytes ? swift_case_of(value.layout, bytes) : 0].layout;
    if (payload && bytes && payload->kind == LAYOUT_BOX) {
        return (Datum){payload->element, word_at(bytes, WORD_BYTES - 1) + HEADER_BYTES};
    }
    return (Datum){payload, value.address};
}

Datum swift_opened(const Runtime *runtime, Datum value) {
    const Layout *layout = value.layout;
    if (layout->kind != LAYOUT_CLASS && layout->kind != LAYOUT_EXISTENTIAL) {
        return value;
    }
    const uint8_t *bytes = swift_peek(runtime, value.address, layout->size).bytes;
    if (!bytes) {
        return (Datum){0};
    }
    if (layout->kind == LAYOUT_CLASS || layout->is_class_bound || layout->is_error) {
        const Header *header = swift_header(runtime, word_at(bytes, WORD_BYTES));
        return (Datum){header ? runtime->code->layouts.items[header->layout] : NULL,
                       layout->is_error ? word_at(bytes, WORD_BYTES - 1) + HEADER_BYTES
                                        : value.address};
    }
    const Layout *held = swift_layout_named(runtime, word_at(bytes + CONTAINER_BYTES, WORD_BYTES));
    if (held && !layout_fits_inline(held)) {
        return (Datum){held, word_at(bytes, WORD_BYTES) + HEADER_BYTES};
    }
    return held ? swift_opened(runtime, (Datum){held, value.address}) : (Datum){0};
}
