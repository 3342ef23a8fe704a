// The text of a stack trace.
#ifndef UNWAIT_RUNTIME_STACK_H
#define UNWAIT_RUNTIME_STACK_H

#include "modules/units.h"

// Whether `stack` is as the engine wrote it.
bool stack_is_raw(const char *stack);

// What follows the header: the program's own frames among the `raw` ones, and the callers that
// await the running job, up to `limit` frames. Frames down to the function named `hidden`, if any,
// are left out.
JSValue stack_format(Runtime *rt, const char *raw, const char *hidden, int limit);

// One of the program's own frames, at its place in the source.
typedef struct {
  const char *name;  // or NULL
  Place place;
  char text[2 * FILENAME_MAX];  // what the other two may point into
} StackFrame;

// Reads the next such frame of a stack that is as the engine wrote it, and moves `raw` past it.
bool stack_next_frame(Runtime *rt, const char **raw, StackFrame *frame);

#endif
