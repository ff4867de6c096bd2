// Values as they lie in memory, for pictures: containers, boxes, buffers and tables.
#include "reference/swift/run/view.h"

#include "reference/machine/stack.h"

#include <inttypes.h>

enum {
    MOST_ELEMENTS = 64,
    PARTS_IN_A_LABEL = 12,
};

static const Layout word_layout = {
    .size = WORD_BYTES,
    .alignment = WORD_BYTES,
    .type = {.kind = TYPE_LONG, .size = WORD_BYTES, .alignment = WORD_BYTES}};

static Datum word_of(Address address) {
    return (Datum){&word_layout, address};
}

static const char *label(const Viewer *viewer, Datum datum) {
    Viewer brief = *viewer;
    brief.parts_left = PARTS_IN_A_LABEL;
    return swift_meaning(&brief, datum).text;
}

static void add_part(const Viewer *viewer, ValueList *parts, const char *name, Value part) {
    part.name = name;
    LIST_APPEND(viewer->arena, parts, part);
}

static Value with_parts(Value value, ValueList parts) {
    value.parts = parts.items;
    value.part_count = parts.count;
    return value;
}

// Names the local that holds a stack address.
static void find_local(const Viewer *viewer, uint64_t address, Target *target) {
    const Frame *frame = stack_frame_at(viewer->runtime->machine, address);
    const Local *local = swift_local_at(viewer->runtime, frame, address);
    if (local) {
        target->variable = local->variable;
        target->offset = address - frame->frame_pointer - (uint64_t)local->frame_offset;
        target->depth = frame->depth;
    }
}

Value swift_drawn_pointer(const Viewer *viewer, Datum word, Address address, const char *text) {
    const Runtime *runtime = viewer->runtime;
    Value value = swift_blank_value(viewer, word, VALUE_WORD, text ? text : "&_");
    if (address_tag(address) == TAG_TEMPORARY || !swift_peek(runtime, address, 0).bytes) {
        return value;
    }
    value.kind = VALUE_POINTER;
    value.integer = (int64_t)swift_machine_address(runtime, address);
    Target *target = ARENA_NEW(viewer->arena, Target);
    *target = (Target){.kind = TARGET_OBJECT, .region = REGION_STACK};
    if (address_tag(address) == TAG_STACK) {
        find_local(viewer, (uint64_t)value.integer, target);
    } else {
        const Object *object = machine_object(runtime->machine, address_tag(address));
        *target = (Target){TARGET_OBJECT, object_region(object), .offset = (uint32_t)address,
                           .variable = object_variable(object), .block = object->number};
    }
    target->name = target->variable ? target->variable->name
                   : target->block  ? string_format(viewer->arena, "block %" PRIu64, target->block)
                                    : "_";
    target->path = target->offset
                       ? string_format(viewer->arena, "%s+%" PRIu64, target->name, target->offset)
                       : target->name;
    value.target = target;
    if (!text) {
        value.text = string_format(viewer->arena, "%s%s",
                                   target->block && !target->offset ? "" : "&", target->path);
    }
    return value;
}

// NULL if the program has none.
static const Variable *find_table(const Program *program, const Layout *layout,
                                  const Declaration *protocol) {
    const SwiftCode *code = program->executable->code;
    for (; layout; layout = protocol ? layout->superclass : NULL) {
        for (size_t i = 0; i < code->statics.count; i++) {
            const TypeTable *table = code->statics.items[i].table;
            if (table && table->layout == layout && table->protocol == protocol) {
                return program->statics.items[i];
            }
        }
    }
    return NULL;
}

static Value table_pointer(const Viewer *viewer, Address at, const Layout *layout,
                           const Declaration *protocol) {
    const Program *program = viewer->runtime->machine->program;
    const Variable *table = find_table(program, layout, protocol);
    return swift_drawn_pointer(
        viewer, word_of(at), table ? (Address)static_object(program, table) << 32 : 0,
        protocol ? string_format(viewer->arena, "%s as %s", layout->name, protocol->name)
                 : layout->name);
}

static Value reference(const Viewer *viewer, Address at, const char *otherwise) {
    const Address target = swift_referent(viewer->runtime, word_of(at));
    return swift_drawn_pointer(viewer, word_of(at), target, target ? NULL : otherwise);
}

