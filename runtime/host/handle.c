// binding:handles: the life of a handle, and reading and writing on one.
#include "host/handle.h"

#include <fcntl.h>

enum { READ_SIZE = 64 * 1024 };

static JSClassID handle_class;

static void release(uv_handle_t *uv) {
  Handle *handle = uv->data;
  JS_SetOpaque(handle->object, NULL);
  JS_FreeValue(handle->rt->ctx, handle->object);
  JS_FreeValue(handle->rt->ctx, handle->listener);
  heap_free(handle);
}

Handle *handle_new(Runtime *rt) {
  Handle *handle = heap_alloc(sizeof *handle);
  *handle = (Handle){.owner = {release}, .rt = rt, .listener = JS_UNDEFINED};
  handle->uv.any.data = handle;
  handle->object = JS_NewObjectClass(rt->ctx, handle_class);
  JS_SetOpaque(handle->object, handle);
  return handle;
}

void handle_close(Handle *handle) {
  JS_SetOpaque(handle->object, NULL);
  uv_close(&handle->uv.any, release);
}

Handle *handle_of(JSValueConst object) {
  return JS_GetOpaque(object, handle_class);
}

void handle_emit(Handle *handle, const char *event, JSValue value) {
  JSContext *ctx = handle->rt->ctx;
  if (uv_is_closing(&handle->uv.any)) {
    JS_FreeValue(ctx, value);
  } else {
    post_event(handle->rt, handle->listener, JS_NewString(ctx, event), value);
  }
}

HANDLE_METHOD(set_listener) {
  JS_FreeValue(ctx, handle->listener);
  handle->listener = JS_DupValue(ctx, argv[0]);
  uv_handle_type type = handle->uv.any.type;
  loop_expect(handle->rt, argv[0],
              type == UV_PROCESS  ? "a process"
              : type == UV_SIGNAL ? "a signal"
                                  : "a socket");
  return JS_UNDEFINED;
}

HANDLE_METHOD(set_referenced) {
  (integer_of(ctx, argv[0]) ? uv_ref : uv_unref)(&handle->uv.any);
  return JS_UNDEFINED;
}

HANDLE_METHOD(get_descriptor) {
  uv_os_fd_t fd;
  int status = uv_fileno(&handle->uv.any, &fd);
  return JS_NewInt32(ctx, status < 0 ? status : fd);
}

HANDLE_METHOD(close_handle) {
  handle_close(handle);
  return JS_UNDEFINED;
}

// One buffer serves all streams, since `on_read` copies out of it at once.
static void lend_buffer(uv_handle_t *uv MAYBE_UNUSED, size_t hint MAYBE_UNUSED, uv_buf_t *buffer) {
  static char bytes[READ_SIZE];
  *buffer = uv_buf_init(bytes, sizeof bytes);
}

// One chunk a turn: JavaScript hears of it only later, and must be able to stop the next.
static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer) {
  if (length == 0) return;
  Handle *handle = stream->data;
  JSContext *ctx = handle->rt->ctx;
  uv_read_stop(stream);
  if (length > 0) {
    handle_emit(handle, "data", bytes_new(ctx, buffer->base, length));
  } else {
    handle_emit(handle, "end", JS_NewInt32(ctx, length == UV_EOF ? 0 : length));
  }
}

HANDLE_METHOD(set_reading) {
  uv_stream_t *stream = &handle->uv.stream;
  bool is_on = integer_of(ctx, argv[0]);
  int status = is_on ? uv_read_start(stream, lend_buffer, on_read) : uv_read_stop(stream);
  return JS_NewInt32(ctx, status == UV_EALREADY ? 0 : status);
}

typedef struct {
  uv_write_t uv;
  char bytes[];
} Write;

void handle_end_request(uv_stream_t *stream, void *request, const char *event, int status) {
  Handle *handle = stream->data;
  handle_emit(handle, event, JS_NewInt32(handle->rt->ctx, status));
  heap_free(request);
}

