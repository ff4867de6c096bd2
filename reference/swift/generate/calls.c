// Calls: whose code runs, and how it gets its arguments.
#include "reference/swift/generate/generator.h"

static const Node *without_inout(const Node *node) {
    return node && node->kind == NODE_INOUT ? node->left : node;
}

// The type whose member is used; NULL if it is no member.
static SwiftType *receiver_type(Generator *generator, const Node *node) {
    SwiftType *type = node->left ? without_inout(node->left)->type : node->tested;
    type = type ? swift_concrete(generator, type) : NULL;
    return type && type->kind == SWIFT_METATYPE ? swift_resolved(generator->checker, type->base)
                                                : type;
}

static Callee witness_of(Generator *generator, Callee callee, SwiftType *type) {
    const Declaration *requirement = callee.declaration;
    if (requirement->builtin && type->declaration && type->declaration->builtin) {
        return callee;
    }
    const Candidate witness = swift_witness(generator->checker, type, callee.declaration);
    if (!witness.declaration) {
        return callee;
    }
    Callee found = {witness.declaration, witness.bindings, false};
    for (size_t i = 0; i < requirement->generics.count; i++) {
        found.bindings = swift_bind(generator->checker, witness.declaration->generics.items[i],
                                    swift_bound(callee.bindings, requirement->generics.items[i]),
                                    found.bindings);
    }
    // A subclass has its own version of a required initialiser.
    if (requirement->kind == DECLARATION_INITIALISER &&
        swift_has(witness.declaration, IS_OVERRIDDEN)) {
        found.declaration = swift_override(type->declaration, witness.declaration);
        found.bindings = swift_owner_bindings(generator->checker, type, found.declaration->parent);
    }
    return found;
}

Callee swift_callee(Generator *generator, const Node *node) {
    Callee callee = {node->declaration, generator->routine->bindings, false};
    for (const Binding *at = node->bindings; at; at = at->next) {
        callee.bindings = swift_bind(generator->checker, at->parameter,
                                     swift_concrete(generator, at->type), callee.bindings);
    }
    SwiftType *type = receiver_type(generator, node);
    const Declaration *owner = swift_owner(callee.declaration);
    if (type && owner && owner->kind == DECLARATION_PROTOCOL) {
        callee.is_dynamic = type->kind == SWIFT_EXISTENTIAL;
        if (!callee.is_dynamic && swift_is_requirement(callee.declaration)) {
            callee = witness_of(generator, callee, type);
        }
    }
    swift_check_signature(generator->checker, callee.declaration);
    callee.is_dynamic |=
        swift_has(callee.declaration, IS_OVERRIDDEN) && !node->is_direct && node->left;
    return callee;
}

static bool is_quiet(const Node *node) {
    return node->kind <= NODE_NIL || node->kind == NODE_VARIABLE || node->kind == NODE_PLACE;
}

typedef struct Argument {
    const Node *node;
    bool is_inout;
    Place place;
} Argument;

typedef LIST_OF(Argument) ArgumentList;

static void add_argument(Generator *generator, ArgumentList *list, const Node *node,
                         bool is_inout) {
    LIST_APPEND(generator->arena, list, (Argument){without_inout(node), is_inout, swift_nowhere});
}

static void add_items(Generator *generator, ArgumentList *list, const Node *node) {
    for (size_t i = 0; i < node->items.count; i++) {
        add_argument(generator, list, node->items.items[i],
                     node->items.items[i]->kind == NODE_INOUT);
    }
}

// Values are worked out from left to right, and only then do the inout accesses begin.
static void evaluate_arguments(Generator *generator, ArgumentList *list, bool is_builtin) {
    size_t quiet_from = 0;
    for (size_t i = 0; i < list->count; i++) {
        quiet_from = list->items[i].is_inout                                    ? SIZE_MAX
                     : !is_quiet(list->items[i].node) && quiet_from != SIZE_MAX ? i
                                                                                : quiet_from;
    }
    bool runs_code = !is_builtin;
    for (size_t i = list->count; i-- > 0;) {
        const Node *node = list->items[i].node;
        if (runs_code) {
            swift_refuse_late_release(generator, node);
        }
        const bool is_default = node->kind == NODE_CALL &&
                                swift_has(node->declaration, IS_HIDDEN) &&
                                swift_has(node->declaration, IS_LIBRARY);
        runs_code |= !is_quiet(node) && !is_default;
    }
    for (size_t i = 0; i < list->count; i++) {
        Argument *argument = &list->items[i];
        if (argument->is_inout) {
            argument->node = swift_prepare(generator, argument->node, USE_CHANGE);
        } else if (is_builtin && i >= quiet_from) {
            // Nothing can change it before it is used, so it needs no copy.
            argument->place = swift_project(
                generator, swift_prepare(generator, argument->node, USE_READ), USE_READ);
        } else {
            argument->place = swift_borrow(generator, argument->node);
        }
    }
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].is_inout) {
            list->items[i].place =
                swift_project(generator, list->items[i].node, is_builtin ? USE_CHANGE : USE_LEND);
        }
    }
}

