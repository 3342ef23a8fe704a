#include "trace/recorder.h"

#include "loop/clock.h"
#include "loop/loop.h"
#include "loop/timers.h"
#include "promise/helpers.h"
#include "promise/promise.h"
#include "trace/by_address.h"
#include "trace/child.h"
#include "trace/findings.h"
#include "trace/findings/ledger.h"
#include "trace/operations.h"

enum { MAX_FRAMES = 40 };

// What is known of a promise, or of a callback that waits its turn.
typedef struct Note {
  struct Note *next;  // of a job
  uint32_t step;      // that queued it; for a promise, its own number
  uint32_t resumes;   // the step of the `await` that it is, or will be, resumed from
  UnwaitQueue queue;
  UnwaitSite place;
  const char *action;  // of running it
  bool is_async;       // its place is better than that of the program
  bool is_own;         // it concerns the program's own code
  const char *phase;   // in which it runs, or NULL for any
  Phrase name;
} Note;

static struct {
  Runtime *rt;
  ByAddress notes;
  Note *first_job, *last_job;
  uint32_t steps, turn;
  const char *phase;        // the last one announced in this turn
  const char *quiet_phase;  // to announce if anything happens in it
  uint32_t phase_step;
  HeapList(uint32_t) running;
  uint32_t cause, jobs_caused;  // the step that is about to queue so many jobs
} recorder;

static Note *note_at(const void *address) {
  return kept_for(&recorder.notes, address, sizeof(Note));
}

static Note *promise_note(JSValueConst promise) {
  return note_at(JS_VALUE_GET_PTR(promise));
}

// Whether the program's own code is running, and not something that it has called.
static bool is_own_doing(Runtime *rt) {
  const char *stack = raw_stack(rt), *rest = stack;
  bool is_own = stack && !starts_in_built_in(stack) && is_own_place(next_place(rt, &rest));
  JS_FreeCString(rt->ctx, stack);
  return is_own;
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
  // A step that concerns the program is shown at its own line, and not deep in a dependency.
  for (uint32_t i = 0; i <= step.depth && !step.is_internal && !is_own_place(step.place); i++) {
    UnwaitSite place = i < step.depth ? frames[i].place : fallback;
    if (is_own_place(place)) step.place = place;
  }
  step.is_in_package = step.place.line && !is_own_place(step.place);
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
  name = describe_newest_file();
  struct iovec parts[] = {{(char *)name, strlen(name) + 1}, {(char *)text, length}};
  child_send_parts(MESSAGE_SOURCE, parts, COUNT_OF(parts));
}

static void on_turn_begins(void) {
  recorder.turn++;
  recorder.phase = recorder.quiet_phase = NULL;
}

static void record_error(UnwaitSite place, Phrase text) {
  record((UnwaitStep){UNWAIT_STEP_ERROR, .place = place}, "error", place, text);
}

static void on_host_told(Runtime *rt, const char *event, int argc MAYBE_UNUSED,
                         JSValueConst *argv) {
  bool is_late = strcmp(event, "rejectionHandled") == 0;
  if (strcmp(event, "beforeExit") == 0 || strcmp(event, "exit") == 0) {
    recorder.quiet_phase = event;
  } else if (strcmp(event, "uncaught") == 0) {
    record_error(origin_place(rt, origin_of(rt, argv[0])),
                 phrase("nothing caught %s", describe_value(rt, argv[0]).text));
  } else if (is_late || strcmp(event, "unhandledRejection") == 0) {
    const Entry *entry = entry_of(argv[0]);
    record_error(
        place_or(own_place_of(rt, entry), promise_note(argv[0])->place),
        phrase("promise #%u, rejected with %s, %s", entry->number, describe_value(rt, argv[1]).text,
               is_late ? "got its handler late" : "has no handler"));
  }
}

static bool on_output(Runtime *rt MAYBE_UNUSED, int fd, const char *bytes, size_t length) {
  if (fd != MESSAGE_STDOUT && fd != MESSAGE_STDERR) return false;
  record_bytes((UnwaitStep){.kind = UNWAIT_STEP_OUTPUT, .fd = fd}, "", (UnwaitSite){0}, bytes,
               length);
  return true;
}

// Promises

static void on_promise_made(Runtime *rt, JSValueConst promise) {
  Note *note = promise_note(promise);
  const Entry *entry = entry_of(promise);
  *note = (Note){.step = entry->number,
                 .place = top_place(rt, entry->stack),
                 .is_own = is_own_doing(rt),
                 .name = phrase("promise #%u", entry->number)};
}

// A module with top-level `await` may be wrapped in a function that is not in the source.
static Phrase describe_call(Runtime *rt, const Entry *call, JSValueConst function,
                            UnwaitSite place) {
  bool is_module = place.line && !call->maker && !*function_name(rt, function).text &&
                   !surroundings_of(rt, place).in_async_function;
  return is_module ? phrase("the module") : describe_async_function(rt, function);
}

