// Which characters C accepts, and what to say about the others.
#ifndef REFERENCE_C_PREPROCESS_CHARACTER_H
#define REFERENCE_C_PREPROCESS_CHARACTER_H

#include "reference/base/ascii.h"
#include "reference/c/token.h"

#include <stdint.h>

// An ASCII letter, `_` or `$`.
static inline bool character_is_letter(int byte) {
    return ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_' || byte == '$';
}

// Reads the \uXXXX or \UXXXXXXXX that starts `text`. Returns its size, or 0 if there is none.
size_t character_read_universal(const char *text, uint32_t *code_point);

// For characters beyond ASCII. Those that only look like ASCII are left out.
bool character_may_be_in_name(uint32_t code_point);

// Explains a TOKEN_OTHER.
_Noreturn void character_report_stray(const Reporter *reporter, const Token *token);

#endif
