#include "promise/promise.h"

#include "engine/errors.h"
#include "loop/loop.h"
#include "promise/rejections.h"

FITS_IN_ROOM(Promise);

static JSClassID promise_class;
static Pool pool;

Promise *promise_of(JSValueConst value) {
  return class_id_of(value) == promise_class ? room_of(value) : NULL;
}

// Chains of promises can be long, so the engine must be the one to free what this holds.
static inline void visit(JSRuntime *engine, JSValueConst object, JS_MarkFunc *mark) {
  Promise *promise = room_of(object);
  state_visit(mark, promise->state, promise->resolutions, promise->handled, promise->reported);
  if (promise->state != PROMISE_PENDING) {
    value_visit(engine, promise->result, mark);
    return;
  }
  for (uint32_t i = 0; i < promise->reactions.count; i++) {
    const Reaction *reaction = &promise->reactions.items[i];
    state_visit(mark, reaction->kind, reaction->detail);
    value_visit(engine, ref_value(reaction->target), mark);
    value_visit(engine, ref_value(reaction->first), mark);
    value_visit(engine, ref_value(reaction->second), mark);
    value_visit(engine, ref_value(reaction->context), mark);
  }
  if (!mark && promise->reactions.items) heap_free(promise->reactions.items);
}

static void finalize(JSRuntime *engine, JSValue object) {
  visit(engine, object, NULL);
}

JSValueConst promise_define_class(Runtime *rt) {
  static const JSClassDef CLASS = {"Promise", .finalizer = finalize, .gc_mark = visit};
  JSValueConst prototype = class_define(rt->ctx, &promise_class, &CLASS, NULL, 0);
  pool_open(rt->ctx, &pool, promise_class, finalize);
  return prototype;
}

JSValue promise_new(Runtime *rt) {
  JSValue promise = pool_take(rt->ctx, &pool);
  HOOK(promise_made, (rt, promise));
  return promise;
}

JSValue promise_new_for(Runtime *rt, JSValueConst new_target) {
  if (same_object(new_target, rt->intrinsics.promise)) return promise_new(rt);
  JSValue prototype = prototype_for(rt->ctx, new_target, rt->intrinsics.promise_prototype);
  if (JS_IsException(prototype)) return prototype;
  JSValue promise = JS_NewObjectProtoClass(rt->ctx, prototype, promise_class);
  JS_FreeValue(rt->ctx, prototype);
  *promise_of(promise) = (Promise){.state = PROMISE_PENDING};
  HOOK(promise_made, (rt, promise));
  return promise;
}

void promise_settle(Runtime *rt, JSValueConst object, bool rejected, JSValue value) {
  if (rejected) error_restack(rt, value);
  HOOK(promise_settled, (rt, object, rejected, value));
  Promise *promise = room_of(object);
  for (uint32_t i = 0; i < promise->reactions.count; i++) {
    jobs_push(rt, promise->reactions.items[i], rejected, JS_DupValue(rt->ctx, value));
  }
  if (promise->reactions.items) heap_free(promise->reactions.items);
  promise->state = rejected ? PROMISE_REJECTED : PROMISE_FULFILLED;
  promise->result = value;
  if (rejected && !promise->handled) rejections_note_unhandled(rt, object);
}

void promise_react(Runtime *rt, JSValueConst object, Reaction reaction) {
  Promise *promise = room_of(object);
  if (promise->reported && !promise->handled) rejections_note_handled(rt, object);
  promise->handled = true;
  HOOK(reacts, (rt, object, &reaction));
  if (promise->state == PROMISE_PENDING) {
    reaction.context = async_context_capture(rt);
    heap_push(&promise->reactions, reaction);
  } else {
    bool rejected = promise->state == PROMISE_REJECTED;
    jobs_enqueue(rt, reaction, rejected, JS_DupValue(rt->ctx, promise->result));
  }
}

// Consumes `value` and `then`, the result of reading its `then` property.
static void resolve_given_then(Runtime *rt, JSValueConst promise, JSValue value, JSValue then) {
  if (JS_IsException(then)) {
    JS_FreeValue(rt->ctx, value);
    promise_settle(rt, promise, true, JS_GetException(rt->ctx));
  } else if (JS_IsFunction(rt->ctx, then)) {
    Reaction adopt = {REACT_ADOPT, .target = ref_new(promise), .first = ref_take(then)};
    jobs_enqueue(rt, adopt, false, value);
  } else {
    JS_FreeValue(rt->ctx, then);
    promise_settle(rt, promise, false, value);
  }
}

