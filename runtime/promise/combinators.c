// Promise.all, allSettled, any and race.
#include "promise/iterator.h"
#include "promise/promise.h"

typedef enum { ALL, ALL_SETTLED, ANY, RACE } Kind;

static const char *const NAMES[] = {"all", "allSettled", "any", "race"};

// One call of a combinator.
typedef struct {
  Kind kind;
  uint32_t remaining;  // elements not yet settled, and one more until all are known
  Capability capability;
  HeapList(JSValue) outcomes;  // JS_UNINITIALIZED until the element settles
} Combinator;

static JSClassID combinator_class;

static Combinator *combinator_of(JSValueConst object) {
  return JS_GetOpaque(object, combinator_class);
}

static void visit_values(JSRuntime *engine, JSValueConst object, JS_MarkFunc *mark) {
  Combinator *combinator = combinator_of(object);
  state_visit(mark, combinator->kind, combinator->remaining, combinator->outcomes.count);
  value_visit(engine, combinator->capability.promise, mark);
  value_visit(engine, combinator->capability.functions[0], mark);
  value_visit(engine, combinator->capability.functions[1], mark);
  for (uint32_t i = 0; i < combinator->outcomes.count; i++) {
    value_visit(engine, combinator->outcomes.items[i], mark);
  }
}

static void finalize(JSRuntime *engine, JSValue object) {
  visit_values(engine, object, NULL);
  heap_free(combinator_of(object)->outcomes.items);
  heap_free(combinator_of(object));
}

JSValueConst combinator_promise(Ref object, const char **name) {
  Combinator *combinator = combinator_of(ref_value(object));
  *name = NAMES[combinator->kind];
  return combinator->capability.promise;
}

// Whether such an outcome of one element is the outcome of the whole.
static bool is_decisive(Kind kind, bool rejected) {
  return kind == RACE || kind == (rejected ? ALL : ANY);
}

static JSValue aggregate_error_new(Runtime *rt, JSValue errors) {
  JSContext *ctx = rt->ctx;
  JSValue error = JS_NewError(ctx);
  JS_SetPrototype(ctx, error, rt->intrinsics.aggregate_error_prototype);
  define_hidden(ctx, error, "message", JS_NewString(ctx, "All promises were rejected"));
  define_hidden(ctx, error, "errors", errors);
  define_hidden(ctx, error, "stack",
                JS_NewString(ctx, "AggregateError: All promises were rejected"));
  return error;
}

// What the whole settles with when no element was decisive.
static JSValue collected(Runtime *rt, const Combinator *combinator) {
  JSValue array = JS_NewArray(rt->ctx);
  for (uint32_t i = 0; i < combinator->outcomes.count; i++) {
    JSValue outcome = JS_DupValue(rt->ctx, combinator->outcomes.items[i]);
    JS_DefinePropertyValueUint32(rt->ctx, array, i, outcome, JS_PROP_C_W_E);
  }
  return combinator->kind == ANY ? aggregate_error_new(rt, array) : array;
}

static JSValue settlement_new(JSContext *ctx, bool rejected, JSValueConst value) {
  JSValue settlement = JS_NewObject(ctx);
  JSValue status = JS_NewAtomString(ctx, rejected ? "rejected" : "fulfilled");
  JS_DefinePropertyValueStr(ctx, settlement, "status", status, JS_PROP_C_W_E);
  JS_DefinePropertyValueStr(ctx, settlement, rejected ? "reason" : "value", JS_DupValue(ctx, value),
                            JS_PROP_C_W_E);
  return settlement;
}

static int settle_element(Runtime *rt, Combinator *combinator, uint32_t index, bool rejected,
                          JSValueConst value) {
  const Capability *capability = &combinator->capability;
  if (is_decisive(combinator->kind, rejected)) {
    return capability_settle(rt, capability, rejected, JS_DupValue(rt->ctx, value));
  }
  if (!JS_IsUninitialized(combinator->outcomes.items[index])) return 0;
  JSValue outcome = combinator->kind == ALL_SETTLED ? settlement_new(rt->ctx, rejected, value)
                                                    : JS_DupValue(rt->ctx, value);
  combinator->outcomes.items[index] = outcome;
  if (--combinator->remaining) return 0;
  return capability_settle(rt, capability, combinator->kind == ANY, collected(rt, combinator));
}

void react_combinator(Runtime *rt, Reaction *reaction, JSValueConst value) {
  Combinator *combinator = combinator_of(ref_value(reaction->target));
  settle_element(rt, combinator, reaction->detail, reaction->rejected, value);
}

