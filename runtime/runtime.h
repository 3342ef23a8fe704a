// The state of a running program, which all parts of the runtime share.
//
// Conventions are QuickJS's: JSValueConst is borrowed, JSValue is owned, and -1 or JS_EXCEPTION
// leaves an exception pending. Allocation never fails (see engine/heap.h).
#ifndef UNWAIT_RUNTIME_STATE_H
#define UNWAIT_RUNTIME_STATE_H

#include "engine/heap.h"
#include "engine/values.h"
#include "trace/hooks.h"
#include "unwait_runtime.h"

// clang-format off
#define RUNTIME_ATOMS(X)                                                                     \
  X(onThrow) X(constructor) X(done) X(fileName) X(onReturn) X(length) X(message) X(name)        \
  X(next) X(prototype) X(resolve) X(resume) X(stack) X(stackTraceLimit) X(then) X(thrown) X(value)
// clang-format on

typedef struct {
#define X(name) JSAtom name;
  RUNTIME_ATOMS(X)
#undef X
  JSAtom throw_, return_, empty;
  JSAtom iterator, async_iterator, species, to_string_tag, dispose, async_dispose,
      promisify;  // symbols
} Atoms;

// Values as they were before the program could change them. All are borrowed from `kept`.
typedef struct {
  JSValueConst global, object_prototype, function_prototype, aggregate_error_prototype,
      error_to_string, string_concat, to_well_formed, set_stack;
  JSValueConst error, engine_error;  // our `Error`, and the engine's, which records the frames
  JSValueConst promise, promise_prototype, promise_resolve, promise_then;
  JSValueConst async_function_prototype, async_generator_function_prototype;
  JSValueConst spawn_plain;  // the helper
  JSValueConst async_generator_prototype;
  JSValueConst modules;  // the built-in modules that are loaded, by name
} Intrinsics;

typedef struct Runtime {
  JSContext *ctx;
  JSRuntime *engine;
  UnwaitSettings settings;
  const UnwaitProgram *program;
  Atoms atoms;
  Intrinsics intrinsics;
  HeapList(JSValue) kept;
  Ref async_context;  // see engine/async_context.h
  struct Jobs *jobs;
  struct Bodies *bodies;
  struct Rejections *rejections;
  struct Loop *loop;
  struct Timers *timers;
  struct Units *units;
  int idle_status;  // the exit status if the loop runs dry and the program has set none
} Runtime;

static inline Runtime *runtime_of(JSContext *ctx) {
  return JS_GetContextOpaque(ctx);
}

// Consumes `value` and returns it borrowed, valid until the runtime ends.
JSValueConst runtime_keep(Runtime *rt, JSValue value);

// The present value of a global, kept likewise.
JSValueConst runtime_keep_global(Runtime *rt, const char *name);

// Ends the process at once.
_Noreturn void runtime_exit(int status);

// The runtime with its globals, before any of the program has run. It borrows `program`.
Runtime *runtime_new(const UnwaitProgram *program, const UnwaitSettings *settings);

// Calls a built-in `module.name(path, source)` for the program. An exception is an uncaught error.
JSValue call_with_program(Runtime *rt, const char *module, const char *name);

// Runs the event loop until the program is over, and returns its exit status.
int runtime_finish(Runtime *rt);

// Frees everything, but only when leaks are being checked: the process is about to end anyway.
void runtime_free(Runtime *rt);

// `path` may be NULL.
static inline void runtime_note_read(const Runtime *rt, const char *path) {
  if (path && rt->program->on_read) rt->program->on_read(path);
}

#endif
