// Expressions. Each leaves one owned value in its result, and has released its temporaries.
#include "reference/swift/generate/generator.h"

#include <stdlib.h>
#include <string.h>

void swift_builtin(Generator *generator, const char *name, Place result, PlaceList arguments) {
    Instruction *instruction = swift_emit(generator, OP_BUILTIN, result, swift_nowhere);
    instruction->builtin = swift_find_builtin(name);
    for (size_t i = 0; i < arguments.count; i++) {
        LIST_APPEND(generator->arena, &instruction->arguments, arguments.items[i]);
    }
}

static Place with_layout(Place place, Layout *layout) {
    place.layout = layout;
    return place;
}

static uint64_t number_bits(Generator *generator, const Node *node, const Layout *layout) {
    if (layout->kind == LAYOUT_REAL) {
        const bool is_real = node->kind == NODE_REAL;
        const double sign = node->is_negative && (is_real || node->bits) ? -1 : 1;
        const double wide = sign * (is_real ? strtod(node->name, NULL) : (double)node->bits);
        const float narrow = (float)sign * (is_real ? strtof(node->name, NULL) : (float)node->bits);
        uint64_t bits = 0;
        memcpy(&bits, layout->size == sizeof wide ? (const void *)&wide : (const void *)&narrow,
               layout->size);
        return bits;
    }
    if (!layout_holds(layout, node->is_negative, node->bits)) {
        REFUSE(generator, node->position, "integer literal `%s%s` overflows when stored into `%s`",
               node->is_negative ? "-" : "", node->name, layout->name);
    }
    return node->is_negative ? -node->bits : node->bits;
}

static void evaluate_string(Generator *generator, const Node *node, Place result) {
    Place literal = swift_nowhere;
    if (node->bits > SMALL_STRING_BYTES) {
        const Place *known = table_get(&generator->statics, node->name, (size_t)node->bits + 1);
        if (!known) {
            Type *type = ARENA_NEW(generator->arena, Type);
            *type = (Type){.kind = TYPE_ARRAY,
                           .alias = "text",
                           .length = (int64_t)node->bits + 1,
                           .target = &swift_library_layout(generator, "UInt8")->type};
            const Variable variable = {
                .name = string_format(generator->arena, "\"%s\"", node->name),
                .type = type,
                .position = node->position,
                .region = REGION_RODATA,
                .is_literal = true,
                .is_library = swift_has(generator->routine->declaration, IS_LIBRARY),
            };
            Place *place = ARENA_NEW(generator->arena, Place);
            *place = swift_add_static(generator, variable, (Static){.text = node->name});
            table_put(&generator->statics, node->name, (size_t)node->bits + 1, place);
            known = place;
        }
        literal = *known;
    }
    Instruction *instruction = swift_emit(generator, OP_STRING, result, literal);
    instruction->text = node->name;
    instruction->number = node->bits;
}

// Swift first reserves room for the literal text and two bytes a value, which decides the form.
static void evaluate_interpolation(Generator *generator, const Node *node, Place result) {
    uint64_t room = 0;
    for (size_t i = 0; i < node->items.count; i++) {
        room += i % 2 ? 2 : node->items.items[i]->bits;
    }
    Place operands[] = {swift_temporary(generator, result.layout), swift_word(generator)};
    swift_emit(generator, OP_CLEAR, operands[0], swift_nowhere);
    swift_emit_number(generator, OP_CONSTANT, operands[1], room);
    swift_builtin(generator, "reserveText", swift_nowhere, (PlaceList){operands, 2, 2});
    swift_owe(generator, CLEANUP_DESTROY, operands[0], NULL);
    for (size_t i = 0; i < node->items.count; i++) {
        const size_t depth = generator->cleanups.count;
        // Even empty text is appended, and that gives "\(shared)" a buffer of its own.
        operands[1] = swift_borrow(generator, node->items.items[i]);
        swift_builtin(generator, "interpolate", swift_nowhere, (PlaceList){operands, 2, 2});
        swift_unwind(generator, depth);
    }
    generator->cleanups.count--;
    swift_emit(generator, OP_MOVE, result, operands[0]);
}

