// What must happen on entering a scope: variables start anew, functions are created and marked,
// and resources get their `try`.
#ifndef UNWAIT_LOWER_VARIABLES_BLOCKS_H
#define UNWAIT_LOWER_VARIABLES_BLOCKS_H

#include "lower/lowering.h"

// For a block, a `switch` or a `catch`.
PrintRule print_scope;

// Prints all that, and the statements in [start, end) of `list`, a block or the program.
void print_statements_of(Printer *printer, Node *list, uint32_t start, uint32_t end);

// Prints declarators for the variables of `scope` that start as a box or unset, with `before` in
// front and `after` behind. Prints nothing if there are none, or `scope` is NULL.
bool print_fresh_variables(Printer *printer, const Scope *scope, const char *before,
                           const char *after);

#endif
