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

// The same for an async generator, which inherits from `owner.prototype`.
JSValue async_generator_start(Runtime *rt, JSValueConst function, JSValueConst self, int argc,
                              JSValueConst *argv, JSValueConst owner);

bool is_async_generator(JSValueConst value);

// The promise of the request that the generator is serving, and the function that made its body.
JSValueConst async_generator_promise(Ref generator, JSValueConst *function);

// The state of one `for await` or `yield*`.
JSValue iteration_new(Runtime *rt, JSValueConst iterable);
const Iterator *iteration_iterator(JSValueConst object);

#endif
