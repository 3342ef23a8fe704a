#include "analysis/early_errors.h"

void report_early_errors(Unit *unit, Node *program, bool skimmed) {
  (void)skimmed;
  for (Walk walk = walk_start(program); walk.node; walk_next(&walk)) {
    const Node *node = walk.node;
    if (!walk.leaving && node->kind == NODE_DEFAULT && node->parent->kind == NODE_PROPERTY &&
        node->parent->parent->kind == NODE_OBJECT) {
      unit_error(unit, node->start, node->end, NULL, "a default is allowed only in a pattern");
    }
  }
}
