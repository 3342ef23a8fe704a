#include "loop/loop.h"

#include <math.h>

#include "engine/builtins.h"
#include "engine/repairs.h"
#include "loop/clock.h"
#include "loop/poll.h"
#include "loop/timers.h"
#include "promise/jobs.h"
#include "promise/rejections.h"

#define FRAME_INTERVAL (1000.0 / 60)

static const Model MODELS[] = {
    [UNWAIT_LOOP_NODE] = {"node", "internal/lifecycle", .drains_each = true,
                          .ends_with_timers = true},
    [UNWAIT_LOOP_NODE10] = {"node10", "internal/lifecycle", .error_ends_interval = true},
    [UNWAIT_LOOP_BROWSER] = {"browser", "internal/window", .is_page = true, .drains_each = true},
};

typedef struct Task {
  struct Task *next;
  Deadline posted;  // on a page, to take turns with the timers
  Ref function, context;
  int argc;
  JSValue argv[];
} Task;

typedef struct {
  Task *first, *last;
} TaskQueue;

typedef struct Loop {
  TaskQueue queues[PHASE_COUNT];
  double next_frame;
  bool has_turned;
  bool owes_drain;
  Poller poller;
} Loop;

const Model *loop_model(const Runtime *rt) {
  return &MODELS[rt->settings.loop];
}

uv_loop_t *loop_uv(Runtime *rt) {
  return poller_uv(&rt->loop->poller);
}

void loop_expect(Runtime *rt, JSValueConst listener, const char *subject) {
  async_context_attach(rt, listener);
  HOOK(io_started, (rt, listener, subject));
}

void loop_post(Runtime *rt, Phase phase, JSValueConst function, int argc, JSValueConst *argv) {
  if (HOOK_OR(false, takes_task, (rt, phase, function, argc, argv))) return;
  Loop *loop = rt->loop;
  Task *task = heap_alloc(sizeof *task + sizeof *argv * argc);
  *task = (Task){.function = ref_new(function), .argc = argc};
  task->context = phase == PHASE_POLL ? async_context_for(rt, function) : async_context_capture(rt);
  for (int i = 0; i < argc; i++) task->argv[i] = JS_DupValue(rt->ctx, argv[i]);
  if (loop_model(rt)->is_page && phase < PHASE_FRAME) {
    phase = PHASE_POLL;
    task->posted = timers_present(rt);
  }
  TaskQueue *queue = &loop->queues[phase];
  if (phase == PHASE_FRAME && !queue->first) {
    loop->next_frame = (floor(clock_now() / FRAME_INTERVAL) + 1) * FRAME_INTERVAL;
  }
  *(queue->first ? &queue->last->next : &queue->first) = task;
  queue->last = task;
  loop->poller.heard = true;
  HOOK(task_queued, (rt, task, phase, function));
}

static void task_free(Runtime *rt, Task *task) {
  ref_free(rt->engine, task->function);
  ref_free(rt->engine, task->context);
  for (int i = 0; i < task->argc; i++) JS_FreeValue(rt->ctx, task->argv[i]);
  heap_free(task);
}

// False if it threw.
static bool run_first_task(Runtime *rt, TaskQueue *queue) {
  Task *task = queue->first;
  queue->first = task->next;
  HOOK(task_begins, (task));
  bool returned = loop_call_in(rt, task->context, ref_value(task->function), JS_UNDEFINED,
                               task->argc, task->argv);
  HOOK(callback_ends, ());
  task_free(rt, task);
  return returned;
}

bool loop_call(Runtime *rt, JSValueConst function, JSValueConst self, int argc,
               JSValueConst *argv) {
  if (discard(rt->ctx, JS_Call(rt->ctx, function, self, argc, argv)) == 0) return true;
  loop_report_exception(rt);
  return false;
}

bool loop_call_in(Runtime *rt, Ref context, JSValueConst function, JSValueConst self, int argc,
                  JSValueConst *argv) {
  Ref outer = async_context_enter(rt, ref_new(ref_value(context)));
  bool returned = loop_call(rt, function, self, argc, argv);
  async_context_leave(rt, outer);
  return returned;
}

// For an error, the host returns whether a listener took it.
static JSValue call_host(Runtime *rt, const char *event, int argc, JSValueConst *argv) {
  HOOK(host_told, (rt, event, argc, argv));
  JSValue result = builtin_call(rt, loop_model(rt)->host, event, argc, argv);
  HOOK(host_answered, (JS_IsBool(result) && JS_VALUE_GET_BOOL(result)));
  return result;
}

void loop_report_exception(Runtime *rt) {
  enum { EXIT_HANDLER_FAILED = 7 };  // as on Node
  JSValue error = JS_GetException(rt->ctx);
  JSValue result = call_host(rt, "uncaught", 1, &error);
  JS_FreeValue(rt->ctx, error);
  if (discard(rt->ctx, result) == 0) return;
  error = JS_GetException(rt->ctx);
  if (JS_IsException(builtin_call(rt, "internal/report", "printUncaught", 1, &error))) {
    fprintf(stderr, "Uncaught %s\n", JS_ToCString(rt->ctx, error));
  }
  runtime_exit(EXIT_HANDLER_FAILED);
}

void loop_tell_host(Runtime *rt, const char *event, int argc, JSValueConst *argv) {
  if (discard(rt->ctx, call_host(rt, event, argc, argv)) < 0) loop_report_exception(rt);
}

