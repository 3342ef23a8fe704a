// Which features a piece of a program uses.
#ifndef UNWAIT_TARGET_USES_H
#define UNWAIT_TARGET_USES_H

#include "syntax/tree.h"
#include "target/target.h"

// Those of `unit->lacking` that `node` itself uses, leaving its children to their own calls.
//
// A feature belongs to the smallest node that shows it: a shorthand, a computed key and a spread
// to themselves, each `?.` to its link, a trailing comma to the parameters or arguments, a hashbang
// to the program, and duplicate keys to the object. A class's members use only what is newer than
// classes, and a pattern's parts only what is newer than patterns.
FeatureSet features_lacking_in(const Unit *unit, const Node *node);

// The offset of the comma that ends parameters or arguments, or 0.
uint32_t trailing_comma(const Unit *unit, const Node *list);

// Whether the code around `node` is strict.
bool is_in_strict_code(const Node *node);

#endif
