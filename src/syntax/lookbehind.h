// Reading backwards over tokens, which the spans found so far make possible.
#ifndef UNWAIT_SYNTAX_LOOKBEHIND_H
#define UNWAIT_SYNTAX_LOOKBEHIND_H

#include "syntax/spans.h"

typedef struct {
  Slice source;
  const Span *spans;
  uint32_t offset;
  uint32_t span_count;  // how many spans start before `offset`
  bool *in_doubt;       // for expectation_at() to set: a word may or may not be a keyword
} Lookbehind;

typedef enum { EXPECT_OPERAND, EXPECT_OPERATOR, EXPECT_UNSURE } Expectation;

// What may stand at `at`, which decides whether `/` starts a regular expression and `<` an element.
// `closed` is the group that closed last, and `open` the innermost that is still open, or NULL.
Expectation expectation_at(Lookbehind at, const Span *closed, const Span *open);

// Whether the group `index` is the parameter list of a generator function or method.
bool is_generator_parameters(Slice source, const Spans *spans, uint32_t index);

#endif
