// Finding what a name stands for, and where that lies.
#include "reference/base/ascii.h"
#include "reference/base/message.h"
#include "reference/machine/stack.h"
#include "reference/swift/facts.h"
#include "reference/swift/parse/lexer.h"
#include "reference/swift/run/view.h"

#include <stdlib.h>

#define AMBIGUOUS "several variables have that name; write function.name, global.name or name@LINE"

typedef struct Meaning {
    const Variable *variable;
    const char *steps; // what follows the variable's name
} Meaning;

typedef struct Finder {
    Arena *arena;
    const Program *program;
    const char *path; // the name, less any `contents of`
    bool wants_contents;
    bool wants_value;
    LIST_OF(Meaning) meanings;
    const Variable *variable; // of the meaning in use
    const char *steps;
    SwiftThing *thing;
    const char *problem;
    bool is_seen;
} Finder;

// What follows the name at the start of the text; NULL if the text starts with something else.
static const char *after(const char *text, const char *name) {
    return string_starts_with(text, name) && !swift_is_name_byte(text[strlen(name)])
               ? text + strlen(name)
               : NULL;
}

static void consider(Finder *finder, const Variable *variable, const char *text) {
    const char *rest = text ? after(text, variable->name) : NULL;
    if (rest && *rest == '@') {
        char *end;
        rest = strtol(rest + 1, &end, 10) == variable->position.line ? end : NULL;
    }
    if (rest && (!*rest || *rest == '.' || *rest == '[' || *rest == '!')) {
        finder->variable = variable;
        finder->steps = rest;
        LIST_APPEND(finder->arena, &finder->meanings, (Meaning){variable, rest});
    }
}

static const char *past_prefix(const char *text, const char *name) {
    const char *rest = after(text, name);
    return rest && *rest == '.' ? rest + 1 : NULL;
}

static void find_variable(Finder *finder) {
    const Program *program = finder->program;
    for (size_t i = 0; i < program->statics.count; i++) {
        const Variable *variable = program->statics.items[i];
        if (!variable->is_literal && !variable->is_table) {
            consider(finder, variable, finder->path);
            consider(finder, variable, past_prefix(finder->path, "global"));
        }
    }
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.items[i];
        for (size_t j = 0; j < function->variables.count; j++) {
            consider(finder, function->variables.items[j], finder->path);
            consider(finder, function->variables.items[j],
                     past_prefix(finder->path, function->name));
        }
    }
    if (!finder->meanings.count) {
        finder->problem =
            "the program has no such variable, function or table; write x, f.x, contents of x, "
            "Dog.speak, Dog metadata, Dog vtable, or Dog as Pet for a witness table";
    }
}

// False unless the name is that of a function or a table, which need no run.
static bool find_fixed(const Finder *finder) {
    const Program *program = finder->program;
    const SwiftCode *code = program->executable->code;
    const Function *function = program_find_function(program, finder->path);
    if (function && !function->is_library) {
        *finder->thing =
            (SwiftThing){.location = {REGION_CODE, .function = function, .is_alive = true},
                         .holder = SAY(finder->arena, "the program's code"),
                         .form = FORM_CODE};
        return true;
    }
    for (size_t i = 0; i < program->statics.count; i++) {
        const Variable *variable = program->statics.items[i];
        const TypeTable *table = code->statics.items[i].table;
        const char *rest =
            table ? after(finder->path, table->protocol ? variable->name : table->layout->name)
                  : NULL;
        if (rest && (table->protocol ? !*rest || string_equal(rest, " witness table")
                                     : string_equal(rest, " metadata") ||
                                           (table->slots.count && string_equal(rest, " vtable")))) {
            *finder->thing = (SwiftThing){
                .location = {variable->region, .variable = variable, .is_alive = true},
                .holder = SAY(finder->arena, "the program's static data"),
                .form = FORM_TABLE,
                .open_region = table->layout->source->items.count
                                   ? "a generic type's tables may be built as the program runs"
                                   : NULL,
            };
            return true;
        }
    }
    return false;
}

