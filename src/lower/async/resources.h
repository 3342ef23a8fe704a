// `using` and `await using`.
#ifndef UNWAIT_LOWER_ASYNC_RESOURCES_H
#define UNWAIT_LOWER_ASYNC_RESOURCES_H

#include "lower/lowering.h"

void plan_resources(Printer *printer, Node *declaration);

// Whether `declaration` is a `using` that becomes a `const`.
bool is_lowered_using(const Node *declaration);

// Whether `list`, a block or the program, has such a declaration.
bool has_resources(const Node *list);

// These go around the statements of a list that has.
void open_resources(Printer *printer, const Node *list, const Node *origin);
void close_resources(Printer *printer, const Node *list, const Node *origin);

// For the value of a declarator, and for a `for` loop that declares resources.
PrintRule print_resources;

// For the body of `for (using x of list)`.
PrintRule print_turn_with_resource;

#endif
