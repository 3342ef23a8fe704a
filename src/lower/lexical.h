// What code takes from the function around it: `this`, `arguments`, `new.target`, `super`, and the
// freedom to name a variable `yield`. Lowering puts functions in between.
#ifndef UNWAIT_LOWER_LEXICAL_H
#define UNWAIT_LOWER_LEXICAL_H

#include "lower/lowering.h"

// On entering `closure`, once its kind is known.
void inherit_lexical_state(Closure *closure, const Closure *outer);

void plan_lexical(Printer *printer, Node *node);
void plan_special_name(Printer *printer, Node *identifier);
void plan_label(Printer *printer, Node *statement);
void plan_lexical_eval(Printer *printer, Node *call);

PrintRule print_lexical;

// An expression for the `this` of the code in `closure`.
const char *this_of(Printer *printer, Closure *closure);

// A name for the `arguments` of the function `closure`, for a statement in its body.
const char *arguments_of(Printer *printer, Closure *closure);

// Whether `arrow` may be made before `super()` has given it a `this`.
bool may_precede_super(const Closure *arrow);

// Prints the statement by which the wrapper of `closure` lends its generator what that cannot see.
void print_captures(Printer *printer, const Closure *closure);

#endif
