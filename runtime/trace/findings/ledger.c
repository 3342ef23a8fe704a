#include "trace/findings/ledger.h"

#include "engine/errors.h"
#include "loop/timers.h"
#include "promise/helpers.h"
#include "trace/by_address.h"
#include "trace/findings.h"
#include "trace/findings/deadlocks.h"
#include "trace/findings/failures.h"

#define PASS_ON(name, arguments) (ledger.next.name ? ledger.next.name arguments : (void)0)

// One with a value that is no Error, which is known again only by being the same.
typedef struct {
  JSValue value;
  Origin origin;
  uint32_t callback;
} Failure;

enum { KEPT_FAILURES = 32 };

static struct {
  Runtime *rt;
  Hooks next;
  Entries entries;
  Entries running;  // on whose behalf code runs, innermost last; any may be NULL
  ByAddress promises, errors, timers, generators;
  uint32_t settled, callbacks;
  uint32_t module_position;
  bool module_awaits;
  Failure failures[KEPT_FAILURES];  // the latest first
} ledger;

static Entry **slot_for(ByAddress *table, const void *address) {
  return kept_for(table, address, sizeof(Entry *));
}

const Entries *ledger_entries(void) {
  return &ledger.entries;
}

Entry *entry_of(JSValueConst promise) {
  return promise_of(promise) ? *slot_for(&ledger.promises, JS_VALUE_GET_PTR(promise)) : NULL;
}

static Entry *entry_of_resolver(JSValueConst function) {
  bool rejects;
  return entry_of(resolver_promise(function, &rejects));
}

Entry *entry_of_reaction(Runtime *rt, const Reaction *reaction) {
  JSValueConst target = ref_value(reaction->target), function;
  const char *method;
  switch (reaction->kind) {
    case REACT_ASYNC_GENERATOR:
      return entry_of(async_generator_promise(reaction->target, &function));
    case REACT_COMBINATOR: return entry_of(combinator_promise(reaction->target, &method));
    case REACT_THEN_FOREIGN: {
      JSValue resolve = JS_GetPropertyUint32(rt->ctx, target, 0);
      Entry *entry = entry_of_resolver(resolve);
      JS_FreeValue(rt->ctx, resolve);
      return entry;
    }
    default: return entry_of(target);
  }
}

static Entry *running_entry(void) {
  return ledger.running.count ? ledger.running.items[ledger.running.count - 1] : NULL;
}

// Stacks and names

// Stacks repeat a great deal, and an atom is stored once.
static JSAtom stack_atom(JSContext *ctx, const char *raw) {
  enum { MOST_BYTES = 4096 };
  if (!raw) return JS_ATOM_NULL;
  const char *end = memrchr(raw, '\n', strnlen(raw, MOST_BYTES));
  JSAtom atom = JS_NewAtomLen(ctx, raw, end ? end - raw : 0);
  JS_FreeCString(ctx, raw);
  return atom;
}

// The engine writes every frame, so in a deep recursion an outer call's stack has to do.
static JSAtom present_stack(Runtime *rt) {
  enum { MOST_NESTING = 100 };
  if (ledger.running.count > MOST_NESTING && running_entry()) return running_entry()->stack;
  return stack_atom(rt->ctx, raw_stack(rt));
}

static UnwaitSite find_place(Runtime *rt, JSAtom stack, bool must_be_own) {
  const char *text = stack ? JS_AtomToCString(rt->ctx, stack) : NULL, *rest = text;
  if (!text) return (UnwaitSite){0};
  UnwaitSite place = next_place(rt, &rest);
  while (must_be_own && place.line && !is_own_place(place)) place = next_place(rt, &rest);
  JS_FreeCString(rt->ctx, text);
  return place;
}

UnwaitSite top_place(Runtime *rt, JSAtom stack) {
  return find_place(rt, stack, false);
}

UnwaitSite own_place(Runtime *rt, JSAtom stack) {
  return find_place(rt, stack, true);
}

UnwaitSite own_place_of(Runtime *rt, const Entry *entry) {
  enum { MOST_MAKERS = 16 };
  UnwaitSite place = {0};
  for (int i = 0; i < MOST_MAKERS && entry && !place.line; i++, entry = entry->maker)
    place = own_place(rt, entry->stack);
  return place;
}

Phrase entry_name(Runtime *rt, const Entry *entry) {
  const char *name = JS_AtomToCString(rt->ctx, entry->name);
  Phrase result = name && *name ? phrase("%s()", name) : phrase("an async function");
  JS_FreeCString(rt->ctx, name);
  return result;
}