static void on_async_called(Runtime *rt, JSValueConst promise, JSValueConst function,
                            JSValueConst self MAYBE_UNUSED,
                            JSValueConst first_argument MAYBE_UNUSED) {
  Note *note = promise_note(promise);
  UnwaitSite place = function_place(rt, function);
  bool is_shown = is_own_place(place) || (place.line && note->is_own);
  Phrase name = describe_call(rt, entry_of(promise), function, place);
  record((UnwaitStep){UNWAIT_STEP_CALL, .is_internal = !is_shown}, "async call", place,
         phrase("%s gives %s", name.text, note->name.text));
  note->is_own = is_own_place(place);
  note->place = place_or(place, note->place);
  note->is_async = true;
}

// ", thrown at line 3", unless that is where the step is.
static Phrase describe_origin(Runtime *rt, const Entry *entry) {
  UnwaitSite place = origin_place(rt, entry->origin);
  bool is_thrown = entry->origin.kind == ORIGIN_THROWN;
  if (!place.line || (entry->origin.kind == ORIGIN_REJECTED && entry->origin.first == entry))
    return (Phrase){""};
  return phrase(is_thrown ? ", thrown at %s" : ", from %s", describe_place(place).text);
}

static void on_promise_settled(Runtime *rt, JSValueConst object, bool rejected,
                               JSValueConst value) {
  const Note *note = promise_note(object);
  if (entry_of(object)->kind == ENTRY_MODULE) return;
  Phrase text = phrase(JS_IsUndefined(value) ? "#%u" : "#%u, with %s", note->step,
                       describe_value(rt, value).text);
  if (rejected) text = phrase("%s%s", text.text, describe_origin(rt, entry_of(object)).text);
  UnwaitStep step = {UNWAIT_STEP_SETTLE, .is_internal = !note->is_own,
                     .place = note->is_async ? note->place : (UnwaitSite){0}};
  recorder.cause =
      record(step, rejected ? "promise rejected" : "promise fulfilled", note->place, text);
  const Promise *promise = promise_of(object);
  recorder.jobs_caused = promise->reactions.count;
}

static void record_throw(Runtime *rt, JSValueConst value, UnwaitSite place) {
  UnwaitStep step = {UNWAIT_STEP_THROW, .is_internal = !is_own_place(place), .place = place};
  if (place.line) record(step, "throw", place, describe_value(rt, value));
}

static void on_throws(Runtime *rt, JSValueConst value, uint32_t position) {
  record_throw(rt, value, await_place(rt, position));
}

static void on_error_made(Runtime *rt, JSValueConst error, JSValueConst stack MAYBE_UNUSED,
                          bool is_thrown) {
  if (is_thrown) record_throw(rt, error, origin_place(rt, origin_of(rt, error)));
}

// Async functions

// A call of an async function is known by its promise, and an async generator by itself.
static Note *note_of_call(const Reaction *reaction) {
  return note_at(reaction->target);
}

static UnwaitSite place_of_await(Runtime *rt, const Reaction *reaction) {
  return await_place(rt, entry_of_reaction(rt, reaction)->position);
}

static Phrase describe_awaiter(Runtime *rt, const Reaction *reaction) {
  JSValueConst function = ref_value(reaction->second);
  if (reaction->kind == REACT_THEN) return phrase("the module");
  if (reaction->kind == REACT_ASYNC_GENERATOR) async_generator_promise(reaction->target, &function);
  return describe_call(rt, entry_of_reaction(rt, reaction), function, place_of_await(rt, reaction));
}

// Each value of a `for await` over a plain iterable is awaited too, but no function stops for that.
static void on_awaits(Runtime *rt, const Reaction *reaction, JSValueConst value) {
  if (reaction->kind == REACT_SYNC_ITERATOR) return;
  const Promise *promise = promise_of(value);
  Phrase awaited = promise ? promise_note(value)->name : describe_value(rt, value);
  UnwaitSite place = place_of_await(rt, reaction);
  if (promise && is_own_place(place) && !promise_note(value)->is_own) {
    promise_note(value)->is_own = true;
    promise_note(value)->place = place;
  }
  UnwaitStep step = {UNWAIT_STEP_AWAIT, .is_internal = !is_own_place(place), .place = place};
  recorder.cause = record(step, "await suspends", place,
                          phrase("%s, on %s", describe_awaiter(rt, reaction).text, awaited.text));
  note_of_call(reaction)->resumes = recorder.cause;
  recorder.jobs_caused = !promise || promise->state != PROMISE_PENDING;
}

static bool resumes_module(Runtime *rt, const Reaction *reaction) {
  return reaction->kind == REACT_THEN && entry_of_reaction(rt, reaction)->kind == ENTRY_MODULE;
}

static void on_reacts(Runtime *rt, JSValueConst promise, const Reaction *reaction) {
  if (resumes_module(rt, reaction)) on_awaits(rt, reaction, promise);
}

static uint32_t record_generator(Runtime *rt, JSValueConst generator, UnwaitStep step,
                                 const char *action) {
  JSValueConst function;
  async_generator_promise(JS_VALUE_GET_PTR(generator), &function);
  step.place = await_place(rt, position_of_yield(generator));
  step.is_internal = !is_own_place(step.place);
  return record(step, action, step.place, describe_async_function(rt, function));
}

