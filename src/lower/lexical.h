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

// Goes before a variable that stands for `word`, as a variable cannot be deleted. Returns how
// tightly the two bind.
Precedence guard_from_delete(Printer *printer, Node *word);

// An expression for the `this` of the code in `closure`.
const char *this_of(Printer *printer, Closure *closure);

// Prints that for `origin`, with a check if `super()` may not have run by then.
Precedence print_this(Printer *printer, Closure *closure, const Node *origin);
// While planning: the code in `closure` will use `this`, though its source does not.
void plan_implicit_this(Printer *printer, Closure *closure);

// Besides those of Use: the record of the private members of `this`.
enum { KEEPS_RECORD = USES_EVAL << 1 };

// Declares `name` with `value` at the start of `receiver`, once for each `use`, and returns it.
const char *kept_value(Printer *printer, Closure *receiver, unsigned use, const char *name,
                       const char *value);

// A name for the `arguments` of the function `closure`, for a statement in its body.
const char *arguments_of(Printer *printer, Closure *closure);

// Whether `arrow` may be made before `super()` has given it a `this`.
bool may_precede_super(const Closure *arrow);

// Prints the statement by which the wrapper of `closure` lends its generator what that cannot see.
void print_captures(Printer *printer, const Closure *closure);

#endif
