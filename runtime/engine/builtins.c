#include "engine/builtins.h"

#include "engine/async_context.h"
#include "engine/builtin_globals.h"
#include "loop/loop.h"

#define BINDING_PREFIX "binding:"

static const Binding CORE_BINDINGS[] = {
    {"context", async_context_binding},
    {"core", core_binding},
    {"loader", loader_binding},
    {"process", process_binding},
    {0},
};

static const LazyGlobal CORE_GLOBALS[] = {
    {"process", "process", NULL, MODELS_NODE},
    {"SuppressedError", "internal/disposal", "SuppressedError", MODELS_ALL},
    {"DisposableStack", "internal/disposal", "DisposableStack", MODELS_ALL},
    {"AsyncDisposableStack", "internal/disposal", "AsyncDisposableStack", MODELS_ALL},
    {0},
};

static const Binding *const BINDINGS[] = {CORE_BINDINGS, HOST_BINDINGS};
static const LazyGlobal *const GLOBALS[] = {CORE_GLOBALS, HOST_GLOBALS};

// The engine's closures hold JavaScript values only, so a pointer travels as a BigInt.
static JSValue pointer_value(JSContext *ctx, const void *pointer) {
  return JS_NewBigInt64(ctx, (int64_t)(intptr_t)pointer);
}

static const void *pointer_from(JSContext *ctx, JSValueConst value) {
  int64_t address;
  JS_ToBigInt64(ctx, &address, value);
  return (const void *)(intptr_t)address;
}

// The exports of a module. JS_UNDEFINED if there is no such module.
static JSValue builtin_require(Runtime *rt, const char *name);

static NATIVE(require_from_builtin) {
  const char *name = JS_ToCString(ctx, argv[0]);
  if (!name) return JS_EXCEPTION;
  JSValue exports = builtin_require(runtime_of(ctx), name);
  if (JS_IsUndefined(exports)) exports = JS_ThrowReferenceError(ctx, "no built-in module %s", name);
  JS_FreeCString(ctx, name);
  return exports;
}

static JSValue module_register(Runtime *rt, const char *name, JSValue exports) {
  JSValue module = JS_NewObject(rt->ctx);
  JS_DefinePropertyValueStr(rt->ctx, module, "exports", exports, JS_PROP_C_W_E);
  JS_SetPropertyStr(rt->ctx, rt->intrinsics.modules, name, JS_DupValue(rt->ctx, module));
  return module;
}

#define NAME_OF(global) #global,
static const char *const GLOBAL_NAMES[] = {BUILTIN_GLOBALS(NAME_OF)};
static JSValueConst original_globals[COUNT_OF(GLOBAL_NAMES)];

void builtins_keep_globals(Runtime *rt) {
  for (int i = 0; i < COUNT_OF(GLOBAL_NAMES); i++) {
    original_globals[i] = runtime_keep_global(rt, GLOBAL_NAMES[i]);
  }
}

static JSValue load_script(Runtime *rt, const BuiltinScript *script) {
  JSContext *ctx = rt->ctx;
  JSValue code = JS_ReadObject(ctx, script->bytecode, script->size, JS_READ_OBJ_BYTECODE);
  JSValue function = JS_IsException(code) ? code : JS_EvalFunction(ctx, code);
  if (JS_IsException(function)) return function;
  JSValue exports = JS_NewObject(ctx);
  JSValue module = module_register(rt, script->name, JS_DupValue(ctx, exports));
  JSValue arguments[3 + COUNT_OF(original_globals)] = {
      exports, JS_NewCFunction(ctx, require_from_builtin, "require", 1), module};
  memcpy(arguments + 3, original_globals, sizeof original_globals);
  int status = discard(ctx, JS_Call(ctx, function, exports, COUNT_OF(arguments), arguments));
  JS_FreeValue(ctx, arguments[0]);
  JS_FreeValue(ctx, arguments[1]);
  JS_FreeValue(ctx, function);
  if (status == 0) return module;
  JS_SetPropertyStr(ctx, rt->intrinsics.modules, script->name, JS_UNDEFINED);
  JS_FreeValue(ctx, module);
  return JS_EXCEPTION;
}

static JSValue load(Runtime *rt, const char *name) {
  for (const BuiltinScript *script = BUILTIN_SCRIPTS; script->name; script++) {
    if (strcmp(name, script->name) == 0) return load_script(rt, script);
  }
  if (strncmp(name, BINDING_PREFIX, strlen(BINDING_PREFIX)) != 0) return JS_UNDEFINED;
  for (int table = 0; table < COUNT_OF(BINDINGS); table++) {
    for (const Binding *binding = BINDINGS[table]; binding->name; binding++) {
      if (strcmp(name + strlen(BINDING_PREFIX), binding->name) != 0) continue;
      JSValue exports = binding->create(rt->ctx);
      if (JS_IsException(exports)) return exports;
      JSValue module = module_register(rt, name, exports);
      HOOK(binding_made, (rt, binding->name, exports));
      return module;
    }
  }
  return JS_UNDEFINED;
}

