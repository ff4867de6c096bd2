// Types, extensions and the signatures of their members.
#include "reference/swift/check/checker.h"

static void add_member_names(Checker *checker, Declaration *holder);

static void add_declaration(Checker *checker, Declaration *declaration) {
    if (swift_has(declaration, IS_OPERATOR)) {
        swift_register(checker, &checker->operators, declaration);
    }
    if (!declaration->nominal) {
        return;
    }
    const Declaration *owner = swift_owner(declaration);
    if (owner && owner->generics.count) {
        REFUSE(checker, declaration->position,
               "a type inside a generic type or a protocol is not supported");
    }
    LIST_APPEND(checker->arena, &checker->types, declaration);
    add_member_names(checker, declaration);
}

static void add_member_names(Checker *checker, Declaration *holder) {
    for (size_t i = 0; i < holder->members.count; i++) {
        add_declaration(checker, holder->members.items[i]);
    }
}

static void attach_extension(Checker *checker, Declaration *extension) {
    const Node *written = extension->written;
    const Checkpoint before = swift_checkpoint(checker);
    const SwiftType *type = swift_written_type(checker, written);
    swift_undo(checker, before);
    extension->nominal = type->protocols.count == 1 ? type->protocols.items[0] : type->declaration;
    if (!extension->nominal || written->items.count || written->kind == NODE_BIND) {
        REFUSE(checker, written->position, "an extension names one type, without arguments");
    }
    LIST_APPEND(checker->arena, &extension->nominal->extensions, extension);
    add_member_names(checker, extension);
}

static void check_requirements(Checker *checker, Declaration *holder) {
    if (holder->kind == DECLARATION_PROTOCOL) {
        SwiftType *itself = swift_type(checker, SWIFT_EXISTENTIAL, NULL);
        LIST_APPEND(checker->arena, &itself->protocols, holder);
        SwiftType *self = swift_own_type(checker, holder);
        LIST_APPEND(checker->arena, &holder->requirements, (Requirement){self, itself, false});
    }
    for (size_t i = 0; i < holder->conditions.count; i++) {
        const Node *condition = holder->conditions.items[i];
        const Requirement requirement = {swift_written_type(checker, condition->left),
                                         swift_written_type(checker, condition->right),
                                         condition->kind == NODE_ASSIGN};
        const SwiftTypeKind kind = requirement.subject->kind;
        if ((kind != SWIFT_PARAMETER && kind != SWIFT_ASSOCIATED) ||
            swift_mentions(checker, requirement.other, requirement.subject) ||
            (!requirement.is_same && requirement.other->kind != SWIFT_EXISTENTIAL &&
             !swift_is_class(checker, requirement.other))) {
            REFUSE(checker, condition->position, "this constraint is not supported");
        }
        LIST_APPEND(checker->arena, &holder->requirements, requirement);
    }
}

static void check_inherited(Checker *checker, Declaration *holder);

static void check_inherited_once(Checker *checker, Declaration *holder) {
    if (holder->signature == PROGRESS_BEGUN) {
        REFUSE(checker, holder->position, "`%s` inherits from itself", holder->name);
    }
    if (holder->signature == PROGRESS_NONE) {
        holder->signature = PROGRESS_BEGUN;
        swift_apart(checker, holder, check_inherited);
        holder->signature = PROGRESS_DONE;
    }
}

static void add_conformance(Checker *checker, Declaration *holder, Declaration *protocol) {
    check_inherited_once(checker, protocol);
    Declaration *type = holder->nominal;
    for (size_t i = 0; i <= protocol->conformances.count; i++) {
        Declaration *each = i ? protocol->conformances.items[i - 1].protocol : protocol;
        if (each->builtin && !swift_has(holder, IS_LIBRARY)) {
            REFUSE(checker, holder->position, "conforming to `%s` is not supported", each->name);
        }
        if (type->kind != DECLARATION_PROTOCOL || !swift_refines(type, each)) {
            LIST_APPEND(checker->arena, &type->conformances, (Conformance){each, holder});
        }
    }
}

