// Statements and patterns.
#include "reference/swift/generate/generator.h"

static void mark_line(Generator *generator, SourcePosition position, bool is_repeated) {
    if (position.line) {
        generator->position = position;
    }
    if (position.line && !generator->routine->function->is_library) {
        swift_emit_number(generator, OP_LINE, swift_nowhere, is_repeated);
    }
}

static void match(Generator *generator, const Node *pattern, Place subject, Exit failed);

static void match_parts(Generator *generator, const Node *pattern, Place whole, Exit failed) {
    for (size_t i = 0; i < pattern->items.count; i++) {
        match(generator, pattern->items.items[i], swift_part(whole, &whole.layout->fields.items[i]),
              failed);
    }
}

static void match_case(Generator *generator, const Node *pattern, Place subject, Exit failed) {
    swift_emit_number(generator, OP_JUMP_UNLESS_CASE, subject, pattern->declaration->index);
    swift_branch(generator, failed);
    subject.layout = subject.layout->fields.items[pattern->declaration->index].layout;
    if (pattern->items.count && subject.layout->kind == LAYOUT_BOX) {
        subject = swift_follow(generator, subject, HEADER_BYTES,
                               swift_completed(generator, subject.layout)->element);
    }
    match_parts(generator, pattern, subject, failed);
}

static void match(Generator *generator, const Node *pattern, Place subject, Exit failed) {
    if (pattern->kind == NODE_VARIABLE) {
        swift_declare_variable(generator, pattern->declaration,
                               swift_place_node(generator, subject));
    } else if (pattern->kind == NODE_TUPLE) {
        match_parts(generator, pattern, subject, failed);
    } else if (pattern->kind == NODE_CASE) {
        match_case(generator, pattern, subject, failed);
    } else if (pattern->kind == NODE_TEST) {
        swift_add_local(generator, pattern->declaration, HOLDS_VALUE)->home = subject;
        swift_jump_unless(generator, pattern->left, failed);
    } else if (pattern->kind == NODE_AS) {
        const Place cast = swift_temporary(generator, swift_layout(generator, pattern->type));
        swift_emit(generator, OP_CAST, cast, subject);
        swift_branch(generator, failed);
        swift_owe(generator, CLEANUP_DESTROY, cast, NULL);
        match(generator, pattern->left, cast, failed);
    }
}

// The value is released as soon as the names have their copies, so that only they keep it alive.
static void match_value(Generator *generator, const Node *pattern, const Node *value, Exit failed) {
    const size_t depth = generator->cleanups.count;
    const Place subject = swift_borrow(generator, value);
    const bool is_owned = generator->cleanups.count > depth;
    match(generator, pattern, subject, failed);
    if (is_owned) {
        swift_emit(generator, OP_DESTROY, subject, swift_nowhere);
        generator->cleanups.items[depth].kind = CLEANUP_NONE;
    }
}

static void test_conditions(Generator *generator, const Node *statement, Exit failed) {
    for (size_t i = 0; i < statement->items.count; i++) {
        const Node *condition = statement->items.items[i];
        if (condition->kind == NODE_MATCH) {
            match_value(generator, condition->left, condition->right, failed);
        } else {
            swift_jump_unless(generator, condition, failed);
        }
    }
}

static void generate_if(Generator *generator, const Node *node, const Breakable *breakable) {
    const size_t first_local = generator->routine->locals.count;
    const Exit otherwise = swift_new_exit(generator);
    test_conditions(generator, node, otherwise);
    swift_generate_block(generator, node->left, false);
    swift_unwind(generator, otherwise.depth);
    swift_end_locals(generator, first_local);
    swift_jump(generator, breakable->broken);
    swift_put_label(generator, otherwise.label);
    if (node->right) {
        swift_generate_statement(generator, node->right);
    }
}

static void generate_loop(Generator *generator, const Node *node, const Breakable *breakable) {
    const Exit start = node->kind == NODE_WHILE ? breakable->continued : swift_new_exit(generator);
    swift_put_label(generator, start.label);
    if (node->kind == NODE_REPEAT) {
        swift_generate_block(generator, node->left, false);
        swift_put_label(generator, breakable->continued.label);
    }
    mark_line(generator, node->kind == NODE_WHILE ? node->position : node->left->end, true);
    test_conditions(generator, node, breakable->broken);
    if (node->kind == NODE_WHILE) {
        swift_generate_block(generator, node->left, false);
    }
    swift_unwind(generator, start.depth);
    swift_jump(generator, start);
}