static void pass_arguments(Generator *generator, const ArgumentList *list, size_t first,
                           PlaceList *places) {
    for (size_t i = first; i < list->count; i++) {
        const Argument *argument = &list->items[i];
        const Place place =
            argument->is_inout ? swift_address_of(generator, argument->place) : argument->place;
        LIST_APPEND(generator->arena, places, place);
    }
}

// False unless the builtin is one of MemoryLayout's, which are constants.
static bool measure(Generator *generator, Callee callee, Place result) {
    const char *name = callee.declaration->builtin;
    if (!string_equal(name, "measure")) {
        return false;
    }
    const Layout *layout = swift_layout(
        generator, swift_bound(callee.bindings, callee.declaration->parent->generics.items[0]));
    if (layout->is_uncertain) {
        UNSUPPORTED(generator, swift_blame(generator),
                    "the size of `%s` is not supported: it depends on spare bits that the platform "
                    "chooses, or on the library",
                    layout->name);
    }
    name = callee.declaration->name;
    swift_emit_number(generator, OP_CONSTANT, result,
                      string_equal(name, "size")     ? layout->size
                      : string_equal(name, "stride") ? layout_stride(layout)
                                                     : layout->alignment);
    return true;
}

// Of the part that a key path reaches.
static uint32_t offset_of(Generator *generator, const Node *part) {
    if (part->kind == NODE_VARIABLE) {
        return 0;
    }
    const Layout *whole =
        part->kind == NODE_PROPERTY || part->kind == NODE_ELEMENT
            ? swift_completed(generator, swift_layout(generator, part->left->type))
            : NULL;
    for (size_t i = 0; whole && whole->kind != LAYOUT_CLASS && i < whole->fields.count; i++) {
        const Field *field = &whole->fields.items[i];
        const bool is_reached =
            part->kind == NODE_ELEMENT
                ? i == part->bits
                : field->declaration == part->declaration &&
                      !swift_is_observed(part->declaration) &&
                      !swift_has(part->declaration, IS_WEAK | IS_UNOWNED | IS_LIBRARY);
        if (is_reached && field->layout->size && field->layout->kind != LAYOUT_FUNCTION &&
            !whole->is_uncertain) {
            return offset_of(generator, part->left) + field->offset;
        }
    }
    UNSUPPORTED(
        generator, part->position,
        "`offset(of:)` is not supported but for a key path to a plain stored property of a struct");
}

// MemoryLayout's offset(of:), whose key path has become a closure that returns the part.
static void locate(Generator *generator, const Node *path, Place result) {
    const Node *body = path->kind == NODE_CLOSURE && swift_has(path->declaration, IS_HIDDEN)
                           ? path->declaration->checked
                           : NULL;
    if (!body) {
        REFUSE(generator, path->position, "`offset(of:)` needs a key path, such as `\\.name`");
    }
    Place number = result;
    number.layout = swift_library_layout(generator, "Int");
    swift_emit_number(generator, OP_CONSTANT, number,
                      offset_of(generator, body->items.items[0]->left));
    swift_emit_number(generator, OP_SET_CASE, result, 1);
}

static void invoke_builtin(Generator *generator, const Node *node, Callee callee, Place result) {
    const Declaration *function = callee.declaration;
    if (string_equal(function->builtin, "locate")) {
        locate(generator, node->items.items[0], result);
        return;
    }
    swift_refuse_certain_trap(generator, node);
    ArgumentList list = {0};
    if (node->left && !swift_has(function, IS_STATIC)) {
        add_argument(generator, &list, node->left, swift_has(function, IS_MUTATING));
    }
    for (size_t i = 0; i < node->items.count; i++) {
        const Node *item = node->items.items[i];
        const bool is_spread = swift_has(function->parameters.items[i], IS_VARIADIC);
        // What print is given needs neither an array nor containers.
        for (size_t j = 0; is_spread && j < item->items.count; j++) {
            const Node *each = item->items.items[j];
            add_argument(generator, &list, each->kind == NODE_CONVERT ? each->left : each, false);
        }
        if (!is_spread) {
            add_argument(generator, &list, item, item->kind == NODE_INOUT);
        }
    }
    evaluate_arguments(generator, &list, true);
    PlaceList places = {0};
    for (size_t i = 0; i < list.count; i++) {
        LIST_APPEND(generator->arena, &places, list.items[i].place);
    }
    generator->position = node->position;
    if (!measure(generator, callee, result)) {
        swift_builtin(generator, function->builtin, result, places);
    }
}

