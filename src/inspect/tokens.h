// Cutting a parsed text into tokens for display.
#ifndef UNWAIT_INSPECT_TOKENS_H
#define UNWAIT_INSPECT_TOKENS_H

#include "syntax/tree.h"
#include "unwait.h"

// Each token stands for itself.
UnwaitListing list_source(Arena *arena, Slice text, Node *program);

// Each token stands for the one of `source` that `result` leads back to.
UnwaitListing list_code(Arena *arena, const UnwaitResult *result, Node *program,
                        const UnwaitListing *source);

// The listing must not be empty.
static inline const UnwaitToken *token_at(const UnwaitListing *listing, uint32_t offset) {
  return &listing->tokens[unwait_token_at(listing, offset)];
}

#endif
