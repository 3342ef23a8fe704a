// Running one pass on the output of another, with faults reported where the author wrote them.
#ifndef UNWAIT_PRINT_PASSES_H
#define UNWAIT_PRINT_PASSES_H

#include "print/positions.h"

// A unit for the JavaScript that `pieces`, printed from `unit`, make up.
Unit start_next_pass(const Unit *unit, const Pieces *pieces);

// Gives `unit` what was reported in `next`.
void end_next_pass(Unit *unit, const Unit *next, const Pieces *pieces);

#endif
