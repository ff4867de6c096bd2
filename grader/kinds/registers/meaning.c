#include "grader/kinds/registers/meaning.h"

#include "grader/answers/words/tokens.h"
#include "reference/base/ascii.h"
#include "reference/listing/word.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A word, a number or a sign. The list ends in an empty one.
typedef struct Piece {
    const char *text; // without a register's %
    const char *lower;
    bool is_number;
    bool is_owner; // it had 's
    uint64_t number;
} Piece;

static bool is_name_byte(char byte) {
    return ascii_digit_value(byte) != ASCII_NOT_A_DIGIT || byte == '_' || byte == '$';
}

typedef LIST_OF(Piece) Pieces;

// A word of a language that is not written in ASCII becomes our own word of the same sense.
static const char *cut_foreign(Arena *arena, const char *text, Pieces *pieces) {
    static const struct {
        Sense sense;
        const char *word;
    } words[] = {{SENSE_RETURN_ADDRESS, "retaddr"},
                 {SENSE_RETURN, "return"},
                 {SENSE_FRAME_POINTER, "fp"},
                 {SENSE_SAVED_FRAME_POINTER, "fp"},
                 {SENSE_ADDRESS, "address"},
                 {SENSE_PADDING, "padding"},
                 {SENSE_EMPTY, "empty"},
                 {SENSE_UNSET, "garbage"},
                 {SENSE_FORMERLY, "old"},
                 {SENSE_FILLER, "the"},
                 {SENSE_TO, "to"}};
    const Meaning *meaning = NULL;
    const char *end = lexicon_match(text, &meaning);
    const Token token = {.meaning = meaning};
    if (end && pieces->count && token_means_any(&token, SENSE_POSSESSIVE, SENSE_IS)) {
        pieces->items[pieces->count - 1].is_owner = true;
        return end;
    }
    size_t index = 0;
    while (end && index < COUNT_OF(words) && !token_means(&token, words[index].sense)) {
        index++;
    }
    const bool is_known = end && index < COUNT_OF(words);
    end = is_known ? end : text + strcspn(text, " \t");
    const char *word =
        is_known ? words[index].word : string_copy(arena, text, (size_t)(end - text));
    LIST_APPEND(arena, pieces, (Piece){.text = word, .lower = word});
    return end;
}

static const Piece *cut(Arena *arena, const char *text) {
    Pieces pieces = {0};
    while (*(text += strspn(text, " \t%#`\""))) {
        if (*text & 0x80) {
            text = cut_foreign(arena, text, &pieces);
            continue;
        }
        size_t length = 1;
        while ((is_name_byte(*text) || (*text == '.' && is_name_byte(text[1]))) &&
               (is_name_byte(text[length]) ||
                (text[length] == '.' && is_name_byte(text[length + 1])))) {
            length++;
        }
        Piece piece = {.text = string_copy(arena, text, length),
                       .lower = string_lower(arena, text, length)};
        char *end = NULL;
        piece.number = strtoull(piece.lower, &end, string_starts_with(piece.lower, "0x") ? 16 : 10);
        piece.is_number = ascii_is_digit(*text) && !*end;
        text += length;
        piece.is_owner = string_starts_with(text, "'s") && !is_name_byte(text[2]);
        text += piece.is_owner ? 2 : 0;
        LIST_APPEND(arena, &pieces, piece);
    }
    LIST_APPEND(arena, &pieces, (Piece){.text = "", .lower = ""});
    return pieces.items;
}

static bool is_among(const Piece *piece, const char *words) {
    const size_t length = strlen(piece->lower);
    for (const char *at = words; length && (at = strstr(at, piece->lower)); at++) {
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' ')) {
            return true;
        }
    }
    return false;
}

static bool find_register(const InstructionSet *set, const Piece *piece, Register *found) {
    const uint8_t size = (uint8_t)set->word_size;
    if (is_among(piece, "sp fp pc")) {
        *found = (Register){*piece->lower == 's'   ? set->roles.stack_pointer
                            : *piece->lower == 'f' ? set->roles.frame_pointer
                                                   : set->roles.program_counter,
                            size, false};
        return true;
    }
    return *piece->lower && set->find_register(piece->lower, found);
}

