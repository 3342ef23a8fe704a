#include "trace/findings/locks.h"

#include <stdlib.h>

#include "promise/promise.h"

// QuickJS's JSFunctionBytecode, JSClosureVar and JSVarRef, which its header hides.
typedef struct {
  void *header[3];
  uint32_t flags;
  const uint8_t *instructions;
  int length;
  JSAtom name;
  const void *variables;
  const struct {
    uint32_t flags_and_index;
    JSAtom name;
  } * captured;
  uint16_t parameter_count, other_counts[4];
  JSContext *realm;
  const JSValue *constants;
  int constant_count, captured_count;
} Bytecode;

typedef struct {
  void *header[3];
  const JSValue *value;
} Captured;

typedef struct {
  const Bytecode *code;
  const Captured *const *captured;
} Closure;

static JSClassID closure_class;
static JSAtom this_name;

static const Closure *closure_of(JSValueConst function) {
  return class_id_of(function) == closure_class ? room_of(function) : NULL;
}

static LockKey mix(const void *code, uintptr_t identity) {
  return ((uintptr_t)code * 0x9E3779B97F4A7C15U + identity) | 1;
}

static uintptr_t address_of(JSValueConst value) {
  return JS_IsObject(value) ? (uintptr_t)JS_VALUE_GET_PTR(value) : 0;
}

static uintptr_t receiver_of(Runtime *rt, JSValueConst self) {
  return same_object(self, rt->intrinsics.global) ? 0 : address_of(self);
}

LockKey key_of_executor(Runtime *rt, JSValueConst executor) {
  const Closure *closure = closure_of(executor);
  uintptr_t objects = 0;
  for (int i = 0; closure && i < closure->code->captured_count; i++) {
    if (!closure->captured[i]) continue;
    JSValueConst value = *closure->captured[i]->value;
    if (closure->code->captured[i].name == this_name && receiver_of(rt, value))
      return mix(closure->code, address_of(value));
    if (JS_IsObject(value) && !JS_IsFunction(rt->ctx, value))
      objects = objects * 31 + address_of(value);
  }
  return objects ? mix(closure->code, objects) : 0;
}

LockKey key_of_call(Runtime *rt, JSValueConst function, JSValueConst self, JSValueConst argument) {
  uintptr_t identity = receiver_of(rt, self) ? address_of(self) : address_of(argument);
  return mix(JS_VALUE_GET_PTR(function), identity);
}

bool takes_nothing(JSValueConst function) {
  const Closure *closure = closure_of(function);
  return closure && closure->code->parameter_count == 0;
}

static bool is_resolve(JSValueConst value, JSValueConst *promise) {
  bool rejects;
  *promise = resolver_promise(value, &rejects);
  return promise_of(*promise) && !rejects;
}

JSValueConst promise_resolved_by(JSValueConst function) {
  JSValueConst promise;
  if (is_resolve(function, &promise)) return promise;
  const Closure *closure = closure_of(function);
  for (int i = 0; closure && i < closure->code->captured_count; i++) {
    if (closure->captured[i] && is_resolve(*closure->captured[i]->value, &promise)) return promise;
  }
  return JS_UNDEFINED;
}

void locks_install(Runtime *rt) {
  static const char SAMPLE[] = "(function () { return (a, b) => this; }).call(Math)";
  JSValue sample = JS_Eval(rt->ctx, SAMPLE, sizeof SAMPLE - 1, "", 0);
  closure_class = class_id_of(sample);
  this_name = JS_NewAtom(rt->ctx, "this");
  const Bytecode *code = closure_of(sample)->code;
  if (code->realm != rt->ctx || code->parameter_count != 2 || code->captured_count != 1) {
    fputs("unwait: error: built with a release of QuickJS that it does not know\n", stderr);
    runtime_exit(EXIT_FAILURE);
  }
  JS_FreeValue(rt->ctx, sample);
}