static Value drawn_container(Viewer *viewer, Datum datum) {
    const Layout *layout = datum.layout;
    const Datum held = swift_opened(viewer->runtime, datum);
    ValueList parts = {0};
    uint32_t used = WORD_BYTES;
    if (held.address != datum.address || layout->is_class_bound) {
        add_part(viewer, &parts,
                 layout->is_class_bound ? SAY_IN(viewer->arena, "part", "object")
                                        : SAY_IN(viewer->arena, "part", "box"),
                 reference(viewer, datum.address, "?"));
    } else {
        used = held.layout->size;
        add_part(viewer, &parts, SAY_IN(viewer->arena, "part", "value"), swift_drawn(viewer, held));
    }
    Address next = datum.address + (layout->is_class_bound ? WORD_BYTES : CONTAINER_BYTES);
    if (!layout->is_class_bound && !layout->is_error) {
        Value unused = swift_blank_value(
            viewer, word_of(datum.address + used), VALUE_WORD,
            SAY_COUNT(viewer->arena, CONTAINER_BYTES - used, "{count} byte", "{count} bytes"));
        unused.size = CONTAINER_BYTES - used;
        if (unused.size) {
            add_part(viewer, &parts, SAY_IN(viewer->arena, "part", "unused"), unused);
        }
        add_part(viewer, &parts, SAY_IN(viewer->arena, "part", "type"),
                 table_pointer(viewer, next, held.layout, NULL));
        next += WORD_BYTES;
    }
    for (size_t i = 0; !layout->is_error && i < layout->protocols.count; i++, next += WORD_BYTES) {
        add_part(viewer, &parts, SAY_IN(viewer->arena, "part", "witness"),
                 table_pointer(viewer, next, held.layout, layout->protocols.items[i]));
    }
    return with_parts(swift_blank_value(viewer, datum, VALUE_RECORD, "..."), parts);
}

static ValueList drawn_fields(Viewer *viewer, Datum datum, ValueList parts) {
    for (size_t i = 0; i < datum.layout->fields.count && viewer->parts_left; i++) {
        const Field *field = &datum.layout->fields.items[i];
        viewer->parts_left--;
        add_part(viewer, &parts, field->name, swift_drawn(viewer, datum_part(datum, field)));
    }
    return parts;
}

static Value drawn_case(Viewer *viewer, Datum datum) {
    const Datum payload = swift_payload(viewer->runtime, datum);
    if (!payload.layout || datum.layout->is_plain) {
        return swift_blank_value(viewer, datum, VALUE_WORD, label(viewer, datum));
    }
    if (payload.address != datum.address) {
        return swift_drawn_pointer(viewer, datum, payload.address - HEADER_BYTES,
                                   label(viewer, datum));
    }
    if (datum.layout->is_optional) {
        return swift_drawn(viewer, datum_part(payload, payload.layout->fields.items));
    }
    const uint8_t *bytes = swift_peek(viewer->runtime, datum.address, datum.layout->size).bytes;
    ValueList parts = {0};
    add_part(viewer, &parts, datum.layout->fields.items[swift_case_of(datum.layout, bytes)].name,
             swift_drawn(viewer, payload));
    return with_parts(swift_blank_value(viewer, datum, VALUE_RECORD, label(viewer, datum)), parts);
}

