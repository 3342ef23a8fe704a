#include "engine/errors.h"

#include "engine/bare_function.h"
#include "engine/builtins.h"
#include "engine/stack.h"

enum { DEFAULT_FRAME_LIMIT = 10 };

// `Error` comes first, because the others inherit from it.
static const char *const CONSTRUCTORS[] = {"Error",          "EvalError",     "RangeError",
                                           "ReferenceError", "SyntaxError",   "TypeError",
                                           "URIError",       "AggregateError"};

static int frame_limit(Runtime *rt) {
  double limit = 0;
  JSValue value = JS_GetProperty(rt->ctx, rt->intrinsics.error, rt->atoms.stackTraceLimit);
  if (JS_IsException(value)) ignore_exception(rt->ctx);
  if (JS_IsNumber(value)) JS_ToFloat64(rt->ctx, &limit, value);
  JS_FreeValue(rt->ctx, value);
  return limit > INT32_MAX ? INT32_MAX : limit > 0 ? (int)limit : 0;
}

// Consumes `stack`. It never fails: the stack then stays as it is.
static void define_stack(Runtime *rt, JSValueConst target, JSValue stack) {
  if (JS_DefinePropertyValue(rt->ctx, target, rt->atoms.stack, stack, PROP_HIDDEN) < 0) {
    ignore_exception(rt->ctx);
  }
}

// The name and message of `target`, and then `frames`.
static JSValue with_header(Runtime *rt, JSValueConst target, JSValueConst frames) {
  JSContext *ctx = rt->ctx;
  JSValue header = JS_Call(ctx, rt->intrinsics.error_to_string, target, 0, NULL);
  if (JS_IsException(header)) {
    ignore_exception(ctx);
    header = JS_NewString(ctx, "Error");
  }
  JSValue stack = JS_Call(ctx, rt->intrinsics.string_concat, header, 1, &frames);
  JS_FreeValue(ctx, header);
  return stack;
}

// Not an object that inherits its `stack`, which must not get one of its own by reading it.
static bool has_own_stack(Runtime *rt, JSValueConst value) {
  return JS_IsObject(value) && JS_GetOwnProperty(rt->ctx, NULL, value, rt->atoms.stack) > 0;
}

// The getter of one error's `stack`, whose opaque pointer is the Stack.
static JSClassID getter_class;

static void visit_getter(JSRuntime *engine, JSValueConst getter, JS_MarkFunc *mark) {
  stack_visit(engine, JS_GetOpaque(getter, getter_class), mark);
}

static void finalize_getter(JSRuntime *engine, JSValue getter) {
  visit_getter(engine, getter, NULL);
  heap_free(JS_GetOpaque(getter, getter_class));
}

static JSValue length_or_name(JSContext *ctx, JSValueConst getter MAYBE_UNUSED, JSAtom key) {
  const Atoms *atoms = &runtime_of(ctx)->atoms;
  return key == atoms->length ? JS_NewInt32(ctx, 0) : JS_AtomToString(ctx, atoms->empty);
}

// What the program's `Error.prepareStackTrace` makes of the frames, if it has one. Inside that
// function a stack is ordinary text.
static JSValue prepared(Runtime *rt, JSValueConst target, JSValueConst frames) {
  static bool is_preparing;
  JSValue hook = JS_GetPropertyStr(rt->ctx, rt->intrinsics.error, "prepareStackTrace");
  if (JS_IsException(hook)) return hook;
  JSValue stack;
  if (is_preparing || !JS_IsFunction(rt->ctx, hook)) {
    stack = with_header(rt, target, frames);
  } else {
    is_preparing = true;
    stack =
        builtin_call(rt, "internal/call_sites", "prepare", 3, (JSValue[]){hook, target, frames});
    is_preparing = false;
  }
  JS_FreeValue(rt->ctx, hook);
  return stack;
}

static JSValue get_stack(JSContext *ctx, JSValueConst getter, JSValueConst self,
                         int argc MAYBE_UNUSED, JSValueConst *argv MAYBE_UNUSED,
                         int flags MAYBE_UNUSED) {
  Runtime *rt = runtime_of(ctx);
  JSValue frames = stack_format(rt, JS_GetOpaque(getter, getter_class));
  JSValue stack = prepared(rt, self, frames);
  JS_FreeValue(ctx, frames);
  if (!JS_IsException(stack) && has_own_stack(rt, self))
    define_stack(rt, self, JS_DupValue(ctx, stack));
  return stack;
}

static NATIVE(set_stack) {
  if (JS_IsObject(self)) define_stack(runtime_of(ctx), self, JS_DupValue(ctx, argv[0]));
  return JS_UNDEFINED;
}

