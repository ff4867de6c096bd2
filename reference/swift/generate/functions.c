// One routine: its parameters, its frame and, where the compiler writes the body, that too.
#include "reference/swift/generate/generator.h"

static const char *function_name(Generator *generator, const Declaration *function) {
    const Declaration *owner = swift_owner(function);
    const char *name = function->storage ? string_format(generator->arena, "%s.%s",
                                                         function->storage->name, function->name)
                                         : function->name;
    return owner && !swift_has(function, IS_LOCAL)
               ? string_format(generator->arena, "%s.%s", owner->name, name)
               : name;
}

// Overloads and generic instances are one Function, since a trace or a question has only the name.
Function *swift_function_for(Generator *generator, const Routine *routine) {
    const Declaration *declaration = routine->declaration;
    const bool is_hidden = routine->thunk_type || swift_has(declaration, IS_LIBRARY | IS_HIDDEN);
    const char *name = is_hidden ? "(library)" : function_name(generator, declaration);
    if (!is_hidden && routine->index && string_equal(name, "main") &&
        declaration != generator->code->module->own_main) {
        UNSUPPORTED(generator, declaration->position,
                    "a function named `main` is not supported unless the top level does nothing "
                    "but declare things and call it once");
    }
    Function *function = table_get_string(&generator->functions, name);
    if (!function) {
        Type *type = ARENA_NEW(generator->arena, Type);
        Type *nothing = ARENA_NEW(generator->arena, Type);
        *type = (Type){.kind = TYPE_FUNCTION, .target = nothing, .has_prototype = true};
        function = ARENA_NEW(generator->arena, Function);
        *function = (Function){.name = name,
                               .type = type,
                               .position = declaration->position,
                               .last_line = is_hidden ? 0 : declaration->body->end.line,
                               .is_library = is_hidden,
                               .index = (uint32_t)generator->program->functions.count};
        LIST_APPEND(generator->arena, &generator->program->functions, function);
        table_put_string(&generator->functions, name, function);
    }
    return function;
}

static void receive(Generator *generator, const Declaration *parameter, PlaceList *homes) {
    const Local *local = swift_add_local(
        generator, parameter, swift_has(parameter, IS_INOUT) ? HOLDS_ADDRESS : HOLDS_VALUE);
    LIST_APPEND(generator->arena, homes, local->home);
}

static Place receive_unnamed(Generator *generator, Layout *layout, bool is_inout) {
    const Place place = is_inout ? swift_word(generator) : swift_temporary(generator, layout);
    LIST_APPEND(generator->arena, &generator->routine->parameters, place);
    return is_inout ? swift_follow(generator, place, 0, layout) : place;
}

static void receive_context(Generator *generator) {
    const Layout *context = generator->routine->context;
    const Place word = receive_unnamed(generator, swift_library_layout(generator, "UInt"), false);
    for (size_t i = 0; i < context->fields.count; i++) {
        const Field *field = &context->fields.items[i];
        const Declaration *variable = field->declaration;
        const Place values =
            context_is_box(context) ? word : swift_follow(generator, word, HEADER_BYTES, NULL);
        swift_add_local(generator, variable,
                        swift_has(variable, IS_BOXED)     ? HOLDS_BOX
                        : swift_has(variable, IS_MUTABLE) ? HOLDS_ADDRESS
                                                          : HOLDS_VALUE)
            ->home = swift_part(values, field);
    }
}

// A use of the member, with the routine's own further parameters as its arguments.
static Node *forwarded(Generator *generator, Declaration *member, const Binding *bindings,
                       Node *self) {
    Checker *checker = generator->checker;
    swift_check_signature(checker, member);
    Node *node = swift_node(generator->arena, swift_is_storage(member) ? NODE_PROPERTY : NODE_CALL,
                            generator->position, self);
    node->declaration = member;
    node->bindings = bindings;
    node->throws = member->throws ||
                   (member->accessors[ACCESSOR_GET] && member->accessors[ACCESSOR_GET]->throws &&
                    generator->routine->accessor == ACCESSOR_GET);
    node->type = swift_substitute(checker, member->type, bindings);
    for (size_t i = 0; i < member->parameters.count; i++) {
        const Declaration *parameter = member->parameters.items[i];
        const bool is_inout = swift_has(parameter, IS_INOUT);
        Layout *layout =
            swift_layout(generator, swift_substitute(checker, parameter->type, bindings));
        Node *argument = swift_place_node(generator, receive_unnamed(generator, layout, is_inout));
        if (is_inout) {
            argument = swift_node(generator->arena, NODE_INOUT, generator->position, argument);
            argument->type = argument->left->type;
        }
        LIST_APPEND(generator->arena, &node->items, argument);
    }
    return node;
}

