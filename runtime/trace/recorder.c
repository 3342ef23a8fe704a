#include "trace/recorder.h"

#include <search.h>

#include "loop/clock.h"
#include "loop/loop.h"
#include "loop/timers.h"
#include "promise/helpers.h"
#include "promise/promise.h"
#include "trace/child.h"
#include "trace/describe.h"
#include "trace/operations.h"

enum { MAX_FRAMES = 40 };

// What is known of a promise, or of a callback that waits its turn.
typedef struct Note {
  const void *address;  // first, for the tree
  struct Note *next;    // of a job
  uint32_t step;        // that queued it; for a promise, its own number
  uint32_t resumes;     // the step of the `await` that it is, or will be, resumed from
  UnwaitQueue queue;
  UnwaitSite place;
  const char *action;  // of running it
  bool is_async;       // its place is better than that of the program
  const char *phase;   // in which it runs, or NULL for any
  Phrase name;
} Note;

static struct {
  Runtime *rt;
  void *notes;  // by address; a new owner of the address takes the note over
  Note *first_job, *last_job;
  uint32_t steps, promises, turn;
  const char *phase;        // the last one announced in this turn
  const char *quiet_phase;  // to announce if anything happens in it
  uint32_t phase_step;
  uint32_t module_position;
  HeapList(uint32_t) running;
  uint32_t cause, jobs_caused;  // the step that is about to queue so many jobs
} recorder;

static int compare_addresses(const void *left, const void *right) {
  uintptr_t a = *(const uintptr_t *)left, b = *(const uintptr_t *)right;
  return (a > b) - (a < b);
}

static Note *note_at(const void *address) {
  Note **found = tfind(&address, &recorder.notes, compare_addresses);
  if (found) return *found;
  Note *note = heap_zeroed(sizeof *note);
  note->address = address;
  if (!tsearch(note, &recorder.notes, compare_addresses)) heap_exhausted();
  return note;
}

static void announce_phase(const char *phase);

// A step without a place of its own is where the program is, or else at `fallback`.
static uint32_t record_bytes(UnwaitStep step, const char *action, UnwaitSite fallback,
                             const char *text, size_t length) {
  UnwaitFrame frames[MAX_FRAMES];
  child_relay_output();
  if (recorder.quiet_phase) announce_phase(recorder.quiet_phase);
  if (step.kind != UNWAIT_STEP_RETURN) {
    step.number = ++recorder.steps;
    step.depth = describe_stack(recorder.rt, frames, MAX_FRAMES);
  }
  if (!step.place.line) step.place = step.depth ? frames[0].place : fallback;
  step.turn = recorder.turn;
  step.time = clock_peek();
  snprintf(step.action, sizeof step.action, "%s", action);
  struct iovec parts[] = {
      {&step, sizeof step}, {frames, sizeof *frames * step.depth}, {(char *)text, length}};
  child_send_parts(MESSAGE_STEP, parts, COUNT_OF(parts));
  return step.number;
}

static uint32_t record(UnwaitStep step, const char *action, UnwaitSite fallback, Phrase text) {
  return record_bytes(step, action, fallback, text.text, strlen(text.text));
}

static void announce_phase(const char *phase) {
  recorder.quiet_phase = NULL;
  if (recorder.phase && strcmp(phase, recorder.phase) == 0) return;
  recorder.phase = phase;
  recorder.phase_step = record((UnwaitStep){.kind = UNWAIT_STEP_PHASE}, "phase", (UnwaitSite){0},
                               phrase("%s", phase));
}

static void on_starting(Runtime *rt) {
  recorder.rt = rt;
  describe_install(rt);
  child_load(rt);
  announce_phase("script");
}

static void on_source_loaded(const char *name, const char *text, size_t length) {
  describe_note_source(name, text, length);
  struct iovec parts[] = {{(char *)name, strlen(name) + 1}, {(char *)text, length}};
  child_send_parts(MESSAGE_SOURCE, parts, COUNT_OF(parts));
}

static void on_turn_begins(void) {
  recorder.turn++;
  recorder.phase = recorder.quiet_phase = NULL;
}