void swift_refuse_late_release(Generator *generator, const Node *node) {
    node = node->kind == NODE_CONVERT ? node->left : node;
    if (!generator->code->has_deinitialisers ||
        (node->kind != NODE_TYPE_OF && node->kind != NODE_IS)) {
        return;
    }
    const NodeKind kind = node->left->kind;
    const Layout *operand = swift_layout(generator, node->left->type);
    if ((kind == NODE_CALL || kind == NODE_APPLY || kind == NODE_CONSTRUCT || kind == NODE_CHAIN) &&
        (node->kind == NODE_IS ? operand->is_optional && !operand->is_plain
                               : operand->kind == LAYOUT_EXISTENTIAL)) {
        UNSUPPORTED(
            generator, node->position,
            "testing the type of a call's result is not supported here, since it could change "
            "when a `deinit` runs; put the result in a constant first");
    }
}

// Until the whole is made, an error or a nil in a chain must release the parts.
static void evaluate_parts(Generator *generator, const Node *node, Place whole) {
    const size_t depth = generator->cleanups.count;
    for (size_t i = 0; i < node->items.count; i++) {
        const Place part = swift_part(whole, &whole.layout->fields.items[i]);
        swift_refuse_late_release(generator, node->items.items[i]);
        swift_evaluate(generator, node->items.items[i], part);
        swift_owe(generator, CLEANUP_DESTROY, part, NULL);
    }
    generator->cleanups.count = depth;
}

static void evaluate_case(Generator *generator, const Node *node, Place result) {
    Layout *payload = result.layout->fields.items[node->declaration->index].layout;
    if (payload && payload->kind == LAYOUT_BOX) {
        const Place parts =
            swift_temporary(generator, swift_completed(generator, payload)->element);
        evaluate_parts(generator, node, parts);
        const Place box = with_layout(result, payload);
        swift_emit(generator, OP_ALLOCATE, box, parts)->number = BLOCK_CASE_BOX;
        swift_emit(generator, OP_MOVE, swift_follow(generator, box, HEADER_BYTES, parts.layout),
                   parts);
    } else if (payload) {
        evaluate_parts(generator, node, with_layout(result, payload));
    }
    swift_emit_number(generator, OP_SET_CASE, result, node->declaration->index);
}

static void evaluate_array(Generator *generator, const Node *node, Place result) {
    const size_t depth = generator->cleanups.count;
    Layout *element = swift_completed(generator, result.layout)->element;
    const Place buffer = swift_temporary(generator, result.layout);
    swift_emit_number(generator, OP_BUFFER, buffer, node->items.count);
    swift_owe(generator, CLEANUP_DESTROY, buffer, NULL);
    for (size_t i = 0; i < node->items.count; i++) {
        const uint32_t top = generator->temporary_top;
        const Place value = swift_temporary(generator, element);
        const Place slot = swift_follow(
            generator, buffer, BUFFER_HEADER_BYTES + (uint32_t)i * layout_stride(element), element);
        swift_refuse_late_release(generator, node->items.items[i]);
        swift_evaluate(generator, node->items.items[i], value);
        swift_emit(generator, OP_MOVE, slot, value);
        swift_owe(generator, CLEANUP_DISCARD, slot, NULL);
        generator->temporary_top = top;
    }
    generator->cleanups.count = depth;
    swift_emit(generator, OP_MOVE, result, buffer);
}

// A literal of a type that has an initialiser for it.
static void construct_from_literal(Generator *generator, const Node *node, Place result) {
    const char *label = node->kind == NODE_STRING ? "stringLiteral"
                        : node->kind == NODE_REAL ? "floatLiteral"
                                                  : "integerLiteral";
    Node *call = swift_node(generator->arena, NODE_CONSTRUCT, node->position, NULL);
    call->tested = call->type = result.layout->source;
    const CandidateList all = swift_find_members(generator->checker, call->type, "init");
    for (size_t i = 0; i < all.count && !call->declaration; i++) {
        Declaration *each = all.items[i].declaration;
        if (each->parameters.count == 1 &&
            swift_same_label(each->parameters.items[0]->label, label)) {
            swift_check_signature(generator->checker, each);
            call->declaration = each;
            call->bindings = all.items[i].bindings;
            Node *plain = swift_copy_node(generator->arena, node);
            plain->type = swift_substitute(generator->checker, each->parameters.items[0]->type,
                                           call->bindings);
            LIST_APPEND(generator->arena, &call->items, plain);
        }
    }
    if (!call->declaration ||
        !layout_is_primitive(swift_layout(generator, call->items.items[0]->type))) {
        UNSUPPORTED(generator, swift_blame(generator),
                    "such a literal of type `%s` is not supported", result.layout->name);
    }
    swift_construct(generator, call, result);
}

