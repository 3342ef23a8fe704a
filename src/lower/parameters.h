// Default, rest and pattern parameters.
#ifndef UNWAIT_LOWER_PARAMETERS_H
#define UNWAIT_LOWER_PARAMETERS_H

#include "lower/lowering.h"

bool must_lower_parameters(const Printer *printer, const Node *function);

// Once the parameters have been planned.
void plan_lowered_parameters(Printer *printer, const Node *function);

// Prints a list in parentheses that has the same `length`, and then, in the body, the statement
// that binds the parameters from it.
void print_plain_parameters(Printer *printer, Closure *closure);
void print_parameter_statements(Printer *printer, Closure *closure);

#endif
