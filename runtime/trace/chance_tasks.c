// I/O on sockets really happens, at once, and its callbacks are held back, as are the operations of
// the overlay on files. The loop then hears of them in any order and at any turn, except that those
// of one listener, such as a socket's, stay in order.
#include <math.h>
#include <poll.h>

#include "engine/async_context.h"
#include "loop/clock.h"
#include "loop/loop.h"
#include "loop/timers.h"
#include "trace/chance.h"
#include "trace/child.h"
#include "trace/digest.h"

// Rounds of polling that must bring nothing before we believe that nothing is on its way.
enum { QUIET_ROUNDS = 3, BRIEF_WAIT_MS = 100 };

// A choice is among the oldest so many. No search could finish the orders of more.
enum { MAX_RIVALS = 64 };

typedef struct {
  JSValue function;
  JSValue *argv;
  int argc;
  uint32_t number;
  double time;  // when it finished
} Completion;

static struct {
  bool is_expected, is_collecting;
  uv_prepare_t keeper;  // keeps the loop alive for the completions
  HeapList(Completion) held;
  uint32_t completions;
  uint32_t newest;  // that this phase may deliver
  double last_frame;
} tasks;

void chance_expect_io(void) {
  tasks.is_expected = true;
}

static void on_io_started(Runtime *rt, JSValueConst listener, const char *subject) {
  TELL_OBSERVER(io_started, (rt, listener, subject));
  if (!operation_of(rt, listener)) operation_start(rt, listener, subject);
}

Phrase chance_describe_operation(const Operation *operation) {
  return phrase("operation %u (%s, %s)", operation->number, operation->name.text,
                describe_place(operation->place).text);
}

static Phrase describe_completion(Runtime *rt, const Completion *completion) {
  const Operation *operation = operation_of(rt, completion->function);
  if (!operation) return phrase("event %u comes next", completion->number);
  return phrase("%s is heard of next", chance_describe_operation(operation).text);
}

static void do_nothing(uv_prepare_t *keeper MAYBE_UNUSED) {}

static void keep_loop_alive(Runtime *rt) {
  if (!tasks.keeper.loop) uv_prepare_init(loop_uv(rt), &tasks.keeper);
  if (tasks.held.count) {
    uv_prepare_start(&tasks.keeper, do_nothing);
  } else {
    uv_prepare_stop(&tasks.keeper);
  }
}

void chance_hold(Runtime *rt, JSValueConst function, int argc, JSValueConst *argv) {
  JSValue *arguments = heap_alloc(sizeof *arguments * (argc + 1));
  for (int i = 0; i < argc; i++) arguments[i] = JS_DupValue(rt->ctx, argv[i]);
  heap_push(&tasks.held, (Completion){JS_DupValue(rt->ctx, function), arguments, argc,
                                      ++tasks.completions, clock_peek()});
  if (!tasks.is_collecting) keep_loop_alive(rt);
}

static bool takes_task(Runtime *rt, int phase, JSValueConst function, int argc,
                       JSValueConst *argv) {
  if (!tasks.is_collecting || phase != PHASE_POLL) return false;
  chance_hold(rt, function, argc, argv);
  return true;
}

static bool wait_for_event(const uv_loop_t *loop, int milliseconds) {
  return poll(&(struct pollfd){uv_backend_fd(loop), POLLIN, 0}, 1, milliseconds) > 0;
}

static void note_if_writing(uv_handle_t *handle, void *found) {
  if (handle->type == UV_TCP && ((uv_stream_t *)handle)->write_queue_size) *(bool *)found = true;
}

// Requests finish by themselves, however busy the machine is, but a write may be waiting for the
// program to read.
static bool wait_for_request(uv_loop_t *loop) {
  if (!loop->active_reqs.count) return false;
  bool is_writing = false;
  uv_walk(loop, note_if_writing, &is_writing);
  return wait_for_event(loop, is_writing ? 0 : BRIEF_WAIT_MS) || !is_writing;
}

static void collect(Runtime *rt) {
  if (!tasks.is_expected) return;
  uv_loop_t *loop = loop_uv(rt);
  tasks.is_collecting = true;
  for (int quiet = 0; quiet < QUIET_ROUNDS;) {
    uint32_t before = tasks.completions;
    uv_run(loop, UV_RUN_NOWAIT);
    bool stirs = tasks.completions > before || wait_for_request(loop);
    quiet = stirs ? 0 : quiet + 1;
  }
  tasks.is_collecting = false;
  keep_loop_alive(rt);
}

bool chance_has_io(Runtime *rt) {
  collect(rt);
  return tasks.held.count;
}

double chance_punctual_time(void) {
  return tasks.held.count ? tasks.held.items[0].time : clock_peek();
}

// A page gets a task; Node's poll phase runs the callback.
static void deliver(Runtime *rt, uint32_t index) {
  JSContext *ctx = rt->ctx;
  Completion completion = tasks.held.items[index];
  memmove(tasks.held.items + index, tasks.held.items + index + 1,
          (--tasks.held.count - index) * sizeof completion);
  keep_loop_alive(rt);
  JSValue *argv = completion.argv;
  int argc = completion.argc;
  if (loop_model(rt)->is_page) {
    loop_post(rt, PHASE_POLL, completion.function, argc, argv);
  } else {
    Ref context = async_context_for(rt, completion.function);
    HOOK(task_queued, (rt, &completion, PHASE_POLL, completion.function));
    HOOK(task_begins, (&completion));
    bool returned = loop_call_in(rt, context, completion.function, JS_UNDEFINED, argc, argv);
    HOOK(callback_ends, ());
    ref_free(rt->engine, context);
    loop_end_callback(rt, returned);
  }
  for (int i = 0; i < argc; i++) JS_FreeValue(ctx, argv[i]);
  heap_free(argv);
  JS_FreeValue(ctx, completion.function);
}

