// Where the words stand that a lowering must see. A false hit only makes us parse more.
#ifndef UNWAIT_SYNTAX_SKIM_HOT_WORDS_H
#define UNWAIT_SYNTAX_SKIM_HOT_WORDS_H

#include "base/slice.h"

// These append, in order, the offsets of words that matter. Comments and literals are searched too.

// Those that async code and `using` start with; `for_runtime` adds those that `unwait run`
// rewrites.
void find_async_words(Arena *arena, Slice source, bool for_runtime, Offsets *hits);

// The places that may declare or patch one of the `count` `globals`.
void find_global_words(Arena *arena, Slice source, const char *const *globals, unsigned count,
                       Offsets *hits);

// The places that may declare `require`.
void find_requires(Arena *arena, Slice source, Offsets *hits);

#endif
