// Passes over a listing's lines, a statement at a time.
#include "reference/listing/assemble/assemble.h"

#include "reference/listing/assemble/assembler.h"
#include "reference/listing/run/library.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum {
    MOST_PASSES = 12,
    // Stands in for the length of an instruction whose address nobody is shown.
    NOMINAL_LENGTH = 4,
    // Clear of a C program's own code, for a listing that runs inside one.
    ADDRESS_GUEST_CODE = 0x8000000,
};

// NASM needs no colon between a label and its data.
static bool is_label_at(const Assembler *assembler, const Lexeme *lexeme) {
    if (lexeme_is_label(lexeme) || lexeme->kind != LEXEME_WORD) {
        return lexeme_is_label(lexeme) &&
               !(lexeme->kind == LEXEME_NUMBER && lexeme[2].kind == LEXEME_NUMBER) &&
               !lexeme_is(lexeme + 2, "equ");
    }
    const Lexeme *second = lexeme + 1;
    return second->kind == LEXEME_WORD && *second->text != '.' && second[1].kind != LEXEME_END &&
           directive_find(assembler, second) && !directive_find(assembler, lexeme) &&
           !assembler->set->is_mnemonic(lexeme->lower);
}

static const Lexeme *past_label(const Lexeme *label) {
    return label + 1 + lexeme_is(label + 1, ":");
}

static void note_name(Assembler *assembler, const char *name) {
    table_put_string(&assembler->defined_names, name, assembler);
}

static void find_defined_names(Assembler *assembler) {
    static const char *const definers[] = {".equ", ".set", ".equiv", ".comm", ".lcomm", NULL};
    for (size_t i = 0; i < assembler->lines->count; i++) {
        const Line *line = &assembler->lines->items[i];
        const Lexeme *next = line->lexemes;
        if (line->heading) {
            note_name(assembler, line->heading);
        }
        for (; !line->is_aside && is_label_at(assembler, next); next = past_label(next)) {
            note_name(assembler, next->text);
        }
        if (line->is_aside || next->kind != LEXEME_WORD) {
            continue;
        }
        if (lexeme_is_among(next, definers)) {
            note_name(assembler, next[1].text);
        } else if (lexeme_is(next + 1, "=") || lexeme_is(past_label(next), "equ")) {
            note_name(assembler, next->text);
        }
    }
}

// Whether the lexemes could be an instruction, rather than prose that starts with such a word.
static bool reads_as_instruction(const Assembler *assembler, const Lexeme *first) {
    static const char *const operand_words[] = {"byte", "word",   "dword", "qword",
                                                "ptr",  "offset", "lsl",   NULL};
    first = lexemes_past_labels(first);
    if (first->kind != LEXEME_WORD || !assembler->set->is_mnemonic(first->lower)) {
        return false;
    }
    Register named;
    for (const Lexeme *next = first + 1; next->kind != LEXEME_END; next++) {
        const bool is_operand = assembler->set->find_register(next->lower, &named) ||
                                lexeme_is_among(next, operand_words) || lexeme_is(next - 1, "@") ||
                                lexeme_is(next + 1, "@") ||
                                table_get_string(&assembler->defined_names, next->text);
        if (next->kind == LEXEME_STRING || lexeme_is(next, "=") ||
            (next->kind == LEXEME_WORD && !is_operand)) {
            return false;
        }
    }
    return true;
}

void assembler_add_marker(Assembler *assembler, const char *name) {
    Listing *listing = assembler->listing;
    const size_t count = listing->instructions.count;
    StringList *markers = assembler->pass.is_after_label || count == 0
                              ? &assembler->pass.waiting_markers
                              : &listing->instructions.items[count - 1].markers_after;
    // "loop: # @loop" names one place.
    if (assembler->is_final &&
        (!markers->count || !string_equal(markers->items[markers->count - 1], name))) {
        LIST_APPEND(assembler->arena, markers, name);
        LIST_APPEND(assembler->arena, &listing->markers, name);
    }
}

static void read_marker(Assembler *assembler) {
    const char *text = assembler->line->comment + strspn(assembler->line->comment, " \t");
    size_t length = 0;
    while (text[0] == '@' && (isalnum((unsigned char)text[length + 1]) || text[length + 1] == '_' ||
                              text[length + 1] == '-')) {
        length++;
    }
    if (length) {
        assembler_add_marker(assembler, string_copy(assembler->arena, text + 1, length));
    }
}