// data: the combinator and the element's index. magic: whether it handles rejection.
static NATIVE_CLOSURE(element_function) {
  uint32_t index = (uint32_t)JS_VALUE_GET_INT(data[1]);
  int status = settle_element(runtime_of(ctx), combinator_of(data[0]), index, magic, argv[0]);
  return status < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

static void make_handlers(Runtime *rt, JSValueConst object, uint32_t index, JSValue handlers[2]) {
  Combinator *combinator = combinator_of(object);
  JSValueConst data[] = {object, JS_NewInt32(rt->ctx, (int)index)};
  capability_need_functions(rt, &combinator->capability);
  for (int rejects = 0; rejects < 2; rejects++) {
    handlers[rejects] = is_decisive(combinator->kind, rejects)
                            ? JS_DupValue(rt->ctx, combinator->capability.functions[rejects])
                            : JS_NewCFunctionData(rt->ctx, element_function, 1, rejects, 2, data);
  }
}

// Does `element.then(...)`. When nothing can tell, it makes no handlers and no derived promise.
static int subscribe(Runtime *rt, JSValueConst object, JSValueConst element, uint32_t index) {
  JSContext *ctx = rt->ctx;
  JSValue then = JS_GetProperty(ctx, element, rt->atoms.then);
  if (JS_IsException(then)) return -1;
  bool is_ours = same_object(then, rt->intrinsics.promise_then) && promise_of(element);
  JSValue species = is_ours ? promise_species(rt, element) : JS_UNDEFINED;
  int status = JS_IsException(species) ? -1 : 0;
  if (same_object(species, rt->intrinsics.promise) &&
      JS_IsUndefined(combinator_of(object)->capability.functions[0])) {
    promise_react(rt, element,
                  (Reaction){REACT_COMBINATOR, .detail = index, .target = ref_new(object)});
  } else if (status == 0) {
    JSValue handlers[2];
    make_handlers(rt, object, index, handlers);
    status = discard(ctx, is_ours ? promise_then_using(rt, element, species, handlers)
                                  : JS_Call(ctx, then, element, 2, handlers));
    JS_FreeValue(ctx, handlers[0]);
    JS_FreeValue(ctx, handlers[1]);
  }
  JS_FreeValue(ctx, species);
  JS_FreeValue(ctx, then);
  return status;
}

// Consumes `item`.
static int add_element(Runtime *rt, JSValueConst object, JSValueConst constructor,
                       JSValueConst resolve, JSValue item) {
  Combinator *combinator = combinator_of(object);
  JSValue element = same_object(resolve, rt->intrinsics.promise_resolve)
                        ? promise_cast(rt, constructor, item)
                        : JS_Call(rt->ctx, resolve, constructor, 1, &item);
  JS_FreeValue(rt->ctx, item);
  if (JS_IsException(element)) return -1;
  heap_push(&combinator->outcomes, JS_UNINITIALIZED);
  combinator->remaining++;
  int status = subscribe(rt, object, element, combinator->outcomes.count - 1);
  JS_FreeValue(rt->ctx, element);
  return status;
}

static int add_elements(Runtime *rt, JSValueConst object, JSValueConst constructor,
                        JSValueConst resolve, JSValueConst iterable) {
  Iterator iterator;
  if (iterator_open(rt, iterable, &iterator) < 0) return -1;
  JSValue item;
  int status;
  while ((status = iterator_step(rt, &iterator, &item)) > 0) {
    if ((status = add_element(rt, object, constructor, resolve, item)) < 0) {
      iterator_close_on_error(rt, iterator.object);
      break;
    }
  }
  iterator_visit(rt->engine, &iterator, NULL);
  return status;
}

static int perform(Runtime *rt, JSValueConst object, JSValueConst constructor,
                   JSValueConst iterable) {
  JSContext *ctx = rt->ctx;
  JSValue resolve = JS_GetProperty(ctx, constructor, rt->atoms.resolve);
  if (JS_IsException(resolve)) return -1;
  int status = JS_IsFunction(ctx, resolve)
                   ? add_elements(rt, object, constructor, resolve, iterable)
                   : discard(ctx, JS_ThrowTypeError(ctx, "Promise.resolve is not a function"));
  JS_FreeValue(ctx, resolve);
  Combinator *combinator = combinator_of(object);
  if (status < 0 || combinator->kind == RACE || --combinator->remaining) return status;
  if (combinator->kind == ANY) return discard(ctx, JS_Throw(ctx, collected(rt, combinator)));
  return capability_settle(rt, &combinator->capability, false, collected(rt, combinator));
}

static NATIVE_MAGIC(combine) {
  Runtime *rt = runtime_of(ctx);
  Capability capability;
  if (capability_new(rt, self, &capability) < 0) return JS_EXCEPTION;
  JSValue object = JS_NewObjectClass(ctx, (int)combinator_class);
  Combinator *combinator = heap_alloc(sizeof *combinator);
  *combinator = (Combinator){.kind = magic, .remaining = 1, .capability = capability};
  JS_SetOpaque(object, combinator);
  int status = perform(rt, object, self, argv[0]);
  if (status < 0)
    status = capability_settle(rt, &combinator->capability, true, JS_GetException(ctx));
  JSValue promise = status < 0 ? JS_EXCEPTION : JS_DupValue(ctx, capability.promise);
  JS_FreeValue(ctx, object);
  return promise;
}

void combinators_install(Runtime *rt) {
  static const JSClassDef CLASS = {"Combinator", .finalizer = finalize, .gc_mark = visit_values};
  class_define(rt->ctx, &combinator_class, &CLASS, NULL, 0);
  for (int kind = 0; kind < COUNT_OF(NAMES); kind++) {
    define_hidden(
        rt->ctx, rt->intrinsics.promise, NAMES[kind],
        JS_NewCFunctionMagic(rt->ctx, combine, NAMES[kind], 1, JS_CFUNC_generic_magic, kind));
  }
}
