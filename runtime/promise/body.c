#include "promise/body.h"

#include "promise/helpers.h"
#include "promise/machine.h"

typedef JSValue GeneratorNext(JSContext *ctx, JSValueConst generator, int argc, JSValueConst *argv,
                              int *done, int magic);

typedef struct Bodies {
  StopKind signal;  // set just before the `yield` that it describes
  uint32_t position;
  JSClassID generator_class, generator_function_class;
  JSValueConst generator_prototype;
  JSValueConst generator_methods[3];  // by Verb
  GeneratorNext *generator_next;
} Bodies;

// The call of a class of its own, which unlike a C function gets no frame and no stack check: that
// could throw between making a promise and awaiting it, and leave its rejection unhandled.
static JSValue helper_await(JSContext *ctx, JSValueConst function MAYBE_UNUSED,
                            JSValueConst self MAYBE_UNUSED, int argc, JSValueConst *argv,
                            int flags MAYBE_UNUSED) {
  Bodies *bodies = runtime_of(ctx)->bodies;
  JSValueConst position = argument(argc, argv, 1);
  bodies->signal = STOP_AWAIT;
  bodies->position = JS_VALUE_GET_TAG(position) == JS_TAG_INT ? JS_VALUE_GET_INT(position) : 0;
  return JS_DupValue(ctx, argument(argc, argv, 0));
}

// Only code that was lowered with `trace_marks` calls this.
static NATIVE(mark_yield) {
  runtime_of(ctx)->bodies->position = JS_VALUE_GET_INT(argv[1]);
  return JS_DupValue(ctx, argv[0]);
}

static NATIVE(helper_delegate) {
  JSValue iteration = iteration_new(runtime_of(ctx), argv[0]);
  if (!JS_IsException(iteration)) runtime_of(ctx)->bodies->signal = STOP_DELEGATE;
  return iteration;
}

static JSAtom verb_name(Runtime *rt, Verb verb) {
  if (verb == VERB_NEXT) return rt->atoms.next;
  return verb == VERB_THROW ? rt->atoms.throw_ : rt->atoms.return_;
}

// Consumes `result`.
static JSValue unpack(Runtime *rt, JSValue result, bool *done) {
  JSValue value = iterator_result_read(rt, result, done);
  JS_FreeValue(rt->ctx, result);
  return value;
}

static JSValue resume(Runtime *rt, JSValueConst body, Verb verb, JSValueConst value, bool *done) {
  JSContext *ctx = rt->ctx;
  const Bodies *bodies = rt->bodies;
  JSClassID class = class_id_of(body);
  if (class == machine_class) return machine_resume(rt, body, verb, value, done);
  if (class != bodies->generator_class) {
    return unpack(rt, JS_Invoke(ctx, body, verb_name(rt, verb), 1, &value), done);
  }
  if (verb != VERB_NEXT) {
    return unpack(rt, JS_Call(ctx, bodies->generator_methods[verb], body, 1, &value), done);
  }
  enum { GAVE_RESULT_OBJECT = 2 };
  int finished;
  JSValue produced = bodies->generator_next(ctx, body, 1, &value, &finished, 0);
  *done = finished;
  return finished == GAVE_RESULT_OBJECT ? unpack(rt, produced, done) : produced;
}

Stop body_resume(Runtime *rt, JSValueConst body, Verb verb, JSValueConst value) {
  bool done;
  JSValue produced = resume(rt, body, verb, value, &done);
  Bodies *bodies = rt->bodies;
  Stop stop = {produced, done ? STOP_RETURN : bodies->signal, bodies->position};
  bodies->signal = STOP_YIELD;
  bodies->position = 0;
  if (JS_IsException(produced)) return (Stop){JS_GetException(rt->ctx), STOP_THROW, 0};
  return stop;
}

// Bodies that share a prototype share a shape, which the engine then need not build for each.
void body_function_prepare(Runtime *rt, JSValueConst function) {
  if (class_id_of(function) != rt->bodies->generator_function_class) return;
  JS_SetProperty(rt->ctx, function, rt->atoms.prototype,
                 JS_DupValue(rt->ctx, rt->bodies->generator_prototype));
}

// The engine's `next` is a C function of a public type, which returns `done` apart from the value.
// To call it directly halves the cost of an `await`.
static GeneratorNext *c_function_of(JSValueConst next) {
  const struct {
    JSContext *realm;
    GeneratorNext *function;
  } *record = room_of(next);
  return record->function;
}

// The engine's header names neither its generators' classes nor their prototype.
static void study_generators(Runtime *rt, Bodies *bodies) {
  static const char SAMPLE[] = "(function* () {})";
  JSContext *ctx = rt->ctx;
  JSValueConst function = runtime_keep(rt, JS_Eval(ctx, SAMPLE, sizeof SAMPLE - 1, "", 0));
  JSValue kind = JS_GetPrototype(ctx, function);
  keep_shapes(ctx, kind, rt->atoms.length, rt->atoms.name, JS_PROP_CONFIGURABLE);
  bodies->generator_function_class = class_id_of(function);
  bodies->generator_prototype = runtime_keep(rt, JS_GetProperty(ctx, kind, rt->atoms.prototype));
  JS_FreeValue(ctx, kind);
  body_function_prepare(rt, function);
  JSValueConst sample = runtime_keep(rt, JS_Call(ctx, function, JS_UNDEFINED, 0, NULL));
  bodies->generator_class = class_id_of(sample);
  for (Verb verb = VERB_NEXT; verb <= VERB_RETURN; verb++) {
    JSValue method = JS_GetProperty(ctx, sample, verb_name(rt, verb));
    bodies->generator_methods[verb] = runtime_keep(rt, method);
  }
  bodies->generator_next = c_function_of(bodies->generator_methods[VERB_NEXT]);
}

void bodies_install(Runtime *rt, JSValueConst helpers) {
  static const JSClassDef AWAIT = {"Function", .call = helper_await};
  static JSClassID await_class;
  JSContext *ctx = rt->ctx;
  rt->bodies = heap_zeroed(sizeof(Bodies));
  study_generators(rt, rt->bodies);
  class_define(ctx, &await_class, &AWAIT, NULL, 0);
  define_hidden(ctx, helpers, "await", JS_NewObjectClass(ctx, (int)await_class));
  define_hidden(ctx, helpers, "delegate", JS_NewCFunction(ctx, helper_delegate, "delegate", 1));
  if (HOOK_IS_SET(throws))
    define_hidden(ctx, helpers, "yielded", JS_NewCFunction(ctx, mark_yield, "yielded", 2));
  machines_install(rt);
}

void bodies_free(Runtime *rt) {
  heap_free(rt->bodies);
}
