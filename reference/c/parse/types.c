#include "reference/c/parse/types.h"

void types_set_up(Parser *parser) {
    const DataModel *model = &parser->convention->model;
    SharedParsing *shared = parser->shared;
    for (TypeKind kind = TYPE_BOOL; kind < TYPE_POINTER; kind++) {
        for (int is_unsigned = 0; is_unsigned < 2; is_unsigned++) {
            shared->basic_types[kind][is_unsigned] =
                (Type){.kind = kind,
                       .size = model->scalars[kind].size,
                       .alignment = model->scalars[kind].alignment,
                       .is_unsigned = is_unsigned || kind == TYPE_BOOL};
        }
    }
    shared->plain_char = shared->basic_types[TYPE_CHAR][model->char_is_unsigned];
    shared->plain_char.is_plain_char = true;
}

const Type *types_basic(const Parser *parser, TypeKind kind, bool is_unsigned) {
    return &parser->shared->basic_types[kind][is_unsigned];
}

const Type *types_void(const Parser *parser) {
    return types_basic(parser, TYPE_VOID, false);
}

const Type *types_char(const Parser *parser) {
    return &parser->shared->plain_char;
}

const Type *types_int(const Parser *parser) {
    return types_basic(parser, TYPE_INT, false);
}

const Type *types_size(const Parser *parser) {
    return types_basic(parser, parser->convention->model.size_kind, true);
}

const Type *types_difference(const Parser *parser) {
    return types_basic(parser, parser->convention->model.size_kind, false);
}

const Type *types_integer_of_size(const Parser *parser, uint64_t size, bool is_unsigned) {
    for (TypeKind kind = TYPE_CHAR; kind <= TYPE_LONG_LONG; kind++) {
        if (parser->convention->model.scalars[kind].size == size) {
            return types_basic(parser, kind, is_unsigned);
        }
    }
    return NULL;
}

Type *types_copy(const Parser *parser, const Type *type) {
    Type *copy = ARENA_NEW(parser->arena, Type);
    *copy = *type;
    return copy;
}

Type *types_pointer(const Parser *parser, const Type *target) {
    const ScalarLayout layout = parser->convention->model.scalars[TYPE_POINTER];
    return types_copy(parser, &(Type){.kind = TYPE_POINTER,
                                      .size = layout.size,
                                      .alignment = layout.alignment,
                                      .is_unsigned = true,
                                      .target = target});
}

// On 64-bit targets this stops short of PTRDIFF_MAX, so that a size can be counted in bits.
uint64_t types_largest_object(const Parser *parser) {
    return types_size(parser)->size == 4 ? INT32_MAX : UINT64_C(1) << 56;
}

Type *types_array(const Parser *parser, const Type *element, int64_t length,
                  SourcePosition position) {
    const uint64_t element_size = type_size(element);
    if (length > 0 &&
        (uint64_t)length > types_largest_object(parser) / (element_size ? element_size : 1)) {
        PARSER_FAIL(parser, position, "this array is too large");
    }
    return types_copy(parser, &(Type){.kind = TYPE_ARRAY, .target = element, .length = length});
}

bool types_is_sized_at_run_time(const Type *type) {
    return type->size_slot || (type->kind == TYPE_ARRAY && type->target->size_slot);
}

const Type *types_without_arrays(const Type *type) {
    while (type->kind == TYPE_ARRAY) {
        type = type->target;
    }
    return type;
}

unsigned types_qualifiers(const Type *type) {
    return types_without_arrays(type)->qualifiers;
}

static const Type *with_qualifiers(const Parser *parser, const Type *type, unsigned qualifiers) {
    if (types_qualifiers(type) == qualifiers || type->kind == TYPE_FUNCTION) {
        return type;
    }
    Type *copy = types_copy(parser, type);
    if (type->kind == TYPE_ARRAY) {
        copy->target = with_qualifiers(parser, type->target, qualifiers);
        copy->alias = NULL;
    } else {
        copy->qualifiers = qualifiers;
    }
    return copy;
}

const Type *types_qualified(const Parser *parser, const Type *type, unsigned qualifiers) {
    return with_qualifiers(parser, type, types_qualifiers(type) | qualifiers);
}

const Type *types_unqualified(const Parser *parser, const Type *type) {
    return with_qualifiers(parser, type, 0);
}

bool types_is_complete(const Type *type) {
    if (type_is_record(type)) {
        return type->record->is_complete;
    }
    if (type->enumeration) {
        return type->enumeration->is_complete;
    }
    return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION &&
           !types_is_unbounded_array(type);
}

bool types_is_variably_modified(const Type *type) {
    while (type && !type->size_slot) {
        type = type->target;
    }
    return type != NULL;
}

