// The part of binding:handles that starts child processes.
#include "host/handle.h"

enum { STANDARD_STREAMS = 3 };

static void on_child_exit(uv_process_t *process, int64_t status, int signal) {
  Handle *handle = process->data;
  JSContext *ctx = handle->rt->ctx;
  handle_emit(handle, "exit", array_of(ctx, JS_NewInt64(ctx, status), JS_NewInt32(ctx, signal)));
  handle_close(handle);  // at once: its process id may now go to another, which `kill` must not hit
}

// From a new pipe, a descriptor to inherit, or undefined for none.
static uv_stdio_container_t stream_for_child(JSContext *ctx, JSValueConst value, int fd) {
  Handle *pipe = handle_of(value);
  if (pipe) {
    uv_stdio_flags direction = fd == 0 ? UV_READABLE_PIPE : UV_WRITABLE_PIPE;
    return (uv_stdio_container_t){UV_CREATE_PIPE | direction, {.stream = &pipe->uv.stream}};
  }
  if (!JS_IsNumber(value)) return (uv_stdio_container_t){.flags = UV_IGNORE};
  return (uv_stdio_container_t){UV_INHERIT_FD, {.fd = integer_of(ctx, value)}};
}

static NATIVE(spawn) {
  enum { ARGUMENTS, ENVIRONMENT, DIRECTORY, STREAMS, IS_DETACHED };
  uv_stdio_container_t streams[STANDARD_STREAMS];
  for (int fd = 0; fd < STANDARD_STREAMS; fd++) {
    JSValue value = JS_GetPropertyUint32(ctx, argv[STREAMS], fd);
    streams[fd] = stream_for_child(ctx, value, fd);
    JS_FreeValue(ctx, value);
  }
  uv_process_options_t options = {
      .exit_cb = on_child_exit,
      .args = strings_of(ctx, argv[ARGUMENTS]),
      .env = strings_of(ctx, argv[ENVIRONMENT]),
      .cwd = JS_IsString(argv[DIRECTORY]) ? JS_ToCString(ctx, argv[DIRECTORY]) : NULL,
      .flags = integer_of(ctx, argv[IS_DETACHED]) ? UV_PROCESS_DETACHED : 0,
      .stdio = streams,
      .stdio_count = STANDARD_STREAMS,
  };
  options.file = options.args[0];
  Handle *handle = handle_new(runtime_of(ctx));
  int status = uv_spawn(loop_uv(handle->rt), &handle->uv.process, &options);
  strings_free(ctx, options.args);
  strings_free(ctx, options.env);
  JS_FreeCString(ctx, options.cwd);
  if (status == 0) return JS_DupValue(ctx, handle->object);
  handle_close(handle);
  return JS_NewInt32(ctx, status);
}

HANDLE_METHOD(process_id) {
  return JS_NewInt32(ctx, handle->uv.process.pid);
}

HANDLE_METHOD(send_signal) {
  return JS_NewInt32(ctx, uv_process_kill(&handle->uv.process, integer_of(ctx, argv[0])));
}

void spawn_install(JSContext *ctx, JSValueConst binding, JSValueConst prototype) {
  static const JSCFunctionListEntry FUNCTIONS[] = {JS_CFUNC_DEF("spawn", 5, spawn)};
  static const JSCFunctionListEntry METHODS[] = {
      JS_CFUNC_DEF("pid", 0, process_id),
      JS_CFUNC_DEF("kill", 1, send_signal),
  };
  JS_SetPropertyFunctionList(ctx, binding, FUNCTIONS, COUNT_OF(FUNCTIONS));
  JS_SetPropertyFunctionList(ctx, prototype, METHODS, COUNT_OF(METHODS));
}