// Whether some value might fit both patterns.
static bool overlap(const Node *left, const Node *right) {
    if (left->kind == NODE_TEST && right->kind == NODE_TEST && left->extra && right->extra) {
        return left->extra->bits == right->extra->bits; // true and false
    }
    if (left->kind != right->kind || (left->kind != NODE_CASE && left->kind != NODE_TUPLE)) {
        return true;
    }
    bool overlaps = left->declaration == right->declaration;
    for (size_t i = 0; overlaps && i < left->items.count && i < right->items.count; i++) {
        overlaps = overlap(left->items.items[i], right->items.items[i]);
    }
    return overlaps;
}

static bool has_fallthrough(const Node *node) {
    if (!node || swift_is_expression(node) || node->kind == NODE_SWITCH) {
        return false;
    }
    bool has = node->kind == NODE_FALLTHROUGH || has_fallthrough(node->left) ||
               has_fallthrough(node->right);
    for (size_t i = 0; !has && i < node->items.count; i++) {
        has = has_fallthrough(node->items.items[i]);
    }
    return has;
}

// Swift takes the subject apart for a pattern only if no later one, such as a `default`, could want
// it. Otherwise the names are copies, and the subject lasts until the switch ends.
static bool takes_subject(Generator *generator, const NodeList *clauses, size_t index,
                          size_t alternative) {
    const Node *pattern = clauses->items[index]->items.items[alternative]->left;
    for (size_t i = index; i < clauses->count; i++) {
        const NodeList *later = &clauses->items[i]->items;
        for (size_t j = i == index ? alternative + 1 : 0; j < later->count; j++) {
            swift_spend(generator->checker);
            if (overlap(pattern, later->items[j]->left)) {
                return false;
            }
        }
    }
    return true;
}

// Whether several patterns lead to the body. Those that bind names have been given a clause each.
static bool shares_body(const NodeList *clauses, size_t index) {
    const Node *clause = clauses->items[index];
    bool shares = clause->items.count > 1 || (index && has_fallthrough(clauses->items[index - 1]));
    for (size_t i = index ? index - 1 : 0; i <= index + 1 && i < clauses->count; i++) {
        const SourcePosition other = clauses->items[i]->position;
        shares |= i != index && other.line == clause->position.line &&
                  other.column == clause->position.column;
    }
    return shares;
}

static bool has_parts(const Node *pattern) {
    return pattern &&
           (pattern->kind == NODE_TUPLE ||
            (pattern->kind == NODE_CASE && !swift_has(pattern->declaration, IS_INDIRECT)));
}

// A part with a name is now that name's alone. Any other, or a box, is owed its release, the outer
// ones first. `pattern` is NULL if the part is not written.
static void take_part(Generator *generator, const Node *pattern, Place part) {
    if (part.layout->is_plain) {
        return;
    }
    if (pattern && pattern->kind == NODE_VARIABLE) {
        swift_emit(generator, OP_DESTROY, part, swift_nowhere);
        return;
    }
    if (!pattern || !has_parts(pattern)) {
        const Place kept = swift_temporary(generator, part.layout);
        swift_emit(generator, OP_MOVE, kept, part);
        swift_owe(generator, CLEANUP_DESTROY, kept, NULL);
        return;
    }
    if (pattern->kind == NODE_CASE) {
        part.layout = part.layout->fields.items[pattern->declaration->index].layout;
    }
    for (int is_inner = 0; part.layout && is_inner < 2; is_inner++) {
        for (size_t i = 0; i < part.layout->fields.count; i++) {
            const Node *item = i < pattern->items.count ? pattern->items.items[i] : NULL;
            if (has_parts(item) == is_inner) {
                take_part(generator, item, swift_part(part, &part.layout->fields.items[i]));
            }
        }
    }
}

// What has no name is released before a shared body, and otherwise after the names, which are
// owed from `depth` on.
static void take_subject(Generator *generator, const Node *pattern, Place subject, size_t depth,
                         bool is_shared) {
    const size_t named = generator->cleanups.count;
    take_part(generator, pattern, subject);
    swift_emit(generator, OP_CLEAR, subject, swift_nowhere);
    if (is_shared) {
        swift_unwind(generator, named);
    }
    Cleanup *cleanups = generator->cleanups.items;
    for (size_t from = named; from < generator->cleanups.count; from++, depth++) {
        const Cleanup owed = cleanups[from];
        for (size_t i = from; i > depth; i--) {
            cleanups[i] = cleanups[i - 1];
        }
        cleanups[depth] = owed;
    }
}

