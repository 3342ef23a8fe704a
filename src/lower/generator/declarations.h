// Async declarations are hoisted, so they get their wrappers at the top of their scope.
#ifndef UNWAIT_LOWER_GENERATOR_DECLARATIONS_H
#define UNWAIT_LOWER_GENERATOR_DECLARATIONS_H

#include "lower/generator/rewriter.h"

// The variable that holds the declared `function`; one of ours for `export default function ()`.
const char *declared_name(Rewriter *rewriter, const Node *function);

// The statements that wrap the functions declared in a block or the program, each with a space
// after it.
const char *wrapping_statements(Rewriter *rewriter, Node *scope);

void wrap_declarations_in_switch(Rewriter *rewriter, Node *node);

#endif
