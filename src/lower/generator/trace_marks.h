// Under `unwait trace` and `explore`, code tells the runtime what the engine cannot: where a value
// is thrown, where an async generator yields, and where a module awaits.
#ifndef UNWAIT_LOWER_GENERATOR_TRACE_MARKS_H
#define UNWAIT_LOWER_GENERATOR_TRACE_MARKS_H

#include "lower/generator/rewriter.h"

// On entering any node, before its own edits; and on leaving it, after them.
void open_trace_mark(Rewriter *rewriter, const Node *node);
void close_trace_mark(Rewriter *rewriter, const Node *node);

#endif
