// `using` and `await using`.
//
//   before:  { await using file = open(); ... }
//   after:   { var scope = resources(); try { const file = open(); scope.addAsync(file); ... }
//              catch (error) { scope.fail(error); }
//              finally { while (scope.dispose()) try { await scope.value; } catch (error) {
//              scope.fail(error); } } }
#ifndef UNWAIT_LOWER_GENERATOR_RESOURCES_H
#define UNWAIT_LOWER_GENERATOR_RESOURCES_H

#include "lower/generator/rewriter.h"

// The text to put before and after the statements of a block or the program; empty if it declares
// no resource.
const char *resources_head(Rewriter *rewriter, Node *scope);
const char *resources_tail(Rewriter *rewriter, const Node *scope);

// For `for (;;)` and `for...of`.
void enter_loop_resources(Rewriter *rewriter, Node *loop);
void leave_loop_resources(Rewriter *rewriter, Node *loop);

// On leaving any declaration of variables.
void rewrite_using(Rewriter *rewriter, Node *declaration);

#endif
