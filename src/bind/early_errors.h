// The rules of ECMA-262 that the grammar does not enforce.
#ifndef UNWAIT_BIND_EARLY_ERRORS_H
#define UNWAIT_BIND_EARLY_ERRORS_H

#include "base/unit.h"
#include "syntax/tree.h"

// Reports the early errors in `program`, which has been bound. If it is `skimmed`, only rules that
// hidden code cannot affect are checked, which include all that a lowering could otherwise make
// vanish.
void report_early_errors(Unit *unit, Node *program, bool skimmed);

#endif
