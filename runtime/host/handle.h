// A socket, a pipe, a child process, a signal or an alarm, as an object for JavaScript.
#ifndef UNWAIT_HOST_HANDLE_H
#define UNWAIT_HOST_HANDLE_H

#include "host/bindings.h"
#include "loop/loop.h"

// Lives until it is closed, or the runtime ends.
typedef struct {
  HandleOwner owner;
  union {
    uv_handle_t any;
    uv_stream_t stream;
    uv_tcp_t tcp;
    uv_pipe_t pipe;
    uv_tty_t tty;
    uv_process_t process;
    uv_signal_t signal;
    uv_timer_t timer;
  } uv;
  Runtime *rt;
  JSValue object;
  JSValue listener;  // gets an event's name and its value
} Handle;

// The caller initialises `uv`.
Handle *handle_new(Runtime *rt);
void handle_close(Handle *handle);

// NULL unless `object` is a handle that is still open.
Handle *handle_of(JSValueConst object);

// Posts an event. Consumes `value`.
void handle_emit(Handle *handle, const char *event, JSValue value);

// Posts an event with the status of a request on `stream`, and frees the request.
void handle_end_request(uv_stream_t *stream, void *request, const char *event, int status);

// Declares a method, which returns UV_EBADF once the handle is closed.
#define HANDLE_METHOD(name)                                                       \
  static JSValue name##_body(JSContext *ctx, Handle *handle, JSValueConst *argv); \
  static NATIVE(name) {                                                           \
    Handle *handle = handle_of(self);                                             \
    return handle ? name##_body(ctx, handle, argv) : JS_NewInt32(ctx, UV_EBADF);  \
  }                                                                               \
  static JSValue name##_body(JSContext *ctx MAYBE_UNUSED, Handle *handle,         \
                             JSValueConst *argv MAYBE_UNUSED)

// Each adds its functions to the binding, and its methods to the handles' prototype.
void alerts_install(JSContext *ctx, JSValueConst binding, JSValueConst prototype);
void sockets_install(JSContext *ctx, JSValueConst binding, JSValueConst prototype);
void spawn_install(JSContext *ctx, JSValueConst binding, JSValueConst prototype);

#endif
