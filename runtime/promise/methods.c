// The Promise constructor and its methods, apart from the combinators.
#include "promise/promise.h"

JSValue promise_species(Runtime *rt, JSValueConst promise) {
  JSContext *ctx = rt->ctx;
  JSValue constructor = JS_GetProperty(ctx, promise, rt->atoms.constructor);
  if (JS_IsException(constructor)) return constructor;
  if (JS_IsUndefined(constructor)) return JS_DupValue(ctx, rt->intrinsics.promise);
  JSValue species = JS_IsObject(constructor)
                        ? JS_GetProperty(ctx, constructor, rt->atoms.species)
                        : JS_ThrowTypeError(ctx, "The .constructor property is not an object");
  JS_FreeValue(ctx, constructor);
  if (is_nullish(species)) return JS_DupValue(ctx, rt->intrinsics.promise);
  if (JS_IsException(species) || JS_IsConstructor(ctx, species)) return species;
  JS_FreeValue(ctx, species);
  return JS_ThrowTypeError(ctx, "object.constructor[Symbol.species] is not a constructor");
}

static Ref handler_new(JSContext *ctx, JSValueConst handler) {
  return JS_IsFunction(ctx, handler) ? ref_new(handler) : NULL;
}

JSValue promise_then_using(Runtime *rt, JSValueConst promise, JSValueConst constructor,
                           JSValueConst handlers[2]) {
  JSContext *ctx = rt->ctx;
  Capability derived;
  if (capability_new(rt, constructor, &derived) < 0) return JS_EXCEPTION;
  Reaction reaction = {REACT_THEN, .first = handler_new(ctx, handlers[0]),
                       .second = handler_new(ctx, handlers[1])};
  if (JS_IsUndefined(derived.functions[0])) {
    reaction.target = ref_new(derived.promise);
  } else {
    reaction.kind = REACT_THEN_FOREIGN;
    reaction.target = ref_take(pair_new(ctx, derived.functions[0], derived.functions[1]));
  }
  promise_react(rt, promise, reaction);
  return capability_finish(rt, &derived, 0);
}

static NATIVE(method_then) {
  Runtime *rt = runtime_of(ctx);
  if (!promise_of(self)) {
    return JS_ThrowTypeError(ctx, "Promise.prototype.then called on something that is no promise");
  }
  JSValue species = promise_species(rt, self);
  if (JS_IsException(species)) return species;
  JSValue derived = promise_then_using(rt, self, species, argv);
  JS_FreeValue(ctx, species);
  return derived;
}

static NATIVE(method_catch) {
  JSValueConst handlers[] = {JS_UNDEFINED, argv[0]};
  return JS_Invoke(ctx, self, runtime_of(ctx)->atoms.then, 2, handlers);
}

// Returns the value in `data`, or throws it if `magic`.
static NATIVE_CLOSURE(restore_outcome) {
  JSValue outcome = JS_DupValue(ctx, data[0]);
  return magic ? JS_Throw(ctx, outcome) : outcome;
}

// data: the callback of `finally`, and the species. magic: whether it handles rejection.
static NATIVE_CLOSURE(run_finally) {
  Runtime *rt = runtime_of(ctx);
  JSValue result = JS_Call(ctx, data[0], JS_UNDEFINED, 0, NULL);
  if (JS_IsException(result)) return result;
  JSValue promise = promise_cast(rt, data[1], result);
  JS_FreeValue(ctx, result);
  if (JS_IsException(promise)) return promise;
  JSValue restore = JS_NewCFunctionData(ctx, restore_outcome, 0, magic, 1, argv);
  JSValue derived = JS_Invoke(ctx, promise, rt->atoms.then, 1, &restore);
  JS_FreeValue(ctx, restore);
  JS_FreeValue(ctx, promise);
  return derived;
}

static NATIVE(method_finally) {
  Runtime *rt = runtime_of(ctx);
  if (!JS_IsObject(self)) {
    return JS_ThrowTypeError(ctx, "Promise.prototype.finally called on a non-object");
  }
  JSValue species = promise_species(rt, self);
  if (JS_IsException(species)) return species;
  JSValueConst data[] = {argv[0], species};
  JSValue handlers[2];
  for (int rejects = 0; rejects < 2; rejects++) {
    handlers[rejects] = JS_IsFunction(ctx, argv[0])
                            ? JS_NewCFunctionData(ctx, run_finally, 1, rejects, 2, data)
                            : JS_DupValue(ctx, argv[0]);
  }
  JSValue derived = JS_Invoke(ctx, self, rt->atoms.then, 2, handlers);
  JS_FreeValue(ctx, handlers[0]);
  JS_FreeValue(ctx, handlers[1]);
  JS_FreeValue(ctx, species);
  return derived;
}