// Failures

static Origin *origin_of_error(JSValueConst error) {
  return kept_for(&ledger.errors, JS_VALUE_GET_PTR(error), sizeof(Origin));
}

static void note_failure(Runtime *rt, JSValueConst value, Origin origin) {
  if (JS_IsError(rt->ctx, value)) {
    *origin_of_error(value) = origin;
    return;
  }
  JS_FreeValue(rt->ctx, ledger.failures[KEPT_FAILURES - 1].value);
  memmove(ledger.failures + 1, ledger.failures, sizeof ledger.failures - sizeof(Failure));
  ledger.failures[0] = (Failure){JS_DupValue(rt->ctx, value), origin, ledger.callbacks};
}

static Origin last_origin(Runtime *rt, JSValueConst value, bool may_be_old) {
  if (JS_IsError(rt->ctx, value)) return *origin_of_error(value);
  for (const Failure *each = ledger.failures; each < ledger.failures + KEPT_FAILURES; each++) {
    if (!may_be_old && each->callback != ledger.callbacks) break;
    if (each->origin.kind && JS_SameValue(rt->ctx, value, each->value)) return each->origin;
  }
  return (Origin){0};
}

// The engine takes several jobs to hand on the failure of a module, with no frame of the program.
Origin origin_of(Runtime *rt, JSValueConst value) {
  Origin origin = last_origin(rt, value, false);
  return origin.kind || current_place(rt).line ? origin : last_origin(rt, value, true);
}

UnwaitSite origin_place(Runtime *rt, Origin origin) {
  if (origin.kind == ORIGIN_THROWN) return await_place(rt, origin.position);
  UnwaitSite place = top_place(rt, origin.stack);
  return place.line ? place : own_place_of(rt, origin.first);
}

static bool throws_a_literal(Runtime *rt, uint32_t position) {
  UnitSource source;
  if (!source_at(rt, await_place(rt, position), &source)) return false;
  const char *operand = source.text + source.offset + strlen("throw");
  return strchr("\"'`0123456789", operand[strspn(operand, " \t(")]);
}

static void on_throws(Runtime *rt, JSValueConst value, uint32_t position) {
  Origin origin = last_origin(rt, value, true);
  if (!origin.kind || (!JS_IsObject(value) && throws_a_literal(rt, position)))
    origin = (Origin){ORIGIN_THROWN, position, .stack = present_stack(rt)};
  note_failure(rt, value, origin);
  PASS_ON(throws, (rt, value, position));
}

// The built-in modules do not mark their `throw`s.
static void on_error_made(Runtime *rt, JSValueConst error, JSValueConst stack, bool is_thrown) {
  const char *raw = JS_ToCString(rt->ctx, stack);
  OriginKind kind = is_thrown || starts_in_built_in(raw) ? ORIGIN_RAISED : ORIGIN_NONE;
  *origin_of_error(error) = (Origin){kind, .stack = stack_atom(rt->ctx, raw)};
  PASS_ON(error_made, (rt, error, stack, is_thrown));
}

static void on_host_told(Runtime *rt, const char *event, int argc, JSValueConst *argv) {
  if (strcmp(event, "uncaught") == 0) {
    error_restack(rt, argv[0]);
    failures_uncaught(rt, argv[0]);
  }
  if (strcmp(event, "unhandledRejection") == 0) failures_unhandled(rt, entry_of(argv[0]), argv[1]);
  PASS_ON(host_told, (rt, event, argc, argv));
}

// Promises

static void on_promise_made(Runtime *rt, JSValueConst promise) {
  Entry *entry = heap_alloc(sizeof *entry);
  *entry = (Entry){ledger.entries.count + 1, .stack = present_stack(rt), .maker = running_entry()};
  if (ledger.module_awaits) {
    *entry = (Entry){entry->number, ENTRY_MODULE, .position = ledger.module_position,
                     .is_suspended = true};
  }
  ledger.module_awaits = false;
  *slot_for(&ledger.promises, JS_VALUE_GET_PTR(promise)) = entry;
  heap_push(&ledger.entries, entry);
  PASS_ON(promise_made, (rt, promise));
}

static void on_executor_called(Runtime *rt, JSValueConst promise, JSValueConst executor) {
  Entry *entry = entry_of(promise);
  entry->kind = ENTRY_EXECUTOR;
  entry->key = key_of_executor(rt, executor);
  entry->is_forever = takes_nothing(executor);
  heap_push(&ledger.running, entry);
}

