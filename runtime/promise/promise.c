#include "promise/promise.h"

#include "engine/errors.h"
#include "loop/loop.h"
#include "promise/rejections.h"

JSClassID promise_class;

static Reaction *reactions_of(Promise *promise, uint32_t *count) {
  *count = promise->reactions == 2 ? promise->many.count : promise->reactions;
  return promise->reactions == 2 ? promise->many.items : &promise->only;
}

static void finalize(JSRuntime *engine, JSValue object) {
  Promise *promise = JS_GetOpaque(object, promise_class);
  uint32_t count;
  Reaction *reactions = reactions_of(promise, &count);
  for (uint32_t i = 0; i < count; i++) reaction_free(engine, &reactions[i]);
  if (promise->reactions == 2) heap_free(reactions);
  if (promise->state != PROMISE_PENDING) JS_FreeValueRT(engine, promise->result);
  heap_free(promise);
}

static void mark(JSRuntime *engine, JSValueConst object, JS_MarkFunc *visit) {
  Promise *promise = JS_GetOpaque(object, promise_class);
  uint32_t count;
  Reaction *reactions = reactions_of(promise, &count);
  for (uint32_t i = 0; i < count; i++) {
    JS_MarkValue(engine, ref_value(reactions[i].target), visit);
    JS_MarkValue(engine, ref_value(reactions[i].first), visit);
    JS_MarkValue(engine, ref_value(reactions[i].second), visit);
  }
  if (promise->state != PROMISE_PENDING) JS_MarkValue(engine, promise->result, visit);
}

JSValueConst promise_define_class(Runtime *rt) {
  static const JSClassDef CLASS = {"Promise", .finalizer = finalize, .gc_mark = mark};
  return class_define(rt->ctx, &promise_class, &CLASS, NULL, 0);
}

static JSValue make_pending(JSValue object) {
  Promise *promise = heap_alloc(sizeof *promise);
  *promise = (Promise){.state = PROMISE_PENDING};
  JS_SetOpaque(object, promise);
  return object;
}

JSValue promise_new(Runtime *rt) {
  JSValue promise = make_pending(JS_NewObjectClass(rt->ctx, (int)promise_class));
  HOOK(promise_made, (rt, promise));
  return promise;
}

JSValue promise_new_from(Runtime *rt, JSValueConst prototype) {
  JSValue promise = make_pending(JS_NewObjectProtoClass(rt->ctx, prototype, promise_class));
  HOOK(promise_made, (rt, promise));
  return promise;
}

void promise_settle(Runtime *rt, JSValueConst object, bool rejected, JSValue value) {
  if (rejected) error_restack(rt, value);
  HOOK(promise_settled, (rt, object, rejected, value));
  Promise *promise = promise_of(object);
  uint32_t count;
  Reaction *reactions = reactions_of(promise, &count);
  for (uint32_t i = 0; i < count; i++) {
    jobs_enqueue(rt, reactions[i], rejected, JS_DupValue(rt->ctx, value));
  }
  if (promise->reactions == 2) heap_free(reactions);
  promise->reactions = 0;
  promise->state = rejected ? PROMISE_REJECTED : PROMISE_FULFILLED;
  promise->result = value;
  if (rejected && !promise->handled) rejections_note_unhandled(rt, object);
}

