// The `mappings` of a map: a segment for each copied token, and for each line of each new text.
#ifndef UNWAIT_SOURCEMAP_MAPPINGS_H
#define UNWAIT_SOURCEMAP_MAPPINGS_H

#include "print/positions.h"
#include "sourcemap/input.h"

// Appends them to `out`, leading through `input` unless that is NULL. Returns the names that they
// refer to, which are the input's if there is one.
NameList add_mappings(Unit *unit, Text *out, Slice code, const Positions *positions,
                      const InputMap *input);

#endif
