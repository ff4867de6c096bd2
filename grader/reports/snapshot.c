#include "grader/reports/snapshot.h"

#include "grader/files/document.h"

#include <inttypes.h>

// A string, since many readers of JSON round integers above 2^53.
static json_t *address_json(Arena *arena, uint64_t address) {
    return json_string(string_format(arena, "0x%" PRIx64, address));
}

static json_t *line_json(int line) {
    return line ? json_integer(line) : json_null();
}

static json_t *target_json(Arena *arena, const Value *value) {
    const Target *target = value->target;
    const bool is_known = target->kind != TARGET_NULL && target->kind != TARGET_UNKNOWN;
    if (!is_known) {
        return json_null();
    }
    return json_pack("{sosssosb}", "path", document_string(arena, target->path), "region",
                     region_name(target->region), "address",
                     address_json(arena, (uint64_t)value->integer), "alive",
                     target->kind != TARGET_DEAD);
}

static json_t *value_json(Arena *arena, const Value *value) {
    json_t *object = json_pack(
        "{sososososI}", "name", document_string(arena, value->name), "type",
        document_string(arena, value->type ? type_describe(arena, value->type, NULL) : NULL),
        "value", value->kind == VALUE_UNSET ? json_null() : document_string(arena, value->text),
        "address", address_json(arena, value->address), "size", (json_int_t)value->size);
    value = value_as_drawn(value);
    if (value->target) {
        json_object_set_new(object, "points_at", target_json(arena, value));
    }
    if (value->leftover) {
        json_object_set_new(object, "leftover", document_string(arena, value->leftover->text));
    }
    if (value->part_count || value->omitted_count) {
        json_t *parts = json_array();
        for (size_t i = 0; i < value->part_count; i++) {
            json_array_append_new(parts, value_json(arena, &value->parts[i]));
        }
        json_object_set_new(object, "parts", parts);
        json_object_set_new(object, "omitted_parts",
                            json_integer((json_int_t)value->omitted_count));
    }
    return object;
}

static json_t *slots_json(Arena *arena, const FrameView *frame) {
    json_t *slots = json_array();
    for (size_t i = 0; i < frame->slots.count; i++) {
        const Slot *slot = &frame->slots.items[i];
        const char *kind = slot->kind == SLOT_RETURN_ADDRESS        ? "return-address"
                           : slot->kind == SLOT_SAVED_FRAME_POINTER ? "saved-fp"
                           : !slot->variable                        ? "unnamed"
                           : slot->variable->is_parameter           ? "parameter"
                                                                    : "local";
        json_t *object = json_pack("{sssb}", "kind", kind, "alive", slot->is_alive);
        json_object_update_new(object, value_json(arena, &slot->value));
        json_array_append_new(slots, object);
    }
    return slots;
}

static json_t *frame_json(Arena *arena, const FrameView *frame) {
    return json_pack("{sososisosososo}", "function", document_string(arena, frame->function->name),
                     "call", document_string(arena, frame->call), "line", frame->line,
                     "return_line", line_json(frame->return_line), "fp",
                     frame->frame_pointer ? address_json(arena, frame->frame_pointer) : json_null(),
                     "sp", address_json(arena, frame->stack_pointer), "slots",
                     slots_json(arena, frame));
}

static json_t *heap_json(Arena *arena, const Snapshot *snapshot) {
    json_t *blocks = json_array();
    for (size_t i = 0; i < snapshot->blocks.count; i++) {
        const BlockView *block = &snapshot->blocks.items[i];
        json_t *object =
            json_pack("{sIsiso}", "block", (json_int_t)block->number, "allocated_line",
                      block->allocated_line, "freed_line", line_json(block->freed_line));
        json_object_update_new(object, value_json(arena, &block->value));
        json_array_append_new(blocks, object);
    }
    return blocks;
}

static json_t *statics_json(Arena *arena, const Snapshot *snapshot) {
    json_t *statics = json_array();
    for (size_t i = 0; i < snapshot->statics.count; i++) {
        const StaticView *view = &snapshot->statics.items[i];
        const Function *function = view->variable->function;
        json_t *object =
            json_pack("{ssso}", "region", region_name(view->variable->region), "function",
                      document_string(arena, function ? function->name : NULL));
        json_object_update_new(object, value_json(arena, &view->value));
        json_array_append_new(statics, object);
    }
    return statics;
}

json_t *report_snapshot_json(Arena *arena, const Snapshot *snapshot) {
    json_t *frames = json_array();
    for (size_t i = 0; i < snapshot->frames.count; i++) {
        json_array_append_new(frames, frame_json(arena, &snapshot->frames.items[i]));
    }
    json_t *stale = json_array();
    for (size_t i = 0; i < snapshot->stale_frames.count; i++) {
        json_t *slots = slots_json(arena, &snapshot->stale_frames.items[i]);
        json_array_extend(stale, slots);
        json_decref(slots);
    }
    json_t *registers = json_object();
    for (size_t i = 0; i < snapshot->registers.count; i++) {
        const RegisterView *view = &snapshot->registers.items[i];
        json_object_set_new(registers, view->name,
                            view->is_known ? address_json(arena, view->value) : json_null());
    }
    json_t *regions = json_object();
    for (Region region = 0; region < REGION_COUNT; region++) {
        const Extent extent = snapshot->regions[region];
        json_object_set_new(regions, region_name(region),
                            json_pack("{soso}", "start", address_json(arena, extent.start), "end",
                                      address_json(arena, extent.end)));
    }
    return json_pack("{sisisososososososo}", "format", 1, "line", snapshot->line, "frames", frames,
                     "stale_slots", stale, "heap", heap_json(arena, snapshot), "statics",
                     statics_json(arena, snapshot), "registers", registers, "regions", regions,
                     "stdout", document_string(arena, snapshot->output));
}
