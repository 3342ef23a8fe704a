// The top level of a file: what goes before its first statement, and top-level `await`.
#ifndef UNWAIT_LOWER_PROGRAM_H
#define UNWAIT_LOWER_PROGRAM_H

#include "lower/lowering.h"

// Decides whether the program is wrapped in an async function, and warns of what stays if not.
void plan_top_level(Printer *printer, Node *program);

void print_program(Printer *printer, Node *program);

#endif