static void add_superclass(Checker *checker, Declaration *holder, size_t index, SwiftType *type) {
    const SourcePosition position = holder->inherited.items[index]->position;
    const char *name = swift_type_name(checker, type);
    if (holder->superclass && swift_is_class(checker, type)) {
        REFUSE(checker, position, "multiple inheritance from classes '%s' and '%s'",
               swift_type_name(checker, holder->superclass), name);
    }
    if (holder->kind == DECLARATION_ENUM && !index && type->declaration &&
        type->declaration->builtin && !type->items.count) {
        holder->raw_type = type;
        return;
    }
    if (holder->kind != DECLARATION_CLASS || !swift_is_class(checker, type)) {
        REFUSE(checker, position, "`%s` cannot inherit from `%s`: only a class has a superclass",
               holder->nominal->name, name);
    }
    if (index || swift_has(type->declaration, IS_FINAL)) {
        REFUSE(checker, position, "the superclass `%s` %s", name,
               index ? "must appear first in the inheritance clause" : "is final");
    }
    check_inherited_once(checker, type->declaration);
    size_t ancestors = 0;
    for (const SwiftType *at = type; at; at = at->declaration->superclass) {
        if (++ancestors > SWIFT_MOST_NESTING) {
            REFUSE(checker, position, "classes inherit more than %d deep", SWIFT_MOST_NESTING);
        }
    }
    holder->superclass = type;
}

static void check_inherited(Checker *checker, Declaration *holder) {
    for (size_t i = 0; i < holder->inherited.count; i++) {
        SwiftType *type = swift_written_type(checker, holder->inherited.items[i]);
        if (type->kind != SWIFT_EXISTENTIAL) {
            add_superclass(checker, holder, i, type);
        } else if (holder->kind == DECLARATION_EXTENSION &&
                   holder->nominal->kind == DECLARATION_PROTOCOL) {
            REFUSE(checker, holder->position, "an extension of a protocol cannot add conformances");
        }
        for (size_t j = 0; j < type->protocols.count; j++) {
            add_conformance(checker, holder, type->protocols.items[j]);
        }
    }
    bool is_plain_enum = holder->kind == DECLARATION_ENUM;
    for (size_t i = 0; i < holder->members.count; i++) {
        const Declaration *member = holder->members.items[i];
        is_plain_enum &= member->kind != DECLARATION_CASE || !member->parameters.count;
    }
    if (is_plain_enum || holder->kind == DECLARATION_CLASS) {
        add_conformance(checker, holder,
                        swift_library(checker, is_plain_enum ? "Hashable" : "AnyObject"));
    }
}

void swift_check_weak(Checker *checker, const Declaration *variable) {
    if (!swift_has(variable, IS_WEAK | IS_UNOWNED)) {
        return;
    }
    const bool is_weak = swift_has(variable, IS_WEAK);
    SwiftType *type =
        is_weak ? swift_argument(checker, variable->type, "Optional") : variable->type;
    if (!type || !swift_adopts(checker, type, swift_library(checker, "AnyObject")) ||
        (is_weak && !swift_has(variable, IS_MUTABLE | IS_HIDDEN))) {
        REFUSE(checker, variable->position, "%s",
               is_weak ? "`weak` needs a `var` of an optional class type"
                       : "`unowned` needs a class type that is not optional");
    }
}

void swift_check_parameters(Checker *checker, Declaration *function) {
    check_requirements(checker, function);
    for (size_t i = 0; i < function->parameters.count; i++) {
        Declaration *parameter = function->parameters.items[i];
        if (parameter->storage) {
            swift_check_signature(checker, parameter->storage);
            parameter->type = parameter->storage->type;
        } else if (parameter->written) {
            parameter->type = swift_written_type(checker, parameter->written);
        }
        if (swift_has(parameter, IS_VARIADIC)) {
            parameter->type = swift_named(checker, "Array", parameter->type);
        }
        if (swift_has(parameter, IS_AUTOCLOSURE) && parameter->type->kind != SWIFT_FUNCTION) {
            REFUSE(checker, parameter->position, "`@autoclosure` needs a function type");
        }
        parameter->flags |= IS_PARAMETER;
        parameter->signature = PROGRESS_DONE;
    }
    if (function->written) {
        function->type = swift_written_type(checker, function->written);
    } else if (!swift_has(function, IS_CLOSURE)) {
        function->type = swift_type(checker, SWIFT_TUPLE, NULL);
    }
}

