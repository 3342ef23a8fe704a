// Built-in functions of the engine's that are wrong or slow. Each stays the same object, and only
// the C function behind it is exchanged.
#ifndef UNWAIT_RUNTIME_REPAIRS_H
#define UNWAIT_RUNTIME_REPAIRS_H

#include "runtime.h"

void repairs_install(Runtime *rt);

// ECMA-262's ClearKeptObjects: the targets of WeakRefs may be collected from now on.
void weak_targets_release(Runtime *rt);

#endif
