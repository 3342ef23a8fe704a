// What a file does with the built-ins that async code depends on.
#ifndef UNWAIT_LOWER_ASYNC_GLOBALS_H
#define UNWAIT_LOWER_ASYNC_GLOBALS_H

#include "lower/lowering.h"

// For a variable that the file does not declare.
void plan_global(Printer *printer, Node *identifier);

// Once the file's own syntax is known: an engine may lack the symbols that it needs.
void plan_new_symbols(Printer *printer);
PrintRule print_new_symbol;

// Prints the statements that must run before all else, which few files need.
void print_set_up(Printer *printer, const Node *origin);

#endif