static void read_comment(Assembler *assembler) {
    const Line *line = assembler->line;
    if (assembler->is_final && line->has_semicolon &&
        !assembler->pass.dialect->has_semicolon_comments && !line->has_address &&
        line->lexemes->kind != LEXEME_END &&
        reads_as_instruction(assembler, lines_lex(assembler->arena, line->comment,
                                                  line->comment_position, assembler->set->lexis))) {
        report_unsupported(assembler->reporter, line->comment_position,
                           "this could be a comment or a second instruction; put an instruction on "
                           "a line of its own, or start a comment with %s",
                           assembler->set->lexis == LEXIS_HASH_IMMEDIATES ? "//" : "#");
    }
    read_marker(assembler);
    if (!assembler->options->is_guest) {
        start_read_comment(assembler);
    }
}

static Instruction *last_instruction(const Assembler *assembler) {
    const Listing *listing = assembler->listing;
    return listing->instructions.count
               ? &listing->instructions.items[listing->instructions.count - 1]
               : NULL;
}

static void give_next_address(Assembler *assembler, Instruction *instruction) {
    const Line *line = assembler->line;
    const Sum address = instruction->address;
    if (line->has_address) {
        const unsigned length =
            line->byte_count ? line->byte_count
            : instruction->longest == instruction->length && instruction->is_length_certain
                ? instruction->length
                : 0;
        instruction->next_address =
            (Sum){.constant = address.constant + length, .is_arbitrary = !length};
        return;
    }
    unsigned length = instruction->length ? instruction->length : NOMINAL_LENGTH;
    // Another assembler would choose another length, and so another distance between labels.
    if (assembler_displacement(assembler) && address.is_arbitrary &&
        !instruction->is_length_certain) {
        length = instruction->length ? length + NOMINAL_LENGTH : 1;
    }
    instruction->next_address = (Sum){.constant = address.constant + length,
                                      .is_arbitrary = address.is_arbitrary || !instruction->length};
    assembler->pass.next_address = instruction->next_address;
}

void assembler_add_instruction(Assembler *assembler,
                               void (*read)(Assembler *assembler, Instruction *instruction)) {
    Pass *pass = &assembler->pass;
    Listing *listing = assembler->listing;
    const Line *line = assembler->line;
    const Lexeme *first = lexemes_past_labels(line->lexemes);
    if (pass->region != REGION_CODE) {
        assembler_refuse(assembler, assembler->next,
                         "expected data here; instructions belong in the section .text");
    }
    if (listing->instructions.count && listing->has_addresses != line->has_address) {
        report_error(assembler->reporter, line->position,
                     "give an address to every instruction, or to none");
    }
    listing->has_addresses = line->has_address;
    pass->loose_label = NULL;
    pass->next_address = line->has_address ? (Sum){.constant = line->address} : pass->next_address;
    Instruction instruction = {.position = first->position, .address = pass->next_address};
    read(assembler, &instruction);
    assembler_expect_end(assembler);
    give_next_address(assembler, &instruction);
    if (assembler->is_final) {
        instruction.text = lexemes_spell(assembler->arena, first, assembler->next);
    }
    if (!instruction.address.is_arbitrary) {
        pass->is_after_label = true;
        assembler_add_marker(
            assembler, string_format(assembler->arena, "0x%" PRIx64, instruction.address.constant));
    }
    instruction.markers_before = pass->waiting_markers;
    pass->waiting_markers = (StringList){0};
    pass->is_after_label = false;
    pass->fresh_labels.count = 0;
    LIST_APPEND(assembler->arena, &listing->instructions, instruction);
}

static void read_disassembler_line(Assembler *assembler) {
    const Line *line = assembler->line;
    Instruction *last = last_instruction(assembler);
    if (line->heading) {
        assembler_define(assembler, line->heading, line->position)->is_function = true;
    }
    if (line->is_gap && (!last || !assembler->listing->has_addresses)) {
        report_unsupported(assembler->reporter, line->position,
                           "'...' leaves out instructions, so the listing cannot be run");
    }
    if (last && (line->heading || line->is_gap)) {
        last->ends_stretch = true;
        last->precedes_gap |= line->is_gap;
    }
    if (last && line->byte_count && line->lexemes->kind == LEXEME_END) {
        last->next_address.constant += line->byte_count; // a long instruction's further bytes
    }
}

static bool is_referred_to(const Assembler *assembler, const Lexeme *number) {
    const size_t length = strlen(number->text);
    for (size_t i = 0; i < assembler->lines->count; i++) {
        for (const Lexeme *next = assembler->lines->items[i].lexemes; next->kind != LEXEME_END;
             next++) {
            if (next->kind == LEXEME_NUMBER && strncmp(next->text, number->text, length) == 0 &&
                (next->text[length] == 'b' || next->text[length] == 'f')) {
                return true;
            }
        }
    }
    return false;
}

