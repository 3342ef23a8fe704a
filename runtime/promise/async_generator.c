// Async generator objects: a queue of requests, served one at a time by a lowered body.
#include "engine/builtins.h"
#include "promise/body.h"
#include "promise/helpers.h"
#include "promise/promise.h"

typedef struct Request {
  struct Request *next;
  Verb verb;
  JSValue value, promise;
} Request;

// What to do with a value.
typedef enum {
  SEND_NEXT = VERB_NEXT,  // to the body, or to the iterator of its `yield*`
  SEND_THROW = VERB_THROW,
  SEND_RETURN = VERB_RETURN,
  ANSWER,  // the first request
  REFUSE,
  ABANDON_INNER,  // end the `yield*` with this error
  READ_INNER_STEP,
  READ_INNER_RETURN,
  LACK_THROW,
  SERVE,  // the first request; takes no value
  PAUSE,  // takes no value
} Action;

typedef struct {
  Action action;
  JSValue value;
} Step;

typedef struct {
  Ref body, function;
  Ref inner;  // the iteration of a `yield*` in progress
  Request *first, *last;
  Action on_value, on_error;  // of the `await` in progress
  bool started, finished;
} Generator;

static JSClassID generator_class;

static Generator *generator_of(JSValueConst object) {
  return JS_GetOpaque(object, generator_class);
}

bool is_async_generator(JSValueConst value) {
  return generator_of(value) != NULL;
}

JSValueConst async_generator_promise(Ref object, JSValueConst *function) {
  const Generator *generator = generator_of(ref_value(object));
  *function = ref_value(generator->function);
  return generator->first ? generator->first->promise : JS_UNDEFINED;
}

static void visit(JSRuntime *engine, JSValueConst object, JS_MarkFunc *mark) {
  Generator *generator = generator_of(object);
  state_visit(mark, generator->on_value, generator->on_error, generator->started,
              generator->finished);
  value_visit(engine, ref_value(generator->body), mark);
  value_visit(engine, ref_value(generator->function), mark);
  value_visit(engine, ref_value(generator->inner), mark);
  for (Request *request = generator->first, *next; request; request = next) {
    next = request->next;
    state_visit(mark, request->verb);
    value_visit(engine, request->value, mark);
    value_visit(engine, request->promise, mark);
    if (!mark) heap_free(request);
  }
}

static void finalize(JSRuntime *engine, JSValue object) {
  visit(engine, object, NULL);
  heap_free(generator_of(object));
}

// The functions that return a Step consume the value that they are given.

static Step caught(Runtime *rt, Action action) {
  return (Step){action, JS_GetException(rt->ctx)};
}

static Step await(Runtime *rt, JSValueConst object, JSValue value, uint32_t position,
                  Action on_value, Action on_error) {
  Reaction resume = {REACT_ASYNC_GENERATOR, .detail = position, .target = ref_new(object)};
  if (promise_await(rt, value, &resume) < 0) {
    reaction_free(rt->engine, &resume);
    return caught(rt, on_error);
  }
  generator_of(object)->on_value = on_value;
  generator_of(object)->on_error = on_error;
  return (Step){PAUSE, JS_UNDEFINED};
}

static void leave_inner(Runtime *rt, Generator *generator) {
  JSValue inner = ref_value(generator->inner);
  generator->inner = NULL;
  JS_FreeValue(rt->ctx, inner);
}

// The request stays in the queue while it is settled, because a getter of `then` may add another.
static Step settle(Runtime *rt, Generator *generator, bool refused, JSValue value) {
  Request *request = generator->first;
  if (refused) {
    promise_settle(rt, request->promise, true, value);
  } else {
    promise_resolve(rt, request->promise, iterator_result_new(rt->ctx, value, generator->finished));
  }
  generator->first = request->next;
  JS_FreeValue(rt->ctx, request->value);
  JS_FreeValue(rt->ctx, request->promise);
  heap_free(request);
  return (Step){generator->first ? SERVE : PAUSE, JS_UNDEFINED};
}

