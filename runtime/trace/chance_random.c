// Math.random follows the plan. The run reports its draws and its timers, from which the search
// learns which draws are delays: see delays.h.
#include <math.h>

#include "trace/chance.h"
#include "trace/child.h"
#include "trace/digest.h"

static struct {
  const Plan *plan;
  unsigned short state[3];
  uint32_t draws, followed, timer_reports;
  double given_delay;  // of the timer that is being set, or NAN
} dice;

static NATIVE(draw) {
  Runtime *rt = runtime_of(ctx);
  const Draws *planned = &dice.plan->draws;
  uint32_t index = dice.draws++;
  double value = erand48(dice.state);
  if (dice.followed < planned->count && planned->items[dice.followed].index == index) {
    value = (planned->items[dice.followed++].step + 0.5) / DRAW_STEPS;
    chance_depart(phrase("call %u of Math.random (%s) gives %.3f", index + 1,
                         describe_place(current_place(rt)).text, floor(value * 1e3) / 1e3));
  }
  if (index <= MAX_DRAW_REPORTS) {
    UnwaitSite place;
    child_send(MESSAGE_DRAW, &(DrawReport){value, chance_caller(rt, &place)}, sizeof(DrawReport));
  }
  return JS_NewFloat64(ctx, value);
}

static void on_delay_given(double milliseconds) {
  dice.given_delay = milliseconds;
}

void chance_report_timer(TimerReport report) {
  double given = dice.given_delay;
  dice.given_delay = NAN;
  if (dice.plan->deviations.count || dice.timer_reports == MAX_TIMER_REPORTS) return;
  dice.timer_reports++;
  report.given = given >= 0 && given < report.delay ? (int32_t)given : report.delay;
  report.draws = dice.draws;
  child_send(MESSAGE_TIMER, &report, sizeof report);
}

void chance_random_digest(void) {
  if (dice.followed < dice.plan->draws.count) digest_give_up();
  digest_bytes(dice.state, sizeof dice.state);
}

void chance_random_start(Runtime *rt) {
  JSValue math = JS_GetPropertyStr(rt->ctx, rt->intrinsics.global, "Math");
  define_hidden(rt->ctx, math, "random", JS_NewCFunction(rt->ctx, draw, "random", 0));
  JS_FreeValue(rt->ctx, math);
}

// Neighbouring seeds must not give related numbers.
void chance_random_install(const Plan *plan) {
  uint64_t mixed = plan->seed * 0x9E3779B97F4A7C15U;
  mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
  mixed ^= mixed >> 27;
  memcpy(dice.state, &mixed, sizeof dice.state);
  dice.plan = plan;
  dice.given_delay = NAN;
  hooks.delay_given = on_delay_given;
}