static void on_written(uv_write_t *request, int status) {
  handle_end_request(request->handle, request, "written", status);
}

// 0 if all is written, 1 if a "written" event will follow.
HANDLE_METHOD(write_bytes) {
  Bytes bytes = bytes_of(ctx, argv[0]);
  uv_buf_t buffer = uv_buf_init(bytes.data, bytes.length);
  int written = uv_try_write(&handle->uv.stream, &buffer, 1);
  if (written == UV_EAGAIN) written = 0;
  if (written < 0) return JS_NewInt32(ctx, written);
  size_t rest = bytes.length - written;
  if (rest == 0) return JS_NewInt32(ctx, 0);

  Write *request = heap_alloc(sizeof *request + rest);
  buffer = uv_buf_init(memcpy(request->bytes, bytes.data + written, rest), rest);
  int status = uv_write(&request->uv, &handle->uv.stream, &buffer, 1, on_written);
  if (status < 0) heap_free(request);
  return JS_NewInt32(ctx, status < 0 ? status : 1);
}

static void on_shutdown(uv_shutdown_t *request, int status) {
  handle_end_request(request->handle, request, "shutdown", status);
}

HANDLE_METHOD(shut_down) {
  uv_shutdown_t *request = heap_alloc(sizeof *request);
  int status = uv_shutdown(request, &handle->uv.stream, on_shutdown);
  if (status < 0) heap_free(request);
  return JS_NewInt32(ctx, status);
}

static NATIVE(new_pipe) {
  Handle *handle = handle_new(runtime_of(ctx));
  uv_pipe_init(loop_uv(handle->rt), &handle->uv.pipe, false);
  return JS_DupValue(ctx, handle->object);
}

// Undefined where standard input is a file, which cannot be polled.
static NATIVE(open_standard_input) {
  uv_handle_type type = uv_guess_handle(0);
  if (type != UV_TTY && type != UV_NAMED_PIPE && type != UV_TCP) return JS_UNDEFINED;
  Handle *handle = handle_new(runtime_of(ctx));
  uv_loop_t *loop = loop_uv(handle->rt);
  int flags = fcntl(0, F_GETFL);
  if (type != UV_TTY || uv_tty_init(loop, &handle->uv.tty, 0, true) < 0) {
    uv_pipe_init(loop, &handle->uv.pipe, false);
    uv_pipe_open(&handle->uv.pipe, 0);
  }
  // libuv has made it non-blocking, for every process that shares it. We need that only to read
  // twice without polling, which `on_read` never does.
  fcntl(0, F_SETFL, flags);
  return JS_DupValue(ctx, handle->object);
}

JSValue handles_binding(JSContext *ctx) {
  static const JSClassDef CLASS = {.class_name = "Handle"};
  static const JSCFunctionListEntry METHODS[] = {
      JS_CFUNC_DEF("setListener", 1, set_listener),
      JS_CFUNC_DEF("setReferenced", 1, set_referenced),
      JS_CFUNC_DEF("setReading", 1, set_reading),
      JS_CFUNC_DEF("write", 1, write_bytes),
      JS_CFUNC_DEF("shutDown", 0, shut_down),
      JS_CFUNC_DEF("descriptor", 0, get_descriptor),
      JS_CFUNC_DEF("close", 0, close_handle),
  };
  static const JSCFunctionListEntry FUNCTIONS[] = {
      JS_CFUNC_DEF("newPipe", 0, new_pipe),
      JS_CFUNC_DEF("openStandardInput", 0, open_standard_input),
  };
  JSValueConst prototype = class_define(ctx, &handle_class, &CLASS, METHODS, COUNT_OF(METHODS));
  JSValue binding = object_with(ctx, FUNCTIONS, COUNT_OF(FUNCTIONS));
  alerts_install(ctx, binding, prototype);
  sockets_install(ctx, binding, prototype);
  spawn_install(ctx, binding, prototype);
  return binding;
}
