// Errors whose `stack` reads as on Node: a header, places in the original source, and the chain of
// awaiting callers.
#ifndef UNWAIT_RUNTIME_ERRORS_H
#define UNWAIT_RUNTIME_ERRORS_H

#include "runtime.h"

// Replaces the error constructors, and adds Error.captureStackTrace.
void errors_install(Runtime *rt);

// Rewrites the stack and message of an error that the engine threw, which no hook lets us do
// sooner. Does nothing to any other value.
void error_restack(Runtime *rt, JSValueConst value);

// The same for JavaScript, which calls it first thing in each `catch`.
NATIVE(error_restack_native);

#endif
