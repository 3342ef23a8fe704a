// Statements with no hot word that a lowering must still see, because they bear on one that has.
#ifndef UNWAIT_SYNTAX_SKIM_CONTEXT_H
#define UNWAIT_SYNTAX_SKIM_CONTEXT_H

#include "base/map.h"
#include "syntax/skim/tokens.h"

// What was seen so far in one pair of braces, or at the top level. All zeroes is their start.
typedef struct {
  bool past_first, past_directives;
  bool has_import, has_export;
  bool has_async_key;    // an async function or method was noted
  bool has_unknown_key;  // one whose name could be anything
  Map names;             // of those with a plain name
} Siblings;

// Notes an async declaration or method, which a later one of the same name would replace.
void note_async_key(Arena *arena, Slice source, Siblings *siblings, const Token *key);

// Whether the `count` tokens from `first` on define a function that may replace one noted.
bool may_replace_async(Slice source, const Siblings *siblings, const Token *first, uint32_t count);

// Whether the statement, which `next` follows, must be kept. To be called for each in turn.
bool gives_context(Slice source, Siblings *siblings, const Token *first, uint32_t count,
                   const Token *next);

#endif
