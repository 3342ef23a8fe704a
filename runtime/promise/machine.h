// Resuming a state machine: `$resume` and `$guard` of src/helpers/machine.js, in C.
#ifndef UNWAIT_RUNTIME_MACHINE_H
#define UNWAIT_RUNTIME_MACHINE_H

#include "promise/iterator.h"

extern JSClassID machine_class;

void machines_install(Runtime *rt);

// One call of a lowered function, before its first state.
JSValue machine_new(JSContext *ctx, JSValueConst step, JSValueConst self);

// Returns what the machine yields or, if `done`, returns.
JSValue machine_resume(Runtime *rt, JSValueConst object, Verb verb, JSValueConst sent, bool *done);

#endif
