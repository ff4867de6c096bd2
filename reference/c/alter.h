// Rewrites a checked program so that it runs as a mistaken student believes it does.
#ifndef REFERENCE_C_ALTER_H
#define REFERENCE_C_ALTER_H

#include "reference/c/syntax.h"
#include "reference/compile.h"

// Changes the unit's tree in place. Reports an error if the program gives the mistake no chance.
const Unit *c_alter(const Reporter *reporter, const Unit *unit, Alteration alteration);

#endif
