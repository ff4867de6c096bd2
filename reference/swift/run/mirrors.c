// A value's parts as its mirror lists them, and as `dump` writes them, a line for each.
#include "reference/swift/run/runtime.h"

#include <inttypes.h>

typedef struct Dumper {
    Runtime *runtime;
    Text line;
    AddressList seen; // instances, each of which is shown once
} Dumper;

static void dump_value(Dumper *dumper, Datum value, const char *name, size_t indent);

static void start_line(Dumper *dumper, const char *name, size_t indent, bool has_parts) {
    text_append_repeated(&dumper->line, ' ', indent);
    text_printf(&dumper->line, "%s %s%s", has_parts ? "▿" : "-", name ? name : "",
                name ? ": " : "");
}

static void end_line(Dumper *dumper) {
    text_append(&dumper->line, "\n");
    machine_print(dumper->runtime->machine, false, dumper->line.bytes, dumper->line.length);
    dumper->line.length = 0;
}

static void write_type(Dumper *dumper, const Layout *layout) {
    if (layout->is_stand_in ||
        (layout->declaration && swift_has(layout->declaration, IS_LIBRARY))) {
        machine_fault(dumper->runtime->machine, FAULT_UNSUPPORTED,
                      "`dump` is not supported for `%s`", layout->name);
    }
    swift_choose_openly(dumper->runtime);
    text_append(&dumper->line, layout->qualified_name);
}

// False unless it has a description of its own.
static bool write_own(Dumper *dumper, Datum value) {
    const bool has = !swift_has(value.layout->declaration, IS_LIBRARY) &&
                     (value.layout->methods.items[SELECTOR_DESCRIPTION] ||
                      value.layout->methods.items[SELECTOR_DEBUG_DESCRIPTION]);
    if (has) {
        swift_reflect(dumper->runtime, &dumper->line, value);
    }
    return has;
}

static const char *field_name(Arena *arena, const Layout *layout, size_t index) {
    const Field *field = &layout->fields.items[index];
    return field->declaration ? field->declaration->name
           : field->name      ? field->name
                              : string_format(arena, ".%zu", index);
}

static void dump_fields(Dumper *dumper, Datum value, size_t first, size_t indent) {
    for (size_t i = first; i < value.layout->fields.count; i++) {
        dump_value(dumper, datum_part(value, &value.layout->fields.items[i]),
                   field_name(dumper->line.arena, value.layout, i), indent);
    }
}

static size_t inherited_fields(const Layout *layout) {
    return layout->superclass ? layout->superclass->fields.count : 0;
}

static void dump_instance(Dumper *dumper, Datum instance, size_t indent) {
    const Layout *above = instance.layout->superclass;
    if (above) {
        start_line(dumper, "super", indent, above->fields.count > inherited_fields(above));
        write_type(dumper, above);
        end_line(dumper);
        dump_instance(dumper, (Datum){above, instance.address}, indent + 2);
    }
    dump_fields(dumper, instance, inherited_fields(instance.layout), indent);
}

static void dump_reference(Dumper *dumper, Datum value, const char *name, size_t indent) {
    const Address instance = word_at(swift_bytes(dumper->runtime, value), WORD_BYTES);
    size_t number = 0;
    while (number < dumper->seen.count && dumper->seen.items[number] != instance) {
        number++;
    }
    machine_spend(dumper->runtime->machine, number / 16);
    start_line(dumper, name, indent, value.layout->fields.count > inherited_fields(value.layout));
    if (!write_own(dumper, value)) {
        write_type(dumper, value.layout);
    }
    text_printf(&dumper->line, " #%zu", number);
    end_line(dumper);
    if (number == dumper->seen.count) {
        LIST_APPEND(dumper->line.arena, &dumper->seen, instance);
        dump_instance(dumper, (Datum){value.layout, instance}, indent + 2);
    }
}

static void dump_collection(Dumper *dumper, Datum value, const char *name, size_t indent) {
    const Layout *layout = value.layout;
    const Elements elements = swift_elements(dumper->runtime, value);
    const unsigned choice = layout->kind != LAYOUT_ARRAY && elements.count > 1
                                ? swift_choose_openly(dumper->runtime)
                                : 0;
    start_line(dumper, name, indent, elements.count);
    text_printf(&dumper->line, "%" PRIu64 " %s%s", elements.count,
                layout->is_dictionary ? "key/value pair"
                : layout->is_set      ? "member"
                                      : "element",
                elements.count == 1 ? "" : "s");
    end_line(dumper);
    for (uint64_t i = 0; i < elements.count; i++) {
        const Datum element =
            element_at(elements, swift_arbitrary_order(choice, i, elements.count));
        const Field *entry = element.layout->fields.items;
        if (!layout->is_dictionary) {
            dump_value(dumper, layout->is_set ? datum_part(element, entry) : element, NULL,
                       indent + 2);
            continue;
        }
        start_line(dumper, NULL, indent + 2, true);
        text_append(&dumper->line, "(2 elements)");
        end_line(dumper);
        dump_value(dumper, datum_part(element, &entry[0]), "key", indent + 4);
        dump_value(dumper, datum_part(element, &entry[1]), "value", indent + 4);
    }
}

