// Which types conform to which protocols, and which members meet the requirements.
#include "reference/swift/check/checker.h"

#include <limits.h>

bool swift_refines(const Declaration *protocol, const Declaration *other) {
    bool refines = protocol == other;
    for (size_t i = 0; !refines && i < protocol->conformances.count; i++) {
        refines = protocol->conformances.items[i].protocol == other;
    }
    return refines;
}

bool swift_has_witness_table(const Checker *checker, const Declaration *protocol) {
    return protocol != swift_library(checker, "AnyObject") &&
           protocol != swift_library(checker, "Sendable");
}

static void add_protocol(Checker *checker, DeclarationList *list, Declaration *protocol) {
    if (swift_listed(list, protocol)) {
        return;
    }
    LIST_APPEND(checker->arena, list, protocol);
    for (size_t i = 0; i < protocol->conformances.count; i++) {
        add_protocol(checker, list, protocol->conformances.items[i].protocol);
    }
}

static void add_protocols(Checker *checker, DeclarationList *list, const SwiftType *existential) {
    for (size_t i = 0; i < existential->protocols.count; i++) {
        add_protocol(checker, list, existential->protocols.items[i]);
    }
}

static void add_bounds(Checker *checker, DeclarationList *list, const Declaration *holder,
                       SwiftType *type) {
    for (size_t i = 0; holder && i < holder->requirements.count; i++) {
        const Requirement *bound = &holder->requirements.items[i];
        if (!bound->is_same && swift_unify(checker, bound->subject, type)) {
            add_protocols(checker, list, bound->other);
        }
    }
}

DeclarationList swift_protocols(Checker *checker, SwiftType *type) {
    DeclarationList list = {0};
    for (; type; type = swift_superclass(checker, type)) {
        type = swift_resolved(checker, type);
        add_protocols(checker, &list, type);
        if (swift_is_abstract(type)) {
            for (const Declaration *at = checker->context.declaration; at; at = at->parent) {
                add_bounds(checker, &list, at, type);
                add_bounds(checker, &list, at->nominal, type);
            }
            for (size_t i = 0; i < checker->rules.count; i++) {
                const SwiftType *bound = checker->rules.items[i].requirement.is_same
                                             ? NULL
                                             : swift_ruled(checker, i, type);
                if (bound) {
                    add_protocols(checker, &list, bound);
                }
            }
        }
        const Declaration *nominal = type->kind == SWIFT_NOMINAL ? type->declaration : NULL;
        for (size_t i = 0; nominal && i < nominal->conformances.count; i++) {
            Declaration *protocol = nominal->conformances.items[i].protocol;
            if (!swift_listed(&list, protocol) && swift_conforms(checker, type, protocol)) {
                LIST_APPEND(checker->arena, &list, protocol);
            }
        }
    }
    return list;
}

Requirement swift_requirement(Checker *checker, Requirement general, const Binding *bindings) {
    return (Requirement){swift_substitute(checker, general.subject, bindings),
                         swift_substitute(checker, general.other, bindings), general.is_same};
}

bool swift_applies(Checker *checker, const Declaration *extension, const Binding *bindings) {
    const Checkpoint before = swift_checkpoint(checker);
    bool applies = true;
    for (size_t i = 0; applies && i < extension->requirements.count; i++) {
        applies = swift_holds(
            checker, swift_requirement(checker, extension->requirements.items[i], bindings));
    }
    swift_undo(checker, before);
    return applies;
}

static bool states_conformance(Checker *checker, SwiftType *type, const Declaration *protocol) {
    const Declaration *nominal = type->declaration;
    for (size_t i = 0; i < nominal->conformances.count; i++) {
        const Conformance *conformance = &nominal->conformances.items[i];
        if (conformance->protocol == protocol &&
            (conformance->source == nominal ||
             swift_applies(checker, conformance->source,
                           swift_owner_bindings(checker, type, nominal)))) {
            return true;
        }
    }
    return false;
}

bool swift_conforms(Checker *checker, SwiftType *type, const Declaration *protocol) {
    type = swift_resolved(checker, type);
    if (type->kind == SWIFT_UNKNOWN) {
        const char *other = swift_other_type(type->literal);
        return !type->literal ||
               swift_conforms(checker,
                              swift_named(checker, swift_default_type(type->literal), NULL),
                              protocol) ||
               (other && swift_conforms(checker, swift_named(checker, other, NULL), protocol));
    }
    if (protocol == swift_library(checker, "Sendable")) {
        return true;
    }
    if (swift_is_abstract(type)) {
        const DeclarationList bounds = swift_protocols(checker, type);
        return swift_listed(&bounds, protocol);
    }
    // These two are the only protocols whose `any` conforms to them.
    if (type->protocols.count == 1 && type->protocols.items[0] == protocol) {
        return protocol == swift_library(checker, "Error") ||
               protocol == swift_library(checker, "AnyObject");
    }
    for (; type && type->kind == SWIFT_NOMINAL; type = swift_superclass(checker, type)) {
        if (states_conformance(checker, type, protocol)) {
            return true;
        }
    }
    return false;
}

