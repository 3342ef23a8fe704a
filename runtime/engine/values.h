// Small conveniences over the QuickJS interface.
#ifndef UNWAIT_RUNTIME_VALUES_H
#define UNWAIT_RUNTIME_VALUES_H

#include <quickjs.h>
#include <stdbool.h>
#include <stdlib.h>

#include "engine/objects.h"
#include "trace/hooks.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

// The flags of a built-in method.
#define PROP_HIDDEN (JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE)

// Declares a function that JavaScript can call, which need not use all of its parameters. `argv`
// has at least as many items as the function's `length`.
#define MAYBE_UNUSED __attribute__((unused))
#define NATIVE_PARAMETERS                                                             \
  JSContext *ctx MAYBE_UNUSED, JSValueConst self MAYBE_UNUSED, int argc MAYBE_UNUSED, \
      JSValueConst *argv MAYBE_UNUSED
#define NATIVE(name) JSValue name(NATIVE_PARAMETERS)
#define NATIVE_MAGIC(name) JSValue name(NATIVE_PARAMETERS, int magic)
#define NATIVE_CLOSURE(name) JSValue name(NATIVE_PARAMETERS, int magic MAYBE_UNUSED, JSValue *data)

// Marks `value` for the cycle collector, or frees it if `mark` is NULL, so that a class lists what
// it holds only once.
static inline void value_visit(JSRuntime *engine, JSValue value, JS_MarkFunc *mark) {
  if (mark) {
    HOOK_OR(JS_MarkValue(engine, value, mark), value_visited, (value));
  } else {
    JS_FreeValueRT(engine, value);
  }
}

// The same for a reference, which ref_free() frees.
static inline void ref_visit(JSRuntime *engine, Ref ref, JS_MarkFunc *mark) {
  if (mark) {
    value_visit(engine, ref_value(ref), mark);
  } else {
    ref_free(engine, ref);
  }
}

// Lists the fields of a record that are no values, so that `explore` can tell one state from
// another. It does not try with a class that never calls this.
#define state_visit(mark, ...)                                                    \
  ((mark) ? HOOK_OR((void)0, state_visited,                                       \
                    ((int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}))) \
          : (void)0)

static inline bool same_object(JSValueConst value, JSValueConst object) {
  return JS_IsObject(value) && JS_VALUE_GET_PTR(value) == JS_VALUE_GET_PTR(object);
}

static inline bool is_nullish(JSValueConst value) {
  return JS_IsUndefined(value) || JS_IsNull(value);
}

static inline JSValueConst argument(int argc, JSValueConst *argv, int index) {
  return index < argc ? argv[index] : JS_UNDEFINED;
}

// Frees the result of a call; -1 if it was an exception.
static inline int discard(JSContext *ctx, JSValue result) {
  JS_FreeValue(ctx, result);
  return JS_IsException(result) ? -1 : 0;
}

static inline void ignore_exception(JSContext *ctx) {
  JS_FreeValue(ctx, JS_GetException(ctx));
}

// A plain object with these functions and constants.
JSValue object_with(JSContext *ctx, const JSCFunctionListEntry *entries, int count);

// Registers a class, whose instances inherit from a new object with `methods`. Returns that
// prototype, borrowed.
JSValueConst class_define(JSContext *ctx, JSClassID *id, const JSClassDef *definition,
                          const JSCFunctionListEntry *methods, int count);

// Speeds up the making of objects that inherit from `prototype` and get these two properties.
void keep_shapes(JSContext *ctx, JSValueConst prototype, JSAtom first, JSAtom second, int flags);

// Gives `prototype` a constructor, and returns it.
JSValue constructor_new(JSContext *ctx, JSCFunction *function, const char *name, int length,
                        JSValueConst prototype);

// `new_target.prototype` if that is an object, and otherwise `fallback`.
JSValue prototype_for(JSContext *ctx, JSValueConst new_target, JSValueConst fallback);

// Defines a property that is not enumerable. Consumes `value`.
void define_hidden(JSContext *ctx, JSValueConst object, const char *name, JSValue value);

// The same, and not writable either, like the `name` of a function.
static inline void define_fixed(JSContext *ctx, JSValueConst object, JSAtom key, JSValue value) {
  JS_DefinePropertyValue(ctx, object, key, value, JS_PROP_CONFIGURABLE);
}

// A property that is a string; undefined if there is none, or reading it throws.
JSValue string_property(JSContext *ctx, JSValueConst object, JSAtom key);

// The same for JS_FreeCString(), or NULL.
const char *text_property(JSContext *ctx, JSValueConst object, JSAtom key);

// A property as a whole number; 0 if there is none, or reading it throws.
uint32_t number_property(JSContext *ctx, JSValueConst object, const char *name);

// Gives the function `to` the name of `from`, if it can.
void copy_name(JSContext *ctx, JSValueConst from, JSValueConst to);

// `[first, second]`.
JSValue pair_new(JSContext *ctx, JSValueConst first, JSValueConst second);

// `{value, done}`. Consumes `value`.
JSValue iterator_result_new(JSContext *ctx, JSValue value, bool done);

// Throws a TypeError whose `code` is ERR_INVALID_ARG_TYPE unless `value` is a function.
int expect_callback(JSContext *ctx, JSValueConst value);

// Throws an error like Node's for a failed system call. `path` may be NULL.
JSValue throw_errno(JSContext *ctx, int number, const char *call, const char *path);

#endif
