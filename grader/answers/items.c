#include "grader/answers/items.h"

#include "grader/answers/plain.h"
#include "grader/answers/reading.h"

#include <string.h>

#define TYPE_NAMES "int|char|short|long|float|double|unsigned|void|const"
#define NAME_PREFIXES                                                                          \
    TYPE_NAMES "|the|variable|var|function|parameter|param|argument|arg|local|global|literal|" \
               "string|변수|함수"
#define STRONG_CONNECTORS ":|=|->|=>|-->|==>"
#define WEAK_CONNECTORS "- |-- |is|are|lives|live|goes|은|는"

typedef struct ItemSplitter {
    Arena *arena;
    const Term *names;
    size_t name_count;
    Answer *items;
    Answer **lasts; // the end of each item's chain of repeats
    const AnswerLine *line;
    const AnswerLine *stray; // the first line that names no item
    const char *heading;     // the `stack` of a `stack:` line with names under it
    Answer *unfinished;      // an item whose value may be on the next line
} ItemSplitter;

typedef LIST_OF(size_t) IndexList;

static const char *match_spelling(const char *text, const char *name, bool ignores_case) {
    const char *start = text;
    for (; *name; name++) {
        if (plain_is_space(*name)) {
            continue;
        }
        text = text > start ? plain_skip_spaces(text) : text;
        if (ignores_case ? ascii_lower(*text) != ascii_lower(*name) : *text != *name) {
            return NULL;
        }
        text++;
    }
    return text == start || (plain_is_word_byte(text[-1]) && plain_is_word_byte(*text)) ? NULL
                                                                                        : text;
}

typedef enum Spelling {
    SPELLING_EXACT,
    SPELLING_ANY_CASE,
    SPELLING_SHORTENED, // x for foo.x, hello for "hello"
    SPELLING_QUALIFIED, // foo.x for x
    SPELLING_ALIAS,
    SPELLING_COUNT,
} Spelling;

static const char *match_spelt(Arena *arena, const char *text, Term term, Spelling spelling) {
    const char *name = term.name;
    const char *name_dot = plain_skip_word(name);
    const char *text_dot = plain_skip_word(text);
    switch (spelling) {
    case SPELLING_SHORTENED:
        if (*name == '"' && strlen(name) > 2) {
            return match_spelling(text, string_copy(arena, name + 1, strlen(name) - 2), false);
        }
        return *name_dot == '.' ? match_spelling(text, name_dot + 1, false) : NULL;
    case SPELLING_QUALIFIED:
        text_dot = text_dot > text ? plain_match(text_dot, ".|::|'s ") : NULL;
        return text_dot ? match_spelling(text_dot, name, false) : NULL;
    case SPELLING_ALIAS:
        return term.aliases ? plain_match(text, term.aliases) : NULL;
    default:
        return match_spelling(text, name, spelling == SPELLING_ANY_CASE);
    }
}

// The longest name that starts here, under the strictest spelling that fits just one.
static const char *match_bare_name(const ItemSplitter *splitter, const char *text, size_t *item) {
    const char *best = NULL;
    for (Spelling spelling = SPELLING_EXACT; spelling < SPELLING_COUNT; spelling++) {
        const char *longest = NULL;
        size_t found = 0;
        bool is_tied = false;
        for (size_t index = 0; index < splitter->name_count; index++) {
            const char *end = match_spelt(splitter->arena, text, splitter->names[index], spelling);
            if (end && (!longest || end >= longest)) {
                is_tied = end == longest;
                longest = end;
                found = index;
            }
        }
        if (longest && !is_tied && (!best || longest > best)) {
            best = longest;
            *item = found;
        }
    }
    // `p` is not the start of p->next, p.x or p[1].
    const bool goes_on = best && (*best == '[' || (*best == '.' && plain_is_letter(best[1])));
    return goes_on ? NULL : best;
}

// A name with what people put around it: "the variable x (in foo)", `foo()`, %rsp, "x".
static const char *match_name(const ItemSplitter *splitter, const char *text, size_t *item) {
    const char *end = match_bare_name(splitter, text, item);
    for (int prefixes = 0; !end && prefixes < 3; prefixes++) {
        const char *next =
            plain_is_one_of(*text, "\"'%$") ? text + 1 : plain_match(text, NAME_PREFIXES);
        if (!next) {
            return NULL;
        }
        const bool is_quoted = plain_is_one_of(*text, "\"'");
        // `int *p` declares p.
        text = next + strspn(next, plain_match(text, TYPE_NAMES) ? " \t*" : " \t");
        end = match_bare_name(splitter, text, item);
        end = end && is_quoted && plain_is_one_of(*end, "\"'") ? end + 1 : end;
    }
    const char *remark = end ? plain_skip_spaces(end) : "";
    const char *remark_end = *remark == '(' ? plain_skip_group(remark) : NULL;
    const bool is_remark =
        remark_end && (remark_end == remark + 2 || *plain_skip_spaces(remark_end));
    return is_remark ? remark_end : end;
}