static void on_host_told(Runtime *rt MAYBE_UNUSED, const char *event, int argc MAYBE_UNUSED,
                         JSValueConst *argv MAYBE_UNUSED) {
  static const char *const ERRORS[][2] = {
      {"uncaught", "an exception was not caught"},
      {"unhandledRejection", "a rejected promise has no handler"},
      {"rejectionHandled", "a rejected promise got its handler late"},
  };
  if (strcmp(event, "beforeExit") == 0 || strcmp(event, "exit") == 0) recorder.quiet_phase = event;
  for (int i = 0; i < COUNT_OF(ERRORS); i++) {
    if (strcmp(event, ERRORS[i][0]) != 0) continue;
    record((UnwaitStep){.kind = UNWAIT_STEP_ERROR}, "error", (UnwaitSite){0},
           phrase("%s", ERRORS[i][1]));
  }
}

static bool on_output(Runtime *rt MAYBE_UNUSED, int fd, const char *bytes, size_t length) {
  if (fd != MESSAGE_STDOUT && fd != MESSAGE_STDERR) return false;
  record_bytes((UnwaitStep){.kind = UNWAIT_STEP_OUTPUT, .fd = fd}, "", (UnwaitSite){0}, bytes,
               length);
  return true;
}

// Promises

static Note *promise_note(JSValueConst promise) {
  return note_at(JS_VALUE_GET_PTR(promise));
}

static void on_promise_made(Runtime *rt, JSValueConst promise) {
  Note *note = promise_note(promise);
  note->step = ++recorder.promises;
  note->is_async = false;
  note->place = current_place(rt);
  note->name = phrase("promise #%u", note->step);
}

static void on_async_called(Runtime *rt, JSValueConst promise, JSValueConst function,
                            JSValueConst self MAYBE_UNUSED,
                            JSValueConst first_argument MAYBE_UNUSED) {
  Note *note = promise_note(promise);
  Phrase name = describe_async_function(rt, function);
  record((UnwaitStep){.kind = UNWAIT_STEP_CALL}, "async call", function_place(rt, function),
         phrase("%s gives %s", name.text, note->name.text));
  note->place = place_or(function_place(rt, function), note->place);
  note->is_async = true;
}

static void on_promise_settled(Runtime *rt, JSValueConst object, bool rejected,
                               JSValueConst value) {
  const Note *note = promise_note(object);
  Phrase text = phrase(JS_IsUndefined(value) ? "#%u" : "#%u, with %s", note->step,
                       describe_value(rt, value).text);
  UnwaitStep step = {UNWAIT_STEP_SETTLE, .place = note->is_async ? note->place : (UnwaitSite){0}};
  recorder.cause =
      record(step, rejected ? "promise rejected" : "promise fulfilled", note->place, text);
  const Promise *promise = promise_of(object);
  recorder.jobs_caused = promise->reactions.count;
}

static Phrase describe_awaiter(Runtime *rt, const Reaction *reaction) {
  JSValueConst function = ref_value(reaction->second);
  if (reaction->kind == REACT_ASYNC_GENERATOR) async_generator_promise(reaction->target, &function);
  return describe_async_function(rt, function);
}

// A call of an async function is known by its promise, and an async generator by itself.
static Note *note_of_call(const Reaction *reaction) {
  return note_at(reaction->target);
}

static void on_awaits(Runtime *rt, const Reaction *reaction, JSValueConst value) {
  const Promise *promise = promise_of(value);
  Phrase awaited = promise ? promise_note(value)->name : describe_value(rt, value);
  UnwaitStep step = {UNWAIT_STEP_AWAIT, .place = await_place(rt, reaction->detail)};
  recorder.cause = record(step, "await suspends", step.place,
                          phrase("%s, on %s", describe_awaiter(rt, reaction).text, awaited.text));
  note_of_call(reaction)->resumes = recorder.cause;
  recorder.jobs_caused = !promise || promise->state != PROMISE_PENDING;
}

static void on_module_will_await(uint32_t position) {
  recorder.module_position = position;
}

static void on_module_awaits(Runtime *rt, JSValueConst promise) {
  UnwaitStep step = {UNWAIT_STEP_AWAIT, .place = await_place(rt, recorder.module_position)};
  record(step, "await suspends", step.place,
         phrase("the module, on %s", promise_note(promise)->name.text));
}

static void on_throws(Runtime *rt, JSValueConst value, uint32_t position) {
  UnwaitStep step = {UNWAIT_STEP_THROW, .place = await_place(rt, position)};
  record(step, "throw", step.place, describe_value(rt, value));
}

