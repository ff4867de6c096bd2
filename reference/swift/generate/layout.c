// Sizes and offsets, by the rules of Swift's type layout on a 64-bit machine.
#include "reference/swift/generate/generator.h"

enum {
    MOST_LAYOUTS = 5000,
    LARGEST_VALUE = 1 << 16,
};

static const Spare reference_spare = {0, WORD_BYTES, 0, LEAST_REFERENCE};

SourcePosition swift_blame(const Generator *generator) {
    const Routine *routine = generator->routine;
    return routine && swift_has(routine->declaration, IS_LIBRARY) ? routine->position
                                                                  : generator->position;
}

SwiftType *swift_concrete(Generator *generator, SwiftType *type) {
    const Binding *bindings = generator->routine ? generator->routine->bindings : NULL;
    return swift_resolved(generator->checker, swift_substitute(generator->checker, type, bindings));
}

static Layout *add_layout(Generator *generator, LayoutKind kind, const char *name) {
    if (generator->code->layouts.count == MOST_LAYOUTS) {
        REFUSE(generator, swift_blame(generator), "the program uses more than %d types",
               MOST_LAYOUTS);
    }
    Layout *layout = ARENA_NEW(generator->arena, Layout);
    *layout = (Layout){.kind = kind,
                       .index = (uint32_t)generator->code->layouts.count,
                       .name = name,
                       .position = swift_blame(generator)};
    LIST_APPEND(generator->arena, &generator->code->layouts, layout);
    return layout;
}

static void set_words(Layout *layout, uint32_t count) {
    layout->size = count * WORD_BYTES;
    layout->alignment = WORD_BYTES;
    layout->spare = reference_spare;
}

// The machine's own kind of type, by which frames are laid out and values are read by others.
static Layout *finished(Generator *generator, Layout *layout) {
    static const TypeKind integers[] = {
        [1] = TYPE_CHAR, [2] = TYPE_SHORT, [4] = TYPE_INT, [8] = TYPE_LONG};
    Type *type = &layout->type;
    *type = (Type){.kind = TYPE_STRUCT,
                   .alias = layout->name,
                   .size = layout->size,
                   .alignment = layout->alignment};
    if (layout->kind == LAYOUT_INTEGER) {
        type->kind = integers[layout->size];
        type->is_unsigned = !layout->is_signed;
    } else if (layout->kind == LAYOUT_BOOL || layout->kind == LAYOUT_REAL) {
        type->kind = layout->kind == LAYOUT_BOOL ? TYPE_BOOL
                     : layout->size == 4         ? TYPE_FLOAT
                                                 : TYPE_DOUBLE;
    } else {
        type->record = ARENA_NEW(generator->arena, Record);
        *type->record = (Record){.tag = layout->name,
                                 .is_complete = true,
                                 .size = layout_stride(layout),
                                 .alignment = layout->alignment};
    }
    return layout;
}

// Unlike in C, a field takes only its size, so the next may lie in its tail padding.
static uint32_t add_field(Generator *generator, Layout *whole, Field field, uint32_t end) {
    const Layout *part = field.layout;
    field.offset = (uint32_t)align_up(end, part->alignment);
    LIST_APPEND(generator->arena, &whole->fields, field);
    if (field.offset + part->size > LARGEST_VALUE) {
        REFUSE(generator, swift_blame(generator), "`%s` is larger than %d bytes", whole->name,
               LARGEST_VALUE);
    }
    if (whole->kind != LAYOUT_CLASS) {
        whole->alignment = part->alignment > whole->alignment ? part->alignment : whole->alignment;
        whole->is_plain &= part->is_plain;
        whole->is_pinned |= part->is_pinned;
        whole->is_uncertain |= part->is_uncertain;
        if (part->spare.count > whole->spare.count) {
            whole->spare = part->spare;
            whole->spare.offset += field.offset;
        }
    }
    return field.offset + part->size;
}

