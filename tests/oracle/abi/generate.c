// Usage: generate CONVENTION SEED COUNT
// Prints a C program of random records and functions, with where stackgrade says that each member,
// argument and result lies. Built by a real compiler and run, it reports every disagreement.
#include "reference/base/text.h"
#include "reference/conventions/convention.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_ARGUMENTS = 20,
    LARGEST_MEMBER = 24,
    LARGEST_VALUE = 256
};

typedef struct Generator {
    Arena *arena;
    const Convention *convention;
    unsigned short seed[3];
    int count;
    LIST_OF(const Type *) passable; // records that functions may take and give
    Text checks;
} Generator;

static uint64_t below(Generator *generator, uint64_t bound) {
    return (uint64_t)nrand48(generator->seed) % bound;
}

static const Type *scalar(Generator *generator, TypeKind kind) {
    static const Type nothing = {.kind = TYPE_VOID};
    const ScalarLayout layout = generator->convention->model.scalars[kind];
    Type *type = ARENA_NEW(generator->arena, Type);
    *type = (Type){.kind = kind,
                   .size = layout.size,
                   .alignment = layout.alignment,
                   .target = kind == TYPE_POINTER ? &nothing : NULL};
    return type;
}

static const Type *any_scalar(Generator *generator) {
    static const TypeKind kinds[] = {TYPE_CHAR,   TYPE_CHAR,   TYPE_SHORT,      TYPE_INT,
                                     TYPE_INT,    TYPE_LONG,   TYPE_LONG_LONG,  TYPE_POINTER,
                                     TYPE_FLOAT,  TYPE_FLOAT,  TYPE_FLOAT,      TYPE_DOUBLE,
                                     TYPE_DOUBLE, TYPE_DOUBLE, TYPE_LONG_DOUBLE};
    return scalar(generator, kinds[below(generator, COUNT_OF(kinds))]);
}

static const Type *any_type(Generator *generator, uint64_t record_odds, uint64_t largest) {
    if (generator->passable.count && below(generator, record_odds) == 0) {
        const Type *type = generator->passable.items[below(generator, generator->passable.count)];
        if (type_size(type) <= largest) {
            return type;
        }
    }
    return any_scalar(generator);
}

static Member make_member(Generator *generator, size_t index, bool has_bit_fields, bool is_odd) {
    Member member = {.name = string_format(generator->arena, "m%zu", index),
                     .type = any_type(generator, 5, LARGEST_MEMBER)};
    if (has_bit_fields && below(generator, 3)) {
        member.type = scalar(generator, (TypeKind)(TYPE_CHAR + below(generator, 5)));
        member.is_bit_field = true;
        member.bit_width = 1 + (int)below(generator, member.type->size * 8);
        if (is_odd && index > 0 && below(generator, 4) == 0) {
            member.name = NULL;
            member.bit_width *= (int)below(generator, 2);
        }
    } else if (below(generator, 6) == 0) {
        Type *array = ARENA_NEW(generator->arena, Type);
        *array = (Type){
            .kind = TYPE_ARRAY, .target = member.type, .length = 1 + (int64_t)below(generator, 3)};
        member.type = array;
    } else if (is_odd && below(generator, 8) == 0) {
        member.requested_alignment = 1U << below(generator, 5);
    }
    return member;
}

static void print_attributes(bool is_packed, uint64_t alignment) {
    printf("%s", is_packed ? " __attribute__((packed))" : "");
    if (alignment) {
        printf(" __attribute__((aligned(%" PRIu64 ")))", alignment);
    }
}

static void print_record(Generator *generator, const Type *type, bool is_packed) {
    const Record *record = type->record;
    if (record->packing) {
        printf("#pragma pack(%" PRIu64 ")\n", record->packing);
    }
    printf("%s {", type_describe(generator->arena, type, NULL));
    for (size_t i = 0; i < record->members.count; i++) {
        const Member *member = &record->members.items[i];
        printf(" %s", type_describe(generator->arena, member->type, member->name));
        if (member->is_bit_field) {
            printf(":%d", member->bit_width);
        }
        print_attributes(member->is_packed && !is_packed, member->requested_alignment);
        printf(";");
    }
    printf(" }");
    print_attributes(is_packed, record->requested_alignment);
    printf(";\n%s", record->packing ? "#pragma pack()\n" : "");
}