static void on_generator_yields(Runtime *rt, JSValueConst generator, uint32_t position) {
  note_at(JS_VALUE_GET_PTR(generator))->place = await_place(rt, position);
}

static void record_generator(Runtime *rt, JSValueConst generator, UnwaitStep step,
                             const char *action) {
  Note *note = note_at(JS_VALUE_GET_PTR(generator));
  JSValueConst function;
  async_generator_promise(JS_VALUE_GET_PTR(generator), &function);
  step.place = note->place;
  note->resumes = record(step, action, step.place, describe_async_function(rt, function));
}

static void on_generator_pauses(Runtime *rt, JSValueConst generator) {
  record_generator(rt, generator, (UnwaitStep){.kind = UNWAIT_STEP_YIELD}, "yield pauses");
}

// Queues

static uint32_t running_step(void) {
  return recorder.running.count ? recorder.running.items[recorder.running.count - 1]
                                : recorder.phase_step;
}

static void record_queued(Note *note, const char *action, uint32_t cause, double due) {
  UnwaitStep step = {UNWAIT_STEP_QUEUE, note->queue, .cause = cause, .due = due};
  if (note->is_async) step.place = note->place;
  note->step = record(step, action, note->place, note->name);
}

static void record_run(Note *note) {
  if (note->phase) announce_phase(note->phase);
  UnwaitStep step = {UNWAIT_STEP_RUN, note->queue, .cause = note->step, .resumes = note->resumes,
                     .place = note->place};
  uint32_t number = record(step, note->action, note->place, note->name);
  heap_push(&recorder.running, number);
}

static void on_callback_ends(void) {
  UnwaitStep step = {UNWAIT_STEP_RETURN, .cause = recorder.running.items[--recorder.running.count]};
  record(step, "", step.place, (Phrase){""});
}

static void describe_callback(Runtime *rt, Note *note, JSValueConst function) {
  bool rejects;
  JSValueConst promise = resolver_promise(function, &rejects);
  note->name = promise_of(promise)
                   ? phrase("%s #%u", rejects ? "reject" : "resolve", promise_note(promise)->step)
                   : describe_function(rt, function);
  note->place = function_place(rt, function);
  if (!note->place.line) note->place = current_place(rt);
}

static void describe_job(Runtime *rt, Note *note, const Reaction *reaction) {
  JSValueConst target = ref_value(reaction->target);
  Ref handler = reaction->rejected ? reaction->second : reaction->first;
  const char *method;
  switch (reaction->kind) {
    case REACT_ASYNC_FUNCTION:
    case REACT_ASYNC_GENERATOR:
      note->action = "await resumes";
      note->is_async = true;
      note->resumes = note_of_call(reaction)->resumes;
      note->name = describe_awaiter(rt, reaction);
      note->place = await_place(rt, reaction->detail);
      return;
    case REACT_COMBINATOR:
      target = combinator_promise(reaction->target, &method);
      note->name = phrase("Promise.%s hears of element %u", method, reaction->detail);
      break;
    case REACT_ADOPT: note->name = phrase("subscribe to the thenable"); break;
    case REACT_SYNC_ITERATOR: note->name = phrase("unwrap an iterator's value"); break;
    case REACT_ENGINE: note->name = phrase("go on evaluating a module"); break;
    default:
      note->name = phrase("pass the outcome on");
      if (handler) describe_callback(rt, note, ref_value(handler));
      if (handler) return;
  }
  if (!promise_of(target)) return;
  note->name = phrase("%s, for %s", note->name.text, promise_note(target)->name.text);
  note->place = promise_note(target)->place;
}

static void on_job_queued(Runtime *rt, const Reaction *reaction) {
  Note *note = heap_alloc(sizeof *note);
  *note = (Note){.queue = UNWAIT_QUEUE_MICROTASK, .action = "microtask runs"};
  describe_job(rt, note, reaction);
  *(recorder.first_job ? &recorder.last_job->next : &recorder.first_job) = note;
  recorder.last_job = note;
  record_queued(note, "microtask queued", recorder.jobs_caused ? recorder.cause : running_step(),
                0);
  if (recorder.jobs_caused) recorder.jobs_caused--;
}

static void on_job_begins(Runtime *rt MAYBE_UNUSED, const Reaction *reaction MAYBE_UNUSED) {
  Note *note = recorder.first_job;
  recorder.first_job = note->next;
  record_run(note);
  heap_free(note);
}

