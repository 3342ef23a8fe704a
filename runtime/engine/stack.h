// The text of a stack trace.
#ifndef UNWAIT_RUNTIME_STACK_H
#define UNWAIT_RUNTIME_STACK_H

#include "modules/units.h"

// Whether `stack` is as the engine wrote it.
bool stack_is_raw(const char *stack);

// A caller that waits for the running job.
typedef struct {
  JSValue function;    // undefined for a method of Promise
  const char *method;  // of Promise
  uint32_t detail;     // the position of the `await`, or the index of the element
} Awaiter;

// What a stack is made of. Most are never read, so the text is left for later.
typedef struct {
  JSValue raw;     // the frames as the engine wrote them
  JSValue hidden;  // the name of the function down to which frames are left out, if a string
  int limit;       // on the number of frames
  HeapList(Awaiter) awaiters;
} Stack;

// Consumes `raw` and `hidden`, and notes who awaits the running job.
Stack stack_capture(Runtime *rt, JSValue raw, JSValue hidden, int limit);

// Marks what it holds, or frees that if `mark` is NULL.
void stack_visit(JSRuntime *engine, Stack *stack, JS_MarkFunc *mark);

// What follows the header: the program's own frames, and then the awaiting callers.
JSValue stack_format(Runtime *rt, const Stack *stack);

// One of the program's own frames, at its place in the source.
typedef struct {
  const char *name;  // or NULL
  Place place;
  char text[2 * FILENAME_MAX];  // what the other two may point into
} StackFrame;

// Reads the next such frame of a stack that is as the engine wrote it, and moves `raw` past it.
bool stack_next_frame(Runtime *rt, const char **raw, StackFrame *frame);

#endif
