#include "engine/values.h"

#include <uv.h>

#include "runtime.h"

JSValue object_with(JSContext *ctx, const JSCFunctionListEntry *entries, int count) {
  JSValue object = JS_NewObject(ctx);
  JS_SetPropertyFunctionList(ctx, object, entries, count);
  return object;
}

// The engine frees a shape with its last object, and would build it anew for each one.
static void keep_shape(JSContext *ctx, JSValueConst prototype, const JSAtom *keys, int count,
                       int flags) {
  JSValueConst specimen = runtime_keep(runtime_of(ctx), JS_NewObjectProto(ctx, prototype));
  for (int i = 0; i < count; i++)
    JS_DefinePropertyValue(ctx, specimen, keys[i], JS_UNDEFINED, flags);
}

void keep_shapes(JSContext *ctx, JSValueConst prototype, JSAtom first, JSAtom second, int flags) {
  const JSAtom keys[] = {first, second};
  for (int count = 0; count <= COUNT_OF(keys); count++)
    keep_shape(ctx, prototype, keys, count, flags);
}

JSValueConst class_define(JSContext *ctx, JSClassID *id, const JSClassDef *definition,
                          const JSCFunctionListEntry *methods, int count) {
  JSValue prototype = object_with(ctx, methods, count);
  JS_NewClass(JS_GetRuntime(ctx), JS_NewClassID(id), definition);
  JS_SetClassProto(ctx, *id, prototype);
  keep_shape(ctx, prototype, NULL, 0, 0);
  return prototype;
}

JSValue constructor_new(JSContext *ctx, JSCFunction *function, const char *name, int length,
                        JSValueConst prototype) {
  JSValue constructor = JS_NewCFunction2(ctx, function, name, length, JS_CFUNC_constructor, 0);
  JS_SetConstructor(ctx, constructor, prototype);
  return constructor;
}

JSValue prototype_for(JSContext *ctx, JSValueConst new_target, JSValueConst fallback) {
  if (JS_IsUndefined(new_target)) return JS_DupValue(ctx, fallback);
  JSValue prototype = JS_GetProperty(ctx, new_target, runtime_of(ctx)->atoms.prototype);
  if (JS_IsObject(prototype) || JS_IsException(prototype)) return prototype;
  JS_FreeValue(ctx, prototype);
  return JS_DupValue(ctx, fallback);
}

void define_hidden(JSContext *ctx, JSValueConst object, const char *name, JSValue value) {
  JS_DefinePropertyValueStr(ctx, object, name, value, PROP_HIDDEN);
}

JSValue string_property(JSContext *ctx, JSValueConst object, JSAtom key) {
  JSValue value = JS_IsObject(object) ? JS_GetProperty(ctx, object, key) : JS_UNDEFINED;
  if (JS_IsString(value)) return value;
  if (discard(ctx, value) < 0) ignore_exception(ctx);
  return JS_UNDEFINED;
}

const char *text_property(JSContext *ctx, JSValueConst object, JSAtom key) {
  JSValue value = string_property(ctx, object, key);
  const char *text = JS_IsString(value) ? JS_ToCString(ctx, value) : NULL;
  JS_FreeValue(ctx, value);
  return text;
}

uint32_t number_property(JSContext *ctx, JSValueConst object, const char *name) {
  uint32_t number = 0;
  JSValue value = JS_GetPropertyStr(ctx, object, name);
  if (JS_ToUint32(ctx, &number, value) < 0) ignore_exception(ctx);
  JS_FreeValue(ctx, value);
  return number;
}

void copy_name(JSContext *ctx, JSValueConst from, JSValueConst to) {
  JSAtom key = runtime_of(ctx)->atoms.name;
  JSValue name = JS_GetProperty(ctx, from, key);
  if (JS_IsException(name) ||
      JS_DefineProperty(ctx, to, key, name, JS_UNDEFINED, JS_UNDEFINED, JS_PROP_HAS_VALUE) < 0) {
    ignore_exception(ctx);
  }
  JS_FreeValue(ctx, name);
}

JSValue pair_new(JSContext *ctx, JSValueConst first, JSValueConst second) {
  JSValue pair = JS_NewArray(ctx);
  JS_DefinePropertyValueUint32(ctx, pair, 0, JS_DupValue(ctx, first), JS_PROP_C_W_E);
  JS_DefinePropertyValueUint32(ctx, pair, 1, JS_DupValue(ctx, second), JS_PROP_C_W_E);
  return pair;
}

JSValue iterator_result_new(JSContext *ctx, JSValue value, bool done) {
  const Atoms *atoms = &runtime_of(ctx)->atoms;
  JSValue result = JS_NewObject(ctx);
  JS_DefinePropertyValue(ctx, result, atoms->value, value, JS_PROP_C_W_E);
  JS_DefinePropertyValue(ctx, result, atoms->done, JS_NewBool(ctx, done), JS_PROP_C_W_E);
  return result;
}

int expect_callback(JSContext *ctx, JSValueConst value) {
  if (JS_IsFunction(ctx, value)) return 0;
  JS_ThrowTypeError(ctx, "The \"callback\" argument must be of type function");
  JSValue error = JS_GetException(ctx);
  JS_SetPropertyStr(ctx, error, "code", JS_NewString(ctx, "ERR_INVALID_ARG_TYPE"));
  JS_Throw(ctx, error);
  return -1;
}

JSValue throw_errno(JSContext *ctx, int number, const char *call, const char *path) {
  char text[2 * FILENAME_MAX];
  int length =
      snprintf(text, sizeof text, "%s: %s, %s", uv_err_name(-number), uv_strerror(-number), call);
  if (path) snprintf(text + length, sizeof text - length, " '%s'", path);
  JSValue message = JS_NewString(ctx, text);
  JSValue error = JS_CallConstructor(ctx, runtime_of(ctx)->intrinsics.error, 1, &message);
  JS_FreeValue(ctx, message);
  if (JS_IsException(error)) return error;
  JS_SetPropertyStr(ctx, error, "errno", JS_NewInt32(ctx, -number));
  JS_SetPropertyStr(ctx, error, "code", JS_NewString(ctx, uv_err_name(-number)));
  JS_SetPropertyStr(ctx, error, "syscall", JS_NewString(ctx, call));
  return JS_Throw(ctx, error);
}
