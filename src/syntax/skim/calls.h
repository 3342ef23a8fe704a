// What is done with a function, in code that the skimmer keeps from the parser.
#ifndef UNWAIT_SYNTAX_SKIM_CALLS_H
#define UNWAIT_SYNTAX_SKIM_CALLS_H

#include "base/unit.h"
#include "syntax/tree.h"

// Counts the calls of `name`, a declared variable or private name, in `scope`. False if the name
// may have any other use there, and for a scope so long that the search would take too much time.
bool count_calls(Unit *unit, const Node *scope, const Node *name, uint32_t *calls);

// Whether the file may read a function's `constructor`. True too for a file of that length.
bool may_read_constructor(const Unit *unit);

#endif
