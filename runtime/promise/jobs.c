#include "promise/jobs.h"

#include "loop/loop.h"

enum { INITIAL_CAPACITY = 64 };

void jobs_grow(Jobs *jobs) {
  uint32_t capacity = jobs->capacity;
  uint32_t head = jobs->head & (capacity - 1);
  jobs->ring = heap_resize(jobs->ring, sizeof(Job) * capacity * 2);
  memcpy(jobs->ring + capacity, jobs->ring, sizeof(Job) * head);
  jobs->head = head;
  jobs->tail = head + capacity;
  jobs->capacity = capacity * 2;
}

static void react_callback(Runtime *rt, Reaction *reaction, JSValueConst value MAYBE_UNUSED) {
  loop_call(rt, ref_value(reaction->first), JS_UNDEFINED, 0, NULL);
}

static JSValue end_engine_batch(JSContext *ctx, int argc MAYBE_UNUSED,
                                JSValueConst *argv MAYBE_UNUSED) {
  runtime_of(ctx)->jobs->engine_batches--;
  return JS_UNDEFINED;
}

// The engine's queue has no hook and no length, so a job of ours marks the end of each batch.
void jobs_adopt_engine_jobs(Runtime *rt) {
  if (!JS_IsJobPending(rt->engine)) return;
  JS_EnqueueJob(rt->ctx, end_engine_batch, 0, NULL);
  rt->jobs->engine_batches++;
  jobs_enqueue(rt, (Reaction){.kind = REACT_ENGINE}, false, JS_UNDEFINED);
}

static void react_engine(Runtime *rt, Reaction *reaction MAYBE_UNUSED,
                         JSValueConst value MAYBE_UNUSED) {
  JSContext *ctx;
  for (bool is_first = true;; is_first = false) {
    uint32_t batches = rt->jobs->engine_batches;
    if (JS_ExecutePendingJob(rt->engine, &ctx) < 0) loop_report_exception(rt);
    if (rt->jobs->engine_batches >= batches) continue;
    if (!is_first) jobs_adopt_engine_jobs(rt);
    return;
  }
}

static ReactionHandler *const HANDLERS[] = {
    [REACT_THEN] = react_then,
    [REACT_THEN_FOREIGN] = react_then_foreign,
    [REACT_ADOPT] = react_adopt,
    [REACT_CALLBACK] = react_callback,
    [REACT_ASYNC_FUNCTION] = react_async_function,
    [REACT_ASYNC_GENERATOR] = react_async_generator,
    [REACT_SYNC_ITERATOR] = react_sync_iterator,
    [REACT_COMBINATOR] = react_combinator,
    [REACT_ENGINE] = react_engine,
};

// The cycle collector can queue one at any time, for a FinalizationRegistry.
static void notice_engine_job(Runtime *rt) {
  if (!rt->jobs->engine_batches) jobs_adopt_engine_jobs(rt);
}

void jobs_run(Runtime *rt) {
  Jobs *jobs = rt->jobs;
  if (jobs->running) return;
  notice_engine_job(rt);
  while (jobs->head != jobs->tail) {
    Job job = jobs->ring[jobs->head++ & (jobs->capacity - 1)];
    jobs->running = &job.reaction;
    HOOK(job_begins, (rt, &job.reaction, job.value));
    Ref outer = async_context_enter(rt, job.reaction.context);
    HANDLERS[job.reaction.kind](rt, &job.reaction, job.value);
    async_context_leave(rt, outer);
    HOOK(callback_ends, ());
    jobs->running = NULL;
    reaction_free(rt->engine, &job.reaction);
    JS_FreeValue(rt->ctx, job.value);
    notice_engine_job(rt);
  }
}

static NATIVE(queue_microtask) {
  if (expect_callback(ctx, argv[0]) < 0) return JS_EXCEPTION;
  Reaction call = {.kind = REACT_CALLBACK, .first = ref_new(argv[0])};
  jobs_enqueue(runtime_of(ctx), call, false, JS_UNDEFINED);
  return JS_UNDEFINED;
}

void jobs_install(Runtime *rt) {
  rt->jobs = heap_alloc(sizeof(Jobs));
  *rt->jobs =
      (Jobs){.ring = heap_alloc(sizeof(Job) * INITIAL_CAPACITY), .capacity = INITIAL_CAPACITY};
  JS_SetPropertyStr(rt->ctx, rt->intrinsics.global, "queueMicrotask",
                    JS_NewCFunction(rt->ctx, queue_microtask, "queueMicrotask", 1));
}

void jobs_free(Runtime *rt) {
  Jobs *jobs = rt->jobs;
  for (; jobs->head != jobs->tail; jobs->head++) {
    Job *job = &jobs->ring[jobs->head & (jobs->capacity - 1)];
    reaction_free(rt->engine, &job->reaction);
    ref_free(rt->engine, job->reaction.context);
    JS_FreeValue(rt->ctx, job->value);
  }
  heap_free(jobs->ring);
  heap_free(jobs);
}
