// `binding:core`: what built-in modules may ask of the loop and of our promises.
#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "engine/builtins.h"
#include "engine/errors.h"
#include "loop/clock.h"
#include "loop/loop.h"
#include "promise/helpers.h"
#include "promise/promise.h"

// Returns 0 or an errno value. Another process may have made the descriptor non-blocking.
static int write_whole(int fd, const char *bytes, size_t length) {
  while (length) {
    ssize_t written = write(fd, bytes, length);
    if (written >= 0) {
      bytes += written;
      length -= (size_t)written;
    } else if (errno == EAGAIN) {
      poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

// False if the reader is gone.
static JSValue write_bytes(JSContext *ctx, JSValueConst descriptor, const char *bytes,
                           size_t length) {
  int fd;
  if (!bytes || JS_ToInt32(ctx, &fd, descriptor) < 0) return JS_EXCEPTION;
  if (HOOK_OR(false, takes_output, (runtime_of(ctx), fd, bytes, length))) return JS_TRUE;
  int error = write_whole(fd, bytes, length);
  if (error == EPIPE) return JS_FALSE;
  return error && fd != STDERR_FILENO ? throw_errno(ctx, error, "write", NULL) : JS_TRUE;
}

static NATIVE(core_write) {
  size_t offset, length, total;
  if (JS_IsString(argv[1])) {
    JSValue whole = JS_Call(ctx, runtime_of(ctx)->intrinsics.to_well_formed, argv[1], 0, NULL);
    if (JS_IsException(whole)) return whole;
    const char *text = JS_ToCStringLen(ctx, &length, whole);
    JS_FreeValue(ctx, whole);
    JSValue result = write_bytes(ctx, argv[0], text, length);
    JS_FreeCString(ctx, text);
    return result;
  }
  JSValue buffer = JS_GetTypedArrayBuffer(ctx, argv[1], &offset, &length, NULL);
  if (JS_IsException(buffer)) return buffer;
  const char *bytes = (const char *)JS_GetArrayBuffer(ctx, &total, buffer);
  JSValue result = write_bytes(ctx, argv[0], bytes ? bytes + offset : NULL, length);
  JS_FreeValue(ctx, buffer);
  return result;
}

static NATIVE(core_is_terminal) {
  int fd;
  return JS_ToInt32(ctx, &fd, argv[0]) < 0 ? JS_EXCEPTION : JS_NewBool(ctx, isatty(fd));
}

static NATIVE(core_now) {
  return JS_NewFloat64(ctx, clock_read());
}

static NATIVE(core_post) {
  uint32_t phase;
  if (JS_ToUint32(ctx, &phase, argv[0]) < 0 || expect_callback(ctx, argv[1]) < 0)
    return JS_EXCEPTION;
  if (phase >= PHASE_COUNT) return JS_ThrowRangeError(ctx, "no such phase");
  loop_post(runtime_of(ctx), phase, argv[1], argc - 2, argv + 2);
  return JS_UNDEFINED;
}

static NATIVE(core_checkpoint) {
  loop_drain(runtime_of(ctx));
  return JS_UNDEFINED;
}

static NATIVE(core_report_uncaught) {
  JS_Throw(ctx, JS_DupValue(ctx, argv[0]));
  loop_report_exception(runtime_of(ctx));
  return JS_UNDEFINED;
}

static NATIVE(core_count_as_uncaught) {
  HOOK(host_answered, (false));
  return JS_UNDEFINED;
}

static NATIVE(core_note_listener) {
  HOOK(listener_added, (runtime_of(ctx), argv[0], argv[1]));
  return JS_UNDEFINED;
}

static NATIVE(core_note_question) {
  HOOK(user_asked, (argv[0]));
  return JS_UNDEFINED;
}

static NATIVE(core_promise_state) {
  static const char *const STATES[] = {"pending", "fulfilled", "rejected"};
  const Promise *promise = promise_of(argv[0]);
  if (!promise) return JS_UNDEFINED;
  JSValue state = JS_NewString(ctx, STATES[promise->state]);
  JSValue pair = pair_new(ctx, state, promise->state ? promise->result : JS_UNDEFINED);
  JS_FreeValue(ctx, state);
  return pair;
}

static NATIVE(core_is_async_generator) {
  return JS_NewBool(ctx, is_async_generator(argv[0]));
}

static NATIVE(core_is_other_models_global) {
  const char *name = JS_ToCString(ctx, argv[0]);
  if (!name) return JS_EXCEPTION;
  int other = loop_model(runtime_of(ctx))->is_page ? MODELS_NODE : MODELS_BROWSER;
  bool is_others = lazy_global_models(name) == other;
  JS_FreeCString(ctx, name);
  return JS_NewBool(ctx, is_others);
}

JSValue core_binding(JSContext *ctx) {
  static const JSCFunctionListEntry ENTRIES[] = {
      JS_CFUNC_DEF("write", 2, core_write),
      JS_CFUNC_DEF("isTerminal", 1, core_is_terminal),
      JS_CFUNC_DEF("now", 0, core_now),
      JS_CFUNC_DEF("post", 2, core_post),
      JS_CFUNC_DEF("checkpoint", 0, core_checkpoint),
      JS_CFUNC_DEF("reportUncaught", 1, core_report_uncaught),
      JS_CFUNC_DEF("countAsUncaught", 0, core_count_as_uncaught),
      JS_CFUNC_DEF("noteListener", 2, core_note_listener),
      JS_CFUNC_DEF("noteQuestion", 1, core_note_question),
      JS_CFUNC_DEF("promiseState", 1, core_promise_state),
      JS_CFUNC_DEF("isAsyncGenerator", 1, core_is_async_generator),
      JS_CFUNC_DEF("restack", 1, error_restack_native),
      JS_CFUNC_DEF("isOtherModelsGlobal", 1, core_is_other_models_global),
      JS_PROP_INT32_DEF("PENDING", PHASE_PENDING, 0),
      JS_PROP_INT32_DEF("POLL", PHASE_POLL, 0),
      JS_PROP_INT32_DEF("CLOSE", PHASE_CLOSE, 0),
      JS_PROP_INT32_DEF("FRAME", PHASE_FRAME, 0),
  };
  JSValue binding = object_with(ctx, ENTRIES, COUNT_OF(ENTRIES));
  define_hidden(ctx, binding, "model", JS_NewString(ctx, loop_model(runtime_of(ctx))->name));
  return binding;
}