static void evaluate_closure(Generator *generator, const Node *node, Place result,
                             bool is_transient) {
    for (size_t i = 0; i < node->items.count; i++) {
        swift_declare_variable(generator, node->items.items[i]->left->declaration,
                               node->items.items[i]->right);
    }
    const Routine *routine =
        swift_routine(generator, node->declaration, generator->routine->bindings);
    result.layout = swift_library_layout(generator, "UInt");
    swift_emit_number(generator, OP_CONSTANT, result, LEAST_REFERENCE + routine->index);
    result.offset += WORD_BYTES;
    swift_capture(generator, routine, result, is_transient);
}

static void evaluate_conversion(Generator *generator, const Node *node, Place result) {
    Layout *from = swift_layout(generator, node->left->type);
    const Layout *to = result.layout;
    if (from == to || (node->kind == NODE_CONVERT &&
                       (!node->bits || (to->kind == LAYOUT_CLASS && from->kind == LAYOUT_CLASS)))) {
        swift_evaluate(generator, node->left, with_layout(result, from));
    } else if (to->is_optional && (layout_wrapped(to) == from ||
                                   (node->kind == NODE_CONVERT && from->kind == LAYOUT_FUNCTION &&
                                    layout_wrapped(to)->kind == LAYOUT_FUNCTION))) {
        swift_evaluate(generator, node->left, with_layout(result, from));
        swift_emit_number(generator, OP_SET_CASE, result, 1);
    } else {
        const Place value = swift_borrow(generator, node->left);
        swift_emit(generator, OP_CAST, result, value)->position = node->position;
    }
}

// Everything that has two ways to give a value: the usual one and, from `otherwise`, the other.
static void evaluate_usually(Generator *generator, const Node *node, Place result, Exit otherwise) {
    Place value;
    switch (node->kind) {
    case NODE_CONDITIONAL:
        swift_jump_unless(generator, node->extra, otherwise);
        swift_evaluate(generator, node->left, result);
        break;
    case NODE_AND:
        swift_refuse_late_release(generator, node->left);
        swift_jump_unless(generator, node->left, otherwise);
        swift_evaluate(generator, node->right, result);
        break;
    case NODE_OR:
        swift_refuse_late_release(generator, node->left);
        swift_jump_unless(generator, node->left, otherwise);
        swift_emit_number(generator, OP_CONSTANT, result, true);
        break;
    case NODE_CHAIN: {
        const Exit outer = generator->chain;
        generator->chain = otherwise;
        swift_evaluate(generator, node->left, result);
        generator->chain = outer;
        break;
    }
    case NODE_COALESCE:
    case NODE_IS_NIL:
        value = swift_borrow(generator, node->left);
        swift_emit_number(generator, OP_JUMP_UNLESS_CASE, value, 1);
        swift_branch(generator, otherwise);
        if (node->kind == NODE_IS_NIL) {
            swift_emit_number(generator, OP_CONSTANT, result, node->is_negative);
        } else {
            value.layout = layout_wrapped(value.layout);
            swift_emit(generator, value.layout == result.layout ? OP_COPY : OP_CAST, result, value);
        }
        break;
    default: {
        value = swift_borrow(generator, node->left);
        Layout *tested = swift_layout(generator, node->tested);
        const Place cast = node->kind == NODE_IS ? swift_temporary(generator, tested)
                                                 : with_layout(result, tested);
        swift_emit(generator, OP_CAST, cast, value);
        swift_branch(generator, otherwise);
        if (node->kind == NODE_IS) {
            swift_owe(generator, CLEANUP_DESTROY, cast, NULL);
        }
        swift_emit_number(generator, node->kind == NODE_IS ? OP_CONSTANT : OP_SET_CASE, result, 1);
    }
    }
}