static void read_labels(Assembler *assembler) {
    for (; is_label_at(assembler, assembler->next); assembler->next = past_label(assembler->next)) {
        const Lexeme *name = assembler->next;
        const bool is_first_of_its_number =
            name->kind == LEXEME_NUMBER && !assembler->pass.numbered.count;
        if (name->kind == LEXEME_NUMBER &&
            (name->text[strspn(name->text, "0123456789")] ||
             (is_first_of_its_number && set_pushes_return_address(assembler->set) &&
              !is_referred_to(assembler, name)))) {
            assembler_refuse(assembler, name,
                             "write an address with 0x before it, and start a label with a letter");
        }
        assembler_define(assembler, name->text, name->position);
    }
}

static void read_statement(Assembler *assembler) {
    const Line *line = assembler->line;
    // Source or a remark may stand between printed lines, but no instruction is dropped as one.
    if (line->is_aside && !reads_as_instruction(assembler, line->lexemes) &&
        (assembler->lines->is_disassembly ||
         (!lexeme_is_label(line->lexemes) && !directive_find(assembler, line->lexemes)))) {
        return;
    }
    read_disassembler_line(assembler);
    read_labels(assembler);
    if (assembler_is_at_end(assembler) && assembler->next != line->lexemes &&
        !assembler->set->is_mnemonic(assembler->next->lower) && line->is_numbered &&
        !directive_find(assembler, assembler->next)) {
        return;
    }
    if (assembler->next->kind != LEXEME_END && !directive_read(assembler)) {
        assembler_add_instruction(assembler, assembler->set->read);
    }
}

// The beginning of an option's text, as a file for messages to point into.
static SourcePosition option_position(Arena *arena, const char *name, const char *text) {
    const SourceFile *file =
        source_file_new(arena, name, string_duplicate(arena, text), strlen(text));
    return (SourcePosition){file, 1, 1};
}

static void begin_pass(Assembler *assembler) {
    Listing *listing = assembler->listing;
    const Dialect *dialect = &assembler->set->dialects[__builtin_ctz(listing->dialects)];
    const uint64_t stated = assembler->stated_starts[REGION_CODE];
    const bool is_guest = assembler->options->is_guest;
    // Only a named assembler gives its instructions numbers as addresses.
    const bool is_fixed =
        assembler->is_dialect_stated && dialect_is_simulator(dialect) && !is_guest;
    listing->dialect = dialect;
    listing->instructions.count = 0;
    listing->assumptions.count = 0;
    assembler->pass_number++;
    assembler->has_moved = false;
    assembler->pass = (Pass){
        .dialect = dialect,
        .numbered = {.arena = assembler->arena},
        .next_address = {.constant = is_guest   ? ADDRESS_GUEST_CODE
                                     : stated   ? stated
                                     : is_fixed ? dialect->code_start
                                                : ADDRESS_CODE + assembler_displacement(assembler),
                         .is_arbitrary = !is_fixed},
    };
    if (assembler->set->prepare) {
        assembler->set->prepare(assembler);
    }
}

// The library's own objects, such as stdout, are data that the listing uses and never defines.
static void add_library_objects(Assembler *assembler) {
    Pass *pass = &assembler->pass;
    const unsigned size = assembler->set->word_size;
    for (size_t i = 0; i < assembler->listing->labels.count; i++) {
        Label *label = assembler->listing->labels.items[i];
        Sum value;
        bool is_pointer = false;
        if (label->defining_pass == assembler->pass_number ||
            !listing_library_object(label->name, &value, &is_pointer)) {
            continue;
        }
        pass->region = REGION_RODATA;
        pass->region_sizes[REGION_RODATA] = align_up(pass->region_sizes[REGION_RODATA], size);
        assembler_define(assembler, label->name, label->position)->is_hidden = true;
        if (is_pointer) {
            data_emit(assembler, size, sum_add(label->value, (Sum){.constant = size}, false));
        }
        data_emit(assembler, size, value);
    }
}

static void run_pass(Assembler *assembler, const SourceFile *source) {
    const CompileOptions *options = assembler->options;
    begin_pass(assembler);
    for (size_t i = 0; i < assembler->lines->count; i++) {
        assembler->line = &assembler->lines->items[i];
        assembler->next = assembler->line->lexemes;
        assembler->modifier = NULL;
        if (assembler->pass.is_skipping &&
            !directive_switches_section(directive_find(assembler, assembler->next))) {
            continue;
        }
        read_statement(assembler);
        if (assembler->line->comment &&
            !(assembler->line->is_aside && assembler->line->lexemes->kind != LEXEME_END)) {
            read_comment(assembler);
        }
    }
    if (assembler->listing->instructions.count == 0) {
        report_error(assembler->reporter, (SourcePosition){.file = source},
                     "the listing has no instructions");
    }
    if (options->start) {
        start_read(assembler, options->start,
                   option_position(assembler->arena, "start", options->start));
    }
    if (options->call) {
        start_read_call(assembler, options->call,
                        option_position(assembler->arena, "call", options->call));
    }
    add_library_objects(assembler);
    assembler_place_all(assembler);
}

