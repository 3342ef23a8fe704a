// Resuming the body of a lowered function: a generator, a state machine, or any object with `next`,
// `throw` and `return`. The first two make no result object.
#ifndef UNWAIT_RUNTIME_BODY_H
#define UNWAIT_RUNTIME_BODY_H

#include "promise/iterator.h"

typedef enum {
  STOP_YIELD,
  STOP_AWAIT,     // it yielded `__unwait.await(value, position)`
  STOP_DELEGATE,  // it yielded `__unwait.delegate(iterable)`; the value is an iteration
  STOP_RETURN,
  STOP_THROW,
} StopKind;

// Why a body stopped, and with what.
typedef struct {
  JSValue value;
  StopKind kind;
  uint32_t position;  // of the `await`, or 0
} Stop;

// Adds `await` and `delegate` to `helpers`.
void bodies_install(Runtime *rt, JSValueConst helpers);
void bodies_free(Runtime *rt);

// Readies a function that is about to make many bodies.
void body_function_prepare(Runtime *rt, JSValueConst function);

Stop body_resume(Runtime *rt, JSValueConst body, Verb verb, JSValueConst value);

#endif
