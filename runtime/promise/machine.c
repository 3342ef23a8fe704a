#include "promise/machine.h"

#include "engine/errors.h"

// The states at which to enter `step` are plain properties, which the engine writes fastest.
typedef struct {
  JSValue step, self;
  int32_t resume;  // as last read
} Machine;

JSClassID machine_class;

static void visit(JSRuntime *engine, JSValueConst object, JS_MarkFunc *mark) {
  Machine *machine = JS_GetOpaque(object, machine_class);
  state_visit(mark, machine->resume);
  value_visit(engine, machine->step, mark);
  value_visit(engine, machine->self, mark);
}

static void finalize(JSRuntime *engine, JSValue object) {
  visit(engine, object, NULL);
  heap_free(JS_GetOpaque(object, machine_class));
}

JSValue machine_new(JSContext *ctx, JSValueConst step, JSValueConst self) {
  JSValue object = JS_NewObjectClass(ctx, (int)machine_class);
  Machine *machine = heap_alloc(sizeof *machine);
  *machine = (Machine){JS_DupValue(ctx, step), JS_DupValue(ctx, self), 1};
  JS_SetOpaque(object, machine);
  return object;
}

// 0 for none.
static int32_t read_state(Runtime *rt, JSValueConst object, JSAtom key) {
  JSValue state = JS_GetProperty(rt->ctx, object, key);
  JS_FreeValue(rt->ctx, state);
  return JS_VALUE_GET_TAG(state) == JS_TAG_INT ? JS_VALUE_GET_INT(state) : 0;
}

// What a `finally` state receives, and takes up again at its end. Consumes `value`.
static JSValue completion_new(Runtime *rt, bool thrown, JSValue value) {
  JSContext *ctx = rt->ctx;
  JSValue completion = JS_NewObject(ctx);
  JS_DefinePropertyValue(ctx, completion, rt->atoms.thrown, JS_NewBool(ctx, thrown), JS_PROP_C_W_E);
  JS_DefinePropertyValue(ctx, completion, rt->atoms.value, value, JS_PROP_C_W_E);
  return completion;
}

JSValue machine_resume(Runtime *rt, JSValueConst object, Verb verb, JSValueConst sent, bool *done) {
  JSContext *ctx = rt->ctx;
  Machine *machine = JS_GetOpaque(object, machine_class);
  JSValue value = JS_DupValue(ctx, sent);
  *done = false;
  for (;;) {
    int32_t finally = verb == VERB_NEXT ? 0 : read_state(rt, object, rt->atoms.onReturn);
    int32_t state = verb == VERB_NEXT ? machine->resume : finally;
    if (verb == VERB_THROW) state = read_state(rt, object, rt->atoms.onThrow);
    if (!state) break;
    if (state == finally) value = completion_new(rt, verb == VERB_THROW, value);
    JS_SetProperty(ctx, object, rt->atoms.resume, JS_NewInt32(ctx, 0));
    if (verb != VERB_NEXT) JS_SetProperty(ctx, object, rt->atoms.onThrow, JS_NewInt32(ctx, 0));
    JSValueConst arguments[] = {JS_NewInt32(ctx, state), value, object};
    JSValue result = JS_Call(ctx, machine->step, machine->self, COUNT_OF(arguments), arguments);
    JS_FreeValue(ctx, value);
    verb = JS_IsException(result) ? VERB_THROW : VERB_RETURN;
    value = verb == VERB_THROW ? JS_GetException(ctx) : result;
    if (verb == VERB_THROW) error_restack(rt, value);
    machine->resume = read_state(rt, object, rt->atoms.resume);
    if (verb == VERB_RETURN && machine->resume) return value;
  }
  *done = true;
  return verb == VERB_THROW ? JS_Throw(ctx, value) : value;
}

void machines_install(Runtime *rt) {
  static const JSClassDef CLASS = {"Machine", .finalizer = finalize, .gc_mark = visit};
  JSValueConst prototype = class_define(rt->ctx, &machine_class, &CLASS, NULL, 0);
  keep_shapes(rt->ctx, prototype, rt->atoms.resume, rt->atoms.onThrow, JS_PROP_C_W_E);
}
