// What only `unwait run` needs: code tells the runtime what its engine cannot, and steps around the
// engine's faults.
#ifndef UNWAIT_LOWER_HOST_HOST_H
#define UNWAIT_LOWER_HOST_HOST_H

#include "lower/lowering.h"
#include "print/positions.h"

void plan_for_host(Printer *printer, Node *node);

PrintRule print_for_host, print_labelled_turn, print_traced;

// The number by which the runtime knows the place of `node`.
static inline uint32_t host_position(const Printer *printer, const Node *node) {
  const Unit *unit = printer->unit;
  return unit->options->position_base +
         (unit->origins ? positions_find(unit->origins, node->start) : node->start);
}

// The runtime's driver for `closure` that takes the arguments themselves, not an array; or NULL.
const char *direct_driver(const Closure *closure);

#endif
