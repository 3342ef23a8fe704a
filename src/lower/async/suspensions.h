// `await`, and the `yield*` and `return` of async generators.
#ifndef UNWAIT_LOWER_ASYNC_SUSPENSIONS_H
#define UNWAIT_LOWER_ASYNC_SUSPENSIONS_H

#include "lower/lowering.h"

// Marks `node`, and all around it up to its function, as holding a suspension.
void mark_suspension(Printer *printer, Node *node);

void plan_suspension(Printer *printer, Node *node);
PrintRule print_suspension;

// These go around a value that the code of `closure` awaits on behalf of `origin`. The whole has
// parentheses.
void open_await(Printer *printer, const Closure *closure, const Node *origin);
void close_await(Printer *printer, const Closure *closure, const Node *origin);

#endif
