// The I/O that the program has started, known by the listener that will hear of it.
#ifndef UNWAIT_RUNTIME_OPERATIONS_H
#define UNWAIT_RUNTIME_OPERATIONS_H

#include "trace/describe.h"

// What the listener of some I/O waits for, and who started that.
typedef struct {
  Phrase name;
  UnwaitSite place;
  uint32_t number;  // from 1
  uint32_t step;    // in a trace
} Operation;

// The property that holds a listener's index. Listeners belong to the built-in modules, so the
// program cannot see it.
JSAtom operation_key(Runtime *rt);

// NULL if `listener` has none.
Operation *operation_of(Runtime *rt, JSValueConst listener);
Operation *operation_start(Runtime *rt, JSValueConst listener, const char *subject);

#endif