// V8 writes the header when `stack` is first read, so it has a `name` that was set after `super()`.
static void give_stack(Runtime *rt, JSValueConst target, Stack stack) {
  JSContext *ctx = rt->ctx;
  JSValue getter = JS_NewObjectClass(ctx, (int)getter_class);
  JS_SetOpaque(getter, memcpy(heap_alloc(sizeof stack), &stack, sizeof stack));
  JSValue setter = JS_DupValue(ctx, rt->intrinsics.set_stack);
  if (JS_DefinePropertyGetSet(ctx, target, rt->atoms.stack, getter, setter, JS_PROP_CONFIGURABLE) <
      0) {
    ignore_exception(ctx);
  }
}

// Gives `target` a stack with the frames that the engine recorded in `source`, less those down to
// the function `hidden`.
static void rewrite_stack(Runtime *rt, JSValueConst target, JSValueConst source,
                          JSValueConst hidden, bool is_thrown) {
  JSContext *ctx = rt->ctx;
  JSValue raw = string_property(ctx, source, rt->atoms.stack);
  const char *text = JS_IsString(raw) ? JS_ToCString(ctx, raw) : NULL;
  if (text && stack_is_raw(text)) {
    JSValue name = string_property(ctx, hidden, rt->atoms.name);
    give_stack(rt, target, stack_capture(rt, JS_DupValue(ctx, raw), name, frame_limit(rt)));
    HOOK(error_made, (rt, target, raw, is_thrown));
  }
  JS_FreeCString(ctx, text);
  JS_FreeValue(ctx, raw);
}

// If a built-in function threw, the call was sound.
static JSValue source_before_call(Runtime *rt, JSValueConst raw_stack) {
  const char *text = JS_ToCString(rt->ctx, raw_stack), *rest = text;
  StackFrame frame;
  bool is_innermost = stack_next_frame(rt, &rest, &frame) && !memchr(text, '\n', rest - text);
  JSValue source =
      is_innermost ? units_text_before_call(rt, frame.place) : JS_NewString(rt->ctx, "");
  JS_FreeCString(rt->ctx, text);
  return source;
}

static JSValue reworded(Runtime *rt, const char *message, JSValueConst raw_stack) {
  JSContext *ctx = rt->ctx;
  // There may be no room on the stack to ask JavaScript.
  if (strcmp(message, "stack overflow") == 0)
    return JS_NewString(ctx, "Maximum call stack size exceeded");
  bool is_call = strcmp(message, "not a function") == 0 || strstr(message, "not a constructor");
  JSValue arguments[] = {JS_NewString(ctx, message),
                         is_call ? source_before_call(rt, raw_stack) : JS_NewString(ctx, "")};
  JSValue result = builtin_call(rt, "internal/messages", "reword", 2, arguments);
  for (int i = 0; i < COUNT_OF(arguments); i++) JS_FreeValue(ctx, arguments[i]);
  return result;
}

static void reword(Runtime *rt, JSValueConst error, JSValueConst stack) {
  JSContext *ctx = rt->ctx;
  const char *raw = JS_ToCString(ctx, stack);
  const char *message = stack_is_raw(raw) ? text_property(ctx, error, rt->atoms.message) : NULL;
  JSValue better = message ? reworded(rt, message, stack) : JS_UNDEFINED;
  if (JS_IsException(better) ||
      (message && JS_DefinePropertyValue(ctx, error, rt->atoms.message, better, PROP_HIDDEN) < 0))
    ignore_exception(ctx);
  JS_FreeCString(ctx, message);
  JS_FreeCString(ctx, raw);
}

void error_restack(Runtime *rt, JSValueConst value) {
  JSPropertyDescriptor stack;
  if (!JS_IsError(rt->ctx, value) ||
      JS_GetOwnProperty(rt->ctx, &stack, value, rt->atoms.stack) <= 0)
    return;
  // The program's own getter must not run.
  if (JS_IsString(stack.value)) {
    reword(rt, value, stack.value);
    rewrite_stack(rt, value, value, JS_UNDEFINED, true);
  }
  JS_FreeValue(rt->ctx, stack.value);
  JS_FreeValue(rt->ctx, stack.getter);
  JS_FreeValue(rt->ctx, stack.setter);
}

NATIVE(error_restack_native) {
  error_restack(runtime_of(ctx), argv[0]);
  return JS_UNDEFINED;
}

static JSClassID constructor_class;

// The opaque pointer is the engine's own constructor, which the runtime keeps.
static JSValue construct(JSContext *ctx, JSValueConst constructor, JSValueConst self, int argc,
                         JSValueConst *argv, int flags) {
  JSValueConst original = ref_value(JS_GetOpaque(constructor, constructor_class));
  JSValueConst new_target = flags & JS_CALL_FLAG_CONSTRUCTOR ? self : constructor;
  JSValue error = JS_CallConstructor2(ctx, original, new_target, argc, argv);
  if (JS_IsException(error)) return error;
  bool is_subclass = !same_object(new_target, constructor);
  rewrite_stack(runtime_of(ctx), error, error, is_subclass ? new_target : JS_UNDEFINED, false);
  return error;
}