// The statements in one answer, each weighed as it is read.
typedef struct Weighing {
    Arena *arena;
    const Subject *subject;
    const Piece *next;
    bool has_meaning;
    bool has_false;
    bool has_own_number;
    bool is_enough;
    bool is_by; // what follows has stored it
    bool has_remark;
    bool is_of_return; // a return address has been named
} Weighing;

static void weigh(Weighing *weighing, bool is_true, bool is_enough) {
    weighing->has_false |= !is_true;
    weighing->is_enough |= is_true && is_enough;
}

static bool accept(Weighing *weighing, const char *words) {
    const bool matches = is_among(weighing->next, words);
    weighing->next += matches;
    return matches;
}

// "", "+8" or "-1"
static const char *read_added(Weighing *weighing) {
    const Piece *sign = weighing->next;
    if (!is_among(sign, "+ -") || !sign[1].is_number) {
        return "";
    }
    weighing->next += 2;
    return sign[1].number ? string_format(weighing->arena, "%s%" PRIu64, sign->text, sign[1].number)
                          : "";
}

static bool means(const Value *value, const char *text) {
    return value->meaning && string_equal(value->meaning, text);
}

static void weigh_return(Weighing *weighing) {
    const Subject *subject = weighing->subject;
    weighing->is_of_return = true;
    weigh(weighing,
          subject->kind == SLOT_RETURN_ADDRESS || (!subject->is_slot && subject->value->line),
          subject->is_slot || (!subject->value->line && subject->value->kind == VALUE_UNSET));
}

static void weigh_register(Weighing *weighing, Register named) {
    const Subject *subject = weighing->subject;
    const InstructionSet *set = subject->program->instruction_set;
    const Value *value = subject->value;
    const char *name = set_register_name(set, named.number);
    const char *added = read_added(weighing);
    const bool is_old = means(value, string_format(weighing->arena, "old %s%s", name, added));
    const bool is_source = !*added && value->stored_from && string_equal(value->stored_from, name);
    if (named.number == set->roles.link || named.number == set->roles.program_counter) {
        weigh_return(weighing);
    } else if (is_old || !is_source) {
        weigh(weighing, is_old, true);
    } else {
        weigh(weighing, true,
              subject->is_slot && (value->is_saved || subject->kind == SLOT_SAVED_FRAME_POINTER));
    }
}

static const Function *find_function(const Program *program, const Piece *piece) {
    for (size_t i = 0; i < program->functions.count; i++) {
        const char *name = program->functions.items[i]->name;
        if (string_equal_ignoring_case(name, piece->text) ||
            (*name == '_' && string_equal_ignoring_case(name + 1, piece->text))) {
            return program->functions.items[i];
        }
    }
    return NULL;
}

static bool is_label(const Program *program, const char *name) {
    for (size_t i = 0; i < program->statics.count; i++) {
        if (string_equal(program->statics.items[i]->name, name)) {
            return true;
        }
    }
    return false;
}

static bool is_given_name(const Program *program, const char *name) {
    const StringList *names = &program->unknown_names;
    for (size_t i = 0; i < names->count; i++) {
        if (string_equal(names->items[i], name)) {
            return true;
        }
    }
    return false;
}

// False if the address has an index or the like, which is left to the reader of values.
static bool weigh_address(Weighing *weighing) {
    const Value *value = weighing->subject->value;
    const char *name = weighing->next++->text;
    const Target *target = value->target;
    const bool is_whole = target && !target->offset && string_equal(target->name, name);
    weigh(weighing,
          is_whole || means(value, string_format(weighing->arena, "&%s", name)) ||
              means(value, string_format(weighing->arena, "&%s[0]", name)),
          true);
    return !is_among(weighing->next, "[ + -");
}

