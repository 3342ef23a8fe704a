// Text to compact tree.
#ifndef UNWAIT_SYNTAX_PARSE_H
#define UNWAIT_SYNTAX_PARSE_H

#include "base/unit.h"
#include "syntax/tree.h"

// Where a stretch of an outline came from. It lasts until the next one's `at`.
typedef struct {
  uint32_t at;          // in the outline
  uint32_t start, end;  // in the source
  bool filler;          // stands for [start, end) instead of being a copy of it
} Stretch;

// A program that keeps only some of the source. A token that starts in a filler starts at the
// filler's `start`, one that ends in it ends at its `end`, and an identifier in it is NODE_HOLLOW.
// Fillers are `_`, `;`, `;;`, `""`, "``", `/_/`, a space and a line feed.
typedef struct {
  Text text;
  Vec(Stretch) stretches;
} Outline;

// Parses the whole source. On a syntax error, reports it and returns NULL.
Node *parse_source(Unit *unit);

// Parses `outline`, giving a tree with offsets in the source. On a syntax error, returns NULL and
// reports nothing: the outline may be at fault.
Node *parse_outline(Unit *unit, const Outline *outline);

#endif
