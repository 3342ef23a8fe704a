#include "syntax/lookbehind.h"

#include "syntax/lexical.h"
#include "syntax/words.h"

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
  return (Lookbehind){at->source, at->spans, span->start, (uint32_t)(span - at->spans),
                      at->in_doubt};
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

// Moves to the start of the word before `at`. After a `.` it is no keyword.
static Word back_over_keyword(Lookbehind *at) {
  back_over_trivia(at);
  Slice spelling = back_over_word(at);
  Word word = word_of(spelling);
  Lookbehind before = *at;
  if (word_is_plain_in_javascript(word)) return WORD_NONE;
  if (back_over_trivia(&before) != '.') return word;
  if (byte_before(&before, 2) == '.' && byte_before(&before, 3) == '.') return word;
  // `1. in a` or `a1. in`
  if (is_digit(byte_before(&before, 2)) && before.offset < at->offset) *at->in_doubt = true;
  return WORD_NONE;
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
  switch (back_over_keyword(&before)) {
    case WORD_AWAIT: return back_over_keyword(&before) == WORD_FOR;
    case WORD_CATCH:
    case WORD_FOR:
    case WORD_IF:
    case WORD_SWITCH:
    case WORD_WHILE:
    case WORD_WITH: return true;
    default: return false;
  }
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
  if (back_over_keyword(&before) != WORD_FUNCTION) return false;
  Lookbehind before_async = before;
  return at_statement_start(back_over_keyword(&before_async) == WORD_ASYNC ? before_async : before);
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
  Word word = back_over_keyword(&before);
  bool is_clause = word == WORD_ELSE || word == WORD_FINALLY || word == WORD_CATCH;
  return is_clause ? EXPECT_OPERAND : EXPECT_UNSURE;
}

static Expectation expectation_after_word(Lookbehind at, const Span *open) {
  Word word = back_over_keyword(&at);
  if (word == WORD_AWAIT || word == WORD_YIELD) return EXPECT_UNSURE;
  if (word == WORD_OF && open && at.source.data[open->start] == '(') {
    unsigned char last = back_over_trivia(&at);
    if (is_word_byte(last) || last == ']' || last == '}' || last == ')') return EXPECT_UNSURE;
  }
  bool is_value = word == WORD_THIS || word == WORD_NULL || word == WORD_TRUE || word == WORD_FALSE;
  return word_is_reserved(word) && !is_value ? EXPECT_OPERAND : EXPECT_OPERATOR;
}

// `at` follows `+` or `-`.
static Expectation expectation_after_sign(Lookbehind at) {
  unsigned char sign = byte_before(&at, 1), before = byte_before(&at, 3);
  if (byte_before(&at, 2) != sign) return EXPECT_OPERAND;
  bool is_postfix = is_ascii_word_byte(before) || before == ']';
  at.offset -= 2;
  if (is_postfix && back_over_keyword(&at) == WORD_NONE) return EXPECT_OPERATOR;
  return EXPECT_UNSURE;
}

static bool may_hold_statements(Slice source, const Span *open) {
  return !open || source.data[open->start] == '{';
}

static Expectation expectation_after_token(Lookbehind at, const Span *closed, const Span *open) {
  unsigned char last = byte_before(&at, 1);
  const Span *span = at.span_count ? &at.spans[at.span_count - 1] : NULL;
  switch (last) {
    case ')': return is_statement_header(&at, closed) ? EXPECT_OPERAND : EXPECT_OPERATOR;
    case '}':
      return may_hold_statements(at.source, open) ? expectation_after_braces(&at, closed)
                                                  : EXPECT_UNSURE;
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

// Whether the token that ends at `at` may end a statement that no operator can go on with: the name
// in `let a`, `var a, b` or `break a`, or the string in `import "a"` or `from "a"`.
static bool may_end_without_value(Lookbehind at) {
  unsigned char last = byte_before(&at, 1);
  if (last == '"' || last == '\'') {
    at = before_span(&at, &at.spans[at.span_count - 1]);
  } else if (!back_over_word(&at).length) {
    return false;
  }
  if (back_over_trivia(&at) == ',') return true;
  Word word = back_over_keyword(&at);
  return word == WORD_LET || word == WORD_VAR || word == WORD_BREAK || word == WORD_CONTINUE ||
         word == WORD_IMPORT || word == WORD_FROM;
}

Expectation expectation_at(Lookbehind at, const Span *closed, const Span *open) {
  bool in_doubt = false;
  at.in_doubt = &in_doubt;
  uint32_t offset = at.offset;
  back_over_trivia(&at);
  Expectation expectation = expectation_after_token(at, closed, open);
  bool may_start_statement = expectation == EXPECT_OPERATOR && offset > at.offset &&
                             may_hold_statements(at.source, open) &&
                             has_line_break(at.source, at.offset, offset) &&
                             may_end_without_value(at);
  return may_start_statement || in_doubt ? EXPECT_UNSURE : expectation;
}

bool is_generator_parameters(Slice source, const Spans *spans, uint32_t index) {
  const Span *span = &spans->items[index];
  if (source.data[span->start] != '(' || slice_at(source, skip_trivia(source, span->end)) != '{') {
    return false;
  }
  Lookbehind at = {source, spans->items, span->start, index, NULL};
  unsigned char last = back_over_trivia(&at);
  const Span *key = last == ']' || last == '"' || last == '\'' ? span_ending_at(&at) : NULL;
  if (key) at = before_span(&at, key);
  while (!key && (back_over_word(&at).length || byte_before(&at, 1) == '.')) {
    if (byte_before(&at, 1) == '.') at.offset--;  // a number
  }
  return back_over_trivia(&at) == '*';
}
