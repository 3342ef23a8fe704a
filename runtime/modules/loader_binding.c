// `binding:loader`: what the module system in js/internal/ needs of files and of the engine.
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/builtins.h"
#include "modules/units.h"
#include "promise/jobs.h"

static JSValue file_kind(JSContext *ctx, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return JS_UNDEFINED;
  return JS_NewAtomString(ctx, S_ISDIR(status.st_mode) ? "directory" : "file");
}

// A pipe has no real path, and keeps the one given.
static JSValue real_path(JSContext *ctx, const char *path) {
  char resolved[PATH_MAX];
  return JS_NewString(ctx, realpath(path, resolved) ? resolved : path);
}

static JSValue read_text(JSContext *ctx, const char *path) {
  enum { FIRST_READ = 1 << 15 };
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  size_t length = 0, capacity = FIRST_READ;
  char *bytes = heap_alloc(capacity);
  ssize_t got = -1;
  while (fd >= 0 && (got = read(fd, bytes + length, capacity - length)) > 0) {
    length += (size_t)got;
    if (length == capacity) bytes = heap_resize(bytes, capacity *= 2);
  }
  JSValue text =
      got == 0 ? JS_NewStringLen(ctx, bytes, length) : throw_errno(ctx, errno, "open", path);
  if (fd >= 0) close(fd);
  runtime_note_read(runtime_of(ctx), path);
  heap_free(bytes);
  return text;
}

static JSValue release_unit(JSContext *ctx, const char *path) {
  units_release(runtime_of(ctx), path);
  return JS_UNDEFINED;
}

static JSValue (*const PATH_FUNCTIONS[])(JSContext *, const char *) = {file_kind, real_path,
                                                                       read_text, release_unit};

// magic: an index into PATH_FUNCTIONS.
static NATIVE_MAGIC(with_path) {
  size_t length;
  const char *path = JS_ToCStringLen(ctx, &length, argv[0]);
  if (!path) return JS_EXCEPTION;
  JSValue result = PATH_FUNCTIONS[magic](ctx, strlen(path) == length ? path : "");
  JS_FreeCString(ctx, path);
  return result;
}

static NATIVE(lower) {
  return unit_lower(runtime_of(ctx), argv[0]);
}

static NATIVE(register_unit) {
  return unit_register(runtime_of(ctx), argv[0]) < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

static JSValue evaluate_text(JSContext *ctx, JSValueConst code, JSValueConst name, int flags) {
  size_t length;
  const char *bytes = JS_ToCStringLen(ctx, &length, code);
  const char *label = bytes ? JS_ToCString(ctx, name) : NULL;
  JSValue result = label ? JS_Eval(ctx, bytes, length, label, flags) : JS_EXCEPTION;
  JS_FreeCString(ctx, label);
  JS_FreeCString(ctx, bytes);
  return result;
}

static NATIVE(evaluate) {
  return evaluate_text(ctx, argv[0], argv[1], JS_EVAL_TYPE_GLOBAL);
}

// Compiles `{name, code, meta}` and loads what it imports.
static JSValue compile_module(JSContext *ctx, JSValueConst description) {
  JSValue name = JS_GetPropertyStr(ctx, description, "name");
  JSValue code = JS_GetPropertyStr(ctx, description, "code");
  JSValue module = evaluate_text(ctx, code, name, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
  JS_FreeValue(ctx, code);
  JS_FreeValue(ctx, name);
  if (JS_IsException(module)) return module;
  JSValue arguments[] = {JS_GetImportMeta(ctx, JS_VALUE_GET_PTR(module)),
                         JS_GetPropertyStr(ctx, description, "meta")};
  discard(ctx, builtin_call(runtime_of(ctx), "internal/esm", "fillMeta", 2, arguments));
  JS_FreeValue(ctx, arguments[0]);
  JS_FreeValue(ctx, arguments[1]);
  return module;
}

static char *resolve_import(JSContext *ctx, const char *importer, const char *specifier,
                            void *unused MAYBE_UNUSED) {
  JSValue arguments[] = {JS_NewString(ctx, specifier), JS_NewString(ctx, importer)};
  JSValue name = builtin_call(runtime_of(ctx), "internal/esm", "link", 2, arguments);
  const char *text = JS_IsException(name) ? NULL : JS_ToCString(ctx, name);
  char *copy = text ? js_strdup(ctx, text) : NULL;
  JS_FreeCString(ctx, text);
  JS_FreeValue(ctx, name);
  JS_FreeValue(ctx, arguments[0]);
  JS_FreeValue(ctx, arguments[1]);
  return copy;
}

static JSModuleDef *load_import(JSContext *ctx, const char *name, void *unused MAYBE_UNUSED) {
  JSValue key = JS_NewString(ctx, name);
  JSValue description = builtin_call(runtime_of(ctx), "internal/esm", "describe", 1, &key);
  JSValue module = JS_IsException(description) ? description : compile_module(ctx, description);
  JS_FreeValue(ctx, description);
  JS_FreeValue(ctx, key);
  JS_FreeValue(ctx, module);  // the context holds it too
  return JS_IsException(module) ? NULL : JS_VALUE_GET_PTR(module);
}

// Returns a promise of the engine's own, or throws if the module has failed already.
static NATIVE(evaluate_module) {
  JS_SetModuleLoaderFunc(JS_GetRuntime(ctx), resolve_import, load_import, NULL);
  JSValue module = compile_module(ctx, argv[0]);
  JSValue promise = JS_IsException(module) ? module : JS_EvalFunction(ctx, module);
  jobs_adopt_engine_jobs(runtime_of(ctx));
  if (JS_PromiseState(ctx, promise) != JS_PROMISE_REJECTED) return promise;
  JSValue error = JS_PromiseResult(ctx, promise);
  JS_FreeValue(ctx, promise);
  return JS_Throw(ctx, error);
}

static NATIVE(builtin_names) {
  JSValue names = JS_NewArray(ctx);
  for (uint32_t i = 0; BUILTIN_SCRIPTS[i].name; i++) {
    JS_DefinePropertyValueUint32(ctx, names, i, JS_NewString(ctx, BUILTIN_SCRIPTS[i].name),
                                 JS_PROP_C_W_E);
  }
  return names;
}

JSValue loader_binding(JSContext *ctx) {
  static const JSCFunctionListEntry ENTRIES[] = {
      JS_CFUNC_MAGIC_DEF("fileKind", 1, with_path, 0),
      JS_CFUNC_MAGIC_DEF("realPath", 1, with_path, 1),
      JS_CFUNC_MAGIC_DEF("readText", 1, with_path, 2),
      JS_CFUNC_MAGIC_DEF("release", 1, with_path, 3),
      JS_CFUNC_DEF("lower", 1, lower),
      JS_CFUNC_DEF("register", 1, register_unit),
      JS_CFUNC_DEF("evaluate", 2, evaluate),
      JS_CFUNC_DEF("evaluateModule", 1, evaluate_module),
      JS_CFUNC_DEF("builtinNames", 0, builtin_names),
      JS_PROP_INT32_DEF("SCRIPT", UNWAIT_SOURCE_SCRIPT, 0),
      JS_PROP_INT32_DEF("MODULE", UNWAIT_SOURCE_MODULE, 0),
  };
  return object_with(ctx, ENTRIES, COUNT_OF(ENTRIES));
}
