// `for await`, and the `for...of` that QuickJS cannot compile.
#ifndef UNWAIT_LOWER_GENERATOR_LOOPS_H
#define UNWAIT_LOWER_GENERATOR_LOOPS_H

#include "lower/generator/rewriter.h"

void enter_for_of(Rewriter *rewriter, Node *loop);
void leave_for_of(Rewriter *rewriter, Node *loop);

#endif
