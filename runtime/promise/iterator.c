#include "promise/iterator.h"

#include "promise/promise.h"

// Consumes `method`.
static int open_with(Runtime *rt, JSValueConst iterable, JSValue method, Iterator *iterator) {
  JSContext *ctx = rt->ctx;
  if (JS_IsException(method)) return -1;
  JSValue object = JS_IsFunction(ctx, method) ? JS_Call(ctx, method, iterable, 0, NULL)
                                              : JS_ThrowTypeError(ctx, "value is not iterable");
  JS_FreeValue(ctx, method);
  if (JS_IsException(object)) return -1;
  JSValue next = JS_IsObject(object) ? JS_GetProperty(ctx, object, rt->atoms.next)
                                     : JS_ThrowTypeError(ctx, "the iterator is not an object");
  if (JS_IsException(next)) {
    JS_FreeValue(ctx, object);
    return -1;
  }
  *iterator = (Iterator){object, next, false};
  return 0;
}

int iterator_open(Runtime *rt, JSValueConst iterable, Iterator *iterator) {
  if (is_nullish(iterable)) return open_with(rt, iterable, JS_UNDEFINED, iterator);
  return open_with(rt, iterable, JS_GetProperty(rt->ctx, iterable, rt->atoms.iterator), iterator);
}

int iterator_open_async(Runtime *rt, JSValueConst iterable, Iterator *iterator) {
  JSValue method = is_nullish(iterable)
                       ? JS_UNDEFINED
                       : JS_GetProperty(rt->ctx, iterable, rt->atoms.async_iterator);
  if (!is_nullish(method)) return open_with(rt, iterable, method, iterator);
  if (iterator_open(rt, iterable, iterator) < 0) return -1;
  iterator->adapted = true;
  return 0;
}

void iterator_visit(JSRuntime *engine, Iterator *iterator, JS_MarkFunc *mark) {
  value_visit(engine, iterator->object, mark);
  value_visit(engine, iterator->next, mark);
}

int iterator_result_check(Runtime *rt, JSValueConst result) {
  if (JS_IsObject(result)) return 0;
  if (!JS_IsException(result)) JS_ThrowTypeError(rt->ctx, "the iterator's result is not an object");
  return -1;
}

int iterator_result_done(Runtime *rt, JSValueConst result) {
  if (iterator_result_check(rt, result) < 0) return -1;
  JSValue done = JS_GetProperty(rt->ctx, result, rt->atoms.done);
  int truth = JS_ToBool(rt->ctx, done);
  JS_FreeValue(rt->ctx, done);
  return truth;
}

JSValue iterator_result_read(Runtime *rt, JSValueConst result, bool *done) {
  int truth = iterator_result_done(rt, result);
  *done = truth > 0;
  return truth < 0 ? JS_EXCEPTION : JS_GetProperty(rt->ctx, result, rt->atoms.value);
}

JSValue iterator_lacks_throw(Runtime *rt) {
  return JS_ThrowTypeError(rt->ctx, "the iterator has no `throw` method");
}

int iterator_step(Runtime *rt, const Iterator *iterator, JSValue *value) {
  JSValue result = JS_Call(rt->ctx, iterator->next, iterator->object, 0, NULL);
  int done = iterator_result_done(rt, result);
  *value = done ? JS_UNDEFINED : JS_GetProperty(rt->ctx, result, rt->atoms.value);
  JS_FreeValue(rt->ctx, result);
  return done < 0 || JS_IsException(*value) ? -1 : !done;
}

static JSValue call_optional(Runtime *rt, JSValueConst object, JSAtom name, int argc,
                             JSValueConst *argv) {
  JSValue method = JS_GetProperty(rt->ctx, object, name);
  if (JS_IsException(method)) return method;
  if (is_nullish(method)) return JS_UNINITIALIZED;
  JSValue result = JS_Call(rt->ctx, method, object, argc, argv);
  JS_FreeValue(rt->ctx, method);
  return result;
}

void iterator_close_on_error(Runtime *rt, JSValueConst object) {
  JSValue error = JS_GetException(rt->ctx);
  JS_FreeValue(rt->ctx, call_optional(rt, object, rt->atoms.return_, 0, NULL));
  JS_Throw(rt->ctx, error);
}

static JSValue send_directly(Runtime *rt, const Iterator *iterator, Verb verb, int argc,
                             JSValueConst *argv) {
  if (verb == VERB_NEXT) return JS_Call(rt->ctx, iterator->next, iterator->object, argc, argv);
  JSAtom name = verb == VERB_THROW ? rt->atoms.throw_ : rt->atoms.return_;
  return call_optional(rt, iterator->object, name, argc, argv);
}

void react_sync_iterator(Runtime *rt, Reaction *reaction, JSValueConst value) {
  JSValue outcome = JS_DupValue(rt->ctx, value);
  if (reaction->rejected) {
    outcome = JS_Throw(rt->ctx, outcome);
    if (reaction->first) iterator_close_on_error(rt, ref_value(reaction->first));
  } else {
    outcome = iterator_result_new(rt->ctx, outcome, reaction->detail);
  }
  promise_resolve(rt, ref_value(reaction->target), outcome);
}

// Settles `promise` with the sync iterator's `result` once its value has been awaited.
static int await_sync_result(Runtime *rt, const Iterator *iterator, Verb verb, JSValueConst result,
                             JSValueConst promise) {
  bool done;
  JSValue value = iterator_result_read(rt, result, &done);
  if (JS_IsException(value)) return -1;
  bool closes = !done && verb != VERB_RETURN;
  Reaction unwrap = {REACT_SYNC_ITERATOR, .detail = done, .target = ref_new(promise),
                     .first = closes ? ref_new(iterator->object) : NULL};
  if (promise_await(rt, value, &unwrap) == 0) return 0;
  reaction_free(rt->engine, &unwrap);
  if (closes) iterator_close_on_error(rt, iterator->object);
  return -1;
}

// What a missing `throw` or `return` of a sync iterator comes to.
static JSValue stand_in_for_missing(Runtime *rt, const Iterator *iterator, Verb verb,
                                    JSValueConst value) {
  if (verb == VERB_RETURN) return iterator_result_new(rt->ctx, JS_DupValue(rt->ctx, value), true);
  JSValue closed = send_directly(rt, iterator, VERB_RETURN, 0, NULL);
  bool failed = !JS_IsUninitialized(closed) && iterator_result_check(rt, closed) < 0;
  JS_FreeValue(rt->ctx, closed);
  return failed ? JS_EXCEPTION : iterator_lacks_throw(rt);
}

JSValue iterator_send(Runtime *rt, const Iterator *iterator, Verb verb, int argc,
                      JSValueConst *argv) {
  JSValue result = send_directly(rt, iterator, verb, argc, argv);
  if (!iterator->adapted) return result;
  JSValue promise = promise_new(rt);
  if (JS_IsUninitialized(result)) {
    promise_resolve(rt, promise, stand_in_for_missing(rt, iterator, verb, argument(argc, argv, 0)));
  } else if (await_sync_result(rt, iterator, verb, result, promise) < 0) {
    promise_resolve(rt, promise, JS_EXCEPTION);
  }
  JS_FreeValue(rt->ctx, result);
  return promise;
}
