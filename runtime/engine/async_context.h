// What AsyncLocalStorage carries from the code that schedules a callback to that callback. To C a
// context is any object, or NULL. Each reaction, task and timer holds the one that it was made in.
#ifndef UNWAIT_RUNTIME_ASYNC_CONTEXT_H
#define UNWAIT_RUNTIME_ASYNC_CONTEXT_H

#include "runtime.h"

// A new reference to the present context.
static inline Ref async_context_capture(const Runtime *rt) {
  if (rt->async_context) rt->async_context->header.ref_count++;
  return rt->async_context;
}

// Consumes `context` and makes it the present one. Returns the one before, to leave with.
static inline Ref async_context_enter(Runtime *rt, Ref context) {
  Ref outer = rt->async_context;
  rt->async_context = context;
  return outer;
}

static inline void async_context_leave(Runtime *rt, Ref outer) {
  ref_free(rt->engine, async_context_enter(rt, outer));
}

// I/O ends in no context, so its listener is given the present one when the I/O starts.
void async_context_attach(Runtime *rt, JSValueConst listener);

// A new reference to the context that is attached to `function`, or else to the present one.
Ref async_context_for(Runtime *rt, JSValueConst function);

JSValue async_context_binding(JSContext *ctx);

#endif
