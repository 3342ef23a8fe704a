// TypeScript to JavaScript. It is a pass of its own, before all others, so that no other rule need
// know of types, of names that belong to a namespace, or of what a constructor's parameters assign.
#ifndef UNWAIT_LOWER_TYPESCRIPT_TYPESCRIPT_H
#define UNWAIT_LOWER_TYPESCRIPT_TYPESCRIPT_H

#include "print/pieces.h"

// Parses the unit, and prints what tsc would for this file alone at `esnext`. The pieces mean
// nothing if there is an error.
Pieces strip_typescript(Unit *unit);

#endif