// A captured variable is also found through a closure's frame, after its own has gone.
static Datum find_root(const Finder *finder, const Runtime *runtime) {
    const Machine *machine = runtime->machine;
    const Variable *variable = finder->variable;
    if (!variable->function) {
        return (Datum){runtime->code->statics.items[variable->index].layout,
                       (Address)static_object(machine->program, variable) << 32};
    }
    for (const Frame *frame = machine->frame; frame != machine->stack.frames; frame--) {
        const Routine *routine = swift_routine_of(runtime, frame);
        for (size_t i = 0; !frame->function->is_library && i < routine->locals.count; i++) {
            const Local *local = &routine->locals.items[i];
            const Declaration *declaration = local->declaration;
            const bool is_captured = local->holding != HOLDS_VALUE && !local->variable &&
                                     declaration->position.line == variable->position.line &&
                                     declaration->position.column == variable->position.column;
            const Datum datum = local->variable == variable || is_captured
                                    ? swift_local_value(runtime, frame, local)
                                    : (Datum){0};
            if (datum.layout && swift_has(declaration, IS_PERHAPS_BOXED) &&
                !swift_has(declaration, IS_SURELY_BOXED)) {
                finder->thing->open_region = "the compiler may or may not box a variable whose "
                                             "closure is not returned or stored";
            }
            if (datum.layout) {
                return datum;
            }
        }
        if (frame->function == variable->function) {
            break;
        }
    }
    return (Datum){0};
}

static Datum unwrapped(const Runtime *runtime, Datum datum) {
    while (datum.layout && datum.layout->is_optional) {
        const Datum payload = swift_payload(runtime, datum);
        datum = payload.layout ? datum_part(payload, payload.layout->fields.items) : payload;
    }
    return datum;
}

static bool is_reference(const Layout *layout) {
    return layout->kind == LAYOUT_CLASS || layout->kind == LAYOUT_WEAK || layout->is_class_bound;
}

// What has the members: the value itself, the value in a container, or an instance.
static Datum entered(const Runtime *runtime, Datum datum) {
    datum = unwrapped(runtime, datum);
    datum = datum.layout && !is_reference(datum.layout) ? swift_opened(runtime, datum) : datum;
    if (!datum.layout || !is_reference(datum.layout)) {
        return datum;
    }
    const Address instance = swift_referent(runtime, datum);
    const Header *header = swift_header(runtime, instance);
    return (Datum){header ? runtime->code->layouts.items[header->layout] : NULL, instance};
}

static Datum take_step(const Runtime *runtime, Datum whole, const char **step) {
    char *end;
    const long number = strtol(*step + 1, &end, 10);
    const bool is_numbered = ascii_is_digit((*step)[1]);
    if (**step == '[' && is_numbered && *end == ']' && whole.layout->kind == LAYOUT_ARRAY) {
        const Elements elements = swift_elements(runtime, whole);
        *step = end + 1;
        return (uint64_t)number < elements.count ? element_at(elements, (uint64_t)number)
                                                 : (Datum){0};
    }
    for (size_t i = 0;
         **step == '.' && whole.layout->kind != LAYOUT_ENUM && i < whole.layout->fields.count;
         i++) {
        const Field *field = &whole.layout->fields.items[i];
        const char *rest =
            is_numbered ? ((size_t)number == i && whole.layout->kind == LAYOUT_TUPLE ? end : NULL)
            : field->name && *field->name != '_' ? after(*step + 1, field->name)
                                                 : NULL;
        if (rest) {
            *step = rest;
            return datum_part(whole, field);
        }
    }
    return (Datum){0};
}

static Datum follow_steps(const Finder *finder, const Runtime *runtime, Datum datum) {
    for (const char *step = finder->steps; datum.layout && *step;) {
        if (*step == '!') {
            step++;
            datum = unwrapped(runtime, datum);
        } else {
            datum = entered(runtime, datum);
            datum = datum.layout ? take_step(runtime, datum, &step) : datum;
        }
    }
    return datum;
}

static void place(const Finder *finder, const Runtime *runtime, Address address) {
    static const char *const blocks[] = {
        MESSAGE("a class instance"),          MESSAGE("a collection's buffer"),
        MESSAGE("a string's buffer"),         MESSAGE("an existential's box"),
        MESSAGE("a captured variable's box"), MESSAGE("an indirect case's box"),
        MESSAGE("a closure's context"),       MESSAGE("memory from allocate")};
    SwiftThing *thing = finder->thing;
    const uint32_t tag = address_tag(address);
    const Object *object = machine_object(runtime->machine, tag);
    thing->location.region = tag >= TAG_STACK ? REGION_STACK : object_region(object);
    if (tag >= TAG_STACK) {
        const Frame *frame =
            stack_frame_at(runtime->machine, swift_machine_address(runtime, address));
        thing->holder = frame ? SAY(finder->arena, "the frame of {function}",
                                    WITH("function", frame->function->name))
                              : SAY(finder->arena, "a temporary");
    } else if (object->kind == OBJECT_BLOCK) {
        thing->holder =
            SAY_FROM(finder->arena, blocks[((const Header *)object->tracked.bytes)->kind]);
    } else {
        thing->holder = object->variable->is_literal
                            ? SAY(finder->arena, "the program's constant data")
                            : SAY(finder->arena, "a global");
    }
}