static JSValue builtin_require(Runtime *rt, const char *name) {
  JSValue module = JS_GetPropertyStr(rt->ctx, rt->intrinsics.modules, name);
  if (JS_IsUndefined(module)) module = load(rt, name);
  if (!JS_IsObject(module)) return module;
  JSValue exports = JS_GetPropertyStr(rt->ctx, module, "exports");
  JS_FreeValue(rt->ctx, module);
  return exports;
}

bool builtin_is_loaded(Runtime *rt, const char *name) {
  JSValue module = JS_GetPropertyStr(rt->ctx, rt->intrinsics.modules, name);
  JS_FreeValue(rt->ctx, module);
  return JS_IsObject(module);
}

static JSValue builtin_export(Runtime *rt, const char *module, const char *export_name) {
  JSValue exports = builtin_require(rt, module);
  if (!export_name || JS_IsException(exports)) return exports;
  JSValue value = JS_GetPropertyStr(rt->ctx, exports, export_name);
  JS_FreeValue(rt->ctx, exports);
  return value;
}

static JSValue call_export(Runtime *rt, const char *module, const char *export_name,
                           JSValueConst self, int argc, JSValueConst *argv) {
  JSValue function = builtin_export(rt, module, export_name);
  if (JS_IsException(function)) return function;
  JSValue result = JS_Call(rt->ctx, function, self, argc, argv);
  JS_FreeValue(rt->ctx, function);
  return result;
}

JSValue builtin_call(Runtime *rt, const char *module, const char *export_name, int argc,
                     JSValueConst *argv) {
  return call_export(rt, module, export_name, JS_UNDEFINED, argc, argv);
}

static JSClassID forwarder_class;

static JSValue forward(JSContext *ctx, JSValueConst function, JSValueConst self, int argc,
                       JSValueConst *argv, int flags) {
  const Forwarder *to = JS_GetOpaque(function, forwarder_class);
  if (to->is_constructor && !(flags & JS_CALL_FLAG_CONSTRUCTOR)) self = JS_UNDEFINED;
  return call_export(runtime_of(ctx), to->module, to->export_name, self, argc, argv);
}

JSValue forwarder_new(Runtime *rt, const Forwarder *forwarder) {
  JSContext *ctx = rt->ctx;
  JSValue function =
      JS_NewObjectProtoClass(ctx, rt->intrinsics.function_prototype, forwarder_class);
  JS_SetOpaque(function, (void *)forwarder);
  JS_SetConstructorBit(ctx, function, forwarder->is_constructor);
  define_fixed(ctx, function, rt->atoms.length, JS_NewInt32(ctx, forwarder->length));
  define_fixed(ctx, function, rt->atoms.name, JS_NewString(ctx, forwarder->name));
  return function;
}

// Replaces the accessor with a plain value.
// data: the LazyGlobal. magic: whether this is the setter.
static NATIVE_CLOSURE(settle_global) {
  Runtime *rt = runtime_of(ctx);
  const LazyGlobal *global = pointer_from(ctx, data[0]);
  JSValue value =
      magic ? JS_DupValue(ctx, argv[0]) : builtin_export(rt, global->module, global->export_name);
  if (JS_IsException(value)) return value;
  define_hidden(ctx, rt->intrinsics.global, global->name, JS_DupValue(ctx, value));
  return value;
}

static void define_lazy_global(Runtime *rt, const LazyGlobal *global) {
  JSContext *ctx = rt->ctx;
  JSValue pointer = pointer_value(ctx, global);
  JSAtom name = JS_NewAtom(ctx, global->name);
  JSValue getter = JS_NewCFunctionData(ctx, settle_global, 0, false, 1, &pointer);
  JSValue setter = JS_NewCFunctionData(ctx, settle_global, 1, true, 1, &pointer);
  JS_DefinePropertyGetSet(ctx, rt->intrinsics.global, name, getter, setter, JS_PROP_CONFIGURABLE);
  JS_FreeAtom(ctx, name);
  JS_FreeValue(ctx, pointer);
}

int lazy_global_models(const char *name) {
  int models = 0;
  for (int table = 0; table < COUNT_OF(GLOBALS); table++) {
    for (const LazyGlobal *global = GLOBALS[table]; global->name; global++) {
      if (strcmp(name, global->name) == 0) models |= global->models;
    }
  }
  return models;
}

void builtins_install(Runtime *rt) {
  static const JSClassDef FORWARDER = {"Function", .call = forward};
  JS_NewClass(rt->engine, JS_NewClassID(&forwarder_class), &FORWARDER);
  rt->intrinsics.modules = runtime_keep(rt, JS_NewObjectProto(rt->ctx, JS_NULL));
  int model = loop_model(rt)->is_page ? MODELS_BROWSER : MODELS_NODE;
  for (int table = 0; table < COUNT_OF(GLOBALS); table++) {
    for (const LazyGlobal *global = GLOBALS[table]; global->name; global++) {
      if (global->models & model) define_lazy_global(rt, global);
    }
  }
}