static Step serve(Runtime *rt, JSValueConst object, Generator *generator) {
  Verb verb = generator->first->verb;
  if (!generator->started && verb != VERB_NEXT) generator->finished = true;
  if (generator->started && !generator->finished) HOOK(generator_resumes, (rt, object));
  generator->started = true;
  if (generator->finished && verb == VERB_NEXT) return (Step){ANSWER, JS_UNDEFINED};
  JSValue value = JS_DupValue(rt->ctx, generator->first->value);
  if (verb != VERB_RETURN) return (Step){generator->finished ? REFUSE : (Action)verb, value};
  if (generator->finished) return await(rt, object, value, 0, ANSWER, REFUSE);
  return await(rt, object, value, 0, SEND_RETURN, SEND_THROW);
}

static Step send_to_body(Runtime *rt, JSValueConst object, Generator *generator, Step step) {
  Stop stop = body_resume(rt, ref_value(generator->body), (Verb)step.action, step.value);
  JS_FreeValue(rt->ctx, step.value);
  if (stop.kind == STOP_YIELD || stop.kind == STOP_DELEGATE)
    HOOK(generator_yields, (rt, object, stop.position));
  switch (stop.kind) {
    case STOP_YIELD: return await(rt, object, stop.value, 0, ANSWER, SEND_THROW);
    case STOP_AWAIT: return await(rt, object, stop.value, stop.position, SEND_NEXT, SEND_THROW);
    case STOP_DELEGATE:
      generator->inner = ref_take(stop.value);
      return (Step){SEND_NEXT, JS_UNDEFINED};
    default:
      generator->finished = true;
      return (Step){stop.kind == STOP_THROW ? REFUSE : ANSWER, stop.value};
  }
}

// An iterator that cannot take a `throw` is closed before the body hears of that.
static Step close_inner(Runtime *rt, JSValueConst object, Generator *generator) {
  const Iterator *inner = iteration_iterator(ref_value(generator->inner));
  JSValue result = iterator_send(rt, inner, VERB_RETURN, 0, NULL);
  if (JS_IsException(result)) return caught(rt, ABANDON_INNER);
  leave_inner(rt, generator);
  if (JS_IsUninitialized(result)) return (Step){LACK_THROW, JS_UNDEFINED};
  return await(rt, object, result, 0, LACK_THROW, SEND_THROW);
}

static Step send_to_inner(Runtime *rt, JSValueConst object, Generator *generator, Step step) {
  const Iterator *inner = iteration_iterator(ref_value(generator->inner));
  bool returning = step.action == SEND_RETURN;
  JSValue result = iterator_send(rt, inner, (Verb)step.action, 1, &step.value);
  if (JS_IsUninitialized(result) && returning) {
    leave_inner(rt, generator);
    return await(rt, object, step.value, 0, SEND_RETURN, SEND_THROW);
  }
  JS_FreeValue(rt->ctx, step.value);
  if (JS_IsException(result)) return caught(rt, ABANDON_INNER);
  if (JS_IsUninitialized(result)) return close_inner(rt, object, generator);
  return await(rt, object, result, 0, returning ? READ_INNER_RETURN : READ_INNER_STEP,
               ABANDON_INNER);
}

static Step read_inner(Runtime *rt, Generator *generator, Step step) {
  bool done;
  JSValue value = iterator_result_read(rt, step.value, &done);
  JS_FreeValue(rt->ctx, step.value);
  if (JS_IsException(value)) return caught(rt, ABANDON_INNER);
  if (!done) return (Step){ANSWER, value};
  leave_inner(rt, generator);
  return (Step){step.action == READ_INNER_RETURN ? SEND_RETURN : SEND_NEXT, value};
}

static Step take(Runtime *rt, JSValueConst object, Generator *generator, Step step) {
  switch (step.action) {
    case SERVE: return serve(rt, object, generator);
    case ANSWER:
      if (!generator->finished) HOOK(generator_pauses, (rt, object));
      return settle(rt, generator, false, step.value);
    case REFUSE: return settle(rt, generator, true, step.value);
    case READ_INNER_STEP:
    case READ_INNER_RETURN: return read_inner(rt, generator, step);
    case ABANDON_INNER: leave_inner(rt, generator); return (Step){SEND_THROW, step.value};
    case LACK_THROW:
      JS_FreeValue(rt->ctx, step.value);
      iterator_lacks_throw(rt);
      return caught(rt, SEND_THROW);
    default: return (generator->inner ? send_to_inner : send_to_body)(rt, object, generator, step);
  }
}

