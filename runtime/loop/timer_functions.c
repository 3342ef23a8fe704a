// setTimeout and its kin, and the objects that they return.
#include "engine/async_context.h"
#include "engine/builtins.h"
#include "loop/loop.h"
#include "loop/timers.h"

static JSClassID timeout_class, immediate_class;
static Pool timeouts, immediates;

static Timer *timer_of(JSValueConst value) {
  Timer *timer = JS_GetOpaque(value, timeout_class);
  return timer ? timer : JS_GetOpaque(value, immediate_class);
}

static inline void visit(JSRuntime *engine, JSValueConst object, JS_MarkFunc *mark) {
  Timer *timer = *(Timer **)room_of(object);
  state_visit(mark, timer != NULL);
  if (!timer) return;
  state_visit(mark, timer->kind, timer->delay, timer->id, timer->argc, timer->nesting,
              timer->referenced, timer->cleared);
  ref_visit(engine, timer->callback, mark);
  ref_visit(engine, timer->context, mark);
  for (int i = 0; i < timer->argc; i++) value_visit(engine, timer->argv[i], mark);
  if (!mark) heap_free(timer);
}

static void finalize(JSRuntime *engine, JSValue object) {
  visit(engine, object, NULL);
}

static int read_node_delay(Runtime *rt, JSValueConst value, int32_t *delay) {
  double milliseconds;
  if (JS_ToFloat64(rt->ctx, &milliseconds, value) < 0) return -1;
  HOOK(delay_given, (milliseconds));
  *delay = milliseconds >= 1 && milliseconds <= INT32_MAX ? (int32_t)milliseconds : 1;
  if (milliseconds > INT32_MAX) {
    loop_tell_host(rt, "timeoutOverflow", 1, (JSValue[]){JS_NewFloat64(rt->ctx, milliseconds)});
  }
  return 0;
}

static int read_delay(Runtime *rt, TimerKind kind, JSValueConst value, int32_t *delay) {
  if (kind == TIMER_IMMEDIATE) return *delay = 0;
  if (!loop_model(rt)->is_page) return read_node_delay(rt, value, delay);
  if (JS_ToInt32(rt->ctx, delay, value) < 0) return -1;
  int32_t shortest = kind == TIMER_INTERVAL;
  if (*delay < shortest) *delay = shortest;
  return 0;
}

// A page takes anything else for code.
static JSValue callback_from(Runtime *rt, JSValueConst value) {
  if (loop_model(rt)->is_page && !JS_IsFunction(rt->ctx, value)) {
    return builtin_call(rt, "internal/language", "evaluateLater", 1, &value);
  }
  return expect_callback(rt->ctx, value) < 0 ? JS_EXCEPTION : JS_DupValue(rt->ctx, value);
}

// magic: the TimerKind.
static NATIVE_MAGIC(set_timer) {
  Runtime *rt = runtime_of(ctx);
  JSValue callback = callback_from(rt, argv[0]);
  int32_t delay;
  if (JS_IsException(callback) || read_delay(rt, magic, argument(argc, argv, 1), &delay) < 0) {
    JS_FreeValue(ctx, callback);
    return JS_EXCEPTION;
  }
  int skipped = magic == TIMER_IMMEDIATE ? 1 : 2;
  int count = argc > skipped ? argc - skipped : 0;
  JSValue object = pool_take(ctx, magic == TIMER_IMMEDIATE ? &immediates : &timeouts);
  Timer *timer = heap_alloc(sizeof *timer + sizeof *argv * count);
  *timer = (Timer){.object = ref_take(object),
                   .callback = ref_take(callback),
                   .context = async_context_capture(rt),
                   .delay = delay,
                   .argc = count,
                   .kind = magic,
                   .referenced = true};
  for (int i = 0; i < count; i++) timer->argv[i] = JS_DupValue(ctx, argv[skipped + i]);
  JS_SetOpaque(object, timer);
  timer_start(rt, timer);
  if (!loop_model(rt)->is_page) return object;
  JSValue id = JS_NewInt32(ctx, timer_id(rt, timer));
  JS_FreeValue(ctx, object);
  return id;
}

static NATIVE(clear_timeout) {
  Runtime *rt = runtime_of(ctx);
  uint32_t id = 0;
  if (JS_IsNumber(argv[0]) || JS_IsString(argv[0])) JS_ToUint32(ctx, &id, argv[0]);
  JSValue object = id ? timer_find(rt, id) : JS_DupValue(ctx, argv[0]);
  Timer *timer = JS_GetOpaque(object, timeout_class);
  if (timer) timer_clear(rt, timer);
  JS_FreeValue(ctx, object);
  return JS_UNDEFINED;
}