void promise_react(Runtime *rt, JSValueConst object, Reaction reaction) {
  Promise *promise = promise_of(object);
  if (promise->reported && !promise->handled) rejections_note_handled(rt, object);
  promise->handled = true;
  if (promise->state != PROMISE_PENDING) {
    bool rejected = promise->state == PROMISE_REJECTED;
    jobs_enqueue(rt, reaction, rejected, JS_DupValue(rt->ctx, promise->result));
  } else if (promise->reactions == 0) {
    promise->only = reaction;
    promise->reactions = 1;
  } else {
    if (promise->reactions == 1) {
      Reaction first = promise->only;
      memset(&promise->many, 0, sizeof promise->many);
      heap_push(&promise->many, first);
      promise->reactions = 2;
    }
    heap_push(&promise->many, reaction);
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
    JS_FreeValue(ctx, value);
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

static void resolve_or_reject(Runtime *rt, JSValueConst promise, bool rejected, JSValue value) {
  if (rejected) {
    promise_settle(rt, promise, true, value);
  } else {
    promise_resolve(rt, promise, value);
  }
}

// data: the promise, and its count of resolutions when this function was made.
static NATIVE_CLOSURE(resolving_function) {
  Promise *promise = promise_of(data[0]);
  if (promise->resolutions != (uint32_t)JS_VALUE_GET_INT(data[1])) return JS_UNDEFINED;
  promise->resolutions++;
  resolve_or_reject(runtime_of(ctx), data[0], magic, JS_DupValue(ctx, argv[0]));
  return JS_UNDEFINED;
}

static void make_resolving_functions(Runtime *rt, JSValueConst promise, uint32_t resolutions,
                                     JSValue functions[2]) {
  JSValueConst data[] = {promise, JS_NewInt32(rt->ctx, (int)resolutions)};
  for (int rejects = 0; rejects < 2; rejects++) {
    functions[rejects] = JS_NewCFunctionData(rt->ctx, resolving_function, 1, rejects, 2, data);
  }
}

// Consumes `functions`, which belong to `promise`, after `result` came of handing them out.
static void finish_execution(Runtime *rt, JSValueConst promise, uint32_t resolutions,
                             JSValue functions[2], JSValue result) {
  JSContext *ctx = rt->ctx;
  JS_FreeValue(ctx, functions[0]);
  JS_FreeValue(ctx, functions[1]);
  if (discard(ctx, result) == 0) return;
  if (promise_of(promise)->resolutions == resolutions) {
    promise_of(promise)->resolutions++;
    promise_resolve(rt, promise, JS_EXCEPTION);
  } else {
    ignore_exception(ctx);
  }
}

void promise_execute(Runtime *rt, JSValueConst promise, JSValueConst function, JSValueConst self) {
  JSValue functions[2];
  uint32_t resolutions = promise_of(promise)->resolutions;
  make_resolving_functions(rt, promise, resolutions, functions);
  JSValue result = JS_Call(rt->ctx, function, self, 2, functions);
  finish_execution(rt, promise, resolutions, functions, result);
}

void react_adopt(Runtime *rt, Reaction *reaction, JSValueConst thenable) {
  JSValueConst promise = ref_value(reaction->target);
  JSValueConst then = ref_value(reaction->first);
  if (!same_object(then, rt->intrinsics.promise_then) || !promise_of(thenable)) {
    promise_execute(rt, promise, then, thenable);
    return;
  }
  JSValue species = promise_species(rt, thenable);
  if (JS_IsException(species)) {
    promise_resolve(rt, promise, species);
  } else if (same_object(species, rt->intrinsics.promise)) {
    promise_react(rt, thenable, (Reaction){REACT_THEN, .target = ref_new(promise)});
  } else {
    JSValue functions[2];
    uint32_t resolutions = promise_of(promise)->resolutions;
    make_resolving_functions(rt, promise, resolutions, functions);
    JSValue result = promise_then_using(rt, thenable, species, functions);
    finish_execution(rt, promise, resolutions, functions, result);
  }
  JS_FreeValue(rt->ctx, species);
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
  resolve_or_reject(rt, ref_value(reaction->target), rejected, outcome);
}

void react_then_foreign(Runtime *rt, Reaction *reaction, JSValueConst value) {
  bool rejected;
  JSValue outcome = run_handler(rt, reaction, value, &rejected);
  JSValue function = JS_GetPropertyUint32(rt->ctx, ref_value(reaction->target), rejected);
  loop_call(rt, function, JS_UNDEFINED, 1, &outcome);
  JS_FreeValue(rt->ctx, function);
  JS_FreeValue(rt->ctx, outcome);
}

int capability_settle(Runtime *rt, const Capability *capability, bool rejected, JSValue value) {
  JSValueConst function = capability->functions[rejected];
  if (!JS_IsUndefined(function)) {
    JSValue result = JS_Call(rt->ctx, function, JS_UNDEFINED, 1, &value);
    JS_FreeValue(rt->ctx, value);
    return discard(rt->ctx, result);
  }
  if (promise_of(capability->promise)->resolutions == 0) {
    promise_of(capability->promise)->resolutions++;
    resolve_or_reject(rt, capability->promise, rejected, value);
  } else {
    JS_FreeValue(rt->ctx, value);
  }
  return 0;
}

void capability_need_functions(Runtime *rt, Capability *capability) {
  if (!JS_IsUndefined(capability->functions[0])) return;
  make_resolving_functions(rt, capability->promise, 0, capability->functions);
}

JSValue promise_cast(Runtime *rt, JSValueConst constructor, JSValueConst value) {
  int same = is_made_by(rt, value, constructor);
  if (same) return same < 0 ? JS_EXCEPTION : JS_DupValue(rt->ctx, value);
  Capability capability;
  if (capability_new(rt, constructor, &capability) < 0) return JS_EXCEPTION;
  int status = capability_settle(rt, &capability, false, JS_DupValue(rt->ctx, value));
  return capability_finish(rt, &capability, status);
}
