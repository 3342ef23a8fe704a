#include "loop/timers.h"

#include <math.h>

#include "loop/clock.h"
#include "loop/loop.h"

// HTML holds deeply nested timers back.
enum { FREE_NESTING = 5, NESTED_DELAY = 4 };

typedef struct Timers {
  Schedule schedule;
  TimerList *running_list;  // must outlive its timers
  Link immediates;
  uint32_t referenced_timeouts, referenced_immediates;  // of those pending
  uint64_t next_order;
  uint64_t order_after_timer;  // Node puts a list back before the last timer's microtasks run
  uint8_t nesting;             // of the timer that is running
  int32_t last_id;
  JSValueConst by_id;
} Timers;

static Timer *first_of(const Link *head) {
  return head->next == head ? NULL : (Timer *)head->next;
}

static void count_reference(Timers *timers, const Timer *timer, int change) {
  if (!timer->referenced || !timer->link.next) return;
  bool is_immediate = timer->kind == TIMER_IMMEDIATE;
  *(is_immediate ? &timers->referenced_immediates : &timers->referenced_timeouts) += change;
}

void timer_set_referenced(Runtime *rt, Timer *timer, bool referenced) {
  count_reference(rt->timers, timer, -1);
  timer->referenced = referenced;
  count_reference(rt->timers, timer, 1);
}

// Gives the caller the list's reference to the timer's object.
static JSValue take_out(Timers *timers, Timer *timer) {
  Link *head = timer->link.next == timer->link.previous ? timer->link.next : NULL;
  count_reference(timers, timer, -1);
  link_remove(&timer->link);
  if (head && timer->kind != TIMER_IMMEDIATE && (TimerList *)head != timers->running_list) {
    schedule_remove(&timers->schedule, (TimerList *)head);
  }
  return ref_value(timer->object);
}

Deadline timers_present(Runtime *rt) {
  double time = clock_timer_start();
  return (Deadline){time, rt->timers->next_order++, HOOK_OR(0, moment, (time))};
}

static void start_at(Runtime *rt, Timer *timer, Deadline start) {
  Timers *timers = rt->timers;
  if (timer->link.next) {
    HOOK(timer_cleared, (rt, timer));
    count_reference(timers, timer, -1);
    link_remove(&timer->link);  // as on Node, its list stays, and keeps its place
  } else {
    JS_DupValue(rt->ctx, ref_value(timer->object));
  }
  Link *head = &timers->immediates;
  if (timer->kind != TIMER_IMMEDIATE) {
    int32_t delay = timer->delay;
    timer->nesting = timers->nesting + (timers->nesting <= FREE_NESTING);
    bool held_back = loop_model(rt)->is_page && timers->nesting > FREE_NESTING;
    if (held_back && delay < NESTED_DELAY) delay = NESTED_DELAY;
    timer->deadline = (Deadline){start.time + delay, start.order, start.moment};
    TimerList *list = schedule_find(&timers->schedule, delay);
    head = &(list ? list : schedule_add(&timers->schedule, delay, timer->deadline))->timers;
  }
  link_insert_before(head, &timer->link);
  count_reference(timers, timer, 1);
  HOOK(timer_set, (rt, timer));
}

void timer_start(Runtime *rt, Timer *timer) {
  start_at(rt, timer, timer->kind == TIMER_IMMEDIATE ? (Deadline){0} : timers_present(rt));
}

int32_t timer_id(Runtime *rt, Timer *timer) {
  if (timer->id) return timer->id;
  timer->id = ++rt->timers->last_id;
  if (!timer->cleared) {
    JSValue object = JS_DupValue(rt->ctx, ref_value(timer->object));
    JS_SetPropertyUint32(rt->ctx, rt->timers->by_id, timer->id, object);
  }
  return timer->id;
}

JSValue timer_find(Runtime *rt, uint32_t id) {
  return JS_GetPropertyUint32(rt->ctx, rt->timers->by_id, id);
}

static void forget_id(Runtime *rt, const Timer *timer) {
  if (!timer->id) return;
  JSAtom key = JS_NewAtomUInt32(rt->ctx, timer->id);
  JS_DeleteProperty(rt->ctx, rt->timers->by_id, key, 0);
  JS_FreeAtom(rt->ctx, key);
}

void timer_clear(Runtime *rt, Timer *timer) {
  HOOK(timer_cleared, (rt, timer));
  timer->cleared = true;
  forget_id(rt, timer);
  if (timer->link.next) JS_FreeValue(rt->ctx, take_out(rt->timers, timer));
}

// False if it threw.
static bool fire(Runtime *rt, Timer *timer) {
  Timers *timers = rt->timers;
  const Model *model = loop_model(rt);
  JSValue object = take_out(timers, timer);
  double start = timer->kind == TIMER_INTERVAL ? clock_now() : 0;
  uint32_t moment = timer->kind == TIMER_INTERVAL ? HOOK_OR(0, moment, (start)) : 0;
  timers->nesting = timer->nesting;
  HOOK(timer_begins, (timer));
  JSValueConst self = model->is_page ? rt->intrinsics.global : object;
  bool returned =
      loop_call_in(rt, timer->context, ref_value(timer->callback), self, timer->argc, timer->argv);
  if (timer->kind == TIMER_INTERVAL && !timer->cleared &&
      (returned || !model->error_ends_interval)) {
    start_at(rt, timer, (Deadline){start, timers->next_order++, moment});
  }
  HOOK(timer_ends, ());
  if (!timer->link.next) forget_id(rt, timer);
  ref_free(rt->engine, ref_take(object));
  timers->order_after_timer = timers->next_order++;
  if (model->drains_each) loop_end_callback(rt, returned);
  timers->nesting = 0;
  return returned;
}

