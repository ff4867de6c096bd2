// Values as print and string interpolation write them.
#include "reference/swift/run/runtime.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// The fewest digits that give the same number back; with an exponent where not every integer can
// be held, and below 0.0001.
static void write_real(Text *text, double real, bool is_float) {
    if (!isfinite(real)) {
        text_append(text, isnan(real) ? "nan" : real < 0 ? "-inf" : "inf");
        return;
    }
    char digits[40];
    int precision = -1;
    do {
        snprintf(digits, sizeof digits, "%.*e", ++precision, real);
    } while ((is_float ? strtof(digits, NULL) : strtod(digits, NULL)) != real);
    const int exponent = (int)strtol(strchr(digits, 'e') + 1, NULL, 10);
    if (exponent < -4 || fabs(real) > (is_float ? 0x1p24 : 0x1p53)) {
        text_append(text, digits);
    } else {
        text_printf(text, "%.*f", precision > exponent ? precision - exponent : 1,
                    strtod(digits, NULL));
    }
}

void swift_write_number(Text *text, const Layout *layout, const uint8_t *bytes) {
    if (layout->kind == LAYOUT_REAL) {
        write_real(text, swift_real(layout, bytes), layout->size == sizeof(float));
    } else if (layout->kind == LAYOUT_BOOL) {
        text_append(text, *bytes ? "true" : "false");
    } else if (layout->is_signed) {
        text_printf(text, "%" PRId64, swift_integer(layout, bytes));
    } else {
        text_printf(text, "%" PRIu64, word_at(bytes, layout->size));
    }
}

static void write_escaped(Text *text, StringView string) {
    static const char special[] = "\n\t\r\"'\\";
    for (size_t i = 0; i < string.length; i++) {
        const uint8_t byte = (uint8_t)string.bytes[i];
        const char *found = strchr(special, byte);
        if (found) {
            text_printf(text, "\\%c", "ntr\"'\\0"[found - special]);
        } else if (byte < ' ' || byte == 0x7f) {
            text_printf(text, "\\u{%02X}", byte);
        } else {
            text_append_bytes(text, &byte, 1);
        }
    }
}

void swift_write_quoted(Text *text, StringView string) {
    text_append(text, "\"");
    write_escaped(text, string);
    text_append(text, "\"");
}

typedef struct Writer {
    Runtime *runtime;
    Text *text;
} Writer;

// Inside another value, strings are quoted and types carry their module's name.
static void write_value(const Writer *writer, Datum value, bool is_nested);

static void write_name(const Writer *writer, const Layout *layout, bool is_qualified) {
    if (layout->is_stand_in) {
        machine_fault(writer->runtime->machine, FAULT_UNSUPPORTED,
                      "printing the type of a lazy sequence or a view is not supported");
    }
    if (is_qualified && layout->names_module) {
        swift_choose_openly(writer->runtime);
    }
    text_append(writer->text, is_qualified ? layout->qualified_name : layout->printed_name);
}

static void write_fields(const Writer *writer, Datum value) {
    text_append(writer->text, "(");
    for (size_t i = 0; i < value.layout->fields.count; i++) {
        const Field *field = &value.layout->fields.items[i];
        text_printf(writer->text, "%s%s%s", i ? ", " : "",
                    field->declaration ? field->declaration->name
                    : field->name      ? field->name
                                       : "",
                    field->name ? ": " : "");
        write_value(writer, datum_part(value, field), true);
    }
    text_append(writer->text, ")");
}

static void write_collection(const Writer *writer, Datum value, bool is_nested) {
    const Layout *layout = value.layout;
    const bool is_array = layout->kind == LAYOUT_ARRAY;
    const Elements elements = swift_elements(writer->runtime, value);
    const unsigned choice =
        !is_array && elements.count > 1 ? swift_choose_openly(writer->runtime) : 0;
    text_append(writer->text, layout->is_set && is_nested ? "Set([" : "[");
    for (uint64_t i = 0; i < elements.count; i++) {
        const Datum element =
            element_at(elements, swift_arbitrary_order(choice, i, elements.count));
        const Field *entry = element.layout->fields.items;
        text_append(writer->text, i ? ", " : "");
        write_value(writer, is_array ? element : datum_part(element, &entry[0]), true);
        if (layout->is_dictionary) {
            text_append(writer->text, ": ");
            write_value(writer, datum_part(element, &entry[1]), true);
        }
    }
    text_append(writer->text, layout->is_dictionary && !elements.count ? ":]"
                              : layout->is_set && is_nested            ? "])"
                                                                       : "]");
}