static uint32_t add_properties(Generator *generator, Layout *layout, uint32_t end) {
    const Declaration *type = layout->declaration;
    const Binding *bindings = swift_owner_bindings(generator->checker, layout->source, type);
    for (size_t i = 0; i < type->members.count; i++) {
        Declaration *member = type->members.items[i];
        if (swift_is_field(member)) {
            const SourcePosition position = generator->position;
            swift_check_signature(generator->checker, member);
            generator->position = swift_has(member, IS_LIBRARY) ? position : member->position;
            Layout *part = swift_storage_layout(
                generator, member, swift_substitute(generator->checker, member->type, bindings));
            end = add_field(generator, layout,
                            (Field){member->label ? member->label : member->name, part, 0, member},
                            end);
            generator->position = position;
        }
    }
    return end;
}

static void lay_out_record(Generator *generator, Layout *layout) {
    const SwiftType *type = layout->source;
    layout->alignment = 1;
    layout->is_plain = true;
    if (layout->kind == LAYOUT_STRUCT) {
        layout->size = add_properties(generator, layout, 0);
        return;
    }
    for (size_t i = 0; i < type->items.count; i++) {
        const Field field = {type->labels ? type->labels[i] : NULL,
                             swift_layout(generator, type->items.items[i]), 0, NULL};
        layout->size = add_field(generator, layout, field, layout->size);
    }
}

static void lay_out_primitive(Layout *layout) {
    static const struct {
        const char *builtin;
        LayoutKind kind;
        uint32_t size;
        bool is_signed;
    } primitives[] = {
        {"int8", LAYOUT_INTEGER, 1, true},    {"int16", LAYOUT_INTEGER, 2, true},
        {"int32", LAYOUT_INTEGER, 4, true},   {"int64", LAYOUT_INTEGER, 8, true},
        {"uint8", LAYOUT_INTEGER, 1, false},  {"uint16", LAYOUT_INTEGER, 2, false},
        {"uint32", LAYOUT_INTEGER, 4, false}, {"uint64", LAYOUT_INTEGER, 8, false},
        {"real32", LAYOUT_REAL, 4, false},    {"real64", LAYOUT_REAL, 8, false},
        {"bool", LAYOUT_BOOL, 1, false},      {"string", LAYOUT_STRING, 16, false},
        {"array", LAYOUT_ARRAY, 8, false},
    };
    size_t i = 0;
    while (i + 1 < COUNT_OF(primitives) &&
           !string_equal(primitives[i].builtin, layout->declaration->builtin)) {
        i++;
    }
    layout->kind = primitives[i].kind;
    layout->size = primitives[i].size;
    layout->alignment = layout->size < WORD_BYTES ? layout->size : WORD_BYTES;
    layout->is_signed = primitives[i].is_signed;
    layout->is_plain = layout->kind < LAYOUT_STRING;
    layout->spare = layout->kind == LAYOUT_ARRAY ? reference_spare
                    : layout->kind == LAYOUT_STRING
                        ? (Spare){SMALL_STRING_BYTES, 1, 1, 63}
                        : (Spare){0, 1, 2, layout->kind == LAYOUT_BOOL ? 254 : 0};
}

static void lay_out_existential(Generator *generator, Layout *layout) {
    Checker *checker = generator->checker;
    const DeclarationList *protocols = &layout->source->protocols;
    for (size_t i = 0; i < protocols->count; i++) {
        if (swift_has_witness_table(checker, protocols->items[i])) {
            LIST_APPEND(generator->arena, &layout->protocols, protocols->items[i]);
        }
    }
    layout->is_class_bound =
        swift_adopts(checker, layout->source, swift_library(checker, "AnyObject"));
    layout->is_error =
        protocols->count == 1 && protocols->items[0] == swift_library(checker, "Error");
    set_words(layout, layout->is_error
                          ? 1
                          : (layout->is_class_bound ? 1 : 4) + (uint32_t)layout->protocols.count);
    layout->spare.offset = layout->is_class_bound || layout->is_error ? 0 : CONTAINER_BYTES;
    layout->superclass =
        layout->source->base ? swift_layout(generator, layout->source->base) : NULL;
}