static void note_call(Runtime *rt, Entry *entry, JSValueConst function) {
  entry->kind = ENTRY_CALL;
  entry->name = JS_NewAtom(rt->ctx, function_name(rt, function).text);
  entry->is_built_in = is_built_in(rt, function);
}

static void on_async_called(Runtime *rt, JSValueConst promise, JSValueConst function,
                            JSValueConst self, JSValueConst first_argument) {
  Entry *entry = entry_of(promise);
  note_call(rt, entry, function);
  entry->key = key_of_call(rt, function, self, first_argument);
  heap_push(&ledger.running, entry);
  PASS_ON(async_called, (rt, promise, function, self, first_argument));
}

static void on_call_returns(void) {
  Entry *entry = ledger.running.items[--ledger.running.count];
  if (entry->is_suspended) failures_call_suspended(ledger.rt, entry);
}

static uint32_t *yield_slot(JSValueConst generator) {
  return kept_for(&ledger.generators, JS_VALUE_GET_PTR(generator), sizeof(uint32_t));
}

uint32_t position_of_yield(JSValueConst generator) {
  return *yield_slot(generator);
}

static void on_generator_yields(Runtime *rt MAYBE_UNUSED, JSValueConst generator,
                                uint32_t position) {
  *yield_slot(generator) = position;
}

static void on_awaits(Runtime *rt, const Reaction *reaction, JSValueConst value) {
  Entry *entry = entry_of_reaction(rt, reaction);
  if (reaction->kind != REACT_SYNC_ITERATOR) {
    entry->is_suspended = true;
    entry->position = reaction->detail;
  }
  if (reaction->kind == REACT_ASYNC_GENERATOR) {
    JSValueConst function;
    async_generator_promise(reaction->target, &function);
    if (entry->kind != ENTRY_CALL) note_call(rt, entry, function);
    if (!entry->position) entry->position = position_of_yield(ref_value(reaction->target));
  }
  PASS_ON(awaits, (rt, reaction, value));
}

static void on_module_will_await(uint32_t position) {
  ledger.module_position = position;
}

static void on_module_awaits(Runtime *rt MAYBE_UNUSED, JSValueConst promise MAYBE_UNUSED) {
  ledger.module_awaits = true;
}

static void on_reacts(Runtime *rt, JSValueConst promise, const Reaction *reaction) {
  Entry *waiter = entry_of_reaction(rt, reaction), *source = entry_of(promise);
  if (!waiter) return;
  heap_push(&waiter->sources, source);
  if (source->state == PROMISE_REJECTED && !waiter->heard) waiter->heard = source;
  if (reaction->kind == REACT_COMBINATOR) combinator_promise(reaction->target, &waiter->method);
  if (reaction->kind == REACT_THEN || reaction->kind == REACT_THEN_FOREIGN) {
    Entry *resolved = entry_of_resolver(ref_value(reaction->first));
    waiter->has_callback = reaction->first && !resolved;
    if (resolved) heap_push(&resolved->sources, waiter);
  }
  PASS_ON(reacts, (rt, promise, reaction));
}

static void note_rejection(Runtime *rt, JSValueConst object, Entry *entry, JSValueConst value) {
  entry->origin = origin_of(rt, value);
  if (!entry->origin.kind)
    entry->origin =
        (Origin){entry->method ? ORIGIN_RAISED : ORIGIN_REJECTED, .stack = present_stack(rt)};
  if (!entry->origin.first) entry->origin.first = entry;
  note_failure(rt, value, entry->origin);
  const Promise *promise = promise_of(object);
  for (uint32_t i = 0; i < promise->reactions.count; i++) {
    Entry *waiter = entry_of_reaction(rt, &promise->reactions.items[i]);
    if (waiter && !waiter->heard) waiter->heard = entry;
  }
}

static void on_promise_settled(Runtime *rt, JSValueConst promise, bool rejected,
                               JSValueConst value) {
  Entry *entry = entry_of(promise);
  entry->state = rejected ? PROMISE_REJECTED : PROMISE_FULFILLED;
  entry->settled_at = ++ledger.settled;
  entry->is_suspended = false;
  if (rejected) note_rejection(rt, promise, entry, value);
  if (entry->kind == ENTRY_CALL) failures_call_settled(rt, entry, value);
  PASS_ON(promise_settled, (rt, promise, rejected, value));
}

// Callbacks