// Sets the form, and returns the address of the contents; 0 if there are none.
static Address classify(SwiftThing *thing, const Runtime *runtime, Datum datum) {
    const Layout *layout = datum.layout;
    if (!layout || is_reference(layout)) {
        const Address instance = layout ? swift_referent(runtime, datum) : 0;
        thing->form = instance ? FORM_OBJECT : FORM_NIL;
        return instance;
    }
    if (layout->kind == LAYOUT_STRING) {
        const StringView string = swift_string(runtime, datum.address);
        thing->form = string.form == STRING_SMALL  ? FORM_SMALL
                      : string.form == STRING_HEAP ? FORM_HEAP
                                                   : FORM_LITERAL;
        return string.storage ? string.storage : datum.address;
    }
    if (layout_is_collection(layout)) {
        const Address buffer = swift_referent(runtime, datum);
        thing->form = buffer ? FORM_BUFFER : FORM_EMPTY;
        return buffer;
    }
    if (layout->kind == LAYOUT_FUNCTION) {
        const Address context =
            swift_referent(runtime, (Datum){layout, datum.address + WORD_BYTES});
        const Header *header = swift_header(runtime, context);
        thing->form = FORM_CLOSURE;
        if (header && header->kind != BLOCK_VARIABLE_BOX) {
            thing->open_block = "where a closure keeps what it captures is up to the compiler, "
                                "unless that is one `var`";
        }
        return context;
    }
    const Datum held =
        layout->kind == LAYOUT_EXISTENTIAL ? swift_opened(runtime, datum) : (Datum){0};
    if (held.layout) {
        thing->form = held.address == datum.address ? FORM_INLINE : FORM_BOXED;
        if (held.layout->is_uncertain &&
            (thing->form == FORM_BOXED || held.layout->kind == LAYOUT_STRUCT)) {
            thing->open_form = thing->open_block =
                "its value's size depends on the platform or the library";
        }
        return held.address;
    }
    thing->form = layout->is_plain ? FORM_PLAIN : FORM_MIXED;
    thing->open_block =
        layout->is_plain ? NULL : "it is made of parts with storage of their own; name one of them";
    return 0;
}

static void describe(const Finder *finder, const Runtime *runtime, Datum datum) {
    SwiftThing *thing = finder->thing;
    const Datum value = unwrapped(runtime, datum);
    const Address contents = classify(thing, runtime, value);
    const Datum held = thing->form == FORM_INLINE || thing->form == FORM_BOXED
                           ? swift_opened(runtime, value)
                           : datum;
    Address storage = thing->form == FORM_SMALL ? 0 : contents;
    if (thing->form == FORM_INLINE) {
        SwiftThing inner = {0};
        storage = classify(&inner, runtime, unwrapped(runtime, held));
        storage = inner.form == FORM_SMALL ? 0 : storage;
        thing->open_block = inner.open_block;
    }
    thing->block = storage && address_tag(storage) < TAG_STACK
                       ? machine_object(runtime->machine, address_tag(storage))->number
                       : 0;
    const Layout *layout = finder->wants_contents ? held.layout : datum.layout;
    thing->type = layout->name;
    thing->size = layout->size;
    thing->is_struct = layout_is_own_struct(layout);
    thing->location.type = &layout->type;
    thing->location.is_alive = !finder->wants_contents || contents;
    if (thing->location.is_alive) {
        place(finder, runtime, finder->wants_contents ? contents : datum.address);
    }
    if (finder->wants_contents && thing->form == FORM_CLOSURE) {
        thing->open_region = "where a closure's context lies is up to the compiler; ask for the "
                             "variable that it captures";
    }
    if (finder->wants_contents && thing->open_form) {
        thing->open_region = thing->open_form;
    }
}

