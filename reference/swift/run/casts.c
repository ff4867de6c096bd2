// Casts, which follow a value's type as the program runs.
#include "reference/swift/run/runtime.h"

static bool inherits(const Layout *layout, const Layout *ancestor) {
    return layout == ancestor || (layout->kind == LAYOUT_CLASS && layout->superclass &&
                                  inherits(layout->superclass, ancestor));
}

static bool fits_existential(const Layout *held, const Layout *existential) {
    bool fits = existential->superclass
                    ? inherits(held, existential->superclass)
                    : !existential->is_class_bound || held->kind == LAYOUT_CLASS;
    for (size_t i = 0; fits && i < existential->protocols.count; i++) {
        fits = held->kind != LAYOUT_EXISTENTIAL &&
               swift_listed(&held->protocols, existential->protocols.items[i]);
    }
    return fits;
}

static void box_into(Runtime *runtime, Datum container, Datum value) {
    const Address box =
        swift_allocate(runtime, BLOCK_VALUE_BOX, value.layout, HEADER_BYTES + value.layout->size);
    swift_copy(runtime, (Datum){value.layout, box + HEADER_BYTES}, value.address);
    put_word(swift_bytes(runtime, container), box);
}

static void erase(Runtime *runtime, Datum container, Datum value) {
    memset(swift_bytes(runtime, container), 0, container.layout->size);
    if (layout_fits_inline(value.layout) && !container.layout->is_error) {
        swift_copy(runtime, (Datum){value.layout, container.address}, value.address);
    } else {
        box_into(runtime, container, value);
    }
    if (!container.layout->is_class_bound && !container.layout->is_error) {
        put_word(swift_bytes(runtime, container) + CONTAINER_BYTES,
                 LEAST_REFERENCE + value.layout->index);
    }
}

void swift_unshare(Runtime *runtime, Datum existential) {
    if (existential.layout->kind != LAYOUT_EXISTENTIAL) {
        return;
    }
    const Datum held = swift_opened(runtime, existential);
    const Address box = held.address - HEADER_BYTES;
    if (held.layout && held.address != existential.address && !swift_is_unique(runtime, box)) {
        swift_note_copy(runtime);
        box_into(runtime, existential, held);
        swift_release(runtime, box);
    }
}

static Datum wrapped(Datum optional) {
    return (Datum){layout_wrapped(optional.layout), optional.address};
}

static size_t optional_depth(const Layout *layout) {
    return layout->is_optional ? 1 + optional_depth(layout_wrapped(layout)) : 0;
}

static bool is_nil(Runtime *runtime, Datum value) {
    return value.layout->is_optional && !swift_case_of(value.layout, swift_bytes(runtime, value));
}

static bool cast_to_optional(Runtime *runtime, Datum to, Datum from) {
    const bool maps = optional_depth(from.layout) >= optional_depth(to.layout);
    const bool has_value = !maps || !is_nil(runtime, from);
    if (has_value && !swift_cast(runtime, wrapped(to), maps ? wrapped(from) : from)) {
        return false;
    }
    swift_set_case(to.layout, swift_bytes(runtime, to), has_value);
    return true;
}

static bool cast_array(Runtime *runtime, Datum to, Datum from) {
    const Elements source = swift_elements(runtime, from);
    // An array of a subclass serves as it is.
    if (inherits(source.layout, to.layout->element)) {
        swift_copy(runtime, to, from.address);
        return true;
    }
    swift_make_array(runtime, to, source.count);
    const Elements target = swift_elements(runtime, to);
    for (uint64_t i = 0; i < source.count; i++) {
        if (!swift_cast(runtime, element_at(target, i), element_at(source, i))) {
            swift_destroy(runtime, to);
            return false;
        }
    }
    return true;
}

static bool cast_tuple(Runtime *runtime, Datum to, Datum from) {
    const Field *fields = to.layout->fields.items;
    size_t done = 0;
    while (done < to.layout->fields.count &&
           swift_cast(runtime, datum_part(to, &fields[done]),
                      datum_part(from, &from.layout->fields.items[done]))) {
        done++;
    }
    for (size_t i = 0; done < to.layout->fields.count && i < done; i++) {
        swift_destroy(runtime, datum_part(to, &fields[i]));
    }
    return done == to.layout->fields.count;
}

// Foundation casts between its own classes and the standard types.
static bool is_bridged(const Layout *object, const Layout *value) {
    return object->kind == LAYOUT_CLASS && swift_has(object->declaration, IS_LIBRARY) &&
           value->kind != LAYOUT_CLASS && value->declaration &&
           swift_has(value->declaration, IS_LIBRARY);
}

static bool cast_opened(Runtime *runtime, Datum to, Datum from) {
    if (inherits(from.layout, to.layout)) {
        swift_copy(runtime, to, from.address);
        return true;
    }
    if (to.layout->is_optional) {
        return cast_to_optional(runtime, to, from);
    }
    if (to.layout->kind == LAYOUT_EXISTENTIAL && fits_existential(from.layout, to.layout)) {
        erase(runtime, to, from);
        return true;
    }
    if (from.layout->is_optional) {
        return !is_nil(runtime, from) && swift_cast(runtime, to, wrapped(from));
    }
    if ((to.layout->is_dictionary && from.layout->is_dictionary) ||
        (to.layout->is_set && from.layout->is_set) ||
        (to.layout->is_class_bound && !to.layout->protocols.count) ||
        is_bridged(from.layout, to.layout) || is_bridged(to.layout, from.layout) ||
        (to.layout->kind == LAYOUT_FUNCTION && from.layout->kind == LAYOUT_FUNCTION)) {
        machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                      "a cast from `%s` to `%s` is not supported", from.layout->name,
                      to.layout->name);
    }
    if (to.layout->kind != from.layout->kind) {
        return false;
    }
    if (to.layout->kind == LAYOUT_METATYPE) {
        const Layout *type =
            swift_layout_named(runtime, word_at(swift_bytes(runtime, from), WORD_BYTES));
        const Layout *wanted = to.layout->element;
        swift_copy(runtime, to, from.address);
        return type && (inherits(type, wanted) ||
                        (wanted->kind == LAYOUT_EXISTENTIAL && fits_existential(type, wanted)));
    }
    if (to.layout->kind == LAYOUT_TUPLE) {
        return to.layout->fields.count == from.layout->fields.count &&
               cast_tuple(runtime, to, from);
    }
    return to.layout->kind == LAYOUT_ARRAY && cast_array(runtime, to, from);
}

bool swift_cast(Runtime *runtime, Datum to, Datum from) {
    swift_enter_value(runtime);
    const bool is_wrapped = to.layout->is_optional && wrapped(to).layout == from.layout;
    const Datum opened =
        from.layout == to.layout || is_wrapped ? from : swift_opened(runtime, from);
    const bool succeeds = opened.layout && cast_opened(runtime, to, opened);
    runtime->value_depth--;
    return succeeds;
}