static void on_io_started(Runtime *rt, JSValueConst listener, const char *subject) {
  if (operation_of(rt, listener)) return;
  Operation *operation = operation_start(rt, listener, subject);
  operation->step = record((UnwaitStep){.kind = UNWAIT_STEP_IO}, "I/O starts", operation->place,
                           phrase("on %s", subject));
}

static void on_task_queued(Runtime *rt, const void *task, int phase, JSValueConst function) {
  static const struct {
    UnwaitQueue queue;
    const char *phase, *queued, *runs;
  } KINDS[] = {
      [PHASE_PENDING] = {UNWAIT_QUEUE_TASK, "pending", "task queued", "task runs"},
      [PHASE_POLL] = {UNWAIT_QUEUE_TASK, "poll", "task queued", "task runs"},
      [PHASE_CLOSE] = {UNWAIT_QUEUE_TASK, "close", "task queued", "task runs"},
      [PHASE_FRAME] = {UNWAIT_QUEUE_FRAME, "render", "frame requested", "frame callback runs"},
      [PHASE_TICK] = {UNWAIT_QUEUE_TICK, NULL, "tick queued", "tick runs"},
  };
  Note *note = note_at(task);
  note->queue = KINDS[phase].queue;
  note->action = KINDS[phase].runs;
  note->phase = phase == PHASE_POLL && loop_model(rt)->is_page ? "task" : KINDS[phase].phase;
  describe_callback(rt, note, function);
  const Operation *operation = operation_of(rt, function);
  if (operation) {
    note->name = operation->name;
    note->place = operation->place;
  }
  record_queued(note, KINDS[phase].queued, operation ? operation->step : running_step(), 0);
}

static void on_task_begins(const void *task) {
  record_run(note_at(task));
}

static void on_timer_cleared(Runtime *rt MAYBE_UNUSED, const Timer *timer) {
  Note *note = note_at(timer);
  if (!timer->link.next) return;
  UnwaitStep step = {UNWAIT_STEP_CANCEL, note->queue, .cause = note->step};
  record(step, timer->kind == TIMER_IMMEDIATE ? "immediate cleared" : "timer cleared", note->place,
         note->name);
}

static void on_timer_set(Runtime *rt, const Timer *timer) {
  Note *note = note_at(timer);
  bool is_immediate = timer->kind == TIMER_IMMEDIATE;
  UnwaitSite earlier = note->place;
  describe_callback(rt, note, ref_value(timer->callback));
  if (timer->kind == TIMER_INTERVAL) note->place = place_or(note->place, earlier);
  note->queue = is_immediate ? UNWAIT_QUEUE_IMMEDIATE : UNWAIT_QUEUE_TIMER;
  note->action = is_immediate ? "immediate runs" : "timer fires";
  note->phase = is_immediate ? "check" : loop_model(rt)->is_page ? "task" : "timers";
  if (!is_immediate) {
    note->name = phrase(timer->kind == TIMER_INTERVAL ? "%s, every %d ms" : "%s, after %d ms",
                        note->name.text, timer->delay);
  }
  record_queued(note, is_immediate ? "immediate queued" : "timer set", running_step(),
                timer->deadline.time);
}

static void on_timer_begins(const Timer *timer) {
  record_run(note_at(timer));
}

void recorder_install(void) {
  hooks = (Hooks){
      .starting = on_starting,
      .source_loaded = on_source_loaded,
      .turn_begins = on_turn_begins,
      .host_told = on_host_told,
      .promise_made = on_promise_made,
      .promise_settled = on_promise_settled,
      .async_called = on_async_called,
      .module_will_await = on_module_will_await,
      .module_awaits = on_module_awaits,
      .throws = on_throws,
      .generator_yields = on_generator_yields,
      .generator_pauses = on_generator_pauses,
      .awaits = on_awaits,
      .job_queued = on_job_queued,
      .job_begins = on_job_begins,
      .io_started = on_io_started,
      .task_queued = on_task_queued,
      .task_begins = on_task_begins,
      .callback_ends = on_callback_ends,
      .timer_set = on_timer_set,
      .timer_cleared = on_timer_cleared,
      .timer_begins = on_timer_begins,
      .timer_ends = on_callback_ends,
      .takes_output = on_output,
  };
}