// False if there is no such thing now.
static bool sight(Finder *finder, const Machine *machine) {
    Viewer viewer = swift_viewer(finder->arena, machine);
    const Runtime *runtime = viewer.runtime;
    SwiftThing *thing = finder->thing;
    *thing = (SwiftThing){.location = {finder->variable->region, finder->variable->type,
                                       .variable = finder->variable},
                          .is_contents = finder->wants_contents};
    const Datum root = find_root(finder, runtime);
    if (!root.layout || !swift_is_set(&viewer, root)) {
        return false;
    }
    const Datum datum = follow_steps(finder, runtime, root);
    if (!datum.layout || !swift_is_set(&viewer, datum)) {
        return false;
    }
    describe(finder, runtime, datum);
    // What lies in some other block is not moved by boxing the variable.
    const bool is_apart = finder->wants_contents
                              ? thing->form != FORM_SMALL && thing->form != FORM_INLINE &&
                                    thing->form != FORM_CLOSURE && !thing->open_form
                              : address_tag(datum.address) != address_tag(root.address);
    thing->open_region = is_apart ? NULL : thing->open_region;
    if (finder->wants_value && !finder->wants_contents) {
        Value *value = ARENA_NEW(finder->arena, Value);
        *value = swift_view_value(&viewer, datum);
        thing->location.value = value;
    }
    return true;
}

// Of several variables with one name, the one that the newest frame's code would mean by it.
static bool choose_meaning(Finder *finder, const Machine *machine) {
    const Frame *frame = machine_visible_frame(machine, machine->frame);
    Meaning chosen = {0};
    for (size_t i = 0; frame && i < finder->meanings.count; i++) {
        const Meaning meaning = finder->meanings.items[i];
        finder->variable = meaning.variable;
        if (!meaning.variable->function || (meaning.variable->function == frame->function &&
                                            find_root(finder, machine->engine_state).layout)) {
            chosen = meaning;
        }
    }
    finder->variable = chosen.variable;
    finder->steps = chosen.steps;
    return chosen.variable;
}

// A variable that does not exist is simply not alive, but a part of one is nothing.
static void sight_once(void *context, const Machine *machine) {
    Finder *finder = context;
    finder->wants_value = true;
    if (finder->meanings.count > 1 && !choose_meaning(finder, machine)) {
        finder->problem = AMBIGUOUS;
    } else if (!sight(finder, machine) && (*finder->steps || finder->wants_contents)) {
        finder->problem = "it does not exist at that moment";
    }
}

static bool sight_again(void *context, const Event *event, const Machine *machine) {
    Finder *finder = context;
    const SwiftThing known = *finder->thing;
    const bool is_near =
        !finder->variable->function || event->function == finder->variable->function;
    if (!is_near || !sight(finder, machine) || !finder->thing->location.is_alive) {
        *finder->thing = known;
        return true;
    }
    SwiftThing *now = finder->thing;
    if (finder->is_seen && now->location.region != known.location.region) {
        finder->problem = "it lies in different regions over the run; give a moment with `at`";
    }
    if (finder->is_seen && (now->form != known.form || known.open_form)) {
        now->open_form =
            known.open_form ? known.open_form : "it changes over the run; give a moment with `at`";
    }
    now->has_many_blocks = finder->is_seen && (known.has_many_blocks || known.block != now->block);
    finder->is_seen = true;
    return !finder->problem;
}

// False if the thing needs no run, or the name is wrong.
static bool start(Finder *finder, const char *name) {
    const char *rest = *name == '*' ? name + 1 : after(name, "contents of");
    finder->wants_contents = rest != NULL;
    finder->path = rest ? rest + strspn(rest, " ") : name;
    *finder->thing = (SwiftThing){0};
    if (!rest && find_fixed(finder)) {
        return false;
    }
    find_variable(finder);
    return !finder->problem;
}

static bool finish(const Finder *finder, const char *name, const char **problem) {
    if (finder->problem) {
        *problem = string_format(finder->arena, "cannot find `%s`: %s", name, finder->problem);
    }
    return !finder->problem;
}

bool swift_find(Arena *arena, const Program *program, const RunOptions *options, const char *name,
                const Moment *moment, SwiftThing *thing, const char **problem) {
    Finder finder = {.arena = arena, .program = program, .thing = thing};
    if (!start(&finder, name)) {
        return finish(&finder, name, problem);
    }
    if (moment) {
        return moment_visit(arena, moment, options, sight_once, &finder, problem) &&
               finish(&finder, name, problem);
    }
    if (finder.meanings.count > 1) {
        finder.problem = AMBIGUOUS;
        return finish(&finder, name, problem);
    }
    RunOptions watched = *options;
    watched.observer = sight_again;
    watched.observer_context = &finder;
    watched.events = EVENT_CALL | EVENT_LINE | EVENT_RETURN | EVENT_MARKER | EVENT_STOP;
    program_run(arena, program, &watched);
    if (!finder.problem && !finder.is_seen) {
        finder.problem = "it never exists in this run";
    }
    return finish(&finder, name, problem);
}