static void drive(Runtime *rt, JSValueConst object, Step step) {
  Generator *generator = generator_of(object);
  while (step.action != PAUSE) step = take(rt, object, generator, step);
}

void react_async_generator(Runtime *rt, Reaction *reaction, JSValueConst value) {
  JSValueConst object = ref_value(reaction->target);
  const Generator *generator = generator_of(object);
  Action action = reaction->rejected ? generator->on_error : generator->on_value;
  drive(rt, object, (Step){action, JS_DupValue(rt->ctx, value)});
}

// magic: the Verb.
static NATIVE_MAGIC(method_request) {
  Runtime *rt = runtime_of(ctx);
  Generator *generator = generator_of(self);
  JSValue promise = promise_new(rt);
  if (!generator) {
    promise_resolve(rt, promise, JS_ThrowTypeError(ctx, "the receiver is not an async generator"));
    return promise;
  }
  Request *request = heap_alloc(sizeof *request);
  *request = (Request){NULL, magic, JS_DupValue(ctx, argv[0]), JS_DupValue(ctx, promise)};
  *(generator->first ? &generator->last->next : &generator->first) = request;
  generator->last = request;
  if (generator->first == request) drive(rt, self, (Step){SERVE, JS_UNDEFINED});
  return promise;
}

JSValue async_generator_new(Runtime *rt, JSValueConst function, JSValue body, JSValueConst owner) {
  JSContext *ctx = rt->ctx;
  if (JS_IsException(body)) return body;
  JSValue object = prototype_for(ctx, owner, rt->intrinsics.async_generator_prototype);
  if (!JS_IsException(object)) {
    JSValue prototype = object;
    object = JS_NewObjectProtoClass(ctx, prototype, generator_class);
    JS_FreeValue(ctx, prototype);
    Generator *generator = heap_alloc(sizeof *generator);
    *generator = (Generator){.body = ref_new(body), .function = ref_new(function)};
    JS_SetOpaque(object, generator);
  }
  JS_FreeValue(ctx, body);
  return object;
}

static NATIVE(return_self) {
  return JS_DupValue(ctx, self);
}

void async_generators_install(Runtime *rt) {
  static const JSClassDef CLASS = {"AsyncGenerator", .finalizer = finalize, .gc_mark = visit};
  static const JSCFunctionListEntry METHODS[] = {
      JS_CFUNC_MAGIC_DEF("next", 1, method_request, VERB_NEXT),
      JS_CFUNC_MAGIC_DEF("return", 1, method_request, VERB_RETURN),
      JS_CFUNC_MAGIC_DEF("throw", 1, method_request, VERB_THROW),
      JS_PROP_STRING_DEF("[Symbol.toStringTag]", "AsyncGenerator", JS_PROP_CONFIGURABLE),
  };
  static const JSCFunctionListEntry INHERITED[] = {
      JS_CFUNC_DEF("[Symbol.asyncIterator]", 0, return_self),
  };
  static const Forwarder DISPOSE = {"internal/language", "closeAsyncIterator",
                                    "[Symbol.asyncDispose]", 0, false};
  JSContext *ctx = rt->ctx;
  keep_shapes(ctx, rt->intrinsics.object_prototype, rt->atoms.value, rt->atoms.done, JS_PROP_C_W_E);
  JSValue parent = object_with(ctx, INHERITED, COUNT_OF(INHERITED));
  JS_DefinePropertyValue(ctx, parent, rt->atoms.async_dispose, forwarder_new(rt, &DISPOSE),
                         PROP_HIDDEN);
  JSValueConst prototype = class_define(ctx, &generator_class, &CLASS, METHODS, COUNT_OF(METHODS));
  JS_SetPrototype(ctx, prototype, parent);
  JS_FreeValue(ctx, parent);
  rt->intrinsics.async_generator_prototype = prototype;
}