static Place result_place(Generator *generator, SwiftType *type) {
    const Declaration *function = generator->routine->declaration;
    generator->routine->result =
        function->kind != DECLARATION_INITIALISER ? swift_layout(generator, type)
        : swift_has(function, IS_FAILABLE)
            ? swift_library_layout(generator, "Bool")
            : swift_layout(generator, swift_type(generator->checker, SWIFT_TUPLE, NULL));
    return routine_result(generator->routine);
}

// Only the thunk knows what type `Self` is, so it makes any new instance and converts the result.
static void give_erased(Generator *generator, Node *use) {
    const Routine *routine = generator->routine;
    if (use->declaration->kind == DECLARATION_INITIALISER) {
        use->kind = NODE_CONSTRUCT;
        use->left = NULL;
        use->tested = routine->thunk_type->source;
        use->type = swift_has(use->declaration, IS_FAILABLE)
                        ? swift_named(generator->checker, "Optional", use->tested)
                        : use->tested;
    }
    generator->routine->result = swift_layout(generator, routine->erased);
    swift_evaluate(generator, swift_convert(generator->checker, use, routine->erased),
                   routine_result(routine));
}

// Calls a generic function with the value that one of its arguments holds.
static void generate_opener(Generator *generator) {
    Checker *checker = generator->checker;
    const Routine *routine = generator->routine;
    Declaration *function = routine->declaration;
    Node *held = swift_place_node(generator, receive_unnamed(generator, routine->thunk_type, true));
    Node *self = NULL;
    if (swift_owner(function)) {
        Layout *layout = swift_layout(generator, swift_self_type(checker, function));
        self = swift_place_node(
            generator, receive_unnamed(generator, layout, swift_has(function, IS_MUTATING)));
    }
    Node *call = forwarded(generator, function, routine->bindings, self);
    const Binding *own =
        swift_bind(checker, function->parameters.items[routine->opened - 1]->type->declaration,
                   held->type, NULL);
    call->bindings = own;
    call->type = swift_substitute(checker, function->type, own);
    call->type = swift_concrete(generator, call->type);
    call->items.items[routine->opened - 1] = held;
    call->is_direct = true;
    give_erased(generator, call);
    swift_emit(generator, OP_RETURN, swift_nowhere, swift_nowhere);
}

static void generate_thunk(Generator *generator) {
    Checker *checker = generator->checker;
    const Routine *routine = generator->routine;
    Layout *type = routine->thunk_type;
    Declaration *declared = routine->declaration;
    const bool is_virtual = declared->parent->kind == DECLARATION_CLASS;
    Declaration *member = is_virtual ? swift_override(type->declaration, declared) : declared;
    const Binding *bindings = swift_owner_bindings(checker, type->source, swift_owner(member));
    for (size_t i = 0; i < member->generics.count; i++) {
        bindings =
            swift_bind(checker, member->generics.items[i],
                       swift_bound(routine->bindings, declared->generics.items[i]), bindings);
    }
    Node *self = swift_place_node(generator, receive_unnamed(generator, type, true));
    Node *use = forwarded(
        generator, member, bindings,
        swift_has(member, IS_STATIC) ? swift_type_node(checker, self, type->source) : self);
    use->is_direct = is_virtual;
    const Place result = result_place(generator, use->type);
    if (routine->erased) {
        give_erased(generator, use);
    } else if (routine->accessor == ACCESSOR_SET) {
        const Place value = swift_temporary(generator, result.layout);
        swift_emit(generator, OP_COPY, value, receive_unnamed(generator, result.layout, false));
        swift_store(generator, use, value);
    } else if (routine->accessor == ACCESSOR_TAKE) {
        swift_take(generator, use, result);
    } else if (routine->accessor == ACCESSOR_GET) {
        swift_load(generator, use, result);
    } else {
        swift_invoke(generator, use, ACCESSOR_COUNT, NULL, result);
    }
    swift_unwind(generator, 0);
    swift_emit(generator, OP_RETURN, swift_nowhere, swift_nowhere);
}

