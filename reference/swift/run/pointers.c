// Unsafe pointers. One holds a number like an address, and the run remembers what lies at each.
// Swift fixes only which are equal and how far apart the parts of one thing are. So each other way
// of settling what it leaves open moves the things apart and reorders them.
#include "reference/machine/stack.h"
#include "reference/swift/run/view.h"

enum {
    THINGS_APART = 1 << 18,
};

// What is done through a pointer.
enum {
    POINTEE_READ,
    POINTEE_SET,
    POINTEE_INITIALISE,
    POINTEE_DEINITIALISE,
};

// Where the library keeps the one buffer of all empty arrays.
static const uint64_t empty_buffer = UINT64_C(0x7ff000001000);

static uint64_t size_class(const Runtime *runtime, uint32_t tag) {
    return align_up(machine_object(runtime->machine, tag)->size + WORD_BYTES, 16);
}

void swift_note_allocated(Runtime *runtime, uint32_t tag) {
    for (size_t i = 0; i < runtime->reused_count; i++) {
        Reused *reused = &runtime->reused[i];
        if (!reused->holder && reused->size_class == size_class(runtime, tag)) {
            reused->holder = tag;
            return;
        }
    }
}

// runtime->reused_count if the block has an address of its own.
static size_t reused_by(const Runtime *runtime, uint32_t tag) {
    size_t i = 0;
    while (i < runtime->reused_count && runtime->reused[i].holder != tag) {
        i++;
    }
    return i;
}

void swift_note_freed(Runtime *runtime, uint32_t tag) {
    size_t place = reused_by(runtime, tag);
    const Object *object = machine_object(runtime->machine, tag);
    const Reused freed = {place < runtime->reused_count ? runtime->reused[place].start
                                                        : object->start,
                          size_class(runtime, tag), 0};
    if (place == runtime->reused_count) {
        if (!((const Header *)object->tracked.bytes)->is_exposed ||
            place == COUNT_OF(runtime->reused)) {
            return;
        }
        runtime->reused_count++;
    }
    memmove(runtime->reused + 1, runtime->reused, place * sizeof freed);
    runtime->reused[0] = freed;
}

// 0 for a static, or if it is gone.
static uint64_t owner_of(const Runtime *runtime, Address address) {
    const Machine *machine = runtime->machine;
    const uint32_t tag = address_tag(address);
    if (tag < TAG_STACK) {
        const Object *object = machine_object(machine, tag);
        return object->is_dead ? 0 : object->number;
    }
    if (tag == TAG_STACK) {
        const Frame *frame = stack_frame_at(machine, swift_machine_address(runtime, address));
        return frame && frame->function
                   ? runtime->activations.items[frame - machine->stack.frames - 1].number
                   : 0;
    }
    size_t count = (uint32_t)address < runtime->temporary_top ? runtime->activations.count : 0;
    while (count && runtime->activations.items[count - 1].temporaries > (uint32_t)address) {
        count--;
    }
    return count ? runtime->activations.items[count - 1].number : 0;
}

// Which of its frame's variables holds a stack address, from 1.
static uint64_t local_at(const Runtime *runtime, uint64_t address) {
    const Frame *frame = stack_frame_at(runtime->machine, address);
    const Local *local = swift_local_at(runtime, frame, address);
    return local ? (uint64_t)(local - swift_routine_of(runtime, frame)->locals.items) + 1 : 0;
}

static uint64_t number_of(Runtime *runtime, Address address) {
    const unsigned choice = swift_choose_openly(runtime);
    const uint32_t tag = address_tag(address);
    const uint64_t owner = owner_of(runtime, address);
    uint64_t number = swift_machine_address(runtime, address);
    uint64_t thing = tag == TAG_STACK ? 64 * owner + local_at(runtime, number)
                     : owner          ? owner
                                      : tag;
    Header *header = swift_header(runtime, (Address)tag << 32);
    if (header && !header->is_exposed && choice && runtime->reused_count) {
        machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                      "a key that may depend on the reuse of an address is not supported");
    }
    if (header) {
        header->is_exposed = true;
        const size_t place = reused_by(runtime, tag);
        number = place < runtime->reused_count ? runtime->reused[place].start + (uint32_t)address
                                               : number;
    }
    // A temporary is a copy made for the call. Each call in the text has its own room for it.
    if (tag == TAG_TEMPORARY) {
        const Frame *frame = machine_visible_frame(runtime->machine, runtime->machine->frame);
        // A generic function is given the address of its caller's copy.
        while (frame && swift_routine_of(runtime, frame)->bindings &&
               machine_visible_frame(runtime->machine, frame - 1)) {
            frame = machine_visible_frame(runtime->machine, frame - 1);
        }
        const size_t call = frame ? (size_t)((const Instruction *)frame->place -
                                             swift_routine_of(runtime, frame)->code.items)
                                  : 0;
        number = runtime->machine->frame->stack_pointer - 64 * (1 + (choice == 3 ? 0 : call));
        thing = choice == 3 ? 1 : thing;
    }
    thing %= THINGS_APART;
    return number + ((choice == 2 ? THINGS_APART - thing : thing * choice) << 28);
}

