// To await a value, the engine makes a promise of its own, resolves it with the value, and adds a
// reaction that resumes the module. Our promises are mere thenables to it, which costs two more
// ticks. So its constructor hands out a `resolve` that leaves that promise pending: we wait for the
// value ourselves, and then run the engine's reaction in our job.
#include "modules/top_level_await.h"

#include "engine/layouts.h"
#include "promise/promise.h"

// data: the engine's promise. magic: whether the awaited one was rejected.
static NATIVE_CLOSURE(resume_module) {
  const EnginePromise *promise = JS_GetOpaque(data[0], class_id_of(data[0]));
  const EngineReaction *reaction = (const EngineReaction *)promise->reactions[magic].next;
  JSValue result = JS_Call(ctx, reaction->handler, JS_UNDEFINED, 1, argv);
  jobs_adopt_engine_jobs(runtime_of(ctx));
  return result;
}

// data: the engine's promise.
static NATIVE_CLOSURE(await_value) {
  Runtime *rt = runtime_of(ctx);
  JSValue awaited = promise_cast(rt, rt->intrinsics.promise, argv[0]);
  if (JS_IsException(awaited)) {
    awaited = promise_new(rt);
    promise_resolve(rt, awaited, JS_EXCEPTION);
  }
  JSValue handlers[2];
  for (int i = 0; i < 2; i++) handlers[i] = JS_NewCFunctionData(ctx, resume_module, 1, i, 1, data);
  HOOK(module_awaits, (rt, awaited));
  int status = discard(ctx, promise_then_using(rt, awaited, rt->intrinsics.promise, handlers));
  for (int i = 0; i < 2; i++) JS_FreeValue(ctx, handlers[i]);
  JS_FreeValue(ctx, awaited);
  return status < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

static NATIVE(construct_for_await) {
  JSValue functions[2];
  JSValue promise = JS_NewPromiseCapability(ctx, functions);
  if (JS_IsException(promise)) return promise;
  JS_FreeValue(ctx, functions[0]);
  functions[0] = JS_NewCFunctionData(ctx, await_value, 1, 0, 1, &promise);
  int status = discard(ctx, JS_Call(ctx, argv[0], JS_UNDEFINED, 2, functions));
  for (int i = 0; i < 2; i++) JS_FreeValue(ctx, functions[i]);
  if (status == 0) return promise;
  JS_FreeValue(ctx, promise);
  return JS_EXCEPTION;
}

// Without a species, `then` makes its promise without the constructor, so only awaits reach that.
void top_level_await_install(Runtime *rt) {
  JSValueConst constructor = runtime_keep_global(rt, "Promise");
  JS_DeleteProperty(rt->ctx, constructor, rt->atoms.species, 0);
  native_exchange(constructor, (JSCFunctionType){construct_for_await});
}
