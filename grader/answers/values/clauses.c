// Cuts an answer into clauses, and gives each its role.
#include "grader/answers/names.h"
#include "grader/answers/plain.h"
#include "grader/answers/reading.h"
#include "grader/answers/values/numbers.h"

#include <string.h>

enum {
    DEEPEST_BRACKETS = 16
};

// The state inside one pair of brackets, or outside all.
typedef struct Level {
    const Token *end; // the closing bracket
    size_t clause;
    Role sentence_role; // what a comma goes back to
    bool has_mention;   // in this sentence
} Level;

typedef struct Cutter {
    Statement *statement;
    const AnswerLine *line;
    size_t attempt;
    Level levels[DEEPEST_BRACKETS];
    Level *level;
    void *spare_value;
    uint64_t bullet;    // the last number of a list
    size_t last_result; // a clause, counted from 1; or 0
} Cutter;

const Token *statement_previous(const Statement *statement, const Token *token) {
    static const Meaning nothing = {0};
    static const Token none = {.start = "", .meaning = &nothing};
    return token != &none && token > statement->line ? token - 1 : &none;
}

static Clause *current(const Cutter *cutter) {
    return &cutter->statement->clauses.items[cutter->level->clause];
}

static bool is_empty(const Clause *clause) {
    return !clause->words.count && !clause->mentions.count;
}

static Clause *open_clause(Cutter *cutter, const Token *opener, Role role) {
    Statement *statement = cutter->statement;
    const Clause clause = {.line = cutter->line,
                           .attempt = cutter->attempt,
                           .opener = opener,
                           .bracket_end = cutter->level->end,
                           .role = role};
    cutter->level->clause = statement->clauses.count;
    LIST_APPEND(statement->arena, &statement->clauses, clause);
    return current(cutter);
}

// "So, 4" and "no wait: 4" keep their force past the mark.
static Clause *break_clause(Cutter *cutter, const Token *opener, Role role) {
    Clause *clause = current(cutter);
    if (!is_empty(clause)) {
        return open_clause(cutter, opener, role);
    }
    clause->role = role;
    clause->opener = clause->opener && opener->kind == TOKEN_MARK ? clause->opener : opener;
    return clause;
}

static Clause *break_sentence(Cutter *cutter, const Token *opener, Role role) {
    const bool is_bracketed = cutter->level > cutter->levels;
    cutter->level->sentence_role = role == ROLE_MAIN && is_bracketed ? ROLE_REMARK : role;
    return break_clause(cutter, opener, cutter->level->sentence_role);
}

static void add_word(const Cutter *cutter, const Token *token) {
    LIST_APPEND(cutter->statement->arena, &current(cutter)->words, token);
}

static bool has_suitable_mention(const Statement *statement, const Clause *clause) {
    for (size_t i = clause->mentions.count; i-- > 0;) {
        if (statement->mentions.items[clause->mentions.items[i]].fit != FIT_NONE) {
            return true;
        }
    }
    return false;
}

static bool shows_working(const Statement *statement, const Clause *clause) {
    bool is_working = clause->mentions.count > 1;
    for (size_t i = 0; i < clause->mentions.count; i++) {
        is_working |= statement->mentions.items[clause->mentions.items[i]].is_worked;
    }
    for (size_t i = 0; i < clause->words.count; i++) {
        const Token *word = clause->words.items[i];
        is_working |= token_is_mark(word, "+*/^%!") || token_means(word, SENSE_PLUS) ||
                      (i > 0 && token_is_mark(word, "-"));
    }
    return is_working;
}

// An equals sign ends some working, or leads from a value to its working, or follows a subject.
static void cut_at_equals(Cutter *cutter, const Token *token) {
    Statement *statement = cutter->statement;
    Clause *left = current(cutter);
    const bool continues = is_empty(left) && cutter->level->clause > 0;
    left -= continues;
    if (shows_working(statement, left)) {
        const Role role = left->role;
        left->role = ROLE_WORKING;
        if (cutter->last_result && role == ROLE_MAIN) {
            Clause *step = &statement->clauses.items[cutter->last_result - 1];
            step->role = step->role == ROLE_MAIN ? ROLE_REASON : step->role;
        }
        break_clause(cutter, token, role)->is_result = true;
        cutter->last_result = role == ROLE_MAIN ? cutter->level->clause + 1 : cutter->last_result;
    } else if (!continues && has_suitable_mention(statement, left)) {
        break_sentence(cutter, token, ROLE_REMARK);
    } else if (token_means(token, SENSE_ARROW) && left->role == ROLE_MAIN && !continues &&
               !left->mentions.count && token[-1].kind == TOKEN_WORD &&
               !names_has(statement->answer->program, token - 1) &&
               !token_means(token - 1, SENSE_ANSWER)) {
        left->role = ROLE_REASON; // no initialiser -> bss
        break_clause(cutter, token, ROLE_MAIN)->concludes = true;
    } else {
        add_word(cutter, token);
    }
}

