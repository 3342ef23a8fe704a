// The host's C bindings, whose JavaScript side js/bindings.d.ts describes, and what they share.
//
// Only built-in modules call them, and those check their arguments first. A failure of the system
// comes back as libuv's negative error number, and JavaScript words the error.
#ifndef UNWAIT_HOST_BINDINGS_H
#define UNWAIT_HOST_BINDINGS_H

#include "runtime.h"

JSValue crypto_binding(JSContext *ctx);
JSValue curl_binding(JSContext *ctx);
JSValue decompress_binding(JSContext *ctx);
JSValue fs_binding(JSContext *ctx);
JSValue handles_binding(JSContext *ctx);
JSValue http_parser_binding(JSContext *ctx);
JSValue objects_binding(JSContext *ctx);
JSValue system_binding(JSContext *ctx);
JSValue text_binding(JSContext *ctx);

// An array of the values, which it consumes.
#define array_of(ctx, ...) \
  array_from(ctx, (JSValue[]){__VA_ARGS__}, COUNT_OF(((JSValue[]){__VA_ARGS__})))
JSValue array_from(JSContext *ctx, JSValue *values, int count);

// Posts a call of `listener` to the poll phase. Consumes the arguments.
#define post_event(rt, listener, ...) \
  post_values(rt, listener, (JSValue[]){__VA_ARGS__}, COUNT_OF(((JSValue[]){__VA_ARGS__})))
void post_values(Runtime *rt, JSValueConst listener, JSValue *values, int count);

typedef struct {
  char *data;
  size_t length;
} Bytes;

// The contents of a typed array, valid until JavaScript runs. Empty for anything else.
Bytes bytes_of(JSContext *ctx, JSValueConst view);

// A new Uint8Array with a copy of the bytes.
JSValue bytes_new(JSContext *ctx, const void *data, size_t length);

// A file's name may be any bytes. In a string, a lone surrogate stands for each that is not UTF-8.
JSValue file_name_new(JSContext *ctx, const char *name);
char *file_name_of(JSContext *ctx, JSValueConst text);  // for heap_free()

// 0 for anything but a number or a boolean.
int64_t integer_of(JSContext *ctx, JSValueConst value);

// An array of strings as C strings, with a NULL at the end.
char **strings_of(JSContext *ctx, JSValueConst array);
void strings_free(JSContext *ctx, char **strings);

#endif
