#include "print/passes.h"

Unit start_next_pass(const Unit *unit, const Pieces *pieces) {
  Unit next = *unit;
  next.source = pieces_join(unit->arena, pieces);
  next.language = LANGUAGE_JAVASCRIPT;
  next.erased = (Erasures){0};
  next.pragmas = NULL;
  next.spans = NULL;
  next.map_comments = NULL;
  return next;
}

void end_next_pass(Unit *unit, const Unit *next, const Pieces *pieces) {
  Positions positions = {0};
  for (uint32_t i = unit->diagnostics.count; i < next->diagnostics.count; i++) {
    if (!positions.count) positions = positions_of(unit->arena, pieces, &positions);
    UnwaitDiagnostic *diagnostic = &next->diagnostics.items[i];
    uint32_t length = diagnostic->end - diagnostic->start;
    diagnostic->start = positions_find(&positions, diagnostic->start);
    diagnostic->end = diagnostic->start + length;
  }
  unit->diagnostics = next->diagnostics;
  unit->failed = next->failed;
  unit->bytes_parsed = next->bytes_parsed;
}
