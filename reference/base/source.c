#include "reference/base/source.h"

void report_error(const Reporter *reporter, SourcePosition position, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vformat(reporter->arena, format, arguments);
    va_end(arguments);
    *reporter->diagnostic = (Diagnostic){.position = position, .message = message};
    arena_abandon(reporter->arena);
}
