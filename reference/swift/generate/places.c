// Reading, changing and assigning variables, properties and elements.
#include "reference/swift/generate/generator.h"

static bool is_reference(const Layout *layout) {
    return layout->kind == LAYOUT_CLASS || layout->kind == LAYOUT_METATYPE ||
           layout->is_class_bound;
}

static Node *borrowed_node(Generator *generator, const Node *node) {
    Node *borrowed = swift_place_node(generator, swift_borrow(generator, node));
    borrowed->type = node->type;
    return borrowed;
}

static Place payload_of(Place optional) {
    optional.layout = layout_wrapped(optional.layout);
    return optional;
}

static Place checked(Generator *generator, Place place, Use use) {
    if (place.is_shared) {
        swift_emit(generator, use == USE_LEND ? OP_LOCK : OP_CHECK, place, swift_nowhere);
        place.is_shared = false;
        if (use == USE_LEND) {
            swift_owe(generator, CLEANUP_UNLOCK, place, NULL);
        }
    }
    return place;
}

static Place reach(Generator *generator, const Node *node, Use use);

const Node *swift_prepare(Generator *generator, const Node *node, Use use) {
    if (node->kind == NODE_VARIABLE || node->kind == NODE_PLACE || node->kind == NODE_WILDCARD ||
        node->kind == NODE_TYPE) {
        return node;
    }
    if (node->kind == NODE_BIND) {
        const Place optional = swift_project(generator, swift_prepare(generator, node->left, use),
                                             use == USE_READ ? use : USE_CHANGE);
        swift_emit_number(generator, OP_JUMP_UNLESS_CASE, optional, 1);
        swift_branch(generator, generator->chain);
        return swift_place_node(generator, payload_of(optional));
    }
    const bool is_target = node->kind == NODE_TUPLE && use != USE_READ;
    if (node->kind != NODE_PROPERTY && node->kind != NODE_ELEMENT && node->kind != NODE_FORCE &&
        !is_target) {
        return borrowed_node(generator, node);
    }
    Node *copy = swift_copy_node(generator->arena, node);
    if (node->left) {
        const bool is_held = node->left->kind != NODE_TYPE && node->kind == NODE_PROPERTY &&
                             is_reference(swift_layout(generator, node->left->type));
        copy->left =
            is_held ? borrowed_node(generator, node->left)
                    : swift_copy_node(generator->arena, swift_prepare(generator, node->left, use));
    }
    for (size_t i = 0; i < node->items.count; i++) {
        copy->items.items[i] =
            is_target ? swift_copy_node(generator->arena,
                                        swift_prepare(generator, node->items.items[i], use))
                      : borrowed_node(generator, node->items.items[i]);
    }
    return copy;
}

// The same property, of a base that has been reached once and for all.
static const Node *with_base_reached(Generator *generator, const Node *property, Use use) {
    if (!property->left || property->left->kind == NODE_TYPE ||
        property->left->kind == NODE_PLACE) {
        return property;
    }
    const Declaration *setter = property->declaration->accessors[ACCESSOR_SET];
    Node *copy = swift_copy_node(generator->arena, property);
    copy->left = swift_place_node(
        generator, reach(generator, property->left,
                         setter && !swift_has(setter, IS_MUTATING) ? USE_READ : use));
    return copy;
}

static Place stored_place(Generator *generator, const Node *property, Declaration *variable,
                          Use use) {
    if (swift_has(variable, IS_LOCAL)) {
        return swift_variable_place(generator, variable);
    }
    if (!swift_is_field(variable) || !property->left) {
        return swift_static_place(generator, variable);
    }
    Place base = reach(generator, property->left, use);
    const Layout *whole = base.layout;
    if (whole->kind == LAYOUT_CLASS) {
        base = swift_follow(generator, base, 0, swift_completed(generator, base.layout));
        base.is_shared = true;
    }
    const Field *field = whole->fields.items;
    while (field->declaration != variable) {
        field++;
    }
    return swift_part(base, field);
}

static Place element_place(Generator *generator, const Node *subscript, Use use) {
    const Place array = checked(generator, reach(generator, subscript->left, use), use);
    const Place address = swift_word(generator);
    Layout *element = swift_completed(generator, array.layout)->element;
    Instruction *instruction = swift_emit(generator, OP_ELEMENT, address, array);
    instruction->number = use != USE_READ;
    LIST_APPEND(generator->arena, &instruction->arguments, *subscript->items.items[0]->place);
    return swift_follow(generator, address, 0, element);
}