static uint64_t expose(Runtime *runtime, Exposed exposed) {
    exposed.owner = owner_of(runtime, exposed.address);
    const size_t count = runtime->exposed.count;
    const Exposed last = count ? runtime->exposed.items[count - 1] : (Exposed){0};
    if (last.number != exposed.number || last.owner != exposed.owner || last.size != exposed.size ||
        last.layout != exposed.layout) {
        LIST_APPEND(runtime->machine->arena, &runtime->exposed, exposed);
    }
    return exposed.number;
}

static void address_of(const BuiltinCall *call) {
    const Datum value = builtin_argument(call, 0);
    builtin_give(call, expose(call->runtime,
                              (Exposed){number_of(call->runtime, value.address), value.address,
                                        layout_stride(value.layout), value.layout, 0}));
}

static void first_element(const BuiltinCall *call) {
    const Elements elements = swift_elements(call->runtime, builtin_argument(call, 0));
    const bool has_buffer = swift_header(call->runtime, elements.first - BUFFER_HEADER_BYTES);
    swift_choose_openly(call->runtime);
    builtin_give(
        call, !has_buffer
                  ? empty_buffer + BUFFER_HEADER_BYTES + 64 * (uint64_t)call->runtime->code->choice
                  : expose(call->runtime,
                           (Exposed){number_of(call->runtime, elements.first), elements.first,
                                     elements.count * layout_stride(elements.layout),
                                     elements.layout, 0}));
}

static uint64_t instance_number(Runtime *runtime, Address instance) {
    return expose(runtime,
                  (Exposed){number_of(runtime, instance), instance, HEADER_BYTES, NULL, 0});
}

// Whether its bytes are the same as Swift's.
static bool is_bare(const Layout *layout) {
    bool is_bare_whole = layout && (layout->kind <= LAYOUT_REAL || layout->kind == LAYOUT_TUPLE ||
                                    layout->kind == LAYOUT_STRUCT);
    uint32_t end = 0;
    for (size_t i = 0; is_bare_whole && i < layout->fields.count; i++) {
        is_bare_whole =
            layout->fields.items[i].offset == end && is_bare(layout->fields.items[i].layout);
        end += layout->fields.items[i].layout->size;
    }
    return is_bare_whole;
}

// Whether a value of one layout has a part of the other at the offset.
static bool has_part(const Layout *whole, uint64_t offset, const Layout *part) {
    bool has = (whole == part && !offset) || (is_bare(whole) && is_bare(part));
    for (size_t i = 0; !has && (whole->kind == LAYOUT_STRUCT || whole->kind == LAYOUT_TUPLE) &&
                       i < whole->fields.count;
         i++) {
        const Field *field = &whole->fields.items[i];
        has = offset >= field->offset &&
              offset + part->size <= field->offset + field->layout->size &&
              has_part(field->layout, offset - field->offset, part);
    }
    return has;
}

static const Exposed *find_exposed(Runtime *runtime, uint64_t number, uint64_t size) {
    for (size_t i = runtime->exposed.count; i--;) {
        const Exposed *exposed = &runtime->exposed.items[i];
        machine_spend(runtime->machine, i % 16 == 0);
        if (number - exposed->number >= exposed->size ||
            number - exposed->number + size > exposed->size) {
            continue;
        }
        if (owner_of(runtime, exposed->address) != exposed->owner) {
            machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                          "using a pointer whose memory is gone is not supported: Swift does not "
                          "say what happens");
        }
        return exposed;
    }
    machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                  "using a pointer outside the memory that it was made for is not supported");
}

