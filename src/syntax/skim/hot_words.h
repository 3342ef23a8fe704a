// Where the words stand that a lowering must see. A false hit only makes us parse more.
#ifndef UNWAIT_SYNTAX_SKIM_HOT_WORDS_H
#define UNWAIT_SYNTAX_SKIM_HOT_WORDS_H

#include "base/slice.h"

// `async`, `await` and `using` where they may be keywords; for the runtime, `import`, `eval`,
// `catch`, `continue` and `yield` too.
void find_async_words(Arena *arena, Slice source, bool for_runtime, Offsets *hits);

// The words in [start, end) that change their meaning when an async function becomes a generator.
void find_lexical_words(Arena *arena, Slice source, uint32_t start, uint32_t end, Offsets *hits);

#endif