static void lay_out_nominal(Generator *generator, Layout *layout) {
    Checker *checker = generator->checker;
    const Declaration *type = layout->declaration = layout->source->declaration;
    layout->is_optional = swift_is(checker, layout->source, "Optional");
    layout->is_dictionary = swift_is(checker, layout->source, "Dictionary");
    layout->is_set = swift_is(checker, layout->source, "Set");
    layout->is_entry = swift_is(checker, layout->source, "_Entry");
    layout->range_operator = swift_is(checker, layout->source, "Range")         ? "..<"
                             : swift_is(checker, layout->source, "ClosedRange") ? "..."
                                                                                : NULL;
    layout->is_uncertain |= swift_has(type, IS_LIBRARY) && !type->builtin && !type->is_exact;
    layout->protocols = swift_protocols(checker, layout->source);
    if (type->builtin) {
        lay_out_primitive(layout);
    } else if (type->kind == DECLARATION_CLASS) {
        layout->kind = LAYOUT_CLASS;
        set_words(layout, 1);
    } else if (type->kind == DECLARATION_ENUM) {
        layout->kind = LAYOUT_ENUM;
        swift_lay_out_enum(generator, layout);
    } else {
        lay_out_record(generator, layout);
    }
    layout->is_pointer = swift_listed(&layout->protocols, swift_library(checker, "_Pointer"));
    if (layout->is_pointer) {
        layout->spare = (Spare){0, WORD_BYTES, 0, 1};
    }
}

static void note_names(Checker *checker, Layout *layout, SwiftType *type) {
    type = swift_resolved(checker, type);
    const Declaration *named = type->protocols.count ? type->protocols.items[0] : type->declaration;
    layout->names_module |= named && !swift_has(named, IS_LIBRARY);
    layout->is_stand_in |= named && swift_has(named, IS_LIBRARY) && *named->name == '_';
    if (type->base) {
        note_names(checker, layout, type->base);
    }
    for (size_t i = 0; i < type->items.count; i++) {
        note_names(checker, layout, type->items.items[i]);
    }
}

Layout *swift_layout(Generator *generator, SwiftType *type) {
    Checker *checker = generator->checker;
    type = swift_concrete(generator, type);
    type = type->kind == SWIFT_INOUT ? swift_resolved(checker, type->base) : type;
    swift_limit_type(checker, type, swift_blame(generator));
    const char *key = swift_spell(checker, type, generator->code->module_name);
    Layout *layout = table_get_string(&generator->layouts, key);
    if (layout && !layout->type.alias) {
        REFUSE(generator, swift_blame(generator), "the value type `%s` contains itself",
               layout->name);
    }
    if (layout) {
        return layout;
    }
    layout = add_layout(generator, LAYOUT_STRUCT, swift_type_name(checker, type));
    layout->source = type;
    layout->printed_name = swift_spell(checker, type, "");
    layout->qualified_name = key;
    note_names(checker, layout, type);
    table_put_string(&generator->layouts, key, layout);
    if (++generator->layout_depth > SWIFT_MOST_NESTING) {
        REFUSE(generator, swift_blame(generator), "values nest more than %d deep",
               SWIFT_MOST_NESTING);
    }
    if (type->kind == SWIFT_NOMINAL) {
        lay_out_nominal(generator, layout);
    } else if (type->kind == SWIFT_TUPLE) {
        layout->kind = LAYOUT_TUPLE;
        lay_out_record(generator, layout);
    } else if (type->kind == SWIFT_EXISTENTIAL) {
        layout->kind = LAYOUT_EXISTENTIAL;
        lay_out_existential(generator, layout);
    } else if (type->kind == SWIFT_FUNCTION) {
        layout->kind = LAYOUT_FUNCTION;
        set_words(layout, 2);
    } else if (type->kind == SWIFT_METATYPE) {
        layout->kind = LAYOUT_METATYPE;
        layout->is_plain = layout->is_uncertain = true;
        set_words(layout, 1);
    } else {
        DOUBT(generator, swift_blame(generator), "the type `%s` cannot be inferred", layout->name);
    }
    generator->layout_depth--;
    return finished(generator, layout);
}

