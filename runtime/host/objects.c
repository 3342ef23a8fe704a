// binding:objects: what `inspect` must know of an object and JavaScript cannot ask.
//
// QuickJS has no interface to the insides of a proxy or an iterator, so the two structs below
// repeat the start of its own. tests/cases/host/inspect-builtins.js fails if a release changes
// them.
#include "host/bindings.h"

typedef struct {
  JSValue target, handler;
  uint8_t is_function, is_revoked;
} ProxyData;

typedef struct {
  JSValue collection;  // undefined once the iterator is done
  int kind;
  void *position;  // NULL before the first step
} CollectionIteratorData;

// 0 for a primitive.
static NATIVE(class_of) {
  return JS_NewUint32(ctx, JS_GetClassID(argv[0]));
}

// For a proxy: the object behind it and any further ones; null if one is revoked.
static NATIVE(proxy_target) {
  JSValueConst value = argv[0];
  JSClassID proxy_class = JS_GetClassID(value);
  for (const ProxyData *proxy; (proxy = JS_GetOpaque(value, proxy_class)); value = proxy->target) {
    if (proxy->is_revoked) return JS_NULL;
  }
  return JS_DupValue(ctx, value);
}

// For an iterator of a Map or a Set: [collection, method], or undefined if it is under way.
static NATIVE(iterator_source) {
  static const char *const METHODS[] = {"keys", "values", "entries"};
  const CollectionIteratorData *iterator = JS_GetOpaque(argv[0], JS_GetClassID(argv[0]));
  if (iterator->position) return JS_UNDEFINED;
  return array_of(ctx, JS_DupValue(ctx, iterator->collection),
                  JS_NewString(ctx, METHODS[iterator->kind]));
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("classOf", 1, class_of),
    JS_CFUNC_DEF("proxyTarget", 1, proxy_target),
    JS_CFUNC_DEF("iteratorSource", 1, iterator_source),
};

JSValue objects_binding(JSContext *ctx) {
  return object_with(ctx, FUNCTIONS, COUNT_OF(FUNCTIONS));
}