static void resume(Entry *entry) {
  bool is_new = true;
  for (uint32_t i = 0; i < entry->passed.count; i++)
    is_new &= entry->passed.items[i] != entry->position;
  if (is_new) heap_push(&entry->passed, entry->position);
  entry->is_suspended = false;
  entry->sources.count = 0;
}

static void on_job_begins(Runtime *rt, const Reaction *reaction, JSValueConst value) {
  Entry *entry = entry_of_reaction(rt, reaction);
  ledger.callbacks++;
  if (entry && entry->heard && reaction->rejected) note_failure(rt, value, entry->heard->origin);
  PASS_ON(job_begins, (rt, reaction, value));
  bool resumes = entry && entry->is_suspended;
  // A handler or a `catch` may get over the rejection, and then hear of another.
  if (resumes || (entry && reaction->second)) entry->heard = NULL;
  if (resumes) resume(entry);
  heap_push(&ledger.running, resumes || !entry ? entry : entry->maker);
}

static void on_task_begins(const void *task) {
  ledger.callbacks++;
  heap_push(&ledger.running, NULL);
  PASS_ON(task_begins, (task));
}

static void on_callback_ends(void) {
  ledger.running.count--;
  PASS_ON(callback_ends, ());
}

// The promise that `callback` is there to settle, or NULL.
static Entry *entry_served_by(JSValueConst callback) {
  Entry *entry = entry_of_resolver(callback), *running = running_entry();
  if (entry) return entry;
  if (running && running->kind == ENTRY_EXECUTOR) return running;
  return entry_of(promise_resolved_by(callback));
}

static void on_user_asked(JSValueConst callback) {
  Entry *entry = entry_served_by(callback);
  if (entry) entry->waits_for_user = true;
}

// A listener that rejects on `abort` or `error` only guards a wait for something else.
static void on_listener_added(Runtime *rt, JSValueConst event_name, JSValueConst listener) {
  const char *name = JS_IsString(event_name) ? JS_ToCString(rt->ctx, event_name) : NULL;
  if (!name) return;
  Entry *entry = entry_served_by(listener);
  if (entry) entry->waits_for_event = true;
  if (strncmp(name, "SIG", strlen("SIG")) != 0) entry = NULL;
  if (strcmp(name, "abort") == 0 || strcmp(name, "error") == 0)
    entry = entry_of(promise_resolved_by(listener));
  if (entry) entry->waits_for_mishap = true;
  JS_FreeCString(rt->ctx, name);
}

static void on_timer_set(Runtime *rt, const Timer *timer) {
  Entry *entry = entry_served_by(ref_value(timer->callback));
  if (entry) entry->timers++;
  *slot_for(&ledger.timers, timer) = entry;
  PASS_ON(timer_set, (rt, timer));
}

static void on_timer_begins(const Timer *timer) {
  Entry *entry = *slot_for(&ledger.timers, timer);
  if (entry && timer->kind != TIMER_INTERVAL) entry->timers--;
  ledger.callbacks++;
  PASS_ON(timer_begins, (timer));
}

static void on_starting(Runtime *rt) {
  ledger.rt = rt;
  locks_install(rt);
  PASS_ON(starting, (rt));
}

static void on_loop_ran_dry(Runtime *rt) {
  failures_flush();
  deadlocks_report(rt);
  PASS_ON(loop_ran_dry, (rt));
}

static void on_exiting(void) {
  if (running_entry()) failures_call_ends(ledger.rt, running_entry());
  failures_flush();
  PASS_ON(exiting, ());
}

void findings_install(void) {
  ledger.next = hooks;
  hooks.starting = on_starting;
  hooks.host_told = on_host_told;
  hooks.host_answered = failures_answered;
  hooks.loop_ran_dry = on_loop_ran_dry;
  hooks.exiting = on_exiting;
  hooks.promise_made = on_promise_made;
  hooks.executor_called = on_executor_called;
  hooks.promise_settled = on_promise_settled;
  hooks.reacts = on_reacts;
  hooks.async_called = on_async_called;
  hooks.call_returns = on_call_returns;
  hooks.generator_yields = on_generator_yields;
  hooks.throws = on_throws;
  hooks.error_made = on_error_made;
  hooks.awaits = on_awaits;
  hooks.module_will_await = on_module_will_await;
  hooks.module_awaits = on_module_awaits;
  hooks.job_begins = on_job_begins;
  hooks.task_begins = on_task_begins;
  hooks.callback_ends = on_callback_ends;
  hooks.user_asked = on_user_asked;
  hooks.listener_added = on_listener_added;
  hooks.timer_set = on_timer_set;
  hooks.timer_begins = on_timer_begins;
}