static Place addressed_place(Generator *generator, const Node *node, Use use, bool is_set) {
    if (node->declaration->kind == DECLARATION_SUBSCRIPT) {
        return element_place(generator, node, use);
    }
    Layout *pointee = swift_layout(generator, node->type);
    Place operands[] = {swift_project(generator, node->left, USE_READ), {.layout = pointee}};
    const Place address = swift_word(generator);
    swift_builtin(generator, is_set ? "followToSet" : "follow", address,
                  (PlaceList){operands, 2, 2});
    return swift_follow(generator, address, 0, pointee);
}

static bool is_observed(const Node *property, Callee callee) {
    return swift_is_observed(callee.declaration) && !property->is_unobserved &&
           !property->is_initialising;
}

static bool is_in_memory(Callee callee) {
    return !callee.is_dynamic && swift_is_stored(callee.declaration);
}

// An observer that sees the old value or the new one needs both to exist, and so a copy.
static bool changes_in_place(const Declaration *property) {
    const Declaration *did_set = property->accessors[ACCESSOR_DID_SET];
    return !property->accessors[ACCESSOR_WILL_SET] && !(did_set && did_set->reads_old_value) &&
           !swift_has(property, IS_WEAK | IS_UNOWNED);
}

static Place strengthened(Generator *generator, const Node *node, Place storage, Use use) {
    if (storage.layout->kind != LAYOUT_WEAK) {
        return storage;
    }
    const Place strong = swift_temporary(generator, storage.layout->element);
    swift_emit(generator, OP_LOAD_WEAK, strong, checked(generator, storage, USE_READ));
    swift_owe(generator, use == USE_READ ? CLEANUP_DESTROY : CLEANUP_WRITE_BACK, strong, node);
    return strong;
}

static Place reach_property(Generator *generator, const Node *node, Use use) {
    const Callee callee = swift_callee(generator, node);
    Declaration *property = callee.declaration;
    if (swift_is_addressed(property)) {
        return addressed_place(generator, node, use, false);
    }
    if (is_in_memory(callee) && (use == USE_READ || !is_observed(node, callee))) {
        return strengthened(generator, node, stored_place(generator, node, property, use), use);
    }
    const Declaration *getter = property->accessors[ACCESSOR_GET];
    node = with_base_reached(
        generator, node,
        use == USE_READ && getter && swift_has(getter, IS_MUTATING) ? USE_CHANGE : use);
    if (is_in_memory(callee) && changes_in_place(property)) {
        swift_owe(generator, CLEANUP_DID_SET, swift_nowhere, node);
        return stored_place(generator, node, property, use);
    }
    const Place value = swift_temporary(generator, swift_layout(generator, node->type));
    if (is_in_memory(callee)) {
        swift_load(generator, node, value);
    } else {
        const bool takes =
            use != USE_READ && (callee.is_dynamic || property->accessors[ACCESSOR_TAKE]);
        swift_invoke(generator, node, takes ? ACCESSOR_TAKE : ACCESSOR_GET, NULL, value);
    }
    swift_owe(generator, use == USE_READ ? CLEANUP_DESTROY : CLEANUP_WRITE_BACK, value, node);
    return value;
}

// As swift_project, but the access is not yet checked, since only a part may be wanted.
static Place reach(Generator *generator, const Node *node, Use use) {
    switch (node->kind) {
    case NODE_VARIABLE:
        return strengthened(generator, node, swift_variable_place(generator, node->declaration),
                            use);
    case NODE_PROPERTY:
        return reach_property(generator, node, use);
    case NODE_ELEMENT: {
        const Place tuple = reach(generator, node->left, use);
        return swift_part(tuple, &tuple.layout->fields.items[node->bits]);
    }
    case NODE_FORCE: {
        const Place optional = checked(generator, reach(generator, node->left, use), use);
        const size_t present = swift_new_label(generator);
        Instruction *test = swift_emit(generator, OP_JUMP_UNLESS_CASE, optional, swift_nowhere);
        test->target = present;
        Instruction *trap = swift_emit(generator, OP_TRAP, swift_nowhere, swift_nowhere);
        trap->position = node->position;
        swift_put_label(generator, present);
        return payload_of(optional);
    }
    default:
        return swift_borrow(generator, node);
    }
}

Place swift_project(Generator *generator, const Node *prepared, Use use) {
    return checked(generator, reach(generator, prepared, use), use);
}