static void check_variable(Checker *checker, Declaration *variable) {
    Declaration *initialiser = variable->initialiser;
    if (variable->written) {
        variable->type = swift_written_type(checker, variable->written);
    } else if (initialiser) {
        SwiftType *unknown = swift_unknown(checker, LITERAL_NONE, variable->position);
        variable->type =
            swift_has(variable, IS_WEAK) ? swift_named(checker, "Optional", unknown) : unknown;
    } else {
        REFUSE(checker, variable->position, "`%s` needs a type or a value", variable->name);
    }
    if (initialiser && checker->inference.unknowns.count) {
        // Only the type is kept; the value is checked again as a function of that result.
        Node *value = initialiser->body->items.items[0];
        checker->context.declaration = initialiser;
        swift_check_as(checker, value, variable->type);
        swift_conclude(checker, (Checkpoint){0});
    }
    swift_check_weak(checker, variable);
}

// An accessor takes its subscript's parameters, and then any value.
static void check_accessor(Checker *checker, Declaration *accessor) {
    Declaration *storage = accessor->storage;
    swift_check_signature(checker, storage);
    const bool gives_value = accessor == storage->initialiser ||
                             accessor == storage->accessors[ACCESSOR_GET] ||
                             accessor == storage->accessors[ACCESSOR_TAKE];
    accessor->type = gives_value ? storage->type : swift_type(checker, SWIFT_TUPLE, NULL);
    DeclarationList parameters = {0};
    for (size_t i = 0; i < storage->parameters.count + accessor->parameters.count; i++) {
        const bool is_index = i < storage->parameters.count;
        Declaration *copy = ARENA_NEW(checker->arena, Declaration);
        *copy = *(is_index ? storage->parameters.items[i] : accessor->parameters.items[0]);
        copy->type = is_index ? copy->type : storage->type;
        copy->flags |= IS_PARAMETER;
        LIST_APPEND(checker->arena, &parameters, copy);
    }
    accessor->parameters = parameters;
}

static void check_signature(Checker *checker, Declaration *declaration) {
    Declaration *owner = swift_owner(declaration);
    if (declaration->kind == DECLARATION_ALIAS) {
        declaration->type = swift_written_type(checker, declaration->written);
    } else if (declaration->kind == DECLARATION_VARIABLE) {
        check_variable(checker, declaration);
    } else if (declaration->storage) {
        check_accessor(checker, declaration);
    } else {
        swift_check_parameters(checker, declaration);
    }
    if (declaration->kind == DECLARATION_INITIALISER || declaration->kind == DECLARATION_CASE) {
        declaration->type = swift_own_type(checker, owner);
    }
    if (owner && owner->kind == DECLARATION_CLASS) {
        declaration->flags &= ~(unsigned)IS_MUTATING;
    }
}

void swift_check_signature(Checker *checker, Declaration *declaration) {
    if (declaration->signature == PROGRESS_BEGUN) {
        REFUSE(checker, declaration->position, "the type of `%s` depends on itself",
               declaration->name);
    }
    if (declaration->signature == PROGRESS_NONE) {
        declaration->signature = PROGRESS_BEGUN;
        swift_apart(checker, declaration, check_signature);
        declaration->signature = PROGRESS_DONE;
    }
}

SwiftType *swift_function_type(Checker *checker, const Declaration *function) {
    SwiftType *type = swift_type(checker, SWIFT_FUNCTION, function->type);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Declaration *parameter = function->parameters.items[i];
        SwiftType *item = swift_has(parameter, IS_INOUT)
                              ? swift_type(checker, SWIFT_INOUT, parameter->type)
                              : parameter->type;
        LIST_APPEND(checker->arena, &type->items, item);
    }
    return type;
}

static void check_definition(Checker *checker, Declaration *function) {
    Declaration *owner = swift_owner(function);
    if (owner && !(function->storage && function->storage->initialiser == function)) {
        SwiftType *type = swift_own_type(checker, owner);
        const bool is_changed =
            owner->kind != DECLARATION_CLASS && !swift_has(function, IS_STATIC) &&
            (swift_has(function, IS_MUTATING) || function->kind == DECLARATION_INITIALISER);
        function->self = ARENA_NEW(checker->arena, Declaration);
        *function->self = (Declaration){
            .name = "self",
            .flags = (is_changed ? IS_INOUT | IS_MUTABLE : 0) | IS_PARAMETER |
                     (swift_has(function, IS_STATIC) ? IS_HIDDEN : 0),
            .position = function->position,
            .type =
                swift_has(function, IS_STATIC) ? swift_type(checker, SWIFT_METATYPE, type) : type,
        };
    }
    swift_check_body(checker, function);
    swift_conclude(checker, (Checkpoint){0});
    swift_find_captures(checker, function);
    swift_check_flow(checker, function);
}

