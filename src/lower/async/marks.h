// Marking the plain function that stands for an async one, so that other code takes it for what it
// was: libraries choose how to call a function by its tag, and send its text elsewhere.
#ifndef UNWAIT_LOWER_ASYNC_MARKS_H
#define UNWAIT_LOWER_ASYNC_MARKS_H

#include "lower/lowering.h"

// False for a function that is only ever called, which needs no mark.
bool may_be_seen(Printer *printer, const Closure *closure);

// The helper that marks it.
Helper marker_of(const Closure *closure);

// An expression for the `name` that `function` has in the source.
const char *true_name(Printer *printer, Node *function);

// Tells bundlers that the call which follows can go, if it is at the top of a module.
void print_pure_comment(Printer *printer, const Closure *closure, const Node *origin);

void plan_declaration_mark(Printer *printer, Closure *closure);
// Prints the statement that marks the declared `function`, if it needs one.
void print_declaration_mark(Printer *printer, Node *function);
// Whether the function that `binding` holds is marked where it is used, as no statement of a
// `switch` is sure to run. Then this prints such a use.
bool is_marked_at_uses(const Binding *binding);
void print_marked_use(Printer *printer, Node *identifier);

// For a class or an object.
void plan_method_marks(Printer *printer, Node *holder);
PrintRule print_with_method_marks;
// Prints the statement that marks the methods of `class`, which the variable `name` holds.
void print_method_marks(Printer *printer, const Node *class, const char *name);

#endif
