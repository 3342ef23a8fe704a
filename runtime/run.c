#include "engine/builtins.h"
#include "loop/loop.h"
#include "promise/jobs.h"

// An ES module starts from a job, so its promise jobs run before its ticks.
static int run_entry(Runtime *rt, const char *starter, int argc, JSValueConst *argv) {
  JSValue is_module = builtin_call(rt, "internal/loader", starter, argc, argv);
  for (int i = 0; i < argc; i++) JS_FreeValue(rt->ctx, argv[i]);
  if (JS_IsException(is_module)) {
    loop_report_exception(rt);
  } else if (JS_ToBool(rt->ctx, is_module)) {
    jobs_run(rt);
  }
  loop_drain(rt);
  int status = runtime_finish(rt);
  runtime_free(rt);
  return status;
}

int unwait_run(const UnwaitProgram *program, const UnwaitSettings *settings) {
  Runtime *rt = runtime_new(program, settings);
  JSValue arguments[] = {
      JS_NewString(rt->ctx, program->path),
      program->source ? JS_NewStringLen(rt->ctx, program->source, program->source_length)
                      : JS_UNDEFINED,
  };
  return run_entry(rt, "start", COUNT_OF(arguments), arguments);
}
