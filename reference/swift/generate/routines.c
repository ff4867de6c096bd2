// Which routines the program needs.
#include "reference/swift/generate/generator.h"

// Names the function with what its own generic parameters stand for, and with `whole` those of
// whatever it lies in.
static const char *instance_key(Generator *generator, const Declaration *function,
                                const Binding *bindings, bool is_whole, const Binding **kept) {
    Text key = {.arena = generator->arena};
    text_printf(&key, "%p", (const void *)function);
    *kept = NULL;
    for (const Declaration *at = function; at; at = is_whole && !at->nominal ? at->parent : NULL) {
        const DeclarationList *generics = at->nominal ? &at->nominal->generics : &at->generics;
        for (size_t i = 0; i < generics->count; i++) {
            SwiftType *type = swift_bound(bindings, generics->items[i]);
            if (type) {
                swift_limit_type(generator->checker, type, swift_blame(generator));
                text_printf(&key, ";%s", swift_spell(generator->checker, type, "main"));
                *kept = swift_bind(generator->checker, generics->items[i], type, *kept);
            }
        }
    }
    return text_string(&key);
}

static Routine *add_routine(Generator *generator, Routine model) {
    Routine *routine = ARENA_NEW(generator->arena, Routine);
    *routine = model;
    routine->index = (uint32_t)generator->code->routines.count;
    routine->position = swift_blame(generator);
    LIST_APPEND(generator->arena, &generator->code->routines, routine);
    routine->function = swift_function_for(generator, routine);
    return routine;
}

Routine *swift_routine(Generator *generator, Declaration *function, const Binding *bindings) {
    const char *key = instance_key(generator, function, bindings, true, &bindings);
    Routine *routine = table_get_string(&generator->routines, key);
    if (!routine) {
        routine = add_routine(generator, (Routine){.declaration = function, .bindings = bindings});
        routine->context =
            swift_has(function, IS_LOCAL) ? swift_context_layout(generator, routine) : NULL;
        table_put_string(&generator->routines, key, routine);
    }
    return routine;
}

size_t swift_selector(Generator *generator, Selector selector) {
    const char *key = string_format(
        generator->arena, "%d %zu %s %s", (int)selector.accessor, selector.opened,
        selector.erased ? swift_spell(generator->checker, selector.erased, "main") : "",
        instance_key(generator, selector.declaration, selector.bindings, selector.opened,
                     &selector.bindings));
    size_t *index = table_get_string(&generator->selector_indices, key);
    if (!index) {
        index = ARENA_NEW(generator->arena, size_t);
        *index = generator->selectors.count;
        LIST_APPEND(generator->arena, &generator->selectors, selector);
        table_put_string(&generator->selector_indices, key, index);
    }
    return *index;
}

Routine *swift_deinitialiser(Generator *generator, const Layout *layout) {
    while (layout && !layout->declaration->deinitialiser) {
        layout = layout->superclass;
    }
    return layout ? swift_routine(generator, layout->declaration->deinitialiser,
                                  swift_owner_bindings(generator->checker, layout->source,
                                                       layout->declaration))
                  : NULL;
}

// The library describes, compares and hashes by itself, unless the type has its own way.
static bool has_own_way(Generator *generator, const Layout *layout, Declaration *requirement) {
    const Declaration *witness =
        layout->declaration->builtin
            ? NULL
            : swift_witness(generator->checker, layout->source, requirement).declaration;
    return witness && !witness->builtin && swift_owner(witness) != requirement->parent &&
           (swift_has(witness, IS_LIBRARY) || !swift_has(layout->declaration, IS_LIBRARY));
}

static bool can_be_opened(Generator *generator, const Layout *layout, Selector selector) {
    const Declaration *generic =
        selector.declaration->parameters.items[selector.opened - 1]->type->declaration;
    return layout->declaration &&
           swift_fits(generator->checker, layout->source, swift_bound(selector.bindings, generic));
}

