#include "syntax/skim/lookbehind.h"

#include "syntax/lexical.h"
#include "syntax/skim/keywords.h"

static unsigned char byte_before(const Lookbehind *at, uint32_t distance) {
  return at->offset >= distance ? slice_at(at->source, at->offset - distance) : 0;
}

static uint32_t space_before(const Lookbehind *at) {
  unsigned char byte = byte_before(at, 1);
  if (byte < 0x80) return is_ascii_space(byte);
  for (uint32_t length = 2; length <= 3 && length <= at->offset; length++) {
    if (wide_space_length(at->source, at->offset - length) == length) return length;
  }
  return 0;
}

static Lookbehind before_span(const Lookbehind *at, const Span *span) {
  return (Lookbehind){at->source, at->spans, span->start, (uint32_t)(span - at->spans)};
}

// Moves to the end of the previous token, and returns its last byte.
static unsigned char back_over_trivia(Lookbehind *at) {
  for (;;) {
    for (uint32_t length; (length = space_before(at));) at->offset -= length;
    const Span *last = at->span_count ? &at->spans[at->span_count - 1] : NULL;
    if (!last || last->end < at->offset || !span_is_comment(at->source, last)) break;
    *at = before_span(at, last);
  }
  return byte_before(at, 1);
}

static bool is_word_byte(unsigned char byte) {
  return is_ascii_word_byte(byte) || byte >= 0x80 || byte == '#' || byte == '\\';
}

// Moves to the start of the word that ends here, which may be empty.
static Slice back_over_word(Lookbehind *at) {
  uint32_t end = at->offset;
  while (is_word_byte(byte_before(at, 1)) && !space_before(at)) at->offset--;
  return slice_range(at->source, at->offset, end);
}

// The word that ends at `at`, or an empty one if it follows a `.` and so is no keyword.
static Slice back_over_keyword(Lookbehind *at) {
  back_over_trivia(at);
  Slice word = back_over_word(at);
  Lookbehind before = *at;
  bool is_property = back_over_trivia(&before) == '.' && byte_before(&before, 2) != '.';
  return is_property ? (Slice){0} : word;
}

// The group or literal that ends at `at`, or NULL.
static const Span *span_ending_at(const Lookbehind *at) {
  for (uint32_t i = at->span_count; i-- > 0;) {
    if (at->spans[i].end == at->offset) return &at->spans[i];
  }
  return NULL;
}

static bool is_statement_header(const Lookbehind *at, const Span *parentheses) {
  Lookbehind before = before_span(at, parentheses);
  Slice word = back_over_keyword(&before);
  if (slice_is(word, "await")) return slice_is(back_over_keyword(&before), "for");
  return word_traits(word) & WORD_HEADER;
}

static bool at_statement_start(Lookbehind at) {
  unsigned char last = back_over_trivia(&at);
  return !last || last == ';' || last == '}' ||
         (last == '{' && byte_before(&at, 2) != '$');  // `${` starts an expression
}

// After `function name(...)`, where `parameters` are those parentheses.
static bool is_function_declaration(const Lookbehind *at, const Span *parameters) {
  Lookbehind before = before_span(at, parameters);
  back_over_keyword(&before);
  if (back_over_trivia(&before) == '*') before.offset--;
  if (!slice_is(back_over_keyword(&before), "function")) return false;
  Lookbehind before_async = before;
  return at_statement_start(slice_is(back_over_keyword(&before_async), "async") ? before_async
                                                                                : before);
}

// An operand follows the braces of a statement or an arrow. Any others are left to the parser.
static Expectation expectation_after_braces(const Lookbehind *at, const Span *braces) {
  Lookbehind before = before_span(at, braces);
  unsigned char last = back_over_trivia(&before);
  if (last == ')') {
    const Span *parentheses = span_ending_at(&before);
    bool is_statement = parentheses && (is_statement_header(at, parentheses) ||
                                        is_function_declaration(at, parentheses));
    return is_statement ? EXPECT_OPERAND : EXPECT_UNSURE;
  }
  if (last == '>' && byte_before(&before, 2) == '=') return EXPECT_OPERAND;
  Slice word = back_over_keyword(&before);
  bool is_clause = slice_is(word, "else") || slice_is(word, "finally") || slice_is(word, "catch");
  return is_clause ? EXPECT_OPERAND : EXPECT_UNSURE;
}

static Expectation expectation_after_word(Lookbehind at, const Span *open) {
  Slice word = back_over_keyword(&at);
  if (slice_is(word, "await") || slice_is(word, "yield")) return EXPECT_UNSURE;
  if (slice_is(word, "of") && open && at.source.data[open->start] == '(') {
    unsigned char last = back_over_trivia(&at);
    if (is_word_byte(last) || last == ']' || last == '}' || last == ')') return EXPECT_UNSURE;
  }
  return word_traits(word) & WORD_BEFORE_OPERAND ? EXPECT_OPERAND : EXPECT_OPERATOR;
}

// `at` follows `+` or `-`.
static Expectation expectation_after_sign(Lookbehind at) {
  unsigned char sign = byte_before(&at, 1), before = byte_before(&at, 3);
  if (byte_before(&at, 2) != sign) return EXPECT_OPERAND;
  bool is_postfix = is_ascii_word_byte(before) || before == ']';
  at.offset -= 2;
  if (is_postfix && !word_traits(back_over_keyword(&at))) return EXPECT_OPERATOR;
  return EXPECT_UNSURE;
}

static Expectation expectation_after_token(Lookbehind at, const Span *closed, const Span *open) {
  unsigned char last = byte_before(&at, 1);
  const Span *span = at.span_count ? &at.spans[at.span_count - 1] : NULL;
  switch (last) {
    case ')': return is_statement_header(&at, closed) ? EXPECT_OPERAND : EXPECT_OPERATOR;
    case '}': return expectation_after_braces(&at, closed);
    case ']':
    case '`': return EXPECT_OPERATOR;
    case '+':
    case '-': return expectation_after_sign(at);
    case '.': return byte_before(&at, 2) == '.' ? EXPECT_OPERAND : EXPECT_OPERATOR;
    default:
      if (span && span->end == at.offset) return EXPECT_OPERATOR;  // a string or a regex
      return is_word_byte(last) ? expectation_after_word(at, open) : EXPECT_OPERAND;
  }
}

Expectation expectation_at(Lookbehind at, const Span *closed, const Span *open) {
  uint32_t offset = at.offset;
  back_over_trivia(&at);
  Expectation expectation = expectation_after_token(at, closed, open);
  // A line may start with a regular expression after `let x` or `break label`.
  bool may_start_statement = expectation == EXPECT_OPERATOR && offset > at.offset &&
                             slice_at(at.source, offset + 1) > ' ' &&
                             slice_at(at.source, offset + 1) != '=' &&
                             has_line_break(at.source, at.offset, offset);
  return may_start_statement ? EXPECT_UNSURE : expectation;
}

bool is_generator_parameters(Slice source, const Spans *spans, uint32_t index) {
  const Span *span = &spans->items[index];
  if (source.data[span->start] != '(' || slice_at(source, skip_trivia(source, span->end)) != '{') {
    return false;
  }
  Lookbehind at = {source, spans->items, span->start, index};
  unsigned char last = back_over_trivia(&at);
  const Span *key = last == ']' || last == '"' || last == '\'' ? span_ending_at(&at) : NULL;
  if (key) at = before_span(&at, key);
  while (!key && (back_over_word(&at).length || byte_before(&at, 1) == '.')) {
    if (byte_before(&at, 1) == '.') at.offset--;  // a number
  }
  return back_over_trivia(&at) == '*';
}
