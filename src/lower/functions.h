// Printing a function whose head, parameters or body changes.
#ifndef UNWAIT_LOWER_FUNCTIONS_H
#define UNWAIT_LOWER_FUNCTIONS_H

#include "lower/lowering.h"

// Once all that the function holds has been planned.
void plan_function(Printer *printer, Closure *closure);

// For a function, and for the head of a method whose function is lowered. A method's function is
// printed from its `(` on.
PrintRule print_function;

// Whether that rule gives the anonymous `function` the name of its place.
bool names_itself(Printer *printer, Node *function);

// Whether `function` is an arrow, and remains one.
bool stays_arrow(const Printer *printer, const Node *function);

// Prints `(parameters) { body }`, with `=>` between them if `as_arrow`.
void print_parameters_and_body(Printer *printer, Node *function, bool as_arrow);

#endif