static void weigh_number(Weighing *weighing) {
    const Value *value = weighing->subject->value;
    const bool is_negative = accept(weighing, "-");
    const uint64_t magnitude = weighing->next++->number;
    const uint64_t number = is_negative ? -magnitude : magnitude;
    const unsigned size = value->size && value->size < 8 ? (unsigned)value->size : 8;
    const bool fits =
        bits_of_size(number, size) == number || (uint64_t)signed_of_size(number, size) == number;
    const bool is_same = value->kind == VALUE_INTEGER && fits &&
                         !bits_of_size(number ^ (uint64_t)value->integer, size);
    weighing->has_own_number |= is_same;
    weigh(weighing,
          is_same ||
              (weighing->is_of_return && value->is_arbitrary && number == (uint64_t)value->line),
          true);
}

// "fact(2)" names the function, and its arguments add nothing that a slot can be held to.
static void weigh_function(Weighing *weighing, const Function *function) {
    const Value *value = weighing->subject->value;
    const bool is_owner = weighing->next->is_owner || weighing->is_by ||
                          find_register(weighing->subject->program->instruction_set,
                                        weighing->next + 1, &(Register){0}) ||
                          is_among(weighing->next + 1, "frame base return");
    weighing->next++;
    if (is_among(weighing->next, "(") &&
        (weighing->next[1].is_number || is_among(weighing->next + 1, ") -"))) {
        while (*weighing->next->text && !accept(weighing, ")")) {
            weighing->next++;
        }
    }
    if (!is_owner) {
        const bool is_itself = value->target && string_equal(value->target->name, function->name);
        weigh(weighing, value->leads_into == function || is_itself,
              weighing->is_of_return || is_itself);
    }
}

// False if the next piece is not understood.
static bool weigh_next(Weighing *weighing) {
    const Subject *subject = weighing->subject;
    const Program *program = subject->program;
    const Piece *piece = weighing->next;
    const Function *function = find_function(program, piece);
    Register named;
    if (piece->is_number || (is_among(piece, "-") && piece[1].is_number)) {
        weigh_number(weighing);
        return true;
    }
    // "Of main" says whose it is, as "by main" does.
    if (accept(weighing, "by") ||
        (find_function(program, piece + !!*piece->text) && accept(weighing, "of"))) {
        weighing->is_by = true;
        return true;
    }
    if (accept(weighing, "( ) , : = ; . > - / the a of value its own register copy to into in at "
                         "for from back has holds is pushed stored")) {
        return true;
    }
    if (accept(weighing, "?")) {
        weigh(weighing, subject->value->kind != VALUE_INTEGER, false);
        return true;
    }
    weighing->has_meaning = true;
    if (is_given_name(program, piece->text)) {
        weighing->next++;
        weigh(weighing,
              means(subject->value,
                    string_format(weighing->arena, "%s%s", piece->text, read_added(weighing))),
              true);
    } else if (is_among(piece, "& address addr pointer") && !weighing->is_of_return) {
        weighing->next += 1 + is_among(piece + 1, "of to");
        return (is_label(program, weighing->next->text) ||
                find_function(program, weighing->next)) &&
               weigh_address(weighing);
    } else if (accept(weighing, "return returns ret retaddr return_address rtn ra lr")) {
        accept(weighing, "address addr adr");
        weigh_return(weighing);
    } else if (is_among(piece, "line l") && piece[1].is_number) {
        weighing->next += 2;
        weigh(weighing, piece[1].number == (uint64_t)subject->value->line, true);
    } else if (is_among(piece, "frame base") && is_among(piece + 1, "pointer")) {
        weighing->next += 2;
        weigh_register(weighing,
                       (Register){.number = program->instruction_set->roles.frame_pointer});
    } else if (function) {
        weigh_function(weighing, function);
    } else if (find_register(program->instruction_set, piece, &named)) {
        weighing->next++;
        weigh_register(weighing, named);
    } else if (accept(weighing, "canary")) {
        weigh(weighing, means(subject->value, "canary"), true);
    } else if (weighing->is_enough && !weighing->has_false &&
               accept(weighing,
                      "push kept preserved restored spilled popped on when so that it was "
                      "be can must will later here call called callee instruction "
                      "prologue epilogue entry function")) {
        // These only say how or why it came there, so what follows them may be no claim about it.
        weighing->has_remark = true;
    } else {
        return accept(weighing, "old saved caller previous prev original initial stack os");
    }
    return true;
}