void assembler_narrow(Assembler *assembler, unsigned dialects) {
    Listing *listing = assembler->listing;
    if (assembler->pass_number <= 1 && listing->dialects & dialects) {
        listing->dialects &= dialects;
    }
}

// The word after "# isa:" or "# dialect:", with its place; else NULL.
static const char *find_statement(Arena *arena, const LineList *lines, const char *name,
                                  SourcePosition *position) {
    for (size_t i = 0; i < lines->count; i++) {
        const char *text = lines->items[i].text;
        const char *start = text + strspn(text, "#;/ \t");
        if (start > text && string_starts_with(start, name)) {
            const char *word = string_trim(arena, start + strlen(name), start + strlen(start));
            *position = lines->items[i].position;
            return strchr(word, ' ') ? NULL : word;
        }
    }
    return NULL;
}

// NULL if nothing says.
static const InstructionSet *stated_set(const Reporter *reporter, const SourceFile *source,
                                        const LineList *lines, const CompileOptions *options) {
    SourcePosition position = {.file = source};
    const char *name = options->isa;
    name = name ? name : find_statement(reporter->arena, lines, "isa:", &position);
    if (!name) {
        return instruction_set_find(options->convention->name);
    }
    if (!instruction_set_find(name)) {
        Text names = {.arena = reporter->arena};
        for (size_t i = 0; instruction_set_at(i); i++) {
            text_printf(&names, "%s%s", i ? ", " : "", instruction_set_at(i)->name);
        }
        report_unsupported(reporter, position, "'%s' is not among the instruction sets: %s", name,
                           text_string(&names));
    }
    return instruction_set_find(name);
}

static void choose_dialects(Assembler *assembler, const SourceFile *source, const LineList *lines) {
    const InstructionSet *set = assembler->set;
    SourcePosition position = {.file = source};
    const char *name = assembler->options->dialect;
    name = name ? name : find_statement(assembler->arena, lines, "dialect:", &position);
    Text names = {.arena = assembler->arena};
    unsigned *dialects = &assembler->listing->dialects;
    for (size_t i = 0; i < set->dialect_count; i++) {
        if (!name || string_equal_ignoring_case(name, set->dialects[i].name)) {
            *dialects |= 1U << i;
        }
        text_printf(&names, "%s%s", i ? ", " : "", set->dialects[i].name);
    }
    if (!*dialects) {
        report_error(assembler->reporter, position, "'%s' is not among the dialects of %s: %s",
                     name, set->name, text_string(&names));
    }
    assembler->is_dialect_stated = name;
}

Listing *listing_assemble(const Reporter *reporter, const SourceFile *source,
                          const CompileOptions *options) {
    Arena *arena = reporter->arena;
    const LineList split = lines_after_m4(reporter, lines_split(reporter, source));
    const InstructionSet *stated = stated_set(reporter, source, &split, options);
    const InstructionSet *set =
        stated ? stated : lines_detect_set(reporter, source, &split, options);
    const LineList lexed = lines_lex_all(reporter, &split, set->lexis);
    const Expansion expansion = lines_expand(reporter, &lexed, set, options);
    set = stated ? stated : lines_detect_kin(set, &expansion.lines);
    Listing *listing = ARENA_NEW(arena, Listing);
    *listing = (Listing){.set = set,
                         .labels_by_name = {.arena = arena},
                         .instructions_by_address = {.arena = arena},
                         .has_other_numbers = split.has_other_numbers};
    for (Region region = REGION_RODATA; region <= REGION_BSS; region++) {
        listing->images[region].bytes.arena = arena;
    }
    Assembler assembler = {.arena = arena,
                           .reporter = reporter,
                           .set = set,
                           .options = options,
                           .listing = listing,
                           .lines = &expansion.lines,
                           .has_rars_macros = expansion.has_rars_macros,
                           .defined_names = {.arena = arena}};
    if (split.format && strstr(split.format, "big")) {
        report_unsupported(reporter, (SourcePosition){.file = source},
                           "only little-endian machines are supported, and this is %s",
                           split.format);
    }
    choose_dialects(&assembler, source, &split);
    find_defined_names(&assembler);
    run_pass(&assembler, source);
    if (set->settle) {
        set->settle(&assembler);
    }
    do {
        if (assembler.pass_number == MOST_PASSES) {
            report_error(reporter, (SourcePosition){.file = source},
                         "the labels' values rest on one another, and never settle");
        }
        run_pass(&assembler, source);
    } while (assembler.has_moved);
    assembler.is_final = true;
    run_pass(&assembler, source);
    assembler_link(&assembler);
    return listing;
}
