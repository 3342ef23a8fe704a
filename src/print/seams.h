// Keeping a statement whose first or last token has changed from being read in another way.
#ifndef UNWAIT_PRINT_SEAMS_H
#define UNWAIT_PRINT_SEAMS_H

#include "print/printer.h"

// Whether `node` is a statement, a field, or an expression whose first token matters.
bool has_seams(const Node *node);

// To be called after printing such a node, with a hole that was opened before it.
void mend_seams(Printer *printer, const Node *node, uint32_t hole);

// Whether the statement before `index` may end in a variable `let`, which would declare a name.
bool follows_let(Slice source, const Node *list, uint32_t index);

#endif
