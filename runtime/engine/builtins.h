// Built-in modules: JavaScript that was compiled into the binary, and bindings written in C. Each
// is loaded on first use.
#ifndef UNWAIT_RUNTIME_BUILTINS_H
#define UNWAIT_RUNTIME_BUILTINS_H

#include "runtime.h"

// The build makes this table from js/ and host/js/. Like the other tables, it ends with zeroes.
typedef struct {
  const char *name;
  const uint8_t *bytecode;
  size_t size;
} BuiltinScript;

extern const BuiltinScript BUILTIN_SCRIPTS[];

// What `require("binding:name")` gives.
typedef struct {
  const char *name;
  JSValue (*create)(JSContext *ctx);
} Binding;

enum { MODELS_NODE = 1, MODELS_BROWSER = 2, MODELS_ALL = 3 };

// A global whose module is loaded when it is first read.
typedef struct {
  const char *name;
  const char *module;
  const char *export_name;  // NULL for the module itself
  int models;
} LazyGlobal;

// In host/registry.c.
extern const Binding HOST_BINDINGS[];
extern const LazyGlobal HOST_GLOBALS[];

// A function that loads a module and calls its export. As a constructor it passes new.target, or
// undefined, for `this`.
typedef struct {
  const char *module;
  const char *export_name;
  const char *name;
  int length;
  bool is_constructor;
} Forwarder;

JSValue core_binding(JSContext *ctx);
JSValue process_binding(JSContext *ctx);
JSValue loader_binding(JSContext *ctx);

void builtins_install(Runtime *rt);

// Call once the language's globals are all installed, and before any module is loaded.
void builtins_keep_globals(Runtime *rt);

bool builtin_is_loaded(Runtime *rt, const char *name);

JSValue builtin_call(Runtime *rt, const char *module, const char *export_name, int argc,
                     JSValueConst *argv);

// `forwarder` must be static.
JSValue forwarder_new(Runtime *rt, const Forwarder *forwarder);

// The models that have this lazy global, or 0.
int lazy_global_models(const char *name);

#endif
