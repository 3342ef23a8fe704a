// What can be known from the places of a variable's uses: which may come before its declaration
// has run, and so need a check once the engine no longer makes one.
#ifndef UNWAIT_BIND_EARLY_USES_H
#define UNWAIT_BIND_EARLY_USES_H

#include "bind/scopes.h"

// Sets `is_in_doubt`. Call it whenever `binding` has gained references.
void note_order_of_uses(Binding *binding);

// Sets `may_be_early` in the references to the variables of `closure` and of its blocks.
void find_early_uses(Arena *arena, Scope *closure);

// The offset from which code that runs in source order finds the variable set.
uint32_t ready_at(const Binding *binding);

// A `switch` may jump past a declaration, so that is sure to have run only within its own case.
uint32_t ready_until(const Binding *binding);

// Where the closure that holds `reference` is created, or else the reference itself.
uint32_t created_at(const Reference *reference);

#endif
