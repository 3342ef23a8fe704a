// The function objects that stand for async functions and async generator functions.
#include "engine/bare_function.h"
#include "engine/builtins.h"
#include "modules/units.h"
#include "promise/body.h"
#include "promise/helpers.h"
#include "promise/machine.h"

typedef enum { ASYNC_FUNCTION, ASYNC_GENERATOR, ASYNC_PLAIN, KIND_COUNT } Kind;

typedef struct {
  Ref function;  // makes the body, and has the wrapper's `length` and `name`
  JSValue self;  // an arrow's `this`, or JS_UNINITIALIZED
} Wrapper;

FITS_IN_ROOM(Wrapper);

static JSClassID wrapper_classes[KIND_COUNT];

static void visit(JSRuntime *engine, JSValueConst object, JS_MarkFunc *mark) {
  const Wrapper *wrapper = room_of(object);
  state_visit(mark, 0);
  value_visit(engine, ref_value(wrapper->function), mark);
  value_visit(engine, wrapper->self, mark);
}

static void finalize(JSRuntime *engine, JSValue object) {
  visit(engine, object, NULL);
}

// Undefined for anything but a wrapper.
static JSValueConst wrapped_function(JSValueConst value) {
  for (Kind kind = 0; kind < KIND_COUNT; kind++) {
    if (class_id_of(value) != wrapper_classes[kind]) continue;
    return ref_value(((const Wrapper *)room_of(value))->function);
  }
  return JS_UNDEFINED;
}

static JSValue length_or_name(JSContext *ctx, JSValueConst object, JSAtom key) {
  return JS_GetProperty(ctx, wrapped_function(object), key);
}

static JSValue call(JSContext *ctx, JSValueConst object, JSValueConst self, int argc,
                    JSValueConst *argv, int flags MAYBE_UNUSED) {
  const Wrapper *wrapper = room_of(object);
  Runtime *rt = runtime_of(ctx);
  JSValueConst function = ref_value(wrapper->function);
  if (!JS_IsUninitialized(wrapper->self)) self = wrapper->self;
  JSClassID class = class_id_of(object);
  if (class == wrapper_classes[ASYNC_PLAIN])
    return async_plain_start(rt, function, self, argc, argv);
  if (class == wrapper_classes[ASYNC_GENERATOR]) {
    return async_generator_new(rt, function, JS_Call(ctx, function, self, argc, argv), object);
  }
  return async_function_start(rt, function, self, argc, argv);
}

static JSValueConst prototype_of_kind(Runtime *rt, Kind kind) {
  return kind == ASYNC_GENERATOR ? rt->intrinsics.async_generator_function_prototype
                                 : rt->intrinsics.async_function_prototype;
}

// The name that a property key gives to a function.
static JSValue name_from_key(Runtime *rt, JSValueConst key) {
  if (!JS_IsSymbol(key)) return JS_ToString(rt->ctx, key);
  return builtin_call(rt, "internal/language", "nameFromSymbol", 1, &key);
}

// Does nothing without a key.
static void name_function(Runtime *rt, JSValueConst function, JSValueConst key) {
  if (JS_IsUndefined(key)) return;
  JSValue name = name_from_key(rt, key);
  if (JS_IsException(name)) {
    ignore_exception(rt->ctx);
  } else {
    define_fixed(rt->ctx, function, rt->atoms.name, name);
  }
}

static void give_instance_prototype(Runtime *rt, JSValueConst function) {
  JSValue prototype = JS_NewObjectProto(rt->ctx, rt->intrinsics.async_generator_prototype);
  JS_DefinePropertyValue(rt->ctx, function, rt->atoms.prototype, prototype, JS_PROP_WRITABLE);
}

// The body's function is named too, because it is what stack traces show.
static JSValue wrapper_new(Runtime *rt, Kind kind, JSValueConst function, JSValueConst self,
                           JSValueConst key) {
  JSContext *ctx = rt->ctx;
  if (!JS_IsFunction(ctx, function)) return JS_ThrowTypeError(ctx, "not a function");
  name_function(rt, function, key);
  body_function_prepare(rt, function);
  JSValue object = JS_NewObjectClass(ctx, (int)wrapper_classes[kind]);
  *(Wrapper *)room_of(object) = (Wrapper){ref_new(function), JS_DupValue(ctx, self)};
  if (kind == ASYNC_GENERATOR) give_instance_prototype(rt, object);
  return object;
}

static Kind kind_of_driver(Runtime *rt, JSValueConst driver) {
  return same_object(driver, rt->intrinsics.spawn_plain) ? ASYNC_PLAIN : ASYNC_FUNCTION;
}

// (driver, body, name)
static NATIVE(helper_async) {
  Runtime *rt = runtime_of(ctx);
  return wrapper_new(rt, kind_of_driver(rt, argv[0]), argv[1], JS_UNINITIALIZED, argv[2]);
}

// (driver, self, body, name)
static NATIVE(helper_arrow) {
  Runtime *rt = runtime_of(ctx);
  return wrapper_new(rt, kind_of_driver(rt, argv[0]), argv[2], argv[1], argv[3]);
}

