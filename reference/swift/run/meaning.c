// Values as a Swift programmer would write them.
#include "reference/swift/run/view.h"

#include <inttypes.h>

enum {
    MOST_PARTS = 1024, // in one value, at all levels together
    MOST_PARTS_IN_TEXT = 32,
    DEEPEST = 16,
    LONGEST_STRING = 4096,
};

Viewer swift_viewer(Arena *arena, const Machine *machine) {
    return (Viewer){.arena = arena, .runtime = machine->engine_state, .parts_left = MOST_PARTS};
}

uint64_t swift_machine_address(const Runtime *runtime, Address address) {
    const Machine *machine = runtime->machine;
    const uint32_t tag = address_tag(address);
    if (tag == TAG_STACK) {
        return machine->stack.top - (swift_stack_address(machine, machine->stack.top) - address);
    }
    return tag == TAG_TEMPORARY ? 0 : machine_object(machine, tag)->start + (uint32_t)address;
}

bool swift_is_set(const Viewer *viewer, Datum datum) {
    const TrackedBytes tracked = swift_peek(viewer->runtime, datum.address, datum.layout->size);
    if (!tracked.bytes || !datum.layout->size) {
        return !datum.layout->size;
    }
    return viewer->is_all_set ||
           (address_tag(datum.address) == TAG_TEMPORARY && !viewer->is_being_built) ||
           (*tracked.states != BYTE_UNSET && *tracked.states != BYTE_RELEASED);
}

Value swift_blank_value(const Viewer *viewer, Datum datum, ValueKind kind, const char *text) {
    return (Value){.kind = kind,
                   .type = &datum.layout->type,
                   .text = text,
                   .address = swift_machine_address(viewer->runtime, datum.address),
                   .size = datum.layout->size,
                   .is_abstract = true};
}

Address swift_referent(const Runtime *runtime, Datum reference) {
    const uint8_t *bytes = swift_peek(runtime, reference.address, WORD_BYTES).bytes;
    const uint64_t word = bytes ? word_at(bytes, WORD_BYTES - 1) : 0;
    const Address target =
        reference.layout->kind == LAYOUT_WEAK ? swift_weak_target(runtime, word) : word;
    return swift_header(runtime, target) ? target : 0;
}

// Something that no student could write down, or that has no one order.
static Value unwritable(const Viewer *viewer, Datum datum, const char *text) {
    Value value = swift_blank_value(viewer, datum, VALUE_WORD, text);
    value.is_arbitrary = true;
    return value;
}

static void set_parts(const Viewer *viewer, Value *value, ValueList parts, const char *opening,
                      const char *closing) {
    Text text = {.arena = viewer->arena};
    text_append(&text, opening);
    size_t shown = 0;
    for (; shown < parts.count && shown < MOST_PARTS_IN_TEXT; shown++) {
        const Value *part = &parts.items[shown];
        text_printf(&text, "%s%s%s%s", shown ? ", " : "", part->name ? part->name : "",
                    part->name ? ": " : "", part->text);
    }
    text_printf(&text, "%s%s",
                shown < parts.count || value->omitted_count ? (shown ? ", ..." : "...") : "",
                closing);
    value->text = text_string(&text);
    value->parts = parts.items;
    value->part_count = parts.count;
}

// `tag` is the name before the brackets.
static Value record_meaning(Viewer *viewer, Datum datum, const char *tag) {
    Value value = swift_blank_value(viewer, datum, VALUE_RECORD, NULL);
    ValueList parts = {0};
    bool is_set = !datum.layout->size;
    for (size_t i = 0; i < datum.layout->fields.count && viewer->parts_left; i++) {
        const Field *field = &datum.layout->fields.items[i];
        viewer->parts_left--;
        Value part = swift_meaning(viewer, datum_part(datum, field));
        part.name = field->name;
        is_set |= part.size && part.kind != VALUE_UNSET;
        LIST_APPEND(viewer->arena, &parts, part);
    }
    value.omitted_count = datum.layout->fields.count - parts.count;
    value.word = tag;
    set_parts(viewer, &value, parts, string_format(viewer->arena, "%s(", tag), ")");
    return is_set || value.omitted_count ? value
                                         : swift_blank_value(viewer, datum, VALUE_UNSET, "?");
}

static Value collection_meaning(Viewer *viewer, Datum datum) {
    const bool is_array = datum.layout->kind == LAYOUT_ARRAY;
    const Elements elements = swift_elements(viewer->runtime, datum);
    ValueList parts = {0};
    for (uint64_t i = 0; i < elements.count && viewer->parts_left; i++) {
        const Datum element = element_at(elements, i);
        const Field *entry = element.layout->fields.items;
        viewer->parts_left--;
        Value part = swift_meaning(
            viewer, is_array ? element : datum_part(element, &entry[datum.layout->is_dictionary]));
        part.name = datum.layout->is_dictionary
                        ? swift_meaning(viewer, datum_part(element, entry)).text
                        : NULL;
        LIST_APPEND(viewer->arena, &parts, part);
    }
    Value value = swift_blank_value(viewer, datum, VALUE_ARRAY, NULL);
    value.omitted_count = elements.count - parts.count;
    set_parts(viewer, &value, parts, "[",
              datum.layout->is_dictionary && !elements.count ? ":]" : "]");
    return is_array ? value : unwritable(viewer, datum, value.text);
}

static Value case_meaning(Viewer *viewer, Datum datum, const uint8_t *bytes) {
    const Layout *layout = datum.layout;
    const Datum payload = swift_payload(viewer->runtime, datum);
    if (layout->is_optional) {
        return payload.layout
                   ? swift_meaning(viewer, datum_part(payload, payload.layout->fields.items))
                   : swift_blank_value(viewer, datum, VALUE_WORD, "nil");
    }
    const char *name = layout->fields.count
                           ? layout->fields.items[bytes ? swift_case_of(layout, bytes) : 0].name
                           : "";
    name = string_format(viewer->arena, ".%s", name);
    return payload.layout ? record_meaning(viewer, payload, name)
                          : swift_blank_value(viewer, datum, VALUE_WORD, name);
}

