// `for...of`, `for await`, and the loops whose variables start anew in each turn.
#ifndef UNWAIT_LOWER_LOOPS_H
#define UNWAIT_LOWER_LOOPS_H

#include "lower/lowering.h"

// For `for...in` and `for...of`.
void plan_loop(Printer *printer, Node *loop);

// ES5 inserts no semicolon in `do ; while (a) b`.
void plan_do_while(Printer *printer, Node *loop);

// Whether `target` is what such a loop assigns or declares.
bool is_loop_target(const Node *target);

// For a loop with its labels.
PrintRule print_loop;

#endif
