// The fast way to nearly all segments. Within a copy, the code and the source move on alike, so a
// segment follows from the one before it.
#ifndef UNWAIT_SOURCEMAP_COPIED_TOKENS_H
#define UNWAIT_SOURCEMAP_COPIED_TOKENS_H

#include "sourcemap/encoder.h"
#include "sourcemap/tokens.h"

typedef struct {
  Slice text;
  const TokenBlock *tokens;
  Lines lines;
  Names names;
  ShortVlq name_fields[BLOCK];  // of one block's segments; empty between calls
} SourceIndex;

// Adds the tokens after `first` and before `end`. The encoder's last segment must be that of
// `first`, and `*anchor` in force there. Returns the last token that has a segment, and moves
// `*anchor` to it. It stops early if the names are too many for a ShortVlq.
uint32_t add_copied_tokens(Encoder *encoder, SourceIndex *source, const Anchor **anchor,
                           uint32_t first, uint32_t end);

#endif