static void generate_clause(Generator *generator, const NodeList *clauses, size_t index,
                            Place subject, Breakable *breakable) {
    const Node *clause = clauses->items[index];
    const size_t first_local = generator->routine->locals.count;
    const Exit body = breakable->continued;
    const Exit next = swift_new_exit(generator);
    breakable->continued = swift_new_exit(generator);
    for (size_t i = 0; i < clause->items.count; i++) {
        const Node *alternative = clause->items.items[i];
        const Exit failed = i + 1 < clause->items.count ? swift_new_exit(generator) : next;
        match(generator, alternative->left, subject, failed);
        if (alternative->extra) {
            swift_jump_unless(generator, alternative->extra, failed);
        }
        if (!clause->binds_names) {
            swift_unwind(generator, body.depth);
        }
        if (body.depth > breakable->broken.depth && takes_subject(generator, clauses, index, i)) {
            take_subject(generator, alternative->left, subject, body.depth,
                         shares_body(clauses, index));
        }
        if (failed.label != next.label) {
            swift_jump(generator, body);
            swift_put_label(generator, failed.label);
        }
    }
    swift_put_label(generator, body.label);
    swift_generate_block(generator, clause->left, false);
    swift_unwind(generator, body.depth);
    swift_end_locals(generator, first_local);
    swift_jump(generator, breakable->broken);
    swift_put_label(generator, next.label);
}

static void generate_switch(Generator *generator, const Node *node, Breakable *breakable) {
    const Place subject = swift_borrow(generator, node->left);
    breakable->continued = swift_new_exit(generator);
    for (size_t i = 0; i < node->items.count; i++) {
        generate_clause(generator, &node->items, i, subject, breakable);
    }
    swift_unwind(generator, breakable->broken.depth);
}

static void generate_breakable(Generator *generator, const Node *node) {
    const size_t first_local = generator->routine->locals.count;
    Breakable breakable = {node->bits, swift_new_exit(generator), swift_new_exit(generator),
                           generator->breakables};
    generator->breakables = &breakable;
    if (node->kind == NODE_IF) {
        generate_if(generator, node, &breakable);
    } else if (node->kind == NODE_DO) {
        swift_generate_do(generator, node, breakable.broken);
    } else if (node->kind == NODE_SWITCH) {
        generate_switch(generator, node, &breakable);
    } else {
        generate_loop(generator, node, &breakable);
    }
    swift_put_label(generator, breakable.broken.label);
    swift_end_locals(generator, first_local);
    generator->breakables = breakable.next;
}

static void generate_guard(Generator *generator, const Node *node) {
    const Exit otherwise = swift_new_exit(generator);
    const size_t test = swift_new_label(generator);
    swift_jump(generator, (Exit){test, otherwise.depth});
    swift_put_label(generator, otherwise.label);
    swift_generate_block(generator, node->right, false);
    swift_put_label(generator, test);
    generator->position = node->position;
    test_conditions(generator, node, otherwise);
}

static void generate_jump(Generator *generator, const Node *node) {
    for (const Breakable *at = generator->breakables; at; at = at->next) {
        if (at->statement == node->bits) {
            swift_jump(generator, node->kind == NODE_BREAK ? at->broken : at->continued);
            return;
        }
    }
}

static void emit_marker(Generator *generator, const char *name) {
    swift_emit(generator, OP_MARKER, swift_nowhere, swift_nowhere)->text = name;
}

static bool may_run_code(const Generator *generator) {
    bool runs = false;
    for (size_t i = 0; i < generator->cleanups.count; i++) {
        const CleanupKind kind = generator->cleanups.items[i].kind;
        runs |= kind == CLEANUP_DEFERRED ||
                (kind == CLEANUP_DESTROY && generator->code->has_deinitialisers);
    }
    return runs;
}

void swift_leave(Generator *generator, Opcode announcement) {
    const Declaration *function = generator->routine->declaration;
    // The locals are still there when the return is announced, unless ending them can make calls.
    const bool is_shown = !generator->routine->function->is_library;
    const bool is_deinitialiser =
        swift_owner(function) && swift_owner(function)->deinitialiser == function;
    const bool ends_first = may_run_code(generator) || is_deinitialiser;
    if (ends_first) {
        swift_emit_cleanups(generator, 0);
    }
    if (is_deinitialiser) {
        swift_deinitialise_superclass(generator);
    }
    if (is_shown) {
        swift_emit(generator, announcement, swift_nowhere, swift_nowhere);
    }
    if (!ends_first) {
        swift_emit_cleanups(generator, 0);
    }
}

