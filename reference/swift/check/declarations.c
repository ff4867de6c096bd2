// Types, extensions and the signatures of their members.
#include "reference/swift/check/checker.h"

static void add_member_names(Checker *checker, Declaration *holder);

static void inherit_generics(Checker *checker, Declaration *type, const Declaration *owner) {
    DeclarationList all = {0};
    for (size_t i = 0; i < owner->generics.count + type->generics.count; i++) {
        LIST_APPEND(checker->arena, &all,
                    i < owner->generics.count ? owner->generics.items[i]
                                              : type->generics.items[i - owner->generics.count]);
    }
    type->generics = all;
    type->outer_generics = owner->generics.count;
}

static void add_declaration(Checker *checker, Declaration *declaration) {
    const Declaration *owner = swift_owner(declaration);
    // A library type's own `==` and `<` are reached through Equatable and Comparable.
    const bool is_witness =
        owner && swift_has(declaration, IS_LIBRARY) && !swift_is_requirement(declaration) &&
        (string_equal(declaration->name, "==") || string_equal(declaration->name, "<"));
    if (swift_has(declaration, IS_OPERATOR) && !is_witness) {
        swift_register(checker, &checker->operators, declaration);
    }
    if (swift_is_type(declaration) && owner && owner->kind == DECLARATION_PROTOCOL) {
        table_put_string(&checker->associated_names, declaration->name, declaration);
    }
    if (!declaration->nominal) {
        return;
    }
    if (owner && owner->kind == DECLARATION_PROTOCOL) {
        REFUSE(checker, declaration->position, "a type cannot be nested in a protocol");
    }
    if (owner && owner->generics.count) {
        inherit_generics(checker, declaration, owner);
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
    Arena *arena = checker->arena;
    const Node *written = extension->written;
    const Checkpoint before = swift_checkpoint(checker);
    const SwiftType *type = swift_written_type(checker, written);
    swift_undo(checker, before);
    extension->nominal = type->protocols.count == 1 ? type->protocols.items[0] : type->declaration;
    if (!extension->nominal) {
        DOUBT(checker, written->position, "an extension names one struct, enum, class or protocol");
    }
    // `extension [Int]` is `extension Array where Element == Int`.
    for (size_t i = 0; i < type->items.count; i++) {
        if (type->items.items[i]->kind != SWIFT_UNKNOWN &&
            type->items.items[i]->kind != SWIFT_PARAMETER) {
            SwiftType *parameter = swift_own_type(checker, type->declaration->generics.items[i]);
            LIST_APPEND(arena, &extension->requirements,
                        (Requirement){parameter, type->items.items[i], true});
        }
    }
    LIST_APPEND(arena, &extension->nominal->extensions, extension);
    add_member_names(checker, extension);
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
        if (each->builtin && !swift_has(holder, IS_LIBRARY) && type->kind != DECLARATION_PROTOCOL) {
            UNSUPPORTED(checker, holder->position, "conforming to `%s` is not supported",
                        each->name);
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
        add_conformance(checker, holder, swift_library(checker, "RawRepresentable"));
        return;
    }
    if (holder->kind == DECLARATION_PROTOCOL && swift_is_class(checker, type)) {
        LIST_APPEND(checker->arena, &holder->requirements,
                    (Requirement){swift_own_type(checker, holder), type, false});
        add_conformance(checker, holder, swift_library(checker, "AnyObject"));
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
    // The library walks a program's own sequences by their iterators, and its collections by index.
    const Declaration *nominal = holder->nominal;
    if (!swift_has(nominal, IS_LIBRARY) && nominal->kind != DECLARATION_PROTOCOL &&
        swift_refines(nominal, swift_library(checker, "Sequence"))) {
        const bool is_indexed = swift_refines(nominal, swift_library(checker, "Collection"));
        add_conformance(checker, holder,
                        swift_library(checker, is_indexed ? "_OwnCollection" : "_OwnSequence"));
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
    SwiftType *type = swift_argument(checker, variable->type, "Optional");
    type = type || is_weak ? type : variable->type;
    if (!type || !swift_adopts(checker, type, swift_library(checker, "AnyObject")) ||
        (is_weak && !swift_has(variable, IS_MUTABLE | IS_HIDDEN))) {
        REFUSE(checker, variable->position, "%s",
               is_weak ? "`weak` needs a `var` of an optional class type"
                       : "`unowned` needs a class type");
    }
}

void swift_check_parameters(Checker *checker, Declaration *function) {
    swift_check_requirements(checker, function);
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
        // The library's functions rethrow without saying so.
        if (swift_has(function, IS_LIBRARY) && !swift_has(function, IS_CLOSURE) &&
            function->kind != DECLARATION_SUBSCRIPT && parameter->written &&
            parameter->written->kind == NODE_FUNCTION_TYPE && !swift_has(parameter, IS_ESCAPING) &&
            !parameter->written->throws) {
            parameter->type->throws = function->throws = function->rethrows = true;
        }
        parameter->flags |= IS_PARAMETER;
        parameter->signature = PROGRESS_DONE;
    }
    if (function->written && swift_is_dynamic_self(checker, function->written)) {
        function->type = swift_own_type(checker, swift_enclosing_type(checker));
    } else if (function->written) {
        function->type = swift_written_type(checker, function->written);
    } else if (!swift_has(function, IS_CLOSURE)) {
        function->type = swift_type(checker, SWIFT_TUPLE, NULL);
    }
}

static Declaration *new_self(Checker *checker, const Declaration *member, unsigned flags) {
    Declaration *self = ARENA_NEW(checker->arena, Declaration);
    *self = (Declaration){.name = "self",
                          .flags = flags,
                          .position = member->position,
                          .type = swift_self_type(checker, member)};
    return self;
}

// A lazy or wrapped property has the type of an expression that may use `self`.
static void infer_from_value(Checker *checker, Declaration *property) {
    Declaration *function =
        swift_hidden_function(checker->arena, property->value, property->parent);
    function->self = new_self(checker, property, IS_MUTABLE);
    checker->context.declaration = function;
    swift_declare(checker, function->self);
    property->type = swift_check(checker, property->value, NULL)->type;
}

// The field behind such a property.
static void check_backing(Checker *checker, Declaration *field) {
    Declaration *property = field->storage;
    if (field->is_lazy) {
        swift_check_signature(checker, property);
        field->type = swift_named(checker, "Optional", property->type);
        return;
    }
    field->type = swift_written_type(checker, field->written);
    if (property->written) {
        const Candidate wrapped = swift_find_members(checker, field->type, "wrappedValue").items[0];
        swift_check_signature(checker, property);
        swift_check_signature(checker, wrapped.declaration);
        swift_unify(checker, swift_substitute(checker, wrapped.declaration->type, wrapped.bindings),
                    property->type);
    }
}

static void check_variable(Checker *checker, Declaration *variable) {
    Declaration *initialiser = variable->initialiser;
    if (variable->storage) {
        check_backing(checker, variable);
    } else if (variable->written) {
        variable->type = swift_written_type(checker, variable->written);
    } else if (variable->value) {
        infer_from_value(checker, variable);
    } else if (initialiser) {
        SwiftType *unknown = swift_unknown(checker, LITERAL_NONE, variable->position);
        variable->type =
            swift_has(variable, IS_WEAK) ? swift_named(checker, "Optional", unknown) : unknown;
    } else {
        REFUSE(checker, variable->position, "`%s` needs a type or a value", variable->name);
    }
    if (initialiser && checker->inference.unknowns.count) {
        // Only the type is kept; the value is checked again as a function of that result.
        checker->context.declaration = initialiser;
        swift_check_as(checker, swift_initial_value(variable), variable->type);
        swift_conclude(checker, (Checkpoint){0});
    }
    swift_check_weak(checker, variable);
}

// An accessor takes its subscript's parameters, and then any value.
void swift_check_accessor(Checker *checker, Declaration *accessor) {
    Declaration *storage = accessor->storage;
    swift_check_signature(checker, storage);
    const bool gives_value = accessor == storage->initialiser ||
                             accessor == storage->accessors[ACCESSOR_GET] ||
                             accessor == storage->accessors[ACCESSOR_TAKE];
    accessor->type = gives_value ? storage->type : swift_type(checker, SWIFT_TUPLE, NULL);

    accessor->requirements = storage->requirements;
    DeclarationList parameters = {0};
    for (size_t i = 0; i < storage->parameters.count + accessor->parameters.count; i++) {
        const bool is_index = i < storage->parameters.count;
        Declaration *copy =
            swift_copy_declaration(checker->arena, is_index ? storage->parameters.items[i]
                                                            : accessor->parameters.items[0]);
        copy->type = is_index ? copy->type : storage->type;
        copy->flags |= IS_PARAMETER;
        LIST_APPEND(checker->arena, &parameters, copy);
    }
    accessor->parameters = parameters;
}

static void check_signature(Checker *checker, Declaration *declaration) {
    Declaration *owner = swift_owner(declaration);
    if (swift_is_type(declaration)) {
        declaration->type =
            declaration->written ? swift_written_type(checker, declaration->written) : NULL;
    } else if (declaration->kind == DECLARATION_VARIABLE) {
        check_variable(checker, declaration);
    } else if (declaration->storage) {
        swift_check_accessor(checker, declaration);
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
        DOUBT(checker, declaration->position, "the type of `%s` depends on itself",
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
    type->throws = function->throws;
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
    if (swift_takes_self(function)) {
        const bool is_static = swift_has(function, IS_STATIC);
        const bool is_changed =
            swift_owner(function)->kind != DECLARATION_CLASS && !is_static &&
            (swift_has(function, IS_MUTATING) || function->kind == DECLARATION_INITIALISER);
        function->self = new_self(checker, function,
                                  IS_PARAMETER | (is_changed ? IS_INOUT | IS_MUTABLE : 0) |
                                      (is_static ? IS_HIDDEN : 0));
    }
    swift_parse_library_body(checker->reporter, function, checker->module);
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
                (later->parent != earlier->parent &&
                 (later->parent->requirements.count || earlier->parent->requirements.count)) ||
                later->scope != earlier->scope || earlier->kind != later->kind ||
                (earlier->flags ^ later->flags) & IS_STATIC) {
                continue;
            }
            if (swift_is_type(later) || later->kind == DECLARATION_VARIABLE ||
                (!later->conditions.count &&
                 swift_same_signature(checker, (Candidate){earlier, NULL},
                                      (Candidate){later, NULL}))) {
                DOUBT(checker, later->position, "invalid redeclaration of `%s`", later->name);
            }
        }
    }
}

static void declare_module(Checker *checker) {
    // The library goes first, since what its protocols require shapes what the program requires.
    DeclarationList ordered = {0};
    for (int is_own = 0; is_own < 2; is_own++) {
        for (size_t i = 0; i < checker->module->declarations.count; i++) {
            Declaration *declaration = checker->module->declarations.items[i];
            if (swift_has(declaration, IS_LIBRARY) != is_own) {
                LIST_APPEND(checker->arena, &ordered, declaration);
            }
        }
    }
    for (size_t i = 0; i < ordered.count; i++) {
        Declaration *declaration = ordered.items[i];
        if (declaration->scope) {
            LIST_APPEND(checker->arena, &checker->local_types, declaration);
        } else if (declaration->kind != DECLARATION_EXTENSION) {
            swift_register(checker, &checker->names[swift_has(declaration, IS_LIBRARY)],
                           declaration);
        }
        if (declaration->kind != DECLARATION_EXTENSION) {
            add_declaration(checker, declaration);
        }
    }
    DeclarationList extensions = {0};
    for (size_t i = 0; i < ordered.count; i++) {
        if (ordered.items[i]->kind == DECLARATION_EXTENSION) {
            checker->context.declaration = ordered.items[i];
            attach_extension(checker, ordered.items[i]);
            LIST_APPEND(checker->arena, &extensions, ordered.items[i]);
        }
    }
    const DeclarationList *lists[] = {&checker->types, &extensions};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t j = 0; j < lists[i]->count; j++) {
            check_inherited_once(checker, lists[i]->items[j]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t j = 0; j < lists[i]->count; j++) {
            swift_apart(checker, lists[i]->items[j], swift_check_requirements);
        }
    }
    checker->context.declaration = NULL;
}

static bool is_untouched(const Declaration *type) {
    bool is_library = swift_has(type, IS_LIBRARY);
    for (size_t i = 0; i < type->extensions.count; i++) {
        is_library &= swift_has(type->extensions.items[i], IS_LIBRARY);
    }
    return is_library;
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
        if (is_untouched(types->items[i])) {
            continue;
        }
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
    checker->reveals = true;
}
