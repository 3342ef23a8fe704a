// The states of a machine, for display. The ways between them come from the machine's listing, and
// the uses of its variables from the bindings of the code that was printed for it.
#ifndef UNWAIT_INSPECT_STATES_H
#define UNWAIT_INSPECT_STATES_H

#include "lower/machine/listing.h"

// The function that was printed for `listing`, in the tree of the output.
Node *step_function(Node *program, const Listing *listing);

// Fills in the states of `function`. `step` is in the bound tree of `code`.
void describe_states(Arena *arena, const UnwaitListing *code, Node *step, const Listing *listing,
                     UnwaitFunction *function);

#endif
