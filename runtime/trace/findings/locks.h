// Telling one lock from another, whoever wrote it. Two promises with the same key were asked of the
// same code and the same object, so that whoever got the earlier may hold up the later.
#ifndef UNWAIT_RUNTIME_LOCKS_H
#define UNWAIT_RUNTIME_LOCKS_H

#include "runtime.h"

// 0 stands for none.
typedef uintptr_t LockKey;

void locks_install(Runtime *rt);

// By the `this` that the executor captures, or else by the objects that it does.
LockKey key_of_executor(Runtime *rt, JSValueConst executor);

// By the function, and its `this` or else its first argument.
LockKey key_of_call(Runtime *rt, JSValueConst function, JSValueConst self, JSValueConst argument);

// Whether `function` declares no parameter, so that as an executor it can settle nothing.
bool takes_nothing(JSValueConst function);

// The promise whose `resolve` is `function`, or a variable that it captures; else undefined.
JSValueConst promise_resolved_by(JSValueConst function);

#endif