// "25, rounded up to 32" gives 32, unless that is only what the 25 is a multiple of.
static void cut_at_rounding(Cutter *cutter, const Token *token) {
    Statement *statement = cutter->statement;
    if (statement->mentions.count) {
        Mention *last = &statement->mentions.items[statement->mentions.count - 1];
        last->fit = FIT_NONE;
        LIST_APPEND(statement->arena, &statement->others,
                    tokens_text(statement->arena, last->first, last->end));
    }
    break_sentence(cutter, token, ROLE_MAIN)->is_result = true;
}

static bool is_dash(const Token *token) {
    // In "16 (f) - 16 (g) = 0" it subtracts.
    if (!token_is_mark(token, "-") ||
        (token[1].kind == TOKEN_NUMBER &&
         (token_is_mark(token - 1, ")") || token[-1].kind == TOKEN_NUMBER) &&
         token->start[strcspn(token->start, "=,;")] == '=')) {
        return false;
    }
    return (token->is_spaced || token[1].is_spaced || token_is_mark(token + 1, "-") ||
            token->start[-1] == '-');
}

// Returns false if the token is no break.
static bool cut_at_mark(Cutter *cutter, const Token *token) {
    Level *level = cutter->level;
    const bool has_mention = has_suitable_mention(cutter->statement, current(cutter));
    const bool starts_column =
        token_is_mark(token, "|") && has_mention && string_ends_with(cutter->line->plain, "|");
    if (token_is_mark(token, ";!?") || token_means(token, SENSE_ELLIPSIS) ||
        (token_is_mark(token, ".") && (token[1].is_spaced || token[1].kind != TOKEN_WORD))) {
        break_sentence(cutter, token, ROLE_MAIN);
        level->has_mention = false;
    } else if ((token_is_mark(token, ",|&") && !starts_column) ||
               (token_is_mark(token, "+") && has_mention && cutter->statement->grammar->merge) ||
               (is_dash(token) && token_means_any(token - 1, SENSE_YES, SENSE_NO)) ||
               (token_is_mark(token, ":") && !has_mention && current(cutter)->opener &&
                token_means(current(cutter)->opener, SENSE_WHEN))) {
        break_clause(cutter, token, level->sentence_role);
    } else if (token_is_mark(token, "=") || token_means(token, SENSE_ARROW)) {
        cut_at_equals(cutter, token);
        current(cutter)->leads_on |= token_means(token, SENSE_ARROW);
    } else if (token_means(token, SENSE_COMMENT_MARK) || token_means(token, SENSE_BACK_ARROW) ||
               starts_column || (has_mention && token_is_mark(token, ":)")) ||
               (is_dash(token) &&
                (has_mention || (level->has_mention && token[1].kind == TOKEN_WORD)))) {
        break_sentence(cutter, token, ROLE_REMARK);
    } else {
        return is_dash(token) && (is_empty(current(cutter)) || token_is_mark(token - 1, ":"));
    }
    return true;
}

static bool cut_at_word(Cutter *cutter, const Token *token) {
    Level *level = cutter->level;
    Clause *clause = current(cutter);
    cutter->statement->takes_back |= token_means_any(token, SENSE_CORRECTION, SENSE_MISTAKEN);
    if (token_means(token, SENSE_ROUNDS) && level == cutter->levels) {
        cut_at_rounding(cutter, token);
    } else if (token_means(token, SENSE_MAKES) && clause->role == ROLE_MAIN) {
        break_clause(cutter, token, ROLE_MAIN)->leads_on = true;
    } else if (token_means(token, SENSE_AND)) {
        break_clause(cutter, token, clause->role == ROLE_WORKING ? ROLE_MAIN : clause->role);
    } else if (token_means(token, SENSE_BUT) && !token_means(token, SENSE_WHEN)) {
        break_sentence(cutter, token, clause->role == ROLE_REASON ? ROLE_REASON : ROLE_MAIN);
    } else if (token_means(token, SENSE_SO)) {
        break_sentence(cutter, token, ROLE_MAIN)->concludes = true;
    } else if (token_means(token, SENSE_THAT_IS_WHY)) {
        clause->role = ROLE_REASON;
        break_sentence(cutter, token, ROLE_MAIN)->concludes = true;
    } else if (token_means(token, SENSE_BECAUSE)) {
        level->sentence_role = level->has_mention ? ROLE_REASON : level->sentence_role;
        break_clause(cutter, token, ROLE_REASON);
    } else if (token_means(token, SENSE_CORRECTION) &&
               (!clause->words.count || !token_means(token, SENSE_FILLER))) {
        break_sentence(cutter, token, ROLE_MAIN)->corrects = true;
    } else if (token_means_any(token, SENSE_IF, SENSE_WHEN, SENSE_THEN)) {
        cutter->statement->has_condition |= token_means(token, SENSE_IF);
        if (token->meaning->is_postfix) {
            clause->role = clause->role == ROLE_MAIN ? ROLE_REMARK : clause->role;
            break_clause(cutter, token, level->sentence_role);
        } else if (level->has_mention || !token_means(token, SENSE_THEN)) {
            break_clause(cutter, token, clause->role == ROLE_REASON ? ROLE_REASON : ROLE_REMARK);
        }
    } else {
        return false;
    }
    return true;
}

