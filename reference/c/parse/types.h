// C's rules for making, comparing and combining types.
#ifndef REFERENCE_C_PARSE_TYPES_H
#define REFERENCE_C_PARSE_TYPES_H

#include "reference/c/parse/parser.h"

// Every record that the parser makes is one of these.
typedef struct RecordDetails {
    Record record;
    Table member_numbers; // by name, a size_t: the member that is, or anonymously holds, that name
    StringList member_names;
    bool has_const_member;
    int depth;
} RecordDetails;

static inline RecordDetails *types_details(const Type *type) {
    return (RecordDetails *)type->record;
}

static inline bool types_is_arithmetic(const Type *type) {
    return type_is_integer(type) || type_is_floating(type);
}

static inline bool types_is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type_is_record(type);
}

static inline bool types_is_unbounded_array(const Type *type) {
    return type->kind == TYPE_ARRAY && type->length < 0 && !type->size_slot;
}

void types_set_up(Parser *parser);

const Type *types_basic(const Parser *parser, TypeKind kind, bool is_unsigned);
const Type *types_void(const Parser *parser);
const Type *types_char(const Parser *parser);
const Type *types_int(const Parser *parser);
const Type *types_size(const Parser *parser);
const Type *types_difference(const Parser *parser);
// NULL if no integer type has that many bytes.
const Type *types_integer_of_size(const Parser *parser, uint64_t size, bool is_unsigned);

Type *types_copy(const Parser *parser, const Type *type);
Type *types_pointer(const Parser *parser, const Type *target);
// `length` is -1 if it is not known.
Type *types_array(const Parser *parser, const Type *element, int64_t length,
                  SourcePosition position);
uint64_t types_largest_object(const Parser *parser);

// The innermost element of an array; any other type itself.
const Type *types_without_arrays(const Type *type);
// An array's qualifiers are its elements'.
unsigned types_qualifiers(const Type *type);
const Type *types_qualified(const Parser *parser, const Type *type, unsigned qualifiers);
const Type *types_unqualified(const Parser *parser, const Type *type);

// Whether it is an object type with a size, even one that is known only at run time.
bool types_is_complete(const Type *type);
bool types_is_variably_modified(const Type *type);
// Even if the outermost length is left out.
bool types_is_sized_at_run_time(const Type *type);
void types_check_complexity(const Parser *parser, const Type *type, SourcePosition position);

bool types_compatible(const Type *left, const Type *right);
bool types_compatible_unqualified(const Type *left, const Type *right);
bool types_convert_as_scalars(const Type *from, const Type *to);
const Type *types_composite(const Parser *parser, const Type *left, const Type *right);

const Type *types_promoted(const Parser *parser, const Type *type);
// As an argument with no parameter to go to is passed.
const Type *types_promoted_argument(const Parser *parser, const Type *type);
// The usual arithmetic conversions, of two promoted types.
const Type *types_common(const Parser *parser, const Type *left, const Type *right);

const char *types_name(const Parser *parser, const Type *type);

#endif
