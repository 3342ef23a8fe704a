#include "promise/machine.h"

typedef struct {
  JSValue step, self;
  int32_t states[3];  // where each Verb enters `step`, or 0: `resume`, `catch` and `finally`
} Machine;

JSClassID machine_class;

static void visit(JSRuntime *engine, JSValueConst object, JS_MarkFunc *mark) {
  Machine *machine = JS_GetOpaque(object, machine_class);
  value_visit(engine, machine->step, mark);
  value_visit(engine, machine->self, mark);
}

static void finalize(JSRuntime *engine, JSValue object) {
  visit(engine, object, NULL);
  heap_free(JS_GetOpaque(object, machine_class));
}

static NATIVE(helper_machine) {
  JSValue object = JS_NewObjectClass(ctx, (int)machine_class);
  Machine *machine = heap_alloc(sizeof *machine);
  *machine = (Machine){JS_DupValue(ctx, argv[0]), JS_DupValue(ctx, argv[1]), {1, 0, 0}};
  JS_SetOpaque(object, machine);
  return object;
}

static JSValue set_state(JSContext *ctx, JSValueConst self, JSValueConst state, int verb) {
  Machine *machine = JS_GetOpaque2(ctx, self, machine_class);
  if (!machine) return JS_EXCEPTION;
  machine->states[verb] = JS_VALUE_GET_INT(state);
  return JS_UNDEFINED;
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
  for (int32_t state; (state = machine->states[verb]);) {
    if (verb != VERB_NEXT && state == machine->states[VERB_RETURN]) {
      value = completion_new(rt, verb == VERB_THROW, value);
    }
    machine->states[VERB_NEXT] = 0;
    JSValueConst arguments[] = {JS_NewInt32(ctx, state), value, object};
    JSValue result = JS_Call(ctx, machine->step, machine->self, COUNT_OF(arguments), arguments);
    JS_FreeValue(ctx, value);
    verb = JS_IsException(result) ? VERB_THROW : VERB_RETURN;
    value = verb == VERB_THROW ? JS_GetException(ctx) : result;
    if (verb == VERB_RETURN && machine->states[VERB_NEXT]) return value;
  }
  *done = true;
  return verb == VERB_THROW ? JS_Throw(ctx, value) : value;
}

void machine_name(Runtime *rt, JSValueConst body, JSValueConst function) {
  const Machine *machine = JS_GetOpaque(body, machine_class);
  if (machine) copy_name(rt->ctx, function, machine->step);
}

// For the drivers that are written in JavaScript. magic: the Verb.
static NATIVE_MAGIC(method_resume) {
  if (!JS_GetOpaque2(ctx, self, machine_class)) return JS_EXCEPTION;
  bool done;
  JSValue value = machine_resume(runtime_of(ctx), self, magic, argv[0], &done);
  return JS_IsException(value) ? value : iterator_result_new(ctx, value, done);
}

void machines_install(Runtime *rt, JSValueConst helpers) {
  static const JSClassDef CLASS = {"Machine", .finalizer = finalize, .gc_mark = visit};
  static const JSCFunctionListEntry MEMBERS[] = {
      JS_CGETSET_MAGIC_DEF("resume", NULL, set_state, VERB_NEXT),
      JS_CGETSET_MAGIC_DEF("catch", NULL, set_state, VERB_THROW),
      JS_CGETSET_MAGIC_DEF("finally", NULL, set_state, VERB_RETURN),
      JS_CFUNC_MAGIC_DEF("next", 1, method_resume, VERB_NEXT),
      JS_CFUNC_MAGIC_DEF("throw", 1, method_resume, VERB_THROW),
      JS_CFUNC_MAGIC_DEF("return", 1, method_resume, VERB_RETURN),
  };
  class_define(rt->ctx, &machine_class, &CLASS, MEMBERS, COUNT_OF(MEMBERS));
  define_hidden(rt->ctx, helpers, "machine",
                JS_NewCFunction(rt->ctx, helper_machine, "machine", 2));
}
