#include "host/bindings.h"

#include "loop/loop.h"

JSValue array_from(JSContext *ctx, JSValue *values, int count) {
  JSValue array = JS_NewArray(ctx);
  for (int i = 0; i < count; i++) {
    JS_DefinePropertyValueUint32(ctx, array, i, values[i], JS_PROP_C_W_E);
  }
  return array;
}

void post_values(Runtime *rt, JSValueConst listener, JSValue *values, int count) {
  loop_post(rt, PHASE_POLL, listener, count, values);
  for (int i = 0; i < count; i++) JS_FreeValue(rt->ctx, values[i]);
}

Bytes bytes_of(JSContext *ctx, JSValueConst view) {
  size_t offset, length, total;
  JSValue buffer = JS_GetTypedArrayBuffer(ctx, view, &offset, &length, NULL);
  char *data = JS_IsException(buffer) ? NULL : (char *)JS_GetArrayBuffer(ctx, &total, buffer);
  JS_FreeValue(ctx, buffer);
  if (data) return (Bytes){data + offset, length < total - offset ? length : total - offset};
  ignore_exception(ctx);
  return (Bytes){"", 0};
}

JSValue bytes_new(JSContext *ctx, const void *data, size_t length) {
  JSValue arguments[] = {JS_NewArrayBufferCopy(ctx, data, length), JS_UNDEFINED, JS_UNDEFINED};
  if (JS_IsException(arguments[0])) return JS_EXCEPTION;
  JSValue view = JS_NewTypedArray(ctx, COUNT_OF(arguments), arguments, JS_TYPED_ARRAY_UINT8);
  JS_FreeValue(ctx, arguments[0]);
  return view;
}

int64_t integer_of(JSContext *ctx, JSValueConst value) {
  int64_t integer = 0;
  if (JS_IsNumber(value) || JS_IsBool(value)) JS_ToInt64(ctx, &integer, value);
  return integer;
}

char **strings_of(JSContext *ctx, JSValueConst array) {
  int64_t count = integer_of(ctx, JS_GetProperty(ctx, array, runtime_of(ctx)->atoms.length));
  char **strings = heap_zeroed((count + 1) * sizeof *strings);
  for (uint32_t i = 0; i < count; i++) {
    JSValue item = JS_GetPropertyUint32(ctx, array, i);
    strings[i] = (char *)JS_ToCString(ctx, item);
    JS_FreeValue(ctx, item);
  }
  return strings;
}

void strings_free(JSContext *ctx, char **strings) {
  for (char **string = strings; *string; string++) JS_FreeCString(ctx, *string);
  heap_free(strings);
}
