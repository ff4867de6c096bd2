#include "reference/base/source.h"

const SourceFile *source_file_new(Arena *arena, const char *name, const char *text, size_t length) {
    SourceFile *file = ARENA_NEW(arena, SourceFile);
    *file = (SourceFile){name, text, length};
    return file;
}

PRINTF_LIKE(4, 0)
static void fill_diagnostic(const Reporter *reporter, DiagnosticKind kind, SourcePosition position,
                            const char *format, va_list arguments) {
    const char *message = string_vformat(reporter->arena, format, arguments);
    *reporter->diagnostic = (Diagnostic){.position = position, .message = message, .kind = kind};
}

void report_error(const Reporter *reporter, SourcePosition position, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill_diagnostic(reporter, DIAGNOSTIC_INVALID, position, format, arguments);
    va_end(arguments);
    arena_abandon(reporter->arena);
}

void report_unsupported(const Reporter *reporter, SourcePosition position, const char *format,
                        ...) {
    va_list arguments;
    va_start(arguments, format);
    fill_diagnostic(reporter, DIAGNOSTIC_UNSUPPORTED, position, format, arguments);
    va_end(arguments);
    arena_abandon(reporter->arena);
}