static Value drawn_set(Viewer *viewer, Datum datum) {
    const Runtime *runtime = viewer->runtime;
    const Layout *layout = datum.layout;
    ValueList parts = {0};
    switch (layout->kind) {
    case LAYOUT_STRING:
        return swift_drawn_pointer(viewer, datum, swift_string(runtime, datum.address).storage,
                                   label(viewer, datum));
    case LAYOUT_ENUM:
        return drawn_case(viewer, datum);
    case LAYOUT_CLASS:
    case LAYOUT_BOX:
        return reference(viewer, datum.address, "?");
    case LAYOUT_WEAK: {
        const Address target = swift_referent(runtime, datum);
        Value value = swift_drawn_pointer(viewer, datum, target, target ? NULL : "nil");
        value.text = string_format(viewer->arena, "%s (%s)", value.text,
                                   layout->is_unowned ? "unowned" : "weak");
        return value;
    }
    case LAYOUT_FUNCTION:
        add_part(
            viewer, &parts, SAY_IN(viewer->arena, "part", "code"),
            swift_blank_value(viewer, word_of(datum.address), VALUE_WORD, label(viewer, datum)));
        add_part(
            viewer, &parts, SAY_IN(viewer->arena, "part", "context"),
            reference(viewer, datum.address + WORD_BYTES,
                      word_at(swift_peek(runtime, datum.address, layout->size).bytes + WORD_BYTES,
                              WORD_BYTES)
                          ? SAY(viewer->arena, "on the stack")
                          : SAY_IN(viewer->arena, "context", "none")));
        return with_parts(swift_blank_value(viewer, datum, VALUE_RECORD, label(viewer, datum)),
                          parts);
    default:
        break;
    }
    if (layout->kind == LAYOUT_EXISTENTIAL && swift_opened(runtime, datum).layout) {
        return drawn_container(viewer, datum);
    }
    return layout_is_collection(layout)
               ? swift_drawn_pointer(viewer, datum, swift_referent(runtime, datum),
                                     label(viewer, datum))
               : swift_meaning(viewer, datum);
}

Value swift_drawn(Viewer *viewer, Datum datum) {
    const Layout *layout = datum.layout;
    if (layout_is_own_struct(layout) || layout->kind == LAYOUT_TUPLE) {
        const Value whole = swift_blank_value(viewer, datum, VALUE_RECORD, label(viewer, datum));
        return with_parts(whole, drawn_fields(viewer, datum, (ValueList){0}));
    }
    return swift_is_set(viewer, datum) ? drawn_set(viewer, datum)
                                       : swift_blank_value(viewer, datum, VALUE_UNSET, "?");
}

static Value drawn_element(Viewer *viewer, Datum element) {
    if (!element.layout->is_entry) {
        return swift_drawn(viewer, element);
    }
    const Field *fields = element.layout->fields.items;
    ValueList parts = {0};
    for (size_t i = 0; i < (fields[1].layout->size ? 2 : 1); i++) {
        add_part(viewer, &parts, fields[i].name,
                 swift_drawn(viewer, datum_part(element, &fields[i])));
    }
    return with_parts(swift_blank_value(viewer, element, VALUE_RECORD, parts.items[0].text), parts);
}

static void add_elements(Viewer *viewer, Elements elements, ValueList *parts) {
    Value contents = swift_blank_value(viewer, word_of(elements.first), VALUE_ARRAY, "...");
    ValueList items = {0};
    for (uint64_t i = 0; i < elements.count && i < MOST_ELEMENTS && viewer->parts_left; i++) {
        viewer->parts_left--;
        add_part(viewer, &items, NULL, drawn_element(viewer, element_at(elements, i)));
    }
    contents.omitted_count = elements.count - items.count;
    contents.size = elements.count * layout_stride(elements.layout);
    if (items.count) {
        add_part(viewer, parts, "", with_parts(contents, items));
    }
}

// A buffer's capacity is the allocator's affair, so it is not shown.
static void add_buffer(Viewer *viewer, Address block, const BufferHeader *header,
                       ValueList *parts) {
    const Elements elements = {block + BUFFER_HEADER_BYTES, header->count,
                               viewer->runtime->code->layouts.items[header->header.layout]};
    add_part(viewer, parts, SAY_IN(viewer->arena, "part", "count"),
             swift_blank_value(viewer, word_of(block + HEADER_BYTES), VALUE_WORD,
                               string_format(viewer->arena, "%" PRIu64, header->count)));
    if (header->header.kind == BLOCK_TEXT) {
        Text text = {.arena = viewer->arena};
        swift_write_quoted(
            &text, (StringView){STRING_HEAP, (const char *)(header + 1), (size_t)header->count, 0});
        Value contents =
            swift_blank_value(viewer, word_of(elements.first), VALUE_WORD, text_string(&text));
        contents.size = header->count;
        add_part(viewer, parts, SAY_IN(viewer->arena, "part", "text"), contents);
        return;
    }
    add_elements(viewer, elements, parts);
}

