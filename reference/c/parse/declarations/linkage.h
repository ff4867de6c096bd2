// Which object or function a name with linkage means: the program's own, or the library's.
#ifndef REFERENCE_C_PARSE_DECLARATIONS_LINKAGE_H
#define REFERENCE_C_PARSE_DECLARATIONS_LINKAGE_H

#include "reference/c/parse/declarations/declarators.h"
#include "reference/c/parse/statements/body.h"

// Notes which of the library's names the program defines for itself, wherever that is.
void linkage_scan_definitions(Parser *parser);

// Binds the name in the present scope. The binding has no entity if the name is the library's.
Binding *linkage_declare(Parser *parser, const Specifiers *specifiers, const Token *name,
                         const Type *type, bool defines);
// For a body or an initialiser. Fails if there has been one already.
void linkage_define(Parser *parser, Entity *entity, const Token *name);

// For a name just read that nothing of the program's own declares here.
Entity *linkage_find_undeclared(Parser *parser, const Token *name);
// X for __builtin_X, "alloca" for the library's alloca, and else NULL.
const char *linkage_builtin_name(const Parser *parser, const Token *name);
// `argument` may be NULL.
Expression *linkage_call_library(Parser *parser, const char *name, Expression *argument,
                                 SourcePosition position);

// Completes tentative definitions, and fails if anything used has no definition.
void linkage_finish(Parser *parser);

#endif
