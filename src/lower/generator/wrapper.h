// An async function becomes a generator function inside the wrapper that shape.h describes.
#ifndef UNWAIT_LOWER_GENERATOR_WRAPPER_H
#define UNWAIT_LOWER_GENERATOR_WRAPPER_H

#include "lower/generator/rewriter.h"

// Removes the `async` of `function`, if it has one, from `offset`. Returns where the next token is.
uint32_t remove_async(Rewriter *rewriter, const Node *function, uint32_t offset);

// For every function and arrow, async or not, and for its body.
void enter_function(Rewriter *rewriter, Node *function);
void enter_body(Rewriter *rewriter);
void leave_body(Rewriter *rewriter, Node *function);
void leave_function(Rewriter *rewriter, Node *function);

#endif
