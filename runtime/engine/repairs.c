#include "engine/repairs.h"

static struct {
  JSCFunctionType construct, deref;  // the engine's
  JSValueConst set, add;
  Ref kept;  // a Set of the targets that the program has seen since the last release, or NULL
} weak;

static struct {
  JSCFunctionType shift;  // the engine's
  JSClassID class_id;
} arrays;

static int keep_target(JSContext *ctx, JSValueConst target) {
  if (!weak.kept) {
    JSValue kept = JS_CallConstructor(ctx, weak.set, 0, NULL);
    if (JS_IsException(kept)) return -1;
    weak.kept = ref_take(kept);
  }
  return discard(ctx, JS_Call(ctx, weak.add, ref_value(weak.kept), 1, &target));
}

void weak_targets_release(Runtime *rt) {
  ref_free(rt->engine, weak.kept);
  weak.kept = NULL;
}

static NATIVE(construct_weak_ref) {
  if (keep_target(ctx, argv[0]) < 0) return JS_EXCEPTION;
  return weak.construct.generic(ctx, self, argc, argv);
}

static NATIVE(deref) {
  JSValue target = weak.deref.generic(ctx, self, argc, argv);
  if (JS_IsException(target) || keep_target(ctx, target) == 0) return target;
  JS_FreeValue(ctx, target);
  return JS_EXCEPTION;
}

// The engine moves every other item, so that to empty a queue takes quadratic time.
static NATIVE_MAGIC(shift) {
  JSAtom length = runtime_of(ctx)->atoms.length;
  bool is_dense = class_id_of(self) == arrays.class_id && ref_take(self)->is_dense;
  ArrayRecord *array = is_dense ? room_of(self) : NULL;
  uint32_t count = 0;
  if (array) JS_ToUint32(ctx, &count, JS_GetProperty(ctx, self, length));
  enum { FEW = 64 };
  if (count <= FEW || count != array->count)
    return arrays.shift.generic_magic(ctx, self, argc, argv, magic);
  JSValue first = array->items[0];
  *array =
      (ArrayRecord){array->capacity - 1, heap_drop_front(array->items, sizeof first), count - 1};
  if (JS_SetProperty(ctx, self, length, JS_NewUint32(ctx, count - 1)) >= 0) return first;
  JS_FreeValue(ctx, first);
  return JS_EXCEPTION;
}

static JSValueConst method_of(Runtime *rt, JSValueConst constructor, const char *name) {
  JSValue prototype = JS_GetProperty(rt->ctx, constructor, rt->atoms.prototype);
  JSValue method = JS_GetPropertyStr(rt->ctx, prototype, name);
  JS_FreeValue(rt->ctx, prototype);
  return runtime_keep(rt, method);
}

void repairs_install(Runtime *rt) {
  JSValueConst weak_ref = runtime_keep_global(rt, "WeakRef");
  weak.set = runtime_keep_global(rt, "Set");
  weak.add = method_of(rt, weak.set, "add");
  weak.construct = native_exchange(weak_ref, (JSCFunctionType){construct_weak_ref});
  weak.deref = native_exchange(method_of(rt, weak_ref, "deref"), (JSCFunctionType){deref});
  arrays.class_id = class_id_of(runtime_keep(rt, JS_NewArray(rt->ctx)));
  arrays.shift = native_exchange(method_of(rt, runtime_keep_global(rt, "Array"), "shift"),
                                 (JSCFunctionType){.generic_magic = shift});
}
