#include "grader/exercises/open_choices.h"

typedef struct Retrial {
    Reporter reporter;
    Question question;
} Retrial;

static void derive_again(void *context) {
    Retrial *retrial = context;
    retrial->question.kind->derive(&retrial->reporter, &retrial->question);
}

static bool has_same_key(Arena *arena, const Question *question, Subject *other) {
    Diagnostic ignored;
    Retrial retrial = {{arena, &ignored},
                       {.id = question->id,
                        .kind = question->kind,
                        .settings = question->settings,
                        .subject = other}};
    return reporter_guard(arena, derive_again, &retrial) &&
           string_equal(question_write_key(arena, question),
                        question_write_key(arena, &retrial.question));
}

void open_choices_refuse(const Reporter *reporter, Subject *subject, const Question *questions,
                         size_t count) {
    Arena *arena = reporter->arena;
    const int line = subject->program && subject->program->is_swift
                         ? subject_run(arena, subject)->open_choice_line
                         : 0;
    for (unsigned choice = 1; line && choice < OPEN_CHOICES; choice++) {
        Subject *other = ARENA_NEW(arena, Subject);
        *other = *subject;
        other->facts = (Table){.arena = arena};
        other->compile_options.open_choice = choice;
        other->program =
            program_compile(arena, other->source, &other->compile_options, reporter->diagnostic);
        if (!other->program) {
            arena_abandon(arena);
        }
        for (size_t i = 0; i < count; i++) {
            if (!questions[i].kind->needs_no_program &&
                !has_same_key(arena, &questions[i], other)) {
                report_error(reporter, questions[i].settings->position,
                             "question '%s' has no key: it depends on something that Swift leaves "
                             "open, on line %d or later, "
                             "such as the order of a dictionary or a set, the comparisons that a "
                             "sort makes, or the "
                             "module's name in what is printed",
                             questions[i].id, line);
            }
        }
    }
}

static void derive_and_refuse(void *context) {
    Retrial *retrial = context;
    derive_again(retrial);
    open_choices_refuse(&retrial->reporter, retrial->question.subject, &retrial->question, 1);
}

bool open_choices_allow(Arena *arena, Subject *subject, const QuestionKind *kind,
                        const Tree *settings) {
    Diagnostic ignored;
    Retrial retrial = {{arena, &ignored},
                       {.id = kind->name, .kind = kind, .settings = settings, .subject = subject}};
    return !subject_run(arena, subject)->open_choice_line ||
           reporter_guard(arena, derive_and_refuse, &retrial);
}