Layout *swift_library_layout(Generator *generator, const char *name) {
    const char *key = string_format(generator->arena, "Swift.%s", name);
    Layout *layout = table_get_string(&generator->layouts, key);
    return layout ? layout : swift_layout(generator, swift_named(generator->checker, name, NULL));
}

// The one layout of that kind around the element.
static Layout *wrapper(Generator *generator, LayoutKind kind, bool is_unowned, Layout *element,
                       bool *is_new) {
    const char *key = string_format(generator->arena, "%d %d %u", (int)kind, is_unowned,
                                    (unsigned)element->index);
    Layout *layout = table_get_string(&generator->layouts, key);
    *is_new = !layout;
    if (!layout) {
        layout = add_layout(generator, kind, element->name);
        layout->element = element;
        layout->is_unowned = is_unowned;
        table_put_string(&generator->layouts, key, layout);
        set_words(layout, 1);
    }
    return layout;
}

Layout *swift_storage_layout(Generator *generator, const Declaration *variable, SwiftType *type) {
    Layout *strong = swift_layout(generator, type);
    if (!swift_has(variable, IS_WEAK | IS_UNOWNED)) {
        return strong;
    }
    bool is_new;
    Layout *weak =
        wrapper(generator, LAYOUT_WEAK, swift_has(variable, IS_UNOWNED), strong, &is_new);
    weak->size = strong->size;
    weak->is_plain = true;
    weak->is_pinned = !weak->is_unowned;

    weak->spare = weak->is_unowned ? strong->spare : (Spare){0};
    return is_new ? finished(generator, weak) : weak;
}

Layout *swift_box_layout(Generator *generator, Layout *element) {
    bool is_new;
    Layout *box = wrapper(generator, LAYOUT_BOX, false, element, &is_new);
    return is_new ? finished(generator, box) : box;
}

Layout *swift_indirect_layout(Generator *generator, SwiftType *payload) {
    Layout *box = add_layout(generator, LAYOUT_BOX, swift_type_name(generator->checker, payload));
    box->source = payload;
    set_words(box, 1);
    return finished(generator, box);
}

Layout *swift_context_layout(Generator *generator, const Routine *routine) {
    Layout *context = add_layout(generator, LAYOUT_TUPLE, routine->declaration->name);
    context->alignment = 1;
    context->is_plain = true;
    for (size_t i = 0; i < routine->declaration->captures.count; i++) {
        Declaration *variable = routine->declaration->captures.items[i];
        Layout *part = swift_storage_layout(generator, variable, variable->type);
        if (swift_has(variable, IS_BOXED)) {
            part = swift_box_layout(generator, part);
        } else if (swift_has(variable, IS_MUTABLE)) {
            part = swift_library_layout(generator, "UInt");
        }
        context->size = add_field(generator, context, (Field){variable->name, part, 0, variable},
                                  context->size);
    }
    return finished(generator, context);
}

Layout *swift_completed(Generator *generator, Layout *layout) {
    if (layout->is_complete) {
        return layout;
    }
    layout->is_complete = true;
    if (layout->kind == LAYOUT_ARRAY) {
        layout->element = swift_layout(generator, layout->source->items.items[0]);
    } else if (layout->kind == LAYOUT_METATYPE) {
        layout->element = swift_layout(generator, layout->source->base);
    } else if (layout->kind == LAYOUT_BOX && layout->source) {
        layout->element = swift_layout(generator, layout->source);
    } else if (layout->kind == LAYOUT_CLASS) {
        SwiftType *above = swift_superclass(generator->checker, layout->source);
        layout->superclass =
            above ? swift_completed(generator, swift_layout(generator, above)) : NULL;
        for (size_t i = 0; above && i < layout->superclass->fields.count; i++) {
            LIST_APPEND(generator->arena, &layout->fields, layout->superclass->fields.items[i]);
        }
        layout->instance_size = add_properties(
            generator, layout, above ? layout->superclass->instance_size : HEADER_BYTES);
    }
    return layout;
}
