#include "reference/conventions/rules.h"

#include "reference/base/bounds.h"
#include "reference/base/text.h"
#include "reference/conventions/frame.h"
#include "reference/conventions/passing.h"

#include <inttypes.h>

typedef struct Writer {
    Arena *arena;
    const Convention *convention;
    const FrameShape *shape;
    unsigned topics;
    unsigned kinds;
    StringList sentences;
} Writer;

PRINTF_LIKE(2, 3) static void say(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *sentence = string_vformat(writer->arena, format, arguments);
    va_end(arguments);
    LIST_APPEND(writer->arena, &writer->sentences, sentence);
}

static void say_each(Writer *writer, const char *const *sentences) {
    for (; *sentences; sentences++) {
        say(writer, "%s", *sentences);
    }
}

static void state_types(Writer *writer) {
    static const char *const names[] = {
        [TYPE_BOOL] = "_Bool",     [TYPE_CHAR] = "char",     [TYPE_SHORT] = "short",
        [TYPE_INT] = "int",        [TYPE_LONG] = "long",     [TYPE_LONG_LONG] = "long long",
        [TYPE_FLOAT] = "float",    [TYPE_DOUBLE] = "double", [TYPE_LONG_DOUBLE] = "long double",
        [TYPE_POINTER] = "pointer"};
    Text sizes = {.arena = writer->arena};
    Text exceptions = {.arena = writer->arena};
    for (TypeKind kind = TYPE_BOOL; kind <= TYPE_POINTER; kind++) {
        if (!(writer->kinds & 1U << kind)) {
            continue;
        }
        const ScalarLayout scalar = writer->convention->model.scalars[kind];
        text_printf(&sizes, "%s%s %d", sizes.length ? ", " : "", names[kind], scalar.size);
        if (scalar.alignment != scalar.size) {
            text_printf(&exceptions, "%s%s to %d", exceptions.length ? ", " : ", except ",
                        names[kind], scalar.alignment);
        }
    }
    say(writer, "Sizes in bytes: %s. A word is %" PRIu64 " bytes.", text_string(&sizes),
        writer->convention->word_size);
    say(writer,
        "Each of these types is aligned to its size%s. An array is aligned like its element, and "
        "an enum is like an int.",
        text_string(&exceptions));
}

static void state_records(Writer *writer) {
    say(writer, "A struct's members lie in declaration order going up, each at the next multiple "
                "of its alignment; a union's all start at 0. A struct or union is aligned like its "
                "most aligned member, and its size is rounded up to a multiple of that.");
}

static void state_bit_fields(Writer *writer) {
    const BitFieldRule rule = writer->convention->model.bit_fields;
    if (rule == BIT_FIELDS_MICROSOFT) {
        say(writer,
            "A bit-field starts a new unit, with the size and alignment of its type, unless "
            "it fits in the rest of the unit before it and their types are the same size. "
            "Units fill from the lowest bit, and a width of 0 ends one.");
        return;
    }
    say(writer,
        "A bit-field takes the next free bits, lowest first. It moves up to the next multiple of "
        "its type's alignment if its width is 0, or if it would not fit in an aligned object of "
        "its type. %s bit-field's type counts towards the struct's alignment.",
        rule == BIT_FIELDS_ARM ? "Every" : "A named");
}

static void state_passing(Writer *writer) {
    const PassingRules *rules = writer->convention->passing;
    const FrameShape *shape = writer->shape;
    if (rules->argument_sentences) {
        say_each(writer, rules->argument_sentences);
        if (writer->topics & RULES_WIDE_VALUES) {
            say_each(writer, rules->wide_sentences);
        }
    } else {
        say(writer, "Every argument goes on the stack, a struct as a whole copy.");
    }
    say(writer,
        "Stack arguments are pushed %s, so the first has the %s address. Each takes a whole number "
        "of %" PRIu64 "-byte slots and starts at the lowest byte of them.",
        shape->pushes_left_to_right ? "left to right" : "right to left",
        shape->pushes_left_to_right ? "highest" : "lowest", shape->argument_slot_size);
    if (shape->shadow_size) {
        say(writer,
            "Below the stack arguments, and counted with them, every call has %" PRIu64
            " bytes of shadow space: a word for each register position, the first lowest.",
            shape->shadow_size);
    }
    if (frame_has_field(shape, FIELD_RESULT)) {
        say(writer, "The result comes back in the frame, in slots like an argument's. A void "
                    "function has none.");
    } else {
        say_each(writer, rules->result_sentences);
    }
}

static const char *field_words(FrameField field) {
    static const char *const words[] = {[FIELD_ARGUMENTS] = "the stack arguments",
                                        [FIELD_RESULT] = "the result",
                                        [FIELD_RETURN_ADDRESS] = "the return address",
                                        [FIELD_SAVED_FRAME_POINTER] = "the saved FP",
                                        [FIELD_LOCALS] = "the locals",
                                        [FIELD_RESERVED] = "a reserved word"};
    return words[field];
}

static void state_fields(Writer *writer) {
    const FrameShape *shape = writer->shape;
    Text fields = {.arena = writer->arena};
    for (size_t i = 0; i < shape->field_count; i++) {
        text_printf(&fields, "%s%s", i ? ", " : "", field_words(shape->fields[i]));
    }
    say(writer,
        "The stack grows down. From high addresses to low, a frame holds %s. The return address "
        "and the saved FP take %" PRIu64 " bytes each.",
        text_string(&fields), writer->convention->word_size);
    if (writer->topics & RULES_VARIADIC &&
        (shape->fields[0] != FIELD_ARGUMENTS || shape->pushes_left_to_right)) {
        say(writer, "Arguments that match a \"...\" lie above all of these, the first lowest.");
    }
}

