// From a unit's source to the pieces of its output:
//
//   (TypeScript only: parse → print) →
//   find → parse → bind → plan → print → (generator bodies only: parse → machine → print)
#ifndef UNWAIT_LOWER_LOWER_H
#define UNWAIT_LOWER_LOWER_H

#include "print/positions.h"

typedef struct {
  Pieces pieces;  // none if there was nothing to change
  Positions
      earlier;  // if the pieces are of a first pass's text, and positions are wanted: its table
  bool is_module, has_top_level_await;
} Lowered;

Lowered lower_unit(Unit *unit);

// The source without what the unit erases.
Pieces copy_unit(Unit *unit);

#endif
