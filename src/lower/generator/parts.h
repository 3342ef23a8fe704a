// Some parts of a function need declarations of their own. Parameters and the values of fields see
// no body's, and a class that a loop defines again must not share its keys with the one before.
#ifndef UNWAIT_LOWER_GENERATOR_PARTS_H
#define UNWAIT_LOWER_GENERATOR_PARTS_H

#include "lower/generator/rewriter.h"

// To be called for every node, before all other rules on entering and after them on leaving.
void enter_part(Rewriter *rewriter, Node *node);
void leave_part(Rewriter *rewriter, Node *node);

// A fresh variable that holds the value of the computed `key` for as long as that is needed.
const char *key_variable(Rewriter *rewriter, const Node *key);

#endif
