// Parsing only what a lowering must see. tree-sitter is far slower than a pass over the bytes, so
// our speed comes from giving it little.
#ifndef UNWAIT_SYNTAX_SKIM_SKIM_H
#define UNWAIT_SYNTAX_SKIM_SKIM_H

#include "base/unit.h"
#include "syntax/skim/hot_words.h"
#include "syntax/tree.h"

typedef struct {
  Node *program;  // NULL if there is nothing to lower, or if a syntax error was reported
  bool hollow;    // false if the skimmer was unsure and had the whole source parsed
} Skimmed;

// The async code, `using` declarations, plain generators if they are lowered, and all that
// surrounds them.
Skimmed skim_async_code(Unit *unit);

// The functions whose parameters start at the `wanted` offsets, in full, and all that surrounds
// them.
Skimmed skim_functions(Unit *unit, const Offsets *wanted);

#endif