static void evaluate_either(Generator *generator, const Node *node, Place result) {
    const Exit otherwise = swift_new_exit(generator);
    const Exit done = swift_new_exit(generator);
    evaluate_usually(generator, node, result, otherwise);
    swift_unwind(generator, done.depth);
    swift_jump(generator, done);
    swift_put_label(generator, otherwise.label);
    if (node->kind == NODE_CONDITIONAL || node->kind == NODE_OR || node->kind == NODE_COALESCE) {
        swift_evaluate(generator, node->right, result);
    } else {
        swift_emit_number(generator, result.layout->is_optional ? OP_SET_CASE : OP_CONSTANT, result,
                          node->kind == NODE_IS_NIL && !node->is_negative);
    }
    swift_put_label(generator, done.label);
}

// Each element of a tuple goes before the next is made.
static void ignore(Generator *generator, const Node *node) {
    const size_t depth = generator->cleanups.count;
    node = node->kind == NODE_CONVERT && !node->bits ? node->left : node;
    for (size_t i = 0; node->kind == NODE_TUPLE && i < node->items.count; i++) {
        ignore(generator, node->items.items[i]);
    }
    if (node->kind != NODE_TUPLE) {
        swift_borrow(generator, node);
    }
    swift_unwind(generator, depth);
}

static void evaluate_assignment(Generator *generator, const Node *node) {
    if (node->left->kind == NODE_WILDCARD) {
        ignore(generator, node->right);
        return;
    }
    const Node *target = swift_prepare(generator, node->left, USE_CHANGE);
    const Place value = swift_temporary(generator, swift_layout(generator, node->right->type));
    swift_evaluate(generator, node->right, value);
    swift_store(generator, target, value);
}

// A builtin initialiser gives a value, which then becomes self.
static void delegate_to_builtin(Generator *generator, const Node *node, Place is_made) {
    const bool is_failable = swift_has(node->declaration, IS_FAILABLE);
    Node *call = swift_copy_node(generator->arena, node);
    call->left = NULL;
    const Place value = swift_temporary(
        generator, swift_layout(generator, is_failable ? swift_named(generator->checker, "Optional",
                                                                     node->tested)
                                                       : node->tested));
    swift_invoke(generator, call, ACCESSOR_COUNT, NULL, value);
    const Exit done = swift_new_exit(generator);
    swift_emit_number(generator, OP_CONSTANT, is_made, false);
    if (is_failable) {
        swift_emit_number(generator, OP_JUMP_UNLESS_CASE, value, 1);
        swift_branch(generator, done);
    }
    swift_emit_number(generator, OP_CONSTANT, is_made, true);
    swift_store(generator, node->left->left,
                with_layout(value, swift_layout(generator, node->tested)));
    swift_put_label(generator, done.label);
}

// self.init or super.init.
static void evaluate_delegation(Generator *generator, const Node *node) {
    const Place is_made = swift_temporary(generator, swift_library_layout(generator, "Bool"));
    if (node->declaration->builtin) {
        delegate_to_builtin(generator, node, is_made);
    } else {
        // An override may be one that cannot fail.
        swift_emit_number(generator, OP_CONSTANT, is_made, true);
        swift_invoke(generator, node, ACCESSOR_COUNT, NULL, is_made);
    }
    if (swift_has(node->declaration, IS_FAILABLE)) {
        const Exit done = swift_new_exit(generator);
        const size_t failed = swift_new_label(generator);
        swift_emit(generator, OP_JUMP_UNLESS, is_made, swift_nowhere)->target = failed;
        swift_jump(generator, done);
        swift_put_label(generator, failed);
        if (node->is_forced) {
            swift_emit(generator, OP_TRAP, swift_nowhere, swift_nowhere)->position = node->position;
        } else {
            swift_generate_return(generator, NULL, true, NULL);
        }
        swift_put_label(generator, done.label);
    }
}

static void evaluate_type_of(Generator *generator, const Node *node, Place result) {
    const Place value = swift_borrow(generator, node->left);
    const Place opened = swift_word(generator);
    const Place type = swift_word(generator);
    if (value.layout->kind == LAYOUT_METATYPE ||
        (value.layout->kind == LAYOUT_EXISTENTIAL && swift_is_abstract(node->left->type))) {
        swift_emit_number(generator, OP_CONSTANT, result, LEAST_REFERENCE + value.layout->index);
        return;
    }
    swift_emit(generator, OP_OPEN, opened, value);
    swift_emit(generator, OP_MOVE, result, type);
}

