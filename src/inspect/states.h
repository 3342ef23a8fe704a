// Reading the states of a machine back from the code that was printed for it, so that what we show
// is what runs. The lowering's own listing would not do: it holds text, and which variables a state
// keeps is found in a tree. This follows what lower/machine/states.c prints, and changes with it.
#ifndef UNWAIT_INSPECT_STATES_H
#define UNWAIT_INSPECT_STATES_H

#include "syntax/tree.h"
#include "unwait.h"

// Whether `function` is the first argument of a call of the `machine` helper.
bool is_step_function(const UnwaitListing *code, const Node *function);

// Fills in the states of `function`, unless it has no `switch`. `outer` declares its variables and
// holds `step`.
void read_states(Arena *arena, const UnwaitListing *code, Node *outer, Node *step,
                 UnwaitFunction *function);

#endif
