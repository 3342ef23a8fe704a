// Functions that the program will turn into text and run elsewhere, where our helpers are missing.
#ifndef UNWAIT_BIND_SERIALISED_H
#define UNWAIT_BIND_SERIALISED_H

#include "syntax/tree.h"

// Whether `function` stands in the arguments of a call like `page.evaluate(...)`, or is made a
// string on the spot. Does not look beyond the function that encloses it.
bool is_serialised(Slice source, Node *function);

#endif