void swift_generate_return(Generator *generator, const Node *value, bool is_failure,
                           const char *marker) {
    const Routine *routine = generator->routine;
    const Declaration *function = routine->declaration;
    const Place result = routine_result(routine);
    if (value) {
        swift_evaluate(generator, value, result);
    } else if (swift_has(function, IS_FAILABLE)) {
        swift_emit_number(generator, OP_CONSTANT, result, !is_failure);
    }
    if (marker) {
        emit_marker(generator, marker);
    }
    swift_leave(generator, OP_RETURNING);
    swift_emit(generator, OP_RETURN, swift_nowhere, swift_nowhere);
}

void swift_generate_block(Generator *generator, const Node *block, bool is_body) {
    const size_t first_local = generator->routine->locals.count;
    const size_t depth = generator->cleanups.count;
    const uint32_t top = generator->temporary_top;
    Routine *routine = generator->routine;
    const size_t start = routine->code.count;
    for (size_t i = 0; i < block->items.count; i++) {
        swift_generate_statement(generator, block->items.items[i]);
    }
    // As in C, a variable has its place from the start of its block.
    for (size_t i = first_local; i < routine->locals.count; i++) {
        Local *local = &routine->locals.items[i];
        local->start = local->end == SIZE_MAX ? start : local->start;
    }
    generator->position = block->end.line ? block->end : generator->position;
    if (is_body) {
        mark_line(generator, block->end, false);
        return;
    }
    swift_unwind(generator, depth);
    swift_end_locals(generator, first_local);
    generator->temporary_top = top;
}

static void discard(Generator *generator, const Node *node) {
    if (!node->is_discarded) {
        swift_borrow(generator, node);
        return;
    }
    // A static property still gets its first value.
    for (node = swift_prepare(generator, node, USE_CHANGE); node; node = node->left) {
        if (node->kind == NODE_PROPERTY && swift_is_stored(node->declaration) &&
            swift_has(node->declaration, IS_STATIC)) {
            swift_static_place(generator, node->declaration);
        }
    }
}

static void generate_simple(Generator *generator, const Node *node) {
    const uint32_t top = generator->temporary_top;
    const size_t depth = generator->cleanups.count;
    switch (node->kind) {
    case NODE_IF:
    case NODE_WHILE:
    case NODE_REPEAT:
    case NODE_SWITCH:
    case NODE_DO:
        generate_breakable(generator, node);
        break;
    case NODE_THROW:
        swift_generate_throw(generator, node);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_FALLTHROUGH:
        generate_jump(generator, node);
        break;
    case NODE_RETURN:
        swift_generate_return(generator, node->left, node->is_failure, node->name);
        break;
    default:
        discard(generator, node);
        swift_unwind(generator, depth);
    }
    generator->temporary_top = top;
}

void swift_generate_statement(Generator *generator, const Node *node) {
    switch (node->kind) {
    case NODE_BLOCK:
        swift_generate_block(generator, node, false);
        return;
    case NODE_DECLARATION:
        return;
    case NODE_DECLARE:
        if (node->left->declaration && !swift_is_stored(node->left->declaration)) {
            return;
        }
        break;
    case NODE_MARKER:
        generator->position = node->position;
        emit_marker(generator, node->name);
        return;
    case NODE_DEFER:
        swift_owe(generator, CLEANUP_DEFERRED, swift_nowhere, node->left);
        return;
    default:
        break;
    }
    const bool is_looped = node->kind == NODE_WHILE || node->kind == NODE_REPEAT;
    const bool is_hidden = node->kind == NODE_DECLARE && node->left->declaration &&
                           swift_has(node->left->declaration, IS_HIDDEN);
    generator->position = swift_is_expression(node) && node->end.line ? node->end : node->position;
    if (!is_looped && !is_hidden && node->kind != NODE_DO) {
        mark_line(generator, generator->position, false);
    }
    if (node->kind == NODE_GUARD) {
        generate_guard(generator, node);
    } else if (node->kind != NODE_DECLARE) {
        generate_simple(generator, node);
    } else if (node->left->kind == NODE_VARIABLE) {
        swift_declare_variable(generator, node->left->declaration, node->right);
    } else {
        match_value(generator, node->left, node->right, (Exit){0});
    }
}
