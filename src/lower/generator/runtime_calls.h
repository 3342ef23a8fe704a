// Under `unwait run`, code that the engine would load or compile by itself goes through the
// runtime, which lowers it first.
#ifndef UNWAIT_LOWER_GENERATOR_RUNTIME_CALLS_H
#define UNWAIT_LOWER_GENERATOR_RUNTIME_CALLS_H

#include "lower/generator/rewriter.h"

// The number by which the runtime knows this source offset.
const char *runtime_position(Rewriter *rewriter, uint32_t offset);

void rewrite_import_call(Rewriter *rewriter, const Node *call);

// On leaving any identifier.
void rewrite_indirect_eval(Rewriter *rewriter, Node *name);

// On leaving any call.
void rewrite_eval_call(Rewriter *rewriter, const Node *call);

#endif