static void write_case(const Writer *writer, Datum value, bool is_nested) {
    const Layout *layout = value.layout;
    const Datum payload = swift_payload(writer->runtime, value);
    if (layout->is_optional) {
        text_append(writer->text, payload.layout ? "Optional" : "nil");
    } else if (layout->fields.count) {
        if (is_nested) {
            write_name(writer, layout, true);
            text_append(writer->text, ".");
        }
        text_append(
            writer->text,
            layout->fields.items[swift_case_of(layout, swift_bytes(writer->runtime, value))].name);
    }
    if (payload.layout) {
        write_fields(writer, payload);
    }
}

static void write_struct(const Writer *writer, Datum value, bool is_nested) {
    const Layout *layout = value.layout;
    if (layout->is_dictionary || layout->is_set) {
        write_collection(writer, value, is_nested);
    } else if (layout->range_operator) {
        text_printf(writer->text, "%s%s", is_nested ? layout->declaration->name : "",
                    is_nested ? "(" : "");
        write_value(writer, datum_part(value, &layout->fields.items[0]), is_nested);
        text_append(writer->text, layout->range_operator);
        write_value(writer, datum_part(value, &layout->fields.items[1]), is_nested);
        text_append(writer->text, is_nested ? ")" : "");
    } else if (!swift_has(layout->declaration, IS_LIBRARY) || layout->declaration->is_exact) {
        write_name(writer, layout, is_nested);
        write_fields(writer, value);
    } else {
        machine_fault(writer->runtime->machine, FAULT_UNSUPPORTED,
                      "printing a `%s` is not supported; if it is a sequence, make an Array or a "
                      "String of it",
                      layout->name);
    }
}

static void write_by_program(const Writer *writer, Datum value, const Routine *thunk) {
    Runtime *runtime = writer->runtime;

    const Datum string = swift_scratch(runtime, thunk->result);
    const Datum self = swift_scratch(runtime, thunk->result);
    put_word(swift_bytes(runtime, self), value.address);
    swift_call_back(runtime, thunk, &self.address, string.address);
    const StringView view = swift_string(runtime, string.address);
    text_append_bytes(writer->text, view.bytes, view.length);
    swift_destroy(runtime, string);
}

static void write_opened(const Writer *writer, Datum value, bool is_nested) {
    Runtime *runtime = writer->runtime;
    const Layout *layout = value.layout;
    const uint8_t *bytes = swift_bytes(runtime, value);
    switch (layout->kind) {
    case LAYOUT_INTEGER:
    case LAYOUT_BOOL:
    case LAYOUT_REAL:
        if (layout->is_stand_in) {
            machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                          "printing a Decimal is not supported");
        }
        swift_write_number(writer->text, layout, bytes);
        break;
    case LAYOUT_STRING: {
        const StringView string = swift_string(runtime, value.address);
        machine_spend(runtime->machine, string.length / 16);
        if (is_nested) {
            swift_write_quoted(writer->text, string);
        } else {
            text_append_bytes(writer->text, string.bytes, string.length);
        }
        break;
    }
    case LAYOUT_ARRAY:
        write_collection(writer, value, is_nested);
        break;
    case LAYOUT_STRUCT:
        write_struct(writer, value, is_nested);
        break;
    case LAYOUT_TUPLE:
        write_fields(writer, value);
        break;
    case LAYOUT_ENUM:
        write_case(writer, value, is_nested);
        break;
    case LAYOUT_CLASS:
        if (swift_has(layout->declaration, IS_LIBRARY)) {
            write_struct(writer, value, is_nested);
        }
        write_name(writer, layout, true);
        break;
    case LAYOUT_METATYPE:
        layout = swift_layout_named(runtime, word_at(bytes, WORD_BYTES));
        write_name(writer, layout ? layout : value.layout, is_nested);
        break;
    case LAYOUT_WEAK: {
        const Datum strong = swift_scratch(runtime, layout->element);
        swift_load_weak(runtime, strong, value);
        write_value(writer, strong, is_nested);
        swift_destroy(runtime, strong);
        break;
    }
    default:
        text_append(writer->text, "(Function)");
    }
}

static void write_value(const Writer *writer, Datum value, bool is_nested) {
    Runtime *runtime = writer->runtime;
    const uint32_t top = runtime->temporary_top;
    swift_enter_value(runtime);
    value = swift_opened(runtime, value);
    const Routine *plain = value.layout ? value.layout->methods.items[SELECTOR_DESCRIPTION] : NULL;
    const Routine *debugging =
        value.layout ? value.layout->methods.items[SELECTOR_DEBUG_DESCRIPTION] : NULL;
    if (plain || debugging) {
        write_by_program(writer, value, debugging && (is_nested || !plain) ? debugging : plain);
    } else if (value.layout) {
        write_opened(writer, value, is_nested);
    }
    runtime->value_depth--;
    runtime->temporary_top = top;
}

void swift_describe(Runtime *runtime, Text *text, Datum value) {
    write_value(&(Writer){runtime, text}, value, false);
}

void swift_reflect(Runtime *runtime, Text *text, Datum value) {
    write_value(&(Writer){runtime, text}, value, true);
}
