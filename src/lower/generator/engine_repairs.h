// Under `unwait run`, code with no async in it is changed where QuickJS would get it wrong.
#ifndef UNWAIT_LOWER_GENERATOR_ENGINE_REPAIRS_H
#define UNWAIT_LOWER_GENERATOR_ENGINE_REPAIRS_H

#include "lower/generator/rewriter.h"

// On entering any node, before all other edits to it.
void repair_for_engine(Rewriter *rewriter, Node *node);

// The label that the body of `loop`, which the walk has left, must get; or "".
const char *label_for_turn(Rewriter *rewriter, const Node *loop);

#endif
