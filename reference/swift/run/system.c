// The builtins that belong to no one type: input, output, traps, chance and identity.
#include "reference/swift/run/runtime.h"

static void print(const BuiltinCall *call) {
    Runtime *runtime = call->runtime;
    const size_t count = call->instruction->arguments.count - 2;
    const size_t start = runtime->scratch.length;
    for (size_t i = 0; i < count || !i; i++) {
        if (count) {
            (call->variant ? swift_reflect : swift_describe)(runtime, &runtime->scratch,
                                                             builtin_argument(call, i));
        }
        const StringView after = builtin_text(call, i + 1 < count ? count : count + 1);
        text_append_bytes(&runtime->scratch, after.bytes, after.length);
        // Describing the next item may print too, if the program has code for that.
        if (i + 1 >= count || runtime->code->has_descriptions) {
            machine_print(runtime->machine, false, text_string(&runtime->scratch) + start,
                          runtime->scratch.length - start);
            runtime->scratch.length = start;
        }
    }
}

// With its end of line, so it is empty only at the end of the input.
static void read_line(const BuiltinCall *call) {
    Runtime *runtime = call->runtime;
    const RunOptions *options = machine_options(runtime->machine);
    const SourceFile input = options->fetch_input ? *options->fetch_input(options->input_context)
                                                  : (SourceFile){.text = options->input,
                                                                 .length = options->input_length};
    const size_t left = input.length - runtime->input_read;
    const char *rest = left ? input.text + runtime->input_read : "";
    const char *end = memchr(rest, '\n', left);
    const size_t length = end ? (size_t)(end - rest) + 1 : left;
    swift_make_string(runtime, call->result.address, rest, length);
    runtime->input_read += length;
}

static void trap(const BuiltinCall *call) {
    const StringView message = builtin_text(call, 0);
    machine_fault(call->runtime->machine, (FaultKind)call->variant, "%.*s", (int)message.length,
                  message.bytes);
}

static void end_run(const BuiltinCall *call) {
    machine_exit(call->runtime->machine, (int)builtin_integer(call, 0) & UINT8_MAX);
}

static void choose(const BuiltinCall *call) {
    builtin_give(call, swift_choose_openly(call->runtime) % 2);
}

// A few more runs could not show that a key is safe from chance, so they all end at the first draw.
static void draw(const BuiltinCall *call) {
    Runtime *runtime = call->runtime;
    if (swift_choose_openly(runtime)) {
        machine_fault(runtime->machine, FAULT_UNSUPPORTED,
                      "a key that may depend on chance or on the time is not supported");
    }
    // SplitMix64.
    uint64_t bits = ++runtime->draws * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    builtin_give(call, bits ^ bits >> 31);
}

// As NSError numbers an error: a struct or a class is 1, and cases with payloads come first.
static void error_code(const BuiltinCall *call) {
    const Layout *layout = builtin_argument(call, 0).layout;
    if (layout->declaration && layout->declaration->raw_type &&
        string_equal(layout->declaration->raw_type->declaration->name, "Int")) {
        machine_fault(call->runtime->machine, FAULT_UNSUPPORTED,
                      "the `localizedDescription` of an error with a number as its raw value is "
                      "not supported");
    }
    const bool is_enum = layout->kind == LAYOUT_ENUM;
    const size_t own = is_enum ? swift_case_of(layout, builtin_bytes(call, 0)) : 0;
    const Field *cases = layout->fields.items;
    uint64_t code = !is_enum;
    for (size_t i = 0; is_enum && i < layout->fields.count; i++) {
        code += !cases[i].layout == !cases[own].layout ? i < own : cases[i].layout != NULL;
    }
    builtin_give(call, code);
}

static void begin(const BuiltinCall *call) {
    swift_header(call->runtime, word_at(builtin_bytes(call, 0), WORD_BYTES))->is_begun = true;
}

static void identical(const BuiltinCall *call) {
    builtin_give(call, (word_at(builtin_bytes(call, 0), WORD_BYTES) ==
                        word_at(builtin_bytes(call, 1), WORD_BYTES)) == call->variant);
}

static void is_unique(const BuiltinCall *call) {
    builtin_give(call, swift_is_unique(call->runtime, word_at(builtin_bytes(call, 0), WORD_BYTES)));
}

const Builtin swift_system_builtins[] = {
    {"print", print, 0},
    {"debugPrint", print, true},
    {"readLine", read_line, 0},
    {"abort", trap, FAULT_ABORT},
    {"outOfBounds", trap, FAULT_OUT_OF_BOUNDS},
    {"unsupported", trap, FAULT_UNSUPPORTED},
    {"exit", end_run, 0},
    {"choose", choose, 0},
    {"random", draw, 0},
    {"errorCode", error_code, 0},
    {"begin", begin, 0},
    {"identical", identical, true},
    {"distinct", identical, false},
    {"isUnique", is_unique, 0},
    {0},
};