static Place fields_of(Generator *generator, Place self) {
    return self.layout->kind == LAYOUT_CLASS
               ? swift_follow(generator, self, 0, swift_completed(generator, self.layout))
               : self;
}

static const Declaration *parameter_for(const Declaration *initialiser, const Declaration *field) {
    for (size_t i = 0; i < initialiser->parameters.count; i++) {
        if (initialiser->parameters.items[i]->storage == field) {
            return initialiser->parameters.items[i];
        }
    }
    return NULL;
}

// Gives the type's own properties their initial values, or a memberwise initialiser's arguments.
static void initialise_fields(Generator *generator, Place self) {
    const Declaration *initialiser = generator->routine->declaration;
    const Place whole = fields_of(generator, self);
    if (whole.layout->kind == LAYOUT_CLASS && !whole.layout->superclass &&
        generator->code->has_deinitialisers) {
        swift_builtin(generator, "begin", swift_nowhere, (PlaceList){&self, 1, 1});
    }
    for (size_t i = 0; whole.layout->kind != LAYOUT_ENUM && i < whole.layout->fields.count; i++) {
        const Field *field = &whole.layout->fields.items[i];
        const Declaration *parameter = parameter_for(initialiser, field->declaration);
        Node *value = swift_node(generator->arena, NODE_CALL, generator->position, NULL);
        value->declaration = field->declaration->initialiser;
        value->type = field->declaration->type;
        if (parameter) {
            value = swift_place_node(
                generator, receive_unnamed(generator, swift_layout(generator, value->type), false));
        }
        if (field->declaration->parent == swift_owner(initialiser) &&
            (parameter || value->declaration)) {
            swift_initialise(generator, swift_part(whole, field), value);
        }
    }
}

static void generate_derived(Generator *generator) {
    const Declaration *initialiser = generator->routine->declaration;
    Layout *type = swift_layout(generator, swift_own_type(generator->checker, initialiser->parent));
    const Place self = receive_unnamed(generator, type, type->kind != LAYOUT_CLASS);
    const Place result = result_place(generator, NULL);
    Declaration *inherited = initialiser->overridden;
    Node *call =
        inherited
            ? forwarded(generator, inherited,
                        swift_owner_bindings(generator->checker, type->source, inherited->parent),
                        swift_place_node(generator, self))
            : NULL;
    // Parameters are received in the middle of the code, so no temporary may be used twice.
    initialise_fields(generator, self);
    if (call) {
        call->is_direct = true;
        swift_invoke(generator, call, ACCESSOR_COUNT, NULL, result);
    }
    swift_emit(generator, OP_RETURN, swift_nowhere, swift_nowhere);
}

void swift_deinitialise_superclass(Generator *generator) {
    const Place self = swift_variable_place(generator, generator->routine->declaration->self);
    const Routine *above =
        swift_deinitialiser(generator, swift_completed(generator, self.layout)->superclass);
    if (above) {
        Instruction *call = swift_emit(generator, OP_CALL, swift_nowhere, swift_nowhere);
        call->routine = above;
        LIST_APPEND(generator->arena, &call->arguments, self);
    }
}

static void check_function(void *context) {
    const Generator *generator = context;
    swift_check_definition(generator->checker, generator->routine->declaration);
}

// A body of the library is first checked here. If that fails, the program's use of it is refused.
static void check_on_demand(Generator *generator) {
    const ArenaOutcome outcome = arena_guard(generator->arena, check_function, generator);
    if (outcome == ARENA_EXHAUSTED) {
        arena_exhaust(generator->arena);
    }
    if (outcome != ARENA_DONE) {
        UNSUPPORTED(generator, swift_blame(generator),
                    "this use of the library's `%s` is not supported: %s",
                    generator->routine->declaration->name,
                    generator->reporter->diagnostic->message);
    }
}