static void claim_record(Generator *generator, const Type *type) {
    const Record *record = type->record;
    const char *name = type_describe(generator->arena, type, NULL);
    printf("_Static_assert(sizeof(%s) == %" PRIu64 " && _Alignof(%s) == %" PRIu64 ", \"%s\");\n",
           name, record->size, name, record->alignment, name);
    for (size_t i = 0; i < record->members.count; i++) {
        const Member *member = &record->members.items[i];
        if (!member->is_bit_field) {
            printf("_Static_assert(offsetof(%s, %s) == %" PRIu64 ", \"%s\");\n", name, member->name,
                   member->offset, name);
        } else if (member->name) {
            text_printf(&generator->checks,
                        "{ static %s v; v.%s = -1; expect_bits(\"%s\", &v, sizeof v, %" PRIu64
                        ", %d); }\n",
                        name, member->name, name, member->offset * 8 + member->bit_offset,
                        member->bit_width);
        }
    }
}

// Compilers disagree on how to pass an odd record, so only its layout is checked.
static void add_record(Generator *generator, int number) {
    const bool is_odd = below(generator, 3) == 0;
    const bool has_bit_fields = below(generator, is_odd ? 2 : 6) == 0;
    const bool is_packed = below(generator, is_odd ? 5 : 12) == 0;
    Record *record = ARENA_NEW(generator->arena, Record);
    Type *type = ARENA_NEW(generator->arena, Type);
    *type = (Type){.kind = below(generator, 6) ? TYPE_STRUCT : TYPE_UNION, .record = record};
    record->tag = string_format(generator->arena, "r%d", number);
    record->packing = is_odd && below(generator, 4) == 0 ? 1U << below(generator, 4) : 0;
    record->requested_alignment =
        is_odd && below(generator, 6) == 0 ? 2U << below(generator, 5) : 0;
    const size_t count = 1 + below(generator, is_odd ? 7 : 4);
    for (size_t i = 0; i < count; i++) {
        Member member = make_member(generator, i, has_bit_fields, is_odd);
        member.is_packed = is_packed || (is_odd && below(generator, 10) == 0);
        LIST_APPEND(generator->arena, &record->members, member);
    }
    convention_lay_out_record(generator->convention, record, type->kind == TYPE_UNION);
    print_record(generator, type, is_packed);
    claim_record(generator, type);
    // clang 14 misplaces a float that follows a wide bit-field when RISC-V passes them apart.
    if (!is_odd && !(has_bit_fields && record->composition.leaf_count == 2)) {
        LIST_APPEND(generator->arena, &generator->passable, type);
    }
}

static void mark_bits(uint8_t *mask, uint64_t first, uint64_t count) {
    for (uint64_t bit = first; bit < first + count; bit++) {
        mask[bit / 8] |= 1U << bit % 8;
    }
}

// Sets the bits that are not padding.
static void mark(const Generator *generator, const Type *type, uint8_t *mask) {
    if (type_is_scalar(type)) {
        const bool is_x87 =
            type->kind == TYPE_LONG_DOUBLE && generator->convention->model.long_double_digits == 64;
        mark_bits(mask, 0, is_x87 ? 80 : type->size * 8);
    }
    for (int64_t i = 0; type->kind == TYPE_ARRAY && i < type->length; i++) {
        mark(generator, type->target, mask + (uint64_t)i * type_size(type->target));
    }
    for (size_t i = 0; type_is_record(type) && i < type->record->members.count; i++) {
        const Member *member = &type->record->members.items[i];
        if (member->is_bit_field) {
            mark_bits(mask + member->offset, member->bit_offset, member->bit_width);
        } else {
            mark(generator, member->type, mask + member->offset);
        }
    }
}

static void claim_value(const Generator *generator, const Type *type, const Passing *passing) {
    uint8_t mask[LARGEST_VALUE] = {0};
    mark(generator, type, mask);
    printf("  {%" PRIu64 ", \"", type_size(type));
    for (uint64_t i = 0; i < type_size(type); i++) {
        printf("\\%o", mask[i]);
    }
    printf("\", %d, %zu, {", passing->by_address, passing->part_count);
    for (size_t i = 0; i < passing->part_count; i++) {
        const Transfer *part = &passing->parts[i];
        printf("{%s, %" PRId64 ", %" PRIu64 ", %" PRIu64 "}, ",
               part->register_name ? string_format(generator->arena, "\"%s\"", part->register_name)
                                   : "0",
               part->frame_offset, part->value_offset, part->size);
    }
    printf("}},\n");
}

static const char *declare(Generator *generator, const Type *type, size_t number) {
    return type_describe(generator->arena, type, string_format(generator->arena, "a%zu", number));
}

