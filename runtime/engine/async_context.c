#include "engine/async_context.h"

// Listeners belong to the built-in modules, so the program never sees this property. It is named
// only once the program can make a context.
static JSAtom attachment;

void async_context_attach(Runtime *rt, JSValueConst listener) {
  if (!attachment || !JS_IsObject(listener)) return;
  JS_DefinePropertyValue(rt->ctx, listener, attachment, ref_value(async_context_capture(rt)),
                         PROP_HIDDEN);
}

Ref async_context_for(Runtime *rt, JSValueConst function) {
  JSPropertyDescriptor attached;
  if (!attachment || JS_GetOwnProperty(rt->ctx, &attached, function, attachment) < 1)
    return async_context_capture(rt);
  return JS_IsObject(attached.value) ? ref_take(attached.value) : NULL;
}

static NATIVE(get_context) {
  return ref_value(async_context_capture(runtime_of(ctx)));
}

static NATIVE(set_context) {
  async_context_leave(runtime_of(ctx), ref_new(argv[0]));
  return JS_UNDEFINED;
}

JSValue async_context_binding(JSContext *ctx) {
  static const JSCFunctionListEntry ENTRIES[] = {
      JS_CFUNC_DEF("getContext", 0, get_context),
      JS_CFUNC_DEF("setContext", 1, set_context),
  };
  JSValueConst key = runtime_keep(runtime_of(ctx), JS_NewAtomString(ctx, "unwait context"));
  attachment = JS_ValueToAtom(ctx, key);
  JS_FreeAtom(ctx, attachment);  // `key` holds it
  return object_with(ctx, ENTRIES, COUNT_OF(ENTRIES));
}
