// The state of one `for await` loop: `$iterate` of src/helpers/iteration.js, in C.
#include "promise/helpers.h"

typedef struct {
  Iterator iterator;
  JSValue value;
  bool in_body;
} Iteration;

static JSClassID iteration_class;

static void visit(JSRuntime *engine, JSValueConst object, JS_MarkFunc *mark) {
  Iteration *iteration = JS_GetOpaque(object, iteration_class);
  state_visit(mark, iteration->in_body, iteration->iterator.adapted);
  iterator_visit(engine, &iteration->iterator, mark);
  value_visit(engine, iteration->value, mark);
}

static void finalize(JSRuntime *engine, JSValue object) {
  visit(engine, object, NULL);
  heap_free(JS_GetOpaque(object, iteration_class));
}

JSValue iteration_new(Runtime *rt, JSValueConst iterable) {
  Iterator iterator;
  if (iterator_open_async(rt, iterable, &iterator) < 0) return JS_EXCEPTION;
  JSValue object = JS_NewObjectClass(rt->ctx, (int)iteration_class);
  Iteration *iteration = heap_alloc(sizeof *iteration);
  *iteration = (Iteration){iterator, JS_UNDEFINED, false};
  JS_SetOpaque(object, iteration);
  return object;
}

const Iterator *iteration_iterator(JSValueConst object) {
  return &((Iteration *)JS_GetOpaque(object, iteration_class))->iterator;
}

// Consumes `value`, and says whether there is one.
static JSValue store(JSContext *ctx, Iteration *iteration, JSValue value) {
  if (JS_IsException(value)) return value;
  if (JS_IsUninitialized(value)) return JS_FALSE;
  JSValue previous = iteration->value;
  iteration->value = value;
  JS_FreeValue(ctx, previous);
  return JS_TRUE;
}

static JSValue get_value(JSContext *ctx, JSValueConst self) {
  Iteration *iteration = JS_GetOpaque2(ctx, self, iteration_class);
  return iteration ? JS_DupValue(ctx, iteration->value) : JS_EXCEPTION;
}

static NATIVE(method_next) {
  Iteration *iteration = JS_GetOpaque2(ctx, self, iteration_class);
  if (!iteration) return JS_EXCEPTION;
  iteration->in_body = false;
  return iterator_send(runtime_of(ctx), &iteration->iterator, VERB_NEXT, 0, NULL);
}

static NATIVE(method_step) {
  Runtime *rt = runtime_of(ctx);
  Iteration *iteration = JS_GetOpaque2(ctx, self, iteration_class);
  int done = iteration ? iterator_result_done(rt, argv[0]) : -1;
  if (done) return done < 0 ? JS_EXCEPTION : JS_FALSE;
  JSValue value = JS_GetProperty(ctx, argv[0], rt->atoms.value);
  iteration->in_body = !JS_IsException(value);
  return store(ctx, iteration, value);
}

static NATIVE(method_close) {
  Iteration *iteration = JS_GetOpaque2(ctx, self, iteration_class);
  if (!iteration) return JS_EXCEPTION;
  if (!iteration->in_body) return JS_FALSE;
  iteration->in_body = false;
  JSValue result = iterator_send(runtime_of(ctx), &iteration->iterator, VERB_RETURN, 0, NULL);
  return store(ctx, iteration, result);
}

static NATIVE(method_closed) {
  return iterator_result_check(runtime_of(ctx), argv[0]) < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

static NATIVE(helper_iterate) {
  return iteration_new(runtime_of(ctx), argv[0]);
}

void iterations_install(Runtime *rt, JSValueConst helpers) {
  static const JSClassDef CLASS = {"Iteration", .finalizer = finalize, .gc_mark = visit};
  static const JSCFunctionListEntry METHODS[] = {
      JS_CGETSET_DEF("value", get_value, NULL), JS_CFUNC_DEF("next", 0, method_next),
      JS_CFUNC_DEF("step", 1, method_step),     JS_CFUNC_DEF("close", 0, method_close),
      JS_CFUNC_DEF("closed", 1, method_closed),
  };
  class_define(rt->ctx, &iteration_class, &CLASS, METHODS, COUNT_OF(METHODS));
  define_hidden(rt->ctx, helpers, "iterate",
                JS_NewCFunction(rt->ctx, helper_iterate, "iterate", 1));
}
