// Resolving functions, and the capabilities that hand them out.
#include "engine/bare_function.h"
#include "promise/promise.h"

typedef struct {
  Ref promise;
  uint32_t resolutions;  // the promise's, when this was made
  bool rejects;
} Resolver;

FITS_IN_ROOM(Resolver);

static JSClassID resolver_class;
static Pool pool;

static void visit(JSRuntime *engine, JSValueConst object, JS_MarkFunc *mark) {
  const Resolver *resolver = room_of(object);
  state_visit(mark, resolver->resolutions, resolver->rejects);
  ref_visit(engine, resolver->promise, mark);
}

static void finalize(JSRuntime *engine, JSValue object) {
  visit(engine, object, NULL);
}

// Consumes `value`, and does nothing more if the promise has been resolved since `resolutions`.
static void resolve_once(Runtime *rt, JSValueConst promise, uint32_t resolutions, bool rejected,
                         JSValue value) {
  Promise *record = room_of(promise);
  if (record->resolutions == resolutions) {
    record->resolutions++;
    promise_resolve_or_reject(rt, promise, rejected, value);
  } else {
    JS_FreeValue(rt->ctx, value);
  }
}

static JSValue call(JSContext *ctx, JSValueConst object, JSValueConst self MAYBE_UNUSED, int argc,
                    JSValueConst *argv, int flags MAYBE_UNUSED) {
  const Resolver *resolver = room_of(object);
  resolve_once(runtime_of(ctx), ref_value(resolver->promise), resolver->resolutions,
               resolver->rejects, JS_DupValue(ctx, argument(argc, argv, 0)));
  return JS_UNDEFINED;
}

static void make_resolving_functions(Runtime *rt, JSValueConst promise, uint32_t resolutions,
                                     JSValue functions[2]) {
  for (int rejects = 0; rejects < 2; rejects++) {
    functions[rejects] = pool_take(rt->ctx, &pool);
    *(Resolver *)room_of(functions[rejects]) = (Resolver){ref_new(promise), resolutions, rejects};
  }
}

JSValueConst resolver_promise(JSValueConst function, bool *rejects) {
  const Resolver *resolver = class_id_of(function) == resolver_class ? room_of(function) : NULL;
  *rejects = resolver && resolver->rejects;
  return ref_value(resolver ? resolver->promise : NULL);
}

static JSValue length_or_name(JSContext *ctx, JSValueConst function MAYBE_UNUSED, JSAtom key) {
  const Atoms *atoms = &runtime_of(ctx)->atoms;
  return key == atoms->length ? JS_NewInt32(ctx, 1) : JS_AtomToString(ctx, atoms->empty);
}

void resolvers_install(Runtime *rt) {
  JSClassDef class = {"Function", .finalizer = finalize, .gc_mark = visit, .call = call};
  bare_class_define(rt, &resolver_class, class, rt->intrinsics.function_prototype, length_or_name);
  pool_open(rt->ctx, &pool, resolver_class, finalize);
}

// Consumes `functions`, which belong to `promise`, after `result` came of handing them out.
static void finish_execution(Runtime *rt, JSValueConst promise, uint32_t resolutions,
                             JSValue functions[2], JSValue result) {
  JSContext *ctx = rt->ctx;
  ref_free(rt->engine, ref_take(functions[0]));
  ref_free(rt->engine, ref_take(functions[1]));
  if (discard(ctx, result) < 0) resolve_once(rt, promise, resolutions, true, JS_GetException(ctx));
}

void promise_execute(Runtime *rt, JSValueConst promise, uint32_t resolutions, JSValueConst function,
                     JSValueConst self) {
  JSValue functions[2];
  make_resolving_functions(rt, promise, resolutions, functions);
  JSValue result = JS_Call(rt->ctx, function, self, 2, functions);
  finish_execution(rt, promise, resolutions, functions, result);
}

void react_adopt(Runtime *rt, Reaction *reaction, JSValueConst thenable) {
  JSValueConst promise = ref_value(reaction->target);
  JSValueConst then = ref_value(reaction->first);
  if (!same_object(then, rt->intrinsics.promise_then) || !promise_of(thenable)) {
    promise_execute(rt, promise, promise_of(promise)->resolutions, then, thenable);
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

// data: a pair of the `resolve` and `reject` received so far, which capability_new() reads back.
static NATIVE_CLOSURE(capture_functions) {
  for (uint32_t i = 0; i < 2; i++) {
    JSValue known = JS_GetPropertyUint32(ctx, data[0], i);
    JS_FreeValue(ctx, known);
    if (!JS_IsUndefined(known)) return JS_ThrowTypeError(ctx, "Promise executor was called twice");
  }
  for (uint32_t i = 0; i < 2; i++) JS_SetPropertyUint32(ctx, data[0], i, JS_DupValue(ctx, argv[i]));
  return JS_UNDEFINED;
}

static int foreign_capability_new(Runtime *rt, JSValueConst constructor, Capability *capability) {
  JSContext *ctx = rt->ctx;
  JSValue pair = pair_new(ctx, JS_UNDEFINED, JS_UNDEFINED);
  JSValue executor = JS_NewCFunctionData(ctx, capture_functions, 2, 0, 1, &pair);
  capability->promise = JS_CallConstructor(ctx, constructor, 1, &executor);
  for (uint32_t i = 0; i < 2; i++) capability->functions[i] = JS_GetPropertyUint32(ctx, pair, i);
  JS_FreeValue(ctx, executor);
  JS_FreeValue(ctx, pair);
  if (!JS_IsException(capability->promise)) {
    const JSValue *functions = capability->functions;
    if (JS_IsFunction(ctx, functions[0]) && JS_IsFunction(ctx, functions[1])) return 0;
    JS_ThrowTypeError(ctx, "Promise resolve or reject function is not callable");
  }
  return discard(ctx, capability_finish(rt, capability, -1));
}

int capability_new(Runtime *rt, JSValueConst constructor, Capability *capability) {
  if (same_object(constructor, rt->intrinsics.promise)) {
    *capability = (Capability){promise_new(rt), {JS_UNDEFINED, JS_UNDEFINED}};
    return 0;
  }
  if (JS_IsConstructor(rt->ctx, constructor)) {
    return foreign_capability_new(rt, constructor, capability);
  }
  JS_ThrowTypeError(rt->ctx, "Promise method called on something that is not a constructor");
  return -1;
}

JSValue capability_finish(Runtime *rt, Capability *capability, int status) {
  JS_FreeValue(rt->ctx, capability->functions[0]);
  JS_FreeValue(rt->ctx, capability->functions[1]);
  if (status == 0) return capability->promise;
  JS_FreeValue(rt->ctx, capability->promise);
  return JS_EXCEPTION;
}

int capability_settle(Runtime *rt, const Capability *capability, bool rejected, JSValue value) {
  JSValueConst function = capability->functions[rejected];
  if (!JS_IsUndefined(function)) {
    JSValue result = JS_Call(rt->ctx, function, JS_UNDEFINED, 1, &value);
    JS_FreeValue(rt->ctx, value);
    return discard(rt->ctx, result);
  }
  resolve_once(rt, capability->promise, 0, rejected, value);
  return 0;
}

void capability_need_functions(Runtime *rt, Capability *capability) {
  if (!JS_IsUndefined(capability->functions[0])) return;
  make_resolving_functions(rt, capability->promise, 0, capability->functions);
}