void promise_resolve(Runtime *rt, JSValueConst promise, JSValue value) {
  JSContext *ctx = rt->ctx;
  if (JS_IsException(value)) {
    promise_settle(rt, promise, true, JS_GetException(ctx));
  } else if (!JS_IsObject(value)) {
    promise_settle(rt, promise, false, value);
  } else if (same_object(value, promise)) {
    resolve_given_then(rt, promise, value,
                       JS_ThrowTypeError(ctx, "Chaining cycle detected for promise #<Promise>"));
  } else {
    resolve_given_then(rt, promise, value, JS_GetProperty(ctx, value, rt->atoms.then));
  }
}

// 1 if `value` is a promise whose `constructor` is the one given.
static int is_made_by(Runtime *rt, JSValueConst value, JSValueConst constructor) {
  if (!promise_of(value)) return 0;
  JSValue actual = JS_GetProperty(rt->ctx, value, rt->atoms.constructor);
  int same = same_object(actual, constructor);
  return discard(rt->ctx, actual) < 0 ? -1 : same;
}

int promise_await(Runtime *rt, JSValue value, const Reaction *reaction) {
  JSContext *ctx = rt->ctx;
  HOOK(awaits, (rt, reaction, value));
  int native = is_made_by(rt, value, rt->intrinsics.promise);
  if (native) {
    if (native > 0) promise_react(rt, value, *reaction);
    ref_free(rt->engine, ref_take(value));
    return native > 0 ? 0 : -1;
  }
  JSValue then = JS_IsObject(value) ? JS_GetProperty(ctx, value, rt->atoms.then) : JS_UNDEFINED;
  if (JS_IsUndefined(then)) {
    jobs_enqueue(rt, *reaction, false, value);
    return 0;
  }
  JSValue promise = promise_new(rt);
  resolve_given_then(rt, promise, value, then);
  promise_react(rt, promise, *reaction);
  JS_FreeValue(ctx, promise);
  return 0;
}

void promise_resolve_or_reject(Runtime *rt, JSValueConst promise, bool rejected, JSValue value) {
  if (rejected) {
    promise_settle(rt, promise, true, value);
  } else {
    promise_resolve(rt, promise, value);
  }
}

// The outcome of a `then` reaction, which a missing handler passes on.
static JSValue run_handler(Runtime *rt, const Reaction *reaction, JSValueConst value,
                           bool *rejected) {
  Ref handler = reaction->rejected ? reaction->second : reaction->first;
  *rejected = reaction->rejected;
  if (!handler) return JS_DupValue(rt->ctx, value);
  JSValue result = JS_Call(rt->ctx, ref_value(handler), JS_UNDEFINED, 1, &value);
  *rejected = JS_IsException(result);
  return *rejected ? JS_GetException(rt->ctx) : result;
}

void react_then(Runtime *rt, Reaction *reaction, JSValueConst value) {
  bool rejected;
  JSValue outcome = run_handler(rt, reaction, value, &rejected);
  promise_resolve_or_reject(rt, ref_value(reaction->target), rejected, outcome);
}

void react_then_foreign(Runtime *rt, Reaction *reaction, JSValueConst value) {
  bool rejected;
  JSValue outcome = run_handler(rt, reaction, value, &rejected);
  JSValue function = JS_GetPropertyUint32(rt->ctx, ref_value(reaction->target), rejected);
  loop_call(rt, function, JS_UNDEFINED, 1, &outcome);
  JS_FreeValue(rt->ctx, function);
  JS_FreeValue(rt->ctx, outcome);
}

JSValue promise_cast(Runtime *rt, JSValueConst constructor, JSValueConst value) {
  int same = is_made_by(rt, value, constructor);
  if (same) return same < 0 ? JS_EXCEPTION : JS_DupValue(rt->ctx, value);
  Capability capability;
  if (capability_new(rt, constructor, &capability) < 0) return JS_EXCEPTION;
  int status = capability_settle(rt, &capability, false, JS_DupValue(rt->ctx, value));
  return capability_finish(rt, &capability, status);
}