static NATIVE(helper_async_generator) {
  return wrapper_new(runtime_of(ctx), ASYNC_GENERATOR, argv[0], JS_UNINITIALIZED, argv[1]);
}

static NATIVE(helper_rename) {
  name_function(runtime_of(ctx), argv[0], argv[1]);
  return JS_DupValue(ctx, argv[0]);
}

static bool is_marked(Runtime *rt, JSValueConst function, Kind kind) {
  JSValue prototype = JS_IsObject(function) ? JS_GetPrototype(rt->ctx, function) : JS_UNDEFINED;
  bool marked = same_object(prototype, prototype_of_kind(rt, kind));
  JS_FreeValue(rt->ctx, prototype);
  return marked;
}

// (function, body, name)
static NATIVE_MAGIC(helper_mark) {
  Runtime *rt = runtime_of(ctx);
  if (!is_marked(rt, argv[0], magic)) {
    if (JS_SetPrototype(ctx, argv[0], prototype_of_kind(rt, magic)) < 0) return JS_EXCEPTION;
    if (magic == ASYNC_GENERATOR) give_instance_prototype(rt, argv[0]);
    JS_SetConstructorBit(ctx, argv[0], false);
  }
  name_function(rt, argv[0], argv[2]);
  if (JS_IsObject(argv[1])) copy_name(ctx, argv[0], argv[1]);
  return JS_DupValue(ctx, argv[0]);
}

static JSValue start(Runtime *rt, Kind kind, JSValueConst *spawn, int argc, JSValueConst *argv) {
  JSValueConst body = spawn[0], self = spawn[1];
  if (kind == ASYNC_PLAIN) return async_plain_start(rt, body, self, argc, argv);
  if (kind == ASYNC_FUNCTION) return async_function_start(rt, body, self, argc, argv);
  JSValueConst owner = is_marked(rt, spawn[3], ASYNC_GENERATOR) ? spawn[3] : JS_UNDEFINED;
  return async_generator_new(rt, body, JS_Call(rt->ctx, body, self, argc, argv), owner);
}

// (step, self, owner)
static NATIVE_MAGIC(helper_run) {
  Runtime *rt = runtime_of(ctx);
  if (magic == ASYNC_FUNCTION) return async_machine_start(rt, argv[0], argv[1]);
  JSValueConst owner = is_marked(rt, argv[2], ASYNC_GENERATOR) ? argv[2] : JS_UNDEFINED;
  return async_generator_new(rt, argv[0], machine_new(ctx, argv[0], argv[1]), owner);
}

// (body, self, arguments, owner). Only lowered code calls it, with an array or an `arguments`.
static NATIVE_MAGIC(helper_spawn) {
  enum { USUAL_COUNT = 8 };
  Runtime *rt = runtime_of(ctx);
  JSValue length =
      JS_IsObject(argv[2]) ? JS_GetProperty(ctx, argv[2], rt->atoms.length) : JS_UNDEFINED;
  uint32_t count = JS_VALUE_GET_TAG(length) == JS_TAG_INT ? JS_VALUE_GET_INT(length) : 0;
  JS_FreeValue(ctx, length);
  JSValue few[USUAL_COUNT];
  JSValue *list = count > USUAL_COUNT ? heap_alloc(count * sizeof *list) : few;
  for (uint32_t i = 0; i < count; i++) list[i] = JS_GetPropertyUint32(ctx, argv[2], i);
  body_function_prepare(rt, argv[0]);
  JSValue result = start(rt, magic, argv, (int)count, list);
  for (uint32_t i = 0; i < count; i++) JS_FreeValue(ctx, list[i]);
  if (list != few) heap_free(list);
  return result;
}

// (body, self, ...arguments)
static NATIVE_MAGIC(helper_start) {
  Runtime *rt = runtime_of(ctx);
  if (magic == ASYNC_FUNCTION) body_function_prepare(rt, argv[0]);
  return start(rt, magic, argv, argc > 2 ? argc - 2 : 0, argv + 2);
}

static JSValue original_text(Runtime *rt, JSValueConst function, JSValueConst lowered_text) {
  JSContext *ctx = rt->ctx;
  size_t length;
  JS_FreeCString(ctx, JS_ToCStringLen(ctx, &length, lowered_text));
  Place place = {text_property(ctx, function, rt->atoms.fileName),
                 number_property(ctx, function, "lineNumber"),
                 number_property(ctx, function, "columnNumber")};
  JSValue text = place.file ? units_async_source(rt, place, length) : JS_UNDEFINED;
  JS_FreeCString(ctx, place.file);
  return text;
}

