// The function that is put around a closure, so that each turn of a loop gives it variables of its
// own. Loop bodies are not wrapped, which suits `yield` and `break`, and keeps lines.
#ifndef UNWAIT_LOWER_VARIABLES_WRAPPERS_H
#define UNWAIT_LOWER_VARIABLES_WRAPPERS_H

#include "lower/variables/variables.h"

typedef Vec(const Variable *) Variables;

// What is declared around a node: a closure, or the callee of a direct `eval`.
typedef struct {
  const Node *node;  // its bytes are the key in the Lowering's `wrappers`
  Variables handed;  // as parameters
  Vec(const char *) own;
  bool holds_helpers;
  bool is_strict;  // though the code around it is not
  // Declared again for an `eval`; see eval.c.
  Variables constants, unset;
  Variables uncertain;  // set or unset, as only running tells
} Wrapper;

// The expression to wrap so that `closure` sees what the wrapper declares.
Node *wrapped_for(Node *closure);

// What is declared around `node`. An expression is claimed for it.
Wrapper *wrapper_around(Printer *printer, Node *node);
// NULL if there is nothing.
const Wrapper *find_wrapper(Printer *printer, const Node *node);

// Gives `closure` the value that `variable` has when the closure is made.
void hand_over(Printer *printer, const Variable *variable, Node *closure);

// Gives each evaluation of `class` a variable `name` of its own.
void declare_around(Printer *printer, Node *class, const char *name);

PrintRule print_wrapped;

#endif