static Instruction *emit_call(Generator *generator, Opcode opcode, const Node *node, Place result,
                              PlaceList arguments) {
    generator->position = node->position;
    const Module *module = generator->code->module;
    if (module->own_main && !module->starts_at_call && !generator->routine->index &&
        node->declaration != module->own_main &&
        !(node->declaration && swift_has(node->declaration, IS_LIBRARY | IS_HIDDEN))) {
        UNSUPPORTED(generator, node->position,
                    "beside a `func main()`, a global whose value calls the program's own code is "
                    "not supported");
    }
    Instruction *call = swift_emit(generator, opcode, result, swift_nowhere);
    call->arguments = arguments;
    call->site = node;
    return call;
}

static void dispatch(Generator *generator, const Node *node, Selector selector,
                     const ArgumentList *list, Place result) {
    const Argument *subject =
        &list->items[selector.opened ? list->count - node->items.count + selector.opened - 1 : 0];
    const Place opened = swift_word(generator);
    const Place type = swift_word(generator);
    swift_emit(generator, OP_OPEN, opened, subject->place)->number = subject->is_inout;
    PlaceList places = {0};
    LIST_APPEND(generator->arena, &places, opened);
    pass_arguments(generator, list, !selector.opened, &places);
    const size_t index = swift_selector(generator, selector);
    Instruction *call = emit_call(generator, OP_DISPATCH, node, result, places);
    call->b = type;
    call->number = index;
}

static bool changes_self(Generator *generator, const Node *node, const Declaration *function) {
    const Layout *receiver = swift_layout(generator, without_inout(node->left)->type);
    if (function->kind == DECLARATION_INITIALISER) {
        return receiver->kind != LAYOUT_CLASS && node->kind != NODE_CONSTRUCT;
    }
    return swift_has(function, IS_MUTATING) && !swift_has(function, IS_STATIC) &&
           (swift_owner(function)->kind == DECLARATION_PROTOCOL ? !receiver->is_class_bound
                                                                : receiver->kind != LAYOUT_CLASS);
}

static bool gives_self(Checker *checker, const Node *node, const Declaration *member) {
    Declaration *owner = swift_owner(member);
    return node->kind == NODE_CONSTRUCT ||
           (swift_mentions(checker, member->type, swift_own_type(checker, owner)) &&
            owner->kind == DECLARATION_PROTOCOL);
}

static void invoke_code(Generator *generator, const Node *node, Callee callee, Accessor accessor,
                        const Place *value, Place result) {
    Declaration *member = callee.declaration;
    SwiftType *erased = callee.is_dynamic && gives_self(generator->checker, node, member)
                            ? swift_concrete(generator, node->type)
                            : NULL;
    Declaration *function = accessor == ACCESSOR_COUNT ? member : member->accessors[accessor];
    // A stored property's accessors exist only as thunks. A taken value goes back by the setter.
    const Declaration *like =
        accessor == ACCESSOR_TAKE && !function ? member->accessors[ACCESSOR_SET] : function;
    ArgumentList list = {0};
    if (swift_takes_self(member)) {
        add_argument(generator, &list, node->left, like && changes_self(generator, node, like));
    }
    add_items(generator, &list, node);
    if (value) {
        add_argument(generator, &list, swift_place_node(generator, *value), false);
    }
    evaluate_arguments(generator, &list, false);
    const size_t opened = swift_opened_parameter(generator->checker, member, callee.bindings);
    if (opened && callee.is_dynamic) {
        UNSUPPORTED(generator, node->position,
                    "passing an `any` value as a generic one is not supported in a call that is "
                    "dispatched as the program runs");
    }
    if (callee.is_dynamic || opened) {
        const Selector selector = {member, accessor, callee.bindings,
                                   opened ? swift_concrete(generator, node->type) : erased, opened};
        dispatch(generator, node, selector, &list, result);
        swift_pass_on_error(generator, node);
        return;
    }
    const Routine *routine = swift_routine(generator, function, callee.bindings);
    PlaceList places = {0};
    if (routine->context) {
        const Place context = swift_word(generator);
        swift_capture(generator, routine, context, true);
        LIST_APPEND(generator->arena, &places, context);
    }
    pass_arguments(generator, &list, 0, &places);
    emit_call(generator, OP_CALL, node, result, places)->routine = routine;
    if (accessor == ACCESSOR_COUNT || accessor == ACCESSOR_GET) {
        swift_pass_on_error(generator, node);
    }
}

// A library function with both a builtin and a body uses the builtin for numbers and strings.
static bool uses_builtin(Generator *generator, const Node *node, Callee callee) {
    const Declaration *function = callee.declaration;
    return function->builtin && !callee.is_dynamic &&
           (!function->body ||
            layout_is_primitive(swift_layout(generator, node->items.items[0]->type)));
}