void loop_drain(Runtime *rt) {
  if (rt->jobs->running) return;
  Loop *loop = rt->loop;
  TaskQueue *ticks = &loop->queues[PHASE_TICK];
  loop->owes_drain = false;
  do {
    while (ticks->first) {
      if (run_first_task(rt, ticks)) continue;
      loop->owes_drain = true;
      return;
    }
    jobs_run(rt);
  } while (ticks->first || rejections_process(rt));
  weak_targets_release(rt);
}

void loop_end_callback(Runtime *rt, bool returned) {
  if (returned || loop_model(rt)->is_page) {
    loop_drain(rt);
  } else {
    rt->loop->owes_drain = true;
  }
}

bool loop_owes_drain(const Runtime *rt) {
  return rt->loop->owes_drain;
}

// What the callbacks post to the same phase waits for the next turn.
static void run_phase(Runtime *rt, Phase phase) {
  TaskQueue batch = rt->loop->queues[phase];
  rt->loop->queues[phase].first = NULL;
  while (batch.first) loop_end_callback(rt, run_first_task(rt, &batch));
}

bool loop_has_tasks(const Runtime *rt) {
  const Loop *loop = rt->loop;
  const TaskQueue *queues = loop->queues;
  return queues[PHASE_PENDING].first || queues[PHASE_POLL].first || queues[PHASE_CLOSE].first ||
         loop->owes_drain;
}

bool loop_is_alive(Runtime *rt) {
  Loop *loop = rt->loop;
  return loop_has_tasks(rt) || loop->queues[PHASE_FRAME].first || timers_are_alive(rt) ||
         poller_is_alive(&loop->poller);
}

bool loop_has_unreferenced_handle(Runtime *rt) {
  return poller_has_unreferenced_handle(&rt->loop->poller);
}

bool loop_has_work(const Runtime *rt) {
  return loop_has_tasks(rt) || timers_have_immediates(rt);
}

bool loop_has_frames(const Runtime *rt) {
  return rt->loop->queues[PHASE_FRAME].first;
}

static void poll_for_io(Runtime *rt) {
  Loop *loop = rt->loop;
  double deadline = timers_next(rt).time;
  if (loop->queues[PHASE_FRAME].first) deadline = fmin(deadline, loop->next_frame);
  if (loop_has_work(rt) || !loop_is_alive(rt)) deadline = 0;
  HOOK_OR(poller_wait(&loop->poller, deadline), poll, (rt));
}

static void run_frame_if_due(Runtime *rt) {
  if (HOOK_IS_SET(frame_is_next)) return;
  if (loop_has_frames(rt) && clock_now() >= rt->loop->next_frame) run_phase(rt, PHASE_FRAME);
}

static void run_timers_phase(Runtime *rt) {
  HOOK(turn_begins, ());
  timers_run_due(rt);
}

static void take_node_turn(Runtime *rt) {
  bool ends_with_timers = loop_model(rt)->ends_with_timers;
  if (!ends_with_timers) run_timers_phase(rt);
  run_phase(rt, PHASE_PENDING);
  poll_for_io(rt);
  run_phase(rt, PHASE_POLL);
  timers_run_immediates(rt);
  run_phase(rt, PHASE_CLOSE);
  if (ends_with_timers) run_timers_phase(rt);
}

static void take_page_turn(Runtime *rt) {
  TaskQueue *tasks = &rt->loop->queues[PHASE_POLL];
  HOOK(turn_begins, ());
  if (HOOK_IS_SET(frame_is_next) && loop_has_frames(rt) &&
      hooks.frame_is_next(rt, rt->loop->next_frame)) {
    run_phase(rt, PHASE_FRAME);
    return;
  }
  poll_for_io(rt);
  Deadline timer = timers_next(rt);
  if (tasks->first && deadline_is_before(tasks->first->posted, timer)) {
    loop_end_callback(rt, run_first_task(rt, tasks));
  } else if (HOOK_OR(timer.time <= clock_now(), is_due, (rt, timer, NULL))) {
    timers_run_first(rt);
  }
  run_frame_if_due(rt);
}

// On Node, the main script's shortest timers race with its immediates. We let the timers win.
static void let_first_timers_fall_due(Runtime *rt) {
  double deadline = timers_last_shortest(rt);
  if (rt->settings.virtual_time) clock_jump(deadline);
  while (clock_now() < deadline) poller_wait(&rt->loop->poller, deadline);
}

void loop_run(Runtime *rt) {
  bool is_page = loop_model(rt)->is_page;
  if (!is_page && !rt->loop->has_turned && loop_is_alive(rt)) let_first_timers_fall_due(rt);
  rt->loop->has_turned = true;
  if (!loop_is_alive(rt)) return;
  if (loop_model(rt)->ends_with_timers) {
    run_timers_phase(rt);
    if (HOOK_OR(false, ends_before_first_turn, (rt))) return;
  }
  do (is_page ? take_page_turn : take_node_turn)(rt);
  while (loop_is_alive(rt));
}

void loop_install(Runtime *rt) {
  rt->loop = heap_zeroed(sizeof(Loop));
  rt->loop->poller.is_virtual = rt->settings.virtual_time;
}

void loop_free(Runtime *rt) {
  poller_close(&rt->loop->poller);
  for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
    for (Task *task = rt->loop->queues[phase].first, *next; task; task = next) {
      next = task->next;
      task_free(rt, task);
    }
  }
  heap_free(rt->loop);
}
