// The helpers that lowered code calls as `__unwait.name`. src/helpers/*.js define what each does.
#ifndef UNWAIT_RUNTIME_HELPERS_H
#define UNWAIT_RUNTIME_HELPERS_H

#include "promise/iterator.h"

// Each adds its helpers to the object `helpers`.
void wrappers_install(Runtime *rt, JSValueConst helpers);
void iterations_install(Runtime *rt, JSValueConst helpers);

// Defines the class, and sets `async_generator_prototype`.
void async_generators_install(Runtime *rt);

// Calls `function` and drives the body that it returns.
JSValue async_function_start(Runtime *rt, JSValueConst function, JSValueConst self, int argc,
                             JSValueConst *argv);

// The same for a function that never awaits, and so gives its result instead of a body.
JSValue async_plain_start(Runtime *rt, JSValueConst function, JSValueConst self, int argc,
                          JSValueConst *argv);

// The same for the step function of a state machine.
JSValue async_machine_start(Runtime *rt, JSValueConst step, JSValueConst self);

// The async generator that drives `body`, and inherits from `owner.prototype`. Consumes `body`,
// which is what `function` gave and may be an exception.
JSValue async_generator_new(Runtime *rt, JSValueConst function, JSValue body, JSValueConst owner);

bool is_async_generator(JSValueConst value);

// The promise of the request that the generator is serving, and the function that made its body.
JSValueConst async_generator_promise(Ref generator, JSValueConst *function);

// The state of one `for await` or `yield*`.
JSValue iteration_new(Runtime *rt, JSValueConst iterable);
const Iterator *iteration_iterator(JSValueConst object);

#endif