static void evaluate_kind(Generator *generator, const Node *node, Place result) {
    if (node->kind <= NODE_STRING && !layout_is_primitive(result.layout)) {
        construct_from_literal(generator, node, result);
        return;
    }
    switch (node->kind) {
    case NODE_INTEGER:
    case NODE_REAL:
        swift_emit_number(generator, OP_CONSTANT, result,
                          number_bits(generator, node, result.layout));
        break;
    case NODE_BOOLEAN:
        swift_emit_number(generator, OP_CONSTANT, result, node->bits);
        break;
    case NODE_STRING:
        evaluate_string(generator, node, result);
        break;
    case NODE_NIL:
        swift_emit_number(generator, OP_SET_CASE, result, 0);
        break;
    case NODE_INTERPOLATION:
        evaluate_interpolation(generator, node, result);
        break;
    case NODE_TUPLE:
        evaluate_parts(generator, node, result);
        break;
    case NODE_CASE:
        evaluate_case(generator, node, result);
        break;
    case NODE_ARRAY:
        evaluate_array(generator, node, result);
        break;
    case NODE_CLOSURE:
        evaluate_closure(generator, node, result, false);
        break;
    case NODE_TYPE:
        swift_emit_number(generator, OP_CONSTANT, result,
                          LEAST_REFERENCE + swift_layout(generator, node->type->base)->index);
        break;
    case NODE_TYPE_OF:
        evaluate_type_of(generator, node, result);
        break;
    case NODE_SUPER:
        swift_evaluate(generator, node->left, result);
        break;
    case NODE_CONVERT:
    case NODE_AS_FORCED:
        evaluate_conversion(generator, node, result);
        break;
    case NODE_ASSIGN:
        evaluate_assignment(generator, node);
        break;
    case NODE_CALL:
        if (node->declaration->kind == DECLARATION_INITIALISER) {
            evaluate_delegation(generator, node);
        } else {
            swift_invoke(generator, node, ACCESSOR_COUNT, NULL, result);
        }
        break;
    case NODE_CONSTRUCT:
        swift_construct(generator, node, result);
        break;
    case NODE_APPLY:
        swift_apply(generator, node, result);
        break;
    case NODE_TRY_OPTIONAL:
    case NODE_TRY_FORCED:
        swift_evaluate_try(generator, node, result);
        break;
    case NODE_VARIABLE:
    case NODE_PROPERTY:
    case NODE_ELEMENT:
    case NODE_FORCE:
    case NODE_BIND:
    case NODE_PLACE:
        swift_load(generator, node, result);
        break;
    default:
        evaluate_either(generator, node, result);
    }
}

void swift_evaluate(Generator *generator, const Node *node, Place result) {
    const size_t depth = generator->cleanups.count;
    const SourcePosition position = generator->position;
    generator->position = node->position;
    swift_spend(generator->checker);
    evaluate_kind(generator, node, result);
    swift_unwind(generator, depth);
    generator->position = position;
}

Place swift_borrow(Generator *generator, const Node *node) {
    if (node->kind == NODE_PLACE) {
        return *node->place;
    }
    if (node->kind == NODE_VARIABLE &&
        !swift_has(node->declaration, IS_MUTABLE | IS_WEAK | IS_UNOWNED)) {
        return swift_variable_place(generator, node->declaration);
    }
    const Place value = swift_temporary(generator, swift_layout(generator, node->type));
    if (node->kind == NODE_CLOSURE && node->is_transient) {
        evaluate_closure(generator, node, value, true);
    } else {
        swift_evaluate(generator, node, value);
        swift_owe(generator, CLEANUP_DESTROY, value, NULL);
    }
    return value;
}

void swift_jump_unless(Generator *generator, const Node *condition, Exit exit) {
    swift_emit(generator, OP_JUMP_UNLESS, swift_borrow(generator, condition), swift_nowhere);
    swift_branch(generator, exit);
}