bool swift_adopts(Checker *checker, SwiftType *type, const Declaration *protocol) {
    type = swift_resolved(checker, type);
    for (size_t i = 0; i < type->protocols.count; i++) {
        if (swift_refines(type->protocols.items[i], protocol)) {
            return true;
        }
    }
    return swift_conforms(
        checker, type->kind == SWIFT_EXISTENTIAL && type->base ? type->base : type, protocol);
}

static bool is_used_once(Checker *checker, const Declaration *function, size_t index) {
    SwiftType *generic = function->parameters.items[index]->type;
    bool is_used_again =
        function->type != generic && swift_mentions(checker, function->type, generic);
    for (size_t i = 0; i < function->parameters.count; i++) {
        is_used_again |=
            i != index && swift_mentions(checker, function->parameters.items[i]->type, generic);
    }
    return !is_used_again;
}

size_t swift_opened_parameter(Checker *checker, const Declaration *function,
                              const Binding *bindings) {
    for (size_t i = 0; function->kind == DECLARATION_FUNCTION && !swift_has(function, IS_LOCAL) &&
                       i < function->parameters.count;
         i++) {
        const Declaration *parameter = function->parameters.items[i];
        for (size_t j = 0;
             j < function->requirements.count && !swift_has(parameter, IS_INOUT | IS_LIBRARY);
             j++) {
            const Requirement general = function->requirements.items[j];
            if (general.subject != parameter->type || general.is_same) {
                continue;
            }
            const Requirement bound = swift_requirement(checker, general, bindings);
            SwiftType *held = swift_resolved(checker, bound.subject);
            if (held->kind == SWIFT_EXISTENTIAL && !swift_holds(checker, bound) &&
                swift_fits(checker, held, bound.other) && is_used_once(checker, function, i)) {
                return i + 1;
            }
        }
    }
    return 0;
}

bool swift_holds(Checker *checker, Requirement requirement) {
    if (requirement.is_same) {
        return swift_unify(checker, requirement.subject, requirement.other);
    }
    const SwiftType *other = swift_resolved(checker, requirement.other);
    if (other->kind != SWIFT_EXISTENTIAL) {
        return swift_resolved(checker, requirement.subject)->kind == SWIFT_UNKNOWN ||
               swift_fits(checker, requirement.subject, requirement.other);
    }
    bool holds = true;
    for (size_t i = 0; holds && i < other->protocols.count; i++) {
        holds = swift_conforms(checker, requirement.subject, other->protocols.items[i]);
    }
    return holds;
}

bool swift_same_labels(const Declaration *first, const Declaration *second) {
    bool is_same = first->kind == second->kind &&
                   first->parameters.count == second->parameters.count &&
                   first->generics.count == second->generics.count &&
                   !((first->flags ^ second->flags) &
                     (swift_has(first, IS_OPERATOR) ? IS_POSTFIX : IS_STATIC));
    for (size_t i = 0; is_same && i < first->parameters.count; i++) {
        const Declaration *one = first->parameters.items[i];
        const Declaration *other = second->parameters.items[i];
        is_same = swift_same_label(one->label, other->label) &&
                  !((one->flags ^ other->flags) & (IS_AUTOCLOSURE | IS_VARIADIC));
    }
    return is_same;
}

bool swift_same_signature(Checker *checker, Candidate left, Candidate right) {
    Declaration *first = left.declaration;
    Declaration *second = right.declaration;
    if (!swift_same_labels(first, second)) {
        return false;
    }
    swift_check_signature(checker, first);
    swift_check_signature(checker, second);
    for (size_t i = 0; i < first->generics.count; i++) {
        right.bindings =
            swift_bind(checker, second->generics.items[i],
                       swift_own_type(checker, first->generics.items[i]), right.bindings);
    }
    SwiftType *one = swift_substitute(checker, swift_function_type(checker, first), left.bindings);
    SwiftType *other =
        swift_substitute(checker, swift_function_type(checker, second), right.bindings);
    one->throws = other->throws;
    if (first->kind == DECLARATION_INITIALISER) {
        one->base = other->base;
    }
    return swift_unify(checker, one, other);
}

int swift_generality(const Declaration *declaration) {
    const Declaration *owner = swift_owner(declaration);
    int generality =
        (declaration->generics.count ? 100 - 2 * (int)declaration->requirements.count : 0) +
        swift_has(declaration, IS_LIBRARY);
    if (owner && owner->kind == DECLARATION_PROTOCOL) {
        generality += swift_is_requirement(declaration) ? 200 : 400;
        generality -= 2 * (int)owner->conformances.count;
    }
    const bool is_extended = owner && declaration->parent != owner;
    return generality - (is_extended ? 2 * (int)declaration->parent->requirements.count : 0);
}