// Stops counting soon after the limit.
static size_t count_parts(const Type *type) {
    size_t count = 0;
    for (; type; type = type->target) {
        count++;
        for (size_t i = 0; i < type->parameter_count && count <= PARSER_TYPE_LIMIT; i++) {
            count += count_parts(type->parameters[i]);
        }
    }
    return count;
}

void types_check_complexity(const Parser *parser, const Type *type, SourcePosition position) {
    if (count_parts(type) > PARSER_TYPE_LIMIT) {
        PARSER_REFUSE(parser, position, "this type has more than %d parts", PARSER_TYPE_LIMIT);
    }
}

static bool fits_call_without_prototype(const Type *function) {
    for (size_t i = 0; i < function->parameter_count; i++) {
        const TypeKind kind = function->parameters[i]->kind;
        if (kind < TYPE_INT || kind == TYPE_FLOAT) {
            return false;
        }
    }
    return !function->is_variadic;
}

static bool parameters_compatible(const Type *left, const Type *right) {
    if (!left->has_prototype || !right->has_prototype) {
        return fits_call_without_prototype(left->has_prototype ? left : right);
    }
    if (left->parameter_count != right->parameter_count ||
        left->is_variadic != right->is_variadic) {
        return false;
    }
    for (size_t i = 0; i < left->parameter_count; i++) {
        if (!types_compatible_unqualified(left->parameters[i], right->parameters[i])) {
            return false;
        }
    }
    return true;
}

bool types_compatible_unqualified(const Type *left, const Type *right) {
    if (left == right) {
        return true;
    }
    if (left->kind != right->kind) {
        return false;
    }
    switch (left->kind) {
    case TYPE_POINTER:
        return types_compatible(left->target, right->target);
    case TYPE_ARRAY:
        return (left->length < 0 || right->length < 0 || left->length == right->length) &&
               types_compatible_unqualified(left->target, right->target);
    case TYPE_STRUCT:
    case TYPE_UNION:
        return left->record == right->record;
    case TYPE_FUNCTION:
        return types_compatible_unqualified(left->target, right->target) &&
               parameters_compatible(left, right);
    default:
        if (left->enumeration && right->enumeration) {
            return left->enumeration == right->enumeration;
        }
        return left->is_unsigned == right->is_unsigned &&
               left->is_plain_char == right->is_plain_char;
    }
}

bool types_compatible(const Type *left, const Type *right) {
    return types_qualifiers(left) == types_qualifiers(right) &&
           types_compatible_unqualified(left, right);
}

// Mixing pointers with integers or with other pointers draws only a warning from gcc 12.
bool types_convert_as_scalars(const Type *from, const Type *to) {
    return type_is_scalar(from) && type_is_scalar(to) &&
           !(from->kind == TYPE_POINTER && type_is_floating(to)) &&
           !(to->kind == TYPE_POINTER && type_is_floating(from));
}

// How much a type says of its own step: a length or a prototype is the most.
static int knowledge_of(const Type *type) {
    if (type->kind == TYPE_FUNCTION) {
        return type->has_prototype;
    }
    if (type->length >= 0) {
        return type->size_slot ? 3 : 4;
    }
    return type->size_slot > 0 ? 2 : type->size_slot < 0;
}

const Type *types_composite(const Parser *parser, const Type *left, const Type *right) {
    if (left == right || !left->target) {
        return left;
    }
    Type *composite = types_copy(parser, knowledge_of(right) > knowledge_of(left) ? right : left);
    composite->target = types_composite(parser, left->target, right->target);
    if (composite->length >= 0 && !composite->target->size_slot) {
        composite->size_slot = 0;
    }
    if (left->has_prototype && right->has_prototype) {
        const Type **parameters = ARENA_ARRAY(parser->arena, const Type *, left->parameter_count);
        for (size_t i = 0; i < left->parameter_count; i++) {
            parameters[i] = types_composite(parser, left->parameters[i], right->parameters[i]);
        }
        composite->parameters = parameters;
    }
    return composite;
}

const Type *types_promoted(const Parser *parser, const Type *type) {
    if (!types_is_arithmetic(type)) {
        return types_unqualified(parser, type);
    }
    if (type->kind < TYPE_INT) {
        return types_int(parser);
    }
    return types_basic(parser, type->kind, type->is_unsigned);
}

const Type *types_promoted_argument(const Parser *parser, const Type *type) {
    return type->kind == TYPE_FLOAT ? types_basic(parser, TYPE_DOUBLE, false)
                                    : types_promoted(parser, type);
}

const Type *types_common(const Parser *parser, const Type *left, const Type *right) {
    const Type *higher = left->kind >= right->kind ? left : right;
    const Type *lower = higher == left ? right : left;
    const bool is_unsigned =
        type_is_integer(higher) &&
        (higher->is_unsigned || (lower->is_unsigned && lower->size == higher->size));
    return types_basic(parser, higher->kind, is_unsigned);
}

const char *types_name(const Parser *parser, const Type *type) {
    return type_describe(parser->arena, type, NULL);
}
