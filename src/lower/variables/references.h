// Printing the uses of variables that do not stay as they were.
#ifndef UNWAIT_LOWER_VARIABLES_REFERENCES_H
#define UNWAIT_LOWER_VARIABLES_REFERENCES_H

#include "lower/lowering.h"

// Claims an identifier that will be spelled otherwise, and sees to the shorthand that it is and to
// the function that it names.
void claim_reference(Printer *printer, Node *identifier, Rule rule);

// In `for (const x of x)`, the subject sees an `x` that is never set.
bool is_in_own_loop_subject(const Reference *use);

// Whether assigning to `target` can do more than set a variable: throw, or run code.
bool is_guarded_target(const Node *target);

PrintRule print_reference;

// Prints what holds the value of `binding`, with no check.
void print_variable(Printer *printer, const Node *origin, const Binding *binding);

// Whether code other than an assignment in its own closure may change the variable.
bool may_change_unseen(const Printer *printer, const Binding *binding);

// Tells the second pass which variables beside a suspension need no temporary.
void plan_stable_operands(Printer *printer, Node *node);
PrintRule print_tagged_variable;

#endif