// Function.prototype.toString, which gives a wrapper the text of what it stands for.
// data: the engine's.
static NATIVE_CLOSURE(function_to_string) {
  Runtime *rt = runtime_of(ctx);
  JSValueConst wrapped = wrapped_function(self);
  if (!JS_IsObject(wrapped) && JS_IsFunction(ctx, self) &&
      (is_marked(rt, self, ASYNC_FUNCTION) || is_marked(rt, self, ASYNC_GENERATOR))) {
    wrapped = self;
  }
  JSValue text = JS_Call(ctx, data[0], JS_IsObject(wrapped) ? wrapped : self, 0, NULL);
  if (!JS_IsObject(wrapped) || JS_IsException(text)) return text;
  JSValue original = original_text(rt, wrapped, text);
  if (JS_IsUndefined(original)) return text;
  JS_FreeValue(ctx, text);
  return original;
}

static void replace_to_string(Runtime *rt) {
  JSContext *ctx = rt->ctx;
  JSValue original = JS_GetPropertyStr(ctx, rt->intrinsics.function_prototype, "toString");
  JSValue replacement = JS_NewCFunctionData(ctx, function_to_string, 0, 0, 1, &original);
  copy_name(ctx, original, replacement);
  define_hidden(ctx, rt->intrinsics.function_prototype, "toString", replacement);
  JS_FreeValue(ctx, original);
}

static JSValueConst kind_new(Runtime *rt, const Forwarder *constructor) {
  JSContext *ctx = rt->ctx;
  JSValue prototype = JS_NewObjectProto(ctx, rt->intrinsics.function_prototype);
  JSValue function = forwarder_new(rt, constructor);
  JSValue parent = JS_GetPropertyStr(ctx, rt->intrinsics.global, "Function");
  JS_SetPrototype(ctx, function, parent);
  JS_FreeValue(ctx, parent);
  JS_DefinePropertyValue(ctx, function, rt->atoms.prototype, JS_DupValue(ctx, prototype), 0);
  define_fixed(ctx, prototype, rt->atoms.constructor, function);
  define_fixed(ctx, prototype, rt->atoms.to_string_tag, JS_NewString(ctx, constructor->name));
  return runtime_keep(rt, prototype);
}

static void kinds_install(Runtime *rt) {
  static const Forwarder CONSTRUCTORS[] = {
      {"internal/language", "makeAsyncFunction", "AsyncFunction", 1, true},
      {"internal/language", "makeAsyncGenerator", "AsyncGeneratorFunction", 1, true},
  };
  JSContext *ctx = rt->ctx;
  async_generators_install(rt);
  JSValueConst instances = rt->intrinsics.async_generator_prototype;
  JSValueConst generators = kind_new(rt, &CONSTRUCTORS[ASYNC_GENERATOR]);
  define_fixed(ctx, generators, rt->atoms.prototype, JS_DupValue(ctx, instances));
  define_fixed(ctx, instances, rt->atoms.constructor, JS_DupValue(ctx, generators));
  rt->intrinsics.async_generator_function_prototype = generators;
  rt->intrinsics.async_function_prototype = kind_new(rt, &CONSTRUCTORS[ASYNC_FUNCTION]);
}

void wrappers_install(Runtime *rt, JSValueConst helpers) {
  static const JSCFunctionListEntry HELPERS[] = {
      JS_CFUNC_DEF("async", 3, helper_async),
      JS_CFUNC_DEF("arrow", 4, helper_arrow),
      JS_CFUNC_DEF("asyncGenerator", 2, helper_async_generator),
      JS_CFUNC_DEF("rename", 2, helper_rename),
      JS_CFUNC_MAGIC_DEF("mark", 3, helper_mark, ASYNC_FUNCTION),
      JS_CFUNC_MAGIC_DEF("markAsyncGenerator", 3, helper_mark, ASYNC_GENERATOR),
      JS_CFUNC_MAGIC_DEF("run", 2, helper_run, ASYNC_FUNCTION),
      JS_CFUNC_MAGIC_DEF("runAsyncGenerator", 3, helper_run, ASYNC_GENERATOR),
      JS_CFUNC_MAGIC_DEF("start", 2, helper_start, ASYNC_FUNCTION),
      JS_CFUNC_MAGIC_DEF("startPlain", 2, helper_start, ASYNC_PLAIN),
      JS_CFUNC_MAGIC_DEF("spawn", 4, helper_spawn, ASYNC_FUNCTION),
      JS_CFUNC_MAGIC_DEF("spawnPlain", 4, helper_spawn, ASYNC_PLAIN),
      JS_CFUNC_MAGIC_DEF("spawnAsyncGenerator", 4, helper_spawn, ASYNC_GENERATOR),
  };
  kinds_install(rt);
  JSClassDef class = {"Function", .finalizer = finalize, .gc_mark = visit, .call = call};
  for (Kind kind = 0; kind < KIND_COUNT; kind++) {
    bare_class_define(rt, &wrapper_classes[kind], class, prototype_of_kind(rt, kind),
                      length_or_name);
  }
  replace_to_string(rt);
  JS_SetPropertyFunctionList(rt->ctx, helpers, HELPERS, COUNT_OF(HELPERS));
  rt->intrinsics.spawn_plain = runtime_keep(rt, JS_GetPropertyStr(rt->ctx, helpers, "spawnPlain"));
}