static NATIVE(construct) {
  Runtime *rt = runtime_of(ctx);
  if (!JS_IsFunction(ctx, argv[0])) {
    return JS_ThrowTypeError(ctx, "Promise resolver is not a function");
  }
  JSValue promise = promise_new_for(rt, self);
  if (JS_IsException(promise)) return promise;
  HOOK(executor_called, (rt, promise, argv[0]));
  promise_execute(rt, promise, 0, argv[0], JS_UNDEFINED);
  HOOK(call_returns, ());
  return promise;
}

static NATIVE(static_resolve) {
  if (!JS_IsObject(self)) return JS_ThrowTypeError(ctx, "Promise.resolve called on a non-object");
  return promise_cast(runtime_of(ctx), self, argv[0]);
}

static NATIVE(static_reject) {
  Runtime *rt = runtime_of(ctx);
  Capability capability;
  if (capability_new(rt, self, &capability) < 0) return JS_EXCEPTION;
  int status = capability_settle(rt, &capability, true, JS_DupValue(ctx, argv[0]));
  return capability_finish(rt, &capability, status);
}

static NATIVE(static_try) {
  Runtime *rt = runtime_of(ctx);
  Capability capability;
  if (capability_new(rt, self, &capability) < 0) return JS_EXCEPTION;
  JSValue result = JS_Call(ctx, argv[0], JS_UNDEFINED, argc > 0 ? argc - 1 : 0, argv + 1);
  bool threw = JS_IsException(result);
  int status = capability_settle(rt, &capability, threw, threw ? JS_GetException(ctx) : result);
  return capability_finish(rt, &capability, status);
}

static NATIVE(static_with_resolvers) {
  Runtime *rt = runtime_of(ctx);
  Capability capability;
  if (capability_new(rt, self, &capability) < 0) return JS_EXCEPTION;
  capability_need_functions(rt, &capability);
  JSValue result = JS_NewObject(ctx);
  JS_DefinePropertyValueStr(ctx, result, "promise", capability.promise, JS_PROP_C_W_E);
  JS_DefinePropertyValueStr(ctx, result, "resolve", capability.functions[0], JS_PROP_C_W_E);
  JS_DefinePropertyValueStr(ctx, result, "reject", capability.functions[1], JS_PROP_C_W_E);
  return result;
}

static JSValue get_species(JSContext *ctx, JSValueConst self) {
  return JS_DupValue(ctx, self);
}

static const JSCFunctionListEntry METHODS[] = {
    JS_CFUNC_DEF("then", 2, method_then),
    JS_CFUNC_DEF("catch", 1, method_catch),
    JS_CFUNC_DEF("finally", 1, method_finally),
    JS_PROP_STRING_DEF("[Symbol.toStringTag]", "Promise", JS_PROP_CONFIGURABLE),
};

static const JSCFunctionListEntry STATICS[] = {
    JS_CFUNC_DEF("resolve", 1, static_resolve),
    JS_CFUNC_DEF("reject", 1, static_reject),
    JS_CFUNC_DEF("try", 1, static_try),
    JS_CFUNC_DEF("withResolvers", 0, static_with_resolvers),
    JS_CGETSET_DEF("[Symbol.species]", get_species, NULL),
};

void promise_install(Runtime *rt) {
  JSContext *ctx = rt->ctx;
  Intrinsics *intrinsics = &rt->intrinsics;
  JSValueConst prototype = promise_define_class(rt);
  intrinsics->promise_prototype = prototype;
  intrinsics->promise = constructor_new(ctx, construct, "Promise", 1, prototype);
  define_hidden(ctx, intrinsics->global, "Promise", intrinsics->promise);
  JS_SetPropertyFunctionList(ctx, prototype, METHODS, COUNT_OF(METHODS));
  JS_SetPropertyFunctionList(ctx, intrinsics->promise, STATICS, COUNT_OF(STATICS));
  runtime_keep(rt, JS_DupValue(ctx, intrinsics->promise));
  intrinsics->promise_then = runtime_keep(rt, JS_GetProperty(ctx, prototype, rt->atoms.then));
  intrinsics->promise_resolve =
      runtime_keep(rt, JS_GetProperty(ctx, intrinsics->promise, rt->atoms.resolve));
  resolvers_install(rt);
  combinators_install(rt);
}