static uint32_t stall_until(double time, double punctual) {
  return time - punctual >= 2 ? (uint32_t)(time - punctual) : 0;
}

// Delivers one of the completions up to the newest, or none if `may_pass`.
static bool deliver_one(Runtime *rt, bool may_pass, uint32_t stall_to_pass) {
  static Alternative alternatives[MAX_RIVALS + 1];
  uint32_t indices[MAX_RIVALS], count = 0;
  const Completion *held = tasks.held.items;
  for (uint32_t i = 0; i < tasks.held.count && held[i].number <= tasks.newest && count < MAX_RIVALS;
       i++) {
    bool must_wait = false;
    for (uint32_t k = 0; k < count; k++)
      must_wait |= same_object(held[indices[k]].function, held[i].function);
    if (must_wait) continue;
    indices[count] = i;
    alternatives[count++] = (Alternative){.name = describe_completion(rt, &held[i])};
  }
  alternatives[count] =
      (Alternative){stall_to_pass, .name = phrase("I/O takes longer than this turn")};
  if (count + may_pass > 1) chance_reach_state(rt, may_pass ? AT_POLL_THAT_MAY_PASS : AT_POLL);
  uint32_t taken = count ? choose(alternatives, count + may_pass, 0) : 0;
  if (taken < count) deliver(rt, indices[taken]);
  return taken < count;
}

static bool has_timer(Runtime *rt) {
  return isfinite(timers_next(rt).time);
}

static bool has_later_phases(const Runtime *rt) {
  return loop_has_work(rt) || timers_have_any_immediate(rt);
}

// I/O that a callback starts cannot finish in the same phase. To pass in a turn in which nothing
// runs would change nothing: that the next timer beats the I/O was a choice in the timers phase.
static void poll_on_node(Runtime *rt) {
  bool may_pass = has_later_phases(rt) || (chance_timers_ran() && has_timer(rt));
  while (deliver_one(rt, may_pass, 0)) {
    collect(rt);
    bool has_newer =
        tasks.held.count && tasks.held.items[tasks.held.count - 1].number > tasks.newest;
    may_pass = has_later_phases(rt) || has_timer(rt);
    // With nothing between the turns, the next one offers all that this one does, and more.
    if (has_newer && !may_pass) return;
  }
}

static void poll_on_page(Runtime *rt) {
  double next = loop_has_work(rt) ? clock_peek() : timers_next(rt).time;
  deliver_one(rt, isfinite(next), isfinite(next) ? stall_until(next, chance_punctual_time()) : 0);
}

static bool has_more_than_frames(Runtime *rt) {
  return loop_has_work(rt) || has_timer(rt) || chance_has_io(rt);
}

static void on_poll(Runtime *rt) {
  collect(rt);
  bool is_page = loop_model(rt)->is_page;
  if (tasks.is_expected && !has_more_than_frames(rt) && !loop_has_frames(rt) && loop_is_alive(rt)) {
    wait_for_event(loop_uv(rt), BRIEF_WAIT_MS);
    if (!chance_has_io(rt) && loop_is_alive(rt) && !loop_has_work(rt)) {
      child_send(MESSAGE_WAITS, NULL, 0);
      runtime_exit(EXIT_SUCCESS);
    }
  }
  tasks.newest = tasks.completions;
  (is_page ? poll_on_page : poll_on_node)(rt);
  tasks.newest = 0;
}

// The first frame can come at any time, and the others at the screen's rate.
static bool is_frame_next(Runtime *rt, double time) {
  if (has_more_than_frames(rt)) {
    double task = loop_has_work(rt) || tasks.held.count ? 0 : timers_next(rt).time;
    task = fmax(task, clock_peek());
    double earliest = isinf(tasks.last_frame) ? 0 : time;
    Alternative alternatives[] = {
        {stall_until(task, time), .name = phrase("a task comes before the frame")},
        {stall_until(earliest, task + 1000.0 / 60),
         .name = phrase("a frame comes before the next task")},
    };
    if (!choose(alternatives, 2, time <= task)) return false;
    if (isinf(tasks.last_frame)) time = fmin(time, task);
  }
  clock_jump(time);
  tasks.last_frame = time;
  return true;
}

static int compare_operations(const void *left, const void *right, void *rt) {
  const Completion *a = left, *b = right;
  const Operation *of_a = operation_of(rt, a->function), *of_b = operation_of(rt, b->function);
  int order = strcmp(of_a ? of_a->name.text : "", of_b ? of_b->name.text : "");
  return order ? order : (int)(a->number - b->number);
}

// The order in which they finished decides only which is usually heard of first.
void chance_tasks_digest(Runtime *rt) {
  uint32_t count = tasks.held.count;
  digest_numbers(count, (int64_t)fmax(tasks.last_frame, -1));
  if (!count) return;
  Completion *sorted = heap_alloc(sizeof *sorted * count);
  qsort_r(memcpy(sorted, tasks.held.items, sizeof *sorted * count), count, sizeof *sorted,
          compare_operations, rt);
  for (const Completion *each = sorted; each < sorted + count; each++) {
    digest_value(each->function);
    digest_numbers(each->number <= tasks.newest, (int64_t)each->time);
    if (each->argc) digest_give_up();  // of a socket that has been closed
  }
  heap_free(sorted);
}

void chance_tasks_install(void) {
  tasks.last_frame = -INFINITY;
  hooks.io_started = on_io_started;
  hooks.takes_task = takes_task;
  hooks.poll = on_poll;
  hooks.frame_is_next = is_frame_next;
}