static bool responds(Generator *generator, const Layout *layout, size_t index) {
    Declaration *member = generator->selectors.items[index].declaration;
    const Declaration *owner = swift_owner(member);
    SwiftType *erased = generator->selectors.items[index].erased;
    if (generator->selectors.items[index].opened) {
        return can_be_opened(generator, layout, generator->selectors.items[index]);
    }
    const SwiftType *result =
        erased && member->type->items.count == 1 ? member->type->items.items[0] : member->type;
    if (erased && result->kind != SWIFT_ASSOCIATED &&
        !(layout->declaration && swift_fits(generator->checker, layout->source, erased))) {
        return false;
    }
    if (owner->kind == DECLARATION_CLASS) {
        layout = layout->kind == LAYOUT_CLASS ? layout : NULL;
        while (layout && layout->declaration != owner) {
            layout = layout->superclass;
        }
        return layout;
    }
    if (!layout->declaration || !swift_listed(&layout->protocols, owner)) {
        return false;
    }
    if (index < LIBRARY_SELECTORS) {
        return has_own_way(generator, layout, member);
    }
    return swift_applies(generator->checker, member->parent,
                         swift_owner_bindings(generator->checker, layout->source, owner));
}

static void complete_type(Generator *generator, Layout *layout) {
    generator->position = layout->position;
    swift_completed(generator, layout);
    if (layout->kind == LAYOUT_CLASS && !layout->methods.count) {
        layout->deinitialiser = swift_deinitialiser(generator, layout);
    }
    while (layout->methods.count < generator->selectors.count) {
        const Selector selector = generator->selectors.items[layout->methods.count];
        swift_spend(generator->checker);
        Routine *thunk = responds(generator, layout, layout->methods.count)
                             ? add_routine(generator, (Routine){.declaration = selector.declaration,
                                                                .bindings = selector.bindings,
                                                                .thunk_type = layout,
                                                                .accessor = selector.accessor,
                                                                .erased = selector.erased,
                                                                .opened = selector.opened})
                             : NULL;
        LIST_APPEND(generator->arena, &layout->methods, thunk);
    }
    generator->code->has_descriptions |= layout->methods.items[SELECTOR_DESCRIPTION] ||
                                         layout->methods.items[SELECTOR_DEBUG_DESCRIPTION];
}

// The program's functions exist even if nothing calls them, so that a question can name them.
static void add_uncalled(Generator *generator, Declaration *declaration) {
    if (!declaration || swift_has(declaration, IS_LIBRARY | IS_HIDDEN) ||
        declaration->generics.count || swift_is_requirement(declaration) ||
        (declaration->nominal && declaration->nominal->generics.count)) {
        return;
    }
    generator->position = declaration->position;
    if (declaration->nominal == declaration) {
        swift_layout(generator, swift_own_type(generator->checker, declaration));
    }
    if (declaration->body) {
        swift_routine(generator, declaration, NULL);
    }
    for (size_t i = 0; i < ACCESSOR_COUNT; i++) {
        add_uncalled(generator, declaration->accessors[i]);
    }
    for (size_t i = 0; i < declaration->members.count; i++) {
        add_uncalled(generator, declaration->members.items[i]);
    }
}

void swift_generate_all(Generator *generator) {
    Checker *checker = generator->checker;
    SwiftCode *code = generator->code;
    for (size_t i = 0; i < checker->types.count; i++) {
        generator->code->has_deinitialisers |= checker->types.items[i]->deinitialiser != NULL;
    }
    static const char *const protocols[LIBRARY_SELECTORS] = {
        "CustomStringConvertible", "CustomDebugStringConvertible", "Equatable", "Hashable"};
    for (size_t i = 0; i < LIBRARY_SELECTORS; i++) {
        Declaration *member = swift_library(checker, protocols[i])->members.items[0];
        LIST_APPEND(generator->arena, &generator->selectors,
                    (Selector){.declaration = member,
                               .accessor = member->kind == DECLARATION_VARIABLE ? ACCESSOR_GET
                                                                                : ACCESSOR_COUNT});
    }
    swift_routine(generator, checker->module->main, NULL);
    for (size_t i = 0; i < checker->module->declarations.count; i++) {
        add_uncalled(generator, checker->module->declarations.items[i]);
    }
    for (size_t done = 0; done < code->routines.count;) {
        for (; done < code->routines.count; done++) {
            generator->routine = code->routines.items[done];
            swift_generate_routine(generator);
        }
        generator->routine = NULL;
        for (size_t i = 0; i < code->layouts.count; i++) {
            complete_type(generator, code->layouts.items[i]);
        }
    }
}
