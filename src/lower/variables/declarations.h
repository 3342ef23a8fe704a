// Declarations whose variables have moved.
#ifndef UNWAIT_LOWER_VARIABLES_DECLARATIONS_H
#define UNWAIT_LOWER_VARIABLES_DECLARATIONS_H

#include "lower/lowering.h"

// `const {} = value` has no variable that would claim it.
void plan_empty_declaration(Printer *printer, Node *variables);

// For variables, a class, a function in a block, and an `export` of one.
PrintRule print_declaration;

// `var`, `let` or `const`: what `variables` is declared with now.
const char *keyword_of(const Node *variables);

// Prints `target = ` as the start of a declarator. A box is not declared but assigned there.
void print_declared_target(Printer *printer, Node *target);

// Whether the declared `function` is created at the top of its scope, not where it stands.
bool is_created_first(const Node *function);

// Prints the statement that creates it.
void print_moved_function(Printer *printer, Node *function);

#endif
