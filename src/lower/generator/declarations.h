// Async declarations are hoisted, so they get their wrappers at the top of their scope.
#ifndef UNWAIT_LOWER_GENERATOR_DECLARATIONS_H
#define UNWAIT_LOWER_GENERATOR_DECLARATIONS_H

#include "lower/generator/rewriter.h"

// The variable that holds the declared `function`; one of ours for `export default function ()`.
const char *declared_name(Rewriter *rewriter, const Node *function);

// The statements that start a block or the program: they open its `try` for `using`, and wrap the
// functions that it declares. Each has a space after it.
const char *opening_statements(Rewriter *rewriter, Node *scope);

void wrap_declarations_in_switch(Rewriter *rewriter, Node *node);

#endif
