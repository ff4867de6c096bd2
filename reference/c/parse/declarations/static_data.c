// The bytes that a static object starts with.
#include "reference/c/parse/declarations/initialisers.h"
#include "reference/c/parse/expressions/fold.h"
#include "reference/c/parse/expressions/nodes.h"
#include "reference/c/parse/types.h"
#include "reference/machine/scalar.h"

enum {
    INITIALISED_SIZE_LIMIT = 1 << 28
};

static void write_items(Parser *parser, Symbol *object, const Initialiser *initialiser,
                        uint64_t base);

// An object that is given only zeros never gets any bytes.
static void write_byte(Parser *parser, Symbol *object, uint64_t offset, uint8_t byte,
                       uint8_t mask) {
    if (!object->bytes && !(byte & mask)) {
        return;
    }
    if (!object->bytes) {

        object->bytes = ARENA_ARRAY(parser->arena, uint8_t, (size_t)object->size);
    }
    uint8_t *target = (uint8_t *)&object->bytes[offset];
    *target = (uint8_t)((*target & ~mask) | (byte & mask));
}

static void write_bytes(Parser *parser, Symbol *object, uint64_t offset, const uint8_t *bytes,
                        uint64_t size) {
    for (uint64_t i = 0; i < size; i++) {
        write_byte(parser, object, offset + i, bytes[i], UINT8_MAX);
    }
}

static void write_integer(Parser *parser, Symbol *object, uint64_t offset,
                          const InitialiserItem *item, uint64_t bits) {
    const Member *field = item->bit_field;
    for (int i = 0; field && i < field->bit_width; i++) {
        const int position = field->bit_offset + i;
        write_byte(parser, object, offset + (uint64_t)position / 8, bits >> i & 1 ? UINT8_MAX : 0,
                   (uint8_t)(1 << position % 8));
    }
    for (uint64_t i = 0; !field && i < item->type->size; i++) {
        write_byte(parser, object, offset + i, (uint8_t)(bits >> i * 8), UINT8_MAX);
    }
}

static void write_floating(Parser *parser, Symbol *object, uint64_t offset,
                           const InitialiserItem *item) {
    const long double real = item->value->real;
    if (item->type->size == sizeof(float)) {
        const union {
            float real;
            uint32_t bits;
        } single = {(float)real};
        write_integer(parser, object, offset, item, single.bits);
    } else if (item->type->size == sizeof(double)) {
        const union {
            double real;
            uint64_t bits;
        } twice = {(double)real};
        write_integer(parser, object, offset, item, twice.bits);
    } else {
        uint8_t bytes[16] = {0};
        extended_encode(real, bytes);
        write_bytes(parser, object, offset, bytes, item->type->size);
    }
}

static bool write_address(Parser *parser, Symbol *object, uint64_t offset,
                          const InitialiserItem *item) {
    FoldedAddress address;
    if (!fold_address(item->value, &address)) {
        return false;
    }
    if (!address.symbol) {
        write_integer(parser, object, offset, item, address.offset);
        return true;
    }
    const int64_t addend = (int64_t)scalar_narrow(address.offset, types_difference(parser));
    LIST_APPEND(parser->arena, &object->relocations, (Relocation){offset, address.symbol, addend});
    return address.symbol->kind != SYMBOL_AUTOMATIC && !item->bit_field;
}

// gcc copies a struct from a compound literal or from a const object.
static bool write_record(Parser *parser, Symbol *object, uint64_t offset, const Expression *value) {
    while (value->kind == EXPRESSION_COMMA && node_is_constant(value->left)) {
        value = value->right;
    }
    const bool is_object =
        value->kind == EXPRESSION_SYMBOL || value->kind == EXPRESSION_COMPOUND_LITERAL;
    const Entity *source = is_object ? entity_of(value->symbol) : NULL;
    if (!source || !source->initialiser || source->symbol.size > type_size(value->type)) {
        return false;
    }
    parser_enter(parser);
    if (source->symbol.size > 0) {
        write_items(parser, object, source->initialiser, offset);
    }
    parser_leave(parser);
    return true;
}

static bool write_item(Parser *parser, Symbol *object, uint64_t offset,
                       const InitialiserItem *item) {
    const Expression *value = item->value;
    if (item->type->kind == TYPE_ARRAY) {
        const Symbol *literal = value->symbol;
        write_bytes(parser, object, offset, literal->bytes,
                    smaller(literal->size, type_size(item->type)));
        return true;
    }
    if (type_is_record(item->type)) {
        return write_record(parser, object, offset, value);
    }
    if (value->kind == EXPRESSION_FLOATING) {
        write_floating(parser, object, offset, item);
        return true;
    }
    return write_address(parser, object, offset, item);
}

static void write_items(Parser *parser, Symbol *object, const Initialiser *initialiser,
                        uint64_t base) {
    for (size_t i = 0; i < initialiser->count; i++) {
        InitialiserItem *item = &initialiser->items[i];
        const SourcePosition position = item->value->position;
        item->value = fold_tree(parser, item->value, FOLD_INITIALISER);
        if (!write_item(parser, object, base + item->offset, item)) {
            PARSER_FAIL(parser, position,
                        "a global or static variable is set before the program starts, so its "
                        "initial value must be a constant");
        }
    }
}

void initialiser_apply(Parser *parser, Entity *object, Initialiser *initialiser) {
    Symbol *symbol = &object->symbol;
    symbol->size = larger(symbol->size, type_size(symbol->type));
    if (symbol->kind == SYMBOL_STATIC) {
        if (symbol->size > INITIALISED_SIZE_LIMIT) {
            PARSER_REFUSE(parser, symbol->position,
                          "an initialised object can have at most %d bytes",
                          INITIALISED_SIZE_LIMIT);
        }
        write_items(parser, symbol, initialiser, 0);
    }
    if (types_qualifiers(symbol->type) == QUALIFIER_CONST) {
        object->initialiser = initialiser;
    }
}
