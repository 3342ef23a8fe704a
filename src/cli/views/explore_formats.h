// The two ways to write what `explore` found.
#ifndef UNWAIT_CLI_EXPLORE_FORMATS_H
#define UNWAIT_CLI_EXPLORE_FORMATS_H

#include "unwait_trace.h"

enum { MODEL_COUNT = UNWAIT_LOOP_BROWSER + 1 };

typedef struct {
  const char *loop;
  const char *operands;  // that give `trace` the same program
  UnwaitExploration found;
} LoopReport;

uint32_t count_failures(const UnwaitExploration *found);

// Up to MODEL_COUNT reports, side by side.
void show_explored(const LoopReport *reports, int count, const UnwaitBounds *bounds);

// A verdict that there may be more outcomes goes to standard error.
void print_explored_json(const LoopReport *reports, int count, const UnwaitBounds *bounds);

#endif
