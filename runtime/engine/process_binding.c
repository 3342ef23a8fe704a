// `binding:process`: the facts and system calls behind js/process.js.
#include <errno.h>
#include <limits.h>
#include <unistd.h>

#include "engine/builtins.h"
#include "loop/loop.h"

#ifdef __aarch64__
#define ARCHITECTURE "arm64"
#else
#define ARCHITECTURE "x64"
#endif

static JSValue strings_new(JSContext *ctx, char **strings, int count) {
  JSValue array = JS_NewArray(ctx);
  for (int i = 0; i != count && strings[i]; i++) {
    JS_DefinePropertyValueUint32(ctx, array, i, JS_NewString(ctx, strings[i]), JS_PROP_C_W_E);
  }
  return array;
}

static NATIVE(get_arguments) {
  const UnwaitProgram *program = runtime_of(ctx)->program;
  return strings_new(ctx, program->argv, program->argc);
}

static NATIVE(get_environment) {
  return strings_new(ctx, environ, -1);
}

static NATIVE(get_executable) {
  char path[PATH_MAX];
  size_t size = sizeof path;
  return JS_NewString(ctx, uv_exepath(path, &size) == 0 ? path : "unwait");
}

static NATIVE(get_directory) {
  char path[PATH_MAX];
  return getcwd(path, sizeof path) ? JS_NewString(ctx, path)
                                   : throw_errno(ctx, errno, "uv_cwd", NULL);
}

static NATIVE(change_directory) {
  const char *path = JS_ToCString(ctx, argv[0]);
  if (!path) return JS_EXCEPTION;
  JSValue result = chdir(path) == 0 ? JS_UNDEFINED : throw_errno(ctx, errno, "chdir", path);
  JS_FreeCString(ctx, path);
  return result;
}

static NATIVE(get_ids) {
  return pair_new(ctx, JS_NewInt32(ctx, HOOK_OR(getpid(), process_id, ())),
                  JS_NewInt32(ctx, getppid()));
}

static NATIVE(get_memory) {
  size_t resident = 0;
  uv_resident_set_memory(&resident);
  return pair_new(ctx, JS_NewInt64(ctx, (int64_t)resident),
                  JS_NewInt64(ctx, (int64_t)heap_bytes_in_use()));
}

static NATIVE(next_tick) {
  if (expect_callback(ctx, argv[0]) < 0) return JS_EXCEPTION;
  loop_post(runtime_of(ctx), PHASE_TICK, argv[0], argc - 1, argv + 1);
  return JS_UNDEFINED;
}

static NATIVE(exit_now) {
  int status;
  if (JS_ToInt32(ctx, &status, argv[0]) < 0) return JS_EXCEPTION;
  runtime_exit(status);
}

static NATIVE(set_idle_status) {
  return JS_ToInt32(ctx, &runtime_of(ctx)->idle_status, argv[0]) < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

JSValue process_binding(JSContext *ctx) {
  static const JSCFunctionListEntry ENTRIES[] = {
      JS_CFUNC_DEF("programArguments", 0, get_arguments),
      JS_CFUNC_DEF("environment", 0, get_environment),
      JS_CFUNC_DEF("executable", 0, get_executable),
      JS_CFUNC_DEF("cwd", 0, get_directory),
      JS_CFUNC_DEF("chdir", 1, change_directory),
      JS_CFUNC_DEF("ids", 0, get_ids),
      JS_CFUNC_DEF("memory", 0, get_memory),
      JS_CFUNC_DEF("nextTick", 1, next_tick),
      JS_CFUNC_DEF("exit", 1, exit_now),
      JS_CFUNC_DEF("setIdleStatus", 1, set_idle_status),
      JS_PROP_STRING_DEF("ARCHITECTURE", ARCHITECTURE, 0),
  };
  return object_with(ctx, ENTRIES, COUNT_OF(ENTRIES));
}