static const Token *take_mention(Cutter *cutter, const Token *token) {
    Statement *statement = cutter->statement;
    const Grammar *grammar = statement->grammar;
    if (!cutter->spare_value) {
        cutter->spare_value = arena_allocate(statement->arena, 1, grammar->value_size);
    }
    Mention mention = {.value = memset(cutter->spare_value, 0, grammar->value_size),
                       .fit = FIT_PLAIN};
    mention.end = grammar->match(statement, token, &mention);
    if (!mention.end && token->kind == TOKEN_QUOTED) {
        Statement quoted = *statement;
        quoted.line = tokenise(statement->arena,
                               string_copy(statement->arena, token->start + 1, token->length - 2));
        const Token *end =
            quoted.line->kind ? grammar->match(&quoted, quoted.line, &mention) : NULL;
        mention.end = end && end->kind == TOKEN_END ? token + 1 : NULL;
    }
    if (!mention.end || (cutter->level->end && mention.end > cutter->level->end)) {
        return NULL;
    }
    mention.first = token;
    mention.clause = cutter->level->clause;
    cutter->spare_value = NULL;
    cutter->level->has_mention |= mention.fit != FIT_NONE;
    LIST_APPEND(statement->arena, &current(cutter)->mentions, statement->mentions.count);
    LIST_APPEND(statement->arena, &statement->mentions, mention);
    if (mention.opens_remark) {
        break_sentence(cutter, mention.end - 1, ROLE_REMARK);
    }
    return mention.end;
}

static const Token *take_token(Cutter *cutter, const Token *token) {
    if (token == cutter->level->end) {
        cutter->level--;
        return token + 1;
    }
    const Token *end = take_mention(cutter, token);
    if (end) {
        return end;
    }
    if (token->partner > 0 && cutter->level + 1 < cutter->levels + DEEPEST_BRACKETS) {
        const Role role = current(cutter)->role == ROLE_REASON ? ROLE_REASON : ROLE_REMARK;
        *++cutter->level = (Level){token + token->partner, 0, role, true};
        open_clause(cutter, token, role);
        return token + 1;
    }
    end = names_skip_use(cutter->statement->answer->program, token);
    if (end > token + 1 || !(cut_at_mark(cutter, token) || cut_at_word(cutter, token))) {
        add_word(cutter, token);
    }
    // In Korean a denial ends its clause: "not 4 but 5" has no other break.
    const bool denies_next = token_means(token, SENSE_NOT) && token[1].kind != TOKEN_END &&
                             (token[1].kind != TOKEN_MARK || token[1].partner > 0);
    if (end == token + 1 && token_means(token, SENSE_NOT_THAT) && !denies_next) {
        break_clause(cutter, token, cutter->level->sentence_role);
    }
    return end;
}

// A number is a bullet only in a list that counts from 1: "4. Since main ..." gives an answer.
static const char *skip_bullet(Cutter *cutter, const AnswerLine *line) {
    const char *text = plain_skip_spaces(line->plain);
    const char *rest = line->is_beside_id ? text : plain_skip_bullet(text);
    uint64_t number = 0;
    if (rest > text && number_scan_digits(text + (*text == '('), &number)) {
        const bool is_bullet = number == 1 || number == cutter->bullet + 1;
        cutter->bullet = is_bullet ? number : cutter->bullet;
        return is_bullet ? rest : text;
    }
    return rest;
}

static void cut_line(Cutter *cutter, const AnswerLine *line) {
    Statement *statement = cutter->statement;
    const char *text = skip_bullet(cutter, line);
    if (answer_line_is_empty(line) || !text[strspn(text, "-_=*.~ \t")]) {
        return;
    }
    const Clause before = statement->clauses.count ? *current(cutter) : (Clause){0};
    cutter->line = line;
    cutter->level = cutter->levels;
    *cutter->level = (Level){0};
    Clause *clause = open_clause(cutter, NULL, ROLE_MAIN);
    clause->corrects = before.corrects && is_empty(&before);
    statement->line = tokenise(statement->arena, text);
    for (const Token *token = statement->line; token->kind != TOKEN_END;) {
        token = take_token(cutter, token);
    }
}

void statement_cut(Statement *statement) {
    Cutter cutter = {.statement = statement};
    for (const Answer *answer = statement->answer; answer; answer = answer->repeat) {
        for (size_t i = 0; i < answer->lines.count; i++) {
            cut_line(&cutter, &answer->lines.items[i]);
        }
        cutter.attempt++;
    }
}