static NATIVE(capture_stack_trace) {
  Runtime *rt = runtime_of(ctx);
  if (!JS_IsObject(argv[0])) return JS_ThrowTypeError(ctx, "Invalid argument");
  JSValue sample = JS_CallConstructor(ctx, rt->intrinsics.engine_error, 0, NULL);
  if (JS_IsException(sample)) return sample;
  rewrite_stack(rt, argv[0], sample, argv[1], false);
  JS_FreeValue(ctx, sample);
  return JS_UNDEFINED;
}

static NATIVE(is_error) {
  return JS_NewBool(ctx, JS_IsError(ctx, argv[0]));
}

static JSValueConst prototype_of(Runtime *rt, const char *global) {
  JSValue constructor = JS_GetPropertyStr(rt->ctx, rt->intrinsics.global, global);
  JSValue prototype = JS_GetProperty(rt->ctx, constructor, rt->atoms.prototype);
  JS_FreeValue(rt->ctx, constructor);
  return runtime_keep(rt, prototype);
}

static void visit_constructor(JSRuntime *engine, JSValueConst constructor, JS_MarkFunc *mark) {
  state_visit(mark, 0);
  value_visit(engine, ref_value(JS_GetOpaque(constructor, constructor_class)), mark);
}

static void finalize_constructor(JSRuntime *engine, JSValue constructor) {
  visit_constructor(engine, constructor, NULL);
}

static JSValue replace_constructor(Runtime *rt, const char *name, JSValueConst parent) {
  JSContext *ctx = rt->ctx;
  JSValueConst original = runtime_keep_global(rt, name);
  JSValue constructor = JS_NewObjectProtoClass(ctx, parent, constructor_class);
  JS_SetOpaque(constructor, ref_new(original));
  JS_SetConstructorBit(ctx, constructor, true);
  define_fixed(ctx, constructor, rt->atoms.length, JS_GetProperty(ctx, original, rt->atoms.length));
  define_fixed(ctx, constructor, rt->atoms.name, JS_GetProperty(ctx, original, rt->atoms.name));
  JS_SetConstructor(ctx, constructor, prototype_of(rt, name));
  define_hidden(ctx, rt->intrinsics.global, name, JS_DupValue(ctx, constructor));
  return constructor;
}

// The engine throws an InternalError where V8 throws a RangeError, as on runaway recursion.
static void disguise_internal_error(Runtime *rt) {
  JSContext *ctx = rt->ctx;
  JSValueConst prototype = prototype_of(rt, "InternalError");
  JS_SetPrototype(ctx, prototype, prototype_of(rt, "RangeError"));
  JS_DeleteProperty(ctx, prototype, rt->atoms.name, 0);
  JS_DeleteProperty(ctx, prototype, rt->atoms.constructor, 0);
}

void errors_install(Runtime *rt) {
  static const JSClassDef CLASS = {"Function", finalize_constructor, visit_constructor,
                                   .call = construct};
  static const JSCFunctionListEntry STATICS[] = {
      JS_CFUNC_DEF("captureStackTrace", 2, capture_stack_trace),
      JS_CFUNC_DEF("isError", 1, is_error),
      JS_PROP_INT32_DEF("stackTraceLimit", DEFAULT_FRAME_LIMIT, JS_PROP_C_W_E),
  };
  JSContext *ctx = rt->ctx;
  Intrinsics *intrinsics = &rt->intrinsics;
  JS_NewClass(JS_GetRuntime(ctx), JS_NewClassID(&constructor_class), &CLASS);
  JSClassDef getter = {"Function", finalize_getter, visit_getter, .call = get_stack};
  bare_class_define(rt, &getter_class, getter, intrinsics->function_prototype, length_or_name);
  intrinsics->engine_error = runtime_keep_global(rt, "Error");
  intrinsics->error =
      runtime_keep(rt, replace_constructor(rt, CONSTRUCTORS[0], intrinsics->function_prototype));
  for (int i = 1; i < COUNT_OF(CONSTRUCTORS); i++) {
    JS_FreeValue(ctx, replace_constructor(rt, CONSTRUCTORS[i], intrinsics->error));
  }
  JS_SetPropertyFunctionList(ctx, intrinsics->error, STATICS, COUNT_OF(STATICS));
  intrinsics->error_to_string =
      runtime_keep(rt, JS_GetPropertyStr(ctx, prototype_of(rt, "Error"), "toString"));
  intrinsics->set_stack = runtime_keep(rt, JS_NewCFunction(ctx, set_stack, "", 1));
  intrinsics->aggregate_error_prototype = prototype_of(rt, "AggregateError");
  disguise_internal_error(rt);
}