static void add_manual(Viewer *viewer, Address block, const Layout *layout, ValueList *parts) {
    const uint64_t size =
        machine_object(viewer->runtime->machine, address_tag(block))->size - HEADER_BYTES;
    add_elements(viewer, (Elements){block + HEADER_BYTES, size / layout_stride(layout), layout},
                 parts);
}

static Value drawn_block(Viewer *viewer, Address block, const Header *header) {
    static const char *const kinds[] = {"",
                                        MESSAGE("buffer"),
                                        MESSAGE("string buffer"),
                                        MESSAGE("box of a value"),
                                        MESSAGE("box of a variable"),
                                        MESSAGE("box of a case"),
                                        MESSAGE("closure context"),
                                        MESSAGE("memory from allocate")};
    const Layout *layout = viewer->runtime->code->layouts.items[header->layout];
    ValueList parts = {0};
    Value first = header->kind == BLOCK_INSTANCE
                      ? table_pointer(viewer, block, layout, NULL)
                      : swift_blank_value(viewer, word_of(block), VALUE_WORD,
                                          SAY_FROM(viewer->arena, kinds[header->kind]));
    first.size = HEADER_BYTES;
    add_part(viewer, &parts, SAY_IN(viewer->arena, "part", "header"), first);
    if (header->kind == BLOCK_BUFFER || header->kind == BLOCK_TEXT) {
        add_buffer(viewer, block, (const BufferHeader *)header, &parts);
    } else if (header->kind == BLOCK_MANUAL) {
        add_manual(viewer, block, layout, &parts);
    } else if (header->kind == BLOCK_INSTANCE || header->kind == BLOCK_CONTEXT) {
        parts = drawn_fields(
            viewer, (Datum){layout, block + (header->kind == BLOCK_CONTEXT ? HEADER_BYTES : 0)},
            parts);
    } else {
        add_part(viewer, &parts, SAY_IN(viewer->arena, "part", "value"),
                 swift_drawn(viewer, (Datum){layout, block + HEADER_BYTES}));
    }
    return with_parts(swift_blank_value(viewer, word_of(block), VALUE_RECORD, first.text), parts);
}

static Value drawn_table(Viewer *viewer, Address at, const TypeTable *table) {
    ValueList parts = {0};
    const char *kind = table->protocol      ? SAY(viewer->arena, "witness table")
                       : table->slots.count ? SAY(viewer->arena, "metadata with vtable")
                                            : SAY(viewer->arena, "metadata");
    add_part(viewer, &parts, "", swift_blank_value(viewer, word_of(at), VALUE_WORD, kind));
    for (size_t i = 0; i < table->slots.count; i++) {
        const TableSlot *slot = &table->slots.items[i];
        const char *text = slot->owner
                               ? SAY(viewer->arena, "code of {type}", WITH("type", slot->owner))
                               : SAY(viewer->arena, "its witness table");
        add_part(viewer, &parts, slot->name,
                 swift_blank_value(viewer, word_of(at + (i + 1) * WORD_BYTES), VALUE_WORD, text));
    }
    return with_parts(swift_blank_value(viewer, word_of(at), VALUE_RECORD, kind), parts);
}

bool swift_view_object(Arena *arena, const Machine *machine, const Object *object, Value *value) {
    Viewer viewer = swift_viewer(arena, machine);
    const Address address = (Address)(object - machine->objects.records) << 32;
    if (object->kind == OBJECT_BLOCK) {
        const Header *header = (const Header *)object->tracked.bytes;
        *value = object->is_dead ? swift_blank_value(&viewer, word_of(address), VALUE_UNSET, "?")
                                 : drawn_block(&viewer, address, header);
        // Of all that is freed, only an instance is something that the program knows of.
        return !object->is_dead || header->kind == BLOCK_INSTANCE;
    }
    const Static *what = &viewer.runtime->code->statics.items[object->variable->index];
    if (what->declaration) {
        *value = swift_view_value(&viewer, (Datum){what->layout, address});
        return true;
    }
    Text text = {.arena = arena};
    if (what->text) {
        swift_write_quoted(&text, (StringView){STRING_LITERAL, what->text, object->size - 1, 0});
    }
    *value = what->table
                 ? drawn_table(&viewer, address, what->table)
                 : swift_blank_value(&viewer, word_of(address), VALUE_WORD, text_string(&text));
    value->size = object->size;
    return true;
}
