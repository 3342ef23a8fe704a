// `spawn`. A call in progress is nothing but its reaction, which moves from one awaited promise to
// the next.
#include "promise/body.h"
#include "promise/helpers.h"
#include "promise/machine.h"
#include "promise/promise.h"

// Runs the body up to an `await`, which takes the references out of `call`, or to its end.
static void advance(Runtime *rt, Reaction *call, Verb verb, JSValueConst sent) {
  Stop stop = body_resume(rt, ref_value(call->first), verb, sent);
  while (stop.kind < STOP_RETURN) {
    call->detail = stop.position;
    if (promise_await(rt, stop.value, call) == 0) {
      call->target = call->first = call->second = NULL;
      return;
    }
    JSValue error = JS_GetException(rt->ctx);
    stop = body_resume(rt, ref_value(call->first), VERB_THROW, error);
    JS_FreeValue(rt->ctx, error);
  }
  if (stop.kind == STOP_THROW) {
    promise_settle(rt, ref_value(call->target), true, stop.value);
  } else {
    promise_resolve(rt, ref_value(call->target), stop.value);
  }
}

void react_async_function(Runtime *rt, Reaction *call, JSValueConst value) {
  advance(rt, call, call->rejected ? VERB_THROW : VERB_NEXT, value);
}

// Consumes `body`, which may be an exception, and returns `promise`.
static JSValue drive(Runtime *rt, JSValue promise, JSValueConst function, JSValue body) {
  if (!JS_IsObject(body)) {
    promise_resolve(rt, promise, body);
  } else {
    Reaction call = {REACT_ASYNC_FUNCTION, .target = ref_new(promise), .first = ref_take(body),
                     .second = ref_new(function)};
    advance(rt, &call, VERB_NEXT, JS_UNDEFINED);
    reaction_free(rt->engine, &call);
  }
  HOOK(call_returns, ());
  return promise;
}

JSValue async_function_start(Runtime *rt, JSValueConst function, JSValueConst self, int argc,
                             JSValueConst *argv) {
  JSValue promise = promise_new(rt);
  HOOK(async_called, (rt, promise, function, self, argument(argc, argv, 0)));
  return drive(rt, promise, function, JS_Call(rt->ctx, function, self, argc, argv));
}

JSValue async_machine_start(Runtime *rt, JSValueConst step, JSValueConst self) {
  JSValue promise = promise_new(rt);
  HOOK(async_called, (rt, promise, step, self, JS_UNDEFINED));
  return drive(rt, promise, step, machine_new(rt->ctx, step, self));
}

JSValue async_plain_start(Runtime *rt, JSValueConst function, JSValueConst self, int argc,
                          JSValueConst *argv) {
  JSValue promise = promise_new(rt);
  HOOK(async_called, (rt, promise, function, self, argument(argc, argv, 0)));
  promise_resolve(rt, promise, JS_Call(rt->ctx, function, self, argc, argv));
  HOOK(call_returns, ());
  return promise;
}
