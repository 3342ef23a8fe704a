// The position table: from an offset in the output back to the source.
#ifndef UNWAIT_PRINT_POSITIONS_H
#define UNWAIT_PRINT_POSITIONS_H

#include "print/pieces.h"

// Lasts until the next one's `output`.
typedef struct {
  uint32_t output, origin;
  bool copied;  // byte for byte; otherwise all of it stands for `origin`
} Position;

// All zeroes maps each offset to itself.
typedef struct Positions {
  Position *items;
  uint32_t count, capacity;
} Positions;

// The table for `pieces`. If their source was itself an output, `earlier` is that one's table, and
// the result leads through both.
Positions positions_of(Arena *arena, const Pieces *pieces, const Positions *earlier);

// The table that leads through `later`, and from its source through `earlier`.
Positions positions_through(Arena *arena, const Positions *later, const Positions *earlier);

// The source offset that `output` stands for, or UNWAIT_NO_SOURCE.
uint32_t positions_find(const Positions *positions, uint32_t output);

#endif
