// The LR(1) tables that tree-sitter generates from grammar.js, packed for one load per step.
//
// A state's row has an action for each TokenKind that is valid in it, and the next state for each
// Rule that can complete in it. Rows overlap, so any other column holds nonsense. A hidden rule of
// one symbol takes no step.
#ifndef UNWAIT_GRAMMAR_TABLES_H
#define UNWAIT_GRAMMAR_TABLES_H

#include <stdbool.h>
#include <stdint.h>

#include "grammar_symbols.h"

enum { START_STATE = 1 };

// An action below ACTION_ACCEPT is the state to enter on taking the token.
enum {
  ACTION_ACCEPT = 0x3FFF,
  ACTION_REDUCE = 0x8000,   // with the rule, and how many symbols it is made of
  ACTION_VISIBLE = 0x4000,  // the rule is not hidden, so it may make a node
  ACTION_LENGTH_SHIFT = 8,
  ACTION_LENGTH_MASK = 0x3F,
  ACTION_RULE_MASK = 0xFF,
};

typedef struct {
  uint32_t valid : 12;  // an index into valid_token_sets
  uint32_t row : 20;    // where it starts in parse_entries
} ParseState;

extern const ParseState parse_states[];
extern const uint16_t parse_entries[];

// Exact, since tree-sitter merges no states that differ in their external tokens: a token that is
// valid in a state is sure to be taken, after any number of reductions.
extern const bool valid_token_sets[][TOKEN_KIND_COUNT];

#endif
