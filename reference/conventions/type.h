// The types of what lies in memory. Front ends build them; conventions and inspection read them.
#ifndef REFERENCE_CONVENTIONS_TYPE_H
#define REFERENCE_CONVENTIONS_TYPE_H

#include "reference/base/bounds.h"
#include "reference/base/list.h"

#include <stdbool.h>
#include <stdint.h>

// Integer and floating kinds are each in order of rank.
typedef enum TypeKind {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_SHORT,
    TYPE_INT,
    TYPE_LONG,
    TYPE_LONG_LONG,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_LONG_DOUBLE,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_FUNCTION,
} TypeKind;

enum {
    QUALIFIER_CONST = 1,
    QUALIFIER_VOLATILE = 2,
    QUALIFIER_RESTRICT = 4,
};

typedef struct Type Type;

typedef struct Member {
    const char *name; // NULL for an anonymous struct or union, or an unnamed bit-field
    const Type *type;
    uint64_t offset; // for a bit-field, of the byte that holds its lowest bit
    bool is_bit_field;
    int bit_offset; // 0 to 7
    int bit_width;
    uint64_t requested_alignment; // from _Alignas or an attribute; else 0
    bool is_packed;
} Member;

typedef struct Leaf {
    TypeKind kind;
    uint64_t offset;
    uint64_t size;
} Leaf;

// What calling conventions ask about the scalars in a value. A record keeps its own from when it
// was laid out, so that nobody walks a deep or much-repeated nest of members.
typedef struct Composition {
    // A bit for each of the first 16 bytes.
    uint16_t integer_bytes;
    uint16_t floating_bytes;
    uint16_t long_double_bytes;
    uint16_t misaligning_offsets; // bit n: some scalar is misaligned if the value starts at n
    uint16_t kinds;               // a bit for each TypeKind present
    uint64_t scalar_bytes;        // the size without padding
    bool has_union;
    bool has_long_double_clash; // a float or double met one in 8 bytes that held no integer yet
    size_t leaf_count;          // counts no further than 3
    Leaf leaves[2];
    uint64_t member_alignment;    // the alignment, but for an attribute on the record itself
    uint64_t requested_alignment; // the greatest, at any depth
} Composition;

// Shared by every qualified version of a struct or union, so completing it completes them all.
typedef struct Record {
    const char *tag; // or NULL
    bool is_complete;
    LIST_OF(Member) members;
    uint64_t requested_alignment; // from an attribute; else 0
    uint64_t packing;             // the most that a member is aligned, from #pragma pack; else 0
    uint64_t size;
    uint64_t alignment;
    Composition composition;
} Record;

typedef struct Enumerator {
    const char *name;
    int64_t value;
} Enumerator;

typedef struct Enumeration {
    const char *tag; // or NULL
    bool is_complete;
    LIST_OF(Enumerator) enumerators;
} Enumeration;

struct Type {
    TypeKind kind;
    unsigned qualifiers;
    const char *alias; // the typedef name that it was written as, or NULL
    uint64_t size;     // of a scalar; type_size knows every type's
    uint64_t alignment;

    const Enumeration *enumeration; // an enum is its integer type with this set
    Record *record;
    const Type *target; // a pointer's pointee, an array's element, a function's result

    int64_t length; // of an array; -1 if not given or known only at run time
    // An array whose size is known only at run time keeps that size, in bytes, in this size slot
    // of its function, counted from 1. It is -1 for such an array in a prototype, and else 0.
    int size_slot;

    bool is_unsigned;
    bool is_plain_char;

    bool has_prototype;
    bool is_variadic;
    const Type *const *parameters;
    size_t parameter_count;
};

// 0 for void, functions, and types that are incomplete or sized at run time.
uint64_t type_size(const Type *type);
uint64_t type_alignment(const Type *type);
// As C writes it, declaring `name` unless that is NULL: "int *", "char s[4]".
const char *type_describe(Arena *arena, const Type *type, const char *name);

static inline bool type_is_integer(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_LONG_LONG;
}

static inline bool type_is_floating(const Type *type) {
    return type->kind >= TYPE_FLOAT && type->kind <= TYPE_LONG_DOUBLE;
}

static inline bool type_is_scalar(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_POINTER;
}

static inline bool type_is_record(const Type *type) {
    return type->kind == TYPE_STRUCT || type->kind == TYPE_UNION;
}

#endif