static void dump_case(Dumper *dumper, Datum value, const char *name, size_t indent) {
    const Layout *layout = value.layout;
    const Datum payload = swift_payload(dumper->runtime, value);
    const char *item =
        layout->fields.items[swift_case_of(layout, swift_bytes(dumper->runtime, value))].name;
    start_line(dumper, name, indent, payload.layout);
    if (layout->is_optional) {
        swift_reflect(dumper->runtime, &dumper->line, value);
    } else if (!write_own(dumper, value)) {
        write_type(dumper, layout);
        text_printf(&dumper->line, ".%s", item);
    }
    end_line(dumper);
    if (payload.layout) {
        const Field *first = payload.layout->fields.items;
        dump_value(dumper,
                   payload.layout->fields.count == 1 && !first->name ? datum_part(payload, first)
                                                                     : payload,
                   item, indent + 2);
    }
}

static void dump_opened(Dumper *dumper, Datum value, const char *name, size_t indent) {
    const Layout *layout = value.layout;
    if (layout->kind == LAYOUT_CLASS) {
        dump_reference(dumper, value, name, indent);
    } else if (layout_is_collection(layout)) {
        dump_collection(dumper, value, name, indent);
    } else if (layout->kind == LAYOUT_ENUM) {
        dump_case(dumper, value, name, indent);
    } else if (layout->kind == LAYOUT_WEAK) {
        const Datum strong = swift_scratch(dumper->runtime, layout->element);
        swift_load_weak(dumper->runtime, strong, value);
        dump_value(dumper, strong, name, indent);
        swift_destroy(dumper->runtime, strong);
    } else {
        start_line(dumper, name, indent, layout->fields.count);
        if (layout->kind == LAYOUT_TUPLE) {
            text_printf(&dumper->line, "(%zu element%s)", layout->fields.count,
                        layout->fields.count == 1 ? "" : "s");
        } else if (layout->kind == LAYOUT_METATYPE) {
            machine_fault(dumper->runtime->machine, FAULT_UNSUPPORTED,
                          "`dump` is not supported for a type");
        } else if (layout->kind != LAYOUT_STRUCT || layout->range_operator) {
            swift_reflect(dumper->runtime, &dumper->line, value);
        } else if (!write_own(dumper, value)) {
            write_type(dumper, layout);
        }
        end_line(dumper);
        dump_fields(dumper, value, 0, indent + 2);
    }
}

static void dump_value(Dumper *dumper, Datum value, const char *name, size_t indent) {
    Runtime *runtime = dumper->runtime;
    const uint32_t top = runtime->temporary_top;
    swift_enter_value(runtime);
    value = swift_opened(runtime, value);
    if (value.layout) {
        dump_opened(dumper, value, name, indent);
    }
    runtime->value_depth--;
    runtime->temporary_top = top;
}

// The arguments are the value, whether it has a name, and the name.
static void dump(const BuiltinCall *call) {
    Arena *arena = call->runtime->machine->arena;
    Dumper dumper = {call->runtime, {.arena = arena}, {0}};
    const StringView name = builtin_text(call, 2);
    dump_value(&dumper, builtin_argument(call, 0),
               *builtin_bytes(call, 1) ? string_copy(arena, name.bytes, name.length) : NULL, 0);
}

// The value whose fields a mirror lists, from `first` on.
static Datum reflected(const BuiltinCall *call, size_t *first) {
    Datum value = swift_opened(call->runtime, builtin_argument(call, 0));
    const Layout *layout = value.layout;
    const bool has_fields = layout->kind == LAYOUT_TUPLE ||
                            ((layout->kind == LAYOUT_STRUCT || layout->kind == LAYOUT_CLASS) &&
                             !swift_has(layout->declaration, IS_LIBRARY));
    if (!has_fields && !layout_is_primitive(layout)) {
        machine_fault(call->runtime->machine, FAULT_UNSUPPORTED,
                      "the children of a mirror of `%s` are not supported", layout->name);
    }
    *first = inherited_fields(layout);
    value.address = layout->kind == LAYOUT_CLASS
                        ? word_at(swift_bytes(call->runtime, value), WORD_BYTES)
                        : value.address;
    return value;
}

static void count_children(const BuiltinCall *call) {
    size_t first;
    const Datum value = reflected(call, &first);
    builtin_give(call, value.layout->fields.count - first);
}

// Gives a tuple of its name and its value.
static void give_child(const BuiltinCall *call) {
    Runtime *runtime = call->runtime;
    size_t index;
    const Datum whole = reflected(call, &index);
    index += (size_t)builtin_integer(call, 1);
    const char *name = field_name(runtime->machine->arena, whole.layout, index);
    const Field *parts = call->result.layout->fields.items;
    swift_make_string(runtime, call->result.address, name, strlen(name));
    const Datum child = datum_part(whole, &whole.layout->fields.items[index]);
    if (child.layout->kind == LAYOUT_WEAK) {
        machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                      "a mirror of a weak or unowned property is not supported");
    }
    swift_cast(runtime, datum_part(call->result, &parts[1]), child);
}

const Builtin swift_mirror_builtins[] = {
    {"dump", dump, 0},
    {"countChildren", count_children, 0},
    {"child", give_child, 0},
    {0},
};
