// Async methods: their heads, and the call that wraps them once their class or object exists.
#ifndef UNWAIT_LOWER_GENERATOR_METHODS_H
#define UNWAIT_LOWER_GENERATOR_METHODS_H

#include "lower/generator/rewriter.h"

void enter_method(Rewriter *rewriter, Node *method);

// For a class or an object literal.
void enter_method_holder(Rewriter *rewriter, Node *holder);
void leave_method_holder(Rewriter *rewriter, Node *holder);

#endif
