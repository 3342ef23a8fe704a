#include "runtime.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "engine/async_context.h"
#include "engine/builtins.h"
#include "engine/errors.h"
#include "engine/language.h"
#include "engine/repairs.h"
#include "loop/clock.h"
#include "loop/loop.h"
#include "loop/timers.h"
#include "modules/top_level_await.h"
#include "modules/units.h"
#include "promise/body.h"
#include "promise/promise.h"
#include "promise/rejections.h"

JSValueConst runtime_keep(Runtime *rt, JSValue value) {
  heap_push(&rt->kept, value);
  return value;
}

JSValueConst runtime_keep_global(Runtime *rt, const char *name) {
  return runtime_keep(rt, JS_GetPropertyStr(rt->ctx, rt->intrinsics.global, name));
}

// exit() would wait for libuv's threads, one of which may be blocked in a read.
void runtime_exit(int status) {
  HOOK(exiting, ());
  fflush(NULL);
  _exit(status);
}

// The main thread's stack grows on demand up to its limit. The usual one allows half of Node's
// depth.
static size_t enlarge_stack(void) {
  const rlim_t wanted = 24 << 20;
  struct rlimit limit = {0};
  getrlimit(RLIMIT_STACK, &limit);
  if (limit.rlim_cur < wanted) {
    struct rlimit raised = {wanted < limit.rlim_max ? wanted : limit.rlim_max, limit.rlim_max};
    if (setrlimit(RLIMIT_STACK, &raised) == 0) limit = raised;
  }
  return limit.rlim_cur < wanted ? limit.rlim_cur : wanted;
}

// The usual soft limit of 1,024 descriptors is there for select(), which we do not use.
static void raise_descriptor_limit(void) {
  enum { ENOUGH = 1 << 20 };
  struct rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) < 0 || limit.rlim_cur >= ENOUGH) return;
  limit.rlim_cur = limit.rlim_max < ENOUGH ? limit.rlim_max : ENOUGH;
  setrlimit(RLIMIT_NOFILE, &limit);
}

static int on_interrupt_check(JSRuntime *engine, void *unused MAYBE_UNUSED) {
  clock_count_work();
  heap_relieve(engine);
  return 0;
}

static JSContext *context_new(const UnwaitSettings *settings) {
  JSRuntime *engine = heap_new_engine(settings->memory_limit);
  // The rest is for C code that runs at the engine's limit, such as the lowering.
  JS_SetMaxStackSize(engine, enlarge_stack() / 4 * 3);
  JS_SetInterruptHandler(engine, on_interrupt_check, NULL);
  return JS_NewContext(engine);
}

static void find_intrinsics(Runtime *rt) {
  JSContext *ctx = rt->ctx;
  JSValueConst global = rt->intrinsics.global = runtime_keep(rt, JS_GetGlobalObject(ctx));
  JSValue function = JS_GetPropertyStr(ctx, global, "Object");
  rt->intrinsics.function_prototype = runtime_keep(rt, JS_GetPrototype(ctx, function));
  rt->intrinsics.object_prototype =
      runtime_keep(rt, JS_GetPrototype(ctx, rt->intrinsics.function_prototype));
  JS_FreeValue(ctx, function);
  JSValueConst text = runtime_keep(rt, JS_NewString(ctx, ""));
  rt->intrinsics.string_concat = runtime_keep(rt, JS_GetPropertyStr(ctx, text, "concat"));
  rt->intrinsics.to_well_formed = runtime_keep(rt, JS_GetPropertyStr(ctx, text, "toWellFormed"));
  if (!loop_model(rt)->is_page) JS_SetPropertyStr(ctx, global, "global", JS_DupValue(ctx, global));
}

Runtime *runtime_new(const UnwaitProgram *program, const UnwaitSettings *settings) {
  signal(SIGPIPE, SIG_IGN);
  raise_descriptor_limit();
  clock_start(settings->virtual_time);
  JSContext *ctx = context_new(settings);
  Runtime *rt = heap_alloc(sizeof *rt);
  *rt = (Runtime){
      .ctx = ctx, .engine = JS_GetRuntime(ctx), .settings = *settings, .program = program};
  JS_SetContextOpaque(ctx, rt);
  hooks_attach(ctx);
  find_intrinsics(rt);
  atoms_install(rt);
  builtins_install(rt);
  units_install(rt);
  errors_install(rt);
  jobs_install(rt);
  rejections_install(rt);
  top_level_await_install(rt);
  promise_install(rt);
  repairs_install(rt);
  language_install(rt);
  loop_install(rt);
  timers_install(rt);
  builtins_keep_globals(rt);
  return rt;
}

// Nobody can be listening to a `process` that was never loaded.
static void tell_process(Runtime *rt, const char *event) {
  JSValue status = JS_NewInt32(rt->ctx, rt->idle_status);
  if (!loop_model(rt)->is_page && builtin_is_loaded(rt, "process"))
    loop_tell_host(rt, event, 1, &status);
}

int runtime_finish(Runtime *rt) {
  do {
    loop_run(rt);
    tell_process(rt, "beforeExit");
    loop_drain(rt);
  } while (loop_is_alive(rt));
  HOOK(loop_ran_dry, (rt));
  if (rt->idle_status) fputs("unwait: warning: a top-level `await` never finished\n", stderr);
  tell_process(rt, "exit");
  jobs_run(rt);
  tell_process(rt, "settleStatus");
  return rt->idle_status;
}

static bool checks_leaks(void) {
#ifdef __SANITIZE_ADDRESS__
  return true;
#else
  return getenv("UNWAIT_CHECK_LEAKS") != NULL;
#endif
}

void runtime_free(Runtime *rt) {
  if (!checks_leaks() || HOOK_IS_SET(starting)) return;  // hooks keep what they hold
  pools_close(rt->engine);
  weak_targets_release(rt);
  async_context_leave(rt, NULL);
  loop_free(rt);
  timers_free(rt);
  jobs_free(rt);
  rejections_free(rt);
  bodies_free(rt);
  units_free(rt);
  atoms_free(rt);
  for (uint32_t i = 0; i < rt->kept.count; i++) JS_FreeValue(rt->ctx, rt->kept.items[i]);
  heap_free(rt->kept.items);
  JS_FreeContext(rt->ctx);
  JS_FreeRuntime(rt->engine);  // aborts if an object is left
  heap_free(rt);
  if (heap_bytes_in_use() == 0) return;
  fprintf(stderr, "unwait: %zu bytes were leaked\n", heap_bytes_in_use());
  abort();
}
