// Type metadata, vtables and witness tables, as statics that pictures and questions can name.
#include "reference/swift/generate/generator.h"

// One slot for a method; for a property a getter and, if it can be set, a setter and a modify.
static void add_slots(Generator *generator, TypeTable *table, const Declaration *member,
                      const Declaration *owner, size_t first) {
    static const char *const suffixes[] = {".getter", ".setter", ".modify"};
    const bool is_storage = swift_is_storage(member);
    for (size_t i = first; i < (is_storage && swift_is_settable(member) ? COUNT_OF(suffixes) : 1);
         i++) {
        const TableSlot slot = {
            string_format(generator->arena, "%s%s", member->name, is_storage ? suffixes[i] : ""),
            owner->name};
        LIST_APPEND(generator->arena, &table->slots, slot);
    }
}

static bool has_slot(const Declaration *member) {
    if (swift_is_type(member) || swift_has(member, IS_FINAL) ||
        (swift_has(member, IS_STATIC) && !swift_has(member, IS_OPEN_TO_OVERRIDE))) {
        return false;
    }
    if (member->kind == DECLARATION_INITIALISER) {
        return !swift_has(member, IS_CONVENIENCE) || swift_has(member, IS_REQUIRED);
    }
    return !swift_has(member->parent, IS_FINAL) &&
           (!swift_is_stored(member) || swift_has(member, IS_MUTABLE));
}

// The first class that does not inherit an initialiser fills its slot with code that only traps.
static const Declaration *slot_owner(const Layout *layout, Declaration *member) {
    const Declaration *owner = swift_override(layout->declaration, member)->parent;
    for (; member->kind == DECLARATION_INITIALISER && layout->superclass;
         layout = layout->superclass) {
        if (layout->superclass->declaration == owner) {
            return layout->declaration;
        }
    }
    return owner;
}

static void add_vtable(Generator *generator, TypeTable *table, const Layout *layout) {
    if (layout->superclass) {
        add_vtable(generator, table, layout->superclass);
    }
    table->is_uncertain |= swift_has(layout->declaration, IS_LIBRARY);
    const DeclarationList *members = &layout->declaration->members;
    for (size_t i = 0; i < members->count; i++) {
        Declaration *member = members->items[i];
        // An override that is called in another way than the original also has its own slot.
        const Declaration *other = member->overridden;
        const bool differs = other && (other->throws != member->throws ||
                                       (other->flags ^ member->flags) & IS_FAILABLE);
        table->is_uncertain |= differs && member->kind == DECLARATION_INITIALISER;
        if (has_slot(member) &&
            (!other || differs ||
             (swift_is_storage(member) && !swift_is_settable(member->overridden)))) {
            add_slots(generator, table, member, slot_owner(table->layout, member),
                      other && !differs);
        }
    }
}

static void add_witnesses(Generator *generator, TypeTable *table) {
    Checker *checker = generator->checker;
    const Declaration *protocol = table->protocol;
    DeclarationList inherited = {0};
    for (size_t i = 0; i < protocol->conformances.count; i++) {
        LIST_APPEND(generator->arena, &inherited, protocol->conformances.items[i].protocol);
    }
    const SwiftType *bases = swift_existential(checker, &inherited);
    for (size_t i = 0; i < bases->protocols.count; i++) {
        if (swift_has_witness_table(checker, bases->protocols.items[i])) {
            LIST_APPEND(generator->arena, &table->slots,
                        (TableSlot){bases->protocols.items[i]->name, NULL});
        }
    }
    // An associated type has a word. Its constraints have more, which we leave out.
    for (size_t i = 0; i < protocol->members.count; i++) {
        const Declaration *type = protocol->members.items[i];
        table->is_uncertain |= type->kind == DECLARATION_ASSOCIATED &&
                               (type->inherited.count || protocol->conditions.count);
        if (type->kind == DECLARATION_ASSOCIATED) {
            LIST_APPEND(generator->arena, &table->slots,
                        (TableSlot){type->name, table->layout->declaration->name});
        }
    }
    for (size_t i = 0; i < protocol->members.count; i++) {
        Declaration *requirement = protocol->members.items[i];
        if (!swift_is_type(requirement)) {
            const Declaration *witness =
                swift_witness(checker, table->layout->source, requirement).declaration;
            const Declaration *owner = witness ? swift_owner(witness) : NULL;
            add_slots(generator, table, requirement, owner ? owner : table->layout->declaration, 0);
        }
    }
}

static void add_table(Generator *generator, const Layout *layout, const Declaration *protocol) {
    TypeTable *table = ARENA_NEW(generator->arena, TypeTable);
    *table = (TypeTable){.layout = layout, .protocol = protocol};
    if (protocol) {
        add_witnesses(generator, table);
    } else if (layout->kind == LAYOUT_CLASS) {
        add_vtable(generator, table, layout);
    }
    Type *type = ARENA_NEW(generator->arena, Type);
    *type = (Type){.kind = TYPE_ARRAY,
                   .alias = protocol ? "witness table" : "metadata",
                   .target = &swift_library_layout(generator, "UInt")->type,
                   .length = (int64_t)(1 + table->slots.count)};
    const Variable variable = {
        .name = protocol ? string_format(generator->arena, "%s as %s", layout->name, protocol->name)
                         : string_format(generator->arena, "%s metadata", layout->name),
        .type = type,
        .position = layout->declaration->position,
        .is_table = true,
        .region = protocol || layout->kind != LAYOUT_CLASS ? REGION_RODATA : REGION_DATA,
    };
    swift_add_static(generator, variable, (Static){.table = table});
}

void swift_add_tables(Generator *generator) {
    for (size_t i = 0; i < generator->code->layouts.count; i++) {
        const Layout *layout = generator->code->layouts.items[i];
        if (!layout->declaration) {
            continue;
        }
        const bool is_own = !swift_has(layout->declaration, IS_LIBRARY);
        if (is_own) {
            add_table(generator, layout, NULL);
        }
        for (size_t j = 0; j < layout->protocols.count; j++) {
            const Declaration *protocol = layout->protocols.items[j];
            // The library's protocols have requirements that the subset leaves out.
            if (!swift_has(protocol, IS_LIBRARY) &&
                !(layout->superclass && swift_listed(&layout->superclass->protocols, protocol))) {
                add_table(generator, layout, protocol);
            }
        }
    }
}