static Value number_meaning(const Viewer *viewer, Datum datum, const uint8_t *bytes) {
    const Layout *layout = datum.layout;
    Value value = swift_blank_value(
        viewer, datum, layout->kind == LAYOUT_REAL ? VALUE_FLOATING : VALUE_INTEGER, NULL);
    Text text = {.arena = viewer->arena};
    if (layout->kind == LAYOUT_REAL) {
        value.real = swift_real(layout, bytes);
    } else {
        value.integer = swift_integer(layout, bytes);
    }
    swift_write_number(&text, layout, bytes);
    value.text = text_string(&text);
    return value;
}

static Value string_meaning(const Viewer *viewer, Datum datum) {
    StringView string = swift_string(viewer->runtime, datum.address);
    if (string.length > LONGEST_STRING) {
        return unwritable(viewer, datum,
                          SAY_COUNT(viewer->arena, string.length, "({count} byte of text)",
                                    "({count} bytes of text)"));
    }
    Text text = {.arena = viewer->arena};
    swift_write_quoted(&text, string);
    Value value = swift_blank_value(viewer, datum, VALUE_WORD, text_string(&text));
    value.word = string_copy(viewer->arena, string.bytes, string.length);
    return value;
}

static Value struct_meaning(Viewer *viewer, Datum datum) {
    const Layout *layout = datum.layout;
    if (layout->is_dictionary || layout->is_set) {
        return collection_meaning(viewer, datum);
    }
    if (!swift_has(layout->declaration, IS_LIBRARY)) {
        return record_meaning(viewer, datum, layout->declaration->name);
    }
    if (layout->is_pointer) {
        const uint8_t *bytes = swift_peek(viewer->runtime, datum.address, WORD_BYTES).bytes;
        return unwritable(viewer, datum,
                          string_format(viewer->arena, "0x%" PRIx64, word_at(bytes, WORD_BYTES)));
    }
    if (!layout->range_operator) {
        return unwritable(viewer, datum,
                          layout->is_stand_in ? SAY(viewer->arena, "(a sequence)") : layout->name);
    }
    const char *lower = swift_meaning(viewer, datum_part(datum, &layout->fields.items[0])).text;
    const char *upper = swift_meaning(viewer, datum_part(datum, &layout->fields.items[1])).text;
    return unwritable(viewer, datum,
                      string_format(viewer->arena, "%s%s%s", lower, layout->range_operator, upper));
}

static Value set_meaning(Viewer *viewer, Datum datum) {
    const Runtime *runtime = viewer->runtime;
    const uint8_t *bytes = swift_peek(runtime, datum.address, datum.layout->size).bytes;
    switch (datum.layout->kind) {
    case LAYOUT_INTEGER:
    case LAYOUT_BOOL:
    case LAYOUT_REAL:
        return number_meaning(viewer, datum, bytes);
    case LAYOUT_STRING:
        return string_meaning(viewer, datum);
    case LAYOUT_ARRAY:
        return collection_meaning(viewer, datum);
    case LAYOUT_STRUCT:
        return struct_meaning(viewer, datum);
    case LAYOUT_TUPLE:
        return record_meaning(viewer, datum, "");
    case LAYOUT_ENUM:
        return case_meaning(viewer, datum, bytes);
    case LAYOUT_FUNCTION: {
        const uint64_t index = word_at(bytes, WORD_BYTES) - LEAST_REFERENCE;
        const char *name = index < runtime->code->routines.count
                               ? runtime->code->routines.items[index]->declaration->name
                               : "";
        return unwritable(viewer, datum, *name ? name : "closure");
    }
    case LAYOUT_METATYPE: {
        const Layout *type = swift_layout_named(runtime, word_at(bytes, WORD_BYTES));
        return unwritable(viewer, datum,
                          string_format(viewer->arena, "%s.self", type ? type->name : "?"));
    }
    default:
        break;
    }
    if (datum.layout->kind == LAYOUT_EXISTENTIAL && !datum.layout->is_class_bound) {
        const Datum held = swift_opened(runtime, datum);
        return held.layout ? swift_meaning(viewer, held)
                           : swift_blank_value(viewer, datum, VALUE_UNSET, "?");
    }
    const Header *header = swift_header(runtime, swift_referent(runtime, datum));
    return header ? unwritable(viewer, datum, runtime->code->layouts.items[header->layout]->name)
                  : swift_blank_value(viewer, datum, VALUE_WORD, "nil");
}

Value swift_meaning(Viewer *viewer, Datum datum) {
    const Layout *layout = datum.layout;
    const bool has_parts = layout->kind == LAYOUT_TUPLE || layout_is_own_struct(layout);
    if (!has_parts && !swift_is_set(viewer, datum)) {
        return swift_blank_value(viewer, datum, VALUE_UNSET, "?");
    }
    if (viewer->depth == DEEPEST) {
        return unwritable(viewer, datum, "...");
    }
    viewer->depth++;
    Value value = set_meaning(viewer, datum);
    viewer->depth--;
    value.address = swift_machine_address(viewer->runtime, datum.address);
    value.size = layout->size;
    return value;
}

Value swift_view_value(Viewer *viewer, Datum datum) {
    Viewer drawer = *viewer;
    Value value = swift_meaning(viewer, datum);
    Value *drawn = ARENA_NEW(viewer->arena, Value);
    *drawn = swift_drawn(&drawer, datum);
    value.drawn = drawn;
    return value;
}
