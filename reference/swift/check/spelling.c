// The names of types, for messages and for print.
#include "reference/swift/check/checker.h"

static const char *spell_items(Checker *checker, const SwiftType *type, size_t first, size_t end,
                               const char *module) {
    Text text = {.arena = checker->arena};
    for (size_t i = first; i < end; i++) {
        const char *label = type->labels ? type->labels[i] : NULL;
        text_printf(&text, "%s%s%s%s", i > first ? ", " : "", label ? label : "", label ? ": " : "",
                    swift_spell(checker, type->items.items[i], module));
    }
    return text_string(&text);
}

// `type` has its generic arguments, and those of the types around it.
static const char *spell_declared(Checker *checker, const Declaration *declared,
                                  const SwiftType *type, const char *module) {
    Text text = {.arena = checker->arena};
    const Declaration *owner = swift_owner(declared);
    const bool is_qualified = module && *module;
    if (owner && (!module || *module)) {
        text_printf(&text, "%s.", spell_declared(checker, owner, type, module));
    } else if (is_qualified) {
        text_printf(&text, "%s.", swift_has(declared, IS_LIBRARY) ? "Swift" : module);
    }
    // Swift shows an address here. Ours only tells such types apart.
    if (is_qualified &&
        (declared->scope || declared->is_file_private || swift_has(declared, IS_PRIVATE))) {
        text_printf(&text, "(unknown context at $%x%03x).", (unsigned)declared->position.line,
                    (unsigned)declared->position.column);
    }
    text_append(&text, declared->name);
    if (declared->kind != DECLARATION_PROTOCOL &&
        declared->generics.count > declared->outer_generics) {
        text_printf(
            &text, "<%s>",
            spell_items(checker, type, declared->outer_generics, declared->generics.count, module));
    }
    return text_string(&text);
}

static const char *spell_nominal(Checker *checker, SwiftType *type, const char *module) {
    Arena *arena = checker->arena;
    if (!module && swift_is(checker, type, "Dictionary")) {
        return string_format(arena, "[%s: %s]", swift_type_name(checker, type->items.items[0]),
                             swift_type_name(checker, type->items.items[1]));
    }
    if (!module && swift_is(checker, type, "Array")) {
        return string_format(arena, "[%s]", swift_type_name(checker, type->items.items[0]));
    }
    if (!module && swift_is(checker, type, "Optional")) {
        SwiftType *wrapped = swift_resolved(checker, type->items.items[0]);
        const bool is_loose = wrapped->kind == SWIFT_FUNCTION ||
                              (wrapped->protocols.count &&
                               wrapped->protocols.items[0] != swift_library(checker, "AnyObject"));
        return string_format(arena, "%s%s%s?", is_loose ? "(" : "",
                             swift_type_name(checker, wrapped), is_loose ? ")" : "");
    }
    return spell_declared(checker, type->declaration, type, module);
}

static const char *spell_existential(Checker *checker, const SwiftType *type, const char *module) {
    Text text = {.arena = checker->arena};
    text_append(&text, type->base ? swift_spell(checker, type->base, module) : "");
    for (size_t i = 0; i < type->protocols.count; i++) {
        const Declaration *protocol = type->protocols.items[i];
        const bool is_bare = module || protocol == swift_library(checker, "AnyObject");
        text_printf(&text, "%s%s",
                    text.length ? " & "
                    : is_bare   ? ""
                                : "any ",
                    spell_declared(checker, protocol, type, module));
    }
    return text.length ? text_string(&text) : "Any";
}

const char *swift_spell(Checker *checker, SwiftType *type, const char *module) {
    Arena *arena = checker->arena;
    type = swift_resolved(checker, type);
    const char *base = type->base ? swift_spell(checker, type->base, module) : "";
    switch (type->kind) {
    case SWIFT_NOMINAL:
        return spell_nominal(checker, type, module);
    case SWIFT_TUPLE:
        return string_format(arena, "(%s)",
                             spell_items(checker, type, 0, type->items.count, module));
    case SWIFT_FUNCTION:
        return string_format(arena, "(%s) %s-> %s",
                             spell_items(checker, type, 0, type->items.count, module),
                             type->throws ? "throws " : "", base);
    case SWIFT_INOUT:
        return string_format(arena, "inout %s", base);
    case SWIFT_EXISTENTIAL:
        return spell_existential(checker, type, module);
    case SWIFT_METATYPE:
        return string_format(arena, "%s.Type", base);
    case SWIFT_PARAMETER:
        return type->declaration->name;
    case SWIFT_ASSOCIATED:
        return string_format(arena, "%s.%s", base, type->name);
    default:
        return type->literal ? swift_default_type(type->literal) : "_";
    }
}

const char *swift_type_name(Checker *checker, SwiftType *type) {
    return swift_spell(checker, type, NULL);
}
