// The driver of the state-machine form: `$machine` of src/helpers/machine.js, in C.
#ifndef UNWAIT_RUNTIME_MACHINE_H
#define UNWAIT_RUNTIME_MACHINE_H

#include "promise/iterator.h"

extern JSClassID machine_class;

// Adds `machine` to `helpers`.
void machines_install(Runtime *rt, JSValueConst helpers);

// Gives the frames of the machine `body` the name of `function` in stack traces.
void machine_name(Runtime *rt, JSValueConst body, JSValueConst function);

// Returns what the machine yields or, if `done`, returns.
JSValue machine_resume(Runtime *rt, JSValueConst object, Verb verb, JSValueConst sent, bool *done);

#endif
