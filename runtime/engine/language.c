#include "engine/language.h"

#include "engine/builtins.h"
#include "engine/errors.h"
#include "loop/loop.h"
#include "promise/body.h"
#include "promise/helpers.h"

// Consumes `symbol`.
static JSAtom atom_from(JSContext *ctx, JSValue symbol) {
  JSAtom atom = JS_ValueToAtom(ctx, symbol);
  JS_FreeValue(ctx, symbol);
  return atom;
}

static JSValue call_with_text(JSContext *ctx, JSValueConst function, const char *text) {
  JSValue string = JS_NewString(ctx, text);
  JSValue result = JS_Call(ctx, function, JS_UNDEFINED, 1, &string);
  JS_FreeValue(ctx, string);
  return result;
}

static JSAtom define_symbol(JSContext *ctx, JSValueConst symbols, const char *description) {
  JSValue symbol = call_with_text(ctx, symbols, description);
  JS_DefinePropertyValueStr(ctx, symbols, strchr(description, '.') + 1, JS_DupValue(ctx, symbol),
                            0);
  return atom_from(ctx, symbol);
}

void atoms_install(Runtime *rt) {
  JSContext *ctx = rt->ctx;
  Atoms *atoms = &rt->atoms;
#define X(name) atoms->name = JS_NewAtom(ctx, #name);
  RUNTIME_ATOMS(X)
#undef X
  atoms->empty = JS_NewAtom(ctx, "");
  atoms->throw_ = JS_NewAtom(ctx, "throw");
  atoms->return_ = JS_NewAtom(ctx, "return");
  JSValue symbols = JS_GetPropertyStr(ctx, rt->intrinsics.global, "Symbol");
  JSValue registry = JS_GetPropertyStr(ctx, symbols, "for");
  atoms->iterator = atom_from(ctx, JS_GetPropertyStr(ctx, symbols, "iterator"));
  atoms->async_iterator = atom_from(ctx, JS_GetPropertyStr(ctx, symbols, "asyncIterator"));
  atoms->species = atom_from(ctx, JS_GetPropertyStr(ctx, symbols, "species"));
  atoms->to_string_tag = atom_from(ctx, JS_GetPropertyStr(ctx, symbols, "toStringTag"));
  atoms->dispose = define_symbol(ctx, symbols, "Symbol.dispose");
  atoms->async_dispose = define_symbol(ctx, symbols, "Symbol.asyncDispose");
  atoms->promisify = atom_from(ctx, call_with_text(ctx, registry, "nodejs.util.promisify.custom"));
  JS_FreeValue(ctx, registry);
  JS_FreeValue(ctx, symbols);
}

void atoms_free(Runtime *rt) {
  JSAtom atoms[sizeof(Atoms) / sizeof(JSAtom)];
  memcpy(atoms, &rt->atoms, sizeof atoms);
  for (int i = 0; i < COUNT_OF(atoms); i++) JS_FreeAtom(rt->ctx, atoms[i]);
}

static void define_forwarder(Runtime *rt, JSValueConst object, const Forwarder *forwarder) {
  define_hidden(rt->ctx, object, forwarder->name, forwarder_new(rt, forwarder));
}

static void replace_function_constructor(Runtime *rt) {
  static const Forwarder FUNCTION = {"internal/language", "makeFunction", "Function", 1, true};
  define_forwarder(rt, rt->intrinsics.global, &FUNCTION);
  JS_SetConstructor(rt->ctx, runtime_keep_global(rt, "Function"),
                    rt->intrinsics.function_prototype);
}

// A direct call needs the engine's own function, which is why the name and the property differ.
// A page's script could then not declare an `eval` of its own.
static void replace_eval(Runtime *rt) {
  static const char KEEP_NAME[] = "let eval = globalThis.eval";
  static const Forwarder EVAL = {"internal/language", "evaluate", "eval", 1, false};
  JS_FreeValue(rt->ctx, JS_Eval(rt->ctx, KEEP_NAME, sizeof KEEP_NAME - 1, "", 0));
  define_forwarder(rt, rt->intrinsics.global, &EVAL);
}

static void add_missing_methods(Runtime *rt) {
  static const Forwarder FROM_ASYNC = {"internal/language", "fromAsync", "fromAsync", 1, false};
  static const Forwarder DISPOSE = {"internal/language", "closeIterator", "[Symbol.dispose]", 0,
                                    false};
  JSContext *ctx = rt->ctx;
  define_forwarder(rt, runtime_keep_global(rt, "Array"), &FROM_ASYNC);
  JSValue iterators = JS_GetProperty(ctx, runtime_keep_global(rt, "Iterator"), rt->atoms.prototype);
  JS_DefinePropertyValue(ctx, iterators, rt->atoms.dispose, forwarder_new(rt, &DISPOSE),
                         PROP_HIDDEN);
  JS_FreeValue(ctx, iterators);
}

// Only code that was lowered with `trace_marks` calls these two.
static NATIVE(mark_throw) {
  HOOK(throws, (runtime_of(ctx), argv[0], JS_VALUE_GET_INT(argv[1])));
  return JS_DupValue(ctx, argv[0]);
}

static NATIVE(mark_await) {
  HOOK(module_will_await, (JS_VALUE_GET_INT(argv[1])));
  return JS_DupValue(ctx, argv[0]);
}

static void define_helpers(Runtime *rt) {
  static const Forwarder FORWARDED[] = {
      {"internal/esm", "dynamicImport", "import", 2, false},
      {"internal/esm", "awaitEntry", "entry", 1, false},
      {"internal/language", "indirect", "indirect", 1, false},
      {"internal/language", "lower", "lower", 1, false},
  };
  JSValue helpers = JS_NewObjectProto(rt->ctx, JS_NULL);
  bodies_install(rt, helpers);
  wrappers_install(rt, helpers);
  iterations_install(rt, helpers);
  define_hidden(rt->ctx, helpers, "caught",
                JS_NewCFunction(rt->ctx, error_restack_native, "caught", 1));
  if (HOOK_IS_SET(throws)) {
    define_hidden(rt->ctx, helpers, "thrown", JS_NewCFunction(rt->ctx, mark_throw, "thrown", 2));
    define_hidden(rt->ctx, helpers, "awaited", JS_NewCFunction(rt->ctx, mark_await, "awaited", 2));
  }
  for (int i = 0; i < COUNT_OF(FORWARDED); i++) define_forwarder(rt, helpers, &FORWARDED[i]);
  JS_DefinePropertyValueStr(rt->ctx, rt->intrinsics.global, "__unwait", helpers, 0);
}

void language_install(Runtime *rt) {
  replace_function_constructor(rt);
  if (!loop_model(rt)->is_page) replace_eval(rt);
  add_missing_methods(rt);
  define_helpers(rt);
}
