// The part of binding:handles that hears of things from outside: signals, and real time passing.
#include "host/handle.h"

static void on_signal(uv_signal_t *watcher, int number) {
  Handle *handle = watcher->data;
  handle_emit(handle, "signal", JS_NewInt32(handle->rt->ctx, number));
}

static NATIVE(watch_signal) {
  Handle *handle = handle_new(runtime_of(ctx));
  uv_signal_init(loop_uv(handle->rt), &handle->uv.signal);
  int status = uv_signal_start(&handle->uv.signal, on_signal, integer_of(ctx, argv[0]));
  if (status == 0) return JS_DupValue(ctx, handle->object);
  handle_close(handle);
  return JS_NewInt32(ctx, status);
}

static NATIVE(send_signal) {
  return JS_NewInt32(ctx, uv_kill(integer_of(ctx, argv[0]), integer_of(ctx, argv[1])));
}

// The program's timers may be virtual, and a peer must not be timed out by a jump of that clock.
static NATIVE(new_alarm) {
  Handle *handle = handle_new(runtime_of(ctx));
  uv_timer_init(loop_uv(handle->rt), &handle->uv.timer);
  uv_unref(&handle->uv.any);
  handle->listener = JS_DupValue(ctx, argv[0]);
  return JS_DupValue(ctx, handle->object);
}

static void on_alarm(uv_timer_t *timer) {
  handle_emit(timer->data, "alarm", JS_UNDEFINED);
}

HANDLE_METHOD(set_alarm) {
  int64_t milliseconds = integer_of(ctx, argv[0]);
  uv_timer_stop(&handle->uv.timer);
  if (milliseconds <= 0) return JS_UNDEFINED;
  uv_update_time(handle->uv.any.loop);
  uv_timer_start(&handle->uv.timer, on_alarm, milliseconds, 0);
  return JS_UNDEFINED;
}

void alerts_install(JSContext *ctx, JSValueConst binding, JSValueConst prototype) {
  static const JSCFunctionListEntry FUNCTIONS[] = {
      JS_CFUNC_DEF("watchSignal", 1, watch_signal),
      JS_CFUNC_DEF("kill", 2, send_signal),
      JS_CFUNC_DEF("newAlarm", 1, new_alarm),
  };
  static const JSCFunctionListEntry METHODS[] = {JS_CFUNC_DEF("setAlarm", 1, set_alarm)};
  JS_SetPropertyFunctionList(ctx, binding, FUNCTIONS, COUNT_OF(FUNCTIONS));
  JS_SetPropertyFunctionList(ctx, prototype, METHODS, COUNT_OF(METHODS));
}
