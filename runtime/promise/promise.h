// Promise objects and ECMA-262's operations on them. Paths that a program cannot observe use no
// resolving functions and no derived promises.
#ifndef UNWAIT_RUNTIME_PROMISE_H
#define UNWAIT_RUNTIME_PROMISE_H

#include "promise/jobs.h"

typedef enum { PROMISE_PENDING, PROMISE_FULFILLED, PROMISE_REJECTED } PromiseState;

typedef struct {
  union {
    HeapList(Reaction) reactions;  // while it is pending
    JSValue result;
  };
  uint32_t resolutions;  // resolving functions act only if made since the last one was called
  uint8_t state;
  bool handled;
  bool reported;  // as an unhandled rejection
} Promise;

// NULL if `value` is no promise.
Promise *promise_of(JSValueConst value);

// Returns Promise.prototype, borrowed and still empty.
JSValueConst promise_define_class(Runtime *rt);

// Defines the global `Promise`.
void promise_install(Runtime *rt);
void resolvers_install(Runtime *rt);
void combinators_install(Runtime *rt);

JSValue promise_new(Runtime *rt);
// One that inherits from `new_target.prototype`.
JSValue promise_new_for(Runtime *rt, JSValueConst new_target);

// These consume `value`. The promise must be pending, and not yet resolved to a thenable.
void promise_settle(Runtime *rt, JSValueConst object, bool rejected, JSValue value);
// Adopts a thenable. JS_EXCEPTION rejects with the pending exception.
void promise_resolve(Runtime *rt, JSValueConst promise, JSValue value);
void promise_resolve_or_reject(Runtime *rt, JSValueConst promise, bool rejected, JSValue value);

// Calls `function(resolve, reject)` with new resolving functions, and rejects with what it throws.
// `resolutions` is the promise's.
void promise_execute(Runtime *rt, JSValueConst promise, uint32_t resolutions, JSValueConst function,
                     JSValueConst self);

// Consumes `reaction`, which is queued when the promise has settled.
void promise_react(Runtime *rt, JSValueConst object, Reaction reaction);

// The promise that a resolving function settles; undefined for any other value.
JSValueConst resolver_promise(JSValueConst function, bool *rejects);

// The Await operation. Consumes `value`, and `reaction` unless it fails.
int promise_await(Runtime *rt, JSValue value, const Reaction *reaction);

// A promise with the means to settle it. For one of our own, the functions are made only when asked
// for, and are undefined until then.
typedef struct {
  JSValue promise;
  JSValue functions[2];  // resolve, reject
} Capability;

int capability_new(Runtime *rt, JSValueConst constructor, Capability *capability);
void capability_need_functions(Runtime *rt, Capability *capability);
// Calls `resolve` or `reject`, or does what it would. Consumes `value`.
int capability_settle(Runtime *rt, const Capability *capability, bool rejected, JSValue value);
// Frees the functions and returns the promise, or JS_EXCEPTION if `status` is -1.
JSValue capability_finish(Runtime *rt, Capability *capability, int status);

// The PromiseResolve operation.
JSValue promise_cast(Runtime *rt, JSValueConst constructor, JSValueConst value);

// The constructor that `promise.then` would use for its result.
JSValue promise_species(Runtime *rt, JSValueConst promise);

// `promise.then(handlers[0], handlers[1])`, once `constructor` is known.
JSValue promise_then_using(Runtime *rt, JSValueConst promise, JSValueConst constructor,
                           JSValueConst handlers[2]);

// The promise that waits for the elements of a REACT_COMBINATOR, and the name of its method.
JSValueConst combinator_promise(Ref combinator, const char **name);

#endif