Verdict meaning_judge(Arena *arena, const Subject *subject, const char *text) {
    Weighing weighing = {arena, subject, .next = cut(arena, text)};
    const Piece *first = weighing.next;
    // One of the small words may be what the author has called a value.
    if (*first->text && is_given_name(subject->program, first->text)) {
        weighing.next++;
        weighing.has_meaning = true;
        weigh(
            &weighing,
            means(subject->value, string_format(arena, "%s%s", first->text, read_added(&weighing))),
            true);
    }
    while (*weighing.next->text) {
        if (!weigh_next(&weighing)) {
            return VERDICT_NO_MEANING;
        }
    }
    // Beside a register's own number, the rest may be working, as in `rbp - 16 = 0x7fd0`.
    const bool is_remarked = weighing.has_false && (weighing.has_remark ||
                                                    (weighing.has_own_number && !subject->is_slot));
    return !weighing.has_meaning || is_remarked ? VERDICT_NO_MEANING
           : weighing.has_false                 ? VERDICT_WRONG
           : weighing.is_enough                 ? VERDICT_RIGHT
                                                : VERDICT_TOO_LITTLE;
}

bool meaning_is_vacant(Arena *arena, const char *text) {
    const Piece *piece = cut(arena, text);
    while (is_among(piece, "( ) - . ? unused padding pad empty free garbage junk unknown not "
                           "written nothing is but never reserved used")) {
        piece++;
    }
    return !*piece->text;
}

const char *meaning_describe(Arena *arena, const Subject *subject) {
    const Value *value = subject->value;
    const char *role = NULL;
    if (subject->kind == SLOT_RETURN_ADDRESS) {
        role = value->leads_into
                   ? string_format(arena, "return address to %s", value->leads_into->name)
                   : "return address";
    } else if (value->stored_from &&
               (value->is_saved || subject->kind == SLOT_SAVED_FRAME_POINTER)) {
        role = string_format(arena, "saved %s", value->stored_from);
    }
    const bool has_more = value->line || value->kind == VALUE_INTEGER || value->is_named;
    return !role      ? value->text
           : has_more ? string_format(arena, "%s = %s", role, value->text)
                      : role;
}

bool meaning_read_place(Arena *arena, const Snapshot *snapshot, const char *text,
                        WrittenPlace *place) {
    const InstructionSet *set = snapshot->program->instruction_set;
    const Piece *piece = cut(arena, text);
    Register named = {0};
    size_t numbers = 0;
    bool is_negative = false;
    bool has_bracket = false;
    *place = (WrittenPlace){0};
    for (piece += is_among(piece, "m mem memory") && is_among(piece + 1, "["); *piece->text;
         piece++) {
        if (piece->is_number) {
            place->offset = (int64_t)(is_negative ? -piece->number : piece->number);
            numbers++;
        } else if (is_among(piece, "[ ] ( ) , + -")) {
            is_negative |= *piece->text == '-';
            has_bracket |= is_among(piece, "[ (");
        } else if (named.size || !find_register(set, piece, &named)) {
            return false;
        }
    }
    for (size_t i = 0; named.size && i < snapshot->registers.count; i++) {
        const RegisterView *view = &snapshot->registers.items[i];
        place->base =
            string_equal(view->name, set_register_name(set, named.number)) ? view : place->base;
    }
    return named.size ? place->base && numbers <= 1 &&
                            (numbers || has_bracket || named.number == set->roles.stack_pointer)
                      : numbers == 1 && !is_negative;
}
