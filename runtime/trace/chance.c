#include "trace/chance.h"

#include <fcntl.h>
#include <unistd.h>

#include "engine/builtins.h"
#include "loop/loop.h"
#include "trace/child.h"

static struct {
  Plan plan;  // what is left of it
  uint32_t choices, stall;
  bool is_random;
  unsigned short random_state[3];
} chance;

void chance_stall(uint32_t stall) {
  if (stall <= chance.stall) return;
  chance.stall = stall;
  child_send(MESSAGE_STALL, &stall, sizeof stall);
}

static uint32_t usual_of(const Alternative *alternatives, uint32_t count, uint32_t preferred) {
  for (uint32_t i = 0; i < count && alternatives[preferred].stall > chance.stall; i++) {
    if (alternatives[i].stall < alternatives[preferred].stall) preferred = i;
  }
  return preferred;
}

uint32_t choose(const Alternative *alternatives, uint32_t count, uint32_t preferred) {
  if (count == 1) return 0;
  uint32_t usual = usual_of(alternatives, count, preferred);
  Choice choice = {usual, usual, count};
  Plan *plan = &chance.plan;
  if (plan->count && plan->deviations->index == chance.choices) {
    if (plan->deviations->count == count) choice.taken = plan->deviations->alternative;
    plan->deviations++;
    plan->count--;
  }
  if (chance.choices++ <= MAX_CHOICES) {
    struct iovec parts[] = {{&choice, sizeof choice},
                            {(void *)alternatives, sizeof *alternatives * count}};
    child_send_parts(MESSAGE_CHOICE, parts, COUNT_OF(parts));
  }
  chance_stall(alternatives[choice.taken].stall);
  return choice.taken;
}

static NATIVE(seeded_random) {
  if (!chance.is_random) child_send(MESSAGE_RANDOM, NULL, 0);
  chance.is_random = true;
  return JS_NewFloat64(ctx, erand48(chance.random_state));
}

static void on_starting(Runtime *rt) {
  JSValue math = JS_GetPropertyStr(rt->ctx, rt->intrinsics.global, "Math");
  define_hidden(rt->ctx, math, "random", JS_NewCFunction(rt->ctx, seeded_random, "random", 0));
  JS_FreeValue(rt->ctx, math);
  chance_timers_install(rt);
  chance_tasks_install();
  describe_install(rt);
  child_load(rt);
}

static NATIVE(report_refusal) {
  const char *what = JS_ToCString(ctx, argv[0]);
  if (!what) return JS_EXCEPTION;
  Phrase text = phrase("%s (%s)", what, describe_place(current_place(runtime_of(ctx))).text);
  child_send(MESSAGE_REFUSAL, text.text, strlen(text.text) + 1);
  JS_FreeCString(ctx, what);
  return JS_UNDEFINED;
}

static void on_binding_made(Runtime *rt, const char *name, JSValueConst binding) {
  static const char *const OUTWARD[] = {"curl", "fs", "handles"};
  for (int i = 0; i < COUNT_OF(OUTWARD); i++) {
    if (strcmp(name, OUTWARD[i]) != 0) continue;
    chance_expect_io();
    JSValue arguments[] = {binding, JS_NewCFunction(rt->ctx, report_refusal, "", 1)};
    if (discard(rt->ctx, builtin_call(rt, "internal/guard", name, 2, arguments)) < 0) {
      loop_report_exception(rt);
      runtime_exit(EXIT_FAILURE);
    }
    JS_FreeValue(rt->ctx, arguments[1]);
  }
}

static bool on_output(Runtime *rt MAYBE_UNUSED, int fd, const char *bytes, size_t length) {
  if (fd != MESSAGE_STDOUT && fd != MESSAGE_STDERR) return false;
  child_relay_output();
  child_send(fd, bytes, length);
  return true;
}

static double planned_start_date(void) {
  return chance.plan.start_date;
}

static int planned_process_id(void) {
  return chance.plan.process_id;
}

// Neighbouring seeds must not give related numbers.
static void seed_random(uint32_t seed) {
  uint64_t mixed = seed * 0x9E3779B97F4A7C15U;
  mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
  mixed ^= mixed >> 27;
  memcpy(chance.random_state, &mixed, sizeof chance.random_state);
}

void chance_install(const Plan *plan) {
  chance.plan = *plan;
  seed_random(plan->seed);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  // With one thread, requests finish in the order in which they were made, in every run.
  setenv("UV_THREADPOOL_SIZE", "1", true);
  hooks = (Hooks){
      .starting = on_starting,
      .source_loaded = describe_note_source,
      .binding_made = on_binding_made,
      .takes_output = on_output,
      .start_date = planned_start_date,
      .process_id = planned_process_id,
  };
}
