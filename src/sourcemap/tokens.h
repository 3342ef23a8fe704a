// Where the tokens of a source start, in the parts that were never parsed too.
#ifndef UNWAIT_SOURCEMAP_TOKENS_H
#define UNWAIT_SOURCEMAP_TOKENS_H

#include "base/simd.h"
#include "base/unit.h"

// One bit for each of BLOCK bytes.
typedef struct {
  uint64_t starts;  // never too few; too many where only a parser can tell, as in JSX
  uint64_t words;   // part of a name, a keyword or a number
} TokenBlock;

// Covers the offsets up to and including the source's length.
const TokenBlock *find_tokens(Unit *unit);

static inline bool token_starts_at(const TokenBlock *blocks, uint32_t offset) {
  return blocks[offset / BLOCK].starts >> offset % BLOCK & 1;
}

// The first token that starts in [offset, end), or else a number from `end` up.
static inline uint32_t token_from(const TokenBlock *blocks, uint32_t offset, uint32_t end) {
  for (; offset < end; offset += BLOCK - offset % BLOCK) {
    uint64_t starts = blocks[offset / BLOCK].starts >> offset % BLOCK;
    if (starts) return offset + (uint32_t)__builtin_ctzll(starts);
  }
  return end;
}

// 0 if no word is at `offset`.
static inline uint32_t token_word_length(const TokenBlock *blocks, uint32_t offset) {
  const TokenBlock *block = &blocks[offset / BLOCK];
  uint32_t length = 0;
  uint64_t others = ~block->words >> offset % BLOCK;
  for (; !others; others = ~(++block)->words) length += BLOCK - (offset + length) % BLOCK;
  return length + (uint32_t)__builtin_ctzll(others);
}

#endif
