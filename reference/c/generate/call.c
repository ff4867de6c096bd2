// Calls.
#include "reference/c/generate/generator.h"
#include "reference/machine/scalar.h"

static bool travel_alike(const Type *first, const Type *second) {
    return first->kind == second->kind && first->is_unsigned == second->is_unsigned &&
           first->record == second->record;
}

// Whether the call needs no check when it runs.
static bool fits_callee(const Expression *call) {
    const Type *type = call->symbol->type;
    const size_t count = call->arguments.count;
    if (count < type->parameter_count || (count > type->parameter_count && !type->is_variadic)) {
        return false;
    }
    for (size_t i = 0; i < type->parameter_count; i++) {
        if (!travel_alike(call->arguments.items[i]->type, type->parameters[i])) {
            return false;
        }
    }
    return travel_alike(call->type, type->target);
}

static uint64_t extra_stack_bytes(const Generator *generator, const Type *callee,
                                  const CallSite *site) {
    if (!callee->is_variadic || site->count <= callee->parameter_count) {
        return 0;
    }
    FrameRequest request = {.result = site->result,
                            .arguments = site->types,
                            .argument_count = site->count,
                            .named_count = callee->parameter_count,
                            .is_variadic = true};
    const Convention *convention = generator->program->convention;
    const uint64_t whole = convention_lay_out_frame(generator->arena, convention, &request).size;
    request.argument_count = request.named_count;
    return whole - convention_lay_out_frame(generator->arena, convention, &request).size;
}

static const CallSite *describe_site(Generator *generator, const Expression *call) {
    const size_t count = call->arguments.count;
    const Type **types = ARENA_ARRAY(generator->arena, const Type *, count);
    CallSite *site = ARENA_NEW(generator->arena, CallSite);
    *site = (CallSite){
        .callee = call->symbol ? &generator->bytecode->routines[call->symbol->index] : NULL,
        .result = call->type,
        .types = types,
        .count = count,
        .first_type = generator->bytecode->argument_types.count,
        .line = generator->symbol->is_library ? 0 : generator->position.line,
    };
    for (size_t i = 0; i < count; i++) {
        types[i] = call->arguments.items[i]->type;
        LIST_APPEND(generator->arena, &generator->bytecode->argument_types, types[i]);
    }
    if (!call->symbol || !call->symbol->native) {
        const Type *callee = call->symbol ? call->symbol->type : call->left->type->target;
        site->extra_stack_bytes = extra_stack_bytes(generator, callee, site);
    }
    return site;
}

static void generate_arguments(Generator *generator, const Expression *call, Register window) {
    const size_t count = call->arguments.count;
    if (!call->symbol && !generator->right_to_left) {
        generate_value(generator, call->left, window - WINDOW_CALLEE);
    }
    for (size_t turn = 0; turn < count; turn++) {
        const size_t i = generator->right_to_left ? count - 1 - turn : turn;
        const Expression *argument = call->arguments.items[i];
        const Register value = generate_value(generator, argument, window + (Register)i);
        // The callee copies a struct, but a bad pointer to one is the caller's fault.
        if (type_is_record(argument->type) && !lvalue_symbol(argument)) {
            emit_wide(generator, OP_TOUCH, value, 0, 0, type_size(argument->type));
        }
    }
    if (!call->symbol && generator->right_to_left) {
        generate_value(generator, call->left, window - WINDOW_CALLEE);
    }
}

Register generate_call(Generator *generator, const Expression *call, bool is_used,
                       Register wanted) {
    const Register mark = generator->next_register;
    const Symbol *callee = call->symbol;
    const bool returns_record = type_is_record(call->type);
    const Register window = mark + (callee ? returns_record * WINDOW_RESULT_PLACE : WINDOW_CALLEE);
    while (generator->next_register < window + (Register)call->arguments.count) {
        register_take(generator);
    }
    generate_arguments(generator, call, window);
    generator->position = call->position;
    if (returns_record) {
        generate_scratch(generator, type_size(call->type), window - WINDOW_RESULT_PLACE);
    }

    const Register result = register_for_result(generator, mark, wanted);
    const bool is_inside_library =
        generator->symbol->is_library && !generator->symbol->thunk && callee && callee->is_library;
    const int flags = (is_inside_library ? 0 : CALL_IS_COUNTED) | (is_used ? CALL_USES_RESULT : 0);
    const bool fits = callee && fits_callee(call);
    if (callee) {
        environment_pass_link(generator, callee);
    }
    if (fits && callee->native) {
        emit_detail(generator, OP_CALL_NATIVE, result, window, flags,
                    describe_site(generator, call));
    } else if (fits && !callee->type->is_variadic) {
        emit_detail(generator, OP_CALL, result, window, flags,
                    &generator->bytecode->routines[callee->index]);
    } else {
        emit_detail(generator, OP_CALL_CHECKED, result, window, flags,
                    describe_site(generator, call));
        if (is_used && type_is_integer(call->type)) {
            emit_narrowing(generator, result, (int)call->type->size * 8, type_is_signed(call->type),
                           result);
        }
    }
    return result;
}