void swift_check_definition(Checker *checker, Declaration *function) {
    if (function->definition == PROGRESS_NONE) {
        function->definition = PROGRESS_DONE;
        swift_check_signature(checker, function);
        swift_apart(checker, function, check_definition);
    }
}

static void check_whole(Checker *checker, Declaration *declaration) {
    if (!declaration || swift_has(declaration, IS_LIBRARY) || declaration->nominal) {
        return;
    }
    swift_check_signature(checker, declaration);
    if (declaration->body) {
        swift_check_definition(checker, declaration);
    }
    check_whole(checker, declaration->initialiser);
    for (size_t i = 0; i < ACCESSOR_COUNT; i++) {
        check_whole(checker, declaration->accessors[i]);
    }
    for (size_t i = 0; !declaration->storage && i < declaration->parameters.count; i++) {
        check_whole(checker, declaration->parameters.items[i]->initialiser);
    }
}

static void refuse_twins(Checker *checker, const DeclarationList *list) {
    for (size_t i = 0; i < list->count; i++) {
        Declaration *later = list->items[i];
        for (size_t j = 0; !swift_has(later, IS_LIBRARY) && *later->name && j < i; j++) {
            Declaration *earlier = list->items[j];
            swift_spend(checker);
            if (!string_equal(earlier->name, later->name) || swift_has(earlier, IS_LIBRARY) ||
                swift_is_requirement(earlier) != swift_is_requirement(later) ||
                (later->parent != earlier->parent && later->parent->requirements.count) ||
                earlier->kind != later->kind || (earlier->flags ^ later->flags) & IS_STATIC) {
                continue;
            }
            if (swift_is_type(later) || later->kind == DECLARATION_VARIABLE ||
                (!later->conditions.count &&
                 swift_same_signature(checker, (Candidate){earlier, NULL},
                                      (Candidate){later, NULL}))) {
                REFUSE(checker, later->position, "invalid redeclaration of `%s`", later->name);
            }
        }
    }
}

static void declare_module(Checker *checker) {
    const DeclarationList *all = &checker->module->declarations;
    for (size_t i = 0; i < all->count; i++) {
        Declaration *declaration = all->items[i];
        if (declaration->kind != DECLARATION_EXTENSION) {
            swift_register(checker, &checker->names[swift_has(declaration, IS_LIBRARY)],
                           declaration);
            add_declaration(checker, declaration);
        }
    }
    DeclarationList holders = {0};
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i]->kind == DECLARATION_EXTENSION) {
            checker->context.declaration = all->items[i];
            attach_extension(checker, all->items[i]);
            LIST_APPEND(checker->arena, &holders, all->items[i]);
        }
    }
    for (size_t i = 0; i < checker->types.count; i++) {
        check_inherited_once(checker, checker->types.items[i]);
        swift_apart(checker, checker->types.items[i], check_requirements);
    }
    for (size_t i = 0; i < holders.count; i++) {
        check_inherited_once(checker, holders.items[i]);
        swift_apart(checker, holders.items[i], check_requirements);
    }
    checker->context.declaration = NULL;
}

void swift_check_module(Checker *checker) {
    declare_module(checker);
    const DeclarationList *types = &checker->types;
    for (size_t i = 0; i < types->count; i++) {
        swift_derive_members(checker, types->items[i]);
    }
    // The top level goes first, since it gives the globals their types.
    swift_check_definition(checker, checker->module->main);
    for (size_t i = 0; i < types->count; i++) {
        const DeclarationList members = swift_members(checker, types->items[i]);
        refuse_twins(checker, &members);
        for (size_t j = 0; j < members.count; j++) {
            check_whole(checker, members.items[j]);
        }
        check_whole(checker, types->items[i]->deinitialiser);
        swift_apart(checker, types->items[i], swift_check_inheritance);
        swift_apart(checker, types->items[i], swift_check_conformances);
    }
    refuse_twins(checker, &checker->module->declarations);
    for (size_t i = 0; i < checker->module->declarations.count; i++) {
        check_whole(checker, checker->module->declarations.items[i]);
    }
}
