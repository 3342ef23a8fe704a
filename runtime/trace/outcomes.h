// The distinct ends that the explorer's runs come to.
#ifndef UNWAIT_RUNTIME_OUTCOMES_H
#define UNWAIT_RUNTIME_OUTCOMES_H

#include "engine/heap.h"
#include "unwait_trace.h"

void outcome_free(UnwaitOutcome *outcome);

// Keeps only the start of what it printed.
void outcome_shorten(UnwaitOutcome *outcome);

bool outcome_fails(const UnwaitOutcome *outcome);

// The one that is the same as `wanted`, however it was reached, or NULL.
UnwaitOutcome *outcome_find(const UnwaitExploration *exploration, const UnwaitOutcome *wanted);

#endif