Candidate swift_witness(Checker *checker, SwiftType *type, Declaration *requirement) {
    Declaration *protocol = requirement->parent;
    // A subclass inherits the conformance whole, so its own new members witness nothing.
    for (SwiftType *above;
         (above = swift_superclass(checker, type)) && swift_conforms(checker, above, protocol);) {
        type = above;
    }
    const Candidate wanted = {requirement, swift_owner_bindings(checker, type, protocol)};
    CandidateList found = swift_find_members(checker, type, requirement->name);
    const CandidateList globals = swift_find_globals(checker, requirement->name);
    for (size_t i = 0; swift_has(requirement, IS_OPERATOR) && i < globals.count; i++) {
        LIST_APPEND(checker->arena, &found, globals.items[i]);
    }
    Candidate best = {0};
    int least = INT_MAX;
    for (size_t i = 0; i < found.count; i++) {
        const Declaration *member = found.items[i].declaration;
        if (!swift_is_requirement(member) && swift_generality(member) < least &&
            swift_same_signature(checker, wanted, found.items[i])) {
            best = found.items[i];
            least = swift_generality(member);
        }
    }
    return best;
}

Declaration *swift_override(const Declaration *type, Declaration *member) {
    for (; type; type = type->superclass ? type->superclass->declaration : NULL) {
        for (size_t i = 0; i < type->members.count; i++) {
            for (const Declaration *at = type->members.items[i]; at; at = at->overridden) {
                if (at == member) {
                    return type->members.items[i];
                }
            }
        }
    }
    return member;
}

// Whether the compiler writes ==, < or the hash for the type.
static bool is_derivable(Checker *checker, const Declaration *type, const Declaration *protocol) {
    const bool is_ordered = string_equal(protocol->name, "Comparable");
    bool derives = type->kind == DECLARATION_ENUM ? !(is_ordered && type->raw_type)
                                                  : type->kind == DECLARATION_STRUCT && !is_ordered;
    for (size_t i = 0; derives && i < type->members.count; i++) {
        Declaration *member = type->members.items[i];
        if (swift_is_field(member)) {
            swift_check_signature(checker, member);
            derives = swift_conforms(checker, member->type, protocol);
        }
        for (size_t j = 0; member->kind == DECLARATION_CASE && j < member->parameters.count; j++) {
            swift_check_signature(checker, member);
            derives &= swift_conforms(checker, member->parameters.items[j]->type, protocol);
        }
    }
    return derives;
}

static const char *unmet(Checker *checker, Declaration *type, Declaration *requirement) {
    const Declaration *witness =
        swift_witness(checker, swift_own_type(checker, type), requirement).declaration;
    if (!witness) {
        const bool is_derived =
            requirement->builtin && is_derivable(checker, type, requirement->parent);
        return is_derived ? NULL : "is missing, or has another type";
    }
    if (requirement->accessors[ACCESSOR_SET] && !swift_is_settable(witness)) {
        return "must be settable";
    }
    const Declaration *getter = witness->accessors[ACCESSOR_GET];
    const Declaration *wanted = requirement->accessors[ACCESSOR_GET];
    if (witness->flags & ~requirement->flags & (IS_MUTATING | IS_FAILABLE | IS_PRIVATE) ||
        (witness->throws && !requirement->throws) ||
        (getter && wanted && getter->throws && !wanted->throws)) {
        return "is mutating, failable, throwing or private where the requirement is not";
    }
    if (requirement->kind == DECLARATION_INITIALISER && type->kind == DECLARATION_CLASS &&
        !swift_has(type, IS_FINAL) && !swift_has(witness, IS_REQUIRED) &&
        swift_owner(witness)->kind == DECLARATION_CLASS) {
        return "must be `required`";
    }
    return NULL;
}

static void check_conformance(Checker *checker, Declaration *type, Conformance conformance) {
    const Declaration *protocol = conformance.protocol;
    const SourcePosition position = conformance.source->position;
    checker->context.declaration = conformance.source;
    if (protocol == swift_library(checker, "AnyObject") && type->kind != DECLARATION_CLASS) {
        REFUSE(checker, position, "`%s` is no class, so it cannot conform to a class protocol",
               type->name);
    }
    for (size_t i = 0; i < protocol->members.count; i++) {
        Declaration *requirement = protocol->members.items[i];
        const char *problem =
            !swift_is_type(requirement) ? unmet(checker, type, requirement)
            : swift_associated(checker, swift_own_type(checker, type), requirement->name)
                ? NULL
                : "cannot be inferred";
        if (problem) {
            DOUBT(checker, position, "type `%s` does not conform to protocol `%s`: `%s` %s",
                  type->name, protocol->name, requirement->name, problem);
        }
    }
}

void swift_check_conformances(Checker *checker, Declaration *type) {
    for (size_t i = 0; type->kind != DECLARATION_PROTOCOL && i < type->conformances.count; i++) {
        if (!swift_has(type->conformances.items[i].source, IS_LIBRARY)) {
            check_conformance(checker, type, type->conformances.items[i]);
        }
    }
}