static NATIVE(clear_immediate) {
  Timer *timer = JS_GetOpaque(argv[0], immediate_class);
  if (timer) timer_clear(runtime_of(ctx), timer);
  return JS_UNDEFINED;
}

typedef enum { REF, UNREF, HAS_REF, REFRESH, CLOSE, TO_NUMBER } Method;

static NATIVE_MAGIC(timer_method) {
  Runtime *rt = runtime_of(ctx);
  Timer *timer = timer_of(self);
  if (!timer) return JS_ThrowTypeError(ctx, "the receiver is not a timer");
  switch ((Method)magic) {
    case HAS_REF: return JS_NewBool(ctx, timer->referenced);
    case TO_NUMBER: return JS_NewInt32(ctx, timer_id(rt, timer));
    case CLOSE: timer_clear(rt, timer); break;
    case REFRESH:
      if (!timer->cleared) timer_start(rt, timer);
      break;
    default: timer_set_referenced(rt, timer, magic == REF);
  }
  return JS_DupValue(ctx, self);
}

static NATIVE(refuse_construction) {
  return JS_ThrowTypeError(ctx, "Illegal constructor");
}

static void define_timer_class(Runtime *rt, JSClassID *id, const char *name, int method_count) {
  static const JSCFunctionListEntry METHODS[] = {
      JS_CFUNC_MAGIC_DEF("ref", 0, timer_method, REF),
      JS_CFUNC_MAGIC_DEF("unref", 0, timer_method, UNREF),
      JS_CFUNC_MAGIC_DEF("hasRef", 0, timer_method, HAS_REF),
      JS_CFUNC_MAGIC_DEF("refresh", 0, timer_method, REFRESH),
      JS_CFUNC_MAGIC_DEF("close", 0, timer_method, CLOSE),
      JS_CFUNC_MAGIC_DEF("[Symbol.toPrimitive]", 0, timer_method, TO_NUMBER),
  };
  JSContext *ctx = rt->ctx;
  JSClassDef class = {name, .finalizer = finalize, .gc_mark = visit};
  JSValueConst prototype = class_define(ctx, id, &class, METHODS, method_count);
  JSValue dispose = JS_NewCFunctionMagic(ctx, timer_method, "", 0, JS_CFUNC_generic_magic, CLOSE);
  JS_DefinePropertyValue(ctx, prototype, rt->atoms.dispose, dispose, PROP_HIDDEN);
  JS_FreeValue(ctx, constructor_new(ctx, refuse_construction, name, 0, prototype));
}

// `promisified` is what util.promisify() gives for it, or NULL.
static void define_setter(Runtime *rt, const char *name, TimerKind kind,
                          const Forwarder *promisified) {
  JSContext *ctx = rt->ctx;
  int length = kind == TIMER_IMMEDIATE ? 1 : 2;
  JSValue function =
      JS_NewCFunctionMagic(ctx, set_timer, name, length, JS_CFUNC_generic_magic, kind);
  if (promisified) {
    JS_DefinePropertyValue(ctx, function, rt->atoms.promisify, forwarder_new(rt, promisified),
                           PROP_HIDDEN);
  }
  JS_SetPropertyStr(ctx, rt->intrinsics.global, name, function);
}

static void define_clearer(Runtime *rt, const char *name, JSCFunction *function) {
  JS_SetPropertyStr(rt->ctx, rt->intrinsics.global, name,
                    JS_NewCFunction(rt->ctx, function, name, 1));
}

void timer_functions_install(Runtime *rt) {
  static const Forwarder TIMEOUT = {"timers/promises", "setTimeout", "setTimeout", 2, false};
  static const Forwarder IMMEDIATE = {"timers/promises", "setImmediate", "setImmediate", 1, false};
  define_timer_class(rt, &timeout_class, "Timeout", TO_NUMBER + 1);
  define_timer_class(rt, &immediate_class, "Immediate", HAS_REF + 1);
  pool_open(rt->ctx, &timeouts, timeout_class, finalize);
  pool_open(rt->ctx, &immediates, immediate_class, finalize);
  define_setter(rt, "setTimeout", TIMER_TIMEOUT, &TIMEOUT);
  define_setter(rt, "setInterval", TIMER_INTERVAL, NULL);
  define_clearer(rt, "clearTimeout", clear_timeout);
  define_clearer(rt, "clearInterval", clear_timeout);
  if (loop_model(rt)->is_page) return;
  define_setter(rt, "setImmediate", TIMER_IMMEDIATE, &IMMEDIATE);
  define_clearer(rt, "clearImmediate", clear_immediate);
}
