// A generator function has its own `this`, `arguments` and `new.target`, no `super`, and no
// variable named `yield`. Where the async function had those from outside, they are passed in:
//
//   before:  async () => arguments[0] + super.size
//   after:   async(function (arguments_, super_) {
//              return function* () { return arguments_[0] + super_("size").value; };
//            }(arguments, key => referenceTo(() => super[key], ...)))
#ifndef UNWAIT_LOWER_GENERATOR_CAPTURES_H
#define UNWAIT_LOWER_GENERATOR_CAPTURES_H

#include "lower/generator/rewriter.h"

// The text before and after the generator function that `function` becomes. Empty if it needs none.
const char *captures_prefix(Rewriter *rewriter, Function *function);
const char *captures_suffix(Rewriter *rewriter, Function *function);

// The `this` to call that generator function with, or NULL if it has no use for one.
const char *captured_receiver(Rewriter *rewriter, const Function *arrow);

// What a variable or label is called in the output.
const char *lowered_name(Rewriter *rewriter, const Node *name);

// To be called on leaving an identifier, a label, `this`, `new.target` or a use of `super`.
void rewrite_name(Rewriter *rewriter, Node *name);
void rewrite_this(Rewriter *rewriter, Node *node);
void rewrite_new_target(Rewriter *rewriter, Node *node);
void rewrite_super(Rewriter *rewriter, Node *user);

#endif
