// dispatch: how a call finds its code, and whose code that is.
#include "grader/answers/plain.h"
#include "grader/answers/words/lexicon.h"
#include "grader/base/words.h"
#include "grader/kinds/swift/swift.h"

#include <string.h>

enum {
    MOST_CALLS_A_LINE = 100000
};

static const Setting settings[] = {
    {.name = "of",
     .type = SETTING_TEXTS,
     .help = "The calls, by line: 12; '12 area' if the line has several; '12 area #2' for its "
             "second time.",
     .is_required = true},
    {0},
};

// By Dispatch.
static const Term dispatch_terms[] = {{"static", NULL}, {"vtable", NULL}, {"witness table", NULL}};

static const char *const dispatch_reasons[] = {
    MESSAGE("On line {line}, {member} is dispatched statically, because {reason}."),
    MESSAGE("On line {line}, {member} is dispatched through the vtable, because {reason}."),
    MESSAGE("On line {line}, {member} is dispatched through the witness table, "
            "because {reason}."),
};

static bool is_same_owner(CodeOwner left, CodeOwner right) {
    return left.name && right.name ? string_equal(left.name, right.name) : left.name == right.name;
}

typedef struct Wanted {
    int line;
    const char *member; // or ""
    int64_t time;       // or 0
} Wanted;

static Wanted read_wanted(const Reporter *reporter, const Tree *setting) {
    Wanted wanted = {0};
    const char *rest = swift_read_line(reporter, setting, &wanted.line);
    const char *hash = rest + strcspn(rest, "#");
    wanted.member = plain_trim(reporter->arena, rest, hash);
    if (*hash && (!integer_parse(hash + 1, &wanted.time) || wanted.time < 1)) {
        report_error(reporter, setting->position, "times are counted from #1");
    }
    return wanted;
}

static SwiftCall find_call(const Reporter *reporter, const Question *question, const Tree *setting,
                           Wanted wanted) {
    const ProgramSetup *setup = question->setup;
    const SwiftCallList calls = swift_calls(reporter->arena, setup->program, &setup->run_options,
                                            wanted.line, MOST_CALLS_A_LINE);
    const SwiftCall *first = NULL;
    int64_t count = 0;
    for (size_t i = 0; i < calls.count; i++) {
        const SwiftCall *call = &calls.items[i];
        // An initialiser is asked about only by name.
        if (*wanted.member ? !string_equal(call->member, wanted.member)
                           : string_equal(call->member, "init")) {
            continue;
        }
        first = first ? first : call;
        swift_refuse_open(
            reporter, setting,
            !string_equal(call->member, first->member)
                ? "the line makes several calls; add the name of one"
            : call->column != first->column ? "the line has two such calls; give each a line"
            : !wanted.time && !is_same_owner(call->owner, first->owner)
                ? "the call runs different code at different times; pick one, as in '12 #2'"
                : NULL);
        if (++count == wanted.time) {
            return *call;
        }
    }
    if (!first) {
        report_error(
            reporter, setting->position,
            "'%s' has no key: that line runs no such function, method or computed property of the "
            "program's, and stored properties and closures are not asked about",
            setting->text);
    }
    if (wanted.time || calls.count == MOST_CALLS_A_LINE) {
        report_error(reporter, setting->position,
                     "'%s' has no key: that line calls such code of the program's %s",
                     setting->text,
                     english_count(reporter->arena, (uint64_t)count, "time", "times"));
    }
    return *first;
}

static Term owner_term(Arena *arena, CodeOwner owner, bool is_only_extension) {
    if (!owner.is_extension) {
        return (Term){owner.name, ""};
    }
    return (Term){string_format(arena, "%s extension", owner.name),
                  string_format(arena, "%s|extension %s|extension of %s|%s", owner.name, owner.name,
                                owner.name,
                                is_only_extension ? lexicon_synonyms("extension") : "")};
}

// For a method that only an extension has, the commonest mistake fits any wrong answer.
static const char *likely_slip(const SwiftCall *call) {
    return call->owner.is_extension && call->dispatch == DISPATCH_STATIC
               ? "extension-method-is-dynamic"
               : NULL;
}