static bool is_due(Runtime *rt, Deadline deadline, double now) {
  const Schedule *running = rt->timers->running_list ? &rt->timers->schedule : NULL;
  return HOOK_OR(deadline.time <= now, is_due, (rt, deadline, running));
}

// Node enters its timers again until they end without an error.
static void drain_past_errors(Runtime *rt) {
  do loop_drain(rt);
  while (loop_owes_drain(rt));
}

// Runs all that are due in one list, even if another list has some that were due earlier.
static void run_list(Runtime *rt, TimerList *list, double now) {
  Timers *timers = rt->timers;
  timers->running_list = list;
  timers->order_after_timer = timers->next_order++;
  Timer *timer;
  bool returned = true;
  while ((timer = first_of(&list->timers)) && is_due(rt, timer->deadline, now))
    returned = fire(rt, timer);
  timers->running_list = NULL;
  if (timer) {
    Deadline later = {timer->deadline.time, timers->order_after_timer, timer->deadline.moment};
    schedule_postpone(&timers->schedule, list, later);
  } else {
    schedule_remove(&timers->schedule, list);
  }
  if (!loop_model(rt)->drains_each) {
    drain_past_errors(rt);
  } else if (!returned) {
    loop_drain(rt);
  }
}

void timers_run_due(Runtime *rt) {
  const Schedule *schedule = &rt->timers->schedule;
  if (!schedule_first(schedule)) return;
  double now = clock_now();
  HOOK(timer_phase_begins, ());
  bool has_run = false;
  for (TimerList *list; (list = schedule_first(schedule)) && is_due(rt, list->deadline, now);) {
    run_list(rt, list, now);
    has_run = true;
  }
  if (has_run && loop_owes_drain(rt)) drain_past_errors(rt);
}

// False if the last one threw.
static bool run_queued_immediates(Runtime *rt) {
  Link *queued = &rt->timers->immediates;
  Link batch;
  link_insert_before(queued, &batch);
  link_remove(queued);
  link_make_empty(queued);
  bool returned = true;
  for (Timer *timer; (timer = first_of(&batch));) returned = fire(rt, timer);
  return returned;
}

void timers_run_immediates(Runtime *rt) {
  bool drains_each = loop_model(rt)->drains_each, returned;
  if (!timers_have_any_immediate(rt) && !loop_owes_drain(rt)) return;
  if (drains_each && loop_owes_drain(rt)) loop_drain(rt);
  // After an error Node enters its immediates again, and if none is left it takes the next batch.
  do returned = run_queued_immediates(rt);
  while (!returned && timers_have_any_immediate(rt));
  if (!drains_each || !returned) loop_drain(rt);
}

Deadline timers_next(Runtime *rt) {
  Schedule *schedule = &rt->timers->schedule;
  for (TimerList *list; (list = schedule_first(schedule));) {
    Deadline exact = first_of(&list->timers)->deadline;
    if (!loop_model(rt)->is_page || !deadline_is_before(list->deadline, exact))
      return list->deadline;
    schedule_postpone(schedule, list, exact);
  }
  return (Deadline){.time = INFINITY};
}

void timers_run_first(Runtime *rt) {
  fire(rt, first_of(&schedule_first(&rt->timers->schedule)->timers));
}

double timers_last_shortest(const Runtime *rt) {
  const TimerList *list = schedule_find(&rt->timers->schedule, 1);
  return list ? ((const Timer *)list->timers.previous)->deadline.time : 0;
}

bool timers_are_alive(const Runtime *rt) {
  return rt->timers->referenced_timeouts || rt->timers->referenced_immediates;
}

bool timers_have_immediates(const Runtime *rt) {
  return rt->timers->referenced_immediates;
}

bool timers_have_any_immediate(const Runtime *rt) {
  return first_of(&rt->timers->immediates);
}

const Schedule *timers_schedule(const Runtime *rt) {
  return &rt->timers->schedule;
}

const Link *timers_immediates(const Runtime *rt) {
  return &rt->timers->immediates;
}

int32_t timers_last_id(const Runtime *rt) {
  return rt->timers->last_id;
}

void timers_install(Runtime *rt) {
  Timers *timers = rt->timers = heap_zeroed(sizeof *timers);
  link_make_empty(&timers->immediates);
  timers->by_id = runtime_keep(rt, JS_NewObjectProto(rt->ctx, JS_NULL));
  timer_functions_install(rt);
}

void timers_free(Runtime *rt) {
  Timers *timers = rt->timers;
  for (TimerList *list; (list = schedule_first(&timers->schedule));) {
    JS_FreeValue(rt->ctx, take_out(timers, first_of(&list->timers)));
  }
  for (Timer *timer; (timer = first_of(&timers->immediates));) {
    JS_FreeValue(rt->ctx, take_out(timers, timer));
  }
  schedule_free(&timers->schedule);
  heap_free(timers);
}
