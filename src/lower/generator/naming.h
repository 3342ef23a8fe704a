// A function that becomes a helper's argument no longer takes its name from its surroundings, so
// we pass that name along.
#ifndef UNWAIT_LOWER_GENERATOR_NAMING_H
#define UNWAIT_LOWER_GENERATOR_NAMING_H

#include "lower/generator/rewriter.h"

// Whether `key: value` would set an object's prototype.
bool is_proto_key(Slice source, const Node *key);

// An expression for the value of `key`, a property key or an identifier, which the walk has left.
// A dynamic key is made to store itself in a variable.
const char *key_value(Rewriter *rewriter, Node *key);

// An expression for the name that the anonymous function or class `value` takes, or NULL.
const char *inferred_name(Rewriter *rewriter, Node *value);

#endif