// The second argument only has the layout of what the pointer leads to.
static Address followed(const BuiltinCall *call) {
    Runtime *runtime = call->runtime;
    const uint64_t number = word_at(builtin_bytes(call, 0), WORD_BYTES);
    const Layout *wanted = call->instruction->arguments.items[1].layout;
    const Exposed *exposed = find_exposed(runtime, number, wanted->size);
    const uint64_t offset = number - exposed->number;
    if (!exposed->layout ||
        !has_part(exposed->layout, offset % layout_stride(exposed->layout), wanted)) {
        machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                      "using these bytes as `%s` is not supported", wanted->name);
    }
    const Address address = exposed->address + offset;
    const Header *header = swift_header(runtime, exposed->address - HEADER_BYTES);
    if (header && header->kind == BLOCK_MANUAL && wanted->size) {
        uint8_t *states = swift_tracked(runtime, address, wanted->size).states;
        const bool only_writes = call->variant == POINTEE_INITIALISE ||
                                 (call->variant == POINTEE_SET && wanted->is_plain);
        if (!only_writes && memchr(states, BYTE_UNSET, wanted->size)) {
            machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                          "using memory that is not initialised is not supported: Swift does not "
                          "say what happens");
        }
        memset(states, call->variant == POINTEE_DEINITIALISE ? BYTE_UNSET : BYTE_SET, wanted->size);
    }
    return address;
}

static void follow(const BuiltinCall *call) {
    builtin_give(call, followed(call));
}

static void initialise(const BuiltinCall *call) {
    const Datum value = builtin_argument(call, 1);
    swift_copy(call->runtime, (Datum){value.layout, followed(call)}, value.address);
}

// The second argument is a copy of the value, which the library keeps.
static void deinitialise(const BuiltinCall *call) {
    swift_destroy(call->runtime, (Datum){builtin_argument(call, 1).layout, followed(call)});
}

// The second argument is an empty array of what it is for.
static void allocate(const BuiltinCall *call) {
    const Layout *element = builtin_argument(call, 1).layout->element;
    const uint64_t count = (uint64_t)builtin_integer(call, 0);
    const uint64_t size = smaller(count, UINT32_MAX) * layout_stride(element);
    const Address first =
        swift_allocate(call->runtime, BLOCK_MANUAL, element, HEADER_BYTES + size) + HEADER_BYTES;
    builtin_give(call, expose(call->runtime, (Exposed){number_of(call->runtime, first), first,
                                                       size ? size : 1, element, 0}));
}

static void deallocate(const BuiltinCall *call) {
    const uint64_t number = word_at(builtin_bytes(call, 0), WORD_BYTES);
    const Exposed *exposed = find_exposed(call->runtime, number, 0);
    const Address block = exposed->address + (number - exposed->number) - HEADER_BYTES;
    const Header *header = swift_header(call->runtime, block);
    if (!header || header->kind != BLOCK_MANUAL) {
        swift_fault(call->runtime, FAULT_INVALID_FREE,
                    SAY(call->runtime->words, "this pointer did not come from `allocate`"));
    }
    swift_free(call->runtime, block);
}

static void cast_bits(const BuiltinCall *call) {
    Runtime *runtime = call->runtime;
    const Datum from = builtin_argument(call, 0);
    const Layout *to = call->result.layout;
    const Layout *held = from.layout->is_optional ? layout_wrapped(from.layout) : from.layout;
    const bool is_reference =
        held->kind == LAYOUT_CLASS || held->kind == LAYOUT_ARRAY || held->is_class_bound;
    const uint64_t word = is_reference ? word_at(swift_bytes(runtime, from), WORD_BYTES) : 0;
    if (to->size != from.layout->size || !is_bare(to) ||
        !(is_reference || held->kind == LAYOUT_METATYPE || is_bare(from.layout))) {
        machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                      "using the bits of `%s` as `%s` is not supported", from.layout->name,
                      to->name);
    }
    if (is_reference) {
        builtin_give(call, swift_header(runtime, word) ? instance_number(runtime, word)
                           : word ? empty_buffer + 64 * (uint64_t)swift_choose_openly(runtime)
                                  : 0);
    } else if (held->kind == LAYOUT_METATYPE) {
        builtin_give(call, empty_buffer + ((uint64_t)128 << swift_choose_openly(runtime)) *
                                              word_at(swift_bytes(runtime, from), WORD_BYTES));
    } else {
        memmove(swift_bytes(runtime, call->result), swift_bytes(runtime, from), to->size);
    }
}

const Builtin swift_pointer_builtins[] = {
    {"address", address_of, 0},
    {"firstElement", first_element, 0},
    {"follow", follow, POINTEE_READ},
    {"followToSet", follow, POINTEE_SET},
    {"initialise", initialise, POINTEE_INITIALISE},
    {"deinitialise", deinitialise, POINTEE_DEINITIALISE},
    {"allocate", allocate, 0},
    {"deallocate", deallocate, 0},
    {"castBits", cast_bits, 0},
    {0},
};