void swift_load(Generator *generator, const Node *node, Place result) {
    const size_t depth = generator->cleanups.count;
    const Node *prepared = swift_prepare(generator, node, USE_READ);
    const Callee callee =
        prepared->kind == NODE_PROPERTY ? swift_callee(generator, prepared) : (Callee){0};
    if (callee.declaration && !is_in_memory(callee) && !swift_is_addressed(callee.declaration)) {
        swift_invoke(generator, prepared, ACCESSOR_GET, NULL, result);
    } else {
        swift_emit(generator, OP_COPY, result, swift_project(generator, prepared, USE_READ));
    }
    swift_unwind(generator, depth);
}

void swift_take(Generator *generator, const Node *prepared, Place result) {
    const Callee callee = swift_callee(generator, prepared);
    if (callee.is_dynamic) {
        swift_invoke(generator, prepared, ACCESSOR_TAKE, NULL, result);
    } else if (!is_in_memory(callee) || !changes_in_place(callee.declaration) ||
               result.layout->is_plain) {
        swift_load(generator, prepared, result);
    } else {
        const Place place =
            checked(generator, stored_place(generator, prepared, callee.declaration, USE_CHANGE),
                    USE_CHANGE);
        swift_emit(generator, OP_MOVE, result, place);
        swift_emit(generator, OP_CLEAR, place, swift_nowhere);
    }
}

static void destroy(Generator *generator, Place value) {
    if (!value.layout->is_plain) {
        swift_emit(generator, OP_DESTROY, value, swift_nowhere);
    }
}

static void assign(Generator *generator, const Node *node, Place storage, Place value) {
    storage = node->is_initialising ? storage : checked(generator, storage, USE_CHANGE);
    const bool is_weak = storage.layout->kind == LAYOUT_WEAK;
    swift_emit(generator, is_weak ? OP_STORE_WEAK : OP_ASSIGN, storage, value);
    if (node->is_initialising) {
        swift_emit(generator, OP_DEFINE, storage, swift_nowhere);
    }
    if (is_weak) {
        destroy(generator, value);
    }
}

void swift_call_observer(Generator *generator, const Node *property, Accessor accessor,
                         Place value) {
    const Declaration *observer =
        swift_callee(generator, property).declaration->accessors[accessor];
    if (observer) {
        swift_invoke(generator, property, accessor, value.layout ? &value : NULL, swift_nowhere);
    }
}

static void store_property(Generator *generator, const Node *node, Place value) {
    const Callee callee = swift_callee(generator, node);
    Declaration *property = callee.declaration;
    if (property->builtin) {
        assign(generator, node, addressed_place(generator, node, USE_CHANGE, true), value);
        return;
    }
    if (!callee.is_dynamic && is_observed(node, callee)) {
        const Declaration *did_set = property->accessors[ACCESSOR_DID_SET];
        Place old = swift_nowhere;
        node = with_base_reached(generator, node, USE_CHANGE);
        if (did_set && did_set->reads_old_value) {
            old = swift_temporary(generator, value.layout);
            swift_load(generator, node, old);
            swift_owe(generator, CLEANUP_DESTROY, old, NULL);
        }
        swift_call_observer(generator, node, ACCESSOR_WILL_SET, value);
        swift_owe(generator, CLEANUP_DID_SET, old, node);
    }
    if (is_in_memory(callee)) {
        assign(generator, node, stored_place(generator, node, property, USE_CHANGE), value);
    } else {
        swift_invoke(generator, node, ACCESSOR_SET, &value, swift_nowhere);
        destroy(generator, value);
    }
}

void swift_store(Generator *generator, const Node *prepared, Place value) {
    const size_t depth = generator->cleanups.count;
    switch (prepared->kind) {
    case NODE_WILDCARD:
        destroy(generator, value);
        break;
    case NODE_TUPLE:
        for (size_t i = 0; i < prepared->items.count; i++) {
            swift_store(generator, prepared->items.items[i],
                        swift_part(value, &value.layout->fields.items[i]));
        }
        break;
    case NODE_VARIABLE:
        assign(generator, prepared, swift_variable_place(generator, prepared->declaration), value);
        break;
    case NODE_PROPERTY:
        store_property(generator, prepared, value);
        break;
    default:
        assign(generator, prepared, reach(generator, prepared, USE_CHANGE), value);
    }
    swift_unwind(generator, depth);
}
