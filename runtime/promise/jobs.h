// The microtask queue: a ring of plain records, so that queueing a job allocates nothing.
#ifndef UNWAIT_RUNTIME_JOBS_H
#define UNWAIT_RUNTIME_JOBS_H

#include "engine/async_context.h"

// What a reaction does with an outcome, and what its fields then hold.
typedef enum {
  //                        target            first          second        detail
  REACT_THEN,             // promise           on_fulfilled   on_rejected
  REACT_THEN_FOREIGN,     // [resolve,reject]  on_fulfilled   on_rejected
  REACT_ADOPT,            // promise           `then`
  REACT_CALLBACK,         //                   function
  REACT_ASYNC_FUNCTION,   // promise           body           its function  position
  REACT_ASYNC_GENERATOR,  // async generator                                position
  REACT_SYNC_ITERATOR,    // promise           iterator to close            done
  REACT_COMBINATOR,       // combinator                                     index
  REACT_ENGINE,           // runs the engine's own jobs
} ReactionKind;

// Owns its references. It waits in a promise until that settles, and then in the queue.
typedef struct Reaction {
  uint8_t kind;
  bool rejected;  // the outcome, once in the queue
  uint32_t detail;
  Ref target, first, second;
  Ref context;  // set and freed by whatever it waits in
} Reaction;

typedef struct {
  Reaction reaction;
  JSValue value;
} Job;

typedef struct Jobs {
  Job *ring;
  uint32_t head, tail, capacity;  // the capacity is a power of two; the others wrap around
  const Reaction *running;        // or NULL
  uint32_t engine_batches;        // how many REACT_ENGINE are in the ring
} Jobs;

// What runs each kind of reaction. It borrows the value. It may take references out of the
// reaction, leaving NULL; the rest are freed after it.
typedef void ReactionHandler(Runtime *rt, Reaction *reaction, JSValueConst value);
ReactionHandler react_then, react_then_foreign, react_adopt, react_async_function,
    react_async_generator, react_sync_iterator, react_combinator;

void jobs_install(Runtime *rt);
void jobs_free(Runtime *rt);
void jobs_grow(Jobs *jobs);

// Consumes `reaction`, with its context, and `value`.
static inline void jobs_push(Runtime *rt, Reaction reaction, bool rejected, JSValue value) {
  Jobs *jobs = rt->jobs;
  if (jobs->tail - jobs->head == jobs->capacity) jobs_grow(jobs);
  reaction.rejected = rejected;
  jobs->ring[jobs->tail++ & (jobs->capacity - 1)] = (Job){reaction, value};
  HOOK(job_queued, (rt, &jobs->ring[(jobs->tail - 1) & (jobs->capacity - 1)].reaction));
}

// The same for a new reaction, which will run in the present context.
static inline void jobs_enqueue(Runtime *rt, Reaction reaction, bool rejected, JSValue value) {
  reaction.context = async_context_capture(rt);
  jobs_push(rt, reaction, rejected, value);
}

// Gives the jobs that the engine has queued for itself, as when a module ends, their place in ours.
void jobs_adopt_engine_jobs(Runtime *rt);

// Runs jobs until there are none. Does nothing when called from a job.
void jobs_run(Runtime *rt);

static inline void reaction_free(JSRuntime *engine, const Reaction *reaction) {
  ref_free(engine, reaction->target);
  ref_free(engine, reaction->first);
  ref_free(engine, reaction->second);
}

#endif