// The offsets of the two links, if no field whose size varies lies between them and FP.
static const char *fixed_offsets(const Writer *writer) {
    const Type word = {.kind = TYPE_LONG_DOUBLE, .size = 16, .alignment = 1};
    const Type none = {.kind = TYPE_VOID};
    const Type *const several[] = {&word, &word, &word, &word, &word, &word, &word, &word, &word};
    const FrameRequest empty = {.result = &none};
    const FrameRequest full = {.result = &word,
                               .arguments = several,
                               .argument_count = COUNT_OF(several),
                               .named_count = COUNT_OF(several),
                               .locals = several,
                               .local_count = 1};
    const FrameLayout small = convention_lay_out_frame(writer->arena, writer->convention, &empty);
    const FrameLayout large = convention_lay_out_frame(writer->arena, writer->convention, &full);
    if (small.return_address_offset != large.return_address_offset ||
        small.saved_frame_pointer_offset != large.saved_frame_pointer_offset) {
        return "";
    }
    return string_format(writer->arena,
                         " So the return address is at FP%+" PRId64
                         " and the saved FP at FP%+" PRId64 ".",
                         small.return_address_offset, small.saved_frame_pointer_offset);
}

static const char *anchor_words(const Writer *writer) {
    const FrameField anchor = writer->shape->fields[writer->shape->anchor];
    if (anchor == FIELD_LOCALS) {
        return string_format(writer->arena, "the top %" PRIu64 "-byte slot of the locals",
                             frame_first_slot_size(writer->convention));
    }
    if (anchor == FIELD_ARGUMENTS || anchor == FIELD_RESULT) {
        return string_format(writer->arena, "the low end of %s (even if that field is empty)",
                             field_words(anchor));
    }
    return anchor == FIELD_RESERVED ? "the highest reserved word" : field_words(anchor);
}

static void state_frame_pointer(Writer *writer) {
    const int64_t offset = writer->shape->anchor_offset;
    const char *name = writer->convention->frame_pointer_name;
    const char *distance =
        offset ? string_format(writer->arena, "%" PRId64 " bytes %s", offset < 0 ? -offset : offset,
                               offset < 0 ? "below" : "above")
               : "at";
    say(writer, "FP%s points %s %s.%s",
        string_equal(name, "fp") ? "" : string_format(writer->arena, " (%s)", name), distance,
        anchor_words(writer), fixed_offsets(writer));
}

static void state_locals(Writer *writer) {
    const FrameShape *shape = writer->shape;
    const bool is_above = frame_field_index(shape, FIELD_LOCALS) < shape->anchor;
    const char *slots = shape->local_slot_size > 1
                            ? string_format(writer->arena, " and of %" PRIu64 ", the slot size",
                                            shape->local_slot_size)
                            : "";
    say(writer,
        "Locals, those of inner blocks too, lie in declaration order going down, and none shares "
        "space. Each lies wholly below the one before, at the highest place whose distance from %s "
        "is a multiple of its alignment%s. Together they are padded to a multiple of %" PRIu64
        " bytes.",
        is_above ? "the top of the locals" : "FP", slots,
        frame_first_slot_size(writer->convention));
    if (!writer->convention->passing->argument_sentences) {
        return;
    }
    say(writer,
        "A parameter that arrives whole on the stack stays there.%s Any other is copied "
        "into the frame, as if declared, in order, before the first local. The address for "
        "a result is given no local.",
        shape->shadow_size ? " One that arrives whole in a register lives in its shadow word."
                           : "");
}

static void state_padding(Writer *writer) {
    const uint64_t alignment = writer->shape->stack_alignment;
    if (alignment > smaller(writer->shape->argument_slot_size, writer->convention->word_size) ||
        alignment > frame_first_slot_size(writer->convention)) {
        say(writer,
            "Padding at the top of a frame rounds the stack arguments up to a multiple of %" PRIu64
            " bytes, and padding at the bottom does the same for the whole frame.",
            alignment);
    }
    say(writer,
        "A frame is every byte from the caller's SP down to the callee's SP, stack arguments "
        "included.");
    if (writer->topics & RULES_OVER_ALIGNED) {
        say(writer,
            "If a local is aligned to more than %d, the caller's SP, FP and SP each move down to a "
            "multiple of that alignment.",
            FRAME_ORDINARY_ALIGNMENT);
    }
}

static void state_frame(Writer *writer) {
    state_fields(writer);
    state_frame_pointer(writer);
    state_locals(writer);
    state_padding(writer);
}

static void state_addresses(Writer *writer) {
    const uint64_t top = writer->convention->stack_top;
    say(writer,
        "SP is 0x%" PRIx64 " (%" PRIu64 ") before the first function's frame is built. SP is "
        "always the address of the lowest byte in use.",
        top, top);
}

StringList convention_rules(Arena *arena, const Convention *convention, unsigned topics,
                            unsigned kinds) {
    static const struct {
        RuleTopic topic;
        void (*state)(Writer *writer);
    } parts[] = {
        {RULES_TYPES, state_types},           {RULES_RECORDS, state_records},
        {RULES_BIT_FIELDS, state_bit_fields}, {RULES_PASSING, state_passing},
        {RULES_FRAME, state_frame},           {RULES_ADDRESSES, state_addresses},
    };
    Writer writer = {.arena = arena,
                     .convention = convention,
                     .shape = &convention->frame,
                     .topics = topics,
                     .kinds = kinds};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (topics & parts[i].topic) {
            parts[i].state(&writer);
        }
    }
    return writer.sentences;
}