void swift_invoke(Generator *generator, const Node *node, Accessor accessor, const Place *value,
                  Place result) {
    const size_t depth = generator->cleanups.count;
    const SourcePosition position = generator->position;
    const Callee callee = swift_callee(generator, node);
    if (uses_builtin(generator, node, callee)) {
        invoke_builtin(generator, node, callee, result);
    } else {
        invoke_code(generator, node, callee, accessor, value, result);
    }
    swift_unwind(generator, depth);
    generator->position = position;
}

// kind.init(...), where the type is a value.
static void construct_through(Generator *generator, const Node *node, Callee callee, Place result) {
    const size_t depth = generator->cleanups.count;
    SwiftType *type = receiver_type(generator, node);
    callee.is_dynamic |=
        swift_is_class(generator->checker, type) && !swift_has(type->declaration, IS_FINAL);
    if (callee.is_dynamic && swift_has(callee.declaration, IS_CONVENIENCE)) {
        UNSUPPORTED(generator, node->position,
                    "a convenience initialiser is not supported through a type that is a value");
    }
    if (callee.is_dynamic) {
        invoke_code(generator, node, callee, ACCESSOR_COUNT, NULL, result);
    } else {
        swift_borrow(generator, node->left);
        Node *plain = swift_copy_node(generator->arena, node);
        plain->left = NULL;
        swift_construct(generator, plain, result);
    }
    swift_unwind(generator, depth);
}

void swift_construct(Generator *generator, const Node *node, Place result) {
    const Callee callee = swift_callee(generator, node);
    if (node->left) {
        construct_through(generator, node, callee, result);
        return;
    }
    if (callee.declaration->builtin) {
        swift_invoke(generator, node, ACCESSOR_COUNT, NULL, result);
        return;
    }
    const size_t depth = generator->cleanups.count;
    const Place optional = result;
    result.layout = swift_completed(generator, swift_layout(generator, node->tested));
    result.is_shared = false;
    ArgumentList list = {0};
    add_items(generator, &list, node);
    evaluate_arguments(generator, &list, false);
    const bool is_class = result.layout->kind == LAYOUT_CLASS;
    generator->position = node->position;
    if (is_class && swift_owner(callee.declaration)->kind == DECLARATION_PROTOCOL) {
        UNSUPPORTED(generator, swift_blame(generator),
                    "an initialiser from a protocol's extension is not supported for a class");
    }
    swift_emit(generator, is_class ? OP_ALLOCATE : OP_CLEAR, result, result)->number =
        is_class ? BLOCK_INSTANCE : true;
    PlaceList places = {0};
    const Place self = is_class ? result : swift_address_of(generator, result);
    LIST_APPEND(generator->arena, &places, self);
    pass_arguments(generator, &list, 0, &places);
    const Place is_made = swift_temporary(generator, swift_library_layout(generator, "Bool"));
    const Routine *routine = swift_routine(generator, callee.declaration, callee.bindings);
    emit_call(generator, OP_CALL, node, is_made, places)->routine = routine;
    const size_t owed = generator->cleanups.count;
    swift_owe(generator, CLEANUP_DESTROY, result, NULL);
    swift_pass_on_error(generator, node);
    generator->cleanups.count = owed;
    if (swift_has(node->declaration, IS_FAILABLE)) {
        const Exit done = swift_new_exit(generator);
        const size_t failed = swift_new_label(generator);
        if (swift_has(callee.declaration, IS_FAILABLE)) {
            swift_emit(generator, OP_JUMP_UNLESS, is_made, swift_nowhere)->target = failed;
        }
        swift_emit_number(generator, OP_SET_CASE, optional, 1);
        swift_jump(generator, done);
        swift_put_label(generator, failed);
        swift_emit(generator, OP_DESTROY, result, swift_nowhere);
        swift_emit_number(generator, OP_SET_CASE, optional, 0);
        swift_put_label(generator, done.label);
    }
    swift_emit(generator, OP_DEFINE, optional, swift_nowhere);
    swift_unwind(generator, depth);
}

void swift_apply(Generator *generator, const Node *node, Place result) {
    const size_t depth = generator->cleanups.count;
    const Place function = swift_borrow(generator, node->left);
    ArgumentList list = {0};
    add_items(generator, &list, node);
    evaluate_arguments(generator, &list, false);
    Place context = function;
    context.offset += WORD_BYTES;
    context.layout = swift_library_layout(generator, "UInt");
    PlaceList places = {0};
    LIST_APPEND(generator->arena, &places, context);
    pass_arguments(generator, &list, 0, &places);
    emit_call(generator, OP_APPLY, node, result, places)->b = function;
    swift_pass_on_error(generator, node);
    swift_unwind(generator, depth);
}
