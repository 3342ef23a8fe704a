// What sets one run of the explorer apart from the others, and the short id that says it all.
#ifndef UNWAIT_RUNTIME_PLAN_H
#define UNWAIT_RUNTIME_PLAN_H

#include "engine/heap.h"
#include "unwait_trace.h"

// At its choice number `index`, a run takes this alternative.
typedef struct {
  uint32_t index, alternative;
  uint32_t count;  // of the alternatives there, or 0 if that is not known
} Deviation;

enum { DRAW_STEPS = 1 << 16 };

// Call number `index` of Math.random gives the middle of this one of the DRAW_STEPS.
typedef struct {
  uint32_t index, step;
} Draw;

typedef HeapList(Draw) Draws;

// Wherever the plan says nothing, a run takes the usual alternative, and draws by the seed.
typedef struct {
  HeapList(Deviation) deviations;  // these two are in order
  Draws draws;
  uint32_t seed;
} Plan;

void plan_release(Plan *plan);

// For heap_free().
char *plan_id(const Plan *plan, const UnwaitSettings *settings);

// Also sets the loop and the form. False if `id` is none; free the plan either way.
bool plan_from_id(const char *id, Plan *plan, UnwaitSettings *settings);

#endif
