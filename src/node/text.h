// JavaScript strings to and from UTF-8. Node's own conversions would turn half a surrogate pair
// into U+FFFD, which changes the program, and they take longer than lowering it does.
#ifndef UNWAIT_NODE_TEXT_H
#define UNWAIT_NODE_TEXT_H

#include <node_api.h>
#include <stdbool.h>

typedef struct {
  char *bytes;          // ends with a NUL; the owner frees it
  size_t length, size;  // of the text, and of its block
} Utf8;

// Leaves `text` empty if `value` is no string. False if memory runs out.
bool text_from_js(napi_env env, napi_value value, Utf8 *text);

// `undefined` for NULL bytes. NULL if the string cannot be made. `spare`, unless it is NULL, may
// be overwritten: its pages cost nothing more.
napi_value text_to_js(napi_env env, const char *bytes, size_t length, Utf8 *spare);

// The same for bytes that are known to be ASCII.
napi_value ascii_to_js(napi_env env, const char *bytes, size_t length);

#endif