static void on_generator_pauses(Runtime *rt, JSValueConst generator) {
  note_at(JS_VALUE_GET_PTR(generator))->resumes =
      record_generator(rt, generator, (UnwaitStep){.kind = UNWAIT_STEP_YIELD}, "yield pauses");
}

static void on_generator_resumes(Runtime *rt, JSValueConst generator) {
  UnwaitStep step = {UNWAIT_STEP_RESUME, .resumes = note_at(JS_VALUE_GET_PTR(generator))->resumes};
  record_generator(rt, generator, step, "yield resumes");
}

// Queues

static uint32_t running_step(void) {
  return recorder.running.count ? recorder.running.items[recorder.running.count - 1]
                                : recorder.phase_step;
}

static void record_queued(Note *note, const char *action, uint32_t cause, double due) {
  UnwaitStep step = {UNWAIT_STEP_QUEUE, note->queue, .cause = cause, .is_internal = !note->is_own,
                     .due = due};
  if (note->is_async) step.place = note->place;
  note->step = record(step, action, note->place, note->name);
}

static void record_run(Note *note) {
  if (note->phase) announce_phase(note->phase);
  UnwaitStep step = {UNWAIT_STEP_RUN,
                     note->queue,
                     .cause = note->step,
                     .resumes = note->resumes,
                     .is_internal = !note->is_own,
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
  note->is_own = promise_of(promise) ? promise_note(promise)->is_own : is_own_place(note->place);
  if (note->place.line) return;
  note->place = current_place(rt);
  note->is_own |= is_own_doing(rt);
}

static void describe_job(Runtime *rt, Note *note, const Reaction *reaction) {
  JSValueConst target = ref_value(reaction->target);
  Ref handler = reaction->rejected ? reaction->second : reaction->first;
  const char *method;
  if (reaction->kind == REACT_ASYNC_FUNCTION || reaction->kind == REACT_ASYNC_GENERATOR ||
      resumes_module(rt, reaction)) {
    note->action = "await resumes";
    note->is_async = true;
    note->resumes = note_of_call(reaction)->resumes;
    note->name = describe_awaiter(rt, reaction);
    note->place = place_of_await(rt, reaction);
    note->is_own = is_own_place(note->place);
    return;
  }
  switch (reaction->kind) {
    case REACT_COMBINATOR:
      target = combinator_promise(reaction->target, &method);
      note->name = phrase("Promise.%s hears of element %u", method, reaction->detail);
      break;
    case REACT_ADOPT: note->name = phrase("subscribe to the thenable"); break;
    case REACT_SYNC_ITERATOR: note->name = phrase("unwrap an iterator's value"); break;
    case REACT_ENGINE: note->name = phrase("go on evaluating a module"); break;
    default:
      note->name = phrase("pass the outcome on");
      if (!handler) break;
      describe_callback(rt, note, ref_value(handler));
      note->is_own |= promise_of(target) && promise_note(target)->is_own;
      return;
  }
  if (!promise_of(target)) return;
  note->name = phrase("%s, for %s", note->name.text, promise_note(target)->name.text);
  note->place = promise_note(target)->place;
  note->is_own = promise_note(target)->is_own;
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

static void on_job_begins(Runtime *rt MAYBE_UNUSED, const Reaction *reaction MAYBE_UNUSED,
                          JSValueConst value MAYBE_UNUSED) {
  Note *note = recorder.first_job;
  recorder.first_job = note->next;
  record_run(note);
  heap_free(note);
}

static void on_io_started(Runtime *rt, JSValueConst listener, const char *subject) {
  if (operation_of(rt, listener)) return;
  Operation *operation = operation_start(rt, listener, subject);
  UnwaitStep step = {UNWAIT_STEP_IO, .is_internal = !is_own_place(operation->place)};
  operation->step = record(step, "I/O starts", operation->place, phrase("on %s", subject));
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
    note->is_own = is_own_place(note->place);
  }
  record_queued(note, KINDS[phase].queued, operation ? operation->step : running_step(), 0);
}

static void on_task_begins(const void *task) {
  record_run(note_at(task));
}

static void on_timer_cleared(Runtime *rt MAYBE_UNUSED, const Timer *timer) {
  Note *note = note_at(timer);
  if (!timer->link.next) return;
  UnwaitStep step = {UNWAIT_STEP_CANCEL, note->queue, .cause = note->step,
                     .is_internal = !note->is_own};
  record(step, timer->kind == TIMER_IMMEDIATE ? "immediate cleared" : "timer cleared", note->place,
         note->name);
}

static void on_timer_set(Runtime *rt, const Timer *timer) {
  Note *note = note_at(timer);
  bool is_immediate = timer->kind == TIMER_IMMEDIATE;
  UnwaitSite earlier = note->place;
  describe_callback(rt, note, ref_value(timer->callback));
  if (timer->kind == TIMER_INTERVAL) note->place = place_or(note->place, earlier);
  note->is_own |= is_own_place(note->place);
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
      .throws = on_throws,
      .error_made = on_error_made,
      .reacts = on_reacts,
      .generator_pauses = on_generator_pauses,
      .generator_resumes = on_generator_resumes,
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
  findings_install();
}