static void generate_written(Generator *generator) {
    Routine *routine = generator->routine;
    Declaration *function = routine->declaration;
    check_on_demand(generator);
    result_place(generator, function->type);
    if (routine->context) {
        receive_context(generator);
    }
    // Among a function's variables, those that its calls are written with come first.
    PlaceList homes = {0};
    for (size_t i = 0; i < function->parameters.count; i++) {
        receive(generator, function->parameters.items[i], &homes);
    }
    if (function->self) {
        receive(generator, function->self, &routine->parameters);
    }
    for (size_t i = 0; i < homes.count; i++) {
        LIST_APPEND(generator->arena, &routine->parameters, homes.items[i]);
    }
    if (!routine->function->is_library) {
        swift_emit(generator, OP_CALLED, swift_nowhere, swift_nowhere);
        if (routine->index && function->position.line != function->body->end.line) {
            swift_emit(generator, OP_LINE, swift_nowhere, swift_nowhere);
        }
    }
    if (swift_is_designated(function)) {
        initialise_fields(generator, swift_variable_place(generator, function->self));
    }
    if (function->value) {
        swift_generate_statement(generator, function->value);
    }
    swift_generate_block(generator, function->checked, true);
    swift_generate_return(generator, NULL, false, NULL);
}

// Swift fixes no frame layout, so pictures use the default convention's.
static void lay_out_frame(Generator *generator) {
    Routine *routine = generator->routine;
    Function *function = routine->function;
    const Type **types = ARENA_ARRAY(generator->arena, const Type *, routine->locals.count);
    uint64_t *alignments = ARENA_ARRAY(generator->arena, uint64_t, routine->locals.count);
    size_t count = 0;
    size_t parameter_count = 0;
    for (size_t i = 0; i < routine->locals.count; i++) {
        const Local *local = &routine->locals.items[i];
        if (local->variable) {
            alignments[count] = local->home.layout->alignment;
            types[count++] = &local->home.layout->type;
            parameter_count += swift_has(local->declaration, IS_PARAMETER);
        }
    }
    const FrameRequest request = {
        .result = &(const Type){.kind = TYPE_VOID},
        .arguments = types,
        .argument_count = parameter_count,
        .named_count = parameter_count,
        .locals = types + parameter_count,
        .local_alignments = alignments + parameter_count,
        .local_count = count - parameter_count,
    };
    routine->frame =
        convention_lay_out_frame(generator->arena, generator->program->convention, &request);
    for (size_t i = 0, next = 0; i < routine->locals.count; i++) {
        Local *local = &routine->locals.items[i];
        if (local->variable) {
            local->frame_offset = local->variable->frame_offset =
                next < parameter_count ? routine->frame.parameter_offsets[next]
                                       : routine->frame.local_offsets[next - parameter_count];
            next++;
        }
    }
    if (!function->frame.size) {
        Type *type = ARENA_NEW(generator->arena, Type);
        *type = *function->type;
        type->target = routine->result->size ? &routine->result->type : type->target;
        type->parameters = types;
        type->parameter_count = function->parameter_count = routine->declaration->parameters.count;
        function->type = type;
        function->frame = routine->frame;
    }
}

void swift_generate_routine(Generator *generator) {
    Routine *routine = generator->routine;
    generator->position = routine->declaration->position;
    generator->temporary_top = routine->temporary_bytes = WORD_BYTES;
    generator->cleanups.count = 0;
    // Label 0 stands for none.
    swift_new_label(generator);
    if (routine->opened) {
        generate_opener(generator);
    } else if (routine->thunk_type) {
        generate_thunk(generator);
    } else if (swift_has(routine->declaration, IS_DERIVED)) {
        generate_derived(generator);
    } else {
        generate_written(generator);
    }
    if (!routine->function->is_library) {
        lay_out_frame(generator);
    }
}
