// The outside world. trace/js/internal/guard.js restricts each binding that leads there, and puts
// an overlay on the files; this is what it gets from the explorer.
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/builtins.h"
#include "loop/clock.h"
#include "loop/loop.h"
#include "trace/chance.h"
#include "trace/child.h"
#include "trace/operations.h"

static Phrase phrase_of(JSContext *ctx, JSValueConst value) {
  const char *text = JS_ToCString(ctx, value);
  Phrase result = phrase("%s", text ? text : "");
  JS_FreeCString(ctx, text);
  return result;
}

static NATIVE(report_refusal) {
  Phrase text = phrase("%s (%s)", phrase_of(ctx, argv[0]).text,
                       describe_place(current_place(runtime_of(ctx))).text);
  child_send(MESSAGE_REFUSAL, text.text, strlen(text.text) + 1);
  return JS_UNDEFINED;
}

static NATIVE(hold_operation) {
  loop_expect(runtime_of(ctx), argv[0], phrase_of(ctx, argv[1]).text);
  chance_hold(runtime_of(ctx), argv[0], 0, NULL);
  return JS_UNDEFINED;
}

static NATIVE(gets_ahead) {
  Phrase name = chance_describe_operation(operation_of(runtime_of(ctx), argv[0]));
  Phrase deed = phrase_of(ctx, argv[1]), rival_deed = phrase_of(ctx, argv[2]);
  Alternative orders[2] = {0};
  for (int is_ahead = 0; is_ahead < 2; is_ahead++) {
    orders[is_ahead].name = phrase("%s %s it %s another call %s it", name.text, deed.text,
                                   is_ahead ? "before" : "after", rival_deed.text);
  }
  return JS_NewBool(ctx, choose(orders, 2, false));
}

// Unlike Date.now(), this does not count as the program reading the clock.
static NATIVE(peek_at_date) {
  return JS_NewFloat64(ctx, hooks.start_date() + floor(clock_peek()));
}

static JSValue explorer_new(JSContext *ctx) {
  static const JSCFunctionListEntry FUNCTIONS[] = {
      JS_CFUNC_DEF("report", 1, report_refusal),
      JS_CFUNC_DEF("hold", 2, hold_operation),
      JS_CFUNC_DEF("getsAhead", 3, gets_ahead),
      JS_CFUNC_DEF("date", 0, peek_at_date),
  };
  JSValue explorer = object_with(ctx, FUNCTIONS, COUNT_OF(FUNCTIONS));
  mode_t mask = umask(0);
  umask(mask);
  define_hidden(ctx, explorer, "umask", JS_NewUint32(ctx, mask));
  define_hidden(ctx, explorer, "uid", JS_NewUint32(ctx, geteuid()));
  define_hidden(ctx, explorer, "gid", JS_NewUint32(ctx, getegid()));
  return explorer;
}

void chance_guard_binding(Runtime *rt, const char *name, JSValueConst binding) {
  bool has_real_io = strcmp(name, "curl") == 0 || strcmp(name, "handles") == 0;
  if (has_real_io) chance_expect_io();
  bool is_covered = has_real_io || strcmp(name, "fs") == 0 || strcmp(name, "process") == 0 ||
                    strcmp(name, "crypto") == 0;
  if (!is_covered) return;
  JSValue arguments[] = {binding, explorer_new(rt->ctx)};
  if (discard(rt->ctx, builtin_call(rt, "internal/guard", name, 2, arguments)) < 0) {
    loop_report_exception(rt);
    runtime_exit(EXIT_FAILURE);
  }
  JS_FreeValue(rt->ctx, arguments[1]);
}
