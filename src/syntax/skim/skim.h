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

// The async functions, and the plain generators if they are lowered, in full. With them, all that
// surrounds them and `using` declarations, and the places that may declare or patch one of the
// `count` `globals`. The groups that open at `brackets` are kept whole too.
Skimmed skim_async_code(Unit *unit, const char *const *globals, unsigned count,
                        const Offsets *brackets);

#endif
