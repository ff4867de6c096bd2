// What a student reads: whole messages with named arguments, in the locale of the arena that they
// are built in. xgettext finds them by these macros, so a source is always a string literal.
//
//     SAY(arena, "{name} is not alive on line {line}.", WITH("name", name), WITH("line", line))
//     SAY_COUNT(arena, frames, "It holds {count} frame.", "It holds {count} frames.")
//
// An argument is a name, a number, code or another whole message, and never a piece of a sentence.
// Braces that name no argument stand for themselves.
#ifndef REFERENCE_BASE_MESSAGE_H
#define REFERENCE_BASE_MESSAGE_H

#include "reference/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

// Where two strings start in a locale's text. Pointers would have to be relocated at each start.
typedef struct Translation {
    uint32_t source; // in English; a context stands before it, ended by \004
    uint32_t forms;  // one for each plural form, each ended by a NUL; then an empty one
} Translation;

typedef struct Locale {
    const char *name;
    size_t (*plural_form)(uint64_t count);
    const char *text;
    const Translation *translations; // sorted by the bytes of their sources
    size_t translation_count;
} Locale;

typedef struct MessageArgument {
    const char *name;
    const char *text; // NULL for a number
    bool is_negative;
    uint64_t magnitude;
} MessageArgument;

// The value is a string or an integer.
#define WITH(name, value) \
    _Generic((value), char *: message_with_text,  \
             const char *: message_with_text,     \
             unsigned long: message_with_size,    \
             unsigned long long: message_with_size, \
             default: message_with_number)((name), (value))

// SAY(arena, source, arguments...)
#define SAY(arena, ...) MESSAGE_CALL((arena), "" __VA_ARGS__, {0})
// SAY_COUNT(arena, count, singular, plural, arguments...), where {count} is an argument too.
#define SAY_COUNT(arena, count, ...) MESSAGE_CALL_COUNTED((arena), (count), "" __VA_ARGS__, {0})
// SAY_IN(arena, context, source, arguments...), for a label whose words have several meanings.
#define SAY_IN(arena, context, ...) MESSAGE_CALL((arena), context "\004" __VA_ARGS__, {0})

// Marks a source in a table. SAY_FROM(arena, source, arguments...) then says it.
#define MESSAGE(source) source
#define SAY_FROM(arena, ...) MESSAGE_CALL((arena), __VA_ARGS__, {0})

#define MESSAGE_CALL(arena, source, ...) \
    message_say(arena, source, (const MessageArgument[]){__VA_ARGS__})
#define MESSAGE_CALL_COUNTED(arena, count, singular, plural, ...) \
    message_say_count(arena, count, singular, plural, (const MessageArgument[]){__VA_ARGS__})

MessageArgument message_with_text(const char *name, const char *text);
MessageArgument message_with_number(const char *name, int64_t number);
MessageArgument message_with_size(const char *name, uint64_t number);

// The locale's first form, or NULL if the message stays English.
const char *message_find_forms(const Locale *locale, const char *source);

// The arguments end in one without a name.
const char *message_say(Arena *arena, const char *source, const MessageArgument *arguments);
const char *message_say_count(Arena *arena, uint64_t count, const char *singular,
                              const char *plural, const MessageArgument *arguments);

// "first", "2nd", "11th", for an argument.
const char *message_ordinal(Arena *arena, uint64_t number);
// "st" for 1, in English whatever the locale.
const char *ordinal_ending(uint64_t number);

#endif