// False if there is only one piece of code that the call could mean.
static bool add_owner_item(const Reporter *reporter, Question *question, const Tree *setting,
                           const SwiftCall *call, const char *where) {
    Arena *arena = reporter->arena;
    const CodeOwnerList owners = swift_code_owners(arena, question->setup->program, call->member);
    if (!call->owner.name || owners.count < 2) {
        return false;
    }
    size_t extension_count = 0;
    for (size_t i = 0; i < owners.count; i++) {
        extension_count += owners.items[i].is_extension;
    }
    Term *terms = ARENA_ARRAY(arena, Term, owners.count);
    size_t index = 0;
    for (size_t i = 0; i < owners.count; i++) {
        terms[i] = owner_term(arena, owners.items[i], extension_count == 1);
        index = is_same_owner(owners.items[i], call->owner) ? i : index;
    }
    Item item =
        swift_item(arena, string_format(arena, "code %s", where), terms, owners.count, index);
    item.reason = SAY_FROM(
        arena,
        call->owner.is_extension
            ? MESSAGE("On line {line}, the {member} that runs is in the {owner}.")
            : MESSAGE("On line {line}, the {member} that runs is in {owner}."),
        WITH("line", call->line), WITH("member", call->member), WITH("owner", item.expected));
    swift_add_term_item(reporter, question, setting, item,
                        (TermKey){terms, owners.count, likely_slip(call)});
    return true;
}

static void derive(const Reporter *reporter, Question *question) {
    Arena *arena = reporter->arena;
    question_finished_run(reporter, question);
    const Tree *of = tree_get(question->settings, "of");
    bool asks_owner = false;
    for (size_t i = 0; i < tree_item_count(of); i++) {
        const Tree *setting = tree_item(of, i);
        if (i + 1 == tree_item_count(of) ||
            tree_item(of, i + 1)->position.line != setting->position.line) {
            question_refuse_lost_count(reporter, setting);
        }
        const Wanted wanted = read_wanted(reporter, setting);
        const SwiftCall call = find_call(reporter, question, setting, wanted);
        const char *where =
            string_format(arena, "of %s%s on line %d",
                          wanted.time ? string_format(arena, "%d%s ", (int)wanted.time,
                                                      ordinal_ending((uint64_t)wanted.time))
                                      : "",
                          call.member, call.line);
        Item item = swift_item(arena, string_format(arena, "dispatch %s", where), dispatch_terms,
                               COUNT_OF(dispatch_terms), call.dispatch);
        item.aliases = string_format(arena, "%d|line %d|%s on line %d", call.line, call.line,
                                     call.member, call.line);
        item.reason =
            SAY_FROM(arena, dispatch_reasons[call.dispatch], WITH("line", call.line),
                     WITH("member", call.member), WITH("reason", SAY_FROM(arena, call.reason)));
        swift_add_term_item(
            reporter, question, setting, item,
            (TermKey){dispatch_terms, COUNT_OF(dispatch_terms), likely_slip(&call)});
        asks_owner |= add_owner_item(reporter, question, setting, &call, where);
    }
    question->prompt = asks_owner ? SAY(arena, "How is each call dispatched, and whose code runs?")
                                  : SAY(arena, "How is each call dispatched?");
    question->answer_form = SAY(arena, "each answer after its name");
    question_add_rule(question,
                      SAY(arena,
                          "The dispatch is static, vtable or witness table: whichever the call as "
                          "written uses first, before any optimisation."));
    if (asks_owner) {
        question_add_rule(
            question,
            SAY(arena, "For the code, name the type that it is written in, or write P extension "
                       "for that of a protocol P."));
    }
}

const QuestionKind dispatch_kind = {
    .name = "dispatch",
    .summary = "how a Swift call is dispatched, and whose code runs",
    .settings = settings,
    .needs = HAS_METHODS,
    .derive = derive,
    .mark = swift_mark_terms,
    .advise = items_advise,
};
