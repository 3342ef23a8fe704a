// The second step of the state-machine form: generator functions become plain functions around a
// `switch`. The first step is the generator form, so both forms share wrappers and desugarings.
#ifndef UNWAIT_LOWER_MACHINE_MACHINE_H
#define UNWAIT_LOWER_MACHINE_MACHINE_H

#include "lower/helper_use.h"
#include "print/pieces.h"
#include "syntax/tree.h"

// Rewrites the generators in `program` whose NODE_PARAMETERS start at the offsets in `driven`. The
// first step made those, so only helpers drive them, and they hold no `using` declaration.
// Appends the whole of `unit`'s source, so rewritten, to `out`, or reports what it must refuse.
void lower_to_machines(Unit *unit, Node *program, const Offsets *driven, HelperUse *helpers,
                       Pieces *out);

#endif