// Past `x`, `x, z` or `x and z`; or NULL.
static const char *match_names(const ItemSplitter *splitter, const char *text, IndexList *items) {
    const char *end = NULL;
    size_t item = 0;
    items->count = 0;
    for (const char *next = match_name(splitter, text, &item);
         next && items->count < splitter->name_count;) {
        LIST_APPEND(splitter->arena, items, item);
        end = plain_skip_spaces(next);
        const char *joiner = plain_match(end, ",|, and|and|& |/|와|과");
        next = joiner ? match_name(splitter, plain_skip_spaces(joiner), &item) : NULL;
    }
    return end;
}

// Where the value starts. `x: -> y` keeps its arrow, and `x -4` its sign.
static const char *skip_connector(const char *text) {
    const char *end =
        *text == '|' ? text + 1 : plain_match(text, STRONG_CONNECTORS "|" WEAK_CONNECTORS);
    return plain_skip_spaces(end ? end : text);
}

// Whether the next item starts here. `is_parted` says that a comma or the like came before.
static bool starts_item(const ItemSplitter *splitter, const char *text, bool is_parted) {
    IndexList items = {0};
    const char *end = match_names(splitter, text, &items);
    if (!end || !is_parted) {
        return end && items.count == 1 && (*end == ':' || (*end == '=' && end[-1] != ' '));
    }
    return plain_match(end, STRONG_CONNECTORS "|" WEAK_CONNECTORS) ||
           (plain_is_space(end[-1]) && plain_is_word_byte(*end) &&
            !plain_match(end, HEDGING_WORDS));
}

static const char *find_value_end(const ItemSplitter *splitter, const char *value,
                                  const char **next_item) {
    const char *at = value;
    for (; *at; at++) {
        const char *parting =
            plain_is_one_of(*at, ",;|") ? at + 1 : plain_match(at, " and |. | / ");
        const char *next = plain_skip_spaces(parting ? parting : at);
        const char *after_and = plain_match(next, "and ");
        next = after_and ? after_and : next;
        if ((parting || plain_is_space(*at)) && starts_item(splitter, next, parting != NULL)) {
            *next_item = next;
            return at;
        }
        const char *end =
            plain_is_one_of(*at, "([{") ? plain_skip_group(at) : plain_skip_quoted(at);
        at = end ? end - 1 : at;
    }
    *next_item = at;
    return at;
}

static void add_value_line(const ItemSplitter *splitter, Answer *item, const char *value) {
    const AnswerLine line = {
        .exact = value, .plain = value, .number = splitter->line->number, .is_beside_id = true};
    LIST_APPEND(splitter->arena, &item->lines, line);
}

static void give_value(ItemSplitter *splitter, const IndexList *items, const char *start,
                       const char *end) {
    while (end > start && plain_is_one_of(end[-1], " \t,;|")) {
        end--;
    }
    const char *value = plain_trim(splitter->arena, start, end);
    for (size_t index = 0; index < items->count; index++) {
        Answer **last = &splitter->lasts[items->items[index]];
        if (*last) {
            (*last)->repeat = ARENA_NEW(splitter->arena, Answer);
        }
        *last = *last ? (*last)->repeat : &splitter->items[items->items[index]];
        (*last)->line = splitter->line->number;
        add_value_line(splitter, *last, value);
        splitter->unfinished = *value ? NULL : *last;
    }
}

// `a, b: rdi, rsi` gives one value each.
static void give_values(ItemSplitter *splitter, const IndexList *items, const char *start,
                        const char *end) {
    size_t comma_count = 0;
    bool is_bare = true;
    for (const char *at = start; at < end; at++) {
        comma_count += *at == ',';
        is_bare &= !plain_is_one_of(*at, "{\"'") && (!plain_is_space(*at) || at[-1] == ',');
    }
    if (items->count == 1 || !is_bare || comma_count + 1 != items->count) {
        give_value(splitter, items, start, end);
        return;
    }
    for (size_t index = 0; index < items->count; index++) {
        const char *comma = index < comma_count ? strchr(start, ',') : end;
        give_value(splitter, &(IndexList){&items->items[index], 1, 1}, start, comma);
        start = comma + 1;
    }
}