static void print_function(Generator *generator, const FrameRequest *request, int number) {
    printf("%s f%d(", type_describe(generator->arena, request->result, NULL), number);
    for (size_t i = 0; i < request->named_count; i++) {
        printf("%s%s", i ? ", " : "", declare(generator, request->arguments[i], i + 1));
    }
    printf("%s) {\n", request->is_variadic ? ", ..." : "");
    if (request->is_variadic) {
        printf("  va_list list; va_start(list, a%zu);\n", request->named_count);
    }
    for (size_t i = 0; i < request->argument_count; i++) {
        if (i >= request->named_count) {
            printf("  %s = va_arg(list, %s);", declare(generator, request->arguments[i], i + 1),
                   type_describe(generator->arena, request->arguments[i], NULL));
        }
        printf("  expect(%zu, &a%zu);\n", i + 1, i + 1);
    }
    printf("  %s; fill(0, &a0); return a0;\n}\n", declare(generator, request->result, 0));
}

static const Type *promoted(Generator *generator, const Type *type) {
    if (type->kind == TYPE_FLOAT) {
        return scalar(generator, TYPE_DOUBLE);
    }
    return type->kind < TYPE_INT ? scalar(generator, TYPE_INT) : type;
}

static void add_function(Generator *generator, int number) {
    const Type *arguments[MOST_ARGUMENTS];
    FrameRequest request = {.result = any_type(generator, 2, LARGEST_VALUE),
                            .arguments = arguments};
    request.argument_count = 1 + below(generator, MOST_ARGUMENTS);
    request.is_variadic = below(generator, 4) == 0;
    request.named_count =
        request.is_variadic ? 1 + below(generator, request.argument_count) : request.argument_count;
    for (size_t i = 0; i < request.argument_count; i++) {
        const Type *type = any_type(generator, 2, LARGEST_VALUE);
        const bool is_promoted = request.is_variadic && i + 1 >= request.named_count;
        arguments[i] = is_promoted ? promoted(generator, type) : type;
    }
    print_function(generator, &request, number);

    const FrameLayout layout =
        convention_lay_out_frame(generator->arena, generator->convention, &request);
    printf("static const Value values%d[] = {\n", number);
    claim_value(generator, request.result, &layout.result);
    for (size_t i = 0; i < request.argument_count; i++) {
        claim_value(generator, arguments[i], &layout.arguments[i]);
    }
    printf("};\n");
    text_printf(
        &generator->checks,
        "{ static const Case c = {\"f%d\", (void (*)(void))f%d, %zu, values%d}; run(&c); }\n",
        number, number, request.argument_count + 1, number);
}

static void claim_model(Generator *generator) {
    const DataModel *model = &generator->convention->model;
    for (TypeKind kind = TYPE_BOOL; kind <= TYPE_POINTER; kind++) {
        const char *name = type_describe(generator->arena, scalar(generator, kind), NULL);
        printf("_Static_assert(sizeof(%s) == %d && _Alignof(%s) == %d, \"%s\");\n", name,
               model->scalars[kind].size, name, model->scalars[kind].alignment, name);
    }
    printf("_Static_assert(((char)-1 > 0) == %d && __LDBL_MANT_DIG__ == %d && sizeof(size_t) == %d "
           "&& sizeof(wchar_t) == %d && ((wchar_t)-1 > 0) == %d, \"model\");\n",
           model->char_is_unsigned, model->long_double_digits,
           model->scalars[model->size_kind].size, model->scalars[model->wide_char_kind].size,
           model->wide_char_is_unsigned);
}

static void generate(void *context) {
    Generator *generator = context;
    printf("#include \"harness.h\"\n");
    claim_model(generator);
    for (int i = 0; i < generator->count; i++) {
        add_record(generator, i);
        add_function(generator, i);
    }
    printf("static void check_all(void) {\n%s}\n", text_string(&generator->checks));
}

int main(int count, char **arguments) {
    if (count != 4 || !convention_find(arguments[1])) {
        fprintf(stderr, "usage: generate CONVENTION SEED COUNT\n");
        return 2;
    }
    Arena *arena = arena_create((size_t)1 << 30);
    Generator generator = {.arena = arena,
                           .convention = convention_find(arguments[1]),
                           .seed = {0x330e, (unsigned short)strtol(arguments[2], NULL, 10)},
                           .count = (int)strtol(arguments[3], NULL, 10),
                           .checks = {.arena = arena}};
    const bool is_done = arena && arena_guard(arena, generate, &generator) == ARENA_DONE;
    arena_destroy(arena);
    return is_done ? 0 : 1;
}
