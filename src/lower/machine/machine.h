// The second step of the state-machine form: generator functions become plain functions around a
// `switch`. The first step is the generator form, so both forms share wrappers and desugarings.
#ifndef UNWAIT_LOWER_MACHINE_MACHINE_H
#define UNWAIT_LOWER_MACHINE_MACHINE_H

#include "emit/pieces.h"
#include "lower/helper_use.h"
#include "syntax/tree.h"

// The generators that the first step made out of async functions, in ascending order: for each,
// the offset at which its NODE_PARAMETERS starts. Only helpers ever call or drive these.
typedef Vec(uint32_t) DrivenGenerators;

// Rewrites the `driven` generators in `program`, which must hold no `using` declaration.
// Appends the whole of `unit`'s source, so rewritten, to `out`, or reports what it must refuse.
void lower_to_machines(Unit *unit, Node *program, const DrivenGenerators *driven,
                       HelperUse *helpers, Pieces *out);

#endif