static bool take_named_values(ItemSplitter *splitter, const char *text) {
    IndexList items = {0};
    const char *end = match_names(splitter, text, &items);
    if (end && !*end && splitter->heading) {
        give_value(splitter, &items, splitter->heading, strchr(splitter->heading, '\0'));
        return true;
    }
    const bool names_item = end != NULL;
    while (end) {
        const char *value = skip_connector(end);
        give_values(splitter, &items, value, find_value_end(splitter, value, &text));
        end = match_names(splitter, text, &items);
    }
    return names_item;
}

// `stack: x, z`, perhaps several with semicolons between them.
static bool take_grouped_names(ItemSplitter *splitter, const char *text) {
    bool is_taken = false;
    for (const char *colon = strchr(text, ':'); colon; colon = strchr(text, ':')) {
        IndexList items = {0};
        const char *names = plain_skip_spaces(colon + 1);
        const char *end = match_names(splitter, names, &items);
        end = end || *names != '[' ? end : match_names(splitter, names + 1, &items);
        if (!end || (*end && !plain_is_one_of(*end, ";,.]"))) {
            break;
        }
        give_value(splitter, &items, text, colon);
        is_taken = true;
        text = end + (*end != '\0');
    }
    if (!is_taken && string_ends_with(text, ":")) {
        splitter->heading = plain_trim(splitter->arena, text, strrchr(text, ':'));
        return true;
    }
    return is_taken;
}

// The colons in Point(x: 1) follow no item's name.
static bool has_bare_colon(const char *text) {
    while (*text && *text != ':') {
        const char *end = *text == '(' ? plain_skip_group(text) : NULL;
        text = end ? end : text + 1;
    }
    return *text;
}

static void take_line(ItemSplitter *splitter, const AnswerLine *line) {
    const char *text = plain_skip_bullet(line->plain);
    const size_t length = strlen(text);
    splitter->line = line;
    if (*text == '{' && plain_skip_group(text) == text + length && strchr(text, ':')) {
        text = plain_trim(splitter->arena, text + 1, text + length - 1);
    }
    text = plain_skip_spaces(text + (*text == '|'));
    if (!text[strspn(text, "-+=|:{}, \t")] ||
        (length <= READING_MAX_LINE_BYTES &&
         (take_named_values(splitter, text) || take_grouped_names(splitter, text)))) {
        return;
    }
    const bool is_alternative = plain_match(text, HEDGING_WORDS) != NULL;
    for (size_t index = 0; is_alternative && index < splitter->name_count; index++) {
        Answer *last = splitter->lasts[index];
        if (last && last->line == line->number - 1) {
            add_value_line(splitter, last, text);
        }
    }
    if (splitter->unfinished && !has_bare_colon(text)) {
        add_value_line(splitter, splitter->unfinished, text);
    } else if (!splitter->stray) {
        splitter->stray = line;
    }
    splitter->unfinished = NULL;
}

static void explain_missing(const ItemSplitter *splitter, const Answer *answer, size_t index) {
    Answer *item = &splitter->items[index];
    if (answer->problem) {
        *item = (Answer){.line = answer->line, .problem = answer->problem};
    } else if (splitter->stray && splitter->name_count == 1 &&
               !has_bare_colon(splitter->stray->plain)) {
        *item = *answer; // the only item need not be named
    } else if (splitter->stray) {
        const char *advice = string_format(
            splitter->arena, "Start a line with each item's name and a colon, as in `%s: ...`.",
            splitter->names[index].name);
        item->line = splitter->stray->number;
        item->problem = reading_unreadable(splitter->arena, splitter->stray, advice).message;
    }
}

const Answer *answer_split_items(Arena *arena, const Answer *answer, const Term *names,
                                 size_t name_count) {
    ItemSplitter splitter = {.arena = arena,
                             .names = names,
                             .name_count = name_count,
                             .items = ARENA_ARRAY(arena, Answer, name_count + 1),
                             .lasts = ARENA_ARRAY(arena, Answer *, name_count + 1)};
    for (const Answer *attempt = answer; attempt; attempt = attempt->repeat) {
        for (size_t index = 0; index < attempt->lines.count; index++) {
            if (!answer_line_is_empty(&attempt->lines.items[index])) {
                take_line(&splitter, &attempt->lines.items[index]);
            }
        }
    }
    for (size_t index = 0; index < name_count; index++) {
        if (!splitter.lasts[index]) {
            explain_missing(&splitter, answer, index);
        }
    }
    return splitter.items;
}
