// Sets a run up as the listing and its start say, and runs it.
#include "reference/listing/run/processor.h"
#include "reference/machine/stack.h"

// In whatever called the entry function.
static const Sum outer_return_address = {.constant = ADDRESS_CODE - 8, .is_arbitrary = true};

static void load_data(Processor *processor) {
    const Listing *listing = processor->listing;
    for (size_t i = 0; i < listing->data.count; i++) {
        const Datum *datum = &listing->data.items[i];
        const Sum address = {.constant = listing->regions[datum->region].start + datum->offset,
                             .is_arbitrary = true};
        storage_initialise(processor, word_of_sum(address), datum->size, word_of_sum(datum->value));
    }
}

// Registers come first, so that a place in memory may be given by them.
static void assume(Processor *processor, OperandKind kind) {
    for (size_t i = 0; i < processor->listing->assumptions.count; i++) {
        const Assumption *assumption = &processor->listing->assumptions.items[i];
        const Operand *place = &assumption->place;
        const Word value = word_of_sum(assumption->value);
        if (place->kind == kind && kind == OPERAND_REGISTER) {
            register_write(processor, place->base, value);
        } else if (place->kind == kind) {
            storage_initialise(processor, operand_address(processor, place), place->size, value);
        }
    }
}

void listing_run(Machine *machine) {
    const Listing *listing = machine->program->executable->code;
    const uint64_t pointer = listing->first_stack_pointer;
    Processor *processor = ARENA_NEW(machine->arena, Processor);
    *processor = (Processor){.machine = machine,
                             .listing = listing,
                             .next = listing->entry,
                             .result_size = 8,
                             .lowest_written = UINT64_MAX,
                             .elsewhere = {.arena = machine->arena}};
    machine->engine_state = processor;
    assume(processor, OPERAND_REGISTER);
    processor->registers[RSP] = word_of(pointer);
    load_data(processor);
    if (listing->is_called) {
        storage_initialise(processor, word_of(pointer), 8, word_of_sum(outer_return_address));
        storage_set_role(processor, pointer, MARK_RETURN_ADDRESS);
    }
    assume(processor, OPERAND_MEMORY);
    control_enter(processor, listing->entry->routine, pointer + (listing->is_called ? 8 : 0), 0);
    while (processor->next) {
        processor_execute(processor);
    }
    control_run_out(processor);
}
