// Finds every bracket group, literal and comment of JavaScript without parsing it, and looks at
// nothing between them unless a `/` or `<` makes it.
#ifndef UNWAIT_SYNTAX_SPANS_H
#define UNWAIT_SYNTAX_SPANS_H

#include "base/unit.h"

// Its first byte tells what it is: a bracket, a quote or backquote, `$` for a template's
// substitution, `/` for a regular expression, or the start of a comment.
typedef struct {
  uint32_t start, end;
  uint32_t after;  // index of the first span that is not inside this one
} Span;

// In order of their starts.
typedef Vec(Span) Spans;

// Those of the unit's source, found only once. NULL if the text is unbalanced, or holds something
// that only a parser can decide, such as JSX.
const Spans *spans_of(Unit *unit);

// Gives their memory back. They are found again if they are asked for.
void free_spans(Unit *unit);

static inline bool span_is_comment(Slice source, const Span *span) {
  char first = source.data[span->start];
  if (first != '/') return first == '#';  // a hashbang
  char second = source.data[span->start + 1];
  return second == '/' || second == '*';
}

// Whether `offset` is in a comment, a string, a regular expression or a template's first chunk.
// `*passed` counts the spans that start up to there: begin with 0, and ask in ascending order.
bool spans_hide(Slice source, const Spans *spans, uint32_t offset, uint32_t *passed);

#endif
