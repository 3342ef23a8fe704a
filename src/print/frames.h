// The frames that the printer opens by itself around expressions.
#ifndef UNWAIT_PRINT_FRAMES_H
#define UNWAIT_PRINT_FRAMES_H

#include "print/printer.h"

// Whether `node` is an arrow's value, a field's, or a default or key in parameters. No `var` of the
// function around it would be its own.
bool runs_apart(const Node *node);

// Like close_frame(), after such an expression.
void close_expression_frame(Printer *printer);

#endif
