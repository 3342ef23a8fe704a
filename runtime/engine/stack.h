// The text of a stack trace.
#ifndef UNWAIT_RUNTIME_STACK_H
#define UNWAIT_RUNTIME_STACK_H

#include "runtime.h"

// Whether `stack` is as the engine wrote it.
bool stack_is_raw(const char *stack);

// `header`, the program's own frames among the `raw` ones, and the callers that await the running
// job, up to `limit` frames. Frames down to the function named `hidden`, if any, are left out.
JSValue stack_format(Runtime *rt, const char *header, const char *raw, const char *hidden,
                     int limit);

#endif
